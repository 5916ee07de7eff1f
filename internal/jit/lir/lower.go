package lir

import (
	"errors"
	"slices"
	"sync"

	"github.com/coil/coil/internal/jit/graph"
)

// ErrTooLarge says that a graph needs more slots than there are.
var ErrTooLarge = errors.New("too large")

// buffersPool has room for the three parts of a Program, before they are joined.
var buffersPool = sync.Pool{New: func() any { return new([3][]Instr) }}

// Lower prunes and verifies g, and makes a Program of it.
func Lower(g *graph.Graph, target Target) (*Program, error) {
	if err := g.VerifyEdges(); err != nil {
		return nil, err
	}
	needs := g.Prune()
	liveIn := g.LiveIn()
	if err := g.Verify(liveIn); err != nil {
		return nil, err
	}
	blocks := g.BlockCount()
	a := &allocator{
		Program: &Program{Labels: blocks, SideEntry: NoLabel}, target: target, needs: needs, liveIn: liveIn, values: make([]value, g.Size()),
		spans: make([]span, blocks), loops: make([]span, blocks), isHead: make([]bool, blocks), entries: make([]*bank, blocks),
		literals: map[int64]*uint64{},
	}
	buffers := buffersPool.Get().(*[3][]Instr)
	a.hot, a.cold, a.rare = buffers[0][:0], buffers[1][:0], buffers[2][:0]
	defer func() {
		*buffers = [3][]Instr{a.hot, a.cold, a.rare}
		buffersPool.Put(buffers)
	}()
	if g.SideEntry != nil {
		a.SideEntry = Label(g.SideEntry.ID)
	}
	a.number(g)
	a.findLoops(g)
	for _, b := range g.Blocks {
		if a.lowerBlock(b); a.isTooLarge {
			return nil, ErrTooLarge
		}
	}
	a.Instrs, a.PointerSlots = a.join(), MaxRegisters+len(a.pointers)
	a.straighten()
	return a.Program, nil
}

func (a *allocator) emit(in Instr) {
	in.Source = a.source
	*a.out = append(*a.out, in)
}

func (a *allocator) move(to, from Operand) { a.emit(Instr{Op: Move, Dst: to, A: from}) }

func (a *allocator) newLabel() Label {
	a.Labels++
	return Label(a.Labels - 1)
}

// aside emits a test that is seldom true, and out of the way what is done if it is.
func (a *allocator) aside(test Instr, body func()) {
	out, back := a.out, a.newLabel()
	test.Label = a.newLabel()
	a.emit(test)
	a.emit(Instr{Op: Mark, Label: back})
	a.out = &a.rare
	a.emit(Instr{Op: Mark, Label: test.Label})
	body()
	a.emit(Instr{Op: Jump, Label: back})
	a.out = out
}

func (a *allocator) lowerBlock(b *graph.Block) {
	a.enter(b)
	if a.out, a.source = &a.hot, b.Nodes[0].Source; b.Cold && len(a.hot) > 0 {
		a.out = &a.cold
	}
	mark := Instr{Op: Mark, Label: Label(b.ID)}
	if a.isHead[b.ID] && !b.Cold {
		mark.Aux = 1
	}
	a.emit(mark)
	if b.Shift != 0 {
		a.emit(Instr{Op: Shift, Aux: int64(-b.Shift)})
	}
	for _, param := range b.Params {
		if r := a.find(&a.bank, param); r >= 0 {
			a.emit(Instr{Op: Move, Dst: a.register(r), A: a.register(r), defines: param.ID + 1})
		}
	}
	for _, n := range b.Nodes {
		a.position, a.locked, a.source = a.position+1, 0, n.Source
		switch {
		case n.Op.Ends():
			a.lowerEnd(n)
		case n.Op.HasEffect():
			a.lowerEffect(n)
		case !a.values[n.ID].fused:
			a.lowerValue(n)
		}
		a.releaseDead(nil)
	}
}

func (a *allocator) lowerValue(n *graph.Node) {
	in := Instr{Op: Compute, Arith: n.Op, Cond: n.Cond, Label: NoLabel, defines: n.ID + 1}
	if n.Op == graph.Load {
		in.A = a.memory(n, n.Aux)
	} else {
		in.A, in.B = a.use(n.Args[0], false), a.use(n.Args[1], false)
	}
	switch n.Op {
	case graph.Arrival:
		in.Op = Arrive
	case graph.Address:
		in.Op, in.Label = Address, Label(n.Target.ID)
	case graph.Load, graph.Bits, graph.FromBits:
		in.Op = Move
	case graph.Set:
		in.Op = Set
	}
	if in.Dst = a.define(n); n.Exit != nil {
		in.Label = a.exit(n.Exit)
	}
	a.emit(in)
}

func (a *allocator) test(n *graph.Node, cond graph.Cond) Instr {
	return Instr{Op: Branch, Cond: cond, A: a.use(n.Args[0], false), B: a.use(n.Args[1], false)}
}

func (a *allocator) lowerEffect(n *graph.Node) {
	switch n.Op {
	case graph.Store:
		a.move(a.memory(n, n.Aux), a.use(n.Args[1], false))
	case graph.Shade:
		n.Width = 8
		place := a.memory(n, 0)
		a.aside(Instr{Op: IfMarking}, func() {
			a.saveRegisters(MaxRegisters, false)
			for _, offset := range n.Offsets {
				a.emit(Instr{Op: Shade, A: Operand{Kind: Memory, Reg: place.Reg, Width: 8, Value: place.Value + int64(offset)}})
			}
			a.saveRegisters(MaxRegisters, true)
		})
	case graph.Guard:
		test := a.test(n, n.Cond.Not())
		test.Label = a.exit(n.Exit)
		a.emit(test)
	case graph.Spend:
		if n.Exit == nil {
			a.emit(Instr{Op: Spend, Label: NoLabel})
			break
		}
		exit := a.exit(n.Exit)
		a.aside(Instr{Op: Spend}, func() {
			a.call(n.Aux)
			a.emit(Instr{Op: IfNoFuel, Label: exit})
		})
	case graph.Call:
		a.call(n.Aux)
	case graph.CallIf:
		a.aside(a.test(n, n.Cond), func() { a.call(n.Aux) })
	}
}

