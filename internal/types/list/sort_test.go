package list_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/list"
)

func newThread(steps int64) *object.Thread {
	py := interp.New(&object.Host{}, object.Limits{Memory: 1 << 30, Steps: steps, Depth: 100})
	py.Begin(context.Background())
	return &py.Thread
}

// keyMaker returns a source of keys that can all be compared with each other, and are often equal.
func keyMaker(t *object.Thread, r *rand.Rand, depth int) func() object.Value {
	spread := 1 + r.Intn(1<<r.Intn(10))
	switch r.Intn(min(6, 4+depth)) {
	case 0:
		base := []int64{0, -5, 1 << 53, math.MaxInt64 - 1024}[r.Intn(4)]
		return func() object.Value { return object.Int(base + int64(r.Intn(spread))) }
	case 1:
		return func() object.Value {
			n := r.Intn(spread) - spread/2
			return []object.Value{object.Int(n), object.Float(-float64(n) / 2), object.Bool(n > 0)}[r.Intn(3)]
		}
	case 2, 3:
		pieces := []string{"a", "\x00", "é", "long stretch", strings.Repeat("x", 300)}[:1+r.Intn(5)]
		return func() object.Value {
			var text strings.Builder
			for range r.Intn(min(spread, 12) + 1) {
				text.WriteString(pieces[r.Intn(len(pieces))])
			}
			return t.Str(text.String())
		}
	}
	columns, ragged := make([]func() object.Value, 1+r.Intn(4)), r.Intn(2)
	for i := range columns {
		columns[i] = keyMaker(t, r, depth-1)
	}
	return func() object.Value {
		key := t.NewTuple(len(columns) - r.Intn(1+ragged))
		for i := range key.Items {
			key.Items[i] = columns[i]()
		}
		return key.Value()
	}
}

func TestSortAgreesWithPlainStableSort(t *testing.T) {
	for seed := range int64(300) {
		r, thread := rand.New(rand.NewSource(seed)), newThread(math.MaxInt64)
		l, next, reverse := thread.NewList(r.Intn(400)), keyMaker(thread, r, 2), seed%2 == 1
		for i := range l.Items {
			l.Items[i] = next()
		}
		less := func(a, b object.Value) bool {
			holds, err := ops.Holds(thread, bytecode.Lt, a, b)
			if err != nil {
				t.Fatal(err)
			}
			return holds
		}
		want := slices.Clone(l.Items)
		slices.SortStableFunc(want, func(a, b object.Value) int {
			if reverse {
				a, b = b, a
			}
			if less(a, b) {
				return -1
			} else if less(b, a) {
				return 1
			}
			return 0
		})
		if err := list.Sort(thread, l, object.None, reverse); err != nil || !slices.Equal(l.Items, want) {
			t.Fatalf("seed %d: wrong order, error %v", seed, err)
		}
	}
}

func TestShortSortAllocatesNothing(t *testing.T) {
	thread := newThread(math.MaxInt64)
	l := thread.NewList(100)
	for i := range l.Items {
		l.Items[i] = thread.Tuple(object.Int(i%7), thread.Str(fmt.Sprint(i)))
	}
	allocations := testing.AllocsPerRun(10, func() {
		slices.Reverse(l.Items[:60])
		if err := list.Sort(thread, l, object.None, false); err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestStoppedSortLeavesTheList(t *testing.T) {
	thread := newThread(5000)
	l := thread.NewList(20000)
	for i := range l.Items {
		l.Items[i] = object.Int(i * 7919 % 20011)
	}
	before := slices.Clone(l.Items)
	var limit *object.LimitError
	if err := list.Sort(thread, l, object.None, false); !errors.As(err, &limit) || !slices.Equal(l.Items, before) {
		t.Errorf("error %v; list unchanged: %v", err, slices.Equal(l.Items, before))
	}
}
