package sequence

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Apply is fn(v), for a builtin that calls one function on many items, as map and sorted do.
func Apply(t *Thread, fn, v Value) (Value, error) {
	if fn.Kind() == object.KindFunction {
		return t.Engine.Call1(fn, v)
	}
	return applyOther(t, fn, v)
}

// applyOther goes straight to native code where it can.
func applyOther(t *Thread, fn, v Value) (result Value, err error) {
	var unary func(*Thread, Value) (Value, error)
	switch {
	case fn.Kind() == object.KindBuiltin || fn.Kind() == object.KindNativeMethod:
		unary = fn.Builtin().Unary
	case fn.Kind() == object.KindBoundMethod && fn.BoundMethod().Func.Kind() != object.KindBoundMethod:
		return Apply2(t, fn.BoundMethod().Func, fn.BoundMethod().Self, v)
	case fn == object.StrType.Value():
		unary = toStr
	case fn == object.IntType.Value() || fn == object.FloatType.Value() || fn == object.TupleType.Value():
		return Apply2(t, fn.Class().Special(object.NewSelf), fn, v) // these have no __init__
	}
	if unary == nil && fn.Kind() == object.KindBuiltin && t.EnterQuickly() {
		args, mark := t.PushArgs(1)
		args[0] = v
		result, err = fn.Builtin().Fn(t, args, nil)
		t.PopArgs(args, mark)
		t.Return(result)
		return result, err
	}
	if unary == nil || !t.EnterQuickly() {
		return t.Engine.Call1(fn, v)
	}
	mark := t.Hold(v)
	result, err = unary(t, v)
	t.Release(mark)
	t.Return(result)
	return result, err
}

// Apply2 is fn(a, b).
func Apply2(t *Thread, fn, a, b Value) (result Value, err error) {
	if fn.Kind() != object.KindBuiltin && fn.Kind() != object.KindNativeMethod || !t.EnterQuickly() {
		return t.Engine.Call2(fn, a, b)
	}
	if binary := fn.Builtin().Binary; binary != nil && a.IsShared() && b.IsShared() { // numbers need no holding
		result, err = binary(t, a, b)
		t.Return(result)
		return result, err
	}
	args, mark := t.PushArgs(2)
	args[0], args[1] = a, b
	result, err = fn.Builtin().Fn(t, args, nil)
	t.PopArgs(args, mark)
	t.Return(result)
	return result, err
}

func toStr(t *Thread, v Value) (Value, error) {
	s, err := ops.Str(t, v)
	return s.Value(), err
}
