package ops

import "github.com/coil/coil/internal/object"

var (
	nameClass   = object.SharedStr("__class__")
	nameName    = object.SharedStr("__name__")
	nameGetAttr = object.SharedStr("__getattr__")
)

// TupleField is a native data descriptor that reads one item of a tuple.
type TupleField interface{ TupleIndex() int }

// Bind applies the descriptor protocol to attr, found on cls. self is nothing for access through the class.
func Bind(t *Thread, attr, self Value, cls *Type) (Value, error) {
	switch attr.Kind() {
	case object.KindFunction, object.KindNativeMethod:
		if self.IsNothing() {
			return attr, nil
		}
		return t.Bind(attr, self), nil
	case object.KindOther, object.KindInstance, object.KindType, object.KindException:
	default:
		return attr, nil
	}
	switch attr.Type() {
	case object.GetSetType:
		g, _ := object.As[object.GetSet](attr)
		if self.IsNothing() {
			return attr, nil
		}
		if !self.IsA(g.Owner) {
			return nothing, wrongOwner(t, g.Name, g.Owner, self)
		}
		if err := t.Enter(); err != nil { // a getter may allocate, or ask another object
			return nothing, err
		}
		v, err := g.Get(t, self)
		t.Return(v)
		return v, err
	case object.SlotType:
		s, _ := object.As[object.Slot](attr)
		if self.IsNothing() {
			return attr, nil
		}
		if !self.IsA(s.Owner) {
			return nothing, wrongOwner(t, s.Name.String(), s.Owner, self)
		}
		if v := object.LoadSlot(self, s.Name); !v.IsNothing() {
			return v, nil
		}
		return nothing, NoAttribute(t, self, s.Name)
	case object.PropertyType:
		if p, _ := object.As[object.Property](attr); !self.IsNothing() && !p.Getter.Absent() {
			return t.Call(p.Getter, self)
		}
	case object.ClassMethodType:
		if m, _ := object.As[object.ClassMethod](attr); !m.Func.IsNothing() {
			return t.Bind(m.Func, cls.Value()), nil
		}
	case object.StaticMethodType:
		if m, _ := object.As[object.StaticMethod](attr); !m.Func.IsNothing() {
			return m.Func, nil
		}
	}
	get := attr.Type().Special(object.Get)
	if get.IsNothing() {
		return attr, nil
	}
	if field, ok := attr.Native().(TupleField); ok && !self.IsNothing() && self.Type().Layout == object.TupleType {
		if items, i := self.Tuple().Items, field.TupleIndex(); uint(i) < uint(len(items)) {
			return items[i], nil
		}
	}
	return t.Call(get, attr, self.OrNone(), cls.Value())
}

func wrongOwner(t *Thread, name string, owner *Type, self Value) error {
	return t.TypeError("descriptor '%s' for '%s' objects doesn't apply to a '%s' object", name, owner.MessageName(), self.TypeName())
}

// IsDataDescriptor reports whether attr, found on a class, intercepts assignment to instances.
func IsDataDescriptor(attr Value) bool {
	switch cls := attr.Type(); {
	case attr.Kind() != object.KindOther && attr.Kind() < object.KindType:
		return false
	case cls == object.GetSetType || cls == object.SlotType || cls == object.PropertyType:
		return true
	default:
		return !cls.Special(object.SetDescriptor).IsNothing() || !cls.Special(object.Delete).IsNothing()
	}
}

// overrides reports whether attr, found on a class, is read in preference to an instance's own attribute.
func overrides(attr Value) bool {
	return !attr.IsNothing() && IsDataDescriptor(attr) &&
		(attr.Type().Flags&object.Heap == 0 || !attr.Type().Special(object.Get).IsNothing())
}

// NoAttribute makes the AttributeError for v.name.
func NoAttribute(t *Thread, v Value, name *object.Str) error {
	if v.Kind() != object.KindType && v.Type().Layout != object.ModuleType {
		return t.NewAttributeError(v, name, "'", v.TypeName(), "' object has no attribute '", name.String(), "'")
	}
	if v.Kind() == object.KindType {
		return t.NewAttributeError(v, name, "type object '", v.Class().MessageName(), "' has no attribute '", name.String(), "'")
	}
	if module, ok := object.LoadOwn(v, nameName).AsString(); ok {
		return t.NewAttributeError(v, name, "module '", module, "' has no attribute '", name.String(), "'")
	}
	return t.NewAttributeError(v, name, "module has no attribute '", name.String(), "'")
}

