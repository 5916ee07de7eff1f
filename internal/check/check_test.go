package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coil/coil/internal/check"
	"github.com/coil/coil/internal/golden"
)

func findings(t *testing.T, c *check.Checker, path, root string) (found []check.Finding, source string) {
	t.Helper()
	source = golden.Read(t, path)
	found, err := c.File(path, source, root)
	if err != nil {
		t.Fatal(err)
	}
	return found, source
}

func count(findings []check.Finding, code string) (n int) {
	for _, f := range findings {
		if f.Code == code {
			n++
		}
	}
	return n
}

// Each line marked "# want: CODE" is reported under that code, and no other line is.
func TestMarkedLines(t *testing.T) {
	var checker check.Checker
	for _, pattern := range []string{"cases/*.py", "project/*.py", "project/*/*.py", "project/*/*/*.py"} {
		for _, path := range golden.Glob(t, "testdata/"+pattern) {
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
	for _, name := range []string{"findings", "generator_mistakes", "broken"} {
		found, _ := findings(t, new(check.Checker), "testdata/cases/"+name+".py", "")
		for _, f := range found {
			got += f.String() + "\n"
		}
	}
	golden.Check(t, "testdata/text.txt", got)
}

func TestEachCodeCanBeIgnored(t *testing.T) {
	for _, code := range check.Codes() {
		path := "testdata/cases/findings.py"
		switch code {
		case check.SyntaxError:
			path = "testdata/cases/broken.py"
		case check.ExhaustedGenerator, check.OutlivesWith:
			path = "testdata/cases/generator_mistakes.py"
		}
		all, _ := findings(t, new(check.Checker), path, "")
		rest, _ := findings(t, &check.Checker{Ignore: []string{code}}, path, "")
		if n := count(all, code); n == 0 || len(rest) != len(all)-n || count(rest, code) > 0 {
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
