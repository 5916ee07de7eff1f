package scope

import "github.com/coil/coil/internal/syntax"

func (a *analyzer) exprs(list []syntax.Expr) {
	for _, e := range list {
		a.expr(e)
	}
}

// expr walks an expression or target, which may be nil.
func (a *analyzer) expr(e syntax.Expr) {
	switch e := e.(type) {
	case nil, *syntax.Constant:
	case *syntax.Name:
		a.name(e)
	case *syntax.Attribute:
		a.attribute(e)
	case *syntax.Call:
		if name, ok := e.Func.(*syntax.Name); ok && (name.ID == "vars" || name.ID == "dir") && mayBeEmpty(e.Args) {
			a.scope.Frame.Introspects = true
		}
		if attr, ok := e.Func.(*syntax.Attribute); ok && attr.Attr == "locals" && len(e.Args) == 0 { // as builtins.locals()
			a.scope.Frame.Introspects = true
		}
		a.noteCalled(e.Func)
		a.expr(e.Func)
		a.arguments(e.Args, e.Keywords)
	case *syntax.BinOp:
		a.expr(e.Left)
		a.expr(e.Right)
	case *syntax.Compare:
		a.expr(e.Left)
		a.exprs(e.Comparators)
	case *syntax.Subscript:
		a.expr(e.Value)
		a.expr(e.Slice)
	case *syntax.Tuple:
		a.elements(e, e.Elts, e.Ctx)
	case *syntax.List:
		a.elements(e, e.Elts, e.Ctx)
	case *syntax.Set:
		a.elements(e, e.Elts, syntax.Load)
	case *syntax.Starred:
		if e.Ctx == syntax.Store {
			a.misplace(e, "starred assignment target must be in a list or tuple")
		}
		a.misplace(e, "can't use starred expression here")
		a.expr(e.Value)
	case *syntax.NamedExpr:
		a.walrus(e)
	case *syntax.Lambda:
		a.lambda(e)
	case *syntax.ListComp:
		a.comprehension(e, Comprehension, "<listcomp>", e.Generators, e.Elt)
	case *syntax.SetComp:
		a.comprehension(e, Comprehension, "<setcomp>", e.Generators, e.Elt)
	case *syntax.DictComp:
		a.comprehension(e, Comprehension, "<dictcomp>", e.Generators, e.Key, e.Value)
	case *syntax.GeneratorExp:
		a.comprehension(e, GeneratorExp, "<genexpr>", e.Generators, e.Elt)
	case *syntax.Await:
		a.await(e)
	case *syntax.Yield:
		a.yield(e, e.Value, "yield")
	case *syntax.YieldFrom:
		a.yield(e, e.Value, "yield from")
		if a.scope.Coroutine {
			a.misplace(e, "'yield from' inside async function")
		}
	default:
		syntax.Children(e, func(child syntax.Node) { a.expr(child.(syntax.Expr)) })
	}
}

func mayBeEmpty(args []syntax.Expr) bool {
	for _, arg := range args {
		if _, starred := arg.(*syntax.Starred); !starred {
			return false
		}
	}
	return true
}

func (a *analyzer) name(e *syntax.Name) {
	if e.Ctx != syntax.Load {
		a.checkTarget(e, e.ID, e.Ctx)
		a.bind(e, e.ID, assigned)
		return
	}
	a.mention(a.scope, a.mangle(e.ID), read)
	switch e.ID {
	case "super":
		if a.scope.Kind >= Comprehension {
			a.mention(a.scope, className, read)
		}
	case "locals", "eval", "exec":
		a.scope.Frame.Introspects = true
	}
}

func (a *analyzer) checkTarget(e syntax.Expr, name string, ctx syntax.Context) {
	if ctx == syntax.Del && name == "__debug__" {
		a.fail(e, "cannot delete __debug__")
	}
	a.checkAssignable(e, name)
}

func (a *analyzer) attribute(e *syntax.Attribute) {
	a.expr(e.Value)
	if e.Ctx != syntax.Load {
		a.checkTarget(e, e.Attr, e.Ctx)
	}
	if name, ok := e.Value.(*syntax.Name); ok && e.Ctx == syntax.Store && name.ID == "self" {
		for s := a.scope.Frame.Parent; s != nil; s = s.Parent {
			if s.Kind == Class {
				s.StaticAttributes = append(s.StaticAttributes, e.Attr)
				return
			}
		}
	}
}

// element walks an expression that may be starred.
func (a *analyzer) element(e syntax.Expr) (starred bool) {
	star, starred := e.(*syntax.Starred)
	if starred {
		e = star.Value
	}
	a.expr(e)
	return starred
}

func (a *analyzer) elements(e syntax.Expr, elts []syntax.Expr, ctx syntax.Context) {
	stars := 0
	for _, elt := range elts {
		if a.element(elt) {
			stars++
		}
	}
	if stars > 1 && ctx == syntax.Store {
		a.misplace(e, "multiple starred expressions in assignment")
	}
}

func (a *analyzer) arguments(args []syntax.Expr, keywords []*syntax.Keyword) {
	for _, arg := range args {
		a.element(arg)
	}
	if len(keywords) == 0 {
		return
	}
	seen := map[string]bool{}
	for _, k := range keywords {
		a.checkAssignable(k, k.Name)
		if seen[k.Name] {
			a.misplace(k, "keyword argument repeated: %s", k.Name)
		}
		seen[k.Name] = k.Name != ""
		if a.expr(k.Value); k.Name == "key" {
			a.noteCalled(k.Value)
		}
	}
}

// refuseInAnnotation refuses an expression that needs an ordinary function around it.
func (a *analyzer) refuseInAnnotation(e syntax.Expr, what string) {
	place := a.place
	switch a.scope.Kind {
	case Annotations:
		place = "an annotation"
	case TypeAlias:
		place = "a type alias"
	case TypeParams:
		place = "the definition of a generic"
	}
	if place != "" {
		a.fail(e, "%s cannot be used within %s", what, place)
	}
}

func (a *analyzer) await(e *syntax.Await) {
	a.refuseInAnnotation(e, "await expression")
	switch s := a.scope; {
	case a.mayAwait() || s.isComprehension():
		s.Coroutine = true
	case s.IsFunction():
		a.fail(e, "'await' outside async function")
	default:
		a.fail(e, "'await' outside function")
	}
	a.expr(e.Value)
}

func (a *analyzer) yield(e, value syntax.Expr, keyword string) {
	a.refuseInAnnotation(e, "yield expression")
	a.expr(value)
	switch a.scope.Node.(type) {
	case *syntax.ListComp:
		a.fail(e, "'yield' inside list comprehension")
	case *syntax.SetComp:
		a.fail(e, "'yield' inside set comprehension")
	case *syntax.DictComp:
		a.fail(e, "'yield' inside dict comprehension")
	case *syntax.GeneratorExp:
		a.fail(e, "'yield' inside generator expression")
	case *syntax.Module, *syntax.ClassDef:
		a.misplace(e, "'%s' outside function", keyword)
	}
	a.scope.Generator = true
}
