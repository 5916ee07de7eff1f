package builtins

import (
	"cmp"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func objectFunctions() []object.Member {
	return []object.Member{
		unary("len(obj, /)", func(t *Thread, v Value) (Value, error) {
			n, err := ops.Len(t, v)
			return object.Int(n), err
		}),
		def.Fast(def.Func2("isinstance(obj, class_or_tuple, /)", ops.IsInstance), quickIsInstance),
		def.Func2("issubclass(cls, class_or_tuple, /)", ops.IsSubclass),
		unary("callable(obj, /)", func(_ *Thread, v Value) (Value, error) { return object.Bool(ops.IsCallable(v)), nil }),
		unary("hash(obj, /)", func(t *Thread, v Value) (Value, error) {
			hash, err := t.Hash(v)
			return object.Int64(hash), err
		}),
		def.Func1("id(obj, /)", func(t *Thread, v Value) (int64, error) { return t.ID(v), nil }),
		def.Func1("repr(obj, /)", ops.Repr),
		def.Func1("ascii(obj, /)", ascii),
		def.Func2("format(value, format_spec='', /)", ops.Format),
		def.Func3("getattr(object, name, default=..., /)", getAttr),
		def.Func2("hasattr(obj, name, /)", func(t *Thread, v, name Value) (bool, error) {
			s, err := attrName(t, name)
			if err == nil {
				v, err = ops.LookupAttr(t, v, s)
			}
			return !v.IsNothing(), err
		}),
		def.Fast(def.Proc3("setattr(obj, name, value, /)", setAttr), func(t *Thread, args []Value) (Value, error) {
			if len(args) != 3 {
				return nothing, nil
			}
			return object.None, setAttr(t, args[0], args[1], args[2])
		}),
		def.Proc2("delattr(obj, name, /)", func(t *Thread, v, name Value) error { return setAttr(t, v, name, nothing) }),
		def.Func1("dir(object=..., /)", dir),
		def.Func1("vars(object=..., /)", vars),
	}
}

func quickIsInstance(t *Thread, args []Value) (Value, error) {
	if len(args) != 2 {
		return nothing, nil
	}
	if v, cls := args[0], args[1]; cls.Type() == object.TypeType {
		// Only a class written in Python can claim another __class__.
		if is := v.IsA(cls.Class()); is || v.Type().Flags&(object.Heap|object.Impersonates) == 0 {
			return object.Bool(is), nil
		}
	}
	is, err := ops.IsInstance(t, args[0], args[1])
	return object.Bool(is), err
}

func ascii(t *Thread, v Value) (Value, error) {
	s, err := ops.Repr(t, v)
	if err != nil || s.IsASCII() {
		return s.Value(), err
	}
	if err := t.ReserveText(3 * len(s.String())); err != nil {
		return nothing, err
	}
	return t.Str(ustr.EscapeNonASCII(s.String())), nil
}

func attrName(t *Thread, name Value) (*object.Str, error) {
	s, ok := object.As[object.Str](name)
	if !ok {
		return nil, t.TypeError("attribute name must be string, not '%s'", name.TypeName())
	}
	t.Fuel -= s.Len() >> 6
	return s, nil
}

func getAttr(t *Thread, v, name, byDefault Value) (Value, error) {
	s, err := attrName(t, name)
	if err != nil {
		return nothing, err
	}
	if byDefault.IsNothing() {
		return ops.GetAttr(t, v, s)
	}
	attr, err := ops.LookupAttr(t, v, s)
	return cmp.Or(attr, byDefault), err
}

func setAttr(t *Thread, v, name, attr Value) error {
	s, err := attrName(t, name)
	if err != nil {
		return err
	}
	return ops.SetAttr(t, v, s, attr)
}

func dir(t *Thread, v Value) (names Value, err error) {
	if !v.IsNothing() {
		names, err = ops.CallNamed(t, v, "__dir__")
	} else if names, err = t.Engine.Locals(); err == nil {
		names, err = ops.CallMethod(t, names, "keys")
	}
	if err != nil {
		return nothing, err
	}
	if names.IsNothing() {
		return nothing, t.TypeError("object does not provide __dir__")
	}
	return sorted(t, names, nothing, false)
}

func vars(t *Thread, v Value) (Value, error) {
	if v.IsNothing() {
		return t.Engine.Locals()
	}
	d, err := ops.LookupAttr(t, v, t.Intern("__dict__"))
	if d.IsNothing() && err == nil {
		err = t.TypeError("vars() argument must have __dict__ attribute")
	}
	return d, err
}
