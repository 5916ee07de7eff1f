package interp

import (
	"cmp"
	"context"
	"errors"

	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/object"
)

// This file is the life cycle of a run, for the command and the library alike:
//
//  1. Start gives the run its limits afresh.
//  2. Attempt does its work, recovers a panic, and reports how the work ended while the script's
//     objects can still be asked about themselves.
//  3. Finish waits for threads and finalises, which runs Python code and so is left out after a limit or a panic;
//  4. releases the stack, goroutines and files, however the run ended;
//  5. and flushes the output.
//
// No failure of steps 3 to 5 is dropped in favour of a script that succeeded or raised.

// A Kind says what a run is for, and so how it ends.
type Kind uint8

const (
	// Ordinary is a run after which the interpreter lives on.
	Ordinary Kind = iota
	// Last is the end of the interpreter, as when the command's script ends.
	Last
	// Brief is a conversion for a caller that has no context. It cannot wait, has few steps, and
	// finalises nothing.
	Brief
)

// briefSteps bounds work that no context can stop, such as the properties that decoding reads.
const briefSteps = 100_000_000

// life is the state of the current run.
type life struct {
	kind  Kind
	steps int64 // the limit to put back after a Brief run
	// broken is a panic that went through the VM, which is then unfit to go on until the run ends.
	broken *host.Panic
	// owed is what earlier runs left for the next one to do first.
	owed []func(*object.Thread) error
}

// Do makes work an Ordinary run.
func (py *Interpreter) Do(ctx context.Context, work func(*object.Thread) error) error {
	return py.do(ctx, Ordinary, work)
}

// DoLast makes work the Last run.
func (py *Interpreter) DoLast(ctx context.Context, work func(*object.Thread) error) error {
	return py.do(ctx, Last, work)
}

func (py *Interpreter) do(ctx context.Context, kind Kind, work func(*object.Thread) error) (err error) {
	py.Start(ctx, kind)
	defer func() { err = py.Finish(err) }() // deferred, in case the host's code calls runtime.Goexit
	return py.Attempt(work)
}

// Start begins a run, with the settings that the last one began with if that was cut short. Finish
// must follow.
func (py *Interpreter) Start(ctx context.Context, kind Kind) {
	py.life.broken = host.Catch("", func() { py.Begin(ctx) }) // undoing a stopped run can read the clock
	py.life.kind, py.life.steps, py.Host.NoWaiting = kind, py.Limits.Steps, kind == Brief
	if kind == Brief {
		py.Limits.Steps = min(py.Limits.Steps, briefSteps)
	}
}

// AtStart has work done first in the next run that is not Brief. It is for a cleanup that needs Python
// code. If it fails, so does that run, and the next one calls it again.
func (py *Interpreter) AtStart(work func(*object.Thread) error) {
	py.life.owed = append(py.life.owed, work)
}

// Attempt does some of a run's work, and returns what Report makes of its error. Calls may nest.
func (py *Interpreter) Attempt(work func(*object.Thread) error) error {
	if len(py.life.owed) > 0 && py.life.kind != Brief {
		if err := py.protect(py.payOwed); err != nil {
			return err
		}
	}
	return py.protect(work)
}

func (py *Interpreter) payOwed(t *object.Thread) error {
	owed := py.life.owed
	py.life.owed = nil
	for i, work := range owed {
		if err := work(t); err != nil {
			py.life.owed = owed[i:]
			return err
		}
	}
	return nil
}

func (py *Interpreter) protect(work func(*object.Thread) error) (err error) {
	t := &py.Thread
	if py.life.broken != nil {
		return py.Report(t, py.life.broken)
	}
	returned := false
	defer func() {
		if !returned {
			py.life.broken = cmp.Or(py.life.broken, host.Recovered("", recover()))
			_ = t.Stop(py.life.broken) // so that the next run begins as after a limit
			err = py.Report(t, py.life.broken)
		}
	}()
	if err = work(t); t.Stopped() != nil { // the last instructions may have passed a limit with no step to report it
		err = t.Stopped()
	}
	if err != nil {
		err = py.Report(t, err)
	}
	returned = true
	return err
}

// Unwind goes on with a panic that a nested Attempt recovered, since the VM's frames are not as its
// callers left them. Native code calls it on coming back from the host.
func (py *Interpreter) Unwind() {
	if py.life.broken != nil {
		panic(py.life.broken)
	}
}

// Finish ends a run whose work ended with outcome, and returns the error of the whole run.
func (py *Interpreter) Finish(outcome error) error {
	if py.endsThreads() && !py.cutShort() {
		outcome = join(py.protect(py.Scheduler.Join), outcome)
	}
	if py.life.kind != Brief && !py.cutShort() {
		outcome = join(py.protect(py.finalise), outcome)
	}
	explained := outcome != nil && py.cutShort() // whatever fails now most likely fails for the same reason
	py.life.broken = nil
	late := py.protect(py.release)
	if py.life.broken = nil; py.life.kind == Brief {
		py.Limits.Steps = py.life.steps
	}
	if explained {
		return outcome
	}
	return join(late, outcome)
}

// endsThreads reports whether there are threads that end with this run.
func (py *Interpreter) endsThreads() bool {
	return py.Scheduler != nil && (!py.PausesThreads || py.life.kind == Last || py.cutShort())
}

func (py *Interpreter) unwindThreads(t *object.Thread) error {
	if !py.endsThreads() {
		return nil
	}
	return t.Scheduler.Unwind(t)
}

func (py *Interpreter) cutShort() bool { return py.life.broken != nil || py.Stopped() != nil }

// join puts a late failure first, so that a SystemExit of status 0 does not hide it from errors.As.
func join(late, outcome error) error {
	if late == nil || outcome == nil {
		return cmp.Or(late, outcome)
	}
	return errors.Join(late, outcome)
}

// release runs no Python code.
func (py *Interpreter) release(t *object.Thread) error {
	py.Reset()
	unwound := py.unwindThreads(t)
	fault := t.End()
	lost := t.Host.TakeLoss()
	if err := cmp.Or(unwound, lost, t.Flush()); fault == nil {
		return err
	}
	return fault
}
