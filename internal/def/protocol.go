package def

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// Comparisons defines __lt__ to __ge__ by one function, which returns NotImplemented for an operand
// that it does not know.
func Comparisons[S any](compare func(t *Thread, op bytecode.Comparison, self S, other Value) (Value, error)) []Member {
	var members []Member
	for op := bytecode.Lt; op <= bytecode.Ge; op++ {
		name := (object.Lt + object.Special(op)).String()
		members = append(members, Operator(name, func(t *Thread, self S, other Value) (Value, error) {
			return compare(t, op, self, other)
		}))
	}
	return members
}

// Operator defines a binary special method, which must return something. It is Func2 with fewer
// layers when self is exactly of the type that lists it.
func Operator[S any](name string, operate func(t *Thread, self S, other Value) (Value, error)) Member {
	m := Func2(name+"(self, value, /)", operate)
	b, usual := m.Value.Builtin(), object.NewUnboxer[S]()
	general := b.Binary
	b.Binary = func(t *Thread, self, other Value) (Value, error) {
		if self.Type() == b.Owner && usual.Accepts(self) {
			return operate(t, usual.Unbox(self), other)
		}
		return general(t, self, other)
	}
	return m
}

// BlankNew is the __new__ of a type whose zeroed struct is valid, and whose __init__ reads the arguments.
func BlankNew() Member {
	return Raw("__new__(cls, /, *args, **kwargs)", func(t *Thread, args []Value, _ []*object.Str) (Value, error) {
		return object.NewBlank(t, args[0].Class()), nil
	})
}

// Lenient makes a __new__ or __init__ that takes no keywords ignore them when a subclass overrides
// the other of the two, for which they are meant.
func Lenient(m Member) Member {
	b := m.Value.Builtin()
	strict := b.Fn
	b.Fn = func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
		if len(kw) > 0 && len(args) > len(kw) {
			cls, other := args[0].Type(), object.NewSelf
			if b.Name == "__new__" && args[0].Kind() == object.KindType {
				cls, other = args[0].Class(), object.Init
			}
			if cls.Special(other) != b.Owner.Special(other) {
				args, kw = args[:len(args)-len(kw)], nil
			}
		}
		return strict(t, args, kw)
	}
	return m
}
