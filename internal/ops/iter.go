package ops

import (
	"errors"

	"github.com/coil/coil/internal/object"
)

// IsIterable reports whether v's class offers a way to iterate.
func IsIterable(v Value) bool {
	if method := v.Type().Special(object.Iter); !method.IsNothing() {
		return !method.IsNone()
	}
	return !v.Type().Special(object.GetItem).IsNothing()
}

// IsIterator reports whether v has a __next__.
func IsIterator(v Value) bool { return !v.Type().Special(object.Next).IsNothing() }

// Iter is iter(v).
func Iter(t *Thread, v Value) (Value, error) {
	if v.Kind() == object.KindGenerator || v.Type().Has(object.OwnIterator) {
		return v, nil
	}
	method := v.Type().Special(object.Iter)
	if method.Absent() {
		if !IsIterable(v) {
			return nothing, t.RaiseJoined(object.TypeError, "'", v.TypeName(), "' object is not iterable")
		}
		it := object.New[indexIterator](t, indexIteratorType)
		it.sequence = v
		return it.Value(), nil
	}
	it, err := CallSpecial(t, method, v)
	if err == nil && it.Kind() != object.KindGenerator && !IsIterator(it) {
		err = t.TypeError("iter() returned non-iterator of type '%s'", it.TypeName())
	}
	return it, err
}

// Next is next(it), or nothing at the end.
func Next(t *Thread, it Value) (Value, error) {
	if it.Kind() == object.KindGenerator {
		return t.Engine.Advance(it.Generator())
	}
	var v Value
	var err error
	if next := it.Type().NativeNext(); next != nil {
		if !t.EnterQuickly() {
			if err = t.Enter(); err != nil {
				return nothing, err
			}
		}
		v, err = next(t, it.Pointer())
		t.Return(v)
	} else if method := it.Type().Special(object.Next); method.IsNothing() {
		return nothing, t.TypeError("'%s' object is not an iterator", it.TypeName())
	} else {
		v, err = CallSpecial(t, method, it)
	}
	if err == nil {
		return v, nil
	}
	return nothing, UnlessStop(err)
}

// UnlessStop returns err, or nil if that is the StopIteration that ends a loop.
func UnlessStop(err error) error {
	if object.Raised(err, object.StopIteration) {
		err.(*object.Exception).Raised = false
		return nil
	}
	return err
}

// A PairIterator can give its next item, a tuple of two, without making it. a is nothing at the end.
// If it declines, it does so always, and has done nothing.
type PairIterator interface {
	NextPair(t *Thread) (a, b Value, ok bool, err error)
}

// Break, returned by the visitor of Each, ends the loop without an error.
var Break = errors.New("break") //nolint:staticcheck // a control signal like fs.SkipAll, not a failure

// Each calls visit with every item of an iterable.
func Each(t *Thread, iterable Value, visit func(Value) error) error {
	mark := t.Hold(iterable)
	err := each(t, iterable, mark, visit)
	t.Release(mark)
	if err == Break {
		return nil
	}
	return err
}

func each(t *Thread, iterable Value, mark int, visit func(Value) error) error {
	if items := ItemsOf(iterable); items != nil {
		for i := 0; i < len(*items); i++ {
			if err := visit((*items)[i]); err != nil {
				return err
			}
			if err := t.Spend(1); err != nil {
				return err
			}
		}
		return nil
	}
	it, err := Iter(t, iterable)
	if err != nil {
		return err
	}
	t.Rehold(mark, it)
	for err == nil {
		var v Value
		if v, err = Next(t, it); v.IsNothing() {
			break
		}
		err = visit(v)
	}
	return err
}

// ItemsOf returns the items of an exact list or tuple, and nil for anything else.
func ItemsOf(v Value) *[]Value {
	switch v.Kind() {
	case object.KindList:
		return &v.List().Items
	case object.KindTuple:
		return &v.Tuple().Items
	}
	return nil
}

// Len is len(v).
func Len(t *Thread, v Value) (int, error) {
	switch v.Kind() {
	case object.KindList:
		return len(v.List().Items), nil
	case object.KindTuple:
		return len(v.Tuple().Items), nil
	case object.KindStr:
		return v.Str().Len(), nil
	case object.KindDict:
		return v.Dict().Len(), nil
	case object.KindSet, object.KindFrozenSet:
		return v.Set().Len(), nil
	}
	if v.Type().Has(object.PlainSequence) {
		return len(v.List().Items), nil
	}
	if v.Type().Has(object.PlainText) {
		return v.Str().Len(), nil
	}
	if store := storeOf(v); store != nil {
		return store.Len(), nil
	}
	return lenByMethod(t, v)
}

