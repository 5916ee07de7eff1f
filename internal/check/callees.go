package check

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// What the functions and methods of these names are expected to do with an argument. Any other callee
// is expected to keep a function, unless it is a key, and to use up an iterator.
const (
	// They are done with it when they return.
	finishers = "all any bool callable dump dumps format id isinstance join len load loads max min next print raises reduce repeat " +
		"repr run run_in_executor run_until_complete sort sorted str sub subn sum timeit to_thread type wait_for"
	// Their result holds it.
	wrappers    = "by_value cache classmethod cmp_to_key partial partialmethod property staticmethod"
	lazyCallees = "accumulate batched chain compress cycle defaultdict dropwhile enumerate filter filterfalse from_iterable groupby " +
		"islice iter map pairwise starmap takewhile tee zip zip_longest"
	// They run a coroutine later, whether or not their result is kept.
	schedulers = "create_task ensure_future"
	collectors = "deque dict frozenset list set tuple"
	// They store it, be it even an iterator; and they store its items.
	keepers = "add append appendleft heappush insert put put_nowait setattr setdefault"
	mergers = "extend extendleft update"
)

func hasWord(words, word string) bool { return slices.Contains(strings.Fields(words), word) }

func lastName(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.ID
	case *syntax.Attribute:
		return e.Attr
	}
	return ""
}

// keptByCallee returns where an argument, an expression or a Keyword, is kept.
func (t *turn) keptByCallee(call *syntax.Call, argument syntax.Node, as carrier) *plan.Reason {
	if as == closure && t.offHeap {
		return nil
	}
	passed := "is passed to " + syntax.Unparse(call.Func)
	if callee, implicit := t.callee(call); callee != nil {
		i := implicit + slices.IndexFunc(call.Args, func(e syntax.Expr) bool { return syntax.Node(e) == argument })
		if k, ok := argument.(*syntax.Keyword); ok {
			i = callee.ParamIndex(k.Name)
		}
		if callee.Resumable() {
			return t.kept(call, lazy)
		}
		if i >= 0 && i < len(callee.Scope.Params) && !t.visiblyKeeps(callee.Variables[i]) {
			return nil
		}
	}
	name := lastName(call.Func)
	switch {
	case hasWord(wrappers, name):
		return t.kept(call, max(as, callable))
	case hasWord(lazyCallees, name):
		return t.kept(call, lazy)
	case hasWord(schedulers, name):
		if _, dropped := t.parent[call].(*syntax.ExprStmt); dropped {
			return keptAt(argument, passed)
		}
		return t.kept(call, lazy)
	case hasWord(collectors, name):
		if as != lazy {
			return t.kept(call, box)
		}
	case hasWord(keepers, name), as == box && hasWord(mergers, name):
		if method, ok := call.Func.(*syntax.Attribute); ok {
			return t.keptIn(method.Value, argument, passed)
		}
		return keptAt(argument, passed)
	case as == lazy, hasWord(finishers, name), strings.HasPrefix(name, "assert"):
	default:
		if k, ok := argument.(*syntax.Keyword); !ok || k.Name != "key" {
			return keptAt(argument, passed)
		}
	}
	return nil
}

// visiblyKeeps reports whether a parameter has a use besides being called, looped over or given to a finisher.
func (t *turn) visiblyKeeps(param *plan.Variable) bool {
	return !param.Lent && slices.ContainsFunc(param.Uses, func(use plan.Site) bool {
		call, _ := use.Parent.(*syntax.Call)
		finished := use.Tested || use.Call() != nil || isIteration(use.Parent) || call != nil && hasWord(finishers, lastName(call.Func))
		return !finished || use.In != param.Owner && use.In.Placement == plan.Heap
	})
}

func (t *turn) onlyWraps(decorator syntax.Expr, in *scope.Scope) bool {
	if call, ok := decorator.(*syntax.Call); ok {
		decorator = call.Func
	}
	module, _, _ := strings.Cut(t.Imported(decorator, in), ".")
	return hasWord("closures functools contextlib typing", module)
}
