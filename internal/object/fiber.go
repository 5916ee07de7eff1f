package object

import "slices"

// A Fiber holds a line of calls while another one runs: all that is a Python thread's own, but for its
// goroutine. The zero Fiber has no calls yet. What its frames and its Go code hold stays alive.
type Fiber struct {
	stack Stack
	// Frames is the VM's part.
	Frames any
	index  int // in fibers, plus one; 0 unless it is set aside
}

// SwitchFiber sets the running line of calls aside in from, and takes up the one in to. from is nil if
// its calls have all returned. The caller then hands over to the goroutine of to.
func (t *Thread) SwitchFiber(from, to *Fiber) {
	if from != nil {
		from.stack = t.Stack
		t.fibers = append(t.fibers, from)
		from.index = len(t.fibers)
	}
	if to.index != 0 {
		last := t.fibers[len(t.fibers)-1]
		t.fibers[to.index-1], last.index = last, to.index
		t.fibers, to.index = slices.Delete(t.fibers, len(t.fibers)-1, len(t.fibers)), 0
	}
	t.Stack, to.stack = to.stack, Stack{}
	t.Engine.SwitchFrames(from, to)
}

// Fibers returns those that are set aside.
func (t *Thread) Fibers() []*Fiber { return t.fibers }

// AtSafePoint has work called between two instructions, once so many more steps have been taken. It
// replaces any that is still waiting, and nil cancels that. work may switch fibers.
func (t *Thread) AtSafePoint(steps int64, work func() error) {
	t.waiting, t.waitingUntil = work, t.Steps()+steps
	if work != nil && steps < int64(t.Fuel) {
		t.pollSoon()
	}
}

func (t *Thread) workIsDue() bool { return t.waiting != nil && t.steps >= t.waitingUntil }

// TakeWork returns what AtSafePoint was given, if it is due.
func (t *Thread) TakeWork() (work func() error) {
	if t.workIsDue() {
		work, t.waiting, t.pollsInVain = t.waiting, nil, 0
	}
	return work
}
