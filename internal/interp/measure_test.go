package interp_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/vm"
)

// jumpingClock makes every wait instant.
type jumpingClock struct{ now time.Time }

func (c *jumpingClock) Now() time.Time { return c.now }

func (c *jumpingClock) After(d time.Duration) <-chan time.Time {
	c.now = c.now.Add(d)
	done := make(chan time.Time, 1)
	done <- c.now
	return done
}

func newInterpreter(memory int64) *interp.Interpreter {
	host := &object.Host{
		Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: io.Discard,
		Args: []string{""}, Cwd: "/", Clock: &jumpingClock{time.Unix(1.7e9, 0).UTC()},
	}
	return interp.New(host, object.Limits{Memory: memory, Steps: 1 << 50, Depth: 100_000, Output: 64 << 20, Tasks: 1e6, Threads: 256})
}

func execute(t *testing.T, py *interp.Interpreter, name, source string) {
	t.Helper()
	executeIn(context.Background(), t, py, py.Do, name, source)
}

func executeIn(ctx context.Context, t *testing.T, py *interp.Interpreter, do func(context.Context, func(*object.Thread) error) error, name, source string) {
	t.Helper()
	code, err := compile.Source(name, source, compile.Options{NoOpt: py.Host.NoOpt})
	if err == nil {
		err = do(ctx, func(*object.Thread) error {
			_, err := py.Exec(code)
			return err
		})
	}
	if fault, ok := err.(*interp.InternalError); ok {
		t.Fatalf("%v\n%s", fault, fault.Stack)
	} else if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func goHeap() int64 {
	runtime.GC()
	runtime.GC() // a sync.Pool, such as the compiler's, is emptied only by the second
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// walking is a context that has a walk made from within a poll, which asks it whether the run has ended.
type walking struct {
	context.Context
	py    *interp.Interpreter
	polls *sync.Map // by instruction, over all scripts, since they share the library's code
}

// Err walks at a few of the polls made by each instruction; in the quick run, of a sample of the instructions.
func (w walking) Err() error {
	for place := range w.py.Callers() {
		if at := place.Origin; *wide || (at.Line+at.Col)%8 == 0 {
			count, _ := w.polls.LoadOrStore(at, new(atomic.Int32))
			if n := count.(*atomic.Int32).Add(1); n == 1 || n == 3 || *wide && n&(n-1) == 0 {
				w.py.Measure()
			}
		}
		break
	}
	return nil
}

// TestWalksChangeNothing runs the behaviour tests with memory walks all over them. A walk calls
// every Trace method in whatever state its object is, and clears the registers that it finds dead.
func TestWalksChangeNothing(t *testing.T) {
	outputs, err := filepath.Glob("../../testdata/*/*.out")
	if err != nil || len(outputs) == 0 {
		t.Fatal("no scripts found:", err)
	}
	var polls sync.Map
	for _, output := range outputs {
		file := strings.TrimSuffix(output, ".out") + ".py"
		t.Run(filepath.Base(filepath.Dir(file))+"/"+filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			scratch, err := os.OpenRoot(t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = scratch.Close() })
			py := newInterpreter(1 << 30)
			out := new(strings.Builder)
			py.Host.Stdout, py.Host.Args, py.Host.Cwd = out, []string{filepath.Base(file)}, "/scratch"
			py.Host.Mounts = []object.Mount{{Path: "/scratch", FS: scratch.FS(), Root: scratch}}
			py.Host.ModulePath = []object.Mount{{Path: "/modules", FS: os.DirFS(filepath.Dir(file))}}
			py.Main.Dict.SetName(&py.Thread, "__file__", py.Str(filepath.Base(file)))
			py.ExpectSteps(1 << 30) // so that every step polls
			py.UseJIT(vm.JITAlways, nil)
			py.Sampler = func() int { return 1 } // so that machine code leaves for each poll, as it would for a walk
			executeIn(walking{context.Background(), py, &polls}, t, py, py.DoLast, filepath.Base(file), read(t, file))
			if got := out.String(); got != read(t, output) {
				t.Errorf("the output changed:\n%s", got)
			}
		})
	}
}

func TestAClassInGoHandsStaysASubclass(t *testing.T) {
	py := newInterpreter(1 << 30)
	execute(t, py, "make.py", "class Base: pass\nclass Kept(Base): pass\ntype('Dropped', (Base,), {})")
	kept := py.Main.Dict.DeleteStr(&py.Thread, py.Intern("Kept"))
	for range 3 {
		py.Measure()
	}
	py.Main.Dict.SetName(&py.Thread, "Kept", kept)
	execute(t, py, "walked.py", "assert len(Base.__subclasses__()) == 2")
	py.FindGarbage(0, true)
	execute(t, py, "check.py", "assert Base.__subclasses__() == [Kept]")
}

// TestMeasureFollowsGoHeap compares what a walk counts with what Go really keeps, for data that is
// held plainly and for data that is only reachable in some roundabout way.
func TestMeasureFollowsGoHeap(t *testing.T) {
	prelude, cases, _ := strings.Cut(read(t, "testdata/heaps.py"), "\n# each line builds one heap\n")
	for line := range strings.Lines(cases) {
		name, _, _ := strings.Cut(line, " ")
		t.Run(name, func(t *testing.T) {
			py := newInterpreter(1 << 30)
			execute(t, py, "prelude.py", prelude)
			counted, actual := -py.Measure(), -goHeap()
			execute(t, py, "heap.py", line)
			py.FindGarbage(0, true)
			counted, actual = counted+py.Measure(), actual+goHeap()
			t.Logf("%d bytes counted, %d in Go's heap: %.2f", counted, actual, float64(actual)/float64(counted))
			const noise = 100 << 10
			if actual > counted*3/2+noise || counted > actual*3/2+noise {
				t.Error("they are not within 1.5 times each other")
			}
			runtime.KeepAlive(py)
		})
	}
}

// TestWalksStayLinearNearTheLimit churns garbage with ever less room. Walks count as steps.
func TestWalksStayLinearNearTheLimit(t *testing.T) {
	const churn = "for i in range(10_000): text = 'x' * 1000"
	var roomy int64
	for _, percent := range []int64{400, 110, 101} {
		py := newInterpreter(1 << 30)
		execute(t, py, "fill.py", "kept = [(i,) for i in range(50_000)]")
		py.Limits.Memory = py.Measure() * percent / 100
		execute(t, py, "churn.py", churn)
		if roomy == 0 {
			roomy = py.Steps()
		}
		// One walk for each eighth of the limit that is allocated, and a step for each object in it.
		if most := roomy + 50_100*(8*10_000*2200/py.Limits.Memory); py.Steps() > most {
			t.Errorf("%d steps with a limit of %d%% of what is live, want at most %d", py.Steps(), percent, most)
		}
	}
}
