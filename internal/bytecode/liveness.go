package bytecode

import (
	"iter"
	"math/bits"
)

// A RegSet is a set of registers, one bit each.
type RegSet []uint64

// Has reports whether reg is in the set.
func (s RegSet) Has(reg int32) bool { return s[reg>>6]>>(reg&63)&1 != 0 }

// All yields the registers in rising order.
func (s RegSet) All() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(int32(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func (s RegSet) add(reg int32)    { s[reg>>6] |= 1 << (reg & 63) }
func (s RegSet) remove(reg int32) { s[reg>>6] &^= 1 << (reg & 63) }

// addAllBut adds other, leaving out its register except, which may be None.
func (s RegSet) addAllBut(other RegSet, except int32) {
	for i, word := range other {
		if int32(i) == except>>6 {
			word &^= 1 << (except & 63)
		}
		s[i] |= word
	}
}

// Live says which registers of a Code may still be read, by an instruction, a handler, a lent closure
// or introspection. A live register holds a value or nothing; a dead one may hold anything.
type Live struct {
	code  *Code
	words int
	in    []uint64
}

// In returns the registers that are live just before instruction pc. The caller must not change it.
func (l *Live) In(pc int) RegSet { return l.in[pc*l.words : (pc+1)*l.words] }

// Across returns a new set of the registers that must outlast instruction pc, however it ends.
func (l *Live) Across(pc int) RegSet {
	s := make(RegSet, l.words)
	e := l.code.Instrs[pc].effects()
	l.across(s, pc, &e)
	return s
}

func (l *Live) across(s RegSet, pc int, e *effects) {
	if !table[l.code.Instrs[pc].Op].Ends {
		copy(s, l.In(pc+1))
		for i := range e.write.n {
			s.remove(e.write.first + i)
		}
	}
	if e.target != None {
		s.addAllBut(l.In(int(e.target)), e.onJump)
	}
	if i := l.code.Origins[pc].Region; i != None {
		region := &l.code.Regions[i]
		if region.Handler != None {
			s.addAllBut(l.In(int(region.Handler)), region.Catch)
		}
		if region.Handling != None {
			s.add(region.Handling)
		}
	}
}

// Liveness computes the live registers at every instruction. It makes one backward pass over code
// without loops, and about one more for each level of loop.
func Liveness(c *Code) *Live {
	l := &Live{code: c, words: c.Registers/64 + 1}
	l.in = make([]uint64, (len(c.Instrs)+2)*l.words)
	s, always := l.In(len(c.Instrs)), l.In(len(c.Instrs)+1)
	if c.Flags&(TopLevel|ClassBody) != 0 {
		always.add(0)
	}
	for _, local := range c.Locals {
		if local.Shared {
			always.add(local.Reg)
		} else if c.Flags&KeepsLocals != 0 {
			for pc := local.Start; pc < local.End; pc++ {
				l.In(int(pc)).add(local.Reg)
			}
		}
	}
	for again := true; again; {
		changed, loops := false, false
		for pc := len(c.Instrs) - 1; pc >= 0; pc-- {
			e := c.Instrs[pc].effects()
			region := c.Origins[pc].Region
			loops = loops || within(e.target, pc+1) || region != None && within(c.Regions[region].Handler, pc+1)
			clear(s)
			l.across(s, pc, &e)
			c.addReads(s, &e)
			in := l.In(pc)
			for i, word := range s {
				word |= always[i] | in[i]
				changed = changed || word != in[i]
				in[i] = word
			}
		}
		again = changed && loops
	}
	return l
}

func (c *Code) addReads(s RegSet, e *effects) {
	for _, r := range e.reads {
		for i := range r.n {
			s.add(r.first + i)
		}
	}
	if e.closure != None {
		for _, from := range c.Closures[e.closure].From {
			if from.Kind != FromCapture {
				s.add(from.Index)
			}
		}
	}
}
