package bytestype

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/transcode"
)

// View is a memoryview of one dimension. It finds its base's bytes anew for each use, so a bytearray may
// be resized under it; a View that no longer fits is as good as released.
type View struct {
	object.Header
	base                  Value // bytes or a bytearray; nothing once released
	offset, stride, count int   // the first two in bytes
	format                itemFormat
	readOnly              bool
	thread                *Thread `copy:"share"` // pays for gathering items that are not contiguous
}

// ViewType is memoryview.
var ViewType = object.Declare[View]("memoryview", object.ObjectType, object.MatchSequence)

// Trace implements object.Traced.
func (v *View) Trace(w *object.Walker) { w.Add(v.base) }

// NewView is memoryview(source).
func NewView(t *Thread, source Value) (*View, error) {
	if other, ok := object.As[View](source); ok {
		return other.clone(t), other.check(t)
	}
	data, ok := source.AsBytes()
	if ok {
		_, wraps := source.Native().(interface{ WrapsView() }) // as a base, it would let views nest to any depth
		ok = !wraps
	}
	if !ok {
		offered, err := ops.CallNamed(t, source, "__buffer__", object.Int(0))
		if other, ok := object.As[View](offered); ok || err != nil {
			return other, err
		}
		return nil, t.TypeError("memoryview: a bytes-like object is required, not '%s'", source.TypeName())
	}
	v := object.New[View](t, ViewType)
	v.thread = t
	v.base, v.stride, v.count, v.format, v.readOnly = source, 1, len(data), 'B', !source.IsA(object.ByteArrayType)
	return v, nil
}

func (v *View) clone(t *Thread) *View {
	c := object.New[View](t, ViewType)
	c.thread = t
	c.base, c.offset, c.stride, c.count, c.format, c.readOnly = v.base, v.offset, v.stride, v.count, v.format, v.readOnly
	return c
}

func (v *View) fits() bool {
	data, ok := v.base.AsBytes()
	return ok && (v.count == 0 || max(v.offset, v.offset+(v.count-1)*v.stride)+v.format.size() <= len(data))
}

func (v *View) check(t *Thread) error {
	switch {
	case v.base.IsNothing():
		return t.ValueError("operation forbidden on released memoryview object")
	case !v.fits():
		return t.Raise(object.BufferError, "the bytearray was shortened while this memoryview of it existed")
	}
	return nil
}

func (v *View) contiguous() bool { return v.count <= 1 || v.stride == v.format.size() }

// item returns the bytes of item i of a View that fits.
func (v *View) item(i int) []byte {
	data, _ := v.base.AsBytes()
	return data[v.offset+i*v.stride:][:v.format.size()]
}

// Contents implements object.Buffer. It copies only if the items are not contiguous.
func (v *View) Contents() []byte {
	if v.count == 0 || !v.fits() {
		return nil
	}
	size := v.count * v.format.size()
	if v.contiguous() {
		return v.item(0)[:size]
	}
	v.thread.Charge(size)
	v.thread.Fuel -= v.count
	data := make([]byte, 0, size)
	for i := range v.count {
		data = append(data, v.item(i)...)
	}
	return data
}

// Writable returns the bytes of a bytearray or of a contiguous writable View, to change in place.
func Writable(v Value) ([]byte, bool) {
	if view, ok := object.As[View](v); ok && view.fits() && !view.readOnly && view.contiguous() {
		return view.Contents(), true
	}
	if b, ok := object.As[byteArray](v); ok {
		return b.B, true
	}
	if array, ok := v.Native().(interface{ Storage() []byte }); ok {
		return array.Storage(), true
	}
	return nil, false
}

// checked makes a member's function of one that needs a usable View.
func checked[R any](get func(*Thread, *View) R) func(*Thread, *View) (R, error) {
	return func(t *Thread, v *View) (r R, err error) {
		if err = v.check(t); err == nil {
			r = get(t, v)
		}
		return r, err
	}
}

