// Package ranges gives range its members. They compute with ints of any size; making a range and
// iterating over one have paths of their own for 64 bits.
package ranges

import (
	"math"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
	"github.com/coil/coil/internal/types/slice"
)

type (
	// Value is any Python value.
	Value = object.Value
	// Thread is the running interpreter.
	Thread = object.Thread
)

var nothing Value

// Define gives range its members.
func Define() { object.RangeType.Define(members) }

func members() []object.Member {
	return []object.Member{
		def.Fast(def.Func4("__new__(cls, start, stop=..., step=1, /)", construct), quickConstruct),
		def.Getter("start", func(t *Thread, r *object.Range) (Value, error) { return partsOf(t, r).start, nil }),
		def.Getter("stop", func(t *Thread, r *object.Range) (Value, error) { return partsOf(t, r).stop, nil }),
		def.Getter("step", func(t *Thread, r *object.Range) (Value, error) { return partsOf(t, r).step, nil }),
		def.Func1("__repr__(self, /)", repr),
		def.Func1("__len__(self, /)", func(t *Thread, r *object.Range) (int, error) { return ops.Int(t, partsOf(t, r).length) }),
		def.Func1("__bool__(self, /)", func(t *Thread, r *object.Range) (bool, error) { return partsOf(t, r).length != zero, nil }),
		def.Func1("__hash__(self, /)", func(t *Thread, r *object.Range) (int64, error) { return t.Hash(identity(t, r)) }),
		def.Func2("__eq__(self, value, /)", equality(bytecode.Eq)),
		def.Func2("__ne__(self, value, /)", equality(bytecode.Ne)),
		def.Func1("__iter__(self, /)", iterate),
		def.Func1("__reversed__(self, /)", reverse),
		def.Func2("__getitem__(self, key, /)", getItem),
		def.Func2("__contains__(self, key, /)", func(t *Thread, r *object.Range, v Value) (bool, error) {
			at, err := find(t, r, v)
			return !at.IsNothing(), err
		}),
		def.Func1("__reduce__(self, /)", func(t *Thread, r *object.Range) (Value, error) {
			p := partsOf(t, r)
			return t.Tuple(object.RangeType.Value(), t.Tuple(p.start, p.stop, p.step)), nil
		}),
		def.Func2("index(self, value, /)", index),
		def.Func2("count(self, value, /)", count),
	}
}

var zero, one = object.Int64(0), object.Int64(1)

type parts struct{ start, stop, step, length Value }

func partsOf(t *Thread, r *object.Range) parts {
	if b := r.Big; b != nil {
		return parts{t.BigInt(b.Start), t.BigInt(b.Stop), t.BigInt(b.Step), t.BigInt(b.Len)}
	}
	return parts{object.Int64(r.Start), object.Int64(r.Stop), object.Int64(r.Step), object.Int64(r.Len)}
}

func (p parts) item(x *sequence.Exact, i Value) Value { return x.Add(p.start, x.Mul(i, p.step)) }

// small makes a range, or returns nothing if its length does not fit in 64 bits.
func small(t *Thread, start, stop, step int64) Value {
	var length uint64
	switch {
	case step == 1 && start < stop:
		length = uint64(stop - start)
	case step > 0 && start < stop:
		length = uint64(stop-start-1)/uint64(step) + 1
	case step < 0 && stop < start:
		length = uint64(start-stop-1)/uint64(-step) + 1
	}
	if length > math.MaxInt64 {
		return nothing
	}
	r := object.New[object.Range](t, object.RangeType)
	r.Start, r.Stop, r.Step, r.Len = start, stop, step, int64(length)
	return r.Value()
}

// build makes a range from exact ints, unless x has failed.
func build(x *sequence.Exact, start, stop, step Value) (Value, error) {
	if start.IsInt() && stop.IsInt() && step.IsInt() {
		if r := small(x.T, start.Int(), stop.Int(), step.Int()); !r.IsNothing() {
			return r, x.Err
		}
	}
	length := x.Sub(zero, x.Div(x.Sub(start, stop), step))
	if sequence.Negative(length) {
		length = zero
	}
	r := object.New[object.Range](x.T, object.RangeType)
	r.Big = new(object.BigRange)
	r.Big.Start, _ = start.AsBig()
	r.Big.Stop, _ = stop.AsBig()
	r.Big.Step, _ = step.AsBig()
	r.Big.Len, _ = length.AsBig()
	return r.Value(), x.Err
}

