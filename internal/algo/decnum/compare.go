package decnum

import "cmp"

func (d Decimal) sign() int {
	switch {
	case d.IsZero():
		return 0
	case d.Neg:
		return -1
	}
	return 1
}

// Cmp orders two values that are not NaNs.
func (c *Calc) Cmp(a, b Decimal) int {
	sign := a.sign()
	if sign != b.sign() || sign == 0 {
		return cmp.Compare(sign, b.sign())
	}
	if a.Form != Finite || b.Form != Finite {
		return sign * cmp.Compare(a.Form, b.Form)
	}
	if a.Exp != b.Exp {
		if order := cmp.Compare(c.Adjusted(a), c.Adjusted(b)); order != 0 {
			return sign * order
		}
		a.coef, b.coef = c.shiftUp(a.coef, max(a.Exp-b.Exp, 0)), c.shiftUp(b.coef, max(b.Exp-a.Exp, 0))
	}
	return sign * a.coef.compare(b.coef)
}

// CmpRatio orders d, which is not a NaN, and num / den, where den is a positive whole number.
func (c *Calc) CmpRatio(d, num, den Decimal) int {
	if den.coef != natOne {
		d = c.exactProduct(d, den)
	}
	return c.Cmp(d, num)
}

// Compare gives -1, 0, 1 or a NaN.
func (c *Calc) Compare(a, b Decimal) Decimal {
	if r, ok := c.nan(a, b); ok {
		return r
	}
	return FromInt(int64(c.Cmp(a, b)))
}

// CompareSignal is Compare, for which every NaN is invalid.
func (c *Calc) CompareSignal(a, b Decimal) Decimal {
	if a.IsNaN() || b.IsNaN() {
		c.Raised |= InvalidOperation
	}
	return c.Compare(a, b)
}

// CompareTotal orders representations, NaNs included.
func (c *Calc) CompareTotal(a, b Decimal) Decimal { return FromInt(int64(c.total(a, b))) }

// CompareTotalMag is CompareTotal without signs.
func (c *Calc) CompareTotalMag(a, b Decimal) Decimal {
	return c.CompareTotal(a.WithSign(false), b.WithSign(false))
}

func (c *Calc) total(a, b Decimal) int {
	switch {
	case a.Neg && b.Neg:
		return c.total(b.WithSign(false), a.WithSign(false))
	case a.Neg:
		return -1
	case b.Neg:
		return 1
	case a.IsNaN() && b.IsNaN():
		return cmp.Or(cmp.Compare(b.Form, a.Form), a.coef.compare(b.coef))
	case a.Form != b.Form:
		return cmp.Compare(a.Form, b.Form)
	}
	return cmp.Or(c.Cmp(a, b), cmp.Compare(a.Exp, b.Exp))
}

// Max gives the greater operand. A number wins over a quiet NaN, here and in the next three.
func (c *Calc) Max(a, b Decimal) Decimal { return c.choose(a, b, 1, false) }

// Min gives the lesser operand.
func (c *Calc) Min(a, b Decimal) Decimal { return c.choose(a, b, -1, false) }

// MaxMag gives the operand of greater magnitude.
func (c *Calc) MaxMag(a, b Decimal) Decimal { return c.choose(a, b, 1, true) }

// MinMag gives the operand of lesser magnitude.
func (c *Calc) MinMag(a, b Decimal) Decimal { return c.choose(a, b, -1, true) }

func (c *Calc) choose(a, b Decimal, want int, byMagnitude bool) Decimal {
	switch {
	case a.Form == QuietNaN && !b.IsNaN():
		return c.Fit(b)
	case b.Form == QuietNaN && !a.IsNaN():
		return c.Fit(a)
	}
	if r, ok := c.nan(a, b); ok {
		return r
	}
	order := 0
	if byMagnitude {
		order = c.Cmp(a.WithSign(false), b.WithSign(false))
	}
	if cmp.Or(order, c.total(a, b)) == want {
		return c.Fit(a)
	}
	return c.Fit(b)
}

// SameQuantum reports whether a and b have the same exponent, or are the same kind of special value.
func SameQuantum(a, b Decimal) bool {
	return a.IsNaN() && b.IsNaN() || a.Form == b.Form && a.Exp == b.Exp
}
