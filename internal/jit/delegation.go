package jit

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file has yield from and await, as vm/delegate.go does. A fresh delegate runs in place, as a call, which may be
// inlined. If it suspends, it saves itself in a link and its delegator *relays* that: it saves itself likewise, and so
// on down to the frame that was resumed. A delegator in another unit is come back to with the instruction Layout.Relay.
//
// A relay has no instruction to exit to, so it makes no checks. A frame that cannot relay hands the rest to the VM.

// Relay is a suspension on its way to the frame that was resumed.
type Relay struct {
	Yielded    object.Value
	Leaf, Link *object.Generator // the first link that was made, and the latest
}

// relay is a Relay, while compiling.
type relay struct {
	yielded    value
	leaf, link node
}

const relayLeaf, relayLink = int64(unsafe.Offsetof(Relay{}.Leaf)), int64(unsafe.Offsetof(Relay{}.Link))

// TakeRelay follows a return for the instruction Layout.Relay.
func (m *Machine) TakeRelay() (r Relay) {
	r, m.relay = m.relay, Relay{}
	return r
}

// delegatesTo reports whether the result of a call of callee is delegated to at once.
func (b *builder) delegatesTo(callee *Function, to Destination) bool {
	return to.Use >= b.Layout.Delegate && callee.Delegations>>(to.Use-b.Layout.Delegate)&1 != 0
}

// yieldFrom translates a delegation to an instance whose __iter__ or __await__ is a generator function.
func (b *builder) yieldFrom() {
	v, which := b.get(b.in.B), delegateMethod(b.in)
	if b.in.X == bytecode.DelegateAsyncNext {
		b.abandon()
	}
	b.byKind(v.p, b.site.Kinds[0], kinds(object.KindInstance), func(object.Kind) {
		fn := b.special(b.checkClass(v.p), which)
		callee := b.functionOf(b.known(fn.p).Function().Proto)
		if callee.Code.Flags&(bytecode.Generator|bytecode.Forwards) != bytecode.Generator {
			b.abandon()
		}
		b.check(equal(b.loadWord(fn.p, object.RoomOffset, 1, settled), b.int(0))) // see Function.IsAwaitable
		child, registers := Frame{Function: callee, Base: b.above()}, b.bindArguments(fn.p, callee, arguments{values: []value{b.boxObject(v.p)}})
		if b.mayInlineDelegate(callee) {
			b.inlineDelegate(child, b.pc, fn, registers)
			return
		}
		// The callee's Start moves its caller on from a call to the YieldFrom after it.
		child.To.Use = b.Layout.Delegate + bytecode.DelegateIterable
		b.resume(b.callOut(child, b.pc-1, nil, fn, registers))
		b.forgetChanged()
		b.arriveFromDelegate(b.pc)
	})
}

func delegateMethod(yieldFrom *bytecode.Instr) object.Special {
	if yieldFrom.X == bytecode.DelegateIterable {
		return object.Iter
	}
	return object.Await
}

func (b *builder) mayInlineDelegate(callee *Function) bool {
	return b.request.Holdings.Held == 0 && b.mayInline(callee, 1)
}

// inlineDelegate begins a frame that runs in place for the instruction yieldFrom.
func (b *builder) inlineDelegate(child Frame, yieldFrom int, fn value, registers []value) {
	f, l, record := b.s.frame, b.Layout, b.frame()
	child.To, child.inPlace = Destination{Result: f.Code.Instrs[yieldFrom].A}, true
	begin := func(links node) {
		b.checkLinks(links, record, f.depth+1-b.s.pushed)
		b.spend(false)
		b.enter(b.childAt(child, yieldFrom), nil, fn, registers)
		b.unit.Inlined = append(b.unit.Inlined, b.s.frame)
		b.goTo(1)
	}
	if f.depth > 0 {
		begin(b.loadWord(record, l.Links, 8, unknowable))
		return
	}
	b.byDelegator(record, func(links, depth node) {
		b.write(record, l.Links, 8, links) // a frame that was resumed has no other use for these, and push copies them
		b.write(record, l.LinkDepth, 8, depth)
		begin(links)
	})
}

// byDelegator goes on with the links and the link's depth of a frame that delegates. See frame.countLinks.
func (b *builder) byDelegator(record node, then func(links, depth node)) {
	l := b.Layout
	depthOf := func(field int64) node {
		return b.loadWord(b.loadPointer(record, field, unknowable), object.GenDepthOffset, 2, unknowable)
	}
	b.branch(condition{graph.NoBits, b.loadWord(record, l.Destination+4, 1, unknowable), b.int(Resumed)}, func() {
		then(b.loadWord(record, l.Links, 8, unknowable), b.loadWord(record, l.LinkDepth, 8, unknowable))
	}, func() {
		depth := depthOf(l.Gen)
		then(b.op(graph.And, b.op(graph.Sub, depth, depthOf(l.Root)), b.int(math.MaxUint16)), depth)
	})
}

