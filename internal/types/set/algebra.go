package set

import (
	"cmp"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Which operand is walked decides the order of a result, and which of two equal elements it has.
// The choices here are those that CPython's output shows.

const role = "set element"

// From makes an instance of cls with the items of an iterable.
func From(t *Thread, cls *object.Type, iterable Value) (*object.Set, error) {
	var s *object.Set
	switch {
	case isSet(iterable) && cls.Flags&object.Heap == 0:
		s = t.NewSetFor(cls, iterable.Set().Len())
		return s, s.Update(t, iterable.Set())
	case cls == object.SetType:
		s = t.NewSet()
	case cls == object.FrozenSetType:
		s = t.NewFrozenSet()
	default:
		s = object.New[object.Set](t, cls)
	}
	return s, Update(t, s, iterable)
}

func clone(t *Thread, s *object.Set) (*object.Set, error) {
	out := t.NewSetFor(s.Type().Layout, s.Len())
	return out, out.Update(t, s)
}

// blankLike makes an empty set or frozenset, whichever s is.
func blankLike(t *Thread, s *object.Set) *object.Set {
	if s.Type().Layout == object.SetType {
		return t.NewSet()
	}
	return t.NewFrozenSet()
}

// EachHashed visits the items of an iterable, using the hashes that a set or dict already has.
// as says what the items are for, as in Thread.KeyHash.
func EachHashed(t *Thread, iterable Value, as string, visit func(v Value, hash int64) error) (err error) {
	switch {
	case isSet(iterable):
		s := iterable.Set()
		t.Fuel -= s.ScanCost()
		for v, hash, at := s.Next(0); !v.IsNothing() && err == nil; v, hash, at = s.Next(at) {
			if err = visit(v, hash); err == nil {
				err = t.Spend(1)
			}
		}
	case iterable.Kind() == object.KindDict:
		d := iterable.Dict()
		for v, _, at := d.Next(0); !v.IsNothing() && err == nil; v, _, at = d.Next(at) {
			if err = visit(v, d.HashBefore(at)); err == nil {
				err = t.Spend(1)
			}
		}
	default:
		return ops.Each(t, iterable, func(v Value) error {
			hash, err := t.KeyHash(v, as)
			if err != nil {
				return err
			}
			return visit(v, hash)
		})
	}
	if err == ops.Break {
		return nil
	}
	return err
}

// Update is s.update(iterable).
func Update(t *Thread, s *object.Set, iterable Value) error {
	if isSet(iterable) {
		mark := t.Hold(s.Value())
		err := s.Update(t, iterable.Set())
		t.Release(mark)
		return err
	}
	defer t.Release(t.Hold(s.Value()))
	if items := ops.ItemsOf(iterable); items != nil {
		for i := 0; i < len(*items); i++ {
			if err := s.Add(t, (*items)[i]); err != nil {
				return err
			}
			if err := t.Spend(1); err != nil {
				return err
			}
		}
		return nil
	}
	if iterable.Kind() == object.KindDict {
		if err := s.Expect(t, iterable.Dict().Len()); err != nil {
			return err
		}
	}
	return EachHashed(t, iterable, role, func(v Value, hash int64) error { return s.AddHashed(t, v, hash) })
}

func union(t *Thread, s *object.Set, other Value) (*object.Set, error) {
	if isSet(other) && s.Len() == 0 {
		return From(t, s.Type().Layout, other)
	}
	out, err := clone(t, s)
	if err != nil || other == s.Value() {
		return out, err
	}
	return out, Update(t, out, other)
}

// sift makes a set like s of the items of source for which being in filter is as wanted.
func sift(t *Thread, s *object.Set, source Value, filter *object.Set, wanted bool) (*object.Set, error) {
	if isSet(source) {
		if out, err := t.Sifted(s.Type().Layout, source.Set(), filter, wanted); out != nil || err != nil {
			return out, err
		}
	}
	out := blankLike(t, s)
	defer t.Release(t.Hold(out.Value()))
	if isSet(source) {
		return out, out.Sift(t, source.Set(), filter, wanted)
	}
	return out, EachHashed(t, source, role, func(v Value, hash int64) error {
		if found, err := filter.HasHashed(t, v, hash); err != nil || found != wanted {
			return err
		}
		return out.AddHashed(t, v, hash)
	})
}

// smallerOf orders two operands so that, if both are sets, other is not the larger.
func smallerOf(s *object.Set, other Value) (*object.Set, Value) {
	if isSet(other) && other.Set().Len() > s.Len() {
		return other.Set(), s.Value()
	}
	return s, other
}

func intersection(t *Thread, s *object.Set, other Value) (*object.Set, error) {
	if other == s.Value() {
		return clone(t, s)
	}
	filter, source := smallerOf(s, other)
	return sift(t, s, source, filter, true)
}

// IntersectionUpdate is s.intersection_update(other).
func IntersectionUpdate(t *Thread, s *object.Set, other Value) error {
	out, err := intersection(t, s, other)
	if err == nil {
		s.Take(out)
	}
	return err
}

func difference(t *Thread, s *object.Set, other Value) (*object.Set, error) {
	if isSet(other) && s.Len()/4 <= other.Set().Len() {
		return sift(t, s, s.Value(), other.Set(), false)
	}
	if other.Kind() == object.KindDict && s.Len()/4 <= other.Dict().Len() {
		out := blankLike(t, s)
		defer t.Release(t.Hold(out.Value()))
		return out, EachHashed(t, s.Value(), role, func(v Value, hash int64) error {
			if found, err := other.Dict().GetHashed(t, v, hash); err != nil || !found.IsNothing() {
				return err
			}
			return out.AddHashed(t, v, hash)
		})
	}
	out, err := clone(t, s)
	if err != nil {
		return nil, err
	}
	return out, DifferenceUpdate(t, out, other)
}

// DifferenceUpdate is s.difference_update(other).
func DifferenceUpdate(t *Thread, s *object.Set, other Value) error {
	if other == s.Value() {
		s.Clear()
		return nil
	}
	defer t.Release(t.Hold(s.Value()))
	if isSet(other) && other.Set().Len()/8 > s.Len() {
		common, err := intersection(t, s, other)
		if err != nil {
			return err
		}
		other = common.Value()
	}
	err := EachHashed(t, other, role, func(v Value, hash int64) error {
		_, err := s.DiscardHashed(t, v, hash)
		return err
	})
	if err != nil {
		return err
	}
	return s.DropDeleted(t)
}

func symmetricDifference(t *Thread, s *object.Set, other Value) (*object.Set, error) {
	out, err := From(t, s.Type().Layout, other)
	if err != nil {
		return nil, err
	}
	return out, SymmetricDifferenceUpdate(t, out, s.Value())
}

// SymmetricDifferenceUpdate is s.symmetric_difference_update(other).
func SymmetricDifferenceUpdate(t *Thread, s *object.Set, other Value) error {
	if other == s.Value() {
		s.Clear()
		return nil
	}
	defer t.Release(t.Hold(s.Value()))
	if !isSet(other) && other.Kind() != object.KindDict {
		distinct, err := From(t, object.SetType, other)
		if err != nil {
			return err
		}
		other = distinct.Value()
	}
	return EachHashed(t, other, role, func(v Value, hash int64) error {
		if found, err := s.DiscardHashed(t, v, hash); found || err != nil {
			return err
		}
		return s.AddHashed(t, v, hash)
	})
}

// allAre reports whether being in s is as wanted for every item of source.
func allAre(t *Thread, source Value, s *object.Set, wanted bool) (bool, error) {
	if isSet(source) {
		return source.Set().AllAre(t, s, wanted)
	}
	found := wanted
	err := EachHashed(t, source, role, func(v Value, hash int64) (err error) {
		if found, err = s.HasHashed(t, v, hash); err == nil && found != wanted {
			return ops.Break
		}
		return err
	})
	return found == wanted, err
}

func isDisjoint(t *Thread, s *object.Set, other Value) (bool, error) {
	s, other = smallerOf(s, other)
	return allAre(t, other, s, false)
}

func isSuperset(t *Thread, s *object.Set, other Value) (bool, error) {
	if isSet(other) && other.Set().Len() > s.Len() {
		return false, nil
	}
	return allAre(t, other, s, true)
}

func isSubset(t *Thread, s *object.Set, other Value) (bool, error) {
	if isSet(other) {
		return isSuperset(t, other.Set(), s.Value())
	}
	common, err := intersection(t, s, other)
	return err == nil && common.Len() == s.Len(), err
}

func compare(t *Thread, op bytecode.Comparison, s *object.Set, other Value) (Value, error) {
	if !isSet(other) {
		return object.NotImplemented, nil
	}
	return Compare(op, s.Len(), other.Set().Len(), func(swapped bool) (bool, error) {
		if swapped {
			return allAre(t, other, s, true)
		}
		return allAre(t, s.Value(), other.Set(), true)
	})
}

// Compare orders two set-like operands of the given sizes by inclusion. within reports whether the
// first is within the second or, if swapped, the second within the first.
func Compare(op bytecode.Comparison, a, b int, within func(swapped bool) (bool, error)) (Value, error) {
	negated := op == bytecode.Ne
	if negated {
		op = bytecode.Eq
	}
	if !op.Holds(cmp.Compare(a, b)) {
		return object.Bool(negated), nil
	}
	holds, err := within(op == bytecode.Gt || op == bytecode.Ge)
	return object.Bool(holds != negated), err
}
