package decnum

import "math/bits"

// The Quick methods set z to a result that is short, exact, not zero and well within range, as
// amounts of money are. Otherwise they report false, and a Calc must do the work. z may be an operand.

func bothSmall(a, b *Decimal) bool {
	return a.Form|b.Form == Finite && a.coef.isSmall() && b.coef.isSmall()
}

func (c *Context) accept(z *Decimal, coef uint64, exp int64, neg bool) bool {
	z.coef.small, z.Exp, z.Neg = coef, exp, neg
	return coef != 0 && (c.Prec >= int64(len(tens)) || coef < tens[c.Prec]) && exp >= c.Emin && exp <= c.Emax-c.Prec
}

// QuickAdd tries a + b.
func (c *Context) QuickAdd(z, a, b *Decimal) bool { return c.quickSum(z, a, b, b.Neg) }

// QuickSub tries a - b.
func (c *Context) QuickSub(z, a, b *Decimal) bool { return c.quickSum(z, a, b, !b.Neg) }

func (c *Context) quickSum(z, a, b *Decimal, negB bool) bool {
	exp := min(a.Exp, b.Exp)
	if !bothSmall(a, b) || max(a.Exp, b.Exp)-exp >= int64(len(tens)) {
		return false
	}
	overX, x := bits.Mul64(a.coef.small, tens[a.Exp-exp])
	overY, y := bits.Mul64(b.coef.small, tens[b.Exp-exp])
	switch {
	case overX|overY|(x|y)>>63 != 0:
		return false
	case a.Neg == negB:
		return c.accept(z, x+y, exp, negB)
	case x > y:
		return c.accept(z, x-y, exp, a.Neg)
	}
	return c.accept(z, y-x, exp, negB)
}

// QuickMul tries a * b.
func (c *Context) QuickMul(z, a, b *Decimal) bool {
	over, product := bits.Mul64(a.coef.small, b.coef.small)
	return bothSmall(a, b) && over == 0 && c.accept(z, product, a.Exp+b.Exp, a.Neg != b.Neg)
}
