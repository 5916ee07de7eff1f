package lir_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/coil/coil/internal/jit/amd64"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/jit/lir"
)

// diamond is a sound graph, for tests to damage.
type diamond struct {
	*graph.Graph
	entry, yes, no, merge                   *graph.Block
	load, sum, param, store, guard, address *graph.Node
}

func newDiamond() *diamond {
	g := &graph.Graph{}
	d := &diamond{Graph: g, entry: g.NewBlock(), yes: g.NewBlock(), no: g.NewBlock(), merge: g.NewBlock()}
	d.entry.IsEntry, g.Blocks = true, []*graph.Block{d.entry, d.yes, d.no, d.merge}
	frame, one := g.NewNode(graph.Registers, graph.Pointer), g.Const(graph.Word, 1, false)
	d.load = g.Append(d.entry, graph.Load, graph.Word, frame)
	g.Append(d.entry, graph.Branch, graph.Word, d.load, one)
	d.sum = g.Append(d.yes, graph.Add, graph.Word, d.load, one)
	d.yes.Args, d.no.Args = []*graph.Node{d.sum}, []*graph.Node{one}
	for _, b := range []*graph.Block{d.yes, d.no} {
		g.Append(b, graph.Jump, graph.Word)
		d.entry.Link(b)
		b.Link(d.merge)
	}
	d.param = g.NewNode(graph.Param, graph.Word)
	d.param.Block, d.merge.Params = d.merge, []*graph.Node{d.param}
	d.store = g.Append(d.merge, graph.Store, graph.Word, frame, d.param)
	d.guard = g.Append(d.merge, graph.Guard, graph.Word, d.param, one)
	d.address = g.Append(d.merge, graph.Address, graph.Word)
	g.Append(d.merge, graph.Goto, graph.Word, d.address, frame, frame)
	d.load.Width, d.store.Width, d.guard.Exit, d.address.Target = 8, 4, &graph.Exit{Values: []*graph.Node{d.load}}, d.entry
	return d
}

func TestMalformedGraphsAreRejected(t *testing.T) {
	lower(t, newDiamond().Graph, amd64.Target)
	for _, c := range []struct {
		name, want string
		damage     func(*diamond)
	}{
		{"no blocks", "no main entry", func(d *diamond) { d.Blocks = nil }},
		{"no entry", "no main entry", func(d *diamond) { d.entry.IsEntry = false }},
		{"empty block", "no end", func(d *diamond) { d.no.Nodes = nil }},
		{"no end", "no end", func(d *diamond) { d.yes.Nodes = d.yes.Nodes[:1] }},
		{"block twice", "twice", func(d *diamond) { d.Blocks = append(d.Blocks, d.no) }},
		{"missing block", "missing", func(d *diamond) { d.Blocks = d.Blocks[:3] }},
		{"order", "before all", func(d *diamond) { d.Blocks[1], d.Blocks[3] = d.merge, d.yes }},
		{"edge to an entry", "reaches an entry", func(d *diamond) { d.merge.IsEntry = true }},
		{"shift", "Shift", func(d *diamond) { d.yes.Shift = 8 }},
		{"missing predecessor", "wrong predecessors", func(d *diamond) { d.merge.Preds = d.merge.Preds[:1] }},
		{"false predecessor", "wrong predecessors", func(d *diamond) { d.merge.Preds[1] = d.entry }},
		{"critical edge", "to a merge", func(d *diamond) { d.entry.Succs[1] = d.merge }},
		{"successor of a Goto", "leaves", func(d *diamond) { d.merge.Succs = d.entry.Succs }},
		{"few arguments", "do not suit", func(d *diamond) { d.no.Args = nil }},
		{"nil argument", "do not suit", func(d *diamond) { d.no.Args[0] = nil }},
		{"argument's class", "do not suit", func(d *diamond) { d.no.Args[0] = d.Const(graph.Float, 0, false) }},
		{"stray parameter", "not its own", func(d *diamond) { d.param.Block = d.yes }},
		{"not dominated", "every path", func(d *diamond) { d.store.Args[1] = d.sum }},
		{"exit not dominated", "every path", func(d *diamond) { d.guard.Exit.Values[0] = d.sum }},
		{"used early", "before it is defined", func(d *diamond) { d.store.Args[1] = d.address }},
		{"effect as a value", "before it is defined", func(d *diamond) { d.guard.Args[0] = d.store }},
		{"defined twice", "malformed", func(d *diamond) { d.yes.Nodes = slices.Insert(d.yes.Nodes, 0, d.sum) }},
		{"early end", "malformed", func(d *diamond) { d.guard.Op, d.guard.Args = graph.Quit, [3]*graph.Node{} }},
		{"late arrival", "malformed", func(d *diamond) { d.store.Args[0], d.load.Op = d.load, graph.Arrival }},
		{"virtual", "malformed", func(d *diamond) { d.sum.Args[1] = d.NewNode(graph.Virtual, graph.Word) }},
		{"missing operand", "malformed", func(d *diamond) { d.sum.Args[1] = nil }},
		{"extra operand", "malformed", func(d *diamond) { d.sum.Args[2] = d.load }},
		{"word as an address", "malformed", func(d *diamond) { d.store.Args[0] = d.load }},
		{"hidden address", "malformed", func(d *diamond) { d.store.Args[0] = d.Const(graph.Pointer, 1<<40, true) }},
		{"words as floats", "malformed", func(d *diamond) { d.guard.Cond = graph.FloatLess }},
		{"width", "malformed", func(d *diamond) { d.load.Width = 3 }},
		{"narrow pointer", "malformed", func(d *diamond) { d.store.Args[1] = d.store.Args[0] }},
		{"offset", "malformed", func(d *diamond) { d.load.Aux = 1 << 31 }},
		{"exit of a load", "malformed", func(d *diamond) { d.load.Exit = &graph.Exit{} }},
		{"guard with no exit", "malformed", func(d *diamond) { d.guard.Exit = nil }},
		{"constant in an exit", "malformed", func(d *diamond) { d.guard.Exit.Values[0] = d.sum.Args[1] }},
		{"address of a merge", "no entry", func(d *diamond) { d.address.Target = d.merge }},
		{"address of nothing", "no entry", func(d *diamond) { d.address.Target = nil }},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := newDiamond()
			c.damage(d)
			if _, err := lir.Lower(d.Graph, amd64.Target); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

// What Verify lets through, the back ends must be able to encode.
func TestDamagedGraphsFailOrEncode(t *testing.T) {
	rejected := 0
	for seed := range uint64(3000) {
		g, _ := randomGraph(seed, newWorld(seed), 12)
		r := rand.New(rand.NewPCG(seed, 4))
		n, other := choose(r, choose(r, g.Blocks).Nodes), choose(r, choose(r, g.Blocks).Nodes)
		switch r.IntN(6) {
		case 0:
			n.Op = graph.Op(r.IntN(int(graph.Goto) + 1))
		case 1:
			n.Class = other.Class
		case 2:
			n.Args[r.IntN(2)] = choose(r, []*graph.Node{other, other.Args[0], nil})
		case 3:
			n.Cond, n.Width = other.Cond, other.Width
		case 4:
			n.Exit = other.Exit
		case 5:
			n.Block.Nodes = slices.DeleteFunc(n.Block.Nodes, func(v *graph.Node) bool { return v == n })
		}
		backEnd := backEnds[choose(r, []string{"amd64", "arm64"})]
		if p, err := lir.Lower(g, backEnd.target); err != nil {
			rejected++
		} else {
			backEnd.encode(p)
		}
	}
	if rejected < 500 {
		t.Errorf("only %d were rejected", rejected)
	}
}
