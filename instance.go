package coil

import (
	"context"
	"io"
	"math/rand/v2"
	"strings"

	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
)

// An Instance is one Python interpreter. It keeps its globals between runs, and shares nothing that
// can change with any other.
type Instance struct {
	py *interp.Interpreter
}

// New makes an instance.
func New(options ...Option) *Instance {
	s := &settings{host: object.Host{
		Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: io.Discard,
		Args: []string{""}, Cwd: "/", Clock: interp.SystemClock{}, Seed: rand.Uint64(),
	}}
	for _, option := range options {
		option(s)
	}
	in := &Instance{py: interp.New(&s.host, s.limits.resolve())}
	in.py.AllowInterrupts()
	return in
}

// A Value is a Python value that belongs to an Instance.
type Value struct {
	value object.Value
}

// Run runs a program, and returns the value of its last statement if that is an expression, else None.
func (in *Instance) Run(ctx context.Context, program *Program) (result Value, err error) {
	code := program.code
	if in.py.Host.NoOpt {
		if code, err = program.plain(); err != nil {
			return result, err
		}
	}
	err = in.py.Do(ctx, func(t *object.Thread) error {
		if !strings.HasPrefix(code.File.Name, "<") {
			in.py.Main.Dict.SetName(t, "__file__", t.Str(code.File.Name))
		}
		result.value, err = in.py.Exec(code)
		if flushErr := t.Flush(); err == nil {
			err = flushErr
		}
		return export(t, err)
	})
	return result, err
}

// Interrupt raises KeyboardInterrupt in the running script, as Ctrl-C does. Any goroutine may call
// it. A script can catch that; to be sure of stopping one, cancel its context.
func (in *Instance) Interrupt() { in.py.Interrupt() }
