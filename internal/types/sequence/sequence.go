// Package sequence holds what lists, tuples and the other containers share. A function that takes
// a *[]Value reads it afresh after anything that can run Python code.
package sequence

import (
	"cmp"
	"math"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type (
	// Value is any Python value.
	Value = object.Value
	// Thread is the running interpreter.
	Thread = object.Thread
)

var nothing Value

// Subscript converts the key of a subscript that is not a slice. noun names the container.
func Subscript(t *Thread, noun string, key Value) (int, error) {
	if key.IsInt() {
		return int(key.Int()), nil
	}
	if !ops.IsIndex(key) {
		return 0, t.TypeError("%s indices must be integers or slices, not %s", noun, key.TypeName())
	}
	return Size(t, key, object.IndexError)
}

// Size converts an index or a count, raising overflow if it does not fit in an int.
func Size(t *Thread, v Value, overflow *object.Type) (int, error) {
	n, err := ops.Index(t, v)
	if err == nil && !n.IsInt() {
		err = t.Raise(overflow, "cannot fit '%s' into an index-sized integer", v.TypeName())
	}
	return int(n.Int()), err
}

// Position counts a negative index from the end, and reports whether it is within length.
func Position(i, length int) (int, bool) {
	if i < 0 {
		i += length
	}
	return i, uint(i) < uint(length)
}

// Clamp counts a negative index from the end, and stops at the start.
func Clamp(i, length int) int {
	if i < 0 {
		return max(i+length, 0)
	}
	return i
}

// Item is items[key] for a key that is not a slice.
func Item(t *Thread, noun string, items *[]Value, key Value) (Value, error) {
	i, err := Subscript(t, noun, key)
	if err != nil {
		return nothing, err
	}
	i, ok := Position(i, len(*items))
	if !ok {
		return nothing, t.Raise(object.IndexError, "%s index out of range", noun)
	}
	return (*items)[i], nil
}

// Gather fills out with every step-th item from start.
func Gather(out, items []Value, start, step int) {
	if step == 1 {
		copy(out, items[start:])
		return
	}
	for i := range out {
		out[i] = items[start+i*step]
	}
}

// Tile fills out with copies of items.
func Tile(out, items []Value) {
	// Not by copy: Go cannot preempt that, and the collection that a large array starts would spin waiting.
	for at, next := 0, 0; at < len(out); at++ {
		out[at] = items[next]
		if next++; next == len(items) {
			next = 0
		}
	}
}

// RepeatedSize reserves and returns the length of times copies of length items.
func RepeatedSize(t *Thread, length, times int) (int, error) {
	size := object.SizeOf(length, max(times, 0))
	return size, t.ReserveValues(size)
}

// Find returns the first position in [start, stop) of an item equal to v, or -1.
func Find(t *Thread, items *[]Value, v Value, start, stop int) (int, error) {
	for i := start; i < stop && i < len(*items); i++ {
		item := (*items)[i]
		if item == v {
			return i, nil
		}
		if err := t.Spend(1); err != nil {
			return -1, err
		}
		if item.IsInt() && v.IsInt() {
			continue
		}
		if equal, err := t.Equal(item, v); err != nil {
			return -1, err
		} else if equal {
			return i, nil
		}
	}
	return -1, nil
}

// SearchBound converts the start or stop of an index method.
func SearchBound(t *Thread, v Value, byDefault int) (int, error) {
	if v.IsNothing() {
		return byDefault, nil
	}
	if !ops.IsIndex(v) {
		return 0, t.TypeError("slice indices must be integers or have an __index__ method")
	}
	return ops.ClampedInt(t, v)
}

// Index is the index method.
func Index(t *Thread, noun string, items *[]Value, v, start, stop Value) (int, error) {
	from, err := SearchBound(t, start, 0)
	if err != nil {
		return 0, err
	}
	to, err := SearchBound(t, stop, math.MaxInt)
	if err != nil {
		return 0, err
	}
	at, err := Find(t, items, v, Clamp(from, len(*items)), Clamp(to, len(*items)))
	if at < 0 && err == nil {
		err = t.ValueError("%s.index(x): x not in %[1]s", noun)
	}
	return at, err
}

// Count is the count method.
func Count(t *Thread, items *[]Value, v Value) (count int, err error) {
	for at := -1; ; count++ {
		if at, err = Find(t, items, v, at+1, math.MaxInt); at < 0 {
			return count, cmp.Or(err, t.Spend(count))
		}
	}
}

// AddReprs appends the reprs of items, with commas between them.
func AddReprs(t *Thread, b *object.Builder, items *[]Value) error {
	for i := 0; i < len(*items); i++ {
		if i > 0 {
			b.Add(", ")
		}
		if err := ops.AddRepr(t, b, (*items)[i]); err != nil {
			return err
		}
	}
	return nil
}

// Remake is the result of an iterator's __reduce__: a call of the builtin of that name on source,
// and then any state.
func Remake(t *Thread, builtin string, source Value, state ...Value) (Value, error) {
	fn := t.Builtins.GetName(t, builtin)
	if fn.IsNothing() {
		return nothing, t.Raise(object.AttributeError, "%s", builtin)
	}
	return t.Tuple(append([]Value{fn, t.Tuple(source)}, state...)...), nil
}

// Remaining is the __reduce__ of an iterator that has no position to save: it drains a copy of one.
func Remaining(t *Thread, next func(*Thread) (Value, error)) (Value, error) {
	rest := t.NewList(0)
	defer t.Release(t.Hold(rest.Value()))
	for {
		v, err := next(t)
		if err == nil && v.IsNothing() {
			return Remake(t, "iter", rest.Value())
		}
		if err == nil {
			err = rest.Append(t, v)
		}
		if err != nil {
			return nothing, err
		}
	}
}

// State returns what the __reduce__ of a container saves besides its items.
func State(t *Thread, v Value) (Value, error) { return ops.CallMethod(t, v, "__getstate__") }
