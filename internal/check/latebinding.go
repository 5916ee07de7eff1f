package check

import (
	"fmt"
	"slices"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// lateBinding reports a closure that outlives a turn of a loop, and uses a variable that the next turn rebinds.
func (f *file) lateBinding() {
	for _, function := range f.Functions {
		if function.Arguments() == nil && function.Scope.Kind != scope.GeneratorExp || function.Placement == plan.Fused {
			continue
		}
		made := function // or the class that it is a method of
		for made.Site.Loop == nil && (made.Maker.Scope.Kind == scope.Class || made.Maker.Scope.Kind == scope.TypeParams) {
			made = made.Maker
		}
		if made.Site.Loop == nil {
			continue
		}
		for _, read := range f.outerReads(function) {
			f.checkRead(read, function, made)
		}
	}
}

// outerReads returns the first read of each global and captured variable in the body of a function.
func (f *file) outerReads(function *plan.Function) (reads []*syntax.Name) {
	seen := map[string]bool{}
	syntax.Inspect(function.Scope.Node, func(n syntax.Node) bool {
		name, ok := n.(*syntax.Name)
		if in := f.scopeOf[n]; ok && in != nil && name.Ctx == syntax.Load && !seen[name.ID] && f.FunctionOf[in.Frame].Inside(function) {
			if v := f.VariableOf[in.Lookup(name.ID).Var]; v == nil || !v.Owner.Inside(function) {
				seen[name.ID], reads = true, append(reads, name)
			}
		}
		return true
	})
	return reads
}

func (f *file) checkRead(read *syntax.Name, function, made *plan.Function) {
	v, bindings := f.lookup(read.ID, f.scopeOf[read])
	// A closure that assigns the variable means to share it.
	shares := slices.ContainsFunc(bindings, func(b plan.Binding) bool { return b.In.Inside(function) })
	if shares || v != nil && (v.ByValue || function.Copied) {
		return
	}
	for loop := made.Site.Loop; loop != nil; loop = loop.Outer {
		i := slices.IndexFunc(bindings, func(b plan.Binding) bool { return b.Loop.Inside(loop) && givesData(b) })
		if i < 0 {
			continue
		}
		t := turn{file: f, loop: loop.Node, frame: made.Maker, followed: map[followed]bool{}, result: f.resultOf(function, read)}
		if kept := t.keptDefinition(made); kept != nil && !f.leaves(loop.Node, made.Site.Node) {
			f.report(read, LateBinding,
				fmt.Sprintf("%s reads '%s' when it runs, not when it is made: it %s (line %d), and the next turn of the loop rebinds '%s' (line %d)",
					title(function), read.ID, kept.Text, kept.At.Line, read.ID, bindings[i].Node.Pos().Line),
				lateBindingFix(function, read.ID, v != nil))
			return
		}
		if v != nil && v.Scope.Node == loop.Node {
			return // each run of a comprehension has its own variables
		}
	}
}

// givesData reports whether a binding may give another value on each turn. A def or class is checked itself.
func givesData(b plan.Binding) bool {
	switch n := b.Node.(type) {
	case *syntax.FunctionDef, *syntax.ClassDef, *syntax.Alias:
		return false
	case *syntax.Name:
		return n.Ctx == syntax.Store && b.Function == nil
	}
	return true
}

// resultOf says what a call of function returns, if that still needs the variable.
func (f *file) resultOf(function *plan.Function, read *syntax.Name) carrier {
	if function.Resumable() {
		return lazy
	}
	for inner := f.FunctionOf[f.scopeOf[read].Frame]; inner != function; inner = inner.Maker {
		returned := func(s plan.Site) bool {
			_, ok := s.Parent.(*syntax.Return)
			return ok || s.Parent == function.Scope.Node
		}
		if inner.Maker == function && (returned(inner.Site) || inner.Holder != nil && slices.ContainsFunc(inner.Holder.Uses, returned)) {
			if inner.Scope.Kind == scope.GeneratorExp {
				return lazy
			}
			return callable
		}
	}
	return none
}

func lateBindingFix(function *plan.Function, name string, captured bool) string {
	if function.Scope.Kind == scope.GeneratorExp {
		return fmt.Sprintf("use a list comprehension, or make the generator in a function that takes '%s' as a parameter", name)
	}
	fix := fmt.Sprintf("take the value now, with a parameter '%s=%s'", name, name)
	if captured {
		fix += ", or wrap the function in closures.by_value"
	}
	return fix
}
