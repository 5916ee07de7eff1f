package threads

import (
	"context"
	"fmt"
	"time"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// A tenure stands for a thread in what it holds: locks, waiters and local attributes. It refers to no
// value, so those keep nothing alive. The main thread has a new one after a run that was stopped.
type tenure struct {
	ident    int64
	ended    bool
	cutShort bool // it ended without running its finally clauses
}

// A thread is also the script's handle on it.
type thread struct {
	object.Header
	tenure   *tenure // nil until it starts
	function Value
	args     *object.Tuple
	kwargs   *object.Dict
	name     Value
	daemon   bool
	joiners  queue
	finished bool // it is the main thread, and only waits for the others

	fiber object.Fiber  `copy:"zero"`
	turn  chan struct{} `copy:"zero"` // its goroutine receives from this when it is to run

	// These are for when it is not running.
	wait       wait `copy:"zero"`
	waiting    bool
	why        reason          // that its wait ended
	reported   bool            // a deadlock that was raised has named its wait
	ctx        context.Context `copy:"zero"` // of a call-back that it waits in, if that can end before the run
	in         *queue          `copy:"zero"`
	prev, next *thread
	timer      int   // its index among the timers, plus one
	serial     int64 // orders equal deadlines
	index      int   // in started
}

var threadType = object.Declare[thread]("_thread._ThreadHandle", object.ObjectType, 0)

func (th *thread) Trace(w *object.Walker) {
	w.Add(th.function, object.ValueOf(th.args), object.ValueOf(th.kwargs), th.name)
}

func (th *thread) done() bool { return th.finished || th.tenure != nil && th.tenure.ended }

// String names it for the message of a deadlock.
func (th *thread) String() string {
	const longest = 60
	if name, ok := th.name.OrNone().AsString(); ok {
		return fmt.Sprintf("%.*s", longest, name)
	} else if th.tenure.ident == mainIdent {
		return "MainThread"
	}
	return fmt.Sprint("thread ", th.tenure.ident)
}

func (th *thread) join(t *Thread, timeout time.Duration) error {
	if th.tenure == nil {
		return t.Raise(object.RuntimeError, "thread not started")
	}
	s := schedulerOf(t)
	w := wait{joining: th, queue: &th.joiners, deadline: s.deadline(t, timeout)}
	for !th.done() {
		if why, err := s.block(t, w); err != nil || why == timedOut {
			return err
		}
	}
	return nil
}

func (*thread) Members() []object.Member {
	return []object.Member{
		def.Func1("__new__(cls, /)", func(t *Thread, _ *object.Type) (*thread, error) { return object.New[thread](t, threadType), nil }),
		def.Getter("ident", func(_ *Thread, th *thread) (Value, error) {
			if th.tenure == nil {
				return object.None, nil
			}
			return object.Int(th.tenure.ident), nil
		}),
		def.Func1("is_done(self, /)", func(_ *Thread, th *thread) (bool, error) { return th.done(), nil }),
		def.Proc2("join(self, timeout=None, /)", func(t *Thread, th *thread, timeout Value) error {
			d, err := optionalTimeout(t, timeout)
			if err != nil {
				return err
			}
			return th.join(t, d)
		}),
		def.Proc4("start(self, function, name, daemon, /)", func(t *Thread, th *thread, function Value, name *object.Str, daemon bool) error {
			if th.tenure != nil {
				return startedTwice(t)
			}
			th.function, th.args, th.name, th.daemon = function, t.Tuple().Tuple(), name.Value(), daemon
			return schedulerOf(t).start(t, th)
		}),
	}
}
