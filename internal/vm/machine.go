package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit"
	"github.com/coil/coil/internal/object"
)

// This file runs machine code. A frame whose resume is not 0 is waiting in some: whenever control comes back to
// it, it goes on there. Such a frame is as whole as any other, so nothing else need know.

// resumeMachine goes on at next with a frame that is waiting in machine code. It returns what runHooks does.
func (vm *VM) resumeMachine(next *instr) (*instr, opcode) {
	if next == &vm.exitInstr { // the current frame is not this run's
		return next, opExit
	}
	if !vm.compiles() {
		vm.frame.resume = 0
		return next, next.op
	}
	return vm.runInterpreterHooks(vm.runMachine(vm.frame.resume, next))
}

// runMachine runs machine code for as long as the current frame has some. It returns the instr that the
// interpreter must execute next, even if that is an entry.
//
// Machine code advances generators without their frames, so one that was parked may be out of date. Whichever
// frame the interpreter is handed therefore disowns the one above it.
func (vm *VM) runMachine(address uintptr, next *instr) *instr {
	vm.tier.machine.Address = address
	return vm.serveMachine(notEntered, next, vm.frame.regs)
}

// notEntered stands for the reason of machine code that has yet to be called.
const notEntered = -1

// serveMachine is runMachine, given why the code has returned, with what instr and what registers.
func (vm *VM) serveMachine(reason int, next *instr, r registers) *instr {
	m := vm.tier.machine
calls:
	for ; ; reason = notEntered {
		if reason == notEntered {
			var result unsafe.Pointer
			result, r, vm.Fuel, reason = m.Call(unsafe.Pointer(next), r, vm.Fuel)
			next = (*instr)(result)
		}
		switch f := vm.frame; {
		case reason == jit.Step:
			pc := f.pc
			f.disownNext()
			for next = vm.step(pc); vm.frame == f && f.resume != 0 && vm.Scheduler == nil; next = vm.step(pc) {
				if next != pc { // or it has polled
					m.Address, r = f.resume, f.regs
					continue calls
				}
			}
			if now := vm.frame; now.exit&resumed != 0 && (now == f.next || now == f && pc.src.Op == bytecode.Return) {
				now.proto.machineCalls++
			}
		case reason > jit.Step:
			m.Help(reason)
			continue
		case next == &vm.exitInstr:
		case reason == jit.Interpret:
			f.disownNext()
			if f.resume = 0; next == f.proto.start {
				f.proto.calls, f.proto.machineCalls = f.proto.calls+1, f.proto.machineCalls+1
			}
		case reason == jit.Stray:
			f.disownNext()
			vm.noteStray(next, f.resume)
			f.resume = 0
		default:
			var again bool
			if next, again = vm.leaveUnit(r); !again {
				return next
			}
		}
		if next == &vm.exitInstr {
			return next
		}
		if m.Address, r = vm.frame.resume, vm.frame.regs; m.Address != 0 && vm.Scheduler == nil {
			continue
		}
		if vm.frame.resume = 0; next.op != opHooked || next.site.hooks&entering == 0 {
			return next
		}
		if m.Address = next.site.entry.ready; m.Address == 0 || vm.frame.exit&holds != 0 || vm.Scheduler != nil {
			address := vm.addressAt(next)
			if address == 0 {
				return next
			}
			m.Address = address
		}
	}
}

// runUnit is run for a frame that Go has just pushed, from an address in machine code.
func (vm *VM) runUnit(address uintptr) (Value, error) {
	m := vm.tier.machine
	m.Address = address
	result, r, fuel, reason := m.Call(nil, vm.frame.regs, vm.Fuel)
	if vm.Fuel = fuel; (*instr)(result) != &vm.exitInstr {
		return vm.run(vm.serveMachine(reason, (*instr)(result), r))
	}
	v := vm.result
	vm.result = nothing
	return v, nil
}

// leaveUnit rebuilds the frames of a unit that has taken an exit, and returns where they are. If again, machine
// code may go on from there.
func (vm *VM) leaveUnit(r registers) (pc *instr, again bool) {
	compiled, exit, owners := vm.tier.machine.Leave(r)
	var missing [jit.MaxDepth]*jit.Frame
	count := exit.Frame.Depth() - exit.Pushed
	for i, frame := count-1, exit.Frame; i >= 0; i, frame = i-1, frame.Parent {
		missing[i] = frame
	}
	for i, frame := range missing[:count] {
		vm.pushInlined(r, frame, owners[i].Value())
	}
	f := vm.frame
	f.pc, f.resume = &f.proto.instrs[exit.PC], 0
	f.disownNext()
	switch exit.Cause {
	case jit.NoFuel: // the instr is then interpreted, since machine code might spend the new fuel before it came to it
		pc = f.pc
		next := vm.poll(pc)
		return next, next != pc
	case jit.NoRoom:
		if again = vm.makeRoom(compiled.Depth, uintptr(compiled.Size)); !again {
			e := f.pc.site.entry
			e.resting, e.ready = restWithoutRoom, 0
		}
	case jit.WrongGuess, jit.Unreached, jit.FrameSeen:
		vm.noteExit(compiled.Owner.(*unit), exit, f.pc)
	}
	return f.pc, again
}

