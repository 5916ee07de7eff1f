package object

import (
	"unsafe"

	"github.com/coil/coil/internal/algo/ustr"
)

// Builder accumulates text or bytes within the memory limit. After an error it ignores what it is
// given, so a loop checks Err. Its buffer counts as live until Str, Bytes or Discard.
type Builder struct {
	t   *Thread
	Buf []byte // append to it directly only what Grow has made room for, or a few bytes
	err error
	// held is the part of Thread.heldBytes that is this buffer.
	held int
}

// Builder returns an empty Builder.
func (t *Thread) Builder() Builder {
	b := Builder{t: t, Buf: t.spareText}
	t.spareText = nil
	return b
}

// Grow makes room for n more bytes, and reports whether it could.
func (b *Builder) Grow(n int) bool {
	return b.err == nil && (uint(n) <= uint(cap(b.Buf)-len(b.Buf)) || b.grow(n))
}

func (b *Builder) grow(n int) bool {
	size := n
	if n >= 0 && n <= MaxStrBytes {
		size = b.t.Roomier(len(b.Buf)+n, min(len(b.Buf)+len(b.Buf)/2+128, MaxStrBytes), 1)
	}
	b.t.heldBytes -= b.held
	b.held = 0
	if b.err = b.t.ReserveText(size); b.err != nil {
		return false
	}
	b.Buf = append(make([]byte, 0, size), b.Buf...)
	b.held = size
	b.t.heldBytes += size
	return true
}

// Add appends s.
func (b *Builder) Add(s string) {
	if b.Grow(len(s)) {
		b.Buf = append(b.Buf, s...)
	}
}

// AddBytes appends s.
func (b *Builder) AddBytes(s []byte) {
	if b.Grow(len(s)) {
		b.Buf = append(b.Buf, s...)
	}
}

// AddByte appends c.
func (b *Builder) AddByte(c byte) {
	if b.Grow(1) {
		b.Buf = append(b.Buf, c)
	}
}

// AddRune appends one code point.
func (b *Builder) AddRune(r rune) {
	if b.Grow(4) {
		b.Buf = ustr.Append(b.Buf, r)
	}
}

// Adopt takes the result of a function that appended to Buf, and may have moved it to do so.
func (b *Builder) Adopt(buf []byte, err error) error {
	if err != nil {
		return err
	}
	if size := cap(buf); size > max(b.held, maxSpareText) {
		b.t.heldBytes += size - b.held
		b.t.Charge(size)
		b.held = size
	}
	b.Buf = buf
	return nil
}

// Err returns the error that stopped the Builder, if any.
func (b *Builder) Err() error { return b.err }

// maxSpareText is the size of the largest buffer that is kept for the next Builder.
const maxSpareText = 2048

// Discard ends the Builder with no result. It may be deferred, as it does nothing a second time.
func (b *Builder) Discard() {
	b.t.heldBytes -= b.held
	if b.Buf != nil && cap(b.Buf) <= maxSpareText {
		b.t.spareText = b.Buf[:0]
	}
	b.Buf, b.held = nil, 0
}

// Text ends the Builder and returns its contents.
func (b *Builder) Text() (string, error) {
	defer b.Discard()
	if cap(b.Buf) <= maxSpareText || len(b.Buf) < cap(b.Buf)-cap(b.Buf)/8 {
		return string(b.Buf), b.err
	}
	return unsafe.String(unsafe.SliceData(b.Buf), len(b.Buf)), b.err
}

// Str ends the Builder and returns its contents as a str.
func (b *Builder) Str() (Value, error) {
	if len(b.Buf) <= maxInlineText {
		v := b.t.StrFromBytes(b.Buf)
		b.Discard()
		return v, b.err
	}
	s, err := b.Text()
	return b.t.Str(s), err
}

// Bytes ends the Builder and returns its contents as bytes.
func (b *Builder) Bytes() (Value, error) {
	s, err := b.Text()
	return b.t.Bytes(s), err
}
