// Package list gives list its members, and sorts.
package list

import (
	"math"
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
)

type (
	// Value is any Python value.
	Value = object.Value
	// Thread is the running interpreter.
	Thread = object.Thread
)

var nothing Value

// Define gives list its members.
func Define() { object.ListType.Define(members) }

func members() []object.Member {
	return append(def.Comparisons(compare),
		def.BlankNew(),
		def.Lenient(def.Proc2("__init__(self, iterable=(), /)", func(t *Thread, l *object.List, iterable Value) error {
			truncate(t, l, 0)
			return extend(t, l, iterable)
		})),
		def.Unhashable(),
		def.Func1("__repr__(self, /)", repr),
		def.Func1("__len__(self, /)", func(_ *Thread, l *object.List) (int, error) { return len(l.Items), nil }),
		def.Func1("__iter__(self, /)", sequence.IterList),
		def.Func1("__reversed__(self, /)", sequence.ReverseList),
		def.Func2("__getitem__(self, index, /)", getItem),
		def.Proc3("__setitem__(self, key, value, /)", setItem),
		def.Proc2("__delitem__(self, key, /)", func(t *Thread, l *object.List, key Value) error { return setItem(t, l, key, nothing) }),
		def.Func2("__contains__(self, key, /)", func(t *Thread, l *object.List, v Value) (bool, error) {
			return ops.ItemsContain(t, &l.Items, v)
		}),
		def.Func2("__add__(self, value, /)", concat),
		def.Func2("__iadd__(self, value, /)", extendInPlace),
		def.Func2("__mul__(self, value, /)", repeat),
		def.Func2("__rmul__(self, value, /)", repeat),
		def.Func2("__imul__(self, value, /)", repeatInPlace),
		def.Fast(def.Proc2("append(self, object, /)", func(t *Thread, l *object.List, v Value) error { return l.Append(t, v) }), quickAppend),
		def.Fast(def.Proc2("extend(self, iterable, /)", extend), quickExtend),
		def.Fast(def.Proc3("insert(self, index, object, /)", Insert), quickInsert),
		def.Fast(def.Func2("pop(self, index=-1, /)", pop), quickPop),
		def.Proc2("remove(self, value, /)", remove),
		def.Proc1("clear(self, /)", func(t *Thread, l *object.List) error {
			truncate(t, l, 0)
			return nil
		}),
		def.Func1("copy(self, /)", func(t *Thread, l *object.List) (Value, error) { return join(t, l.Items, nil) }),
		def.Func4("index(self, value, start=..., stop=..., /)", func(t *Thread, l *object.List, v, start, stop Value) (int, error) {
			return sequence.Index(t, "list", &l.Items, v, start, stop)
		}),
		def.Func2("count(self, value, /)", func(t *Thread, l *object.List, v Value) (int, error) {
			return sequence.Count(t, &l.Items, v)
		}),
		def.Proc1("reverse(self, /)", func(t *Thread, l *object.List) error {
			slices.Reverse(l.Items)
			return t.Spend(len(l.Items) >> 3)
		}),
		def.OnlyCalls(def.Proc3("sort(self, /, *, key=None, reverse=False)", Sort), "key"),
		def.Generic(),
	)
}

func quickAppend(t *Thread, args []Value) (Value, error) {
	if len(args) != 2 || args[0].Kind() != object.KindList {
		return nothing, nil
	}
	return object.None, args[0].List().Append(t, args[1])
}

func quickExtend(t *Thread, args []Value) (Value, error) {
	if len(args) != 2 || args[0].Kind() != object.KindList {
		return nothing, nil
	}
	return object.None, extend(t, args[0].List(), args[1])
}

func quickInsert(t *Thread, args []Value) (Value, error) {
	if len(args) != 3 || args[0].Kind() != object.KindList || !args[1].IsInt() {
		return nothing, nil
	}
	return object.None, Insert(t, args[0].List(), int(args[1].Int()), args[2])
}

