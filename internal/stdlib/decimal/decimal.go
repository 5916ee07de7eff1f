package decimal

import (
	"math"
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/decnum"
	"github.com/coil/coil/internal/algo/fmtspec"
	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/number"
)

type decimal struct {
	object.Header
	num  num   `copy:"share"`
	hash int64 // 0 until known
}

var decimalType = object.Declare[decimal]("decimal.Decimal", object.ObjectType, object.Subclassable)

func (d *decimal) Trace(w *object.Walker) { w.Bytes(d.num.Size()) }

func (*decimal) Members() []member {
	same := func(_ *thread, v value) (value, error) { return v, nil }
	return slices.Concat(operators(), decimalOperations(), def.Comparisons(compare),
		number.Aliases(same, "__copy__", "conjugate", "canonical"),
		number.Aliases(toInt(decnum.Down), "__int__", "__trunc__"),
		[]member{
			def.Text("__doc__", "Decimal(value='0', context=None): an exact decimal number."),
			def.Func3("__new__(cls, /, value='0', context=None)", construct),
			def.Func2("from_float(cls, f, /)", classMethod(fromFloat)),
			def.Func2("from_number(cls, number, /)", classMethod(fromNumber)),
			def.Func1("__str__(self, /)", func(t *thread, d *decimal) (value, error) { return show(t, d, "", "") }),
			def.Func1("__repr__(self, /)", func(t *thread, d *decimal) (value, error) { return show(t, d, "Decimal('", "')") }),
			def.Func2("__format__(self, format_spec, /)", format),
			def.Func1("__hash__(self, /)", hash),
			def.Func1("__bool__(self, /)", func(_ *thread, d *decimal) (bool, error) { return !d.num.IsZero(), nil }),
			def.Func1("__float__(self, /)", toFloat),
			def.Func1("__complex__(self, /)", func(t *thread, d *decimal) (value, error) {
				f, err := toFloat(t, d)
				return t.Complex(complex(f, 0)), err
			}),
			def.Func1("__floor__(self, /)", toInt(decnum.Floor)),
			def.Func1("__ceil__(self, /)", toInt(decnum.Ceiling)),
			def.Func2("__round__(self, ndigits=..., /)", round),
			def.Func2("__deepcopy__(self, memo, /)", func(_ *thread, v, _ value) (value, error) { return v, nil }),
			def.Func1("__reduce__(self, /)", func(t *thread, d *decimal) (value, error) {
				text, err := show(t, d, "", "")
				return t.Tuple(d.Type().Value(), t.Tuple(text)), err
			}),
			def.Func1("adjusted(self, /)", func(t *thread, d *decimal) (int64, error) {
				return exactly(t, func(c *calc) int64 { return c.Adjusted(d.num) })
			}),
			def.Func1("as_integer_ratio(self, /)", ratio),
			def.Func1("as_tuple(self, /)", asTuple),
			def.Getter("real", same),
			def.Getter("imag", func(t *thread, _ value) (value, error) { return newDecimal(t, decimalType, num{}), nil }),
		})
}

func show(t *thread, d *decimal, before, after string) (value, error) {
	s := object.State[state](t)
	in, err := s.current(t)
	if err != nil {
		return nothing, err
	}
	buf := append(s.text[:0], before...)
	if d.num.IsShort() { // which is too little work to meter
		s.calc.Meter = meter.None{}
		return t.ASCIIFromBytes(append(s.calc.Append(buf, d.num, in.exponentLetter(), false), after...)).Value(), nil
	}
	text, err := exactly(t, func(c *calc) []byte { return c.Append(buf, d.num, in.exponentLetter(), false) })
	return t.StrFromBytes(append(text, after...)), err
}

func format(t *thread, d *decimal, text string) (value, error) {
	in, err := current(t)
	if err != nil {
		return nothing, err
	}
	t.Fuel -= len(text) >> 4
	spec, err := fmtspec.Parse(text, fmtspec.Float, "")
	switch spec.Type {
	case 0:
		spec.Type = rune(in.exponentLetter()) + 'g' - 'e'
	case 'n', 'N':
		spec.Type += 'g' - 'n'
	}
	// Unlike other numbers, a Decimal refuses the flag 0 after an alignment.
	aligned, zeroPad := 0, false
	if strings.Contains(text, "0") {
		aligned = strings.LastIndexAny(text, "<>=^") + 1
		zeroPad = strings.HasPrefix(strings.TrimLeft(text[aligned:], "+- z#"), "0")
	}
	if err != nil || !numfmt.IsFloatType(spec.Type) || zeroPad && aligned > 0 || int64(spec.Precision) > decnum.MaxPrec {
		return nothing, t.ValueError("invalid format string")
	}
	out, _, err := under(t, in.Context, func(c *calc) []byte { return c.Format(object.State[state](t).text[:0], d.num, spec, zeroPad) })
	return t.StrFromBytes(out), err
}

