package decimal

import (
	"github.com/coil/coil/internal/algo/decnum"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A formula computes the result of an operation from as many operands as it has.
type formula func(t *thread, c *calc, n [3]num) value

func unary(f func(*calc, num) num) formula {
	return func(t *thread, c *calc, n [3]num) value { return newDecimal(t, decimalType, f(c, n[0])) }
}

func binary(f func(*calc, num, num) num) formula {
	return func(t *thread, c *calc, n [3]num) value { return newDecimal(t, decimalType, f(c, n[0], n[1])) }
}

func ternary(f func(*calc, num, num, num) num) formula {
	return func(t *thread, c *calc, n [3]num) value { return newDecimal(t, decimalType, f(c, n[0], n[1], n[2])) }
}

func divMod(t *thread, c *calc, n [3]num) value {
	q, r := c.DivMod(n[0], n[1])
	return t.Tuple(newDecimal(t, decimalType, q), newDecimal(t, decimalType, r))
}

// operate applies an operator in the current context, if it knows every operand.
func (f formula) operate(t *thread, args ...value) (value, error) {
	var nums [3]num
	for i, v := range args {
		var ok bool
		if nums[i], ok = asNum(v); !ok {
			return object.NotImplemented, nil
		}
	}
	in, err := current(t)
	if err != nil {
		return nothing, err
	}
	return compute(t, in, func(c *calc) value { return f(t, c, nums) })
}

func operators() (list []member) {
	infix := func(name string, f formula, quick shortcut) {
		list = append(list, def.Operator("__"+name+"__", quick.operator(f, false)), def.Operator("__r"+name+"__", quick.operator(f, true)))
	}
	prefix := func(name string, f formula, quick shortcut) member {
		apply := quick.operator(f, false)
		return def.Func1(name+"(self, /)", func(t *thread, self value) (value, error) { return apply(t, self, self) })
	}
	infix("add", binary((*calc).Add), (*decnum.Quick).Add)
	infix("sub", binary((*calc).Sub), (*decnum.Quick).Sub)
	infix("mul", binary((*calc).Mul), (*decnum.Quick).Mul)
	infix("truediv", binary((*calc).Div), (*decnum.Quick).Div)
	infix("floordiv", binary((*calc).DivInt), (*decnum.Quick).DivInt)
	infix("mod", binary((*calc).Rem), (*decnum.Quick).Rem)
	infix("divmod", divMod, nil)
	return append(list,
		prefix("__neg__", unary((*calc).Minus), (*decnum.Quick).Minus),
		prefix("__pos__", unary((*calc).Plus), (*decnum.Quick).Plus),
		prefix("__abs__", unary((*calc).Abs), (*decnum.Quick).Abs),
		def.Func3("__pow__(self, value, mod=None, /)", power),
		def.Func3("__rpow__(self, value, mod=None, /)", func(t *thread, b, a, mod value) (value, error) { return power(t, a, b, mod) }))
}

func power(t *thread, a, b, mod value) (value, error) {
	if mod.IsNone() {
		return binary((*calc).Pow).operate(t, a, b)
	}
	return ternary((*calc).PowMod).operate(t, a, b, mod)
}

func compare(t *thread, op bytecode.Comparison, self, other value) (value, error) {
	if order, ok := quickOrder(t, self, other); ok {
		return object.Bool(op.Holds(order)), nil
	}
	a, _ := asNum(self)
	b, ok := asNum(other)
	scale := decnum.FromInt(1)
	equality := op == bytecode.Eq || op == bytecode.Ne
	var err error
	if !ok {
		if b, scale, ok, err = otherNumber(t, other, equality); !ok || err != nil {
			return object.NotImplemented, err
		}
	}
	if !a.IsNaN() && !b.IsNaN() {
		return exactly(t, func(c *calc) value { return object.Bool(op.Holds(c.CmpRatio(a, b, scale))) })
	}
	if !equality || a.Form == decnum.SignalingNaN || b.Form == decnum.SignalingNaN {
		var in *context
		if in, err = current(t); err == nil {
			err = in.signal(t, decnum.InvalidOperation)
		}
	}
	return object.Bool(op == bytecode.Ne), err
}

// otherNumber gives a float, a complex or a Rational as top / bottom, for comparison alone.
func otherNumber(t *thread, v value, equality bool) (top, bottom num, ok bool, err error) {
	f, isFloat := v.AsFloat()
	if z, isComplex := object.As[object.Complex](v); isComplex && equality && imag(z.C) == 0 {
		f, isFloat = real(z.C), true
	}
	if !isFloat {
		return rationalTerms(t, v)
	}
	in, err := current(t)
	if err != nil {
		return top, bottom, false, err
	}
	if in.flags |= decnum.FloatOperation; !equality {
		err = in.signal(t, decnum.FloatOperation)
	}
	if err == nil {
		top, err = fromNumber(t, object.Float(f))
	}
	return top, decnum.FromInt(1), true, err
}

func rationalTerms(t *thread, v value) (top, bottom num, ok bool, err error) {
	if t.Modules.GetName(t, "numbers").IsNothing() { // then nothing can be a Rational
		return top, bottom, false, nil
	}
	rational, err := ops.ImportAttr(t, "numbers", "Rational")
	if err == nil {
		ok, err = ops.IsInstance(t, v, rational)
	}
	var terms [2]num
	for i, name := range [...]string{"numerator", "denominator"} {
		var term value
		if ok && err == nil {
			if term, err = ops.GetAttr(t, v, t.Intern(name)); err == nil {
				term, err = ops.Index(t, term)
			}
			terms[i], _ = asNum(term)
		}
	}
	return terms[0], terms[1], ok, err
}
