package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/alecthomas/units"

	"github.com/coil/coil"
)

// sandboxFlags say what a script may reach and use.
type sandboxFlags struct {
	Timeout   time.Duration    `placeholder:"2s" help:"Stop the script after this long. The default is no limit."`
	MaxMemory units.Base2Bytes `default:"2GiB" help:"Stop the script when it keeps more than this alive."`
	Dir       []string         `placeholder:"DIR[:rw]" sep:"none" help:"Let the script read this folder, or with :rw also write to it. May be repeated."`
	Env       []string         `placeholder:"NAME[=VALUE]" sep:"none" help:"Pass this environment variable. May be repeated."`
	Seed      *uint64          `placeholder:"N" help:"Seed the script's random numbers, so that a run repeats."`
}

// options returns the instance's options for a script in file, or with no file if that is "".
func (f *sandboxFlags) options(file string) ([]coil.Option, error) {
	if f.MaxMemory <= 0 || f.Timeout < 0 {
		return nil, usageError{fmt.Errorf("--max-memory and --timeout must be positive")}
	}
	tuneCollector(int64(f.MaxMemory))
	cwd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	modules := filepath.Dir(absolute(cwd, file))
	if file == "" {
		modules = cwd
	}
	options := []coil.Option{
		coil.WithStdin(stream{os.Stdin}), coil.WithStdout(newOutput(os.Stdout)), coil.WithStderr(stream{os.Stderr}),
		coil.WithLimits(coil.Limits{Memory: int64(f.MaxMemory), Steps: -1, Output: -1}),
		coil.WithWorkingDir(scriptPath(cwd)), coil.WithModules(scriptPath(modules), os.DirFS(modules)),
	}
	if f.Seed != nil {
		options = append(options, coil.WithSeed(*f.Seed))
	}
	for _, variable := range f.Env {
		if strings.Contains(variable, "=") {
			options = append(options, coil.WithEnv(variable))
		} else if value, ok := os.LookupEnv(variable); ok {
			options = append(options, coil.WithEnv(variable+"="+value))
		}
	}
	for _, grant := range f.Dir {
		dir, writable := strings.CutSuffix(grant, ":rw")
		root, err := os.OpenRoot(dir)
		if err != nil {
			return nil, usageError{fmt.Errorf("--dir: %w", err)}
		}
		if dir = scriptPath(absolute(cwd, dir)); writable {
			options = append(options, coil.WithWritableDir(dir, root))
		} else {
			options = append(options, coil.WithFS(dir, root.FS()))
		}
	}
	return options, nil
}

func absolute(cwd, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(cwd, path)
}

// scriptPath returns an absolute path as a script sees it: with forward slashes and no drive.
func scriptPath(path string) string { return filepath.ToSlash(path[len(filepath.VolumeName(path)):]) }

func (f *sandboxFlags) context() (context.Context, context.CancelFunc) {
	if f.Timeout > 0 {
		return context.WithTimeout(context.Background(), f.Timeout)
	}
	return context.WithCancel(context.Background())
}
