package object

import (
	"errors"
	"slices"
	"time"
)

// A Scheduler shares a Thread among Python's threads. There is one only while a script has started some.
type Scheduler interface {
	// Await lets the others run until the event or, unless it is negative, the timeout. It may return early.
	Await(t *Thread, event Event, timeout time.Duration) error
	// Announce ends the waits for an event.
	Announce(event Event)
	// Begin goes on with threads that the last run left paused.
	Begin(t *Thread)
	// Join waits for the threads that a run must not end before.
	Join(t *Thread) error
	// Unwind ends all but the main thread, without running Python code, and then removes the Scheduler.
	Unwind(t *Thread) error
}

// An Event is what native code can wait for.
type Event uint8

// The events.
const (
	TimePassed Event = iota // nothing but the timeout, so this wait does not return early
	LoopWork                // a completion of the host's, or a call from another thread
	InputCame
	ClaimEnded
	Events // how many there are
)

// Claim keeps other threads from claiming v until Unclaim, which must follow if it succeeds. It is for native
// code that waits, or calls Python code, with its work on v half done.
func (t *Thread) Claim(v Value) error {
	err := t.AwaitClaim(v)
	if err == nil {
		t.claims = append(t.claims, v)
	}
	return err
}

// Unclaim ends the latest Claim.
func (t *Thread) Unclaim() {
	last := len(t.claims) - 1
	t.claims[last], t.claims = Value{}, t.claims[:last]
	if t.Scheduler != nil {
		t.Scheduler.Announce(ClaimEnded)
	}
}

// AwaitClaim waits until no other thread claims v, unless that one is waiting for a claim of this one's.
func (t *Thread) AwaitClaim(v Value) (err error) {
	for t.claimsAside > 0 && err == nil && t.mustWaitFor(v) {
		t.wanted = v
		err = t.Scheduler.Await(t, ClaimEnded, -1)
		t.wanted = Value{}
	}
	return err
}

func (t *Thread) mustWaitFor(v Value) bool {
	for links := 0; links <= len(t.fibers); links++ {
		if slices.Contains(t.claims, v) {
			return false
		}
		t.Fuel -= len(t.fibers) >> 3
		i := slices.IndexFunc(t.fibers, func(f *Fiber) bool { return slices.Contains(f.stack.claims, v) })
		if i < 0 {
			return links > 0
		}
		v = t.fibers[i].stack.wanted
	}
	return true
}

var errRunEnded = errors.New("coil: the run ended before this thread did")

// AsIfStopped calls work with every step failing, as after a limit, but does not stop the run.
func (t *Thread) AsIfStopped(work func()) {
	if t.fatal == nil {
		defer func() { t.fatal = nil }()
	}
	_ = t.Stop(errRunEnded)
	work()
}
