package amd64

import (
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/jit/lir"
)

// extensions has, for each operation that shares its opcode, the number that goes in ModRM.
var extensions = [...]reg{
	graph.Add: 0, graph.Or: 1, graph.And: 4, graph.Sub: 5, graph.Xor: 6,
	graph.ShiftLeft: 4, graph.ShiftRightUnsigned: 5, graph.ShiftRight: 7, graph.MulHigh: 4, graph.Div: 6,
}

var floatOpcodes = [...]uint16{graph.FloatAdd: 0x0f58, graph.FloatMul: 0x0f59, graph.FloatSub: 0x0f5c, graph.FloatDiv: 0x0f5e}

func (a *assembler) compute(in *lir.Instr) {
	op, x, y := in.Arith, in.A, in.B
	commutes := op == graph.Add || op == graph.Mul || op == graph.And || op == graph.Or || op == graph.Xor
	if commutes && (y == in.Dst || x.Kind == lir.Immediate) {
		x, y = y, x
	}
	switch op {
	case graph.FloatAdd, graph.FloatSub, graph.FloatMul, graph.FloatDiv:
		r := reg(in.Dst.Reg)
		if y == in.Dst && x != y { // they are not exchanged, since the first decides which NaN results
			r = floatScratch
			defer a.loadFloat(reg(in.Dst.Reg), lir.Operand{Kind: lir.FloatRegister, Reg: uint8(r)})
		}
		a.loadFloat(r, x)
		a.op(double(floatOpcodes[op]), r, a.float(y))
	case graph.FloatSqrt:
		a.loadFloat(reg(in.Dst.Reg), x)
		a.op(double(0x0f51), reg(in.Dst.Reg), a.float(in.Dst))
	case graph.IntToFloat:
		a.op(form{opcode: 0x0f57}, reg(in.Dst.Reg), a.float(in.Dst)) // or it would wait for the register's last value
		a.op(form{0xf2, rexWide, 0x0f2a}, reg(in.Dst.Reg), a.word(x))
	case graph.FloatToInt:
		a.op(form{0xf2, rexWide, 0x0f2c}, general[in.Dst.Reg], a.float(x))
	case graph.MulHigh, graph.Div:
		a.widening(op, general[in.Dst.Reg], x, y)
	case graph.ShiftLeft, graph.ShiftRight, graph.ShiftRightUnsigned:
		a.shift(extensions[op], general[in.Dst.Reg], x, y)
	default:
		a.arithmetic(in, x, y)
	}
}

func (a *assembler) arithmetic(in *lir.Instr, x, y lir.Operand) {
	op, to, isImmediate := in.Arith, general[in.Dst.Reg], y.Kind == lir.Immediate && fits32(y.Value)
	r := to
	if y == in.Dst && x != y {
		r = ax
	}
	switch {
	case isImmediate && op == graph.Add && x.Kind == lir.Register && x != in.Dst && in.Label == lir.NoLabel:
		a.op(wide(0x8d), r, rm{general[x.Reg], true, int32(y.Value)})
	case isImmediate && op == graph.Mul:
		a.op(wide(0x69), r, a.word(x))
		a.immediate(y.Value, 4)
	case isImmediate:
		a.load(r, x)
		a.opImmediate(extensions[op], direct(r), 8, y.Value)
	case op == graph.Mul:
		a.load(r, x)
		a.op(wide(0x0faf), r, a.word(y))
	default:
		a.load(r, x)
		a.op(wide(uint16(extensions[op])<<3|3), r, a.word(y))
	}
	if in.Label != lir.NoLabel {
		a.jumpIf(ccOverflow, in.Label)
	}
	if r != to {
		a.op(wide(0x8b), to, direct(r))
	}
}

func (a *assembler) shift(which, to reg, x, by lir.Operand) {
	if by.Kind == lir.Immediate {
		a.load(to, x)
		a.op(wide(0xc1), which, direct(to))
		a.immediate(by.Value, 1)
		return
	}
	a.load(ax, x)
	a.load(cx, by)
	a.op(wide(0xd3), which, direct(ax))
	a.op(wide(0x8b), to, direct(ax))
}

// widening is a product or a quotient that takes dx as well as ax. Meanwhile dx is kept in floatScratch.
func (a *assembler) widening(op graph.Op, to reg, x, y lir.Operand) {
	a.load(ax, x)
	a.load(cx, y)
	keeps := to != dx && a.Used.Registers == Target.Registers // dx is given out last
	if keeps {
		a.op(form{0x66, rexWide, 0x0f6e}, floatScratch, direct(dx))
	}
	result := dx
	if op == graph.Div {
		result = ax
		a.constant(dx, 0)
	}
	a.op(wide(0xf7), extensions[op], direct(cx))
	a.op(wide(0x8b), to, direct(result))
	if keeps {
		a.op(form{0x66, rexWide, 0x0f7e}, floatScratch, direct(dx))
	}
}
