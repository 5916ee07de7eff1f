package scope

import "github.com/coil/coil/internal/syntax"

func (s *Scope) isComprehension() bool { return s.Kind == Comprehension || s.Kind == GeneratorExp }

func (a *analyzer) comprehension(e syntax.Expr, kind Kind, name string, clauses []*syntax.Comprehension, results ...syntax.Expr) {
	a.iterable(clauses[0].Iter)
	s := a.newScope(kind, e, name)
	if kind == GeneratorExp {
		s.Generator = true
		a.mention(s, ".0", parameter)
	}
	a.body(s, func() {
		for i, c := range clauses {
			if i > 0 {
				a.iterable(c.Iter)
			}
			a.loopVariables(c.Target)
			a.expr(c.Target)
			a.exprs(c.Ifs)
			s.Coroutine = s.Coroutine || c.Async
		}
		a.exprs(results)
	})
	if s.Coroutine && kind == Comprehension {
		if !a.mayAwait() && !a.scope.isComprehension() {
			a.fail(e, "asynchronous comprehension outside of an asynchronous function")
		}
		a.scope.Coroutine = true
	}
}

func (a *analyzer) iterable(e syntax.Expr) {
	outer := a.inIterable
	a.inIterable = true
	a.expr(e)
	a.inIterable = outer
}

func (a *analyzer) loopVariables(target syntax.Node) {
	switch target := target.(type) {
	case *syntax.Name:
		if a.mention(a.scope, a.mangle(target.ID), loopVariable).has(walrusTarget) {
			a.fail(target, "comprehension inner loop cannot rebind assignment expression target '%s'", target.ID)
		}
	case *syntax.Tuple, *syntax.List, *syntax.Starred:
		syntax.Children(target, a.loopVariables)
	}
}

// walrus binds its target in the nearest Scope that is no comprehension.
func (a *analyzer) walrus(e *syntax.NamedExpr) {
	a.refuseInAnnotation(e, "named expression")
	if a.inIterable {
		a.fail(e, "assignment expression cannot be used in a comprehension iterable expression")
	}
	a.expr(e.Value)
	if !a.scope.isComprehension() {
		a.name(e.Target)
		return
	}
	a.bind(e.Target, e.Target.ID, walrusTarget)
	name, owner := a.mangle(e.Target.ID), a.scope
	for ; owner.isComprehension(); owner = owner.Parent {
		if owner.symbols.find(name).has(loopVariable) {
			a.fail(e.Target, "assignment expression cannot rebind comprehension iteration variable '%s'", e.Target.ID)
		}
	}
	const refusal = "assignment expression within a comprehension cannot be used "
	switch owner.Kind {
	case Module:
		a.mention(owner, name, forcedGlobal)
	case Class:
		a.fail(e.Target, refusal+"in a class body")
	case TypeParams:
		a.fail(e.Target, refusal+"within the definition of a generic")
	case TypeAlias:
		a.fail(e.Target, refusal+"in a type alias")
	case TypeVariable:
		a.fail(e.Target, refusal+"in a TypeVar bound")
	case Annotations:
		a.fail(e.Target, refusal+"in an annotation")
	default:
		a.mention(owner, name, assigned)
	}
}
