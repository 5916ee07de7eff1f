package list

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/sequence"
)

// Sorting works on entries that hold no pointers: an item's position, and a rank computed from its
// key such that a lower rank means a lesser key (see rank.go). The items move once, at the end, so a
// failed sort leaves them as they were.

type entry struct {
	rank int64
	at   int
}

const (
	entrySize = 16
	// maxSpare is the length of the longest list whose sorter is kept for the next sort.
	maxSpare = 256
)

type sorter struct {
	t              *Thread
	exact          bool // the ranks alone decide; otherwise the keys do
	keys           []Value
	entries, spare []entry
	err            error // once set, comparisons answer false
	// items and computed keep the list's items and their keys where the memory limit sees them.
	items, computed *object.List
}

// idleSorter lets short sorts allocate nothing.
type idleSorter struct {
	_ object.Scratch
	*sorter
}

func (idleSorter) Trace(*object.Walker) {}

// Sort is list.sort; key may be absent. It does not keep key.
func Sort(t *Thread, l *object.List, key Value, reverse bool) error {
	idle := object.State[idleSorter](t)
	s := idle.sorter
	if idle.sorter = nil; s == nil {
		s = &sorter{t: t, items: t.NewList(0), computed: t.NewList(0)}
	}
	mark := t.Hold(s.items.Value())
	t.Hold(s.computed.Value())

	// Python code sees an empty list meanwhile, and any change gives that an array.
	s.items.Items, l.Items = l.Items, nil
	err := s.sort(key, reverse)
	if err == nil && cap(l.Items) > 0 {
		err = t.ValueError("list modified during sort")
	}
	l.Items = s.items.Items

	t.Release(mark)
	if len(l.Items) <= maxSpare {
		clear(s.computed.Items)
		s.items.Items, s.computed.Items, s.keys, s.err = nil, s.computed.Items[:0], nil, nil
		idle.sorter = s
	}
	return err
}

func (s *sorter) sort(key Value, reverse bool) error {
	items := s.items.Items
	s.keys = items
	if !key.Absent() {
		if err := s.computeKeys(key); err != nil {
			return err
		}
	}
	if len(items) < 2 {
		return nil
	}
	if cap(s.entries) < len(items) {
		if err := s.t.Reserve(2 * len(items) * entrySize); err != nil {
			return err
		}
		s.entries = make([]entry, len(items))
	}
	entries := s.entries[:len(items)]
	for i := range entries {
		entries[i].at = i
	}
	if reverse { // twice, so that equal keys keep their order
		slices.Reverse(entries)
	}
	ranked := s.order(entries, firstColumn(s.keys), 0)
	if s.err != nil {
		return s.err
	}
	if reverse {
		slices.Reverse(entries)
	}
	if ranked == byInt && key.Absent() && items[0].IsInt() {
		for i, e := range entries {
			items[i] = object.Int64(e.rank)
		}
		return nil
	}
	s.computed.Items = s.computed.Items[:0]
	if err := s.computed.Grow(s.t, len(items)); err != nil {
		return err
	}
	s.computed.Items = append(s.computed.Items, items...)
	for i, e := range entries {
		items[i] = s.computed.Items[e.at]
	}
	return nil
}

func (s *sorter) computeKeys(key Value) error {
	if err := s.computed.Grow(s.t, len(s.items.Items)); err != nil {
		return err
	}
	for _, item := range s.items.Items {
		v, err := sequence.Apply(s.t, key, item)
		if err != nil {
			return err
		}
		s.computed.Items = append(s.computed.Items, v)
	}
	s.keys = s.computed.Items
	return nil
}

func (s *sorter) less(a, b entry) bool {
	if s.exact {
		return a.rank < b.rank
	}
	return s.keyLess(a.at, b.at)
}

func (s *sorter) keyLess(i, j int) (less bool) {
	if s.err != nil {
		return false
	}
	if less, s.err = Less(s.t, s.keys[i], s.keys[j]); s.err == nil {
		s.err = s.t.Spend(1)
	}
	return less
}

// Less is bool(a < b), and quick for the usual keys of sorts and heaps.
func Less(t *Thread, a, b Value) (bool, error) {
	if a.IsPlainTuple() && b.IsPlainTuple() || a.Kind() == object.KindList && b.Kind() == object.KindList {
		if order, known := compareTuples(t, a.List().Items, b.List().Items, true); known {
			return order < 0, nil
		}
	} else if order, known := compareScalars(t, a, b); known {
		return order < 0, nil
	}
	return ops.Holds(t, bytecode.Lt, a, b)
}

// compareTuples orders tuples by their first few items: scalars or, with nested, tuples of those.
func compareTuples(t *Thread, x, y []Value, nested bool) (order int, known bool) {
	for i := range min(len(x), len(y)) {
		switch a, b := x[i], y[i]; {
		case i == 8:
			return 0, false
		case a == b:
			continue
		case a.IsInt() && b.IsInt():
			return cmp.Compare(a.Int(), b.Int()), true
		case nested && a.IsPlainTuple() && b.IsPlainTuple():
			order, known = compareTuples(t, a.Tuple().Items, b.Tuple().Items, false)
		default:
			order, known = compareScalars(t, a, b)
		}
		if !known || order != 0 {
			return order, known
		}
	}
	return cmp.Compare(len(x), len(y)), true
}

func compareScalars(t *Thread, a, b Value) (order int, known bool) {
	switch {
	case a.IsInt() && b.IsInt():
		return cmp.Compare(a.Int(), b.Int()), true
	case a.IsFloat() && b.IsFloat():
		x, y := a.Float(), b.Float()
		return cmp.Compare(x, y), !math.IsNaN(x) && !math.IsNaN(y)
	case a.Kind() == object.KindStr && b.Kind() == object.KindStr:
		t.Fuel -= a.Str().Len() >> 8
		return strings.Compare(a.Str().String(), b.Str().String()), true
	}
	return 0, false
}
