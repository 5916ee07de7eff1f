package graph

import (
	"errors"
	"fmt"
	"slices"
)

// Verify checks what the back end relies on, given the result of LiveIn. No value is live at an entry just
// if every definition dominates its uses.
func (g *Graph) Verify(liveIn [][]*Node) error {
	seen, defined := make([]bool, g.blocks), make([]bool, g.nodes)
	for _, b := range g.Blocks {
		if err := b.verifyEdges(seen, liveIn[b.ID]); err != nil {
			return fmt.Errorf("block %d: %w", b.ID, err)
		}
		seen[b.ID] = true
		for _, param := range b.Params {
			defined[param.ID] = param.Op == Param && param.Block == b
		}
		for i, n := range b.Nodes {
			for v := range n.Inputs() {
				if !defined[v.ID] {
					return fmt.Errorf("node %d (op %d) uses %d (op %d) before it is defined", n.ID, n.Op, v.ID, v.Op)
				}
			}
			if n.Op.Ends() != (i == len(b.Nodes)-1) || n.Op <= Param || n.Op == Arrival && (i != 0 || !b.IsEntry) || !n.isWellFormed() {
				return fmt.Errorf("node %d (op %d) is malformed or out of place", n.ID, n.Op)
			}
			defined[n.ID] = !n.Op.HasEffect()
		}
	}
	for _, b := range g.Blocks {
		if slices.ContainsFunc(b.Succs, func(to *Block) bool { return !seen[to.ID] }) ||
			slices.ContainsFunc(b.Nodes, func(n *Node) bool { return n.Op == Address && (!seen[n.Target.ID] || !n.Target.IsEntry) }) {
			return fmt.Errorf("block %d leads to one that is missing", b.ID)
		}
	}
	return nil
}

func (b *Block) verifyEdges(seen []bool, live []*Node) error {
	switch {
	case seen[b.ID] || len(b.Nodes) == 0:
		return errors.New("it is empty, or there twice")
	case b.IsEntry && len(b.Preds)+len(b.Params)+len(live) > 0:
		return errors.New("a value or an edge reaches an entry")
	case !b.IsEntry && !slices.ContainsFunc(b.Preds, func(pred *Block) bool { return seen[pred.ID] }):
		return errors.New("it comes before all its predecessors")
	}
	switch b.Last().Op {
	case Jump:
		sameClass := func(arg, param *Node) bool { return arg != nil && arg.Op != Virtual && arg.Class == param.Class }
		if len(b.Succs) != 1 || !slices.EqualFunc(b.Args, b.Succs[0].Params, sameClass) {
			return errors.New("its arguments do not suit its successor")
		}
	case Branch:
		if len(b.Succs) != 2 || slices.ContainsFunc(b.Succs, func(to *Block) bool { return len(to.Preds) != 1 || len(to.Params) != 0 }) {
			return errors.New("it branches to a merge")
		}
	default:
		if len(b.Succs) != 0 {
			return errors.New("it leaves, but has a successor")
		}
	}
	return nil
}

// signatures has the classes of each operation's arguments and then, after a colon, of its value: w, p or f,
// i for w or p, and * for any.
var signatures = [...]string{
	Arrival: ":p", Address: ":w", Load: "p:*", Add: "iw:i", Sub: "ww:w", Mul: "ww:w", MulHigh: "ww:w", Div: "ww:w",
	And: "ww:w", Or: "ww:w", Xor: "ww:w", ShiftLeft: "ww:w", ShiftRight: "ww:w", ShiftRightUnsigned: "ww:w", Set: "ii:w",
	FloatAdd: "ff:f", FloatSub: "ff:f", FloatMul: "ff:f", FloatDiv: "ff:f", FloatSqrt: "f:f",
	IntToFloat: "w:f", FloatToInt: "f:w", Bits: "f:w", FromBits: "w:f",
	Store: "p*:*", Shade: "p:*", Guard: "ii:*", Spend: ":*", Call: ":*", CallIf: "ii:*",
	Jump: ":*", Branch: "ii:*", Quit: ":*", Return: "p:*", Goto: "wpp:*",
}

func (n *Node) isWellFormed() bool {
	signature := signatures[n.Op]
	suits := func(letter byte, v *Node) bool {
		if letter == 'i' && n.Cond.IsFloat() {
			letter = 'f'
		}
		return v != nil && v.Op != Virtual && (letter == '*' || letter == "wpf"[v.Class] || letter == 'i' && v.Class != Float)
	}
	count := len(signature) - 2
	for i, arg := range n.Args {
		if i < count && !suits(signature[i], arg) || i >= count && arg != nil {
			return false
		}
	}
	if n.Exit != nil && slices.ContainsFunc(n.Exit.Values, func(v *Node) bool { return !v.IsComputed() }) {
		return false
	}
	switch n.Op {
	case Load:
		return n.Width == 8 || n.Class == Word && (n.Width == 1 || n.Width == 2 || n.Width == 4)
	case Store:
		return n.Width == 8 || n.Args[1].Class == Word && (n.Width == 1 || n.Width == 2 || n.Width == 4)
	case Guard, Quit:
		return n.Exit != nil
	case Add, Sub, Mul, Spend:
	default:
		if n.Exit != nil {
			return false
		}
	}
	return suits(signature[count+1], n)
}
