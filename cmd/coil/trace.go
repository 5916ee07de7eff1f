package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/coil/coil/internal/trace"
)

type scopeFlag struct {
	Scope string `enum:"lexical,dynamic" default:"lexical" help:"Where the script's free names are found: lexical, or dynamic for the callers' frames."`
}

func (f scopeFlag) dynamic() bool { return f.Scope == "dynamic" }

type traceCommand struct {
	sandboxFlags
	scopeFlag
	HTML  string   `name:"html" placeholder:"OUT" help:"Write one page that steps through the run, instead of text."`
	Steps int      `default:"1000" help:"Cut the trace, and stop the script, after this many steps."`
	File  string   `arg:"" help:"The script, or - for standard input."`
	Args  []string `arg:"" optional:"" help:"Its arguments. Put -- before any that start with a dash."`
}

func (c *traceCommand) Run() error {
	if c.Steps < 1 {
		return usageError{errors.New("--steps must be positive")}
	}
	if filepath.Ext(c.HTML) == ".py" {
		return usageError{errors.New("--html names the page to write, not the script: coil trace --html OUT.html SCRIPT.py")}
	}
	name, text, err := readText(c.File)
	if err != nil {
		return err
	}
	if c.HTML == "" {
		return c.record(name, text, trace.NewText(os.Stdout, text))
	}
	out, err := os.Create(c.HTML)
	if err != nil {
		return usageError{err}
	}
	err = c.record(name, text, trace.NewPage(out, filepath.Base(name), text, c.dynamic()))
	return cmp.Or(out.Close(), err)
}

func (c *traceCommand) record(name, text string, view trace.View) error {
	recorder, err := trace.New(name, text, view, trace.Options{Dynamic: c.dynamic(), MaxSteps: c.Steps})
	if err != nil {
		return err
	}
	file := c.File
	if file == "-" {
		file = ""
	}
	py, err := c.interpreter(file, append([]string{c.File}, c.Args...))
	if err != nil {
		return err
	}
	if c.HTML != "" {
		py.Host.Stderr = io.MultiWriter(py.Host.Stderr, recorder.Stderr())
	}
	ctx, cancel := c.context()
	defer cancel()
	failure := execute(ctx, py, recorder.Attach(py.VM))
	if recorder.Cut() || failure == exitStatus(0) {
		failure = nil
	}
	ending := recorder.Ending(failure)
	if c.HTML != "" && ending.Kind == "cut" {
		fmt.Fprintln(os.Stderr, ending.Says)
	}
	return cmp.Or(view.End(ending), failure)
}
