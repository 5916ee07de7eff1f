// Command coil runs Python, and explains what its closures and generators do.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/alecthomas/units"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/jit"
	"github.com/coil/coil/internal/object"
)

// The exit statuses, besides what a script gives sys.exit.
const (
	statusFailure     = 1
	statusUsage       = 2
	statusLimit       = 124
	statusInterrupted = 130
)

type commands struct {
	Version kong.VersionFlag `short:"V" help:"Print the version."`

	Run     runCommand     `cmd:"" default:"withargs" help:"Run a script. This is the default command."`
	Dis     disCommand     `cmd:"" help:"Print a script's annotated bytecode, or its machine code."`
	Lower   lowerCommand   `cmd:"" help:"Print a script as flat Python, with no closures or generators."`
	Explain explainCommand `cmd:"" help:"Say what each closure captures and allocates, and what each generator keeps."`
	Check   checkCommand   `cmd:"" help:"Find mistakes with closures, generators and imports."`
	Trace   traceCommand   `cmd:"" help:"Show each step of a run, with its frames, closures, cells and generators."`
	LSP     lspCommand     `cmd:"" name:"lsp" help:"Serve an editor: findings with fixes, and each closure's and generator's decisions as hints."`
}

// usageError is a mistake in the command line.
type usageError struct{ error }

// exitStatus ends a command that has already said all that it has to.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() { os.Exit(run()) }

func run() int {
	if script := plainRun(os.Args[1:]); script != nil {
		return fail(script.Run())
	}
	parser := kong.Must(new(commands), kong.Name("coil"), kong.Vars{"version": version()},
		kong.Description("Python 3.14, with a compiler built around closures and generators."))
	selected, err := parser.Parse(os.Args[1:])
	if err != nil {
		return fail(usageError{fmt.Errorf("%w (see coil --help)", err)})
	}
	return fail(selected.Run())
}

// plainRun returns the command for a line that only names a script and its arguments, or else nil.
// Building the parser would be a sixth of the time that such a run takes to start.
func plainRun(args []string) *runCommand {
	named := len(args) > 0 && args[0] == "run"
	if named {
		args = args[1:]
	}
	// No command has a dot or a slash in its name.
	if len(args) == 0 || strings.HasPrefix(args[0], "-") || !named && !strings.ContainsAny(args[0], "./") {
		return nil
	}
	return &runCommand{sandboxFlags: sandboxFlags{MaxMemory: 2 * units.GiB}, scopeFlag: scopeFlag{"lexical"}, jitFlag: jitFlag{"auto"}, Args: args}
}

func version() string {
	release := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		release = info.Main.Version
	}
	tier := "interpreter only"
	if jit.Available() {
		tier = "machine code for " + runtime.GOARCH
	}
	return "coil " + release + ", Python 3.14, " + tier
}

// fail reports the error that a command ended with, if any, and returns the exit status.
func fail(err error) int {
	if err == nil {
		return 0
	}
	if both, ok := err.(interface{ Unwrap() []error }); ok {
		// A write that failed at the end of the run, and how the script itself ended.
		status := 0
		for _, err := range slices.Backward(both.Unwrap()) {
			status = cmp.Or(status, fail(err))
		}
		return status
	}
	text, status := "coil: "+err.Error()+"\n", statusFailure
	if e, ok := errors.AsType[*coil.SyntaxError](err); ok {
		text = e.Report
	} else if e, ok := errors.AsType[stoppedAt](err); ok {
		text, status = e.traceback+text, statusLimit
	} else if _, ok := errors.AsType[*coil.LimitError](err); ok {
		status = statusLimit
	} else if _, ok := errors.AsType[*object.LimitError](err); ok {
		status = statusLimit
	} else if errors.Is(err, context.Canceled) {
		text, status = "KeyboardInterrupt\n", statusInterrupted
	} else if _, ok := errors.AsType[usageError](err); ok {
		status = statusUsage
	} else if s, ok := errors.AsType[exitStatus](err); ok {
		text, status = "", int(s)
	} else if e, ok := errors.AsType[*host.Panic](err); ok {
		text = string(e.Stack) + text
	}
	_, _ = stream{os.Stderr}.Write([]byte(text)) // there is nowhere left to report a failure
	return status
}
