package def

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// converter makes the Go argument for one parameter.
type converter[A any] = func(t *Thread, v Value) (A, error)

// A parameter converts its argument: directly if that is of the usual type.
type parameter[A any] struct {
	usual   object.Unboxer[A]
	convert converter[A]
	method  *object.Builtin // set if this is its self or cls
	isClass bool            // it is cls
}

// argument returns parameter i of s.
func argument[A any](s *signature, i int) *parameter[A] {
	p := &parameter[A]{usual: object.NewUnboxer[A](), convert: checkedArgument[A](s, i)}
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
	if p.usual.Accepts(v) {
		if m := p.method; m == nil || !p.isClass && v.Type() == m.Owner || p.isClass && v == m.Owner.Value() {
			return p.usual.Unbox(v), nil
		}
	}
	return p.convert(t, v)
}

func checkedArgument[A any](s *signature, i int) converter[A] {
	if i >= len(s.params) {
		panic("def: the Go function does not match " + s.builtin.Signature)
	}
	convert := plainArgument[A](s, i)
	if p := s.params[i]; p.optional && p.byDefault.IsNothing() {
		return func(t *Thread, v Value) (a A, err error) {
			if v.IsNothing() {
				return a, nil
			}
			return convert(t, v)
		}
	}
	if i > 0 || s.receiver == "" {
		return convert
	}
	return func(t *Thread, v Value) (a A, err error) {
		if v.Type() != s.builtin.Owner || s.receiver != "self" {
			if err := s.checkReceiver(t, v); err != nil {
				return a, err
			}
		}
		return convert(t, v)
	}
}

func plainArgument[A any](s *signature, i int) converter[A] {
	var convert any
	switch any((*A)(nil)).(type) {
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
		return objectArgument[A](s, i)
	}
	return convert.(converter[A])
}

func objectArgument[A any](s *signature, i int) converter[A] {
	var zero A
	if _, ok := any(zero).(object.Object); !ok {
		panic(fmt.Sprintf("def: %s cannot take a %T", s.builtin.Signature, zero))
	}
	allowsNone := s.params[i].byDefault.IsNone()
	return func(t *Thread, v Value) (A, error) {
		a, ok := object.Cast[A](v)
		if ok || allowsNone && v.IsNone() {
			return a, nil
		}
		wanted := strings.ToLower(reflect.TypeFor[A]().Elem().Name())
		if allowsNone {
			wanted += " or None"
		}
		return a, s.typeError(t, i, wanted, v)
	}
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
