package number

import (
	"math"

	"github.com/coil/coil/internal/algo/bigint"
	"github.com/coil/coil/internal/algo/fmath"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func isIntOrFloat(v value) bool { return isInt(v) || v.Type().Layout == object.FloatType }

// floatOperand converts an int or a float, whatever its class's __float__ says.
func floatOperand(t *thread, v value) (float64, error) {
	if f, ok := v.AsFloat(); ok {
		return f, nil
	}
	return intToFloat(t, v)
}

func floatOperands(t *thread, a, b value) (x, y float64, err error) {
	if x, err = floatOperand(t, a); err == nil {
		y, err = floatOperand(t, b)
	}
	return x, y, err
}

func floatArithmetic(t *thread, op bytecode.Operator, a, b value) (value, error) {
	if !isIntOrFloat(a) || !isIntOrFloat(b) {
		return object.NotImplemented, nil
	}
	x, y, err := floatOperands(t, a, b)
	if err != nil {
		return nothing, err
	}
	if v := ops.SmallArithmetic(op, object.Float(x), object.Float(y)); !v.IsNothing() {
		return v, nil
	}
	if y == 0 {
		return nothing, divisionByZero(t)
	}
	r := fmath.Mod(x, y)
	q := (x - r) / y
	if r == 0 {
		r = math.Copysign(0, y)
	} else if (r < 0) != (y < 0) {
		q, r = q-1, r+y
	}
	if op == bytecode.Mod {
		return object.Float(r), nil
	}
	if floor := math.Floor(q); q == 0 {
		q = math.Copysign(0, x/y)
	} else if q-floor > 0.5 { // the division left it just short of a whole number
		q = floor + 1
	} else {
		q = floor
	}
	if op == bytecode.FloorDiv {
		return object.Float(q), nil
	}
	return t.Tuple(object.Float(q), object.Float(r)), nil
}

func floatPow(t *thread, a, b, mod value) (value, error) {
	if !mod.IsNone() {
		return nothing, t.TypeError("pow() 3rd argument not allowed unless all arguments are integers")
	}
	if !isIntOrFloat(a) || !isIntOrFloat(b) {
		return object.NotImplemented, nil
	}
	x, y, err := floatOperands(t, a, b)
	if err != nil {
		return nothing, err
	}
	result := fmath.Pow(x, y)
	switch {
	case fmath.IsFinite(result) || !fmath.IsFinite(x) || !fmath.IsFinite(y):
		return object.Float(result), nil
	case x == 0:
		return nothing, t.Raise(object.ZeroDivisionError, "zero to a negative power")
	case result != result:
		return complexPow(t, a, b, mod)
	}
	const erange = 34
	return nothing, t.NewException(object.OverflowError, object.Int(erange), t.Str("Numerical result out of range"))
}

func floatCompare(_ *thread, op bytecode.Comparison, a, b value) (value, error) {
	if !isIntOrFloat(b) {
		return object.NotImplemented, nil
	}
	x, _ := a.AsFloat()
	return object.Bool(compareFloat(op, x, b)), nil
}

// compareFloat compares x with an int or a float exactly.
func compareFloat(op bytecode.Comparison, x float64, b value) bool {
	if y, ok := b.AsFloat(); ok {
		return ops.CompareFloats(op, x, y)
	}
	if n, ok := b.AsInt(); ok && magnitude(n) <= 1<<53 {
		return ops.CompareFloats(op, x, float64(n))
	}
	if !fmath.IsFinite(x) {
		return ops.CompareFloats(op, x, 0)
	}
	return op.Holds(bigint.FromFloat(x).Cmp(Big(b))) // a float with a fraction is far from so large an int
}
