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
	if v.Kind() == object.KindGenerator {
		return v, nil
	}
	method := v.Type().Special(object.Iter)
	if method.Absent() {
		if !IsIterable(v) {
			return nothing, t.TypeError("'%s' object is not iterable", v.TypeName())
		}
		it := object.New[indexIterator](t, indexIteratorType)
		it.sequence = v
		return it.Value(), nil
	}
	it, err := CallSpecial(t, method, v)
	if err == nil && !IsIterator(it) {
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
	if object.Raised(err, object.StopIteration) {
		err.(*object.Exception).Raised = false
		return nothing, nil
	}
	return nothing, err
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

// Extend is l.extend(iterable).
func Extend(t *Thread, l *object.List, iterable Value) error {
	if iterable.Type().Flags&object.Heap == 0 {
		return extend(t, l, iterable)
	}
	// A script's class sees that it is asked for its length, and can raise. The answer may be a lie, so it reserves nothing.
	defer t.Release(t.Hold(l.Value()))
	it, err := Iter(t, iterable)
	if err != nil {
		return err
	}
	t.Hold(it)
	for _, err = LengthHint(t, iterable, 0); err == nil; {
		var v Value
		if v, err = Next(t, it); v.IsNothing() {
			break
		}
		err = l.Append(t, v)
	}
	return err
}

// extend is Extend without asking for a length.
func extend(t *Thread, l *object.List, iterable Value) error {
	if items := ItemsOf(iterable); items != nil {
		if err := l.Grow(t, len(*items)); err != nil {
			return err
		}
		l.Items = append(l.Items, *items...)
		return nil
	}
	if iterable.Kind() == object.KindRange && iterable.Range().Big == nil {
		r := iterable.Range()
		if err := l.Grow(t, int(r.Len)); err != nil {
			return err
		}
		for i := range r.Len {
			l.Items = append(l.Items, object.Int64(r.Start+i*r.Step))
		}
		return nil
	}
	defer t.Release(t.Hold(l.Value()))
	switch iterable.Kind() {
	case object.KindDict:
		return extendBy(t, l, iterable.Dict().Len(), func(at int) (Value, int) {
			key, _, next := iterable.Dict().Next(at)
			return key, next
		})
	case object.KindSet, object.KindFrozenSet:
		return extendBy(t, l, iterable.Set().Len(), func(at int) (Value, int) {
			v, _, next := iterable.Set().Next(at)
			return v, next
		})
	}
	if cursor := ViewCursor(iterable); !cursor.IsNothing() {
		return extendByEntries(t, l, cursor)
	}
	if iterable.Kind() == object.KindStr {
		if err := l.Grow(t, iterable.Str().Len()); err != nil {
			return err
		}
	}
	return Each(t, iterable, func(v Value) error { return l.Append(t, v) })
}

// extendBy appends the count items of a table, of which next gives one and the position after it.
func extendBy(t *Thread, l *object.List, count int, next func(at int) (Value, int)) error {
	if err := l.Grow(t, count); err != nil {
		return err
	}
	v, at := next(0)
	for ; !v.IsNothing(); v, at = next(at) {
		l.Items = append(l.Items, v)
	}
	return t.Spend(max(count, at>>4))
}

// ViewCursor returns the dict cursor for a result of keys(), values() or items(), or nothing.
func ViewCursor(v Value) Value {
	if view, ok := v.Native().(interface{ Cursor() Value }); ok {
		return view.Cursor()
	}
	return nothing
}

func extendByEntries(t *Thread, l *object.List, cursor Value) error {
	err := l.Grow(t, cursor.Dict().Len())
	for ; err == nil; err = t.Spend(1) {
		key, v, part, err := t.NextOfDict(&cursor)
		if key.IsNothing() {
			return err
		}
		l.Items = append(l.Items, t.DictItem(key, v, part))
	}
	return err
}

// NewListOf is list(iterable).
func NewListOf(t *Thread, iterable Value) (*object.List, error) {
	if iterable.Type().Flags&object.Heap == 0 {
		return ToList(t, iterable)
	}
	l := t.NewList(0)
	t.Note(l.Value())
	return l, Extend(t, l, iterable)
}

// ToList is NewListOf without asking for a length.
func ToList(t *Thread, iterable Value) (*object.List, error) {
	if items := ItemsOf(iterable); items != nil && len(*items) <= 16 {
		return t.List(*items...).List(), nil
	}
	l := t.NewList(0)
	t.Note(l.Value())
	return l, extend(t, l, iterable)
}

// ToTuple is tuple(iterable).
func ToTuple(t *Thread, iterable Value) (*object.Tuple, error) {
	if iterable.Kind() == object.KindTuple {
		return iterable.Tuple(), nil
	}
	items := ItemsOf(iterable)
	if items == nil {
		l, err := ToList(t, iterable)
		if err != nil {
			return nil, err
		}
		items = &l.Items
	}
	if err := t.ReserveValues(len(*items)); err != nil {
		return nil, err
	}
	tuple := t.Tuple(*items...)
	t.Note(tuple)
	return tuple.Tuple(), nil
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
	return lenByMethod(t, v)
}

func lenByMethod(t *Thread, v Value) (int, error) {
	method := v.Type().Special(object.Len)
	if method.IsNothing() {
		return 0, t.TypeError("object of type '%s' has no len()", v.TypeName())
	}
	result, err := CallSpecial(t, method, v)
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
	if n, err := Len(t, v); !object.Raised(err, object.TypeError) {
		return n, err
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
