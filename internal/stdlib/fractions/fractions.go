// Package fractions implements _fractions: the arithmetic of fractions.py for terms that fit in a word.
//
// Each function takes a model, a Fraction whose two slots are its numerator and then its denominator.
// An operand is an int or has the model's shape, and so has a result. Anything else, an overflow and a
// division by zero all give None, and fractions.py then does the work in full.
package fractions

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Module is _fractions.
var Module = &def.Module{Name: "_fractions", Members: func() []def.Member {
	return []def.Member{
		operator("add", add),
		operator("subtract", func(a, b ratio) (ratio, bool) { return add(a, ratio{-b.top, b.bottom}) }),
		operator("multiply", multiply),
		operator("divide", divide),
		def.Bound("order(model, a, b, /)", order),
		def.Bound("hash_of(model, a, /)", hash),
	}
}}

// A ratio has a positive bottom, and a top that can be negated.
type ratio struct{ top, bottom int64 }

func terms(model, v def.Value) (ratio, bool) {
	top, bottom := v, object.Int(1)
	if model.Kind() != object.KindInstance || model.Instance().Shape.Count() != 2 || model.Instance().Shape.HasDict() {
		return ratio{}, false
	}
	if v.Kind() == object.KindInstance && v.Instance().Shape == model.Instance().Shape {
		top, bottom = *v.Instance().Slot(0), *v.Instance().Slot(1)
	}
	return ratio{top.Int(), bottom.Int()}, top.IsInt() && bottom.IsInt() && top.Int() != math.MinInt64 && bottom.Int() > 0
}

func operator(name string, operate func(a, b ratio) (ratio, bool)) def.Member {
	return def.Bound(name+"(model, a, b, /)", func(t *def.Thread, args []def.Value) (def.Value, error) {
		a, okA := terms(args[0], args[1])
		b, okB := terms(args[0], args[2])
		if !okA || !okB {
			return object.None, nil
		}
		result, ok := operate(a, b)
		if !ok {
			return object.None, nil
		}
		made := object.NewInstance(t, args[0].Type())
		if made.Room() < 2 {
			return object.None, nil
		}
		made.Shape = args[0].Instance().Shape
		*made.Slot(0), *made.Slot(1) = object.Int64(result.top), object.Int64(result.bottom)
		return made.Value(), nil
	})
}

// gcd is that of n and a positive number.
func gcd(n, positive int64) int64 {
	x, y := uint64(max(n, -n)), uint64(positive)
	if x == 1 || y == 1 {
		return 1
	}
	for x != 0 {
		x, y = y%x, x
	}
	return int64(y)
}

// The operations cancel common factors before they multiply, which keeps the numbers small.

func add(a, b ratio) (ratio, bool) {
	shared := gcd(a.bottom, b.bottom)
	left, okLeft := ops.MulInts(a.top, b.bottom/shared)
	right, okRight := ops.MulInts(b.top, a.bottom/shared)
	top := left + right
	if !okLeft || !okRight || (left^top)&(right^top) < 0 || top == math.MinInt64 {
		return a, false
	}
	spare := gcd(top, shared)
	bottom, ok := ops.MulInts(a.bottom/shared, b.bottom/spare)
	return ratio{top / spare, bottom}, ok
}

func multiply(a, b ratio) (ratio, bool) {
	left, right := gcd(a.top, b.bottom), gcd(b.top, a.bottom)
	top, okTop := ops.MulInts(a.top/left, b.top/right)
	bottom, okBottom := ops.MulInts(a.bottom/right, b.bottom/left)
	return ratio{top, bottom}, okTop && okBottom
}

func divide(a, b ratio) (ratio, bool) {
	switch {
	case b.top > 0:
		return multiply(a, ratio{b.bottom, b.top})
	case b.top < 0:
		return multiply(a, ratio{-b.bottom, -b.top})
	}
	return a, false
}

// order gives the sign of a - b.
func order(_ *def.Thread, args []def.Value) (def.Value, error) {
	a, okA := terms(args[0], args[1])
	b, okB := terms(args[0], args[2])
	if !okA || !okB {
		return object.None, nil
	}
	sign := cmp.Compare(a.top, 0)
	if other := cmp.Compare(b.top, 0); sign != other {
		return object.Int(cmp.Compare(sign, other)), nil
	}
	leftHigh, leftLow := bits.Mul64(uint64(max(a.top, -a.top)), uint64(b.bottom))
	rightHigh, rightLow := bits.Mul64(uint64(max(b.top, -b.top)), uint64(a.bottom))
	return object.Int(sign * cmp.Or(cmp.Compare(leftHigh, rightHigh), cmp.Compare(leftLow, rightLow))), nil
}

// hash is the top times the inverse of the bottom, modulo the prime of numeric hashes.
func hash(_ *def.Thread, args []def.Value) (def.Value, error) {
	a, ok := terms(args[0], args[1])
	if !ok || a.bottom >= object.HashModulus {
		return object.None, nil
	}
	// Throughout Euclid's algorithm, x is congruent to inverse times the bottom, and y to other times it.
	inverse, other := int64(1), int64(0)
	for x, y := a.bottom, int64(object.HashModulus); x != 1; x, y = y%x, x {
		inverse, other = other-y/x*inverse, inverse
	}
	high, low := bits.Mul64(uint64(max(a.top, -a.top)), uint64(inverse+object.HashModulus))
	return object.Int64(object.HashInt(int64(cmp.Compare(a.top, 0)) * int64(bits.Rem64(high, low, object.HashModulus)))), nil
}
