// Package arm64 encodes a lir.Program for 64-bit Arm, with nothing newer than ARMv8.0.
//
// The code never writes the stack pointer, the stack, R18, g (R28) or the frame pointer (R29), so a signal
// finds them good at every instruction. It changes the link register only during a Shade.
package arm64

import (
	"math/bits"
	"slices"

	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/jit/lir"
	"github.com/coil/coil/internal/jit/native"
)

const (
	// Go passes the five values of native.State.Call in these. Between instructions, next and reason are free.
	nextRegister, stateRegister, reasonRegister, frameRegister, fuelRegister reg = 0, 1, 2, 3, 4

	// These take operands that are in no register, and far addresses. Go's write barrier destroys all five.
	scratchA, scratchB, addressScratch reg = 16, 17, 27
	floatScratchA, floatScratchB       reg = 30, 31

	barrierResult reg = 25 // where the barrier returns its two places
	shadeReturn   reg = 26
)

var general = [...]reg{5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 19, 20, 21, 22, 23, 24, lir.StateRegister: stateRegister, lir.FrameRegister: frameRegister}

// Target is what the allocator may use.
var Target = lir.Target{Registers: 17, FloatRegisters: lir.MaxRegisters}

type assembler struct {
	encoder
	*lir.Program
	shadeRoutine, exitRoutine lir.Label
}

// Encode returns the code of p.
func Encode(p *lir.Program) lir.Code {
	a := assembler{Program: p}
	starts := a.program(false)
	if len(a.code) >= reach {
		starts = a.program(true)
	}
	a.resolve()
	return lir.Code{Bytes: a.code, Starts: starts}
}

func (a *assembler) program(isLong bool) (starts []int32) {
	a.encoder = encoder{
		code: make([]byte, 0, 8*len(a.Instrs)+512), places: slices.Repeat([]int32{-1}, a.Labels),
		fixups: make([]fixup, 0, 2*a.Labels), isLong: isLong,
	}
	a.shadeRoutine, a.exitRoutine = a.newLabel(), a.newLabel()
	starts = make([]int32, 0, len(a.Instrs)+1)
	for i := range a.Instrs {
		starts = append(starts, int32(len(a.code)))
		a.instr(&a.Instrs[i])
	}
	starts = append(starts, int32(len(a.code)))
	a.routines()
	return starts
}

func (a *assembler) instr(in *lir.Instr) {
	switch in.Op {
	case lir.Mark:
		if in.Aux == 1 {
			a.align()
		}
		a.place(in.Label)
	case lir.Move:
		a.move(in.Dst, in.A)
	case lir.Arrive:
		a.copy(general[in.Dst.Reg], nextRegister)
	case lir.Shift:
		a.add(opAdd, frameRegister, frameRegister, immediate(in.Aux))
	case lir.Address:
		a.loadAddress(general[in.Dst.Reg], in.Label)
	case lir.Compute:
		a.compute(in)
	case lir.Set:
		a.op(opSelectOrIncrement|(a.compare(in.Cond, in.A, in.B)^1)<<12, general[in.Dst.Reg], zero, zero)
	case lir.Branch:
		a.branch(in)
	case lir.Jump:
		a.jump(in.Label)
	case lir.Spend:
		a.add(opSub|setsFlags, fuelRegister, fuelRegister, immediate(1))
		if in.Label != lir.NoLabel {
			a.jumpIf(ccLess, in.Label)
		}
	case lir.IfNoFuel:
		a.add(opSub|setsFlags, zero, fuelRegister, immediate(0))
		a.jumpIf(ccLess, in.Label)
	case lir.IfMarking:
		flag, _ := native.Barrier()
		a.load(scratchA, lir.Operand{Kind: lir.Memory, Reg: lir.NoRegister, Width: 1, Value: int64(flag)})
		a.jumpOn(opJumpNotZero, scratchA, in.Label)
	case lir.Shade:
		a.load(nextRegister, in.A)
		a.copy(reasonRegister, link)
		a.refer(opJumpAndLink, a.shadeRoutine)
	case lir.Suspend:
		back := a.newLabel()
		a.loadAddress(scratchA, back)
		a.access(opStore, scratchA, inState(native.AddressOffset, 8))
		a.leave(immediate(0), in.Aux)
		a.place(back)
	case lir.Return:
		a.leave(in.A, in.Aux)
	case lir.Goto:
		address := a.inRegister(in.A, scratchA)
		a.load(nextRegister, in.C)
		a.load(frameRegister, in.B)
		a.op(opJumpTo, 0, address, 0)
	case lir.Exit:
		a.constant(nextRegister, in.Aux)
		a.constant(reasonRegister, in.A.Value)
		a.jump(a.exitRoutine)
	}
}

func immediate(n int64) lir.Operand { return lir.Operand{Kind: lir.Immediate, Value: n} }

func inState(offset int64, width uint8) lir.Operand {
	return lir.Operand{Kind: lir.Memory, Reg: lir.StateRegister, Width: width, Value: offset}
}

func (a *assembler) leave(next lir.Operand, reason int64) {
	a.load(nextRegister, next)
	a.constant(reasonRegister, reason)
	a.op(opReturn, 0, link, 0)
}

