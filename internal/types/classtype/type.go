package classtype

import (
	"slices"

	"github.com/coil/coil/internal/algo/docstring"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/descriptor"
	"github.com/coil/coil/internal/types/namespace"
)

func typeMembers() []Member {
	return append(assignment(true),
		def.Raw("__new__(cls, /, *args, **kwargs)", newClass),
		def.Raw("__init__(self, /, *args, **kwargs)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			given := len(args) - len(kw) - 1
			if given == 1 && len(kw) > 0 {
				return nothing, t.TypeError("type.__init__() takes no keyword arguments")
			}
			if given != 1 && given != 3 {
				return nothing, t.TypeError("type.__init__() takes 1 or 3 arguments")
			}
			return object.None, nil
		}),
		def.Raw("__call__(self, /, *args, **kwargs)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			return ops.Construct(t, args[0].Class(), args[1:], kw)
		}),
		def.Raw("__prepare__(cls, name, bases, /, **kwds)", func(t *Thread, _ []Value, _ []*object.Str) (Value, error) {
			return t.NewDict().Value(), nil
		}),
		namespace.GetAttribute(),
		def.Func1("__repr__(self, /)", func(t *Thread, cls *Type) (string, error) { return "<class '" + ops.QualifiedName(t, cls) + "'>", nil }),
		def.Func1("__dir__(self, /)", func(t *Thread, cls *Type) (*object.List, error) { return withClassNames(t, t.NewDict(), cls) }),
		def.Func2("__instancecheck__(self, instance, /)", func(t *Thread, cls, v Value) (bool, error) { return ops.DefaultIsInstance(t, v, cls) }),
		def.Func2("__subclasscheck__(self, subclass, /)", func(t *Thread, cls, sub Value) (bool, error) { return ops.DefaultIsSubclass(t, sub, cls) }),
		def.Func2("__or__(self, value, /)", union),
		def.Func2("__ror__(self, value, /)", func(t *Thread, cls, other Value) (Value, error) { return union(t, other, cls) }),
		def.Func1("__subclasses__(self, /)", subclasses),
		def.Func1("mro(self, /)", func(t *Thread, cls *Type) (Value, error) {
			mro, err := linearize(t, cls, cls.Bases)
			return t.List(values(mro)...), err
		}),
		def.Getter("__mro__", func(t *Thread, cls *Type) (Value, error) { return t.Tuple(values(cls.MRO)...), nil }),
		def.Getter("__base__", func(_ *Thread, cls *Type) (*Type, error) { return cls.Base, nil }),
		def.Attribute("__bases__", func(t *Thread, cls *Type) (Value, error) { return t.Tuple(values(cls.Bases)...), nil }, setBases),
		def.Getter("__dict__", descriptor.GetDict),
		def.Getter("__flags__", flags),
		nameAttribute("__name__", func(cls *Type) *string { return &cls.Name }),
		nameAttribute("__qualname__", func(cls *Type) *string { return &cls.Qualname }),
		stored("__module__", func(t *Thread, cls *Type, own Value) (Value, error) {
			if cls.Flags&object.Heap == 0 {
				return t.Intern(cls.Module).Value(), nil
			}
			return required(t, own, "__module__")
		}),
		stored("__doc__", func(t *Thread, cls *Type, own Value) (Value, error) {
			if cls.Flags&object.Heap == 0 && own.Kind() != object.KindStr {
				return descriptor.Doc(t, docstring.Global(cls.Module, cls.Name)), nil
			}
			if own.IsNothing() {
				return object.None, nil
			}
			return ops.Bind(t, own, nothing, cls)
		}),
		stored("__type_params__", func(t *Thread, cls *Type, own Value) (Value, error) {
			if own.IsNothing() || cls.Flags&object.Heap == 0 {
				return t.Tuple(), nil
			}
			return own, nil
		}),
		def.Attribute("__abstractmethods__", func(t *Thread, cls *Type) (Value, error) {
			if cls == object.TypeType {
				return required(t, nothing, "__abstractmethods__")
			}
			return required(t, cls.Dict().GetName(t, "__abstractmethods__"), "__abstractmethods__")
		}, setAbstractMethods),
		def.Getter("__text_signature__", func(t *Thread, cls *Type) (Value, error) {
			if cls.Flags&object.Heap != 0 {
				return object.None, nil
			}
			return descriptor.Doc(t, docstring.Signature(cls.Module, cls.Name)), nil
		}),
		def.Attribute("__annotate__", annotate, setAnnotate),
		def.Attribute("__annotations__", annotations, setAnnotations),
	)
}

