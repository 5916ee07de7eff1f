package codegen

import (
	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/inline"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// An inlinedCall is where the return statements of an inlined body lead.
type inlinedCall struct {
	dst    int32 // or discard
	end    label
	blocks int // how many were open at the call
}

// enter goes on in the body of f, called at a place in the current code.
func (u *unit) enter(f *plan.Function, call syntax.Node) {
	origin := u.origin(call.Pos())
	origin.Region = bc.None
	variables := make([]string, len(f.Variables))
	for i, v := range f.Variables {
		variables[i] = v.Name
	}
	u.code.Inlines = append(u.code.Inlines, bc.Inline{Name: f.Scope.Name, Qualname: f.Scope.Qualname, Call: origin, Variables: variables, Header: u.header(f)})
	u.scope, u.inline = f.Scope, int32(len(u.code.Inlines)-1)
}

func (u *unit) inlineCall(e *syntax.Call, f *plan.Function, dst int32) {
	defer u.release(u.top)
	// An argument may be a call of f too, so the parameters are placed only once all are evaluated.
	base := u.top
	params := make([]place, len(f.Scope.Params))
	for _, arg := range inline.Bind(f, e) {
		v, top := f.Variables[arg.Param], u.top
		var operand int32
		if len(v.Bindings) == 0 {
			operand = u.operand(arg.Value, anyCode) // it must last through the body
		} else {
			operand = u.push(arg.Value)
		}
		if operand >= top {
			u.named[operand] = true
		}
		params[arg.Param] = place{v, direct, operand}
	}
	for _, p := range params {
		u.places[p.Var] = p
	}
	outer, outerReturn := u.context, u.returnTo
	u.enter(f, e)
	u.returnTo = &inlinedCall{dst: dst, end: u.newLabel(), blocks: len(u.blocks)}
	first := len(u.code.Locals)
	for _, p := range params { // one that has a register of its own keeps its argument alive
		if p.index >= base {
			u.code.Locals = append(u.code.Locals, bc.Local{Name: p.Name, Reg: p.index, Start: u.pc(), Inline: u.inline})
		}
	}
	_, end := u.declare(f.Site.Node, f.Scope)
	u.functionBody(f.Scope.Node)
	u.mark(u.returnTo.end)
	u.undeclare(first, end)
	u.context, u.returnTo = outer, outerReturn
}

// inlinedReturn ends an inlined body with the value of e.
func (u *unit) inlinedReturn(at syntax.Node, e syntax.Expr) {
	call := u.returnTo
	value := call.dst
	switch {
	case call.dst == discard:
		u.effect(e)
	case e == nil || u.cleansUp(call.blocks):
		value = u.result(e, call.blocks)
	default:
		u.eval(e, call.dst)
	}
	u.leave(call.blocks, func() {
		u.move(at, call.dst, value)
		u.jump(at, call.end)
	})
}
