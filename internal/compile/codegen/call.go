package codegen

import (
	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

func (u *unit) call(e *syntax.Call, dst int32, flags uint8) {
	defer u.release(u.top)
	kind, decided := plan.Indirect, u.Calls[e]
	if decided != nil {
		kind = decided.Kind
	}
	switch {
	case kind == plan.InlinedCall:
		u.inlineCall(e, decided.Callee, dst)
	case kind == plan.FusedCall:
		u.fusedCall(e, decided.Callee, dst, flags)
	case plan.Spreads(e):
		u.spreadCall(e, dst, flags)
	case plan.IsBareSuper(e) && u.superCall(e, dst):
	default:
		in := u.callee(e, dst, flags)
		u.arguments(e.Args, e.Keywords)
		u.finishCall(e, in)
	}
}

// callee starts a call at the top of the frame, and returns the instruction for finishCall.
func (u *unit) callee(e *syntax.Call, dst int32, flags uint8) bc.Instr {
	in := bc.Instr{Op: bc.Call, X: flags, A: dst, B: u.base(dst), C: int32(len(e.Args) + len(e.Keywords)), D: bc.None}
	method, ok := e.Func.(*syntax.Attribute)
	if !ok {
		u.eval(e.Func, in.B)
		return in
	}
	u.emit(attributeSpan(method, method.Span), bc.Instr{Op: bc.LoadMethod, A: in.B, B: u.first(in.B, method.Value), C: u.attribute(method)})
	u.temp()
	in.Op = bc.CallMethod
	return in
}

func (u *unit) arguments(args []syntax.Expr, keywords []*syntax.Keyword) {
	for _, arg := range args {
		u.push(arg)
	}
	for _, k := range keywords {
		u.push(k.Value)
	}
}

// finishCall makes the call whose arguments are in place.
func (u *unit) finishCall(e *syntax.Call, in bc.Instr) {
	at, first := e.Span, in.B+in.Op.Info().Head
	if method, ok := e.Func.(*syntax.Attribute); ok {
		at = attributeSpan(method, at)
	}
	lend := bc.Instr{Op: bc.Lend, X: flag(in.Op == bc.CallMethod), B: in.B}
	for i, arg := range e.Args {
		if u.mayBeLent(arg) {
			lend.A, lend.C = first+int32(i), int32(i)
			u.emit(at, lend)
		}
	}
	if len(e.Keywords) > 0 {
		names := make([]string, len(e.Keywords))
		for i, k := range e.Keywords {
			if names[i] = k.Name; u.mayBeLent(k.Value) {
				lend.A, lend.C, lend.D = first+int32(len(e.Args)+i), -1, u.name(k.Name)
				u.emit(at, lend)
			}
		}
		in.D = int32(len(u.code.Keywords))
		u.code.Keywords = append(u.code.Keywords, names)
	}
	u.emit(at, in)
}

func (u *unit) mayBeLent(arg syntax.Expr) bool {
	switch arg := arg.(type) {
	case *syntax.Lambda:
		return u.MadeBy(arg).Placement == plan.Borrowed
	case *syntax.Name:
		p := u.placeOf(arg.ID)
		return p.kind != nowhere && p.Lent
	}
	return false
}

// plainCall calls the function in register base with the n registers after it.
func (u *unit) plainCall(at syntax.Node, dst, base, n int32) {
	u.emit(at, bc.Instr{Op: bc.Call, A: dst, B: base, C: n, D: bc.None})
}

// superCall compiles super(), unless the frame lacks what that needs.
func (u *unit) superCall(e *syntax.Call, dst int32) bool {
	self, class := u.fn.Self(), u.scope.Lookup("__class__").Var
	if self == nil || self.Unbinds || class == nil {
		return false
	}
	callee := u.register(e, u.first(dst, e.Func))
	u.emit(e, bc.Instr{Op: bc.CallSuper, A: dst, B: callee, C: u.variableOperand(e, class), D: u.variableOperand(e, self.Var)})
	return true
}

func (u *unit) spreadCall(e *syntax.Call, dst int32, flags uint8) {
	base := u.base(dst)
	u.eval(e.Func, base)
	if plain, star, keywords, ok := plan.Forwarded(e); ok && (u.isForwarded(star) || u.isForwarded(keywords)) {
		u.arguments(plain, nil)
		flags |= flag(star != nil)*bc.ForwardArgs | flag(keywords != nil)*bc.ForwardKeywords
		u.emit(e, bc.Instr{Op: bc.CallForward, X: flags, A: dst, B: base, C: int32(len(plain))})
		return
	}
	switch {
	case len(e.Args) == 1 && isStarred(e.Args[0]):
		u.push(e.Args[0].(*syntax.Starred).Value)
	case plainRun(e.Args) == len(e.Args):
		u.push(&syntax.Tuple{Span: e.Span, Elts: e.Args})
	default:
		u.collection(e, listOps, e.Args, u.temp())
	}
	if len(e.Keywords) == 1 && e.Keywords[0].Name == "" {
		flags |= bc.SoleMapping
		u.push(e.Keywords[0].Value)
	} else {
		u.keywordDict(e, base)
	}
	u.emit(e, bc.Instr{Op: bc.CallSpread, X: flags, A: dst, B: base})
}

// isForwarded reports whether name is the *args or **kwargs of a function that only passes them on.
func (u *unit) isForwarded(name *syntax.Name) bool {
	if name == nil || !u.fn.Forwards {
		return false
	}
	p := u.placeOf(name.ID)
	return p.kind == direct && p.Param && p.Owner == u.fn && p.Slot >= u.code.Positional+u.code.KeywordOnly
}

// keywordDict pushes the keyword arguments of a call as a new dict, or None.
func (u *unit) keywordDict(e *syntax.Call, callee int32) {
	dict, rest := u.temp(), e.Keywords
	if len(rest) == 0 {
		u.move(e, dict, u.none())
		return
	}
	named := func() *syntax.Dict {
		d := &syntax.Dict{Span: e.Span}
		for ; len(rest) > 0 && rest[0].Name != ""; rest = rest[1:] {
			d.Keys, d.Values = append(d.Keys, hold(e, u.constant(rest[0].Name))), append(d.Values, rest[0].Value)
		}
		return d
	}
	u.dict(named(), dict)
	for len(rest) > 0 {
		if rest[0].Name == "" {
			u.push(rest[0].Value)
			rest = rest[1:]
		} else {
			u.push(named())
		}
		u.move(e, u.temp(), callee)
		u.intrinsic(e, bc.MergeKeywords, discard, dict, dict+1, dict+2)
		u.release(dict + 1)
	}
}
