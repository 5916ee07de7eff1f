package peers

import (
	"context"
	"os"
	"runtime"
	"testing"

	"github.com/dop251/goja"

	"github.com/coil/coil"
)

const (
	order = `{"tier": "gold", "day": "2026-03-07", "coupon": "SAVE10", "lines": [{"sku": "tea", "quantity": 10}, {"sku": "pot", "quantity": 1}]}`
	quote = `{"tier":"GOLD","total":"63.91"}`
)

// serve times a request, which returns its instance and its answer. It also reports the memory that an instance holds afterwards.
func serve(b *testing.B, request func() (any, string)) {
	for b.Loop() {
		if _, got := request(); got != quote {
			b.Fatalf("got %s, want %s", got, quote)
		}
	}
	var before, after runtime.MemStats
	kept := make([]any, 100)
	runtime.GC()
	runtime.ReadMemStats(&before)
	for i := range kept {
		kept[i], _ = request()
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	b.ReportMetric(float64(after.HeapAlloc-before.HeapAlloc)/float64(len(kept))/1024, "live-KiB")
	runtime.KeepAlive(kept)
}

// BenchmarkRules gives each request an instance of its own, and makes one call of a rule that uses everyday modules.
func BenchmarkRules(b *testing.B) {
	ctx, rules := b.Context(), must(coil.Compile("rules.py", string(must(os.ReadFile("testdata/rules.py")))))
	prepare := func() *coil.Instance {
		py := coil.New()
		must(py.Run(ctx, rules))
		return py
	}
	call := func(py *coil.Instance) (any, string) {
		var price func(context.Context, string) (string, error)
		check(py.Get("price", &price))
		return py, must(price(ctx, order))
	}
	tmpl := must(prepare().Template())
	defer runtime.KeepAlive(tmpl) // so that Go's collector has the same heap to mark for each
	b.Run("coil-fresh", func(b *testing.B) { serve(b, func() (any, string) { return call(prepare()) }) })
	b.Run("coil-copy", func(b *testing.B) { serve(b, func() (any, string) { return call(tmpl.New()) }) })
	b.Run("goja", func(b *testing.B) {
		program := must(goja.Compile("rules.js", string(must(os.ReadFile("testdata/rules.js"))), true))
		serve(b, func() (any, string) {
			js := goja.New()
			must(js.RunProgram(program))
			var price func(string) (string, error)
			check(js.ExportTo(js.Get("price"), &price))
			return js, must(price(order))
		})
	})
}
