package jit

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file is the VM's frame protocol in machine code. The frame of an inlined function is pushed only when
// something could see it.
//
// The pointers to frames, registers, protos and instructions are stored without a barrier. Each is also held, for
// as long as it is in use, by something that has one: the list of frames, that of segments, or a function.

func (b *builder) instrAt(fn *Function, pc int) node {
	b.object(fn.Value())
	return b.pointer(unsafe.Add(fn.Start, int64(pc)*b.Layout.Instr))
}

// frame returns the innermost frame that is pushed.
func (b *builder) frame() node { return b.loadPointer(b.pointer(b.Layout.Frame), 0, frames) }

func (b *builder) setFrame(f node) { b.store(b.pointer(b.Layout.Frame), 0, 8, f, frames) }

func (b *builder) exitKind(f node) node { return b.loadWord(f, b.Layout.Destination+4, 1, frames) }

// begin starts the unit. It returns the checks, at each entry, that all the frames which it will turn out to need can be had.
func (b *builder) begin() (checks []node) {
	root := &Frame{Function: b.request.Function, Base: 1, share: 1}
	b.frames = append(b.frames, root)
	b.locate(root, b.request.PC)
	b.depth, b.size = b.NewNode(graph.Const, graph.Word), b.NewNode(graph.Const, graph.Word)
	open := func() {
		b.s = &state{frame: root, slots: make([]slot, 1+root.Size), owners: make([]node, 1), block: b.NewBlock(), warm: true, asked: &b.asked}
		b.s.block.IsEntry, b.s.slots[0].kind = true, object.KindFunction
	}
	open()
	if checks = b.checkRoom(); b.request.Restores() {
		open()
		b.SideEntry = b.s.block
		b.restoreRoot()
		checks = append(checks, b.checkRoom()...)
	}
	return checks
}

// checkRoom ends an entry.
func (b *builder) checkRoom() (checks []node) {
	f, exit := b.frame(), b.newExit(NoRoom)
	guard := func(cond graph.Cond, x, y node) {
		n := b.emit(graph.Guard, graph.Word, x, y)
		n.Cond, n.Exit, checks = cond, exit, append(checks, n)
	}
	deepest := b.emit(graph.Add, graph.Word, b.loadWord(f, b.Layout.Depth, 8, unknowable), b.depth)
	guard(graph.GreaterOrEqual, b.loadWord(b.pointer(unsafe.Pointer(b.Layout.Deepest)), 0, 8, unknowable), deepest)
	end := b.emit(graph.Add, graph.Word, b.loadWord(f, b.Layout.Registers, 8, unknowable), b.size)
	guard(graph.AboveOrEqual, b.loadWord(f, b.Layout.End, 8, unknowable), end)
	b.goTo(b.request.PC)
	return checks
}

// expectRoom leaves the instruction to a step unless a frame of any proto fits at the slot base.
func (b *builder) expectRoom(proto node, base int32) {
	size := b.op(graph.Add, b.loadWord(proto, b.Layout.Size, 8, settled), b.int(slotOffset(base)))
	end := b.emit(graph.Add, graph.Word, b.registers, size) // no pointer, as it may be past the segment
	b.expect(condition{graph.BelowOrEqual, end, b.loadWord(b.frame(), b.Layout.End, 8, unknowable)})
}

// need notes that the unit uses so many frames above its own, and the slots below end.
func (b *builder) need(depth int, end int32) {
	b.depth.Aux, b.size.Aux = max(b.depth.Aux, int64(depth)), max(b.size.Aux, slotOffset(end))
}

// child returns the frame like f that is called from the current instruction.
func (b *builder) child(f Frame) *Frame { return b.childAt(f, b.pc) }

// childAt is child for a frame whose caller is seen to be at the instruction pc.
func (b *builder) childAt(f Frame, pc int) *Frame {
	f.Parent, f.CallPC, f.depth, f.share = b.s.frame, pc, b.s.frame.depth+1, b.share()
	f.restart, f.frozen = cmp.Or(f.Parent.restart, f.restart), max(f.Parent.frozen, f.frozen)
	b.need(f.depth, f.Base+f.Size)
	for _, old := range b.frames {
		if old.Parent == f.Parent && old.CallPC == f.CallPC && old.Function == f.Function && old.Base == f.Base && old.To == f.To &&
			old.Extra == f.Extra && old.Count == f.Count && old.pure == f.pure && old.inPlace == f.inPlace {
			return old
		}
	}
	place := int32(pc)*ranksEach + rankCall
	if f.To.Kind == Resumed|ToLoop { // it comes before the body, and a loop's test is at its end
		place = b.in.D*ranksEach - 1
	}
	f.rank = append(slices.Clone(f.Parent.rank), place, int32(len(b.frames)))
	b.frames = append(b.frames, &f)
	return &f
}

