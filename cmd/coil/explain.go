package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/vm"
)

type explainCommand struct {
	Why      bool   `help:"Give the reason for each decision."`
	Layout   bool   `help:"Draw each closure and generator as a struct."`
	Function string `short:"f" placeholder:"NAME" help:"Explain only the function or class with this name or at this line, and what is inside it."`
	Summary  bool   `xor:"mode" help:"Print totals, and the costliest closures and generators."`
	JSON     bool   `name:"json" help:"Print every decision and reason as JSON."`
	Runs     bool   `name:"run" xor:"mode" help:"Run the script too, and add what became machine code, what that saved, and what undid it."`
	observedScript
}

func (*explainCommand) Help() string {
	return "Without --run, it takes any number of files, and folders to search for .py files."
}

func (c *explainCommand) Run() error {
	if c.Runs {
		return c.explainRun()
	}
	if info, err := os.Stat(c.File); len(c.Args) > 0 || c.Summary || c.File != "-" && err == nil && info.IsDir() {
		return c.explainAll(append([]string{c.File}, c.Args...))
	}
	report, _, err := c.report(c.File)
	if err != nil {
		return err
	}
	return c.print(report)
}

// report explains a file, or the part that --function chooses. If it has no such part, the error is a noSuchFunction.
func (c *explainCommand) report(file string) (report *explain.Report, source string, err error) {
	name, source, err := readSource(file)
	if err != nil {
		return nil, "", err
	}
	p, err := explain.Analyze(name, source)
	if err != nil {
		_, asRunReportsIt := coil.Compile(name, source)
		return nil, "", cmp.Or(asRunReportsIt, err)
	}
	if report = explain.New(p); c.Function != "" {
		if report.Functions = report.Select(c.Function); len(report.Functions) == 0 {
			return nil, "", noSuchFunction(c.Function)
		}
	}
	return report, source, nil
}

type noSuchFunction string

func (n noSuchFunction) Error() string {
	return fmt.Sprintf("no function has the name or line %q", string(n))
}

// explainAll explains all that it can read, and only then fails for what it cannot.
func (c *explainCommand) explainAll(paths []string) error {
	var failures []error
	summary, seen, found := explain.NewSummary(), map[string]bool{}, false
	reports := []json.RawMessage{} // encoded at once, since a report keeps its file's tree
	for _, path := range paths {
		files, _, err := pythonFiles(path)
		failures = append(failures, err)
		for _, file := range files {
			if seen[filepath.Clean(file)] {
				continue
			}
			seen[filepath.Clean(file)] = true
			report, _, err := c.report(file)
			switch {
			case errors.Is(err, noSuchFunction(c.Function)):
			case err != nil:
				failures = append(failures, err)
			case c.Summary:
				summary.Add(report)
				found = true
			case c.JSON:
				var encoded bytes.Buffer
				failures = append(failures, writeJSON(&encoded, report))
				reports, found = append(reports, encoded.Bytes()), true
			default:
				text := c.text(report)
				if _, err := fmt.Print(text); err != nil {
					return err
				}
				found = found || text != ""
			}
		}
	}
	var err error
	switch failed := cmp.Or(failures...) != nil; {
	case !found && c.Function != "":
		err = noSuchFunction(c.Function)
	case c.Summary && c.JSON:
		err = printJSON(summary)
	case c.Summary:
		_, err = fmt.Print(summary)
	case c.JSON:
		err = printJSON(map[string]any{"files": reports})
	case !found && !failed:
		_, err = fmt.Println("no closures or generators")
	}
	slices.Reverse(failures) // fail reports the last first
	return errors.Join(append(failures, err)...)
}

func (c *explainCommand) explainRun() error {
	report, source, err := c.report(c.File)
	if err != nil {
		return err
	}
	var recorder *explain.Recorder
	return c.observe(report.File, source, false, func(file *bytecode.File) vm.TierObserver {
		recorder = explain.NewRecorder(file)
		return recorder
	}, func(available bool) error {
		report.Run = recorder.Finish(available)
		return c.print(report)
	})
}

func (c *explainCommand) text(report *explain.Report) string {
	detail := explain.Detail{Why: c.Why, Layout: c.Layout}
	if c.Function != "" {
		return report.Text(detail, report.Functions...)
	}
	return report.Text(detail)
}

func (c *explainCommand) print(report *explain.Report) error {
	if c.JSON {
		return printJSON(report)
	}
	text := cmp.Or(c.text(report), report.File+": no closures or generators\n")
	if report.Run != nil {
		text += "\nWhen it ran:\n" + report.Run.Text(report.File)
	}
	_, err := fmt.Print(text)
	return err
}

func printJSON(v any) error { return writeJSON(os.Stdout, v) }

func writeJSON(w io.Writer, v any) error {
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	out.SetIndent("", "  ")
	return out.Encode(v)
}
