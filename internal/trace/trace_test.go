package trace_test

import (
	"bytes"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/golden"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/trace"
	"github.com/coil/coil/internal/vm"
)

func newInterpreter(stdout io.Writer) *interp.Interpreter {
	host := &object.Host{Stdin: strings.NewReader(""), Stdout: stdout, Stderr: io.Discard, Args: []string{""}, Cwd: "/", Clock: interp.SystemClock{}}
	return interp.New(host, object.Limits{Memory: 256 << 20, Steps: 1e8, Depth: 1000, Output: 64 << 20, Tasks: 100})
}

func record(t *testing.T, text string, view trace.View, options trace.Options) trace.Ending {
	t.Helper()
	recorder, err := trace.New("script.py", text, view, options)
	if err != nil {
		t.Fatal(err)
	}
	py := newInterpreter(io.Discard)
	ending := recorder.Ending(py.Do(t.Context(), func(*object.Thread) error {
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

func TestTasksThatOnlyTheLoopHoldsAreShown(t *testing.T) {
	var all steps
	record(t, `
import asyncio
async def work(n):
    await asyncio.sleep(0)
async def main():
    await asyncio.gather(work(1), work(2))
asyncio.run(main())
`, &all, trace.Options{MaxSteps: 100})
	most := 0
	for _, step := range all {
		paused := 0
		for _, box := range step.Objects {
			if box.Kind == "generator" && strings.Contains(box.State, "paused at") {
				paused++
			}
		}
		most = max(most, paused)
	}
	if most != 2 {
		t.Errorf("at most %d coroutines are shown as paused; want main and one work", most)
	}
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
