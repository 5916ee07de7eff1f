package fmath

import "math"

// logGamma gives log|gamma(x)| and the sign of gamma(x), for x that is finite and not a pole.
func logGamma(x float64) (l wide, sign float64) {
	switch {
	case math.Abs(x) < 0x1p-70:
		return log(math.Abs(x)).neg(), math.Copysign(1, x)
	case x > 0:
		return stirling(x), 1
	}
	// gamma(x) = -pi / (x * sin(pi*x) * gamma(-x))
	halves := math.Round(2 * x)
	sin := sinAt(pi.times(x-halves/2), int(math.Mod(halves, 4))&3)
	sign = math.Copysign(1, sin.hi)
	return pi.div(sin.times(-x * sign)).log().add(stirling(-x).neg()), sign
}

// stirling gives log(gamma(x)) for positive x by the asymptotic series, first stepping up to 20.
func stirling(x float64) wide {
	z, steps := wide{x, 0}, one
	for ; z.hi < 20; z = z.plus(1) {
		steps = steps.mul(z)
	}
	q := 1 / (z.hi * z.hi)
	tail := q * (-1./360 + q*(1./1260+q*(-1./1680+q*(1./1188+q*(-691./360360+q*(1./156-q*(3617./122400)))))))
	series := one.div(z.times(12)).plus(tail / z.hi)
	constant := pi.scale(2).log().plus(-1).scale(0.5)
	return z.plus(-0.5).mul(z.log().plus(-1)).add(constant).add(series).add(steps.log().neg())
}

func isPole(x float64) bool { return x <= 0 && x == math.Floor(x) }

// Gamma gives the gamma function.
func Gamma(x float64) float64 {
	if isPole(x) || x > 172 || x != x {
		return math.Gamma(x)
	}
	l, sign := logGamma(x)
	return sign * roundExp(l)
}

// Lgamma gives the logarithm of the magnitude of the gamma function.
func Lgamma(x float64) float64 {
	switch {
	case x == 1 || x == 2:
		return 0
	case isPole(x):
		return math.Inf(1)
	case x > 0x1p100 || x != x:
		return x * (Log(x) - 1)
	}
	l, _ := logGamma(x)
	return l.hi
}
