package trace_test

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/golden"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/trace"
	"github.com/coil/coil/internal/vm"
)

func newInterpreter(stdout io.Writer) *interp.Interpreter {
	host := &object.Host{Stdin: strings.NewReader(""), Stdout: stdout, Stderr: io.Discard, Args: []string{""}, Cwd: "/", Clock: coil.VirtualClock(time.Unix(1e9, 0))}
	return interp.New(host, object.Limits{Memory: 256 << 20, Steps: 1e8, Depth: 1000, Output: 64 << 20, Tasks: 100, Threads: 10})
}

func record(t *testing.T, text string, view trace.View, options trace.Options) trace.Ending {
	t.Helper()
	return recordAfter(t, "", text, view, options)
}

func execute(py *interp.Interpreter, source string, options compile.Options) error {
	code, err := compile.Source("untraced.py", source, options)
	if err == nil {
		_, err = py.Exec(code)
	}
	return err
}

// recordAfter traces text after a prelude has run, unseen, in the same globals.
func recordAfter(t *testing.T, prelude, text string, view trace.View, options trace.Options) trace.Ending {
	t.Helper()
	recorder, err := trace.New("script.py", text, view, options)
	if err != nil {
		t.Fatal(err)
	}
	py := newInterpreter(io.Discard)
	ending := recorder.Ending(py.Do(t.Context(), func(*object.Thread) error {
		if err := execute(py, prelude, compile.Options{NoOpt: true}); err != nil {
			return err
		}
		_, err := py.Exec(recorder.Attach(py.VM))
		return err
	}))
	if err := view.End(ending); err != nil {
		t.Fatal(err)
	}
	return ending
}

func TestText(t *testing.T) {
	for _, path := range golden.Glob(t, "testdata/*.py") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var got bytes.Buffer
			text, options := golden.Read(t, path), trace.Options{Dynamic: strings.Contains(path, "dynamic"), MaxSteps: 100}
			if strings.HasSuffix(path, "cut.py") {
				options.MaxSteps = 3
			}
			record(t, text, trace.NewText(&got, text), options)
			golden.Check(t, strings.TrimSuffix(path, ".py")+".txt", got.String())
		})
	}
}

// steps is the View that keeps every step.
type steps []*trace.Step

func (s *steps) Add(step *trace.Step) error { *s = append(*s, step); return nil }
func (s *steps) End(trace.Ending) error     { return nil }

func TestStepIsBounded(t *testing.T) {
	var all steps
	record(t, `
wide = [[[[0] * 50] * 50 for _ in "x" * 5] for _ in "x" * 17]
globals().update({f"name{i}": "x" * 10**4 for i in range(500)})
def deep(n): return deep(n - 1) if n else print("y" * 10**6)
deep(20)
`, &all, trace.Options{MaxSteps: 1000})
	for i, step := range all {
		var text bytes.Buffer
		if err := trace.NewText(&text, "").Add(step); err != nil || text.Len() > 32<<10 || len(step.Frames) > 17 || len(step.Objects) > 80 {
			t.Fatalf("step %d has %d frames, %d objects and %d bytes (%v)", i, len(step.Frames), len(step.Objects), text.Len(), err)
		}
	}
	if last := all[len(all)-1]; last.Event != "end" || !last.Partial || last.Frames[0].More != 442 {
		t.Errorf("the last step is %q, partial: %v, with %d more globals", last.Event, last.Partial, last.Frames[0].More)
	}
}

func TestPageIsBounded(t *testing.T) {
	const text = "while True: print('<' * 4000)"
	var page bytes.Buffer
	ending := record(t, text, trace.NewPage(&page, "script.py", text, false), trace.Options{MaxSteps: 1e6})
	if ending.Kind != "cut" || !strings.Contains(ending.Says, "16 MiB") || page.Len() > 17<<20 {
		t.Errorf("a page of %d bytes ends with %q", page.Len(), ending.Says)
	}
}

func TestEverydayTypesAreShown(t *testing.T) {
	prelude := fmt.Sprintf("names = __import__('types').ModuleType('names')\nexec(%q, vars(names))", golden.Read(t, "testdata/types/names.py"))
	expressions := strings.Split(strings.TrimSpace(golden.Read(t, "testdata/types/expressions.txt")), "\n")
	var script, got strings.Builder
	for _, expression := range expressions {
		fmt.Fprintf(&script, "x = eval(%q, vars(names))\n", expression)
	}
	var all steps
	if ending := recordAfter(t, prelude, script.String(), &all, trace.Options{MaxSteps: 1000}); ending.Kind != "finished" {
		t.Fatal(ending.Says)
	}
	for i, step := range all {
		var text bytes.Buffer
		if err := trace.NewText(&text, "").Add(&trace.Step{Frames: step.Frames, Objects: step.Objects}); err != nil {
			t.Fatal(err)
		}
		_, boxes, _ := strings.Cut(text.String(), "names = module, ")
		fmt.Fprintf(&got, "%s\n  %s", expressions[i], strings.ReplaceAll(boxes, "*", " "))
		if strings.Contains(boxes, "nothing to show") {
			t.Errorf("%s has a blank box: %s", expressions[i], boxes)
		}
	}
	golden.Check(t, "testdata/types/shown.txt", got.String())
}

