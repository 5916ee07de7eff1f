package graph

import (
	"errors"
	"fmt"
	"slices"
)

// VerifyEdges checks how the blocks are joined, which Prune and LiveIn rely on.
func (g *Graph) VerifyEdges() error {
	if len(g.Blocks) == 0 || !g.Blocks[0].IsEntry {
		return errors.New("there is no main entry")
	}
	seen, arrivals := make([]bool, g.blocks), make([]int32, g.blocks)
	for _, b := range g.Blocks {
		if err := b.verifyEdges(seen); err != nil {
			return fmt.Errorf("block %d: %w", b.ID, err)
		}
		seen[b.ID] = true
		for _, to := range b.Succs {
			arrivals[to.ID]++
		}
	}
	for _, b := range g.Blocks {
		if slices.ContainsFunc(b.Succs, func(to *Block) bool { return !seen[to.ID] }) {
			return fmt.Errorf("block %d leads to one that is missing", b.ID)
		}
		if int(arrivals[b.ID]) != len(b.Preds) || slices.ContainsFunc(b.Preds, func(pred *Block) bool { return !seen[pred.ID] || !slices.Contains(pred.Succs, b) }) {
			return fmt.Errorf("block %d has the wrong predecessors", b.ID)
		}
	}
	return nil
}

// Verify checks what the back end relies on, given the result of LiveIn. No value is live at an entry just
// if every definition dominates its uses.
func (g *Graph) Verify(liveIn [][]*Node) error {
	if err := g.VerifyEdges(); err != nil {
		return err
	}
	isEntry, defined := make([]bool, g.blocks), make([]bool, g.nodes)
	for _, b := range g.Blocks {
		isEntry[b.ID] = b.IsEntry
	}
	sameClass := func(arg, param *Node) bool { return arg != nil && arg.Op != Virtual && arg.Class == param.Class }
	for _, b := range g.Blocks {
		if b.IsEntry && len(liveIn[b.ID]) > 0 {
			return fmt.Errorf("block %d: node %d is needed, but not defined on every path from this entry", b.ID, liveIn[b.ID][0].ID)
		}
		if b.Last().Op == Jump && !slices.EqualFunc(b.Args, b.Succs[0].Params, sameClass) {
			return fmt.Errorf("block %d: its arguments do not suit its successor", b.ID)
		}
		for _, param := range b.Params {
			defined[param.ID] = true
		}
		for i, n := range b.Nodes {
			for v := range n.Inputs() {
				if !defined[v.ID] {
					return fmt.Errorf("node %d (op %d) uses %d (op %d) before it is defined", n.ID, n.Op, v.ID, v.Op)
				}
			}
			isPlaced := n.Block == b && !defined[n.ID] && n.Op > Param && n.Op.Ends() == (i == len(b.Nodes)-1) && (n.Op != Arrival || i == 0 && b.IsEntry)
			if !isPlaced || !n.isWellFormed() {
				return fmt.Errorf("node %d (op %d) is malformed or out of place", n.ID, n.Op)
			}
			if n.Op == Address && (n.Target == nil || !isEntry[n.Target.ID]) {
				return fmt.Errorf("node %d is the address of no entry", n.ID)
			}
			defined[n.ID] = !n.Op.HasEffect()
		}
	}
	return nil
}

func (b *Block) verifyEdges(seen []bool) error {
	switch {
	case seen[b.ID] || len(b.Nodes) == 0 || !b.Last().Op.Ends():
		return errors.New("it has no end, or is there twice")
	case b.IsEntry && len(b.Preds)+len(b.Params) > 0:
		return errors.New("an edge reaches an entry")
	case !b.IsEntry && b.Shift != 0:
		return errors.New("it has a Shift, but is no entry")
	case !b.IsEntry && !slices.ContainsFunc(b.Preds, func(pred *Block) bool { return seen[pred.ID] }):
		return errors.New("it comes before all its predecessors")
	case slices.ContainsFunc(b.Params, func(param *Node) bool { return param.Op != Param || param.Block != b }):
		return errors.New("a parameter is not its own")
	}
	switch b.Last().Op {
	case Jump:
		if len(b.Succs) != 1 || len(b.Args) != len(b.Succs[0].Params) {
			return errors.New("its arguments do not suit its successor")
		}
	case Branch:
		if len(b.Succs) != 2 || len(b.Args) != 0 || slices.ContainsFunc(b.Succs, func(to *Block) bool { return len(to.Preds) != 1 || len(to.Params) != 0 }) {
			return errors.New("it branches to a merge")
		}
	default:
		if len(b.Succs)+len(b.Args) != 0 {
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
		if letter == 'i' && n.Op != Add && n.Cond.IsFloat() {
			letter = 'f'
		}
		if v != nil && v.Hidden && v.Class == Pointer { // an address goes into the code
			return false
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
		return n.isAccess(n.Class)
	case Store:
		return n.isAccess(n.Args[1].Class)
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

// isAccess reports whether n can load or store a value of a class.
func (n *Node) isAccess(class Class) bool {
	return n.Exit == nil && n.Aux == int64(int32(n.Aux)) && (n.Width == 8 || class == Word && (n.Width == 1 || n.Width == 2 || n.Width == 4))
}
