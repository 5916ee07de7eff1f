package escape

import (
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// fateOfDef says what becomes of a def that no variable of its maker holds.
func fateOfDef(f *plan.Function) string {
	def := f.Scope.Node.(*syntax.FunctionDef)
	switch {
	case f.Decorated:
		return " is passed to a decorator, which may keep it"
	case f.Scope.TypeParams != nil:
		return " is returned by the scope of its type parameters"
	case f.Maker.Scope.Kind == scope.Class:
		return " is stored in class " + f.Maker.Scope.Name
	case f.Site.Scope.Lookup(def.Name).Var != nil:
		return " is stored in a nonlocal variable"
	}
	return " is stored in a global"
}

// fateOfValue says what becomes of a value that is neither called nor an argument.
func fateOfValue(use plan.Site) string {
	switch parent := use.Parent.(type) {
	case *syntax.Return:
		return " is returned"
	case *syntax.Lambda:
		if syntax.Node(parent.Body) == use.Node {
			return " is returned"
		}
		return " is kept as a default"
	case *syntax.FunctionDef:
		return " is used in the definition of " + parent.Name
	case *syntax.Yield, *syntax.GeneratorExp:
		return " is yielded"
	case *syntax.Assign, *syntax.AnnAssign, *syntax.NamedExpr:
		return " is stored"
	case *syntax.List, *syntax.ListComp:
		return " is put in a list"
	case *syntax.Tuple:
		return " is put in a tuple"
	case *syntax.Set, *syntax.SetComp:
		return " is put in a set"
	case *syntax.Dict, *syntax.DictComp:
		return " is put in a dict"
	case *syntax.Attribute:
		return " is used for its attribute " + parent.Attr
	case *syntax.BinOp, *syntax.UnaryOp, *syntax.Compare, *syntax.AugAssign, *syntax.Subscript:
		return " is an operand, which a special method may keep"
	}
	return " is used as a value"
}

func calleeName(call *syntax.Call) string {
	switch callee := call.Func.(type) {
	case *syntax.Name:
		return callee.ID
	case *syntax.Attribute:
		if owner, ok := callee.Value.(*syntax.Name); ok {
			return owner.ID + "." + callee.Attr
		}
		return "the method " + callee.Attr
	}
	return "a computed callee"
}
