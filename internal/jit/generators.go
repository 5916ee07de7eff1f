package jit

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file makes, resumes and suspends generators. One that is inlined stays Suspended while it runs,
// unless its frame is pushed: nothing else could see it.

func generators(fn *Function) region { return region(uintptr(unsafe.Pointer(fn.Proto))) }

func savedOffset(i int) int64 { return int64(object.GeneratorSize + i*object.ValueSize) }

// mayRelease returns the condition that the variables which a state does not keep need not be kept aside either.
func (b *builder) mayRelease(state int32) condition {
	f := b.s.frame
	for _, reg := range f.Released[state] {
		p := b.s.slots[f.Base+reg].p
		if p == nil {
			p = b.get(reg).p
		}
		if kind, ok := b.kindOf(p); !b.isImmortal(p) && (!ok || kind == object.KindOther || kind > object.KindBytes) {
			return equal(b.loadWord(b.pointer(unsafe.Pointer(&b.Layout.Thread.Watching)), 0, 8, settled), b.int(0))
		}
	}
	return b.always(true)
}

func (b *builder) liveValues(state int32) []value {
	var values []value
	for _, reg := range b.s.frame.Code.Suspensions[state].Live {
		values = append(values, b.get(reg))
	}
	return values
}

func (b *builder) start() {
	f := b.s.frame
	if f.depth > 0 {
		b.newGenerator()
		return
	}
	l, seen := b.Layout, b.site.Destinations&^(1<<Unpacked)
	use := b.loadWord(b.frame(), l.Destination+5, 1, unknowable)
	delegated := condition{graph.SomeBits, b.op(graph.ShiftRight, b.int(int64(f.Delegations)<<l.Delegate), use), b.int(1)}
	switch {
	case seen == 1<<Delegated:
		b.check(delegated)
		b.startInPlace()
	case seen>>Delegated == 0:
		b.check(delegated.not())
		b.newGenerator()
	default:
		b.branch(delegated, b.startInPlace, b.newGenerator)
	}
}

func (b *builder) newGenerator() {
	f := b.s.frame
	if f.Watched || f.Code.Flags&bytecode.Generator == 0 {
		b.abandon()
	}
	b.check(b.mayRelease(0))
	g := b.newObject(b.formOf(object.GeneratorHead, f.Code.Slots), object.GeneratorType, object.KindGenerator)
	b.store(g, object.GenFuncOffset, 8, b.function(), settled)
	b.initValues(g, savedOffset(0), generators(f.Function), b.liveValues(0)...)
	b.giveResult(b.boxObject(g))
}

// resumeGenerator inlines a generator up to its next yields, or else jumps to it.
func (b *builder) resumeGenerator(g node, sent value, to Destination) {
	jump := func() { b.resumeOut(g, object.KindGenerator, sent, to) }
	if b.site.Chained {
		jump()
		return
	}
	fn := b.loadPointer(g, object.GenFuncOffset, settled)
	b.byProto(fn, func(p *object.Proto) {
		callee := b.functionOf(p)
		// A site that calls next may have called plain functions too.
		if len(callee.Code.Suspensions) == 0 || callee.outline.delegates || !b.mayInline(callee, 0) {
			jump()
			return
		}
		b.check(equal(b.loadPointer(g, object.GenLeafOffset, settled), b.null()))
		b.check(equal(b.loadPointer(g, object.GenExtraOffset, settled), b.null()))
		child := b.child(Frame{Function: callee, Base: b.above(), To: to})
		status := b.loadWord(g, object.GenStatusOffset, 1, generators(callee))
		b.branch(equal(status, b.int(int64(object.Suspended))), func() { b.byState(child, g, fn, sent, 1) }, func() {
			b.check(equal(status, b.int(int64(object.Created))))
			b.check(b.is(sent.p, object.KindNone))
			b.restore(child, g, fn, sent, 0)
		})
	}, jump)
}

// byState goes on with each state from the first that a suspended generator may be in.
func (b *builder) byState(f *Frame, g, fn node, sent value, first int32) {
	matches := equal(b.loadWord(g, object.GenStateOffset, 4, generators(f.Function)), b.int(int64(first)))
	restore := func() { b.restore(f, g, fn, sent, first) }
	if int(first) >= len(f.Code.Suspensions)-1 {
		b.check(matches)
		restore()
		return
	}
	b.branch(matches, restore, func() { b.byState(f, g, fn, sent, first+1) })
}

