package check

import (
	"slices"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// A graph is the control flow of one def, class body or module, from statement to statement.
//
// A for statement has four steps, so that a path which leaves the loop does not pass its binding:
//
//	iterable ─▶ head ─▶ target ─▶ body ─▶ head
//	             └────▶ done ─▶ else
//
// A jump goes straight to its goal, past any finally clause.
type graph struct {
	entry, exit *step
	steps       map[syntax.Node]*step // by statement, handler, case, or the target of a for
	heads       map[syntax.Node]*step // where each turn of a loop starts
	done        map[syntax.Node]*step // where a for goes when its iterable runs out
}

// A step is a simple statement, or the header of a compound one.
type step struct {
	node     syntax.Node // nil for the entry and the exit
	next     []*step
	handlers []*step // where an exception may lead
	previous []*step // by either way
}

type graphBuilder struct {
	*graph
	breaks, continues *step
	handlers          []*step
}

// graphOf returns nil for a function that has no statements.
func (m *module) graphOf(function *plan.Function) *graph {
	if kind := function.Scope.Kind; kind != scope.Module && kind != scope.Class && kind != scope.Function {
		return nil
	}
	if m.graphs[function] == nil {
		g := &graph{exit: &step{}, steps: map[syntax.Node]*step{}, heads: map[syntax.Node]*step{}, done: map[syntax.Node]*step{}}
		b := graphBuilder{graph: g}
		g.entry = b.link(&step{}, b.block(bodyOf(function), g.exit))
		m.graphs[function] = g
	}
	return m.graphs[function]
}

// stepOf returns the step of g that evaluates n, or makes the function that n is in; or nil.
func (m *module) stepOf(g *graph, n syntax.Node) *step {
	for n != nil && g.steps[n] == nil {
		n = m.parent(n)
	}
	return g.steps[n]
}

// bindingSteps returns the steps of g that make any of the bindings.
func (m *module) bindingSteps(g *graph, bindings []plan.Binding) map[*step]bool {
	steps := map[*step]bool{}
	for _, b := range bindings {
		steps[m.stepOf(g, b.Node)] = true
	}
	return steps
}

func (b graphBuilder) link(s *step, next ...*step) *step {
	s.next, s.handlers = next, b.handlers
	for _, to := range slices.Concat(next, b.handlers) {
		to.previous = append(to.previous, s)
	}
	return s
}

func (b graphBuilder) add(n syntax.Node, next ...*step) *step {
	b.steps[n] = b.link(&step{node: n}, next...)
	return b.steps[n]
}

// block returns the first step of a block that goes on to next.
func (b graphBuilder) block(body []syntax.Stmt, next *step) *step {
	for _, s := range slices.Backward(body) {
		next = b.statement(s, next)
	}
	return next
}

func (b graphBuilder) statement(s syntax.Stmt, next *step) *step {
	switch s := s.(type) {
	case *syntax.If:
		return b.add(s, b.block(s.Body, next), b.block(s.Else, next))
	case *syntax.While:
		head := &step{node: s}
		b.steps[s], b.heads[s] = head, head
		body, otherwise := b.loopBody(s.Body, head, next), b.block(s.Else, next)
		if c, ok := s.Test.(*syntax.Constant); ok && (c.Value == true || c.Value == int64(1)) {
			return b.link(head, body)
		}
		return b.link(head, body, otherwise)
	case *syntax.For:
		head := &step{node: s}
		b.heads[s], b.done[s] = head, b.link(&step{node: s}, b.block(s.Else, next))
		return b.add(s, b.link(head, b.add(s.Target, b.loopBody(s.Body, head, next)), b.done[s]))
	case *syntax.With:
		return b.add(s, b.block(s.Body, next))
	case *syntax.Try:
		return b.try(s, next)
	case *syntax.Match:
		return b.match(s, next)
	case *syntax.Break:
		return b.add(s, b.breaks)
	case *syntax.Continue:
		return b.add(s, b.continues)
	case *syntax.Return:
		return b.add(s, b.exit)
	case *syntax.Raise:
		return b.add(s)
	case *syntax.ExprStmt:
		if call, ok := s.Value.(*syntax.Call); ok && neverReturns.has(lastName(call.Func)) {
			return b.add(s)
		}
	}
	return b.add(s, next)
}

func (b graphBuilder) loopBody(body []syntax.Stmt, head, after *step) *step {
	b.breaks, b.continues = after, head
	return b.block(body, head)
}

func (b graphBuilder) try(s *syntax.Try, next *step) *step {
	next = b.block(s.Finally, next)
	var handlers []*step
	for _, h := range s.Handlers {
		handlers = append(handlers, b.add(h, b.block(h.Body, next)))
	}
	otherwise := b.block(s.Else, next)
	if handlers != nil {
		b.handlers = handlers
	}
	return b.add(s, b.block(s.Body, otherwise))
}

func (b graphBuilder) match(s *syntax.Match, next *step) *step {
	otherwise := next
	for _, c := range slices.Backward(s.Cases) {
		ways := []*step{b.block(c.Body, next)}
		if p, ok := c.Pattern.(*syntax.MatchAs); !ok || p.Pattern != nil || c.Guard != nil {
			ways = append(ways, otherwise)
		}
		otherwise = b.add(c, ways...)
	}
	return b.add(s, otherwise)
}

// search visits once each step that edges lead to from start, and goes on from those for which visit returns true.
func (a *analysis) search(start *step, edges func(*step) []*step, visit func(*step) bool) {
	seen := map[*step]bool{}
	for queue := []*step{start}; len(queue) > 0 && a.spend(); queue = queue[1:] {
		for _, s := range edges(queue[0]) {
			if !seen[s] {
				seen[s] = true
				if visit(s) {
					queue = append(queue, s)
				}
			}
		}
	}
}

func forwards(s *step) []*step  { return s.next }
func backwards(s *step) []*step { return s.previous }

// maxBindings bounds the bindings of one name that are compared. Past it, nothing is known of the name.
const maxBindings = 64

// reaching returns the bindings whose value a read may find, and whether it may find the argument of a parameter.
func (f file) reaching(read *syntax.Name) (bindings []plan.Binding, argument bool) {
	v := f.variableOf(read)
	if len(v.bindings) > maxBindings {
		return nil, false
	}
	elsewhere := func(b plan.Binding) bool { return b.In != v.owner }
	if len(v.bindings) == 0 || len(v.bindings) == 1 && !v.isParam() || f.frameOf(read) != v.owner ||
		f.graphOf(v.owner) == nil || slices.ContainsFunc(v.bindings, elsewhere) {
		return v.bindings, v.isParam()
	}
	g := f.graphOf(v.owner)
	start, binds, reached := f.stepOf(g, read), f.bindingSteps(g, v.bindings), map[*step]bool{}
	if start == nil {
		return v.bindings, v.isParam()
	}
	f.search(start, backwards, func(s *step) bool {
		reached[s] = true
		return !binds[s]
	})
	for _, b := range v.bindings {
		at := f.stepOf(g, b.Node)
		if reached[at] || at == start && is[*syntax.NamedExpr](f.parent(b.Node)) {
			bindings = append(bindings, b)
		}
	}
	return bindings, v.isParam() && reached[g.entry]
}
