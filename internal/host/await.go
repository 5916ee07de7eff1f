package host

import (
	"context"
	"time"
)

// This file is how several threads wait at once, each for something else.

// Sources says what, beside the time, somebody is waiting for.
type Sources struct {
	Work  bool // a completion, for Next
	Input bool // the read that ExpectInput started
}

func (h *Host) channels(from Sources) (work chan completion, input chan arrival) {
	if from.Work && h.Busy() && !h.Completed() {
		work = h.events.completed
	}
	if from.Input {
		input = h.input.pending
	}
	return work, input
}

// Completed reports whether Next has a completion that it need not wait for.
func (h *Host) Completed() bool {
	return h.events.arrived != nil || h.Recorder != nil && h.Recorder.arrived
}

// Reading reports whether a read of Stdin is under way.
func (h *Host) Reading() bool { return h.input.pending != nil }

// Check takes in something that has come from the sources, if anything has.
func (h *Host) Check(from Sources) {
	if h.Recorder == nil {
		h.check(from)
	} else if from.Work && h.Busy() && !h.Completed() {
		h.Recorder.wait(func() (bool, bool, time.Duration) {
			h.check(from)
			return h.Completed(), false, 0
		})
	}
}

func (h *Host) check(from Sources) {
	work, input := h.channels(from)
	select {
	case c := <-work:
		h.events.arrived = &c
	case got := <-input:
		h.input.take(got)
	default:
	}
}

// Await waits until something comes from the sources, ctx ends, Wake is called or, unless it is negative, the
// timeout passes on the clock, which it reports.
func (h *Host) Await(ctx context.Context, from Sources, timeout time.Duration) (passed bool) {
	start := h.Elapsed()
	defer func() { h.events.idle += h.Elapsed() - start }()
	if h.Recorder == nil {
		return h.await(ctx, from, timeout, start)
	}
	passed, _ = h.Recorder.wait(func() (bool, bool, time.Duration) {
		passed := h.await(ctx, from, timeout, h.elapsed())
		return h.Completed(), passed, 0
	})
	return passed
}

func (h *Host) await(ctx context.Context, from Sources, timeout, start time.Duration) (passed bool) {
	if work, input := h.channels(from); work != nil || input != nil || timeout < 0 {
		// These take real time, so a virtual clock may jump only once that much has really passed.
		var expired <-chan time.Time
		if timeout >= 0 {
			expired = time.After(timeout)
		}
		began := time.Now()
		select {
		case c := <-work:
			h.events.arrived = &c
		case got := <-input:
			h.input.take(got)
		case <-expired:
			passed = true
		case <-ctx.Done():
		case <-h.events.wake:
		}
		h.Advance(min(timeout, time.Since(began)))
		if timeout -= h.elapsed() - start; !passed || timeout <= 0 {
			return passed
		}
	}
	_, passed = Receive(ctx, h, h.timer(timeout))
	return passed
}

// Idle returns how much of Elapsed was spent in Await.
func (h *Host) Idle() time.Duration { return h.events.idle }
