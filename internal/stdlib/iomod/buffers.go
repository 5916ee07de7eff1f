package iomod

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/bytestype"
)

// asBuffer returns the view that an object such as an array offers of itself, or else the object.
func asBuffer(t *Thread, v Value) (Value, error) {
	if v.Type().Flags&object.Heap == 0 || v.IsA(object.BytesType) || v.IsA(object.ByteArrayType) {
		return v, nil
	}
	view, err := ops.CallNamed(t, v, "__buffer__", object.Int(0))
	if err != nil || view.IsNothing() {
		return v, err
	}
	return view, nil
}

// writer defines a write method that takes any bytes-like object, and all of it.
func writer[S any](write func(S, *Thread, []byte) error) def.Member {
	return def.Func2("write(self, b, /)", func(t *Thread, self S, source Value) (int, error) {
		source, err := asBuffer(t, source)
		if err != nil {
			return 0, err
		}
		data, ok := source.AsBytes()
		if !ok {
			return 0, t.TypeError("a bytes-like object is required, not '%s'", source.TypeName())
		}
		return len(data), write(self, t, data)
	})
}

// filler defines a method like readinto. Python code that fill runs may resize the buffer, so it is given
// a function for the bytes as they then are.
func filler[S any](name string, fill func(S, *Thread, func() []byte) (int, error)) def.Member {
	return def.Func2(name+"(self, buffer, /)", func(t *Thread, self S, given Value) (int, error) {
		buffer, err := asBuffer(t, given)
		if err != nil {
			return 0, err
		}
		if _, ok := bytestype.Writable(buffer); !ok {
			return 0, t.TypeError("%s() argument must be read-write bytes-like object, not %s", name, given.TypeName())
		}
		defer t.Release(t.Hold(buffer))
		return fill(self, t, func() []byte {
			target, _ := bytestype.Writable(buffer)
			return target
		})
	})
}
