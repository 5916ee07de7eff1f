package fmath

import "math"

// Complex arithmetic recovers infinities from NaNs as Annex G of C99 says.

func isInf(x float64) bool { return math.Abs(x) > math.MaxFloat64 }

// HasInf reports whether either part of z is an infinity.
func HasInf(z complex128) bool { return isInf(real(z)) || isInf(imag(z)) }

// HasNaN reports whether either part of z is a NaN.
func HasNaN(z complex128) bool { return math.IsNaN(real(z)) || math.IsNaN(imag(z)) }

// AllFinite reports whether both parts of z are finite.
func AllFinite(z complex128) bool { return IsFinite(real(z)) && IsFinite(imag(z)) }

func allNaN(z complex128) bool { return real(z) != real(z) && imag(z) != imag(z) }

// Scale multiplies each part of z by f.
func Scale(z complex128, f float64) complex128 { return complex(real(z)*f, imag(z)*f) }

// direction gives z with infinite parts as ±1 and others as ±0; or if z has none, with NaNs as ±0.
func direction(z complex128) complex128 {
	part := func(x float64) float64 {
		if isInf(x) {
			return math.Copysign(1, x)
		}
		if x != x || HasInf(z) {
			return math.Copysign(0, x)
		}
		return x
	}
	return complex(part(real(z)), part(imag(z)))
}

// plainMul is the textbook product. The conversions forbid fused operations, which would make
// results depend on the processor.
func plainMul(z, w complex128) complex128 {
	a, b, c, d := real(z), imag(z), real(w), imag(w)
	return complex(float64(a*c)-float64(b*d), float64(a*d)+float64(b*c))
}

func conj(z complex128) complex128 { return complex(real(z), -imag(z)) }

// CMul gives z * w.
func CMul(z, w complex128) complex128 {
	p := plainMul(z, w)
	if allNaN(p) && (HasInf(z) || HasInf(w) || HasInf(Scale(z, real(w))) || HasInf(Scale(z, imag(w)))) {
		return Scale(plainMul(direction(z), direction(w)), math.Inf(1))
	}
	return p
}

// CDiv gives z / w, for w that is not zero, by Smith's method.
func CDiv(z, w complex128) complex128 {
	a, b, c, d := real(z), imag(z), real(w), imag(w)
	var q complex128
	if math.Abs(c) >= math.Abs(d) {
		ratio := d / c
		size := c + float64(d*ratio)
		q = complex((a+float64(b*ratio))/size, (b-float64(a*ratio))/size)
	} else {
		ratio := c / d
		size := float64(c*ratio) + d
		q = complex((float64(a*ratio)+b)/size, (float64(b*ratio)-a)/size)
	}
	switch {
	case allNaN(q) && HasInf(z) && AllFinite(w):
		return Scale(plainMul(direction(z), conj(w)), math.Inf(1))
	case allNaN(q) && HasInf(w) && AllFinite(z):
		return Scale(plainMul(z, conj(direction(w))), 0)
	}
	return q
}

// RealDiv gives a / w, for w that is not zero, keeping the signs of zeros that CDiv would lose.
func RealDiv(a float64, w complex128) complex128 {
	c, d := real(w), imag(w)
	var q complex128
	if math.Abs(c) >= math.Abs(d) {
		ratio := d / c
		size := c + float64(d*ratio)
		q = complex(a/size, -a*ratio/size)
	} else {
		ratio := c / d
		size := float64(c*ratio) + d
		q = complex(a*ratio/size, -a/size)
	}
	if allNaN(q) && HasInf(w) && IsFinite(a) {
		return Scale(Scale(conj(direction(w)), a), 0)
	}
	return q
}

// CPow gives z ** w. It fails for zero to a negative or complex power, and for an infinite angle.
func CPow(z, w complex128) (_ complex128, ok bool) {
	if n := real(w); imag(w) == 0 && n == math.Trunc(n) && math.Abs(n) <= 100 {
		p := complex(1, 0)
		for left := int(math.Abs(n)); left > 0; left, z = left>>1, CMul(z, z) {
			if left&1 == 1 {
				p = CMul(p, z)
			}
		}
		if n < 0 {
			return CDiv(1, p), p != 0
		}
		return p, true
	}
	if z == 0 {
		return 0, imag(w) == 0 && !(real(w) < 0)
	}
	size, turn := Hypot(real(z), imag(z)), Atan2(imag(z), real(z))
	length, phase := Pow(size, real(w)), float64(turn*real(w))
	if imag(w) != 0 {
		length *= Exp(-turn * imag(w))
		phase += float64(imag(w) * Log(size))
	}
	return complex(length*Cos(phase), length*Sin(phase)), !isInf(phase)
}
