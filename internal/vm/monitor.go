package vm

import (
	"iter"
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// A Monitor singles out the code of one file, which must be compiled without the optimiser. Every
// instruction of that code is linked to opMonitored, so no other code pays for it.
//
// Invariant: monitored code is never a link of a chain, nor delegates to one that it has just made. So each of its
// generators is an object of its own from the call on, is never reused, and has a frame whenever its delegate runs.
type Monitor struct {
	File     *bytecode.File
	Dynamic  bool     // free names are looked up in the callers' frames
	Observer Observer // may be nil
}

// An Observer is told what monitored code does. It must not run Python code; it ends the run with Stop.
type Observer interface {
	// Executing comes before each instruction.
	Executing(f Frame)
	// Suspending comes as f hands v to whoever resumed it: at a yield, or because its delegate has done so.
	Suspending(f Frame, v Value)
	// Raising comes when e is raised in f, or reaches it from a callee.
	Raising(f Frame, e *object.Exception)
	// Finalizing comes before the clean-up of any object that has died.
	Finalizing(v Value)
}

func (m *Monitor) covers(p *proto) bool { return m != nil && p.Code.File == m.File }

func (vm *VM) monitored(pc *instr) *instr {
	f := vm.frame
	f.pc = pc
	if vm.Monitor.Observer != nil {
		vm.Monitor.Observer.Executing(vm.view(f))
	}
	if name := vm.view(f).DynamicName(); name != "" {
		return vm.stepDynamic(pc, name)
	}
	if pc.src.Op == bytecode.GetIter {
		switch f.in(pc.src.B).Kind() { // the unboxed cursor of these can be shown as a position in what it goes over
		case object.KindList, object.KindTuple, object.KindStr, object.KindBytes, object.KindRange:
			return vm.getIter(pc, f.regs)
		}
	}
	return vm.generic(pc)
}

func (vm *VM) monitorYield(v Value) {
	if f := vm.frame; vm.Monitor.covers(f.proto) && vm.Monitor.Observer != nil {
		vm.Monitor.Observer.Suspending(vm.view(f), v)
	}
}

func (vm *VM) monitorRaise(f *frame, e *object.Exception) {
	if vm.Monitor.covers(f.proto) && vm.Monitor.Observer != nil {
		vm.Monitor.Observer.Raising(vm.view(f), e)
	}
}

// A Frame shows the registers of a running function, or of a suspended generator, until the VM goes on.
type Frame struct {
	Function  *object.Function
	Generator *object.Generator // nil for a call, and for a fresh delegate
	PC        int               // the index of the instruction that it is at
	Depth     int               // 0 if it is suspended

	vm    *VM
	frame *frame
}

func (vm *VM) view(f *frame) Frame {
	v := Frame{Function: f.function(), PC: f.proto.index(f.pc), Depth: f.depth, vm: vm, frame: f}
	if f.exit&resumed != 0 {
		v.Generator = f.gen
	}
	return v
}

// Suspended shows an unfinished generator that has no frame.
func (vm *VM) Suspended(g *object.Generator) Frame {
	return Frame{Function: g.Func, Generator: g, PC: protoOf(g.Func).index(stateOf(g).pc), vm: vm}
}

// A Stack shows the frames of one thread, until the VM goes on.
type Stack struct {
	vm          *VM
	top, bottom *frame
}

// A StackID is the same for as long as a thread lasts.
type StackID struct{ bottom *frame }

// RunningStack returns the stack of the thread that has the turn.
func (vm *VM) RunningStack() Stack { return Stack{vm, vm.frame, vm.bottom} }

// Stacks returns the running stack, and then those of the threads that wait.
func (vm *VM) Stacks() (stacks []Stack) {
	vm.eachStack(func(s *stack) { stacks = append(stacks, Stack{vm, s.frame, s.bottom}) })
	return stacks
}

// ID tells s from the stacks of other threads.
func (s Stack) ID() StackID { return StackID{s.bottom} }

// Frames yields the frames, innermost first.
func (s Stack) Frames() iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for f := s.top; f != s.bottom && yield(s.vm.view(f)); {
			f = f.prev
		}
	}
}

// Frames yields the running thread's frames, innermost first.
func (vm *VM) Frames() iter.Seq[Frame] { return vm.RunningStack().Frames() }

// Code returns the code that f runs.
func (f Frame) Code() *bytecode.Code { return f.Function.Proto.Code }

// Register points at a register, which must be live. It is nil if a suspended generator did not keep it.
func (f Frame) Register(reg int32) *Value {
	if f.frame != nil {
		return f.frame.reg(reg)
	}
	if i := slices.Index(f.Code().Suspensions[f.Generator.State].Live, reg); i >= 0 {
		return slot(f.Generator, i)
	}
	return nil
}

// Operand returns what an instruction reads: a register or a constant.
func (f Frame) Operand(operand int32) Value { return f.frame.in(operand) }

// Locals yields the variables that exist at f's instruction.
func (f Frame) Locals() iter.Seq[*bytecode.Local] {
	return func(yield func(*bytecode.Local) bool) {
		locals, pc := f.Code().Locals, int32(f.PC)
		for i := range locals {
			if locals[i].Start <= pc && pc < locals[i].End && !yield(&locals[i]) {
				return
			}
		}
	}
}
