package classtype

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/descriptor"
)

// solid returns the nearest ancestor of cls that adds storage to its instances.
func solid(cls *Type) *Type {
	for cls != cls.Layout && len(cls.SlotNames) == 0 {
		cls = cls.Base
	}
	return cls
}

// extends reports whether the storage of cls starts with that of base. It follows Base, which no
// mro method can change.
func extends(cls, base *Type) bool {
	for base = solid(base); cls != nil; cls = cls.Base {
		if cls == base {
			return true
		}
	}
	return false
}

// checkBases returns the bases as classes, and the one whose layout covers the others'.
func checkBases(t *Thread, listed []Value) (bases []*Type, best *Type, err error) {
	for _, v := range listed {
		base, ok := object.As[Type](v)
		switch {
		case !ok:
			return nil, nil, t.TypeError("bases must be types")
		case base.Flags&object.Subclassable == 0:
			return nil, nil, t.TypeError("type '%s' is not an acceptable base type", base.MessageName())
		case best != nil && extends(best, base):
		case best == nil || extends(base, best):
			best = base
		default:
			return nil, nil, t.TypeError("multiple bases have instance lay-out conflict")
		}
		if err := t.Spend(len(base.MRO)); err != nil {
			return nil, nil, err
		}
		bases = append(bases, base)
	}
	return bases, best, nil
}

// sameLayout reports whether an instance of a can become one of b.
func sameLayout(t *Thread, a, b *Type) bool {
	weak := t.Intern("__weakref__")
	if a.Layout != b.Layout || (a.Flags^b.Flags)&(object.HasDict|object.HasSlots) != 0 ||
		a.Layout == object.ObjectType && a.Lookup(weak).IsNothing() != b.Lookup(weak).IsNothing() {
		return false
	}
	a, b = solid(a), solid(b)
	return a == b || a.Base != nil && b.Base != nil && solid(a.Base) == solid(b.Base) &&
		slices.EqualFunc(a.SlotNames, b.SlotNames, func(x, y *object.Str) bool { return x.String() == y.String() })
}

// addStorage gives a new class the descriptors of its __slots__, __dict__ and __weakref__.
func addStorage(t *Thread, cls *Type, bases []*Type) error {
	dict, layout := cls.Dict(), cls.Layout
	hasWeak := func(c *Type) bool { return !c.Lookup(t.Intern("__weakref__")).IsNothing() }
	sized := layout == object.TypeType || layout == object.IntType || layout == object.TupleType || layout == object.BytesType
	mayDict := cls.Base.Flags&object.HasDict == 0 && layout != object.TypeType
	mayWeak := !hasWeak(cls.Base) && !sized
	addDict, addWeak := mayDict, mayWeak
	if slots := dict.GetName(t, "__slots__"); !slots.IsNothing() {
		names, err := slotNames(t, slots)
		if err != nil {
			return err
		}
		if len(names) > 0 && sized {
			return t.TypeError("nonempty __slots__ not supported for subtype of '%s'", cls.Base.Name)
		}
		addDict, addWeak = false, false
		for _, name := range names {
			switch {
			case name == "__dict__" && (addDict || !mayDict):
				return t.TypeError("__dict__ slot disallowed: we already got one")
			case name == "__weakref__" && (addWeak || !mayWeak):
				return t.TypeError("__weakref__ slot disallowed: we already got one")
			case name == "__dict__":
				addDict = true
			case name == "__weakref__":
				addWeak = true
			default:
				if err := t.Spend(len(cls.Name) >> 6); err != nil {
					return err
				}
				key := t.Intern(mangle(cls.Name, name))
				if !dict.GetStr(key).IsNothing() {
					return t.ValueError("'%s' in __slots__ conflicts with class variable", key)
				}
				cls.SlotNames = append(cls.SlotNames, key)
			}
		}
		addSlots(t, cls)
		addWeak = addWeak || mayWeak && slices.ContainsFunc(bases, hasWeak)
	}
	if layout == object.TypeType {
		cls.Flags &^= object.HasDict | object.HasSlots // its instances are classes, which have their own dict
	}
	if addDict {
		cls.Flags |= object.HasDict
		addGetSet(t, cls, "__dict__", descriptor.GetDict, descriptor.SetDict)
	}
	if addWeak {
		addGetSet(t, cls, "__weakref__", firstWeakRef, nil)
	}
	return nil
}

func slotNames(t *Thread, slots Value) ([]string, error) {
	if slots.IsA(object.StrType) {
		slots = t.Tuple(slots)
	}
	items, err := ops.ToTuple(t, slots)
	if err == nil {
		err = checkSlots(t, len(items.Items))
	}
	if err != nil {
		return nil, err
	}
	names := make([]string, len(items.Items))
	for i, item := range items.Items {
		var ok bool
		if names[i], ok = item.AsString(); !ok {
			return nil, t.TypeError("__slots__ items must be strings, not '%s'", item.TypeName())
		}
		if err := t.Spend(1 + len(names[i])>>3); err != nil {
			return nil, err
		}
		if !ustr.IsIdentifier(names[i]) {
			return nil, t.TypeError("__slots__ must be identifiers")
		}
	}
	return names, nil
}

func mangle(class, name string) string {
	if class = strings.TrimLeft(class, "_"); class == "" || !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") {
		return name
	}
	return "_" + class + name
}

func addSlots(t *Thread, cls *Type) {
	slices.SortFunc(cls.SlotNames, func(a, b *object.Str) int { return strings.Compare(a.String(), b.String()) })
	for _, name := range cls.SlotNames {
		if cls.Flags |= object.HasSlots; cls.Dict().GetStr(name).IsNothing() {
			slot := object.New[object.Slot](t, object.SlotType)
			slot.Name, slot.Owner = name, cls
			cls.Dict().SetStr(t, name, slot.Value())
		}
	}
}

func addGetSet(t *Thread, cls *Type, name string, get func(*Thread, Value) (Value, error), set func(*Thread, Value, Value) error) {
	if cls.Dict().GetName(t, name).IsNothing() {
		g := object.New[object.GetSet](t, object.GetSetType)
		g.Name, g.Owner, g.Get, g.Set = name, cls, get, set
		cls.Dict().SetName(t, name, g.Value())
	}
}

func firstWeakRef(t *Thread, v Value) (Value, error) {
	if refs := t.WeakRefsTo(v); len(refs) > 0 {
		return refs[0].Value(), nil
	}
	return object.None, nil
}
