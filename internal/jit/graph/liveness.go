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
	// The pairs are found value by value, and then sorted by block into one array.
	type pair struct{ block, value int32 }
	pairs, counts, latest := make([]pair, 0, 2*len(uses)), make([]int32, g.blocks), make([]*Node, g.blocks)
	var pending []*Block
	for index, v := range values {
		for i := first[v.ID]; i != 0; i = uses[i].next {
			pending = append(pending, uses[i].block)
		}
		for len(pending) > 0 {
			b := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if b != v.Block && latest[b.ID] != v {
				latest[b.ID], pairs, pending = v, append(pairs, pair{b.ID, int32(index)}), append(pending, b.Preds...)
				counts[b.ID]++
			}
		}
	}
	live, all := make([][]*Node, g.blocks), make([]*Node, len(pairs))
	for id, count := range counts {
		live[id], all = all[:0:count], all[count:]
	}
	for _, p := range pairs {
		live[p.block] = append(live[p.block], values[p.value])
	}
	return live
}
