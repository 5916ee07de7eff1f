package object

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"
)

// Host is all that a script can reach outside itself. No stream or clock is nil.
type Host struct {
	Stdin io.Reader
	// Stdout and Stderr get each write at once. If one has a method Flush() error, Flush calls it.
	Stdout, Stderr io.Writer
	Args           []string // sys.argv
	Env            []string // NAME=value
	Clock          Clock
	Seed           uint64  // of random numbers, uuid4 and the like
	Mounts         []Mount // the folders that the script may use
	Cwd            string  // absolute, with forward slashes
	ModulePath     []Mount // where import looks before the modules that coil ships in Python
	SitePath       []Mount // and after them
	NoOpt          bool    // compile what the script imports or evaluates the plain way
}

// Mount is a folder granted to a script.
type Mount struct {
	Path string // how the script names it: absolute, with forward slashes
	FS   fs.FS
	Root *os.Root // set if the folder may be written to
}

// Clock tells a script the time, and lets it wait.
type Clock interface {
	Now() time.Time
	// After returns a channel that receives once d has passed. A virtual clock jumps instead.
	After(d time.Duration) <-chan time.Time
}

// WriteOut writes to the host's standard output, or to its standard error after flushing the output.
func (t *Thread) WriteOut(stderr bool, b []byte) error {
	if err := t.CountOutput(len(b)); err != nil {
		return err
	}
	w := t.Host.Stdout
	if stderr {
		if err := t.Flush(); err != nil {
			return err
		}
		w = t.Host.Stderr
	}
	_, err := w.Write(b)
	return t.outputError(err)
}

// Flush flushes the host's standard output.
func (t *Thread) Flush() error {
	if w, ok := t.Host.Stdout.(interface{ Flush() error }); ok {
		return t.outputError(w.Flush())
	}
	return nil
}

func (t *Thread) outputError(err error) error {
	if err != nil {
		return t.Raise(OSError, "%v", err)
	}
	return nil
}

// events is how other goroutines reach a Thread.
type events struct {
	// NoWaiting is set for a run that has no context to end a wait.
	NoWaiting bool

	wake      chan struct{}
	completed chan func() error
	pending   int
	cleanups  []func()
}

// AllowInterrupts must be called before Interrupt can be.
func (t *Thread) AllowInterrupts() { t.wake = make(chan struct{}, 1) }

// Interrupt raises KeyboardInterrupt in the running script. Any goroutine may call it.
func (t *Thread) Interrupt() {
	t.interrupted.Store(true)
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// Block waits for a value from ch, unless the run is cancelled or interrupted first.
func Block[T any](t *Thread, ch <-chan T) (v T, err error) {
	if t.NoWaiting {
		return v, t.refuseToWait()
	}
	for err = t.Flush(); err == nil; err = t.Poll() {
		select {
		case v = <-ch:
			return v, nil
		case <-t.ctx.Done():
		case <-t.wake:
		}
	}
	return v, err
}

func (t *Thread) refuseToWait() error {
	return t.Raise(RuntimeError, "a script cannot wait while the host converts a value")
}

// Sleep waits for d on the host's clock.
func (t *Thread) Sleep(d time.Duration) error {
	_, err := Block(t, t.Host.Clock.After(d))
	return err
}

// Go runs work on a goroutine of its own, which must not touch the Thread. Wait later runs the
// function that work returned. work must return soon after ctx ends, as End waits for it.
func (t *Thread) Go(ctx context.Context, work func(context.Context) func() error) {
	if t.completed == nil {
		t.completed = make(chan func() error)
	}
	t.pending++
	completed := t.completed
	go func() { completed <- work(ctx) }()
}

// ErrNothingToWaitFor is Wait's answer when it would wait for ever.
var ErrNothingToWaitFor = errors.New("nothing to wait for")

// Wait is where an event loop blocks: until some work given to Go completes or, unless it is
// negative, the timeout passes.
func (t *Thread) Wait(timeout time.Duration) error {
	switch {
	case t.pending == 0 && timeout < 0:
		return ErrNothingToWaitFor
	case t.pending == 0 && timeout == 0:
		return nil
	case t.pending == 0:
		return t.Sleep(timeout)
	case t.NoWaiting:
		return t.refuseToWait()
	}
	var expired <-chan time.Time
	if timeout >= 0 {
		// Host work takes real time, so a virtual clock may jump only once that much has really passed.
		expired = time.After(timeout)
	}
	began, deadline := time.Now(), t.Host.Clock.Now().Add(timeout)
	if err := t.Flush(); err != nil {
		return err
	}
	select {
	case finish := <-t.completed:
		t.pending--
		t.advanceClock(min(timeout, time.Since(began)))
		return finish()
	case <-expired:
		t.advanceClock(timeout)
		if left := deadline.Sub(t.Host.Clock.Now()); left > 0 {
			return t.Sleep(left)
		}
	case <-t.ctx.Done():
	case <-t.wake:
	}
	return t.Poll()
}

// advanceClock tells a clock that does not follow real time how long a timer has waited beside host work.
func (t *Thread) advanceClock(d time.Duration) {
	if clock, ok := t.Host.Clock.(interface{ Advance(time.Duration) }); ok && d > 0 {
		clock.Advance(d)
	}
}

// AtEnd has cleanup called when the run ends, however it ends. It must not run Python code.
func (t *Thread) AtEnd(cleanup func()) { t.cleanups = append(t.cleanups, cleanup) }

// End ends the run: it calls the cleanups, last first, and waits for the work given to Go.
func (t *Thread) End() {
	for len(t.cleanups) > 0 {
		cleanup := t.cleanups[len(t.cleanups)-1]
		t.cleanups = t.cleanups[:len(t.cleanups)-1]
		cleanup()
	}
	for ; t.pending > 0; t.pending-- {
		<-t.completed
	}
	if len(t.parked) > 0 {
		t.stopParked(true)
	}
}
