// Package amd64 encodes a lir.Program for x86-64, with nothing newer than SSE2.
package amd64

import (
	"slices"

	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/jit/lir"
	"github.com/coil/coil/internal/jit/native"
)

// Go passes the five values of native.State.Call in these. Two of them are scratch, as is floatScratch.
// An operand that needs one for a far address gets reasonRegister, unless it says otherwise.
const (
	nextRegister, stateRegister, reasonRegister, frameRegister, fuelRegister = ax, bx, cx, di, si

	floatScratch reg = 14 // Go keeps 15 zero
)

var general = [...]reg{r8, r9, r10, r11, r12, r13, r15, dx, lir.StateRegister: stateRegister, lir.FrameRegister: frameRegister}

// Target is what the allocator may use.
var Target = lir.Target{Registers: 8, FloatRegisters: 14}

type assembler struct {
	encoder
	*lir.Program
	shadeRoutine, exitRoutine lir.Label
}

// Encode returns the code of p.
func Encode(p *lir.Program) lir.Code {
	a := assembler{encoder: encoder{code: make([]byte, 0, 8*len(p.Instrs)+256), places: slices.Repeat([]int32{-1}, p.Labels)}, Program: p}
	a.fixups = make([]fixup, 0, 2*p.Labels)
	a.shadeRoutine, a.exitRoutine = a.newLabel(), a.newLabel()
	starts := make([]int32, 0, len(p.Instrs)+1)
	for i := range p.Instrs {
		starts = append(starts, int32(len(a.code)))
		a.instr(&p.Instrs[i])
	}
	starts = append(starts, int32(len(a.code)))
	a.routines()
	a.resolve()
	return lir.Code{Bytes: a.code, Starts: starts}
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
		a.op(wide(0x8b), general[in.Dst.Reg], direct(nextRegister))
	case lir.Shift:
		a.opImmediate(0, direct(frameRegister), 8, in.Aux)
	case lir.Address:
		a.loadAddress(general[in.Dst.Reg], in.Label)
	case lir.Compute:
		a.compute(in)
	case lir.Set:
		a.set(in)
	case lir.Branch:
		a.branch(in)
	case lir.Jump:
		a.jump(in.Label)
	case lir.Spend:
		if a.opImmediate(5, direct(fuelRegister), 8, 1); in.Label != lir.NoLabel {
			a.jumpIf(ccLess, in.Label)
		}
	case lir.IfNoFuel:
		a.op(wide(0x85), fuelRegister, direct(fuelRegister))
		a.jumpIf(ccSign, in.Label)
	case lir.IfMarking:
		flag, _ := native.Barrier()
		a.opImmediate(7, a.memory(lir.Operand{Reg: lir.NoRegister, Value: int64(flag)}), 1, 0)
		a.jumpIf(ccEqual^1, in.Label)
	case lir.Shade:
		a.load(ax, in.A)
		a.bytes(0xe8)
		a.refer(a.shadeRoutine)
	case lir.Suspend:
		back := a.newLabel()
		a.loadAddress(ax, back)
		a.op(wide(0x89), ax, rm{stateRegister, true, int32(native.AddressOffset)})
		a.leave(immediate(0), in.Aux)
		a.place(back)
	case lir.Return:
		a.leave(in.A, in.Aux)
	case lir.Goto:
		a.load(nextRegister, in.C)
		a.load(frameRegister, in.B)
		a.op(form{opcode: 0xff}, 4, a.word(in.A))
	case lir.Exit:
		a.constant(ax, in.Aux)
		a.constant(cx, in.A.Value)
		a.jump(a.exitRoutine)
	}
}

func immediate(n int64) lir.Operand { return lir.Operand{Kind: lir.Immediate, Value: n} }

func (a *assembler) leave(next lir.Operand, reason int64) {
	a.load(nextRegister, next)
	a.constant(reasonRegister, reason)
	a.bytes(0xc3)
}

