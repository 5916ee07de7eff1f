package bind

import "github.com/coil/coil/internal/object"

// A host call keeps the turn, but its call-back can give way to a thread that makes host calls of its own, and
// those need not end first. So what a Session stacks up across a host call is set aside with each thread.

// levelsPerThread keeps the gate's levels apart, so that no host call takes another thread's level for its own.
const levelsPerThread = 1 << 20

// switcher is the Session's object.Switcher.
type switcher struct {
	_       object.Scratch
	session *Session
	threads int64
}

// aside is one thread's part of the Session.
type aside struct {
	_         object.Scratch
	level     int64
	handed    *ticketContext
	converted int
}

func (*switcher) Trace(*object.Walker) {}

func (a *aside) Trace(w *object.Walker) { w.Bytes(a.converted) }

// SetAside implements object.Switcher.
func (sw *switcher) SetAside(t *Thread) {
	s := sw.session
	*object.Local[aside](t) = aside{level: s.gate.level.Load(), handed: s.handed, converted: s.counted()}
}

// TakeUp implements object.Switcher.
func (sw *switcher) TakeUp(t *Thread) {
	s, own := sw.session, object.Local[aside](t)
	if own.level == 0 {
		sw.threads++
		own.level = sw.threads*levelsPerThread + 1
	}
	s.gate.level.Store(own.level)
	s.handed = own.handed
	s.uncount(own.converted)
	*own = aside{level: own.level}
}

// openGate begins a host call. Before the first, threads have nothing of the Session's to set aside.
func (s *Session) openGate() int64 {
	if !s.switching {
		s.switching, object.State[switcher](&s.Thread).session = true, s
	}
	return s.gate.open()
}
