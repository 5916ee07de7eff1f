package jit

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file resumes a generator that is not inlined, by a jump. A unit that begins just after a suspension has a second,
// *restoring* entry, which takes the registers from the generator of a frame that has just been pushed.

// isHandling reports whether an exception is being handled at an instruction. The VM must be told if a frame goes on there.
func isHandling(code *bytecode.Code, pc int) bool {
	region := code.Origins[pc].Region
	return region != bytecode.None && code.Regions[region].Handling != bytecode.None
}

// Restores reports whether the unit has a restoring entry.
func (r *Request) Restores() bool {
	if r.PC == 0 || r.Holdings.Held != 0 {
		return false
	}
	op := r.Function.Code.Instrs[r.PC-1].Op
	return (op == bytecode.Start || op == bytecode.Yield || op == bytecode.YieldFrom) && !isHandling(r.Function.Code, r.PC-1)
}

// restoreRoot begins the restoring entry.
func (b *builder) restoreRoot() {
	g, _ := b.resumedLink()
	b.setSlot(0, b.assume(b.loadPointer(g, object.GenFuncOffset, unknowable), object.KindFunction))
	b.restoreRegisters(g, b.request.PC-1, b.loadValue(b.pointer(unsafe.Pointer(&b.machine.Sent)), 0, unknowable), unknowable)
}

// restoreRegisters gives the current frame what g saved at an instruction, and what it is sent there.
func (b *builder) restoreRegisters(g node, pc int, sent value, where region) {
	f, state := b.s.frame, int32(0)
	if pc > 0 {
		state = f.Code.Instrs[pc].C
	}
	for _, reg := range f.Released[state] {
		b.set(reg, b.nothing())
	}
	for i, reg := range f.Code.Suspensions[state].Live {
		b.set(reg, b.loadValue(g, savedOffset(i), where))
	}
	if pc > 0 {
		b.set(f.Code.Instrs[pc].A, sent)
	}
}

// resumedLink returns the generator that the innermost frame that is pushed runs, and the root of its chain.
func (b *builder) resumedLink() (g, root node) {
	return b.loadPointer(b.frame(), b.Layout.Gen, unknowable), b.loadPointer(b.frame(), b.Layout.Root, unknowable)
}

// send leaves v for a restoring entry. No helper may come between.
func (b *builder) send(v value) {
	b.initValues(b.pointer(unsafe.Pointer(&b.machine.Sent)), 0, unknowable, v)
}

// restoringEntry returns the proto of the link g, and the address which its state has at an offset. Unless there is
// one, and the frame fits at the slot base and has no duties, the instruction is left to a step.
func (b *builder) restoringEntry(g, root node, offset int64, base int32) (proto, entry node) {
	l := b.Layout
	proto = b.loadPointer(b.loadPointer(g, object.GenFuncOffset, unknowable), object.ProtoOffset, unknowable)
	state := b.op(graph.Mul, b.loadWord(g, object.GenStateOffset, 4, unknowable), b.int(l.StateSize))
	entry = b.loadWord(b.op(graph.Add, b.loadPointer(proto, l.States, unknowable), state), offset, 8, unknowable)
	b.expect(notEqual(entry, b.int(0)))
	b.expect(equal(b.loadPointer(g, object.GenExtraOffset, unknowable), b.null()))
	b.expect(equal(b.loadWord(root, object.GenHandlesOffset, 1, unknowable), b.int(0)))
	b.expectRoom(proto, base)
	return proto, entry
}

// resumeOut resumes a generator or a coroutine of any function, by way of the leaf of its chain.
func (b *builder) resumeOut(root node, kind object.Kind, sent value, to Destination) {
	f, l := b.s.frame, b.Layout
	root = b.real(root)
	b.pushAll() // first, as the generator may be among the inlined frames
	status, suspended := b.loadWord(root, object.GenStatusOffset, 1, unknowable), b.int(int64(object.Suspended))
	if kind == object.KindGenerator && b.isKnown(sent.p, object.KindNone) {
		b.expect(condition{graph.BelowOrEqual, status, suspended})
	} else {
		b.expect(equal(status, suspended))
	}
	leaf, base := b.loadPointer(root, object.GenLeafOffset, unknowable), b.above()
	g := b.choosePointer(equal(leaf, b.null()), root, leaf)
	proto, entry := b.restoringEntry(g, root, l.OnSend, base)
	b.need(f.depth+1, 1)
	b.spend(true)
	b.flushAll()
	b.send(sent)
	address := b.continuation()
	record := b.pushRecord(f, b.pc, address, base, proto, to)
	b.attach(record, g, root, f, b.pc)
	b.write(root, object.GenStatusOffset, 1, b.int(int64(object.Running)))
	b.emit(graph.Goto, graph.Word, entry, b.emit(graph.Add, graph.Pointer, b.registers, b.int(slotOffset(base))), b.null())
	b.resume(address)
	if b.forgetChanged(); to.Kind == Resumed|ToSender {
		b.next()
		return
	}
	b.site.Strays = nil
	b.arriveAt([]int{b.pc + 1, int(b.in.D)})
}

// returnResumed ends the unit's own frame, which was resumed.
func (b *builder) returnResumed(v value) {
	l, record, seen := b.Layout, b.frame(), b.site.Destinations
	b.careful = true
	b.expect(condition{graph.NoBits, b.exitKind(record), b.int(Duties)})
	g, root := b.resumedLink()
	parent := b.loadPointer(g, object.GenParentOffset, unknowable)
	b.branch(notEqual(parent, b.null()), func() {
		if seen>>Linked&1 == 0 {
			b.abandon()
		}
		b.finishLink(g, root, parent, v)
	}, func() {
		b.byDestination(seen&(1<<Delegated-1<<Resumed), finishingKinds, func(kind int64) {
			b.expect(equal(b.loadPointer(g, object.GenExtraOffset, unknowable), b.null()))
			if b.finishGenerator(g); kind == Resumed|ToGo {
				b.write(b.pointer(unsafe.Pointer(l.Outcome)), 0, 1, b.int(int64(object.Returned)))
				b.returnToGo(v)
				return
			}
			b.returnNothing()
		})
	})
}

// The kinds of destination to which a unit's own frame can yield, and with which it can finish a root.
const (
	yieldingKinds  = 1<<(Resumed|ToLoop) | 1<<(Resumed|ToSender) | 1<<(Resumed|ToGo)
	finishingKinds = 1<<(Resumed|ToLoop) | 1<<(Resumed|ToGo)
)
