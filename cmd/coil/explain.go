package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/explain"
)

type explainCommand struct {
	Why    bool   `help:"Give the reason for each decision."`
	Layout bool   `help:"Draw each closure and generator as a struct."`
	JSON   bool   `name:"json" help:"Print every decision and reason as JSON."`
	File   string `arg:"" help:"The script, or - for standard input. It is not run."`
}

func (c *explainCommand) Run() error {
	name, source, err := readSource(c.File)
	if err != nil {
		return err
	}
	p, err := explain.Analyze(name, source)
	if err != nil {
		_, asRunReportsIt := coil.Compile(name, source)
		return cmp.Or(asRunReportsIt, err)
	}
	report := explain.New(p)
	if c.JSON {
		return printJSON(report)
	}
	_, err = fmt.Print(report.Text(explain.Detail{Why: c.Why, Layout: c.Layout}))
	return err
}

func printJSON(v any) error {
	out := json.NewEncoder(os.Stdout)
	out.SetEscapeHTML(false)
	out.SetIndent("", "  ")
	return out.Encode(v)
}
