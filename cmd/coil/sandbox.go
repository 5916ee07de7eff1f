package main

import (
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/units"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/bind"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
)

// sandboxFlags say what a script may reach and use.
type sandboxFlags struct {
	Timeout    time.Duration    `placeholder:"2s" help:"Stop the script after this long. The default is no limit."`
	MaxMemory  units.Base2Bytes `default:"2GiB" help:"Stop the script when it keeps more than this alive."`
	Dir        []string         `placeholder:"DIR[:rw]" sep:"none" help:"Let the script read this folder, or with :rw also write to it. May be repeated."`
	Path       []string         `placeholder:"DIR" sep:"none" help:"Add this folder to sys.path, after the library, and let the script read it. May be repeated."`
	Env        []string         `placeholder:"NAME[=VALUE]" sep:"none" help:"Pass this environment variable. May be repeated."`
	AllowAll   bool             `short:"A" help:"Let the script read and write every file, and pass the whole environment."`
	Unbuffered bool             `short:"u" help:"Write the script's output at once, even to a pipe or a file."`
	Seed       *uint64          `placeholder:"N" help:"Seed the script's random numbers, so that a run repeats."`
}

// instance makes an instance on the process's streams for the script in file, or for one that has no
// file if that is "". args is sys.argv.
func (f *sandboxFlags) instance(file string, args []string) (*coil.Instance, error) {
	if f.MaxMemory <= 0 || f.Timeout < 0 {
		return nil, usageError{errors.New("--max-memory and --timeout must be positive")}
	}
	tuneCollector(int64(f.MaxMemory))
	cwd, err := workingDir()
	if err != nil {
		return nil, err
	}
	grants, command, err := f.grants(cwd, file)
	if err != nil {
		return nil, err
	}
	imports, err := f.imports(cwd, file)
	if err != nil {
		return nil, err
	}
	var options []coil.Option
	if f.Seed != nil {
		options = append(options, coil.WithSeed(*f.Seed))
	}
	instance := coil.New(slices.Concat(options, grants, imports, []coil.Option{
		coil.WithStdin(stream{os.Stdin}), coil.WithStdout(newOutput(os.Stdout, f.Unbuffered)), coil.WithStderr(stream{os.Stderr}),
		coil.WithArgs(args...), coil.WithEnv(f.environment()...), coil.WithWorkingDir(scriptPath(cwd)),
		coil.WithClock(coil.SystemClock(time.Local)),
		coil.WithLimits(coil.Limits{Memory: int64(f.MaxMemory), Steps: -1, Output: -1, Threads: 10_000}),
	})...)
	(*bind.Instance)(instance).Session().Host.Command = command
	return instance, nil
}

// interpreter returns the inside of a new instance. It prints an uncaught exception, and returns an
// exitStatus for it.
func (f *sandboxFlags) interpreter(file string, args []string) (*interp.Interpreter, error) {
	instance, err := f.instance(file, args)
	if err != nil {
		return nil, err
	}
	py := (*bind.Instance)(instance).Session().Interpreter
	if py.Report = conclude; file != "" {
		py.SetFile(object.SharedStr(strings.ToValidUTF8(scriptName(file), "\uFFFD")))
	}
	return py, nil
}

// scriptName returns what __file__ and tracebacks call a file, or "" for none.
func scriptName(file string) string {
	if cwd, err := workingDir(); file != "" && err == nil {
		return scriptPath(absolute(cwd, file))
	}
	return file
}

func (f *sandboxFlags) environment() (variables []string) {
	if f.AllowAll {
		variables = os.Environ()
	}
	for _, variable := range f.Env {
		if strings.Contains(variable, "=") {
			variables = append(variables, variable)
		} else if value, ok := os.LookupEnv(variable); ok {
			variables = append(variables, variable+"="+value)
		}
	}
	return variables
}