func (a *allocator) lowerEnd(n *graph.Node) {
	b := n.Block
	switch n.Op {
	case graph.Jump:
		a.passTo(b.Succs[0], b.Args)
		a.emit(Instr{Op: Jump, Label: Label(b.Succs[0].ID)})
	case graph.Branch:
		test := a.test(n, n.Cond)
		test.Label = Label(b.Succs[0].ID)
		a.emit(test)
		a.emit(Instr{Op: Jump, Label: Label(b.Succs[1].ID)})
		entry := a.newBank()
		*entry, a.entries[b.Succs[0].ID], a.entries[b.Succs[1].ID] = a.bank, entry, entry
	case graph.Quit:
		a.emit(Instr{Op: Jump, Label: a.exit(n.Exit)})
	case graph.Return:
		a.emit(Instr{Op: Return, Aux: n.Aux, A: a.where(&a.bank, n.Args[0])})
	case graph.Goto:
		a.emit(Instr{Op: Goto, A: a.where(&a.bank, n.Args[0]), B: a.where(&a.bank, n.Args[1]), C: a.where(&a.bank, n.Args[2])})
	}
}

// savedAt returns where v, which is in register r of a bank, is saved for Go.
func savedAt(r int, v *graph.Node) Place {
	if v.Class == graph.Pointer {
		return ^Place(r)
	}
	return Place(r)
}

// saveRegisters saves, or else restores, the registers in use from the first on.
func (a *allocator) saveRegisters(first int, restore bool) {
	for r := first; r < len(a.bank); r++ {
		if v := a.bank[r]; v != nil && restore {
			a.move(a.register(r), savedAt(r, v).operand())
		} else if v != nil {
			a.move(savedAt(r, v).operand(), a.register(r))
		}
	}
}

// call has Go run a helper. A collection may begin meanwhile, and not yet have looked at the State.
func (a *allocator) call(helper int64) {
	a.saveRegisters(0, false)
	a.emit(Instr{Op: Suspend, Aux: helper})
	a.live = slices.DeleteFunc(a.live, func(v *graph.Node) bool {
		return v.Class != graph.Pointer || a.values[v.ID].lastUse < a.position
	})
	shade := func() {
		for _, v := range a.live {
			if r := a.find(&a.bank, v); r >= 0 {
				a.emit(Instr{Op: Shade, A: savedAt(r, v).operand()})
			} else {
				a.emit(Instr{Op: Shade, A: a.slot(v).operand()})
			}
		}
	}
	switch {
	case len(a.live) == 0:
	case a.out != &a.rare:
		a.aside(Instr{Op: IfMarking}, shade)
	default:
		marking, done := a.newLabel(), a.newLabel()
		a.emit(Instr{Op: IfMarking, Label: marking})
		a.emit(Instr{Op: Jump, Label: done})
		a.emit(Instr{Op: Mark, Label: marking})
		shade()
		a.emit(Instr{Op: Mark, Label: done})
	}
	a.saveRegisters(0, true)
}

// exitStub is the code for an exit, which serves again as long as the values stay where they are.
type exitStub struct {
	exit  *graph.Exit
	label Label
}

// exit returns the label of code that takes an exit from here.
func (a *allocator) exit(exit *graph.Exit) Label {
	count := len(exit.Values)
	if len(a.sparePlaces) < count {
		a.sparePlaces = make([]Place, max(count, min(len(a.values), 1024)))
	}
	places, pointers := a.sparePlaces[:count:count], int64(0)
	for i, v := range exit.Values {
		r := a.find(&a.bank, v)
		if r < 0 {
			places[i] = a.slot(v)
			continue
		}
		if places[i] = savedAt(r, v); v.Class == graph.Pointer {
			pointers |= 1 << r
		}
	}
	if a.lastExit.exit != exit || !slices.Equal(places, a.Exits[len(a.Exits)-1].Places) {
		a.lastExit = exitStub{exit, a.newLabel()}
		a.rare = append(a.rare, Instr{Op: Mark, Label: a.lastExit.label, Source: a.source},
			Instr{Op: Exit, Aux: int64(len(a.Exits)), A: Operand{Kind: Immediate, Value: pointers}, Source: a.source})
		a.Exits, a.sparePlaces = append(a.Exits, ExitPoint{exit.State, places}), a.sparePlaces[count:]
	}
	return a.lastExit.label
}

// join puts the three parts together, with a store after the definition of each value that needs its slot.
func (a *allocator) join() []Instr {
	size := len(a.hot) + len(a.cold) + len(a.rare)
	for i := range a.values {
		if a.values[i].spilled {
			size++
		}
	}
	all := make([]Instr, 0, size)
	for _, part := range [...][]Instr{a.hot, a.cold, a.rare} {
		for i := range part {
			in := &part[i]
			if in.Op != Move || in.Dst != in.A {
				all = append(all, *in)
			}
			if in.defines != 0 && a.values[in.defines-1].spilled {
				all = append(all, Instr{Op: Move, Source: in.Source, Dst: a.values[in.defines-1].slot.operand(), A: in.Dst})
			}
		}
	}
	return all
}
