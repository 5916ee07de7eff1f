package dict

import (
	"math"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/sequence"
)

// Part says what a view or an iterator gives of each item.
type Part = object.DictPart

// The parts.
const (
	Keys   = object.DictKeys
	Values = object.DictValues
	Items  = object.DictItems
)

// Iterator walks a dict, either way.
type Iterator struct {
	object.Header
	dict           *object.Dict // nil once exhausted
	at, size, left int
	part           Part
	backward       bool
	// ordered is for an OrderedDict, whose keys may not even move while it is at version.
	ordered bool
	version uint16
	moves   uint8
	// upcoming is the key just before at, going backward. While it stays there, none that is left has moved.
	upcoming Value
}

var (
	forwardTypes = [...]*object.Type{
		object.DeclareIterator[Iterator]("dict_keyiterator", 0),
		object.DeclareIterator[Iterator]("dict_valueiterator", 0),
		object.DeclareIterator[Iterator]("dict_itemiterator", 0),
	}
	backwardTypes = [...]*object.Type{
		object.DeclareIterator[Iterator]("dict_reversekeyiterator", 0),
		object.DeclareIterator[Iterator]("dict_reversevalueiterator", 0),
		object.DeclareIterator[Iterator]("dict_reverseitemiterator", 0),
	}
	orderedType = object.DeclareIterator[Iterator]("odict_iterator", 0)
)

func iterate(t *Thread, d *object.Dict, part Part, backward bool) Value {
	if backward {
		return newIterator(t, backwardTypes[part], d, part, true).Value()
	}
	return newIterator(t, forwardTypes[part], d, part, false).Value()
}

// IterateOrdered makes the iterator of an OrderedDict.
func IterateOrdered(t *Thread, d *object.Dict, part Part, backward bool) Value {
	it := newIterator(t, orderedType, d, part, backward)
	it.ordered, it.version = true, d.Version()
	return it.Value()
}

func newIterator(t *Thread, cls *object.Type, d *object.Dict, part Part, backward bool) *Iterator {
	it := object.New[Iterator](t, cls)
	it.dict, it.size, it.left, it.part, it.backward = d, d.Len(), d.Len(), part, backward
	it.moves = d.WatchMoves()
	if backward {
		it.retreat(math.MaxInt)
	}
	return it
}

// retreat goes to just after the last key before a position.
func (it *Iterator) retreat(before int) {
	if it.upcoming, _, it.at = it.dict.Previous(before); !it.upcoming.IsNothing() {
		it.at++
	}
}

// lostItsPlace reports whether keys that it has yet to give have moved, given that some keys have.
func (it *Iterator) lostItsPlace() bool {
	if it.left == 0 {
		return false
	}
	if key, _, at := it.dict.Previous(it.at); it.backward && key == it.upcoming && at == it.at-1 {
		it.moves = it.dict.WatchMoves()
		return false
	}
	return true
}

// Trace implements object.Traced.
func (it *Iterator) Trace(w *object.Walker) { w.Add(it.dict.Value(), it.upcoming) }

func (it *Iterator) advance(t *Thread) (key, v Value, err error) {
	d := it.dict
	switch {
	case d == nil || it.ordered && it.left == 0:
		return nothing, nothing, nil
	case it.ordered && d.Version() != it.version:
		it.dict = nil
		return nothing, nothing, t.Raise(object.RuntimeError, "OrderedDict mutated during iteration")
	case d.Len() != it.size:
		it.size = -1
		return nothing, nothing, t.DictResized()
	case d.Moves() != it.moves && it.lostItsPlace():
		it.dict = nil
		return nothing, nothing, t.DictRekeyed()
	case it.backward:
		key, v, it.at = d.Previous(it.at)
		it.retreat(it.at)
	default:
		key, v, it.at = d.Next(it.at)
	}
	if it.left--; key.IsNothing() {
		it.dict = nil
	} else if it.left < 0 {
		it.dict = nil
		return nothing, nothing, t.DictRekeyed()
	}
	return key, v, nil
}

// Next returns the next key, value or item, or nothing.
func (it *Iterator) Next(t *Thread) (Value, error) {
	// Nearly always, it goes forward and nothing has changed.
	if d := it.dict; d != nil && it.left > 0 && !it.backward && !it.ordered && d.Len() == it.size && d.Moves() == it.moves {
		if key, v, next := d.Next(it.at); !key.IsNothing() {
			it.at, it.left = next, it.left-1
			return t.DictItem(key, v, it.part), nil
		}
	}
	key, v, err := it.advance(t)
	if key.IsNothing() {
		return nothing, err
	}
	return t.DictItem(key, v, it.part), nil
}

// NextPair is Next without the tuple. It declines unless the iterator gives items.
func (it *Iterator) NextPair(t *Thread) (key, v Value, ok bool, err error) {
	if it.part != Items {
		return nothing, nothing, false, nil
	}
	key, v, err = it.advance(t)
	return key, v, true, err
}

// Members lists the methods besides __iter__ and __next__.
func (*Iterator) Members() []object.Member {
	return []object.Member{
		def.Func1("__length_hint__(self, /)", func(_ *Thread, it *Iterator) (int, error) {
			if it.dict == nil || it.dict.Len() != it.size {
				return 0, nil
			}
			return it.left, nil
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, it *Iterator) (Value, error) {
			copied := *it
			return sequence.Remaining(t, copied.Next)
		}),
	}
}
