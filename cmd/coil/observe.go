package main

import (
	"errors"
	"os"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/vm"
)

type jitFlag struct {
	JIT string `name:"jit" enum:"auto,off,always" default:"auto" help:"When to compile to machine code: auto (what is hot), off, or always (as early as possible, for tests)."`
}

func (f jitFlag) jitMode() vm.JITMode {
	return map[string]vm.JITMode{"auto": vm.JITAuto, "off": vm.JITOff, "always": vm.JITAlways}[f.JIT]
}

// observedScript is the part of a tool's command line for a script that it may run, to see what becomes machine code.
type observedScript struct {
	sandboxFlags `group:"Flags of a run"`
	jitFlag      `group:"Flags of a run"`
	File         string   `arg:"" help:"The script, or - for standard input."`
	Args         []string `arg:"" optional:"" help:"Its arguments, if it is run. Put -- before any that start with a dash."`
}

// refuseArguments is for a script that is not to be run, for want of a flag.
func (s *observedScript) refuseArguments(flag string) error {
	if len(s.Args) > 0 {
		return usageError{errors.New("unexpected argument " + s.Args[0] + ": a script has arguments only with " + flag)}
	}
	return nil
}

// observe runs the script, and then calls report however it ended. Its standard output goes to standard error, which
// leaves the other to the report.
func (s *observedScript) observe(name, source string, noOpt bool, observer func(*bytecode.File) vm.TierObserver, report func(available bool) error) error {
	file := ""
	if s.File != "-" {
		name, file = scriptName(name), name
	}
	run := runCommand{sandboxFlags: s.sandboxFlags}
	py, err := run.interpreter(file, append([]string{s.File}, s.Args...))
	if err != nil {
		return err
	}
	py.Host.NoOpt, py.Host.Stdout = noOpt, stream{os.Stderr}
	ctx, cancel := run.context()
	defer cancel()
	code, err := run.compile(ctx, py, name, source)
	if err != nil {
		return err
	}
	py.UseJIT(s.jitMode(), observer(code.File))
	outcome := execute(ctx, py, code)
	if err := report(py.UsesJIT()); err != nil {
		return err
	}
	return outcome
}
