package trust_test

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/jit"
	"github.com/coil/coil/internal/jit/native"
	"github.com/coil/coil/internal/vm"
)

const loop = "def f(n):\n for i in range(n): n += i\n"

func awaitNoneMapped(t *testing.T) {
	t.Helper()
	for deadline := time.Now().Add(patience); native.Mapped() != 0; time.Sleep(time.Millisecond) {
		if runtime.GC(); time.Now().After(deadline) {
			t.Fatalf("%d bytes are still mapped", native.Mapped())
		}
	}
}

func TestDroppedInstancesLeaveNoExecutableMemory(t *testing.T) {
	needMachineCode(t)
	code := mustCompile(t, loop+"f(3000)")
	for range 10_000 {
		py := newInstance(vm.JITAuto)
		if py.mustRun(t, code); py.compiled == 0 || native.Mapped() == 0 {
			t.Fatal("an instance has no machine code")
		}
		runtime.KeepAlive(py)
	}
	awaitNoneMapped(t)
}

func TestWithoutJITMapsNothingAndStatsSaySo(t *testing.T) {
	program, err := coil.Compile("test.py", loop+"f(1_000_000)")
	if err != nil {
		t.Fatal(err)
	}
	for want, option := range map[string]coil.Option{"false": coil.WithoutJIT(), fmt.Sprint(jit.Available()): nil} {
		awaitNoneMapped(t)
		var stats coil.Stats
		py := coil.New(option, coil.WithStats(func(s coil.Stats) { stats = s }))
		if _, err := py.Run(t.Context(), program); err != nil {
			t.Fatal(err)
		}
		if fmt.Sprint(stats.JIT) != want || stats.JIT != (native.Mapped() > 0) {
			t.Errorf("Stats.JIT is %v, want %s; %d bytes are mapped", stats.JIT, want, native.Mapped())
		}
		runtime.KeepAlive(py)
	}
}

func TestUnitsDoNotKeepWhatAGlobalWas(t *testing.T) {
	needMachineCode(t)
	const size = 32 << 20
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	py, before := newInstance(vm.JITAuto), heap()
	py.mustRun(t, mustCompile(t, fmt.Sprintf(`
import gc
class Sized:
    def __len__(self): return 1
sized, large = Sized(), bytes(%d)
def f(n):
    for i in range(n): n += len(large) + len(sized)
f(20000)
large = None
gc.collect()`, size)))
	if kept := heap() - before; kept > size/2 || py.inlined == 0 || py.discarded == py.compiled {
		t.Errorf("%d bytes are kept, by %d units that inline %d calls", kept, py.compiled-py.discarded, py.inlined)
	}
	runtime.KeepAlive(py)
}

// Compiling does not poll, and is charged only afterwards, so what would take much time or memory is refused.
func TestHugeFunctionsAreNotCompiled(t *testing.T) {
	needMachineCode(t)
	variables := func(n int, format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	for name, body := range map[string]func(n int) string{
		"large exits": func(n int) string { return variables(n/2, " v%d = 1\n") + strings.Repeat(" p += p\n", n/2) },
		"large states": func(n int) string {
			return " if p: " + variables(2*n, "v%d,") + " = p\n" + strings.Repeat(" p += p\n", n)
		},
		"many loops": func(n int) string { return " if not p: return\n" + strings.Repeat(" while p: p -= 1\n", 20*n) },
	} {
		for n, want := range map[int]bool{10: true, 1000: false} {
			py := newInstance(vm.JITAlways)
			if py.mustRun(t, mustCompile(t, "def f(p):\n"+body(n)+"f(0); f(0); f(0); f(0)")); py.compiled > 0 != want {
				t.Errorf("%s, of size %d: %d units were compiled", name, n, py.compiled)
			}
		}
	}
}

// Each program has a function turns(n). What a call of it allocates must not depend on n.
func TestHotLoopsAllocateNothing(t *testing.T) {
	needMachineCode(t)
	for name, source := range map[string]string{
		"counter closure": `
def counter(n):
    def bump():
        nonlocal n
        n += 1
        return n
    return bump
def turns(n):
    total = 0
    for i in range(n):
        bump = counter(i)
        total += bump() + bump()
    assert total == n * (n + 2)`,
		"instance": `
class Point:
    def __init__(self, x, y):
        self.x, self.y = x, y
    def plus(self, other):
        return Point(self.x + other.x, self.y + other.y)
def turns(n):
    total = 0
    for i in range(n):
        total += Point(i, 1).plus(Point(2, 3)).y
    assert total == 4 * n`,
		"tuple": `
def around(i):
    return i - 1, i, i + 1
def turns(n):
    total = 0
    for i in range(n):
        three = around(i)
        total += three[2] - three[0]
    assert total == 2 * n`,
		"call-back": `
def turns(n):
    steps, total = [1, 2, 3], 0
    for i in range(n):
        total += sum(map(lambda step: step + i, steps)) - 3 * i
    assert total == 6 * n`,
		"pipeline": `
def numbers(n):
    for i in range(n):
        yield i
def odd(source):
    for x in source:
        if x % 2:
            yield x
def with_next(source):
    for x in source:
        yield x, x + 1
def drive(pipeline):
    total = 0
    for pair in pipeline:
        total += pair[1] - pair[0]
    return total
def turns(n):
    assert drive(with_next(odd(numbers(n)))) == n // 2`,
	} {
		t.Run(name, func(t *testing.T) {
			perTurn := func(mode vm.JITMode) float64 {
				const short, long = 1000, 21_000
				py := newTunedInstance(mode)
				py.mustRun(t, mustCompile(t, source+"\nfor _ in range(200): turns(1000)"))
				allocations := func(n int) float64 {
					code := mustCompile(t, fmt.Sprintf("turns(%d)", n))
					least := math.Inf(1) // a run may also compile something
					for range 10 {
						least = min(least, testing.AllocsPerRun(1, func() { py.mustRun(t, code) }))
					}
					return least
				}
				return (allocations(long) - allocations(short)) / (long - short)
			}
			if compiled, interpreted := perTurn(vm.JITAuto), perTurn(vm.JITOff); compiled != 0 || interpreted < 0.4 {
				t.Errorf("a turn makes %v allocations, and %v without machine code", compiled, interpreted)
			}
		})
	}
}
