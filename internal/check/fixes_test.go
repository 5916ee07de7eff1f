package check_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coil/coil/internal/check"
	"github.com/coil/coil/internal/golden"
)

// After any quick fix, the file compiles, and has fewer findings. Or the fix brings to light the next closure of a chain.
func TestEachQuickFixRemovesItsFinding(t *testing.T) {
	checker := check.Checker{Ignore: []string{check.UnavailableImport}, Frozen: true}
	for _, path := range golden.Glob(t, "testdata/cases/*.py") {
		before, source := findings(t, &checker, path, "")
		for _, f := range before {
			for _, fix := range f.QuickFixes {
				after, err := checker.File(path, fix.Apply(source), "")
				moved := len(after) == len(before) && f.Code == check.LateBinding && count(after, f.Code) == count(before, f.Code) &&
					!slices.ContainsFunc(after, func(other check.Finding) bool { return other.Line == f.Line })
				if err != nil || count(after, check.SyntaxError) > 0 || !moved && (count(after, f.Code) >= count(before, f.Code) || len(after) >= len(before)) {
					t.Errorf("%s:%d: %q leaves %d of %d findings, error %v:\n%s", path, f.Line, fix.Title, len(after), len(before), err, changedLines(source, fix))
				}
			}
		}
	}
}

func TestQuickFixText(t *testing.T) {
	var got strings.Builder
	for _, name := range []string{"fixes.py", "findings.py", "generator_mistakes.py"} {
		found, source := findings(t, new(check.Checker), filepath.Join("testdata/cases", name), "")
		for _, f := range found {
			fmt.Fprintf(&got, "%s:%d: %s\n", name, f.Line, f.Code)
			for _, fix := range f.QuickFixes {
				if !fix.Silences {
					fmt.Fprintf(&got, "  %s\n%s", fix.Title, changedLines(source, fix))
				}
			}
		}
	}
	golden.Check(t, "testdata/fixes.txt", got.String())
}

func changedLines(source string, fix check.QuickFix) (changed string) {
	old := slices.Collect(strings.Lines(source))
	for line := range strings.Lines(fix.Apply(source)) {
		if !slices.Contains(old, line) {
			code, _, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "  # want")
			changed += "  | " + code + "\n"
		}
	}
	return changed
}
