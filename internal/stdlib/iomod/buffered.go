package iomod

import (
	"bytes"
	"io"
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib/files"
)

// buffered is a BufferedReader, BufferedWriter or BufferedRandom. It holds data read ahead or data not yet
// written, never both.
type buffered struct {
	bufferedBase
	raw                Value   // nothing before __init__ and after detach
	native             *fileIO // raw, if that is exactly a FileIO
	size               int
	space, ahead       []byte // ahead is the unread end of space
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
	b.raw, b.size, b.readable, b.writable = raw, min(size, maxBufferSize), readable, writable
	b.native, b.space, b.ahead, b.unwritten = nil, nil, nil, nil
	if raw.Type() == fileType {
		b.native, _ = object.As[fileIO](raw)
	}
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
	space := b.space
	n, err := b.device().read(t, space)
	b.ahead = space[:n]
	return err
}

// take reads up to limit bytes, and stops early at the end of a line or of one chunk if asked to.
func (b *buffered) take(t *Thread, limit int, action string, oneLine, oneChunk bool) (Value, error) {
	if err := b.ready(t, b.readable, action); err != nil {
		return object.Nothing, err
	}
	out := t.Builder()
	defer out.Discard()
	for done := false; !done && len(out.Buf) < limit && out.Err() == nil; {
		if err := b.fill(t); err != nil {
			return object.Nothing, err
		}
		chunk := b.ahead[:min(len(b.ahead), limit-len(out.Buf))]
		done = oneChunk || len(chunk) == 0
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
	return b.take(t, limit, "readline", true, false)
}

func (b *buffered) write(t *Thread, data []byte) error {
	if err := b.ready(t, b.writable, "write"); err != nil {
		return err
	}
	if len(b.ahead) > 0 {
		if _, err := b.seek(t, 0, io.SeekCurrent); err != nil {
			return err
		}
	}
	// The host buffers the standard streams, and keeps them in order with print.
	direct := len(data) >= b.size || b.native != nil && b.native.channel != regularFile
	if direct || len(b.unwritten)+len(data) > b.size {
		if err := b.drain(t); err != nil {
			return err
		}
	}
	if direct {
		return b.device().write(t, data)
	}
	if b.native != nil {
		if err := t.CountOutput(len(data)); err != nil {
			return err
		}
		if len(b.unwritten) == 0 {
			files.SaveLater(t, b)
		}
	}
	before := cap(b.unwritten)
	b.unwritten = append(b.unwritten, data...)
	t.Charge(cap(b.unwritten) - before)
	return nil
}

// Save implements files.Buffer.
func (b *buffered) Save() error {
	if len(b.unwritten) == 0 || b.native == nil || b.native.isClosed() {
		return nil
	}
	n, err := b.native.file.Write(b.unwritten)
	b.unwritten = slices.Delete(b.unwritten, 0, n)
	return err
}

func (b *buffered) drain(t *Thread) error {
	if len(b.unwritten) == 0 {
		return nil
	}
	if b.native != nil {
		return files.Raise(t, b.Save())
	}
	data := b.unwritten
	b.unwritten = nil
	return b.device().write(t, data)
}

func (b *buffered) flush(t *Thread) error {
	if err := b.ready(t, true, "flush"); err != nil {
		return err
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

func (*buffered) Members() []def.Member {
	return append(delegates((*buffered).inner, "fileno isatty seekable", "closed name mode"),
		constructor(),
		describer("name"),
		def.Proc3("__init__(self, raw, buffer_size=32768)", func(t *Thread, b *buffered, raw Value, size int) error { return b.initialise(t, raw, size) }),
		reader("read", func(b *buffered, t *Thread, limit int) (Value, error) { return b.take(t, limit, "read", false, false) }),
		reader("read1", func(b *buffered, t *Thread, limit int) (Value, error) { return b.take(t, limit, "read", false, true) }),
		reader("readline", (*buffered).readLine),
		lineIterator((*buffered).readLine),
		def.Func2("peek(self, size=0, /)", func(t *Thread, b *buffered, _ int) (Value, error) {
			err := b.ready(t, b.readable, "peek")
			if err == nil {
				err = b.fill(t)
			}
			return t.Bytes(string(b.ahead)), err
		}),
		def.Func2("write(self, buffer, /)", func(t *Thread, b *buffered, data []byte) (int, error) { return len(data), b.write(t, data) }),
		def.Proc1("flush(self, /)", func(t *Thread, b *buffered) error { return b.flush(t) }),
		def.Func3("seek(self, target, whence=0, /)", func(t *Thread, b *buffered, offset, whence int) (int, error) { return b.seek(t, offset, whence) }),
		def.Func1("tell(self, /)", func(t *Thread, b *buffered) (int, error) {
			at, err := b.device().seek(t, 0, io.SeekCurrent)
			return at - len(b.ahead) + len(b.unwritten), err
		}),
		def.Func2("truncate(self, pos=None, /)", func(t *Thread, b *buffered, size Value) (Value, error) {
			if err := b.ready(t, b.writable, "truncate"); err != nil {
				return object.Nothing, err
			}
			if _, err := b.seek(t, 0, io.SeekCurrent); err != nil {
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
			return err
		}),
		def.Func1("detach(self, /)", func(t *Thread, b *buffered) (Value, error) {
			raw, err := b.raw, b.flush(t)
			if err == nil {
				b.raw, b.native = object.Nothing, nil
			}
			return raw, err
		}),
		def.Getter("raw", func(_ *Thread, b *buffered) (Value, error) { return b.raw, nil }),
	)
}
