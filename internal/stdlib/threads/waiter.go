package threads

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// A waiter is one wait of the thread that made it, for one signal, which may come first. Conditions,
// queues and pools keep lists of them. Unlike a lock it knows when its thread has stopped listening, so no
// signal is spent on a thread that has timed out or that an earlier run left behind.
type waiter struct {
	object.Header
	owner         *tenure
	called, ended bool
	waiting       queue
}

var waiterType = object.Declare[waiter]("_thread._Waiter", object.ObjectType, 0)

func (*waiter) Trace(*object.Walker) {}

func (w *waiter) await(t *Thread, how wait) (bool, error) {
	var err error
	how.queue = &w.waiting
	for why := disturbed; why == disturbed && err == nil && !w.called && !w.ended; {
		why, err = schedulerOf(t).block(t, how)
	}
	w.ended = true
	return w.called, err
}

func (*waiter) Members() []object.Member {
	return []object.Member{
		def.Func1("__new__(cls, /)", func(t *Thread, _ *object.Type) (*waiter, error) {
			w := object.New[waiter](t, waiterType)
			w.owner = schedulerOf(t).current.tenure
			return w, nil
		}),
		// wait reports whether the signal came. what is for the message of a deadlock.
		def.Func3("wait(self, timeout, what, /)", func(t *Thread, w *waiter, timeout Value, what string) (bool, error) {
			d, err := optionalTimeout(t, timeout)
			if err != nil {
				return false, err
			}
			return w.await(t, wait{what: what, deadline: schedulerOf(t).deadline(t, d)})
		}),
		// idle is the wait of a pool's worker, which ends unsignalled once the run has nothing else to wait for,
		// or needs room for a thread.
		def.Func1("idle(self, /)", func(t *Thread, w *waiter) (bool, error) {
			return w.await(t, wait{what: "work", deadline: forever, idle: true})
		}),
		// signal reports whether the thread will hear it.
		def.Func1("signal(self, /)", func(t *Thread, w *waiter) (bool, error) {
			if w.called || w.ended || w.owner.cutShort {
				return false, nil
			}
			w.called = true
			schedulerOf(t).wakeAll(&w.waiting, signalled)
			return true, nil
		}),
	}
}
