package coil_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/coil/coil"
)

func describedTools() globals {
	get := func(_ context.Context, id int, field string, fallback *string) string {
		return fmt.Sprint(id, " ", field, " ", fallback != nil)
	}
	search := func(query string, o struct{ Limit int }) string { return fmt.Sprint(query, o.Limit) }
	return globals{
		"get":    coil.Func(get, "Reads one field.\n\nIt is \"\"\"quick\\\"", "id", "field", "fallback"),
		"search": coil.Func(search, "", "query"),
		"whole":  coil.Func(search, "", "query", "options"),
		"join":   coil.Func(func(sep string, parts ...string) string { return strings.Join(parts, sep) }, "Joins.", "sep", "parts"),
		"inner":  coil.Func(coil.Async(strings.ToUpper), "Shouts.", "text"),
		"outer":  coil.Async(coil.Func(strings.ToUpper, "Shouts.", "text")),
		"plain":  strings.ToUpper,
	}
}

func TestDescribedFuncsTakeKeywords(t *testing.T) {
	const signature = "; the signature is get(id: int, field: str, fallback: str | None = None) -> str"
	shows(t, newInstance(t, describedTools()),
		[2]string{"get(1, 'a'), get(field='b', id=2), get(3, fallback='x', field='c')", "('1 a false', '2 b false', '3 c true')"},
		[2]string{"search('a'), search(limit=2, query='b'), whole(options={'limit': 3}, query='c')", "('a0', 'b2', 'c3')"},
		[2]string{"join('-', 'a', 'b'), join(sep='-')", "('a-b', '')"},
		[2]string{"await inner(text='a') + await outer(text='b')", "'AB'"},
		[2]string{"get()", "TypeError: get() missing 2 required arguments: 'id', 'field'" + signature},
		[2]string{"get(1, 'a', id=2)", "TypeError: get() got multiple values for argument 'id'" + signature},
		[2]string{"get(1, feld='a')", "TypeError: get() got an unexpected keyword argument 'feld'" + signature},
		[2]string{"get(1, 'a', 'b', 'c')", "TypeError: get() takes at most 3 positional arguments (4 given)" + signature},
		[2]string{"get(field=1, id=1)", "TypeError: get() argument field: expected str, got int" + signature},
		[2]string{"search('a', limit='')", "TypeError: search() argument limit: expected int, got str; the signature is search(query: str, *, limit: int = ...) -> str"},
	)
}

func TestDescriptionsAgree(t *testing.T) {
	var out strings.Builder
	py := newInstance(t, describedTools(), coil.WithStdout(&out))
	stubs, err := py.Stubs()
	must(t, errors.Join(err, py.Set("stubs", stubs)))
	mustRun(t, py, `
import inspect
declared = {}
exec('from __future__ import annotations\n' + stubs, declared)
for name in 'get search whole join inner outer plain'.split():
    real, stub = globals()[name], declared[name]
    assert inspect.signature(real) == inspect.signature(stub), (inspect.signature(real), inspect.signature(stub))
    assert real.__doc__ == stub.__doc__, (real.__doc__, stub.__doc__)
    assert inspect.iscoroutinefunction(real) == inspect.iscoroutinefunction(stub), name
help(outer)`)
	equal(t, out.String(), "Help on built-in function outer:\n\nasync outer(text: str) -> str\n    Shouts.\n\n")
}

func TestFuncRefusesWrongNames(t *testing.T) {
	py := coil.New()
	wantError(t, py.Set("f", coil.Func(strings.Repeat, "", "s")), "given 1 name for 2 parameters")
	wantError(t, py.Set("f", coil.Func(strings.Repeat, "", "s", "s")), "two parameters are named s")
	wantError(t, py.Set("f", coil.Func(strings.Repeat, "", "s", "for")), "not a Python name")
	wantError(t, py.Set("f", coil.Func(func(int, struct{ N int }) {}, "", "n")), "two parameters are named n")
	wantError(t, py.Set("f", coil.Func(1, "")), "Func needs a func")
}

