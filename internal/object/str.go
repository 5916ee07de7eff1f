package object

import (
	"math"
	"strings"
	"unsafe"

	"github.com/coil/coil/internal/algo/ustr"
)

// MaxStrBytes is the size of the longest str.
const MaxStrBytes = math.MaxInt32

// Str is a str: UTF-8, with a lone surrogate in its three-byte form.
type Str struct {
	Header
	s      string
	length int32   // in code points; equal to len(s) just when the text is ASCII
	hash   uint32  // 0 until known
	aux    *strAux `copy:"zero"` // read it through extra
}

// strAux is what only long strings need.
type strAux struct {
	offsets *strOffsets
	// buffer, if set, starts with this string. Whichever string fills it so far may be extended in place.
	buffer *[]byte
}

const (
	strSize    = int(unsafe.Sizeof(Str{}))
	leafTextAt = int(unsafe.Offsetof(Str{}.aux))
	// maxInlineText is the size up to which any text is copied into its Str, and has no offsets.
	maxInlineText = 80
	// minAppendable is the size from which concatenation leaves room for more.
	minAppendable = 256
)

var (
	asciiStrs = makeASCIIStrs()
	// EmptyStr is "".
	EmptyStr = SharedStr("")
)

func makeASCIIStrs() *[128]Str {
	strs, text := new([128]Str), new([128]byte)
	for i := range strs {
		text[i] = byte(i)
		s := unsafe.String(&text[i], 1)
		strs[i] = Str{Header: Header{typ: StrType, kind: KindStr, flags: flagShared}, s: s, length: 1, hash: HashText(s)}
	}
	return strs
}

// SharedStr makes a str that every interpreter may use, such as an attribute name in a Go variable.
func SharedStr(s string) *Str {
	return &Str{Header: Header{typ: StrType, kind: KindStr, flags: flagShared}, s: s, length: int32(ustr.Count(s)), hash: HashText(s)}
}

// ASCIIChar returns the str of one byte below 128.
func ASCIIChar(c byte) Value { return asciiStrs[c&127].Value() }

// Char returns the str of one code point.
func (t *Thread) Char(r rune) Value {
	if r < 128 {
		return ASCIIChar(byte(r))
	}
	var buf [4]byte
	return t.StrFromBytes(ustr.Append(buf[:0], r))
}

// allocStr makes a Str of size bytes, at least 1, which the caller fills in.
func (t *Thread) allocStr(size, length int) (*Str, []byte) {
	if size != length && size > maxInlineText { // indexing it will need aux
		text := make([]byte, size)
		t.Charge(strSize + size)
		return &Str{Header: Header{typ: StrType, kind: KindStr}, s: unsafe.String(&text[0], size), length: int32(length)}, text
	}
	t.Charge(leafTextAt + size)
	s := (*Str)(allocLeaf(leafTextAt + size))
	return s, s.initLeaf(size, length)
}

// initLeaf makes a Str of new memory, and returns its text.
func (s *Str) initLeaf(size, length int) []byte {
	text := (*byte)(unsafe.Pointer(&s.aux))
	s.typ, s.kind, s.flags, s.s, s.length = StrType, KindStr, flagLeaf, unsafe.String(text, size), int32(length)
	return unsafe.Slice(text, size)
}

// extra returns s.aux, which a leaf does not have.
func (s *Str) extra() *strAux {
	if s.flags&flagLeaf != 0 {
		return nil
	}
	return s.aux
}

// Str makes a str of well-formed text. It keeps a long s, so use Substr for part of a longer string.
func (t *Thread) Str(s string) Value { return t.NewStr(s).Value() }

// NewStr is Str, for callers that want the struct.
func (t *Thread) NewStr(s string) *Str {
	if len(s) <= maxInlineText {
		return t.CopyStr(s, ustr.Count(s))
	}
	if len(s) > MaxStrBytes || int64(len(s)) > t.Limits.Memory && t.ctx != nil {
		_ = t.outOfMemory() // the next step reports it. A walk would miss s, which only Go has so far.
		return EmptyStr
	}
	t.Charge(strSize + len(s))
	return &Str{Header: Header{typ: StrType, kind: KindStr}, s: s, length: int32(ustr.Count(s))}
}

// Substr makes a str from a copy of s, so that it keeps no larger string alive.
func (t *Thread) Substr(s string) Value { return t.CopyStr(s, ustr.Count(s)).Value() }

// StrFromBytes makes a str from a copy of the well-formed text b.
func (t *Thread) StrFromBytes(b []byte) Value {
	return t.Substr(unsafe.String(unsafe.SliceData(b), len(b)))
}

// ASCIIFromBytes makes a str from a copy of the ASCII text b.
func (t *Thread) ASCIIFromBytes(b []byte) *Str {
	return t.CopyStr(unsafe.String(unsafe.SliceData(b), len(b)), len(b))
}

// CopyText is StrFromBytes for a caller that knows the number of code points.
func (t *Thread) CopyText(b []byte, length int) Value {
	return t.CopyStr(unsafe.String(unsafe.SliceData(b), len(b)), length).Value()
}

