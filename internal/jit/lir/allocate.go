package lir

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/jit/native"
)

// This file gives out registers, in one pass over the blocks. When none is free, the value that is wanted
// last gives up its own. A value that ever does so is stored in its slot where it is defined, so that the slot
// is good wherever the value is live, and an edge has only to fill the registers that its target expects.

// bank says what each register holds: the general ones, then from MaxRegisters the floats.
type bank [2 * MaxRegisters]*graph.Node

// value is what the allocator knows of a node.
type value struct {
	uses    span  // of allocator.uses: the positions at which it is worked on, rising
	extent  span  // the positions outside which its slot is neither read nor written, both included
	inputs  int32 // how often it is among a node's Inputs
	lastUse int32 // in the current block, where an Exit counts too; past its end if it is live after it
	feeds   int32 // one more than the ID of a Param that it is passed to
	slot    Place
	spilled bool
	fused   bool // a Load that is the operand of the comparison after it
	home    int8 // of a Param: one more than its register at the start of its block
}

// span is a range of positions.
type span struct{ start, end int32 }

type allocator struct {
	*Program
	target  Target
	needs   []graph.Need
	liveIn  [][]*graph.Node
	values  []value // by ID
	uses    []int32
	spans   []span // by block ID, as are loops, isHead and entries
	loops   []span // the innermost around it
	isHead  []bool
	entries []*bank

	bank     bank
	locked   uint64        // the registers that the current node uses
	live     []*graph.Node // has at least the live pointers
	position int32
	loop     span
	source   int32

	out             *[]Instr
	hot, cold, rare []Instr // rare has the ways round single operations
	words, pointers []int32 // for each slot after those that save registers, where the extent of its last value ends
	isTooLarge      bool
	literals        map[int64]*uint64
	lastExit        exitStub

	// These are kept only to save allocations.
	wishes        []wish
	transfers     []transfer
	locations     [1 + 2*MaxRegisters + 2*native.Slots]location
	spareBanks    []bank
	sparePlaces   []Place
	spareLiterals []uint64
}

const outsideLoop, never = 1 << 24, math.MaxInt32

// distance says how soon after the current position v is worked on.
func (a *allocator) distance(v *graph.Node) int32 {
	uses := a.uses[a.values[v.ID].uses.start:a.values[v.ID].uses.end]
	i, _ := slices.BinarySearch(uses, a.position+1)
	if i < len(uses) && (a.loop.end == 0 || uses[i] < a.loop.end) {
		return uses[i] - a.position
	}
	if j, _ := slices.BinarySearch(uses, a.loop.start); a.loop.end != 0 && j < i && a.spans[v.Block.ID].start < a.loop.start {
		return a.loop.end - a.position + uses[j] - a.loop.start
	}
	if i < len(uses) {
		return outsideLoop + uses[i] - a.position
	}
	return never
}

// candidates returns the range of a bank that can hold v.
func (a *allocator) candidates(v *graph.Node) (first, end int) {
	if v.Class == graph.Float {
		return MaxRegisters, MaxRegisters + a.target.FloatRegisters
	}
	return 0, a.target.Registers
}

func (a *allocator) find(in *bank, v *graph.Node) int {
	first, end := a.candidates(v)
	if i := slices.Index(in[first:end], v); i >= 0 {
		return first + i
	}
	return -1
}

func (a *allocator) register(r int) Operand {
	if r >= MaxRegisters {
		a.Used.FloatRegisters = max(a.Used.FloatRegisters, r-MaxRegisters+1)
		return Operand{Kind: FloatRegister, Reg: uint8(r - MaxRegisters)}
	}
	a.Used.Registers = max(a.Used.Registers, r+1)
	return Operand{Kind: Register, Reg: uint8(r)}
}

// slot returns where v is kept when it is in no register.
func (a *allocator) slot(v *graph.Node) Place {
	info := &a.values[v.ID]
	if !info.spilled {
		if info.spilled = true; v.Class == graph.Pointer {
			info.slot = ^a.claim(&a.pointers, MaxRegisters, info.extent)
		} else {
			info.slot = a.claim(&a.words, firstWord, info.extent)
		}
	}
	return info.slot
}

// claim returns a slot, from first on, that is free throughout an extent.
func (a *allocator) claim(ends *[]int32, first Place, extent span) Place {
	i := slices.IndexFunc(*ends, func(end int32) bool { return end < extent.start })
	if i < 0 {
		if i = len(*ends); int(first)+i == native.Slots {
			a.isTooLarge = true
			return first
		}
		*ends = append(*ends, 0)
	}
	(*ends)[i] = extent.end
	return first + Place(i)
}

// take finds a register for v: the preferred one if that is free, or a free one, or that of a value which is
// wanted later than unless. Failing that it returns -1.
func (a *allocator) take(v *graph.Node, preferred int, unless int32) int {
	first, end := a.candidates(v)
	best := preferred
	if best < first || best >= end || a.bank[best] != nil || a.locked>>best&1 != 0 {
		best = -1
		for r := first; r < end && (best < 0 || a.bank[best] != nil); r++ {
			switch {
			case a.locked>>r&1 != 0:
			case a.bank[r] == nil:
				best = r
			default:
				if distance := a.distance(a.bank[r]); distance > unless {
					best, unless = r, distance
				}
			}
		}
	}
	if best >= 0 {
		if a.bank[best] != nil {
			a.slot(a.bank[best])
		}
		a.bank[best] = v
	}
	return best
}

