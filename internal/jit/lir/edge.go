package lir

import (
	"cmp"
	"slices"

	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/jit/native"
)

// This file carries values over a jump.

// wish is a value that would be well in a register at the start of a block.
type wish struct {
	v        *graph.Node
	now      int // the register that it comes in, or -1
	distance int32
}

// newBank returns an empty bank.
func (a *allocator) newBank() *bank {
	if len(a.spareBanks) == 0 {
		a.spareBanks = make([]bank, min(len(a.entries), 16))
	}
	entry := &a.spareBanks[0]
	a.spareBanks = a.spareBanks[1:]
	return entry
}

// planEntry chooses the registers at the start of to, which the current block is the first to jump to with args.
func (a *allocator) planEntry(to *graph.Block, args []*graph.Node) *bank {
	wishes := a.wishes[:0]
	position, loop, isHead := a.position, a.loop, a.isHead[to.ID]
	a.position, a.loop = a.spans[to.ID].start, a.loops[to.ID]
	a.live = append(append(a.live[:0], to.Params...), a.liveIn[to.ID]...)
	for i, v := range a.live {
		w := wish{v, a.find(&a.bank, v), a.distance(v)}
		if i < len(args) {
			w.now = a.find(&a.bank, args[i])
		}
		if (isHead || i < len(args)) && w.distance < outsideLoop || !isHead && w.now >= 0 {
			wishes = append(wishes, w)
		}
	}
	a.position, a.loop, a.wishes = position, loop, wishes
	slices.SortStableFunc(wishes, func(x, y wish) int { return cmp.Compare(x.distance, y.distance) })

	room := [...]int{a.target.Registers, a.target.FloatRegisters}
	if isHead { // the loop has temporaries too
		room[0], room[1] = room[0]-2, room[1]-3
	}
	entry, displaced := a.newBank(), make([]*graph.Node, 0, len(a.bank))
	for _, w := range wishes {
		first, _ := a.candidates(w.v)
		if room[first/MaxRegisters]--; room[first/MaxRegisters] < 0 {
			continue
		}
		if w.now >= 0 && entry[w.now] == nil {
			entry[w.now] = w.v
		} else {
			displaced = append(displaced, w.v)
		}
	}
	for _, v := range displaced {
		first, end := a.candidates(v)
		entry[first+slices.Index(entry[first:end], nil)] = v
	}
	for _, param := range to.Params {
		a.values[param.ID].home = int8(a.find(entry, param) + 1)
	}
	return entry
}

// transfer is one of a set of moves that are to happen as if at once.
type transfer struct{ to, from Operand }

// location is a register or a slot, while transfers are put in order. It is zero otherwise.
type location struct {
	readers int16 // transfers from it that are still to be made
	writer  int16 // one more than the index of the transfer to it, until that is made
}

// locationOf returns that of a register or a slot. All constants share one, which is never written.
func (a *allocator) locationOf(v Operand) *location {
	switch {
	case v.Kind == Register && v.Reg < MaxRegisters:
		return &a.locations[1+v.Reg]
	case v.Kind == FloatRegister:
		return &a.locations[1+MaxRegisters+v.Reg]
	case v.Kind == Memory && v.Reg == StateRegister:
		return &a.locations[1+len(a.bank)+int(v.Value-native.WordsOffset)/8]
	}
	return &a.locations[0]
}

// passTo puts the values that to needs where it expects them.
func (a *allocator) passTo(to *graph.Block, args []*graph.Node) {
	if a.entries[to.ID] == nil {
		a.entries[to.ID] = a.planEntry(to, args)
	}
	moves, entry := a.transfers[:0], a.entries[to.ID]
	for i, param := range to.Params {
		moves = append(moves, transfer{a.where(entry, param), a.where(&a.bank, args[i])})
	}
	for _, v := range a.liveIn[to.ID] {
		if place := a.where(entry, v); place.Kind != Memory {
			moves = append(moves, transfer{place, a.where(&a.bank, v)})
		}
	}
	if a.transfers = moves; !a.isTooLarge {
		a.moveAtOnce(slices.DeleteFunc(moves, func(m transfer) bool { return m.to == m.from }))
	}
}

// moveAtOnce makes moves to different places, each only when nothing more is to be read from there.
func (a *allocator) moveAtOnce(moves []transfer) {
	for i, m := range moves {
		a.locationOf(m.to).writer = int16(i + 1)
		a.locationOf(m.from).readers++
	}
	// A move may free its source to be written, so the moves form chains.
	follow := func(at *location) {
		for at.readers == 0 && at.writer != 0 {
			m := moves[at.writer-1]
			a.move(m.to, m.from)
			at.writer, at = 0, a.locationOf(m.from)
			at.readers--
		}
	}
	for _, m := range moves {
		follow(a.locationOf(m.to))
	}
	for i, m := range moves {
		if a.locationOf(m.to).writer != 0 { // only cycles are left
			moves[i].from = Place(cycleSlot).operand()
			a.move(moves[i].from, m.from)
			a.locationOf(moves[i].from).readers++
			a.locationOf(m.from).readers--
			follow(a.locationOf(m.from))
		}
	}
}
