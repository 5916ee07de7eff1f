// Package structs is Python's struct. Native sizes are those of 64-bit little-endian Unix on every host.
package structs

import (
	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/bytestype"
)

type (
	value  = object.Value
	thread = object.Thread
)

// Module is struct.
var Module = &def.Module{Name: "struct", Members: members}

var errorType = object.DeclareSubtype("struct.error", object.ExceptionType, object.Subclassable)

func members() []def.Member {
	return append(operations("format"),
		def.Class(errorType),
		def.Class(structType),
		def.Func1("calcsize(format, /)", func(t *thread, format value) (int, error) {
			l, err := layoutOf(t, format)
			if err != nil {
				return 0, err
			}
			return l.size, nil
		}),
	)
}

// operations defines what is both a function of a format and a method of a Struct, which is first.
func operations(first string) []def.Member {
	return []def.Member{
		def.Raw("pack("+first+", /, *values)", positional("pack", pack)),
		def.Raw("pack_into("+first+", buffer, offset, /, *values)", positional("pack_into", packInto)),
		def.Func2("unpack("+first+", buffer, /)", unpack),
		def.Func3("unpack_from("+first+", /, buffer, offset=0)", unpackFrom),
		def.Func2("iter_unpack("+first+", buffer, /)", iterUnpack),
	}
}

func positional(name string, fn func(*thread, *layout, []value) (value, error)) object.NativeFunc {
	return func(t *thread, args []value, kw []*object.Str) (value, error) {
		if len(kw) > 0 {
			return object.Nothing, t.TypeError("%s() takes no keyword arguments", name)
		}
		if len(args) == 0 {
			return object.Nothing, t.TypeError("missing format argument")
		}
		l, err := layoutOf(t, args[0])
		if err != nil {
			return object.Nothing, err
		}
		return fn(t, l, args[1:])
	}
}

type compiled struct {
	object.Header
	layout *layout `copy:"share"` // nil until __init__
}

var structType = object.Declare[compiled]("struct.Struct", object.ObjectType, object.Subclassable)

func (s *compiled) Trace(w *object.Walker) { s.layout.trace(w) }

func (*compiled) Members() []def.Member {
	property := func(get func(*thread, *layout) value) func(*thread, value) (value, error) {
		return func(t *thread, self value) (value, error) {
			l, err := layoutOf(t, self)
			if err != nil {
				return object.Nothing, err
			}
			return get(t, l), nil
		}
	}
	return append(operations("self"),
		def.Raw("__new__(cls, /, *args, **kwargs)", func(t *thread, args []value, _ []*object.Str) (value, error) {
			return object.New[compiled](t, args[0].Class()).Value(), nil
		}),
		def.Proc2("__init__(self, /, format)", func(t *thread, s *compiled, format value) (err error) {
			s.layout, err = layoutOf(t, format)
			return err
		}),
		def.Getter("format", property(func(t *thread, l *layout) value { return t.Str(l.format) })),
		def.Getter("size", property(func(_ *thread, l *layout) value { return object.Int(l.size) })),
		def.Func1("__repr__(self, /)", property(func(t *thread, l *layout) value {
			return t.Str("Struct(" + ustr.Quote(l.format) + ")")
		})),
	)
}

func pack(t *thread, l *layout, values []value) (value, error) {
	data, err := l.pack(t, "pack", values)
	return t.Bytes(string(data)), err
}

func packInto(t *thread, l *layout, args []value) (value, error) {
	if len(args) < 2 {
		return object.Nothing, t.Raise(errorType, "pack_into expected %s argument", [...]string{"buffer", "offset"}[len(args)])
	}
	offset, err := ops.Int(t, args[1])
	if err != nil {
		return object.Nothing, err
	}
	data, err := l.pack(t, "pack_into", args[2:])
	if err != nil {
		return object.Nothing, err
	}
	buffer, ok := bytestype.Writable(args[0])
	if !ok {
		return object.Nothing, t.TypeError("argument must be read-write bytes-like object, not %s", args[0].TypeName())
	}
	if offset, err = l.locate(t, "pack", "no space", offset, len(buffer)); err != nil {
		return object.Nothing, err
	}
	copy(buffer[offset:], data)
	return object.None, nil
}

// locate checks that a record fits at offset, which may count from the end, and returns it counted from the start.
func (l *layout) locate(t *thread, verb, shortage string, offset, length int) (int, error) {
	switch {
	case offset < 0 && offset+l.size > 0:
		return 0, t.Raise(errorType, "%s to %s %d bytes at offset %d", shortage, verb, l.size, offset)
	case offset < -length:
		return 0, t.Raise(errorType, "offset %d out of range for %d-byte buffer", offset, length)
	case offset < 0:
		return offset + length, nil
	case length-offset < l.size:
		name := map[string]string{"pack": "pack_into", "unpack": "unpack_from"}[verb]
		return 0, t.Raise(errorType, "%s requires a buffer of at least %d bytes for %sing %d bytes at offset %d (actual buffer size is %d)",
			name, uint(l.size)+uint(offset), verb, l.size, offset, length)
	}
	return offset, nil
}

func unpack(t *thread, format value, data []byte) (value, error) {
	l, err := layoutOf(t, format)
	if err != nil {
		return object.Nothing, err
	}
	if len(data) != l.size {
		return object.Nothing, t.Raise(errorType, "unpack requires a buffer of %d bytes", l.size)
	}
	return l.unpack(t, data)
}

func unpackFrom(t *thread, format value, data []byte, offset int) (value, error) {
	l, err := layoutOf(t, format)
	if err == nil {
		offset, err = l.locate(t, "unpack", "not enough data", offset, len(data))
	}
	if err != nil {
		return object.Nothing, err
	}
	return l.unpack(t, data[offset:])
}

type unpacker struct {
	object.Header
	layout *layout `copy:"share"`
	buffer value
	offset int
}

var unpackerType = object.DeclareIterator[unpacker]("struct.unpack_iterator", 0)

func (u *unpacker) Trace(w *object.Walker) {
	u.layout.trace(w)
	w.Add(u.buffer)
}

func (*unpacker) Members() []def.Member {
	return []def.Member{def.Func1("__length_hint__(self, /)", func(_ *thread, u *unpacker) (int, error) {
		return len(u.rest()) / u.layout.size, nil
	})}
}

func (u *unpacker) rest() []byte {
	data, _ := u.buffer.AsBytes()
	return data[min(u.offset, len(data)):]
}

func (u *unpacker) Next(t *thread) (value, error) {
	rest := u.rest()
	if len(rest) < u.layout.size {
		return object.Nothing, nil
	}
	u.offset += u.layout.size
	return u.layout.unpack(t, rest)
}

func iterUnpack(t *thread, format, buffer value) (*unpacker, error) {
	l, err := layoutOf(t, format)
	switch data, ok := buffer.AsBytes(); {
	case err != nil:
		return nil, err
	case l.size == 0:
		return nil, t.Raise(errorType, "cannot iteratively unpack with a struct of length 0")
	case !ok:
		return nil, t.TypeError("a bytes-like object is required, not '%s'", buffer.TypeName())
	case len(data)%l.size != 0:
		return nil, t.Raise(errorType, "iterative unpacking requires a buffer of a multiple of %d bytes", l.size)
	}
	u := object.New[unpacker](t, unpackerType)
	u.layout, u.buffer = l, buffer
	return u, nil
}
