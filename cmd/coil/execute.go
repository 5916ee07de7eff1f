package main

import (
	"context"
	"os"
	"os/signal"
	"time"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/report"
)

// execute runs a script's code as the interpreter's last run.
func execute(ctx context.Context, py *interp.Interpreter, code *bytecode.Code) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go forwardInterrupts(catchInterrupts(), py, cancel)
	return py.DoLast(ctx, func(*object.Thread) error {
		_, err := py.Exec(code)
		return err
	})
}

func catchInterrupts() chan os.Signal {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	return signals
}

// forwardInterrupts turns Ctrl-C into a KeyboardInterrupt, until signals is closed. A script can catch
// that, so a second one soon after the first cancels the run.
func forwardInterrupts(signals chan os.Signal, py interface{ Interrupt() }, cancel func()) {
	const soon = 2 * time.Second
	var last time.Time
	for range signals {
		if time.Since(last) < soon {
			signal.Stop(signals) // if even the write of its output is stuck, a third ends the process
			cancel()
		}
		last = time.Now()
		py.Interrupt()
	}
}

// stoppedAt is a limit, with the traceback of where it stopped the script if that is known.
type stoppedAt struct {
	error
	traceback string
}

func (s stoppedAt) Unwrap() error { return s.error }

// conclude is the command's interp.Interpreter.Report: it prints an exception, and returns an exitStatus for it.
func conclude(t *object.Thread, err error) error {
	if limit, ok := err.(*object.LimitError); ok {
		return stoppedAt{limit, report.Stack(t, limit.Stack)}
	}
	raised, ok := err.(*object.Exception)
	if !ok {
		return err
	}
	status, text := uncaught(t, raised)
	_ = t.Flush() // the exception matters more
	if stopped := t.Poll(); stopped != nil && !object.Raised(stopped, object.BaseException) {
		return stopped
	}
	_ = t.Host.Write(host.Stderr, []byte(text)) // there is nowhere left to report a failure
	return exitStatus(status)
}

// uncaught gives an exception to sys.excepthook, and returns the exit status and what is left to print.
func uncaught(t *object.Thread, raised *object.Exception) (status int, text string) {
	if raised.Value().IsA(object.SystemExit) {
		return interp.ExitStatus(t, raised)
	}
	if status = statusFailure; raised.Value().IsA(object.KeyboardInterrupt) {
		status = statusInterrupted
	}
	hook := exceptHook(t)
	if hook.IsNothing() {
		return status, report.Format(t, raised)
	}
	_, err := t.Call(hook, raised.Type().Value(), raised.Value(), raised.Traceback.Value().OrNone())
	if failure, ok := err.(*object.Exception); ok {
		if failure.Value().IsA(object.SystemExit) {
			return interp.ExitStatus(t, failure)
		}
		text = "Error in sys.excepthook:\n" + report.Format(t, failure) + "\nOriginal exception was:\n" + report.Format(t, raised)
	}
	return status, text
}

// exceptHook returns what the script assigned to sys.excepthook, or nothing.
func exceptHook(t *object.Thread) object.Value {
	if sys := t.Modules.GetName(t, "sys"); !sys.IsNothing() {
		return object.LoadOwn(sys, t.Intern("excepthook"))
	}
	return object.Nothing
}