// checkLinks checks the recursion limit for a delegate that is so many frames above a record.
func (b *builder) checkLinks(links, record node, above int) {
	depth := b.op(graph.Add, b.op(graph.Add, links, b.loadWord(record, b.Layout.Depth, 8, unknowable)), b.int(int64(above)))
	b.check(condition{graph.LessOrEqual, depth, b.loadWord(b.pointer(unsafe.Pointer(b.Layout.Limit)), 0, 8, settled)})
}

// startInPlace runs the body as an ordinary call, whose result is that of the caller's YieldFrom. See VM.start.
func (b *builder) startInPlace() {
	l, record := b.Layout, b.frame()
	b.check(equal(b.exitKind(record), b.int(ToCaller)))
	caller := b.loadPointer(record, l.Prev, settled)
	b.byDelegator(caller, func(links, depth node) {
		b.checkLinks(links, record, 0)
		yieldFrom := b.plus(b.loadPointer(caller, l.PC, unknowable), l.Instr)
		b.write(record, l.Links, 8, links)
		b.write(record, l.LinkDepth, 8, b.op(graph.Add, depth, b.int(1)))
		b.write(caller, l.PC, 8, yieldFrom)
		b.write(record, l.Destination, 8, b.loadWord(yieldFrom, l.InstrA, 4, unknowable))
		b.next()
	})
}

// arriveFromDelegate goes on from the continuation of a call that the instruction yieldFrom may have delegated to.
func (b *builder) arriveFromDelegate(yieldFrom int) {
	next := b.arriveAtAny([]int{b.pc + 1})
	if b.machine.interpreter.Site(b.s.frame.Function, yieldFrom).Destinations == 0 {
		b.stray(next)
		return
	}
	b.branch(equal(next, b.pointer(b.Layout.Relay)), func() {
		at := b.pointer(unsafe.Pointer(&b.machine.relay))
		b.relay(yieldFrom, relay{b.loadValue(at, 0, unknowable), b.loadPointer(at, relayLeaf, unknowable), b.loadPointer(at, relayLink, unknowable)})
	}, func() { b.stray(next) })
}

// yieldInPlace suspends a delegate that has no link yet.
func (b *builder) yieldInPlace(v value) {
	if b.s.frame.CleansUp { // the root of its chain must be watched
		b.abandon()
	}
	b.popTo(max(b.s.frame.depth-1, 0))
	b.expect(b.hasSpareLink())
	link := b.makeLink(b.in.C)
	b.handDown(relay{v, link, link})
}

func (b *builder) spareLinks() (proto, count node) {
	proto = b.object(b.s.frame.Value())
	return proto, b.loadWord(proto, b.Layout.SpareLinks+8, 8, unknowable)
}

func (b *builder) spareLinkAt(proto, index node) node {
	return b.op(graph.Add, b.loadPointer(proto, b.Layout.SpareLinks, unknowable), b.op(graph.ShiftLeft, index, b.int(3)))
}

func (b *builder) hasSpareLink() condition {
	_, count := b.spareLinks()
	return notEqual(count, b.int(0))
}

// makeLink saves the current frame in a spare link, all of whose pointers are nil.
func (b *builder) makeLink(state int32) node {
	proto, count := b.spareLinks()
	last := b.op(graph.Sub, count, b.int(1))
	link := b.loadPointer(b.spareLinkAt(proto, last), 0, unknowable)
	b.write(proto, b.Layout.SpareLinks+8, 8, last)
	b.store(link, object.GenFuncOffset, 8, b.function(), unknowable)
	b.initValues(link, savedOffset(0), unknowable, b.liveValues(state)...)
	depth, most := b.loadWord(b.frame(), b.Layout.LinkDepth, 8, unknowable), b.int(math.MaxUint16)
	depth = b.op(graph.Add, depth, b.int(int64(b.s.frame.depth-b.s.pushed)))
	b.write(link, object.GenDepthOffset, 2, b.choose(below(depth, most), depth, most))
	b.write(link, object.GenStateOffset, 4, b.int(int64(state)))
	b.write(link, object.GenStatusOffset, 1, b.int(int64(object.Suspended)))
	return link
}

// handDown leaves the current frame, which is saved in the latest link, for its delegator.
func (b *builder) handDown(r relay) {
	if f := b.s.frame; f.depth > 0 {
		b.leave()
		b.relay(f.CallPC, r)
		return
	}
	b.storeRelay(r)
	caller := b.loadPointer(b.frame(), b.Layout.Prev, settled)
	b.setFrame(caller)
	b.resumeCallerAt(caller, b.loadPointer(caller, b.Layout.Registers, unknowable), b.pointer(b.Layout.Relay))
}

