package escape

import (
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// A fate is what becomes of a value: its kind, and the words that follow the value's name.
type fate struct {
	cause plan.Cause
	text  string
}

func (f fate) reason(name string, at syntax.Node) *plan.Reason {
	return &plan.Reason{At: at.Pos(), Text: name + f.text, Cause: f.cause}
}

// fateOfDef says what becomes of a def that no variable of its maker holds.
func (g *graph) fateOfDef(f *plan.Function) fate {
	def := f.Scope.Node.(*syntax.FunctionDef)
	v := f.Site.Scope.Lookup(def.Name).Var
	switch {
	case f.Decorated:
		passed := " is passed to " + g.decoratorName(def)
		if v != nil {
			for _, use := range g.VariableOf[v].Uses {
				if _, ok := use.Parent.(*syntax.Return); ok {
					return fate{plan.Returned, passed + ", and the result is returned"}
				}
			}
		}
		return fate{plan.Passed, passed + ", which may keep it"}
	case f.Scope.TypeParams != nil:
		return fate{plan.Returned, " is returned by the scope of its type parameters"}
	case f.Maker.Scope.Kind == scope.Class:
		return fate{plan.Stored, " is stored in class " + f.Maker.Scope.Name}
	case v != nil:
		return fate{plan.Stored, " is stored in a nonlocal variable"}
	}
	return fate{plan.Stored, " is stored in a global"}
}

// decoratorName names the first decorator that is called with def.
func (g *graph) decoratorName(def *syntax.FunctionDef) string {
	last := len(def.Decorators) - 1
	for last > 0 && g.Promises[def.Decorators[last]] != 0 {
		last--
	}
	decorator := def.Decorators[last]
	if call, ok := decorator.(*syntax.Call); ok {
		decorator = call.Func
	}
	if name := dottedName(decorator); name != "" {
		return "@" + name
	}
	return "a decorator"
}

// fateOfGenerator says what becomes of a generator expression, in place of being fused.
func fateOfGenerator(f *plan.Function) fate {
	switch parent := f.Site.Parent.(type) {
	case *syntax.Call:
		if f.NotInline != nil {
			return fate{plan.Unfused, " feeds " + calleeName(parent) + ", but " + f.NotInline.Text}
		}
		return fate{plan.Unfused, " is passed to " + calleeName(parent) + ", which is not among the builtins that fuse"}
	case *syntax.Starred:
		return fate{plan.Unfused, " is unpacked with *, and only an argument can be fused"}
	case *syntax.For, *syntax.Comprehension:
		return fate{plan.Unfused, " feeds a loop, and only an argument can be fused"}
	case *syntax.YieldFrom:
		return fate{plan.Unfused, " feeds a yield from, and only an argument can be fused"}
	case *syntax.Compare:
		return fate{plan.Unfused, " is an operand of a comparison, and only an argument can be fused"}
	case *syntax.Assign:
		switch parent.Targets[0].(type) {
		case *syntax.Tuple, *syntax.List:
			return fate{plan.Unfused, " is unpacked by an assignment, and only an argument can be fused"}
		}
	}
	return fateOfValue(f.Site)
}

// keeps reports whether a use plainly puts the value where it can outlive the frame.
func keeps(use plan.Site) bool {
	switch use.Parent.(type) {
	case *syntax.Return, *syntax.Lambda, *syntax.Yield, *syntax.GeneratorExp, *syntax.Assign, *syntax.AnnAssign,
		*syntax.List, *syntax.ListComp, *syntax.Tuple, *syntax.Set, *syntax.SetComp, *syntax.Dict, *syntax.DictComp:
		return !use.Tested && copyOf(use) == nil
	}
	return false
}

// target returns where the assignment that makes a use stores it, or nil.
func target(use plan.Site) syntax.Expr {
	switch parent := use.Parent.(type) {
	case *syntax.Assign:
		return parent.Targets[0]
	case *syntax.AnnAssign:
		return parent.Target
	case *syntax.NamedExpr:
		return parent.Target
	}
	return nil
}

// copyOf returns the local variable to which a use copies another, or nil.
func copyOf(use plan.Site) *syntax.Name {
	to, _ := target(use).(*syntax.Name)
	if _, named := use.Node.(*syntax.Name); !named || to == nil || use.Scope.Lookup(to.ID).Var == nil {
		return nil
	}
	return to
}

// fateOfValue says what becomes of a value that is neither called nor an argument.
func fateOfValue(use plan.Site) fate {
	if to := copyOf(use); to != nil {
		return fate{plan.NotFollowed, " is copied to " + to.ID + ", and copies are not followed"}
	}
	switch parent := use.Parent.(type) {
	case *syntax.Return:
		return fate{plan.Returned, " is returned"}
	case *syntax.Lambda:
		if syntax.Node(parent.Body) == use.Node {
			return fate{plan.Returned, " is returned"}
		}
		return fate{plan.Stored, " is kept as a default"}
	case *syntax.FunctionDef:
		return fate{plan.NotFollowed, " is used in the definition of " + parent.Name}
	case *syntax.Yield, *syntax.GeneratorExp:
		return fate{plan.Returned, " is yielded"}
	case *syntax.Assign, *syntax.AnnAssign, *syntax.NamedExpr:
		return fate{plan.Stored, " is stored" + place(target(use))}
	case *syntax.List, *syntax.ListComp:
		return fate{plan.Stored, " is put in a list"}
	case *syntax.Tuple:
		return fate{plan.Stored, " is put in a tuple"}
	case *syntax.Set, *syntax.SetComp:
		return fate{plan.Stored, " is put in a set"}
	case *syntax.Dict, *syntax.DictComp:
		return fate{plan.Stored, " is put in a dict"}
	case *syntax.Attribute:
		return fate{plan.NotFollowed, " is used for its attribute " + parent.Attr}
	case *syntax.BinOp, *syntax.UnaryOp, *syntax.Compare, *syntax.AugAssign, *syntax.Subscript:
		return fate{plan.NotFollowed, " is an operand, which a special method may keep"}
	case *syntax.IfExp, *syntax.BoolOp:
		return fate{plan.NotFollowed, " is one of an expression's possible results, which are not followed"}
	}
	return fate{plan.NotFollowed, " is used as a value"}
}

// place says where an assignment to target stores, if that is short to say.
func place(target syntax.Expr) string {
	in := " in "
	if item, ok := target.(*syntax.Subscript); ok {
		in, target = " in an item of ", item.Value
	}
	if name := dottedName(target); name != "" {
		return in + name
	}
	return ""
}

// dottedName returns the text of a name, or of one attribute of a name, or else "".
func dottedName(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.ID
	case *syntax.Attribute:
		if owner, ok := e.Value.(*syntax.Name); ok {
			return owner.ID + "." + e.Attr
		}
	}
	return ""
}

func calleeName(call *syntax.Call) string {
	if name := dottedName(call.Func); name != "" {
		return name
	}
	if method, ok := call.Func.(*syntax.Attribute); ok {
		return "the method " + method.Attr
	}
	return "a computed callee"
}
