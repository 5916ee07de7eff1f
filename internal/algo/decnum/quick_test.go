package decnum

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/coil/coil/internal/algo/meter"
)

func randomText(r *rand.Rand) string {
	switch r.IntN(8) {
	case 0:
		return []string{"0", "-0", "0.00", "1", "100", "0.01", "Inf", "NaN", "-2", "5e-3", ".", "1.2.3", "-.5", "7."}[r.IntN(14)]
	case 1: // around a multiple of a word, where long division guesses wrong
		c := Calc{Context: Widest(), Meter: meter.None{}}
		n := c.Add(c.Pow(FromInt(2), FromInt(int64(64*r.IntN(5)+63+r.IntN(2)))), FromInt(r.Int64N(5)-2))
		return string(c.Append(nil, n, 'E', false))
	}
	alphabet := []string{"0123456789", "0123456789", "9", "09", "05"}[r.IntN(5)]
	text := []byte("-")[:r.IntN(2)]
	for range 1 + r.IntN([]int{3, 8, 21, 42, 170}[r.IntN(5)]) {
		text = append(text, alphabet[r.IntN(len(alphabet))])
	}
	if r.IntN(4) == 0 {
		return string(text) + ".25"
	}
	return string(text) + "e" + strconv.Itoa(r.IntN([]int{4, 40, 400}[r.IntN(3)])*(r.IntN(3)-1))
}

func TestQuickAgreesWithCalc(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var q Quick
	taken := map[string]int{}
	for range 20_000 {
		context := Context{Prec: []int64{1, 3, 9, 19, 20, 28, 38, 50, 150, 400}[r.IntN(10)], Rounding: Rounding(r.IntN(8)), Clamp: r.IntN(4) == 0}
		context.Emax = []int64{60, 999999, 999999}[r.IntN(3)]
		context.Emin = -context.Emax
		textA, textB := randomText(r), randomText(r)
		a, b := parse(textA), parse(textB)
		check := func(name string, accepted bool, generic func(*Calc, Decimal, Decimal) Decimal) {
			if !accepted {
				return
			}
			taken[name]++
			c := Calc{Context: context, Meter: meter.None{}}
			want := generic(&c, a, b)
			if got := q.Result; got.coef.compare(want.coef) != 0 || got.Exp != want.Exp || got.Neg != want.Neg || got.Form != want.Form || q.Raised != c.Raised {
				t.Fatalf("%s(%s, %s) in %+v: got %s raising %b, want %s raising %b", name, textA, textB, context,
					c.Append(nil, got, 'E', false), q.Raised, c.Append(nil, want, 'E', false), c.Raised)
			}
		}
		check("Add", q.Add(&context, &a, &b), (*Calc).Add)
		check("Sub", q.Sub(&context, &a, &b), (*Calc).Sub)
		check("Mul", q.Mul(&context, &a, &b), (*Calc).Mul)
		check("Div", q.Div(&context, &a, &b), (*Calc).Div)
		check("DivInt", q.DivInt(&context, &a, &b), (*Calc).DivInt)
		check("Rem", q.Rem(&context, &a, &b), (*Calc).Rem)
		check("Plus", q.Plus(&context, &a, nil), unary((*Calc).Plus))
		check("Minus", q.Minus(&context, &a, nil), unary((*Calc).Minus))
		check("Abs", q.Abs(&context, &a, nil), unary((*Calc).Abs))
		check("Quantize", q.Quantize(&context, &a, &b), (*Calc).Quantize)
		check("Parse", q.Parse(textA), func(*Calc, Decimal, Decimal) Decimal { return a })
		order, ok := q.Cmp(&a, &b)
		q.Result, q.Raised = FromInt(int64(order)), 0
		check("Cmp", ok, (*Calc).Compare)
		whole, ok := q.Int(&a, context.Rounding)
		q.Result, q.Raised = FromInt(whole), 0
		check("Int", ok, func(c *Calc, a, _ Decimal) Decimal { return FromBig(c.Int(a, c.Rounding)) })
	}
	for _, name := range []string{"Add", "Sub", "Mul", "Div", "DivInt", "Rem", "Plus", "Minus", "Abs", "Quantize", "Parse", "Cmp", "Int"} {
		if taken[name] < 1000 {
			t.Errorf("%s took only %d cases", name, taken[name])
		}
	}
}
