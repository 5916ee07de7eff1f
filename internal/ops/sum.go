package ops

import (
	"math"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// Sum is the accumulator of sum(). Fused generator expressions keep its two fields in registers.
//
// Rounding is compensated (Neumaier) just where CPython's is, since the last digits show it. A sum passes
// through small ints, floats and complex numbers, in that order. An item that the stage cannot take is
// added plainly, and unless that leads to a later stage, so are all the rest.
type Sum struct {
	Total Value
	// Lost is what rounding has taken from a float Total, and 0.0 for a small int. For a complex Total,
	// which is already corrected, it is a tuple: the sum and the loss of the real parts, then of the
	// imaginary ones. It is None once compensation has ended.
	Lost Value
}

// Begin starts the sum from start.
func (s *Sum) Begin(t *Thread, start Value) error {
	switch start.Type().Layout {
	case object.StrType:
		return t.TypeError("sum() can't sum strings [use ''.join(seq) instead]")
	case object.BytesType, object.ByteArrayType:
		return t.TypeError("sum() can't sum %s [use b''.join(seq) instead]", start.Type().Layout.Name)
	}
	s.restart(t, start, intStage)
	return nil
}

type sumStage int

const (
	intStage sumStage = iota
	floatStage
	complexStage
	plainStage
)

// restart goes on from total, in the stage of its type if that is not before earliest.
func (s *Sum) restart(t *Thread, total Value, earliest sumStage) {
	s.Total, s.Lost = total, object.None
	switch zero := object.Float(0); {
	case total.IsInt() && earliest <= intStage, total.IsFloat() && earliest <= floatStage:
		s.Lost = zero
	case total.Type() == object.ComplexType && earliest <= complexStage:
		s.Lost = t.Tuple(object.Float(real(total.Complex())), zero, object.Float(imag(total.Complex())), zero)
	}
}

// Add adds v.
func (s *Sum) Add(t *Thread, v Value) error {
	next := plainStage
	switch {
	case s.Lost.IsNone():
	case s.Total.IsInt():
		if next = floatStage; v.IsInt() || v.IsBool() {
			next = intStage
		}
	case !s.Total.IsFloat():
		if v.Type() == object.ComplexType || v.IsA(object.IntType) || v.IsA(object.FloatType) {
			return s.addToComplex(t, v)
		}
	case v.IsFloat() || v.IsA(object.IntType):
		x, err := storedFloat(t, v)
		sum := compensated{s.Total.Float(), s.Lost.Float()}.plus(x)
		s.Total, s.Lost = object.Float(sum.total), object.Float(sum.lost)
		return err
	default:
		next = complexStage
	}
	s.Total, s.Lost = s.Result(), object.None
	total, err := Binary(t, bytecode.Add, s.Total, v)
	if err == nil {
		s.restart(t, total, next)
	}
	return err
}

func (s *Sum) addToComplex(t *Thread, v Value) error {
	parts := s.Lost.Tuple().Items
	re, im := compensated{parts[0].Float(), parts[1].Float()}, compensated{parts[2].Float(), parts[3].Float()}
	if v.Type() == object.ComplexType {
		re, im = re.plus(real(v.Complex())), im.plus(imag(v.Complex()))
	} else {
		x, err := storedFloat(t, v)
		if err != nil {
			return err
		}
		re = re.plus(x)
	}
	s.Total = t.Complex(complex(re.value(), im.value()))
	s.Lost = t.Tuple(object.Float(re.total), object.Float(re.lost), object.Float(im.total), object.Float(im.lost))
	return nil
}

// Result returns the sum so far.
func (s *Sum) Result() Value {
	if s.Total.IsFloat() && s.Lost.IsFloat() {
		return object.Float(compensated{s.Total.Float(), s.Lost.Float()}.value())
	}
	return s.Total
}

// storedFloat converts an int or a float, ignoring any __float__ of a subclass.
func storedFloat(t *Thread, v Value) (float64, error) {
	if v.IsFloat() {
		return v.Float(), nil
	}
	if n, ok := v.AsInt(); ok {
		return float64(n), nil
	}
	if n, ok := v.AsBig(); ok {
		v = t.BigInt(n)
	}
	return Float(t, v)
}

// compensated is a sum of floats, and what rounding has taken from it.
type compensated struct{ total, lost float64 }

func (c compensated) plus(x float64) compensated {
	larger, smaller := c.total, x
	if math.Abs(larger) < math.Abs(smaller) {
		larger, smaller = smaller, larger
	}
	sum := c.total + x
	return compensated{sum, c.lost + ((larger - sum) + smaller)}
}

func (c compensated) value() float64 {
	if c.lost != 0 && c.lost-c.lost == 0 { // adding 0 would lose the sign of -0.0, and an overflow leaves no finite loss
		return c.total + c.lost
	}
	return c.total
}
