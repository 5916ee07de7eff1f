package vm

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file makes superinstructions.

// pairs lists the superinstructions that any two instrs of the right forms make.
var pairs = func() (list []opcode) {
	for op, info := range opcodes {
		if info.second != opGeneric {
			list = append(list, opcode(op))
		}
	}
	return list
}()

// fuse lets the instrs before instr i do its work too, where they can.
func (l *linker) fuse(i int) {
	if i > 0 {
		l.fuseTwo(&l.instrs[i-1], l.pc)
	}
	if i > 1 {
		fuseThree(&l.instrs[i-2], &l.instrs[i-1], l.pc)
	}
	if i > 2 {
		skipReload(&l.instrs[i-3], l.pc)
	}
}

func (l *linker) fuseTwo(first, second *instr) {
	for _, pair := range pairs {
		if first.op == opcodes[pair].first && second.op == opcodes[pair].second && first.b != constant {
			first.op = pair
			return
		}
	}
	switch isCall := first.src.Op.IsCall(); {
	case first.op == opLoadShared && second.op == opReturn && first.a == second.a:
		first.op = opReturnShared
	case first.op == opBuildTuple && mayLookUp(second.src):
		first.op = opBuildKey
	case first.op == opBuildTuple && second.op == opReturn && first.a == second.a:
		first.op = opBuildTupleReturn
	case first.src.Op == bytecode.CallSuper && second.src.Op == bytecode.LoadMethod && first.a == second.b && second.a == second.b:
		first.op = opSuperMethod
	case isCall && second.src.Op == bytecode.Unpack:
		result, in := first.src.A, second.src
		if result == in.B && result == first.src.B && in.A <= result+1 &&
			(in.A <= result && result < in.A+in.C || !l.isLive(l.index(second)+1, result)) {
			first.use = unpacked
		}
	case isCall && second.op == opYieldFrom && first.src.X&bytecode.FeedsDelegate != 0 && first.a == second.b:
		first.use = delegatedTo + resultUse(second.variant)
	}
}

func fuseThree(first, second, third *instr) {
	if first.op == opMove2 && second.op == opMoveCall {
		first.op = opMove2Call
	}
	if first.op != opLoadShared || third.op != opStoreShared || first.b != third.a || first.a != third.b || second.a != first.a {
		return
	}
	switch {
	case second.op == opBump:
		first.op, first.k = opBumpShared, object.Int(second.c)
	case second.op == opAddTo && second.c != first.a:
		first.op = opAddShared
	case second.op == opSub && second.a == second.b && second.c != first.a:
		first.op = opSubShared
	default:
		return
	}
	first.c = 3 * instrSize
}

// skipReload lets the update of a shared variable pass over a load of what it has just left in its register.
func skipReload(update, load *instr) {
	isUpdate := update.op == opAddShared || update.op == opSubShared || update.op == opBumpShared
	if isUpdate && load.src.Op == bytecode.LoadShared && load.a == update.a && load.b == update.b {
		update.c += instrSize
	}
}

// longestFusion is the most instructions that one instr executes.
const longestFusion = 4

// unfuse has pc execute only its own instruction, for good.
func (pc *instr) unfuse() {
	if first := opcodes[pc.form()].first; first != opGeneric {
		pc.become(first)
	}
	switch {
	case pc.src.Op == bytecode.BuildSlice, pc.use == unpacked && pc.src.Op.IsCall():
		pc.use = kept
	case pc.form() == opSuperMethod:
		pc.become(opGeneric)
	}
}
