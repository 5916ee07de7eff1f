package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// missingNonlocal reports a variable that hides an outer one, and is either read before it can have a value or never read.
func (f file) missingNonlocal() {
	for _, function := range f.Functions {
		if function.Scope.Kind != scope.Function {
			continue
		}
		for _, v := range function.Variables {
			if v.Param || v.Scope != function.Scope || len(v.Bindings) == 0 {
				continue
			}
			outer := f.hidden(v.Name, function)
			if outer.owner == nil {
				continue
			}
			f.refuel()
			at, effect := f.doomedRead(v), "reading it raises UnboundLocalError"
			if at == nil {
				at, effect = f.lostWrite(v, outer), "nothing reads it, and the other keeps its value"
			}
			if at == nil {
				continue
			}
			keyword, owner := "global", "the module"
			if outer.local != nil {
				keyword, owner = "nonlocal", "'"+outer.owner.Scope.Name+"'"
			}
			f.report(at, MissingNonlocal,
				fmt.Sprintf("'%s' is assigned in '%s' (line %d), so it is a new variable there, not the one of %s; %s",
					at.ID, function.Scope.Name, v.Bindings[0].Node.Pos().Line, owner, effect),
				fmt.Sprintf("add '%s %s' at the top of '%s'", keyword, at.ID, function.Scope.Name), f.declare(keyword, at.ID, v)...)
		}
	}
}

// lostWrite returns the first assignment to a variable that nothing reads, if something waits for the outer one; or nil.
func (f file) lostWrite(v *plan.Variable, outer variable) *syntax.Name {
	isPlain := func(b plan.Binding) bool {
		return f.assigned(b.Node) != nil && !is[*syntax.NamedExpr](f.parent(b.Node)) && !f.isErrorExpected(b.Node)
	}
	if len(v.Uses) > 0 || v.Captured || strings.HasPrefix(v.Name, "__") || v.Name == "_" || v.Owner.Scope.Introspects || !all(v.Bindings, isPlain) {
		return nil
	}
	def := v.Owner.Scope.Node
	namesResult := slices.ContainsFunc(v.Bindings, func(b plan.Binding) bool {
		return !isEmptyOrConstant(f.assigned(b.Node)) && has(f.assigned(b.Node), is[*syntax.Call])
	})
	// A script is full of globals whose names its functions also give to results that they have no use for. So there,
	// the global must start as a placeholder.
	isInitial := func(b plan.Binding) bool {
		value := f.assigned(b.Node)
		if areOfTwoTypes(value, f.assigned(v.Bindings[0].Node)) {
			return false
		}
		return isEmptyOrConstant(value) || value != nil && b.Node.Pos().Before(def.Pos()) && (outer.local != nil || !namesResult)
	}
	if !slices.ContainsFunc(f.reads(outer), func(read *syntax.Name) bool {
		if !f.spend() || !f.mayFollowCall(read, v.Owner, outer.owner) {
			return false
		}
		bindings, argument := f.reaching(read)
		return argument || slices.ContainsFunc(bindings, isInitial)
	}) {
		return nil
	}
	return v.Bindings[0].Node.(*syntax.Name)
}

// areOfTwoTypes reports whether one of two literals is an empty container, and the other a constant other than None.
func areOfTwoTypes(a, b syntax.Expr) bool {
	isScalar := func(e syntax.Expr) bool { return is[*syntax.Constant](e) || is[*syntax.UnaryOp](e) }
	return isEmptyOrConstant(a) && isEmptyOrConstant(b) && !isNone(a) && !isNone(b) && isScalar(a) != isScalar(b)
}

// mayFollowCall reports whether a read of a variable of owner may come after a call of a function inside owner.
func (f file) mayFollowCall(read *syntax.Name, function, owner *plan.Function) bool {
	def := function.Scope.Node
	if f.frameOf(read) != owner {
		return !f.contains(def, read)
	}
	comesFirst := func(n syntax.Node) bool {
		return n.Pos().Before(read.Span) || f.statement(n) == f.statement(read) || f.contains(f.loopAround(read, nil), n)
	}
	if function.Decorated || f.frameOf(def) != owner {
		return comesFirst(def)
	}
	return slices.ContainsFunc(f.reads(f.lookup(function.Scope.Name, f.scopeOf(def))), func(use *syntax.Name) bool {
		return f.spend() && (f.frameOf(use) != owner || comesFirst(use)) && comesFirst(def)
	})
}

// doomedRead returns the first read of v in its own frame if no binding can come before it, or else nil.
func (f file) doomedRead(v *plan.Variable) *syntax.Name {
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
func (f file) isUpdate(b plan.Binding, v *plan.Variable) bool {
	var value syntax.Expr
	switch s := f.statement(b.Node).(type) {
	case *syntax.AugAssign:
		return syntax.Node(s.Target) == b.Node
	case *syntax.Assign:
		value = s.Value
	case *syntax.AnnAssign:
		value = s.Value
	}
	if walrus, ok := f.parent(b.Node).(*syntax.NamedExpr); ok {
		value = walrus.Value
	}
	return value != nil && f.alwaysReads(value, v)
}

func (f file) alwaysReads(e syntax.Node, v *plan.Variable) (reads bool) {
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

// hidden returns the variable that a declaration would make a name of function mean. It has no owner if there is none.
func (f file) hidden(name string, function *plan.Function) variable {
	for outer := function.Maker; outer != nil; outer = outer.Maker {
		if outer.Scope.Kind != scope.Function {
			continue
		}
		if v := f.lookup(name, outer.Scope); v.local != nil {
			return v
		}
		if outer.Scope.DeclaresGlobal(name) {
			break
		}
	}
	if len(f.Globals[name]) > 0 {
		return f.global(name)
	}
	return variable{}
}
