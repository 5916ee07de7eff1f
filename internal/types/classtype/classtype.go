// Package classtype implements object, type and super, the making of classes, and the types of None,
// Ellipsis and NotImplemented.
//
// Invariant: every class in an MRO has a layout that the class's own starts with. Native methods check
// only that self is an instance of their type, so this is what keeps them from misreading memory.
package classtype

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// Short names for what every signature here uses.
type (
	Value  = object.Value
	Thread = object.Thread
	Type   = object.Type
	Member = object.Member
)

var nothing Value

// Define gives the types of this package their members.
func Define() {
	object.ObjectType.Define(objectMembers)
	object.TypeType.Define(typeMembers)
	object.SuperType.Define(superMembers)
	object.NoneType.Define(func() []Member {
		return append(singleton(object.None, "None"),
			def.Func1("__bool__(self, /)", func(*Thread, Value) (bool, error) { return false, nil }))
	})
	object.EllipsisType.Define(func() []Member { return singleton(object.Ellipsis, "Ellipsis") })
	object.NotImplementedType.Define(func() []Member {
		return append(singleton(object.NotImplemented, "NotImplemented"),
			def.Proc1("__bool__(self, /)", func(t *Thread, _ Value) error {
				return t.TypeError("NotImplemented should not be used in a boolean context")
			}))
	})
}

func singleton(only Value, name string) []Member {
	named := func(*Thread, Value) (string, error) { return name, nil }
	members := []Member{
		def.Raw("__new__(cls, /)", func(t *Thread, args []Value, _ []*object.Str) (Value, error) {
			if len(args) > 1 {
				return nothing, t.TypeError("%sType takes no arguments", name)
			}
			return only, nil
		}),
		def.Func1("__repr__(self, /)", named),
	}
	if !only.IsNone() {
		members = append(members, def.Func1("__reduce__(self, /)", named))
	}
	return members
}