// routines emits what all Shades share, and what all Exits do.
func (a *assembler) routines() {
	// Both return addresses wait in registers that the barrier keeps: Go's in reasonRegister, the Shade's in shadeReturn.
	_, barrier := native.Barrier()
	done := a.newLabel()
	a.place(a.shadeRoutine)
	a.copy(shadeReturn, link)
	a.jumpOn(opJumpIfZero, nextRegister, done)
	a.constant(scratchA, int64(barrier))
	a.op(opCall, 0, scratchA, 0)
	a.op(opStorePair|uint32(zero)<<10, nextRegister, barrierResult, 0)
	a.place(done)
	a.copy(link, reasonRegister)
	a.op(opReturn, 0, shadeReturn, 0)

	a.place(a.exitRoutine)
	a.access(opStore, nextRegister, inState(native.ExitOffset, 4))
	a.move(inState(native.ExitOffset+4, 4), immediate(int64(a.Unit)))
	for r := range uint8(a.Used.Registers) {
		a.access(opStore, general[r], lir.SavedWord(r))
		a.logic(opTest, zero, reasonRegister, immediate(1<<r))
		a.op(opSelect|ccNotEqual<<12, scratchA, general[r], zero)
		a.access(opStore, scratchA, lir.SavedPointer(r))
	}
	for r := range uint8(a.Used.FloatRegisters) {
		a.access(opStoreFloat, reg(r), lir.SavedFloat(r))
	}
	a.leave(immediate(0), native.Exited)
}

// access emits a load or a store of r at m.
func (a *assembler) access(opcode uint32, r reg, m lir.Operand) {
	scale := uint32(bits.TrailingZeros8(m.Width))
	opcode |= scale << 30
	base, offset := stateRegister, m.Value-int64(a.State)
	if m.Reg != lir.NoRegister {
		base, offset = general[m.Reg], m.Value
	}
	switch {
	case a.accessImmediate(opcode, r, base, offset):
	case m.Reg == lir.NoRegister && offset != int64(int32(offset)):
		a.constant(addressScratch, m.Value)
		a.accessImmediate(opcode, r, addressScratch, 0)
	case offset&(1<<scale-1) == 0 && a.addImmediate(opAdd, addressScratch, base, offset&^0xfff):
		a.accessImmediate(opcode, r, addressScratch, offset&0xfff)
	default:
		a.constant(addressScratch, offset)
		a.op(opcode|registerOffset, r, base, addressScratch)
	}
}

func (a *assembler) copy(to, from reg) {
	if to != from {
		a.op(opOr, to, zero, from)
	}
}

// load puts the bits of any operand in r.
func (a *assembler) load(r reg, from lir.Operand) {
	switch {
	case from.Kind == lir.Immediate:
		a.constant(r, from.Value)
	case from.Kind == lir.Register:
		a.copy(r, general[from.Reg])
	case from.Kind == lir.FloatRegister:
		a.op(opBits, r, reg(from.Reg), 0)
	case from.Width == 4:
		a.access(opLoadSigned, r, from)
	default:
		a.access(opLoad, r, from)
	}
}

// inRegister returns the register that has v, which is scratch unless it was in one.
func (a *assembler) inRegister(v lir.Operand, scratch reg) reg {
	if v.Kind == lir.Register {
		return general[v.Reg]
	}
	a.load(scratch, v)
	return scratch
}

// orZero is inRegister, for where the register zero can be named.
func (a *assembler) orZero(v lir.Operand, scratch reg) reg {
	if v == immediate(0) {
		return zero
	}
	return a.inRegister(v, scratch)
}

// inFloat is inRegister, for a float register.
func (a *assembler) inFloat(v lir.Operand, scratch reg) reg {
	switch {
	case v.Kind == lir.FloatRegister:
		return reg(v.Reg)
	case v.Kind == lir.Memory && v.Width == 8:
		a.access(opLoadFloat, scratch, v)
	default:
		a.op(opFromBits, scratch, a.orZero(v, scratchA), 0)
	}
	return scratch
}

func (a *assembler) move(to, from lir.Operand) {
	switch {
	case to.Kind == lir.Register:
		a.load(general[to.Reg], from)
	case to.Kind == lir.FloatRegister:
		if r := a.inFloat(from, reg(to.Reg)); r != reg(to.Reg) {
			a.op(opFloatMove, reg(to.Reg), r, 0)
		}
	case from.Kind == lir.FloatRegister && to.Width == 8:
		a.access(opStoreFloat, reg(from.Reg), to)
	default:
		a.access(opStore, a.orZero(from, scratchA), to)
	}
}

// conditions has those for floats that are false when they are unordered.
var conditions = [...]uint32{
	graph.Equal: ccEqual, graph.Less: ccLess, graph.LessOrEqual: ccLessOrEqual, graph.Below: ccBelow, graph.BelowOrEqual: ccBelowOrEqual,
	graph.NoBits: ccEqual, graph.FloatEqual: ccEqual, graph.FloatLess: ccNegative, graph.FloatLessOrEqual: ccBelowOrEqual,
}

// compare sets the flags, and returns the condition that then holds just if cond does.
func (a *assembler) compare(cond graph.Cond, x, y lir.Operand) (cc uint32) {
	switch {
	case cond.IsFloat():
		a.op(opFloatCompare, 0, a.inFloat(x, floatScratchA), a.inFloat(y, floatScratchB))
	case cond&^1 == graph.NoBits:
		a.logic(opTest, zero, a.inRegister(x, scratchA), y)
	default:
		a.add(opSub|setsFlags, zero, a.inRegister(x, scratchA), y)
	}
	return conditions[cond&^1] ^ uint32(cond&1)
}

func (a *assembler) branch(in *lir.Instr) {
	switch withZero := in.B == immediate(0); {
	case withZero && in.Cond == graph.Equal:
		a.jumpOn(opJumpIfZero, a.inRegister(in.A, scratchA), in.Label)
	case withZero && in.Cond == graph.NotEqual:
		a.jumpOn(opJumpNotZero, a.inRegister(in.A, scratchA), in.Label)
	default:
		a.jumpIf(a.compare(in.Cond, in.A, in.B), in.Label)
	}
}
