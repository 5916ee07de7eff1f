package collections

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
)

var dequeType = object.Declare[deque]("collections.deque", object.ObjectType, object.Subclassable|object.MatchSequence)

const mutated = "deque mutated during iteration"

func (*deque) Members() []object.Member {
	return slices.Concat(def.Comparisons(compareDeques), endMembers("", false), endMembers("left", true), []object.Member{
		def.BlankNew(),
		def.Proc3("__init__(self, /, iterable=(), maxlen=None)", initDeque),
		def.Unhashable(),
		def.Getter("maxlen", func(_ *Thread, d *deque) (Value, error) { return d.bound(), nil }),
		def.Func1("__repr__(self, /)", dequeRepr),
		def.Func1("__len__(self, /)", func(_ *Thread, d *deque) (int, error) { return d.size, nil }),
		def.Func1("__iter__(self, /)", func(t *Thread, d *deque) (*dequeIterator, error) { return iterateDeque(t, dequeForwardType, d) }),
		def.Func1("__reversed__(self, /)", func(t *Thread, d *deque) (*dequeIterator, error) { return iterateDeque(t, dequeBackwardType, d) }),
		def.Func2("__getitem__(self, key, /)", func(t *Thread, d *deque, key Value) (Value, error) {
			i, err := d.position(t, key)
			if err != nil {
				return nothing, err
			}
			return *d.at(i), nil
		}),
		def.Proc3("__setitem__(self, key, value, /)", func(t *Thread, d *deque, key, v Value) error {
			i, err := d.position(t, key)
			if err == nil {
				*d.at(i) = v
			}
			return err
		}),
		def.Proc2("__delitem__(self, key, /)", func(t *Thread, d *deque, key Value) error {
			i, err := d.position(t, key)
			if err != nil {
				return err
			}
			return d.removeAt(t, i)
		}),
		def.Func2("__contains__(self, key, /)", func(t *Thread, d *deque, v Value) (bool, error) {
			at, err := d.find(t, v, 0, d.size, object.RuntimeError)
			return at >= 0, err
		}),
		def.Func2("__add__(self, value, /)", concatDeques),
		def.Func2("__iadd__(self, value, /)", func(t *Thread, d *deque, other Value) (*deque, error) { return d, d.extend(t, other, false) }),
		def.Func2("__mul__(self, value, /)", repeatCopy),
		def.Func2("__rmul__(self, value, /)", repeatCopy),
		def.Func2("__imul__(self, value, /)", repeatDeque),
		def.Func1("copy(self, /)", copyDeque),
		def.Func1("__copy__(self, /)", copyDeque),
		def.Func1("__reduce__(self, /)", reduceDeque),
		def.Proc1("clear(self, /)", func(_ *Thread, d *deque) error {
			d.clear()
			return nil
		}),
		def.Func2("count(self, value, /)", countInDeque),
		def.Func4("index(self, value, start=..., stop=..., /)", indexInDeque),
		def.Proc3("insert(self, index, value, /)", func(t *Thread, d *deque, i int, v Value) error {
			if d.bounded && d.size >= d.maxLen {
				return t.Raise(object.IndexError, "deque already at its maximum size")
			}
			return d.insertAt(t, min(sequence.Clamp(i, d.size), d.size), v)
		}),
		def.Proc2("remove(self, value, /)", func(t *Thread, d *deque, v Value) error {
			at, err := d.find(t, v, 0, d.size, object.IndexError)
			if at < 0 {
				return cmp.Or(err, t.ValueError("deque.remove(x): x not in deque"))
			}
			return d.removeAt(t, at)
		}),
		def.Proc1("reverse(self, /)", func(t *Thread, d *deque) error {
			for i, j := 0, d.size-1; i < j; i, j = i+1, j-1 {
				*d.at(i), *d.at(j) = *d.at(j), *d.at(i)
			}
			d.changes++
			return t.Spend(d.size >> 2)
		}),
		def.Proc2("rotate(self, n=1, /)", func(t *Thread, d *deque, n int) error { return d.rotate(t, n) }),
		def.Generic(),
	})
}

