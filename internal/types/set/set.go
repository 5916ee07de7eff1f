// Package set gives set and frozenset their members.
package set

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
)

type (
	// Value is any Python value.
	Value = object.Value
	// Thread is the running interpreter.
	Thread = object.Thread
)

var nothing Value

// Define gives set and frozenset their members.
func Define() {
	object.SetType.Define(setMembers)
	object.FrozenSetType.Define(frozenMembers)
}

func commonMembers(owner *object.Type) []object.Member {
	members := append(def.Comparisons(compare),
		def.Func1("__repr__(self, /)", repr),
		def.Func1("__len__(self, /)", func(_ *Thread, s *object.Set) (int, error) { return s.Len(), nil }),
		def.Func1("__iter__(self, /)", iterate),
		def.Func2("__contains__(self, key, /)", contains),
		def.Func1("__reduce__(self, /)", reduce),
		def.Func1("copy(self, /)", func(t *Thread, s *object.Set) (*object.Set, error) {
			if s.Type() == object.FrozenSetType {
				return s, nil
			}
			return clone(t, s)
		}),
		fold(owner, "union", union, Update),
		fold(owner, "intersection", intersection, IntersectionUpdate),
		fold(owner, "difference", difference, DifferenceUpdate),
		def.Func2("symmetric_difference(self, other, /)", symmetricDifference),
		def.Func2("isdisjoint(self, other, /)", isDisjoint),
		def.Func2("issubset(self, other, /)", isSubset),
		def.Func2("issuperset(self, other, /)", isSuperset),
		def.Generic(),
	)
	members = append(members, operator("or", union)...)
	members = append(members, operator("and", intersection)...)
	members = append(members, operator("sub", difference)...)
	return append(members, operator("xor", symmetricDifference)...)
}

func setMembers() []object.Member {
	return append(commonMembers(object.SetType),
		def.BlankNew(),
		def.Proc2("__init__(self, iterable=(), /)", func(t *Thread, s *object.Set, iterable Value) error {
			s.Clear()
			return Update(t, s, iterable)
		}),
		def.Unhashable(),
		def.Fast(def.Proc2("add(self, object, /)", func(t *Thread, s *object.Set, v Value) error { return s.Add(t, v) }), quickAdd),
		withElement("discard", func(t *Thread, s *object.Set, v Value) error {
			_, err := discard(t, s, v)
			return err
		}),
		withElement("remove", func(t *Thread, s *object.Set, v Value) error {
			found, err := discard(t, s, v)
			if !found && err == nil {
				err = t.KeyError(v)
			}
			return err
		}),
		def.Func1("pop(self, /)", func(t *Thread, s *object.Set) (Value, error) {
			if s.Len() == 0 {
				return nothing, t.Raise(object.KeyError, "pop from an empty set")
			}
			return s.Pop(t), nil
		}),
		def.Proc1("clear(self, /)", func(_ *Thread, s *object.Set) error {
			s.Clear()
			return nil
		}),
		repeated("update", Update),
		repeated("intersection_update", IntersectionUpdate),
		repeated("difference_update", DifferenceUpdate),
		def.Proc2("symmetric_difference_update(self, other, /)", SymmetricDifferenceUpdate),
		inPlace("or", Update),
		inPlace("and", IntersectionUpdate),
		inPlace("sub", DifferenceUpdate),
		inPlace("xor", SymmetricDifferenceUpdate),
	)
}

func frozenMembers() []object.Member {
	return append(commonMembers(object.FrozenSetType),
		def.Fast(def.Lenient(def.Func2("__new__(cls, iterable=(), /)", newFrozen)), func(t *Thread, args []Value) (Value, error) {
			if len(args) != 2 || args[0] != object.FrozenSetType.Value() {
				return nothing, nil
			}
			s, err := newFrozen(t, object.FrozenSetType, args[1])
			return s.Value(), err
		}),
		def.Func1("__hash__(self, /)", func(t *Thread, s *object.Set) (int64, error) {
			hash := s.FrozenHash()
			if hash == 0 {
				hash = s.MixHashes(t)
				s.KeepHash(hash)
			}
			return hash, nil
		}),
	)
}

func newFrozen(t *Thread, cls *object.Type, iterable Value) (*object.Set, error) {
	if cls == object.FrozenSetType && iterable.Type() == cls {
		return iterable.Set(), nil
	}
	return From(t, cls, iterable)
}

type (
	combiner = func(t *Thread, s *object.Set, other Value) (*object.Set, error)
	updater  = func(t *Thread, s *object.Set, other Value) error
)

