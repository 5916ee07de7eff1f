package trust_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/vm"
)

// patience is only for a test that would otherwise hang.
const patience = 20 * time.Second

// endless has programs that allocate nothing, and never leave their machine code but to poll.
var endless = map[string]string{
	"top level": "while True: pass",
	"floats":    "def f(x):\n while x < 2.0: x = x * 0.5 + 0.25\nf(1.0)",
	"range":     "def f(n):\n for i in range(1 << 29):\n  for j in range(1 << 29): n ^= j\nf(0)",
	"nested":    "def g(n):\n for j in range(3): n ^= j\n return n\ndef f(n):\n while True: n = g(n)\nf(0)",
	"closure":   "def make(n): return lambda: n\ndef f():\n while make(1)(): pass\nf()",
	"generators": "def ones():\n while True: yield 1\ndef same(g):\n for x in g: yield x\n" +
		"def f():\n for x in same(same(ones())): pass\nf()",
	"filter that never yields": "def ones():\n while True: yield 1\ndef few(g, n):\n for x in g:\n  if n: n -= 1; yield x\n" +
		"def f():\n for x in few(ones(), 5000): pass\nf()",
	"recursion":        "def f(n): return 1 if n == 0 else f(n - 1) & f(n - 1)\nf(200)",
	"delegation":       "def g(n):\n if n:\n  yield from g(n - 1)\n  yield from g(n - 1)\nfor x in g(200): pass",
	"chain":            "def g(n):\n if n:\n  yield from g(n - 1)\n  yield n\n  yield from g(n - 1)\ndef f():\n for x in g(200): pass\nf()",
	"call-backs":       "def f(xs):\n while True: max(xs, key=lambda x: min(xs, key=lambda y: x ^ y))\nf(list(range(100)))",
	"mutual recursion": "def f(n): return 1 if n == 0 else g(n - 1) & g(n - 1)\ndef g(n): return f(n)\nf(200)",
	"handler":          "def f(n):\n while True:\n  try: n ^= 1\n  except Exception: pass\n  finally: n ^= 2\nf(0)",
}

// eachEndless runs test on each program in a new instance, and checks that it was compiled.
func eachEndless(t *testing.T, programs map[string]string, test func(t *testing.T, py *instance, run func(context.Context) error)) {
	needMachineCode(t)
	for name, source := range programs {
		t.Run(name, func(t *testing.T) {
			for _, mode := range []vm.JITMode{vm.JITAuto, vm.JITAlways} {
				py, code := newInstance(mode), mustCompile(t, source)
				py.Limits.Steps = 1 << 60
				test(t, py, func(ctx context.Context) error {
					ctx, cancel := context.WithTimeout(ctx, patience)
					defer cancel()
					return py.run(ctx, code)
				})
				if py.compiled == 0 {
					t.Errorf("mode %d compiled nothing", mode)
				}
			}
		})
	}
}

// onceCompiled has another goroutine call f soon after there is machine code.
func (py *instance) onceCompiled(f func()) {
	py.onCompiled = func() {
		py.onCompiled = nil
		time.AfterFunc(5*time.Millisecond, f)
	}
}

func wantLimit(t *testing.T, err error, resource string) {
	t.Helper()
	if limit, ok := errors.AsType[*object.LimitError](err); !ok || limit.Resource != resource {
		t.Errorf("got %v, want the %s limit", err, resource)
	}
}

// With one processor, the timer and the collections can go on only if the loop gives way.
func TestABusyLoopLetsTheHostRunAndCollectAndCancel(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	eachEndless(t, endless, func(t *testing.T, py *instance, run func(context.Context) error) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		py.onceCompiled(func() {
			runtime.GC()
			cancel()
		})
		if err := run(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want it cancelled", err)
		}
	})
}

func TestAnInterruptStopsALoop(t *testing.T) {
	eachEndless(t, endless, func(t *testing.T, py *instance, run func(context.Context) error) {
		py.onceCompiled(py.Interrupt)
		if err := run(t.Context()); err == nil || !strings.Contains(err.Error(), "KeyboardInterrupt") {
			t.Errorf("got %v, want a KeyboardInterrupt", err)
		}
	})
}

// lateDeadline is a context whose deadline passes when its parent is cancelled.
type lateDeadline struct{ context.Context }

func (c lateDeadline) Err() error {
	if c.Context.Err() != nil {
		return context.DeadlineExceeded
	}
	return nil
}

// Value hides the parent, or a context made from this one would take its error from there.
func (lateDeadline) Value(any) any { return nil }

func TestADeadlineStopsALoop(t *testing.T) {
	eachEndless(t, endless, func(t *testing.T, py *instance, run func(context.Context) error) {
		ctx, expire := context.WithCancel(t.Context())
		defer expire()
		py.onceCompiled(expire)
		wantLimit(t, run(lateDeadline{ctx}), "time")
	})
}

func TestTheStepLimitStopsALoop(t *testing.T) {
	eachEndless(t, endless, func(t *testing.T, py *instance, run func(context.Context) error) {
		const limit, betweenPolls = 300_000, 1024
		py.Limits.Steps = limit
		wantLimit(t, run(t.Context()), "step")
		if steps := py.Steps(); steps < limit || steps > limit+2*betweenPolls {
			t.Errorf("it stopped after %d steps", steps)
		}
	})
}

func TestTheMemoryLimitStopsALoop(t *testing.T) {
	hoarders := map[string]string{
		"tuples":         "def f(x):\n while True: x = (x, 1)\nf(None)",
		"lists":          "def f(x):\n while True: x = [x]\nf(None)",
		"instances":      "class C:\n def __init__(self, x): self.x = x\ndef f(x):\n while True: x = C(x)\nf(None)",
		"closures":       "def wrap(x): return lambda: x\ndef f(x):\n while True: x = wrap(x)\nf(None)",
		"generators":     "def wrap(x): yield x\ndef f(x):\n while True: x = wrap(x)\nf(None)",
		"appends":        "def f(x):\n while True: x.append(1)\nf([])",
		"keys":           "def f(d, i):\n while True: d[i] = i; i += 1\nf({}, 0)",
		"text":           "def f(s):\n while True: s += 'abcdefgh'\nf('')",
		"in a generator": "def grow(x):\n while True: x = (x, 1); yield 1\ndef f():\n for _ in grow(None): pass\nf()",
		"recursion":      "def f(n): return (f(n - 1), f(n - 1)) if n else None\nf(200)",
	}
	eachEndless(t, hoarders, func(t *testing.T, py *instance, run func(context.Context) error) {
		// No step keeps less than 8 bytes, so one that is not charged ends with the other limit.
		py.Limits.Memory, py.Limits.Steps = 4<<20, 2e6
		wantLimit(t, run(t.Context()), "memory")
	})
}
