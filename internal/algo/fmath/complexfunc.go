package fmath

import "math"

// The inverse functions follow Kahan, "Branch Cuts for Complex Elementary Functions" (1987), so
// that the sign of a zero picks the side of a cut.

// huge is the size past which a part's square, or its sum with another, may overflow.
const huge = math.MaxFloat64 / 4

func timesI(z complex128) complex128 { return complex(-imag(z), real(z)) }
func overI(z complex128) complex128  { return complex(imag(z), -real(z)) }

func isHuge(z complex128) bool { return math.Abs(real(z)) > huge || math.Abs(imag(z)) > huge }

// logOfTwice gives log|2z| for huge z.
func logOfTwice(z complex128) float64 { return Log(Hypot(real(z)/2, imag(z)/2)) + 2*math.Ln2 }

// CSqrt gives the square root whose real part is not negative.
func CSqrt(z complex128) complex128 {
	x, y := math.Abs(real(z)), math.Abs(imag(z))
	var major float64
	switch {
	case isInf(y):
		return complex(y, imag(z))
	case z == 0:
		return complex(0, imag(z))
	case x < 0x1p-1000 && y < 0x1p-1000:
		major = math.Sqrt(x*0x1p107+Hypot(x*0x1p107, y*0x1p107)) * 0x1p-54
	default:
		major = 2 * math.Sqrt(x/8+Hypot(x/8, y/8))
	}
	minor := y / (2 * major)
	if real(z) < 0 {
		major, minor = minor, major
	}
	return complex(major, math.Copysign(minor, imag(z)))
}

// CLog gives the natural logarithm.
func CLog(z complex128) complex128 {
	x, y := real(z), imag(z)
	size := Hypot(x, y)
	var l float64
	switch {
	case isHuge(z):
		l = logOfTwice(z) - math.Ln2
	case size < 0x1p-1000:
		l = Log(Hypot(x*0x1p53, y*0x1p53)) - 53*math.Ln2
	case size > 0.7 && size < 1.75:
		l = product(x, x).plus(-1).add(product(y, y)).log1p().hi / 2
	default:
		l = Log(size)
	}
	return complex(l, Atan2(y, x))
}

// Rect gives the number of length r at angle phi.
func Rect(r, phi float64) complex128 {
	switch {
	case phi == 0 && r != r:
		return complex(r, 0)
	case phi == 0:
		return complex(r, phi*math.Copysign(1, r))
	case r == 0 && !IsFinite(phi):
		return 0
	case isInf(r) && !IsFinite(phi):
		return complex(math.Inf(1), NaN())
	}
	return complex(r*Cos(phi), r*Sin(phi))
}

// turned gives (a*cos(y), b*sin(y)), where a zero on either side outweighs an infinity or a NaN.
func turned(a, b, y float64) complex128 {
	switch {
	case y == 0 && b != b:
		return complex(a, 0)
	case y == 0:
		return complex(a, y*math.Copysign(1, b))
	case IsFinite(y):
		return complex(a*Cos(y), b*Sin(y))
	}
	z := complex(NaN(), NaN())
	if a == 0 || isInf(a) {
		z = complex(math.Abs(a), imag(z))
	}
	if b == 0 {
		z = complex(real(z), 0)
	}
	return z
}

// grown applies f and g to x as turned's factors, allowing for a result smaller than they are.
func grown(f, g func(float64) float64, z complex128) complex128 {
	x, factor := real(z), 1.0
	if math.Abs(x) > 708 {
		x, factor = x-math.Copysign(1, x), math.E
	}
	return Scale(turned(f(x), g(x), imag(z)), factor)
}

// CExp gives e**z.
func CExp(z complex128) complex128 {
	switch x := real(z); {
	case IsFinite(x) && !IsFinite(imag(z)):
		return complex(NaN(), NaN())
	case x > 0:
		return grown(Exp, Exp, z)
	case x != x && imag(z) == 0:
		return z
	default:
		return turned(Exp(x), Exp(x), imag(z))
	}
}

// CCosh gives the hyperbolic cosine.
func CCosh(z complex128) complex128 { return hyperbolic(Cosh, Sinh, z) }

// CSinh gives the hyperbolic sine.
func CSinh(z complex128) complex128 {
	if real(z) != real(z) && imag(z) == 0 {
		return z
	}
	return hyperbolic(Sinh, Cosh, z)
}

