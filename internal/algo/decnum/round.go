package decnum

// Fit rounds d to the precision and range of the context.
func (c *Calc) Fit(d Decimal) Decimal {
	if d.Form != Finite {
		_, d.coef = c.cut(d.coef, c.maxPayload())
		return d
	}
	top := c.Emax
	if c.Clamp {
		top = c.Etop()
	}
	if d.coef.isZero() {
		if exp := min(max(d.Exp, c.Etiny()), top); exp != d.Exp {
			d.Exp = exp
			c.Raised |= Clamped
		}
		return d
	}
	adjusted := c.Adjusted(d)
	if adjusted > c.Emax {
		return c.overflow(d.Neg)
	}
	subnormal := adjusted < c.Emin
	if subnormal {
		c.Raised |= Subnormal
	}
	if least := max(adjusted, c.Emin) - c.Prec + 1; d.Exp < least {
		var inexact bool
		d, inexact = c.rescale(d, least, c.Rounding)
		c.noteRounding(inexact)
		if inexact && subnormal {
			c.Raised |= Underflow
		}
		if d.coef.isZero() {
			c.Raised |= Clamped
		} else if c.digits(d.coef) > c.Prec { // all nines rounded up
			d.coef, _ = c.cut(d.coef, 1)
			if d.Exp++; d.Exp > c.Etop() {
				return c.overflow(d.Neg)
			}
		}
	}
	if d.Exp > top {
		d.coef, d.Exp = c.shiftUp(d.coef, d.Exp-top), top
		c.Raised |= Clamped
	}
	return d
}

func (c *Calc) maxPayload() int64 {
	if c.Clamp {
		return c.Prec - 1
	}
	return c.Prec
}

func (c *Calc) noteRounding(inexact bool) {
	c.Raised |= Rounded
	if inexact {
		c.Raised |= Inexact
	}
}

func (c *Calc) overflow(neg bool) Decimal {
	c.Raised |= Overflow | Inexact | Rounded
	if c.Rounding == Down || c.Rounding == ZeroFiveUp || c.Rounding == Ceiling && neg || c.Rounding == Floor && !neg {
		return c.largest(neg)
	}
	return infinity(neg)
}

func (c *Calc) largest(neg bool) Decimal {
	return Decimal{coef: c.sub(c.pow10(c.Prec), natOne), Exp: c.Etop(), Neg: neg}
}

// rescale gives finite d with exponent exp, whatever the context, and reports a change of value.
func (c *Calc) rescale(d Decimal, exp int64, mode Rounding) (_ Decimal, inexact bool) {
	drop := exp - d.Exp
	d.Exp = exp
	if drop <= 0 || d.coef.isZero() {
		d.coef = c.shiftUp(d.coef, -drop)
		return d, false
	}
	kept, half := nat{}, -1 // half compares what is dropped with half a unit
	if drop <= c.digits(d.coef) {
		unit := c.pow10(drop)
		var rest nat
		if kept, rest = c.quoRem(d.coef, unit); rest.isZero() {
			d.coef = kept
			return d, false
		}
		half = rest.compare(c.sub(unit, rest))
	}
	var last uint64
	if mode == ZeroFiveUp {
		_, r := c.quoRem(kept, nat{small: 10})
		last = r.small
	} else if kept.isOdd() {
		last = 1
	}
	if d.coef = kept; mode.roundsAway(d.Neg, half, last) {
		d.coef = c.add(kept, natOne)
	}
	return d, true
}

// roundsAway reports whether an inexact result goes away from zero. half compares what is dropped with
// half a unit. last is the last digit kept, of which only ZeroFiveUp needs more than the parity.
func (mode Rounding) roundsAway(neg bool, half int, last uint64) bool {
	switch mode {
	case Up:
		return true
	case Ceiling:
		return !neg
	case Floor:
		return neg
	case HalfUp:
		return half >= 0
	case HalfDown:
		return half > 0
	case HalfEven:
		return half > 0 || half == 0 && last%2 == 1
	case ZeroFiveUp:
		return last%5 == 0
	}
	return false
}

