package check

import (
	"fmt"
	"slices"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// missingNonlocal reports a variable that is read before it can have a value, and hides an outer one.
func (f *file) missingNonlocal() {
	for _, function := range f.Functions {
		if function.Scope.Kind != scope.Function {
			continue
		}
		for _, v := range function.Variables {
			if v.Param || v.Scope != function.Scope || len(v.Bindings) == 0 {
				continue
			}
			read := f.doomedRead(v)
			if read == nil {
				continue
			}
			if keyword, owner := f.hidden(read.ID, function); keyword != "" {
				f.report(read, MissingNonlocal,
					fmt.Sprintf("'%s' is assigned in '%s' (line %d), so it is a new variable there, not the one of %s; reading it raises UnboundLocalError",
						read.ID, function.Scope.Name, v.Bindings[0].Node.Pos().Line, owner),
					fmt.Sprintf("add '%s %s' at the top of '%s'", keyword, read.ID, function.Scope.Name))
			}
		}
	}
}

// doomedRead returns the first read of v in its own frame if no binding can come before it, or else nil.
func (f *file) doomedRead(v *plan.Variable) *syntax.Name {
	i := slices.IndexFunc(v.Uses, func(use plan.Site) bool { return use.In == v.Owner })
	if i < 0 {
		return nil
	}
	use := v.Uses[i]
	read, _ := use.Node.(*syntax.Name)
	if !f.Unbound[read] {
		return nil
	}
	outermost := use.Loop
	for outermost != nil && outermost.Outer != nil {
		outermost = outermost.Outer
	}
	for _, b := range v.Bindings {
		if !f.isUpdate(b, v) && (b.In != v.Owner || b.Node.Pos().Before(read.Span) || b.Loop.Inside(outermost)) {
			return nil
		}
	}
	return read
}

// isUpdate reports whether a binding cannot give v its first value, because it reads v first.
func (f *file) isUpdate(b plan.Binding, v *plan.Variable) bool {
	var value syntax.Expr
	switch s := f.statement(b.Node).(type) {
	case *syntax.AugAssign:
		return syntax.Node(s.Target) == b.Node
	case *syntax.Assign:
		value = s.Value
	case *syntax.AnnAssign:
		value = s.Value
	}
	if walrus, ok := f.parent[b.Node].(*syntax.NamedExpr); ok {
		value = walrus.Value
	}
	return value != nil && f.alwaysReads(value, v)
}

func (f *file) alwaysReads(e syntax.Node, v *plan.Variable) (reads bool) {
	syntax.Inspect(e, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name:
			reads = reads || n.Ctx == syntax.Load && v.Scope.Lookup(n.ID).Var == v.Var
		case *syntax.IfExp:
			reads = reads || f.alwaysReads(n.Test, v)
			return false
		case *syntax.BoolOp:
			reads = reads || f.alwaysReads(n.Values[0], v)
			return false
		}
		return f.Scopes.Of(n) == nil
	})
	return reads
}

// hidden returns the declaration that would make a name of function mean an outer variable, and who owns that.
func (f *file) hidden(name string, function *plan.Function) (keyword, owner string) {
	for outer := function.Maker; outer != nil; outer = outer.Maker {
		if ref := outer.Scope.Lookup(name); outer.Scope.Kind == scope.Function && ref.Var != nil {
			return "nonlocal", "'" + ref.Var.Scope.Name + "'"
		}
	}
	if len(f.Globals[function.Scope.Mangle(name)]) > 0 {
		return "global", "the module"
	}
	return "", ""
}
