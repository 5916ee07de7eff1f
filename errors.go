package coil

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/coil/coil/internal/bind"
	"github.com/coil/coil/internal/builtins"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/report"
	"github.com/coil/coil/internal/syntax"
)

var (
	// ErrBusy is the error for using an Instance while another goroutine is using it.
	ErrBusy = bind.ErrBusy
	// ErrUndefined is wrapped by the error for getting a global that does not exist.
	ErrUndefined = bind.ErrUndefined
)

// A SyntaxError is source that cannot be compiled.
type SyntaxError struct {
	File         string
	Line, Column int // from 1; 0 if the error is about the whole file
	Message      string
	// Report is what Python prints: the line of source, a caret under the fault, and the message.
	Report string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

func compileError(t *object.Thread, err error) error {
	var fault *syntax.Error
	if !errors.As(err, &fault) {
		return err
	}
	e := &SyntaxError{File: fault.Filename, Line: int(fault.Line), Column: fault.Offset, Message: fault.Msg}
	if raised, ok := builtins.SyntaxError(t, fault).(*object.Exception); ok {
		e.Report = report.Format(t, raised)
	}
	if e.Report == "" {
		e.Report = e.Error() + "\n"
	}
	return e
}

// An Exception is a Python exception that the script did not catch.
//
// A host function may return one to choose what it raises: Type names a builtin class such as
// "KeyError", one that the script or a loaded module of WithModules defines, or one with its module, such as
// "billing.Declined". The class is called with Message; if there is none, or that fails, a RuntimeError is
// raised. An Exception that came from a call-back is raised again as the script's own.
type Exception struct {
	Type    string  // the name of its class, such as "ValueError"
	Message string  // str() of it
	Frames  []Frame // outermost first
	// Traceback is what Python prints, with any chained exceptions.
	Traceback string
	// ExitStatus is the status that Python would exit with: what a SystemExit carries, otherwise 1.
	ExitStatus int

	causes []error
	raised bind.Ref // only inside a call-back, so that a kept error does not keep the instance
}

// Unwrap returns the errors of the host functions behind the exception, or behind one that it chains
// or groups.
func (e *Exception) Unwrap() []error { return e.causes }

// A Frame is one entry of a traceback.
type Frame struct {
	File, Function string
	Line           int
}

func (e *Exception) Error() string { return strings.TrimSuffix(e.Type+": "+e.Message, ": ") }

// A LimitError ends a run that passed one of its Limits, or its context's deadline.
type LimitError struct {
	// Resource is "time", "memory", "step", "output", "task", "thread", "host call" or "journal".
	Resource string
	// Traceback shows where the script was, as Python prints a stack.
	Traceback string
	limit     *object.LimitError
	cause     error // the context's own
}

func (e *LimitError) Error() string {
	if e.limit == nil {
		return e.Resource + " limit exceeded"
	}
	return e.limit.Error()
}

// Unwrap returns context.DeadlineExceeded for the time limit, joined with any other context.Cause.
func (e *LimitError) Unwrap() error {
	switch {
	case e.Resource != "time":
		return nil
	case e.cause != nil:
		return errors.Join(context.DeadlineExceeded, e.cause)
	}
	return context.DeadlineExceeded
}

// A PanicError ends a run in which the host's code panicked, or coil itself did, which is a bug. On a
// goroutine that coil started, runtime.Goexit counts as a panic.
type PanicError struct {
	Function string // its name in Python, or one such as "Stdout.Write"; empty for coil itself
	Value    any    // what was given to panic
	Stack    []byte
}

func (e *PanicError) Error() string { return (*bind.Panic)(e).Error() }

// Unwrap returns Value if that is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

// export turns the error that ended some work into one that the host can keep. It may run Python code.
func (b *boundary) export(t *object.Thread, err error) error {
	switch err := err.(type) {
	case *bind.Panic:
		return (*PanicError)(err)
	case *object.LimitError:
		return &LimitError{err.Resource, report.Stack(t, err.Stack), err, cause(t.Context())}
	case *object.Exception:
		defer t.Release(t.Hold(err.Value()))
		e := exportException(t, err)
		if stopped := t.Poll(); stopped != nil && !object.Raised(stopped, object.BaseException) {
			return b.export(t, stopped)
		}
		if b.instance.session().IsCallBack() {
			e.raised = b.instance.session().Ref(err.Value())
		}
		return e
	}
	if why := cause(t.Context()); why != nil && err == context.Canceled {
		return fmt.Errorf("%w: %w", err, why)
	}
	return err
}

// cause returns why a context ended, if that says more than its Err.
func cause(ctx context.Context) error {
	if why := context.Cause(ctx); !errors.Is(ctx.Err(), why) {
		return why
	}
	return nil
}

// Requested returns what a host function's error asks for, if it is an *Exception.
func (*boundary) Requested(err error) (class, message string, raised bind.Ref) {
	if e, ok := errors.AsType[*Exception](err); ok && e != nil {
		return e.Type, e.Message, e.raised
	}
	return "", "", raised
}

func exportException(t *object.Thread, raised *object.Exception) *Exception {
	e := &Exception{Type: raised.Type().Name, Message: "<exception str() failed>", ExitStatus: 1, causes: bind.HostErrors(t, raised)}
	if s, err := ops.Str(t, raised.Value()); err == nil {
		e.Message = strings.Clone(s.String())
	}
	for tb := raised.Traceback; tb != nil && t.Reserve(64) == nil; tb = tb.Next {
		if !report.IsHidden(tb.Place) {
			e.Frames = append(e.Frames, Frame{tb.Code.File.Name, tb.Name(), int(tb.Origin.Line)})
		}
	}
	if raised.Value().IsA(object.SystemExit) {
		e.ExitStatus, e.Traceback = interp.ExitStatus(t, raised)
	} else {
		e.Traceback = report.Format(t, raised)
	}
	return e
}
