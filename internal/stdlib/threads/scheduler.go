// Package threads is the module _thread.
package threads

import (
	"time"

	"github.com/coil/coil/internal/object"
)

type scheduler struct {
	main, current *thread
	started       []*thread
	stackSize     int
}

func (s *scheduler) Trace(w *object.Walker) { w.Add(object.ValueOf(s.main)) }

func schedulerOf(t *Thread) *scheduler {
	s := object.State[scheduler](t)
	if s.main == nil {
		s.main = object.New[thread](t, threadType)
		s.main.tenure, s.current = &tenure{ident: 1}, s.main
	}
	return s
}

func (s *scheduler) start(t *Thread, _ *thread) error {
	return t.Raise(object.RuntimeError, "can't start new thread: coil runs a script on one thread")
}

func (s *scheduler) deadline(_ *Thread, timeout time.Duration) time.Duration { return timeout }

func (s *scheduler) block(t *Thread, w wait) (reason, error) {
	if w.deadline == forever {
		return timedOut, t.Raise(object.RuntimeError, "deadlock: the only thread waits for %s", w.what)
	}
	return timedOut, t.Sleep(w.deadline)
}

func (s *scheduler) wake(*thread, reason)   {}
func (s *scheduler) wakeAll(*queue, reason) {}
