package check

import (
	"fmt"
	"slices"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// lateBinding reports a closure that outlives a turn of a loop, and uses a variable that the next turn rebinds.
func (f file) lateBinding() {
	for _, function := range f.Functions {
		if function.Arguments() == nil && function.Scope.Kind != scope.GeneratorExp && function.Scope.Kind != scope.Class || makingLoop(function) == nil {
			continue
		}
		for _, reads := range f.outerReads(function) {
			f.refuel()
			f.checkCapture(function, reads)
		}
	}
}

// makingLoop returns the innermost loop that makes a function anew on each turn, or nil.
func makingLoop(function *plan.Function) *plan.Loop {
	if function.Scope.TypeParams != nil {
		return function.Maker.Site.Loop
	}
	return function.Site.Loop
}

// outerReads returns the reads of each global and captured variable that a function, or a method of a class, makes when it runs.
func (f file) outerReads(function *plan.Function) (reads [][]*syntax.Name) {
	index := map[string]int{}
	syntax.Inspect(function.Scope.Node, func(n syntax.Node) bool {
		name, ok := n.(*syntax.Name)
		if !ok || name.Ctx != syntax.Load || !f.frameOf(n).Inside(function) || f.frameOf(n).Scope.Kind == scope.Class && f.frameOf(n) == function {
			return true
		}
		if v := f.variableOf(name); len(v.bindings) > 0 && !v.owner.Inside(function) {
			if _, seen := index[name.ID]; !seen {
				index[name.ID], reads = len(reads), append(reads, nil)
			}
			reads[index[name.ID]] = append(reads[index[name.ID]], name)
		}
		return true
	})
	return reads
}

func (f file) checkCapture(function *plan.Function, reads []*syntax.Name) {
	read, frame := reads[0], f.frameOf(function.Scope.Node)
	v := f.variableOf(read)
	// A closure that assigns the variable means to share it.
	shares := slices.ContainsFunc(v.bindings, func(b plan.Binding) bool { return b.In.Inside(function) })
	if shares || v.local != nil && (v.local.ByValue || function.Copied) {
		return
	}
	for loop := makingLoop(function); loop != nil; loop = loop.Outer {
		if rebinds := f.rebindings(v, loop, function); rebinds != nil {
			t := f.newTrail(frame, loop.Node)
			if g := f.graphOf(frame); g != nil {
				t.rebinds = f.bindingSteps(g, rebinds)
			}
			if t.defined(function, f.closureOver(function, reads, hold{kind: captured}), fresh); t.kept != nil {
				f.reportLateBinding(function, reads, t.kept, rebinds)
				return
			}
		}
		if v.local != nil && v.local.Scope.Node == loop.Node && (loop.Outer == nil || loop.Outer.Node != loop.Node) {
			return // each run of a comprehension has its own variables
		}
	}
}

// rebindings returns the bindings of v in a loop, if they may give it another value on each turn.
func (f file) rebindings(v variable, loop *plan.Loop, closure *plan.Function) (rebinds []plan.Binding) {
	for _, b := range v.bindings {
		if f.spend() && b.Loop.Inside(loop) && b.Node != closure.Scope.Node && !is[*syntax.Delete](f.parent(b.Node)) && !is[*syntax.Alias](b.Node) {
			rebinds = append(rebinds, b)
		}
	}
	if turnsOnce(loop.Node) || len(rebinds) == 1 && !f.varies(rebinds[0], loop) {
		return nil
	}
	return rebinds
}

func turnsOnce(n syntax.Node) bool {
	loop, ok := n.(*syntax.For)
	if !ok {
		return false
	}
	var items []syntax.Expr
	switch e := loop.Iter.(type) {
	case *syntax.List:
		items = e.Elts
	case *syntax.Tuple:
		items = e.Elts
	}
	return len(items) == 1 && !isStarred(items[0])
}

// varies reports whether a binding may give a value that differs from the one that it gave on the turn before.
// A function differs only by what it takes when it is made: what it reads later is checked on its own account.
func (f file) varies(b plan.Binding, loop *plan.Loop) bool {
	value := syntax.Node(f.assigned(b.Node))
	if is[*syntax.FunctionDef](b.Node) || is[*syntax.ClassDef](b.Node) {
		value = b.Node
	}
	if value == nil {
		return true
	}
	if made := f.Scopes.Of(value); made == nil || made.Kind == scope.Comprehension || made.Kind == scope.GeneratorExp {
		return !is[*syntax.Constant](value)
	}
	function := f.MadeBy(value)
	return has(value, func(n syntax.Node) bool {
		name, ok := n.(*syntax.Name)
		if !ok || name.Ctx != syntax.Load {
			return false
		}
		taken := f.frameOf(n) == b.In || function.Copied || f.frameOf(n) == function && function.Scope.Kind == scope.Class
		bindings := f.variableOf(name).bindings
		if f.variableOf(name).owner == nil {
			bindings = f.Globals[name.ID]
		}
		return taken && slices.ContainsFunc(bindings, func(b plan.Binding) bool { return b.Loop.Inside(loop) && b.Node != value })
	})
}

func (f file) reportLateBinding(function *plan.Function, reads []*syntax.Name, kept *plan.Reason, rebinds []plan.Binding) {
	read := reads[0]
	if function.Scope.Kind == scope.Class {
		methods, _ := f.byInnerFunction(function, reads)
		function = methods[0]
	}
	advice := fmt.Sprintf("take the value now, with a parameter '%s=%s'", read.ID, read.ID)
	if function.Scope.Kind == scope.GeneratorExp {
		advice = fmt.Sprintf("use a list comprehension, or make the generator in a function that takes '%s' as a parameter", read.ID)
	} else if f.variableOf(read).local != nil {
		advice += ", or wrap the function in closures.by_value"
	}
	f.report(read, LateBinding,
		fmt.Sprintf("%s reads '%s' when it runs, not when it is made: it %s (line %d), and the next turn of the loop rebinds '%s' (line %d)",
			title(function), read.ID, kept.Text, kept.At.Line, read.ID, rebinds[0].Node.Pos().Line),
		advice, f.bindNow(function, read, rebinds)...)
}

// title is what a message calls a function.
func title(f *plan.Function) string {
	switch f.Scope.Kind {
	case scope.Lambda:
		return "this lambda"
	case scope.GeneratorExp:
		return "this generator expression"
	}
	return fmt.Sprintf("'%s'", f.Scope.Name)
}
