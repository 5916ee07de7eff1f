package jit

import (
	"iter"
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
)

// A loop is translated in versions, until the state at the end of a turn fits the head of the last.
//
// A short inner loop first has one turn by itself. What that has checked and loaded is known at the head of the
// second version, which is how checks leave loops. Any other loop begins with a head that assumes little.

// outline is what the builder needs to know of a function's shape.
type outline struct {
	loops  map[int]extent // by head: a ForNext, or the target of a Loop
	shared bytecode.RegSet
	// inlinable says that nothing in the code stands in the way.
	inlinable bool
	delegates bool // so it is inlined only while it runs in place
	// lends has the LendFunctions whose closures would have to be allocated, and so are better borrowed.
	lends []int
}

type extent struct {
	first, last int // last is past back if that is inside a loop which this one is around
	back        int // the last instruction that goes back
	peels       bool
}

const maxPeeled, maxVersions, maxBegun = 120, 6, 16

func (fn *Function) shape() *outline {
	if fn.outline == nil {
		fn.outline = outlineOf(fn.Code)
	}
	return fn.outline
}

func outlineOf(code *bytecode.Code) *outline {
	o := &outline{loops: map[int]extent{}, shared: make(bytecode.RegSet, code.Registers/64+1), inlinable: code.Flags&bytecode.KeepsLocals == 0}
	for _, local := range code.Locals {
		if local.Shared {
			o.shared[local.Reg>>6] |= 1 << (local.Reg & 63)
			o.inlinable = false
		}
	}
	lastEnd := -1 // of any loop so far
	for pc, in := range code.Instrs {
		head := int(in.D)
		switch in.Op {
		case bytecode.YieldFrom:
			o.delegates = true
		case bytecode.LendFunction:
			o.inlinable = o.inlinable && copiesAll(&code.Closures[in.B])
		case bytecode.ForNext:
			head = pc
			fallthrough
		case bytecode.Loop:
			e, again := o.loops[head]
			o.loops[head] = extent{int(in.D), pc, pc, pc-int(in.D) <= maxPeeled && (lastEnd < int(in.D) || again && e.peels && lastEnd == e.last)}
			for other, outer := range o.loops {
				if outer.first <= int(in.D) && int(in.D) <= outer.last && other != head && (outer.first < int(in.D) || in.Op == bytecode.Loop) {
					outer.last, outer.peels = pc, false
					o.loops[other] = outer
				}
			}
			lastEnd = pc
		}
	}
	return o
}

// loop is one whose translation has begun.
type loop struct {
	frame *Frame
	pc    int
	extent
	versions      int
	head          *state // of the latest version; it has no block if that is a single turn
	stores, steps int    // the builder's counts there
}

func (l *loop) encloses(f *Frame, pc int) bool {
	for f != nil && f != l.frame {
		f, pc = f.Parent, f.CallPC
	}
	return f != nil && l.first <= pc && pc <= l.last
}

// goBack ends a turn of a loop. All the ways back meet before they go on to its head.
func (b *builder) goBack(head int) {
	b.arrive(head, int32(b.s.frame.outline.loops[head].last)*ranksEach+rankBack)
}

// enterLoop does what is needed if the current instruction heads a loop. It reports whether the path goes on.
func (b *builder) enterLoop() bool {
	f := b.s.frame
	e, isHead := f.outline.loops[b.pc]
	if !isHead {
		return true
	}
	b.loops = slices.DeleteFunc(b.loops, func(l *loop) bool { return !l.encloses(f, b.pc) })
	i := slices.IndexFunc(b.loops, func(l *loop) bool { return l.frame == f && l.pc == b.pc })
	if i < 0 {
		// To hand over at its own entry would be to enter the unit again, for ever.
		if f.depth == 0 && b.request.HandsOver && b.work > 1 && b.machine.interpreter.Site(f.Function, e.back).HasUnit {
			b.handOver()
			return false
		}
		if b.begun[Source{f, b.pc}]++; b.begun[Source{f, b.pc}] > maxBegun { // it overlaps another
			b.handOver()
			return false
		}
		l := &loop{frame: f, pc: b.pc, extent: e}
		if b.loops = append(b.loops, l); e.peels && b.work < maxInlineWork && b.isWorthPeeling(e) {
			l.head, l.stores, l.steps = b.s.clone(), len(b.stores), b.steps
			l.head.block = nil
		} else {
			b.beginVersion(l, &merger{builder: b, states: []*state{b.s}, before: b.assumeLittle(e)})
		}
		return true
	}
	l := b.loops[i]
	b.loops = b.loops[:i+1]
	if l.versions > 0 {
		b.popTo(l.head.pushed)
	}
	if l.head.block != nil && b.s.pushed <= l.head.pushed {
		m := merger{builder: b, states: []*state{l.head, b.s}, head: l.head.block, keepVirtual: l.versions == 0}
		if m.generalise(); !m.widened {
			m.conform(1)
			return false
		}
	}
	switch l.versions++; {
	case l.versions > maxVersions:
		b.quit(Accounted)
		return false
	case l.versions == 1:
		b.keepInvariants(l)
		b.beginVersion(l, &merger{builder: b, states: []*state{b.s}, before: l.head})
	default:
		b.beginVersion(l, &merger{builder: b, states: []*state{l.head, b.s}})
	}
	return true
}

