package ops

import "github.com/coil/coil/internal/object"

// This file gathers the items of an iterable into a list or a tuple.

// A Store is a native container, such as a deque, whose items can be read all at once.
type Store interface {
	Len() int
	// CopyTo fills out, which has Len places, with the items in the order of iteration.
	CopyTo(out []Value)
}

// storeOf returns v as a Store, or nil. A subclass may iterate and count in its own way, so it is none.
func storeOf(v Value) Store {
	if v.Kind() != object.KindOther || v.Type().Flags&object.Heap != 0 {
		return nil
	}
	store, _ := v.Native().(Store)
	return store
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
	if _, err := LengthHint(t, iterable, 0); err != nil {
		return err
	}
	return drain(t, l, it)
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
	if store := storeOf(iterable); store != nil {
		size, n := len(l.Items), store.Len()
		if err := l.Grow(t, n); err != nil {
			return err
		}
		l.Items = l.Items[:size+n]
		store.CopyTo(l.Items[size:])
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
	it, err := Iter(t, iterable)
	if err != nil {
		return err
	}
	t.Hold(it)
	return drain(t, l, it)
}

// drain appends what is left of an iterator. The caller holds both.
func drain(t *Thread, l *object.List, it Value) error {
	for {
		v, err := Next(t, it)
		if v.IsNothing() {
			return err
		}
		if len(l.Items) == cap(l.Items) {
			if err := l.Grow(t, 1); err != nil {
				return err
			}
		}
		l.Items = append(l.Items, v)
	}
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
	if items := ItemsOf(iterable); items != nil && len(*items) <= fewItems {
		return t.List(*items...).List(), nil
	}
	size := knownSize(iterable)
	if size < 0 {
		v, err := gather(t, iterable, false)
		if err != nil {
			return nil, err
		}
		return v.List(), nil
	}
	if size > fewItems {
		size = 0
	}
	l := t.NewListWithRoom(size)
	t.Note(l.Value())
	return l, extend(t, l, iterable)
}

// fewItems is the most that a list or tuple keeps in its own allocation.
const fewItems = 16

// knownSize returns how many items a builtin container has, and -1 for any other iterable.
func knownSize(v Value) int {
	switch v.Kind() {
	case object.KindList, object.KindTuple:
		return len(v.List().Items)
	case object.KindStr:
		return v.Str().Len()
	case object.KindDict:
		return v.Dict().Len()
	case object.KindSet, object.KindFrozenSet:
		return v.Set().Len()
	case object.KindRange:
		if r := v.Range(); r.Big == nil {
			return int(r.Len)
		}
	case object.KindOther:
		if cursor := ViewCursor(v); !cursor.IsNothing() {
			return cursor.Dict().Len()
		}
		if store := storeOf(v); store != nil {
			return store.Len()
		}
	}
	return -1
}

// gather returns the items of an iterable of unknown size. The first few wait in borrowed space, so that a
// short result is allocated once: as a tuple, if that is preferred. Any other result is a list.
func gather(t *Thread, iterable Value, preferTuple bool) (result Value, err error) {
	it, err := Iter(t, iterable)
	if err != nil {
		return nothing, err
	}
	mark := t.Hold(it)
	few, argsMark := t.PushArgs(12)
	few[0] = object.None // so that they count as in use
	n := 0
	for ; n < len(few); n++ {
		var v Value
		if v, err = Next(t, it); v.IsNothing() {
			break
		}
		few[n] = v
	}
	switch {
	case err != nil:
	case n == len(few):
		l := t.NewListWithRoom(2 * fewItems)
		l.Items = append(l.Items, few...)
		result = l.Value()
		t.Hold(result)
		err = drain(t, l, it)
	case preferTuple:
		result = t.FinalTuple(few[:n])
	default:
		result = t.List(few[:n]...)
	}
	t.PopArgs(few[:max(n, 1)], argsMark)
	t.Release(mark)
	t.Note(result)
	return result, err
}

// ToTuple is tuple(iterable).
func ToTuple(t *Thread, iterable Value) (*object.Tuple, error) {
	if iterable.Kind() == object.KindTuple {
		return iterable.Tuple(), nil
	}
	if iterable.Kind() == object.KindList && len(iterable.List().Items) <= fewItems {
		return t.FinalTuple(iterable.List().Items).Tuple(), nil
	}
	if store := storeOf(iterable); store != nil && store.Len() <= fewItems {
		tuple := t.NewTuple(store.Len())
		store.CopyTo(tuple.Items)
		return tuple, nil
	}
	if knownSize(iterable) < 0 {
		var err error
		if iterable, err = gather(t, iterable, true); err != nil {
			return nil, err
		} else if iterable.Kind() == object.KindTuple {
			return iterable.Tuple(), nil
		}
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
