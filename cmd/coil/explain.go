package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/vm"
)

type explainCommand struct {
	Why    bool `help:"Give the reason for each decision."`
	Layout bool `help:"Draw each closure and generator as a struct."`
	JSON   bool `name:"json" help:"Print every decision and reason as JSON."`
	Runs   bool `name:"run" help:"Run the script too, and add what became machine code, what that saved, and what undid it."`
	observedScript
}

func (c *explainCommand) Run() error {
	if !c.Runs {
		if err := c.refuseArguments("--run"); err != nil {
			return err
		}
	}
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
	if !c.Runs {
		return c.print(report)
	}
	var recorder *explain.Recorder
	return c.observe(name, source, false, func(file *bytecode.File) vm.TierObserver {
		recorder = explain.NewRecorder(file)
		return recorder
	}, func(available bool) error {
		report.Run = recorder.Finish(available)
		return c.print(report)
	})
}

func (c *explainCommand) print(report *explain.Report) error {
	if c.JSON {
		return printJSON(report)
	}
	text := report.Text(explain.Detail{Why: c.Why, Layout: c.Layout})
	if report.Run != nil {
		text += "\nWhen it ran:\n" + report.Run.Text(report.File)
	}
	_, err := fmt.Print(text)
	return err
}

func printJSON(v any) error {
	out := json.NewEncoder(os.Stdout)
	out.SetEscapeHTML(false)
	out.SetIndent("", "  ")
	return out.Encode(v)
}