func quickConstruct(t *Thread, args []Value) (Value, error) {
	switch {
	case len(args) < 2 || args[0] != object.RangeType.Value() || !args[1].IsInt():
	case len(args) == 2:
		return small(t, 0, args[1].Int(), 1), nil
	case len(args) == 3 && args[2].IsInt():
		return small(t, args[1].Int(), args[2].Int(), 1), nil
	case len(args) == 4 && args[2].IsInt() && args[3].IsInt() && args[3] != zero:
		return small(t, args[1].Int(), args[2].Int(), args[3].Int()), nil
	}
	return nothing, nil
}

func construct(t *Thread, _, start, stop, step Value) (_ Value, err error) {
	if stop.IsNothing() {
		start, stop = zero, start
	}
	for _, v := range []*Value{&start, &stop, &step} {
		if *v, err = ops.Index(t, *v); err != nil {
			return nothing, err
		}
	}
	if step == zero {
		return nothing, t.ValueError("range() arg 3 must not be zero")
	}
	return build(&sequence.Exact{T: t}, start, stop, step)
}

func repr(t *Thread, r *object.Range) (Value, error) {
	p := partsOf(t, r)
	shown := []Value{p.start, p.stop, p.step}
	if p.step == one {
		shown = shown[:2]
	}
	text, err := ops.Repr(t, t.Tuple(shown...))
	if err != nil {
		return nothing, err
	}
	return t.Concat(t.NewStr("range"), text)
}

// identity returns a tuple that is equal for ranges with the same items.
func identity(t *Thread, r *object.Range) Value {
	p := partsOf(t, r)
	switch p.length {
	case zero:
		return t.Tuple(zero, object.None, object.None)
	case one:
		return t.Tuple(one, p.start, object.None)
	}
	return t.Tuple(p.length, p.start, p.step)
}

func equality(op bytecode.Comparison) func(*Thread, *object.Range, Value) (Value, error) {
	return func(t *Thread, r *object.Range, other Value) (Value, error) {
		if other.Kind() != object.KindRange {
			return object.NotImplemented, nil
		}
		return ops.Compare(t, op, identity(t, r), identity(t, other.Range()))
	}
}

func getItem(t *Thread, r *object.Range, key Value) (Value, error) {
	p, x := partsOf(t, r), &sequence.Exact{T: t}
	if key.Kind() == object.KindSlice {
		start, stop, step, err := slice.Indices(t, key.Slice(), p.length)
		if err != nil {
			return nothing, err
		}
		return build(x, p.item(x, start), p.item(x, stop), x.Mul(step, p.step))
	}
	if !ops.IsIndex(key) {
		return nothing, t.TypeError("range indices must be integers or slices, not %s", key.TypeName())
	}
	i, err := ops.Index(t, key)
	if err != nil {
		return nothing, err
	}
	if sequence.Negative(i) {
		i = x.Add(i, p.length)
	}
	if x.Err == nil && (sequence.Negative(i) || !sequence.Less(i, p.length)) {
		return nothing, t.Raise(object.IndexError, "range object index out of range")
	}
	v := p.item(x, i)
	return v, x.Err
}

func isPlainInt(v Value) bool { return v.Type() == object.IntType || v.IsBool() }

// find returns the first position of v, or nothing.
func find(t *Thread, r *object.Range, v Value) (at Value, err error) {
	if !isPlainInt(v) {
		err = eachMatch(t, r, v, func(i int64) error {
			at = object.Int64(i)
			return ops.Break
		})
		return at, err
	}
	p, x := partsOf(t, r), sequence.Exact{T: t}
	offset := x.Sub(v, p.start)
	if at = x.Div(offset, p.step); x.Mod(offset, p.step) != zero || sequence.Negative(at) || !sequence.Less(at, p.length) {
		at = nothing
	}
	return at, x.Err
}

func eachMatch(t *Thread, r *object.Range, v Value, visit func(int64) error) error {
	i := int64(-1)
	return ops.Each(t, r.Value(), func(item Value) error {
		i++
		if equal, err := t.Equal(item, v); !equal || err != nil {
			return err
		}
		return visit(i)
	})
}

func index(t *Thread, r *object.Range, v Value) (Value, error) {
	at, err := find(t, r, v)
	switch {
	case err != nil || !at.IsNothing():
		return at, err
	case isPlainInt(v):
		return nothing, t.ValueError("range.index(x): x not in range")
	}
	return nothing, t.ValueError("sequence.index(x): x not in sequence")
}

func count(t *Thread, r *object.Range, v Value) (n int, err error) {
	if !isPlainInt(v) {
		err = eachMatch(t, r, v, func(int64) error {
			n++
			return nil
		})
		return n, err
	}
	at, err := find(t, r, v)
	if !at.IsNothing() {
		n = 1
	}
	return n, err
}
