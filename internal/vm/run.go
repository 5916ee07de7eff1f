package vm

import (
	"math"
	"unsafe"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// run executes from pc until exit.
//
// Nothing but vm lives across a call here, so that Go keeps pc and r in machine registers: a case
// that needs a call ends with it, and r is loaded again afterwards. The function must also stay
// under 5,000 syntax nodes, past which Go stops inlining into it.
func (vm *VM) run(pc *instr) (Value, error) {
	var x, y *Value
	var n int32
	var r registers
	var op opcode
	// What comes before the step and the dispatch puts them within one block of 32 bytes, which is all that Go aligns
	// a function to. Where they straddle a cache line, everything runs a quarter slower.
	goto reload
dispatch: // to the form op of pc
	switch op {
	case opGeneric, math.MaxUint8: // with both ends of its range named, the switch needs no bounds check
		goto generic
	case opExit:
		v, err := vm.result, vm.err
		vm.result, vm.err = Value{}, nil
		return v, err
	case opHooked:
		pc, op = vm.runHooks(pc)
		r = vm.frame.regs
		goto dispatch
	case opResume:
		pc, op = vm.resumeMachine(pc)
		r = vm.frame.regs
		goto dispatch
	case opReload:
		goto reload
	case opMoveConst:
		*at(r, pc.a) = *at(r, pc.b)
		pc = pc.next()
		*at(r, pc.a) = pc.k
	case opMove2Call:
		*at(r, pc.a) = *at(r, pc.b)
		pc = pc.next()
		fallthrough
	case opMoveCall:
		*at(r, pc.a) = *at(r, pc.b)
		if pc = pc.next(); pc.op != opCall {
			op = pc.op
			goto dispatch
		}
		x, n = at(r, pc.b), pc.c
		goto call
	case opLoadCaptureMove:
		*at(r, pc.a) = *capture(r, pc.b)
		pc = pc.next()
		*at(r, pc.a) = *at(r, pc.b)
	case opLoadGlobalMove:
		*at(r, pc.a) = *pc.value
		pc = pc.next()
		*at(r, pc.a) = *at(r, pc.b)
	case opMove2:
		*at(r, pc.a) = *at(r, pc.b)
		pc = pc.next()
		*at(r, pc.a) = *at(r, pc.b)
	case opMove:
		*at(r, pc.a) = *at(r, pc.b)
	case opConst:
		*at(r, pc.a) = pc.k
	case opClear:
		*at(r, pc.a) = Value{}
	case opCheckBound:
		if at(r, pc.a).IsNothing() {
			goto generic
		}
	case opLoadCell:
		x = at(r, pc.b).Cell().Ref
		goto loadBound
	case opLoadShared:
		x = capture(r, pc.b).Cell().Ref
		goto loadBound
	case opStoreCell:
		*at(r, pc.a).Cell().Ref = pc.either(r, pc.b)
	case opStoreShared:
		*capture(r, pc.a).Cell().Ref = pc.either(r, pc.b)
	case opLoadCapture:
		*at(r, pc.a) = *capture(r, pc.b)
	case opLoadGlobal:
		*at(r, pc.a) = *pc.value
	case opStoreGlobal:
		*pc.value = pc.either(r, pc.b)

	case opAddInt:
		x = at(r, pc.b)
		sum := x.Int() + int64(pc.c)
		if !x.IsInt() || (sum^x.Int())&(sum^int64(pc.c)) < 0 {
			y = &pc.k
			goto mixed
		}
		setWord(at(r, pc.a), object.Int64(sum))
	case opBump:
		x = at(r, pc.a)
		sum := x.Int() + int64(pc.c)
		if !x.IsInt() || (sum^x.Int())&(sum^int64(pc.c)) < 0 {
			y = &pc.k
			goto mixed
		}
		*x.Word() = uint64(sum)
	case opAddTo:
		x, y = at(r, pc.a), at(r, pc.c)
		if sum := x.Int() + y.Int(); bothInts(x, y) && (sum^x.Int())&(sum^y.Int()) >= 0 {
			*x.Word() = uint64(sum)
		} else if bothFloats(x, y) {
			*x.Word() = math.Float64bits(x.Float() + y.Float())
		} else {
			goto mixed
		}
	case opBumpShared:
		x, y = capture(r, pc.b).Cell().Ref, &pc.k
		goto addShared
	case opAddShared:
		x, y = capture(r, pc.b).Cell().Ref, at(r, pc.next().c)
		goto addShared
	case opSubShared:
		x, y = capture(r, pc.b).Cell().Ref, at(r, pc.next().c)
		diff := x.Int() - y.Int()
		if !bothInts(x, y) || (x.Int()^y.Int())&(x.Int()^diff) < 0 {
			goto loadBound
		}
		*x.Word() = uint64(diff)
		setWord(at(r, pc.a), object.Int64(diff))
		goto jump
	case opAddK:
		x, y = at(r, pc.b), &pc.k
		goto add
	case opAddKR:
		x, y = &pc.k, at(r, pc.c)
		goto add
	case opAdd:
		x, y = at(r, pc.b), at(r, pc.c)
		goto add
	case opSubK:
		x, y = at(r, pc.b), &pc.k
		goto sub
	case opSubKR:
		x, y = &pc.k, at(r, pc.c)
		goto sub
	case opSub:
		x, y = at(r, pc.b), at(r, pc.c)
		goto sub
	case opMulK:
		x, y = at(r, pc.b), &pc.k
		goto mul
	case opMulKR:
		x, y = &pc.k, at(r, pc.c)
		goto mul
	case opMul:
		x, y = at(r, pc.b), at(r, pc.c)
		goto mul
	case opDivK:
		x, y = at(r, pc.b), &pc.k
		goto div
	case opDivKR:
		x, y = &pc.k, at(r, pc.c)
		goto div
	case opDiv:
		x, y = at(r, pc.b), at(r, pc.c)
		goto div
	case opFloorDiv:
		y = at(r, pc.c)
		goto floorDiv
	case opFloorDivK:
		y = &pc.k
		goto floorDiv
	case opMod:
		y = at(r, pc.c)
		goto mod
	case opModK:
		y = &pc.k
		goto mod
	case opAnd:
		y = at(r, pc.c)
		goto and
	case opAndK:
		y = &pc.k
		goto and
	case opOr:
		if x, y = pc.operand(r, pc.b), pc.operand(r, pc.c); !bothInts(x, y) {
			goto binary
		}
		setWord(at(r, pc.a), object.Int64(x.Int()|y.Int()))
	case opXor:
		if x, y = pc.operand(r, pc.b), pc.operand(r, pc.c); !bothInts(x, y) {
			goto binary
		}
		setWord(at(r, pc.a), object.Int64(x.Int()^y.Int()))
	case opShiftRight:
		if x, y = pc.operand(r, pc.b), pc.operand(r, pc.c); !bothInts(x, y) || uint64(y.Int()) > 63 {
			goto binary
		}
		setWord(at(r, pc.a), object.Int64(x.Int()>>y.Int()))
	case opShiftLeft:
		if x, y = pc.operand(r, pc.b), pc.operand(r, pc.c); !bothInts(x, y) || !shiftFits(x.Int(), y.Int()) {
			goto binary
		}
		setWord(at(r, pc.a), object.Int64(x.Int()<<(y.Int()&63)))
	case opIs:
		setWord(at(r, pc.a), object.Bool(*at(r, pc.b) == pc.either(r, pc.c) == pc.jumpIf))
	case opNot:
		if x = at(r, pc.b); !isIntegral(x) {
			pc = vm.not(pc, r)
			goto reload
		}
		setWord(at(r, pc.a), object.Bool(x.Int() == 0))

	case opJump:
		pc = pc.target()
		op = pc.op
		goto dispatch
	case opLoop:
		if vm.Fuel--; vm.Fuel < 0 {
			goto poll
		}
		pc.site.turns++
		pc = pc.target()
		op = pc.op
		goto dispatch
	case opJumpTruth:
		if x = at(r, pc.a); isIntegral(x) {
			if x.Int() != 0 == pc.jumpIf {
				goto jump
			}
		} else if isSequence(x) {
			if len(x.List().Items) != 0 == pc.jumpIf {
				goto jump
			}
		} else if !x.Type().Has(object.AlwaysTrue) {
			pc = vm.jumpTruth(pc, *x)
			goto reload
		} else if pc.jumpIf {
			goto jump
		}
	case opJumpUnbound:
		if at(r, pc.a).IsNothing() {
			goto jump
		}
	case opJumpIs:
		if *at(r, pc.a) == *at(r, pc.b) == pc.jumpIf {
			goto jump
		}
	case opJumpIsK:
		if *at(r, pc.a) == pc.k == pc.jumpIf {
			goto jump
		}
	case opJumpLtK:
		x, y = at(r, pc.a), &pc.k
		goto less
	case opJumpLtKR:
		x, y = &pc.k, at(r, pc.b)
		goto less
	case opJumpLt:
		x, y = at(r, pc.a), at(r, pc.b)
		goto less
	case opJumpLeK:
		x, y = at(r, pc.a), &pc.k
		goto lessOrEqual
	case opJumpLeKR:
		x, y = &pc.k, at(r, pc.b)
		goto lessOrEqual
	case opJumpLe:
		x, y = at(r, pc.a), at(r, pc.b)
		goto lessOrEqual
	case opJumpEq:
		y = at(r, pc.b)
		goto equal
	case opJumpEqK:
		y = &pc.k
		goto equal
	case opJumpBuiltin:
		if x = at(r, pc.a); !pc.expects(x) || x.IsNothing() {
			pc = vm.checkConsumer(pc, *x)
			goto reload
		}

	case opGetIterJump:
		if x = at(r, pc.b); !isSequence(x) && !x.IsRangeCursor() {
			pc = vm.getIter(pc, r)
			goto reload
		}
		*at(r, pc.a) = *x
		pc = pc.next()
		goto jump
	case opForNext:
		if vm.Fuel--; vm.Fuel < 0 {
			goto poll
		}
		pc.site.turns++
		x = at(r, pc.a)
		if word := *x.Word(); x.IsRangeCursor() {
			if int32(word>>32) != int32(word) {
				*x.Word() = word + x.RangeStride()
				setWord(at(r, pc.b), object.Int64(int64(word)>>32))
				goto jump
			}
		} else if x.Kind() == object.KindGenerator && x.Generator().Status == object.Suspended {
			f := vm.frame.next
			if word == 0 || !f.isParked(x.Generator()) { // the word says that the loop has had a turn
				*x.Word() = 1
				pc = vm.resumeForLoop(pc, x.Generator())
				goto reload
			}
			vm.reenter(f, pc)
			pc, r = f.pc, f.regs
			*at(r, pc.a) = object.None
			goto next
		} else if !isSequence(x) {
			pc = vm.forNext(pc, *x)
			goto reload
		} else if items := x.List().Items; word < uint64(len(items)) {
			*x.Word() = word + 1
			*at(r, pc.b) = items[word]
			goto jump
		}
	case opUnpack2:
		if x = at(r, pc.b); !isSequence(x) || len(x.List().Items) != 2 {
			pc = vm.unpack(pc, *x)
			goto reload
		}
		*(*[2]Value)(unsafe.Pointer(at(r, pc.a))) = [2]Value{x.List().Items[0], x.List().Items[1]}
	case opUnpack:
		if x = at(r, pc.b); !isSequence(x) || len(x.List().Items) != int(pc.c) {
			pc = vm.unpack(pc, *x)
			goto reload
		}
		y = at(r, pc.a)
		for i, item := range x.List().Items {
			*after(y, i) = item
		}
	case opLoadItemK:
		y = &pc.k
		goto loadItem
	case opLoadItem:
		y = at(r, pc.c)
		goto loadItem
	case opStoreItem:
		x = at(r, pc.a)
		key := pc.either(r, pc.b)
		if x.Kind() != object.KindList || !key.IsInt() || uint64(key.Int()) >= uint64(len(x.List().Items)) {
			pc = vm.storeItem(pc, *x, key, pc.either(r, pc.c))
			goto reload
		}
		x.List().Items[key.Int()] = pc.either(r, pc.c)
	case opListAppend:
		if !appendInPlace(at(r, pc.a).List(), pc.either(r, pc.b)) {
			pc = vm.listAppend(pc, r)
			goto reload
		}
	case opSumStep:
		x, y = at(r, pc.a), at(r, pc.b)
		sum := x.Int() + y.Int()
		if !x.IsInt() || !y.IsInt() || (sum^x.Int())&(sum^y.Int()) < 0 {
			pc = vm.sumStep(pc, x, *y)
			goto reload
		}
		*x.Word() = uint64(sum)

	case opLoadSlot:
		if x = at(r, pc.b); !hasShape(x, pc.shape) && !hasShape(x, pc.site.altShape) {
			goto loadAttr
		}
		x = x.Instance().Slot(int(pc.c))
		goto loadBound
	case opLoadEntry:
		if x = at(r, pc.b); !hasShape(x, pc.shape) {
			goto loadAttr
		} else if x = x.Instance().RealDict().At(int(pc.c), pc.site.name); x == nil {
			goto loadAttr
		}
		*at(r, pc.a) = *x
	case opLoadCached:
		if !pc.expects(at(r, pc.b)) {
			goto loadAttr
		}
		*at(r, pc.a) = *pc.value
	case opLoadClassValue:
		if !hasShape(at(r, pc.b), pc.shape) {
			goto loadAttr
		}
		*at(r, pc.a) = *pc.value
	case opLoadAttr, opLoadMethod:
		goto loadAttr
	case opLoadShapeMethod:
		if x = at(r, pc.b); !hasShape(x, pc.shape) && !hasShape(x, pc.site.altShape) {
			goto loadAttr
		}
		*at(r, pc.a+object.ValueSize) = *x
		*at(r, pc.a) = pc.k
	case opLoadTypeMethod:
		if x = at(r, pc.b); x.Type().Value().Pointer() != pc.k.Pointer() {
			goto loadAttr
		}
		*at(r, pc.a+object.ValueSize) = *x
		*at(r, pc.a) = *pc.value
	case opLoadConstMethod:
		*at(r, pc.a), *at(r, pc.a+object.ValueSize) = *pc.value, pc.k
	case opLoadCachedMethod:
		if !pc.expects(at(r, pc.b)) {
			goto loadAttr
		}
		*at(r, pc.a), *at(r, pc.a+object.ValueSize) = Value{}, *pc.value
	case opStoreSlot:
		if x = at(r, pc.a); !hasShape(x, pc.shape) && !hasShape(x, pc.site.altShape) {
			goto storeAttr
		}
		*x.Instance().Slot(int(pc.c)) = pc.either(r, pc.b)
	case opStoreEntry:
		if x = at(r, pc.a); !hasShape(x, pc.shape) {
			goto storeAttr
		} else if x = x.Instance().RealDict().At(int(pc.c), pc.site.name); x == nil {
			goto storeAttr
		}
		*x = pc.either(r, pc.b)
	case opAddSlot:
		if x = at(r, pc.a); !hasShape(x, pc.shape) || int(pc.c) >= x.Instance().Room() {
			goto storeAttr
		}
		x.Instance().Shape = pc.site.altShape
		*x.Instance().Slot(int(pc.c)) = pc.either(r, pc.b)
	case opStoreAttr:
		goto storeAttr

	case opLend:
		if at(r, pc.a).IsLent() {
			pc = vm.lend(pc)
			goto reload
		}
	case opCallMethod:
		if x, n = at(r, pc.b), pc.c; x.IsNothing() {
			x, n = after(x, 1), n-1
		}
		goto call
	case opCall:
		x, n = at(r, pc.b), pc.c
		goto call
	case opCallLen:
		if x, y = at(r, pc.b), at(r, pc.b+object.ValueSize); !pc.expects(x) {
			goto native
		} else if isSequence(y) {
			setWord(at(r, pc.a), object.Int64(int64(len(y.List().Items))))
		} else if y.Kind() == object.KindStr {
			setWord(at(r, pc.a), object.Int64(int64(y.Str().Len())))
		} else {
			pc = vm.callLen(pc, r)
			goto reload
		}
	case opCallAppend:
		if x = at(r, pc.b); !pc.expects(x) || after(x, 1).Kind() != object.KindList || !appendInPlace(after(x, 1).List(), *after(x, 2)) {
			goto native
		}
		*at(r, pc.a) = object.None
	case opCallAbs:
		if x = at(r, pc.b+object.ValueSize); !pc.expects(at(r, pc.b)) || !x.IsInt() || x.Int() == math.MinInt64 {
			pc = vm.callAbs(pc, r)
			goto reload
		}
		setWord(at(r, pc.a), object.Int64(max(x.Int(), -x.Int())))
	case opCallNative:
		if x = at(r, pc.b); !pc.expects(x) || vm.Fuel <= 0 {
			goto native
		}
		pc = vm.callSame(pc, unsafe.Slice(after(x, 1), pc.c))
		goto reload
	case opReturnShared:
		if x = capture(r, pc.b).Cell().Ref; x.IsNothing() || vm.frame.exit&hasDuties != 0 { // a loan may see the register
			goto loadBound
		}
		goto leave
	case opReturnK:
		x = &pc.k
		goto leave
	case opReturn:
		x = at(r, pc.a)
		goto leave

	case opYield:
		f, v := vm.frame, pc.either(r, pc.b)
		if f.exit != resumed|toLoop && f.exit != resumed|toSender && f.exit != resumed|toGo || vm.Watching != 0 && !f.proto.states[pc.c].keepsAll {
			pc = vm.yield(pc, v)
			goto reload
		}
		if f.gen.State != pc.c {
			changeState(f.gen, f.proto.states, pc.c)
		}
		f.proto.states[pc.c].save(f.gen, r)
		f.root.Status, f.pc = object.Suspended, pc
		caller := vm.pop(f)
		if f.exit == resumed|toGo {
			vm.outcome = f.yieldOutcome()
			return v, nil
		}
		pc, r = caller.pc, caller.regs
		*at(r, f.result) = v
		if f.exit == resumed|toLoop {
			pc = pc.plus(f.jump)
		} else {
			pc = pc.next()
		}
		if op = pc.op; caller.resume != 0 {
			op = opResume
		}
		goto dispatch
	case opCompare:
		if x, y = pc.operand(r, pc.b), pc.operand(r, pc.c); !bothInts(x, y) {
			pc = vm.compareAt(pc, r)
			goto reload
		}
		setWord(at(r, pc.a), object.Bool(pc.variant>>order(x.Int(), y.Int())&1 != 0))
	case opCallNext:
		x, y = at(r, pc.b+object.ValueSize), &object.None
		if !pc.expects(at(r, pc.b)) || x.Kind() != object.KindGenerator || x.Generator().Status != object.Suspended {
			goto native
		}
		goto send
	case opCallSend:
		x, y = at(r, pc.b+object.ValueSize), at(r, pc.b+2*object.ValueSize)
		if !pc.expects(at(r, pc.b)) || x.Type() != pc.k.Builtin().Owner || x.Generator().Status != object.Suspended {
			goto native
		}
		goto send
	case opBuildTuple:
		pc = vm.buildTuple(pc, r)
		goto reload
	case opBuildTupleReturn:
		pc = vm.returnTuple(pc, r)
		goto reload
	case opBuildKey:
		pc = vm.buildKey(pc, r)
		goto reload
	case opBuildList:
		pc = vm.buildList(pc, r)
		goto reload
	case opMakeFunction:
		pc = vm.makeFunction(pc, r)
		goto reload
	case opCallClass:
		pc = vm.callClass(pc, r)
		goto reload
	case opCallForward:
		pc = vm.callForward(pc)
		goto reload
	case opCallKeywords:
		pc = vm.callKeywords(pc, r)
		goto reload
	case opCallIsInstance:
		pc = vm.callIsInstance(pc, r)
		goto reload
	case opCallGet:
		pc = vm.callGet(pc, r)
		goto reload
	case opStart:
		pc = vm.start(pc)
		goto reload
	case opYieldFrom:
		pc = vm.yieldFrom(pc)
		goto reload
	case opJumpWithin:
		pc = vm.jumpWithin(pc, r)
		goto reload
	case opCallMin, opCallMax:
		pc = vm.callExtreme(pc, r, op == opCallMax)
		goto reload
	default:
		pc = vm.outOfLine(op, pc, r)
		goto reload
	}
	goto next

jump:
	pc = pc.target()
	op = pc.op
	goto dispatch
loadBound:
	if x.IsNothing() {
		goto generic
	}
	*at(r, pc.a) = *x
	goto next

add:
	if sum := x.Int() + y.Int(); bothInts(x, y) && (sum^x.Int())&(sum^y.Int()) >= 0 {
		setWord(at(r, pc.a), object.Int64(sum))
	} else if bothFloats(x, y) {
		setWord(at(r, pc.a), object.Float(x.Float()+y.Float()))
	} else {
		goto mixed
	}
	goto next
sub:
	if diff := x.Int() - y.Int(); bothInts(x, y) && (x.Int()^y.Int())&(x.Int()^diff) >= 0 {
		setWord(at(r, pc.a), object.Int64(diff))
	} else if bothFloats(x, y) {
		setWord(at(r, pc.a), object.Float(x.Float()-y.Float()))
	} else {
		goto mixed
	}
	goto next
mul:
	if bothFloats(x, y) {
		setWord(at(r, pc.a), object.Float(x.Float()*y.Float()))
	} else if product, fits := ops.MulInts(x.Int(), y.Int()); bothInts(x, y) && fits {
		setWord(at(r, pc.a), object.Int64(product))
	} else {
		goto mixed
	}
	goto next
div:
	if !bothFloats(x, y) || y.Float() == 0 {
		goto mixed
	}
	setWord(at(r, pc.a), object.Float(x.Float()/y.Float()))
	goto next
floorDiv:
	if x = at(r, pc.b); !divisible(x, y) {
		goto binary
	}
	setWord(at(r, pc.a), object.Int64(quotient(x.Int(), y.Int())))
	goto next
mod:
	if x = at(r, pc.b); !divisible(x, y) {
		goto binary
	}
	setWord(at(r, pc.a), object.Int64(remainder(x.Int(), y.Int())))
	goto next
and:
	if x = at(r, pc.b); !bothInts(x, y) {
		goto binary
	}
	setWord(at(r, pc.a), object.Int64(x.Int()&y.Int()))
	goto next
addShared:
	if sum := x.Int() + y.Int(); bothInts(x, y) && (sum^x.Int())&(sum^y.Int()) >= 0 {
		*x.Word() = uint64(sum)
		setWord(at(r, pc.a), object.Int64(sum))
		goto jump
	}
	goto loadBound

less:
	if bothInts(x, y) {
		if x.Int() < y.Int() == pc.jumpIf {
			goto jump
		}
	} else if !bothFloats(x, y) {
		pc = vm.jumpOrder(pc, x, y, false)
		goto reload
	} else if x.Float() < y.Float() == pc.jumpIf {
		goto jump
	}
	goto next
lessOrEqual:
	if bothInts(x, y) {
		if x.Int() <= y.Int() == pc.jumpIf {
			goto jump
		}
	} else if !bothFloats(x, y) {
		pc = vm.jumpOrder(pc, x, y, true)
		goto reload
	} else if x.Float() <= y.Float() == pc.jumpIf {
		goto jump
	}
	goto next
equal:
	if x = at(r, pc.a); !bothInts(x, y) {
		pc = vm.jumpEqual(pc, *x, *y)
		goto reload
	}
	if x.Int() == y.Int() == pc.jumpIf {
		goto jump
	}
	goto next

loadItem:
	if x = at(r, pc.b); isSequence(x) && y.IsInt() {
		if items := x.List().Items; uint64(y.Int()) < uint64(len(items)) {
			*at(r, pc.a) = items[y.Int()]
			goto next
		}
	}
	pc = vm.loadItem(pc, *x, *y)
	goto reload

call: // of x, with the n registers after it
	if x.Kind() == object.KindFunction {
		if p, f := protoOf(x.Function()), vm.frame; p.arity == n && f.fits(uintptr(unsafe.Pointer(x))+object.ValueSize, p) && vm.Fuel > 0 {
			vm.Fuel--
			f.pc, r = pc, unsafe.Pointer(after(x, 1))
			vm.push(r, f.limit, p, pc.toRegister())
			pc = p.start
			op = pc.op
			goto dispatch
		}
	}
	pc = vm.callAt(pc, x, int(n), nil)
	goto reload
leave: // with the result x
	{
		f := vm.frame
		switch {
		case f.exit == toCaller:
		case f.exit == toGo:
			vm.pop(f)
			return *x, nil
		case f.exit == toConstructor && x.IsNone():
			x = &f.self
		case f.exit&^exitKinds == resumed:
			pc = vm.finishGenerator(f, *x)
			goto reload
		case f.exit != toOperator || x.Kind() == object.KindOther:
			f.pc = pc
			pc = vm.leave(*x)
			goto reload
		}
		caller := vm.pop(f)
		pc, r = caller.pc, caller.regs
		*at(r, f.result) = *x
		if pc = pc.next(); caller.resume != 0 {
			op = opResume
			goto dispatch
		}
		op = pc.op
		goto dispatch
	}
send: // y to the suspended generator x
	if vm.Fuel--; vm.Fuel < 0 {
		goto poll
	}
	vm.frame.pc = pc
	pc = vm.restore(x.Generator(), *y, destination{result: pc.a, exit: toSender})
	goto reload

native:
	pc = vm.callNative(pc, r)
	goto reload
mixed:
	if x.IsFloat() || y.IsFloat() {
		pc = vm.mixed(pc, x, y)
		goto reload
	}
binary:
	pc = vm.binary(pc, *x, *y)
	goto reload
loadAttr:
	pc = vm.loadAttr(pc, pc.either(r, pc.b))
	goto reload
storeAttr:
	pc = vm.storeAttr(pc, *at(r, pc.a), pc.either(r, pc.b))
	goto reload
poll:
	pc = vm.poll(pc)
	goto reload
generic:
	pc = vm.generic(pc)
reload:
	if r, op = vm.frame.regs, pc.op; vm.frame.resume != 0 {
		op = opResume
	}
	goto dispatch
next: // must be the last way to dispatch, so that Go lets it fall through
	pc = pc.next()
	op = pc.op
	goto dispatch
}