func quickPop(t *Thread, args []Value) (Value, error) {
	if len(args) == 0 || args[0].Kind() != object.KindList {
		return nothing, nil
	}
	l := args[0].List()
	if last := len(l.Items) - 1; len(args) == 1 && last >= 0 && !isSparse(l, last) {
		v := l.Items[last]
		l.Items[last] = nothing
		l.Items = l.Items[:last]
		return v, nil
	}
	if len(args) == 2 && args[1].IsInt() {
		return pop(t, l, int(args[1].Int()))
	}
	return nothing, nil
}

func compare(t *Thread, op bytecode.Comparison, l *object.List, other Value) (Value, error) {
	if m, ok := object.As[object.List](other); ok {
		return ops.CompareItems(t, op, &l.Items, &m.Items)
	}
	return object.NotImplemented, nil
}

func repr(t *Thread, l *object.List) (Value, error) {
	return ops.ReprOnce(t, l.Value(), "[...]", func(b *object.Builder) error {
		b.AddByte('[')
		defer b.AddByte(']')
		return sequence.AddReprs(t, b, &l.Items)
	})
}

func extend(t *Thread, l *object.List, iterable Value) error {
	if iterable == l.Value() { // iterating over an instance of a subclass would never end
		return replace(t, l, len(l.Items), len(l.Items), slices.Clone(l.Items))
	}
	return ops.Extend(t, l, iterable)
}

// extendInPlace first offers the sum to the other operand, as concatenation is Python's last resort.
func extendInPlace(t *Thread, l *object.List, other Value) (Value, error) {
	if add := other.Type().Special(object.Reflected(bytecode.Add)); !add.IsNothing() && l.Type() == object.ListType {
		if v, err := ops.CallSpecial(t, add, other, l.Value()); err != nil || v != object.NotImplemented {
			return v, err
		}
	}
	return l.Value(), extend(t, l, other)
}

// Insert is list.insert.
func Insert(t *Thread, l *object.List, at int, v Value) error {
	at = min(sequence.Clamp(at, len(l.Items)), len(l.Items))
	if at == 0 {
		if done, err := l.Prepend(t, v); done || err != nil {
			return err
		}
	}
	if err := l.Append(t, v); err != nil {
		return err
	}
	moved := copy(l.Items[at+1:], l.Items[at:])
	l.Items[at] = v
	return t.Spend(moved >> 5)
}

func pop(t *Thread, l *object.List, at int) (Value, error) {
	if len(l.Items) == 0 {
		return nothing, t.Raise(object.IndexError, "pop from empty list")
	}
	at, ok := sequence.Position(at, len(l.Items))
	if !ok {
		return nothing, t.Raise(object.IndexError, "pop index out of range")
	}
	v := l.Items[at]
	return v, removeAt(t, l, at)
}

func remove(t *Thread, l *object.List, v Value) error {
	at, err := sequence.Find(t, &l.Items, v, 0, math.MaxInt)
	switch {
	case err != nil || at >= len(l.Items):
		return err
	case at < 0:
		return t.ValueError("list.remove(x): x not in list")
	}
	return removeAt(t, l, at)
}

func concat(t *Thread, l *object.List, other Value) (Value, error) {
	if m, ok := object.As[object.List](other); ok {
		return join(t, l.Items, m.Items)
	}
	return object.NotImplemented, nil
}

func join(t *Thread, a, b []Value) (Value, error) {
	if err := t.ReserveValues(len(a) + len(b)); err != nil {
		return nothing, err
	}
	out := t.NewList(len(a) + len(b))
	copy(out.Items[copy(out.Items, a):], b)
	return out.Value(), nil
}

func repeat(t *Thread, l *object.List, count Value) (Value, error) {
	if !ops.IsIndex(count) {
		return object.NotImplemented, nil
	}
	times, err := sequence.Size(t, count, object.OverflowError)
	if err != nil {
		return nothing, err
	}
	size, err := sequence.RepeatedSize(t, len(l.Items), times)
	if err != nil {
		return nothing, err
	}
	out := t.NewList(size)
	sequence.Tile(out.Items, l.Items)
	return out.Value(), nil
}

func repeatInPlace(t *Thread, l *object.List, count Value) (Value, error) {
	v, err := repeat(t, l, count)
	if err != nil || v == object.NotImplemented {
		return v, err
	}
	truncate(t, l, 0)
	l.Items = v.List().Items
	return l.Value(), nil
}
