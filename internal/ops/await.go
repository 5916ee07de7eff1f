package ops

import (
	"github.com/coil/coil/internal/object"
)

// Awaitable returns the iterator that "await v" delegates to, or nothing if v cannot be awaited.
func Awaitable(t *Thread, v Value) (Value, error) {
	if IsCoroutine(v) {
		return v, nil
	}
	method := v.Type().Special(object.Await)
	if method.Absent() {
		return nothing, nil
	}
	it, err := CallSpecial(t, method, v)
	switch {
	case err != nil:
		return nothing, err
	case IsCoroutine(it):
		return nothing, t.TypeError("__await__() returned a coroutine")
	case !IsIterator(it):
		return nothing, t.TypeError("__await__() returned non-iterator of type '%s'", it.TypeName())
	}
	return it, nil
}

// IsCoroutine reports whether v is a coroutine, or a generator that types.coroutine made awaitable.
func IsCoroutine(v Value) bool {
	return v.Kind() == object.KindCoroutine || v.Kind() == object.KindGenerator && v.Generator().Func.IsAwaitable()
}

// Sender is a native iterator that takes sent values without making a StopIteration at its end.
type Sender interface {
	Send(t *Thread, v Value) (result Value, done bool, err error)
}

// Send is one step of "yield from it": the value yielded or, when done, the value returned.
func Send(t *Thread, it, v Value) (result Value, done bool, err error) {
	if it.Kind() == object.KindGenerator || it.Kind() == object.KindCoroutine {
		result, outcome, err := t.Engine.Resume(it.Generator(), v, nil)
		return result, outcome == object.Returned, err
	}
	if sender, ok := it.Native().(Sender); ok && it.Type().Flags&object.Heap == 0 {
		if err = t.Enter(); err != nil {
			return nothing, false, err
		}
		result, done, err = sender.Send(t, v)
		t.Leave()
		if err == nil {
			return result, done, nil
		}
	} else if method := it.Type().Special(object.Next); v.IsNone() && !method.IsNothing() {
		result, err = CallSpecial(t, method, it)
	} else {
		result, err = CallMethod(t, it, "send", v)
	}
	return Stopped(t, result, err)
}

// Stopped turns a StopIteration from an iterator's method into the value that it carries.
func Stopped(t *Thread, v Value, err error) (result Value, done bool, _ error) {
	if err != nil && object.Raised(err, object.StopIteration) {
		return err.(*object.Exception).StopValue(t), true, nil
	}
	return v, false, err
}

// Stop makes the StopIteration that carries a generator's result.
func Stop(t *Thread, result Value) error {
	if result.IsNone() {
		return t.NewException(object.StopIteration)
	}
	return t.NewException(object.StopIteration, result)
}

// AsyncStep is what the __anext__ of an async generator returns.
type AsyncStep interface {
	// MarkStarted says that the generator has been resumed for it already, and is awaiting something.
	MarkStarted()
}