// CopyStr is Substr for a caller that knows the number of code points.
func (t *Thread) CopyStr(s string, length int) *Str {
	switch len(s) {
	case 0:
		return EmptyStr
	case 1:
		return &asciiStrs[s[0]&127]
	}
	if len(s) <= maxInlineText {
		t.Charge(leafTextAt + len(s))
		str := (*Str)(allocRawLeaf[[5]uint64](leafTextAt + len(s)))
		copy(str.initLeaf(len(s), length), s)
		return str
	}
	str, text := t.allocStr(len(s), length)
	copy(text, s)
	return str
}

// BuildStr makes a str of size bytes and length code points, and returns the bytes to fill in before
// it is used. It reserves them first.
func (t *Thread) BuildStr(size, length int) (*Str, []byte, error) {
	if size == 0 {
		return EmptyStr, nil, nil
	}
	if uint(size) > maxInlineText {
		if err := t.ReserveText(size); err != nil {
			return nil, nil, err
		}
	}
	s, text := t.allocStr(size, length)
	return s, text, nil
}

// ReserveText is Reserve for the bytes of one str, which has a largest size.
func (t *Thread) ReserveText(size int) error {
	if err := t.Reserve(size); err != nil {
		return err
	}
	if size > MaxStrBytes {
		return t.Raise(MemoryError, "a str cannot be larger than 2 GiB")
	}
	return nil
}

// StrOf makes the instance of cls, str or a subclass, with the text of s.
func (t *Thread) StrOf(cls *Type, s *Str) *Str {
	if cls == StrType && s.typ == StrType {
		return s
	}
	out := New[Str](t, cls)
	out.s, out.length = strings.Clone(s.s), s.length
	t.Charge(len(s.s))
	return out
}

// Concat returns a+b. Appending to a result again and again takes linear time overall.
func (t *Thread) Concat(a, b *Str) (Value, error) {
	size, length := len(a.s)+len(b.s), int(a.length)+int(b.length)
	switch {
	case b.s == "" && a.kind == KindStr:
		return a.Value(), nil
	case a.s == "" && b.kind == KindStr:
		return b.Value(), nil
	case size > 0 && size <= maxInlineText:
		t.Charge(leafTextAt + size)
		s := (*Str)(allocRawLeaf[[5]uint64](leafTextAt + size))
		text := s.initLeaf(size, length)
		copy(text[copy(text, a.s):], b.s)
		return s.Value(), nil
	}
	if len(a.s) < minAppendable || len(b.s) > len(a.s) {
		s, text, err := t.BuildStr(size, length)
		copy(text[copy(text, a.s):], b.s)
		return s.Value(), err
	}
	var buffer *[]byte
	aux := a.extra()
	if aux != nil {
		buffer = aux.buffer
	}
	if buffer == nil || len(*buffer) != len(a.s) || cap(*buffer) < size {
		capacity := size
		if buffer != nil && len(*buffer) == len(a.s) { // a came from an append, so more may follow
			capacity = t.Roomier(size, min(size+size/2, MaxStrBytes), 1)
		}
		if err := t.ReserveText(capacity); err != nil {
			return Value{}, err
		}
		fresh := append(make([]byte, 0, capacity), a.s...)
		buffer = &fresh
	}
	*buffer = append(*buffer, b.s...)
	p := new(trailed[Str, strAux])
	t.Charge(int(unsafe.Sizeof(*p)))
	p.tail.buffer = buffer
	p.head = Str{Header: Header{typ: StrType, kind: KindStr}, s: unsafe.String(&(*buffer)[0], size), length: int32(length), aux: &p.tail}
	if aux != nil && aux.buffer == buffer {
		p.tail.offsets, aux.offsets = aux.offsets, nil
	}
	return p.head.Value(), nil
}

func (s *Str) String() string { return s.s }

// Len returns the number of code points.
func (s *Str) Len() int { return int(s.length) }

// IsASCII reports whether every code point is one byte.
func (s *Str) IsASCII() bool { return int(s.length) == len(s.s) }

// Hash returns the hash of the text.
func (s *Str) Hash() int64 {
	if s.hash == 0 {
		s.hash = HashText(s.s)
	}
	return int64(s.hash)
}

// CharAt returns the str of code point i, for 0 <= i < Len.
func (t *Thread) CharAt(s *Str, i int) Value {
	if s.IsASCII() {
		return ASCIIChar(s.s[i])
	}
	at := s.Offset(i)
	return t.CopyStr(s.s[at:skipCodePoints(s.s, at, 1)], 1).Value()
}

// StrSlice returns code points from to to of s, for 0 <= from <= to <= Len.
func (t *Thread) StrSlice(s *Str, from, to int) Value {
	if to-from == s.Len() && s.typ == StrType {
		return s.Value()
	}
	if s.IsASCII() {
		return t.CopyStr(s.s[from:to], to-from).Value()
	}
	return t.CopyStr(s.s[s.Offset(from):s.Offset(to)], to-from).Value()
}

// Trace implements Traced.
func (s *Str) Trace(w *Walker) {
	if s.extra() != nil {
		if offsets := s.aux.offsets; offsets != nil {
			w.Bytes(int(unsafe.Sizeof(*offsets)) + 4*cap(offsets.strides))
		}
		if s.aux.buffer != nil {
			w.Once(s.aux.buffer, cap(*s.aux.buffer))
			return
		}
	}
	w.Bytes(len(s.s))
}

// KnownHash returns what Hash has returned, or 0 if that has not been asked.
func (s *Str) KnownHash() uint32 { return s.hash }
