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
	if got := r.Find("f.<locals>.g", 4).Reason(); got != "g is passed to a decorator, which may keep it" {
		t.Errorf("the reason is %q", got)
	}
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
