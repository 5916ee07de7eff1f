package vm

import (
	"cmp"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// link makes p's instrs, choosing for each the form that suits its operands.
func (vm *VM) link(p *proto) {
	code := p.Code
	p.consts = make([]Value, len(code.Consts))
	for i, c := range code.Consts {
		p.consts[i] = vm.constant(c)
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

	if code.Flags&bytecode.Generator != 0 {
		p.suits = 1 << bytecode.DelegateIterable
	} else if code.Flags&bytecode.Coroutine != 0 {
		p.suits = 1<<bytecode.DelegateAwait | 1<<bytecode.DelegateAsyncEnter | 1<<bytecode.DelegateAsyncExit
	}

	vm.Charge(len(code.Instrs) * int(instrSize))
	vm.ExpectSteps(len(code.Instrs) + code.Registers)
	p.instrs = make([]instr, len(code.Instrs)+1) // so that the last has a next
	p.start = &p.instrs[0]
	l := linker{proto: p}
	for i := range code.Instrs {
		l.pc = &p.instrs[i]
		l.operands(i)
		l.pc.op = l.choose(l.pc.src)
		if l.pc.site != nil {
			l.pc.site.cold = l.pc.op
		}
		if i > 0 {
			l.fuse(&p.instrs[i-1], l.pc)
		}
		if i > 1 {
			fuseThree(&p.instrs[i-2], &p.instrs[i-1], l.pc)
		}
		if i > 2 {
			skipReload(&p.instrs[i-3], l.pc)
		}
	}
	vm.watch(p)
	p.passesAllOn = code.Flags&bytecode.Forwards != 0 && len(code.Params) == 2 && code.Positional+code.KeywordOnly == 0
	if code.KeywordOnly == 0 && code.Flags&(bytecode.VarArgs|bytecode.VarKeywords) == 0 {
		p.arity = int32(code.Positional)
	}
}

type linker struct {
	*proto
	pc    *instr
	sites []site // allocated a few at a time
	// constants has bit 0, 1 or 2 set if operand A, B or C is a constant.
	constants int
}

const constA, constB, constC = 1, 2, 4

// operands translates the operands of instruction i.
func (l *linker) operands(i int) {
	pc, src := l.pc, &l.Code.Instrs[i]
	info := src.Op.Info()
	pc.src, pc.x, l.constants = src, src.X, 0
	pc.a, pc.b, pc.c = l.operand(info.A, src.A, constA), l.operand(info.B, src.B, constB), l.operand(info.C, src.C, constC)
	if info.D == bytecode.Target {
		pc.c = (src.D - int32(i)) * instrSize
	}
}

func (l *linker) operand(kind bytecode.Kind, n int32, bit int) int32 {
	switch {
	case kind == bytecode.In && bytecode.IsConst(n):
		l.pc.k = l.consts[^n]
		l.constants |= bit
		return constant
	case kind == bytecode.CaptureIndex:
		return int32(object.FunctionSize) + n*object.ValueSize
	case kind >= bytecode.In && kind <= bytecode.Base:
		return n * object.ValueSize
	}
	return n
}

func (l *linker) named(name int32, op opcode) opcode {
	if len(l.sites) == 0 {
		l.sites = make([]site, min(16, len(l.names)))
	}
	l.pc.site, l.sites = &l.sites[0], l.sites[1:]
	l.pc.site.name = l.names[name]
	return op
}

// allowing returns op if the constant operands, of which an instr holds one, are among those allowed.
func (l *linker) allowing(allowed int, op opcode) opcode {
	if l.constants&^allowed != 0 || l.constants&(l.constants-1) != 0 {
		return opStep
	}
	return op
}

// plainForms are the instrs whose operands are all registers or numbers.
var plainForms = [bytecode.NumOps]opcode{
	bytecode.Clear: opClear, bytecode.CheckBound: opCheckBound, bytecode.LoadCell: opLoadCell,
	bytecode.LoadCapture: opLoadCapture, bytecode.LoadShared: opLoadShared,
	bytecode.JumpIfUnbound: opJumpUnbound, bytecode.Jump: opJump, bytecode.Loop: opLoop, bytecode.JumpUnlessBuiltin: opJumpBuiltin,
	bytecode.GetIter: opGetIter, bytecode.ForNext: opForNext, bytecode.CloseFresh: opCloseFresh,
	bytecode.BuildTuple: opBuildTuple, bytecode.BuildList: opBuildList, bytecode.SumStep: opSumStep,
	bytecode.MakeCell: opMakeCell, bytecode.MakeHostCell: opMakeCell, bytecode.Lend: opLend,
	bytecode.LoadSpecial: opLoadSpecial, bytecode.SumEnd: opSumEnd, bytecode.CallDirect: opCall, bytecode.CallForward: opCallForward,
}

func (l *linker) choose(src *bytecode.Instr) opcode {
	pc := l.pc
	switch src.Op {
	case bytecode.Move:
		return l.pick(opMove, constB, opConst)
	case bytecode.Return:
		return l.pick(opReturn, constA, opReturnK)
	case bytecode.LoadItem:
		return l.pick(opLoadItem, constC, opLoadItemK)
	case bytecode.StoreItem:
		return l.allowing(constB|constC, opStoreItem)
	case bytecode.StoreCell:
		return opStoreCell
	case bytecode.StoreShared:
		return opStoreShared
	case bytecode.ListAppend:
		return opListAppend
	case bytecode.Unpack:
		if src.C == 2 {
			return l.allowing(0, opUnpack2)
		}
		return l.allowing(0, opUnpack)
	case bytecode.LoadGlobal, bytecode.LoadName:
		if src.Op == bytecode.LoadGlobal || l.namesAreGlobal && src.C == 0 {
			return l.named(src.B, opFindGlobal)
		}
	case bytecode.StoreGlobal, bytecode.StoreName:
		if src.Op == bytecode.StoreGlobal || l.namesAreGlobal && src.C == 0 {
			return l.named(src.A, opSetGlobal)
		}
	case bytecode.LoadAttr:
		return l.named(src.C, l.allowing(0, opLoadAttr))
	case bytecode.LoadMethod:
		return l.named(src.C, l.allowing(constB, opLoadMethod))
	case bytecode.StoreAttr:
		return l.named(src.C, l.allowing(constB, opStoreAttr))
	case bytecode.Binary, bytecode.InPlace:
		if src.A == src.B {
			return inPlace(l.arithmetic(bytecode.Operator(src.X)))
		}
		return l.arithmetic(bytecode.Operator(src.X))
	case bytecode.Compare:
		switch op := bytecode.Comparison(src.X); {
		case op <= bytecode.Ge:
			pc.x = op.Outcomes()
			return l.allowing(constB|constC, opCompare)
		case op == bytecode.Is || op == bytecode.IsNot:
			pc.want = op == bytecode.Is
			return l.allowing(constC, opIs)
		}
	case bytecode.JumpIfTrue, bytecode.JumpIfFalse:
		pc.want = src.Op == bytecode.JumpIfTrue
		return l.allowing(0, opJumpTruth)
	case bytecode.JumpIfCompare, bytecode.JumpUnless:
		pc.want = src.Op == bytecode.JumpIfCompare
		return l.comparison(bytecode.Comparison(src.X))
	case bytecode.Call, bytecode.CallMethod:
		if src.D != bytecode.None {
			pc.q = unsafe.Pointer(&l.keywords[src.D])
			return opCallKeywords
		}
		if src.Op == bytecode.Call {
			return opCall
		}
		return opCallMethod
	case bytecode.LendFunction:
		pc.p = unsafe.Pointer(&l.Code.Closures[src.B].From)
		return opLendFunction
	case bytecode.MakeFunction:
		from := &l.Code.Closures[src.B].From
		pc.p, pc.c = unsafe.Pointer(from), noHostCell
		for _, source := range *from {
			if source.Kind == bytecode.FromHostCell {
				pc.c = source.Index * object.ValueSize
			}
		}
		return opMakeFunction
	case bytecode.Unary:
		switch bytecode.UnaryOperator(src.X) {
		case bytecode.Not:
			return l.allowing(0, opNot)
		case bytecode.Neg, bytecode.Invert:
			return l.allowing(0, opNegate)
		}
	case bytecode.SetAdd:
		return opSetAdd
	case bytecode.DictSet:
		return l.allowing(constB|constC, opDictSet)
	case bytecode.LoadSlice:
		return opLoadSlice
	case bytecode.BuildSlice:
		return opBuildSlice
	case bytecode.Format:
		return l.linkFormat()
	case bytecode.Concat:
		return l.linkConcat()
	case bytecode.Start:
		l.suspension(0)
		return opStart
	case bytecode.Yield:
		l.suspension(src.C)
		return opYield
	case bytecode.YieldFrom:
		l.suspension(src.C)
		return opYieldFrom
	}
	return l.allowing(0, plainForms[src.Op])
}

// pick returns withConstant if just that operand is a constant, and plain if none is.
func (l *linker) pick(plain opcode, operand int, withConstant opcode) opcode {
	if l.constants == operand {
		return withConstant
	}
	return l.allowing(0, plain)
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
	// Each row has the forms for no constant, one on the right, and one on the left.
	forms := [bytecode.NumOperators][3]opcode{
		bytecode.Add: {opAdd, opAddK, opAddKR}, bytecode.Sub: {opSub, opSubK, opSubKR},
		bytecode.Mul: {opMul, opMulK, opMulKR}, bytecode.TrueDiv: {opDiv, opDivK, opDivKR},
		bytecode.FloorDiv: {opFloorDiv, opFloorDivK}, bytecode.Mod: {opMod, opModK}, bytecode.And: {opAnd, opAndK},
	}[op]
	form := l.pick(forms[0], constC, forms[1])
	if l.constants == constB {
		form = forms[2]
	}
	if form != opStep {
		return form
	}
	// These take a constant on either side.
	form = [bytecode.NumOperators]opcode{
		bytecode.Or: opOr, bytecode.Xor: opXor, bytecode.LShift: opShiftLeft, bytecode.RShift: opShiftRight, bytecode.Pow: opPow,
	}[op]
	return l.allowing(constB|constC, cmp.Or(form, opBinary))
}

func (l *linker) comparison(op bytecode.Comparison) opcode {
	pc := l.pc
	if l.constants == constA|constB {
		return opStep
	}
	if op >= bytecode.Within {
		pc.want = pc.want == (op == bytecode.Within)
		return opJumpWithin
	}
	if op == bytecode.Gt || op == bytecode.Ge || op >= bytecode.Eq && l.constants == constA {
		pc.a, pc.b = pc.b, pc.a
	}
	if op == bytecode.Ne || op == bytecode.IsNot {
		pc.want = !pc.want
	}
	form := [...]opcode{
		bytecode.Lt: opJumpLt, bytecode.Gt: opJumpLt, bytecode.Le: opJumpLe, bytecode.Ge: opJumpLe,
		bytecode.Eq: opJumpEq, bytecode.Ne: opJumpEq, bytecode.Is: opJumpIs, bytecode.IsNot: opJumpIs,
	}[op]
	switch {
	case pc.b == constant:
		return form + 1
	case pc.a == constant:
		return form + 2
	}
	return form
}

// inPlace returns the form of an arithmetic instr for when its result replaces its left operand.
func inPlace(op opcode) opcode {
	switch op {
	case opAddInt:
		return opBump
	case opAdd:
		return opAddTo
	}
	return op
}

// state is a linked Suspension.
type state struct {
	live          []int32 // offsets of the registers, in the order of the slots
	first, second int32   // the same, if there are just two, as there mostly are; run copies those without a loop
	pc            *instr  // the Start, Yield or YieldFrom
	handling      int     // the slot of the exception being handled, or -1
	delegate      int     // the slot of the delegate, or -1
}

func (l *linker) suspension(i int32) {
	live := l.Code.Suspensions[i].Live
	s := state{live: make([]int32, len(live)), pc: l.pc, handling: -1, delegate: -1}
	region := l.Code.Origins[l.index(l.pc)].Region
	for slot, reg := range live {
		s.live[slot] = reg * object.ValueSize
		if region != bytecode.None && reg == l.Code.Regions[region].Handling {
			s.handling = slot
		}
		if l.pc.src.Op == bytecode.YieldFrom && reg == l.pc.src.B {
			s.delegate = slot
		}
	}
	if len(live) == 2 {
		s.first, s.second = s.live[0], s.live[1]
	}
	l.states[i], l.pc.p = s, unsafe.Pointer(&l.states[i])
}
