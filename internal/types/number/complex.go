package number

import (
	"cmp"
	"math"
	"slices"

	"github.com/coil/coil/internal/algo/fmath"
	"github.com/coil/coil/internal/algo/fmtspec"
	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func complexMembers() []member {
	exact := func(t *thread, z *object.Complex) (value, error) {
		if z.Type() == object.ComplexType {
			return z.Value(), nil
		}
		return t.Complex(z.C), nil
	}
	return slices.Concat(
		operators(complexArithmetic, bytecode.Add, bytecode.Sub, bytecode.Mul, bytecode.TrueDiv),
		powers(complexPow),
		def.Comparisons(complexCompare),
		Aliases(exact, "__complex__", "__pos__"),
		[]member{
			def.Text("__doc__", "complex(real=0, imag=0): a complex number, from its parts, a number or text."),
			def.Fast(def.Func3("__new__(cls, /, real=0, imag=...)", complexFromParts), complexFromOne),
			def.Func2("from_number(cls, number, /)", func(t *thread, cls *object.Type, v value) (value, error) {
				if v.Type() != object.ComplexType {
					z, err := Complex(t, v)
					if err != nil {
						return nothing, err
					}
					v = t.Complex(z)
				}
				return asClass(t, cls, v)
			}),
			def.Func1("__repr__(self, /)", func(t *thread, z *object.Complex) (value, error) {
				return t.StrFromBytes(numfmt.AppendComplexRepr(nil, z.C)), nil
			}),
			def.Func2("__format__(self, format_spec, /)", complexFormat),
			def.Func1("__hash__(self, /)", func(t *thread, z *object.Complex) (int64, error) {
				h := hashPart(t, z.Value(), real(z.C)) + 1000003*hashPart(t, z.Value(), imag(z.C))
				if h == -1 {
					return -2, nil
				}
				return h, nil
			}),
			def.Func1("__bool__(self, /)", func(_ *thread, z *object.Complex) (bool, error) { return z.C != 0, nil }),
			def.Func1("__neg__(self, /)", func(t *thread, z *object.Complex) (value, error) { return t.Complex(-z.C), nil }),
			def.Func1("__abs__(self, /)", func(t *thread, z *object.Complex) (float64, error) {
				size := fmath.Hypot(real(z.C), imag(z.C))
				if math.IsInf(size, 0) && fmath.AllFinite(z.C) {
					return 0, overflow(t, "absolute value too large")
				}
				return size, nil
			}),
			def.Func1("__getnewargs__(self, /)", func(t *thread, z *object.Complex) (value, error) {
				return t.Tuple(object.Float(real(z.C)), object.Float(imag(z.C))), nil
			}),
			def.Func1("conjugate(self, /)", func(t *thread, z *object.Complex) (value, error) {
				return t.Complex(complex(real(z.C), -imag(z.C))), nil
			}),
			def.Getter("real", func(_ *thread, z *object.Complex) (float64, error) { return real(z.C), nil }),
			def.Getter("imag", func(_ *thread, z *object.Complex) (float64, error) { return imag(z.C), nil }),
		})
}

func complexOf(t *thread, cls *object.Type, c complex128) value {
	z := object.New[object.Complex](t, cls)
	z.C = c
	return z.Value()
}

func hasComplex(t *thread, v value) bool {
	return !v.IsFloat() && !v.IsInt() && !v.Type().Lookup(t.Intern("__complex__")).IsNothing()
}

// Complex converts any number: by its __complex__ or else as a real number.
func Complex(t *thread, v value) (complex128, error) {
	if z, ok := object.As[object.Complex](v); ok {
		return z.C, nil
	}
	return convertToComplex(t, v)
}

// convertToComplex is Complex, but heeds the __complex__ of a subclass of complex.
func convertToComplex(t *thread, v value) (complex128, error) {
	if !hasComplex(t, v) {
		f, err := ops.Float(t, v)
		return complex(f, 0), err
	}
	result, err := ops.CallNamed(t, v, "__complex__")
	if err != nil {
		return 0, err
	}
	z, ok := object.As[object.Complex](result)
	if !ok {
		return 0, t.TypeError("__complex__ returned non-complex (type %s)", result.TypeName())
	}
	return z.C, warnOfSubclass(t, "__complex__", result, object.ComplexType)
}

// complexFromOne is complex(x), the only form that takes text.
func complexFromOne(t *thread, args []value) (value, error) {
	if len(args) != 2 || args[0].Kind() != object.KindType || args[0].Class().Layout != object.ComplexType {
		return nothing, nil
	}
	cls, x := args[0].Class(), args[1]
	switch {
	case cls == object.ComplexType && x.Type() == cls:
		return x, nil
	case x.IsA(object.StrType):
		text, _ := numberText(t, x)
		text, ok := numfmt.DropUnderscores(text)
		if !ok {
			return nothing, unconvertible(t, "complex", x)
		}
		if z, ok := numfmt.ParseComplex(text); ok {
			return complexOf(t, cls, z), nil
		}
		return nothing, t.ValueError("complex() arg is a malformed string")
	case !isReal(x) && !hasComplex(t, x):
		return nothing, t.TypeError("complex() argument must be a string or a number, not %s", x.TypeName())
	}
	z, err := convertToComplex(t, x)
	return complexOf(t, cls, z), err
}

func complexFromParts(t *thread, cls *object.Type, re, im value) (value, error) {
	a, wideA, err := complexPart(t, "real", re, hasComplex(t, re))
	if err != nil || im.IsNothing() {
		return complexOf(t, cls, a), err
	}
	b, wideB, err := complexPart(t, "imag", im, im.IsA(object.ComplexType))
	x, y := real(a), real(b)
	if wideB {
		x -= imag(b)
	}
	if wideA {
		y += imag(a)
	}
	return complexOf(t, cls, complex(x, y)), err
}

// complexPart converts one of two parts. That it may itself be complex is deprecated.
func complexPart(t *thread, name string, v value, isComplex bool) (_ complex128, wasComplex bool, err error) {
	if !isReal(v) {
		message := "complex() argument '" + name + "' must be a real number, not " + v.TypeName()
		if !isComplex {
			return 0, false, t.TypeError("%s", message)
		}
		if err := ops.Warn(t, object.DeprecationWarning, message); err != nil {
			return 0, false, err
		}
	}
	if isComplex {
		z, err := convertToComplex(t, v)
		return z, true, err
	}
	f, err := ops.Float(t, v)
	return complex(f, 0), false, err
}

func complexFormat(t *thread, z *object.Complex, format string) (value, error) {
	if format == "" {
		return plainText(t, z.Value())
	}
	t.Fuel -= len(format) >> 4
	spec, err := fmtspec.Parse(format, fmtspec.Float, z.Value().TypeName())
	if err == nil {
		err = numfmt.CheckComplex(&spec, z.Value().TypeName())
	}
	if err != nil {
		return nothing, textError(t, err)
	}
	text, err := numfmt.AppendComplex(t, nil, z.C, &spec)
	return finishText(t, text, err)
}

func isNumber(v value) bool { return v.Type().Layout == object.ComplexType || isIntOrFloat(v) }

func complexOperand(t *thread, v value) (_ complex128, isReal bool, err error) {
	if z, ok := object.As[object.Complex](v); ok {
		return z.C, false, nil
	}
	f, err := floatOperand(t, v)
	return complex(f, 0), true, err
}

// complexArithmetic leaves a real operand without an imaginary part, as C99 does.
func complexArithmetic(t *thread, op bytecode.Operator, a, b value) (value, error) {
	if !isNumber(a) || !isNumber(b) {
		return object.NotImplemented, nil
	}
	z, realZ, errZ := complexOperand(t, a)
	w, realW, errW := complexOperand(t, b)
	if err := cmp.Or(errZ, errW); err != nil {
		return nothing, err
	}
	if op == bytecode.Sub {
		op, w = bytecode.Add, -w
	}
	if realZ && op != bytecode.TrueDiv {
		z, w, realZ, realW = w, z, false, true
	}
	switch {
	case op == bytecode.Add && realW:
		z = complex(real(z)+real(w), imag(z))
	case op == bytecode.Add:
		z += w
	case op == bytecode.Mul && realW:
		z = fmath.Scale(z, real(w))
	case op == bytecode.Mul:
		z = fmath.CMul(z, w)
	case w == 0:
		return nothing, divisionByZero(t)
	case realW:
		z = complex(real(z)/real(w), imag(z)/real(w))
	case realZ:
		z = fmath.RealDiv(real(z), w)
	default:
		z = fmath.CDiv(z, w)
	}
	return t.Complex(z), nil
}

func complexPow(t *thread, a, b, mod value) (value, error) {
	if !isNumber(a) || !isNumber(b) {
		return object.NotImplemented, nil
	}
	z, _, errZ := complexOperand(t, a)
	w, _, errW := complexOperand(t, b)
	if err := cmp.Or(errZ, errW); err != nil {
		return nothing, err
	}
	switch p, ok := fmath.CPow(z, w); {
	case !mod.IsNone():
		return nothing, t.ValueError("complex modulo")
	case !ok:
		return nothing, t.Raise(object.ZeroDivisionError, "zero to a negative or complex power")
	case fmath.HasInf(p):
		return nothing, overflow(t, "complex exponentiation")
	default:
		return t.Complex(p), nil
	}
}

func complexCompare(_ *thread, op bytecode.Comparison, a, b value) (value, error) {
	if op != bytecode.Eq && op != bytecode.Ne || !isNumber(b) {
		return object.NotImplemented, nil
	}
	z, _ := object.As[object.Complex](a)
	var equal bool
	if w, ok := object.As[object.Complex](b); ok {
		equal = z.C == w.C
	} else {
		equal = imag(z.C) == 0 && compareFloat(bytecode.Eq, real(z.C), b)
	}
	return object.Bool(equal == (op == bytecode.Eq)), nil
}
