package escape

import (
	"slices"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// maxArguments bounds the search for an argument in its call.
const maxArguments = 64

// argument returns the position of use in a plain call, or -1 and its keyword.
func argument(call *syntax.Call, use plan.Site) (position int, keyword string) {
	if len(call.Args)+len(call.Keywords) > maxArguments || plan.Spreads(call) {
		return -1, ""
	}
	for _, k := range call.Keywords {
		if syntax.Node(k.Value) == use.Node {
			return -1, k.Name
		}
	}
	return slices.Index(call.Args, use.Node.(syntax.Expr)), ""
}

// lendsToBuiltin is the table of builtins and methods that are expected only to call an argument.
func lendsToBuiltin(p *plan.Plan, call *syntax.Call, use plan.Site) bool {
	if position, keyword := argument(call, use); keyword != "key" {
		return position == 0 && p.Imported(call.Func, use.Scope) == "functools.reduce"
	}
	switch callee := call.Func.(type) {
	case *syntax.Name:
		return (callee.ID == "sorted" || callee.ID == "min" || callee.ID == "max") && p.IsBuiltin(callee, use.Scope)
	case *syntax.Attribute:
		return callee.Attr == "sort"
	}
	return false
}

// receiver guesses the parameter, of a function in this file, that an argument is bound to.
func (g *graph) receiver(call *syntax.Call, use plan.Site) *plan.Variable {
	var f *plan.Function
	self := 0
	switch callee := call.Func.(type) {
	case *syntax.Name:
		if ref := use.Scope.Lookup(callee.ID); ref.Var != nil {
			f = g.VariableOf[ref.Var].Definition()
		} else if bindings := g.Globals[ref.Name]; len(bindings) == 1 {
			f = bindings[0].Function
		}
	case *syntax.Attribute:
		f, self = g.Method(callee.Attr), 1
	}
	if f == nil || f.Scope.Late {
		return nil
	}
	i, keyword := argument(call, use)
	if args := f.Arguments(); i >= 0 && i+self < len(args.PosOnly)+len(args.Args) {
		return f.Variables[i+self]
	}
	if i = f.ParamIndex(keyword); i >= 0 {
		return f.Variables[i]
	}
	return nil
}

// lendsToBorrower guesses for a callee in this file whose body is not in the Plan.
func (g *graph) lendsToBorrower(call *syntax.Call, use plan.Site) bool {
	if g.Surroundings == nil || len(g.Surroundings.Borrowers) == 0 {
		return false
	}
	var b plan.Borrower
	switch callee := call.Func.(type) {
	case *syntax.Name:
		if ref := use.Scope.Lookup(callee.ID); ref.Var == nil {
			b = g.Surroundings.Borrowers[plan.Callee{Name: ref.Name}]
		}
	case *syntax.Attribute:
		b = g.Surroundings.Borrowers[plan.Callee{Name: callee.Attr, Method: true}]
		b.Positions >>= 1
	}
	i, keyword := argument(call, use)
	return i >= 0 && b.Positions>>i&1 != 0 || slices.Contains(b.Keywords, keyword)
}

// classifyCalls records how each call of the local closure f is made.
func (g *graph) classifyCalls(f *plan.Function) {
	if f.Holder == nil || f.Holder.Definition() != f {
		return
	}
	obstacle := obstacleToDirectCalls(f)
	for _, use := range f.Holder.Uses {
		node := use.Call()
		if node == nil {
			continue
		}
		call := &plan.Call{Node: node, Callee: f}
		switch {
		case f.Placement == plan.Inlined:
			call.Kind = plan.InlinedCall
		case obstacle != nil:
			call.Why = obstacle
		case len(node.Args) != len(f.Scope.Params) || len(node.Keywords) > 0 || plan.Spreads(node):
			call.Why = &plan.Reason{At: node.Span, Text: "the call does not give exactly one positional argument for each parameter"}
		default:
			call.Kind = plan.Direct
		}
		f.Calls = append(f.Calls, call)
		g.Calls[node] = call
	}
}

// obstacleToDirectCalls returns why no call of f can skip looking at the callee, or nil.
func obstacleToDirectCalls(f *plan.Function) *plan.Reason {
	args, text := f.Arguments(), ""
	switch {
	case f.Placement != plan.Frame:
		text = " can be reached by other code, which could change it"
	case len(f.Scope.Params) != len(args.PosOnly)+len(args.Args):
		text = " has keyword-only parameters, *args or **kwargs"
	case exposed(f.Holder, map[*plan.Variable]bool{}):
		text = " can be reached through a closure that is lent"
	default:
		return nil
	}
	return &plan.Reason{At: f.Site.Node.Pos(), Text: f.Holder.Name + text}
}

// maxExposure bounds the variables that exposed looks at; past it the answer is yes.
const maxExposure = 32

// exposed reports whether a callee that keeps what it was lent could reach v, and change it or the
// function in it, through __closure__. A direct call is then not safe.
func exposed(v *plan.Variable, seen map[*plan.Variable]bool) bool {
	if seen[v] {
		return false
	}
	seen[v] = true
	return len(seen) > maxExposure || slices.ContainsFunc(v.Capturers, func(user *plan.Function) bool {
		return user.Placement != plan.Frame && user.Placement != plan.Inlined || user.Holder != nil && exposed(user.Holder, seen)
	})
}