func TestAChangeIsDrawnWhereverItIs(t *testing.T) {
	for name, c := range map[string]struct{ before, change string }{
		"late in a list":      {"x = [0] * 100_000", "x[70_000] = 99"},
		"in a grid":           {"x = [[0] * 50 for _ in range(200)]", "x[150][40] = 99"},
		"in a dict":           {"x = {n: {'count': 0} for n in range(200)}", "x[150]['count'] = 99"},
		"in a set":            {"x = set(range(200)) - {99}", "x.add(99)"},
		"in a deque":          {"import collections; x = collections.deque([0] * 100)", "x[60] = 99"},
		"in a bytearray":      {"x = bytearray(100)", "x[60] = 99"},
		"among attributes":    {"class C: pass\nx = C(); vars(x).update({f'a{n}': 0 for n in range(50)})", "x.a30 = 99"},
		"among globals":       {"globals().update({f'a{n}': 0 for n in range(200)})", "a100 = 99"},
		"far down a chain":    {"x = last = [0]\nfor _ in range(150): x = [x]\nlast = [last].copy", "last()[0][0] = 99"},
		"in what is appended": {"x = [[[0] * 9 for _ in range(16)] for _ in range(16)]", "x[15][15].append([99])"},
	} {
		t.Run(name, func(t *testing.T) {
			var all steps
			recordAfter(t, c.before, "pass\nid(0)\n"+c.change, &all, trace.Options{MaxSteps: 10})
			last := all[len(all)-1]
			for _, box := range append(last.Frames, last.Objects...) {
				for _, row := range box.Rows {
					if row.Value == "99" && (row.Changed || box.New) {
						return
					}
				}
			}
			t.Error("no row shows it")
		})
	}
}

func TestACutTraceHasNoLaterOutput(t *testing.T) {
	var all steps
	ending := record(t, "print(1)\nprint(2)\nprint(3)\n", &all, trace.Options{MaxSteps: 1})
	if ending.Kind != "cut" || all[0].Output != "1\n" || ending.Output != "" {
		t.Errorf("the step printed %q, and the ending is %+v", all[0].Output, ending)
	}
}

// Threads take turns by the work that they do, to which tracing must add nothing.
func TestThreadsInterleaveAsInARun(t *testing.T) {
	const text = `
import threading
order, scenery = [], [[n] for n in range(50)]
def work(name):
    for _ in range(300): order.append(name)
threads = [threading.Thread(target=work, args=(name,)) for name in "ab"]
for t in threads: t.start()
for t in threads: t.join()
print("".join(order))
`
	checkHistory(t, "", text)
}

func TestDynamicScope(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"a caller hides a global": {`
x = 1
def f(): return x
def g(x): return f()
print(f(), g(2))`, "1 2"},
		"the nearest caller with a value wins": {`
def f(): return x
def g(x): return h()
def h():
    x = f()
    x += 1
    return f()
print(g(1))`, "2"},
		"the closure is not searched": {`
def make(x): return lambda: x
try: make(1)()
except NameError as e: print(e)`, "name 'x' is not defined"},
		"nonlocal assigns and deletes a caller's variable": {`
def make(n):
    def bump():
        nonlocal n
        n += 1
    def drop():
        nonlocal n
        del n
    return bump, drop
bump, drop = make(0)
def caller(n):
    bump()
    print(n, end=" ")
    drop()
    print("n" in locals(), end=" ")
caller(5)
n = 10
bump()
print(n)`, "6 False 11"},
		"a global statement still means the global": {`
x = 1
def f():
    global x
    return [x for _ in "a"]
def g(x): return f()
print(g(2))`, "[1]"},
		"a generator sees whoever resumes or delegates to it": {`
def inner():
    while True: yield x
def outer(x): yield from inner()
def take(g, x): return next(g)
a, b = inner(), outer(3)
print(take(a, 1), take(a, 2), take(b, 4), take(b, 5))`, "1 2 3 3"},
		"a class body sees its callers, and super works": {`
def make():
    class A(int):
        y = x
        def m(self): return super().__neg__()
    return A
def g(x): return make()
print(g(1).y, g(1)(2).m())`, "1 -2"},
		"library modules stay lexical, and hide nothing": {`
import textwrap
text = "global"
def f(len, isinstance, iter): return textwrap.fill("a b", 1), textwrap.indent("a", ">", lambda line: text == "global")
print(f(0, 0, 0))`, `('a\nb', '>a')`},
	} {
		t.Run(name, func(t *testing.T) {
			code, err := compile.Source("script.py", c.text, compile.Options{NoOpt: true})
			if err != nil {
				t.Fatal(err)
			}
			var out bytes.Buffer
			py := newInterpreter(&out)
			py.Monitor = &vm.Monitor{File: code.File, Dynamic: true}
			err = py.Do(t.Context(), func(*object.Thread) error { _, err := py.Exec(code); return err })
			if err != nil || out.String() != c.want+"\n" {
				t.Errorf("printed %q (%v), want %q", &out, err, c.want)
			}
		})
	}
}
