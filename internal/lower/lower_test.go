package lower_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coil/coil/internal/golden"
	"github.com/coil/coil/internal/lower"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/scripttest"
)

// mustLower also checks that the result is flat: only a flat program is lowered to itself.
func mustLower(t *testing.T, source string) string {
	t.Helper()
	lowered, err := lower.Source("test.py", source)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := lower.Source("lowered.py", lowered); err != nil || again != lowered {
		t.Fatalf("the result is not flat (%v):\n%s", err, lowered)
	}
	return lowered
}

func run(t *testing.T, file, source string) (output string) {
	t.Helper()
	mode := scripttest.Modes[0]
	code, err := mode.Compile(file, source)
	if err == nil {
		output, err = mode.Run(t.Context(), object.Host{}, code)
	}
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func sameOutput(t *testing.T, what, got, want string) {
	t.Helper()
	if difference := golden.Diff(got, want); difference != "" {
		t.Errorf("%s, %s", what, difference)
	}
}

func TestGolden(t *testing.T) {
	for _, name := range []string{"counter", "late_binding", "cleanup"} {
		file := filepath.Join("testdata", name)
		lowered := mustLower(t, golden.Read(t, file+".py"))
		golden.Check(t, file+".golden", lowered)
		sameOutput(t, name+" when run", run(t, name, lowered), run(t, name, golden.Read(t, file+".py")))
	}
}

// TestScripts lowers every behaviour test of the project. Those of the areas below may not be refused.
func TestScripts(t *testing.T) {
	scripttest.Each(t, func(t *testing.T, script scripttest.Script) {
		_, err := lower.Source(script.File, script.Source)
		if _, refused := errors.AsType[*lower.Refusal](err); refused && script.Area != "lower" && script.Area != "pitfalls" {
			t.Skip(err)
		}
		script.Source = mustLower(t, script.Source)
		script.Check(t, scripttest.Modes[0])
	})
}

func TestRefusals(t *testing.T) {
	for source, want := range map[string]string{
		"def f(x):\n    yield 1\n    print(locals())":                                       "3: cannot lower locals()",
		"def f(x):\n    return lambda: x + eval('x')":                                       "2: cannot lower eval()",
		"f = lambda: 1\nrun = exec":                                                         "2: cannot lower exec other than in a plain call",
		"f = lambda: 1\nprint(sorted(globals()))":                                           "2: cannot lower this use of globals()",
		"f = lambda: 1\nprint(f.__closure__)":                                               "2: cannot lower a use of __closure__",
		"f = lambda: 1\nprint(getattr(f, '__code__'))":                                      "2: cannot lower a use of __code__",
		"import traceback\nf = lambda: traceback.format_exc()":                              "2: cannot lower a use of traceback.format_exc",
		"from traceback import print_exc as p\nf = lambda out: p(file=out)":                 "2: cannot lower a use of traceback.print_exc",
		"import sys, traceback\nf = lambda: traceback.print_exc()\nsys.stderr = sys.stdout": "2: cannot lower a use of traceback.print_exc",
		"try: import dis\nexcept ImportError: dis = None\ndis.dis(lambda: 1)":               "3: cannot lower a use of dis.dis",
		"import traceback\nf = lambda: 1\nf.module = traceback":                             "3: cannot lower a use of traceback,",
		"f = lambda: 1\nclass A:\n    import traceback":                                     "3: cannot lower a use of the module traceback",
		"f = lambda: 1\nimport traceback\nexec('traceback.format_stack()', globals())":      "2: cannot lower a use of the module traceback",
		"f = lambda: 1\nfrom traceback import *":                                            "2: cannot lower import * from traceback",
		"from inspect import getsource as g\nprint(g(lambda: 1))":                           "2: cannot lower a use of inspect.getsource",
		"import types\nprint(type(x for x in ()) is types.GeneratorType)":                   "2: cannot lower types.GeneratorType",
		"def f():\n    try:\n        yield\n    except* E:\n        yield":                  "4: cannot lower a suspension in an except*",
		"def f(x):\n    return lambda: t'{x}'":                                              "2: cannot lower a t-string field",
		"class A:\n    def f(self):\n        return (super() for _ in self)":                "3: cannot lower this use of super()",
	} {
		_, err := lower.Source("a.py", source)
		if _, refused := errors.AsType[*lower.Refusal](err); !refused || !strings.HasPrefix(err.Error(), "a.py:"+want) {
			t.Errorf("%q: got %v, want a.py:%s", source, err, want)
		}
	}
}

func TestWhatWouldNotDifferIsNotRefused(t *testing.T) {
	const source = `import sys, traceback, doctest, warnings
from traceback import format_exception_only
class Node:
    lineno = 7
try:
    (lambda: 1 / 0)()
except ZeroDivisionError as e:
    print(format_exception_only(e), Node.lineno)
    if len(sys.argv) > 9:
        traceback.print_exc()
        traceback.print_exception(e, file=sys.stderr)
`
	sameOutput(t, "when run", run(t, "a.py", mustLower(t, source)), "['ZeroDivisionError: division by zero\\n'] 7\n")
}

// The first statement of each program's second part could reach a helper.
func TestTheProgramComesBeforeTheHelpers(t *testing.T) {
	const rows = "def rows():\n    try:\n        yield 1\n    finally:\n        pass\n"
	for first, second := range map[string]string{
		"import os\nHERE = os.sep.join('ab')\n" + rows + "LIMIT = -1":                            "print(list(rows()))",
		rows + "class A:\n    @property\n    def x(self): return 1\nclass B(A, Exception): pass": "def f(x=list(rows())): pass",
		rows + "def twice(f): return list(f())":                                                  "@twice\ndef g(): return rows()",
		rows + "class A:\n    def __init_subclass__(cls): print(list(rows()))":                   "class B(A): pass",
		"import enum\n" + rows: "class E(enum.Enum):\n    A = 1\n    def __init__(self, _): print(list(rows()))",
	} {
		source := first + "\n" + second + "\n"
		lowered := mustLower(t, source)
		sameOutput(t, source, run(t, "a.py", lowered), run(t, "a.py", source))
		before, waiting, _ := strings.Cut(lowered, "    if ready:\n")
		want := "        " + strings.ReplaceAll(second, "\n", "\n        ") + "\n        break\n\n\n    # ---- The helpers.\n"
		if !strings.Contains(before, "def rows(") || !strings.HasPrefix(waiting, want) {
			t.Errorf("%q should wait for the helpers:\n%s", second, lowered)
		}
	}
}

func TestWaitingForTheHelpersChangesNothing(t *testing.T) {
	var deepest string
	for depth := range 20 {
		deepest += strings.Repeat(" ", depth) + "for _ in 'a':\n"
	}
	for _, rest := range []string{
		"print('''a\n  b\n''', f'''{1 +\n2}\nc{3=\n}''', 'd\\\ne')",
		"def f():\n\tif True:\n\t\treturn '''a\n\tb'''\nprint(f(), \\\n1)",
		"def f():\n\f    return 1\nprint(f())",
		"ready = 5\nprint(ready)",
		"from math import *\nx: int = 1\nclass A: pass\nprint(A.__qualname__, pi)",
		deepest + strings.Repeat(" ", 20) + "print(1)",
	} {
		source := "print(list(n for n in 'ab'))\n" + rest + "\n"
		sameOutput(t, source, run(t, "a.py", mustLower(t, source)), run(t, "a.py", source))
	}
}

func TestOnlyNeededHelpers(t *testing.T) {
	for source, unwanted := range map[string][]string{
		"def f(x):\n    return lambda: x": {"Cell", "Machine", "store"},
		"def f():\n    yield 1":           {"Env", "closure", "Awaiting", "enter_try", "Fresh"},
		"print(sorted(globals()))":        {"#", "import"},
	} {
		lowered := mustLower(t, source)
		for _, word := range unwanted {
			if strings.Contains(lowered, word) {
				t.Errorf("%q has no need of %s", source, word)
			}
		}
	}
}