// above returns the Base of a frame whose arguments are not built in place.
func (b *builder) above() int32 { return b.s.frame.Base + b.s.frame.Size + 1 }

// enter makes f the current frame, with that function and those first registers.
func (b *builder) enter(f *Frame, owner node, fn value, registers []value) {
	s := b.s
	s.slots = append(s.slots, make([]slot, max(0, int(f.Base+f.Size)-len(s.slots)))...)
	b.setSlot(f.Base-1, fn)
	for i, v := range registers {
		b.setSlot(f.Base+int32(i), v)
	}
	if owner != nil {
		owner = s.resolve(owner)
	}
	s.frame, s.owners, s.exit, s.warm = f, append(s.owners, owner), nil, true
}

// leave makes the parent of the current frame current, which must not be pushed.
func (b *builder) leave() {
	s, f := b.s, b.s.frame
	clear(s.slots[f.Base-1:])
	s.frame, s.owners, s.exit = f.Parent, s.owners[:f.depth], nil
	end := int32(0)
	for outer := f.Parent; outer != nil; outer = outer.Parent {
		end = max(end, outer.Base+outer.Size)
	}
	s.slots = s.slots[:end]
}

func (f *Frame) ancestor(depth int) *Frame {
	for f.depth > depth {
		f = f.Parent
	}
	return f
}

// pushAll gives the VM the frames that it lacks.
func (b *builder) pushAll() {
	b.beforeEffect()
	for s := b.s; s.pushed < s.frame.depth; {
		b.push(s.frame.ancestor(s.pushed+1), b.int(0))
	}
}

// push gives the VM the frame f. Its caller will go on at the address resume, or if that is 0 in the interpreter.
func (b *builder) push(f *Frame, resume node) {
	s, l, below := b.s, b.Layout, b.frame()
	record := b.pushRecord(f.Parent, f.CallPC, resume, f.Base, b.object(f.Value()), f.To)
	switch owner := s.owners[f.depth]; {
	case f.To.Kind == ToConstructor:
		b.storeValues(record, l.Self, unknowable, b.boxObject(owner))
	case f.To.Kind&Resumed != 0:
		owner = b.real(owner)
		b.attach(record, owner, owner, f.Parent, f.CallPC)
		b.store(owner, object.GenStatusOffset, 1, b.int(int64(object.Running)), generators(f.Function))
	case f.inPlace:
		b.write(record, l.Links, 8, b.loadWord(below, l.Links, 8, unknowable))
		b.write(record, l.LinkDepth, 8, b.op(graph.Add, b.loadWord(below, l.LinkDepth, 8, unknowable), b.int(1)))
	}
	if f.Code.Flags&bytecode.Forwards != 0 {
		b.storeSlice(record, l.Extra, b.plus(b.registers, slotOffset(f.Extra)), int(f.Count))
		b.storeSlice(record, l.Keywords, b.pointer(unsafe.Pointer(unsafe.SliceData(f.ExtraNames))), len(f.ExtraNames))
	}
	s.pushed, s.owners[f.depth], s.exit = f.depth, nil, nil
}

func (b *builder) pushRecord(caller *Frame, pc int, resume node, base int32, proto node, to Destination) node {
	l, below := b.Layout, b.frame()
	record := b.loadPointer(below, l.Next, settled)
	b.write(below, l.PC, 8, b.instrAt(caller.Function, pc))
	b.write(below, l.Resume, 8, resume)
	b.write(record, l.Registers, 8, b.emit(graph.Add, graph.Pointer, b.registers, b.int(slotOffset(base))))
	b.write(record, l.Proto, 8, proto)
	b.write(record, l.End, 8, b.loadWord(below, l.End, 8, unknowable))
	b.write(record, l.Destination, 8, b.int(int64(to.Result)*object.ValueSize|int64(to.Kind)<<32|int64(to.Use)<<40))
	b.forget(frames)
	b.setFrame(record)
	return record
}

// attach has a record run the link g of root's chain, for an instruction of its caller.
func (b *builder) attach(record, g, root node, caller *Frame, pc int) {
	l := b.Layout
	b.emit(graph.Shade, graph.Word, record).Offsets = []int32{int32(l.Gen), int32(l.Root)}
	b.write(record, l.Gen, 8, g)
	b.write(record, l.Root, 8, root)
	b.write(record, l.Jump, 4, b.int(int64(int(caller.Code.Instrs[pc].D)-pc)*l.Instr))
}