func hash(t *thread, d *decimal) (int64, error) {
	sign := 1 - 2*digit(d.num.Neg)
	switch d.num.Form {
	case decnum.SignalingNaN:
		return 0, t.TypeError("Cannot hash a signaling NaN value")
	case decnum.QuietNaN:
		return ops.IdentityHash(t, d.Value()), nil
	case decnum.Infinite:
		return object.HashFloat(math.Inf(int(sign))), nil
	}
	if d.hash != 0 {
		return d.hash, nil
	}
	h, err := exactly(t, func(c *calc) int64 { return object.HashInt(sign * int64(c.Residue(d.num, object.HashModulus))) })
	if err == nil && !d.Value().IsShared() {
		d.hash = h
	}
	return h, err
}

// Residue implements object.Rational.
func (d *decimal) Residue(t *thread, prime uint64) (residue uint64, finite bool, err error) {
	if d.num.Form != decnum.Finite {
		return 0, false, nil
	}
	residue, err = exactly(t, func(c *calc) uint64 { return c.Residue(d.num, prime) })
	if d.num.Neg {
		residue = (prime - residue) % prime
	}
	return residue, true, err
}

func toFloat(t *thread, d *decimal) (float64, error) {
	if d.num.Form == decnum.SignalingNaN {
		return 0, t.ValueError("cannot convert signaling NaN to float")
	}
	return exactly(t, func(c *calc) float64 { return c.Float(d.num) })
}

func checkFinite(t *thread, n num, goal string) error {
	if n.IsNaN() {
		return t.ValueError("cannot convert NaN to %s", goal)
	}
	if n.Form == decnum.Infinite {
		return t.Raise(object.OverflowError, "cannot convert Infinity to %s", goal)
	}
	return nil
}

func toInt(mode decnum.Rounding) func(*thread, *decimal) (value, error) {
	return func(t *thread, d *decimal) (value, error) {
		if n, ok := object.State[state](t).quick.Int(&d.num, mode); ok {
			return object.Int64(n), nil
		}
		if err := checkFinite(t, d.num, "integer"); err != nil {
			return nothing, err
		}
		return exactly(t, func(c *calc) value { return t.BigInt(c.Int(d.num, mode)) })
	}
}

func round(t *thread, d *decimal, ndigits value) (value, error) {
	if ndigits.IsNothing() {
		return toInt(decnum.HalfEven)(t, d)
	}
	if !ndigits.IsA(object.IntType) {
		return nothing, t.TypeError("optional arg must be an integer")
	}
	places, err := ops.Int(t, ndigits)
	if err != nil {
		return nothing, err
	}
	in, err := current(t)
	if err != nil {
		return nothing, err
	}
	s := object.State[state](t)
	if s.operands[0] = (num{Exp: -int64(places)}); s.quick.Quantize(&in.Context, &d.num, &s.operands[0]) {
		return s.quickResult(t, decimalType), in.signal(t, s.quick.Raised)
	}
	return evaluate(t, in, func(c *calc) num { return c.Quantize(d.num, num{Exp: -int64(places)}) })
}

func ratio(t *thread, d *decimal) (value, error) {
	if err := checkFinite(t, d.num, "integer ratio"); err != nil {
		return nothing, err
	}
	return exactly(t, func(c *calc) value {
		top, bottom := c.Ratio(d.num)
		return t.Tuple(t.BigInt(top), t.BigInt(bottom))
	})
}

func asTuple(t *thread, d *decimal) (value, error) {
	text, err := exactly(t, func(c *calc) []byte { return c.Digits(d.num) })
	if err == nil {
		err = t.ReserveValues(len(text))
	}
	if err != nil {
		return nothing, err
	}
	digits := t.NewTuple(len(text))
	for i, c := range text {
		digits.Items[i] = object.Int(c - '0')
	}
	exponent := object.Int64(d.num.Exp)
	if d.num.Form != decnum.Finite {
		exponent = object.ASCIIChar(" FnN"[d.num.Form])
	}
	return ops.CallImported(t, "decimal._tuple", "DecimalTuple", object.Int64(digit(d.num.Neg)), digits.Value(), exponent)
}
