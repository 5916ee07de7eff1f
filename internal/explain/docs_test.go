package explain_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/check"
	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/golden"
)

// In these pages a python block that starts "# NAME.py" is a file, and a console block shows
// commands on such files with their true output.
func TestDocsShowTrueOutput(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```(python|console)\n.*?```")
	for _, page := range []string{"../../docs/closures.md", "../../docs/check.md"} {
		files, commands := map[string]string{}, 0
		golden.Check(t, page, blocks.ReplaceAllStringFunc(golden.Read(t, page), func(block string) string {
			if source, ok := strings.CutPrefix(block, "```python\n"); ok {
				name, _, _ := strings.Cut(strings.TrimPrefix(source, "# "), "\n")
				files[name] = strings.TrimSuffix(source, "```")
				return block
			}
			session := "```console\n"
			for line := range strings.Lines(block) {
				if command, ok := strings.CutPrefix(line, "$ coil "); ok {
					session += line + output(t, strings.Fields(command), files)
					commands++
				}
			}
			return session + "```"
		}))
		if commands == 0 {
			t.Errorf("%s has no commands", page)
		}
	}
}

func output(t *testing.T, args []string, files map[string]string) string {
	name := args[len(args)-1]
	source, ok := files[name]
	if !ok {
		t.Fatal("the page has no file", name)
	}
	switch args[0] {
	case "explain":
		detail := explain.Detail{Why: slices.Contains(args, "--why"), Layout: slices.Contains(args, "--layout")}
		r := report(t, name, source)
		if slices.Contains(args, "--summary") {
			summary := explain.NewSummary()
			summary.Add(r)
			return summary.String()
		}
		if i := slices.Index(args, "--function"); i >= 0 {
			return r.Text(detail, r.Select(args[i+1])...)
		}
		return r.Text(detail)
	case "check":
		findings, err := new(check.Checker).File(name, source, "")
		if err != nil {
			t.Fatal(err)
		}
		if slices.Contains(args, "--json") {
			return marshal(t, map[string]any{"findings": findings})
		}
		var texts []string
		for _, f := range findings {
			texts = append(texts, f.String())
		}
		return strings.Join(texts, "\n")
	}
	program, err := coil.Compile(name, source)
	if refused, ok := errors.AsType[*coil.SyntaxError](err); ok {
		return refused.Report
	}
	var out strings.Builder
	if err == nil {
		_, err = coil.New(coil.WithStdout(&out)).Run(t.Context(), program)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}
