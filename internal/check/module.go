package check

import (
	"slices"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/compile/capture"
	"github.com/coil/coil/internal/compile/escape"
	"github.com/coil/coil/internal/compile/inline"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// A module is one file: the compiler's records, and what the rules look up besides. Nothing in it depends
// on another file, so it holds for as long as its text does.
type module struct {
	*plan.Plan
	path string // absolute

	// The index leaves out annotations and constants.
	places  map[syntax.Node]place
	calls   []*syntax.Call
	withs   []*syntax.With
	stars   []*syntax.ImportFrom
	globals map[string][]*syntax.Name      // the reads of each
	stored  map[string][]*syntax.Attribute // the targets that set each attribute

	// Filled on demand.
	graphs  map[*plan.Function]*graph
	members map[*plan.Function]map[string][]syntax.Node
}

type place struct {
	parent syntax.Node
	scope  *scope.Scope // in which the node is evaluated
}

// parseModule runs only as much of the compiler as the rules need.
func parseModule(path, text string) (*module, error) {
	tree, err := syntax.Parse(path, text, syntax.Exec, meter.None{})
	if err != nil {
		return nil, err
	}
	scopes, err := scope.Analyze(tree, scope.Options{})
	if err != nil {
		return nil, err
	}
	p := capture.Analyze(tree, scopes, new(capture.Arena))
	if len(p.Promises) > 0 {
		inline.Decide(p)
		escape.Analyze(p)
	}
	const bytesPerNode = 12
	m := &module{
		Plan: p, path: path, places: make(map[syntax.Node]place, len(text)/bytesPerNode), globals: map[string][]*syntax.Name{}, stored: map[string][]*syntax.Attribute{},
		graphs: map[*plan.Function]*graph{}, members: map[*plan.Function]map[string][]syntax.Node{},
	}
	m.index(tree, nil, scopes.Module)
	return m, nil
}

func (m *module) index(n, parent syntax.Node, in *scope.Scope) {
	var own *scope.Scope
	switch n := n.(type) {
	case *syntax.Constant, *syntax.Arg, *syntax.TypeParam, *syntax.TypeAlias:
		return
	case *syntax.Call:
		m.calls = append(m.calls, n)
	case *syntax.Attribute:
		if n.Ctx == syntax.Store {
			m.stored[n.Attr] = append(m.stored[n.Attr], n)
		}
	case *syntax.With:
		m.withs = append(m.withs, n)
	case *syntax.ImportFrom:
		if n.Names[0].Name == "*" {
			m.stars = append(m.stars, n)
		}
	case *syntax.Name:
		if ref := in.Lookup(n.ID); n.Ctx == syntax.Load && isGlobal(ref, in) {
			m.globals[ref.Name] = append(m.globals[ref.Name], n)
		}
	case *syntax.FunctionDef, *syntax.ClassDef, *syntax.Lambda, *syntax.ListComp, *syntax.SetComp, *syntax.DictComp, *syntax.GeneratorExp:
		own = m.Scopes.Of(n)
	}
	m.places[n] = place{parent, in}
	syntax.Children(n, func(child syntax.Node) {
		switch {
		case isAnnotation(n, child):
		case own != nil && inOwnScope(n, child):
			m.index(child, n, own)
		case isFirstIterable(n, child, parent):
			m.index(child, n, in.Parent)
		default:
			m.index(child, n, in)
		}
	})
}

func isGlobal(ref scope.Ref, in *scope.Scope) bool {
	return ref.Access == scope.Global || in.Kind == scope.Module
}

func isAnnotation(n, child syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.FunctionDef:
		return child == n.Returns
	case *syntax.AnnAssign:
		return child == n.Annotation
	}
	return false
}

func inOwnScope(n, child syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.FunctionDef, *syntax.ClassDef:
		return is[syntax.Stmt](child)
	case *syntax.Lambda:
		return child == n.Body
	}
	return true
}

// isFirstIterable reports whether child is the part of a comprehension that is evaluated outside it.
func isFirstIterable(n, child, comprehension syntax.Node) bool {
	clause, ok := n.(*syntax.Comprehension)
	return ok && child == clause.Iter && clause == clausesOf(comprehension)[0]
}

func (m *module) parent(n syntax.Node) syntax.Node { return m.places[n].parent }

// scopeOf returns the scope in which n is evaluated. For a part of an annotation it guesses the module's.
func (m *module) scopeOf(n syntax.Node) *scope.Scope {
	if in := m.places[n].scope; in != nil {
		return in
	}
	return m.Scopes.Module
}

func (m *module) frameOf(n syntax.Node) *plan.Function { return m.FunctionOf[m.scopeOf(n).Frame] }

// contains reports whether inner is outer or a part of it.
func (m *module) contains(outer, inner syntax.Node) bool {
	for inner != nil && inner != outer {
		inner = m.parent(inner)
	}
	return inner != nil
}

