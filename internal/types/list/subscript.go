package list

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
)

func getItem(t *Thread, l *object.List, key Value) (Value, error) {
	if key.Kind() != object.KindSlice {
		return sequence.Item(t, "list", &l.Items, key)
	}
	bounds, err := ops.SliceBounds(t, key.Slice())
	if err != nil {
		return nothing, err
	}
	start, _, count := bounds.Fit(len(l.Items))
	if err := t.ReserveValues(count); err != nil {
		return nothing, err
	}
	out := t.NewList(count)
	sequence.Gather(out.Items, l.Items, start, bounds.Step)
	return out.Value(), nil
}

// setItem is l[key] = v, or del l[key] if v is nothing.
func setItem(t *Thread, l *object.List, key, v Value) error {
	if key.Kind() == object.KindSlice {
		bounds, err := ops.SliceBounds(t, key.Slice())
		switch {
		case err != nil:
			return err
		case v.IsNothing():
			return deleteSlice(t, l, bounds)
		}
		return setSlice(t, l, bounds, v)
	}
	at, err := sequence.Subscript(t, "list", key)
	if err != nil {
		return err
	}
	at, ok := sequence.Position(at, len(l.Items))
	switch {
	case !ok:
		return t.Raise(object.IndexError, "list assignment index out of range")
	case v.IsNothing():
		return removeAt(t, l, at)
	}
	l.Items[at] = v
	return nil
}

func setSlice(t *Thread, l *object.List, bounds ops.Bounds, v Value) error {
	if !ops.IsIterable(v) {
		return t.TypeError("must assign iterable to extended slice")
	}
	source := ops.ItemsOf(v)
	if source == nil || v == l.Value() {
		copied, err := ops.ToList(t, v)
		if err != nil {
			return err
		}
		source = &copied.Items
	}
	start, _, count := bounds.Fit(len(l.Items))
	if bounds.Step == 1 {
		return replace(t, l, start, start+count, *source)
	}
	if len(*source) != count {
		return t.ValueError("attempt to assign sequence of size %d to extended slice of size %d", len(*source), count)
	}
	for i, item := range *source {
		l.Items[start+i*bounds.Step] = item
	}
	return t.Spend(count >> 3)
}

func deleteSlice(t *Thread, l *object.List, bounds ops.Bounds) error {
	start, _, count := bounds.Fit(len(l.Items))
	step := bounds.Step
	if count == 0 {
		return nil
	}
	if step < 0 {
		start, step = start+(count-1)*step, -step
	}
	if step == 1 {
		return replace(t, l, start, start+count, nil)
	}
	kept := start
	for i := range count {
		from, to := start+i*step+1, len(l.Items)
		if i < count-1 {
			to = from + step - 1
		}
		kept += copy(l.Items[kept:], l.Items[from:to])
	}
	truncate(t, l, kept)
	return t.Spend((kept + count - start) >> 3)
}

// replace puts items, which are not l's own, in place of l[from:to].
func replace(t *Thread, l *object.List, from, to int, items []Value) error {
	size, growth := len(l.Items), len(items)-(to-from)
	if growth > 0 {
		if err := l.Grow(t, growth); err != nil {
			return err
		}
		l.Items = l.Items[:size+growth]
	}
	moved := 0
	if growth != 0 {
		moved = copy(l.Items[to+growth:], l.Items[to:size])
	}
	copy(l.Items[from:], items)
	if growth < 0 {
		truncate(t, l, size+growth)
	}
	return t.Spend((moved + len(items)) >> 5)
}

// minSliding is the length from which a list gives up its first place rather than move the rest.
const minSliding = 32

func removeAt(t *Thread, l *object.List, at int) error {
	if last := len(l.Items) - 1; last < minSliding && !isSparse(l, last) {
		copy(l.Items[at:], l.Items[at+1:])
		l.Items[last] = nothing
		l.Items = l.Items[:last]
		return nil
	}
	if at > 0 || len(l.Items) < minSliding {
		return replace(t, l, at, at+1, nil)
	}
	l.Items[0] = nothing
	l.Items = l.Items[1:]
	// The places given up are not measured, so move on before they are half of the array.
	if room := cap(l.Items); room&(room-1) == 0 {
		t.Charge(room * object.ValueSize)
		l.Items = append(make([]Value, 0, room), l.Items...)
	}
	return nil
}

// isSparse reports whether l's array is too large to keep for size items.
func isSparse(l *object.List, size int) bool { return cap(l.Items) > 1024 && size < cap(l.Items)/4 }

func truncate(t *Thread, l *object.List, size int) {
	clear(l.Items[size:])
	if l.Items = l.Items[:size]; isSparse(l, size) {
		t.Charge(2 * size * object.ValueSize)
		l.Items = append(make([]Value, 0, 2*size), l.Items...)
	}
}
