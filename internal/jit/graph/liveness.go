package graph

import "iter"

// Inputs yields the computed values that n needs: its arguments, its Exit's, and for a Jump the block's.
func (n *Node) Inputs() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		more := [2][]*Node{n.Args[:]}
		if n.Exit != nil {
			more[1] = n.Exit.Values
		} else if n.Op == Jump {
			more[1] = n.Block.Args
		}
		for _, nodes := range more {
			for _, v := range nodes {
				if v.IsComputed() && !yield(v) {
					return
				}
			}
		}
	}
}

// LiveIn returns, by the ID of each block, the values from other blocks that it or a later one needs.
func (g *Graph) LiveIn() [][]*Node {
	// The blocks that use each value are linked in lists, so that it can be followed up from all of them in turn.
	type use struct {
		block *Block
		next  int32
	}
	uses, first := make([]use, 1, g.nodes), make([]int32, g.nodes)
	var values []*Node
	for _, b := range g.Blocks {
		for _, n := range b.Nodes {
			for v := range n.Inputs() {
				if v.Block != b && uses[first[v.ID]].block != b {
					if first[v.ID] == 0 {
						values = append(values, v)
					}
					uses = append(uses, use{b, first[v.ID]})
					first[v.ID] = int32(len(uses) - 1)
				}
			}
		}
	}
	live := make([][]*Node, g.blocks)
	var pending []*Block
	for _, v := range values {
		for i := first[v.ID]; i != 0; i = uses[i].next {
			pending = append(pending, uses[i].block)
		}
		for len(pending) > 0 {
			b := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if in := live[b.ID]; b != v.Block && (len(in) == 0 || in[len(in)-1] != v) {
				live[b.ID], pending = append(in, v), append(pending, b.Preds...)
			}
		}
	}
	return live
}
