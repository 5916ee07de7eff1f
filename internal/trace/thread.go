package trace

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/vm"
)

// A thread is a Python thread that has run traced code.
type thread struct {
	id      vm.StackID
	number  int // in order of appearance; the main thread's is 0
	byDepth []*activation
	waits   bool // it has had a step for giving way, and none yet for going on
}

// activation returns the state of f, afresh if the last frame at its depth has left.
func (t *thread) activation(f vm.Frame) *activation {
	for len(t.byDepth) <= f.Depth {
		t.byDepth = append(t.byDepth, new(activation))
	}
	a := t.byDepth[f.Depth]
	if a.code != f.Code() || a.generator != f.Generator {
		*a = activation{code: f.Code(), generator: f.Generator, pc: -1}
	}
	return a
}

// lineOf returns the line that f was running when t gave way.
func (t *thread) lineOf(f vm.Frame) int32 {
	return cmp.Or(t.activation(f).line, f.Code().Origins[f.PC].Line)
}

// frameID is the same for as long as the frame runs.
func (t *thread) frameID(n *names, f vm.Frame) string {
	switch {
	case f.Code().Flags&bytecode.TopLevel != 0:
		return globalsID
	case f.Generator != nil:
		return n.show(f.Generator.Value()) + ":frame"
	}
	return fmt.Sprintf("frame:%d:%d:%d", t.number, f.Depth, f.Code().FirstLine)
}

// enter returns the activation of the running frame f. If the turn has passed to another thread, it first takes the steps
// for that. So a switch that no traced code follows has none.
func (r *Recorder) enter(f vm.Frame) *activation {
	if running := r.vm.RunningStack(); r.current == nil || r.current.id != running.ID() {
		r.switchTo(running)
	}
	return r.current.activation(f)
}

func (r *Recorder) switchTo(running vm.Stack) {
	r.flush()
	stacks := r.vm.Stacks()
	for _, stack := range stacks {
		if r.current == nil || stack.ID() != r.current.id {
			continue
		}
		if frames := r.tracedFrames(stack); len(frames) > 0 {
			step := Step{Event: "pause", Says: r.subject(frames[0]) + " gives way to another thread"}
			if r.current.waits = true; r.take(&step, stack, frames[0], r.current.lineOf(frames[0]), nil) {
				r.add(&step)
			}
		}
	}
	maps.DeleteFunc(r.threads, func(id vm.StackID, _ *thread) bool {
		return !slices.ContainsFunc(stacks, func(s vm.Stack) bool { return s.ID() == id })
	})
	if r.current = r.threads[running.ID()]; r.current == nil {
		r.current = &thread{id: running.ID(), number: r.threadsSeen}
		r.threads[running.ID()] = r.current
		r.threadsSeen++
	}
	if !r.current.waits {
		return
	}
	r.current.waits = false
	for _, f := range r.tracedFrames(running) { // the library may since have called back
		if r.current.activation(f).announced {
			r.record(f, Step{Event: "resume", Says: r.subject(f) + " has the turn again"}, r.current.lineOf(f), nil)
			return
		}
	}
}

// tracedFrames returns the script's own frames on a stack, innermost first.
func (r *Recorder) tracedFrames(stack vm.Stack) (frames []vm.Frame) {
	for f := range stack.Frames() {
		if f.Code().File == r.code.File {
			frames = append(frames, f)
		}
	}
	return frames
}

// runner returns the self of the innermost call of a library method that is no deeper than depth, or nothing.
func runner(stack vm.Stack, method string, depth int) object.Value {
	for f := range stack.Frames() {
		if code := f.Code(); f.Depth <= depth && code.Qualname == method && isLibrary(code) {
			return *f.Register(0)
		}
	}
	return object.Nothing
}

// threadName is "" for the main thread.
func (r *Recorder) threadName(stack vm.Stack) string {
	if v := runner(stack, "Thread._bootstrap", math.MaxInt); !v.IsNothing() {
		return r.names.show(v)
	}
	if number := r.threads[stack.ID()].number; number > 0 {
		return fmt.Sprint("thread #", number)
	}
	return ""
}

// sketchWaiting sketches the innermost frames of the threads other than that of a stack.
func (s *survey) sketchWaiting(shown vm.Stack) (sketches []*sketch) {
	stacks := slices.DeleteFunc(s.vm.Stacks(), func(stack vm.Stack) bool { return stack.ID() == shown.ID() || s.threads[stack.ID()] == nil })
	slices.SortFunc(stacks, func(a, b vm.Stack) int { return s.threads[a.ID()].number - s.threads[b.ID()].number })
	for _, stack := range stacks {
		frames := slices.DeleteFunc(s.tracedFrames(stack), func(f vm.Frame) bool { return f.Code() == s.code })
		room := min(len(frames), max(1, maxWaiting/len(stacks)), maxWaiting-len(sketches))
		for _, f := range slices.Backward(frames[:room]) {
			k := s.sketchFrame(s.threads[stack.ID()], f, false)
			k.State, k.Owner = fmt.Sprint("line ", s.threads[stack.ID()].lineOf(f)), cmp.Or(s.threadName(stack), "the main thread")
			sketches = append(sketches, k)
		}
	}
	return sketches
}