func (b *builder) storeSlice(record node, offset int64, data node, length int) {
	if length == 0 {
		data = b.null()
	}
	b.storePointer(record, offset, data, unknowable)
	b.write(record, offset+8, 8, b.int(int64(length)))
	b.write(record, offset+16, 8, b.int(int64(length)))
}

// popTo takes back from the VM the inlined frames past a depth. If one has gained duties, the interpreter keeps them.
func (b *builder) popTo(depth int) {
	for s, l := b.s, b.Layout; s.pushed > depth; s.pushed-- {
		f, record := s.frame.ancestor(s.pushed), b.frame()
		exit, n := b.newExit(FrameSeen), b.emit(graph.Guard, graph.Word, b.loadWord(record, l.Destination+4, 1, unknowable), b.int(Duties))
		n.Cond, n.Exit = graph.NoBits, exit
		switch {
		case f.To.Kind == ToConstructor:
			s.owners[f.depth] = b.assume(b.loadPointer(record, l.Self, unknowable), object.KindInstance).p
		case f.To.Kind&Resumed != 0:
			s.owners[f.depth] = b.loadPointer(record, l.Gen, unknowable)
			b.store(s.owners[f.depth], object.GenStatusOffset, 1, b.int(int64(object.Suspended)), generators(f.Function))
			b.write(record, l.Destination+4, 1, b.int(ToCaller)) // so that it is not taken to be parked
		}
		b.setFrame(b.loadPointer(record, l.Prev, settled))
		s.exit = nil
	}
}

// flushAll brings memory up to date with every slot.
func (b *builder) flushAll() {
	var dirty []int32
	for i := range b.s.slots {
		if b.s.slots[i].dirty {
			dirty = append(dirty, int32(i))
		}
	}
	b.flush(dirty)
}

// toGo ends the block with a return.
func (b *builder) toGo(reason int64, next node) { b.emit(graph.Return, graph.Word, next).Aux = reason }

// handOver ends the path with whole frames, at the current instruction.
func (b *builder) handOver() {
	b.pushAll()
	b.flushAll()
	b.toGo(Interpret, b.instrAt(b.s.frame.Function, b.pc))
	b.s = nil
}

// continuation returns the address of a new entry.
func (b *builder) continuation() node {
	n := b.emit(graph.Address, graph.Word)
	n.Target = b.NewBlock()
	n.Target.IsEntry = true
	return n
}

// resume goes on at a continuation, with the current frame innermost. Only constants and kinds are still known.
func (b *builder) resume(address node) {
	s := b.s
	for i := range s.slots {
		b.unload(s, &s.slots[i])
	}
	s.block, s.placed, s.facts, s.objects, s.aliases, s.exit = address.Target, false, nil, nil, nil, nil
	s.block.Shift = int32(slotOffset(s.frame.Base))
	b.steps++
}

// forgetChanged forgets the registers that the current instruction may have changed.
func (b *builder) forgetChanged() {
	f := b.s.frame
	first := b.pc
	// A step of a ForNext may do the Unpack too. If that is the whole body, it is repeated until the loop ends.
	if b.in.Op == bytecode.ForNext && int(b.in.D) == b.pc-1 && f.Code.Instrs[b.in.D].Op == bytecode.Unpack {
		first--
	}
	for pc := first; pc <= b.pc; pc++ {
		for reg := range changedBy(f.Code, pc) {
			b.s.slots[f.Base+reg] = slot{}
		}
	}
}

// step has the interpreter execute the current instruction.
func (b *builder) step() {
	targets := []int{b.pc + 1}
	if b.in.Op.Info().D == bytecode.Target {
		targets = append(targets, int(b.in.D))
	}
	b.stepTo(targets)
}

// stepTo is step for an instruction that is expected to go on at one of some others.
func (b *builder) stepTo(targets []int) {
	f, in, l := b.s.frame, b.in, b.Layout
	b.pushAll()
	b.flushAll()
	record := b.frame()
	b.write(record, l.PC, 8, b.instrAt(f.Function, b.pc))
	if in.Op.Info().Ends || in.Op == bytecode.Yield || in.Op == bytecode.Start {
		b.write(record, l.Resume, 8, b.int(0))
		b.toGo(Step, b.null())
		b.s = nil
		return
	}
	address := b.continuation()
	b.write(record, l.Resume, 8, address)
	b.toGo(Step, b.null())
	b.resume(address)
	b.forgetChanged()
	b.noteResult()
	b.arriveAt(targets)
}

// noteResult records the kind that the current instruction is sure to give.
func (b *builder) noteResult() {
	if f, kind := b.s.frame, resultKinds[b.in.Op]; kind != object.KindOther && !f.outline.shared.Has(b.in.A) {
		b.s.slots[f.Base+b.in.A].kind = kind
	}
}

