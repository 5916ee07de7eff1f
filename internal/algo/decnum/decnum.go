// Package decnum is decimal floating point, after the General Decimal Arithmetic specification.
//
// Operations are methods of a Calc, which collects the conditions that they raise; whether one is
// trapped is the caller's business. All long work is done by package bigint under the Calc's meter.
package decnum

import (
	"math/big"

	"github.com/coil/coil/internal/algo/meter"
)

// The limits of a Context. They leave room to add two exponents in an int64.
const (
	MaxPrec  = 999_999_999_999_999_999
	MaxEmax  = 999_999_999_999_999_999
	MinEmin  = -MaxEmax
	MinEtiny = MinEmin - (MaxPrec - 1)
)

// A Form says whether a Decimal is a number or a special value.
type Form uint8

// The forms of a Decimal.
const (
	Finite Form = iota
	Infinite
	QuietNaN
	SignalingNaN
)

// A Decimal is an immutable coefficient times ten to the power Exp. The zero value is 0.
// A NaN keeps its payload in the coefficient; special values have Exp 0.
type Decimal struct {
	coef nat
	Exp  int64
	Neg  bool
	Form Form
}

// A Condition is a set of exceptional conditions.
type Condition uint16

// The conditions. Those of Invalid are all signalled as an invalid operation.
const (
	InvalidOperation Condition = 1 << iota
	ConversionSyntax
	DivisionImpossible
	DivisionUndefined
	InvalidContext
	FloatOperation
	DivisionByZero
	Overflow
	Underflow
	Subnormal
	Inexact
	Rounded
	Clamped

	Invalid = InvalidOperation | ConversionSyntax | DivisionImpossible | DivisionUndefined | InvalidContext
)

// A Rounding is a way to drop digits.
type Rounding uint8

// The rounding modes.
const (
	Up Rounding = iota
	Down
	Ceiling
	Floor
	HalfUp
	HalfDown
	HalfEven
	ZeroFiveUp
)

// A Context sets the precision and range of results.
type Context struct {
	Prec, Emin, Emax int64
	Rounding         Rounding
	Clamp            bool
}

// Widest is the context in which only what cannot be represented at all is rounded.
func Widest() Context {
	return Context{Prec: MaxPrec, Emin: MinEmin, Emax: MaxEmax, Rounding: HalfEven}
}

// Etiny is the least exponent of a subnormal result.
func (c Context) Etiny() int64 { return c.Emin - c.Prec + 1 }

// Etop is the greatest exponent of a result with all its digits.
func (c Context) Etop() int64 { return c.Emax - c.Prec + 1 }

// A Calc does arithmetic in a context. Its methods may be called only under a deferred Catch.
type Calc struct {
	Context
	Meter  meter.Meter
	Raised Condition
	Quick  *Quick // if set, it is tried first for the four operations
}

// A halt carries a meter's error up to Catch, so that formulas need not check every step.
type halt struct{ err error }

// Catch, when deferred, stores the error with which a meter stopped a Calc.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case halt:
		*err = r.err
	default:
		panic(r)
	}
}

func check(err error) {
	if err != nil {
		panic(halt{err})
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

// with gives a Calc for intermediate results, of precision prec and the widest range.
func (c *Calc) with(prec int64) Calc {
	work := Calc{Context: Widest(), Meter: c.Meter, Quick: c.Quick}
	work.Prec = prec
	return work
}

func (c *Calc) invalid(why Condition) Decimal {
	c.Raised |= why
	return Decimal{Form: QuietNaN}
}

func infinity(neg bool) Decimal { return Decimal{Form: Infinite, Neg: neg} }

// FromInt gives n exactly.
func FromInt(n int64) Decimal {
	if n < 0 {
		return Decimal{coef: nat{small: -uint64(n)}, Neg: true}
	}
	return Decimal{coef: nat{small: uint64(n)}}
}

// FromBig gives n exactly, sharing its memory.
func FromBig(n *big.Int) Decimal {
	return Decimal{coef: natOf(new(big.Int).SetBits(n.Bits())), Neg: n.Sign() < 0}
}

// Size is the memory, in bytes, that d refers to.
func (d Decimal) Size() int {
	if d.coef.large == nil {
		return 0
	}
	return 32 + 8*cap(d.coef.large.Bits())
}

// IsNaN reports whether d is a NaN of either form.
func (d Decimal) IsNaN() bool { return d.Form >= QuietNaN }

// IsZero reports whether d is a zero of either sign.
func (d Decimal) IsZero() bool { return d.Form == Finite && d.coef.isZero() }

// WithSign gives d with the sign replaced.
func (d Decimal) WithSign(neg bool) Decimal {
	d.Neg = neg
	return d
}

// Adjusted gives the exponent of the leading digit, or 0 for a special value.
func (c *Calc) Adjusted(d Decimal) int64 {
	if d.Form != Finite {
		return 0
	}
	return d.Exp + c.digits(d.coef) - 1
}

// Class names the kind of d, as in "-Subnormal".
func (c *Calc) Class(d Decimal) string {
	name := "Normal"
	switch {
	case d.Form == QuietNaN:
		return "NaN"
	case d.Form == SignalingNaN:
		return "sNaN"
	case d.Form == Infinite:
		name = "Infinity"
	case d.IsZero():
		name = "Zero"
	case c.Adjusted(d) < c.Emin:
		name = "Subnormal"
	}
	if d.Neg {
		return "-" + name
	}
	return "+" + name
}

// nan gives the result of an operation if either operand is a NaN.
func (c *Calc) nan(a, b Decimal) (Decimal, bool) {
	if !a.IsNaN() && !b.IsNaN() {
		return a, false
	}
	if b.Form > a.Form {
		a = b
	}
	if a.Form == SignalingNaN {
		c.Raised |= InvalidOperation
	}
	a.Form = QuietNaN
	return c.Fit(a), true
}
