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

// try gives the result in the current context, with another rounding unless that is absent; or nothing.
func (quick shortcut) try(t *thread, left, right, rounding value) (value, error) {
	s := object.State[state](t)
	in := s.unchanged()
	if in == nil {
		var err error
		if in, err = s.current(t); err != nil {
			return nothing, err
		}
	}
	a, b, settings := operand(left, &s.operands[0]), operand(right, &s.operands[1]), &in.Context
	if !rounding.Absent() {
		mode, ok := roundingNamed(rounding)
		if !ok {
			return nothing, nil
		}
		s.calc.Context, settings = in.Context, &s.calc.Context
		settings.Rounding = mode
	}
	if a == nil || b == nil || !quick(&s.quick, settings, a, b) {
		return nothing, nil
	}
	if in.flags |= s.quick.Raised; s.quick.Raised&in.traps != 0 {
		return nothing, in.signal(t, s.quick.Raised)
	}
	return s.quickResult(t, decimalType), nil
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
