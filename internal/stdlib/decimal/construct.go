package decimal

import (
	"strconv"
	"strings"

	"github.com/coil/coil/internal/algo/decnum"
	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func newDecimal(t *thread, cls *object.Type, n num) value {
	var d *decimal
	if size := n.Size(); size == 0 {
		d = object.NewLeaf[decimal](t, cls)
	} else {
		d = object.New[decimal](t, cls)
		t.Charge(size)
	}
	d.num = n
	return d.Value()
}

// asNum converts a Decimal or an int, the two types that operations take.
func asNum(v value) (num, bool) {
	if d, ok := object.As[decimal](v); ok {
		return d.num, true
	}
	if n, ok := v.AsInt(); ok {
		return decnum.FromInt(n), true
	}
	if n, ok := v.AsBig(); ok {
		return decnum.FromBig(n), true
	}
	return num{}, false
}

func unsupported(t *thread, v value) error {
	return t.TypeError("conversion from %s to Decimal is not supported", v.TypeName())
}

// operands converts up to three arguments of an operation.
func operands(t *thread, args ...value) (nums [3]num, _ error) {
	for i, v := range args {
		var ok bool
		if nums[i], ok = asNum(v); !ok {
			return nums, unsupported(t, v)
		}
	}
	return nums, nil
}

// construct is Decimal(v), which never rounds. It needs a context only to signal in.
func construct(t *thread, cls *object.Type, v, in value) (value, error) {
	object.State[state](t).constructed = true
	if !in.IsNone() {
		if _, err := chosen(t, in); err != nil {
			return nothing, err
		}
	}
	if cls == decimalType && v.Type() == cls {
		return v, nil
	}
	if d := quickly(t, cls, v); !d.IsNothing() {
		return d, nil
	}
	n, raised, err := convert(t, decnum.Widest(), v, true)
	if err == nil && raised&^decnum.Subnormal != 0 {
		if raised&(decnum.Rounded|decnum.Clamped) != 0 {
			n, raised = num{Form: decnum.QuietNaN}, decnum.InvalidOperation
		}
		var c *context
		if c, err = chosen(t, in); err == nil {
			err = c.signal(t, raised)
		}
	}
	return newDecimal(t, cls, n), err
}

// createDecimal is the constructor that rounds to a context.
func createDecimal(t *thread, c *context, v value) (value, error) {
	n, raised, err := convert(t, c.Context, v, false)
	if err == nil {
		err = c.signal(t, raised)
	}
	return newDecimal(t, decimalType, n), err
}

// convert reads anything that a constructor takes. If lenient, text may have spaces around it and
// underscores anywhere.
func convert(t *thread, settings decnum.Context, v value, lenient bool) (num, decnum.Condition, error) {
	if n, ok := asNum(v); ok {
		return under(t, settings, func(c *calc) num { return c.Adopt(n) })
	}
	if f, ok := v.AsFloat(); ok {
		n, raised, err := under(t, settings, func(c *calc) num { return c.Fit(c.FromFloat(f)) })
		return n, raised | decnum.FloatOperation, err
	}
	text, ok := v.AsString()
	t.Fuel -= len(text) >> 2
	switch {
	case ok && lenient:
		text = strings.ReplaceAll(strings.TrimFunc(text, ustr.IsSpace), "_", "")
	case v.IsA(object.TupleType) || v.IsA(object.ListType):
		var err error
		if text, err = tupleText(t, v); err != nil {
			return num{}, 0, err
		}
	case !ok:
		return num{}, 0, unsupported(t, v)
	}

	return under(t, settings, func(c *calc) num { return c.Parse(numfmt.ToASCII(text)) })
}

// tupleText spells out a (sign, digits, exponent) triple.
func tupleText(t *thread, v value) (string, error) {
	triple, err := ops.ToTuple(t, v)
	if err != nil {
		return "", err
	}
	if len(triple.Items) != 3 {
		return "", t.ValueError("argument must be a sequence of length 3")
	}
	sign, ok := triple.Items[0].AsInt()
	if !ok || sign != 0 && sign != 1 {
		return "", t.ValueError("sign must be an integer with the value 0 or 1")
	}
	digits, err := digitsText(t, triple.Items[1])
	if err != nil {
		return "", err
	}
	prefix, exponent := "+-"[sign:sign+1], triple.Items[2]
	switch form, isStr := exponent.AsString(); {
	case form == "F":
		return prefix + "Inf", nil
	case form == "n":
		return prefix + "NaN" + digits, nil
	case form == "N":
		return prefix + "sNaN" + digits, nil
	case isStr:
		return "", t.ValueError("string argument in the third position must be 'F', 'n' or 'N'")
	case !exponent.IsA(object.IntType):
		return "", t.ValueError("exponent must be an integer")
	}
	exp, err := ops.Int(t, exponent)
	return prefix + "0" + digits + "E" + strconv.Itoa(exp), err
}

func digitsText(t *thread, v value) (string, error) {
	invalid := func() error { return t.ValueError("coefficient must be a tuple of digits") }
	if !v.IsA(object.TupleType) && !v.IsA(object.ListType) {
		return "", invalid()
	}
	b := t.Builder()
	err := ops.Each(t, v, func(item value) error {
		n, ok := item.AsInt()
		if !ok || n < 0 || n > 9 {
			return invalid()
		}
		b.AddByte('0' + byte(n))
		return b.Err()
	})
	if err != nil {
		b.Discard()
		return "", err
	}
	return b.Text()
}

// fromNumber converts a Decimal, an int or a float exactly and without a signal.
func fromNumber(t *thread, v value) (num, error) {
	if f, ok := v.AsFloat(); ok {
		return exactly(t, func(c *calc) num { return c.FromFloat(f) })
	}
	nums, err := operands(t, v)
	return nums[0], err
}

func fromFloat(t *thread, v value) (num, error) {
	if !v.IsA(object.FloatType) && !v.IsA(object.IntType) {
		return num{}, t.TypeError("argument must be int or float")
	}
	return fromNumber(t, v)
}

// classMethod makes a constructor of a conversion.
func classMethod(read func(*thread, value) (num, error)) func(*thread, *object.Type, value) (value, error) {
	return func(t *thread, cls *object.Type, v value) (value, error) {
		n, err := read(t, v)
		d := newDecimal(t, decimalType, n)
		if err != nil || cls == decimalType {
			return d, err
		}
		return t.Call(cls.Value(), d)
	}
}