func TestModules(t *testing.T) {
	library := fstest.MapFS{"sales.py": {Data: []byte("from crm import upper\ndef shout(s): return upper(text=s) + '!'")}}
	crm := coil.Module{"__doc__": "Customers.", "upper": coil.Func(strings.ToUpper, "Shouts.", "text"), "orders": coil.Module{"count": 3}}
	py := newInstance(t, globals{"crm": crm}, coil.WithModules("/lib", library))
	shows(t, py,
		[2]string{"crm.upper('a'), crm.__doc__, crm.upper.__module__, crm", "('A', 'Customers.', 'crm', <module 'crm' (built-in)>)"},
		[2]string{"import sales, crm.orders\nfrom crm.orders import count\nsales.shout('a'), count", "('A!', 3)"},
	)
	stubs, err := py.Stubs()
	must(t, err)
	equal(t, stubs, `class crm:  # the module crm
    """Customers."""
    class orders:  # the module crm.orders
        count: int
    @staticmethod
    def upper(text: str) -> str:
        """Shouts."""
`)
	cyclic := coil.Module{}
	cyclic["again"] = cyclic
	wantError(t, py.Set("cyclic", cyclic), "nested more than")
	wantError(t, py.Set("json", coil.Module{}), "would hide")
	wantError(t, py.Set("broken", coil.Module{"c": make(chan int)}), "broken.c: the Go type")
	must(t, py.Set("crm", 1))
	shows(t, py, [2]string{"import sys\n{'crm', 'crm.orders', 'broken', 'cyclic'} & set(sys.modules)", "set()"})
}

func TestAHostFunctionRaisesAClassOfPythons(t *testing.T) {
	library := fstest.MapFS{"billing.py": {Data: []byte("class Declined(ValueError): pass")}}
	fail := func(class string) error { return &coil.Exception{Type: class, Message: "no"} }
	py := newInstance(t, globals{"fail": fail, "later": coil.Async(fail)}, coil.WithModules("/lib", library))
	shows(t, py,
		[2]string{"fail('Mine')", "RuntimeError: Mine: no"},
		[2]string{"class Mine(Exception): pass\ntry: fail('Mine')\nexcept Mine as e: caught = e\ncaught", "Mine('no')"},
		[2]string{"await later('billing.Declined')", "Declined: no"},
		[2]string{"fail('Declined')", "Declined: no"},
		[2]string{"fail('nowhere.Declined')", "RuntimeError: nowhere.Declined: no"},
		[2]string{"class Odd(Exception):\n def __new__(*_): return 1\nfail('Odd')", "RuntimeError: Odd: no"},
	)
}

func TestAbortCannotBeCaught(t *testing.T) {
	leavesNoGoroutine(t)
	denied := errors.New("denied")
	deny := func() error { return fmt.Errorf("wrapped: %w", coil.Abort(denied)) }
	rows := func() iter.Seq2[int, error] { return func(yield func(int, error) bool) { yield(0, deny()) } }
	for _, call := range []string{"deny()", "await later()", "list(rows())", "[n async for n in rows()]", "sorted([1], key=lambda _: deny())"} {
		py := newInstance(t, globals{"deny": deny, "later": coil.Async(deny), "rows": rows})
		_, err := tryRun(t.Context(), py, "seen = []\ntry: "+call+"\nexcept Exception: seen.append(1)\nelse: seen.append(2)")
		wantIs(t, err, denied)
		shows(t, py, [2]string{"import asyncio\nawait asyncio.sleep(0.001)\nseen", "[]"})
	}
}

func TestTopLevelAwaitHasOneLoop(t *testing.T) {
	py := coil.New(coil.WithClock(coil.VirtualClock(time.Unix(0, 0))), coil.WithLimits(coil.Limits{Steps: 5e6}))
	shows(t, py,
		[2]string{"import asyncio\nloop, queue = asyncio.get_running_loop(), asyncio.Queue()\ntask = asyncio.create_task(queue.get())\nawait asyncio.sleep(1, 'slept')", "'slept'"},
		[2]string{"await queue.put(5)\nawait task, asyncio.get_running_loop() is loop", "(5, True)"},
		[2]string{"async def same(): return asyncio.get_running_loop() is loop\nasyncio.run(same())", "False"},
		[2]string{"task = asyncio.create_task(queue.get())\nawait asyncio.sleep(1)\nwhile True: pass", "step limit of 5000000 exceeded"},
		[2]string{"await queue.put(6)\ntask.cancelled(), await queue.get(), len(asyncio.all_tasks())", "(True, 6, 1)"},
	)
	var same func() (bool, error)
	must(t, py.Get("same", &same))
	got, err := same()
	must(t, err)
	equal(t, got, true)
}

