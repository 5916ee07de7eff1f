// Package cost measures what closures and generators take, and compares it with what explain states.
package cost

import (
	"fmt"
	"io"
	"math"
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/vm"
)

// A probe is a script that has run, and whose functions can be called from Go and measured.
type probe struct {
	testing.TB
	py     *interp.Interpreter
	report *explain.Report
}

// withProbe runs source, and then work while the interpreter is still in that run.
func withProbe(tb testing.TB, source string, options compile.Options, work func(probe)) {
	tb.Helper()
	p, err := compile.Analyze("probe.py", source, options)
	if err != nil {
		tb.Fatal(err)
	}
	const plenty = 1 << 50
	host := &object.Host{Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: io.Discard, Clock: interp.SystemClock{}}
	py := interp.New(host, object.Limits{Memory: plenty, Steps: plenty, Depth: 1000, Output: plenty})
	py.UseJIT(vm.JITOff, nil) // explain states what the interpreter allocates
	if err := py.Do(tb.Context(), func(*object.Thread) error {
		_, err := py.Exec(p.Functions[0].Code)
		if err == nil {
			work(probe{tb, py, explain.New(p)})
		}
		return err
	}); err != nil {
		tb.Fatal(err)
	}
}

func (p probe) global(name string) object.Value { return p.py.Main.Dict.GetName(&p.py.Thread, name) }

func (p probe) call(function object.Value, n int) object.Value {
	result, err := p.py.Engine.Call1(function, object.Int(int64(n)))
	if err != nil {
		p.Fatal(err)
	}
	return result
}

// allocations counts those of one call of a global function, if there is one, once pools are warm.
func (p probe) allocations(name string) int {
	function := p.global(name)
	if function.IsNothing() {
		return 0
	}
	return int(testing.AllocsPerRun(200, func() { p.call(function, 3) }))
}

// In each program, run(n) goes through every definition inside it once and starts every generator once.
// If it has other work that allocates, base(n) does only that.
var allocationCases = []struct {
	name, placements string
	want             int
	source           string
}{
	{"inlined", "inlined", 0, `
def run(n):
    total = 0
    def add(x):
        nonlocal total
        total += x + n
    add(1); add(2)
    return total`},
	{"frame", "frame", 0, `
def run(n):
    total = 0
    def add(x):
        nonlocal total
        try: total += x + n
        except TypeError: pass
    add(1); add(2)
    return total`},
	{"recursive", "frame", 0, `
def run(n):
    def down(i): return down(i - 1) + n if i else 0
    return down(5)`},
	{"mutually recursive", "frame frame", 0, `
def run(n):
    def even(i): return i == 0 or odd(i - 1)
    def odd(i): return i != 0 and even(i - 1)
    return even(n)`},
	{"called where it is made", "frame", 0, `
def run(n): return (lambda x: x + n)(1)`},
	{"annotated", "frame", 0, `
def run(n):
    def down(i: int, step: int = 1) -> int: return down(i - step) if i else n
    return down(2)`},
	{"key of sorted", "borrowed", 0, `
rows = [3, 1, 2]
def negate(x): return -x
def base(n): return sorted(rows, key=negate)
def run(n): return sorted(rows, key=lambda x: -x * n)`},
	{"key of sort", "borrowed", 0, `
rows = [3, 1, 2]
def negate(x): return -x
def base(n): rows.sort(key=negate)
def run(n): rows.sort(key=lambda x: -x * n)`},
	{"key of min", "borrowed", 0, `
rows = [3, 1, 2]
def run(n): return min(rows, key=lambda x: -x * n)`},
	{"lent to Python", "borrowed", 0, `
def twice(f, x): return f(f(x))
def through(f): return twice(f, 0)
def run(n):
    calls = 0
    def step(x):
        nonlocal calls
        calls += 1
        return x + n
    return through(step) + calls`},
	{"fused", "fused fused fused", 0, `
rows = [3, 1, 2]
def run(n): return sum(x * n for x in rows) + max(x - n for x in rows) + any(x > n for x in rows)`},
	{"fused into list", "fused", 0, `
rows = [3, 1, 2]
def base(n): return [x * n for x in rows]
def run(n): return list(x * n for x in rows)`},
	{"forwarding wrapper", "", 0, `
def logged(f):
    def wrapper(*args, **kwargs): return f(*args, **kwargs)
    return wrapper
@logged
def add(a, b, *, c): return a + b + c
def run(n): return add(n, 1, c=2)`},
	{"counter", "heap", 1, `
def run(n):
    def bump():
        nonlocal n
        n += 1
        return n
    return bump`},
	{"copies need no cell", "heap", 1, `
def run(n):
    a, b = n + 1, n + 2
    return lambda: a + b + n`},
	{"no captures", "heap", 1, `
def run(n): return lambda: 1`},
	{"second cell", "heap", 2, `
def run(n):
    m = 0
    def bump():
        nonlocal n, m
        n, m = m, n
    return bump`},
	{"siblings share a cell", "heap heap", 3, `
def run(n):
    global read, bump
    def read(): return n
    def bump():
        nonlocal n
        n += 1`},
	{"made in a loop", "heap", 2, `
def run(n):
    for i in (1,): f = lambda: i
    return f`},
	{"computed default", "heap", 3, `
def run(n): return lambda x=n: x`},
	{"computed default in the frame", "frame", 1, `
def run(n):
    def get(x=n): return x
    return get()`},
	{"keyword-only default", "heap", 3, `
def run(n): return lambda *, x=n: x`},
	{"annotation that captures", "heap", 3, `
def run(n):
    def f(x: n): pass
    return f`},
	{"generator", "heap", 2, `
def run(n):
    def count():
        yield n
        yield n + 1
    for x in count(): pass`},
	{"coroutine", "heap", 2, `
def run(n):
    async def get(): return n
    return get()`},
	{"generator expression", "heap", 2, `
rows = [3, 1, 2]
def run(n): return (x * n for x in rows)`},
}