func hyperbolic(f, g func(float64) float64, z complex128) complex128 {
	if x := real(z); IsFinite(x) && x != 0 && !IsFinite(imag(z)) {
		return complex(NaN(), NaN())
	}
	return grown(f, g, z)
}

// CTanh gives the hyperbolic tangent.
func CTanh(z complex128) complex128 {
	x, y := real(z), imag(z)
	switch {
	case isInf(x) && !IsFinite(y):
		return complex(math.Copysign(1, x), 0)
	case math.Abs(x) > 708 && IsFinite(y):
		return complex(math.Copysign(1, x), 4*Sin(y)*Cos(y)*Exp(-2*math.Abs(x)))
	case x != x && y == 0:
		return z
	case x == 0 && !IsFinite(y):
		return complex(x, NaN())
	}
	th, tan, sech := Tanh(x), Tan(y), 1/Cosh(x)
	both := th * tan
	size := 1 + float64(both*both)
	return complex(th*(1+float64(tan*tan))/size, tan/size*sech*sech)
}

// CCos gives the cosine.
func CCos(z complex128) complex128 { return CCosh(timesI(z)) }

// CSin gives the sine.
func CSin(z complex128) complex128 { return overI(CSinh(timesI(z))) }

// CTan gives the tangent.
func CTan(z complex128) complex128 { return overI(CTanh(timesI(z))) }

// CAcos gives the inverse cosine.
func CAcos(z complex128) complex128 {
	x, y := real(z), imag(z)
	switch {
	case isHuge(z) && (HasInf(z) || !HasNaN(z)):
		if y != y {
			return complex(y, math.Inf(1))
		}
		return complex(Atan2(math.Abs(y), x), math.Copysign(logOfTwice(z), -y))
	case x == 0 && y != y:
		return complex(math.Pi/2, y)
	}
	below, above := CSqrt(complex(1-x, -y)), CSqrt(complex(1+x, y))
	return complex(2*Atan2(real(below), real(above)), Asinh(imag(plainMul(conj(above), below))))
}

// CAcosh gives the inverse hyperbolic cosine.
func CAcosh(z complex128) complex128 {
	w := CAcos(z)
	if imag(z) != imag(z) {
		return complex(math.Abs(imag(w)), real(w))
	}
	return complex(math.Abs(imag(w)), math.Copysign(real(w), imag(z)))
}

// CAsinh gives the inverse hyperbolic sine.
func CAsinh(z complex128) complex128 {
	x, y := real(z), imag(z)
	switch {
	case x != x && y == 0:
		return z
	case x != x && isInf(y):
		return complex(math.Inf(1), x)
	case isHuge(z):
		return complex(math.Copysign(logOfTwice(z), x), Atan2(y, math.Abs(x)))
	}
	above, below := CSqrt(complex(1+y, -x)), CSqrt(complex(1-y, x))
	return complex(Asinh(imag(plainMul(conj(above), below))), Atan2(y, real(plainMul(above, below))))
}

// CAsin gives the inverse sine.
func CAsin(z complex128) complex128 { return overI(CAsinh(timesI(z))) }

// CAtanh gives the inverse hyperbolic tangent.
func CAtanh(z complex128) complex128 {
	x, y := math.Abs(real(z)), math.Abs(imag(z))
	var re, im float64
	switch {
	case x != x && isInf(y):
		return complex(0, math.Copysign(math.Pi/2, imag(z)))
	case y != y && (x == 0 || isInf(x)):
		im = y
	case isInf(x) || isInf(y):
		im = math.Pi / 2
	case HasNaN(z):
		return complex(NaN(), NaN())
	case x > 0x1p510 || y > 0x1p510:
		half := Hypot(x/2, y/2)
		re, im = x/4/half/half, math.Pi/2
	case x == 1 && y < 0x1p-510:
		re, im = -Log(math.Sqrt(y)/math.Sqrt2), Atan2(2, -y)/2
	default:
		re = Log1p(4*x/(float64((1-x)*(1-x))+float64(y*y))) / 4
		im = Atan2(2*y, float64((1-x)*(1+x))-float64(y*y)) / 2
	}
	return complex(math.Copysign(re, real(z)), math.Copysign(im, imag(z)))
}

// CAtan gives the inverse tangent.
func CAtan(z complex128) complex128 { return overI(CAtanh(timesI(z))) }
