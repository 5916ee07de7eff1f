// Package fmath has the elementary functions, correctly rounded in nearly all cases.
//
// Go's math package is off in the last digit for everyday inputs, which scripts print. Here each
// function is worked out to 62 bits or more in pairs of floats, then rounded once. Special values
// follow C99; no function reports an error. Tables are computed on first use.
package fmath

import "math"

// A wide is the unevaluated sum of a float and a much smaller one: about 106 bits.
type wide struct{ hi, lo float64 }

var (
	one    = wide{1, 0}
	ln2    = wide{0x1.62e42fefa39efp-1, math.Ln2 - 0x1.62e42fefa39efp-1}
	log2E  = wide{0x1.71547652b82fep+0, math.Log2E - 0x1.71547652b82fep+0}
	log10E = wide{0x1.bcb7b1526e50ep-2, math.Log10E - 0x1.bcb7b1526e50ep-2}
	pi     = wide{0x1.921fb54442d18p+1, math.Pi - 0x1.921fb54442d18p+1}
)

// sum gives a + b exactly.
func sum(a, b float64) wide {
	s := a + b
	v := s - a
	return wide{s, (a - (s - v)) + (b - v)}
}

// quickSum gives a + b exactly, provided that a is zero or the larger.
func quickSum(a, b float64) wide {
	s := a + b
	return wide{s, b - (s - a)}
}

// product gives a * b exactly. The conversion forbids fusing it into a later addition.
func product(a, b float64) wide {
	p := float64(a * b)
	return wide{p, math.FMA(a, b, -p)}
}

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

// scale multiplies by a power of two.
func (a wide) scale(f float64) wide { return wide{a.hi * f, a.lo * f} }

func (a wide) add(b wide) wide {
	s := sum(a.hi, b.hi)
	return sum(s.hi, s.lo+(a.lo+b.lo))
}

func (a wide) plus(b float64) wide {
	s := sum(a.hi, b)
	return quickSum(s.hi, s.lo+a.lo)
}

func (a wide) mul(b wide) wide {
	p := product(a.hi, b.hi)
	return quickSum(p.hi, p.lo+(a.hi*b.lo+a.lo*b.hi))
}

func (a wide) times(b float64) wide {
	p := product(a.hi, b)
	return quickSum(p.hi, p.lo+a.lo*b)
}

func (a wide) div(b wide) wide {
	q := a.hi / b.hi
	return quickSum(q, (math.FMA(-q, b.hi, a.hi)+a.lo-q*b.lo)/b.hi)
}

func (a wide) sqrt() wide {
	if a.hi == 0 {
		return a
	}
	r := math.Sqrt(a.hi)
	return quickSum(r, (math.FMA(-r, r, a.hi)+a.lo)/(2*r))
}

// pow2 gives 2**k for k in the range of normal floats.
func pow2(k int) float64 { return math.Float64frombits(uint64(k+1023) << 52) }

// ldexp rounds a * 2**k once, even if the result is subnormal.
func (a wide) ldexp(k int) float64 {
	if k > -900 && k < 900 {
		return a.hi * pow2(k)
	}
	f := math.Ldexp(a.hi, k)
	if math.Abs(f) < 0x1p-1022 && k > -1200 {
		// If hi alone was a tie, lo decides.
		lost := a.hi - math.Ldexp(f, -k)
		if math.Abs(lost) == math.Ldexp(0.5, -1074-k) && lost*a.lo > 0 {
			f += math.Copysign(0x1p-1074, lost)
		}
	}
	return f
}

// nearest rounds x, whose magnitude is below 2**51, to a whole number.
func nearest(x float64) float64 { return float64(x+0x1.8p52) - 0x1.8p52 }

// IsFinite reports whether x is neither an infinity nor a NaN.
func IsFinite(x float64) bool { return x-x == 0 }

// NaN gives the quiet NaN with no payload, as C makes it.
func NaN() float64 { return math.Float64frombits(0x7FF8 << 48) }

// Hypot gives the length of a vector.
func Hypot(xs ...float64) float64 {
	largest := 0.0
	for _, x := range xs {
		if math.IsInf(x, 0) {
			return math.Inf(1)
		}
		largest = max(largest, math.Abs(x))
	}
	if largest == 0 || largest != largest {
		return largest
	}
	k := 0
	if largest > 0x1p400 {
		k = 600
	} else if largest < 0x1p-400 {
		k = -700
	}
	var total wide
	for _, x := range xs {
		x *= pow2(-k)
		total = total.add(product(x, x))
	}
	return total.sqrt().ldexp(k)
}

// Cbrt gives the cube root.
func Cbrt(x float64) float64 {
	if x == 0 || !IsFinite(x) {
		return x
	}
	frac, exp := math.Frexp(x)
	x = math.Ldexp(frac, exp%3)
	r := math.Cbrt(x)
	return math.Ldexp(r-product(r, r).times(r).plus(-x).hi/(3*r*r), exp/3)
}

// A Dot is a sum of products kept to three times the precision of a float.
type Dot struct{ hi, mid, lo float64 }

// Add adds a * b.
func (d *Dot) Add(a, b float64) {
	p := product(a, b)
	top := sum(d.hi, p.hi)
	low := sum(d.mid, p.lo)
	mid := sum(low.hi, top.lo)
	*d = Dot{top.hi, mid.hi, d.lo + low.lo + mid.lo}
}

// Total rounds the sum.
func (d Dot) Total() float64 {
	s := sum(d.mid, d.hi)
	return d.lo + s.lo + s.hi
}

// Mod is math.Mod, much quicker when the quotient is of ordinary size.
func Mod(x, y float64) float64 {
	a, b := math.Abs(x), math.Abs(y)
	if a < b {
		return x
	}
	q := a / b
	if !(q < 1<<52) {
		return math.Mod(x, y)
	}
	r := math.FMA(-math.Trunc(q), b, a)
	if r < 0 { // the quotient was rounded up to a whole number
		r += b
	}
	return math.Copysign(r, x)
}
