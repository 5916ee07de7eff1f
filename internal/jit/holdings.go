package jit

import "github.com/coil/coil/internal/bytecode"

// This file lets a unit run in a frame that has tracked objects, such as an open file, for as long as it leaves them alone.

// disturbsHoldings reports whether the interpreter's account of the root's tracked objects must see this instruction.
func (b *builder) disturbsHoldings() bool {
	h, f := b.request.Holdings, b.s.frame
	if h.Held == 0 {
		return false
	}
	if op := b.in.Op; op == bytecode.Return || op == bytecode.Yield || op == bytecode.YieldFrom || h.Held&^f.Bound.Held(b.pc)[0] != 0 {
		return true
	}
	if b.overwritesHolding(b.pc) {
		return true
	}
	for reg := range f.Code.Reads(b.pc) {
		if reg < 64 && h.Followed>>reg&1 != 0 && b.in.Op != bytecode.ForNext {
			return true
		}
	}
	return false
}

func (b *builder) overwritesHolding(pc int) bool {
	for reg := range (bytecode.RegSet{b.request.Holdings.Held}).All() {
		if b.request.Function.Code.Writes(pc, reg) {
			return true
		}
	}
	return false
}

// passesOverHolding reports whether a linked form that strays to pc may have overwritten a holding on its way.
func (b *builder) passesOverHolding(pc int) bool {
	const farthest = 6
	for passed := max(pc-farthest, 0); passed < pc; passed++ {
		if b.overwritesHolding(passed) {
			return true
		}
	}
	return false
}