// statement returns the innermost statement around n.
func (m *module) statement(n syntax.Node) syntax.Stmt {
	for n != nil && !is[syntax.Stmt](n) {
		n = m.parent(n)
	}
	s, _ := n.(syntax.Stmt)
	return s
}

// A variable is a variable of a function or comprehension, or a global. A name in a class body is neither, and has no bindings.
type variable struct {
	local    *plan.Variable // nil for a global
	name     string         // mangled
	owner    *plan.Function
	bindings []plan.Binding
}

func (v variable) isParam() bool { return v.local != nil && v.local.Param }

func (m *module) lookup(name string, in *scope.Scope) variable {
	ref := in.Lookup(name)
	if v := m.VariableOf[ref.Var]; v != nil {
		return localVariable(v)
	}
	if isGlobal(ref, in) {
		return m.global(ref.Name)
	}
	return variable{name: ref.Name}
}

func localVariable(v *plan.Variable) variable { return variable{v, v.Name, v.Owner, v.Bindings} }

func (m *module) global(name string) variable {
	return variable{nil, name, m.Functions[0], m.Globals[name]}
}

func (m *module) variableOf(name *syntax.Name) variable { return m.lookup(name.ID, m.scopeOf(name)) }

// reads returns the places that read a variable, in any frame.
func (m *module) reads(v variable) (reads []*syntax.Name) {
	if v.local == nil && v.owner != nil {
		return m.globals[v.name]
	}
	if v.local != nil {
		for _, use := range v.local.Uses {
			if read, ok := use.Node.(*syntax.Name); ok && m.parent(read) != nil {
				reads = append(reads, read)
			}
		}
	}
	return reads
}

// assigned returns the expression that a plain assignment or a walrus gives to a target, or nil.
func (m *module) assigned(target syntax.Node) syntax.Expr {
	switch s := m.parent(target).(type) {
	case *syntax.Assign:
		return s.Value
	case *syntax.AnnAssign:
		return s.Value
	case *syntax.NamedExpr:
		return s.Value
	case *syntax.Tuple:
		values, ok := m.assigned(s).(*syntax.Tuple)
		if ok && len(values.Elts) == len(s.Elts) && !slices.ContainsFunc(values.Elts, isStarred) {
			return values.Elts[indexOf(s.Elts, target)]
		}
	}
	return nil
}

// classAround returns the class in whose body a def stands, or nil.
func (m *module) classAround(function *plan.Function) *plan.Function {
	if maker := m.frameOf(function.Scope.Node); maker.Scope.Kind == scope.Class {
		return maker
	}
	return nil
}

// isConditional reports whether n is in a branch that other is not in.
func (m *module) isConditional(n, other syntax.Node) bool {
	for ; n != nil && !m.contains(n, other); n = m.parent(n) {
		if isBranch(m.parent(n), n) && !m.sharesBranch(m.parent(n), n, other) {
			return true
		}
	}
	return false
}

// isBranch reports whether a child of a node is evaluated only on some condition, other than that of a loop.
func isBranch(parent, child syntax.Node) bool {
	switch parent := parent.(type) {
	case *syntax.If:
		return child != parent.Test
	case *syntax.IfExp:
		return child != parent.Test
	case *syntax.BoolOp:
		return child != parent.Values[0]
	case *syntax.Assert:
		return child != parent.Test
	}
	return is[*syntax.ExceptHandler](child) || is[*syntax.MatchCase](child)
}

// sharesBranch reports whether other is in the same block of an if statement as its child is.
func (m *module) sharesBranch(parent, child, other syntax.Node) bool {
	s, ok := parent.(*syntax.If)
	inElse := func(n syntax.Node) bool { return len(s.Else) > 0 && !n.Pos().Before(s.Else[0].Pos()) }
	return ok && m.contains(s, other) && !m.contains(s.Test, other) && inElse(child) == inElse(other)
}

// loopAround returns the innermost loop or comprehension that evaluates n on each turn, and does not contain without; or nil.
func (m *module) loopAround(n, without syntax.Node) syntax.Node {
	for inner := syntax.Node(nil); n != nil && !is[*syntax.FunctionDef](n) && !is[*syntax.Lambda](n); inner, n = n, m.parent(n) {
		repeats := false
		switch loop := m.parent(n).(type) {
		case *syntax.For:
			repeats = n != loop.Iter && (len(loop.Else) == 0 || n.Pos().Before(loop.Else[0].Pos()))
		case *syntax.While:
			repeats = len(loop.Else) == 0 || n.Pos().Before(loop.Else[0].Pos())
		default:
			clauses := clausesOf(loop)
			repeats = clauses != nil && (n != clauses[0] || inner != clauses[0].Iter)
		}
		if repeats && !m.contains(m.parent(n), without) {
			return m.parent(n)
		}
	}
	return nil
}
