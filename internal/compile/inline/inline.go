// Package inline chooses the bodies that are compiled into their maker's frame: small local closures
// that are only called, and generator expressions that feed a known builtin.
//
// Invariant: nothing can observe that such a function was never made. Its name is bound once and
// only called, with arguments that fit, by code that runs in the maker's frame.
//
//	def f(a):
//	    def twice(x): return x + x   # inlined
//	    return sum(n * a for n in range(twice(a))) # fused
//
// A function that is made captures all that its source does, so a closure that it calls stays.
package inline

import (
	"slices"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// Sizes are in tree nodes, with inlined callees expanded.
const (
	maxSize   = 200 // of one inlined body
	maxGrowth = 400 // that the copies after the first may add
)

// Decide sets the placements Inlined and Fused.
func Decide(p *plan.Plan) {
	// A closure that is sure to be bound when its callers are made comes before them.
	expansion := map[*plan.Function]int{}
	for _, f := range p.Functions {
		switch {
		case f.Scope.Kind == scope.GeneratorExp:
			fuse(p, f)
		case f.Holder != nil:
			size := f.Size + expansion[f]
			if f.NotInline = obstacle(p, f, size); f.NotInline == nil {
				f.Placement = plan.Inlined
				for _, use := range f.Holder.Uses {
					expansion[use.In] += size
				}
			}
		}
	}
	for i := len(p.Functions) - 1; i >= 0; i-- {
		if f := p.Functions[i]; f.Placement == plan.Inlined {
			confirm(f)
		}
	}
}

// confirm keeps f inlined only if all that capture it are.
func confirm(f *plan.Function) {
	for _, user := range f.Holder.Capturers {
		if user.Placement != plan.Inlined {
			f.Placement = plan.Heap
			f.NotInline = &plan.Reason{At: user.Site.Node.Pos(), Text: "it is used by " + user.Scope.Name + ", which is not inlined"}
			return
		}
	}
	f.Why = &plan.Reason{At: f.Site.Node.Pos(), Text: f.Holder.Name + " is small and only called"}
}

// obstacle returns what keeps f from being inlined, or nil.
func obstacle(p *plan.Plan, f *plan.Function, size int) *plan.Reason {
	v, args := f.Holder, f.Arguments()
	text := ""
	switch {
	case f.Resumable():
		text = "it can be suspended"
	case v.Definition() != f:
		text = v.Name + " is bound more than once"
	case v.Unbinds:
		text = v.Name + " can lose its value"
	case v.CapturedUnbound && slices.Contains(f.Captures, v):
		text = "it is recursive"
	case v.CapturedUnbound:
		text = "it may be captured before it is defined"
	case f.KeepsLocals || f.ReadsFrame || f.Maker.KeepsLocals:
		text = inspection(f)
	case f.Makes > 0:
		text = "it makes closures of its own"
	case f.Handles:
		text = "it has a try or with statement"
	case args.VarArg != nil || args.KwArg != nil:
		text = "it takes *args or **kwargs"
	case !literals(args.Defaults) || !literals(args.KwDefaults):
		text = "a default is not a literal"
	case size > maxSize || size*(len(v.Uses)-1) > maxGrowth || len(f.Scope.Params) > plan.MaxParams:
		text = "it is too large"
	}
	if text != "" {
		return &plan.Reason{At: f.Site.Node.Pos(), Text: text}
	}
	for _, use := range v.Uses {
		call := use.Call()
		switch {
		case call == nil:
			text = v.Name + " is used other than by a call"
		case p.Unbound[use.Node.(*syntax.Name)]:
			text = v.Name + " may be unbound at a call"
		case Bind(f, call) == nil:
			text = "a call's arguments do not plainly fit"
		default:
			continue
		}
		return &plan.Reason{At: use.Node.Pos(), Text: text}
	}
	return nil
}

// inspection says how the frame of f, or of its maker, can be looked at.
func inspection(f *plan.Function) string {
	switch {
	case f.ReadsFrame:
		return "it uses super() or looks at the call stack"
	case f.KeepsLocals:
		return "its variables can be read by name, as by locals or eval"
	}
	return "the variables of " + f.Maker.Scope.Name + " can be read by name, as by locals or eval"
}

func literals(defaults []syntax.Expr) bool {
	for _, e := range defaults {
		if _, ok := e.(*syntax.Constant); !ok && e != nil {
			return false
		}
	}
	return true
}

// An Argument gives one parameter its value.
type Argument struct {
	Param int
	Value syntax.Expr
}

// Bind matches a call with f's parameters: the arguments in the order of evaluation, then the
// defaults. It returns nil if the call spreads or would raise a TypeError.
func Bind(f *plan.Function, call *syntax.Call) []Argument {
	args := f.Arguments()
	positional := len(args.PosOnly) + len(args.Args)
	if plan.Spreads(call) || len(call.Args) > positional {
		return nil
	}
	given := make([]bool, positional+len(args.KwOnly))
	bound := make([]Argument, 0, len(given))
	for i, arg := range call.Args {
		given[i] = true
		bound = append(bound, Argument{i, arg})
	}
	for _, k := range call.Keywords {
		i := f.ParamIndex(k.Name)
		if i < 0 || given[i] {
			return nil
		}
		given[i] = true
		bound = append(bound, Argument{i, k.Value})
	}
	for i := range given {
		switch firstDefault := positional - len(args.Defaults); {
		case given[i]:
		case i >= positional && args.KwDefaults[i-positional] != nil:
			bound = append(bound, Argument{i, args.KwDefaults[i-positional]})
		case i >= firstDefault && i < positional:
			bound = append(bound, Argument{i, args.Defaults[i-firstDefault]})
		default:
			return nil
		}
	}
	return bound
}