// Members implements the Python type.
func (*View) Members() []def.Member {
	contiguous := checked(func(_ *Thread, v *View) bool { return v.contiguous() })
	release := func(_ *Thread, v *View) error { v.base = object.Nothing; return nil }
	return []def.Member{
		def.Generic(),
		def.Func2("__new__(cls, object)", func(t *Thread, _, source Value) (*View, error) { return NewView(t, source) }),
		def.Func2("__buffer__(self, flags, /)", func(t *Thread, self Value, _ int) (*View, error) { return NewView(t, self) }),
		def.Func1("__len__(self, /)", checked(func(_ *Thread, v *View) int { return v.count })),
		def.Func2("__getitem__(self, key, /)", viewItem),
		def.Proc3("__setitem__(self, key, value, /)", setViewItem),
		def.Func1("__iter__(self, /)", func(t *Thread, v *View) (*viewIterator, error) {
			it := object.New[viewIterator](t, viewIteratorType)
			it.view = v
			return it, v.check(t)
		}),
		def.Func2("__eq__(self, value, /)", viewsEqual),
		def.Func1("__hash__(self, /)", viewHash),
		def.Func1("__repr__(self, /)", func(t *Thread, v *View) (string, error) {
			if v.base.IsNothing() {
				return fmt.Sprintf("<released memory at %#x>", t.ID(v.Value())), nil
			}
			return fmt.Sprintf("<memory at %#x>", t.ID(v.Value())), nil
		}),
		def.Func1("__enter__(self, /)", checked(func(_ *Thread, v *View) *View { return v })),
		def.Proc2("__exit__(self, /, *exc_info)", func(t *Thread, v *View, _ Value) error { return release(t, v) }),
		def.Proc1("release(self, /)", release),
		def.Func2("tobytes(self, /, order='C')", func(t *Thread, v *View, _ Value) (Value, error) {
			if err := v.check(t); err != nil {
				return object.Nothing, err
			}
			data, err := transcode.Snapshot(t, v.Value())
			return t.Bytes(data), err
		}),
		def.Func1("tolist(self, /)", func(t *Thread, v Value) (*object.List, error) { return ops.ToList(t, v) }),
		def.Func3("hex(self, /, sep=..., bytes_per_sep=1)", toHex),
		def.Func3("cast(self, /, format, shape=...)", cast),
		def.Func1("toreadonly(self, /)", checked(func(t *Thread, v *View) *View {
			c := v.clone(t)
			c.readOnly = true
			return c
		})),
		def.Getter("obj", checked(func(_ *Thread, v *View) Value { return v.base })),
		def.Getter("readonly", checked(func(_ *Thread, v *View) bool { return v.readOnly })),
		def.Getter("nbytes", checked(func(_ *Thread, v *View) int { return v.count * v.format.size() })),
		def.Getter("itemsize", checked(func(_ *Thread, v *View) int { return v.format.size() })),
		def.Getter("format", checked(func(_ *Thread, v *View) string { return string(rune(v.format)) })),
		def.Getter("ndim", checked(func(*Thread, *View) int { return 1 })),
		def.Getter("shape", checked(func(t *Thread, v *View) Value { return t.Tuple(object.Int(v.count)) })),
		def.Getter("strides", checked(func(t *Thread, v *View) Value { return t.Tuple(object.Int(v.stride)) })),
		def.Getter("contiguous", contiguous),
		def.Getter("c_contiguous", contiguous),
		def.Getter("f_contiguous", contiguous),
	}
}

func (v *View) index(t *Thread, key Value) (int, error) {
	if !ops.IsIndex(key) {
		return 0, t.TypeError("memoryview: invalid slice key")
	}
	i, err := ops.ClampedInt(t, key)
	if err != nil {
		return 0, err
	}
	if i < 0 {
		i += v.count
	}
	if uint(i) >= uint(v.count) {
		return 0, t.Raise(object.IndexError, "index out of bounds on dimension 1")
	}
	return i, v.check(t)
}

func (v *View) slice(t *Thread, key *object.Slice) (*View, error) {
	bounds, err := ops.SliceBounds(t, key)
	if err != nil {
		return nil, err
	}
	start, _, count := bounds.Fit(v.count)
	part := v.clone(t)
	part.offset, part.count = v.offset+start*v.stride, count
	if count > 1 {
		part.stride *= bounds.Step
	}
	return part, v.check(t)
}

func viewItem(t *Thread, v *View, key Value) (Value, error) {
	if key.Kind() == object.KindSlice {
		part, err := v.slice(t, key.Slice())
		if err != nil {
			return object.Nothing, err
		}
		return part.Value(), nil
	}
	i, err := v.index(t, key)
	if err != nil {
		return object.Nothing, err
	}
	return v.format.load(t, v.item(i)), nil
}

