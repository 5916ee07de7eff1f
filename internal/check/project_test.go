package check_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/coil/coil/internal/check"
)

// inProject makes the files in a new working directory.
func inProject(t *testing.T, texts map[string]string) {
	t.Helper()
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
}

func codesOf(findings []check.Finding) string {
	var codes []string
	for _, f := range findings {
		codes = append(codes, f.Code)
	}
	return strings.Join(codes, " ")
}

func TestEditsToOtherFilesAreSeen(t *testing.T) {
	inProject(t, map[string]string{"jobs.py": "def save(): pass\n"})
	var checker check.Checker
	checker.SetBuffer("main.py", "\uFEFF# coding: latin-1\r\nfrom jobs import save\r\n'é'; save()\r\n")
	expect := func(when, want string) []check.Finding {
		t.Helper()
		found, err := checker.CheckBuffer("main.py", "")
		if err != nil || codesOf(found) != want {
			t.Fatalf("%s: got %v, %v; want %q", when, found, err, want)
		}
		return found
	}
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	expect("at first", "")
	checker.SetBuffer("jobs.py", "async def save(): pass\n")
	f := expect("with a buffer", check.MissingAwait)[0]
	if got := fmt.Sprint(f.Position, f.End); got != "{3 6} {3 12}" {
		t.Errorf("the finding spans %s", got)
	}
	checker.SetBuffer("jobs.py", "async def save(\n")
	expect("with a half-typed buffer", "")
	checker.CloseBuffer("jobs.py")
	expect("with the buffer closed", "")
	write("jobs.py", "def save(): yield 1\n")
	expect("after a change on disk", check.DiscardedGenerator)
	write("pyproject.toml", "[tool.coil]\nignore = ['discarded-generator']\n")
	expect("with new settings", "")
	if err := os.Remove("jobs.py"); err != nil {
		t.Fatal(err)
	}
	expect("with the file gone", check.UnavailableImport)
}

func TestSettings(t *testing.T) {
	const source = "import own, vendored\nvendored.save()\nfor i in own.items:\n    own.unknown(lambda: i)\n"
	const absent, awaits = check.UnavailableImport, check.MissingAwait
	for _, c := range []struct{ settings, want, fault string }{
		{"", absent, ""},
		{"not [ toml", absent, ""},
		{"[tool.coil]\npath = ['vendor']", awaits, ""},
		{"\uFEFF[tool.coil]\r\npath = ['vendor']\r\n", awaits, ""},
		{"[tool]\ncoil.ignore = ['unavailable-import']", "", ""},
		{"[tool.coil]\nstrict = true", absent + " " + check.LateBinding, ""},
		{"[tool.coil]\nexclude = ['tests']", "", ""},
		{"[tool.coil]\nexclude = ['deep/']", "", ""},
		{"[tool.coil]\nexclude = ['test_*.py']", "", ""},
		{"[tool.coil]\nexclude = ['./tests/**/*.py']", "", ""},
		{"[tool.coil]\nexclude = ['deep/*.py', '/deep', 'test', 'tests/*.py']", absent, ""},
		{"[tool.coil]\nexclude = ['[']", absent, `tool.coil.exclude: "["`},
		{"[tool.coil]\nignore = ['late']", absent, `tool.coil.ignore: there is no code "late"`},
		{"[tool.coil]\npath = 'vendor'", absent, "tool.coil.path: must be a list of strings"},
		{"[tool.coil]\npaths = []", absent, "tool.coil.paths: there is no such setting"},
		{"[tool.coil]\nstrict = 1", absent, "must be true or false"},
		{"[tool.coil]\n\nstrict", absent, "pyproject.toml: line 3: "},
		{"[tool.coil]\n# \xe9", absent, "line 2 is not UTF-8"},
	} {
		inProject(t, map[string]string{
			"pyproject.toml": c.settings, "tests/pyproject.toml": "[project]\n", "src/own.py": "", "vendor/vendored.py": "async def save(): pass\n",
		})
		found, err := new(check.Checker).File(filepath.FromSlash("tests/deep/test_it.py"), source, "")
		_, faulty := errors.AsType[*check.SettingsError](err)
		if codesOf(found) != c.want || faulty != (c.fault != "") || err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("%q: got %q and %v; want %q and %q", c.settings, codesOf(found), err, c.want, c.fault)
		}
	}
}

func TestCyclesAndLongChainsEnd(t *testing.T) {
	const n = 3000
	chain := func(format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format, i+1, i)
		}
		return text.String()
	}
	inProject(t, map[string]string{"main.py": "", "a.py": "from b import *\nfrom b import f, B\nclass A(B): pass\n", "b.py": "from a import *\nfrom a import f, A\nclass B(A): pass\n"})
	const loop = "for i in range(2):\n"
	for name, source := range map[string]string{
		"imports":     "from a import *\nf(); g(); A().m()\n" + loop + " f(A(lambda: i))\n",
		"own module":  "import main\nx = main.x or main.x\nx()\n",
		"own type":    "x: 'x'\ny: 'y.a' = z\nx.m(); y.m()\n",
		"doubling":    "import main\nx0 = print\n" + chain("x%d = main.x%[2]d or main.x%[2]d\n") + "x60()\n",
		"aliases":     "x0 = print\n" + chain("x%d = x%d\n") + fmt.Sprintf("x%d()\n", n),
		"holders":     loop + " x0 = lambda: i\n" + chain(" x%d = x%d\n"),
		"callees":     "def f0(g): g()\n" + chain("def f%d(g): return f%[2]d(g), f%[2]d([g])\n") + loop + fmt.Sprintf(" f%d(lambda: i)\n", n),
		"classes":     "class C0: pass\n" + chain("class C%d(C%[2]d, C0): pass\n") + fmt.Sprintf("C%d().m()\n", n),
		"closures":    loop + chain(" x%d = lambda: i + %d\n"),
		"recursion":   "def f(g): return f([g, (g,), lambda: g])\n" + loop + " f(lambda: i)\n",
		"annotations": "from __future__ import annotations\ndef f(x: (lambda: 1)().a, y: (i for i in x).b): x.m(); y.m()\n",
	} {
		t.Run(name, func(t *testing.T) {
			if found, err := new(check.Checker).File("main.py", source, ""); err != nil || len(found) > 0 {
				t.Errorf("got %v, %v", found, err)
			}
		})
	}
}