// pushInlined pushes the frame of an inlined function, in a unit whose registers begin at r.
func (vm *VM) pushInlined(r registers, frame *jit.Frame, owner Value) {
	caller := vm.frame
	caller.pc, caller.resume = &caller.proto.instrs[frame.CallPC], 0
	to := destination{result: frame.To.Result * object.ValueSize, exit: exitKind(frame.To.Kind), use: resultUse(frame.To.Use)}
	vm.push(unsafe.Add(r, jit.Offset(frame.Base)), caller.limit, protoOfCode(frame.Proto), to)
	switch f := vm.frame; {
	case to.exit == toConstructor:
		f.self = owner
	case to.exit&resumed != 0:
		f.gen, f.root, f.jump = owner.Generator(), owner.Generator(), caller.pc.c
		f.gen.Status = object.Running
	case caller.pc.src.Op == bytecode.YieldFrom:
		f.countLinks()
	}
	if f := vm.frame; frame.Code.Flags&bytecode.Forwards != 0 {
		if f.extra, f.kw = nil, frame.ExtraNames; frame.Count > 0 {
			f.extra = unsafe.Slice(at(r, int32(jit.Offset(frame.Extra))), frame.Count)
		}
	}
}

// step executes one instr for machine code, by the form that run would use if the operands were not its commonest.
func (vm *VM) step(pc *instr) *instr {
	f, in, op := vm.frame, pc.src, pc.form()
	r := f.regs
	switch op {
	case opGeneric:
		return vm.generic(pc)
	case opCallNative:
		if base := at(r, pc.b); pc.expects(base) && vm.Fuel > 0 {
			return vm.callSame(pc, unsafe.Slice(after(base, 1), pc.c))
		}
		return vm.callNative(pc, r)
	case opCallNext, opCallSend:
		return vm.callSend(pc, r, op == opCallSend)
	case opCallAppend, opCallAbs:
		return vm.callNative(pc, r)
	case opCallLen:
		return vm.callLen(pc, r)
	case opCall, opCallMethod:
		return vm.callFrom(pc)
	case opCallKeywords:
		return vm.callKeywords(pc, r)
	case opCallClass:
		return vm.callClass(pc, r)
	case opCallForward:
		return vm.callForward(pc)
	case opCallIsInstance:
		return vm.callIsInstance(pc, r)
	case opCallGet:
		return vm.callGet(pc, r)
	case opCallMin, opCallMax:
		return vm.callExtreme(pc, r, op == opCallMax)
	case opForNext:
		if vm.Fuel--; vm.Fuel < 0 {
			return vm.poll(pc)
		}
		return vm.advance(pc, at(r, pc.a), at(r, pc.b))
	case opGetIterJump:
		return vm.getIter(pc, r)
	case opJumpWithin:
		return vm.jumpWithin(pc, r)
	case opJumpEq, opJumpEqK:
		return vm.jumpEqual(pc, f.in(in.A), f.in(in.B))
	case opJumpLt, opJumpLtK, opJumpLtKR, opJumpLe, opJumpLeK, opJumpLeKR:
		return vm.jumpCompare(pc)
	case opCompare:
		return vm.compareAt(pc, r)
	case opJumpTruth:
		return vm.jumpTruth(pc, *at(r, pc.a))
	case opNot:
		return vm.not(pc, r)
	case opLoadItem, opLoadItemK:
		return vm.loadItem(pc, f.in(in.B), f.in(in.C))
	case opStoreItem:
		return vm.storeItem(pc, f.in(in.A), f.in(in.B), f.in(in.C))
	case opUnpack, opUnpack2:
		return vm.unpack(pc, *at(r, pc.b))
	case opBuildTuple, opBuildTupleReturn:
		return vm.buildTuple(pc, r)
	case opBuildKey:
		return vm.buildKey(pc, r)
	case opBuildList:
		return vm.buildList(pc, r)
	case opListAppend:
		return vm.listAppend(pc, r)
	case opSumStep:
		return vm.sumStep(pc, at(r, pc.a), *at(r, pc.b))
	case opLend:
		if !at(r, pc.a).IsLent() {
			return pc.next()
		}
		return vm.lend(pc)
	case opYield:
		return vm.yield(pc, pc.either(r, pc.b))
	case opYieldFrom:
		return vm.yieldFrom(pc)
	case opLoadAttr, opLoadSlot, opLoadEntry, opLoadCached, opLoadClassValue, opLoadMethod, opLoadShapeMethod, opLoadCachedMethod, opLoadTypeMethod:
		return vm.loadAttr(pc, f.in(in.B))
	case opStoreAttr, opStoreSlot, opStoreEntry, opAddSlot:
		return vm.storeAttr(pc, f.in(in.A), f.in(in.B))
	case opPow:
	default:
		if in.Op == bytecode.Binary || in.Op == bytecode.InPlace {
			return vm.binary(pc, f.in(in.B), f.in(in.C))
		}
	}
	return vm.outOfLine(op, pc, r)
}

// callSend is next(g), or g.send(v), for a generator that is suspended.
func (vm *VM) callSend(pc *instr, r registers, hasValue bool) *instr {
	g, v := pc.sole(r), object.None
	if hasValue {
		v = *at(r, pc.b+2*object.ValueSize)
	}
	if g.IsNothing() || hasValue && g.Type() != pc.k.Builtin().Owner || !hasValue && g.Kind() != object.KindGenerator ||
		g.Generator().Status != object.Suspended {
		return vm.callNative(pc, r)
	}
	if vm.Fuel--; vm.Fuel < 0 {
		return vm.poll(pc)
	}
	return vm.restore(g.Generator(), v, destination{result: pc.a, exit: toSender})
}
