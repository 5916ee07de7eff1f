package decimal

import (
	"github.com/coil/coil/internal/algo/decnum"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// An operation is a method of Context, and in most cases of Decimal too.
type operation struct {
	name    string
	arity   int
	formula formula
	method  method
}

// A method says what follows the operands when an operation is a method of Decimal.
type method int

const (
	contextOnly method = iota
	bare
	withContext
	withRounding
)

func predicate(f func(*calc, num) bool) formula {
	return func(_ *thread, c *calc, n [3]num) value { return object.Bool(f(c, n[0])) }
}

func hasForm(form decnum.Form) formula {
	return predicate(func(_ *calc, n num) bool { return n.Form == form })
}

func inClass(name string) formula {
	return predicate(func(c *calc, n num) bool { return c.Class(n)[1:] == name })
}

func operations() []operation {
	return []operation{
		{"abs", 1, unary((*calc).Abs), contextOnly},
		{"minus", 1, unary((*calc).Minus), contextOnly},
		{"plus", 1, unary((*calc).Plus), contextOnly},
		{"copy_decimal", 1, unary(func(_ *calc, n num) num { return n }), contextOnly},
		{"canonical", 1, unary(func(_ *calc, n num) num { return n }), contextOnly},
		{"add", 2, binary((*calc).Add), contextOnly},
		{"subtract", 2, binary((*calc).Sub), contextOnly},
		{"multiply", 2, binary((*calc).Mul), contextOnly},
		{"divide", 2, binary((*calc).Div), contextOnly},
		{"divide_int", 2, binary((*calc).DivInt), contextOnly},
		{"remainder", 2, binary((*calc).Rem), contextOnly},
		{"divmod", 2, divMod, contextOnly},

		{"copy_abs", 1, unary(func(_ *calc, n num) num { return n.WithSign(false) }), bare},
		{"copy_negate", 1, unary(func(_ *calc, n num) num { return n.WithSign(!n.Neg) }), bare},
		{"is_canonical", 1, predicate(func(*calc, num) bool { return true }), bare},
		{"is_finite", 1, hasForm(decnum.Finite), bare},
		{"is_infinite", 1, hasForm(decnum.Infinite), bare},
		{"is_qnan", 1, hasForm(decnum.QuietNaN), bare},
		{"is_snan", 1, hasForm(decnum.SignalingNaN), bare},
		{"is_nan", 1, predicate(func(_ *calc, n num) bool { return n.IsNaN() }), bare},
		{"is_signed", 1, predicate(func(_ *calc, n num) bool { return n.Neg }), bare},
		{"is_zero", 1, predicate(func(_ *calc, n num) bool { return n.IsZero() }), bare},

		{"is_normal", 1, inClass("Normal"), withContext},
		{"is_subnormal", 1, inClass("Subnormal"), withContext},
		{"number_class", 1, func(t *thread, c *calc, n [3]num) value { return t.Str(c.Class(n[0])) }, withContext},
		{"exp", 1, unary((*calc).Exp), withContext},
		{"ln", 1, unary((*calc).Ln), withContext},
		{"log10", 1, unary((*calc).Log10), withContext},
		{"logb", 1, unary((*calc).Logb), withContext},
		{"sqrt", 1, unary((*calc).Sqrt), withContext},
		{"next_minus", 1, unary((*calc).NextMinus), withContext},
		{"next_plus", 1, unary((*calc).NextPlus), withContext},
		{"normalize", 1, unary((*calc).Reduce), withContext},
		{"logical_invert", 1, unary((*calc).Invert), withContext},
		{"logical_and", 2, binary((*calc).And), withContext},
		{"logical_or", 2, binary((*calc).Or), withContext},
		{"logical_xor", 2, binary((*calc).Xor), withContext},
		{"compare", 2, binary((*calc).Compare), withContext},
		{"compare_signal", 2, binary((*calc).CompareSignal), withContext},
		{"compare_total", 2, binary((*calc).CompareTotal), withContext},
		{"compare_total_mag", 2, binary((*calc).CompareTotalMag), withContext},
		{"copy_sign", 2, binary(func(_ *calc, a, b num) num { return a.WithSign(b.Neg) }), withContext},
		{"max", 2, binary((*calc).Max), withContext},
		{"max_mag", 2, binary((*calc).MaxMag), withContext},
		{"min", 2, binary((*calc).Min), withContext},
		{"min_mag", 2, binary((*calc).MinMag), withContext},
		{"next_toward", 2, binary((*calc).NextToward), withContext},
		{"remainder_near", 2, binary((*calc).RemNear), withContext},
		{"rotate", 2, binary((*calc).Rotate), withContext},
		{"scaleb", 2, binary((*calc).Scaleb), withContext},
		{"shift", 2, binary((*calc).Shift), withContext},
		{"same_quantum", 2, func(_ *thread, _ *calc, n [3]num) value { return object.Bool(decnum.SameQuantum(n[0], n[1])) }, withContext},
		{"fma", 3, ternary((*calc).FMA), withContext},

		{"quantize", 2, binary((*calc).Quantize), withRounding},
		{"to_integral", 1, unary((*calc).ToIntegral), withRounding},
		{"to_integral_value", 1, unary((*calc).ToIntegral), withRounding},
		{"to_integral_exact", 1, unary((*calc).ToIntegralExact), withRounding},
	}
}

// apply runs f in a context, with another rounding unless that is absent.
func (f formula) apply(t *thread, in *context, rounding value, args ...value) (value, error) {
	nums, err := operands(t, args...)
	mode := in.Rounding
	if err == nil && !rounding.Absent() {
		mode, err = readRounding(t, rounding)
	}
	if err != nil {
		return nothing, err
	}
	return compute(t, in, func(c *calc) value {
		c.Rounding = mode
		return f(t, c, nums)
	})
}

func radix(t *thread, _ value) (value, error) {
	return newDecimal(t, decimalType, decnum.FromInt(10)), nil
}

func textIn(t *thread, in *context, v value, engineering bool) (value, error) {
	return formula(func(t *thread, c *calc, n [3]num) value {
		return t.StrFromBytes(c.Append(nil, n[0], in.exponentLetter(), engineering))
	}).apply(t, in, nothing, v)
}

func contextOperations() (list []member) {
	for _, op := range operations() {
		signature := op.name + [...]string{1: "(self, x, /)", "(self, x, y, /)", "(self, x, y, z, /)"}[op.arity]
		list = append(list, def.Bound(signature, func(t *thread, args []value) (value, error) {
			in, _ := object.As[context](args[0])
			return op.formula.apply(t, in, nothing, args[1:]...)
		}))
	}
	return append(list,
		def.Func1("radix(self, /)", radix),
		def.Func2("to_sci_string(self, x, /)", func(t *thread, in *context, v value) (value, error) { return textIn(t, in, v, false) }),
		def.Func2("to_eng_string(self, x, /)", func(t *thread, in *context, v value) (value, error) { return textIn(t, in, v, true) }),
		def.Func2("create_decimal(self, num='0', /)", createDecimal),
		def.Func2("create_decimal_from_float(self, f, /)", func(t *thread, in *context, v value) (value, error) {
			n, err := fromFloat(t, v)
			if err != nil {
				return nothing, err
			}
			return evaluate(t, in, func(c *calc) num { return c.Fit(n) })
		}),
		def.Func4("power(self, /, a, b, modulo=None)", func(t *thread, in *context, a, b, mod value) (value, error) {
			if mod.IsNone() {
				return binary((*calc).Pow).apply(t, in, nothing, a, b)
			}
			return ternary((*calc).PowMod).apply(t, in, nothing, a, b, mod)
		}))
}

func decimalOperations() (list []member) {
	for _, op := range operations() {
		if op.method == contextOnly {
			continue
		}
		params := [...]string{1: "", ", other", ", other, third"}[op.arity]
		if op.name == "quantize" {
			params = ", exp"
		}
		params += [...]string{withContext: ", context=None", withRounding: ", rounding=None, context=None"}[op.method]
		isQuantize := op.name == "quantize"
		list = append(list, def.Bound(op.name+"(self, /"+params+")", func(t *thread, args []value) (value, error) {
			if isQuantize && args[3].IsNone() {
				if v := quickQuantize(t, args[0], args[1], args[2]); !v.IsNothing() {
					return v, nil
				}
			}
			var rounding, named value
			if op.method != bare {
				named = args[len(args)-1]
			}
			if op.method == withRounding {
				rounding = args[op.arity]
			}
			in, err := chosen(t, named)
			if err != nil {
				return nothing, err
			}
			return op.formula.apply(t, in, rounding, args[:op.arity]...)
		}))
		if isQuantize {
			def.Fast(list[len(list)-1], func(t *thread, args []value) (value, error) {
				switch {
				case len(args) == 2 && args[0].Type() == decimalType:
					return quickQuantize(t, args[0], args[1], object.None), nil
				case len(args) == 3 && args[0].Type() == decimalType:
					return quickQuantize(t, args[0], args[1], args[2]), nil
				}
				return nothing, nil
			})
		}
	}
	return append(list,
		def.Func1("radix(self, /)", radix),
		def.Func2("to_eng_string(self, /, context=None)", func(t *thread, v, named value) (value, error) {
			in, err := chosen(t, named)
			if err != nil {
				return nothing, err
			}
			return textIn(t, in, v, true)
		}))
}
