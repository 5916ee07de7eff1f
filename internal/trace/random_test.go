package trace_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/golden"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/randprog"
	"github.com/coil/coil/internal/trace"
)

var programs = flag.Uint64("programs", 16, "how many random programs of each family to trace")

// run runs sources one after another, untraced, and returns what they print.
func run(t *testing.T, options compile.Options, sources ...string) string {
	t.Helper()
	var out bytes.Buffer
	py := newInterpreter(&out)
	err := py.Do(t.Context(), func(*object.Thread) error {
		for _, source := range sources {
			if err := execute(py, source, options); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

var defLine = regexp.MustCompile(`(?m)^( *)(async )?def `)

// TestTraceAgreesWithTheRun traces each program as it is, and runs it again, optimised, with a spy around each generator.
func TestTraceAgreesWithTheRun(t *testing.T) {
	closures := randprog.Options{Family: randprog.Closures, Portable: true}
	spy := golden.Read(t, "testdata/random/spy.py")
	for name, family := range map[string]struct {
		prelude string
		program func(seed uint64) string
	}{
		"closures":   {closures.Prelude(), closures.Program},
		"concurrent": {"", concurrentProgram},
	} {
		t.Run(name, func(t *testing.T) {
			compared := 0
			for seed := range *programs {
				program := family.program(seed)
				h := checkHistory(t, family.prelude, program)
				const mark = "suspensions:\n"
				_, log, _ := strings.Cut(run(t, compile.Options{}, family.prelude, spy, defLine.ReplaceAllString(program, "$1@spy\n$0"),
					fmt.Sprintf("print(%q, *[s + ',' for s in suspensions], sep='', end='')", mark)), mark)
				h.compare(strings.FieldsFunc(log, func(c rune) bool { return c == ',' }))
				if compared += len(h.suspensions); t.Failed() {
					t.Fatalf("program %d:\n%s", seed, program)
				}
			}
			if t.Logf("%d suspensions compared", compared); compared < int(*programs) {
				t.Error("the programs hardly suspend")
			}
		})
	}
}

// This family has its generators in the prelude, which is therefore traced too. It drops them, which a spy would prevent.
func TestHistoryOfDroppedGenerators(t *testing.T) {
	options := randprog.Options{Family: randprog.Lifetimes}
	for seed := range *programs / 4 {
		if checkHistory(t, "", options.Prelude()+options.Program(seed)); t.Failed() {
			t.Fatalf("program %d", seed)
		}
	}
}

// history is the View that checks that the steps tell a possible story about each object.
type history struct {
	*testing.T
	steps    int
	identity map[string]string // by ID: what cannot change
	status   map[string]string // of each generator that has run
	output   strings.Builder
	// suspensions has the IDs up to the first generator that is dropped, which the spy would have kept.
	suspensions []string
	titles      map[string]string
	partial     bool
}

func checkHistory(t *testing.T, prelude, program string) *history {
	h := &history{T: t, identity: map[string]string{}, status: map[string]string{}, titles: map[string]string{}}
	ending := recordAfter(t, prelude, program, h, trace.Options{MaxSteps: 2000})
	got, want := h.output.String()+ending.Output, run(t, compile.Options{NoOpt: true}, prelude, program)
	h.partial = h.partial || ending.Kind == "cut"
	got, _, isClipped := strings.Cut(got, "\n… (")
	if ending.Kind == "failed" || !strings.HasPrefix(want, got) || got != want && ending.Kind != "cut" && !isClipped {
		t.Errorf("%s The trace printed %q, and the run %q", ending.Says, got, want)
	}
	return h
}

func (h *history) End(trace.Ending) error { return nil }

func (h *history) Add(step *trace.Step) error {
	h.steps++
	h.output.WriteString(step.Output)
	h.partial = h.partial || step.Event == "close"
	fail := func(format string, args ...any) {
		h.Errorf("step %d, %s: %s", h.steps, step.Says, fmt.Sprintf(format, args...))
	}
	for _, id := range step.Resumed {
		if h.status[id] != "paused" {
			fail("%s resumes, but it was %q", id, h.status[id])
		}
		h.status[id] = "running"
	}
	for _, box := range step.Frames {
		id, runs := strings.CutSuffix(box.ID, ":frame")
		if starts := box == step.Frames[len(step.Frames)-1] && h.status[id] == "" && (step.Event == "call" || step.Event == "raise" || step.Event == "close"); runs && starts {
			h.status[id] = "running"
		} else if runs && (h.status[id] != "running" || step.Event == "call" && box == step.Frames[len(step.Frames)-1]) {
			fail("%s has a frame, or starts, but it was %q", id, h.status[id])
		}
		if runs {
			h.titles[id] = box.Title
		}
	}
	for _, box := range step.Objects {
		if was, is := h.identity[box.ID], identityOf(box); was != "" && was != is {
			fail("%s was %s, and is now %s", box.ID, was, is)
		}
		if h.identity[box.ID] = identityOf(box); box.Kind != "generator" || h.status[box.ID] == "" {
			continue
		}
		switch status := h.status[box.ID]; {
		case box.State == "finished":
			h.status[box.ID] = "finished"
		case status == "finished", (status == "paused") != strings.Contains(box.State, "paused") && len(step.Resumed) == 0:
			fail("%s is drawn as %s, but the steps left it %s", box.ID, box.State, status)
		}
	}
	for _, id := range step.Paused {
		if h.status[id] != "running" {
			fail("%s pauses, but it was %q", id, h.status[id])
		}
		if h.status[id] = "paused"; !h.partial && h.titles[id] != "<genexpr>" {
			h.suspensions = append(h.suspensions, id)
		}
	}
	return nil
}

// identityOf returns what an object has for life: its function's name, a closure's cells, a cell's variable.
func identityOf(box *trace.Box) string {
	identity := box.Kind + " " + box.Title
	for _, row := range box.Rows {
		if box.Kind == "cell" {
			identity += " " + row.Name
		} else if box.Kind == "function" && strings.HasPrefix(row.Value, "cell ") {
			identity += " " + row.Value
		}
	}
	return identity
}

// compare checks that the trace has the spy's suspensions, in order, and that IDs and objects pair off one to one.
func (h *history) compare(labels []string) {
	if len(h.suspensions) > len(labels) || len(h.suspensions) < len(labels) && !h.partial {
		h.Errorf("the trace has %d suspensions, and the run %d", len(h.suspensions), len(labels))
		return
	}
	for i, id := range h.suspensions {
		if !strings.HasPrefix(labels[i], h.titles[id]+" ") || slices.Index(h.suspensions, id) != slices.Index(labels, labels[i]) {
			h.Errorf("suspension %d is of %s, %s, in the trace, and of %s in the run", i, id, h.titles[id], labels[i])
			return
		}
	}
}

// concurrentProgram suspends in the ways that randprog does not: in tasks, async generators and threads. A function
// uses only those before it.
func concurrentProgram(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 3))
	var b strings.Builder
	b.WriteString(`import asyncio, contextlib, itertools, threading, time
def g0(): yield 0
async def c0(): return 0
async def a0(): yield 0
class Turn:
    def __await__(self): yield
class Manager:
    async def __aenter__(self): await Turn()
    async def __aexit__(self, *error): await asyncio.sleep(0)
`)
	plain := []string{
		"yield 1", "yield from g#()", "yield from [1, 2]", "yield from itertools.chain(g#(), 'a')", "yield from map(str, g#())",
		"time.sleep(1)", "for x in g#(): yield x", "try: yield from g#()\n    except ValueError: yield 2",
	}
	awaiting := []string{
		"await c#()", "await asyncio.sleep(0)", "await asyncio.sleep(1)", "await Turn()", "await asyncio.gather(c#(), c#())",
		"await asyncio.wait_for(c#(), 50)", "async for x in a#(): await c0()", "async with Manager(): await c#()", "print(len(list(g#())))",
		"async with contextlib.AsyncExitStack() as s: await s.enter_async_context(Manager())",
		"t = asyncio.create_task(c#()); await Turn(); t.cancel(); await asyncio.wait([t])",
		"g = g#(); next(g)\n    with contextlib.suppress(ValueError, StopIteration): g.throw(ValueError())\n    g.close()",
	}
	const levels = 3
	for level := 1; level <= levels; level++ {
		define := func(header string, statements []string) {
			fmt.Fprintf(&b, header, level)
			for range 1 + random.IntN(3) {
				b.WriteString("    " + strings.ReplaceAll(statements[random.IntN(len(statements))], "#", fmt.Sprint(random.IntN(level))) + "\n")
			}
		}
		define("def g%d():\n    yield 0\n", plain)
		define("async def c%d():\n", awaiting)
		define("async def a%d():\n    yield 0\n", append(awaiting[:8:8], "yield 1"))
	}
	fmt.Fprintf(&b, `asyncio.run(c%d())
threads = [threading.Thread(target=list, args=(g%[1]d(),)) for _ in range(2)]
for t in threads: t.start()
for t in threads: t.join()
`, levels)
	return b.String()
}
