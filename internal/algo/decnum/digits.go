package decnum

import (
	"bytes"
	"slices"
)

// Logb gives the exponent of the leading digit.
func (c *Calc) Logb(d Decimal) Decimal {
	switch r, ok := c.nan(d, d); {
	case ok:
		return r
	case d.Form == Infinite:
		return infinity(false)
	case d.IsZero():
		c.Raised |= DivisionByZero
		return infinity(true)
	}
	return c.Fit(FromInt(c.Adjusted(d)))
}

// count reads an operand that must have exponent 0 and a magnitude of at most limit.
func count(d Decimal, limit int64) (int64, bool) {
	ok := d.Form == Finite && d.Exp == 0 && d.coef.compare(nat{small: uint64(limit)}) <= 0
	return int64(d.sign()) * int64(d.coef.small), ok
}

// Scaleb adds b to the exponent of a.
func (c *Calc) Scaleb(a, b Decimal) Decimal {
	if r, ok := c.nan(a, b); ok {
		return r
	}
	n, ok := count(b, 2*(c.Emax+c.Prec))
	if !ok {
		return c.invalid(InvalidOperation)
	}
	if a.Form == Finite {
		a.Exp += n
	}
	return c.Fit(a)
}

// Shift moves the digits of a left by b places, within the precision.
func (c *Calc) Shift(a, b Decimal) Decimal { return c.move(a, b, false) }

// Rotate is Shift in which digits that leave at one end return at the other.
func (c *Calc) Rotate(a, b Decimal) Decimal { return c.move(a, b, true) }

func (c *Calc) move(a, b Decimal, rotate bool) Decimal {
	if r, ok := c.nan(a, b); ok {
		return r
	}
	n, ok := count(b, c.Prec)
	if !ok {
		return c.invalid(InvalidOperation)
	}
	left := n
	if n < 0 {
		left += c.Prec
	}
	_, a.coef = c.cut(a.coef, c.Prec)
	high, low := c.cut(a.coef, c.Prec-left)
	switch {
	case rotate:
		a.coef = c.add(c.shiftUp(low, left), high)
	case n < 0:
		a.coef = high
	default:
		a.coef = c.shiftUp(low, left)
	}
	return a
}

// And combines two numbers made of the digits 0 and 1, as do Or and Xor.
func (c *Calc) And(a, b Decimal) Decimal {
	return c.logical(a, b, func(x, y byte) byte { return x & y })
}

// Or is the digit-wise inclusive or.
func (c *Calc) Or(a, b Decimal) Decimal {
	return c.logical(a, b, func(x, y byte) byte { return x | y })
}

// Xor is the digit-wise exclusive or.
func (c *Calc) Xor(a, b Decimal) Decimal {
	return c.logical(a, b, func(x, y byte) byte { return x ^ y })
}

// Invert flips every digit within the precision.
func (c *Calc) Invert(d Decimal) Decimal {
	ones, _ := c.quoRem(c.pow10(c.Prec), nat{small: 9})
	return c.Xor(d, Decimal{coef: ones})
}

func (c *Calc) logical(a, b Decimal, op func(x, y byte) byte) Decimal {
	var texts [2][]byte // lowest digit first
	for i, d := range [...]Decimal{a, b} {
		texts[i] = c.appendNat(nil, d.coef)
		if d.Form != Finite || d.Neg || d.Exp != 0 || bytes.ContainsAny(texts[i], "23456789") {
			return c.invalid(InvalidOperation)
		}
		slices.Reverse(texts[i])
	}
	long, short := texts[0], texts[1]
	if len(long) < len(short) {
		long, short = short, long
	}
	long = long[:min(int64(len(long)), c.Prec)]
	for i := range long {
		other := byte('0')
		if i < len(short) {
			other = short[i]
		}
		long[i] = '0' | op(long[i], other)
	}
	slices.Reverse(long)
	return Decimal{coef: c.parseNat(string(long), "")}
}
