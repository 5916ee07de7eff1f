package mathmod

import (
	"math"

	"github.com/coil/coil/internal/algo/fmath"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/number"
)

// Complex is cmath.
var Complex = &def.Module{Name: "cmath", Members: complexMembers}

func complexMembers() []member {
	log10 := func(z complex128) complex128 {
		z = fmath.CLog(z)
		return complex(real(z)/math.Ln10, imag(z)/math.Ln10)
	}
	return append(constants(),
		imaginary("infj", math.Inf(1)),
		imaginary("nanj", fmath.NaN()),
		analytic("sqrt", fmath.CSqrt, domainError),
		analytic("log10", log10, domainError),
		analytic("acos", fmath.CAcos, domainError),
		analytic("asin", fmath.CAsin, domainError),
		analytic("atan", fmath.CAtan, domainError),
		analytic("acosh", fmath.CAcosh, domainError),
		analytic("asinh", fmath.CAsinh, domainError),
		analytic("atanh", fmath.CAtanh, domainError),
		analytic("exp", fmath.CExp, rangeError),
		analytic("cos", fmath.CCos, rangeError),
		analytic("sin", fmath.CSin, rangeError),
		analytic("tan", fmath.CTan, rangeError),
		analytic("cosh", fmath.CCosh, rangeError),
		analytic("sinh", fmath.CSinh, rangeError),
		analytic("tanh", fmath.CTanh, rangeError),
		measure("isfinite", fmath.AllFinite),
		measure("isinf", fmath.HasInf),
		measure("isnan", fmath.HasNaN),
		measure("phase", func(z complex128) float64 { return fmath.Atan2(imag(z), real(z)) }),
		def.Func2("log(z, base=..., /)", complexLog),
		def.Func1("polar(z, /)", polar),
		def.Func2("rect(r, phi, /)", func(t *thread, r, phi float64) (value, error) {
			if isInf(phi) && r != 0 && r == r {
				return nothing, domainError(t)
			}
			return t.Complex(fmath.Rect(r, phi)), nil
		}),
		def.Func4("isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)", func(t *thread, a, b value, rel, abs float64) (bool, error) {
			z, err := number.Complex(t, a)
			if err != nil {
				return false, err
			}
			w, err := number.Complex(t, b)
			if err != nil {
				return false, err
			}
			return isClose(t, z, w, rel, abs)
		}))
}

func imaginary(name string, y float64) member {
	z := object.NewShared[object.Complex](object.ComplexType)
	z.C = complex(0, y)
	return def.Const(name, z.Value())
}

func measure[R any](name string, f func(complex128) R) member {
	return def.Func1(name+"(z, /)", func(t *thread, v value) (R, error) {
		z, err := number.Complex(t, v)
		return f(z), err
	})
}

// apply gives f(v). Making a NaN is a domain error; what making an infinity is, infinite says.
func apply(t *thread, f func(complex128) complex128, v value, infinite func(*thread) error) (complex128, error) {
	z, err := number.Complex(t, v)
	w := f(z)
	switch {
	case err != nil:
	case fmath.HasNaN(w) && !fmath.HasNaN(z):
		err = domainError(t)
	case fmath.HasInf(w) && fmath.AllFinite(z):
		err = infinite(t)
	}
	return w, err
}

func analytic(name string, f func(complex128) complex128, infinite func(*thread) error) member {
	return def.Func1(name+"(z, /)", func(t *thread, v value) (value, error) {
		w, err := apply(t, f, v, infinite)
		return t.Complex(w), err
	})
}

func complexLog(t *thread, v, base value) (value, error) {
	top, err := apply(t, fmath.CLog, v, domainError)
	if err != nil || base.IsNothing() {
		return t.Complex(top), err
	}
	bottom, err := apply(t, fmath.CLog, base, domainError)
	if err == nil && bottom == 0 {
		err = domainError(t)
	}
	return t.Complex(fmath.CDiv(top, bottom)), err
}

func polar(t *thread, v value) (value, error) {
	z, err := number.Complex(t, v)
	r := fmath.Hypot(real(z), imag(z))
	if err == nil && isInf(r) && fmath.AllFinite(z) {
		err = rangeError(t)
	}
	return t.Tuple(object.Float(r), object.Float(fmath.Atan2(imag(z), real(z)))), err
}
