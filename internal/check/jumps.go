package check

import (
	"slices"

	"github.com/coil/coil/internal/syntax"
)

// leaves reports whether the code after n is sure to leave the loop before its next turn.
func (x *index) leaves(loop, n syntax.Node) bool {
	for ; n != nil && n != loop; n = x.parent[n] {
		switch jump := x.nextJump(n).(type) {
		case nil:
		case *syntax.Return, *syntax.Raise:
			return true
		case *syntax.Break:
			if x.loopOf(jump) == loop {
				return true
			}
		default:
			return false
		}
	}
	return false
}

// nextJump returns the first statement of n's block, from n on, that is a return, raise or break or
// has a continue in it; or nil.
func (x *index) nextJump(n syntax.Node) syntax.Stmt {
	if jump, known := x.jumps[n]; known {
		return jump
	}
	for _, block := range blocks(x.parent[n]) {
		var jump syntax.Stmt
		for _, s := range slices.Backward(block) {
			if isJump(s) {
				jump = s
			}
			x.jumps[s] = jump
		}
	}
	return x.jumps[n]
}

func isJump(s syntax.Stmt) (jumps bool) {
	switch s.(type) {
	case *syntax.Return, *syntax.Raise, *syntax.Break:
		return true
	}
	syntax.Inspect(s, func(n syntax.Node) bool {
		_, continues := n.(*syntax.Continue)
		jumps = jumps || continues
		return !jumps
	})
	return jumps
}

// loopOf returns the loop that a break leaves.
func (x *index) loopOf(s syntax.Node) syntax.Node {
	for ; ; s = x.parent[s] {
		switch loop := x.parent[s].(type) {
		case *syntax.For, *syntax.While:
			if otherwise := blocks(loop)[1]; len(otherwise) == 0 || s.Pos().Before(otherwise[0].Pos()) {
				return loop
			}
		}
	}
}

func blocks(n syntax.Node) [][]syntax.Stmt {
	switch n := n.(type) {
	case *syntax.For:
		return [][]syntax.Stmt{n.Body, n.Else}
	case *syntax.While:
		return [][]syntax.Stmt{n.Body, n.Else}
	case *syntax.If:
		return [][]syntax.Stmt{n.Body, n.Else}
	case *syntax.Try:
		return [][]syntax.Stmt{n.Body, n.Else, n.Finally}
	case *syntax.With:
		return [][]syntax.Stmt{n.Body}
	case *syntax.ExceptHandler:
		return [][]syntax.Stmt{n.Body}
	case *syntax.MatchCase:
		return [][]syntax.Stmt{n.Body}
	}
	return nil
}
