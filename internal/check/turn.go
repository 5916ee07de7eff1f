package check

import (
	"slices"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// A turn asks whether a closure is still held when one turn of a loop ends.
//
// The heap is not the same thing: list(map(lambda x: x * i, xs)) puts a closure there and drops it at
// once. So the closure is followed from its recorded uses to a place that visibly keeps it.
type turn struct {
	*file
	loop     syntax.Node
	frame    *plan.Function // that runs the loop
	result   carrier        // what calling the closure gives
	offHeap  bool           // the compiler found that no callee keeps it
	followed map[followed]bool
}

// A carrier is a kind of value that holds the closure.
type carrier uint8

const (
	none     carrier = iota
	closure          // itself
	callable         // a function that wraps it
	lazy             // an iterator, a coroutine or an instance: callees mostly finish with these
	box              // a list, tuple, set or dict
)

type followed struct {
	read syntax.Node
	as   carrier
}

// The work, and the recursion, for one closure are bounded. Past these, nothing is reported.
const (
	maxFollowed = 100 // reads
	maxBindings = 64  // of one name
)

func keptAt(at syntax.Node, text string) *plan.Reason { return &plan.Reason{At: at.Pos(), Text: text} }

// keptDefinition returns where the function or class that is made in the loop is kept, or nil.
// It works on a copy of t, since what it notes holds for that definition alone.
func (t turn) keptDefinition(made *plan.Function) *plan.Reason {
	t.offHeap = made.Placement != plan.Heap
	switch n := made.Site.Node.(type) {
	case *syntax.GeneratorExp:
		return t.kept(n, lazy)
	case *syntax.ClassDef:
		t.result = lazy
		return t.keptByName(n.Name, n, made.Site.Scope, closure)
	case *syntax.FunctionDef:
		for _, d := range n.Decorators {
			if t.Promises[d] == 0 && !t.onlyWraps(d, made.Site.Scope) {
				return keptAt(d, "is passed to a decorator")
			}
		}
		return t.keptByName(n.Name, n, made.Site.Scope, closure)
	}
	return t.kept(made.Site.Node, closure)
}

// kept returns where the value of e is kept past the turn, or nil.
func (t *turn) kept(e syntax.Node, as carrier) *plan.Reason {
	is := func(other syntax.Expr) bool { return e == syntax.Node(other) }
	switch parent := t.parent[e].(type) {
	case *syntax.Call:
		if !is(parent.Func) {
			return t.keptByCallee(parent, e, as)
		}
		if as == closure && t.result != none {
			return t.kept(parent, t.result)
		}
	case *syntax.Keyword:
		if call, ok := t.parent[parent].(*syntax.Call); ok {
			return t.keptByCallee(call, parent, as)
		}
	case *syntax.List, *syntax.Tuple, *syntax.Set, *syntax.Dict:
		return t.kept(parent, box)
	case *syntax.ListComp, *syntax.SetComp, *syntax.DictComp, *syntax.GeneratorExp:
		if parent.Pos() != t.loop.Pos() {
			return t.kept(parent, box)
		}
		if _, isLazy := parent.(*syntax.GeneratorExp); !isLazy || !isIteration(t.parent[parent]) {
			return keptAt(e, "is collected")
		}
	case *syntax.Comprehension:
		if outer, isLazy := t.parent[parent].(*syntax.GeneratorExp); isLazy && is(parent.Iter) && syntax.Node(outer) != t.loop {
			return t.kept(outer, lazy)
		}
	case *syntax.IfExp:
		if !is(parent.Test) {
			return t.kept(parent, as)
		}
	case *syntax.BoolOp:
		return t.kept(parent, as)
	case *syntax.BinOp:
		return t.kept(parent, as)
	case *syntax.Yield:
		if as != lazy {
			return keptAt(e, "is yielded")
		}
	case *syntax.AugAssign:
		if as == box && is(parent.Value) {
			return t.keptByTarget(parent.Target, as)
		}
	case *syntax.AnnAssign:
		return t.keptByTarget(parent.Target, as)
	case *syntax.NamedExpr:
		if kept := t.keptByTarget(parent.Target, as); kept != nil {
			return kept
		}
		return t.kept(parent, as)
	case *syntax.Assign:
		for _, target := range parent.Targets {
			if kept := t.keptByTarget(target, as); kept != nil {
				return kept
			}
		}
	}
	return nil
}

func isIteration(n syntax.Node) bool {
	switch n.(type) {
	case *syntax.For, *syntax.Comprehension:
		return true
	}
	return false
}

func (t *turn) keptByTarget(target syntax.Expr, as carrier) *plan.Reason {
	switch target := target.(type) {
	case *syntax.Name:
		return t.keptByName(target.ID, target, t.scopeOf[target], as)
	case *syntax.Attribute:
		return t.keptIn(target.Value, target, "is stored in "+syntax.Unparse(target))
	case *syntax.Subscript:
		if _, drains := target.Slice.(*syntax.Slice); !drains || as == box {
			return t.keptIn(target.Value, target, "is stored in "+syntax.Unparse(target.Value))
		}
	}
	return nil
}

// keptIn returns where a closure that was put into an object is kept. That is there, unless the
// object is a display that each turn makes anew.
func (t *turn) keptIn(object syntax.Expr, at syntax.Node, text string) *plan.Reason {
	name, ok := object.(*syntax.Name)
	if !ok {
		return keptAt(at, text)
	}
	if v, bindings := t.lookup(name.ID, t.scopeOf[name]); len(bindings) == 1 && (v == nil || !v.Param) {
		if assign, ok := t.parent[bindings[0].Node].(*syntax.Assign); ok && t.contains(t.loop, assign) {
			switch assign.Value.(type) {
			case *syntax.List, *syntax.Dict, *syntax.Set:
				return t.keptByName(name.ID, bindings[0].Node, t.scopeOf[name], box)
			}
		}
	}
	return keptAt(at, text)
}

// keptByName follows the reads of a name that binding gives the closure to.
func (t *turn) keptByName(name string, binding syntax.Node, in *scope.Scope, as carrier) *plan.Reason {
	statement := t.statement(binding)
	_, bindings := t.lookup(name, in)
	if len(bindings) > maxBindings || len(t.followed) > maxFollowed {
		return nil
	}
	for _, read := range t.reads(name, in) {
		if len(t.followed) > maxFollowed {
			break
		}
		if t.followed[followed{read, as}] || read.Before(t.loop.Pos()) {
			continue
		}
		t.followed[followed{read, as}] = true
		user, inLoop := t.FunctionOf[t.scopeOf[read].Frame], t.contains(t.loop, read)
		var kept *plan.Reason
		switch {
		case t.isReplaced(read, statement, bindings):
		case !inLoop:
			// What the last turn left is up to date, unless that turn skipped the binding.
			if t.parent[statement] != t.loop && user == t.frame {
				kept = keptAt(read, "is used after the loop")
			}
		case user != t.frame && user.Placement != plan.Fused:
			for user.Maker != nil && user.Maker != t.frame {
				user = user.Maker
			}
			if user.Maker != nil && user.Site.Node != binding && !t.contains(statement, read) {
				kept = t.keptDefinition(user)
			} else if _, isDef := statement.(*syntax.FunctionDef); !isDef && user.Site.Parent != syntax.Node(statement) {
				kept = t.kept(read, as)
			}
		case read.Before(statement.Pos()) || t.contains(statement, read):
			kept = keptAt(read, "is used in a later turn")
		default:
			kept = t.kept(read, as)
		}
		if kept != nil {
			return kept
		}
	}
	return nil
}

// isReplaced reports whether, on the way from statement to a read, the name is bound again for sure.
func (t *turn) isReplaced(read *syntax.Name, statement syntax.Stmt, bindings []plan.Binding) bool {
	return slices.ContainsFunc(bindings, func(b plan.Binding) bool {
		other := t.statement(b.Node)
		if other == nil || other == statement || !other.Pos().Before(read.Span) {
			return false
		}
		around := t.parent[other]
		if _, isFor := other.(*syntax.For); isFor {
			around = other
		} else if t.contains(other, read) {
			return false
		}
		between := statement.Pos().Before(other.Pos()) || read.Before(statement.Pos()) || t.contains(statement, read)
		return between && t.contains(around, read) && (t.contains(t.loop, other) || !t.contains(t.loop, read))
	})
}
