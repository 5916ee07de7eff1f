package decnum

import "github.com/coil/coil/internal/algo/bigint"

// Plus gives 0 + d.
func (c *Calc) Plus(d Decimal) Decimal {
	if r, ok := c.nan(d, d); ok {
		return r
	}
	return c.Fit(d.WithSign(d.Neg && (!d.IsZero() || c.Rounding == Floor)))
}

// Minus gives 0 - d.
func (c *Calc) Minus(d Decimal) Decimal { return c.Plus(negate(d)) }

// Abs gives the magnitude of d.
func (c *Calc) Abs(d Decimal) Decimal { return c.Plus(d.WithSign(d.Neg && d.IsNaN())) }

// negate flips the sign of anything but a NaN.
func negate(d Decimal) Decimal { return d.WithSign(d.Neg == d.IsNaN()) }

// Sub gives a - b.
func (c *Calc) Sub(a, b Decimal) Decimal { return c.Add(a, negate(b)) }

// Add gives a + b.
func (c *Calc) Add(a, b Decimal) Decimal {
	if c.Quick != nil && c.Quick.Add(&c.Context, &a, &b) {
		return c.quickResult()
	}
	if a.Form != Finite || b.Form != Finite {
		switch r, ok := c.nan(a, b); {
		case ok:
			return r
		case a.Form == b.Form && a.Neg != b.Neg:
			return c.invalid(InvalidOperation)
		case a.Form == Infinite:
			return a
		}
		return b
	}
	if a.Exp < b.Exp {
		a, b = b, a
	}
	if a.Exp != b.Exp && !a.IsZero() {
		// An operand far below the last digit kept acts as any other so small: move it closer.
		if floor := min(a.Exp, c.Adjusted(a)-c.Prec-1) - 1; c.Adjusted(b) < floor {
			if b.Exp = floor; !b.IsZero() {
				b.coef = natOne
			}
		}
		a.coef = c.shiftUp(a.coef, a.Exp-b.Exp)
	}
	a.Exp = b.Exp
	if a.Neg == b.Neg {
		a.coef = c.add(a.coef, b.coef)
		return c.Fit(a)
	}
	switch a.coef.compare(b.coef) {
	case 0:
		a.Neg = c.Rounding == Floor
	case -1:
		a, b = b, a
	}
	a.coef = c.sub(a.coef, b.coef)
	return c.Fit(a)
}

// Mul gives a * b.
func (c *Calc) Mul(a, b Decimal) Decimal {
	if c.Quick != nil && c.Quick.Mul(&c.Context, &a, &b) {
		return c.quickResult()
	}
	return c.Fit(c.exactProduct(a, b))
}

func (c *Calc) quickResult() Decimal {
	c.Raised |= c.Quick.Raised
	return c.Quick.Result
}

func (c *Calc) exactProduct(a, b Decimal) Decimal {
	if a.Form == Finite && b.Form == Finite {
		return Decimal{coef: c.mul(a.coef, b.coef), Exp: a.Exp + b.Exp, Neg: a.Neg != b.Neg}
	}
	if r, ok := c.nan(a, b); ok {
		return r
	}
	if a.IsZero() || b.IsZero() {
		return c.invalid(InvalidOperation)
	}
	return infinity(a.Neg != b.Neg)
}

// FMA gives a * b + addend, rounded once.
func (c *Calc) FMA(a, b, addend Decimal) Decimal {
	work := Calc{Context: c.Context, Meter: c.Meter}
	product := work.exactProduct(a, b)
	if c.Raised |= work.Raised; work.Raised&Invalid != 0 {
		return product
	}
	return c.Add(product, addend)
}

// Div gives a / b.
func (c *Calc) Div(a, b Decimal) Decimal {
	if c.Quick != nil && c.Quick.Div(&c.Context, &a, &b) {
		return c.quickResult()
	}
	q := Decimal{Neg: a.Neg != b.Neg, Exp: a.Exp - b.Exp}
	if r, ok := c.oddQuotient(a, b); ok {
		return r
	}
	if b.Form == Infinite {
		c.Raised |= Clamped
		return Decimal{Neg: q.Neg, Exp: c.Etiny()}
	}
	if a.IsZero() {
		return c.Fit(q)
	}
	ideal, length := q.Exp, c.digits(b.coef)
	shift := max(c.Prec+1+length-c.digits(a.coef), 0)
	var rest nat
	// A quotient that ends does so within four digits for each of the divisor's.
	if short := 4 * length; short < shift {
		if q.coef, rest = c.quoRem(c.shiftUp(a.coef, short), b.coef); rest.isZero() {
			q.Exp -= short
			return c.Fit(c.towardExp(q, ideal))
		}
	}
	q.Exp -= shift
	if q.coef, rest = c.quoRem(c.shiftUp(a.coef, shift), b.coef); rest.isZero() {
		return c.Fit(c.towardExp(q, ideal))
	}
	return c.Fit(c.withSticky(q))
}

