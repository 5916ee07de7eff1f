package threads

import (
	"container/heap"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/object"
)

// A wait describes what a thread is waiting for.
type wait struct {
	what     string  // for the message of a deadlock
	joining  *thread // stands in for what
	queue    *queue  // where whoever ends the wait will look
	first    bool    // it goes to the front of that
	deadline time.Duration
	idle     bool // see waiter's idle
}

// A reason is why a wait ended.
type reason uint8

const (
	disturbed  reason = iota // for nothing that concerns the caller, who looks again and waits on
	signalled                // through its queue
	handedOver               // likewise, and the lock is now the thread's
	timedOut
	deadlocked
)

func (s *scheduler) now(t *Thread) time.Duration { return later(t.Host.Elapsed(), s.skew) }

func later(moment, by time.Duration) time.Duration { return moment + min(by, math.MaxInt64-moment) }

func (s *scheduler) deadline(t *Thread, timeout time.Duration) time.Duration {
	if timeout < 0 {
		return forever
	}
	// With a coarse clock, the readings around a wait must still differ by as much as was asked.
	if grain := t.Host.Resolution(); grain > time.Nanosecond && timeout > 0 {
		timeout = later(timeout, 2*grain)
	}
	return later(s.now(t), timeout)
}

// block sets the running thread aside until its wait ends. A deadlock is an error of the main thread's.
func (s *scheduler) block(t *Thread, w wait) (reason, error) {
	why, err := s.suspend(t, w)
	if why != deadlocked || err != nil {
		return why, err
	}
	// On CPython, clean-up that is still to come here would have run by now, and may be what is missing.
	if found, err := t.Engine.Collect(); found > 0 || err != nil {
		return disturbed, err
	}
	if w.queue == &s.awaiting[object.LoopWork] && !slices.ContainsFunc(s.started, (*thread).isStuck) {
		return why, object.ErrNothingToWaitFor // asyncio has its own words for this
	}
	return why, s.deadlock(t, w)
}

func (s *scheduler) suspend(t *Thread, w wait) (reason, error) {
	if err := t.Spend(1); err != nil {
		return disturbed, err
	}
	if t.Host.NoWaiting {
		return disturbed, t.BeforeWaiting()
	}
	if t.Stopped() != nil {
		return disturbed, t.Stopped()
	}
	me := s.current
	if ctx := t.Context(); ctx.Done() != t.RunContext().Done() {
		me.ctx = ctx
		s.watched++
		stop := context.AfterFunc(ctx, t.Host.Wake)
		defer func() { stop(); me.ctx = nil; s.watched-- }()
	}
	me.wait, me.waiting, me.reported = w, true, false
	if w.queue != nil {
		w.queue.add(me, w.first)
	}
	if w.deadline != forever {
		s.serials++
		me.serial = s.serials
		heap.Push(&s.timers, me)
	}
	if w.idle {
		s.countBusy(me, -1)
	}
	defer s.seize(me) // in case the host's clock or reader panics
	s.handOver(t, s.choose(t))
	if me.why == disturbed {
		return disturbed, t.Poll()
	}
	return me.why, t.Stopped()
}

// wake makes a thread ready, if it is waiting.
func (s *scheduler) wake(th *thread, why reason) {
	if !th.waiting {
		return
	}
	th.leaveQueue()
	if th.timer != 0 {
		heap.Remove(&s.timers, th.timer-1)
	}
	if th.wait.idle {
		s.countBusy(th, 1)
	}
	th.wait, th.waiting, th.why = wait{}, false, why
	s.ready.add(th, false)
}

func (s *scheduler) wakeAll(q *queue, why reason) {
	for q.first != nil {
		s.wake(q.first, why)
	}
}

// seize readies a thread to run out of turn.
func (s *scheduler) seize(th *thread) *thread {
	s.wake(th, disturbed)
	th.leaveQueue()
	return th
}

