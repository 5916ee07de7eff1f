package classtype

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/namespace"
)

func objectMembers() []Member {
	declines := func(*Thread, Value, Value) (Value, error) { return object.NotImplemented, nil }
	return append(assignment(false),
		def.Fast(def.Raw("__new__(cls, /, *args, **kwargs)", newObject), quickNewObject),
		def.Raw("__init__(self, /, *args, **kwargs)", initObject),
		def.Func1("__repr__(self, /)", func(t *Thread, v Value) (string, error) { return ops.DefaultRepr(t, v), nil }),
		def.Func1("__str__(self, /)", ops.Repr),
		def.Func2("__format__(self, format_spec, /)", func(t *Thread, v Value, spec string) (*object.Str, error) {
			if spec != "" {
				return nil, t.TypeError("unsupported format string passed to %s.__format__", v.TypeName())
			}
			return ops.Str(t, v)
		}),
		def.Func1("__hash__(self, /)", func(t *Thread, v Value) (int64, error) { return ops.IdentityHash(t, v), nil }),
		def.Func2("__eq__(self, value, /)", func(_ *Thread, a, b Value) (Value, error) {
			if a == b {
				return object.True, nil
			}
			return object.NotImplemented, nil
		}),
		def.Func2("__ne__(self, value, /)", func(t *Thread, a, b Value) (Value, error) {
			equal, err := ops.CallSpecial(t, a.Type().Special(object.Eq), a, b)
			if err != nil || equal == object.NotImplemented {
				return equal, err
			}
			yes, err := ops.Truth(t, equal)
			return object.Bool(!yes), err
		}),
		def.Func2("__lt__(self, value, /)", declines), def.Func2("__le__(self, value, /)", declines),
		def.Func2("__gt__(self, value, /)", declines), def.Func2("__ge__(self, value, /)", declines),
		def.Func2("__getattribute__(self, name, /)", func(t *Thread, v, name Value) (Value, error) {
			key, err := namespace.AttributeName(t, name)
			if err != nil {
				return nothing, err
			}
			attr, err := ops.ObjectGetAttr(t, v, key)
			if err == nil && attr.IsNothing() {
				err = ops.NoAttribute(t, v, key)
			}
			return attr, err
		}),
		def.Attribute("__class__", func(_ *Thread, v Value) (*Type, error) { return v.Type(), nil }, setClass),
		def.Func1("__dir__(self, /)", dirObject),
		def.Raw("__init_subclass__(cls, /)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			if len(kw) > 0 {
				return nothing, t.TypeError("%s.__init_subclass__() takes no keyword arguments", args[0].Class().Qualname)
			}
			if len(args) > 1 {
				return nothing, t.TypeError("%s.__init_subclass__() takes no arguments (%d given)", args[0].Class().Qualname, len(args)-1)
			}
			return object.None, nil
		}),
		def.Func2("__subclasshook__(cls, subclass, /)", declines),
		def.Func1("__getstate__(self, /)", objectState),
		def.Func1("__reduce__(self, /)", func(t *Thread, v Value) (Value, error) {
			return ops.CallImported(t, "copyreg", "_reduce_ex", v, object.Int(0))
		}),
		def.Func2("__reduce_ex__(self, protocol, /)", reduceObject),
	)
}

// assignment defines __setattr__ and __delattr__, for object and for type.
func assignment(ofClasses bool) []Member {
	set := func(t *Thread, v, name, attr Value) error {
		key, err := namespace.AttributeName(t, name)
		if err != nil {
			return err
		}
		if v.Kind() == object.KindType && !ofClasses {
			method := object.SetAttr
			if attr.IsNothing() {
				method = object.DelAttr
			}
			return t.TypeError("can't apply this %s to %s object", method, v.TypeName())
		}
		return ops.DefaultSetAttr(t, v, key, attr)
	}
	return []Member{
		def.Fast(def.Proc3("__setattr__(self, name, value, /)", set), func(t *Thread, args []Value) (Value, error) {
			if ofClasses || len(args) != 3 || args[0].Kind() != object.KindInstance || args[1].Kind() != object.KindStr || args[1].Str().Len() > 64 {
				return nothing, nil
			}
			return object.None, ops.DefaultSetAttr(t, args[0], args[1].Str(), args[2])
		}),
		def.Proc2("__delattr__(self, name, /)", func(t *Thread, v, name Value) error { return set(t, v, name, nothing) }),
	}
}

