// Package number implements int, bool, float and complex.
//
// The VM and ops do simple arithmetic on unboxed numbers themselves; all the rest arrives here.
package number

import (
	"fmt"

	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type (
	value  = object.Value
	thread = object.Thread
	member = object.Member
)

var nothing value

// Define gives the number types their members.
func Define() {
	object.IntType.Define(intMembers)
	object.BoolType.Define(boolMembers)
	object.FloatType.Define(floatMembers)
	object.ComplexType.Define(complexMembers)
}

// An arithmetic computes a op b, or gives NotImplemented. One operand is of the type that it serves.
type arithmetic func(t *thread, op bytecode.Operator, a, b value) (value, error)

// operators defines the forward and reflected methods of each operator.
func operators(compute arithmetic, list ...bytecode.Operator) (members []member) {
	for _, op := range list {
		members = append(members,
			def.Func2(object.Forward(op).String()+"(self, value, /)", func(t *thread, self, other value) (value, error) {
				return compute(t, op, self, other)
			}),
			def.Func2(object.Reflected(op).String()+"(self, value, /)", func(t *thread, self, other value) (value, error) {
				return compute(t, op, other, self)
			}))
	}
	return members
}

// powers defines __pow__ and __rpow__.
func powers(power func(t *thread, a, b, mod value) (value, error)) []member {
	return []member{
		def.Func3("__pow__(self, value, mod=None, /)", power),
		def.Func3("__rpow__(self, value, mod=None, /)", func(t *thread, b, a, mod value) (value, error) {
			return power(t, a, b, mod)
		}),
	}
}

// Aliases defines methods without arguments that all do the same.
func Aliases[S, R any](fn func(*thread, S) (R, error), names ...string) (members []member) {
	for _, name := range names {
		members = append(members, def.Func1(name+"(self, /)", fn))
	}
	return members
}

func constant(v value) func(*thread, value) (value, error) {
	return func(*thread, value) (value, error) { return v, nil }
}

func divisionByZero(t *thread) error { return t.Raise(object.ZeroDivisionError, "division by zero") }

func overflow(t *thread, message string) error { return t.Raise(object.OverflowError, "%s", message) }

// textError turns the errors of packages fmtspec and numfmt into exceptions.
func textError(t *thread, err error) error {
	switch err := err.(type) {
	case numfmt.ValueError:
		return t.ValueError("%s", string(err))
	case numfmt.OverflowError:
		return overflow(t, string(err))
	}
	return err
}

// finishText makes a str of what package numfmt appended.
func finishText(t *thread, text []byte, err error) (value, error) {
	if err != nil {
		return nothing, textError(t, err)
	}
	return t.StrFromBytes(text), nil
}

// plainText is str(v), which is what an empty format specification gives.
func plainText(t *thread, v value) (value, error) {
	s, err := ops.Str(t, v)
	if err != nil {
		return nothing, err
	}
	return s.Value(), nil
}

// numberText gives the text of a str or bytes-like object, ready to parse, and pays for parsing it.
func numberText(t *thread, v value) (text string, ok bool) {
	if text, ok = v.AsString(); ok {
		text = numfmt.ToASCII(text)
	} else if b, isBytes := v.AsBytes(); isBytes {
		text, ok = string(b), true
	}
	t.Fuel -= len(text) >> 2
	return text, ok
}

// asClass gives the result of a class method: the exact number v, passed to cls if that is a subclass.
func asClass(t *thread, cls *object.Type, v value) (value, error) {
	if cls == v.Type() {
		return v, nil
	}
	return t.Call(cls.Value(), v)
}

// warnOfSubclass warns that a conversion method returned an instance of a subclass of want.
func warnOfSubclass(t *thread, method string, result value, want *object.Type) error {
	if result.Type() == want {
		return nil
	}
	return ops.Warn(t, object.DeprecationWarning, fmt.Sprintf("%s returned non-%s (type %s).  The ability to return an "+
		"instance of a strict subclass of %[2]s is deprecated, and may be removed in a future version of Python.",
		method, want.Name, result.TypeName()))
}
