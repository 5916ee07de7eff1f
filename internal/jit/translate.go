package jit

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// translate follows the current path through the current instruction. What is not here is left to a step.
func (b *builder) translate() {
	switch in := b.in; in.Op {
	case bytecode.Move:
		b.finish(b.get(in.B))
	case bytecode.Clear:
		b.finish(b.nothing())
	case bytecode.CheckBound:
		b.check(b.isSomething(b.get(in.A).p))
		b.next()
	case bytecode.JumpIfUnbound:
		b.jumpIf(b.isSomething(b.get(in.A).p).not())

	case bytecode.MakeCell, bytecode.MakeHostCell:
		b.makeCell()
	case bytecode.LoadCell:
		b.loadVariable(b.get(in.B).p)
	case bytecode.StoreCell:
		b.storeVariable(b.get(in.A).p)
	case bytecode.LoadCapture:
		b.finish(b.capture(in.B))
	case bytecode.LoadShared:
		b.loadVariable(b.capture(in.B).p)
	case bytecode.StoreShared:
		b.storeVariable(b.capture(in.A).p)
	case bytecode.MakeFunction, bytecode.LendFunction:
		b.makeFunction()
	case bytecode.Lend, bytecode.Promote:
		b.lend()

	case bytecode.LoadGlobal, bytecode.LoadName:
		v := b.loadValue(b.global(in.B), 0, entries)
		b.likely[v.p] = *b.site.Binding
		b.finish(v)
	case bytecode.StoreGlobal, bytecode.StoreName:
		b.storeValues(b.global(in.A), 0, entries, b.get(in.B))
		b.next()

	case bytecode.LoadAttr, bytecode.LoadMethod, bytecode.LoadSpecial:
		b.attribute(in.B)
	case bytecode.StoreAttr:
		b.attribute(in.A)
	case bytecode.CallSuper:
		b.superMethod()
	case bytecode.LoadItem:
		b.loadItem()
	case bytecode.StoreItem:
		b.storeItem()
	case bytecode.Unpack:
		b.unpack()
	case bytecode.BuildTuple, bytecode.BuildList:
		b.buildSequence()
	case bytecode.ListAppend:
		b.append(b.get(in.A).p, b.get(in.B), b.next)
	case bytecode.SetAdd:
		b.addToSet(b.get(in.A), b.get(in.B), b.site.Kinds[1])
		b.next()
	case bytecode.Intrinsic:
		b.intrinsic()
	case bytecode.DictSet:
		b.setInDict()

	case bytecode.Binary, bytecode.InPlace:
		b.binary()
	case bytecode.Unary:
		b.unary()
	case bytecode.SumBegin, bytecode.SumStep, bytecode.SumEnd:
		b.sum()
	case bytecode.Compare:
		b.comparison(in.B, in.C, b.finishFlag)
	case bytecode.JumpIfCompare:
		b.comparison(in.A, in.B, b.jumpIf)
	case bytecode.JumpUnless:
		b.comparison(in.A, in.B, b.jumpUnless)
	case bytecode.JumpIfTrue:
		b.truth(b.get(in.A), b.site.Kinds[0], b.jumpIf)
	case bytecode.JumpIfFalse:
		b.truth(b.get(in.A), b.site.Kinds[0], b.jumpUnless)
	case bytecode.JumpUnlessExc:
		b.expect(equal(b.classOf(b.get(in.A).p), b.get(in.B).p))
		b.next()
	case bytecode.ExcInfo:
		b.excInfo()
	case bytecode.JumpUnlessBuiltin:
		b.checkIs(b.get(in.A).p, b.site.Expected)
		b.next()

	case bytecode.Jump:
		b.goTo(int(in.D))
	case bytecode.Loop:
		b.spend(true)
		b.goBack(int(in.D))
	case bytecode.GetIter:
		b.getIter()
	case bytecode.ForNext:
		b.forNext()

	case bytecode.Call, bytecode.CallMethod, bytecode.CallForward:
		b.call()
	case bytecode.Return:
		b.giveResult(b.get(in.A))
	case bytecode.Start:
		b.start()
	case bytecode.Yield:
		b.yield()
	case bytecode.YieldFrom:
		b.yieldFrom()
	default:
		b.giveUp()
	}
}

func (b *builder) excInfo() {
	e := b.get(b.in.B)
	traceback := b.loadPointer(e.p, object.TracebackOffset, settled)
	b.expect(notEqual(traceback, b.null()))
	b.set(b.in.A+1, e)
	b.set(b.in.A+2, b.boxObject(traceback))
	b.finish(b.assume(b.classOf(e.p), object.KindType))
}

func (b *builder) jumpUnless(c condition) { b.jumpIf(c.not()) }
func (b *builder) finishFlag(c condition) { b.finish(b.boxBool(b.flag(c))) }

// checkIs checks that p is a certain object, which may be nothing if none has been seen.
func (b *builder) checkIs(p node, v object.Value) {
	if v.IsNothing() {
		b.abandon()
	}
	b.check(equal(p, b.object(v)))
}