var resultKinds = [bytecode.NumOps]object.Kind{
	bytecode.BuildDict: object.KindDict, bytecode.BuildSet: object.KindSet, bytecode.LendFunction: object.KindFunction, bytecode.MakeFunction: object.KindFunction,
}

// arriveAt goes on from a continuation to whichever instruction control has come with.
func (b *builder) arriveAt(targets []int) { b.stray(b.arriveAtAny(targets)) }

// arriveAtAny is arriveAt, but leaves open the path for any other instruction, which it returns.
func (b *builder) arriveAtAny(targets []int) (next node) {
	f, usual := b.s.frame, len(targets)
	for _, stray := range b.site.Strays {
		targets = append(targets, int(stray))
	}
	next = b.emit(graph.Arrival, graph.Pointer)
	for i, pc := range slices.Backward(targets) {
		other := b.fork(equal(next, b.instrAt(f.Function, pc)))
		if b.s.warm = b.s.warm && len(targets) == 1; i >= usual {
			clear(b.s.slots[f.Base:])
		}
		if i >= usual && f.depth == 0 && b.passesOverHolding(pc) {
			b.toGo(Interpret, next)
		} else {
			b.goTo(pc)
		}
		b.s = other
	}
	return next
}

func (b *builder) stray(next node) {
	b.s.cold = true
	b.toGo(Stray, next)
	b.s = nil
}

// transfer goes to the machine code of a frame that has just been pushed, or has it interpreted.
func (b *builder) transfer(proto node, base int32) {
	entry := b.loadWord(proto, b.Layout.Entry, 8, unknowable)
	other := b.fork(notEqual(entry, b.int(0)))
	b.emit(graph.Goto, graph.Word, entry, b.emit(graph.Add, graph.Pointer, b.registers, b.int(slotOffset(base))), b.null())
	b.s, other.cold = other, true
	b.toGo(Interpret, b.loadPointer(proto, b.Layout.Start, unknowable))
}

// returnTo pops the unit's own frame, and gives v to the register that its destination names. The caller goes on at
// that distance from its instruction.
func (b *builder) returnTo(v value, distance node) {
	l, record := b.Layout, b.frame()
	v.p = b.real(v.p)
	caller := b.loadPointer(record, l.Prev, unknowable)
	registers := b.loadPointer(caller, l.Registers, unknowable)
	b.setFrame(caller)
	b.storeValues(b.op(graph.Add, registers, b.loadWord(record, l.Destination, 4, unknowable)), 0, unknowable, v)
	b.resumeCaller(caller, registers, distance)
}

// returnNothing pops the unit's own frame, whose caller goes on with its next instruction.
func (b *builder) returnNothing() {
	caller := b.loadPointer(b.frame(), b.Layout.Prev, settled)
	b.setFrame(caller)
	b.resumeCaller(caller, b.loadPointer(caller, b.Layout.Registers, unknowable), b.int(b.Layout.Instr))
}

func (b *builder) resumeCaller(caller, registers, distance node) {
	b.resumeCallerAt(caller, registers, b.op(graph.Add, b.loadPointer(caller, b.Layout.PC, unknowable), distance))
}

func (b *builder) resumeCallerAt(caller, registers, next node) {
	resume := b.loadWord(caller, b.Layout.Resume, 8, unknowable)
	other := b.fork(notEqual(resume, b.int(0)))
	b.emit(graph.Goto, graph.Word, resume, registers, next)
	b.s = other
	b.toGo(Interpret, next)
	b.s = nil
}

// returnToGo pops the unit's own frame, which ends a run with v.
func (b *builder) returnToGo(v value) {
	l := b.Layout
	b.storeValues(b.pointer(unsafe.Pointer(l.Result)), 0, unknowable, v)
	b.setFrame(b.loadPointer(b.frame(), l.Prev, unknowable))
	b.toGo(Interpret, b.pointer(l.ToGo))
	b.s = nil
}

// byDestination goes on with each kind of destination that the unit's own frame has been seen to have, and that is
// supported, on a path of its own.
func (b *builder) byDestination(seen, supported uint32, then func(kind int64)) {
	kind := int64(0)
	for kind < Delegated && seen&supported>>kind&1 == 0 {
		kind++
	}
	if kind == Delegated {
		b.giveUp()
		return
	}
	is, rest := equal(b.exitKind(b.frame()), b.int(kind)), seen&^(1<<kind)
	if rest == 0 {
		b.check(is)
		then(kind)
		return
	}
	b.branch(is, func() { then(kind) }, func() { b.byDestination(rest, supported, then) })
}