// endMembers lists the methods that work at one end.
func endMembers(suffix string, left bool) []object.Member {
	push := func(t *Thread, d *deque, v Value) error { return d.push(t, v, left) }
	pop := func(t *Thread, d *deque) (Value, error) {
		if d.size == 0 {
			return nothing, t.Raise(object.IndexError, "pop from an empty deque")
		}
		return d.take(t, left), nil
	}
	return []object.Member{
		def.Fast(def.Proc2("append"+suffix+"(self, item, /)", push), func(t *Thread, args []Value) (Value, error) {
			if len(args) == 2 {
				if d, ok := object.As[deque](args[0]); ok {
					return object.None, d.push(t, args[1], left)
				}
			}
			return nothing, nil
		}),
		def.Fast(def.Func1("pop"+suffix+"(self, /)", pop), func(t *Thread, args []Value) (Value, error) {
			if len(args) == 1 {
				if d, ok := object.As[deque](args[0]); ok && d.size > 0 {
					return d.take(t, left), nil
				}
			}
			return nothing, nil
		}),
		def.Proc2("extend"+suffix+"(self, iterable, /)", func(t *Thread, d *deque, iterable Value) error { return d.extend(t, iterable, left) }),
	}
}

func (d *deque) bound() Value {
	if d.bounded {
		return object.Int(d.maxLen)
	}
	return object.None
}

func initDeque(t *Thread, d *deque, iterable, maxLen Value) (err error) {
	n := 0
	if !maxLen.IsNone() {
		if n, err = ops.Int(t, maxLen); err != nil {
			return err
		}
		if n < 0 {
			return t.ValueError("maxlen must be non-negative")
		}
	}
	d.maxLen, d.bounded = n, !maxLen.IsNone()
	d.clear()
	return d.extend(t, iterable, false)
}

func (d *deque) extend(t *Thread, iterable Value, left bool) error {
	defer t.Release(t.Hold(d.Value()))
	if iterable == d.Value() {
		items, err := d.toList(t)
		if err != nil {
			return err
		}
		iterable = items.Value()
	}
	return ops.Each(t, iterable, func(v Value) error { return d.push(t, v, left) })
}

func (d *deque) position(t *Thread, key Value) (int, error) {
	if !ops.IsIndex(key) {
		return 0, t.TypeError("sequence index must be integer, not '%s'", key.TypeName())
	}
	i, err := sequence.Subscript(t, "deque", key)
	i, ok := sequence.Position(i, d.size)
	if !ok && err == nil {
		err = t.Raise(object.IndexError, "deque index out of range")
	}
	return i, err
}

// find returns the first position in [start, stop) of an item equal to v, or -1. If comparing
// changes the deque it raises onChange.
func (d *deque) find(t *Thread, v Value, start, stop int, onChange *object.Type) (int, error) {
	changes := d.changes
	for i := start; i < min(stop, d.size); i++ {
		equal, err := t.Equal(*d.at(i), v)
		if err == nil {
			err = t.Spend(1)
		}
		switch {
		case err != nil:
			return -1, err
		case d.changes != changes:
			return -1, t.Raise(onChange, mutated)
		case equal:
			return i, nil
		}
	}
	return -1, nil
}

func countInDeque(t *Thread, d *deque, v Value) (count int, err error) {
	for at := -1; ; count++ {
		if at, err = d.find(t, v, at+1, d.size, object.RuntimeError); at < 0 {
			return count, err
		}
	}
}