func (b *builder) storeRelay(r relay) {
	at := b.pointer(unsafe.Pointer(&b.machine.relay))
	b.initValues(at, 0, unknowable, r.yielded)
	b.write(at, relayLeaf, 8, r.leaf)
	b.write(at, relayLink, 8, r.link)
}

// relay suspends the current frame at the instruction yieldFrom, whose delegate has become the latest link.
func (b *builder) relay(yieldFrom int, r relay) {
	f, l := b.s.frame, b.Layout
	in, seen := &f.Code.Instrs[yieldFrom], uint32(1<<ToCaller)
	if f.depth == 0 {
		seen = b.machine.interpreter.Site(f.Function, yieldFrom).Destinations & (1<<ToCaller | yieldingKinds)
	}
	if f.CleansUp {
		seen &^= 1 << ToCaller
	}
	if seen == 0 || isHandling(f.Code, yieldFrom) {
		b.leaveRelayToVM(yieldFrom, r)
		return
	}
	possible := b.mayRelease(in.C)
	var try func(seen uint32)
	try = func(seen uint32) {
		if seen == 0 {
			b.s.cold = true
			b.leaveRelayToVM(yieldFrom, r)
			return
		}
		kind, holds := int64(bits.TrailingZeros32(seen)), possible
		if b.s.pushed == f.depth {
			holds = b.both(holds, equal(b.loadWord(b.frame(), l.Destination+4, 1, unknowable), b.int(kind)))
		}
		if kind == ToCaller {
			holds = b.both(holds, b.hasSpareLink())
		}
		b.branch(holds, func() { b.relayAs(kind, in, r) }, func() { try(seen & (seen - 1)) })
	}
	try(seen)
}

// relayAs is relay for a frame whose destination is of that kind, with no duties.
func (b *builder) relayAs(kind int64, yieldFrom *bytecode.Instr, r relay) {
	b.set(yieldFrom.B, b.boxObject(r.link))
	if kind == ToCaller {
		b.popTo(max(b.s.frame.depth-1, 0))
		link := b.makeLink(yieldFrom.C)
		b.write(r.link, object.GenParentOffset, 8, link)
		b.handDown(relay{r.yielded, r.leaf, link})
		return
	}
	g, root := b.resumedLink()
	b.write(r.link, object.GenParentOffset, 8, g)
	b.storePointer(root, object.GenLeafOffset, r.leaf, unknowable)
	b.suspend(g, root, yieldFrom.C)
	b.yieldTo(kind, r.yielded, b.int(int64(object.Relayed)))
}

func (b *builder) leaveRelayToVM(yieldFrom int, r relay) {
	b.pushAll()
	b.flushAll()
	b.storeRelay(r)
	b.write(b.frame(), b.Layout.PC, 8, b.instrAt(b.s.frame.Function, yieldFrom))
	b.toGo(Interpret, b.pointer(b.Layout.Relay))
	b.s = nil
}

// finishLink ends the link g with the result v, and has its frame go on with the link that delegated to it. See VM.retire.
func (b *builder) finishLink(g, root, parent node, v value) {
	l, record := b.Layout, b.frame()
	b.expect(equal(b.loadPointer(g, object.GenExtraOffset, unknowable), b.null()))
	proto, count := b.spareLinks()
	b.expect(below(count, b.loadWord(proto, l.SpareLinks+16, 8, unknowable)))
	parentProto, entry := b.restoringEntry(parent, root, l.OnResult, b.s.frame.Base)
	b.send(v)
	b.save(g, nil)
	b.write(g, object.GenStatusOffset, 1, b.int(int64(object.Finished)))
	b.emit(graph.Shade, graph.Word, g).Offsets = []int32{int32(object.GenFuncOffset), int32(object.GenParentOffset)}
	b.write(g, object.GenFuncOffset, 8, b.null())
	b.write(g, object.GenParentOffset, 8, b.null())
	b.storePointer(b.spareLinkAt(proto, count), 0, g, unknowable)
	b.write(proto, l.SpareLinks+8, 8, b.op(graph.Add, count, b.int(1)))
	b.storePointer(root, object.GenLeafOffset, b.choosePointer(equal(parent, root), b.null(), parent), unknowable)
	b.storePointer(record, l.Gen, parent, unknowable)
	b.write(record, l.Proto, 8, parentProto)
	b.emit(graph.Goto, graph.Word, entry, b.registers, b.null())
	b.s = nil
}