func lenByMethod(t *Thread, v Value) (int, error) {
	method := v.Type().Special(object.Len)
	if method.IsNothing() {
		return 0, t.RaiseJoined(object.TypeError, "object of type '", v.TypeName(), "' has no len()")
	}
	result, err := CallSpecial(t, method, v)
	if err == nil && result.IsInt() && result.Int() >= 0 {
		return int(result.Int()), nil
	}
	if err == nil {
		result, err = Index(t, result)
	}
	if err != nil {
		return 0, err
	}
	if n, _ := ClampedInt(t, result); n < 0 {
		return 0, t.ValueError("__len__() should return >= 0")
	}
	if !result.IsInt() {
		return 0, t.Raise(object.OverflowError, "cannot fit 'int' into an index-sized integer")
	}
	return int(result.Int()), nil
}

// LengthHint is operator.length_hint.
func LengthHint(t *Thread, v Value, byDefault int) (int, error) {
	if !v.Type().Special(object.Len).IsNothing() {
		if n, err := Len(t, v); !object.Raised(err, object.TypeError) {
			return n, err
		}
	}
	hint, err := CallNamed(t, v, "__length_hint__")
	switch {
	case err != nil && !object.Raised(err, object.TypeError):
		return 0, err
	case err != nil || hint.IsNothing() || hint == object.NotImplemented:
		return byDefault, nil
	case !hint.IsA(object.IntType):
		return 0, t.TypeError("__length_hint__ must be an integer, not %s", hint.TypeName())
	}
	if n, _ := ClampedInt(t, hint); n < 0 {
		return 0, t.ValueError("__length_hint__() should return >= 0")
	}
	return Int(t, hint)
}

// indexIterator iterates over what has only a __getitem__.
type indexIterator struct {
	object.Header
	sequence Value // nothing once exhausted
	next     int64
}

var indexIteratorType = object.DeclareIterator[indexIterator]("iterator", 0)

func (it *indexIterator) Trace(w *object.Walker) { w.Add(it.sequence) }

func (it *indexIterator) Next(t *Thread) (Value, error) {
	if it.sequence.IsNothing() {
		return nothing, nil
	}
	v, err := GetItem(t, it.sequence, object.Int64(it.next))
	if object.Raised(err, object.IndexError) || object.Raised(err, object.StopIteration) {
		it.sequence = nothing
		return nothing, nil
	}
	if err == nil {
		it.next++
	}
	return v, err
}

// Members gives the iterator what copy and length hints need. Package def is above this one.
func (*indexIterator) Members() []object.Member {
	method := func(name string, arity int, body func(*Thread, *indexIterator, []Value) (Value, error)) object.Member {
		b := object.NewShared[object.Builtin](object.NativeMethodType)
		b.Name, b.Signature = name, name+"(self, /, *args)"
		b.Fn = func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			if len(args) == arity+1 && len(kw) == 0 {
				if it, ok := object.As[indexIterator](args[0]); ok {
					return body(t, it, args[1:])
				}
			}
			return nothing, t.TypeError("iterator.%s() takes an iterator and %d more arguments", name, arity)
		}
		return object.Member{Name: name, Value: b.Value()}
	}
	return []object.Member{
		method("__length_hint__", 0, func(t *Thread, it *indexIterator, _ []Value) (Value, error) {
			if it.sequence.IsNothing() {
				return object.Int64(0), nil
			}
			if it.sequence.Type().Special(object.Len).IsNothing() {
				return object.NotImplemented, nil
			}
			n, err := Len(t, it.sequence)
			return object.Int64(max(int64(n)-it.next, 0)), err
		}),
		method("__reduce__", 0, func(t *Thread, it *indexIterator, _ []Value) (Value, error) {
			iter := t.Builtins.GetName(t, "iter").OrNone()
			if it.sequence.IsNothing() {
				return t.Tuple(iter, t.Tuple(t.Tuple())), nil
			}
			return t.Tuple(iter, t.Tuple(it.sequence), object.Int64(it.next)), nil
		}),
		method("__setstate__", 1, func(t *Thread, it *indexIterator, args []Value) (Value, error) {
			at, err := Int(t, args[0])
			it.next = int64(max(at, 0))
			return object.None, err
		}),
	}
}