// withSticky appends a digit 1 to d, which has more digits than the precision, to stand for an
// inexact tail.
func (c *Calc) withSticky(d Decimal) Decimal {
	d.coef, d.Exp = c.add(c.shiftUp(d.coef, 1), natOne), d.Exp-1
	return d
}

// towardExp removes trailing zeros from d, which is not zero, while its exponent is below ideal.
func (c *Calc) towardExp(d Decimal, ideal int64) Decimal {
	coef, count := c.stripZeros(d.coef, ideal-d.Exp)
	d.coef, d.Exp = coef, d.Exp+count
	return d
}

// Quantize gives a rounded to the exponent of b.
func (c *Calc) Quantize(a, b Decimal) Decimal {
	if r, ok := c.nan(a, b); ok {
		return r
	}
	if a.Form == Infinite && b.Form == Infinite {
		return a
	}
	if a.Form != b.Form || b.Exp > c.Emax || b.Exp < c.Etiny() {
		return c.invalid(InvalidOperation)
	}
	if a.IsZero() {
		a.Exp = b.Exp
		return c.Fit(a)
	}
	if c.Adjusted(a)-b.Exp >= c.Prec {
		return c.invalid(InvalidOperation)
	}
	r, inexact := c.rescale(a, b.Exp, c.Rounding)
	if adjusted := c.Adjusted(r); adjusted > c.Emax || adjusted-r.Exp >= c.Prec {
		return c.invalid(InvalidOperation)
	}
	if r.Exp > a.Exp {
		c.noteRounding(inexact)
	}
	return c.Fit(r)
}

// ToIntegralExact rounds d to a whole number.
func (c *Calc) ToIntegralExact(d Decimal) Decimal {
	if r, ok := c.nan(d, d); ok || d.Exp >= 0 {
		return r
	}
	r, inexact := c.rescale(d, 0, c.Rounding)
	if !d.IsZero() {
		c.noteRounding(inexact)
	}
	return r
}

// ToIntegral is ToIntegralExact without its Inexact and Rounded conditions.
func (c *Calc) ToIntegral(d Decimal) Decimal {
	before := c.Raised
	d = c.ToIntegralExact(d)
	c.Raised = before | c.Raised&Invalid
	return d
}

// Reduce rounds d and removes its trailing zeros.
func (c *Calc) Reduce(d Decimal) Decimal {
	if r, ok := c.nan(d, d); ok {
		return r
	}
	if d = c.Fit(d); d.coef.isZero() {
		d.Exp = 0
		return d
	}
	if c.Clamp {
		return c.towardExp(d, c.Etop())
	}
	return c.towardExp(d, c.Emax)
}

// NextPlus gives the least representable number above d.
func (c *Calc) NextPlus(d Decimal) Decimal { return c.next(d, false) }

// NextMinus gives the greatest representable number below d.
func (c *Calc) NextMinus(d Decimal) Decimal { return c.next(d, true) }

func (c *Calc) next(d Decimal, down bool) Decimal {
	if r, ok := c.nan(d, d); ok {
		return r
	}
	if d.Form == Infinite && d.Neg != down {
		return c.largest(d.Neg)
	}
	work := Calc{Context: c.Context, Meter: c.Meter}
	if work.Rounding = Ceiling; down {
		work.Rounding = Floor
	}
	if r := work.Fit(d); work.Raised&Inexact != 0 {
		return r
	}
	return work.Add(d, Decimal{coef: natOne, Exp: c.Etiny() - 1, Neg: down})
}

// NextToward gives the representable number next to a in the direction of b.
func (c *Calc) NextToward(a, b Decimal) Decimal {
	if r, ok := c.nan(a, b); ok {
		return r
	}
	order := c.Cmp(a, b)
	if order == 0 {
		return a.WithSign(b.Neg)
	}
	r := c.next(a, order > 0)
	if r.Form == Infinite {
		c.Raised |= Overflow | Inexact | Rounded
	} else if c.Adjusted(r) < c.Emin {
		if c.Raised |= Underflow | Subnormal | Inexact | Rounded; r.IsZero() {
			c.Raised |= Clamped
		}
	}
	return r
}
