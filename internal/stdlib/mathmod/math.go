// Package mathmod implements the modules math and cmath.
package mathmod

import (
	"math"
	"slices"

	"github.com/coil/coil/internal/algo/bigint"
	"github.com/coil/coil/internal/algo/fmath"
	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/number"
)

type (
	value  = object.Value
	thread = object.Thread
	member = object.Member
)

var nothing value

// Module is math.
var Module = &def.Module{Name: "math", Members: members}

func constants() []member {
	return []member{
		def.Const("pi", object.Float(math.Pi)),
		def.Const("tau", object.Float(2*math.Pi)),
		def.Const("e", object.Float(math.E)),
		def.Const("inf", object.Float(math.Inf(1))),
		def.Const("nan", object.Float(fmath.NaN())),
	}
}

func members() []member {
	const (
		unit   = "a number in range from -1 up to 1"
		finite = "a finite input"
		noPole = "a noninteger or positive integer"
	)
	never := func(float64) bool { return false }
	always := func(float64) bool { return true }
	positive := func(x float64) bool { return x > 0 || x != math.Floor(x) }
	return slices.Concat(constants(), integerMembers(), sumMembers(), []member{
		partial("sqrt", math.Sqrt, "a nonnegative input", never),
		partial("sin", fmath.Sin, finite, never),
		partial("cos", fmath.Cos, finite, never),
		partial("tan", fmath.Tan, finite, never),
		partial("asin", fmath.Asin, unit, never),
		partial("acos", fmath.Acos, unit, never),
		partial("acosh", fmath.Acosh, "argument value not less than 1", never),
		partial("atanh", fmath.Atanh, "a number between -1 and 1", never),
		partial("log1p", fmath.Log1p, "argument value > -1", never),
		partial("gamma", fmath.Gamma, noPole, positive),
		partial("lgamma", fmath.Lgamma, noPole, positive),
		partial("exp", fmath.Exp, "", always),
		partial("exp2", fmath.Exp2, "", always),
		partial("expm1", fmath.Expm1, "", always),
		partial("sinh", fmath.Sinh, "", always),
		partial("cosh", fmath.Cosh, "", always),
		total("atan", fmath.Atan),
		total("asinh", fmath.Asinh),
		total("tanh", fmath.Tanh),
		total("cbrt", fmath.Cbrt),
		total("erf", fmath.Erf),
		total("erfc", fmath.Erfc),
		total("fabs", math.Abs),
		total("ulp", ulp),
		total("degrees", func(x float64) float64 { return x * (180 / math.Pi) }),
		total("radians", func(x float64) float64 { return x * (math.Pi / 180) }),
		total("isfinite", fmath.IsFinite),
		total("isnan", math.IsNaN),
		total("isinf", isInf),
		rounding("floor", math.Floor),
		rounding("ceil", math.Ceil),
		rounding("trunc", math.Trunc),
		def.Fast(def.Func2("log(x, base=..., /)", logInBase), func(_ *thread, args []value) (value, error) {
			if len(args) == 1 && args[0].IsFloat() && args[0].Float() > 0 {
				return object.Float(fmath.Log(args[0].Float())), nil
			}
			return nothing, nil
		}),
		def.Func1("log2(x, /)", func(t *thread, x value) (float64, error) { return logarithm(t, fmath.Log2, x) }),
		def.Func1("log10(x, /)", func(t *thread, x value) (float64, error) { return logarithm(t, fmath.Log10, x) }),
		def.Func2("atan2(y, x, /)", func(_ *thread, y, x float64) (float64, error) { return fmath.Atan2(y, x), nil }),
		def.Func2("copysign(x, y, /)", func(_ *thread, x, y float64) (float64, error) { return math.Copysign(x, y), nil }),
		def.Func2("fmod(x, y, /)", remainderBy(fmath.Mod)),
		def.Func2("remainder(x, y, /)", remainderBy(math.Remainder)),
		def.Func2("pow(x, y, /)", pow),
		def.Func3("fma(x, y, z, /)", fma),
		def.Func2("ldexp(x, i, /)", ldexp),
		def.Func3("nextafter(x, y, /, *, steps=None)", nextAfter),
		def.Func4("isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)", func(t *thread, a, b, rel, abs float64) (bool, error) {
			return isClose(t, complex(a, 0), complex(b, 0), rel, abs)
		}),
		def.Func1("frexp(x, /)", func(t *thread, x float64) (value, error) {
			frac, exp := math.Frexp(x)
			return t.Tuple(object.Float(frac), object.Int(exp)), nil
		}),
		def.Func1("modf(x, /)", func(t *thread, x float64) (value, error) {
			whole, frac := math.Modf(x)
			if isInf(x) {
				frac = math.Copysign(0, x)
			}
			return t.Tuple(object.Float(frac), object.Float(whole)), nil
		}),
	})
}

func isInf(x float64) bool { return math.IsInf(x, 0) }

func domainError(t *thread) error { return t.ValueError("math domain error") }

func rangeError(t *thread) error { return t.Raise(object.OverflowError, "math range error") }

// total defines a function of one float that cannot fail.
func total[R any](name string, f func(float64) R) member {
	return def.Func1(name+"(x, /)", func(_ *thread, x float64) (R, error) { return f(x), nil })
}

// partial defines a function of one float that fails where it makes a NaN or an infinity: with an
// overflow if overflows says so, and otherwise by saying what it expected.
func partial(name string, f func(float64) float64, expected string, overflows func(float64) bool) member {
	general := def.Func1(name+"(x, /)", func(t *thread, x float64) (float64, error) {
		switch y := f(x); {
		case fmath.IsFinite(y) || x != x || isInf(x) && isInf(y):
			return y, nil
		case overflows(x):
			return 0, rangeError(t)
		}
		return 0, t.ValueError("expected %s, got %s", expected, numfmt.Repr(x))
	})
	return def.Fast(general, func(_ *thread, args []value) (value, error) {
		if len(args) == 1 && args[0].IsFloat() {
			if y := f(args[0].Float()); fmath.IsFinite(y) {
				return object.Float(y), nil
			}
		}
		return nothing, nil
	})
}

