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
		*room = decnum.FromInt(v.Int())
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
	in, err := s.current(t)
	if err != nil {
		return nothing, err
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
	return newDecimal(t, decimalType, s.quick.Result), nil
}

// quickOrder compares a Decimal with a Decimal or a small int.
func quickOrder(t *thread, left, right value) (order int, ok bool) {
	s := object.State[state](t)
	if a, b := operand(left, &s.operands[0]), operand(right, &s.operands[1]); a != nil && b != nil {
		return s.quick.Cmp(a, b)
	}
	return 0, false
}

// quickly converts a small int or a short plain string, neither of which can signal.
func quickly(t *thread, v value) (num, bool) {
	if v.IsInt() {
		return decnum.FromInt(v.Int()), true
	}
	if q := &object.State[state](t).quick; v.Kind() == object.KindStr && q.Parse(v.Str().String()) {
		return q.Result, true
	}
	return num{}, false
}
