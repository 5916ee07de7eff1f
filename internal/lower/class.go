package lower

import (
	"slices"

	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// class leaves a class statement where it is. Inside a function, its body reads that function's
// variables through an Env, since an attribute may hide them, and its methods become closures.
func (f *frame) class(s *syntax.ClassDef) (lowered []stmt) {
	fn := f.MadeBy(s)
	own, inner := fn.Scope, f.newFrame(fn, f)
	inner.attributes = namesBoundIn(s.Body)
	if f.private(s.Name) != s.Name {
		f.refuse(s, "a local class with a private name")
	}
	if vars := captures(own); len(vars) > 0 && f.fn.Scope.IsFunction() {
		if slices.ContainsFunc(s.Decorators, func(d expr) bool { return contains(d, is[*syntax.NamedExpr]) }) {
			f.refuse(s, "an assignment expression in the decorator of a local class")
		}
		holder := f.fresh(plainName(own) + "_env")
		lowered = append(lowered, assign(name(holder), f.environment(vars)))
		inner.receive(holder, vars)
	}
	for i, place := range operands(s) {
		if i < len(s.Decorators) {
			*place = f.expr(*place)
		} else {
			f.within(own.TypeParams, func() { *place = f.expr(*place) })
		}
	}
	f.typeParams(s.TypeParams)

	doc, body := inner.splitDocstring(s.Body, true)
	var setup []stmt
	if f.moved {
		setup = append(setup, assign(name("__qualname__"), constant(own.Qualname)))
	}
	if own.ClassVar != nil && f.inFunction {
		// Python fills the __classcell__ of a class body. Comprehensions there see only the function's variable.
		cell := name(f.fresh(plainName(own) + "_class"))
		made := assign(cell, call(attr(f.helper("types"), "CellType")))
		if f.fn.Scope.Kind == scope.Class {
			f.declareGlobal(cell.ID)
		}
		lowered, setup = append(lowered, made), append(setup, assign(name("__classcell__"), cell))
		inner.homes[own.ClassVar] = cell
		if f.taken["metaclass"] {
			s.Decorators = append(s.Decorators, call(attr(f.helper("functools"), "partial"), f.helper("check_class"), cell))
		}
	}
	body = inner.block(body)
	s.Body = slices.Concat(doc, inner.globalStatement(), setup, body)
	return append(append(lowered, s), f.copyOut(s.Name)...)
}

// namesBoundIn finds at least the names that a class body binds.
func namesBoundIn(body []stmt) map[string]bool {
	bound := map[string]bool{}
	for _, s := range body {
		syntax.Inspect(s, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Name:
				bound[n.ID] = bound[n.ID] || n.Ctx != syntax.Load
			case *syntax.Alias:
				bound[n.Bound()] = true
			case *syntax.MatchAs:
				bound[n.Name] = true
			case *syntax.FunctionDef:
				bound[n.Name] = true
				return false
			case *syntax.ClassDef:
				bound[n.Name] = true
				return false
			}
			return true
		})
	}
	return bound
}