// rounding defines floor, ceil or trunc, each of which has a special method.
func rounding(name string, round func(float64) float64) member {
	method := "__" + name + "__"
	return def.Func1(name+"(x, /)", func(t *thread, x value) (value, error) {
		if x.IsInt() {
			return x, nil
		}
		if !x.IsFloat() {
			if v, err := ops.CallNamed(t, x, method); err != nil || !v.IsNothing() {
				return v, err
			}
			if name == "trunc" {
				return nothing, t.TypeError("type %s doesn't define __trunc__ method", x.TypeName())
			}
		}
		f, err := ops.Float(t, x)
		if err != nil {
			return nothing, err
		}
		return number.Truncate(t, round(f))
	})
}

// logarithm applies log to a real number, which may be an int too large for a float.
func logarithm(t *thread, log func(float64) float64, x value) (float64, error) {
	if n, small := x.AsInt(); small && n > 0 {
		return log(float64(n)), nil
	}
	if n, ok := x.AsBig(); ok {
		if n.Sign() <= 0 {
			return 0, t.ValueError("expected a positive input")
		}
		if f := bigint.Float64(n); !isInf(f) {
			return log(f), nil
		}
		frac, exp := bigint.Frexp(n)
		return log(frac) + float64(log(2)*float64(exp)), nil
	}
	f, err := ops.Float(t, x)
	if err == nil && f <= 0 {
		err = t.ValueError("expected a positive input, got %s", numfmt.Repr(f))
	}
	return log(f), err
}

func logInBase(t *thread, x, base value) (float64, error) {
	top, err := logarithm(t, fmath.Log, x)
	if err != nil || base.IsNothing() {
		return top, err
	}
	bottom, err := logarithm(t, fmath.Log, base)
	if err == nil && bottom == 0 {
		err = t.Raise(object.ZeroDivisionError, "division by zero")
	}
	return top / bottom, err
}

func remainderBy(f func(x, y float64) float64) func(*thread, float64, float64) (float64, error) {
	return func(t *thread, x, y float64) (float64, error) {
		r := f(x, y)
		if r != r && x == x && y == y {
			return 0, domainError(t)
		}
		return r, nil
	}
}

func pow(t *thread, x, y float64) (float64, error) {
	switch r := fmath.Pow(x, y); {
	case fmath.IsFinite(r) || !fmath.AllFinite(complex(x, y)):
		return r, nil
	case r != r || x == 0:
		return 0, domainError(t)
	}
	return 0, rangeError(t)
}

func fma(t *thread, x, y, z float64) (float64, error) {
	r := math.FMA(x, y, z)
	if r != r && x == x && y == y && z == z {
		return 0, t.ValueError("invalid operation in fma")
	}
	if isInf(r) && !isInf(x) && !isInf(y) && !isInf(z) {
		return 0, t.Raise(object.OverflowError, "overflow in fma")
	}
	return r, nil
}

func ldexp(t *thread, x float64, i value) (float64, error) {
	if !i.IsA(object.IntType) {
		return 0, t.TypeError("Expected an int as second argument to ldexp.")
	}
	exp, err := ops.ClampedInt(t, i)
	r := math.Ldexp(x, min(max(exp, -9999), 9999))
	if isInf(r) && !isInf(x) {
		return 0, rangeError(t)
	}
	return r, err
}

func ulp(x float64) float64 {
	switch x = math.Abs(x); {
	case !fmath.IsFinite(x):
		return x
	case x == math.MaxFloat64:
		return x - math.Nextafter(x, 0)
	}
	return math.Nextafter(x, math.Inf(1)) - x
}

func nextAfter(t *thread, x, y float64, steps value) (_ float64, err error) {
	count := uint64(1)
	if !steps.IsNone() {
		if steps, err = ops.Index(t, steps); err != nil {
			return 0, err
		}
		switch n := number.Big(steps); {
		case n.Sign() < 0:
			return 0, t.ValueError("steps must be a non-negative integer")
		case n.IsUint64():
			count = n.Uint64()
		default:
			count = math.MaxUint64
		}
	}
	switch {
	case count == 0 || x != x:
		return x, nil
	case y != y:
		return y, nil
	}
	// Floats of one sign are in the order of their bits. Mirror them so that x is the positive one.
	sign := math.Copysign(1, x)
	from, to := math.Float64bits(math.Abs(x)), math.Float64bits(math.Abs(y))
	switch crosses := math.Signbit(x) != math.Signbit(y); {
	case crosses && count >= from+to, !crosses && count >= max(from, to)-min(from, to):
		return y, nil
	case crosses && count > from:
		return -sign * math.Float64frombits(count-from), nil
	case crosses || to < from:
		return sign * math.Float64frombits(from-count), nil
	}
	return sign * math.Float64frombits(from+count), nil
}

func isClose(t *thread, a, b complex128, relative, absolute float64) (bool, error) {
	if relative < 0 || absolute < 0 {
		return false, t.ValueError("tolerances must be non-negative")
	}
	if a == b || fmath.HasInf(a) || fmath.HasInf(b) {
		return a == b, nil
	}
	size := func(z complex128) float64 { return fmath.Hypot(real(z), imag(z)) }
	gap := size(a - b)
	return gap <= absolute || gap <= relative*max(size(a), size(b)), nil
}
