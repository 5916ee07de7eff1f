package graph

import "slices"

// Need says why a node is kept.
type Need uint8

// The needs.
const (
	Unneeded Need = iota
	ForExits      // only to describe the state at an Exit
	ForWork
)

// Prune removes the values and parameters that nothing needs, and returns the Need of each node by its ID.
// The graph must pass VerifyEdges. An operation that overflows goes like any other, and its Exit with it.
func (g *Graph) Prune() []Need {
	needs := make([]Need, g.nodes)
	pending, exits := make([]*Node, 0, g.nodes/2), make([]*Node, 0, g.nodes/8)
	mark := func(n *Node, need Need) {
		if n.IsComputed() && needs[n.ID] == Unneeded {
			needs[n.ID], pending = need, append(pending, n)
		}
	}
	follow := func(need Need) {
		for len(pending) > 0 {
			n := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			for _, arg := range n.Args {
				mark(arg, need)
			}
			if n.Exit != nil {
				exits = append(exits, n)
			}
			if n.Op == Param && n.Block != nil && int(n.Aux) < len(n.Block.Params) {
				for _, pred := range n.Block.Preds {
					mark(pred.Args[n.Aux], need)
				}
			}
		}
	}
	for _, b := range g.Blocks {
		for i, param := range b.Params {
			param.Aux = int64(i)
		}
		for _, n := range b.Nodes {
			if n.Op.HasEffect() {
				mark(n, ForWork)
			}
		}
	}
	follow(ForWork)
	for i := 0; i < len(exits); i++ {
		for _, v := range exits[i].Exit.Values {
			mark(v, ForExits)
		}
		follow(ForExits)
	}

	unneeded := func(n *Node) bool { return needs[n.ID] == Unneeded }
	for _, b := range g.Blocks {
		b.Nodes = slices.DeleteFunc(b.Nodes, unneeded)
		if b.Last().Op == Jump {
			kept := b.Args[:0]
			for i, arg := range b.Args {
				if !unneeded(b.Succs[0].Params[i]) {
					kept = append(kept, arg)
				}
			}
			b.Args = kept
		}
	}
	for _, b := range g.Blocks {
		b.Params = slices.DeleteFunc(b.Params, unneeded)
	}
	g.loadFloatsDirectly()
	return needs
}

// loadFloatsDirectly makes a Float of each Load that is only ever taken for one. An Exit and a Store want
// just its bits, wherever they are.
func (g *Graph) loadFloatsDirectly() {
	const asFloat, asWord = 1, 2
	uses := make([]uint8, g.nodes)
	for _, b := range g.Blocks {
		for _, n := range b.Nodes {
			for i, arg := range n.Args {
				if arg != nil && n.Op == FromBits {
					uses[arg.ID] |= asFloat
				} else if arg != nil && (n.Op != Store || i != 1 || n.Width != 8) {
					uses[arg.ID] |= asWord
				}
			}
		}
		for _, arg := range b.Args {
			if arg != nil {
				uses[arg.ID] |= asWord
			}
		}
	}
	isFolded := func(n *Node) bool {
		return n != nil && n.Op == FromBits && n.Args[0] != nil && n.Args[0].Op == Load && n.Args[0].Width == 8 && uses[n.Args[0].ID] == asFloat
	}
	forward := func(nodes []*Node) {
		for i, n := range nodes {
			if isFolded(n) {
				nodes[i], n.Args[0].Class = n.Args[0], Float
			}
		}
	}
	for _, b := range g.Blocks {
		b.Nodes = slices.DeleteFunc(b.Nodes, isFolded)
		for _, n := range b.Nodes {
			if forward(n.Args[:]); n.Exit != nil {
				forward(n.Exit.Values)
			}
		}
		forward(b.Args)
	}
}