// choose returns the thread to run next, and waits for one if none is ready.
func (s *scheduler) choose(t *Thread) *thread {
	for s.ready.first == nil && t.Stopped() == nil {
		if s.lookOutside(t); s.ready.first == nil {
			s.waitOutside(t)
		}
	}
	if t.Stopped() != nil {
		return s.seize(s.main)
	}
	return s.seize(s.ready.first)
}

func (s *scheduler) sources() host.Sources {
	return host.Sources{Work: s.awaiting[object.LoopWork].first != nil, Input: s.awaiting[object.InputCame].first != nil}
}

// lookOutside wakes the threads for which the host has something: the time, a completion, input or bad news.
func (s *scheduler) lookOutside(t *Thread) {
	if len(s.timers) > 0 {
		for now := s.now(t); len(s.timers) > 0 && s.timers[0].wait.deadline <= now; {
			s.wake(s.timers[0], timedOut)
		}
	}
	if t.Host.Check(s.sources()); t.Host.Completed() {
		s.Announce(object.LoopWork)
	}
	if !t.Host.Reading() {
		s.Announce(object.InputCame)
	}
	if t.Interrupted() || t.RunContext().Err() != nil {
		s.wake(s.main, disturbed)
	}
	if s.watched > 0 {
		for _, th := range s.all() {
			if th.ctx != nil && th.ctx.Err() != nil {
				s.wake(th, disturbed)
			}
		}
	}
}

// waitOutside is for when every thread is waiting.
func (s *scheduler) waitOutside(t *Thread) {
	from, timeout := s.sources(), forever
	switch {
	case len(s.timers) > 0:
		timeout = max(s.timers[0].wait.deadline-s.now(t), 0)
	case !from.Input && (!from.Work || !t.Host.Busy()):
		s.wake(s.main, deadlocked)
		return
	}
	// A failure to write is not this thread's to raise, and the next write or the end of the run meets it again.
	t.Host.SaveFiles()
	_, _ = t.Host.Flush(host.Stdout), t.Host.Flush(host.Stderr)
	if t.Host.Await(t.RunContext(), from, timeout) {
		s.skew += max(s.timers[0].wait.deadline-s.now(t), 0)
	}
}

func (th *thread) isStuck() bool { return th.waiting && !th.wait.idle }

func (w wait) String() string {
	if w.joining != nil {
		return w.joining.String()
	}
	return fmt.Sprintf("%.60s", w.what)
}

// deadlock returns the error for a wait of the main thread's that nothing can end.
func (s *scheduler) deadlock(t *Thread, w wait) error {
	const mostNamed = 8
	waits, stuck := []string{"MainThread waits for " + w.String()}, 0
	for _, th := range s.started {
		if th.reported = true; !th.isStuck() {
			continue
		}
		if stuck++; stuck < mostNamed {
			waits = append(waits, th.String()+" for "+th.wait.String())
		}
	}
	switch {
	case stuck == 0:
		return t.Raise(object.RuntimeError, "deadlock: %s, and no other thread is at work", waits[0])
	case stuck >= mostNamed:
		waits = append(waits, fmt.Sprintf("and %d more", stuck-mostNamed+1))
	}
	return t.Raise(object.RuntimeError, "deadlock: %s", strings.Join(waits, ", "))
}

var awaited = [object.Events]string{object.LoopWork: "work for its event loop", object.ClaimEnded: "an import or a stream"}

// Await implements object.Scheduler.
func (s *scheduler) Await(t *Thread, event object.Event, timeout time.Duration) error {
	if timeout == 0 {
		s.lookOutside(t)
		return s.giveWay(t)
	}
	w := wait{what: awaited[event], queue: &s.awaiting[event], deadline: s.deadline(t, timeout)}
	for {
		if why, err := s.block(t, w); err != nil || why != disturbed || event != object.TimePassed {
			return err
		}
	}
}

// Announce implements object.Scheduler.
func (s *scheduler) Announce(event object.Event) { s.wakeAll(&s.awaiting[event], signalled) }