// oddQuotient gives a / b if that is a NaN or an infinity because of an operand.
func (c *Calc) oddQuotient(a, b Decimal) (Decimal, bool) {
	switch r, ok := c.nan(a, b); {
	case ok:
		return r, true
	case a.Form == Infinite && b.Form == Infinite:
		return c.invalid(InvalidOperation), true
	case a.IsZero() && b.IsZero():
		return c.invalid(DivisionUndefined), true
	case a.Form == Finite && b.IsZero():
		c.Raised |= DivisionByZero
	case a.Form == Finite:
		return a, false
	}
	return infinity(a.Neg != b.Neg), true
}

// oddRemainder gives a % b if that is a NaN because of an operand.
func (c *Calc) oddRemainder(a, b Decimal) (Decimal, bool) {
	switch r, ok := c.nan(a, b); {
	case ok:
		return r, true
	case a.IsZero() && b.IsZero():
		return c.invalid(DivisionUndefined), true
	case a.Form == Infinite || b.IsZero():
		return c.invalid(InvalidOperation), true
	}
	return a, false
}

// truncDiv divides finite a by b, which is not zero, exactly. Both results are NaN if the
// quotient has too many digits.
func (c *Calc) truncDiv(a, b Decimal) (q, r Decimal) {
	q.Neg = a.Neg != b.Neg
	if b.Form == Infinite {
		return q, a
	}
	gap := c.Adjusted(a) - c.Adjusted(b)
	if a.IsZero() || gap <= c.Prec {
		r, _ = c.rescale(a, min(a.Exp, b.Exp), Down)
		if a.IsZero() || gap < 0 {
			return q, r
		}
		if q.coef, r.coef = c.quoRem(r.coef, c.shiftUp(b.coef, b.Exp-r.Exp)); c.digits(q.coef) <= c.Prec {
			return q, r
		}
	}
	q = c.invalid(DivisionImpossible)
	return q, q
}

// DivInt gives the integer part of a / b.
func (c *Calc) DivInt(a, b Decimal) Decimal {
	if q, ok := c.oddQuotient(a, b); ok {
		return q
	}
	q, _ := c.truncDiv(a, b)
	return c.Fit(q)
}

// Rem gives what DivInt leaves, with the sign of a.
func (c *Calc) Rem(a, b Decimal) Decimal {
	if r, ok := c.oddRemainder(a, b); ok {
		return r
	}
	_, r := c.truncDiv(a, b)
	return c.Fit(r)
}

// DivMod gives DivInt and Rem.
func (c *Calc) DivMod(a, b Decimal) (q, r Decimal) {
	if q, ok := c.oddQuotient(a, b); ok {
		r, _ = c.oddRemainder(a, b)
		return q, r
	}
	q, r = c.truncDiv(a, b)
	return c.Fit(q), c.Fit(r)
}

// RemNear gives a - b*n, for the whole number n nearest to a / b.
func (c *Calc) RemNear(a, b Decimal) Decimal {
	if r, ok := c.oddRemainder(a, b); ok {
		return r
	}
	q, r := c.truncDiv(a, b)
	if r.IsNaN() || b.Form == Infinite {
		return c.Fit(r)
	}
	twice := Decimal{coef: c.add(r.coef, r.coef), Exp: r.Exp}
	if half := c.Cmp(twice, b.WithSign(false)); half > 0 || half == 0 && q.coef.isOdd() {
		if c.digits(c.add(q.coef, natOne)) > c.Prec {
			return c.invalid(DivisionImpossible)
		}
		r.coef, r.Neg = c.sub(c.shiftUp(b.coef, b.Exp-r.Exp), r.coef), !r.Neg
	}
	return c.Fit(r)
}

// Sqrt gives the square root, always rounded half to even.
func (c *Calc) Sqrt(d Decimal) Decimal {
	ideal := d.Exp >> 1
	switch r, ok := c.nan(d, d); {
	case ok:
		return r
	case d.IsZero():
		return c.Fit(Decimal{Exp: ideal, Neg: d.Neg})
	case d.Neg:
		return c.invalid(InvalidOperation)
	case d.Form == Infinite:
		return d
	}
	coef := c.shiftUp(d.coef, d.Exp&1)
	root := natOf(must(bigint.Sqrt(c.Meter, coef.big())))
	if c.mul(root, root).compare(coef) == 0 {
		return c.fitEven(Decimal{coef: root, Exp: ideal})
	}
	more := max(c.Prec+1-c.digits(root), 0)
	root = natOf(must(bigint.Sqrt(c.Meter, c.shiftUp(coef, 2*more).big())))
	return c.fitEven(c.withSticky(Decimal{coef: root, Exp: ideal - more}))
}

// fitEven is Fit with rounding half to even.
func (c *Calc) fitEven(d Decimal) Decimal {
	mode := c.Rounding
	c.Rounding = HalfEven
	d = c.Fit(d)
	c.Rounding = mode
	return d
}
