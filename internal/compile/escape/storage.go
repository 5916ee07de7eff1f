package escape

import (
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// store decides where a variable is kept, once its capturers are placed.
func store(v *plan.Variable) {
	if !v.Captured || v.ByValue {
		return
	}
	var made, onHeap []*plan.Function
	for _, user := range v.Capturers {
		if user.Placement != plan.Inlined {
			made = append(made, user)
		}
		if user.Placement == plan.Heap {
			onHeap = append(onHeap, user)
		}
	}
	cell := func(at syntax.Node, text string, next *plan.Reason) {
		v.Storage, v.WhyStorage = plan.Cell, &plan.Reason{At: at.Pos(), Text: text, Next: next}
	}
	switch {
	case len(onHeap) > 0:
		user := onHeap[0]
		cell(user.Site.Node, v.Name+" is shared with "+user.Scope.Name+", which is on the heap", user.Why)
		if len(onHeap) == 1 && canHost(user, v) {
			v.Host, user.Hosts = user, v
		}
	case v.Scope.Kind == scope.Class:
		cell(v.Scope.Node, v.Name+" is set by the class", nil)
	case len(made) == 0:
	case v.Owner.Resumable():
		cell(made[0].Site.Node, v.Name+" is shared, and the frame of "+v.Owner.Scope.Name+" moves when it is suspended", nil)
	case v.Repeats:
		cell(v.Scope.Node, "each run of the comprehension needs its own "+v.Name, nil)
	default:
		v.Storage = plan.Shared
	}
}

// canHost reports whether v's cell and the closure f come to be in pairs, so that one allocation serves.
func canHost(f *plan.Function, v *plan.Variable) bool {
	return f.Hosts == nil && f.Arguments() != nil && f.Maker.Scope == v.Scope && f.Maker.Arguments() != nil &&
		f.Site.Loop == nil && !f.InFinally
}

// forwards reports whether f uses its *args and **kwargs only to end the arguments of calls.
func forwards(f *plan.Function) bool {
	args := f.Arguments()
	if args == nil || args.VarArg == nil && args.KwArg == nil || f.Resumable() || f.KeepsLocals {
		return false
	}
	named := len(args.PosOnly) + len(args.Args) + len(args.KwOnly)
	uses := 0
	for _, v := range f.Variables[named:len(f.Scope.Params)] {
		if v.Captured || len(v.Bindings) > 0 {
			return false
		}
		uses += len(v.Uses)
	}
	if uses == 0 {
		return false
	}
	// Inner functions do not see the two, so a name counts only if it is one of their uses.
	own := map[syntax.Node]*plan.Variable{}
	for _, v := range f.Variables[named:len(f.Scope.Params)] {
		for _, use := range v.Uses {
			own[use.Node] = v
		}
	}
	var rest, options *plan.Variable
	if args.VarArg != nil {
		rest = f.Variables[named]
	}
	if args.KwArg != nil {
		options = f.Variables[len(f.Scope.Params)-1]
	}
	syntax.Inspect(f.Scope.Node, func(n syntax.Node) bool {
		call, ok := n.(*syntax.Call)
		if !ok {
			return true
		}
		_, star, keywords, ok := plan.Forwarded(call)
		if ok && (star == nil || rest != nil && own[star] == rest) && (keywords == nil || options != nil && own[keywords] == options) {
			for _, name := range [...]*syntax.Name{star, keywords} {
				if name != nil {
					uses--
				}
			}
		}
		return true
	})
	return uses == 0
}