func inherits(cls *Type, method object.Special) bool {
	return ops.IsNative(cls.Special(method), object.ObjectType)
}

func newObject(t *Thread, args []Value, _ []*object.Str) (Value, error) {
	cls := args[0].Class()
	switch {
	case cls.Flags&object.Heap == 0 && cls != object.ObjectType:
		return nothing, t.TypeError("object.__new__(%s) is not safe, use %[1]s.__new__()", cls.Name)
	case len(args) > 1 && !inherits(cls, object.NewSelf):
		return nothing, t.TypeError("object.__new__() takes exactly one argument (the type to instantiate)")
	case len(args) > 1 && inherits(cls, object.Init):
		return nothing, t.TypeError("%s() takes no arguments", cls.Name)
	case cls.Flags&object.Abstract != 0:
		return nothing, abstractError(t, cls)
	}
	return object.NewInstance(t, cls).Value(), nil
}

// quickNewObject is newObject as another __new__ calls it.
func quickNewObject(t *Thread, args []Value) (Value, error) {
	if len(args) == 1 && args[0].Kind() == object.KindType {
		if cls := args[0].Class(); cls.Flags&(object.Heap|object.Abstract) == object.Heap && cls.Layout == object.ObjectType {
			return object.NewInstance(t, cls).Value(), nil
		}
	}
	return nothing, nil
}

func abstractError(t *Thread, cls *Type) error {
	var names []string
	err := ops.Each(t, cls.Dict().GetName(t, "__abstractmethods__").OrNone(), func(v Value) error {
		const mostNamed = 1000
		if names = append(names, ops.Describe(t, v)); len(names) == mostNamed {
			return ops.Break
		}
		return nil
	})
	if err != nil {
		return err
	}
	slices.Sort(names)
	plural := ""
	if len(names) > 1 {
		plural = "s"
	}
	return t.TypeError("Can't instantiate abstract class %s without an implementation for abstract method%s %s", cls.Name, plural, strings.Join(names, ", "))
}

func initObject(t *Thread, args []Value, _ []*object.Str) (Value, error) {
	switch cls := args[0].Type(); {
	case len(args) == 1:
	case !inherits(cls, object.Init):
		return nothing, t.TypeError("object.__init__() takes exactly one argument (the instance to initialize)")
	case inherits(cls, object.NewSelf):
		return nothing, t.TypeError("%s.__init__() takes exactly one argument (the instance to initialize)", cls.Name)
	}
	return object.None, nil
}

func setClass(t *Thread, v, class Value) error {
	if class.IsNothing() {
		return t.TypeError("can't delete __class__ attribute")
	}
	if class.Kind() != object.KindType {
		return t.TypeError("__class__ must be set to a class, not '%s' object", class.TypeName())
	}
	old, cls := v.Type(), class.Class()
	if old.Flags&cls.Flags&object.Heap == 0 && (old.Layout != object.ModuleType || cls.Layout != object.ModuleType) {
		return t.TypeError("__class__ assignment only supported for mutable types or ModuleType subclasses")
	}
	if !sameLayout(t, old, cls) {
		return t.TypeError("__class__ assignment: '%s' object layout differs from '%s'", cls.Name, old.Name)
	}
	object.SetClass(t, v, cls)
	return nil
}

func dirObject(t *Thread, v Value) (*object.List, error) {
	names := t.NewDict()
	defer t.Release(t.Hold(names.Value()))
	dict, err := ops.LookupAttr(t, v, t.Intern("__dict__"))
	if d, ok := object.As[object.Dict](dict); ok {
		err = names.Update(t, d)
	}
	if err != nil {
		return nil, err
	}
	class, err := ops.LookupAttr(t, v, t.Intern("__class__"))
	if err != nil {
		return nil, err
	}
	cls, _ := object.As[Type](class)
	return withClassNames(t, names, cls)
}

// withClassNames lists the keys of names and the attributes of cls, which may be nil.
func withClassNames(t *Thread, names *object.Dict, cls *Type) (*object.List, error) {
	if cls != nil {
		for _, owner := range cls.MRO {
			if err := names.Update(t, owner.Dict()); err != nil {
				return nil, err
			}
		}
	}
	return ops.ToList(t, names.Value())
}
