package set

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/sequence"
)

type iterator struct {
	object.Header
	set        *object.Set // nil once exhausted
	cursor     uint64
	size, left int
}

var iteratorType = object.DeclareIterator[iterator]("set_iterator", 0)

func iterate(t *Thread, s *object.Set) (*iterator, error) {
	it := object.New[iterator](t, iteratorType)
	it.set, it.cursor, it.size, it.left = s, s.Cursor(), s.Len(), s.Len()
	return it, nil
}

func (it *iterator) Trace(w *object.Walker) { w.Add(it.set.Value()) }

func (it *iterator) Next(t *Thread) (Value, error) {
	if it.set == nil {
		return nothing, nil
	}
	v, err := t.NextOfSet(it.set, &it.cursor)
	if err != nil {
		it.cursor, it.size = 0, -1 // so that it goes on failing
		return nothing, err
	}
	if it.left--; v.IsNothing() {
		it.set = nil
	}
	return v, nil
}

func (*iterator) Members() []object.Member {
	return []object.Member{
		def.Func1("__length_hint__(self, /)", func(_ *Thread, it *iterator) (int, error) {
			if it.set == nil || it.set.Len() != it.size {
				return 0, nil
			}
			return max(it.left, 0), nil
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, it *iterator) (Value, error) {
			copied := *it
			return sequence.Remaining(t, copied.Next)
		}),
	}
}
