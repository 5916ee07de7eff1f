package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/keeps"
	"github.com/coil/coil/internal/syntax"
)

// This file says where a generator with clean-up is closed if it is dropped unfinished. The VM decides that as
// it runs, in vm/escape.go; these are its rules, applied to the source. Where they need a fact that only the
// run has, such as what a foreign function does, the answer says so.

// A Closing is the fate of the generator that one call makes.
type Closing struct {
	Position
	By   string `json:"by"`   // byOwner, byCollection or byEither
	Text string `json:"text"` // when it is closed, or why that is left to a collection
	Why  []Step `json:"why,omitempty"`
}

const (
	byOwner      = "owner"
	byEither     = "either"
	byCollection = "collection"
)

// A fate is where following a reference ends. With no by, the reference is returned from its function.
type fate struct {
	by, text string
	at       syntax.Node
	path     []Step
}

// A follower follows references through one file.
type follower struct {
	*plan.Plan
	source    Source
	parent    map[syntax.Node]syntax.Node
	calls     map[*plan.Function][]*syntax.Call
	methods   map[string][]*plan.Function
	following map[any]bool // the variables and functions on the present path
	budget    int          // of steps for one call, since paths multiply
}

const followBudget = 2000

func newFollower(p *plan.Plan, source Source) *follower {
	w := &follower{
		Plan: p, source: source, parent: map[syntax.Node]syntax.Node{}, calls: map[*plan.Function][]*syntax.Call{},
		methods: map[string][]*plan.Function{}, following: map[any]bool{},
	}
	for _, f := range p.Functions {
		if f.Scope.Kind == scope.Function && f.Maker.Scope.Kind == scope.Class {
			w.methods[f.Scope.Name] = append(w.methods[f.Scope.Name], f)
		}
	}
	syntax.Inspect(p.Tree, func(n syntax.Node) bool {
		syntax.Children(n, func(child syntax.Node) { w.parent[child] = n })
		if call, ok := n.(*syntax.Call); ok {
			if f := w.callee(call); f != nil {
				w.calls[f] = append(w.calls[f], call)
			}
		}
		return true
	})
	return w
}

// scopeOf returns the scope in which n is evaluated.
func (w *follower) scopeOf(n syntax.Node) *scope.Scope {
	for inner := syntax.Node(nil); w.parent[n] != nil; inner, n = n, w.parent[n] {
		outside := false
		switch parent := w.parent[n].(type) {
		case *syntax.FunctionDef, *syntax.ClassDef:
			_, inBody := n.(syntax.Stmt)
			outside = !inBody
		case *syntax.Lambda:
			outside = n != syntax.Node(parent.Body)
		default:
			clause, ok := n.(*syntax.Comprehension)
			outside = ok && inner == syntax.Node(clause.Iter) && isFirstClause(parent, clause)
		}
		if s := w.Scopes.Of(w.parent[n]); s != nil && !outside {
			return s
		}
	}
	return w.Scopes.Module
}

func isFirstClause(comprehension syntax.Node, clause *syntax.Comprehension) (first bool) {
	seen := false
	syntax.Children(comprehension, func(child syntax.Node) {
		if c, ok := child.(*syntax.Comprehension); ok && !seen {
			seen, first = true, c == clause
		}
	})
	return first
}

// callee returns the function of this file that a call plainly names, or nil. A method is known by its name
// alone, if only one class has it, and it is called on self or is a generator.
func (w *follower) callee(call *syntax.Call) *plan.Function {
	switch e := call.Func.(type) {
	case *syntax.Name:
		ref := w.scopeOf(call).Lookup(e.ID)
		if ref.Var != nil {
			if v := w.VariableOf[ref.Var]; v != nil {
				return v.Definition()
			}
		} else if bindings := w.Globals[ref.Name]; len(bindings) == 1 {
			return bindings[0].Function
		}
	case *syntax.Attribute:
		receiver, _ := e.Value.(*syntax.Name)
		if named := w.methods[e.Attr]; len(named) == 1 && !named[0].Decorated && w.Imported(e.Value, w.scopeOf(call)) == "" &&
			(named[0].Scope.Generator || receiver != nil && receiver.ID == "self") {
			return named[0]
		}
	}
	return nil
}

// nativeName returns the name by which package keeps would know a callee, and whether that is surely native.
func (w *follower) nativeName(e syntax.Expr, in *scope.Scope) (name string, native bool) {
	module, member, _ := strings.Cut(w.Imported(e, in), ".")
	if slices.Contains([]string{"builtins", "itertools", "collections", "math", "functools"}, module) {
		return member, module != "collections" && module != "functools"
	}
	switch e := e.(type) {
	case *syntax.Name:
		if w.IsBuiltin(e, in) {
			return e.ID, true
		}
	case *syntax.Attribute:
		if _, literal := e.Value.(*syntax.Constant); literal {
			return "str." + e.Attr, true
		}
		if owner, native := w.nativeName(e.Value, in); owner != "" {
			return owner + "." + e.Attr, native
		}
	}
	return "", false
}

