package vm

import "unsafe"

// outOfLine executes the instrs that are too rare or too long for run.
func (vm *VM) outOfLine(op opcode, pc *instr, r registers) *instr {
	switch op {
	case opFirstRun:
		return vm.firstRun(pc)
	case opMonitored:
		return vm.monitored(pc)
	case opSendOn:
		sent := vm.result
		vm.result = nothing
		return vm.sendOn(vm.frame.pc, sent)
	case opRelay:
		return vm.finishRelay()
	case opWithin:
		return vm.compare(pc, pc.either(r, pc.b), pc.either(r, pc.c))
	case opLoadAnyItem:
		return vm.loadItem(pc, vm.frame.in(pc.src.B), vm.frame.in(pc.src.C))
	case opStoreAnyItem:
		return vm.storeItem(pc, vm.frame.in(pc.src.A), vm.frame.in(pc.src.B), vm.frame.in(pc.src.C))
	case opCallSpread:
		return vm.callSpread(pc)
	case opLoadName:
		return vm.loadName(pc, *at(r, pc.c))
	case opFindGlobal:
		return vm.findGlobal(pc)
	case opSetGlobal:
		return vm.setGlobal(pc, r)
	case opBinary:
		return vm.binary(pc, pc.either(r, pc.b), pc.either(r, pc.c))
	case opPow:
		return vm.power(pc, r)
	case opNegate:
		return vm.negate(pc, r)
	case opGetIter:
		return vm.getIter(pc, r)
	case opSetAdd:
		return vm.setAdd(pc, r)
	case opDictSet:
		return vm.dictSet(pc, r)
	case opLoadSlice:
		return vm.loadSliceAt(pc)
	case opBuildSlice:
		return vm.subscriptBySlice(pc)
	case opFormat:
		return vm.formatField(pc, *at(r, pc.b))
	case opConcat:
		return vm.concatFields(pc, unsafe.Slice(at(r, pc.b), pc.c))
	case opSumEnd:
		return vm.sumEnd(pc, r)
	case opLoadSpecial:
		return vm.loadSpecial(pc, *at(r, pc.b))
	case opLoadProperty:
		return vm.loadProperty(pc, r)
	case opLoadField:
		return vm.loadField(pc, r)
	case opMakeCell:
		return vm.makeCellAt(pc, r)
	case opLendFunction:
		return vm.put(pc, vm.lendFunction(vm.frame, pc.src), nil)
	case opCallSqrt:
		return vm.callSqrt(pc, r)
	case opCallGetAttr, opCallHasAttr:
		return vm.callGetAttr(pc, r, op == opCallHasAttr)
	case opCallRange:
		return vm.callRange(pc, r)
	case opCallException:
		return vm.callException(pc, r)
	case opCallNew:
		return vm.callNew(pc, r)
	case opCallConvert:
		return vm.callConvert(pc, r)
	case opSuperMethod:
		return vm.superMethod(pc)
	}
	return vm.generic(pc)
}
