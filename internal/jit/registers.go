package jit

import (
	"math/bits"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file reads and writes the registers of the frames, and tells the kinds of their values.

// slotOffset returns the distance of a slot from the root's first register.
func slotOffset(i int32) int64 { return int64(i-1) * object.ValueSize }

// slotValue returns what is in a slot.
func (b *builder) slotValue(i int32) value {
	s := &b.s.slots[i]
	if s.p == nil {
		s.p = b.loadPointer(b.registers, slotOffset(i), unknowable)
	}
	if s.w == nil {
		s.w = b.loadWord(b.registers, slotOffset(i)+8, 8, unknowable)
	}
	if k := (key{op: graph.Load, a: s.p, aux: object.KindOffset}); s.kind != object.KindOther && s.p.IsComputed() && b.s.find(k) == nil {
		b.remember(k, b.int(int64(s.kind)), fixed)
	}
	return s.value
}

// inMemory returns the tag that a slot's memory is known to have, or nil.
func (b *builder) inMemory(s *slot) node {
	switch {
	case s.dirty:
		return s.stored
	case b.isImmortal(s.p):
		return s.p
	}
	return nil
}

func (b *builder) setSlot(i int32, v value) {
	s := &b.s.slots[i]
	if v = (value{b.s.resolve(v.p), b.s.resolve(v.w)}); s.value != v {
		*s, b.s.exit = slot{value: v, dirty: true, stored: b.inMemory(s)}, nil
	}
}

// get returns an operand of the current instruction.
func (b *builder) get(operand int32) value {
	f := b.s.frame
	switch {
	case bytecode.IsConst(operand):
		return b.constant(f.Consts[^operand])
	case f.outline.shared.Has(operand):
		return b.loadValue(b.registers, slotOffset(f.Base+operand), variables)
	}
	return b.slotValue(f.Base + operand)
}

func (b *builder) set(reg int32, v value) {
	if f := b.s.frame; f.outline.shared.Has(reg) {
		b.storeValues(b.registers, slotOffset(f.Base+reg), variables, v)
	} else {
		b.setSlot(f.Base+reg, v)
	}
}

func (b *builder) getRun(first, count int32) []value {
	values := make([]value, count)
	for i := range values {
		values[i] = b.get(first + int32(i))
	}
	return values
}

// function returns the closure that the current frame runs.
func (b *builder) function() node { return b.slotValue(b.s.frame.Base - 1).p }

// flush brings memory up to date with those slots.
func (b *builder) flush(which []int32) {
	var offsets []int32
	for _, i := range which {
		b.real(b.s.slots[i].p)
	}
	for _, i := range which {
		if b.s.slots[i].stored == nil {
			offsets = append(offsets, int32(slotOffset(i)))
		}
	}
	if len(offsets) > 0 {
		b.emit(graph.Shade, graph.Word, b.registers).Offsets = offsets
	}
	for _, i := range which {
		s := &b.s.slots[i]
		if s.p != s.stored {
			b.write(b.registers, slotOffset(i), 8, s.p)
		}
		b.write(b.registers, slotOffset(i)+8, 8, s.w)
		s.dirty, s.stored, b.s.exit = false, nil, nil
	}
}

// unload forgets all of a clean slot but what is constant, and its kind.
func (b *builder) unload(st *state, s *slot) {
	if s.kind = b.kindIn(st, s); !isConst(s.p) {
		s.p = nil
	}
	if !isConst(s.w) {
		s.w = nil
	}
}

// kindIn returns the kind of a slot's value if that is known and is not told by a constant, and otherwise KindOther.
func (b *builder) kindIn(st *state, s *slot) object.Kind {
	switch {
	case isConst(s.p):
		return object.KindOther
	case isVirtual(s.p):
		return object.Kind(st.objectOf(s.p).field(s.p.Aux + object.KindOffset).n.Aux)
	case s.kind == object.KindOther && s.p != nil:
		if kind := st.recall(key{op: graph.Load, a: s.p, aux: object.KindOffset}); isConst(kind) {
			return object.Kind(kind.Aux)
		}
	}
	return s.kind
}

// prune forgets the current frame's registers that keep nothing alive at pc.
func (b *builder) prune(s *state, pc int) {
	f := s.frame
	held := f.Bound.Held(pc)
	for i := range s.slots[f.Base:] {
		if i >= f.Code.Registers || !held.Has(int32(i)) {
			s.slots[int(f.Base)+i] = slot{}
		}
	}
}

func (b *builder) boxInt(w node) value    { return value{b.tags[object.KindInt], w} }
func (b *builder) boxFloat(w node) value  { return value{b.tags[object.KindFloat], w} }
func (b *builder) boxBool(w node) value   { return value{b.tags[object.KindBool], w} }
func (b *builder) boxObject(p node) value { return value{p, b.int(0)} }
func (b *builder) none() value            { return b.constant(object.None) }
func (b *builder) nothing() value         { return b.boxObject(b.null()) }

// kindOf returns the kind of p, if it is known.
func (b *builder) kindOf(p node) (object.Kind, bool) {
	if p = b.s.resolve(p); isConst(p) && p.Aux == 0 {
		return 0, false
	}
	var kind node
	if p.IsComputed() {
		base, offset := b.address(p, object.KindOffset, fixed)
		kind = b.s.recall(key{op: graph.Load, a: base, aux: offset})
	} else {
		kind = b.loadWord(p, object.KindOffset, 1, fixed)
	}
	if !isConst(kind) {
		return 0, false
	}
	return object.Kind(kind.Aux), true
}

// is returns the condition that p, which is something, is of that kind.
func (b *builder) is(p node, kind object.Kind) condition {
	if known, ok := b.kindOf(p); ok {
		return b.always(known == kind)
	}
	if kind != object.KindOther && kind <= object.KindFloat {
		return equal(p, b.tags[kind])
	}
	return equal(b.loadWord(p, object.KindOffset, 1, fixed), b.int(int64(kind)))
}

// isSomething returns the condition that p is not nil.
func (b *builder) isSomething(p node) condition {
	if _, ok := b.kindOf(p); ok {
		return b.always(true)
	}
	return notEqual(p, b.null())
}

// assume records the kind of what has just been made or found.
func (b *builder) assume(p node, kind object.Kind) value {
	if p = b.s.resolve(p); p.IsComputed() {
		b.remember(key{op: graph.Load, a: p, aux: object.KindOffset}, b.int(int64(kind)), fixed)
	}
	return b.boxObject(p)
}

// byKind goes on with each of the kinds that p has been seen to have, and that are supported, on a path of its own.
func (b *builder) byKind(p node, seen, supported KindSet, then func(object.Kind)) {
	if kind, ok := b.kindOf(p); ok {
		seen = 1 << kind
	}
	if seen&supported == 0 {
		b.giveUp()
		return
	}
	kind := object.Kind(bits.TrailingZeros32(uint32(seen & supported)))
	rest := seen &^ (1 << kind)
	if rest == 0 {
		b.check(b.is(p, kind))
		then(kind)
		return
	}
	b.branch(b.is(p, kind), func() { then(kind) }, func() { b.byKind(p, rest, supported, then) })
}

// classOf returns the class of p.
func (b *builder) classOf(p node) node {
	if p = b.s.resolve(p); isConst(p) && b.known(p).IsShared() {
		return b.object(b.known(p).Type().Value())
	}
	return b.loadPointer(p, object.TypeOffset, settled)
}

// checkTrait checks that the class of p is known to have a trait.
func (b *builder) checkTrait(p node, trait object.Traits) {
	table := b.loadPointer(b.classOf(p), object.SpecialsOffset, settled)
	b.check(notEqual(table, b.null()))
	b.check(condition{graph.SomeBits, b.loadWord(table, object.TraitsOffset, 2, settled), b.int(int64(trait))})
}

// dropWord notes that an operand is an object, and not a cursor, so that its word is 0.
func (b *builder) dropWord(operand int32) {
	if f := b.s.frame; !bytecode.IsConst(operand) && !f.outline.shared.Has(operand) {
		b.s.slots[f.Base+operand].w = b.int(0)
	}
}
