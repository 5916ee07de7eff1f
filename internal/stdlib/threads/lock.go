package threads

import (
	"fmt"
	"time"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// A mutex is what both kinds of lock are made of.
//
// Releasing it wakes the first waiter but leaves it free, so that a loop around a lock does not change
// threads on every turn. A waiter that then finds it taken again is handed it by the next release.
type mutex struct {
	count   int     // 0 if it is free
	holder  *tenure // nil if it may be meant to outlast whoever took it
	starved bool
	waiters queue
}

// locked frees the mutex if its holder was cut short, since no finally clause will.
func (m *mutex) locked() bool {
	if m.holder != nil && m.holder.cutShort {
		m.count, m.holder = 0, nil
	}
	return m.count > 0
}

func (m *mutex) acquire(t *Thread, s *scheduler, timeout time.Duration) (bool, error) {
	if m.locked() {
		if timeout == 0 {
			return false, nil
		}
		w := wait{what: "a lock", queue: &m.waiters, deadline: s.deadline(t, timeout)}
		for m.locked() {
			why, err := s.block(t, w)
			if why == handedOver && err == nil {
				break
			}
			if err != nil || why == timedOut {
				if why == handedOver || !m.locked() { // pass on what was meant for this thread
					m.release(s)
				}
				return false, err
			}
			m.starved, w.first = m.starved || why == signalled && m.locked(), true
		}
	}
	m.count, m.holder = 1, nil
	return true, nil
}

func (m *mutex) release(s *scheduler) {
	m.count, m.holder = 0, nil
	switch next := m.waiters.first; {
	case next == nil:
	case m.starved:
		m.count, m.holder, m.starved = 1, next.tenure, false
		s.wake(next, handedOver)
	default:
		s.wake(next, signalled)
	}
}

func (m *mutex) state() string {
	if m.locked() {
		return "locked"
	}
	return "unlocked"
}

type lock struct {
	object.Header
	mutex
	scheduler *scheduler
}

var lockType = object.Declare[lock]("_thread.lock", object.ObjectType, 0)

func (*lock) Trace(*object.Walker) {}

func newLock(t *Thread) (*lock, error) {
	l := object.New[lock](t, lockType)
	l.scheduler = schedulerOf(t)
	return l, nil
}

func (*lock) Members() []object.Member {
	acquire := func(t *Thread, l *lock, blocking bool, timeout Value) (bool, error) {
		d, err := lockTimeout(t, blocking, timeout)
		if err != nil {
			return false, err
		}
		return l.acquire(t, l.scheduler, d)
	}
	release := func(t *Thread, l *lock) error {
		if !l.locked() {
			return t.Raise(object.RuntimeError, "release unlocked lock")
		}
		l.release(l.scheduler)
		return nil
	}
	locked := func(_ *Thread, l *lock) (bool, error) { return l.locked(), nil }
	return []object.Member{
		def.Func1("__new__(cls, /)", func(t *Thread, _ *object.Type) (*lock, error) { return newLock(t) }),
		def.Func3("acquire(self, /, blocking=True, timeout=-1)", acquire),
		def.Func3("acquire_lock(self, /, blocking=True, timeout=-1)", acquire),
		def.Proc1("release(self, /)", release),
		def.Proc1("release_lock(self, /)", release),
		def.Func1("locked(self, /)", locked),
		def.Func1("locked_lock(self, /)", locked),
		def.Func1("__enter__(self, /)", func(t *Thread, l *lock) (bool, error) {
			got, err := l.acquire(t, l.scheduler, forever)
			if got {
				l.holder = l.scheduler.current.tenure
			}
			return got, err
		}),
		def.Proc4("__exit__(self, exc_type=None, exc_value=None, exc_tb=None, /)", func(t *Thread, l *lock, _, _, _ Value) error { return release(t, l) }),
		def.Proc1("_at_fork_reinit(self, /)", func(_ *Thread, l *lock) error { l.release(l.scheduler); return nil }),
		def.Func1("__repr__(self, /)", func(t *Thread, l *lock) (string, error) {
			return fmt.Sprintf("<%s _thread.lock object at %#x>", l.state(), t.ID(l.Value())), nil
		}),
	}
}

type reentrantLock struct {
	object.Header
	mutex
	scheduler *scheduler
}

var reentrantLockType = object.Declare[reentrantLock]("_thread.RLock", object.ObjectType, object.Subclassable)

func (*reentrantLock) Trace(*object.Walker) {}

func (l *reentrantLock) isOwned() bool { return l.holder == l.scheduler.current.tenure }

func (l *reentrantLock) enter(t *Thread, timeout time.Duration) (bool, error) {
	if l.isOwned() {
		l.count++
		return true, nil
	}
	got, err := l.acquire(t, l.scheduler, timeout)
	if got {
		l.holder = l.scheduler.current.tenure
	}
	return got, err
}

func (l *reentrantLock) leave(t *Thread, times int) error {
	if !l.isOwned() {
		return t.Raise(object.RuntimeError, "cannot release un-acquired lock")
	}
	if l.count -= times; l.count == 0 {
		l.release(l.scheduler)
	}
	return nil
}

func (*reentrantLock) Members() []object.Member {
	return []object.Member{
		def.Func3("__new__(cls, /, *args, **kwargs)", func(t *Thread, cls *object.Type, _ *object.Tuple, _ *object.Dict) (*reentrantLock, error) {
			l := object.New[reentrantLock](t, cls)
			l.scheduler = schedulerOf(t)
			return l, nil
		}),
		def.Func3("acquire(self, /, blocking=True, timeout=-1)", func(t *Thread, l *reentrantLock, blocking bool, timeout Value) (bool, error) {
			d, err := lockTimeout(t, blocking, timeout)
			if err != nil {
				return false, err
			}
			return l.enter(t, d)
		}),
		def.Proc1("release(self, /)", func(t *Thread, l *reentrantLock) error { return l.leave(t, 1) }),
		def.Func1("locked(self, /)", func(_ *Thread, l *reentrantLock) (bool, error) { return l.locked(), nil }),
		def.Func1("__enter__(self, /)", func(t *Thread, l *reentrantLock) (bool, error) { return l.enter(t, forever) }),
		def.Proc4("__exit__(self, exc_type=None, exc_value=None, exc_tb=None, /)", func(t *Thread, l *reentrantLock, _, _, _ Value) error { return l.leave(t, 1) }),
		def.Func1("_is_owned(self, /)", func(_ *Thread, l *reentrantLock) (bool, error) { return l.isOwned(), nil }),
		def.Func1("_recursion_count(self, /)", func(_ *Thread, l *reentrantLock) (int, error) {
			if !l.isOwned() {
				return 0, nil
			}
			return l.count, nil
		}),
		// A Condition lets go of every level while it waits.
		def.Func1("_release_save(self, /)", func(t *Thread, l *reentrantLock) (int, error) {
			count := l.count
			return count, l.leave(t, count)
		}),
		def.Proc2("_acquire_restore(self, count, /)", func(t *Thread, l *reentrantLock, count int) error {
			if count < 1 || count > 1<<30 {
				return t.ValueError("invalid lock count")
			}
			got, err := l.enter(t, forever)
			if got {
				l.count += count - 1
			}
			return err
		}),
		def.Proc1("_at_fork_reinit(self, /)", func(_ *Thread, l *reentrantLock) error { l.release(l.scheduler); return nil }),
		def.Func1("__repr__(self, /)", func(t *Thread, l *reentrantLock) (string, error) {
			state, owner := l.state(), int64(0)
			if l.holder != nil {
				owner = l.holder.ident
			}
			return fmt.Sprintf("<%s %s object owner=%d count=%d at %#x>", state, l.Type().MessageName(), owner, l.count, t.ID(l.Value())), nil
		}),
	}
}
