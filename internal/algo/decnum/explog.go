package decnum

import (
	"math"
	"math/big"
	"sync"

	"github.com/coil/coil/internal/algo/bigint"
	"github.com/coil/coil/internal/algo/meter"
)

// A fixed does arithmetic on integers that stand for multiples of 2**-bits. It carries enough bits
// beyond the digits asked for to absorb every truncation below.
type fixed struct {
	*Calc
	bits     uint
	halvings uint // how often an argument is halved, or rooted, before a series
}

// fixedFor gives a fixed that is good to places digits after the point.
func (c *Calc) fixedFor(places int64) fixed {
	check(c.Meter.Reserve(int(min(places, math.MaxInt/8) * 4)))
	halvings := uint(math.Sqrt(float64(places))) + 2
	return fixed{c, uint(places*10/3) + halvings + 48, halvings}
}

func (f fixed) unit() *big.Int { return must(bigint.Lsh(f.Meter, big.NewInt(1), uint64(f.bits))) }

func (f fixed) raise(x *big.Int) *big.Int { return must(bigint.Lsh(f.Meter, x, uint64(f.bits))) }

func (f fixed) times(x, y *big.Int) *big.Int {
	z := must(bigint.Mul(f.Meter, x, y))
	return z.Rsh(z, f.bits)
}

func (f fixed) floorDiv(x, y *big.Int) *big.Int {
	q, _, err := bigint.DivMod(f.Meter, x, y)
	check(err)
	return q
}

// scale gives x * 10**n, rounded down.
func (f fixed) scale(x *big.Int, n int64) *big.Int {
	if n >= 0 {
		return must(bigint.Mul(f.Meter, x, f.pow10(n).big()))
	}
	if -n > int64(x.BitLen()) {
		return new(big.Int)
	}
	return f.floorDiv(x, f.pow10(-n).big())
}

func (f fixed) from(d Decimal) *big.Int { return f.scale(f.raise(d.signedCoef()), d.Exp) }

// decimal gives x to places digits after the point.
func (f fixed) decimal(x *big.Int, places int64) Decimal {
	z := f.scale(x, places)
	d := FromBig(z.Rsh(z, f.bits))
	d.Exp = -places
	return d
}

// lnSmall gives the logarithm of x in [1, 10], as 2**k times that of its 2**k-th root.
func (f fixed) lnSmall(x *big.Int) *big.Int {
	roots := f.halvings / 2
	for range roots {
		x = must(bigint.Sqrt(f.Meter, f.raise(x)))
	}
	unit := f.unit()
	power := f.floorDiv(f.raise(new(big.Int).Sub(x, unit)), new(big.Int).Add(x, unit))
	square, total := f.times(power, power), new(big.Int)
	var term, n big.Int
	for i := int64(1); power.Sign() > 0; i += 2 {
		total.Add(total, term.Quo(power, n.SetInt64(i)))
		power = f.times(power, square)
	}
	return total.Lsh(total, roots+1)
}

// knownLn10 is worked out once, to enough bits for any usual precision.
var knownLn10 = sync.OnceValues(func() (*big.Int, uint) {
	f := (&Calc{Meter: meter.None{}}).fixedFor(250)
	return f.lnSmall(f.raise(big.NewInt(10))), f.bits
})

func (f fixed) ln10() *big.Int {
	if known, bits := knownLn10(); f.bits+32 <= bits {
		return new(big.Int).Rsh(known, bits-f.bits)
	}
	return f.lnSmall(f.raise(big.NewInt(10)))
}

// ln gives the logarithm of positive d. It loses as many digits as d's exponent has.
func (f fixed) ln(d Decimal) *big.Int {
	tens := f.Adjusted(d)
	d.Exp -= tens
	z := f.lnSmall(f.from(d))
	if tens != 0 {
		z.Add(z, must(bigint.Mul(f.Meter, f.ln10(), big.NewInt(tens))))
	}
	return z
}

