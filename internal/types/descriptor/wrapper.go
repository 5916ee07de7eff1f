package descriptor

import (
	"cmp"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func classMethodMembers() []Member {
	return append(wrapperMembers("classmethod"),
		Get(func(t *Thread, self, _ Value, owner *object.Type) (Value, error) {
			fn, err := initialised(t, self)
			if err != nil {
				return fn, err
			}
			return t.Bind(fn, owner.Value()), nil
		}))
}

func staticMethodMembers() []Member {
	return append(wrapperMembers("staticmethod"),
		Get(func(t *Thread, self, _ Value, _ *object.Type) (Value, error) { return initialised(t, self) }),
		def.Raw("__call__(self, /, *args, **kwargs)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			return t.CallWith(wrapped(args[0]).OrNone(), object.Nothing, args[1:], kw)
		}))
}

// wrapped points at the function of a classmethod or staticmethod.
func wrapped(v Value) *Value {
	if m, ok := object.As[object.ClassMethod](v); ok {
		return &m.Func
	}
	m, _ := object.As[object.StaticMethod](v)
	return &m.Func
}

func initialised(t *Thread, v Value) (Value, error) {
	if wrapped(v).IsNothing() {
		return object.Nothing, t.Raise(object.RuntimeError, "uninitialized %s object", v.Type().Layout.Name)
	}
	return *wrapped(v), nil
}

func wrapperMembers(name string) []Member {
	function := func(v Value) Value { return *wrapped(v) }
	return []Member{
		def.BlankNew(), Dict(), def.Generic(),
		def.Proc2("__init__(self, function, /)", wrap),
		ReadOnly("__func__", function), ReadOnly("__wrapped__", function),
		def.Getter("__isabstractmethod__", func(t *Thread, v Value) (bool, error) { return anyAbstract(t, *wrapped(v)) }),
		copiedOnDemand("__annotations__"), copiedOnDemand("__annotate__"),
		def.Func1("__repr__(self, /)", func(t *Thread, v Value) (string, error) {
			s, err := ops.Repr(t, wrapped(v).OrNone())
			if err != nil {
				return "", err
			}
			return "<" + name + "(" + s.String() + ")>", nil
		}),
	}
}

func wrap(t *Thread, v, fn Value) error {
	if v.IsShared() {
		return t.TypeError("cannot change a method of an immutable type")
	}
	*wrapped(v) = fn
	for _, name := range [...]string{"__module__", "__name__", "__qualname__", "__doc__"} {
		attr, err := ops.LookupAttr(t, fn, t.Intern(name))
		if !attr.IsNothing() {
			err = ops.SetAttr(t, v, t.Intern(name), attr)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// copiedOnDemand defines an attribute that is taken from the wrapped function when first read.
func copiedOnDemand(name string) Member {
	key := object.SharedStr(name)
	return def.Attribute(name, func(t *Thread, v Value) (Value, error) {
		if own := object.LoadOwn(v, key); !own.IsNothing() {
			return own, nil
		}
		attr, err := forward(t, wrapped(v).OrNone(), name)
		if attr.IsNothing() {
			return attr, cmp.Or(err, ops.NoAttribute(t, wrapped(v).OrNone(), key))
		}
		object.StoreOwn(t, v, key, attr)
		return attr, nil
	}, func(t *Thread, v, attr Value) error {
		if !attr.IsNothing() {
			object.StoreOwn(t, v, key, attr)
		} else if !object.DeleteOwn(t, v, key) {
			return ops.NoAttribute(t, v, key)
		}
		return nil
	})
}
