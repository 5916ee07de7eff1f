// Package escape decides where each closure lives, and so where the variables it shares are kept.
//
// Invariants:
//
//  1. A closure is off the heap only if every use of it is a call, a test, or an argument of a callee
//     that is expected only to call it. The VM checks that expectation at each such call.
//  2. A closure on the heap holds nothing that dies with a frame: the closures that it captures are
//     on the heap too, and the variables that it shares are cells.
//
// The analysis is reachability. Nodes are closures and the variables that may hold one, parameters
// included; an edge says "if this escapes, so does that" and carries its reason.
//
//	def f(rows, n):
//	    def weight(row): return row * n           # heap: captured by the lambda, which is returned
//	    rows.sort(key=lambda row: row % n)        # borrowed
//	    return lambda: weight(1)
//
// The heap is always correct. Values are not followed through copies: g = f sends f there.
//
// Of several reasons, the one recorded is the most telling: a use that plainly keeps the value, such as a
// return; then a callee that may keep it; then a path to one of those; and last a mere doubt, such as a use
// for an attribute. The order decides no placement.
package escape

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/slab"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// Analyze places every closure that is not inlined or fused, and checks @no_escape.
func Analyze(p *plan.Plan) {
	if len(p.Functions) == 1 { // with no closures, every variable stays in its register
		return
	}
	g := &graph{Plan: p, closures: map[*plan.Function]*node{}, variables: map[*plan.Variable]*node{}}
	// A late function captures only cells of a class, and is on the heap.
	whole := slices.DeleteFunc(slices.Clone(p.Functions), func(f *plan.Function) bool { return f.Scope.Late })
	for _, f := range whole[1:] {
		g.addClosure(f)
		g.addParams(f)
	}
	g.solve()
	for _, f := range whole[1:] {
		g.place(f)
	}
	for _, f := range whole {
		for _, v := range f.Variables {
			store(v)
		}
		f.Forwards = forwards(f)
		g.classifyCalls(f)
	}
}

// Disable undoes every optimisation, leaving what was learnt about promises.
func Disable(p *plan.Plan) {
	clear(p.Calls)
	off := &plan.Reason{Text: "optimisation is off"}
	for _, f := range p.Functions {
		f.Placement, f.Why, f.NotInline, f.KeepsLocals = plan.Heap, off, nil, true
		f.Calls, f.Borrows, f.Forwards, f.Hosts = nil, 0, false, nil
		for _, v := range f.Variables {
			v.ByValue, v.Host, v.Lent = false, nil, false
			if v.Captured {
				v.Storage, v.Why, v.WhyStorage = plan.Cell, off, off
			}
		}
	}
}

type graph struct {
	*plan.Plan
	closures  map[*plan.Function]*node
	variables map[*plan.Variable]*node
	nodes     []*node
	queue     []*node // of spread
	store     slab.Slab[node]
}

// A node is a closure, or a variable that may hold one.
type node struct {
	escapes    *plan.Reason
	doubt      *plan.Reason // makes it escape too, but is given only for want of another reason
	dependents []edge
	hasUses    bool
	lent       bool // it is an argument somewhere
	called     bool // it is called, here or by a callee
	lenders    []*node
	param      *plan.Variable // set for a parameter, which is not worth lending unless called
}

// An edge makes a node escape along with another.
type edge struct {
	to    *node
	at    syntax.Span
	cause plan.Cause
	text  string
}

func (n *node) escape(f fate, subject string, at syntax.Node) {
	if n.escapes == nil {
		n.escapes = f.reason(subject, at)
	}
}

func (n *node) suspect(f fate, subject string, at syntax.Node) {
	if n.doubt == nil {
		n.doubt = f.reason(subject, at)
	}
}

// suspectLookup is for a variable that the code of f may look up by name.
func (n *node) suspectLookup(f *plan.Function, at syntax.Node) {
	n.suspect(fate{plan.NotFollowed, " can be read by name"}, "the variables of "+f.Scope.Name, at)
}