// GetAttr is v.name.
func GetAttr(t *Thread, v Value, name *object.Str) (Value, error) {
	attr, err := getAttr(t, v, name)
	if err == nil && attr.IsNothing() {
		err = NoAttribute(t, v, name)
	}
	return attr, err
}

// LookupAttr is v.name, or nothing in place of an AttributeError.
func LookupAttr(t *Thread, v Value, name *object.Str) (Value, error) {
	if v.Type() == object.BoundMethodType && v.BoundMethod().Func.Kind() == object.KindFunction && v.Type().Lookup(name).IsNothing() {
		v = v.BoundMethod().Func // as its __getattr__ would, but that has to raise
	}
	attr, err := getAttr(t, v, name)
	if err != nil && object.Raised(err, object.AttributeError) {
		return nothing, nil
	}
	return attr, err
}

// getAttr reports a missing attribute as nothing where it can, since the error is often unwanted.
func getAttr(t *Thread, v Value, name *object.Str) (attr Value, err error) {
	cls := v.Type()
	switch get := cls.Special(object.GetAttribute); {
	case get.IsNothing() || IsNative(get, object.ObjectType) || IsNative(get, cls.Layout) && hasOwnLookup(cls):
		attr, err = DefaultGetAttr(t, v, name)
	default:
		attr, err = CallSpecial(t, get, v, name.Value())
	}
	if err == nil && !attr.IsNothing() {
		return attr, nil
	}
	if hook := cls.Special(object.GetAttr); !hook.IsNothing() && (err == nil || object.Raised(err, object.AttributeError)) {
		return CallSpecial(t, hook, v, name.Value())
	}
	return nothing, err
}

func hasOwnLookup(cls *Type) bool {
	return cls.Layout == object.TypeType || cls.Layout == object.ModuleType || cls.Layout == object.SuperType
}

// HasPlainLookup reports whether attributes of cls's instances are found as object.__getattribute__ finds them.
func HasPlainLookup(cls *Type) bool {
	get := cls.Special(object.GetAttribute)
	return !hasOwnLookup(cls) && (get.IsNothing() || IsNative(get, object.ObjectType))
}

// DefaultGetAttr is the __getattribute__ of type, module, super or object, whichever v is. It
// returns nothing for a missing attribute.
func DefaultGetAttr(t *Thread, v Value, name *object.Str) (Value, error) {
	switch v.Type().Layout {
	case object.TypeType:
		return classAttr(t, v.Class(), name)
	case object.SuperType:
		s, _ := object.As[object.Super](v)
		if attr := SuperLookup(s.Class, s.SelfClass, name); !attr.IsNothing() {
			if s.Self == s.SelfClass.Value() {
				return Bind(t, attr, nothing, s.SelfClass)
			}
			return Bind(t, attr, s.Self, s.SelfClass)
		}
	case object.ModuleType:
		attr, err := ObjectGetAttr(t, v, name)
		if attr.IsNothing() && (err == nil || object.Raised(err, object.AttributeError)) {
			if hook := object.LoadOwn(v, nameGetAttr); !hook.IsNothing() {
				return t.Call(hook, name.Value())
			}
		}
		return attr, err
	}
	return ObjectGetAttr(t, v, name)
}

// SuperLookup finds name in the part of selfClass's MRO after cls, or returns nothing.
func SuperLookup(cls, selfClass *Type, name *object.Str) Value {
	if selfClass == nil || name.String() == nameClass.String() {
		return nothing
	}
	passed := false
	for _, owner := range selfClass.MRO {
		if passed {
			if attr := owner.Dict().GetStr(name); !attr.IsNothing() {
				return attr
			}
		}
		passed = passed || owner == cls
	}
	return nothing
}

// ObjectGetAttr is object.__getattribute__, returning nothing for a missing attribute.
func ObjectGetAttr(t *Thread, v Value, name *object.Str) (Value, error) {
	cls := v.Type()
	attr := cls.Lookup(name)
	if !overrides(attr) {
		own := object.LoadOwn(v, name)
		if v.Kind() == object.KindType {
			own = v.Class().Dict().GetStr(name)
		}
		if !own.IsNothing() || attr.IsNothing() {
			return own, nil
		}
	}
	return Bind(t, attr, v, cls)
}

