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
		"def f(x):\n    yield 1\n    print(locals())":                        "3: cannot lower locals()",
		"def f(x):\n    return lambda: x + eval('x')":                        "2: cannot lower eval()",
		"f = lambda: 1\nrun = exec":                                          "2: cannot lower exec other than in a plain call",
		"f = lambda: 1\nprint(sorted(globals()))":                            "2: cannot lower this use of globals()",
		"f = lambda: 1\nprint(f.__closure__)":                                "2: cannot lower a use of __closure__",
		"f = lambda: 1\nprint(getattr(f, '__code__'))":                       "2: cannot lower a use of __code__",
		"f = lambda: 1\nimport traceback":                                    "2: cannot lower a use of the module traceback",
		"from inspect import getsource as g\nprint(g(lambda: 1))":            "2: cannot lower a use of inspect.getsource",
		"import types\nprint(type(x for x in ()) is types.GeneratorType)":    "2: cannot lower types.GeneratorType",
		"def f():\n    try:\n        yield\n    except* E:\n        yield":   "4: cannot lower a suspension in an except*",
		"def f(x):\n    return lambda: t'{x}'":                               "2: cannot lower a t-string field",
		"class A:\n    def f(self):\n        return (super() for _ in self)": "3: cannot lower this use of super()",
	} {
		_, err := lower.Source("a.py", source)
		if _, refused := errors.AsType[*lower.Refusal](err); !refused || !strings.HasPrefix(err.Error(), "a.py:"+want) {
			t.Errorf("%q: got %v, want a.py:%s", source, err, want)
		}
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
