package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/alecthomas/units"

	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
)

// sandboxFlags say what a script may reach and use.
type sandboxFlags struct {
	Timeout   time.Duration    `placeholder:"2s" help:"Stop the script after this long. The default is no limit."`
	MaxMemory units.Base2Bytes `default:"2GiB" help:"Stop the script when it keeps more than this alive."`
	Dir       []string         `placeholder:"DIR[:rw]" sep:"none" help:"Let the script read this folder, or with :rw also write to it. May be repeated."`
	Env       []string         `placeholder:"NAME[=VALUE]" sep:"none" help:"Pass this environment variable. May be repeated."`
	Seed      *uint64          `placeholder:"N" help:"Seed the script's random numbers, so that a run repeats."`
}

// unlimited is a limit that is never reached, with room left to add to it.
const unlimited = math.MaxInt64 >> 2

// interpreter makes an interpreter on the process's streams for the script in file, or for one that
// has no file if that is "". args is sys.argv.
func (f *sandboxFlags) interpreter(file string, args []string) (*interp.Interpreter, error) {
	if f.MaxMemory <= 0 || f.Timeout < 0 {
		return nil, usageError{errors.New("--max-memory and --timeout must be positive")}
	}
	tuneCollector(int64(f.MaxMemory))
	cwd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	host := &object.Host{
		Stdin: stream{os.Stdin}, Stdout: newOutput(os.Stdout), Stderr: stream{os.Stderr},
		Args: args, Env: f.environment(), Cwd: scriptPath(cwd), Clock: interp.SystemClock{}, Seed: rand.Uint64(),
		ModulePath: modulePath(cwd, file),
	}
	if f.Seed != nil {
		host.Seed = *f.Seed
	}
	if host.Mounts, err = f.mounts(cwd); err != nil {
		return nil, err
	}
	py := interp.New(host, object.Limits{Memory: int64(f.MaxMemory), Steps: unlimited, Output: unlimited, Depth: 100_000, Tasks: 1e6})
	py.AllowInterrupts()
	if file != "" {
		py.Main.Dict.SetName(&py.Thread, "__file__", py.Str(scriptPath(absolute(cwd, file))))
	}
	return py, nil
}

func (f *sandboxFlags) environment() (variables []string) {
	for _, variable := range f.Env {
		if strings.Contains(variable, "=") {
			variables = append(variables, variable)
		} else if value, ok := os.LookupEnv(variable); ok {
			variables = append(variables, variable+"="+value)
		}
	}
	return variables
}

func (f *sandboxFlags) mounts(cwd string) (mounts []object.Mount, err error) {
	for _, grant := range f.Dir {
		dir, writable := strings.CutSuffix(grant, ":rw")
		root, err := os.OpenRoot(dir)
		if err != nil {
			return nil, usageError{fmt.Errorf("--dir: %w", err)}
		}
		mount := object.Mount{Path: scriptPath(absolute(cwd, dir)), FS: root.FS()}
		if writable {
			mount.Root = root
		}
		mounts = append(mounts, mount)
	}
	return mounts, nil
}

// modulePath returns the folder that the script imports from: the one it really lives in, if it is a
// link. A script read from a pipe, or in a folder that cannot be listed, has none.
func modulePath(cwd, file string) []object.Mount {
	dir := cwd
	if file != "" {
		target, err := filepath.EvalSymlinks(absolute(cwd, file))
		if err != nil {
			return nil
		}
		dir = filepath.Dir(target)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil
	}
	return []object.Mount{{Path: scriptPath(dir), FS: root.FS()}}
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
