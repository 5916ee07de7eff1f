package vm

import "unsafe"

// outOfLine has what executes each instr that is too rare or too long for run, and the less usual
// cases of some that are not.
var outOfLine [256]func(*VM, *instr, registers) *instr

// The table cannot have an initialiser, as its functions lead back to run.
func init() {
	outOfLine = [256]func(*VM, *instr, registers) *instr{
		opWatch:      func(vm *VM, pc *instr, _ registers) *instr { return vm.stepWatched(pc) },
		opFindGlobal: (*VM).findGlobal,
		opSetGlobal:  (*VM).setGlobal,

		opBinary: func(vm *VM, pc *instr, r registers) *instr {
			return vm.binary(pc, pc.either(r, pc.b), pc.either(r, pc.c))
		},
		opPow:        (*VM).power,
		opNegate:     (*VM).negate,
		opNot:        (*VM).not,
		opCompare:    (*VM).compareAt,
		opJumpWithin: (*VM).jumpWithin,

		opGetIter:          (*VM).getIter,
		opUnpack:           func(vm *VM, pc *instr, r registers) *instr { return vm.unpack(pc, *at(r, pc.b)) },
		opSetAdd:           (*VM).setAdd,
		opDictSet:          (*VM).dictSet,
		opBuildTuple:       (*VM).buildTuple,
		opBuildTupleReturn: (*VM).returnTuple,
		opBuildKey:         (*VM).buildKey,
		opBuildList:        (*VM).buildList,
		opLoadSlice:        (*VM).loadSliceAt,
		opBuildSlice:       (*VM).subscriptBySlice,
		opFormat:           func(vm *VM, pc *instr, r registers) *instr { return vm.formatField(pc, *at(r, pc.b)) },
		opConcat: func(vm *VM, pc *instr, r registers) *instr {
			return vm.concatFields(pc, unsafe.Slice(at(r, pc.b), pc.c))
		},
		opSumEnd: (*VM).sumEnd,

		opLoadSpecial:  (*VM).loadSpecialAt,
		opLoadProperty: (*VM).loadProperty,
		opLoadField:    (*VM).loadField,

		opMakeCell:     (*VM).makeCellAt,
		opMakeFunction: (*VM).makeFunction,
		opLendFunction: (*VM).lendFunction,
		opLend:         (*VM).lend,

		opCallKeywords:        (*VM).callKeywords,
		opCallLen:             (*VM).callLen,
		opCallAbs:             (*VM).callAbs,
		opCallSqrt:            (*VM).callSqrt,
		opCallIsInstance:      (*VM).callIsInstance,
		opCallMin:             (*VM).callExtreme,
		opCallMax:             (*VM).callExtreme,
		opCallRange:           (*VM).callRange,
		opCallConvert:         (*VM).callConvert,
		opCallClass:           (*VM).callClass,
		opCallForward:         (*VM).callForward,
		opCallSuperLoadMethod: (*VM).superMethod,

		opStart:     (*VM).start,
		opYieldFrom: (*VM).yieldFrom,
	}
}
