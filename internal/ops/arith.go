package ops

import (
	"math"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// Binary is a op b.
func Binary(t *Thread, op bytecode.Operator, a, b Value) (Value, error) {
	v, err := TryBinary(t, op, a, b)
	if v == object.NotImplemented && err == nil {
		return nothing, unsupported(t, op, "", a, b)
	}
	return v, err
}

// InPlace is the result of a op= b.
func InPlace(t *Thread, op bytecode.Operator, a, b Value) (Value, error) {
	if method := a.Type().Special(object.InPlace(op)); !method.IsNothing() {
		if v, err := CallSpecial(t, method, a, b); v != object.NotImplemented || err != nil {
			return v, err
		}
	}
	v, err := TryBinary(t, op, a, b)
	if v == object.NotImplemented && err == nil {
		return nothing, unsupported(t, op, "=", a, b)
	}
	return v, err
}

// BinaryByMethod is the generic form of Binary or InPlace: it only calls the operands' methods.
func BinaryByMethod(t *Thread, op bytecode.Operator, inPlace bool, a, b Value) (v Value, err error) {
	v, suffix := object.NotImplemented, ""
	if inPlace {
		suffix = "="
		if method := a.Type().Special(object.InPlace(op)); !method.IsNothing() {
			v, err = CallSpecial(t, method, a, b)
		}
	}
	if v == object.NotImplemented && err == nil {
		v, err = Dispatch(t, op, a, b)
	}
	if v == object.NotImplemented && err == nil {
		return nothing, unsupported(t, op, suffix, a, b)
	}
	return v, err
}

// AfterForward finishes a op b, or a op= b, once a's method has declined.
func AfterForward(t *Thread, op bytecode.Operator, inPlace bool, a, b Value) (v Value, err error) {
	if v = object.NotImplemented; a.Type() != b.Type() {
		v, err = callOperator(t, b.Type().Special(object.Reflected(op)), b, a, nil)
	}
	if v != object.NotImplemented || err != nil {
		return v, err
	}
	if inPlace {
		return nothing, unsupported(t, op, "=", a, b)
	}
	return nothing, unsupported(t, op, "", a, b)
}

// TryBinary is Binary, returning NotImplemented if neither operand knows the other.
func TryBinary(t *Thread, op bytecode.Operator, a, b Value) (Value, error) {
	if a.Kind() <= object.KindFloat && b.Kind() <= object.KindFloat {
		if v := SmallArithmetic(op, a, b); !v.IsNothing() {
			return v, nil
		}
	}
	if op == bytecode.Add && a.Kind() == object.KindStr && b.Kind() == object.KindStr {
		return t.Concat(a.Str(), b.Str())
	}
	if cls := a.Type(); cls == b.Type() {
		if cls == object.IntType {
			if v := ExactArithmetic(t, op, a, b); !v.IsNothing() {
				return v, nil
			}
		}
		if method := cls.Special(object.Forward(op)); !method.IsNothing() {
			return CallSpecial(t, method, a, b)
		}
	}
	return Dispatch(t, op, a, b)
}

// Dispatch tries a's method for op and b's reflected one, in Python's order, each with any extra
// arguments. It returns NotImplemented if both decline.
func Dispatch(t *Thread, op bytecode.Operator, a, b Value, extra ...Value) (Value, error) {
	left, right := a.Type(), b.Type()
	forward, reflected := left.Special(object.Forward(op)), nothing
	if left != right {
		reflected = right.Special(object.Reflected(op))
	}
	if !reflected.IsNothing() && reflectedGoesFirst(op, left, right, forward, reflected) {
		if v, err := callOperator(t, reflected, b, a, extra); v != object.NotImplemented || err != nil {
			return v, err
		}
		reflected = nothing
	}
	if v, err := callOperator(t, forward, a, b, extra); v != object.NotImplemented || err != nil {
		return v, err
	}
	return callOperator(t, reflected, b, a, extra)
}

func reflectedGoesFirst(op bytecode.Operator, left, right *Type, forward, reflected Value) bool {
	if right.IsSubtype(left) {
		return reflected != left.Special(object.Reflected(op))
	}
	// Repetition is a last resort, after the other operand's own multiplication.
	return op == bytecode.Mul && reflected.Kind() == object.KindFunction && isSequence(left) && IsNative(forward, left.Layout)
}

func callOperator(t *Thread, method, self, other Value, extra []Value) (Value, error) {
	switch {
	case method.IsNothing():
		return object.NotImplemented, nil
	case !TakesSelf(method):
		bound, err := Bind(t, method, self, self.Type())
		if object.Raised(err, object.AttributeError) { // a descriptor says that there is no such method
			return object.NotImplemented, nil
		} else if err != nil {
			return nothing, err
		}
		return t.Call(bound, append([]Value{other}, extra...)...)
	case len(extra) > 0:
		return CallSpecial(t, method, self, other, extra[0])
	}
	return CallSpecial(t, method, self, other)
}

func isSequence(cls *Type) bool {
	switch cls.Layout {
	case object.StrType, object.ListType, object.TupleType, object.BytesType, object.ByteArrayType:
		return true
	}
	return false
}

func unsupported(t *Thread, op bytecode.Operator, suffix string, a, b Value) error {
	left, right := a.Type(), b.Type()
	switch {
	case op == bytecode.Add && (left.Layout == object.BytesType || left.Layout == object.ByteArrayType):
		return t.TypeError("can't concat %s to %s", b.TypeName(), a.TypeName())
	case op == bytecode.Add && isSequence(left):
		return t.TypeError("can only concatenate %s (not \"%s\") to %[1]s", left.Layout.Name, b.TypeName())
	case op == bytecode.Mul && isSequence(left):
		return t.TypeError("can't multiply sequence by non-int of type '%s'", b.TypeName())
	case op == bytecode.Mul && isSequence(right):
		return t.TypeError("can't multiply sequence by non-int of type '%s'", a.TypeName())
	}
	symbol := op.String() + suffix
	if symbol == "**" {
		symbol = "** or pow()"
	}
	return t.TypeError("unsupported operand type(s) for %s: '%s' and '%s'", symbol, a.TypeName(), b.TypeName())
}

// Unary is op v.
func Unary(t *Thread, op bytecode.UnaryOperator, v Value) (Value, error) {
	if op == bytecode.Not {
		truth, err := Truth(t, v)
		return object.Bool(!truth), err
	}
	if op == bytecode.Neg && v.IsFloat() {
		return object.Float(-v.Float()), nil
	}
	if op == bytecode.Neg && v.IsInt() && v.Int() != math.MinInt64 {
		return object.Int64(-v.Int()), nil
	}
	return UnaryByMethod(t, op, v)
}

// UnaryByMethod is the generic form of Unary.
func UnaryByMethod(t *Thread, op bytecode.UnaryOperator, v Value) (Value, error) {
	if op == bytecode.Not {
		truth, err := TruthByMethod(t, v)
		return object.Bool(!truth), err
	}
	method := v.Type().Special(object.Neg + object.Special(op))
	if method.IsNothing() {
		return nothing, t.TypeError("bad operand type for unary %s: '%s'", op, v.TypeName())
	}
	return CallSpecial(t, method, v)
}
