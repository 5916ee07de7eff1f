package decnum

import (
	"math/big"

	"github.com/coil/coil/internal/algo/bigint"
)

// parity reports whether d is a whole number, and whether an odd one.
func (c *Calc) parity(d Decimal) (whole, odd bool) {
	if d.Form != Finite || d.Exp > 0 {
		return d.Form == Finite, false
	}
	d, inexact := c.rescale(d, 0, Down)
	return !inexact, !inexact && d.coef.isOdd()
}

// Pow gives x ** y, correctly rounded in almost all cases. It is exact only for whole y.
func (c *Calc) Pow(x, y Decimal) Decimal {
	if r, ok := c.nan(x, y); ok {
		return r
	}
	whole, odd := c.parity(y)
	neg := x.Neg && odd
	size := x.WithSign(false)
	order := c.Cmp(size, FromInt(1))
	grows := (order > 0) != y.Neg
	switch {
	case x.IsZero() && y.IsZero(), x.Neg && !x.IsZero() && !whole:
		return c.invalid(InvalidOperation)
	case y.IsZero():
		return FromInt(1)
	case order == 0:
		return c.powOfOne(size, y, whole).WithSign(neg)
	case x.IsZero() || x.Form == Infinite || y.Form == Infinite:
		if grows {
			return infinity(neg)
		}
		return Decimal{Neg: neg}
	case c.Adjusted(y) >= 20 && c.Adjusted(y)-c.logZeros(size) >= 20:
		return c.Fit(outOfRange(grows).WithSign(neg))
	case whole:
		return c.Fit(c.powWhole(size, y, grows).WithSign(neg))
	}
	// Rounding off the uncertain digits first lets a result such as 4 ** 0.5 come out as 2.000.
	digits := max(c.Prec, c.digits(x.coef)) + 23
	f := c.fixedFor(digits + 4 + 2*exponentDigits + max(c.Adjusted(y), 0))
	r := f.exp(f.scale(must(bigint.Mul(c.Meter, f.ln(x), y.signedCoef())), y.Exp), digits+4)
	r, _ = c.rescale(r, c.Adjusted(r)+1-digits, HalfEven)
	r = c.Fit(r)
	if c.Raised |= Inexact | Rounded; c.Raised&Subnormal != 0 {
		c.Raised |= Underflow
	}
	return r
}

// powOfOne gives 1, with as many zeros after the point as multiplying x out would leave.
func (c *Calc) powOfOne(x, y Decimal, whole bool) Decimal {
	zeros := c.Prec - 1
	if !whole {
		c.Raised |= Inexact | Rounded
	} else if y.Neg {
		zeros = 0
	} else if wanted := c.exactProduct(y, FromInt(-x.Exp)); c.Cmp(wanted, FromInt(zeros)) > 0 {
		c.Raised |= Rounded
	} else {
		zeros = c.Int(wanted, Down).Int64()
	}
	return Decimal{coef: c.pow10(zeros), Exp: -zeros}
}

// powWhole multiplies positive x out, with guard digits for the number of roundings.
func (c *Calc) powWhole(x, y Decimal, grows bool) Decimal {
	work := c.with(c.Prec + c.Adjusted(y) + 3)
	if y.Neg {
		work.Prec++
		x = work.Div(FromInt(1), x)
	}
	n := c.Int(y.WithSign(false), Down)
	r := x
	for i := n.BitLen() - 2; i >= 0 && r.Form == Finite && !r.IsZero(); i-- {
		if r = work.Mul(r, r); n.Bit(i) == 1 {
			r = work.Mul(r, x)
		}
	}
	if r.Form != Finite || r.IsZero() {
		return outOfRange(grows)
	}
	c.Raised |= work.Raised & (Inexact | Rounded)
	return r
}

// PowMod gives x ** y % modulus exactly, for whole numbers.
func (c *Calc) PowMod(x, y, modulus Decimal) Decimal {
	first := x
	if y.Form > x.Form {
		first = y
	}
	if r, ok := c.nan(first, modulus); ok {
		return r
	}
	wholeX, _ := c.parity(x)
	wholeY, odd := c.parity(y)
	wholeModulus, _ := c.parity(modulus)
	if !wholeX || !wholeY || !wholeModulus || modulus.IsZero() || c.Adjusted(modulus) >= c.Prec ||
		y.sign() < 0 || x.IsZero() && y.IsZero() {
		return c.invalid(InvalidOperation)
	}
	m := c.Int(modulus.WithSign(false), Down)
	x, y = c.ToIntegral(x), c.ToIntegral(y)
	ten := big.NewInt(10)
	scale := must(bigint.PowMod(c.Meter, ten, big.NewInt(x.Exp), m))
	r := must(bigint.PowMod(c.Meter, c.mul(x.coef, natOf(scale)).big(), y.coef.big(), m))
	for range y.Exp {
		check(c.Meter.Spend(1))
		r = must(bigint.PowMod(c.Meter, r, ten, m))
	}
	return Decimal{coef: natOf(r), Neg: x.Neg && odd}
}
