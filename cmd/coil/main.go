// Command coil runs Python, and explains what its closures and generators do.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/alecthomas/kong"

	"github.com/coil/coil/internal/builtins"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/report"
	"github.com/coil/coil/internal/syntax"
)

type runCommand struct {
	NoOpt   bool
	Timeout time.Duration
	Code    string   `short:"c"`
	Args    []string `arg:"" optional:"" passthrough:"partial"`
}

type disCommand struct {
	NoOpt bool
	File  string `arg:""`
}

func main() {
	var cli struct {
		Run runCommand `cmd:"" default:"withargs"`
		Dis disCommand `cmd:""`
	}
	if err := kong.Parse(&cli).Run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		var internal *interp.InternalError
		if errors.As(err, &internal) {
			fmt.Fprintf(os.Stderr, "%s\n%v\n", internal.Stack, err)
		}
		os.Exit(1)
	}
}

func compileFile(file string, opts compile.Options) (*bytecode.Code, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	text, err := syntax.Decode(file, string(data))
	if err != nil {
		return nil, err
	}
	return compile.Source(file, text, opts)
}

func (c *disCommand) Run() error {
	code, err := compileFile(c.File, compile.Options{NoOpt: c.NoOpt})
	if err == nil {
		fmt.Print(bytecode.Disassemble(code))
	}
	return err
}

func (c *runCommand) Run() error {
	out := bufio.NewWriter(os.Stdout)
	cwd, _ := os.Getwd()
	host := &object.Host{Stdin: os.Stdin, Stdout: out, Stderr: os.Stderr, Args: c.Args, Clock: interp.SystemClock{}, Seed: rand.Uint64(), Cwd: cwd, NoOpt: c.NoOpt}
	if c.Code == "" {
		dir, _ := filepath.Abs(filepath.Dir(c.Args[0]))
		host.ModulePath = []object.Mount{{Path: dir, FS: os.DirFS(dir)}}
	}
	py := interp.New(host, object.Limits{Memory: 1 << 30, Steps: math.MaxInt64, Depth: 100_000, Output: math.MaxInt64, Tasks: 1 << 20})
	ctx := context.Background()
	if c.Timeout > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, c.Timeout)
		defer cancel()
	}
	defer out.Flush()
	return py.Do(ctx, func(t *object.Thread) (err error) {
		var code *bytecode.Code
		if c.Code != "" {
			code, err = compile.Source("<string>", c.Code, compile.Options{NoOpt: c.NoOpt})
		} else {
			code, err = compileFile(c.Args[0], compile.Options{NoOpt: c.NoOpt})
		}
		if err = builtins.SyntaxError(t, err); err == nil {
			_, err = py.Exec(code)
		}
		if e, ok := err.(*object.Exception); ok {
			text := report.Format(t, e)
			return errors.New(text[:len(text)-1])
		}
		return err
	})
}
