package vm_test

import (
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/jit"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/report"
	"github.com/coil/coil/internal/scripttest"
	"github.com/coil/coil/internal/vm"
)

func run(t *testing.T, py *interp.Interpreter, source string) {
	t.Helper()
	runIn(t, scripttest.Modes[0], py, source)
}

func runIn(t *testing.T, mode scripttest.Mode, py *interp.Interpreter, source string) {
	t.Helper()
	code, err := mode.Compile("test.py", source)
	if err == nil {
		err = py.Do(t.Context(), func(*object.Thread) error {
			_, err := py.Exec(code)
			if raised, ok := err.(*object.Exception); ok {
				return errors.New(report.Format(&py.Thread, raised))
			}
			return err
		})
	}
	if err != nil {
		t.Fatal(err)
	}
}

// feedbackFor returns the feedback of a global function's instructions with that opcode.
func feedbackFor(py *interp.Interpreter, function string, op bytecode.Op) (calls uint64, found []vm.Feedback) {
	fn := py.Main.Dict.GetName(&py.Thread, function).Function()
	calls, all := vm.FeedbackOf(fn)
	for i, in := range fn.Proto.Code.Instrs {
		if in.Op == op {
			found = append(found, all[i])
		}
	}
	return calls, found
}

func TestFeedbackIsTypedAndOutlastsAWalk(t *testing.T) {
	py := scripttest.Modes[0].New(object.Host{})
	py.UseJIT(vm.JITOff, nil) // machine code counts nothing
	run(t, py, `
class A:
    def __init__(self): self.x = 1.5
class B(A): pass
def double(n): return n + n
def work(items):
    total = 0.5
    for item in items:
        total = total * item.x + double(1)
work([A(), B()] * 5000)
`)
	py.Measure()
	_, loops := feedbackFor(py, "work", bytecode.ForNext)
	_, attrs := feedbackFor(py, "work", bytecode.LoadAttr)
	_, sums := feedbackFor(py, "work", bytecode.Binary)
	_, calls := feedbackFor(py, "work", bytecode.Call)
	entered, _ := feedbackFor(py, "double", bytecode.Binary)
	if loops[0].Turns != 10_001 || entered != 10_000 {
		t.Errorf("counted %d turns and %d calls", loops[0].Turns, entered)
	}
	if !loops[0].Kinds[0].Has(object.KindList) || sums[1].Kinds != [3]jit.KindSet{1 << object.KindFloat, 1 << object.KindInt} {
		t.Errorf("the loop saw %b and the sum %b", loops[0].Kinds, sums[1].Kinds)
	}
	if attrs[0].Form != "load_slot" || attrs[0].Receivers != 2 {
		t.Errorf("the attribute has %+v", attrs[0])
	}
	if calls[0].Callee == nil || calls[0].Callee.Name != "double" || calls[0].Polymorphic {
		t.Errorf("the call has %+v", calls[0])
	}
}

func TestAChangeEmptiesOnlyItsDependants(t *testing.T) {
	for change, want := range map[string][]string{
		"A.last = a":            {"load_global", "load_global", "load_slot", "load_class_value"},
		"A.other = len":         {"load_global", "load_global", "load_slot", "load_class_value"},
		"B.x = B.last = len":    {"load_global", "load_global", "load_slot", "load_class_value"},
		"fresh = 1; del fresh":  {"load_global", "load_global", "load_slot", "load_class_value"},
		"A.last = property(id)": {"load_global", "load_global", "load_slot", "load_attr"},
		"A.x = 0":               {"load_global", "load_global", "load_attr", "load_class_value"},
		"abs = 1":               {"load_global", "find_global", "load_slot", "load_class_value"},
	} {
		py := scripttest.Modes[0].New(object.Host{})
		run(t, py, `
class A:
    last = other = None
class B:
    x = last = 0
a = A(); a.x = 1
def read(o): return a, abs, o.x, o.last
for _ in range(3): read(a), B.x, B.last
fresh = abs = 0; del fresh, abs
read(a), read(a)
`)
		run(t, py, change)
		_, globals := feedbackFor(py, "read", bytecode.LoadGlobal)
		_, attrs := feedbackFor(py, "read", bytecode.LoadAttr)
		var got []string
		for _, f := range append(globals, attrs...) {
			got = append(got, f.Form)
		}
		if !slices.Equal(got, want) {
			t.Errorf("after %s: got %v, want %v", change, got, want)
		}
	}
}

func TestClassesOfEarlierRunsAreFreed(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	program, err := coil.Compile("test.py", "class A: pass\nfor _ in 'abc': A().__init__")
	if err != nil {
		t.Fatal(err)
	}
	py, before := coil.New(), heap()
	for range 20_000 {
		if _, err := py.Run(t.Context(), program); err != nil {
			t.Fatal(err)
		}
	}
	if kept := heap() - before; kept > 4<<20 {
		t.Errorf("%d bytes are kept", kept)
	}
	runtime.KeepAlive(py)
}