// operator defines a binary operator and its reflection, which unlike the methods take only sets.
func operator(name string, combine combiner) []object.Member {
	apply := func(t *Thread, a, b Value) (Value, error) {
		if !isSet(a) || !isSet(b) {
			return object.NotImplemented, nil
		}
		out, err := combine(t, a.Set(), b)
		return out.Value(), err
	}
	return []object.Member{
		def.Operator("__"+name+"__", apply),
		def.Func2("__r"+name+"__(self, value, /)", func(t *Thread, self, other Value) (Value, error) { return apply(t, other, self) }),
	}
}

func inPlace(name string, update updater) object.Member {
	return def.Operator("__i"+name+"__", func(t *Thread, s *object.Set, other Value) (Value, error) {
		if !isSet(other) {
			return object.NotImplemented, nil
		}
		return s.Value(), update(t, s, other)
	})
}

// repeated defines a method that updates a set by each of its operands.
func repeated(name string, update updater) object.Member {
	general := def.Proc2(name+"(self, /, *others)", func(t *Thread, s *object.Set, others *object.Tuple) error {
		return ops.Each(t, others.Value(), func(other Value) error { return update(t, s, other) })
	})
	return def.Fast(general, func(t *Thread, args []Value) (Value, error) {
		if len(args) != 2 || args[0].Kind() != object.KindSet {
			return nothing, nil
		}
		return object.None, update(t, args[0].Set(), args[1])
	})
}

// withElement defines a method that changes a set by one element.
func withElement(name string, update updater) object.Member {
	return def.Fast(def.Proc2(name+"(self, object, /)", update), func(t *Thread, args []Value) (Value, error) {
		if len(args) != 2 || args[0].Kind() != object.KindSet {
			return nothing, nil
		}
		return object.None, update(t, args[0].Set(), args[1])
	})
}

// fold makes a method of any number of operands.
func fold(owner *object.Type, name string, first combiner, rest updater) object.Member {
	general := def.Func2(name+"(self, /, *others)", func(t *Thread, s *object.Set, others *object.Tuple) (*object.Set, error) {
		if len(others.Items) == 0 {
			return clone(t, s)
		}
		out, err := first(t, s, others.Items[0])
		for i := 1; i < len(others.Items) && err == nil; i++ {
			err = rest(t, out, others.Items[i])
		}
		return out, err
	})
	return def.Fast(general, func(t *Thread, args []Value) (Value, error) {
		if len(args) < 2 || len(args) > 8 || args[0].Type() != owner {
			return nothing, nil
		}
		out, err := first(t, args[0].Set(), args[1])
		for i := 2; i < len(args) && err == nil; i++ {
			err = rest(t, out, args[i])
		}
		return out.Value(), err
	})
}

func isSet(v Value) bool {
	return v.Type().Layout == object.SetType || v.Type().Layout == object.FrozenSetType
}

func quickAdd(t *Thread, args []Value) (Value, error) {
	if len(args) != 2 || args[0].Kind() != object.KindSet {
		return nothing, nil
	}
	return object.None, args[0].Set().Add(t, args[1])
}

// searchHash hashes a value to look for, where a set stands for the equal frozenset.
func searchHash(t *Thread, v Value) (int64, error) {
	hash, err := t.KeyHash(v, role)
	if err != nil && v.Type().Layout == object.SetType && object.Raised(err, object.TypeError) {
		return v.Set().MixHashes(t), nil
	}
	return hash, err
}

func contains(t *Thread, s *object.Set, v Value) (bool, error) {
	hash, err := searchHash(t, v)
	if err != nil {
		return false, err
	}
	return s.HasHashed(t, v, hash)
}

func discard(t *Thread, s *object.Set, v Value) (bool, error) {
	hash, err := searchHash(t, v)
	if err != nil {
		return false, err
	}
	return s.DiscardHashed(t, v, hash)
}

func elements(t *Thread, s *object.Set) (*object.List, error) {
	l := t.NewList(0)
	if err := l.Grow(t, s.Len()); err != nil {
		return nil, err
	}
	t.Fuel -= s.ScanCost()
	for v := range s.All() {
		l.Items = append(l.Items, v)
	}
	return l, nil
}

func repr(t *Thread, s *object.Set) (Value, error) {
	name := s.Value().TypeName()
	if s.Len() == 0 {
		return t.Str(name + "()"), nil
	}
	before, after := name+"({", "})"
	if s.Type() == object.SetType {
		before, after = "{", "}"
	}
	return ops.ReprOnce(t, s.Value(), name+"(...)", func(b *object.Builder) error {
		l, err := elements(t, s)
		if err != nil {
			return err
		}
		b.Add(before)
		defer b.Add(after)
		return sequence.AddReprs(t, b, &l.Items)
	})
}

func reduce(t *Thread, s *object.Set) (Value, error) {
	l, err := elements(t, s)
	if err != nil {
		return nothing, err
	}
	state, err := sequence.State(t, s.Value())
	return t.Tuple(s.Type().Value(), t.Tuple(l.Value()), state), err
}
