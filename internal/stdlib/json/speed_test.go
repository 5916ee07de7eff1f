package json_test

import (
	"strings"
	"testing"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// withRecords calls use with functions that decode and encode a list of count records.
func withRecords(tb testing.TB, count int, use func(loads, dumps func())) {
	const record = `{"id": 12345, "note": "ref A977-12 for desk 30", "total": 399.5, "tags": ["new", "t8"]}`
	err := newInterpreter().Do(tb.Context(), func(t *object.Thread) error {
		call := func(name string, argument object.Value) object.Value {
			v, err := ops.CallImported(t, "_json", name, argument)
			if err != nil {
				tb.Fatal(err)
			}
			return v
		}
		doc := t.Str("[" + strings.Repeat(record+", ", count-1) + record + "]")
		records := call("loads", doc)
		use(func() { call("loads", doc) }, func() { call("dumps", records) })
		return nil
	})
	if err != nil {
		tb.Fatal(err)
	}
}

func TestAllocations(t *testing.T) {
	withRecords(t, 10, func(loads, dumps func()) {
		// A record is a dict, its entries, a list and three strs; its keys are shared.
		if n := testing.AllocsPerRun(5, loads); n > 10*6+4 {
			t.Errorf("loads allocates %v times", n)
		}
		if n := testing.AllocsPerRun(5, dumps); n > 4 {
			t.Errorf("dumps allocates %v times", n)
		}
	})
}

func BenchmarkLoads(b *testing.B) {
	withRecords(b, 10000, func(loads, _ func()) {
		for b.Loop() {
			loads()
		}
	})
}

func BenchmarkDumps(b *testing.B) {
	withRecords(b, 10000, func(_, dumps func()) {
		for b.Loop() {
			dumps()
		}
	})
}