// closings covers each call of f in the file, and each call of a function that returns its result.
func (w *follower) closings(f *plan.Function) (list []Closing) {
	w.following[f] = true
	defer delete(w.following, f)
	for _, call := range w.calls[f] {
		w.budget = followBudget
		end := w.follow(call)
		if returner := w.FunctionOf[w.scopeOf(end.at).Frame]; end.by == "" && w.following[returner] {
			continue
		} else if end.by == "" && len(w.calls[returner]) > 0 && len(w.following) < 4 {
			list = append(list, w.closings(returner)...)
			continue
		} else if end.by == "" {
			end.by, end.text = byEither, "by the caller of "+returner.Scope.Name+", to which it is returned"
		}
		slices.Reverse(end.path)
		list = append(list, Closing{w.source.Position(call.Span), end.by, end.text, end.path})
	}
	return list
}

// via notes a step on the way to a fate. The steps are gathered from the last.
func (w *follower) via(at syntax.Node, text string, end fate) fate {
	end.path = append(end.path, Step{w.source.Position(at.Pos()), text})
	return end
}

func (w *follower) ends(by string, at syntax.Node, format string, args ...any) fate {
	return fate{by: by, at: at, text: fmt.Sprintf(format, args...) + fmt.Sprintf(" (line %d)", at.Pos().Line)}
}

// follow returns the fate of the reference that is the value of e.
func (w *follower) follow(e syntax.Node) fate {
	if w.budget--; w.budget < 0 {
		return w.ends(byEither, e, "by its last owner, unless something keeps it: it has too many uses to follow")
	}
	switch parent := w.parent[e].(type) {
	case *syntax.For:
		return w.ends(byOwner, parent, "when the loop is left")
	case *syntax.Comprehension:
		whole := w.parent[parent]
		if _, lazy := whole.(*syntax.GeneratorExp); lazy && e == syntax.Node(parent.Iter) {
			return w.via(whole, "a generator expression holds it", w.follow(whole))
		}
		return w.ends(byOwner, whole, "when the comprehension ends")
	case *syntax.Call:
		return w.argument(parent, slices.Index(parent.Args, e.(syntax.Expr)), "")
	case *syntax.Keyword:
		if call, ok := w.parent[parent].(*syntax.Call); ok {
			return w.argument(call, -1, parent.Name)
		}
	case *syntax.Attribute:
		return w.member(parent)
	case *syntax.Assign:
		end := w.assigned(parent.Targets[0])
		for _, target := range parent.Targets[1:] {
			end = worse(end, w.assigned(target))
		}
		return end
	case *syntax.AnnAssign:
		return w.assigned(parent.Target)
	case *syntax.NamedExpr:
		return worse(w.assigned(parent.Target), w.follow(parent))
	case *syntax.IfExp:
		if e == syntax.Node(parent.Test) {
			return w.ends(byOwner, parent, "after the test")
		}
		return w.follow(parent)
	case *syntax.BoolOp:
		return w.follow(parent)
	case *syntax.Compare:
		last := len(parent.Ops) - 1
		if op := parent.Ops[last]; last == 0 && (op == syntax.Is || op == syntax.IsNot || op >= syntax.In && e != syntax.Node(parent.Left)) {
			return w.ends(byOwner, parent, "after the test")
		}
		return w.ends(byCollection, parent, "it is compared with another object")
	case *syntax.If, *syntax.While, *syntax.Assert, *syntax.UnaryOp:
		return w.ends(byOwner, parent, "after the test")
	case *syntax.ExprStmt, *syntax.Await, *syntax.Starred:
		return w.ends(byOwner, parent, "when the expression has been evaluated")
	case *syntax.YieldFrom:
		return w.ends(byOwner, parent, "with the generator that delegates to it")
	case *syntax.Return, *syntax.Lambda:
		if s := w.scopeOf(e); s.Generator || s.Coroutine {
			return w.ends(byCollection, e, "it is the result of a generator or coroutine")
		}
		return fate{at: e}
	case *syntax.Yield:
		return w.ends(byCollection, parent, "it is yielded")
	}
	return w.ends(byCollection, e, "it is put into another object")
}

// worse returns the fate that says less about when, or else the first.
func worse(a, b fate) fate {
	order := []string{byOwner, "", byEither, byCollection}
	if slices.Index(order, b.by) > slices.Index(order, a.by) {
		return b
	}
	return a
}

