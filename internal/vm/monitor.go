package vm

import (
	"iter"
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// A Monitor singles out the code of one file, which must be compiled without the optimiser. Every
// instruction of that code is linked to opMonitored, so no other code pays for it.
type Monitor struct {
	File     *bytecode.File
	Dynamic  bool     // free names are looked up in the callers' frames
	Observer Observer // may be nil
}

// An Observer is told what monitored code does. It must not run Python code; it ends the run with Stop.
type Observer interface {
	// Executing comes before each instruction.
	Executing(f Frame)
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
	if pc.src.Op == bytecode.GetIter { // an unboxed cursor can be shown as a position in what it goes over
		return vm.getIter(pc, f.regs)
	}
	return vm.generic(pc)
}

func (vm *VM) monitorRaise(f *frame, e *object.Exception) {
	if vm.Monitor.covers(f.proto) && vm.Monitor.Observer != nil {
		vm.Monitor.Observer.Raising(vm.view(f), e)
	}
}

// A Frame shows the registers of a running function, or of a suspended generator, until the VM goes on.
type Frame struct {
	Function  *object.Function
	Generator *object.Generator // nil for a call, and for a fresh delegate that has not yet suspended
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

// Frames yields the frames, innermost first, with the generators that are delegating to them.
func (vm *VM) Frames() iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for f := vm.frame; f != vm.bottom && yield(vm.view(f)); f = f.prev {
			if f.exit&resumed == 0 {
				continue
			}
			for link := f.gen.Parent; link != nil; link = link.Parent {
				if !yield(vm.Suspended(link)) {
					return
				}
			}
		}
	}
}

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
