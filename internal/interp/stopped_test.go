package interp_test

import (
	"context"
	"testing"
	"testing/fstest"

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
)

// runUntilStopped runs source, in which stop() passes the limit on steps or cancels the run.
func runUntilStopped(t *testing.T, py *interp.Interpreter, source string, cancelled bool) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	reached := false
	py.Main.Dict.SetName(&py.Thread, "stop", py.NewBuiltin("stop", func(th *object.Thread, _ []value, _ []*object.Str) (value, error) {
		if reached = true; cancelled {
			cancel()
			return object.None, th.Poll()
		}
		return object.None, th.Spend(int(th.Limits.Steps))
	}))
	code, err := compile.Source("stopped", source, compile.Options{})
	if err == nil {
		err = py.Do(ctx, func(*object.Thread) error {
			_, err := py.Exec(code)
			return err
		})
	}
	if !reached || err == nil {
		t.Fatal("the run was not stopped:", err)
	}
}

func TestAStoppedRunLeavesNoSettingChanged(t *testing.T) {
	const imports = "import asyncio, contextlib, contextvars, dataclasses, decimal, io, os, reprlib, sys, time, warnings\n"
	for name, c := range map[string]struct{ before, stopped, after string }{
		"streams": {
			"mine = sys.stderr = io.StringIO()",
			"sys.stdin = None\nwith contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(None): stop()",
			"assert sys.stdout is sys.__stdout__ and sys.stdin is sys.__stdin__ and sys.stderr is mine",
		},
		"decimal": {
			"decimal.getcontext().prec = 9",
			"decimal.getcontext().prec = 5\nwith decimal.localcontext(prec=2): stop()",
			"assert str(decimal.Decimal(1) / 3) == '0.333333333'",
		},
		"first use of decimal": {"", "with decimal.localcontext(prec=2): stop()", "assert decimal.getcontext().prec == 28"},
		"context": {
			"v = contextvars.ContextVar('v'); v.set(1); c = contextvars.Context()",
			"with v.set(2): c.run(lambda: (v.set(3), stop()))",
			"assert v.get() == 1 and c.run(v.get) == 3",
		},
		"repr": {
			"class Inner:\n __repr__ = reprlib.recursive_repr()(lambda self: stop() or 'i')\n" +
				"@dataclasses.dataclass\nclass Outer: x: list\nouter = Outer([Inner()])",
			"repr(outer)",
			"stop = lambda: None\nassert repr(outer) == 'Outer(x=[i])'",
		},
		"event loop": {
			"async def main(n):\n await asyncio.gather(*[asyncio.sleep(0) for _ in range(60)], nap(n))\n return n\nasync def nap(n): n or stop()",
			"asyncio.run(main(0))",
			"assert sys.get_asyncgen_hooks() == (None, None) and asyncio.run(main(1)) == 1",
		},
		"loop that is kept": {
			"loop = asyncio.new_event_loop(); seen = []",
			"loop.call_soon(stop); loop.call_soon(seen.append, 1); loop.run_forever()",
			"assert not loop.is_running()\nloop.run_until_complete(asyncio.sleep(0))\nassert seen == [1]",
		},
		"warnings": {
			"warnings.simplefilter('error'); filters = warnings.filters[:]",
			"warnings.simplefilter('ignore')\nwith warnings.catch_warnings(record=True, action='always'): stop()",
			"assert warnings.filters == filters\nwarnings.simplefilter('always')\n" +
				"with contextlib.redirect_stderr(io.StringIO()) as shown: warnings.warn('w')\nassert shown.getvalue()",
		},
		"limits": {
			"",
			"sys.setrecursionlimit(30); sys.set_int_max_str_digits(0); stop()",
			"assert (sys.getrecursionlimit(), sys.get_int_max_str_digits()) == (1000, 4300)",
		},
		"folder": {"", "with contextlib.chdir('/data'): stop()", "assert os.getcwd() == '/'"},
		"time zone": {
			"",
			"os.environ['TZ'] = 'JST-9'; time.tzset(); stop()",
			"assert time.localtime(0).tm_hour == 0 and time.timezone == 0",
		},
		"import": {
			"import builtins; real = builtins.__build_class__",
			"builtins.__build_class__ = lambda *args, **kwargs: stop()\nimport graphlib",
			"builtins.__build_class__ = real\nimport graphlib\nassert graphlib.TopologicalSorter",
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, cancelled := range []bool{false, true} {
				py := newInterpreter(1 << 30)
				py.Limits.Tasks, py.Host.Mounts = 100, []object.Mount{{Path: "/data", FS: fstest.MapFS{}}}
				if c.before != "" { // otherwise the stopped run does the imports too
					execute(t, py, "before", imports+c.before)
				}
				runUntilStopped(t, py, imports+c.stopped, cancelled)
				execute(t, py, "after", c.after)
			}
		})
	}
}

func TestSoundScriptsMayUseMostOfTheirMemory(t *testing.T) {
	for _, source := range []string{
		"x = []\nfor i in range(400_000): x.append(None)",
		"x = [i for i in range(400_000)]",
		"x = list(i for i in range(400_000))",
		"x = bytearray()\nfor i in range(6500): x += b'x' * 1000",
		"import collections\nx = collections.deque(range(250_000))",
		"x = set(range(100_000))",
		"x = dict.fromkeys(range(100_000))",
		"x = ''.join(['x' * 1000] * 6500)",
		"assert ('a' * 3_000_000).find('a' * 1_500_000 + 'b') == -1",
		"import sys\nkept = sys.intern(str(-10))\nfor i in range(200_000): sys.intern(str(i))\nassert sys.intern(str(-10)) is kept",
		"for c in 'abcd':\n x = c * 6_000_000\n x = None",
	} {
		t.Run(source, func(t *testing.T) { execute(t, newInterpreter(8<<20), "sound", source) })
	}
}

func TestFailedTasksAreReportedAndDropped(t *testing.T) {
	execute(t, newInterpreter(16<<20), "failures", `
import asyncio
reported = 0
def count(loop, context):
    global reported
    reported += 1
async def fail():
    raise ValueError("x" * 100_000)
async def main():
    asyncio.get_running_loop().set_exception_handler(count)
    kept = [asyncio.create_task(fail()) for _ in range(20)]
    for _ in range(1000):
        asyncio.create_task(fail())
        await asyncio.sleep(0)
    await asyncio.gather(*kept, return_exceptions=True)
asyncio.run(main())
assert reported == 1000, reported
`)
}
