package vm

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// fuse lets first do the work of second too, where one instr can.
func (l *linker) fuse(first, second *instr) {
	isCall := func(in *bytecode.Instr) bool { return in.Op >= bytecode.Call && in.Op <= bytecode.CallForward }
	switch {
	case first.op == opMove && second.op == opMove:
		first.op = opMove2
	case first.op == opMove && second.op == opConst:
		first.op = opMoveConst
	case first.op == opMove && second.op == opCall:
		first.op = opMoveCall
	case first.op == opLoadCapture && second.op == opMove:
		first.op = opLoadCaptureMove
	case first.op == opLoadShared && second.op == opReturn && first.a == second.a:
		first.op = opReturnShared
	case first.op == opBuildTuple && mayLookUp(second.src):
		first.op = opBuildKey
	case first.op == opGetIter && second.op == opJump:
		first.op = opGetIterJump
	case first.op == opBuildTuple && second.op == opReturn && first.a == second.a:
		first.op = opBuildTupleReturn
	case first.src.Op == bytecode.CallSuper && second.op == opLoadMethod && first.a == second.b && second.a == second.b:
		first.op = opCallSuperLoadMethod
	case second.src.Op == bytecode.Unpack && isCall(first.src):
		result, in := first.src.A, second.src
		first.unpacked = result == in.B && result == first.src.B && in.A <= result+1 &&
			(in.A <= result && result < in.A+in.C || !l.isLive(l.index(second)+1, result))
	case second.op == opYieldFrom && isCall(first.src):
		first.want = first.x&bytecode.FeedsDelegate != 0 && first.src.A == second.src.B
	}
}

func fuseThree(first, second, third *instr) {
	switch {
	case first.op == opMove2 && second.op == opMoveCall:
		first.op = opMove2Call
	case first.op == opLoadShared && third.op == opStoreShared && first.b == third.a && first.a == third.b &&
		(second.op == opBump || (second.op == opAddTo || second.op == opSub && second.a == second.b) && second.c != first.a) && second.a == first.a:
		switch first.op, first.c = opAddShared, 3*instrSize; second.op {
		case opSub:
			first.op = opSubShared
		case opBump:
			first.op, first.k = opBumpShared, object.Int(second.c)
		}
	}
}

// skipReload lets the update of a shared variable pass over a load of what it has just left in its register.
func skipReload(update, load *instr) {
	if update.op >= opAddShared && update.op <= opBumpShared && load.src.Op == bytecode.LoadShared && load.a == update.a && load.b == update.b {
		update.c += instrSize
	}
}
