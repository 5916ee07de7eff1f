package iomod

import (
	"bytes"
	"io"
	"math"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// buffered is a BufferedReader, BufferedWriter or BufferedRandom. It holds data read ahead or data not yet
// written, never both. Over a native FileIO the latter is kept by the File, which can save it by itself.
type buffered struct {
	bufferedBase
	raw                Value   // nothing before __init__ and after detach
	native             *fileIO // raw, if that is exactly a FileIO
	size               int
	space              []byte // as long as what was last read into it
	ahead              []byte // the unread end of space
	unwritten          []byte
	readable, writable bool
}

var (
	bufferedReaderType = object.Declare[buffered]("_io.BufferedReader", bufferedBaseType, object.Subclassable)
	bufferedWriterType = object.Declare[buffered]("_io.BufferedWriter", bufferedBaseType, object.Subclassable)
	bufferedRandomType = object.Declare[buffered]("_io.BufferedRandom", bufferedBaseType, object.Subclassable)
)

// maxBufferSize bounds the buffer that a script can ask for.
const maxBufferSize = 1 << 20

func (b *buffered) Trace(w *object.Walker) {
	w.Add(b.raw)
	w.Bytes(cap(b.space) + cap(b.unwritten))
}

func newBuffered(t *Thread, raw *fileIO, size int) *buffered {
	cls := bufferedRandomType
	if !raw.writable {
		cls = bufferedReaderType
	} else if !raw.readable {
		cls = bufferedWriterType
	}
	b := object.New[buffered](t, cls)
	b.raw, b.native, b.size, b.readable, b.writable = raw.Value(), raw, min(size, maxBufferSize), raw.readable, raw.writable
	return b
}

func (b *buffered) initialise(t *Thread, raw Value, size int) error {
	if size <= 0 {
		return t.ValueError("buffer size must be strictly positive")
	}
	readable, writable := b.Type().Layout != bufferedWriterType, b.Type().Layout != bufferedReaderType
	for i, ability := range [...]string{"seekable", "readable", "writable"} {
		if ![...]bool{readable && writable, readable, writable}[i] {
			continue
		}
		if able, err := ask(t, raw, ability); err != nil {
			return err
		} else if !able {
			return unsupported(t, "File or stream is not "+ability+".")
		}
	}
	if err := b.drain(t); err != nil && !object.Raised(err, object.ValueError) { // the old stream may be closed
		return err
	}
	b.raw, b.size, b.readable, b.writable = raw, min(size, maxBufferSize), readable, writable
	b.native, b.space, b.ahead, b.unwritten = nil, nil, nil, nil
	if raw.Type() == fileType {
		b.native, _ = object.As[fileIO](raw)
	}
	b.opened(t)
	return nil
}

func (b *buffered) inner(t *Thread) (Value, error) {
	if b.raw.IsNothing() {
		return b.raw, t.ValueError("raw stream has been detached")
	}
	return b.raw, nil
}

func (b *buffered) device() device {
	if b.native != nil {
		return b.native
	}
	return foreign{b.raw.OrNone()}
}

// ready checks that the stream is open and able to do the action.
func (b *buffered) ready(t *Thread, able bool, action string) (err error) {
	var closed bool
	if b.native != nil {
		closed = b.native.isClosed()
	} else if _, err = b.inner(t); err == nil {
		closed, err = isClosed(t, b.raw)
	}
	switch {
	case err != nil:
		return err
	case !able:
		return unsupported(t, action)
	case closed && action == "write":
		return t.ValueError("write to closed file")
	case closed:
		return t.ValueError("%s of closed file", action)
	}
	return nil
}

// fill reads ahead if nothing is left. Nothing is left afterwards only at the end of the stream.
func (b *buffered) fill(t *Thread) error {
	if len(b.ahead) > 0 {
		return nil
	}
	if err := b.drain(t); err != nil {
		return err
	}
	if b.space == nil {
		t.Charge(b.size)
		b.space = make([]byte, b.size)
	}
	space := b.space[:cap(b.space)]
	n, err := b.device().read(t, space)
	b.space, b.ahead = space[:n], space[:n]
	return err
}

// readChunk reads what was read ahead or, if there is none, reads the raw stream once and no further than asked.
func (b *buffered) readChunk(t *Thread, limit int) (Value, error) {
	if len(b.ahead) > 0 || limit == 0 {
		return b.take(t, min(limit, len(b.ahead)), "read", false)
	}
	if err := b.ready(t, b.readable, "read"); err != nil {
		return object.Nothing, err
	}
	if err := b.drain(t); err != nil {
		return object.Nothing, err
	}
	if limit == math.MaxInt {
		limit = b.size
	}
	return readOnce(t, b.device(), min(limit, maxBufferSize))
}

// take reads up to limit bytes, and stops early at the end of a line if asked to.
func (b *buffered) take(t *Thread, limit int, action string, oneLine bool) (Value, error) {
	if err := b.ready(t, b.readable, action); err != nil {
		return object.Nothing, err
	}
	if err := t.Claim(b.Value()); err != nil {
		return object.Nothing, err
	}
	defer t.Unclaim()
	out := t.Builder()
	defer out.Discard()
	for done := false; !done && len(out.Buf) < limit && out.Err() == nil; {
		if err := b.fill(t); err != nil {
			return object.Nothing, err
		}
		chunk := b.ahead[:min(len(b.ahead), limit-len(out.Buf))]
		done = len(chunk) == 0
		if oneLine {
			if end := bytes.IndexByte(chunk, '\n'); end >= 0 {
				chunk, done = chunk[:end+1], true
			}
		}
		out.AddBytes(chunk)
		b.ahead = b.ahead[len(chunk):]
	}
	return out.Bytes()
}

func (b *buffered) readLine(t *Thread, limit int) (Value, error) {
	return b.take(t, limit, "readline", true)
}

func (b *buffered) write(t *Thread, data []byte) error {
	if err := b.ready(t, b.writable, "write"); err != nil {
		return err
	}
	if err := b.giveBack(t); err != nil {
		return err
	}
	if b.native != nil {
		return b.native.writeLater(t, data, b.size)
	}
	if err := t.Claim(b.Value()); err != nil {
		return err
	}
	defer t.Unclaim()
	if len(b.unwritten)+len(data) > b.size {
		if err := b.drain(t); err != nil {
			return err
		}
	}
	if len(data) > b.size {
		return b.device().write(t, data)
	}
	before := cap(b.unwritten)
	b.unwritten = append(b.unwritten, data...)
	t.Charge(cap(b.unwritten) - before)
	return nil
}

// giveBack moves the raw stream back to the first unread byte.
func (b *buffered) giveBack(t *Thread) (err error) {
	if len(b.ahead) > 0 {
		if _, err = b.device().seek(t, -len(b.ahead), io.SeekCurrent); err == nil {
			b.ahead = nil
		}
	}
	return err
}

// drain writes to a foreign stream. What it fails to take stays, for the script to try again.
func (b *buffered) drain(t *Thread) error {
	if len(b.unwritten) == 0 {
		return nil
	}
	if err := t.Claim(b.Value()); err != nil {
		return err
	}
	defer t.Unclaim()
	data := b.unwritten
	b.unwritten = nil // the stream's write may come back here
	n, err := foreign{b.raw.OrNone()}.writeSome(t, data)
	if err != nil && b.native == nil {
		b.unwritten = append(data[n:], b.unwritten...)
	}
	return err
}

func (b *buffered) flush(t *Thread) error {
	if err := b.ready(t, true, "flush"); err != nil {
		return err
	}
	if b.writable {
		if err := b.giveBack(t); err != nil {
			return err
		}
	}
	if err := b.drain(t); err != nil || b.native == nil {
		return err
	}
	return b.native.flush(t)
}

func (b *buffered) seek(t *Thread, offset, whence int) (int, error) {
	if whence < io.SeekStart || whence > io.SeekEnd {
		return 0, t.ValueError("whence value %d unsupported", whence)
	}
	if err := b.ready(t, true, "seek"); err != nil {
		return 0, err
	}
	if able, err := ask(t, b.raw.OrNone(), "seekable"); err != nil {
		return 0, err
	} else if !able {
		return 0, unsupported(t, "File or stream is not seekable.")
	}
	if len(b.ahead) > 0 && whence != io.SeekEnd {
		if at, done, err := b.seekInSpace(t, offset, whence); done || err != nil {
			return at, err
		}
	}
	if err := b.drain(t); err != nil {
		return 0, err
	}
	if whence == io.SeekCurrent {
		offset -= len(b.ahead)
	}
	at, err := b.device().seek(t, offset, whence)
	if err == nil {
		b.ahead = nil
	}
	return at, err
}

// seekInSpace moves within what was last read, if the target is there. Moving the raw stream back can be
// dear: a decompressor starts again from the beginning.
func (b *buffered) seekInSpace(t *Thread, offset, whence int) (at int, done bool, err error) {
	end, err := b.device().tell(t)
	if whence == io.SeekCurrent {
		offset += end - len(b.ahead)
	}
	if err != nil || len(b.ahead) == 0 || offset < max(end-len(b.space), 0) || offset > end {
		return 0, false, err
	}
	b.ahead = b.space[len(b.space)-(end-offset):]
	return offset, true, nil
}

func (*buffered) Members() []def.Member {
	return append(delegates((*buffered).inner, "fileno isatty seekable", "closed name mode"),
		constructor(),
		describer("name"),
		def.Proc3("__init__(self, raw, buffer_size=32768)", func(t *Thread, b *buffered, raw Value, size int) error { return b.initialise(t, raw, size) }),
		reader("read", func(b *buffered, t *Thread, limit int) (Value, error) { return b.take(t, limit, "read", false) }),
		reader("read1", (*buffered).readChunk),
		reader("readline", (*buffered).readLine),
		lineIterator((*buffered).readLine),
		def.Func2("peek(self, size=0, /)", func(t *Thread, b *buffered, _ int) (Value, error) {
			err := b.ready(t, b.readable, "peek")
			if err == nil {
				err = b.fill(t)
			}
			return t.Bytes(string(b.ahead)), err
		}),
		writer((*buffered).write),
		def.Proc1("flush(self, /)", func(t *Thread, b *buffered) error { return b.flush(t) }),
		def.Func3("seek(self, target, whence=0, /)", func(t *Thread, b *buffered, offset, whence int) (int, error) { return b.seek(t, offset, whence) }),
		def.Func1("tell(self, /)", func(t *Thread, b *buffered) (int, error) {
			if _, err := b.inner(t); err != nil {
				return 0, err
			}
			at, err := b.device().tell(t)
			return at - len(b.ahead) + len(b.unwritten), err
		}),
		def.Func2("truncate(self, pos=None, /)", func(t *Thread, b *buffered, size Value) (Value, error) {
			if err := b.ready(t, b.writable, "truncate"); err != nil {
				return object.Nothing, err
			}
			if err := b.flush(t); err != nil {
				return object.Nothing, err
			}
			return ops.CallMethod(t, b.raw.OrNone(), "truncate", size)
		}),
		def.Func1("readable(self, /)", func(t *Thread, b *buffered) (bool, error) { return b.readable, checkOpen(t, b.Value()) }),
		def.Func1("writable(self, /)", func(t *Thread, b *buffered) (bool, error) { return b.writable, checkOpen(t, b.Value()) }),
		def.Proc1("close(self, /)", func(t *Thread, b *buffered) error {
			raw, err := b.inner(t)
			if err == nil {
				err = closeLayer(t, b.Value(), raw)
			}
			b.space, b.ahead, b.unwritten = nil, nil, nil
			b.ended(t)
			return err
		}),
		def.Func1("detach(self, /)", func(t *Thread, b *buffered) (Value, error) {
			raw, err := b.raw, b.flush(t)
			if err == nil {
				b.raw, b.native = object.Nothing, nil
				b.detached(t, raw)
			}
			return raw, err
		}),
		def.Getter("raw", func(_ *Thread, b *buffered) (Value, error) { return b.raw, nil }),
	)
}
