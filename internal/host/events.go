package host

import (
	"cmp"
	"context"
	"time"
)

// events is how other goroutines reach the interpreter's.
type events struct {
	wake      chan struct{}
	completed chan completion
	pending   int         // work given to Go whose completion has not been taken
	arrived   *completion // one that Await met, which still counts as pending
	idle      time.Duration
	cleanups  []func()
}

type completion struct {
	complete func(*Panic) error
	fault    *Panic
}

// AllowWaking must be called before Wake can be.
func (h *Host) AllowWaking() { h.events.wake = make(chan struct{}, 1) }

// Wake cuts short the wait that is under way, or else the next. Any goroutine may call it.
func (h *Host) Wake() {
	select {
	case h.events.wake <- struct{}{}:
	default:
	}
}

// Receive waits for a value from ch. ok is false if ctx ended or Wake was called first.
func Receive[T any](ctx context.Context, h *Host, ch <-chan T) (v T, ok bool) {
	select {
	case v = <-ch:
		return v, true
	case <-ctx.Done():
	case <-h.events.wake:
	}
	return v, false
}

// Go starts a call of the host that goes on beside the script, and must not touch the interpreter.
// Once work has ended, a later Next returns complete, for the interpreter's goroutine to call. Its
// argument is nil if work returned. work must end soon after the run does, as End waits for it.
func (h *Host) Go(function string, work func(), complete func(*Panic) error) {
	e := &h.events
	if e.completed == nil {
		e.completed = make(chan completion)
	}
	h.SaveFiles()
	e.pending++
	completed := e.completed
	Spawn(function, work, func(fault *Panic) { completed <- completion{complete, fault} })
}

// Busy reports whether Next has any completion to wait for.
func (h *Host) Busy() bool { return h.events.pending > 0 || h.Recorder != nil && h.Recorder.Held > 0 }

// Next waits for a completion, and returns it. It returns nil if ctx ends, Wake is called or, unless it
// is negative, the timeout really passes. left is then what remains of the timeout on the clock.
func (h *Host) Next(ctx context.Context, timeout time.Duration) (complete func() error, left time.Duration) {
	if h.Recorder != nil {
		return h.Recorder.next(ctx, timeout)
	}
	return h.next(ctx, timeout)
}

func (h *Host) next(ctx context.Context, timeout time.Duration) (complete func() error, left time.Duration) {
	if c := h.events.arrived; c != nil {
		h.events.arrived = nil
		h.events.pending--
		return func() error { return c.complete(c.fault) }, 0
	}
	var expired <-chan time.Time
	if timeout >= 0 {
		// Host work takes real time, so a virtual clock may jump only once that much has really passed.
		expired = time.After(timeout)
	}
	began, start := time.Now(), h.elapsed()
	select {
	case c := <-h.events.completed:
		complete = func() error { return c.complete(c.fault) }
		h.events.pending--
		h.Advance(min(timeout, time.Since(began)))
	case <-expired:
		h.Advance(timeout)
		left = timeout - (h.elapsed() - start)
	case <-ctx.Done():
	case <-h.events.wake:
	}
	return complete, left
}

// AtEnd has cleanup called by End.
func (h *Host) AtEnd(cleanup func()) { h.events.cleanups = append(h.events.cleanups, cleanup) }

// End ends a run: it calls the cleanups, last first, and waits for the work given to Go, whose
// completions are dropped. A panic in one of these does not stop the rest; it returns the first.
func (h *Host) End() (fault *Panic) {
	e := &h.events
	for len(e.cleanups) > 0 {
		last := len(e.cleanups) - 1
		cleanup := e.cleanups[last]
		e.cleanups[last], e.cleanups = nil, e.cleanups[:last]
		fault = cmp.Or(fault, Catch("", cleanup))
	}
	if h.Recorder != nil {
		h.Recorder.arrived = false
	}
	if h.input.abandoned = true; e.arrived != nil {
		fault, e.arrived = cmp.Or(fault, e.arrived.fault), nil
		e.pending--
	}
	for ; e.pending > 0; e.pending-- {
		fault = cmp.Or(fault, (<-e.completed).fault)
	}
	return fault
}
