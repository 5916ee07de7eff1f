package scope

import "github.com/coil/coil/internal/syntax"

func (a *analyzer) statements(body []syntax.Stmt) {
	for _, s := range body {
		a.statement(s)
	}
}

func (a *analyzer) statement(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		a.expr(s.Value)
	case *syntax.Assign:
		a.expr(s.Value)
		a.exprs(s.Targets)
		a.noteAlias(s)
	case *syntax.AugAssign:
		a.augmentedTarget(s.Target)
		a.expr(s.Value)
	case *syntax.AnnAssign:
		a.annotatedAssignment(s)
	case *syntax.Return:
		a.returnStatement(s)
	case *syntax.Delete:
		a.exprs(s.Targets)
	case *syntax.Raise:
		a.expr(s.Exc)
		a.expr(s.Cause)
	case *syntax.Assert:
		a.expr(s.Test)
		a.expr(s.Msg)
	case *syntax.Import:
		a.imports(s.Names)
	case *syntax.ImportFrom:
		if isFuture(s) && (a.futures == 0 || a.mod.Body[a.futures-1].Pos().Before(s.Span)) {
			a.fail(s, "from __future__ imports must occur at the beginning of the file")
		}
		a.imports(s.Names)
	case *syntax.Global:
		a.declare(s, s.Names, declaredGlobal, "global")
	case *syntax.Nonlocal:
		a.declare(s, s.Names, declaredNonlocal, "nonlocal")
	case *syntax.Break:
		a.loopExit(s, "'break' outside loop")
	case *syntax.Continue:
		a.loopExit(s, "'continue' not properly in loop")
	case *syntax.FunctionDef:
		a.functionDef(s)
	case *syntax.ClassDef:
		a.classDef(s)
	case *syntax.TypeAlias:
		a.typeAlias(s)
	default:
		outer := a.conditional
		a.conditional = true
		a.compound(s)
		a.conditional = outer
	}
}

func (a *analyzer) compound(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.If:
		a.expr(s.Test)
		a.statements(s.Body)
		a.statements(s.Else)
	case *syntax.While:
		a.expr(s.Test)
		a.loop(s.Body, s.Else)
	case *syntax.For:
		if s.Async {
			a.asyncStatement(s, "async for")
		}
		a.expr(s.Iter)
		a.expr(s.Target)
		a.loop(s.Body, s.Else)
	case *syntax.With:
		if s.Async {
			a.asyncStatement(s, "async with")
		}
		for _, item := range s.Items {
			a.expr(item.Context)
			a.expr(item.Target)
		}
		a.statements(s.Body)
	case *syntax.Try:
		a.tryStatement(s)
	case *syntax.Match:
		a.matchStatement(s)
	}
}

// augmentedTarget leaves "self.x += 1" out of the static attributes, as CPython does.
func (a *analyzer) augmentedTarget(target syntax.Expr) {
	if attr, ok := target.(*syntax.Attribute); ok {
		a.checkAssignable(attr, attr.Attr)
		target = attr.Value
	}
	a.expr(target)
}

func (a *analyzer) loop(body, otherwise []syntax.Stmt) {
	outer := a.inLoop
	a.inLoop = true
	a.statements(body)
	a.inLoop = outer
	a.statements(otherwise)
}

const leavesExceptStar = "'break', 'continue' and 'return' cannot appear in an except* block"

func (a *analyzer) loopExit(s syntax.Stmt, outside string) {
	switch {
	case a.inLoop:
	case a.inStar:
		a.misplace(s, leavesExceptStar)
	default:
		a.misplace(s, "%s", outside)
	}
}

func (a *analyzer) returnStatement(s *syntax.Return) {
	if a.scope.Kind != Function {
		a.misplace(s, "'return' outside function")
	}
	if a.inStar {
		a.misplace(s, leavesExceptStar)
	}
	if s.Value != nil && a.valueReturn == nil {
		a.valueReturn = s
	}
	a.expr(s.Value)
}

func (a *analyzer) tryStatement(s *syntax.Try) {
	a.statements(s.Body)
	a.statements(s.Else)
	inLoop, inStar := a.inLoop, a.inStar
	if s.Star {
		a.inLoop, a.inStar = false, true
	}
	for i, h := range s.Handlers {
		if h.Type == nil && i < len(s.Handlers)-1 {
			a.misplace(h, "default 'except:' must be last")
		}
		a.expr(h.Type)
		if h.Name != "" {
			a.bind(h, h.Name, assigned)
		}
		a.statements(h.Body)
	}
	a.inLoop, a.inStar = inLoop, inStar
	a.statements(s.Finally)
}

func (a *analyzer) imports(names []*syntax.Alias) {
	for _, alias := range names {
		if alias.Name != "*" {
			a.bind(alias, alias.Bound(), imported)
		} else if a.scope.Kind != Module {
			a.fail(alias, "import * only allowed at module level")
		}
	}
}

// mayAwait reports whether the current Scope is an async def, or a module that may act as one.
func (a *analyzer) mayAwait() bool {
	s := a.scope
	return s.Kind == Function && s.Coroutine || s.Kind == Module && a.opts.TopLevelAwait
}

func (a *analyzer) asyncStatement(s syntax.Stmt, what string) {
	if !a.mayAwait() {
		a.fail(s, "'%s' outside async function", what)
	}
	a.scope.Coroutine = true
}
