package bind

import (
	"context"
	"reflect"
	"runtime"
)

// direct returns a func from one int, float64, string or bool to another, with or without a context, or
// nil for any other type. For so small a call, reflect.MakeFunc would be half of the cost.
func (r Ref) direct(p *plan) any {
	if sig := p.signature; len(sig.params) == 1 && sig.rest == nil && sig.result != nil {
		switch sig.params[0].typ {
		case reflect.TypeFor[int]():
			return directFrom[int](r, sig)
		case reflect.TypeFor[float64]():
			return directFrom[float64](r, sig)
		case reflect.TypeFor[string]():
			return directFrom[string](r, sig)
		case reflect.TypeFor[bool]():
			return directFrom[bool](r, sig)
		}
	}
	return nil
}

func directFrom[A any](r Ref, sig *signature) any {
	switch sig.result.typ {
	case reflect.TypeFor[int]():
		return directFunc[A, int](r, sig)
	case reflect.TypeFor[float64]():
		return directFunc[A, float64](r, sig)
	case reflect.TypeFor[string]():
		return directFunc[A, string](r, sig)
	case reflect.TypeFor[bool]():
		return directFunc[A, bool](r, sig)
	}
	return nil
}

func directFunc[A, R any](r Ref, sig *signature) any {
	call := func(ctx context.Context, arg A) (zero R, err error) {
		if ctx == nil {
			ctx = context.Background()
		}
		frame := &struct {
			arg    A
			result R
		}{arg: arg}
		in, result := [1]reflect.Value{reflect.ValueOf(&frame.arg).Elem()}, reflect.ValueOf(&frame.result).Elem()
		err = r.session.do(ctx, r.ticket, false, func(t *Thread) error { return r.call(ctx, t, sig, in[:], result) })
		if runtime.KeepAlive(r.pin); err != nil {
			return zero, err
		}
		return frame.result, nil
	}
	if sig.context {
		return call
	}
	return func(arg A) (R, error) { return call(context.Background(), arg) }
}
