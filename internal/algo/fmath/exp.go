package fmath

import (
	"math"
	"sync"
)

// expTable holds 2**(j/128).
var expTable = sync.OnceValue(func() *[128]wide {
	step, table := wide{2, 0}, [128]wide{one}
	for range 7 {
		step = step.sqrt()
	}
	for j := 1; j < len(table); j++ {
		table[j] = table[j-1].mul(step)
	}
	return &table
})

// expm1Near0 gives e**r - 1 for |r| up to ln(2)/256.
func expm1Near0(r wide) wide {
	x := r.hi
	return quickSum(x, r.lo+x*r.lo+x*x*(1./2+x*(1./6+x*(1./24+x*(1./120+x*(1./720+x*(1./5040)))))))
}

// exp gives e**x as y * 2**k, for |x| up to 2000.
func exp(x wide) (y wide, k int) {
	n := nearest(x.hi * (128 * math.Log2E))
	whole := product(n, ln2.hi/128)
	e := expm1Near0(sum(x.hi-whole.hi, x.lo-whole.lo-n*(ln2.lo/128)))
	t := expTable()[int(n)&127]
	p := product(t.hi, e.hi)
	s := quickSum(t.hi, p.hi)
	return quickSum(s.hi, s.lo+(p.lo+t.lo+t.hi*e.lo+t.lo*e.hi)), int(n) >> 7
}

// roundExp gives e**x for any x.
func roundExp(x wide) float64 {
	switch {
	case x.hi > 710:
		return math.Inf(1)
	case x.hi < -746:
		return 0
	case x.hi != x.hi:
		return x.hi
	}
	y, k := exp(x)
	return y.ldexp(k)
}

// expm1 gives e**x - 1 for |x| up to 700.
func expm1(x float64) wide {
	if math.Abs(x) < math.Ln2/256 {
		return expm1Near0(wide{x, 0})
	}
	y, k := exp(wide{x, 0})
	return y.scale(pow2(k)).plus(-1)
}

// Exp gives e**x.
func Exp(x float64) float64 { return roundExp(wide{x, 0}) }

// Exp2 gives 2**x.
func Exp2(x float64) float64 { return Pow(2, x) }

// Expm1 gives e**x - 1.
func Expm1(x float64) float64 {
	switch {
	case x == 0:
		return x
	case math.Abs(x) < 100:
		return expm1(x).hi
	}
	return Exp(x) - 1
}

// Pow gives x**y.
func Pow(x, y float64) float64 {
	size := math.Abs(x)
	switch {
	case y == 2:
		return x * x
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	case x == 0 || y == 0 || !IsFinite(x) || !IsFinite(y):
		return math.Pow(x, y)
	case math.Abs(y) <= 34 && y == nearest(y) && size > 0x1p-26 && size < 0x1p26:
		return powInt(wide{x, 0}, int(y))
	case math.Abs(y) <= 17 && 2*y == nearest(2*y) && x > 0x1p-52 && x < 0x1p52:
		return powInt(wide{x, 0}.sqrt(), int(2*y))
	case x < 0 && y != math.Trunc(y):
		return NaN()
	}
	l := log(size)
	exponent := wide{l.hi * y, 0}
	if math.Abs(exponent.hi) < 1000 {
		exponent = l.times(y)
	}
	if x < 0 && math.Abs(y) < 1<<53 && int64(y)&1 == 1 {
		return -roundExp(exponent)
	}
	return roundExp(exponent)
}

// powInt multiplies out, which is exact for the powers that fall halfway between two floats.
func powInt(x wide, n int) float64 {
	result, square := one, x
	for left := max(n, -n); ; square = square.mul(square) {
		if left&1 == 1 {
			result = result.mul(square)
		}
		if left >>= 1; left == 0 {
			break
		}
	}
	if n < 0 {
		result = one.div(result)
	}
	return result.hi
}

// halfExp gives e**x / 2 for x that is not negative.
func halfExp(x float64) float64 {
	if x > 711 {
		return math.Inf(1)
	}
	return roundExp(ln2.neg().plus(x))
}

// Sinh gives the hyperbolic sine.
func Sinh(x float64) float64 {
	if math.Abs(x) < 0x1p-28 || x != x {
		return x
	}
	if math.Abs(x) > 40 {
		return math.Copysign(halfExp(math.Abs(x)), x)
	}
	e := expm1(math.Abs(x))
	return math.Copysign(e.add(e.div(e.plus(1))).hi/2, x)
}

// Cosh gives the hyperbolic cosine.
func Cosh(x float64) float64 {
	if x = math.Abs(x); x > 40 || x != x {
		return halfExp(x)
	}
	e := expm1(x).plus(1)
	return e.add(one.div(e)).hi / 2
}

// Tanh gives the hyperbolic tangent.
func Tanh(x float64) float64 {
	if math.Abs(x) < 0x1p-28 || x != x {
		return x
	}
	e := expm1(2 * min(math.Abs(x), 40))
	return math.Copysign(e.div(e.plus(2)).hi, x)
}