func (w *follower) member(attribute *syntax.Attribute) fate {
	call, _ := w.parent[attribute].(*syntax.Call)
	switch called := call != nil && call.Func == syntax.Expr(attribute); {
	case called && (keeps.MakesAwaitable(attribute.Attr) || attribute.Attr == "__iter__" || attribute.Attr == "__aiter__"):
		return w.follow(call)
	case called:
		return w.ends(byOwner, call, "when %s returns", attribute.Attr)
	case strings.HasPrefix(attribute.Attr, "gi_") || strings.HasPrefix(attribute.Attr, "ag_") || strings.HasSuffix(attribute.Attr, "name__"):
		return w.ends(byOwner, attribute, "when %s has been read", attribute.Attr)
	}
	return w.ends(byCollection, attribute, "the bound method %s holds it", attribute.Attr)
}

func (w *follower) assigned(target syntax.Expr) fate {
	switch target := target.(type) {
	case *syntax.Tuple, *syntax.List:
		return w.ends(byOwner, target, "when it has been unpacked")
	case *syntax.Name:
		v := w.VariableOf[w.scopeOf(target).Lookup(target.ID).Var]
		if v == nil {
			return w.ends(byCollection, target, "%s is not a local variable", target.ID)
		}
		end := w.held(v, target)
		if end.by == byOwner {
			return w.ends(byOwner, target, "when %s ends, or %s is rebound or deleted", v.Owner.Scope.Name, v.Name)
		}
		return w.via(target, v.Name+" holds it", end)
	}
	return w.ends(byCollection, target, "it is stored in %s", syntax.Unparse(target))
}

// held returns the worst fate among the uses of a variable.
func (w *follower) held(v *plan.Variable, at syntax.Node) fate {
	end := fate{by: byOwner, at: at}
	switch {
	case v.Owner.KeepsLocals:
		return w.ends(byEither, at, "with %s, unless that is looked up by name", v.Name)
	case w.following[v]:
		return end
	}
	w.following[v] = true
	defer delete(w.following, v)
	for _, use := range v.Uses {
		if use.In != v.Owner {
			return w.ends(byCollection, use.Node, "%s captures %s", use.In.Scope.Name, v.Name)
		}
		if end = worse(end, w.follow(use.Node)); w.budget < 0 {
			break
		}
	}
	return end
}

// argument follows the argument of a call that has an index, or else a keyword.
func (w *follower) argument(call *syntax.Call, index int, keyword string) fate {
	written := syntax.Unparse(call.Func)
	if plan.Spreads(call) {
		return w.ends(byCollection, call, "it is passed to %s beside * or **", written)
	}
	if f := w.callee(call); f != nil {
		return w.parameter(call, f, index, keyword)
	}
	name, native := w.nativeName(call.Func, w.scopeOf(call))
	self := 0
	if attribute, ok := call.Func.(*syntax.Attribute); ok {
		if _, literal := attribute.Value.(*syntax.Constant); literal || attribute.Attr == "from_iterable" {
			self = 1
		}
	}
	use := keeps.MayBeKept
	if index >= 0 {
		use = keeps.Argument(name, self+index, self+len(call.Args))
	}
	switch {
	case use == keeps.Consumed, index == 0 && slices.Contains([]string{"type", "id", "callable"}, name):
		return w.ends(byOwner, call, "when %s returns", written)
	case use == keeps.Wrapped:
		return w.via(call, "the result of "+written+" holds it", w.follow(call))
	case native && name != "isinstance":
		return w.ends(byCollection, call, "it is passed to %s, which may keep it", written)
	}
	return w.ends(byEither, call, "by its last owner, unless %s keeps it", written)
}

func (w *follower) parameter(call *syntax.Call, f *plan.Function, index int, keyword string) fate {
	args, name := f.Arguments(), f.Scope.Name
	if _, method := call.Func.(*syntax.Attribute); method && index >= 0 {
		index++
	}
	if keyword != "" {
		index = f.ParamIndex(keyword)
	} else if index >= len(args.PosOnly)+len(args.Args) {
		index = -1
	}
	if index < 0 {
		return w.ends(byCollection, call, "it is among the extra arguments of %s", name)
	}
	switch end := w.held(f.Variables[index], call); {
	case end.by == "" || end.by == byOwner && f.Resumable():
		return w.via(call, "the result of "+name+" holds it", w.follow(call))
	case end.by == byOwner:
		return w.ends(byOwner, call, "when %s returns", name)
	default:
		return w.via(call, "it is passed to "+name, end)
	}
}