func (b *builder) restore(f *Frame, g, fn node, sent value, state int32) {
	code, pc := f.Code, 0
	for state > 0 && pc < len(code.Instrs) && (code.Instrs[pc].Op != bytecode.Yield || code.Instrs[pc].C != state) {
		pc++
	}
	if pc == len(code.Instrs) || isHandling(code, pc) {
		b.abandon()
	}
	b.spend(true)
	b.enter(f, g, b.assume(fn, object.KindFunction), nil)
	b.unit.Inlined = append(b.unit.Inlined, f)
	b.restoreRegisters(g, pc, sent, generators(f.Function))
	b.s.warm = false
	b.goTo(pc + 1)
}

// save gives g some values, and releases the rest of its slots.
func (b *builder) save(g node, values []value) {
	f := b.s.frame
	inUse := f.Code.Slots
	if state := b.loadWord(g, object.GenStateOffset, 4, generators(f.Function)); isConst(state) {
		inUse = len(f.Code.Suspensions[state.Aux].Live)
	}
	for len(values) < inUse {
		values = append(values, b.nothing())
	}
	b.storeValues(g, savedOffset(0), generators(f.Function), values...)
}

func (b *builder) suspend(g, root node, state int32) {
	where := generators(b.s.frame.Function)
	b.save(g, b.liveValues(state))
	b.store(g, object.GenStateOffset, 4, b.int(int64(state)), where)
	b.store(root, object.GenStatusOffset, 1, b.int(int64(object.Suspended)), where)
}

func (b *builder) finishGenerator(g node) {
	b.check(condition{graph.NoBits, b.loadWord(g, object.FlagsOffset, 1, settled), b.int(object.FinalizesFlag)})
	b.save(g, nil)
	b.store(g, object.GenStatusOffset, 1, b.int(int64(object.Finished)), generators(b.s.frame.Function))
}

func (b *builder) yield() {
	f, v := b.s.frame, b.get(b.in.B)
	if b.check(b.mayRelease(b.in.C)); f.depth == 0 {
		b.yieldFromUnit(v)
		return
	}
	if f.inPlace {
		b.yieldInPlace(v)
		return
	}
	b.popTo(f.depth - 1)
	b.suspend(b.s.owners[f.depth], b.s.owners[f.depth], b.in.C)
	b.leave()
	if b.set(f.To.Result, v); f.To.Kind == Resumed|ToSender {
		b.s.warm = true
		b.goTo(f.CallPC + 1)
		return
	}
	b.s.warm = false
	b.goTo(int(f.Parent.Code.Instrs[f.CallPC].D))
}

func (b *builder) yieldFromUnit(v value) {
	b.byDestination(b.site.Destinations&(1<<Delegated-1), 1<<ToCaller|yieldingKinds, func(kind int64) {
		if kind == ToCaller {
			b.yieldInPlace(v)
			return
		}
		g, root := b.resumedLink()
		b.suspend(g, root, b.in.C)
		b.yieldTo(kind, v, b.flag(notEqual(g, root)))
	})
}

// yieldTo pops the unit's own frame, which is saved, and gives v to its destination. Go is told the outcome too.
func (b *builder) yieldTo(kind int64, v value, outcome node) {
	l, record := b.Layout, b.frame()
	b.write(record, l.Destination+4, 1, b.int(ToCaller)) // its registers are not up to date, so it is not parked
	switch kind {
	case Resumed | ToLoop:
		b.returnTo(v, b.loadWord(record, l.Jump, 4, unknowable))
	case Resumed | ToSender:
		b.returnTo(v, b.int(l.Instr))
	default:
		b.write(b.pointer(unsafe.Pointer(l.Outcome)), 0, 1, outcome)
		b.returnToGo(v)
	}
}

// The flag of a link that is not its chain's root is its Outcome.
var _, _ = [1]struct{}{}[object.Yielded], [1]struct{}{}[object.Relayed-1]
