package explain_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/golden"
)

func report(t *testing.T, name, source string) *explain.Report {
	t.Helper()
	p, err := explain.Analyze(name, source)
	if err != nil {
		t.Fatal(err)
	}
	return explain.New(p)
}

func eachCase(t *testing.T, f func(t *testing.T, path, source string, r *explain.Report)) {
	for _, path := range golden.Glob(t, "testdata/*.py") {
		source, name := golden.Read(t, path), filepath.Base(path)
		t.Run(name, func(t *testing.T) { f(t, path, source, report(t, name, source)) })
	}
}

// A comment "# want: placement=frame n=value|reference slots=2" is about the last function of its line.
func TestMarkedVerdicts(t *testing.T) {
	eachCase(t, func(t *testing.T, _, source string, r *explain.Report) {
		facts := map[int]map[string]string{}
		for _, f := range r.Functions {
			facts[f.Line] = map[string]string{"placement": f.Placement}
			for _, c := range f.Captures {
				facts[f.Line][c.Name] = c.Mode
			}
			if g := f.Generator; g != nil {
				facts[f.Line]["states"], facts[f.Line]["slots"] = fmt.Sprint(g.States), fmt.Sprint(g.Slots)
			}
		}
		for i, line := range strings.Split(source, "\n") {
			_, wants, _ := strings.Cut(line, "# want: ")
			for want := range strings.FieldsSeq(wants) {
				key, allowed, _ := strings.Cut(want, "=")
				if got := facts[i+1][key]; !slices.Contains(strings.Split(allowed, "|"), got) {
					t.Errorf("line %d: %s is %q, want %s", i+1, key, got, allowed)
				}
			}
		}
	})
}

func TestText(t *testing.T) {
	eachCase(t, func(t *testing.T, path, _ string, r *explain.Report) {
		golden.Check(t, strings.TrimSuffix(path, ".py")+".txt", r.Text(explain.Detail{Why: true, Layout: true}))
	})
}

func marshal(t *testing.T, v any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(v); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestJSON(t *testing.T) {
	golden.Check(t, "testdata/kinds.json", marshal(t, report(t, "kinds.py", golden.Read(t, "testdata/kinds.py"))))
	if got := marshal(t, report(t, "empty.py", "")); !strings.Contains(got, `"functions": []`) {
		t.Errorf("an empty file gives %s", got)
	}
}

func TestFindTellsNamesakesApart(t *testing.T) {
	r := report(t, "twins.py", "def f():\n def g(): pass\n g()\n @print\n def g(): pass\ndef h(): pass\n")
	for from, want := range map[int]int{0: 2, 2: 2, 4: 5, 5: 5, 9: 5} {
		if got := r.Find("f.<locals>.g", from).Line; got != want {
			t.Errorf("from line %d: found line %d, want %d", from, got, want)
		}
	}
	if r.Find("g", 0) != nil || len(r.Within(r.Find("f", 0))) != 3 {
		t.Error("g is not a qualified name, and f holds two functions")
	}
	if got := r.Find("f.<locals>.g", 4).Reason(); got != "g is passed to @print, which may keep it" {
		t.Errorf("the reason is %q", got)
	}
}

func TestTheTellingReasonComesFirst(t *testing.T) {
	for body, want := range map[string]string{
		"def g(): pass; \n g.x = 1; print(g); return g":  "g is returned",
		"def g(): pass; \n g.x = 1; print(g)":            "g is passed to print, which may keep it",
		"def g(): pass; \n g.x = 1; return lambda: g()":  "g is captured by <lambda>, and <lambda> is returned",
		"def g(): pass; \n yield 1; a.hook = g":          "g is stored in a.hook",
		"def g(): pass; \n locals(); a[0] = g":           "g is stored in an item of a",
		"def g(): pass; \n g.x = 1":                      "g is used for its attribute x",
		"def g(): pass; \n h = g":                        "g is copied to h, and copies are not followed",
		"@functools.wraps(a)\n def g(): pass\n return g": "g is passed to @functools.wraps, and the result is returned",
		"return (x for x in a)":                          "<genexpr> is returned",
		"g = (x for x in a)":                             "<genexpr> is stored in g",
		"next(x for x in a)":                             "<genexpr> is passed to next, which is not among the builtins that fuse",
		"print(*(x for x in a))":                         "<genexpr> is unpacked with *, and only an argument can be fused",
		"y, z = (x for x in a)":                          "<genexpr> is unpacked by an assignment, and only an argument can be fused",
		"sum = a; sum(x for x in a)":                     "<genexpr> feeds sum, but sum may not be the builtin here",
		"max(1, (x for x in a))":                         "<genexpr> feeds max, but it is not the first argument",
		"return locals(), sum(x for x in a)":             "<genexpr> feeds sum, but the variables of f can be read by name, as by locals or eval",
	} {
		if got := report(t, "f.py", "def f(a):\n "+body+"\n").Functions[1].Reason(); got != want {
			t.Errorf("%q: the reason is %q, want %q", body, got, want)
		}
	}
}

func TestSelect(t *testing.T) {
	r := report(t, "a.py", "class A:\n def run(self):\n  def step():\n   pass\n  return lambda: 1\ndef run(): pass\nx = 1\n")
	for query, want := range map[string][]int{
		"run": {2, 3, 5, 6}, "A": {2, 3, 5}, "A.run.step": {3}, "A.run.<locals>.step": {3}, "lambda": {5}, "un": nil,
		"2": {2, 3, 5}, "4": {3}, "5": {5}, "7": nil,
	} {
		var got []int
		for _, f := range r.Select(query) {
			got = append(got, f.Line)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s selects lines %v, want %v", query, got, want)
		}
	}
}

func TestSummary(t *testing.T) {
	summary := explain.NewSummary()
	for _, name := range []string{"placement.py", "generators.py"} {
		summary.Add(report(t, name, golden.Read(t, "testdata/"+name)))
	}
	golden.Check(t, "testdata/summary.golden", summary.String()+marshal(t, summary))
}

func TestLongChainsAreCut(t *testing.T) {
	source := "def f():\n def g0(): pass\n"
	for i := range 100 {
		source += fmt.Sprintf(" def g%d(): g%d()\n", i+1, i)
	}
	if steps := report(t, "chain.py", source+" return g100\n").Find("f.<locals>.g0", 0).Why; len(steps) != 33 {
		t.Errorf("%d steps", len(steps))
	}
}

func TestColumnsCountCharactersOnLongLines(t *testing.T) {
	const item = `lambda: "é日", `
	for i, f := range report(t, "wide.py", "["+strings.Repeat(item, 200)+"]").Functions {
		if want := 2 + i*len([]rune(item)); f.Column != want {
			t.Fatalf("lambda %d is at column %d, want %d", i, f.Column, want)
		}
	}
}
