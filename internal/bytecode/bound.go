package bytecode

import (
	"iter"
	"slices"
)

// Bound says which registers belong to a variable that has its value, read again or not. Registers are
// not cleared on entry, and a suspension keeps only the live ones, so a dead one may hold anything.
type Bound struct {
	words       int
	held, valid []uint64
}

// Held returns the registers that keep their values alive just before instruction pc: the live ones, and
// the variables and cursors in scope that some path has bound. The latter may hold garbage.
func (b *Bound) Held(pc int) RegSet { return b.held[pc*b.words : (pc+1)*b.words] }

// Valid returns those of Held that are sure to hold their own value, or nothing.
func (b *Bound) Valid(pc int) RegSet { return b.valid[pc*b.words : (pc+1)*b.words] }

// InScope reports whether reg is a variable or a cursor at instruction pc.
func (c *Code) InScope(reg int32, pc int) bool {
	return c.LocalAt(reg, pc) != nil ||
		slices.ContainsFunc(c.Cursors, func(l Local) bool { return l.Reg == reg && int(l.Start) <= pc && pc < int(l.End) })
}

// Successors yields where control can go from instruction pc, its handler included.
func (c *Code) Successors(pc int) iter.Seq[int] {
	return func(yield func(int) bool) {
		in := &c.Instrs[pc]
		if !table[in.Op].Ends && !yield(pc+1) || table[in.Op].D == Target && !yield(int(in.D)) {
			return
		}
		if region := c.Origins[pc].Region; region != None && c.Regions[region].Handler != None {
			yield(int(c.Regions[region].Handler))
		}
	}
}

// Writes reports whether instruction pc may give reg a new value.
func (c *Code) Writes(pc int, reg int32) bool {
	in := &c.Instrs[pc]
	e := in.effects()
	return within(reg-e.write.first, int(e.write.n)) || reg == e.onJump || e.destroys != None && reg >= e.destroys ||
		in.Op == YieldFrom && reg == in.B
}

// MayKeep reports whether reg, which instruction pc Writes, can still have its old value at the successor next.
func (c *Code) MayKeep(pc, next int, reg int32) bool {
	if in := &c.Instrs[pc]; in.Op == YieldFrom || next == pc+1 && table[in.Op].D == Target {
		return true
	}
	region := c.Origins[pc].Region
	return region != None && int(c.Regions[region].Handler) == next && c.Regions[region].Catch != reg
}

// Bindings follows forwards what has been written on some path and what on every path.
func Bindings(c *Code, live *Live) *Bound {
	n := len(c.Instrs) * live.words
	scoped := slices.Concat(c.Locals, c.Cursors)
	if len(scoped) == 0 {
		return &Bound{live.words, live.in[:n], live.in[:n]}
	}
	b := &Bound{live.words, make([]uint64, n), make([]uint64, n)}
	b.followWrites(c, live)
	// In which scope a variable is changes only at these instructions.
	changes := make([]bool, len(c.Instrs)+1)
	for _, local := range scoped {
		changes[local.Start], changes[local.End] = true, true
	}
	inScope := make(RegSet, b.words)
	for pc := range c.Instrs {
		if changes[pc] {
			clear(inScope)
			for _, local := range scoped {
				if int(local.Start) <= pc && pc < int(local.End) {
					inScope.add(local.Reg)
				}
			}
		}
		held, valid := b.Held(pc), b.Valid(pc)
		for i, word := range live.In(pc) {
			held[i], valid[i] = held[i]&inScope[i]|word, valid[i]&inScope[i]|word
		}
	}
	return b
}

func (b *Bound) followWrites(c *Code, live *Live) {
	reached, pending := make([]bool, len(c.Instrs)), make([]bool, len(c.Instrs))
	reached[0], pending[0] = true, true
	for i := range c.Params {
		b.Held(0).add(int32(i))
		b.Valid(0).add(int32(i))
	}
	some, every := make(RegSet, b.words), make(RegSet, b.words)
	again := true
	write := func(reg int32) {
		some.add(reg)
		every.add(reg)
	}
	flow := func(from, to int) {
		held, valid := b.Held(to), b.Valid(to)
		changed := !reached[to]
		if changed {
			reached[to] = true
			copy(valid, every)
		}
		for i := range held {
			changed = changed || some[i]&^held[i] != 0 || valid[i]&^every[i] != 0
			held[i], valid[i] = held[i]|some[i], valid[i]&every[i]
		}
		pending[to] = pending[to] || changed
		again = again || changed && to <= from
	}
	for again {
		again = false
		for pc := range c.Instrs {
			if !pending[pc] {
				continue
			}
			pending[pc] = false
			in := &c.Instrs[pc]
			e := in.effects()
			copy(some, b.Held(pc))
			copy(every, b.Valid(pc))
			if in.Op == Start || in.Op == Yield || in.Op == YieldFrom {
				for i, word := range live.Across(pc) {
					every[i] &= word
				}
			}
			if e.destroys != None {
				some.removeFrom(e.destroys)
				every.removeFrom(e.destroys)
			}
			if region := c.Origins[pc].Region; region != None && c.Regions[region].Handler != None {
				flow(pc, int(c.Regions[region].Handler))
			}
			for i := range e.write.n {
				write(e.write.first + i)
			}
			if !table[in.Op].Ends {
				flow(pc, pc+1)
			}
			if e.onJump != None {
				write(e.onJump)
			}
			if e.target != None {
				flow(pc, int(e.target))
			}
		}
	}
}

// removeFrom removes reg and all above it.
func (s RegSet) removeFrom(reg int32) {
	s[reg>>6] &= 1<<(reg&63) - 1
	clear(s[reg>>6+1:])
}

// CleansUp reports whether a generator of this code can be suspended inside a try or a with.
func (c *Code) CleansUp() bool {
	for pc, in := range c.Instrs {
		if region := c.Origins[pc].Region; region != None && c.Regions[region].Handler != None &&
			(in.Op == Yield || in.Op == YieldFrom) {
			return true
		}
	}
	return false
}