func classAttr(t *Thread, cls *Type, name *object.Str) (Value, error) {
	meta := cls.Type()
	fromMeta := meta.Lookup(name)
	if !overrides(fromMeta) {
		if attr := cls.Lookup(name); !attr.IsNothing() {
			return Bind(t, attr, nothing, cls)
		}
		if fromMeta.IsNothing() {
			return nothing, nil
		}
	}
	return Bind(t, fromMeta, cls.Value(), meta)
}

// SetAttr is v.name = attr, or del v.name if attr is nothing.
func SetAttr(t *Thread, v Value, name *object.Str, attr Value) error {
	var err error
	switch hook := assignmentHook(v.Type(), attr); {
	case hook.IsNothing():
		err = DefaultSetAttr(t, v, name, attr)
	case attr.IsNothing():
		_, err = CallSpecial(t, hook, v, name.Value())
	default:
		_, err = CallSpecial(t, hook, v, name.Value(), attr)
	}
	return err
}

func assignmentHook(cls *Type, attr Value) Value {
	hook := cls.Special(object.SetAttr)
	if attr.IsNothing() {
		hook = cls.Special(object.DelAttr)
	}
	if IsNative(hook, object.ObjectType) || IsNative(hook, object.TypeType) && cls.Layout == object.TypeType {
		return nothing
	}
	return hook
}

// HasPlainAssignment reports whether cls leaves __setattr__ to object.
func HasPlainAssignment(cls *Type) bool { return assignmentHook(cls, object.None).IsNothing() }

// DefaultSetAttr is the __setattr__ and __delattr__ of type and of object.
func DefaultSetAttr(t *Thread, v Value, name *object.Str, attr Value) error {
	isClass := v.Kind() == object.KindType
	if isClass && v.Class().Flags&object.Heap == 0 {
		return t.TypeError("cannot set '%s' attribute of immutable type '%s'", name, v.Class().MessageName())
	}
	found := v.Type().Lookup(name)
	switch {
	case !found.IsNothing() && IsDataDescriptor(found):
		return SetThrough(t, found, v, attr)
	case isClass:
		if attr.IsNothing() && v.Class().Dict().GetStr(name).IsNothing() {
			return NoAttribute(t, v, name)
		}
		v.Class().SetAttr(t, t.StrOf(object.StrType, name), attr)
		return nil
	case attr.IsNothing() && object.DeleteOwn(t, v, name), !attr.IsNothing() && object.StoreOwn(t, v, name, attr):
		return nil
	case v.Type().Flags&object.HasDict != 0 && !v.IsShared():
		return NoAttribute(t, v, name)
	case !found.IsNothing():
		return t.NewAttributeError(v, name, "'", v.TypeName(), "' object attribute '", name.String(), "' is read-only")
	}
	return t.NewAttributeError(v, name, "'", v.TypeName(), "' object has no attribute '", name.String(), "' and no __dict__ for setting new attributes")
}

// SetThrough assigns or, if attr is nothing, deletes through a data descriptor.
func SetThrough(t *Thread, descriptor, self, attr Value) error {
	if descriptor.Type() == object.GetSetType {
		g, _ := object.As[object.GetSet](descriptor)
		if !self.IsA(g.Owner) {
			return wrongOwner(t, g.Name, g.Owner, self)
		}
		if g.Set == nil || self.IsShared() && self.Kind() != object.KindType && g.Owner != object.ObjectType {
			return t.Raise(object.AttributeError, "attribute '%s' of '%s' objects is not writable", g.Name, g.Owner.MessageName())
		}
		if self.IsShared() && self.Kind() == object.KindType {
			return t.TypeError("cannot set '%s' attribute of immutable type '%s'", g.Name, self.Class().MessageName())
		}
		if err := t.Enter(); err != nil {
			return err
		}
		defer t.Leave()
		return g.Set(t, self, attr)
	}
	if s, ok := object.As[object.Slot](descriptor); ok {
		if !self.IsA(s.Owner) {
			return wrongOwner(t, s.Name.String(), s.Owner, self)
		}
		if attr.IsNothing() && object.LoadSlot(self, s.Name).IsNothing() || !object.StoreSlot(t, self, s.Name, attr) {
			return t.Raise(object.AttributeError, "%s", s.Name)
		}
		return nil
	}
	special, args := object.SetDescriptor, []Value{self, attr}
	if attr.IsNothing() {
		special, args = object.Delete, args[:1]
	}
	method := descriptor.Type().Special(special)
	if method.IsNothing() {
		return t.Raise(object.AttributeError, "%s", special)
	}
	_, err := CallSpecial(t, method, descriptor, args...)
	return err
}
