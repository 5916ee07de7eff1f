package lower_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/lower"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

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

func run(t *testing.T, file, source string, options ...coil.Option) string {
	t.Helper()
	program, err := coil.Compile(file, source)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	options = append(options, coil.WithStdout(&out), coil.WithClock(coil.VirtualClock(time.Unix(1e9, 0).UTC())))
	if _, err := coil.New(options...).Run(t.Context(), program); err != nil {
		if e, ok := errors.AsType[*coil.Exception](err); ok {
			t.Fatal(e.Traceback)
		}
		t.Fatal(err)
	}
	return out.String()
}

func sameOutput(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		at := 0
		for at < min(len(got), len(want)) && got[at] == want[at] {
			at++
		}
		around := func(s string) string { return s[max(0, at-80):min(len(s), at+80)] }
		t.Errorf("%s:\n got %q\nwant %q", what, around(got), around(want))
	}
}

func TestGolden(t *testing.T) {
	for _, name := range []string{"counter", "late_binding", "cleanup"} {
		file := filepath.Join("testdata", name)
		lowered := mustLower(t, read(t, file+".py"))
		if *update {
			if err := os.WriteFile(file+".golden", []byte(lowered), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		sameOutput(t, name, lowered, read(t, file+".golden"))
		sameOutput(t, name+" when run", run(t, name, lowered), run(t, name, read(t, file+".py")))
	}
}

// TestScripts lowers every behaviour test of the project. Those of the areas below may not be refused.
func TestScripts(t *testing.T) {
	outputs, err := filepath.Glob("../../testdata/*/*.out")
	if err != nil || len(outputs) == 0 {
		t.Fatal("no scripts found:", err)
	}
	mustPass := map[string]bool{"reports": true, "lower": true}
	for _, output := range outputs {
		file := strings.TrimSuffix(output, ".out") + ".py"
		folder, base := filepath.Dir(file), filepath.Base(file)
		t.Run(filepath.Base(folder)+"/"+base, func(t *testing.T) {
			t.Parallel()
			_, err := lower.Source(base, read(t, file))
			if _, refused := errors.AsType[*lower.Refusal](err); refused && !mustPass[filepath.Base(folder)] {
				t.Skip(err)
			}
			scratch, err := os.OpenRoot(t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = scratch.Close() })
			got := run(t, base, mustLower(t, read(t, file)), coil.WithArgs(base), coil.WithModules("/modules", os.DirFS(folder)),
				coil.WithWritableDir("/scratch", scratch), coil.WithWorkingDir("/scratch"))
			sameOutput(t, base, got, read(t, output))
		})
	}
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
