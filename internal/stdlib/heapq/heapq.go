// Package heapq is the module of that name.
package heapq

import (
	"cmp"
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/list"
)

type (
	// Value is any Python value.
	Value = object.Value
	// Thread is the running interpreter.
	Thread = object.Thread
)

var nothing Value

// Module is heapq.
var Module = &def.Module{Name: "heapq", Members: func() []object.Member {
	return slices.Concat(smallestFirst.members(""), largestFirst.members("_max"), []object.Member{
		def.Func3("nsmallest(n, iterable, key=None)", smallestFirst.best),
		def.Func3("nlargest(n, iterable, key=None)", largestFirst.best),
		def.Func3("merge(*iterables, key=None, reverse=False)", merge),
	})
}}

// order says which end of a heap comes out first.
type order bool

const smallestFirst, largestFirst order = false, true

func (o order) members(suffix string) []object.Member {
	return []object.Member{
		def.Fast(def.Proc2("heappush"+suffix+"(heap, item, /)", o.push), func(t *Thread, args []Value) (Value, error) {
			if len(args) != 2 || args[0].Kind() != object.KindList {
				return nothing, nil
			}
			return object.None, o.push(t, args[0].List(), args[1])
		}),
		def.Func1("heappop"+suffix+"(heap, /)", o.pop),
		def.Func2("heapreplace"+suffix+"(heap, item, /)", o.replace),
		def.Func2("heappushpop"+suffix+"(heap, item, /)", o.pushPop),
		def.Proc1("heapify"+suffix+"(heap, /)", o.heapify),
	}
}

func (o order) precedes(t *Thread, a, b Value) (bool, error) {
	if o == largestFirst {
		a, b = b, a
	}
	if a.IsInt() && b.IsInt() {
		return a.Int() < b.Int(), nil
	}
	return list.Less(t, a, b)
}

// before compares two places of a heap. If it succeeds, the heap still has its size.
func (o order) before(t *Thread, heap *object.List, i, j int) (bool, error) {
	a, b, size := heap.Items[i], heap.Items[j], len(heap.Items)
	if a.Kind() == object.KindTuple && b.Kind() == object.KindTuple && len(a.Tuple().Items) > 0 && len(b.Tuple().Items) > 0 {
		// Most heaps hold (priority, ...).
		if x, y := a.Tuple().Items[0], b.Tuple().Items[0]; x.IsInt() && y.IsInt() && x != y {
			return x.Int() < y.Int() == (o == smallestFirst), nil
		}
	}
	first, err := o.precedes(t, a, b)
	if err == nil && len(heap.Items) != size {
		err = t.Raise(object.RuntimeError, "list changed size during iteration")
	}
	return first, err
}

// rise moves the item at a place up as far as it belongs, but not past top.
func (o order) rise(t *Thread, heap *object.List, at, top int) error {
	for at > top {
		parent := (at - 1) >> 1
		if first, err := o.before(t, heap, at, parent); err != nil || !first {
			return err
		}
		heap.Items[at], heap.Items[parent] = heap.Items[parent], heap.Items[at]
		at = parent
	}
	return nil
}

// sink takes the item at top down to a leaf and lets it rise, which compares least (Floyd).
func (o order) sink(t *Thread, heap *object.List, top int) error {
	at := top
	for child := 2*at + 1; child < len(heap.Items); child = 2*at + 1 {
		if child+1 < len(heap.Items) {
			first, err := o.before(t, heap, child, child+1)
			if err != nil {
				return err
			}
			if !first {
				child++
			}
		}
		heap.Items[at], heap.Items[child] = heap.Items[child], heap.Items[at]
		at = child
	}
	return o.rise(t, heap, at, top)
}

func (o order) push(t *Thread, heap *object.List, v Value) error {
	if err := heap.Append(t, v); err != nil {
		return err
	}
	return o.rise(t, heap, len(heap.Items)-1, 0)
}

func (o order) pop(t *Thread, heap *object.List) (Value, error) {
	end := len(heap.Items) - 1
	if end < 0 {
		return nothing, t.Raise(object.IndexError, "index out of range")
	}
	last := heap.Items[end]
	heap.Items[end] = nothing
	if heap.Items = heap.Items[:end]; end == 0 {
		return last, nil
	}
	return o.replace(t, heap, last)
}

func (o order) replace(t *Thread, heap *object.List, v Value) (Value, error) {
	if len(heap.Items) == 0 {
		return nothing, t.Raise(object.IndexError, "index out of range")
	}
	v, heap.Items[0] = heap.Items[0], v
	return v, o.sink(t, heap, 0)
}

func (o order) pushPop(t *Thread, heap *object.List, v Value) (Value, error) {
	if len(heap.Items) == 0 {
		return v, nil
	}
	if first, err := o.precedes(t, heap.Items[0], v); err != nil || !first {
		return v, err
	}
	return o.replace(t, heap, v)
}

func (o order) heapify(t *Thread, heap *object.List) error {
	for top := len(heap.Items)/2 - 1; top >= 0; top-- {
		if err := cmp.Or(o.sink(t, heap, top), t.Spend(2)); err != nil {
			return err
		}
	}
	return nil
}

func keyOf(t *Thread, key, v Value) (Value, error) {
	if key.IsNone() {
		return v, nil
	}
	return t.Engine.Call1(key, v)
}

// best is nsmallest or nlargest. It keeps (key, item) for those that may yet be among the first n,
// and from time to time sorts them and drops the rest.
func (o order) best(t *Thread, n int, iterable, key Value) (*object.List, error) {
	kept, bar := t.NewList(0), nothing
	if n <= 0 {
		return kept, nil
	}
	defer t.Release(t.Hold(kept.Value()))
	byKey := t.NewBuiltin("key", func(_ *Thread, args []Value, _ []*object.Str) (Value, error) { return args[0].Tuple().Items[0], nil })
	trim := func() error {
		err := list.Sort(t, kept, byKey, o == largestFirst)
		if len(kept.Items) > n {
			kept.Items = slices.Delete(kept.Items, n, len(kept.Items))
			bar = kept.Items[n-1].Tuple().Items[0]
		}
		return err
	}
	err := ops.Each(t, iterable, func(v Value) error {
		k, err := keyOf(t, key, v)
		admitted := true
		if err == nil && !bar.IsNothing() {
			admitted, err = o.precedes(t, k, bar)
		}
		if err != nil || !admitted {
			return err
		}
		if err = kept.Append(t, t.Pair(k, v)); err == nil && len(kept.Items)/2-4 > n {
			err = trim()
		}
		return err
	})
	if err == nil {
		err = trim()
	}
	for i, pair := range kept.Items {
		kept.Items[i] = pair.Tuple().Items[1]
	}
	return kept, err
}