func setViewItem(t *Thread, v *View, key, item Value) error {
	if v.readOnly {
		return t.TypeError("cannot modify read-only memory")
	}
	if key.Kind() == object.KindSlice {
		return setViewSlice(t, v, key.Slice(), item)
	}
	word, err := v.format.pack(t, item)
	if err != nil {
		return err
	}
	i, err := v.index(t, key)
	if err == nil {
		copy(v.item(i), binary.LittleEndian.AppendUint64(make([]byte, 0, 8), word))
	}
	return err
}

func setViewSlice(t *Thread, v *View, key *object.Slice, items Value) error {
	part, err := v.slice(t, key)
	if err != nil {
		return err
	}
	data, err := transcode.Snapshot(t, items)
	if err != nil {
		return err
	}
	format, size := itemFormat('B'), v.format.size()
	if source, ok := object.As[View](items); ok {
		format = source.format
	}
	if format != v.format || len(data) != part.count*size {
		return t.ValueError("memoryview assignment: lvalue and rvalue have different structures")
	}
	if part.contiguous() {
		copy(part.Contents(), data)
		return t.Spend(len(data) >> 6)
	}
	for i := range part.count {
		copy(part.item(i), data[i*size:])
	}
	return t.Spend(part.count)
}

func viewsEqual(t *Thread, v *View, other Value) (Value, error) {
	if _, ok := other.AsBytes(); !ok {
		return object.NotImplemented, nil
	}
	if w, ok := object.As[View](other); !v.fits() || ok && !w.fits() {
		return object.Bool(v == w), nil
	}
	w, err := NewView(t, other)
	if err != nil || v.count != w.count {
		return object.False, err
	}
	if v.format == 'B' && w.format == 'B' {
		return object.Bool(bytes.Equal(v.Contents(), w.Contents())), t.Spend(v.count >> 4)
	}
	for i := range v.count {
		if same, err := ops.Holds(t, bytecode.Eq, v.format.load(t, v.item(i)), w.format.load(t, w.item(i))); !same || err != nil {
			return object.False, err
		}
		if err := t.Spend(1); err != nil {
			return object.Nothing, err
		}
	}
	return object.True, nil
}

func viewHash(t *Thread, v *View) (int64, error) {
	if err := v.check(t); err != nil {
		return 0, err
	}
	if !v.readOnly {
		return 0, t.ValueError("cannot hash writable memoryview object")
	}
	if _, err := t.Hash(v.base); err != nil {
		return 0, err
	}
	data, _ := v.Value().PeekBytes()
	return int64(object.HashText(data)), t.Spend(len(data) >> 4)
}

func cast(t *Thread, v *View, code string, shape Value) (*View, error) {
	if err := v.check(t); err != nil {
		return nil, err
	}
	code = strings.TrimPrefix(code, "@")
	if len(code) != 1 || itemFormat(code[0]).size() == 0 {
		return nil, t.ValueError("memoryview: destination format must be a native single character format prefixed with an optional '@'")
	}
	format, size := itemFormat(code[0]), v.count*v.format.size()
	switch {
	case !shape.IsNothing():
		return nil, t.Raise(object.NotImplementedError, "coil's memoryview.cast() takes no shape")
	case !v.contiguous():
		return nil, t.TypeError("memoryview: casts are restricted to C-contiguous views")
	case format.size() > 1 && v.format.size() > 1:
		return nil, t.TypeError("memoryview: cannot cast between two non-byte formats")
	case size%format.size() != 0:
		return nil, t.TypeError("memoryview: length is not a multiple of itemsize")
	}
	c := v.clone(t)
	c.format, c.stride, c.count = format, format.size(), size/format.size()
	return c, nil
}

type viewIterator struct {
	object.Header
	view *View
	at   int
}

var viewIteratorType = object.DeclareIterator[viewIterator]("memory_iterator", 0)

func (it *viewIterator) Next(t *Thread) (Value, error) {
	if err := it.view.check(t); err != nil || it.at >= it.view.count {
		return object.Nothing, err
	}
	it.at++
	return it.view.format.load(t, it.view.item(it.at-1)), nil
}

func (it *viewIterator) Trace(w *object.Walker) { w.Add(object.ValueOf(it.view)) }

// Underlying returns the size of the whole object that v is a view of.
func (v *View) Underlying() int {
	data, _ := v.base.AsBytes()
	return len(data)
}

// Copied implements object.Copied.
func (v *View) Copied(c *object.Copier) { v.thread = c.Thread }
