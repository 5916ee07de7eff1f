package object

import (
	"context"
	"slices"
)

// A Fiber holds a line of calls while another one runs: all that is a Python thread's own, but for its
// goroutine. The zero Fiber is for the main thread. What its frames and its Go code hold stays alive.
type Fiber struct {
	stack Stack
	// Frames is the VM's part.
	Frames  any
	index   int             // in fibers, plus one; 0 unless it is set aside
	ctx     context.Context // of the call-back that it is in, if that has one of its own
	goBytes int             // what has been charged for its goroutine's stack
}

// A goroutine's stack is charged by the deepest that it has been, since Go is slow to shrink one.
const (
	goStackSize = 32 << 10 // enough for shallowNesting
	goLevelSize = 2 << 10
)

// A Switcher is a State with a part that belongs to the running fiber, which it keeps in a Local meanwhile.
type Switcher interface {
	SetAside(t *Thread)
	TakeUp(t *Thread)
}

// Local is State for what each fiber has its own of.
func Local[T any, P interface {
	*T
	Trace(*Walker)
}](t *Thread) *T {
	for _, s := range t.locals {
		if p, ok := s.(P); ok {
			return p
		}
	}
	p := P(new(T))
	t.locals = append(t.locals, p)
	return p
}

// NewFiber returns a Fiber with no calls yet.
func NewFiber() Fiber { return Fiber{stack: Stack{secondary: true}} }

// OnMainFiber reports whether the line of calls that is running is the one that began the run.
func (t *Thread) OnMainFiber() bool { return !t.secondary }

// SwitchFiber sets the running line of calls aside in from, and takes up the one in to. from is nil if
// its calls have all returned. The caller then hands over to the goroutine of to.
func (t *Thread) SwitchFiber(from, to *Fiber) {
	if from != nil {
		t.setAside(from)
		t.fibers = append(t.fibers, from)
		from.index = len(t.fibers)
	}
	if to.index != 0 {
		last := t.fibers[len(t.fibers)-1]
		t.fibers[to.index-1], last.index = last, to.index
		t.fibers, to.index = slices.Delete(t.fibers, len(t.fibers)-1, len(t.fibers)), 0
	}
	t.Stack, to.stack = to.stack, Stack{}
	t.claimsAside -= len(t.claims)
	if t.ctx, to.ctx = to.ctx, nil; t.ctx == nil {
		t.ctx = t.runCtx
	}
	t.Engine.SwitchFrames(from, to)
	for _, state := range t.states {
		if s, ok := state.(Switcher); ok {
			s.TakeUp(t)
		}
	}
}

func (t *Thread) setAside(f *Fiber) {
	for _, state := range t.states {
		if s, ok := state.(Switcher); ok {
			s.SetAside(t)
		}
	}
	if bytes := goStackSize + cap(t.levels)*goLevelSize; t.secondary && bytes > f.goBytes {
		t.Charge(bytes - f.goBytes)
		f.goBytes = bytes
	}
	if t.ctx.Done() != t.runCtx.Done() {
		f.ctx = t.ctx
	}
	f.stack = t.Stack
	t.claimsAside += len(t.claims)
}

// Fibers returns those that are set aside.
func (t *Thread) Fibers() []*Fiber { return t.fibers }

// AtSafePoint has work called between two instructions, once so many more steps of Work are done. It
// replaces any that is still waiting, and nil cancels that. work may switch fibers.
func (t *Thread) AtSafePoint(steps int64, work func() error) {
	t.waiting, t.waitingUntil = work, t.Work()+steps
	if work != nil && steps < int64(t.Fuel) {
		t.pollSoon()
	}
}

// workIsDue holds from the poll that running out of fuel makes, and not at one that memory prompts a step before.
func (t *Thread) workIsDue() bool { return t.waiting != nil && t.work > t.waitingUntil }

// TakeWork returns what AtSafePoint was given, if it is due.
func (t *Thread) TakeWork() (work func() error) {
	if t.workIsDue() {
		work, t.waiting, t.pollsInVain = t.waiting, nil, 0
	}
	return work
}
