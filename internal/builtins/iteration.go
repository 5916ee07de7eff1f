package builtins

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func iterationFunctions() []object.Member {
	return []object.Member{
		def.Fast(def.Func2("iter(object, sentinel=..., /)", iter), func(t *Thread, args []Value) (Value, error) {
			if len(args) != 1 {
				return nothing, nil
			}
			return ops.Iter(t, args[0])
		}),
		def.Fast(def.Func2("next(iterator, default=..., /)", next), func(t *Thread, args []Value) (Value, error) {
			switch len(args) {
			case 1:
				return next(t, args[0], nothing)
			case 2:
				return next(t, args[0], args[1])
			}
			return nothing, nil
		}),
		def.Func1("aiter(async_iterable, /)", aiter),
		def.Func2("anext(aiterator, default=..., /)", anext),
	}
}

func iter(t *Thread, v, sentinel Value) (Value, error) {
	if sentinel.IsNothing() {
		return ops.Iter(t, v)
	}
	if !ops.IsCallable(v) {
		return nothing, t.TypeError("iter(v, w): v must be callable")
	}
	it := object.New[callIterator](t, callIteratorType)
	it.fn, it.sentinel = v, sentinel
	return it.Value(), nil
}

// next without a default lets the iterator's own StopIteration through, with its value.
func next(t *Thread, it, byDefault Value) (Value, error) {
	if !byDefault.IsNothing() {
		v, err := ops.Next(t, it)
		if v.IsNothing() {
			return byDefault, err
		}
		return v, err
	}
	if it.Kind() == object.KindGenerator {
		v, outcome, err := t.Engine.Resume(it.Generator(), object.None, nil)
		if err == nil && outcome == object.Returned {
			return nothing, ops.Stop(t, v)
		}
		return v, err
	}
	if native := it.Type().NativeNext(); native != nil {
		if err := t.Enter(); err != nil {
			return nothing, err
		}
		v, err := native(t, it.Pointer())
		if t.Leave(); v.IsNothing() && err == nil {
			err = t.NewException(object.StopIteration)
		}
		return v, err
	}
	if !ops.IsIterator(it) {
		return nothing, t.TypeError("'%s' object is not an iterator", it.TypeName())
	}
	return ops.CallSpecial(t, it.Type().Special(object.Next), it)
}

type callIterator struct {
	object.Header
	fn, sentinel Value // nothing once exhausted
}

var callIteratorType = object.DeclareIterator[callIterator]("callable_iterator", 0)

func (it *callIterator) Trace(w *object.Walker) { w.Add(it.fn, it.sentinel) }

func (it *callIterator) Next(t *Thread) (Value, error) {
	if it.fn.IsNothing() {
		return nothing, nil
	}
	v, err := t.Call(it.fn)
	ended := it.fn.IsNothing()
	if object.Raised(err, object.StopIteration) {
		ended, err = true, nil
	} else if err == nil && !ended {
		ended, err = t.Equal(it.sentinel, v)
	}
	if ended {
		it.fn, it.sentinel, v = nothing, nothing, nothing
	}
	return v, err
}

func aiter(t *Thread, v Value) (Value, error) {
	method := v.Type().Special(object.AIter)
	if method.IsNothing() {
		return nothing, t.TypeError("'%s' object is not an async iterable", v.TypeName())
	}
	it, err := ops.CallSpecial(t, method, v)
	if err == nil && it.Type().Special(object.ANext).IsNothing() {
		err = t.TypeError("aiter() returned not an async iterator of type '%s'", it.TypeName())
	}
	return it, err
}

func anext(t *Thread, it, byDefault Value) (Value, error) {
	method := it.Type().Special(object.ANext)
	if method.IsNothing() {
		return nothing, t.TypeError("'%s' object is not an async iterator", it.TypeName())
	}
	awaitable, err := ops.CallSpecial(t, method, it)
	if err != nil || byDefault.IsNothing() {
		return awaitable, err
	}
	a := object.New[defaulted](t, defaultedType)
	a.awaitable, a.byDefault = awaitable, byDefault
	return a.Value(), nil
}

// defaulted is an awaitable that gives a default in place of StopAsyncIteration.
type defaulted struct {
	object.Header
	awaitable, byDefault Value
	delegate             Value // what awaiting runs, once that has begun
}

var defaultedType = object.DeclareIterator[defaulted]("anext_awaitable", 0)

func (a *defaulted) Trace(w *object.Walker) { w.Add(a.awaitable, a.byDefault, a.delegate) }

func (a *defaulted) begin(t *Thread) error {
	if !a.delegate.IsNothing() {
		return nil
	}
	delegate, err := ops.Awaitable(t, a.awaitable)
	if a.delegate = delegate; delegate.IsNothing() && err == nil {
		err = t.TypeError("'%s' object can't be awaited", a.awaitable.TypeName())
	}
	return err
}

// Send implements ops.Sender.
func (a *defaulted) Send(t *Thread, v Value) (result Value, done bool, err error) {
	if err := a.begin(t); err != nil {
		return nothing, false, err
	}
	result, done, err = ops.Send(t, a.delegate, v)
	if object.Raised(err, object.StopAsyncIteration) {
		return a.byDefault, true, nil
	}
	return result, done, err
}

func sendDefaulted(t *Thread, a *defaulted, v Value) (Value, error) {
	result, done, err := a.Send(t, v)
	if done && err == nil {
		return nothing, ops.Stop(t, result)
	}
	return result, err
}

func (a *defaulted) Next(t *Thread) (Value, error) { return sendDefaulted(t, a, object.None) }

func (a *defaulted) forward(t *Thread, method string, args ...Value) (Value, error) {
	if err := a.begin(t); err != nil {
		return nothing, err
	}
	v, err := ops.CallMethod(t, a.delegate, method, args...)
	if object.Raised(err, object.StopAsyncIteration) {
		err = ops.Stop(t, a.byDefault)
	}
	return v, err
}

func (*defaulted) Members() []object.Member {
	return []object.Member{
		def.Func1("__await__(self, /)", func(_ *Thread, self Value) (Value, error) { return self, nil }),
		def.Func2("send(self, arg, /)", sendDefaulted),
		def.Func2("throw(self, /, *args)", func(t *Thread, a *defaulted, args *object.Tuple) (Value, error) {
			return a.forward(t, "throw", args.Items...)
		}),
		def.Func1("close(self, /)", func(t *Thread, a *defaulted) (Value, error) { return a.forward(t, "close") }),
	}
}