func (n *node) follows(other *node, at syntax.Node, cause plan.Cause, text string) {
	other.dependents = append(other.dependents, edge{n, at.Pos(), cause, text})
}

func (g *graph) newNode() *node {
	n := g.store.New()
	g.nodes = append(g.nodes, n)
	return n
}

func (g *graph) closure(f *plan.Function) *node {
	if g.closures[f] == nil {
		g.closures[f] = g.newNode()
	}
	return g.closures[f]
}

func (g *graph) variable(v *plan.Variable) *node {
	if g.variables[v] == nil {
		g.variables[v] = g.newNode()
	}
	return g.variables[v]
}

func (g *graph) addClosure(f *plan.Function) {
	n, name, at := g.closure(f), f.Scope.Name, f.Site.Node
	switch {
	case f.Placement == plan.Inlined || f.Placement == plan.Fused:
	case f.Scope.Kind == scope.GeneratorExp:
		n.escape(fateOfGenerator(f), name, at)
	case f.Scope.Kind == scope.Class:
		n.escape(fate{plan.Passed, " is handed to its metaclass"}, "the body of class "+name, at)
	case f.Arguments() == nil:
		n.escape(fate{plan.Stored, "annotations and type parameters are kept for later"}, "", at)
	case f.Holder == nil && f.Scope.Kind == scope.Function:
		n.escape(g.fateOfDef(f), name, at)
	case f.Resumable():
		n.escape(fate{plan.Suspended, " makes a generator or coroutine, which keeps it"}, "calling "+name, at)
	case f.Holder == nil:
		g.addUse(n, name, f.Site)
		addSuspensions(n, f, g.Tree)
	default:
		holder := g.variable(f.Holder)
		n.follows(holder, at, 0, "")
		g.addUses(holder, f.Holder)
		addSuspensions(n, f, g.Tree)
	}
}

func (g *graph) addParams(f *plan.Function) {
	args := f.Arguments()
	if args == nil {
		return
	}
	named := len(args.PosOnly) + len(args.Args) + len(args.KwOnly)
	for i, v := range f.Variables[:len(f.Scope.Params)] {
		n := g.variable(v)
		n.param = v
		switch {
		case f.Resumable():
			n.escape(fate{plan.Suspended, " keeps its arguments"}, "the generator or coroutine of "+f.Scope.Name, f.Site.Node)
		case i >= named || i >= plan.MaxParams:
			n.escape(fate{plan.NotFollowed, " cannot be borrowed"}, v.Name, f.Site.Node)
		default:
			g.addUses(n, v)
		}
	}
}

func (g *graph) addUses(n *node, v *plan.Variable) {
	if n.hasUses {
		return
	}
	n.hasUses = true
	if i := slices.IndexFunc(v.Uses, keeps); i >= 0 {
		n.escape(fateOfValue(v.Uses[i]), v.Name, v.Uses[i].Node)
		return
	}
	if v.Owner.KeepsLocals {
		n.suspectLookup(v.Owner, v.Owner.Scope.Node)
	}
	for _, use := range v.Uses {
		if n.escapes != nil {
			return
		}
		g.addUse(n, v.Name, use)
	}
	for _, user := range v.Capturers {
		if user.KeepsLocals {
			n.suspectLookup(user, user.Site.Node)
		}
		n.follows(g.closure(user), user.Site.Node, plan.Captured, v.Name+" is captured by "+user.Scope.Name)
	}
}

