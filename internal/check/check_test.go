package check_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coil/coil/internal/check"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func findings(t *testing.T, c *check.Checker, path, root string) (found []check.Finding, source string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		found, err = c.File(path, string(data), root)
	}
	if err != nil {
		t.Fatal(err)
	}
	return found, string(data)
}

// Each line marked "# want: CODE" is reported under that code, and no other line is.
func TestMarkedLines(t *testing.T) {
	var checker check.Checker
	for _, pattern := range []string{"cases/*.py", "project/*.py", "project/*/*.py", "project/*/*/*.py"} {
		paths, _ := filepath.Glob("testdata/" + pattern)
		if len(paths) == 0 {
			t.Fatal("nothing matches", pattern)
		}
		for _, path := range paths {
			found, source := findings(t, &checker, path, "testdata/project")
			var want []string
			for i, line := range strings.Split(source, "\n") {
				if _, code, ok := strings.Cut(line, "# want: "); ok {
					want = append(want, fmt.Sprint(i+1, " ", code))
				}
			}
			for _, f := range found {
				if i := slices.Index(want, fmt.Sprint(f.Line, " ", f.Code)); i >= 0 {
					want = slices.Delete(want, i, i+1)
				} else {
					t.Errorf("false alarm: %s", f)
				}
			}
			if len(want) > 0 {
				t.Errorf("%s: missed %q", path, want)
			}
		}
	}
}

func TestText(t *testing.T) {
	var got string
	for _, name := range []string{"findings", "results", "broken"} {
		found, _ := findings(t, new(check.Checker), "testdata/cases/"+name+".py", "")
		for _, f := range found {
			got += f.String() + "\n"
		}
	}
	const golden = "testdata/text.txt"
	if *update {
		if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(golden); err != nil || string(want) != got {
		t.Errorf("%s is out of date (%v); run with -update and read the diff. Got:\n%s", golden, err, got)
	}
}

func TestEachCodeCanBeIgnored(t *testing.T) {
	for _, code := range check.Codes() {
		path := "testdata/cases/findings.py"
		if code == check.SyntaxError {
			path = "testdata/cases/broken.py"
		}
		all, _ := findings(t, new(check.Checker), path, "")
		rest, _ := findings(t, &check.Checker{Ignore: []string{code}}, path, "")
		if len(rest) != len(all)-1 || slices.ContainsFunc(rest, func(f check.Finding) bool { return f.Code == code }) {
			t.Errorf("%s: %d findings became %v", code, len(all), rest)
		}
	}
}

func TestUnreadableSourceIsAFinding(t *testing.T) {
	for _, source := range []string{"x = '\xff'\n", "x\x00\n", "return\n", "(", strings.Repeat("(", 100_000), "x = \x1b[2J\n"} {
		found, err := new(check.Checker).File("bad.py", source, "")
		if err != nil || len(found) != 1 || found[0].Code != check.SyntaxError || found[0].Line != 1 {
			t.Fatalf("%.20q: got %v, %v", source, found, err)
		}
		if text := found[0].String(); len(text) > 1000 || strings.ContainsAny(text, "\x00\x1b") {
			t.Errorf("%.20q is shown as %q", source, text)
		}
	}
}
