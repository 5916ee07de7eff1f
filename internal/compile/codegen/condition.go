package codegen

import (
	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/syntax"
)

// jumpIf goes to a later label if the truth of e is want, and otherwise falls through.
func (u *unit) jumpIf(e syntax.Expr, want bool, to label) {
	defer u.release(u.top)
	if k, ok := fold(e, maxFoldDepth); ok {
		if holds, known := truth(k); known {
			if holds == want {
				u.jump(e, to)
			}
			return
		}
	}
	switch e := e.(type) {
	case *syntax.UnaryOp:
		if e.Op == syntax.Not {
			u.jumpIf(e.Operand, !want, to)
			return
		}
	case *syntax.BoolOp:
		decisive, last := e.Op == syntax.Or, len(e.Values)-1
		early := u.earlyExit(decisive == want, to)
		for _, value := range e.Values[:last] {
			u.jumpIf(value, decisive, early)
		}
		u.jumpIf(e.Values[last], want, to)
		u.endEarlyExit(early, to)
		return
	case *syntax.Compare:
		early := u.earlyExit(!want, to)
		u.links(e, u.operand(e.Left, e.Comparators[0]), func(a int32, op bc.Comparison, b int32, last bool) {
			if last {
				u.jumpIfCompare(e, a, op, b, want, to)
			} else {
				u.jumpIfCompare(e, a, op, b, false, early)
			}
		})
		u.endEarlyExit(early, to)
		return
	}
	u.jumpIfTruth(e, u.operand(e), want, to)
}

// earlyExit returns where a test goes when it is decided early: to its target, or past its end.
func (u *unit) earlyExit(jumps bool, to label) label {
	if jumps {
		return to
	}
	return u.newLabel()
}

func (u *unit) endEarlyExit(early, to label) {
	if early != to {
		u.mark(early)
	}
}

func (u *unit) branch(test syntax.Expr, then, otherwise func()) {
	isFalse, end := u.newLabel(), u.newLabel()
	u.jumpIf(test, false, isFalse)
	then()
	u.jump(test, end)
	u.mark(isFalse)
	otherwise()
	u.mark(end)
}

func comparison(op syntax.CmpOperator) bc.Comparison {
	return [...]bc.Comparison{
		syntax.Eq: bc.Eq, syntax.NotEq: bc.Ne, syntax.Lt: bc.Lt, syntax.LtE: bc.Le, syntax.Gt: bc.Gt, syntax.GtE: bc.Ge,
		syntax.Is: bc.Is, syntax.IsNot: bc.IsNot, syntax.In: bc.Within, syntax.NotIn: bc.NotWithin,
	}[op]
}

// links evaluates the operands of a chain of comparisons, calling link for each pair.
func (u *unit) links(e *syntax.Compare, left int32, link func(a int32, op bc.Comparison, b int32, last bool)) {
	for i, operand := range e.Comparators {
		op, last := comparison(e.Ops[i]), i == len(e.Ops)-1
		var right int32
		switch {
		case !last:
			right = u.operand(operand, anyCode) // it must outlast a comparison too
		case op >= bc.Within:
			right = u.container(operand)
		default:
			right = u.operand(operand)
		}
		link(left, op, right, last)
		left = right
	}
}

func (u *unit) compare(e *syntax.Compare, dst int32) {
	if len(e.Ops) == 1 {
		u.links(e, u.first(dst, e.Left, e.Comparators[0]), func(a int32, op bc.Comparison, b int32, _ bool) {
			u.emit(e, bc.Instr{Op: bc.Compare, X: uint8(op), A: dst, B: a, C: b})
		})
		return
	}
	result, end := u.scratch(dst), u.newLabel()
	u.links(e, u.operand(e.Left, e.Comparators[0]), func(a int32, op bc.Comparison, b int32, last bool) {
		u.emit(e, bc.Instr{Op: bc.Compare, X: uint8(op), A: result, B: a, C: b})
		if !last {
			u.jumpIfTruth(e, result, false, end)
		}
	})
	u.mark(end)
	u.move(e, dst, result)
}

func (u *unit) boolOp(e *syntax.BoolOp, dst int32) {
	result, end, last := u.scratch(dst), u.newLabel(), len(e.Values)-1
	for _, value := range e.Values[:last] {
		u.eval(value, result)
		u.jumpIfTruth(e, result, e.Op == syntax.Or, end)
	}
	u.eval(e.Values[last], result)
	u.mark(end)
	u.move(e, dst, result)
}