func (g *graph) addUse(n *node, name string, use plan.Site) {
	call, isArgument := use.Parent.(*syntax.Call)
	switch {
	case use.Tested:
	case use.Call() != nil:
		n.called = true
	case keeps(use):
		n.escape(fateOfValue(use), name, use.Node)
	case !isArgument:
		if n.doubt == nil { // the words are not free, and most uses of a parameter come here
			n.suspect(fateOfValue(use), name, use.Node)
		}
	default:
		n.lent = true
		if lendsToBuiltin(g.Plan, call, use) {
			n.called = true
			return
		}
		passed := name + " is passed to " + calleeName(call)
		if param := g.receiver(call, use); param != nil {
			callee := g.variable(param)
			callee.lenders = append(callee.lenders, n)
			n.follows(callee, use.Node, plan.Passed, passed)
		} else if g.lendsToBorrower(call, use) {
			n.called = true
		} else {
			n.escape(fate{plan.Passed, ", which may keep it"}, passed, use.Node)
		}
	}
}

func (g *graph) solve() {
	g.queue = make([]*node, 0, len(g.nodes))
	g.spread(func(n *node) bool { return n.called }, func(n *node) {
		for _, lender := range n.lenders {
			if !lender.called {
				lender.called = true
				g.reach(lender)
			}
		}
	})
	g.spreadEscapes()
	for _, n := range g.nodes {
		n.escapes = cmp.Or(n.escapes, n.doubt)
	}
	g.spreadEscapes()
	for _, n := range g.nodes {
		if n.param != nil && !n.called && n.escapes == nil {
			n.escape(fate{plan.NotFollowed, " does not call " + n.param.Name}, n.param.Scope.Name, n.param.Scope.Node)
		}
	}
	g.spreadEscapes()
}

func (g *graph) spreadEscapes() {
	g.spread(func(n *node) bool { return n.escapes != nil }, func(n *node) {
		for _, e := range n.dependents {
			if e.to.escapes != nil {
				continue
			}
			if e.to.escapes = n.escapes; e.text != "" {
				e.to.escapes = &plan.Reason{At: e.at, Text: e.text, Next: n.escapes, Cause: e.cause}
			}
			g.reach(e.to)
		}
	})
}

// spread visits the nodes that satisfy start and all that those reach, nearest first.
func (g *graph) spread(start func(*node) bool, visit func(n *node)) {
	for _, n := range g.nodes {
		if start(n) {
			g.reach(n)
		}
	}
	for i := 0; i < len(g.queue); i++ {
		visit(g.queue[i])
	}
	g.queue = g.queue[:0]
}

func (g *graph) reach(n *node) { g.queue = append(g.queue, n) }

func (g *graph) place(f *plan.Function) {
	for i, v := range f.Variables[:len(f.Scope.Params)] {
		if n := g.variables[v]; n != nil && n.escapes == nil {
			v.Lent = true
			f.Borrows |= 1 << i
		}
	}
	if f.Placement == plan.Inlined || f.Placement == plan.Fused {
		return
	}
	n := g.closures[f]
	if n.escapes != nil {
		f.Why = n.escapes
		if f.Promises&plan.NoEscape != 0 {
			g.Broken = append(g.Broken, brokenNoEscape(f))
		}
		return
	}
	if f.Holder != nil {
		n, f.Holder.Lent = g.variables[f.Holder], true
	}
	f.Placement, f.Why = plan.Frame, &plan.Reason{At: f.Site.Node.Pos(), Text: f.Scope.Name + " is only called"}
	if n.lent {
		f.Placement, f.Why.Text = plan.Borrowed, f.Scope.Name+" is lent only to callees that are expected just to call it"
	}
}

// brokenNoEscape points at the last step of the path that lies in the closure's maker.
func brokenNoEscape(f *plan.Function) plan.BrokenPromise {
	var path []string
	at := f.Why.At
	for r := f.Why; r != nil; r = r.Next {
		path = append(path, fmt.Sprintf("%s (line %d)", r.Text, r.At.Line))
		if contains(f.Maker.Scope.Node.Pos(), r.At) {
			at = r.At
		}
	}
	return plan.BrokenPromise{
		Promise: plan.NoEscape, Function: f, At: at,
		Message: fmt.Sprintf("'%s' is declared @no_escape but may outlive its maker: %s", f.Scope.Name, strings.Join(path, "; ")),
	}
}