func values(classes []*Type) []Value {
	all := make([]Value, len(classes))
	for i, cls := range classes {
		all[i] = cls.Value()
	}
	return all
}

func union(t *Thread, left, right Value) (Value, error) {
	makeUnion, err := ops.TypingAttr(t, nameMakeUnion)
	if err != nil {
		return object.Nothing, err
	}
	return t.Engine.Call2(makeUnion, left, right)
}

var nameMakeUnion = object.SharedStr("make_union")

func subclasses(t *Thread, cls *Type) (Value, error) {
	var all []*Type
	if cls.Flags&object.Heap == 0 {
		for _, native := range append(object.ExceptionTypes(), object.BoolType) {
			if slices.Contains(native.Bases, cls) {
				all = append(all, native)
			}
		}
	}
	return t.List(values(append(all, t.Subclasses(cls)...))...), nil
}

// flags returns those bits of CPython's __flags__ that mean something here.
func flags(_ *Thread, cls *Type) (int, error) {
	bits := 0
	for _, flag := range [...]struct {
		ours object.TypeFlags
		bit  int
	}{{object.MatchSequence, 5}, {object.MatchMapping, 6}, {object.Heap, 9}, {object.Subclassable, 10}, {object.Abstract, 20}} {
		if cls.Flags&flag.ours != 0 {
			bits |= 1 << flag.bit
		}
	}
	if cls.Flags&object.Heap == 0 {
		bits |= 1 << 8 // immutable
	}
	return bits, nil
}

func required(t *Thread, v Value, name string) (Value, error) {
	if v.IsNothing() {
		return nothing, t.Raise(object.AttributeError, "%s", name)
	}
	return v, nil
}

func cannotDelete(t *Thread, cls *Type, name string) error {
	return t.TypeError("cannot delete '%s' attribute of immutable type '%s'", name, cls.Name)
}

// stored defines an attribute that each class keeps in its own dict and does not inherit.
func stored(name string, get func(t *Thread, cls *Type, own Value) (Value, error)) Member {
	key := object.SharedStr(name)
	return def.Attribute(name, func(t *Thread, cls *Type) (Value, error) { return get(t, cls, cls.Dict().GetStr(key)) },
		func(t *Thread, cls *Type, v Value) error {
			if v.IsNothing() {
				return cannotDelete(t, cls, name)
			}
			if name == "__module__" {
				cls.SetAttr(t, t.Intern("__firstlineno__"), nothing)
			}
			cls.SetAttr(t, key, v)
			return nil
		})
}

func nameAttribute(attribute string, field func(*Type) *string) Member {
	return def.Attribute(attribute, func(t *Thread, cls *Type) (*object.Str, error) { return t.Intern(*field(cls)), nil },
		func(t *Thread, cls *Type, v Value) error {
			if v.IsNothing() {
				return cannotDelete(t, cls, attribute)
			}
			name, ok := v.AsString()
			if !ok {
				return t.TypeError("can only assign string to %s.%s, not '%s'", cls.Name, attribute, v.TypeName())
			}
			if attribute == "__name__" {
				if err := checkName(t, v); err != nil {
					return err
				}
			}
			t.Charge(len(name))
			*field(cls) = name
			return nil
		})
}

func setAbstractMethods(t *Thread, cls *Type, names Value) error {
	key := t.Intern("__abstractmethods__")
	abstract, err := ops.Truth(t, names.OrNone())
	if names.IsNothing() {
		_, err = required(t, cls.Dict().GetStr(key), key.String())
	}
	if err != nil {
		return err
	}
	cls.SetAttr(t, key, names)
	if abstract != (cls.Flags&object.Abstract != 0) {
		cls.Flags ^= object.Abstract
	}
	return nil
}

// SetMatchKind makes sequence or mapping patterns apply to cls and its subclasses, unless they are native.
func SetMatchKind(t *Thread, cls *Type, kind object.TypeFlags) {
	for pending := []*Type{cls}; len(pending) > 0; pending = pending[1:] {
		if c := pending[0]; c.Flags&object.Heap != 0 && c.Flags&matchKinds != kind {
			c.Flags = c.Flags&^matchKinds | kind
			t.Fuel -= len(t.Subclasses(c))
			pending = append(pending, t.Subclasses(c)...)
		}
	}
}
