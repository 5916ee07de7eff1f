package fmath

import (
	"math"
	"sync"
)

// The entry at j - firstLog serves numbers near j/128, from sqrt(1/2) to sqrt(2).
const firstLog, lastLog = 90, 182

type logEntry struct {
	inverse float64 // about 128/j
	log     wide    // of 1/inverse
}

var logTable = sync.OnceValue(func() *[lastLog - firstLog + 1]logEntry {
	var table [lastLog - firstLog + 1]logEntry
	for i := range table {
		inverse := 128 / float64(firstLog+i)
		z := sum(1, -inverse).div(sum(1, inverse))
		var series wide // of atanh(z) / z
		for n := 35.0; n > 0; n -= 2 {
			series = series.mul(z).mul(z).add(one.div(wide{n, 0}))
		}
		table[i] = logEntry{inverse, series.mul(z).scale(2)}
	}
	return &table
})

// log1pNear0 gives log(1 + r) for |r| up to 1/170.
func log1pNear0(r wide) wide {
	x := r.hi
	square := product(x, x)
	s := quickSum(x, -square.hi/2)
	q := square.hi
	tail := q * x * ((1./3 - x*(1./4)) + q*((1./5-x*(1./6))+q*((1./7-x*(1./8))+q*(1./9-x*(1./10)))))
	return quickSum(s.hi, s.lo+(r.lo*(1-x+q)-square.lo/2+tail))
}

// log gives the logarithm of x, which is positive and finite.
func log(x float64) wide {
	k := 0
	if x < 0x1p-1022 {
		x, k = x*0x1p64, -64
	}
	const sqrtHalf = 0x3FE6A09E667F3BCD
	shift := int64(math.Float64bits(x)-sqrtHalf) >> 52
	x = math.Float64frombits(math.Float64bits(x) - uint64(shift<<52))
	entry := &logTable()[int(x*128+0.5)-firstLog]
	p := product(x, entry.inverse)
	rest := log1pNear0(quickSum(p.hi-1, p.lo))
	twos := float64(k + int(shift))
	a := product(twos, ln2.hi)
	b := quickSum(a.hi, entry.log.hi)
	c := quickSum(b.hi, rest.hi)
	return quickSum(c.hi, c.lo+(b.lo+rest.lo+(a.lo+twos*ln2.lo+entry.log.lo)))
}

func (a wide) log() wide { return log(a.hi).plus(a.lo / a.hi) }

func (a wide) log1p() wide {
	if math.Abs(a.hi) < 1./170 {
		return log1pNear0(a)
	}
	return a.plus(1).log()
}

func hasLog(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// Log gives the natural logarithm.
func Log(x float64) float64 {
	if !hasLog(x) {
		return math.Log(x)
	}
	return log(x).hi
}

// Log2 gives the logarithm to base 2.
func Log2(x float64) float64 {
	if !hasLog(x) {
		return math.Log(x)
	}
	return log(x).mul(log2E).hi
}

// Log10 gives the logarithm to base 10.
func Log10(x float64) float64 {
	if !hasLog(x) {
		return math.Log(x)
	}
	return log(x).mul(log10E).hi
}

// Log1p gives log(1 + x).
func Log1p(x float64) float64 {
	if x == 0 || !hasLog(1+x) {
		return math.Log1p(x)
	}
	return wide{x, 0}.log1p().hi
}

// Asinh gives the inverse hyperbolic sine.
func Asinh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case size < 0x1p-28 || !IsFinite(x):
		return x
	case size > 0x1p40:
		return math.Copysign(log(size).add(ln2).hi, x)
	}
	square := product(x, x)
	return math.Copysign(square.div(square.plus(1).sqrt().plus(1)).plus(size).log1p().hi, x)
}

// Acosh gives the inverse hyperbolic cosine.
func Acosh(x float64) float64 {
	switch {
	case x < 1 || !IsFinite(x):
		return math.Acosh(x)
	case x > 0x1p40:
		return log(x).add(ln2).hi
	}
	return product(x, x).plus(-1).sqrt().plus(x - 1).log1p().hi
}

// Atanh gives the inverse hyperbolic tangent.
func Atanh(x float64) float64 {
	size := math.Abs(x)
	if size < 0x1p-28 || size >= 1 || x != x {
		return math.Atanh(x)
	}
	return math.Copysign(wide{2 * size, 0}.div(sum(1, -size)).log1p().hi/2, x)
}
