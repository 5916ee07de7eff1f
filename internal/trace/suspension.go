package trace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/vm"
)

// This file takes the steps in which a generator, of any kind, delegates, pauses and resumes.
//
// Invariant: each suspension is in the Paused of one step, and each resumption in the Resumed of one. Generators that
// delegate to one another pause and resume together, and so share the step of the innermost.
//
// The VM tells of a suspension, which ends the frame's activation. It need not tell of a resumption: that is
// any generator's frame that is found on the stack with no activation.

// A suspension is a step that is held back, as more generators may pause in it.
type suspension struct {
	*Step
	value     object.Value
	delegates []string // the subjects of those that have
}

// delegating takes the step of a yield from or an await, which may or may not come to pause.
func (r *Recorder) delegating(f vm.Frame, in bytecode.Instr) {
	step, target := Step{Event: "await", Says: r.subject(f) + " awaits "}, r.names.delegate(*f.Register(in.B))
	switch in.X {
	case bytecode.DelegateIterable:
		step = Step{Event: "yield", Says: r.subject(f) + " yields from "}
	case bytecode.DelegateAsyncNext:
		step.Says += "the next item of "
	}
	if step.Says += target.text; target.text == "" {
		step.Says += r.names.introduce(target.value)
	}
	r.record(f, step, f.Code().Origins[f.PC].Line, nil)
}

// Suspending implements vm.Observer.
func (r *Recorder) Suspending(f vm.Frame, v object.Value) {
	if r.ignores(f) {
		return
	}
	a, in, line := r.enter(f), f.Code().Instrs[f.PC], f.Code().Origins[f.PC].Line
	if !a.announced { // its delegate has gone on with no traced code
		r.record(f, r.resumption(f), line, nil)
	}
	a.code = nil
	id := r.names.show(f.Generator.Value())
	if held := r.held; held != nil && held.value == v && in.Op == bytecode.YieldFrom {
		held.Paused, held.delegates = append(held.Paused, id), append(held.delegates, r.subject(f))
		return
	}
	step := &Step{Event: "pause", Says: r.subject(f) + " has to wait, so it pauses"} // what it hands on is for the event loop
	var leaving *variable
	if in.Op == bytecode.Yield || in.X == bytecode.DelegateIterable {
		step.Event, step.Says, leaving = "yield", r.subject(f)+" yields "+r.names.show(v), &variable{name: "(yields)", value: v}
	}
	if step.Paused = []string{id}; r.take(step, r.vm.RunningStack(), f, line, leaving) {
		r.held = &suspension{Step: step, value: v}
	}
}

// flush lets go of the suspension that is held, if any.
func (r *Recorder) flush() {
	held := r.held
	if held == nil {
		return
	}
	if r.held = nil; len(held.delegates) == 1 {
		held.Says += ", and " + held.delegates[0] + " pauses with it"
	} else if len(held.delegates) > 1 {
		held.Says += ", and " + enumerate(held.delegates) + " pause with it"
	}
	r.add(held.Step)
}

// resumption returns the step in which f resumes, with those below it that have not yet had theirs.
func (r *Recorder) resumption(f vm.Frame) Step {
	step := Step{Event: "resume", Says: r.subject(f) + " resumes", Resumed: []string{r.names.show(f.Generator.Value())}}
	r.current.activation(f).announced = true
	var through []string
	for below := range r.unannounced(f) {
		a := r.current.activation(below)
		a.announced, a.line, a.pc = true, below.Code().Origins[below.PC].Line, below.PC
		step.Resumed, through = append(step.Resumed, r.names.show(below.Generator.Value())), append(through, r.subject(below))
	}
	if len(through) > 0 {
		step.Says += ", by way of " + enumerate(through)
	}
	return step
}

// resumeCallers takes the step of generators whose delegate, on being resumed, has called f or started it.
func (r *Recorder) resumeCallers(f vm.Frame) {
	for below := range r.unannounced(f) {
		r.record(below, r.resumption(below), below.Code().Origins[below.PC].Line, nil)
		return
	}
}

// unannounced yields the traced generators below f whose resumption has had no step, innermost first.
func (r *Recorder) unannounced(f vm.Frame) func(func(vm.Frame) bool) {
	return func(yield func(vm.Frame) bool) {
		for below := range r.vm.Frames() {
			if below.Depth < f.Depth && below.Code().File == r.code.File {
				if below.Generator == nil || r.current.activation(below).announced || !yield(below) {
					return
				}
			}
		}
	}
}

// enumerate joins names as a sentence does, and only counts those in the middle of many.
func enumerate(names []string) string {
	last := len(names) - 1
	switch {
	case last == 0:
		return names[0]
	case last > 2:
		return fmt.Sprintf("%s and %d more", names[0], last)
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// delegate returns what a reader would say is awaited, without the plumbing around it. A library's generator that the
// script does not hold is only named: the VM may reuse those that it runs as links.
func (n *names) delegate(v object.Value) variable {
	switch v.Type().Name {
	case "async_generator_asend", "async_generator_athrow", "coroutine_wrapper":
		if v.Type().Flags&object.Heap == 0 {
			v = referents(v, 1)[0]
		}
	}
	if text := n.gathering(v); text != "" && !n.hasID(v) {
		return variable{text: text}
	}
	g, ok := object.As[object.Generator](v)
	if !ok || n.runsScript(v) || n.hasID(v) {
		return variable{value: v}
	}
	if code := g.Code(); code.Qualname == "Future.__await__" && isLibrary(code) && g.Status == object.Suspended {
		if self := slices.Index(code.Suspensions[g.State].Live, 0); self >= 0 {
			return n.delegate(g.Slots()[self])
		}
	}
	return variable{text: clip(g.Code().Name) + "()"}
}
