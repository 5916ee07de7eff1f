package ops

import (
	"math"
	"math/big"

	"github.com/coil/coil/internal/object"
)

// IsIndex reports whether v is an int or has an __index__.
func IsIndex(v Value) bool {
	return v.Type().Layout == object.IntType || !v.Type().Special(object.Index).IsNothing()
}

// Index is operator.index(v): an exact int.
func Index(t *Thread, v Value) (Value, error) {
	if v.Type().Layout != object.IntType {
		method := v.Type().Special(object.Index)
		if method.IsNothing() {
			return nothing, t.TypeError("'%s' object cannot be interpreted as an integer", v.TypeName())
		}
		var err error
		if v, err = CallSpecial(t, method, v); err != nil {
			return nothing, err
		}
	}
	if n, ok := v.AsInt(); ok {
		return object.Int64(n), nil
	}
	if v.Kind() == object.KindBigInt {
		return v, nil
	}
	if n, ok := v.AsBig(); ok {
		return t.BigInt(n), nil
	}
	return nothing, t.TypeError("__index__ returned non-int (type %s)", v.TypeName())
}

// Int is Index for a value that must fit in an int.
func Int(t *Thread, v Value) (int, error) {
	if v.IsInt() {
		return int(v.Int()), nil
	}
	v, err := Index(t, v)
	if err == nil && !v.IsInt() {
		err = t.Raise(object.OverflowError, "Python int too large to convert to C ssize_t")
	}
	return int(v.Int()), err
}

// ClampedInt is Index, with the nearest int standing for a value that does not fit.
func ClampedInt(t *Thread, v Value) (int, error) {
	v, err := Index(t, v)
	if err != nil || v.IsInt() {
		return int(v.Int()), err
	}
	if n, _ := v.AsBig(); n.Sign() < 0 {
		return math.MinInt, nil
	}
	return math.MaxInt, nil
}

// Float converts a real number: a float, an int, or what has a __float__ or an __index__.
func Float(t *Thread, v Value) (float64, error) {
	if f, ok := v.AsFloat(); ok {
		return f, nil
	}
	if v.IsInt() || v.IsBool() {
		return float64(v.Int()), nil
	}
	if method := v.Type().Special(object.ToFloat); !method.IsNothing() && !IsNative(method, object.IntType) {
		result, err := CallSpecial(t, method, v)
		f, ok := result.AsFloat()
		if err == nil && !ok {
			err = t.TypeError("%s.__float__ returned non-float (type %s)", v.TypeName(), result.TypeName())
		}
		return f, err
	}
	if !IsIndex(v) {
		return 0, t.TypeError("must be real number, not %s", v.TypeName())
	}
	v, err := Index(t, v)
	if err != nil {
		return 0, err
	}
	if n, _ := v.AsBig(); n.BitLen() <= 1024 {
		if f, _ := new(big.Float).SetInt(n).Float64(); !math.IsInf(f, 0) {
			return f, nil
		}
	}
	return 0, t.Raise(object.OverflowError, "int too large to convert to float")
}
