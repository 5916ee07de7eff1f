package trace

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/live"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/vm"
)

const globalsID = "globals"

// snapshot gives a step its boxes: those of a stack up to top, of the other threads, and of what they lead to.
func (r *Recorder) snapshot(step *Step, stack vm.Stack, top vm.Frame, leaving *variable) {
	s := newSurvey(r)
	for _, other := range r.vm.Stacks() {
		for f := range other.Frames() {
			if other.ID() != stack.ID() || f.Depth <= top.Depth {
				s.running[f.Generator] = true
			}
		}
	}
	frames := slices.DeleteFunc(r.tracedFrames(stack), func(f vm.Frame) bool { return f.Depth > top.Depth })
	if step.Depth = len(frames); len(frames) > 1 {
		step.Caller = lineOf(frames[1])
	}
	task := taskOf(stack, top)
	if step.Within = r.threadName(stack); !task.IsNothing() {
		step.Within = r.names.show(task)
	}
	r.followTasks(task, frames)

	own := s.sketchStack(step, r.threads[stack.ID()], frames, leaving)
	waiting := s.sketchWaiting(stack)
	if step.Event == "call" {
		delete(r.before, sketchKey{id: own[len(own)-1].ID}) // that was the frame of an earlier call
	}
	s.explore(slices.Concat(own, waiting))
	d := newDrawing(s, step)
	step.Frames, step.Waiting = d.drawAll(own), d.drawAll(waiting)
	d.drawObjects()
	r.before = s.sketches
}

func lineOf(f vm.Frame) int { return int(f.Code().Origins[f.PC].Line) }

// sketchStack returns the globals and then the frames, outermost first. The top level has no frame but the globals.
func (s *survey) sketchStack(step *Step, t *thread, frames []vm.Frame, leaving *variable) []*sketch {
	globals := &sketch{Box: Box{ID: globalsID, Kind: "globals", Title: "globals"}}
	s.addNames(globals, frames[0].Function.Proto.Globals)
	sketches, hidden := []*sketch{globals}, len(frames)-maxFrames
	for i := range frames {
		f, isTop := frames[len(frames)-1-i], i == len(frames)-1
		switch {
		case f.Code() == s.code:
			s.addVariables(globals, f, isTop && step.Event == "line")
		case i <= outerFrames || i > outerFrames+hidden:
			k := s.sketchFrame(t, f, isTop && step.Event == "line")
			if sketches = append(sketches, k); isTop {
				k.State = fmt.Sprint("line ", step.Line)
			}
		case i == outerFrames+1:
			sketches = append(sketches, &sketch{Box: Box{ID: "frames", Kind: "frame", Title: "… " + count(hidden, "more frame")}})
		}
	}
	if leaving != nil {
		sketches[len(sketches)-1].add(*leaving)
	}
	return sketches
}

func (s *survey) sketchFrame(t *thread, f vm.Frame, before bool) *sketch {
	k := &sketch{Box: Box{ID: t.frameID(s.names, f), Kind: "frame", Title: clip(f.Code().Name), State: fmt.Sprint("line ", lineOf(f))}}
	k.generator = f.Generator
	s.addVariables(k, f, before)
	return k
}

// addVariables adds f's variables. With before, f has not begun its instruction.
func (s *survey) addVariables(k *sketch, f vm.Frame, before bool) {
	code := f.Code()
	if f.Generator != nil {
		k.add(variable{name: "(runs)", value: f.Generator.Value()})
	}
	if code.Flags&bytecode.ClassBody != 0 {
		if names, ok := object.As[object.Dict](*f.Register(0)); ok {
			s.addNames(k, names)
		}
	}
	for local := range f.Locals() {
		if v := f.Register(local.Reg); !v.IsNothing() && !isImplicit(local.Name) {
			k.add(variable{name: local.Name, value: *v, note: s.notes.local(code, local.Name, lineOf(f))})
		}
	}
	if !s.Dynamic {
		s.addCaptures(k, f.Function, "free")
	}
	if s.live[code] == nil {
		s.live[code] = bytecode.Liveness(code)
	}
	in := code.Instrs[f.PC]
	delegates := in.Op == bytecode.YieldFrom && !before
	for reg := range s.live[code].In(f.PC).All() {
		isNamespace := reg == 0 && code.Flags&(bytecode.TopLevel|bytecode.ClassBody) != 0
		if code.LocalAt(reg, f.PC) != nil || isNamespace || delegates && reg == in.B || !before && !s.live[code].Across(f.PC).Has(reg) {
			continue
		}
		v := *f.Register(reg)
		if v.IsNothing() || v.Kind() == object.KindCell || v.Kind() == object.KindBoundMethod {
			continue
		}
		if held := s.held(f, reg, v); held.name == iteratorName || s.names.hasBox(v) {
			k.add(held)
		}
	}
	if delegates {
		v := s.names.delegate(*f.Register(in.B))
		if v.name = "(awaits)"; in.X == bytecode.DelegateIterable {
			v.name = "(yields from)"
		}
		k.add(v)
	}
}

const iteratorName = "(iterator)"

// held describes v, which is in a register of f, whether or not that is a variable's.
func (s *survey) held(f vm.Frame, reg int32, v object.Value) variable {
	held := variable{value: v}
	name := live.Describe(f.Code(), f.PC, reg)
	switch kind := v.Kind(); {
	case name == "(delegate)":
		held = s.names.delegate(v)
	case name != iteratorName:
	case kind == object.KindList || kind == object.KindTuple || kind == object.KindBytes: // a loop keeps its position beside the sequence
		held.mark = at(int(*v.Word()))
	case kind == object.KindStr:
		held.mark = at(utf8.RuneCountInString(v.Str().String()[:*v.Word()]))
	}
	held.name = name
	return held
}

func at(position int) string { return fmt.Sprint("at ", position) }

// addNames adds the names in a namespace.
func (s *survey) addNames(k *sketch, names *object.Dict) {
	room, seen := s.allow(names.Len(), entryCost), 0
	for key, v := range names.All() {
		if seen++; seen > room {
			k.unread += names.Len() - room
			return
		}
		name, _ := key.AsString()
		// Libraries keep their records of a class under names such as __dataclass_fields__ and _member_map_.
		isRecord := k.Kind == "data" && strings.HasPrefix(name, "_") && (strings.HasSuffix(name, "_") || name == "_abc_impl") && !s.names.runsScript(v)
		if !isImplicit(name) && !isRecord {
			k.add(variable{name: name, value: v})
		}
	}
}

func (s *survey) addCaptures(k *sketch, f *object.Function, mark string) {
	code := f.Proto.Code
	for i, c := range code.Captures {
		v := variable{name: c.Name, value: f.Captures()[i], mark: mark, note: s.notes.capture(code, i)}
		if mark == "" && v.note != nil && v.note.Tag == copied {
			v.mark = copied
		}
		if !isImplicit(c.Name) {
			k.add(v)
		}
	}
}
