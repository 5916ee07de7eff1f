package cost

import (
	"flag"
	"fmt"
	"iter"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/golden"
	"github.com/coil/coil/internal/vm"
)

var closureTable = flag.Bool("closure-table", false, "measure the table of docs/closures.md and rewrite it")

// Each benchmark does one operation for each turn of a loop, in Python and then in Go.
var closureBenchmarks = []struct {
	name   string
	python string // defines op(i), unless it has a loop(n) of its own
	native func(n int)
}{
	{"Empty loop", `
def loop(n):
    for i in range(n): pass`, func(n int) {
		for i := range n {
			sunkInt = i
		}
	}},
	{"Make and call: inlined", `
def op(i):
    def add(x): return x + i
    return add(1)`, repeating(goInlined)},
	{"Make and call: frame", `
def op(i):
    def add(x): return x + i if x else add(1)
    return add(1)`, repeating(goRecursive)},
	{"Make and call: borrowed", `
def apply(f): return f(1)
def op(i): return apply(lambda x: x + i)`, repeating(func(i int) int { return goApply(func(x int) int { return x + i }) })},
	{"Make and call: heap, by value", `
def adder(i): return lambda x: x + i
def op(i): return adder(i)(1)`, repeating(func(i int) int { return goAdder(i)(1) })},
	{"Make and call: heap, counter", pythonCounter + `
def op(i): return counter(i)(1)`, repeating(func(i int) int { return goCounter(i)(1) })},
	{"Call: inlined", `
def loop(n):
    total = 0
    def add(x):
        nonlocal total
        total += x
        return total
    for i in range(n): add(1)`, func(n int) {
		total := 0
		add := func(x int) int { total += x; return total }
		for range n {
			sunkInt = add(1)
		}
	}},
	{"Call: direct", `
def loop(n):
    total = 0
    def add(x):
        nonlocal total
        total += x
        return total if x else add(1)
    for i in range(n): add(1)`, func(n int) {
		total := 0
		for range n {
			sunkInt = goAdd(&total, 1)
		}
	}},
	{"Call: indirect", pythonCounter + `
def loop(n):
    add = counter(0)
    for i in range(n): add(1)`, func(n int) { callRepeatedly(goCounter(0), n) }},
	{"Call: through a forwarding wrapper", pythonCounter + `
def wrap(f):
    def wrapper(*args, **kwargs): return f(*args, **kwargs)
    return wrapper
def loop(n):
    add = wrap(counter(0))
    for i in range(n): add(1)`, func(n int) { callRepeatedly(goWrap(goCounter(0)), n) }},
	{"Generator: resume", `
def count(n):
    for i in range(n): yield i
def loop(n):
    for i in count(n): pass`, func(n int) {
		next, stop := iter.Pull(goCount(n))
		defer stop()
		for more := true; more; {
			sunkInt, more = next()
		}
	}},
	{"Generator: fused, one item", `
def loop(n): sum(i + 1 for i in range(n))`, func(n int) {
		for i := range goCount(n) {
			sunkInt += i + 1
		}
	}},
}

const pythonCounter = `
def counter(total):
    def add(x):
        nonlocal total
        total += x
        return total
    return add`

var sunkInt int

func repeating(op func(int) int) func(int) {
	return func(n int) { callRepeatedly(op, n) }
}

//go:noinline
func callRepeatedly(f func(int) int, n int) {
	for i := range n {
		sunkInt = f(i)
	}
}

func goInlined(i int) int {
	add := func(x int) int { return x + i }
	return add(1)
}

func goRecursive(i int) int {
	var add func(int) int
	add = func(x int) int {
		if x == 0 {
			return add(1)
		}
		return x + i
	}
	return add(1)
}

//go:noinline
func goApply(f func(int) int) int { return f(1) }

//go:noinline
func goAdd(total *int, x int) int { *total += x; return *total }

//go:noinline
func goAdder(i int) func(int) int { return func(x int) int { return x + i } }

//go:noinline
func goCounter(total int) func(int) int { return func(x int) int { total += x; return total } }

//go:noinline
func goWrap(f func(int) int) func(int) int { return func(x int) int { return f(x) } }

func goCount(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
	}
}

// closureVariants returns one benchmark optimised, with --no-opt, and in Go.
func closureVariants(python string, native func(int)) [4]func(*testing.B) {
	if !strings.Contains(python, "def loop(") {
		python += "\ndef loop(n):\n    for i in range(n): op(i)"
	}
	with := func(options compile.Options, mode vm.JITMode) func(*testing.B) {
		return func(b *testing.B) {
			withProbe(b, python, options, func(p probe) {
				p.py.UseJIT(mode, nil)
				b.ReportAllocs()
				b.ResetTimer()
				p.call(p.global("loop"), b.N)
			})
		}
	}
	return [4]func(*testing.B){with(compile.Options{}, vm.JITAuto), with(compile.Options{}, vm.JITOff), with(compile.Options{NoOpt: true}, vm.JITOff), func(b *testing.B) {
		b.ReportAllocs()
		native(b.N)
	}}
}

func BenchmarkClosures(b *testing.B) {
	for _, c := range closureBenchmarks {
		for i, variant := range closureVariants(c.python, c.native) {
			b.Run(c.name+"/"+[...]string{"machine code", "interpreter", "no-opt", "go"}[i], variant)
		}
	}
}

// Each row's name says which placement or kind of call it measures.
func TestClosureBenchmarksMeasureWhatTheySay(t *testing.T) {
	for _, c := range closureBenchmarks {
		withProbe(t, c.python, compile.Options{}, func(p probe) {
			found := map[string]bool{}
			for _, f := range p.report.Functions {
				if strings.Contains(f.Qualname, "<locals>") {
					found[f.Placement], found["indirect"] = true, f.Placement == "heap"
				}
				for _, call := range f.Calls {
					found[call.Kind] = true
				}
			}
			for _, word := range []string{"inlined", "frame", "borrowed", "heap", "fused", "direct", "indirect"} {
				if strings.Contains(c.name, " "+word) && !found[word] {
					t.Errorf("%s: the compiler chose %v", c.name, found)
				}
			}
		})
	}
}

func TestClosureTable(t *testing.T) {
	if !*closureTable {
		t.Skip("run with -closure-table")
	}
	const page, begin, end = "../../../docs/closures.md", "<!-- table -->\n", "<!-- end of table -->\n"
	table := "| Operation | Machine code, ns | bytes | Interpreter, ns | bytes | `--no-opt`, ns | bytes | Go, ns | bytes |\n|---|" + strings.Repeat("--:|", 8) + "\n"
	for _, c := range closureBenchmarks {
		table += "| " + c.name + " |"
		for _, variant := range closureVariants(c.python, c.native) {
			r := testing.Benchmark(variant)
			table += fmt.Sprintf(" %.1f | %d |", float64(r.T.Nanoseconds())/float64(r.N), r.AllocedBytesPerOp())
		}
		table += "\n"
	}
	table += fmt.Sprintf("\nMeasured with %s on %s/%s, %d cores.\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	before, rest, _ := strings.Cut(golden.Read(t, page), begin)
	_, after, found := strings.Cut(rest, end)
	if !found {
		t.Fatal(page, "has no table")
	}
	if err := os.WriteFile(page, []byte(before+begin+table+end+after), 0o644); err != nil {
		t.Fatal(err)
	}
}
