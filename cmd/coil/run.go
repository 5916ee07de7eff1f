package main

import (
	"context"
	"errors"
	"os"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/coil/coil/internal/builtins"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/vm"
)

type runCommand struct {
	sandboxFlags
	scopeFlag
	jitFlag
	NoOpt       bool        `help:"Compile without the optimiser."`
	Profile     string      `placeholder:"FILE" help:"Write a profile of the script's functions and lines: as text if FILE is - (standard error) or ends in .txt, or else for go tool pprof."`
	Code        *inlineCode `short:"c" placeholder:"CODE" help:"Run this code instead of a file. What follows it is the script's."`
	Module      *moduleName `short:"m" placeholder:"MODULE" help:"Run this module as a script. What follows it is the script's."`
	Interactive bool        `short:"i" help:"Go on to the REPL when the script ends."`
	Args        []string    `arg:"" name:"file" optional:"" passthrough:"partial" help:"The script, a folder or zip file with a __main__.py, or - for standard input, and then its arguments. With none, a terminal gets the REPL."`
}

// inlineCode is the value of -c, and moduleName that of -m.
type (
	inlineCode string
	moduleName string
)

func (c *inlineCode) Decode(ctx *kong.DecodeContext) error {
	return decodeLast(ctx, "-c", (*string)(c))
}
func (m *moduleName) Decode(ctx *kong.DecodeContext) error {
	return decodeLast(ctx, "-m", (*string)(m))
}

// decodeLast reads the value of a flag that ends our own. It may start with a dash.
func decodeLast(ctx *kong.DecodeContext, flag string, value *string) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() {
		return errors.New("expected what to run")
	}
	*value = token.String()
	ctx.Scan.PushTyped(flag, kong.PositionalArgumentToken) // sys.argv[0], after which all passes through
	return nil
}

func (c *runCommand) Run() error {
	if len(c.Args) > 0 && c.Args[0] == "--" {
		c.Args = c.Args[1:]
	}
	if len(c.Args) == 0 {
		if c.Interactive || (stream{os.Stdin}).IsTerminal() {
			return c.interact("", "", "")
		}
		c.Args = []string{"-"}
	}
	name, source, file, err := c.script()
	if err != nil {
		return err
	}
	if c.Interactive {
		return c.interact(name, source, file)
	}
	py, err := c.interpreter(file, c.Args)
	if err != nil {
		return err
	}
	py.Host.NoOpt = c.NoOpt || c.dynamic()
	py.UseJIT(c.jitMode(), nil)
	ctx, cancel := c.context()
	defer cancel()
	code, err := c.compile(ctx, py, name, source)
	if err != nil {
		return err
	}
	if c.dynamic() {
		py.Monitor = &vm.Monitor{File: code.File, Dynamic: true}
	}
	return c.profiled(py, func() error { return execute(ctx, py, code) })
}

func (c *runCommand) compile(ctx context.Context, py *interp.Interpreter, name, source string) (code *bytecode.Code, err error) {
	err = py.Do(ctx, func(t *object.Thread) error {
		options, memory := compile.Options{NoOpt: py.Host.NoOpt}, max(int64(c.MaxMemory), leastCompileMemory)
		if code, err = interp.Compile(t, strings.ToValidUTF8(name, "\uFFFD"), source, options, memory); err != nil {
			return builtins.SyntaxError(t, err)
		}
		return nil
	})
	return code, err
}

// leastCompileMemory keeps a small --max-memory from refusing a script: the compiler's garbage counts.
const leastCompileMemory = 256 << 20

// script returns the script's source, what tracebacks call it, and its file if it has one.
func (c *runCommand) script() (name, source, file string, err error) {
	if c.Code != nil {
		return "<string>", string(*c.Code), "", nil
	}
	if c.Module != nil || c.Args[0] != "-" && isApplication(c.Args[0]) {
		if c.dynamic() {
			return "", "", "", usageError{errors.New("--scope dynamic needs a script")}
		}
		arguments := `"__main__", False`
		if file = c.Args[0]; c.Module != nil {
			file, arguments = "", strconv.Quote(string(*c.Module))
		}
		return "<command>", `__import__("runpy")._run_module_as_main(` + arguments + ")", file, nil
	}
	if name, source, err = readSource(c.Args[0]); c.Args[0] != "-" {
		name, file = scriptName(name), name
	}
	return name, source, file, err
}
