package arm64

import (
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/jit/lir"
)

var opcodes = [...]uint32{
	graph.Add: opAdd, graph.Sub: opSub, graph.Mul: opMul, graph.MulHigh: opMulHigh, graph.Div: opDiv,
	graph.And: opAnd, graph.Or: opOr, graph.Xor: opXor,
	graph.ShiftLeft: opLeft, graph.ShiftRight: opRightSigned, graph.ShiftRightUnsigned: opRight,
	graph.FloatAdd: opFloatAdd, graph.FloatSub: opFloatSub, graph.FloatMul: opFloatMul, graph.FloatDiv: opFloatDiv,
}

func (a *assembler) compute(in *lir.Instr) {
	switch to := reg(in.Dst.Reg); in.Arith {
	case graph.FloatAdd, graph.FloatSub, graph.FloatMul, graph.FloatDiv:
		a.op(opcodes[in.Arith], to, a.inFloat(in.A, floatScratchA), a.inFloat(in.B, floatScratchB))
	case graph.FloatSqrt:
		a.op(opFloatSqrt, to, a.inFloat(in.A, floatScratchA), 0)
	case graph.IntToFloat:
		a.op(opIntToFloat, to, a.inRegister(in.A, scratchA), 0)
	case graph.FloatToInt:
		a.op(opFloatToInt, general[to], a.inFloat(in.A, floatScratchA), 0)
	default:
		a.arithmetic(in)
	}
}

func (a *assembler) arithmetic(in *lir.Instr) {
	op, first, y := in.Arith, in.A, in.B
	if first.Kind == lir.Immediate && (op == graph.Add || op == graph.And || op == graph.Or || op == graph.Xor) {
		first, y = y, first
	}
	to, x, isChecked := general[in.Dst.Reg], a.inRegister(first, scratchA), in.Label != lir.NoLabel
	switch {
	case isChecked && op == graph.Mul: // the product fits if its high half is just the sign of its low half
		by := a.inRegister(y, scratchB)
		a.op(opMulHighSigned, addressScratch, x, by)
		a.op(opMul, to, x, by)
		a.op(opSub|setsFlags|signOfLast, zero, addressScratch, to)
		a.jumpIf(ccNotEqual, in.Label)
	case isChecked:
		a.add(opcodes[op]|setsFlags, to, x, y)
		a.jumpIf(ccOverflow, in.Label)
	case op == graph.Add || op == graph.Sub:
		a.add(opcodes[op], to, x, y)
	case op == graph.And || op == graph.Or || op == graph.Xor:
		a.logic(opcodes[op], to, x, y)
	case y.Kind == lir.Immediate && op >= graph.ShiftLeft:
		a.shift(op, to, x, uint32(y.Value&63))
	default:
		a.op(opcodes[op], to, x, a.inRegister(y, scratchB))
	}
}

// add emits opAdd or opSub.
func (a *assembler) add(opcode uint32, to, x reg, y lir.Operand) {
	if y.Kind != lir.Immediate || !a.addImmediate(opcode, to, x, y.Value) {
		a.op(opcode, to, x, a.inRegister(y, scratchB))
	}
}

// logic emits opAnd, opOr, opXor or opTest.
func (a *assembler) logic(opcode uint32, to, x reg, y lir.Operand) {
	if y.Kind != lir.Immediate || !a.logicImmediate(opcode, to, x, y.Value) {
		a.op(opcode, to, x, a.orZero(y, scratchB))
	}
}

// shift emits a shift by a constant, which is the move of a field: a rotation to the right, and the field's top bit.
func (a *assembler) shift(op graph.Op, to, x reg, by uint32) {
	opcode, rotation, top := uint32(opField), by, uint32(63)
	switch op {
	case graph.ShiftLeft:
		rotation, top = -by&63, 63-by
	case graph.ShiftRight:
		opcode = opFieldSigned
	}
	a.op(opcode|rotation<<16|top<<10, to, x, 0)
}
