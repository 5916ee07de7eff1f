package lower

import (
	"slices"

	"github.com/coil/coil/internal/syntax"
)

// operands lists, in the order of evaluation, the places of the expressions that n evaluates in its
// own scope. For a compound statement they are those of its head.
func operands(n syntax.Node) []*expr {
	var places []*expr
	add := func(each ...*expr) {
		for _, place := range each {
			if *place != nil {
				places = append(places, place)
			}
		}
	}
	addAll := func(lists ...[]expr) {
		for _, each := range lists {
			for i := range each {
				add(&each[i])
			}
		}
	}
	addKeywords := func(keywords []*syntax.Keyword) {
		for _, k := range keywords {
			add(&k.Value)
		}
	}
	switch n := n.(type) {
	case *syntax.BoolOp:
		addAll(n.Values)
	case *syntax.NamedExpr:
		add(&n.Value)
	case *syntax.BinOp:
		add(&n.Left, &n.Right)
	case *syntax.UnaryOp:
		add(&n.Operand)
	case *syntax.Lambda:
		addAll(n.Args.Defaults, n.Args.KwDefaults)
	case *syntax.IfExp:
		add(&n.Test, &n.Body, &n.Else)
	case *syntax.Dict:
		for i := range n.Keys {
			add(&n.Keys[i], &n.Values[i])
		}
	case *syntax.Set:
		addAll(n.Elts)
	case *syntax.List:
		addAll(n.Elts)
	case *syntax.Tuple:
		addAll(n.Elts)
	case *syntax.ListComp, *syntax.SetComp, *syntax.DictComp, *syntax.GeneratorExp:
		clauses, _ := comprehensionParts(n)
		add(&clauses[0].Iter)
	case *syntax.Await:
		add(&n.Value)
	case *syntax.Yield:
		add(&n.Value)
	case *syntax.YieldFrom:
		add(&n.Value)
	case *syntax.Compare:
		add(&n.Left)
		addAll(n.Comparators)
	case *syntax.Call:
		add(&n.Func)
		addAll(n.Args)
		addKeywords(n.Keywords)
	case *syntax.FormattedValue:
		if add(&n.Value); n.FormatSpec != nil {
			addAll(n.FormatSpec.Values)
		}
	case *syntax.Interpolation:
		if add(&n.Value); n.FormatSpec != nil {
			addAll(n.FormatSpec.Values)
		}
	case *syntax.JoinedStr:
		addAll(n.Values)
	case *syntax.TemplateStr:
		addAll(n.Values)
	case *syntax.Attribute:
		add(&n.Value)
	case *syntax.Subscript:
		add(&n.Value, &n.Slice)
	case *syntax.Starred:
		add(&n.Value)
	case *syntax.Slice:
		add(&n.Lower, &n.Upper, &n.Step)

	case *syntax.FunctionDef:
		addAll(n.Decorators, n.Args.Defaults, n.Args.KwDefaults)
	case *syntax.ClassDef:
		addAll(n.Decorators, n.Bases)
		addKeywords(n.Keywords)
	case *syntax.Return:
		add(&n.Value)
	case *syntax.Delete:
		addAll(n.Targets)
	case *syntax.Assign:
		add(&n.Value)
		addAll(n.Targets)
	case *syntax.AugAssign:
		add(&n.Target, &n.Value)
	case *syntax.AnnAssign:
		add(&n.Value, &n.Target)
	case *syntax.While:
		add(&n.Test)
	case *syntax.If:
		add(&n.Test)
	case *syntax.With:
		for _, item := range n.Items {
			add(&item.Context, &item.Target)
		}
	case *syntax.Match:
		add(&n.Subject)
	case *syntax.Raise:
		add(&n.Exc, &n.Cause)
	case *syntax.Assert:
		add(&n.Test, &n.Msg)
	case *syntax.ExprStmt:
		add(&n.Value)
	}
	return places
}

// comprehensionParts returns the clauses of a comprehension and the places of its element, or of its
// key and value. For any other node it returns nil.
func comprehensionParts(n syntax.Node) ([]*syntax.Comprehension, []*expr) {
	switch n := n.(type) {
	case *syntax.ListComp:
		return n.Generators, []*expr{&n.Elt}
	case *syntax.SetComp:
		return n.Generators, []*expr{&n.Elt}
	case *syntax.GeneratorExp:
		return n.Generators, []*expr{&n.Elt}
	case *syntax.DictComp:
		return n.Generators, []*expr{&n.Key, &n.Value}
	}
	return nil, nil
}

// suspends reports whether running n may suspend the function that it is in.
func suspends(n syntax.Node) (found bool) {
	switch n := n.(type) {
	case nil:
		return false
	case *syntax.Yield, *syntax.YieldFrom, *syntax.Await:
		return true
	case *syntax.For:
		found = n.Async
	case *syntax.With:
		found = n.Async
	case *syntax.Comprehension:
		found = n.Async
	case *syntax.FunctionDef, *syntax.ClassDef, *syntax.Lambda, *syntax.GeneratorExp:
		return slices.ContainsFunc(operands(n), placeSuspends)
	}
	syntax.Children(n, func(child syntax.Node) { found = found || suspends(child) })
	return found
}

func placeSuspends(place *expr) bool { return suspends(*place) }

// jumpsOut reports whether n has a break or continue of a loop around it, or else, if returns count, a return.
func jumpsOut(n syntax.Node, breaks, returns bool) (found bool) {
	inLoop := func(body, orElse []stmt) bool {
		return slices.ContainsFunc(body, func(s stmt) bool { return jumpsOut(s, false, returns) }) ||
			slices.ContainsFunc(orElse, func(s stmt) bool { return jumpsOut(s, breaks, returns) })
	}
	switch n := n.(type) {
	case *syntax.Break, *syntax.Continue:
		return breaks
	case *syntax.Return:
		return returns
	case *syntax.For:
		return inLoop(n.Body, n.Else)
	case *syntax.While:
		return inLoop(n.Body, n.Else)
	case *syntax.FunctionDef, *syntax.ClassDef, expr:
		return false
	}
	syntax.Children(n, func(child syntax.Node) { found = found || jumpsOut(child, breaks, returns) })
	return found
}
