package decimal

import (
	"github.com/coil/coil/internal/algo/decnum"
	"github.com/coil/coil/internal/object"
)

// A shortcut is one of decnum.Quick's operations.
type shortcut func(q *decnum.Quick, c *decnum.Context, a, b *num) bool

// operand points at the number in a Decimal, or puts a small int in room. For anything else it is nil.
func operand(v value, room *num) *num {
	if v.IsInt() {
		room.SetInt(v.Int())
		return room
	}
	if d, ok := object.As[decimal](v); ok {
		return &d.num
	}
	return nil
}

// operator gives a method that tries the shortcut, if there is one, and falls back on f. If reflected, self is on the right.
func (quick shortcut) operator(f formula, reflected bool) func(t *thread, self, other value) (value, error) {
	return func(t *thread, left, right value) (value, error) {
		if reflected {
			left, right = right, left
		}
		s := object.State[state](t)
		if in := s.unchanged(); in != nil && quick != nil {
			a, b := operand(left, &s.operands[0]), operand(right, &s.operands[1])
			if a != nil && b != nil && quick(&s.quick, &in.Context, a, b) && s.quick.Raised&in.traps == 0 {
				in.flags |= s.quick.Raised
				return s.quickResult(t, decimalType), nil
			}
		}
		return f.operate(t, left, right)
	}
}

// quickQuantize is self.quantize(exp) or self.quantize(exp, rounding), or gives nothing.
func quickQuantize(t *thread, self, exp, rounding value) value {
	s := object.State[state](t)
	in, a, b := s.unchanged(), operand(self, &s.operands[0]), operand(exp, &s.operands[1])
	if in == nil || a == nil || b == nil {
		return nothing
	}
	settings, ok := in.Context, true
	if !rounding.IsNone() {
		settings.Rounding, ok = roundingNamed(rounding)
	}
	if !ok || !s.quick.Quantize(&settings, a, b) || s.quick.Raised&in.traps != 0 {
		return nothing
	}
	in.flags |= s.quick.Raised
	return s.quickResult(t, decimalType)
}

func (s *state) quickResult(t *thread, cls *object.Type) value {
	if !s.quick.Result.IsShort() {
		return newDecimal(t, cls, s.quick.Result)
	}
	d := object.NewLeaf[decimal](t, cls)
	s.quick.CopyResult(&d.num)
	return d.Value()
}

// quickOrder compares a Decimal with a Decimal or a small int.
func quickOrder(t *thread, left, right value) (order int, ok bool) {
	s := object.State[state](t)
	if a, b := operand(left, &s.operands[0]), operand(right, &s.operands[1]); a != nil && b != nil {
		return s.quick.Cmp(a, b)
	}
	return 0, false
}

// quickly converts a small int or a short plain string, neither of which can signal; or it gives nothing.
func quickly(t *thread, cls *object.Type, v value) value {
	s := object.State[state](t)
	if v.IsInt() {
		s.quick.Result.SetInt(v.Int())
	} else if v.Kind() != object.KindStr || !s.quick.Parse(v.Str().String()) {
		return nothing
	}
	return s.quickResult(t, cls)
}
