package ranges

import (
	"math"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/sequence"
)

// iterator yields items that fit in 64 bits. next may wrap round after the last.
type iterator struct {
	object.Header
	next, step, left int64
}

type bigIterator struct {
	object.Header
	next, step, left Value
}

var (
	iteratorType    = object.DeclareIterator[iterator]("range_iterator", 0)
	bigIteratorType = object.DeclareIterator[bigIterator]("longrange_iterator", 0)
)

func iterate(t *Thread, r *object.Range) (Value, error) {
	if r.Big == nil {
		return newIterator(t, r.Start, r.Step, r.Len), nil
	}
	p := partsOf(t, r)
	return newBigIterator(t, p.start, p.step, p.length), nil
}

func reverse(t *Thread, r *object.Range) (Value, error) {
	if r.Big == nil && r.Step != math.MinInt64 {
		return newIterator(t, r.Start+(r.Len-1)*r.Step, -r.Step, r.Len), nil
	}
	p, x := partsOf(t, r), &sequence.Exact{T: t}
	it := newBigIterator(t, p.item(x, x.Sub(p.length, one)), x.Sub(zero, p.step), p.length)
	return it, x.Err
}

func newIterator(t *Thread, next, step, left int64) Value {
	it := object.New[iterator](t, iteratorType)
	it.next, it.step, it.left = next, step, left
	return it.Value()
}

func newBigIterator(t *Thread, next, step, left Value) Value {
	it := object.New[bigIterator](t, bigIteratorType)
	it.next, it.step, it.left = next, step, left
	return it.Value()
}

func (*iterator) Trace(*object.Walker) {}

func (it *iterator) Next(*Thread) (Value, error) {
	if it.left <= 0 {
		return nothing, nil
	}
	v := object.Int64(it.next)
	it.next, it.left = it.next+it.step, it.left-1
	return v, nil
}

func (*iterator) Members() []object.Member {
	return []object.Member{
		def.Func1("__length_hint__(self, /)", func(_ *Thread, it *iterator) (int64, error) { return it.left, nil }),
		def.Func1("__reduce__(self, /)", func(t *Thread, it *iterator) (Value, error) {
			return remake(t, object.Int64(it.next), object.Int64(it.step), object.Int64(it.left))
		}),
		def.Proc2("__setstate__(self, state, /)", func(_ *Thread, it *iterator, skip int64) error {
			skip = min(max(skip, 0), it.left)
			it.next, it.left = it.next+skip*it.step, it.left-skip
			return nil
		}),
	}
}

func (it *bigIterator) Trace(w *object.Walker) { w.Add(it.next, it.step, it.left) }

func (it *bigIterator) Next(t *Thread) (Value, error) {
	if it.left == zero {
		return nothing, nil
	}
	v := it.next
	return v, it.skip(t, one)
}

func (it *bigIterator) skip(t *Thread, n Value) error {
	x := sequence.Exact{T: t}
	if next, left := x.Add(it.next, x.Mul(n, it.step)), x.Sub(it.left, n); x.Err == nil {
		it.next, it.left = next, left
	}
	return x.Err
}

func (*bigIterator) Members() []object.Member {
	return []object.Member{
		def.Func1("__length_hint__(self, /)", func(_ *Thread, it *bigIterator) (Value, error) { return it.left, nil }),
		def.Func1("__reduce__(self, /)", func(t *Thread, it *bigIterator) (Value, error) { return remake(t, it.next, it.step, it.left) }),
		def.Proc2("__setstate__(self, state, /)", func(t *Thread, it *bigIterator, n Value) error {
			switch {
			case n.Type() != object.IntType:
				return t.TypeError("state must be an int, not %s", n.TypeName())
			case sequence.Negative(n):
				return nil
			case sequence.Less(it.left, n):
				n = it.left
			}
			return it.skip(t, n)
		}),
	}
}

func remake(t *Thread, next, step, left Value) (Value, error) {
	x := &sequence.Exact{T: t}
	rest, err := build(x, next, x.Add(next, x.Mul(left, step)), step)
	if err != nil {
		return nothing, err
	}
	return sequence.Remake(t, "iter", rest, object.None)
}