func TestAGoIteratorInAsyncFor(t *testing.T) {
	leavesNoGoroutine(t)
	release := make(chan int)
	slow := func(ctx context.Context) iter.Seq[int] {
		return func(yield func(int) bool) {
			for {
				select {
				case n := <-release:
					if !yield(n) {
						return
					}
				case <-ctx.Done():
					return
				}
			}
		}
	}
	py := newInstance(t, globals{"quick": func() iter.Seq[int] { return slices.Values([]int{1, 2, 3}) }, "slow": coil.Async(slow), "send": func(n int) { release <- n }})
	const timesOut = "import asyncio\nit = await slow()\ntry: await asyncio.wait_for(anext(it), 0.005)\nexcept TimeoutError: pass\n"
	shows(t, py,
		[2]string{"[n async for n in quick()]", "[1, 2, 3]"},
		[2]string{timesOut + "send(7)\nawait anext(it)", "7"},
		[2]string{timesOut + "await it.aclose()\nawait anext(it, 'closed')", "'closed'"},
		[2]string{timesOut, "None"},
		[2]string{"await anext(it)", "RuntimeError: the Go iterator slow was stopped when the run that started it ended"},
	)
}

func TestTheLimitOnHostCalls(t *testing.T) {
	made := 0
	py := newInstance(t, globals{"f": func() { made++ }, "g": coil.Async(func() { made++ })}, coil.WithLimits(coil.Limits{HostCalls: 3}))
	for _, source := range []string{"while True: f()", "while True: await g()"} {
		made = 0
		_, err := tryRun(t.Context(), py, source)
		wantLimit(t, err, "host call")
		equal(t, made, 3)
	}
}

func TestEveryLimitSaysWhereTheScriptWas(t *testing.T) {
	for resource, line := range map[string]string{
		"step": "while True: pass", "memory": "[0] * 10**9", "output": "print('x' * 200)", "host call": "f(), f()",
		"task": "[asyncio.create_task(asyncio.sleep(1)) for _ in range(9)]",
	} {
		py := newInstance(t, globals{"f": func() {}}, coil.WithLimits(coil.Limits{Steps: 5e6, Output: 100, HostCalls: 1, Tasks: 4}))
		_, err := tryRun(t.Context(), py, "import asyncio\nasync def work():\n    "+line+"\nasyncio.run(work())")
		wantLimit(t, err, resource)
		if e, ok := errors.AsType[*coil.LimitError](err); ok && (!strings.Contains(e.Traceback, "line 3, in work") || strings.Contains(e.Traceback, "asyncio/")) {
			t.Errorf("%s:\n%s", resource, e.Traceback)
		}
	}
}

func TestTracebacksLeaveOutAsyncio(t *testing.T) {
	_, err := tryRun(t.Context(), coil.New(), "import asyncio\nasync def f(): 1 / 0\nawait asyncio.gather(f())")
	e, ok := errors.AsType[*coil.Exception](err)
	if !ok || strings.Contains(e.Traceback, "asyncio/") {
		t.Fatal(err, e)
	}
	equal(t, e.Frames, []coil.Frame{{File: "test.py", Function: "<module>", Line: 3}, {File: "test.py", Function: "f", Line: 2}})
}

func TestOutputPastItsLimitKeepsItsBeginning(t *testing.T) {
	var out strings.Builder
	py := coil.New(coil.WithStdout(&out), coil.WithMemoryDir("/tmp"), coil.WithLimits(coil.Limits{Output: 8}))
	_, err := tryRun(t.Context(), py, "print('ab')\nprint('é' * 100)")
	wantLimit(t, err, "output")
	equal(t, out.String(), "ab\néé")
	_, err = tryRun(t.Context(), py, "f = open('/tmp/a', 'w')\nf.write('ab')\nf.write('c' * 100)\nf.close()")
	wantLimit(t, err, "output")
	shows(t, py, [2]string{"open('/tmp/a').read()", "'abcccccc'"})
}
