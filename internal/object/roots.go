package object

import (
	"slices"
	"unsafe"
)

// Stack is the Go side of one line of calls: how deep it is, and what its Go code refers to, which a walk
// cannot find by itself.
type Stack struct {
	nesting int
	held    []Value
	// args is the unused part of one of argChunks, which hold the arguments of calls from Go.
	args       []Value
	argChunks  [][]Value
	keptChunks int     // how many were in use when they were last swept
	levels     []level // one for each level of recursion in Go past shallowNesting

	locals    []traceable // see Local
	claims    []Value     // see Claim
	wanted    Value       // the claim that it waits for
	secondary bool        // it is not the main thread's
}

// shallowNesting is the depth up to which native code may keep a few values without saying so.
// Deeper recursion would multiply them, so there the Thread notes what each level is given.
const shallowNesting = 16

// level is what one level of recursion in Go may have in its variables: the first and the latest
// values that it was given, and its largest buffer.
type level struct {
	at       unsafe.Pointer // the instruction that it is carrying out
	values   [6]Value
	given    int
	reserved int
}

// Hold makes v count as live until Release, as in: defer t.Release(t.Hold(v)).
func (t *Thread) Hold(v Value) int {
	t.held = append(t.held, v)
	return len(t.held) - 1
}

// Rehold replaces the value of the Hold that returned mark.
func (t *Thread) Rehold(mark int, v Value) { t.held[mark] = v }

// Release undoes a Hold and all later ones.
func (t *Thread) Release(mark int) {
	for i := len(t.held) - 1; i >= mark; i-- {
		t.held[i] = Value{}
	}
	t.held = t.held[:mark]
}

// PushArgs lends n empty Values until the matching PopArgs. They count as live once one is set.
func (t *Thread) PushArgs(n int) (args, mark []Value) {
	if n > len(t.args) {
		return t.pushChunk(n)
	}
	args, mark = t.args[:n:n], t.args
	t.args = t.args[n:]
	return args, mark
}

// PopArgs takes back what PushArgs lent.
func (t *Thread) PopArgs(args, mark []Value) {
	for i := len(args) - 1; i >= 0; i-- {
		args[i] = Value{}
	}
	t.args = mark
}

func (t *Thread) pushChunk(n int) (args, mark []Value) {
	const usual, mostShared = 48, 32
	if len(t.argChunks) > 2*t.keptChunks {
		t.sweepChunks()
	}
	if n > mostShared {
		t.Charge(n * ValueSize)
		args, mark = make([]Value, n), t.args
		t.argChunks = append(t.argChunks, args)
		return args, mark
	}
	mark = make([]Value, usual)
	t.args, t.argChunks = mark[n:], append(t.argChunks, mark)
	return mark[:n:n], mark
}

func (s *Stack) sweepChunks() {
	s.argChunks = slices.DeleteFunc(s.argChunks, func(chunk []Value) bool {
		current := len(s.args) > 0 && &s.args[len(s.args)-1] == &chunk[len(chunk)-1]
		return !current && chunk[0].p == nil
	})
	s.keptChunks = len(s.argChunks)
}

// Note records that the native code now running was given v, and may keep it while it recurses.
func (t *Thread) Note(v Value) {
	if t.nesting > shallowNesting {
		t.note(v)
	}
}

// Return is Leave for a level that gives v to the one above it.
func (t *Thread) Return(v Value) {
	if t.nesting--; t.nesting > shallowNesting {
		t.note(v)
	}
}

func (t *Thread) note(v Value) {
	if v.p == nil || v.IsShared() {
		return
	}
	const half = len(level{}.values) / 2
	l := t.currentLevel()
	l.values[min(l.given, half+l.given%half)] = v
	l.given++
}

// currentLevel returns the innermost level, emptied if it has gone on to another instruction.
func (t *Thread) currentLevel() *level {
	l := &t.levels[t.nesting-shallowNesting-1]
	if at := t.Engine.Instruction(); l.at != at {
		*l = level{at: at}
	}
	return l
}

// descend begins a level past shallowNesting.
func (t *Thread) descend() {
	outer := t.nesting - shallowNesting - 1
	if outer > 0 {
		if l := &t.levels[outer-1]; l.at != nil && l.at != t.Engine.Instruction() {
			*l = level{}
		}
	}
	t.levels = append(t.levels[:outer], level{})
}

func (s *Stack) trace(w *Walker) {
	w.Add(s.held...)
	w.Add(s.claims...)
	for _, local := range s.locals {
		local.Trace(w)
	}
	s.sweepChunks()
	for _, chunk := range s.argChunks {
		w.Slice(chunk)
	}
	// The innermost level may have moved on unnoticed, and what one level holds is not multiplied.
	outer := max(s.nesting-shallowNesting-1, 0)
	for i := range s.levels[:outer] {
		w.Add(s.levels[i].values[:]...)
		w.Bytes(s.levels[i].reserved)
	}
	clear(s.levels[min(outer+1, cap(s.levels)):cap(s.levels)])
}

// dropRoots forgets them all, as no Go code is running: after a panic some were never given back.
func (t *Thread) dropRoots() {
	t.Release(0)
	t.claims, t.wanted = slices.Delete(t.claims, 0, len(t.claims)), Value{}
	if t.levels = nil; len(t.argChunks) > 1 || len(t.argChunks) == 1 && len(t.args) != len(t.argChunks[0]) {
		t.args, t.argChunks, t.keptChunks = nil, nil, 0
	}
}

// Workspace is a meter.Meter for an algorithm that builds something large out of many small parts, such as
// a syntax tree. All that it reserves counts as live until Close.
type Workspace struct {
	t    *Thread
	held int
}

// Workspace returns an empty Workspace.
func (t *Thread) Workspace() *Workspace { return &Workspace{t: t} }

// Spend implements meter.Meter.
func (w *Workspace) Spend(steps int) error { return w.t.Spend(steps) }

// Reserve implements meter.Meter.
func (w *Workspace) Reserve(bytes int) error {
	err := w.t.Reserve(bytes)
	if err == nil {
		w.held += bytes
		w.t.heldBytes += bytes
	}
	return err
}

// Close ends the Workspace.
func (w *Workspace) Close() { w.t.heldBytes -= w.held }
