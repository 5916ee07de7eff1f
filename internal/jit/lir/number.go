package lir

import "github.com/coil/coil/internal/jit/graph"

// This file finds what the allocator needs to know beforehand. Each node has a position, as has the start of each block.

// number gives out the positions, and finds the uses of each value and its extent.
func (a *allocator) number(g *graph.Graph) {
	position, total := int32(0), 0
	for _, b := range g.Blocks {
		a.spans[b.ID].start = position
		for _, n := range b.Nodes {
			position++
			a.values[n.ID].extent.start = position
			for v := range n.Inputs() {
				a.values[v.ID].inputs++
				a.values[v.ID].extent.end = position + 1 // a fused Load reads its base one later
			}
			for _, arg := range n.Args {
				if arg.IsComputed() {
					a.values[arg.ID].uses.end++
					total++
				}
			}
		}
		for _, arg := range b.Args {
			if arg.IsComputed() {
				a.values[arg.ID].uses.end++
				total++
			}
		}
		position++
		a.spans[b.ID].end = position
		for _, to := range b.Succs {
			for _, v := range a.liveIn[to.ID] {
				a.values[v.ID].extent.end = position
			}
		}
	}
	a.uses = make([]int32, total)
	start := int32(0)
	for i := range a.values {
		uses := &a.values[i].uses
		*uses, start = span{start, start}, start+uses.end
	}
	for _, b := range g.Blocks {
		a.findUses(b)
		a.findParamExtents(b)
		a.findFusedLoads(b)
	}
}

func (a *allocator) findUses(b *graph.Block) {
	position := a.spans[b.ID].start
	note := func(v *graph.Node) {
		uses := &a.values[v.ID].uses
		a.uses[uses.end] = position
		uses.end++
	}
	for _, n := range b.Nodes {
		position++
		for _, arg := range n.Args {
			if arg.IsComputed() {
				note(arg)
			}
		}
	}
	for i, arg := range b.Args {
		if param := b.Succs[0].Params[i]; arg.IsComputed() && a.needs[param.ID] == graph.ForWork {
			note(arg)
			a.values[arg.ID].feeds = param.ID + 1
		}
	}
}

// findParamExtents stretches those of b's parameters over the jumps to it, which may write their slots.
func (a *allocator) findParamExtents(b *graph.Block) {
	written := span{a.spans[b.ID].start, 0}
	for _, pred := range b.Preds {
		end := a.spans[pred.ID].end
		written = span{min(written.start, end-1), max(written.end, end)}
	}
	for _, param := range b.Params {
		extent := &a.values[param.ID].extent
		*extent = span{written.start, max(extent.end, written.end)}
	}
}

func (a *allocator) findFusedLoads(b *graph.Block) {
	for i, n := range b.Nodes[1:] {
		load := b.Nodes[i]
		a.values[load.ID].fused = (n.Op == graph.Guard || n.Op == graph.Branch) && !n.Cond.IsFloat() &&
			load.Op == graph.Load && n.Args[0] == load && a.values[load.ID].inputs == 1
	}
}

// findLoops takes a loop to be all that lies between a block and the last jump back to it. That only guides choices.
func (a *allocator) findLoops(g *graph.Graph) {
	var open []span
	for _, b := range g.Blocks {
		loop := span{a.spans[b.ID].start, 0}
		for _, pred := range b.Preds {
			loop.end = max(loop.end, a.spans[pred.ID].end)
		}
		a.isHead[b.ID] = loop.end > loop.start
		open = append(open, loop)
		for len(open) > 0 && open[len(open)-1].end <= loop.start {
			open = open[:len(open)-1]
		}
		if len(open) > 0 {
			a.loops[b.ID] = open[len(open)-1]
		}
	}
}