// routines emits what all Shades share, and what all Exits do.
func (a *assembler) routines() {
	_, barrier := native.Barrier()
	done := a.newLabel()
	a.place(a.shadeRoutine)
	a.op(wide(0x85), ax, direct(ax))
	a.jumpIf(ccEqual, done)
	a.bytes(0x41, 0x53) // push r11, in which the barrier returns its two places; it keeps the other general registers
	a.constant(cx, int64(barrier))
	a.op(form{opcode: 0xff}, 2, direct(cx))
	a.op(wide(0x89), ax, rm{r11, true, 0})
	a.op(wide(0xc7), 0, rm{r11, true, 8})
	a.immediate(0, 4)
	a.bytes(0x41, 0x5b)
	a.place(done)
	a.bytes(0xc3)

	a.place(a.exitRoutine)
	a.op(sized(0x88, 4), ax, rm{stateRegister, true, int32(native.ExitOffset)})
	a.op(sized(0xc6, 4), 0, rm{stateRegister, true, int32(native.ExitOffset) + 4})
	a.immediate(int64(a.Unit), 4)
	for r := range uint8(a.Used.Registers) {
		from := lir.Operand{Kind: lir.Register, Reg: r}
		a.move(lir.SavedWord(r), from)
		a.constant(ax, 0)
		a.op(form{opcode: 0xd1}, 5, direct(cx))
		a.op(wide(0x0f40|ccBelow), ax, direct(general[r])) // if the bit that was shifted out is set
		a.op(wide(0x89), ax, a.memory(lir.SavedPointer(r)))
	}
	for r := range uint8(a.Used.FloatRegisters) {
		a.move(lir.SavedFloat(r), lir.Operand{Kind: lir.FloatRegister, Reg: r})
	}
	a.leave(immediate(0), native.Exited)
}

// constant loads n, and leaves the flags as they are.
func (a *assembler) constant(r reg, n int64) {
	switch near := n - int64(a.State); {
	case n == int64(uint32(n)):
		if r >= r8 {
			a.bytes(0x41)
		}
		a.bytes(0xb8 | byte(r&7))
		a.immediate(n, 4)
	case fits32(n):
		a.op(wide(0xc7), 0, direct(r))
		a.immediate(n, 4)
	case fits32(near):
		a.op(wide(0x8d), r, rm{stateRegister, true, int32(near)})
	default:
		a.bytes(rexWide|byte(r>>3), 0xb8|byte(r&7))
		a.immediate(n, 8)
	}
}

func (a *assembler) memory(m lir.Operand) rm {
	switch near := m.Value - int64(a.State); {
	case m.Reg != lir.NoRegister && fits32(m.Value):
		return rm{general[m.Reg], true, int32(m.Value)}
	case m.Reg != lir.NoRegister:
		panic("amd64: an offset is too large")
	case fits32(near):
		return rm{stateRegister, true, int32(near)}
	case fits32(m.Value):
		return rm{absolute, true, int32(m.Value)}
	}
	a.constant(cx, m.Value)
	return rm{cx, true, 0}
}

// load puts the bits of any operand in r.
func (a *assembler) load(r reg, from lir.Operand) {
	switch from.Kind {
	case lir.Immediate:
		a.constant(r, from.Value)
	case lir.Register:
		if general[from.Reg] != r {
			a.op(wide(0x8b), r, direct(general[from.Reg]))
		}
	case lir.FloatRegister:
		a.op(form{0x66, rexWide, 0x0f7e}, reg(from.Reg), direct(r))
	default:
		a.op([...]form{1: {opcode: 0x0fb6}, 2: {opcode: 0x0fb7}, 4: wide(0x63), 8: wide(0x8b)}[from.Width], r, a.memory(from))
	}
}

// word returns an operand as 64 bits in a register or in memory. It may use cx.
func (a *assembler) word(v lir.Operand) rm {
	switch {
	case v.Kind == lir.Register:
		return direct(general[v.Reg])
	case v.Kind == lir.Memory && v.Width == 8:
		return a.memory(v)
	}
	a.load(cx, v)
	return direct(cx)
}

// inRegister returns the register that has v, which is ax unless it was in one.
func (a *assembler) inRegister(v lir.Operand) reg {
	if v.Kind == lir.Register {
		return general[v.Reg]
	}
	a.load(ax, v)
	return ax
}

func (a *assembler) float(v lir.Operand) rm {
	if v.Kind == lir.FloatRegister {
		return direct(reg(v.Reg))
	}
	return a.memory(v)
}

func (a *assembler) loadFloat(r reg, from lir.Operand) {
	switch {
	case from.Kind == lir.FloatRegister:
		if reg(from.Reg) != r {
			a.op(form{opcode: 0x0f28}, r, direct(reg(from.Reg)))
		}
	case from.Kind == lir.Memory && from.Width == 8:
		a.op(double(0x0f10), r, a.memory(from))
	default:
		a.op(form{0x66, rexWide, 0x0f6e}, r, direct(a.inRegister(from)))
	}
}

