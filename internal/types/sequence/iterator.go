package sequence

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// iterator walks a list or a tuple, either way.
type iterator struct {
	object.Header
	owner    Value
	items    *[]Value `copy:"share"` // nil once exhausted
	at, step int
}

var (
	listIteratorType     = object.DeclareIterator[iterator]("list_iterator", 0)
	backwardIteratorType = object.DeclareIterator[iterator]("list_reverseiterator", 0)
	tupleIteratorType    = object.DeclareIterator[iterator]("tuple_iterator", 0)
)

func iterate(t *Thread, cls *object.Type, owner Value, items *[]Value, at, step int) (Value, error) {
	it := object.New[iterator](t, cls)
	it.owner, it.items, it.at, it.step = owner, items, at, step
	return it.Value(), nil
}

// IterList is list.__iter__.
func IterList(t *Thread, l *object.List) (Value, error) {
	return iterate(t, listIteratorType, l.Value(), &l.Items, 0, 1)
}

// ReverseList is list.__reversed__.
func ReverseList(t *Thread, l *object.List) (Value, error) {
	return iterate(t, backwardIteratorType, l.Value(), &l.Items, len(l.Items)-1, -1)
}

// IterTuple is tuple.__iter__.
func IterTuple(t *Thread, p *object.Tuple) (Value, error) {
	return iterate(t, tupleIteratorType, p.Value(), &p.Items, 0, 1)
}

func (it *iterator) Trace(w *object.Walker) { w.Add(it.owner) }

// Copied implements object.Copied. A tuple is read as a list.
func (it *iterator) Copied(*object.Copier) {
	if it.items != nil {
		it.items = &it.owner.List().Items
	}
}

func (it *iterator) Next(*Thread) (Value, error) {
	if it.items != nil {
		if items, at := *it.items, it.at; uint(at) < uint(len(items)) {
			it.at += it.step
			return items[at], nil
		}
		it.owner, it.items = nothing, nil
	}
	return nothing, nil
}

func (*iterator) Members() []object.Member {
	return []object.Member{
		def.Func1("__length_hint__(self, /)", func(_ *Thread, it *iterator) (int, error) {
			switch {
			case it.items == nil || it.at >= len(*it.items):
				return 0, nil
			case it.step < 0:
				return it.at + 1, nil
			}
			return len(*it.items) - it.at, nil
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, it *iterator) (Value, error) {
			switch {
			case it.items == nil:
				return Remake(t, "iter", object.EmptyTuple.Value())
			case it.step < 0:
				return Remake(t, "reversed", it.owner, object.Int(it.at))
			}
			return Remake(t, "iter", it.owner, object.Int(it.at))
		}),
		def.Proc2("__setstate__(self, state, /)", func(_ *Thread, it *iterator, at int) error {
			if it.items != nil {
				before := min(it.step, 0)
				it.at = min(max(at, before), len(*it.items)+before)
			}
			return nil
		}),
	}
}