// exp gives e**x to places+1 digits. It loses as many digits as x has before the point.
func (f fixed) exp(x *big.Int, places int64) Decimal {
	tens, x, err := bigint.DivMod(f.Meter, x, f.ln10())
	check(err)
	if !tens.IsInt64() || tens.Int64() > 3*MaxEmax || tens.Int64() < -3*MaxEmax {
		return outOfRange(tens.Sign() > 0)
	}
	total, n := new(big.Int), new(big.Int)
	for i, term := int64(1), f.unit(); term.Sign() > 0; i++ {
		total.Add(total, term)
		term = f.times(term, x)
		term.Quo(term.Rsh(term, f.halvings), n.SetInt64(i))
	}
	for range f.halvings {
		total = f.times(total, total)
	}
	d := f.decimal(total, places)
	d.Exp += tens.Int64()
	return d
}

// exponentDigits covers the digits that ln and exp lose.
const exponentDigits = 22

// outOfRange gives a number that overflows, or else underflows to nothing, in every context.
func outOfRange(large bool) Decimal {
	if large {
		return Decimal{coef: nat{small: 100}, Exp: 3 * MaxEmax}
	}
	return Decimal{coef: nat{small: 100}, Exp: -3 * MaxEmax}
}

// settle rounds an irrational number, half to even. estimate gives it to at least the digits asked
// for, within two units of the last; more are asked for until both ends of that span round alike.
func (c *Calc) settle(estimate func(digits int64) Decimal) Decimal {
	work := Calc{Context: c.Context, Meter: c.Meter}
	for extra := int64(6); ; extra *= 2 {
		d := estimate(c.Prec + extra)
		low, high := d, d
		low.coef, high.coef = c.sub(d.coef, nat{small: 2}), c.add(d.coef, nat{small: 2})
		if work.Cmp(work.fitEven(low), work.fitEven(high)) == 0 {
			return c.fitEven(c.withSticky(d))
		}
	}
}

// Exp gives e**d, rounded half to even.
func (c *Calc) Exp(d Decimal) Decimal {
	switch r, ok := c.nan(d, d); {
	case ok:
		return r
	case d.Form == Infinite && d.Neg:
		return Decimal{}
	case d.Form == Infinite:
		return d
	case d.IsZero():
		return FromInt(1)
	case c.Adjusted(d) >= 20:
		return c.fitEven(outOfRange(!d.Neg))
	}
	return c.settle(func(digits int64) Decimal {
		f := c.fixedFor(digits + exponentDigits)
		return f.exp(f.from(d), digits)
	})
}

// oddLog gives the logarithm of d, in any base, if that needs no work.
func (c *Calc) oddLog(d Decimal) (Decimal, bool) {
	switch r, ok := c.nan(d, d); {
	case ok:
		return r, true
	case d.IsZero():
		return infinity(true), true
	case d.Neg:
		return c.invalid(InvalidOperation), true
	}
	return d, d.Form == Infinite
}

// logZeros bounds the zeros after the point of the logarithm of positive d, which is not 1.
func (c *Calc) logZeros(d Decimal) int64 {
	work := c.with(3)
	return max(-work.Adjusted(work.Sub(d, FromInt(1))), 0) + 1
}

// Ln gives the natural logarithm, rounded half to even.
func (c *Calc) Ln(d Decimal) Decimal {
	if r, ok := c.oddLog(d); ok {
		return r
	}
	if c.Cmp(d, FromInt(1)) == 0 {
		return Decimal{}
	}
	return c.settle(func(digits int64) Decimal {
		places := digits + c.logZeros(d)
		f := c.fixedFor(places + exponentDigits)
		return f.decimal(f.ln(d), places)
	})
}

// Log10 gives the logarithm to base ten, rounded half to even.
func (c *Calc) Log10(d Decimal) Decimal {
	if r, ok := c.oddLog(d); ok {
		return r
	}
	if short := c.towardExp(d, c.Adjusted(d)); short.coef == natOne {
		return c.fitEven(FromInt(short.Exp))
	}
	return c.settle(func(digits int64) Decimal {
		places := digits + c.logZeros(d)
		f := c.fixedFor(places + exponentDigits)
		return f.decimal(f.floorDiv(f.raise(f.ln(d)), f.ln10()), places)
	})
}
