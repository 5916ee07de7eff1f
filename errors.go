package coil

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/coil/coil/internal/builtins"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/report"
	"github.com/coil/coil/internal/syntax"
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

func compileError(err error) error {
	var fault *syntax.Error
	if !errors.As(err, &fault) {
		return err
	}
	e := &SyntaxError{File: fault.Filename, Line: int(fault.Line), Column: fault.Offset, Message: fault.Msg}
	if err := New().py.Do(context.Background(), func(t *object.Thread) error {
		err := builtins.SyntaxError(t, fault)
		if raised, ok := err.(*object.Exception); ok {
			e.Report, err = report.Format(t, raised), nil
		}
		return err
	}); err != nil {
		e.Report = e.Error() + "\n"
	}
	return e
}

// An Exception is a Python exception that the script did not catch.
type Exception struct {
	Type    string  // the name of its class, such as "ValueError"
	Message string  // str() of it
	Frames  []Frame // outermost first
	// Traceback is what Python prints, with any chained exceptions.
	Traceback string
	// ExitStatus is the status that Python would exit with: what a SystemExit carries, otherwise 1.
	ExitStatus int
}

// A Frame is one entry of a traceback.
type Frame struct {
	File, Function string
	Line           int
}

func (e *Exception) Error() string { return strings.TrimSuffix(e.Type+": "+e.Message, ": ") }

// A LimitError ends a run that passed one of its Limits, or its context's deadline.
type LimitError struct {
	// Resource is "time", "memory", "step", "output" or "task".
	Resource string
	limit    *object.LimitError
}

func (e *LimitError) Error() string {
	if e.limit == nil {
		return e.Resource + " limit exceeded"
	}
	return e.limit.Error()
}

// Unwrap returns context.DeadlineExceeded for the time limit.
func (e *LimitError) Unwrap() error {
	if e.Resource == "time" {
		return context.DeadlineExceeded
	}
	return nil
}

// export turns the error that ended a run into one that the host can keep. It may run Python code.
func export(t *object.Thread, err error) error {
	switch err := err.(type) {
	case *object.LimitError:
		return &LimitError{err.Resource, err}
	case *object.Exception:
		e := exportException(t, err)
		if stopped := t.Poll(); stopped != nil && !object.Raised(stopped, object.BaseException) {
			return export(t, stopped)
		}
		return e
	}
	return err
}

func exportException(t *object.Thread, raised *object.Exception) *Exception {
	e := &Exception{Type: raised.Type().Name, Message: "<exception str() failed>", ExitStatus: 1}
	if s, err := ops.Str(t, raised.Value()); err == nil {
		e.Message = strings.Clone(s.String())
	}
	for tb := raised.Traceback; tb != nil && t.Reserve(64) == nil; tb = tb.Next {
		e.Frames = append(e.Frames, Frame{tb.Code.File.Name, tb.Name(), int(tb.Origin.Line)})
	}
	if raised.Value().IsA(object.SystemExit) {
		e.ExitStatus, e.Traceback = interp.ExitStatus(t, raised)
	} else {
		e.Traceback = report.Format(t, raised)
	}
	return e
}
