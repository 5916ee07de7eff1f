package iomod

import (
	"cmp"
	"io"
	"math"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/bytestype"
	"github.com/coil/coil/internal/types/transcode"
)

// memory is the contents of a stream in memory.
type memory struct{ array *object.ByteArray }

func (m *memory) data(t *Thread) *object.ByteArray {
	if m.array == nil {
		m.array = object.New[object.ByteArray](t, object.ByteArrayType)
	}
	return m.array
}

// from returns the contents from a byte offset on, in place.
func (m *memory) from(t *Thread, offset int) string {
	all, _ := m.data(t).Value().PeekBytes()
	return all[min(offset, len(all)):]
}

// put replaces size bytes at offset with text. Zeros fill any gap before offset.
func (m *memory) put(t *Thread, offset, size int, text string) error {
	array := m.data(t)
	if offset == len(array.B) && len(text) <= cap(array.B)-offset {
		array.B = append(array.B, text...)
		return t.Spend(len(text) >> 6)
	}
	if offset+size < len(array.B) && size != len(text) {
		return bytestype.Splice(t, array, offset, offset+size, []byte(text))
	}
	if offset > math.MaxInt-len(text) {
		return t.Raise(object.OverflowError, "new position too large")
	}
	if offset+size >= len(array.B) {
		if err := bytestype.Resize(t, array, offset+len(text)); err != nil {
			return err
		}
	}
	copy(array.B[offset:], text)
	return t.Spend(len(text) >> 6)
}

func alwaysAble(t *Thread, b *base) (bool, error) { return true, b.check(t) }

func truncation(t *Thread, size Value, position int, complaint string) (int, error) {
	if size.IsNone() {
		return position, nil
	}
	n, err := ops.Int(t, size)
	if err == nil && n < 0 {
		err = t.ValueError("%s %d", complaint, n)
	}
	return n, err
}

// memoryState is __getstate__ for a stream that args initialise.
func memoryState(t *Thread, stream Value, position int, args ...Value) Value {
	attributes := object.None
	if d := object.OwnDict(t, stream); d != nil && d.Len() > 0 {
		attributes = d.Value()
	}
	return t.Tuple(append(args, object.Int(position), attributes)...)
}

// restoreMemory is __setstate__, given the state in its parts. It skips the __init__ of a subclass.
func restoreMemory(t *Thread, stream Value, args []Value, position, attributes Value) error {
	_, err := t.CallWith(stream.Type().Layout.Special(object.Init), stream, args, nil)
	if d, ok := object.As[object.Dict](attributes); ok && err == nil {
		err = object.OwnDict(t, stream).Update(t, d)
	}
	if err != nil {
		return err
	}
	return tell(t, stream, "seek", position)
}

type bytesIO struct {
	bufferedBase
	memory
	position int
}

var bytesIOType = object.Declare[bytesIO]("_io.BytesIO", bufferedBaseType, object.Subclassable)

func (b *bytesIO) Trace(w *object.Walker) {
	if b.array != nil {
		w.Add(b.array.Value())
	}
}

func (b *bytesIO) read(t *Thread, limit int) (Value, error) {
	rest := b.from(t, b.position)
	v, data, err := t.BuildBytes(min(limit, len(rest)))
	b.position += copy(data, rest)
	return v, cmp.Or(err, b.check(t))
}

func (b *bytesIO) readLine(t *Thread, limit int) (Value, error) {
	rest := b.from(t, b.position)
	if end := strings.IndexByte(rest[:min(limit, len(rest))], '\n'); end >= 0 {
		limit = end + 1
	}
	return b.read(t, limit)
}

func (b *bytesIO) write(t *Thread, source Value) (int, error) {
	source, err := asBuffer(t, source)
	if err != nil {
		return 0, err
	}
	data, ok := source.PeekBytes()
	if !ok {
		return 0, t.TypeError("a bytes-like object is required, not '%s'", source.TypeName())
	}
	if err := b.check(t); err != nil || data == "" {
		return 0, err
	}
	if err := b.put(t, b.position, len(data), data); err != nil {
		return 0, err
	}
	b.position += len(data)
	return len(data), nil
}

func (b *bytesIO) seek(t *Thread, offset, whence int) (int, error) {
	switch err := b.check(t); {
	case err != nil:
		return 0, err
	case whence < io.SeekStart || whence > io.SeekEnd:
		return 0, t.ValueError("invalid whence (%d, should be 0, 1 or 2)", whence)
	case whence == io.SeekStart && offset < 0:
		return 0, t.ValueError("negative seek value %d", offset)
	}
	origin := [...]int{0, b.position, len(b.from(t, 0))}[whence]
	if offset > math.MaxInt-origin {
		return 0, t.Raise(object.OverflowError, "new position too large")
	}
	b.position = max(origin+offset, 0)
	return b.position, nil
}

func (b *bytesIO) value(t *Thread) (Value, error) {
	data, err := transcode.Snapshot(t, b.data(t).Value())
	return t.Bytes(data), cmp.Or(err, b.check(t))
}

func (*bytesIO) Members() []def.Member {
	return append(abilities(alwaysAble),
		constructor(),
		def.Proc2("__init__(self, initial_bytes=None)", func(t *Thread, b *bytesIO, initial Value) (err error) {
			b.array, b.position, b.closed = nil, 0, false
			if !initial.IsNone() {
				_, err = b.write(t, initial)
			}
			b.position = 0
			return err
		}),
		reader("read", (*bytesIO).read),
		reader("read1", (*bytesIO).read),
		reader("readline", (*bytesIO).readLine),
		lineIterator((*bytesIO).readLine),
		def.Func2("write(self, b, /)", func(t *Thread, b *bytesIO, data Value) (int, error) { return b.write(t, data) }),
		def.Func3("seek(self, pos, whence=0, /)", func(t *Thread, b *bytesIO, offset, whence int) (int, error) { return b.seek(t, offset, whence) }),
		def.Func1("tell(self, /)", func(t *Thread, b *bytesIO) (int, error) { return b.position, b.check(t) }),
		def.Func2("truncate(self, size=None, /)", func(t *Thread, b *bytesIO, sizeValue Value) (int, error) {
			size, err := truncation(t, sizeValue, b.position, "negative size value")
			if err = cmp.Or(b.check(t), err); err == nil && size < len(b.from(t, 0)) {
				err = bytestype.Resize(t, b.array, size)
			}
			return size, err
		}),
		def.Func1("getvalue(self, /)", func(t *Thread, b *bytesIO) (Value, error) { return b.value(t) }),
		def.Func1("getbuffer(self, /)", func(t *Thread, b *bytesIO) (*bytestype.View, error) {
			view, err := bytestype.NewView(t, b.data(t).Value())
			return view, cmp.Or(err, b.check(t))
		}),
		def.Proc1("close(self, /)", func(_ *Thread, b *bytesIO) error { b.array, b.closed = nil, true; return nil }),
		def.Func1("__getstate__(self, /)", func(t *Thread, b *bytesIO) (Value, error) {
			data, err := b.value(t)
			return memoryState(t, b.Value(), b.position, data), err
		}),
		def.Proc2("__setstate__(self, state, /)", func(t *Thread, stream Value, state *object.Tuple) error {
			if len(state.Items) < 3 {
				return t.TypeError("%s.__setstate__ argument should be 3-tuple, got tuple", stream.TypeName())
			}
			return restoreMemory(t, stream, state.Items[:1], state.Items[1], state.Items[2])
		}),
	)
}
