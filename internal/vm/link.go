package vm

import (
	"cmp"
	"math/bits"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// link makes p's instrs. p must be Complete.
func (vm *VM) link(p *proto) {
	if linked := vm.prelinked[p.Code]; linked != nil && !vm.genericOnly && vm.Monitor == nil {
		vm.relink(p, linked)
	} else {
		vm.translate(p)
	}
	if vm.tier.mode >= JITAlways {
		vm.observe(p)
	}
}

func (vm *VM) chargeForLinking(code *bytecode.Code) {
	vm.Charge(len(code.Instrs) * int(instrSize))
	vm.ExpectSteps(len(code.Instrs) + code.Registers)
}

// translate chooses for each instr the form that suits its operands.
func (vm *VM) translate(p *proto) {
	code := p.Code
	p.size = uintptr(max(code.Registers, len(code.Params))+2) * object.ValueSize
	if p.consts == nil {
		p.consts = make([]Value, len(code.Consts))
		for i, c := range code.Consts {
			p.consts[i] = vm.constant(c)
		}
	}
	p.names, p.params = vm.intern(code.Names), vm.intern(code.Params)
	p.keywords = make([][]*object.Str, len(code.Keywords))
	for i, names := range code.Keywords {
		p.keywords[i] = vm.intern(names)
	}
	p.children = make([]*proto, len(code.Closures))
	p.states = make([]state, len(code.Suspensions))
	for _, region := range code.Regions {
		p.handles = p.handles || region.Handling != bytecode.None
	}

	if code.Flags&bytecode.Resumable != 0 {
		p.cleansUp = code.CleansUp()
		p.watched = p.cleansUp || code.Flags&bytecode.Coroutine != 0
	}

	vm.chargeForLinking(code)
	p.instrs = make([]instr, len(code.Instrs)+1) // so that the last has a next
	p.start = &p.instrs[0]
	l, monitored := linker{vm: vm, proto: p}, vm.Monitor.covers(p)
	for i := range code.Instrs {
		l.translate(i)
		switch {
		case monitored:
			l.pc.op = opMonitored
		case !vm.genericOnly:
			l.pc.op = l.choose(l.pc.src)
			l.fuse(i)
		}
	}
	if vm.genericOnly {
		return // with no arity, every call goes by the general binder
	}
	switch {
	case monitored: // never a fresh delegate: see Monitor
	case code.Flags&bytecode.Generator != 0:
		p.suits = 1 << bytecode.DelegateIterable
	case code.Flags&bytecode.Coroutine != 0:
		p.suits = 1<<bytecode.DelegateAwait | 1<<bytecode.DelegateAsyncEnter | 1<<bytecode.DelegateAsyncExit
	}
	p.bindsQuickly = code.Flags&bytecode.Forwards == 0 && len(code.Params) <= maxQuickParams
	p.plain = plainParamsOf(code)
	p.passesAllOn = code.Flags&bytecode.Forwards != 0 && code.KeywordOnly == 0
	if code.KeywordOnly == 0 && code.Flags&(bytecode.VarArgs|bytecode.VarKeywords) == 0 {
		p.arity = int32(code.Positional)
	}
}

type linker struct {
	*proto
	vm        *VM
	pc        *instr
	constants operandSet // of pc
}

// translate fills in what instr i has whatever its form.
func (l *linker) translate(i int) {
	pc, src := &l.instrs[i], &l.Code.Instrs[i]
	info := src.Op.Info()
	l.pc, l.constants = pc, 0
	pc.src, pc.variant = src, src.X
	pc.a, pc.b, pc.c = l.operand(info.A, src.A, constA), l.operand(info.B, src.B, constB), l.operand(info.C, src.C, constC)
	switch {
	case info.D == bytecode.Target:
		pc.c = (src.D - int32(i)) * instrSize
		if src.Op == bytecode.Loop || src.Op == bytecode.ForNext {
			l.loops = append(l.loops, l.vm.siteOf(l.proto, pc))
		}
	case info.B == bytecode.Base:
		pc.c += info.Head - 1
	case src.Op == bytecode.Start:
		l.suspension(0)
	case info.C == bytecode.StateIndex:
		l.suspension(src.C)
	}
}

func (l *linker) operand(kind bytecode.Kind, n int32, bit operandSet) int32 {
	switch {
	case kind == bytecode.In && bytecode.IsConst(n):
		l.pc.k = l.consts[^n]
		l.constants |= bit
		return constant
	case kind == bytecode.CaptureIndex:
		return int32(object.FunctionSize) + n*object.ValueSize
	case kind.IsRegister():
		return n * object.ValueSize
	}
	return n
}

// fit returns op if it can take pc's constants, of which an instr holds one, and otherwise opGeneric.
func (l *linker) fit(op opcode) opcode {
	if takes := opcodes[op].takes; takes == anyConstant || l.constants&^takes == 0 && bits.OnesCount8(uint8(l.constants)) <= 1 {
		return op
	}
	return opGeneric
}

// fitSides is fit for an op that has other forms for a constant as its left or right operand.
func (l *linker) fitSides(op opcode, left, right operandSet) opcode {
	switch {
	case l.constants == right && opcodes[op].right != opGeneric:
		return opcodes[op].right
	case l.constants == left && opcodes[op].left != opGeneric:
		return opcodes[op].left
	}
	return l.fit(op)
}

// plainForms are the forms that depend on nothing but the bytecode's opcode.
var plainForms = [bytecode.NumOps]opcode{
	bytecode.Clear: opClear, bytecode.CheckBound: opCheckBound, bytecode.JumpIfUnbound: opJumpUnbound,
	bytecode.MakeCell: opMakeCell, bytecode.MakeHostCell: opMakeCell, bytecode.LoadCell: opLoadCell, bytecode.StoreCell: opStoreCell,
	bytecode.LoadCapture: opLoadCapture, bytecode.LoadShared: opLoadShared, bytecode.StoreShared: opStoreShared,
	bytecode.Jump: opJump, bytecode.Loop: opLoop, bytecode.JumpUnlessBuiltin: opJumpBuiltin,
	bytecode.GetIter: opGetIter, bytecode.ForNext: opForNext,
	bytecode.BuildTuple: opBuildTuple, bytecode.BuildList: opBuildList, bytecode.BuildSlice: opBuildSlice, bytecode.LoadSlice: opLoadSlice,
	bytecode.ListAppend: opListAppend, bytecode.SetAdd: opSetAdd, bytecode.DictSet: opDictSet,
	bytecode.SumStep: opSumStep, bytecode.SumEnd: opSumEnd, bytecode.LendFunction: opLendFunction, bytecode.Lend: opLend,
	bytecode.CallSpread: opCallSpread, bytecode.CallForward: opCallForward,
	bytecode.Start: opStart, bytecode.Yield: opYield, bytecode.YieldFrom: opYieldFrom,
}

// coldForms are those of the instrs that have a cache, while it is empty.
var coldForms = [bytecode.NumOps]opcode{
	bytecode.LoadGlobal: opFindGlobal, bytecode.LoadName: opFindGlobal, bytecode.StoreGlobal: opSetGlobal, bytecode.StoreName: opSetGlobal,
	bytecode.LoadAttr: opLoadAttr, bytecode.LoadMethod: opLoadMethod, bytecode.LoadSpecial: opLoadSpecial, bytecode.StoreAttr: opStoreAttr,
	bytecode.Call: opCall, bytecode.Format: opFormat, bytecode.Concat: opConcat,
}

func (l *linker) choose(src *bytecode.Instr) opcode {
	pc := l.pc
	switch src.Op {
	case bytecode.Move:
		return l.fitSides(opMove, 0, constB)
	case bytecode.Return:
		return l.fitSides(opReturn, 0, constA)
	case bytecode.LoadItem:
		return cmp.Or(l.fitSides(opLoadItem, constB, constC), opLoadAnyItem)
	case bytecode.StoreItem:
		return cmp.Or(l.fit(opStoreItem), opStoreAnyItem)
	case bytecode.Unpack:
		if src.C == 2 {
			return l.fit(opUnpack2)
		}
		return l.fit(opUnpack)
	case bytecode.LoadName, bytecode.StoreName:
		if l.namesAreGlobal && src.C == 0 {
			return opFirstRun
		}
		if src.Op == bytecode.LoadName {
			return opLoadName
		}
	case bytecode.LoadGlobal, bytecode.StoreGlobal:
		if !l.reusable {
			return opFirstRun
		}
	case bytecode.Yield:
		if l.states[src.C].handling >= 0 { // restore must note that, so the frame is never parked
			return opGeneric
		}
	case bytecode.LoadAttr, bytecode.LoadMethod, bytecode.LoadSpecial, bytecode.StoreAttr, bytecode.Concat:
		if l.fit(coldForms[src.Op]) != opGeneric {
			return opFirstRun
		}
	case bytecode.Format:
		if src.X == 0 && l.constants == constC {
			return opFirstRun
		}
	case bytecode.Binary, bytecode.InPlace:
		form := l.arithmetic(bytecode.Operator(src.X))
		if src.A == src.B {
			return cmp.Or(opcodes[form].inPlace, form)
		}
		return form
	case bytecode.Compare:
		switch op := bytecode.Comparison(src.X); op {
		case bytecode.Is, bytecode.IsNot:
			pc.jumpIf = op == bytecode.Is
			return l.fit(opIs)
		case bytecode.Within, bytecode.NotWithin:
			return l.fit(opWithin)
		default:
			pc.variant = op.Outcomes()
			return l.fit(opCompare)
		}
	case bytecode.JumpIfTrue, bytecode.JumpIfFalse:
		pc.jumpIf = src.Op == bytecode.JumpIfTrue
		return l.fit(opJumpTruth)
	case bytecode.JumpIfCompare, bytecode.JumpUnless:
		pc.jumpIf = src.Op == bytecode.JumpIfCompare
		return l.comparison(bytecode.Comparison(src.X))
	case bytecode.Call, bytecode.CallMethod:
		if src.D != bytecode.None {
			return opCallKeywords
		}
		return plainCall(src)
	case bytecode.MakeFunction:
		pc.c = hostCellOf(&l.Code.Closures[src.B])
		return opMakeFunction
	case bytecode.Unary:
		switch bytecode.UnaryOperator(src.X) {
		case bytecode.Not:
			return l.fit(opNot)
		case bytecode.Neg, bytecode.Invert:
			return l.fit(opNegate)
		}
	}
	return l.fit(plainForms[src.Op])
}

// plainCall returns the form of a call without keywords that expects no one callee.
func plainCall(src *bytecode.Instr) opcode {
	if src.Op == bytecode.CallMethod {
		return opCallMethod
	}
	return opCall
}

var operatorForms = [bytecode.NumOperators]opcode{
	bytecode.Add: opAdd, bytecode.Sub: opSub, bytecode.Mul: opMul, bytecode.TrueDiv: opDiv, bytecode.FloorDiv: opFloorDiv,
	bytecode.Mod: opMod, bytecode.Pow: opPow, bytecode.And: opAnd, bytecode.Or: opOr, bytecode.Xor: opXor,
	bytecode.LShift: opShiftLeft, bytecode.RShift: opShiftRight,
}

func (l *linker) arithmetic(op bytecode.Operator) opcode {
	pc := l.pc
	if n := pc.k.Int(); l.constants == constC && pc.k.IsInt() && n > -1<<30 && n < 1<<30 {
		switch op {
		case bytecode.Add:
			pc.c = int32(n)
			return opAddInt
		case bytecode.Sub:
			pc.c = int32(-n)
			return opAddInt
		}
	}
	return cmp.Or(l.fitSides(operatorForms[op], constB, constC), l.fit(opBinary))
}

var comparisonForms = [...]opcode{
	bytecode.Lt: opJumpLt, bytecode.Gt: opJumpLt, bytecode.Le: opJumpLe, bytecode.Ge: opJumpLe,
	bytecode.Eq: opJumpEq, bytecode.Ne: opJumpEq, bytecode.Is: opJumpIs, bytecode.IsNot: opJumpIs,
	bytecode.Within: opJumpWithin, bytecode.NotWithin: opJumpWithin,
}

func (l *linker) comparison(op bytecode.Comparison) opcode {
	pc, form := l.pc, comparisonForms[op]
	if op == bytecode.Ne || op == bytecode.IsNot || op == bytecode.NotWithin {
		pc.jumpIf = !pc.jumpIf
	}
	symmetric := form == opJumpEq || form == opJumpIs
	if op == bytecode.Gt || op == bytecode.Ge || symmetric && l.constants == constA {
		pc.a, pc.b = pc.b, pc.a
		return l.fitSides(form, constB, constA)
	}
	return l.fitSides(form, constA, constB)
}

// state is a linked Suspension.
type state struct {
	live     []int32 // offsets of the registers, in the order of the slots
	released []int32 // see releasedBy
	pc       *instr  // the Start, Yield or YieldFrom
	receiver int32   // the offset of the register for what is sent; for Start, a spare one
	handling int32   // the slot of the exception being handled, or -1
	delegate int32   // the slot of the delegate, or -1

	keepsAll         bool    // it is known to release nothing, so that it need not ask whether anything is watched
	relayedAs        uint16  // a bit for each kind of destination that its frame had when a delegate became a link
	onSend, onResult uintptr // the restoring entry of the machine code after a yield, or else after a YieldFrom; or 0
}

func (l *linker) suspension(i int32) {
	live, src := l.Code.Suspensions[i].Live, l.pc.src
	s := state{live: make([]int32, len(live)), pc: l.pc, receiver: l.pc.a, handling: -1, delegate: -1}
	if src.Op == bytecode.Start {
		s.receiver = int32(l.size) - object.ValueSize
	}
	region := l.Code.Origins[l.index(l.pc)].Region
	for slot, reg := range live {
		s.live[slot] = reg * object.ValueSize
		if region != bytecode.None && reg == l.Code.Regions[region].Handling {
			s.handling = int32(slot)
		}
		if src.Op == bytecode.YieldFrom && reg == src.B {
			s.delegate = int32(slot)
		}
	}
	l.states[i] = s
}
