package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/profile"
	"github.com/coil/coil/internal/syntax"
	"github.com/coil/coil/internal/vm"
)

type runCommand struct {
	sandboxFlags
	scopeFlag
	NoOpt   bool        `help:"Compile without the optimiser."`
	Profile string      `placeholder:"FILE" help:"Write a profile of the script's functions and lines, for go tool pprof."`
	Code    *inlineCode `short:"c" placeholder:"CODE" help:"Run this code instead of a file. What follows it is the script's."`
	Args    []string    `arg:"" name:"file" optional:"" passthrough:"partial" help:"The script, or - for standard input, and then its arguments. With none, a terminal gets the REPL."`
}

// inlineCode is the value of -c. It may start with a dash, and it ends our own flags.
type inlineCode string

func (c *inlineCode) Decode(ctx *kong.DecodeContext) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() {
		return errors.New("expected the code to run")
	}
	*c = inlineCode(token.String())
	ctx.Scan.PushTyped("-c", kong.PositionalArgumentToken) // sys.argv[0], after which all passes through
	return nil
}

func (c *runCommand) Run() error {
	if len(c.Args) > 0 && c.Args[0] == "--" {
		c.Args = c.Args[1:]
	}
	if len(c.Args) == 0 {
		if (stream{os.Stdin}).IsTerminal() {
			return c.interact()
		}
		c.Args = []string{"-"}
	}
	name, text, file, err := c.script()
	if err != nil {
		return err
	}
	py, err := c.interpreter(file, c.Args)
	if err != nil {
		return err
	}
	py.Host.NoOpt = c.NoOpt || c.dynamic()
	code, err := compile.Source(name, text, compile.Options{NoOpt: py.Host.NoOpt})
	if err != nil {
		return err
	}
	if c.dynamic() {
		py.Watch = &vm.Watch{File: code.File, Dynamic: true}
	}
	return c.profiled(py, func() error { return c.execute(py, code) })
}

// script returns the script's text, what tracebacks call it, and its file if it has one.
func (c *runCommand) script() (name, text, file string, err error) {
	if c.Code != nil {
		text, err = syntax.Decode("<string>", string(*c.Code))
		return "<string>", text, "", err
	}
	name, source, err := readSource(c.Args[0])
	if err == nil && c.Args[0] != "-" {
		file, err = filepath.Abs(name)
		name = scriptPath(file)
	}
	if err == nil {
		text, err = syntax.Decode(name, source)
	}
	return name, text, file, err
}

// profiled calls work, and writes its profile if one was asked for, however it ends.
func (c *runCommand) profiled(py *interp.Interpreter, work func() error) error {
	if c.Profile == "" {
		return work()
	}
	if filepath.Ext(c.Profile) == ".py" {
		return usageError{errors.New("--profile names the file to write, not the script: coil run --profile OUT.pprof SCRIPT.py")}
	}
	out, err := os.Create(c.Profile)
	if err != nil {
		return usageError{err}
	}
	p := profile.Start(&py.Thread)
	err = work()
	return cmp.Or(p.Write(out), out.Close(), err)
}
