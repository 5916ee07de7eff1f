package fmath

import "math"

// Scripts compare these two with what CPython prints, which is the C library's result, and that is not
// correctly rounded. Below tailStart, Go's functions mostly round as it does. Above, it multiplies two
// exponentials and divides by x, rounding each time, and so does erfcTail.

const tailStart = 1.25

// Erf gives the error function.
func Erf(x float64) float64 {
	if size := math.Abs(x); size >= tailStart && size < 6 {
		return math.Copysign(1-erfcTail(size), x)
	}
	return math.Erf(x)
}

// Erfc gives 1 - Erf(x).
func Erfc(x float64) float64 {
	switch {
	case x >= tailStart && x < 28:
		return erfcTail(x)
	case x < 0 && x > -tailStart:
		return 1 - math.Erf(x)
	case x <= -tailStart && x > -6:
		return 2 - erfcTail(-x)
	}
	return math.Erfc(x)
}

// erfcTail gives erfc(x) as exp(-x*x - shift) * exp(rest) / x, where rest is small. The upper half of x
// has an exact square, and the remainder of x*x joins rest.
func erfcTail(x float64) float64 {
	const shift = 0.5625
	upper := math.Float64frombits(math.Float64bits(x) &^ (1<<32 - 1))
	rest := scaledErfc(x).log().plus(shift).hi
	return float64(Exp(-upper*upper-shift)*Exp(float64((upper-x)*(upper+x))+rest)) / x
}

// scaledErfc gives x * exp(x*x) * erfc(x), by the even part of Laplace's continued fraction. An error
// in an inner term dies away, so only the outer ones are worked out wide.
func scaledErfc(x float64) wide {
	const wideTerms = 8
	square := product(x, x)
	n, inner := wideTerms+int(130/square.hi), 0.0
	for ; n > wideTerms; n-- {
		k := float64(n)
		inner = k * (k - 0.5) / (square.hi + 2*k + 0.5 - inner)
	}
	tail := wide{inner, 0}
	for ; n > 0; n-- {
		k := float64(n)
		tail = wide{k * (k - 0.5), 0}.div(square.add(tail.neg().add(wide{2*k + 0.5, 0})))
	}
	return square.div(square.add(tail.neg().add(wide{0.5, 0})).mul(pi.sqrt()))
}
