// Package slice gives slice its members.
package slice

import (
	"github.com/coil/coil/internal/bytecode"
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

// Define gives slice its members.
func Define() { object.SliceType.Define(members) }

func members() []object.Member {
	return append(def.Comparisons(compare),
		def.Func4("__new__(cls, start, stop=..., step=None, /)", func(t *Thread, _, start, stop, step Value) (Value, error) {
			if stop.IsNothing() {
				start, stop = object.None, start
			}
			return t.Slice(start, stop, step), nil
		}),
		def.Getter("start", func(_ *Thread, s *object.Slice) (Value, error) { return s.Start, nil }),
		def.Getter("stop", func(_ *Thread, s *object.Slice) (Value, error) { return s.Stop, nil }),
		def.Getter("step", func(_ *Thread, s *object.Slice) (Value, error) { return s.Step, nil }),
		def.Func1("__repr__(self, /)", func(t *Thread, s *object.Slice) (Value, error) {
			text, err := ops.Repr(t, parts(t, s))
			if err != nil {
				return nothing, err
			}
			return t.Concat(t.NewStr("slice"), text)
		}),
		def.Func1("__hash__(self, /)", func(t *Thread, s *object.Slice) (int64, error) { return t.Hash(parts(t, s)) }),
		def.Func1("__reduce__(self, /)", func(t *Thread, s *object.Slice) (Value, error) {
			return t.Tuple(object.SliceType.Value(), parts(t, s)), nil
		}),
		def.Func2("indices(self, length, /)", indices),
	)
}

func parts(t *Thread, s *object.Slice) Value {
	return t.Tuple(s.Start.OrNone(), s.Stop.OrNone(), s.Step.OrNone())
}

func compare(t *Thread, op bytecode.Comparison, s *object.Slice, other Value) (Value, error) {
	if other.Kind() != object.KindSlice {
		return object.NotImplemented, nil
	}
	return ops.Compare(t, op, parts(t, s), parts(t, other.Slice()))
}

func indices(t *Thread, s *object.Slice, length Value) (Value, error) {
	length, err := ops.Index(t, length)
	if err != nil {
		return nothing, err
	}
	if sequence.Negative(length) {
		return nothing, t.ValueError("length should not be negative")
	}
	start, stop, step, err := Indices(t, s, length)
	return t.Tuple(start, stop, step), err
}

// Indices fits a slice to a length, all as ints of any size.
func Indices(t *Thread, s *object.Slice, length Value) (start, stop, step Value, err error) {
	x := sequence.Exact{T: t}
	if step = bound(&x, s.Step, object.Int64(1)); step == object.Int64(0) {
		return nothing, nothing, nothing, t.ValueError("slice step cannot be zero")
	}
	low, high := object.Int64(0), length
	first, last := low, high
	if sequence.Negative(step) {
		low, high = object.Int64(-1), x.Sub(length, object.Int64(1))
		first, last = high, low
	}
	fit := func(v, byDefault Value) Value {
		if v.Absent() {
			return byDefault
		}
		if v = bound(&x, v, byDefault); sequence.Negative(v) {
			v = x.Add(v, length)
		}
		if sequence.Less(v, low) {
			return low
		} else if sequence.Less(high, v) {
			return high
		}
		return v
	}
	start, stop = fit(s.Start, first), fit(s.Stop, last)
	return start, stop, step, x.Err
}

func bound(x *sequence.Exact, v, byDefault Value) Value {
	if v.Absent() || x.Err != nil {
		return byDefault
	}
	if !ops.IsIndex(v) {
		_, x.Err = ops.SliceIndex(x.T, v, 0)
	} else if v, x.Err = ops.Index(x.T, v); x.Err == nil {
		return v
	}
	return byDefault
}
