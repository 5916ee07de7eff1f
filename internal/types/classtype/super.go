package classtype

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/descriptor"
	"github.com/coil/coil/internal/types/namespace"
)

func superMembers() []Member {
	return []Member{
		def.BlankNew(), namespace.GetAttribute(),
		def.Raw("__init__(self, /, *args)", initSuper),
		descriptor.Get(func(t *Thread, s *object.Super, instance Value, _ *Type) (Value, error) {
			if instance.IsNothing() || !s.Self.IsNothing() || s.Class == nil {
				return s.Value(), nil
			}
			return t.Call(s.Type().Value(), s.Class.Value(), instance)
		}),
		def.Func1("__repr__(self, /)", func(_ *Thread, s *object.Super) (string, error) {
			class, self := "NULL", "NULL"
			if s.Class != nil {
				class = s.Class.Name
			}
			if s.SelfClass != nil {
				self = "<" + s.SelfClass.Name + " object>"
			}
			return "<super: <class '" + class + "'>, " + self + ">", nil
		}),
		def.Getter("__thisclass__", func(_ *Thread, s *object.Super) (*Type, error) { return s.Class, nil }),
		def.Getter("__self_class__", func(_ *Thread, s *object.Super) (*Type, error) { return s.SelfClass, nil }),
		def.Getter("__self__", func(_ *Thread, s *object.Super) (Value, error) { return s.Self, nil }),
	}
}

func initSuper(t *Thread, args []Value, kw []*object.Str) (_ Value, err error) {
	var class, self Value
	switch {
	case len(kw) > 0:
		err = t.TypeError("super() takes no keyword arguments")
	case len(args) > 3:
		err = t.TypeError("super() expected at most 2 arguments, got %d", len(args)-1)
	case len(args) == 3:
		class, self = args[1], args[2]
	case len(args) == 2:
		class = args[1]
	default:
		if class, self, err = t.Engine.SuperArgs(); err == nil && class.Kind() != object.KindType {
			err = t.Raise(object.RuntimeError, "super(): __class__ is not a type (%s)", class.TypeName())
		}
	}
	if err != nil {
		return nothing, err
	}
	if class.Kind() != object.KindType {
		return nothing, t.TypeError("super() argument 1 must be a type, not %s", class.TypeName())
	}
	var selfClass *Type
	if self.Absent() {
		self = nothing
	} else if selfClass, err = searchedClass(t, class.Class(), self); err != nil {
		return nothing, err
	}
	s, _ := object.As[object.Super](args[0])
	s.Class, s.SelfClass, s.Self = class.Class(), selfClass, self
	return object.None, nil
}

// searchedClass returns the class whose MRO super(cls, self) searches.
func searchedClass(t *Thread, cls *Type, self Value) (*Type, error) {
	if self.Kind() == object.KindType && self.Class().IsSubtype(cls) {
		return self.Class(), nil
	}
	if self.IsA(cls) {
		return self.Type(), nil
	}
	claimed, err := ops.LookupAttr(t, self, t.Intern("__class__"))
	if other, ok := object.As[Type](claimed); err != nil || ok && other.IsSubtype(cls) {
		return other, err
	}
	what := "instance of " + self.TypeName()
	if self.Kind() == object.KindType {
		what = "type " + self.Class().Name
	}
	return nil, t.TypeError("super(type, obj): obj (%s) is not an instance or subtype of type (%s).", what, cls.Name)
}