func (a *assembler) move(to, from lir.Operand) {
	switch {
	case to.Kind == lir.Register:
		a.load(general[to.Reg], from)
	case to.Kind == lir.FloatRegister:
		a.loadFloat(reg(to.Reg), from)
	case from.Kind == lir.FloatRegister && to.Width == 8:
		a.op(double(0x0f11), reg(from.Reg), a.memory(to))
	case from.Kind == lir.Immediate && (fits32(from.Value) || to.Width < 8):
		a.op(sized(0xc6, to.Width), 0, a.memory(to))
		a.immediate(from.Value, min(to.Width, 4))
	default:
		r := a.inRegister(from)
		a.op(sized(0x88, to.Width), r, a.memory(to))
	}
}

var wordConditions = [...]byte{
	graph.Equal: ccEqual, graph.Less: ccLess, graph.LessOrEqual: ccLessOrEqual, graph.Below: ccBelow, graph.BelowOrEqual: ccBelowOrEqual, graph.NoBits: ccEqual,
}

// compare sets the flags, and returns the condition that then holds just if cond does. For the equality of floats,
// the parity flag must be looked at too.
func (a *assembler) compare(cond graph.Cond, x, y lir.Operand) (cc byte) {
	base, negated := cond&^1, byte(cond&1)
	if cond.IsFloat() {
		r := floatScratch // y > x, unlike x < y, is false if they are unordered
		if y.Kind == lir.FloatRegister {
			r = reg(y.Reg)
		}
		a.loadFloat(r, y)
		a.op(form{prefix: 0x66, opcode: 0x0f2e}, r, a.float(x))
		return [...]byte{ccEqual, ccAbove, ccAboveOrEqual}[(base-graph.FloatEqual)/2] ^ negated
	}
	isTest, isImmediate := base == graph.NoBits, y.Kind == lir.Immediate && fits32(y.Value)
	// A narrow field compares as it would once extended, if both sides are within its positive range or it is signed.
	inPlace := x.Kind == lir.Memory && (x.Width >= 4 || uint64(y.Value) < 1<<(8*x.Width) && base != graph.Less && base != graph.LessOrEqual)
	switch {
	case isImmediate && inPlace && isTest:
		a.op(sized(0xf6, x.Width), 0, a.memory(x))
		a.immediate(y.Value, min(x.Width, 4))
	case isImmediate && inPlace:
		a.opImmediate(7, a.memory(x), x.Width, y.Value)
	case isImmediate && isTest:
		a.op(wide(0xf7), 0, direct(a.inRegister(x)))
		a.immediate(y.Value, 4)
	case isImmediate && y.Value == 0:
		r := a.inRegister(x)
		a.op(wide(0x85), r, direct(r))
	case isImmediate:
		a.opImmediate(7, direct(a.inRegister(x)), 8, y.Value)
	case isTest:
		r := a.inRegister(x)
		a.op(wide(0x85), r, a.word(y))
	case x.Kind == lir.Memory && x.Width == 8:
		r := a.inRegister(y)
		a.op(wide(0x39), r, a.memory(x))
	default:
		r := a.inRegister(x)
		a.op(wide(0x3b), r, a.word(y))
	}
	return wordConditions[base] ^ negated
}

func (a *assembler) branch(in *lir.Instr) {
	cc, unordered := a.compare(in.Cond, in.A, in.B), in.Label
	if in.Cond == graph.FloatEqual {
		unordered = a.newLabel()
		defer a.place(unordered)
	}
	if in.Cond&^1 == graph.FloatEqual {
		a.jumpIf(ccParity, unordered)
	}
	a.jumpIf(cc, in.Label)
}

func (a *assembler) set(in *lir.Instr) {
	a.op(form{opcode: 0x0f90 | uint16(a.compare(in.Cond, in.A, in.B))}, 0, direct(ax))
	switch in.Cond {
	case graph.FloatEqual:
		a.op(form{opcode: 0x0f90 | ccParity ^ 1}, 0, direct(cx))
		a.op(form{opcode: 0x22}, ax, direct(cx))
	case graph.FloatNotEqual:
		a.op(form{opcode: 0x0f90 | ccParity}, 0, direct(cx))
		a.op(form{opcode: 0x0a}, ax, direct(cx))
	}
	a.op(form{opcode: 0x0fb6}, general[in.Dst.Reg], direct(ax))
}