func TestAllocationsAreWhatExplainStates(t *testing.T) {
	for _, c := range allocationCases {
		t.Run(c.name, func(t *testing.T) {
			withProbe(t, c.source, compile.Options{}, func(p probe) {
				inside := p.report.Within(p.report.Find("run", 0))
				stated, placements := len(inside[0].Cells), []string{}
				for _, f := range inside[1:] {
					stated, placements = stated+f.Allocations+len(f.Cells), append(placements, f.Placement)
					if f.Generator != nil {
						stated++
					}
				}
				measured := p.allocations("run") - p.allocations("base")
				if measured != c.want || stated != c.want || strings.Join(placements, " ") != c.placements {
					t.Errorf("measured %d, stated %d, want %d and %q:\n%s", measured, stated, c.want, c.placements, p.report.Text(explain.Detail{Why: true}))
				}
			})
			withProbe(t, c.source, compile.Options{NoOpt: true}, func(p probe) {
				if c.want == 0 && p.allocations("run") <= p.allocations("base") {
					t.Error("nothing is allocated without the optimiser either, so the case shows nothing")
				}
			})
		})
	}
}

// bytesOf returns what one call of run takes from Go's heap, rounding included.
func (p probe) bytesOf() int {
	const calls = 2000
	run := p.global("run")
	p.call(run, 3)
	least := math.MaxInt
	for range 3 { // the count is of the whole process, and Go's runtime allocates now and then
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range calls {
			p.call(run, 3)
		}
		runtime.ReadMemStats(&after)
		least = min(least, int(after.TotalAlloc-before.TotalAlloc)/calls)
	}
	return least
}

const averager = `
def averager(seed):
    spread = seed * 3
    base = spread + 1
    total = base % 7
    count = 1
    while True:
        sample = yield total // count
        total += sample
        count += 1
def run(n):
    actor = averager(n)
    next(actor)
    actor.send(n)
    return actor`

func TestSizesAreWhatExplainStates(t *testing.T) {
	const sizeClass = 16 // Go's allocator rounds these sizes up to a multiple of it
	check := func(p probe, stated, most int) {
		t.Helper()
		if measured := p.bytesOf(); measured < stated || measured >= stated+sizeClass || measured > most {
			t.Errorf("measured %d bytes, stated %d, at most %d", measured, stated, most)
		}
	}
	withProbe(t, averager, compile.Options{}, func(p probe) { check(p, p.report.Find("averager", 0).Generator.Bytes, 96) })
	for _, body := range []string{"return 1", "return n", "return n + m", "nonlocal n; n += 1"} {
		source := fmt.Sprintf("def run(n):\n m = 1\n def f(): %s\n return f", body)
		withProbe(t, source, compile.Options{}, func(p probe) { check(p, p.report.Find("run.<locals>.f", 0).Bytes, 96) })
	}
}

// In each program, make(big) returns what the script then holds.
var retentionCases = []struct {
	name   string
	keeps  bool
	source string
}{
	{"closure that uses it", true, `
def make(big): return lambda: big`},
	{"closure whose sibling uses it", false, `
def make(big):
    n = len(big)
    repr(lambda: big[n])
    return lambda: n`},
	{"closure that shares a cell with such a sibling", false, `
def make(big):
    n = 0
    def bump():
        nonlocal n
        n += len(big)
    repr(bump)
    return lambda: n`},
	{"closure that was lent", false, `
def make(big): return min([1, 2], key=lambda i: big[i])`},
	{"closure in the frame", false, `
def make(big):
    def down(i): return down(i - 1) if i else len(big)
    return down(2)`},
	{"generator that needs it later", true, `
def steps(big):
    yield 1
    yield len(big)
def make(big):
    g = steps(big); next(g); return g`},
	{"generator whose handler needs it", true, `
def steps(big):
    try: yield 1
    except ValueError: yield len(big)
def make(big):
    g = steps(big); next(g); return g`},
	{"generator that is done with it", false, `
def steps(big):
    n = len(big)
    yield 1
    yield n
def make(big):
    g = steps(big); next(g); return g`},
	{"generator whose slot is now unused", false, `
def steps(n, big):
    yield 1
    len(big)
    yield 2
    yield n
def make(big):
    g = steps(1, big); next(g); next(g); return g`},
	{"finished generator", false, `
def steps(big):
    yield 1
    len(big)
def make(big):
    g = steps(big); list(g); return g`},
}

func TestOnlyWhatIsNeededStaysAlive(t *testing.T) {
	const items = 1 << 16
	for _, c := range retentionCases {
		t.Run(c.name, func(t *testing.T) {
			var py *interp.Interpreter
			var big weak.Pointer[object.List]
			withProbe(t, c.source+`
def load(n):
    global big
    big = [0] * n
    return big
def run(n):
    global big, held
    held = make(big)
    del big`, compile.Options{}, func(p probe) {
				py = p.py
				before := py.Measure()
				big = weak.Make(p.call(p.global("load"), items).List())
				p.call(p.global("run"), 0)
				if grown := py.Measure() - before; grown >= items*object.ValueSize != c.keeps {
					t.Errorf("live memory grew by %d bytes", grown)
				}
			})
			runtime.GC()
			if alive := big.Value() != nil; alive != c.keeps {
				t.Errorf("alive after a collection: %v", alive)
			}
			runtime.KeepAlive(py)
		})
	}
}
