package def

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A parameter converts its argument: directly if that is of the usual type.
//
// Each generic function that it calls adds a dictionary to the binary for each A, so what needs no A is in place.
type parameter[A any] struct {
	usual   object.Unboxer[A]
	method  *object.Builtin                     // set if this is its self or cls
	isClass bool                                // it is cls
	convert func(t *Thread, v Value) (A, error) // nil if A points at an object
	place   place
}

// A place is one parameter of a signature.
type place struct {
	s     *signature
	index int
}

// argument returns parameter i of s.
func argument[A any](s *signature, i int) *parameter[A] {
	p := &parameter[A]{usual: object.NewUnboxer[A](), place: place{s, i}}
	p.convert, _ = p.place.converter((*A)(nil)).(func(*Thread, Value) (A, error))
	if i == 0 && s.receiver != "" {
		p.method, p.isClass = s.builtin, s.receiver == "cls"
	}
	return p
}

// from converts one more argument, unless an earlier one failed.
func (p *parameter[A]) from(t *Thread, v Value, earlier error) (a A, err error) {
	if earlier != nil {
		return a, earlier
	}
	m := p.method
	if p.usual.Accepts(v) && (m == nil || !p.isClass && v.Type() == m.Owner || p.isClass && v == m.Owner.Value()) {
		return p.usual.Unbox(v), nil
	}
	if v.IsNothing() { // it was left out, and has no default
		return a, nil
	}
	if m != nil && (p.isClass || v.Type() != m.Owner) {
		if err := p.place.s.checkReceiver(t, v); err != nil {
			return a, err
		}
	}
	if p.convert != nil {
		return p.convert(t, v)
	}
	a, ok := object.Cast[A](v)
	if ok || v.IsNone() && p.place.allowsNone() {
		return a, nil
	}
	return a, p.place.refuse(t, v, a)
}

// converter takes a *A, and returns the function that makes an A of an argument, or nil if A points at an object.
func (p place) converter(pointer any) (convert any) {
	s, i := p.s, p.index
	if i >= len(s.params) {
		panic("def: the Go function does not match " + s.builtin.Signature)
	}
	switch pointer.(type) {
	case *Value:
		convert = func(_ *Thread, v Value) (Value, error) { return v, nil }
	case *int:
		convert = ops.Int
	case *int64:
		convert = func(t *Thread, v Value) (int64, error) {
			n, err := ops.Int(t, v)
			return int64(n), err
		}
	case *float64:
		convert = ops.Float
	case *bool:
		convert = ops.Truth
	case *string:
		convert = func(t *Thread, v Value) (string, error) {
			if text, ok := v.AsString(); ok {
				return text, nil
			}
			return "", s.typeError(t, i, "str", v)
		}
	case *[]byte:
		convert = func(t *Thread, v Value) ([]byte, error) {
			if b, ok := v.AsBytes(); ok {
				return b, nil
			}
			return nil, t.TypeError("a bytes-like object is required, not '%s'", v.TypeName())
		}
	default:
		if wanted := reflect.TypeOf(pointer).Elem(); wanted.Kind() != reflect.Pointer {
			panic(fmt.Sprintf("def: %s cannot take a %v", s.builtin.Signature, wanted))
		}
	}
	return convert
}

// allowsNone reports whether None stands for a nil pointer, as it does where it is the default.
func (p place) allowsNone() bool { return p.s.params[p.index].byDefault.IsNone() }

// refuse returns the error for v, which is not what the nil pointer wanted points at.
func (p place) refuse(t *Thread, v Value, wanted any) error {
	name := strings.ToLower(reflect.TypeOf(wanted).Elem().Name())
	if p.allowsNone() {
		name += " or None"
	}
	return p.s.typeError(t, p.index, name, v)
}

func (s *signature) typeError(t *Thread, i int, wanted string, v Value) error {
	which, got := " '"+s.params[i].name+"'", v.TypeName()
	if i < s.posOnly {
		if which = fmt.Sprint(" ", i+1-s.hidden()); len(s.params)-s.hidden() == 1 {
			which = ""
		}
	}
	if v.IsNone() {
		got = "None"
	}
	return t.TypeError("%s() argument%s must be %s, not %s", s.name(), which, wanted, got)
}

// result returns the function that makes a Python value of a Go result.
func result[R any]() func(*Thread, R) Value {
	var convert any
	switch any((*R)(nil)).(type) {
	case *Value:
		convert = func(_ *Thread, v Value) Value { return v.OrNone() }
	case *bool:
		convert = func(_ *Thread, b bool) Value { return object.Bool(b) }
	case *int:
		convert = func(_ *Thread, n int) Value { return object.Int(n) }
	case *int64:
		convert = func(_ *Thread, n int64) Value { return object.Int(n) }
	case *float64:
		convert = func(_ *Thread, f float64) Value { return object.Float(f) }
	case *string:
		convert = func(t *Thread, s string) Value { // a copy, as s may be part of a longer string
			if len(s) > 1024 {
				return t.Str(strings.Clone(s))
			}
			return t.Substr(s)
		}
	default:
		var zero R
		if _, ok := any(zero).(object.Object); !ok {
			panic(fmt.Sprintf("def: a native function cannot return a %T", zero))
		}
		return func(_ *Thread, r R) Value {
			if any(r) == any(zero) {
				return object.None
			}
			return any(r).(object.Object).Value()
		}
	}
	return convert.(func(*Thread, R) Value)
}