// isWorthPeeling guesses whether a loop runs often, and stays short with what it calls.
func (b *builder) isWorthPeeling(e extent) bool {
	f := b.s.frame
	return f.share*b.machine.interpreter.Site(f.Function, e.back).Share >= 1 && b.weigh(f.Function, e.first, e.last, 3) <= maxPeeled
}

// weigh counts some instructions, with those of the functions that they are known to call.
func (b *builder) weigh(fn *Function, first, last, depth int) int {
	size := last - first + 1
	for pc := first; pc <= last && depth > 0 && size <= maxPeeled; pc++ {
		if op := fn.Code.Instrs[pc].Op; !op.IsCall() && op != bytecode.ForNext {
			continue
		}
		for _, p := range b.machine.interpreter.Site(fn, pc).Callees {
			if callee := b.machine.interpreter.Function(p); callee != nil {
				size += b.weigh(callee, 0, len(callee.Code.Instrs)-1, depth-1)
			}
		}
	}
	return size
}

func (b *builder) beginVersion(l *loop, m *merger) {
	m.generalise()
	m.conform(len(m.states) - 1)
	b.s = m.out
	b.s.cold = m.states[len(m.states)-1].cold
	b.s.facts = b.s.facts[max(0, len(b.s.facts)-maxFacts*3/4):]
	for i, f := range b.s.facts {
		b.s.facts[i] = &fact{key: f.key, result: f.result, born: f.born, parent: f, atHead: true}
	}
	b.place(b.s)
	l.head, l.stores, l.steps = b.s.clone(), len(b.stores), b.steps
}

// assumeLittle readies the current state for a loop that is not peeled, and returns the merger's before.
func (b *builder) assumeLittle(e extent) *state {
	s, f := b.s, b.s.frame
	before := &state{slots: make([]slot, len(s.slots)), owners: make([]node, len(s.owners)), asked: s.asked}
	written := make([]bool, len(s.slots))
	for pc := e.first; pc <= e.last; pc++ {
		for reg := range changedBy(f.Code, pc) {
			written[f.Base+reg] = true
		}
	}
	var settle []int32
	for i, slot := range s.slots {
		if slot.dirty && !written[i] && !isVirtual(slot.p) {
			settle = append(settle, int32(i))
		}
	}
	b.flush(settle)
	for i := range s.slots {
		slot := &s.slots[i]
		if !slot.dirty {
			b.unload(s, slot)
		}
		if !written[i] {
			continue
		}
		if slot.kind = b.kindIn(s, slot); !slot.dirty {
			slot.w = nil
		}
		slot.stored, before.slots[i].w = nil, b.NewNode(graph.Const, graph.Word) // which differs from any other
	}
	s.facts = nil
	return before
}

// keepInvariants drops from the state after one turn what the next is unlikely to leave as it is.
func (b *builder) keepInvariants(l *loop) {
	s, stores, stepped := b.s, b.stores[l.stores:], b.steps > l.steps
	for i := range s.slots {
		if slot := &s.slots[i]; stepped && !slot.dirty {
			b.unload(s, slot)
			if before := l.head.slots[i]; isConst(before.w) && before.w != slot.w {
				slot.w = nil
			}
		}
	}
	s.facts = slices.DeleteFunc(s.facts, func(f *fact) bool {
		if isConst(f.result) {
			return false
		}
		return stepped || slices.ContainsFunc(stores, func(st store) bool {
			return st.overlaps(f) || st.offset < 0 && f.op == graph.Load && st.region == f.where()
		})
	})
}

// changedBy yields the registers that an instruction may change.
func changedBy(code *bytecode.Code, pc int) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		in := &code.Instrs[pc]
		info := in.Op.Info()
		for i, kind := range [...]bytecode.Kind{info.A, info.B} {
			first, count := [...]int32{in.A, in.B}[i], int32(0)
			switch kind {
			case bytecode.Write, bytecode.Update, bytecode.OnJump:
				count = 1
			case bytecode.Write2, bytecode.Update2:
				count = 2
			case bytecode.Write3:
				count = 3
			case bytecode.WriteRun:
				count = in.C
			case bytecode.Base:
				count = int32(code.Registers) - first
			}
			for reg := first; reg < first+count; reg++ {
				if !yield(reg) {
					return
				}
			}
		}
	}
}