func indexInDeque(t *Thread, d *deque, v, start, stop Value) (int, error) {
	from, err := sequence.SearchBound(t, start, 0)
	if err != nil {
		return 0, err
	}
	to, err := sequence.SearchBound(t, stop, math.MaxInt)
	if err != nil {
		return 0, err
	}
	at, err := d.find(t, v, sequence.Clamp(from, d.size), sequence.Clamp(to, d.size), object.RuntimeError)
	if at < 0 && err == nil {
		err = t.ValueError("deque.index(x): x not in deque")
	}
	return at, err
}

func compareDeques(t *Thread, op bytecode.Comparison, d *deque, other Value) (Value, error) {
	e, ok := object.As[deque](other)
	if !ok {
		return object.NotImplemented, nil
	}
	if d.size != e.size && (op == bytecode.Eq || op == bytecode.Ne) {
		return object.Bool(op == bytecode.Ne), nil
	}
	a, err := d.toList(t)
	if err != nil {
		return nothing, err
	}
	defer t.Release(t.Hold(a.Value()))
	b, err := e.toList(t)
	if err != nil {
		return nothing, err
	}
	t.Hold(b.Value())
	return ops.CompareItems(t, op, &a.Items, &b.Items)
}

func dequeRepr(t *Thread, d *deque) (Value, error) {
	return ops.ReprOnce(t, d.Value(), "[...]", func(b *object.Builder) error {
		items, err := ops.ToList(t, d.Value())
		if err != nil {
			return err
		}
		defer t.Release(t.Hold(items.Value()))
		b.Add(d.Type().Name + "(")
		err = ops.AddRepr(t, b, items.Value())
		if d.bounded {
			b.Add(", maxlen=" + strconv.Itoa(d.maxLen))
		}
		b.AddByte(')')
		return err
	})
}

func copyDeque(t *Thread, d *deque) (*deque, error) {
	args := []Value{d.Value()}
	if d.bounded {
		args = append(args, d.bound())
	}
	v, err := t.Call(d.Type().Value(), args...)
	out, ok := object.As[deque](v)
	if !ok && err == nil {
		err = t.TypeError("%s() must return a deque, not %s", d.Value().TypeName(), v.TypeName())
	}
	return out, err
}

func reduceDeque(t *Thread, d *deque) (Value, error) {
	state, err := sequence.State(t, d.Value())
	if err != nil {
		return nothing, err
	}
	args := object.EmptyTuple.Value()
	if d.bounded {
		args = t.Tuple(args, d.bound())
	}
	items, err := ops.Iter(t, d.Value())
	return t.Tuple(d.Type().Value(), args, state, items), err
}

func concatDeques(t *Thread, d *deque, other Value) (Value, error) {
	if !other.IsA(dequeType) {
		if !other.Type().Special(object.Reflected(bytecode.Add)).IsNothing() {
			return object.NotImplemented, nil
		}
		return nothing, t.TypeError("can only concatenate deque (not \"%s\") to deque", other.TypeName())
	}
	out, err := copyDeque(t, d)
	if err != nil {
		return nothing, err
	}
	return out.Value(), out.extend(t, other, false)
}

func repeatCopy(t *Thread, d *deque, count Value) (Value, error) {
	out, err := copyDeque(t, d)
	if err != nil {
		return nothing, err
	}
	return repeatDeque(t, out, count)
}

func repeatDeque(t *Thread, d *deque, count Value) (Value, error) {
	if !ops.IsIndex(count) {
		return object.NotImplemented, nil
	}
	times, err := sequence.Size(t, count, object.OverflowError)
	if err != nil || d.size == 0 {
		return d.Value(), err
	}
	if d.bounded {
		times = min(max(times, 0)-1, d.maxLen/d.size) + 1
	}
	if _, err := sequence.RepeatedSize(t, d.size, times); err != nil {
		return nothing, err
	}
	items, err := d.toList(t)
	if times <= 0 {
		d.clear()
	}
	for ; times > 1 && err == nil; times-- {
		err = d.extend(t, items.Value(), false)
	}
	return d.Value(), err
}