// where returns v as an operand, without moving it.
func (a *allocator) where(in *bank, v *graph.Node) Operand {
	switch {
	case v == nil:
		return Operand{}
	case v.Op == graph.Registers:
		return Operand{Kind: Register, Reg: FrameRegister}
	case v.Op == graph.Const && !v.Hidden && v.Class != graph.Float:
		return Operand{Kind: Immediate, Value: v.Aux}
	case v.Op == graph.Const:
		if a.literals[v.Aux] == nil {
			if len(a.spareLiterals) == 0 {
				a.spareLiterals = make([]uint64, 8)
			}
			a.spareLiterals[0] = uint64(v.Aux)
			a.literals[v.Aux], a.spareLiterals = &a.spareLiterals[0], a.spareLiterals[1:]
			a.Literals = append(a.Literals, a.literals[v.Aux])
		}
		return Operand{Kind: Memory, Reg: NoRegister, Width: 8, Value: int64(uintptr(unsafe.Pointer(a.literals[v.Aux])))}
	}
	if r := a.find(in, v); r >= 0 {
		return a.register(r)
	}
	return a.slot(v).operand()
}

// use returns v as an operand of the current node. It brings v into a register if it must, or if that will pay.
func (a *allocator) use(v *graph.Node, must bool) Operand {
	if !v.IsComputed() {
		return a.where(&a.bank, v)
	}
	if a.values[v.ID].fused {
		return a.memory(v, v.Aux)
	}
	r := a.find(&a.bank, v)
	if distance := int32(-1); r < 0 {
		if !must {
			distance = a.distance(v)
		}
		if must || distance < outsideLoop && a.values[v.ID].lastUse > a.position {
			r = a.take(v, -1, distance)
		}
		if r < 0 {
			return a.slot(v).operand()
		}
		a.move(a.register(r), a.slot(v).operand())
	}
	a.locked |= 1 << r
	return a.register(r)
}

// memory returns the operand at an offset from the first argument of n.
func (a *allocator) memory(n *graph.Node, offset int64) Operand {
	if base := n.Args[0]; base.Op == graph.Const {
		return Operand{Kind: Memory, Reg: NoRegister, Width: n.Width, Value: base.Aux + offset}
	}
	return Operand{Kind: Memory, Reg: a.use(n.Args[0], true).Reg, Width: n.Width, Value: offset}
}

// releaseDead frees the registers of the values that nothing needs after the current node, but for those in keep.
func (a *allocator) releaseDead(keep []*graph.Node) {
	for _, part := range [2][]*graph.Node{a.bank[:a.target.Registers], a.bank[MaxRegisters:][:a.target.FloatRegisters]} {
		for r, v := range part {
			if v != nil && a.values[v.ID].lastUse <= a.position && !slices.Contains(keep, v) {
				part[r] = nil
			}
		}
	}
}

// define returns the register for the value of n, whose operands have been found.
func (a *allocator) define(n *graph.Node) Operand {
	preferred := -1
	if n.Args[0].IsComputed() && n.Op != graph.Load {
		preferred = a.find(&a.bank, n.Args[0])
	}
	if n.Exit == nil {
		a.releaseDead(nil)
	} else {
		a.releaseDead(n.Exit.Values)
	}
	for rest := a.locked; rest != 0; rest &= rest - 1 {
		if r := bits.TrailingZeros64(rest); a.bank[r] == nil {
			a.locked &^= 1 << r
		}
	}
	if param := a.values[n.ID].feeds - 1; param >= 0 {
		if home := int(a.values[param].home) - 1; home >= 0 && a.bank[home] == nil {
			preferred = home
		}
	}
	a.live = append(a.live, n)
	return a.register(a.take(n, preferred, -1))
}

// enter sets the allocator up for the start of b.
func (a *allocator) enter(b *graph.Block) {
	a.position, a.loop, a.bank = a.spans[b.ID].start, a.loops[b.ID], bank{}
	a.live = append(append(a.live[:0], a.liveIn[b.ID]...), b.Params...)
	if entry := a.entries[b.ID]; entry != nil {
		for _, v := range a.live {
			if r := a.find(entry, v); r >= 0 {
				a.bank[r] = v
			} else {
				a.slot(v)
			}
		}
	}
	for i, n := range b.Nodes {
		position := a.position + int32(i) + 1
		if a.values[n.ID].fused {
			position++
		}
		for v := range n.Inputs() {
			a.values[v.ID].lastUse = position
		}
	}
	for _, to := range b.Succs {
		for _, v := range a.liveIn[to.ID] {
			a.values[v.ID].lastUse = a.spans[b.ID].end
		}
	}
}
