package coil

import (
	"context"
	"errors"
	"math"

	"github.com/coil/coil/internal/bind"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/vm"
)

// An Instance is one Python interpreter. It keeps its globals between runs, shares nothing that can
// change with any other, and needs no closing.
//
// One goroutine may use an Instance, its Values and the funcs decoded from it at a time; a second gets
// ErrBusy. A host function may use the Instance that called it, as part of the same run.
type Instance bind.Instance

func (in *Instance) session() *bind.Session { return (*bind.Instance)(in).Session() }

// New makes an instance. It can reach nothing but what the options and Set give it.
func New(options ...Option) *Instance { return &newBoundary(options).instance }

// boundary is an Instance with its settings, and is what package bind knows of this one.
type boundary struct {
	instance Instance
	settings settings
}

func newBoundary(options []Option) *boundary {
	b := new(boundary)
	b.settings.host.Args, b.settings.host.Cwd = b.settings.noArgs[:], "/"
	return b.start(options, nil)
}

// start adds options to the settings, and makes the interpreter, as a copy unless from is nil.
func (b *boundary) start(options []Option, from *bind.Template) *boundary {
	s, py := &b.settings, b.instance.session()
	s.apply(options)
	py.API, py.Unusable, py.From = b, s.fault, from
	py.Restart()
	py.AsyncCalls, py.HostCalls = int(limit(int64(s.limits.AsyncCalls), 64)), limit(s.limits.HostCalls, math.MaxInt64)
	if s.host.AllowWaking(); s.journal != nil {
		py.UseJournal(s.journal)
	}
	return b
}

func (b *boundary) NewInterpreter(from *bind.Template) (py *interp.Interpreter) {
	s := &b.settings
	if from == nil {
		py = interp.New(&s.host, s.limits.resolve())
	} else {
		py = from.New(&s.host, s.limits.resolve(), b.instance.session())
	}
	if py.Report, py.TrackPeak = b.export, s.report != nil; s.noJIT {
		py.UseJIT(vm.JITOff, nil)
	}
	return py
}

func (b *boundary) Compile(ctx context.Context, name, source string) (*bind.Script, error) {
	// The program may have been compiled under the default limits, and then run under lower ones.
	limits, least := b.settings.limits.resolve(), Limits{}.resolve()
	program, err := CompileContext(ctx, name, source, Limits{Memory: max(limits.Memory, least.Memory), Steps: max(limits.Steps, least.Steps)})
	if err != nil {
		return nil, err
	}
	return &program.script, nil
}

func (b *boundary) Wrap(r bind.Ref) any { return Value(r) }

func (b *boundary) Used(steps, peakMemory int64) {
	b.settings.report(Stats{steps, peakMemory, b.instance.session().UsesJIT()})
}

// Run runs a program, and returns the value of its last statement if that is an expression, else None.
// It may await at its top level, on an event loop that lasts as long as the instance.
// The error is an *Exception, a *LimitError, a *PanicError, ErrBusy, or context.Canceled. If output
// could not be saved at the end, or the like, that error is joined to the script's own.
func (in *Instance) Run(ctx context.Context, program *Program) (result Value, err error) {
	if program == nil || program.script.Code == nil {
		return result, errors.New("coil: Run needs a Program from Compile")
	}
	r, err := in.session().Run(ctx, &program.script)
	return Value(r), err
}

// Eval runs source in a new instance, and decodes the value of its last expression.
func Eval[T any](ctx context.Context, source string, options ...Option) (result T, err error) {
	b := newBoundary(options)
	program, err := CompileContext(ctx, "<string>", source, b.settings.limits)
	if err == nil {
		err = b.instance.session().Eval(ctx, &program.script, &result)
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
// returns nothing, T, error or (T, error), with any type of error. Its error is raised as a RuntimeError, or if it is an
// *Exception as that; its panic ends the run with a *PanicError.
//
// Set refuses a type, or a func's signature, that cannot be converted.
func (in *Instance) Set(name string, value any) error { return in.session().Set(name, value) }

// Get decodes a global into what target points to, as Value.Decode does. If there is no such global,
// the error wraps ErrUndefined.
func (in *Instance) Get(name string, target any) error { return in.session().Get(name, target) }

// Stubs returns the text of a Python stub file that declares what Set has bound, for an editor, a type
// checker or a language model's prompt.
func (in *Instance) Stubs() (string, error) { return in.session().Stubs() }

// Interrupt raises KeyboardInterrupt in the running script, as Ctrl-C does. Any goroutine may call
// it. A script can catch that; to be sure of stopping one, cancel its context. With a journal, it
// ends the run as a cancellation does.
func (in *Instance) Interrupt() { in.session().Interrupt() }
