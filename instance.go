package coil

import (
	"context"
	"io"
	"strings"

	"github.com/coil/coil/internal/bind"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
)

// An Instance is one Python interpreter. It keeps its globals between runs, shares nothing that can
// change with any other, and needs no closing.
//
// One goroutine may use an Instance, its Values and the funcs decoded from it at a time; a second gets
// ErrBusy. A host function may use the Instance that called it, as part of the same run.
type Instance struct {
	session  bind.Session
	settings settings
}

// New makes an instance. It can reach nothing but what the options and Set give it.
func New(options ...Option) *Instance {
	in := new(Instance)
	s := &in.settings
	s.host = object.Host{Stdin: &s.noInput, Stdout: io.Discard, Stderr: io.Discard, Args: s.noArgs[:], Cwd: "/", Clock: &s.clock}
	for _, option := range options {
		option(s)
	}
	py := &in.session
	py.Interpreter, py.API = interp.New(&s.host, s.limits.resolve()), (*boundary)(in)
	py.AsyncCalls, py.TrackPeak = int(limit(int64(s.limits.AsyncCalls), 64)), s.report != nil
	s.host.AllowWaking()
	return in
}

// Run runs a program, and returns the value of its last statement if that is an expression, else None.
// The error is an *Exception, a *LimitError, a *PanicError, ErrBusy, or context.Canceled.
func (in *Instance) Run(ctx context.Context, program *Program) (result Value, err error) {
	err = in.run(ctx, program, func(v object.Value) error {
		result = Value(in.session.Ref(v))
		return nil
	})
	return result, err
}

func (in *Instance) run(ctx context.Context, program *Program, use func(object.Value) error) (err error) {
	py, code := &in.session, program.code
	if py.Host.NoOpt {
		if code, err = program.plain(); err != nil {
			return err
		}
	}
	return py.Do(ctx, func(t *object.Thread) error {
		if !strings.HasPrefix(code.File.Name, "<") {
			py.Main.Dict.SetStr(t, fileName, program.file.Value())
		}
		v, err := py.Exec(code)
		if err != nil {
			return err
		}
		return use(v)
	})
}

var fileName = object.SharedStr("__file__")

// Eval runs source in a new instance, and decodes the value of its last expression.
func Eval[T any](ctx context.Context, source string, options ...Option) (result T, err error) {
	in := New(options...)
	program, err := CompileContext(ctx, "<string>", source, in.settings.limits)
	if err == nil {
		err = in.run(ctx, program, func(v object.Value) error { return in.session.DecodeInto(ctx, v, &result) })
	}
	if err != nil {
		return *new(T), err
	}
	return result, nil
}

// Set binds a global to a copy of a Go value; the package's documentation says what becomes what.
//
// A func becomes a Python function. It may take a context first and may be variadic. If its last
// parameter is a struct, or a pointer to one, a script may give that by keywords or leave it out. It
// returns nothing, T, error or (T, error). Its error is raised as a RuntimeError, or if it is an
// *Exception as that; its panic ends the run with a *PanicError.
//
// Set refuses a type, or a func's signature, that cannot be converted.
func (in *Instance) Set(name string, value any) error { return in.session.Set(name, value) }

// Get decodes a global into what target points to, as Value.Decode does. If there is no such global,
// the error wraps ErrUndefined.
func (in *Instance) Get(name string, target any) error { return in.session.Get(name, target) }

// Stubs returns the text of a Python stub file that declares what Set has bound, for an editor, a type
// checker or a language model's prompt.
func (in *Instance) Stubs() (string, error) { return in.session.Stubs() }

// Interrupt raises KeyboardInterrupt in the running script, as Ctrl-C does. Any goroutine may call
// it. A script can catch that; to be sure of stopping one, cancel its context.
func (in *Instance) Interrupt() { in.session.Interrupt() }

// Async wraps a func for Set, so that a script awaits it. Each call runs on a goroutine of its own, up
// to Limits.AsyncCalls at once, and may not use the Instance. Its context ends when its task is
// cancelled or the run ends; the run waits for it to return.
func Async(fn any) any { return bind.Async{Func: fn} }

// Methods wraps a Go value for Set, or as a host function's result, so that a script sees the named
// methods, in snake_case, and nothing else of it. Passed back to Go, it is the receiver again.
func Methods(receiver any, names ...string) any {
	return bind.Methods{Receiver: receiver, Names: names}
}

// boundary is an Instance as package bind sees it.
type boundary Instance

func (b *boundary) Wrap(r bind.Ref) any { return Value(r) }

func (b *boundary) Report(steps, peakMemory int64) { b.settings.report(Stats{steps, peakMemory}) }
