package vm

import (
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file has frame objects. A frame gets one when a script or a traceback asks, and until then pays
// nothing. The object points at the frame, or at its generator while that is suspended, and is brought
// up to date when it is read and when the function ends.

func (p *proto) place(pc *instr) object.Place {
	return object.Place{Code: p.Code, Globals: p.Globals, Origin: &p.Code.Origins[p.index(pc)]}
}

// outermost returns the place in the frame's own function that leads to one in an inlined function.
func outermost(place object.Place) object.Place {
	for place.Origin.Inline != bytecode.None {
		place.Origin = &place.Code.Inlines[place.Origin.Inline].Call
	}
	return place
}

func (f *frame) attach(o *object.Frame) {
	f.object, o.Activation = o, f
	f.exit |= hasObject
}

func (vm *VM) objectOf(f *frame) *object.Frame {
	if f.exit&hasObject == 0 {
		f.attach(vm.NewFrame(outermost(f.proto.place(f.pc))))
	}
	return f.object
}

// inlinedObject makes the frame object of an inlined function that f is in. It is a snapshot.
func (vm *VM) inlinedObject(f *frame, origin *bytecode.Origin) *object.Frame {
	o := vm.NewFrame(object.Place{Code: f.proto.Code, Globals: f.proto.Globals, Origin: origin})
	f.copyVariables(o)
	f.leaveVariablesTo(o)
	if call := &o.Code.Inlines[origin.Inline].Call; call.Inline != bytecode.None {
		o.Back = vm.inlinedObject(f, call) // as deep as inlining goes
	} else {
		o.Back = vm.objectOf(f)
	}
	return o
}

// innermostObject returns the frame object of the function, inlined or not, that f is in.
func (vm *VM) innermostObject(f *frame) *object.Frame {
	switch {
	case f.proto == &noCode:
		return nil
	case f.origin().Inline != bytecode.None:
		return vm.inlinedObject(f, f.origin())
	}
	return vm.objectOf(f)
}

// callerObject returns the frame object of what called, or delegates to, the function of f.
func (vm *VM) callerObject(f *frame) *object.Frame {
	if f.exit&resumed != 0 && f.gen.Parent != nil {
		return vm.suspendedObject(f.gen.Parent)
	}
	return vm.innermostObject(f.prev)
}

func (vm *VM) suspendedObject(g *object.Generator) *object.Frame {
	x := g.Extra(&vm.Thread)
	if x.Frame == nil {
		vm.frame.disownNext() // restore must attach it
		x.Frame = vm.NewFrame(protoOf(g.Func).place(stateOf(g).pc))
		x.Frame.Activation = g
	}
	return x.Frame
}

// running returns the frame that runs a link of root's chain, or nil.
func (vm *VM) running(link *object.Generator) (found *frame) {
	for link.Parent != nil {
		link = link.Parent
	}
	if link.Status == object.Running {
		vm.eachStack(func(s *stack) {
			for f := s.frame; f != s.bottom && found == nil; f = f.prev {
				if f.exit&resumed != 0 && f.root == link {
					found = f
				}
			}
		})
	}
	return found
}

// Frame implements object.Engine.
func (vm *VM) Frame(depth int) *object.Frame {
	for f := vm.frame; f != vm.bottom; f = f.prev {
		vm.Fuel--
		origin := f.origin()
		for ; origin.Inline != bytecode.None && depth > 0; depth-- {
			origin = &f.proto.Code.Inlines[origin.Inline].Call
		}
		if origin.Inline != bytecode.None {
			return vm.inlinedObject(f, origin)
		}
		if depth--; depth < 0 {
			return vm.objectOf(f)
		}
		if f.exit&resumed == 0 {
			continue
		}
		for link := f.gen.Parent; link != nil; link = link.Parent {
			if depth--; depth < 0 {
				return vm.suspendedObject(link)
			}
		}
	}
	return nil
}

// FrameOf implements object.Engine.
func (vm *VM) FrameOf(g *object.Generator) *object.Frame {
	if f := vm.running(g); f != nil && f.gen == g {
		return vm.objectOf(f)
	}
	return vm.suspendedObject(g)
}

// Refresh implements object.Engine.
func (vm *VM) Refresh(o *object.Frame, part object.FramePart) {
	o.Shown = true
	switch a := o.Activation.(type) {
	case *frame:
		o.Place = outermost(a.proto.place(a.shown()))
		switch part {
		case object.FrameCaller:
			o.Back = vm.callerObject(a)
		case object.FrameVariables:
			a.copyVariables(o)
			a.disown()
		}
	case *object.Generator:
		o.Place, o.Back = outermost(protoOf(a.Func).place(stateOf(a).pc)), nil
		if part == object.FrameVariables {
			copySlots(a, o)
			disownAll(savedHoldings(a))
		} else if f := vm.running(a); f != nil && a.Parent != nil {
			o.Back = vm.suspendedObject(a.Parent)
		} else if f != nil {
			o.Back = vm.innermostObject(f.prev)
		}
	}
}

// copyVariables fills in the variables that are sure to hold their own values.
func (f *frame) copyVariables(o *object.Frame) {
	code, pc := f.proto.Code, int32(f.proto.index(f.pc))
	if len(code.Locals) > 0 {
		valid, inline, variables := f.proto.bindings().Valid(int(pc)), o.Origin.Inline, o.Variables[:len(code.Locals)]
		for i := range code.Locals {
			if local := &code.Locals[i]; valid.Has(local.Reg) && local.Inline == inline && local.Start <= pc && pc < local.End {
				variables[i] = unlessLent(*f.reg(local.Reg))
			} else if !variables[i].IsNothing() {
				variables[i] = nothing
			}
		}
	}
	o.Variables[len(code.Locals)] = unlessLent(*f.reg(-1))
	if len(o.Variables) > len(code.Locals)+1 {
		o.Variables[len(code.Locals)+1] = *f.reg(0)
	}
}

// unlessLent returns v, or nothing in place of a function that will be recycled.
func unlessLent(v Value) Value {
	if v.IsNothing() || v.IsLent() {
		return nothing
	}
	return v
}

func copySlots(g *object.Generator, o *object.Frame) {
	p := protoOf(g.Func)
	pc, kept := int32(p.index(stateOf(g).pc)), p.Code.Suspensions[g.State].Live
	for i, local := range p.Code.Locals {
		o.Variables[i] = nothing
		if at := slices.Index(kept, local.Reg); at >= 0 && local.Start <= pc && pc < local.End {
			o.Variables[i] = *slot(g, at)
		}
	}
	o.Variables[len(p.Code.Locals)] = g.Func.Value()
}

// detachObject leaves the frame object of f, which is ending, with the last word. Whoever keeps the
// object keeps the variables.
func (vm *VM) detachObject(f *frame) {
	o := f.object
	o.Place = outermost(f.proto.place(f.pc))
	f.copyVariables(o)
	if o.Back = nil; o.Shown && f.proto.Code.Flags&bytecode.Resumable == 0 {
		o.Back = vm.callerObject(f)
	}
	f.leaveVariablesTo(o)
	f.object, o.Activation = nil, nil
	f.exit &^= hasObject
}

// record adds f to e's traceback, at a place in its own function or in one that is inlined.
func (vm *VM) record(f *frame, e *object.Exception, origin *bytecode.Origin) {
	place, inner := object.Place{Code: f.proto.Code, Globals: f.proto.Globals, Origin: origin}, e.Traceback
	// The signals of iteration are raised too often, and kept too seldom, for their frames to be worth it.
	if cls := e.Type(); f.exit&hasObject == 0 && (cls == object.StopIteration || cls == object.GeneratorExit || cls == object.StopAsyncIteration) {
		e.Traceback = vm.NewTraceback(inner, place)
		return
	}
	switch {
	case origin.Inline != bytecode.None:
		e.Traceback = vm.NewTracebackWithFrame(inner, place)
		f.copyVariables(e.Traceback.Frame)
		f.leaveVariablesTo(e.Traceback.Frame)
	case f.exit&hasObject == 0:
		e.Traceback = vm.NewTracebackWithFrame(inner, place)
		f.attach(e.Traceback.Frame)
	default:
		e.Traceback = vm.NewTraceback(inner, place)
		e.Traceback.Frame = f.object
	}
	if inner != nil && inner.Frame != nil && inner.Frame.Back == nil && inner.Frame.Activation == nil &&
		inner.Frame != e.Traceback.Frame && inner.Code.Flags&bytecode.Resumable == 0 && e.Unwinding {
		inner.Frame.Back = e.Traceback.Frame
	}
}
