package codegen

import (
	"strings"

	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

func (u *unit) block(body []syntax.Stmt) {
	top := u.top
	for _, s := range body {
		u.spend(s.Pos(), 1)
		u.stmt(s)
		u.release(top)
	}
}

func (u *unit) stmt(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		if u.Tree.Mode == syntax.Single && u.scope.Kind == scope.Module {
			u.intrinsic(s, bc.Display, discard, u.operand(s.Value))
		} else {
			u.effect(s.Value)
		}
	case *syntax.Assign:
		u.assignment(s.Targets, s.Value)
	case *syntax.AugAssign:
		u.augmented(s)
	case *syntax.AnnAssign:
		u.annotated(s)
	case *syntax.Delete:
		for _, target := range s.Targets {
			u.deleteTarget(target)
		}
	case *syntax.Return:
		u.returnValue(s, s.Value)
	case *syntax.If:
		u.branch(s.Test, func() { u.block(s.Body) }, func() { u.block(s.Else) })
	case *syntax.For:
		u.forStatement(s)
	case *syntax.While:
		u.while(s)
	case *syntax.Break:
		u.leaveLoop(s, true)
	case *syntax.Continue:
		u.leaveLoop(s, false)
	case *syntax.Try:
		u.try(s)
	case *syntax.With:
		u.with(s, 0)
	case *syntax.Raise:
		u.raise(s)
	case *syntax.Assert:
		u.assert(s)
	case *syntax.Match:
		u.match(s)
	case *syntax.FunctionDef:
		u.def(s)
	case *syntax.ClassDef:
		u.class(s)
	case *syntax.TypeAlias:
		u.bind(s, s.Name.ID, func(dst int32) { u.generic(u.Scopes.Of(s), dst, func() { u.makeAlias(s, nil, dst) }) })
	case *syntax.Import:
		for _, alias := range s.Names {
			u.bind(s, alias.Bound(), func(dst int32) { u.importModule(s, alias, dst) })
		}
	case *syntax.ImportFrom:
		u.importFrom(s)
	}
}

// effect evaluates e and drops its value.
func (u *unit) effect(e syntax.Expr) {
	defer u.release(u.top)
	switch e := e.(type) {
	case nil, *syntax.Constant:
		return
	case *syntax.Call:
		if call := u.Calls[e]; call != nil && call.Kind == plan.InlinedCall {
			u.inlineCall(e, call.Callee, discard)
			return
		}
	}
	u.operand(e)
}

func (u *unit) importModule(s *syntax.Import, alias *syntax.Alias, dst int32) {
	defer u.release(u.top)
	module := u.scratch(dst)
	u.intrinsic(s, bc.Import, module, u.constant(u.scope.Mangle(alias.Name)), u.none(), u.integer(0))
	if alias.AsName != "" {
		for _, part := range strings.Split(alias.Name, ".")[1:] {
			u.intrinsic(s, bc.ImportFrom, module, module, u.constant(part))
		}
	}
	u.move(s, dst, module)
}

func (u *unit) importFrom(s *syntax.ImportFrom) {
	names := make([]string, len(s.Names))
	for i, alias := range s.Names {
		names[i] = alias.Name
	}
	module := u.intrinsicValue(s, bc.Import, u.constant(u.scope.Mangle(s.Module)), u.strings(names), u.integer(s.Level))
	if names[0] == "*" {
		u.intrinsic(s, bc.ImportStar, discard, module, 0)
		return
	}
	name := u.temp()
	for _, alias := range s.Names {
		u.move(s, name, u.constant(u.scope.Mangle(alias.Name)))
		u.bind(s, alias.Bound(), func(dst int32) { u.intrinsic(s, bc.ImportFrom, dst, module, name) })
	}
}
