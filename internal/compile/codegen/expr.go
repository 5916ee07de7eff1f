package codegen

import (
	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// A held is an expression whose value is in an operand already. It lets generated code use the
// paths that source takes.
type held struct {
	syntax.Constant
	operand int32
}

func hold(at syntax.Node, operand int32) *held {
	return &held{syntax.Constant{Span: at.Pos()}, operand}
}

// operand evaluates e and returns where its value is: a constant, a variable's own register, or a new
// temporary. The value is read after the expressions in later are evaluated. A nil e is None.
func (u *unit) operand(e syntax.Expr, later ...syntax.Expr) int32 {
	if e == nil {
		return u.none()
	}
	if k, ok := fold(e, maxFoldDepth); ok {
		return u.constant(k)
	}
	switch e := e.(type) {
	case *held:
		return e.operand
	case *syntax.Name:
		if p := u.placeOf(e.ID); p.kind == direct && stable(p.Variable, later) {
			u.checkBound(e, p)
			return p.index
		}
	case *syntax.NamedExpr:
		if p := u.placeOf(e.Target.ID); p.kind == direct && stable(p.Variable, later) {
			u.eval(e.Value, p.index)
			return p.index
		}
	}
	return u.push(e)
}

// push evaluates e into a new temporary.
func (u *unit) push(e syntax.Expr) int32 {
	reg := u.temp()
	u.eval(e, reg)
	return reg
}

// anyCode, among the later expressions of an operand, stands for whatever a special method may do.
var anyCode syntax.Expr = (*syntax.Call)(nil)

// stable reports whether v keeps its value while the expressions in later are evaluated.
func stable(v *plan.Variable, later []syntax.Expr) bool {
	if !v.Volatile {
		return true
	}
	depth := 4
	if v.Storage == plan.Shared { // any special method might call a closure that rebinds it
		depth = 0
	}
	for _, e := range later {
		if !bindsNothing(e, depth) {
			return false
		}
	}
	return true
}

func bindsNothing(e syntax.Expr, depth int) bool {
	switch e := e.(type) {
	case nil, *syntax.Constant, *syntax.Name:
		return true
	case *syntax.BinOp:
		return depth > 0 && bindsNothing(e.Left, depth-1) && bindsNothing(e.Right, depth-1)
	case *syntax.UnaryOp:
		return depth > 0 && bindsNothing(e.Operand, depth-1)
	case *syntax.Attribute:
		return depth > 0 && bindsNothing(e.Value, depth-1)
	case *syntax.Subscript:
		return depth > 0 && bindsNothing(e.Value, depth-1) && bindsNothing(e.Slice, depth-1)
	}
	return false
}

// first is operand for the first part of an expression meant for dst, which it may use meanwhile.
func (u *unit) first(dst int32, e syntax.Expr, later ...syntax.Expr) int32 {
	if dst != u.top-1 || u.named[dst] {
		return u.operand(e, later...)
	}
	u.release(dst)
	operand := u.operand(e, later...)
	if u.top == dst {
		u.temp()
	}
	return operand
}

// eval evaluates e into register dst.
func (u *unit) eval(e syntax.Expr, dst int32) {
	if k, ok := fold(e, maxFoldDepth); ok {
		u.move(e, dst, u.constant(k))
		return
	}
	top := u.top
	switch e := e.(type) {
	case *held:
		u.move(e, dst, e.operand)
	case *syntax.Name:
		u.load(e, e.ID, dst)
	case *syntax.BinOp:
		left := u.first(dst, e.Left, e.Right)
		u.emit(e, bc.Instr{Op: bc.Binary, X: operator(e.Op), A: dst, B: left, C: u.operand(e.Right)})
	case *syntax.UnaryOp:
		u.emit(e, bc.Instr{Op: bc.Unary, X: unaryOperator(e.Op), A: dst, B: u.first(dst, e.Operand)})
	case *syntax.Attribute:
		u.emit(attributeSpan(e, e.Span), bc.Instr{Op: bc.LoadAttr, A: dst, B: u.first(dst, e.Value), C: u.attribute(e)})
	case *syntax.Subscript:
		u.subscript(e, dst)
	case *syntax.Slice:
		lower, upper := u.operand(e.Lower, e.Upper, e.Step), u.operand(e.Upper, e.Step)
		u.emit(e, bc.Instr{Op: bc.BuildSlice, A: dst, B: lower, C: upper, D: u.operand(e.Step)})
	case *syntax.Call:
		u.call(e, dst, 0)
	case *syntax.NamedExpr:
		value := u.first(dst, e.Value)
		u.store(e.Target, e.Target.ID, value)
		u.move(e, dst, value)
	case *syntax.Compare:
		u.compare(e, dst)
	case *syntax.BoolOp:
		u.boolOp(e, dst)
	case *syntax.IfExp:
		u.branch(e.Test, func() { u.eval(e.Body, dst) }, func() { u.eval(e.Else, dst) })
	case *syntax.Lambda:
		u.makeFunction(u.MadeBy(e), dst)
	case *syntax.Yield:
		u.emit(e, bc.Instr{Op: bc.Yield, A: dst, B: u.first(dst, e.Value)})
	case *syntax.YieldFrom:
		u.delegate(e, e.Value, bc.DelegateIterable, dst)
	case *syntax.Await:
		u.delegate(e, e.Value, bc.DelegateAwait, dst)
	case *syntax.GeneratorExp:
		u.generatorExp(e, dst, 0)
	case *syntax.ListComp, *syntax.SetComp, *syntax.DictComp:
		u.comprehension(e, dst)
	case *syntax.Starred: // in an annotation or a default of a type parameter: the one item of *Ts
		u.emit(e, bc.Instr{Op: bc.Unpack, A: dst, B: u.operand(e.Value), C: 1})
	default:
		u.display(e, dst)
	}
	u.release(top)
}

func operator(op syntax.Operator) uint8 {
	return uint8([...]bc.Operator{
		syntax.Add: bc.Add, syntax.Sub: bc.Sub, syntax.Mult: bc.Mul, syntax.MatMult: bc.MatMul,
		syntax.Div: bc.TrueDiv, syntax.FloorDiv: bc.FloorDiv, syntax.Mod: bc.Mod, syntax.Pow: bc.Pow,
		syntax.LShift: bc.LShift, syntax.RShift: bc.RShift, syntax.BitAnd: bc.And, syntax.BitOr: bc.Or, syntax.BitXor: bc.Xor,
	}[op])
}

func unaryOperator(op syntax.UnaryOperator) uint8 {
	return uint8([...]bc.UnaryOperator{syntax.Invert: bc.Invert, syntax.Not: bc.Not, syntax.UAdd: bc.Pos, syntax.USub: bc.Neg}[op])
}

func (u *unit) attribute(e *syntax.Attribute) int32 { return u.name(u.scope.Mangle(e.Attr)) }

// attributeSpan makes at start at the attribute's name if that is on a later line, so that a
// traceback points into a chain of methods.
func attributeSpan(e *syntax.Attribute, at syntax.Span) syntax.Span {
	if at.Line != e.EndLine {
		at.Line, at.Col = e.EndLine, max(0, e.EndCol-int32(len(e.Attr)))
	}
	return at
}

func (u *unit) subscript(e *syntax.Subscript, dst int32) {
	if s, ok := e.Slice.(*syntax.Slice); ok && s.Step == nil {
		value, lower := u.first(dst, e.Value, s.Lower, s.Upper), u.operand(s.Lower, s.Upper)
		u.emit(e, bc.Instr{Op: bc.LoadSlice, A: dst, B: value, C: lower, D: u.operand(s.Upper)})
		return
	}
	value := u.first(dst, e.Value, e.Slice)
	u.emit(e, bc.Instr{Op: bc.LoadItem, A: dst, B: value, C: u.operand(e.Slice)})
}

// feed evaluates e for a loop or a delegation, and tells a call that its generator would be fresh.
func (u *unit) feed(e syntax.Expr, dst int32, flags uint8) {
	switch e := e.(type) {
	case *syntax.Call:
		u.call(e, dst, flags)
	case *syntax.GeneratorExp:
		u.generatorExp(e, dst, flags)
	default:
		u.eval(e, dst)
	}
}

func (u *unit) delegate(at syntax.Node, e syntax.Expr, how uint8, dst int32) {
	delegate := u.base(dst)
	u.feed(e, delegate, bc.FeedsDelegate)
	u.emit(at, bc.Instr{Op: bc.YieldFrom, X: how, A: dst, B: delegate})
}
