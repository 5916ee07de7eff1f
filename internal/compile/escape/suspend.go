package escape

import (
	"slices"
	"sort"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// addSuspensions sends f to the heap if its maker may be suspended while f is still needed, since a
// lent function lasts only until then.
func addSuspensions(n *node, f *plan.Function, tree *syntax.Module) {
	if len(f.Maker.Suspensions) == 0 || n.escapes != nil {
		return
	}
	life, known := syntax.Span{}, false
	if !tree.Built {
		life, known = lifetime(f)
	}
	all := f.Maker.Suspensions
	i, _ := slices.BinarySearchFunc(all, life, plan.CompareStarts)
	if !known || i < len(all) && contains(life, all[i]) {
		n.suspect(fate{plan.Suspended, " may be alive while " + f.Maker.Scope.Name + " is suspended"}, f.Scope.Name, all[i])
	}
}

// lifetime returns code that control enters only by making f, and outside which f is never used.
func lifetime(f *plan.Function) (life syntax.Span, known bool) {
	if f.Holder == nil {
		return f.Site.Parent.Pos(), true
	}
	if f.Holder.Definition() != f {
		return life, false
	}
	for _, user := range f.Holder.Capturers {
		if user != f && user.Holder != nil { // it may be called anywhere
			return life, false
		}
	}
	block := f.Rest[0].Pos().To(f.Rest[len(f.Rest)-1].Pos())
	last := 0
	for _, use := range f.Holder.Uses {
		at := use.Node.Pos()
		if !contains(block, at) {
			return life, false
		}
		last = max(last, sort.Search(len(f.Rest), func(i int) bool { return contains(block.To(f.Rest[i].Pos()), at) }))
	}
	return block.To(f.Rest[last].Pos()), true
}

func contains(outer, inner syntax.Span) bool {
	starts := inner.Line > outer.Line || inner.Line == outer.Line && inner.Col >= outer.Col
	ends := inner.EndLine < outer.EndLine || inner.EndLine == outer.EndLine && inner.EndCol <= outer.EndCol
	return starts && ends
}
