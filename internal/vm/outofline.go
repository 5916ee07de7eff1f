package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/object"
)

// outOfLine executes the instrs that are too rare or too long for run.
func (vm *VM) outOfLine(pc *instr, r registers) *instr {
	switch pc.op {
	case opWatch:
		return vm.stepWatched(pc)
	case opFindGlobal:
		return vm.findGlobal(pc)
	case opSetGlobal:
		return vm.setGlobal(pc, pc.either(r, pc.b))
	case opBinary:
		return vm.binary(pc, pc.either(r, pc.b), pc.either(r, pc.c))
	case opLoadSpecial:
		vm.frame.pc = pc
		return vm.loadSpecial(pc, *at(r, pc.b))
	case opSumEnd:
		if total := *at(r, pc.b); total.IsInt() {
			return vm.put(pc, total, nil)
		}
	case opGetIter:
		vm.frame.pc = pc
		cursor, err := vm.cursor(*at(r, pc.b))
		return vm.put(pc, cursor, err)
	case opSetAdd:
		vm.frame.pc = pc
		return vm.done(pc, at(r, pc.a).Set().Add(&vm.Thread, pc.either(r, pc.b)))
	case opDictSet:
		vm.frame.pc = pc
		return vm.done(pc, at(r, pc.a).Dict().Set(&vm.Thread, pc.either(r, pc.b), pc.either(r, pc.c)))
	case opMakeCell:
		*at(r, pc.a) = vm.makeCell(vm.frame, pc.src)
		return pc.next()
	case opBuildTupleReturn:
		return vm.returnTuple(pc, r)
	case opCallRange:
		if base := at(r, pc.b); *base == object.RangeType.Value() {
			if cursor := rangeCursor(unsafe.Slice(after(base, 1), pc.c)); !cursor.IsNothing() {
				return vm.put(pc, cursor, nil)
			}
		}
		return vm.callFrom(pc, nil)
	case opCallIsInstance:
		return vm.callIsInstance(pc, at(r, pc.b))
	case opCallSuperLoadMethod:
		return vm.superMethod(pc)
	case opUnpack:
		return vm.unpack(pc, *at(r, pc.b))
	case opLendFunction:
		return vm.lendFunction(pc)
	case opCallKeywords:
		return vm.callFrom(pc, *(*[]*object.Str)(pc.q))
	case opCallForward:
		return vm.callForward(pc)
	case opLoadSlice:
		return vm.loadSliceAt(pc)
	case opBuildSlice:
		return vm.subscriptBySlice(pc)
	case opFormat:
		return vm.formatField(pc, *at(r, pc.b))
	case opConcat:
		return vm.concatFields(pc, unsafe.Slice(at(r, pc.b), pc.c))
	}
	return vm.step(pc)
}
