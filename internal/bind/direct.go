package bind

import (
	"context"
	"reflect"
	"runtime"
)

// direct returns a func from up to two of int, float64, string or bool, both alike, to one of those,
// with or without a context. For any other type it returns nil. For so small a call, reflect.MakeFunc
// would be half of the cost.
func (r Ref) direct(p *plan) any {
	sig := p.signature
	switch n := len(sig.params); {
	case sig.rest != nil || sig.result == nil || n > 2 || n == 2 && sig.params[0].typ != sig.params[1].typ:
		return nil
	case n == 0:
		return directFrom[int](r, sig)
	}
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
	call := func(ctx context.Context, a, b A) (zero R, err error) {
		frame := &struct {
			a, b   A
			result R
		}{a: a, b: b}
		in, result := [2]reflect.Value{reflect.ValueOf(&frame.a).Elem(), reflect.ValueOf(&frame.b).Elem()}, reflect.ValueOf(&frame.result).Elem()
		err = r.session.do(ctx, r.ticket, false, func(t *Thread) error { return r.call(ctx, t, sig, in[:], result) })
		if runtime.KeepAlive(r.pin); err != nil {
			return zero, err
		}
		return frame.result, nil
	}
	var unused A
	switch n := len(sig.params); {
	case sig.context && n == 0:
		return func(ctx context.Context) (R, error) { return call(ctx, unused, unused) }
	case sig.context && n == 1:
		return func(ctx context.Context, a A) (R, error) { return call(ctx, a, unused) }
	case sig.context:
		return call
	case n == 0:
		return func() (R, error) { return call(context.Background(), unused, unused) }
	case n == 1:
		return func(a A) (R, error) { return call(context.Background(), a, unused) }
	}
	return func(a, b A) (R, error) { return call(context.Background(), a, b) }
}
