package threads

import (
	"cmp"
	"slices"

	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file starts threads and ends them.

// startSteps is what starting a thread costs.
const startSteps = 200

// start gives a new thread its first turn at once. That is how it mostly goes on CPython, whose
// Thread.start waits to hear from it.
func (s *scheduler) start(t *Thread, th *thread) error {
	defer t.Release(t.Hold(th.Value()))
	if t.Host.NoWaiting {
		return t.Raise(object.RuntimeError, "a script cannot start a thread while the host converts a value")
	}
	if err := cmp.Or(t.Spend(startSteps), t.Stopped()); err != nil {
		return err
	}
	for len(s.started) >= t.Limits.Threads && s.dismissIdle() { // a pool that was never shut down keeps its workers
		if err := s.giveWay(t); err != nil {
			return err
		}
	}
	if th.tenure != nil { // another thread started it meanwhile
		return startedTwice(t)
	}
	if len(s.started) >= t.Limits.Threads {
		return t.Stop(&object.LimitError{Resource: "thread", Limit: int64(t.Limits.Threads)})
	}
	if t.Scheduler == nil {
		t.Scheduler, s.ticker, s.main.turn = s, func() error { return s.tick(t) }, make(chan struct{}, 1)
		s.Begin(t)
	}
	s.lastIdent++
	th.tenure, th.fiber, th.turn = &tenure{ident: s.lastIdent}, object.NewFiber(), make(chan struct{}, 1)
	th.index, s.started = len(s.started), append(s.started, th)
	s.countBusy(th, 1)
	s.spawn(t, th)
	s.ready.add(s.current, false)
	s.handOver(t, th)
	return t.Stopped()
}

func startedTwice(t *Thread) error {
	return t.Raise(object.RuntimeError, "threads can only be started once")
}

func (s *scheduler) spawn(t *Thread, th *thread) {
	var next *thread
	host.Spawn("", func() {
		<-th.turn
		th.run(t)
		s.retire(t, th)
		next = s.choose(t)
	}, func(fault *host.Panic) {
		if fault != nil {
			s.fault = cmp.Or(s.fault, error(fault))
			_ = t.Stop(fault) // the main thread's next step returns it
			_ = host.Catch("", t.Engine.Reset)
			s.retire(t, s.seize(th))
			next = s.seize(s.main)
		}
		s.takeUp(t, nil, next)
		next.turn <- struct{}{}
	})
}

func (th *thread) run(t *Thread) {
	_, err := callSpread(t, th.function, th.args, th.kwargs)
	if raised, ok := err.(*object.Exception); ok && !raised.Value().IsA(object.SystemExit) {
		defer t.Release(t.Hold(raised.Value()))
		_, err = ops.CallImported(t, "threading._hooks", "report_unraisable", th.function, raised.Value())
	}
	if _, raised := err.(*object.Exception); err != nil && !raised {
		_ = t.Stop(err) // the main thread's next step returns it
	}
}

// retire takes a thread whose calls have ended off the books.
func (s *scheduler) retire(t *Thread, th *thread) {
	if th.tenure.ended {
		return
	}
	th.tenure.ended, th.tenure.cutShort = true, t.Stopped() != nil
	th.function, th.args, th.kwargs, th.fiber = object.Nothing, nil, nil, object.Fiber{}
	last := len(s.started) - 1
	s.started[th.index], s.started[last].index = s.started[last], th.index
	s.started = slices.Delete(s.started, last, last+1)
	s.wakeAll(&th.joiners, signalled)
	s.countBusy(th, -1)
}

func (s *scheduler) countBusy(th *thread, change int) {
	if th.daemon || th == s.main {
		return
	}
	if s.busy += change; s.busy == 0 && s.main.finished {
		s.wake(s.main, signalled)
	}
}

// Join implements object.Scheduler. Idle workers are dismissed only when nobody is left to give them work.
func (s *scheduler) Join(t *Thread) error {
	s.main.finished = true
	defer func() { s.main.finished = false }()
	s.wakeAll(&s.main.joiners, signalled)
	for {
		if s.busy == 0 {
			s.dismissIdle()
		}
		if s.busy == 0 || s.onlyReportedAreLeft() {
			return nil
		}
		if _, err := s.block(t, wait{what: "the other threads to end", deadline: forever}); err != nil {
			return err
		}
	}
}

// dismissIdle ends the waits of pools' idle workers, and reports whether there were any.
func (s *scheduler) dismissIdle() (found bool) {
	for _, th := range s.started {
		if th.wait.idle {
			s.wake(th, timedOut)
			found = true
		}
	}
	return found
}

// onlyReportedAreLeft reports whether a deadlock that the script has heard of still stands. Once is enough.
func (s *scheduler) onlyReportedAreLeft() bool {
	return !slices.ContainsFunc(s.started, func(th *thread) bool { return !th.waiting || !th.reported })
}

// Unwind implements object.Scheduler. Each thread's wait fails as it would after a limit.
func (s *scheduler) Unwind(t *Thread) error {
	s.seize(s.main)
	known := s.fault
	if len(s.started) > 0 {
		t.AsIfStopped(func() {
			for len(s.started) > 0 {
				s.handOver(t, s.seize(s.started[len(s.started)-1]))
			}
		})
	}
	t.Scheduler = nil
	t.AtSafePoint(0, nil)
	fault := s.fault
	if s.fault = nil; known != nil { // that one stopped the run
		return nil
	}
	return fault
}
