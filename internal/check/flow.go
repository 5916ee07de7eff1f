package check

import (
	"slices"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// This file takes a trail through a variable, along the control flow, and ages the thing on the way.

// bindVariable follows a value from a binding to the reads that may find it.
func (t *trail) bindVariable(v variable, binding syntax.Node, h hold, age age) {
	if v.owner != t.frame && v.owner != nil && t.region != nil {
		t.keep(storing{at: binding, text: "is stored in " + v.name, replaces: true}, h, age)
	}
	if v.owner == t.frame {
		t.flow(v, binding, h, age)
	}
}

// flow follows a variable of the frame from a node on, or from the start for nil, until it is rebound.
func (t *trail) flow(v variable, from syntax.Node, h hold, start age) {
	if len(v.bindings) > maxBindings || !t.enter(flowing{from, v.local, v.name}, h, start) {
		return
	}
	defer t.ascend()
	reads, g := t.reads(v), t.graphOf(t.frame)
	if g == nil || len(reads) == 0 || v.local != nil && v.local.Scope.Kind == scope.Comprehension {
		t.follow(reads, h, start)
		return
	}
	first := g.entry
	if from != nil {
		first = t.stepOf(g, from)
	}
	// A walrus or a with item may be read again within its own step.
	readsOwnStep := is[*syntax.NamedExpr](t.parent(from)) || is[*syntax.WithItem](t.parent(from))
	binds := t.bindingSteps(g, v.bindings)
	reached := t.walk(g, first, start, func(s *step, _ age) bool { return binds[s] })
	var byAge [stale + 1][]*syntax.Name
	for _, read := range reads {
		at := t.stepOf(g, read)
		if at == first && readsOwnStep && from.Pos().Before(read.Span) {
			byAge[start] = append(byAge[start], read)
		}
		for age := fresh; age <= stale && t.spend(); age++ {
			// What its own turn can reach is taken to be reached so: two tests of one condition look like any others.
			// A function made in a later turn will find what that turn binds.
			if reached[aged{at, age}] && (age == start || !t.contains(t.region, read) || !reached[aged{at, fresh}] && t.frameOf(read) == t.frame) {
				byAge[age] = append(byAge[age], read)
			}
		}
	}
	for a, reads := range byAge {
		t.follow(reads, h, age(a))
	}
}

// flowing names one call of flow among a trail's visits.
type flowing struct {
	syntax.Node
	local *plan.Variable
	name  string
}

type aged struct {
	step *step
	age  age
}

// walk returns the steps that follow first, each with the ages at which it starts. It goes no further than a step that stops it.
func (t *trail) walk(g *graph, first *step, start age, stops func(*step, age) bool) map[aged]bool {
	reached := map[aged]bool{}
	if first == nil {
		return reached
	}
	for queue := []aged{{first, start}}; len(queue) > 0 && t.spend(); queue = queue[1:] {
		from := queue[0]
		next := from.step.next
		if from.age == fresh || len(next) == 0 { // to expect an exception in a later turn is to look for trouble
			next = slices.Concat(next, from.step.handlers)
		}
		for _, s := range next {
			to := aged{s, from.age}
			if t.watchesWith() && (s.node == t.region || !t.contains(t.region, s.node)) {
				to.age = stale
			} else if to.age == fresh && s == g.heads[t.region] {
				to.age = turned
			}
			if reached[to] {
				continue
			}
			if reached[to] = true; !stops(s, to.age) {
				if to.age == turned && (t.rebinds[s] || t.rebinds == nil && s != g.heads[t.region] && t.contains(t.region, s.node)) {
					to.age = stale
				}
				queue = append(queue, to)
			}
		}
	}
	return reached
}
