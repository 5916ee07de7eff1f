// Package capture decides whether a closure copies a variable or shares it. Its one walk of the
// tree, in the order of evaluation, also lists each variable's bindings and uses for later passes,
// and finds the reads that may meet an unbound variable.
//
// Invariant: a variable is copied only if it is bound on every path to each closure's creation, and
// nothing can rebind or delete it afterwards.
//
//	def adder(n): return lambda x: x + n           # n: copied
//	def late(): return [lambda: i for i in (1, 2)] # i: shared, the loop rebinds it
//
// Sharing is always correct, so doubt means sharing. Precision is given up in three places: the
// mode belongs to the variable, not to each closure; a variable that is deleted anywhere is in doubt
// everywhere; and only a frame's first maxTracked variables are followed.
package capture

import (
	"slices"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// Analyze starts the Plan of a module. Every closure in it is on the heap.
func Analyze(tree *syntax.Module, scopes *scope.Info, arena *Arena) *plan.Plan {
	a := &analysis{arena: arena, Plan: arena.newPlan()}
	a.Tree, a.Scopes, a.TopLevel = tree, scopes, map[string]bool{}
	w := a.enter(a.add(scopes.Module, nil))
	w.annotations(scopes.Module)
	w.block(tree.Body)
	for _, f := range a.Functions {
		a.resolveDecorators(f)
	}
	for _, bindings := range a.Globals {
		forgetDecorated(bindings)
	}
	for _, f := range a.Functions {
		slices.SortFunc(f.Suspensions, plan.CompareStarts)
		for _, v := range f.Variables {
			a.settle(v)
		}
		if f.ReadsFrame && f.Self() != nil && f.Self().Unbinds {
			f.KeepsLocals = true
		}
	}
	return a.Plan
}

type analysis struct {
	*plan.Plan
	arena        *Arena
	cellContents syntax.Node // where the module names that attribute
}

// settle fixes a variable's mode once all its bindings are known.
func (a *analysis) settle(v *plan.Variable) {
	forgetDecorated(v.Bindings)
	if v.Captured && a.cellContents != nil {
		v.Unbinds, v.Volatile = true, true
		share(v, a.cellContents, "the file names cell_contents, which can change ", "")
	}
	v.MayBeUnbound = v.MayBeUnbound || v.Unbinds || v.CapturedUnbound
	v.ByValue = v.Captured && v.Why == nil
}

// share records the first reason why v cannot be copied.
func share(v *plan.Variable, at syntax.Node, before, after string) {
	if v.Captured && v.Why == nil {
		v.Why = &plan.Reason{At: at.Pos(), Text: before + v.Name + after}
	}
}

// A walker goes through the code of one frame.
type walker struct {
	*analysis
	fn    *plan.Function
	scope *scope.Scope
	state
	history   []history // by Variable.Slot
	clock     int       // counts bindings and captures
	loop      *plan.Loop
	exits     *loopExits
	inFinally bool
}

// history is what has happened to one variable so far, on any path.
type history struct {
	boundAt, capturedAt int // by the walker's clock
	binding             syntax.Node
	handlers            int  // the except clauses that bind it and are open here
	caught, readOutside bool // some except clause binds it; it is read outside them all
}

func (a *analysis) add(s *scope.Scope, maker *plan.Function) *plan.Function {
	f := a.arena.functions.New()
	f.Scope, f.Maker, f.KeepsLocals = s, maker, s.Introspects
	a.Functions = append(a.Functions, f)
	a.FunctionOf[s] = f
	return f
}

// enter returns the walker for the body of f.
func (a *analysis) enter(f *plan.Function) *walker {
	s := f.Scope
	w := a.arena.walkers.New()
	w.analysis, w.fn, w.scope = a, f, s
	w.declare(s)
	for _, v := range f.Variables {
		switch {
		case v.Param:
			w.bound.add(v.Slot)
		case s.Kind == scope.Class:
			share(v, s.Node, "", " is set by the class")
		}
	}
	return w
}

func (w *walker) declare(s *scope.Scope) {
	variables := w.arena.variables.Make(len(s.Vars))
	for i, v := range s.Vars {
		variables[i] = plan.Variable{Var: v, Owner: w.fn, Slot: len(w.fn.Variables), Repeats: w.loop != nil}
		w.VariableOf[v] = &variables[i]
		w.fn.Variables = w.arena.variableLists.Append(w.fn.Variables, &variables[i])
		w.history = w.arena.histories.Append(w.history, history{})
	}
}

func (w *walker) site(n, parent syntax.Node) plan.Site {
	return plan.Site{Node: n, Parent: parent, Scope: w.scope, In: w.fn, Loop: w.loop}
}

// closure is makes, and returns the walker for its body.
func (w *walker) closure(s *scope.Scope, n, parent syntax.Node) *walker {
	return w.enter(w.makes(s, n, parent))
}

// makes notes that the function of s is made here.
func (w *walker) makes(s *scope.Scope, n, parent syntax.Node) *plan.Function {
	f := w.add(s, w.fn)
	f.Site, f.InFinally = w.site(n, parent), w.inFinally
	w.fn.Makes++
	for _, free := range s.Free {
		v := w.VariableOf[free]
		f.Captures = append(f.Captures, v)
		v.Capturers = append(v.Capturers, f)
		if v.Owner != w.fn {
			continue
		}
		if !w.isBound(v) {
			v.CapturedUnbound = true
			share(v, n, "", " may not be bound yet when "+s.Name+" is made")
		}
		w.clock++
		w.history[v.Slot].capturedAt = w.clock
		w.captured.add(v.Slot)
		if v.Slot >= maxTracked {
			share(v, n, "", " is one of too many variables to follow")
		}
	}
	return f
}

func (w *walker) isBound(v *plan.Variable) bool { return w.dead || v.Param || w.bound.has(v.Slot) }

func (w *walker) read(name *syntax.Name, parent syntax.Node, tested bool) {
	ref := w.scope.Lookup(name.ID)
	if ref.Var == nil {
		return
	}
	v := w.VariableOf[ref.Var]
	site := w.site(name, parent)
	site.Tested = tested
	v.Uses = w.arena.sites.Append(v.Uses, site)
	if v.Owner != w.fn {
		return
	}
	if !w.isBound(v) {
		w.Unbound[name], v.MayBeUnbound = true, true
	}
	if h := &w.history[v.Slot]; h.handlers == 0 {
		h.readOutside = true
		v.Unbinds = v.Unbinds || h.caught
	}
}

// bind notes a binding of name. It returns the variable, if that belongs to this frame.
func (w *walker) bind(name string, b plan.Binding) *plan.Variable {
	b.In, b.Loop = w.fn, w.loop
	ref := w.scope.Lookup(name)
	if ref.Var == nil {
		if ref.Access != scope.Namespace || w.scope.Kind == scope.Module {
			w.Globals[ref.Name] = w.arena.bindings.Append(w.Globals[ref.Name], b)
		}
		if w.fn.Maker == nil {
			w.TopLevel[ref.Name] = true
		}
		return nil
	}
	v := w.VariableOf[ref.Var]
	v.Bindings = w.arena.bindings.Append(v.Bindings, b)
	if v.Owner != w.fn {
		v.Volatile = true
		share(v, b.Node, w.fn.Scope.Name+" rebinds ", "")
		return nil
	}
	if !w.dead && w.captured.has(v.Slot) {
		share(v, b.Node, "", " is rebound after it is captured")
	}
	w.clock++
	h := &w.history[v.Slot]
	h.boundAt, h.binding = w.clock, b.Node
	w.bound.add(v.Slot)
	return v
}

func (w *walker) variable(name string) *plan.Variable { return w.VariableOf[w.scope.Lookup(name).Var] }

func (w *walker) unbind(name string, at syntax.Node, how string) {
	if v := w.variable(name); v != nil {
		v.Unbinds = true
		share(v, at, "", how)
	}
}
