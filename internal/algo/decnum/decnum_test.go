package decnum

import (
	"errors"
	"testing"

	"github.com/coil/coil/internal/algo/meter"
)

func parse(s string) Decimal {
	c := Calc{Context: Widest(), Meter: meter.None{}}
	return c.Parse(s)
}

func unary(op func(*Calc, Decimal) Decimal) func(*Calc, Decimal, Decimal) Decimal {
	return func(c *Calc, a, _ Decimal) Decimal { return op(c, a) }
}

func TestOperations(t *testing.T) {
	const lost = Inexact | Rounded
	for _, test := range []struct {
		op         func(*Calc, Decimal, Decimal) Decimal
		a, b, want string
		raised     Condition
	}{
		{(*Calc).Add, "1.10", "2.2", "3.30", 0},
		{(*Calc).Sub, "1", "1e-999999999", "1.00000000", lost},
		{(*Calc).Mul, "9e99", "10", "Infinity", Overflow | lost},
		{(*Calc).Mul, "1.5e-99", "1e-8", "2E-107", Underflow | Subnormal | lost},
		{(*Calc).Div, "2", "3", "0.666666667", lost},
		{(*Calc).Div, "2.40", "2", "1.20", 0},
		{(*Calc).DivInt, "1e20", "3", "NaN", DivisionImpossible},
		{(*Calc).RemNear, "10", "6", "-2", 0},
		{(*Calc).Quantize, "2.665", "0.01", "2.66", lost},
		{(*Calc).Pow, "2", "-3", "0.125", 0},
		{(*Calc).Pow, "4", "0.5", "2.00000000", lost},
		{unary((*Calc).Sqrt), "2", "0", "1.41421356", lost},
		{unary((*Calc).Exp), "1", "0", "2.71828183", lost},
		{unary((*Calc).Ln), "0.5", "0", "-0.693147181", lost},
		{unary((*Calc).Log10), "1000", "0", "3", 0},
	} {
		c := Calc{Context: Context{Prec: 9, Emin: -99, Emax: 99, Rounding: HalfEven}, Meter: meter.None{}}
		got := string(c.Append(nil, test.op(&c, parse(test.a), parse(test.b)), 'E', false))
		if got != test.want || c.Raised != test.raised {
			t.Errorf("%s, %s: got %s raising %b, want %s raising %b", test.a, test.b, got, c.Raised, test.want, test.raised)
		}
	}
}

type tight struct{ meter.None }

var errFull = errors.New("full")

func (tight) Reserve(n int) error {
	if n < 0 || n > 1<<20 {
		return errFull
	}
	return nil
}

func TestHugePrecisionCostsOnlyWhenUsed(t *testing.T) {
	divide := func(a, b string) (err error) {
		defer Catch(&err)
		c := Calc{Context: Widest(), Meter: tight{}}
		c.Div(parse(a), parse(b))
		return nil
	}
	if err := divide("1", "1024"); err != nil {
		t.Errorf("1/1024: %v", err)
	}
	if err := divide("1", "3"); !errors.Is(err, errFull) {
		t.Errorf("1/3: %v", err)
	}
}
