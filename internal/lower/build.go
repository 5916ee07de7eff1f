package lower

import "github.com/coil/coil/internal/syntax"

// Constructors of generated nodes. Unparse ignores whether an expression is read or written, so a
// generated one serves as both, and may be used in several places.

type (
	expr = syntax.Expr
	stmt = syntax.Stmt
)

func name(id string) *syntax.Name            { return &syntax.Name{ID: id} }
func constant(value any) *syntax.Constant    { return &syntax.Constant{Value: value} }
func none() expr                             { return constant(syntax.None{}) }
func attr(value expr, field string) expr     { return &syntax.Attribute{Value: value, Attr: field} }
func tuple(elements ...expr) expr            { return &syntax.Tuple{Elts: elements} }
func list(elements ...expr) expr             { return &syntax.List{Elts: elements} }
func not(operand expr) expr                  { return &syntax.UnaryOp{Op: syntax.Not, Operand: operand} }
func do(value expr) stmt                     { return &syntax.ExprStmt{Value: value} }
func assign(target, value expr) stmt         { return &syntax.Assign{Targets: []expr{target}, Value: value} }
func remove(target expr) stmt                { return &syntax.Delete{Targets: []expr{target}} }
func give(value expr) stmt                   { return &syntax.Return{Value: value} }
func isGenerated(n syntax.Node) bool         { return n.Pos().Line == 0 }
func call(f expr, args ...expr) *syntax.Call { return &syntax.Call{Func: f, Args: args} }

func compare(left expr, op syntax.CmpOperator, right expr) expr {
	return &syntax.Compare{Left: left, Ops: []syntax.CmpOperator{op}, Comparators: []expr{right}}
}

// withKeyword adds a keyword argument to c.
func withKeyword(c *syntax.Call, keyword string, value expr) *syntax.Call {
	c.Keywords = append(c.Keywords, &syntax.Keyword{Name: keyword, Value: value})
	return c
}

// verbatim is a statement that prints as the given text.
func verbatim(text string) stmt { return do(name(text)) }

func parameters(names ...string) *syntax.Arguments {
	args := &syntax.Arguments{}
	for _, id := range names {
		args.Args = append(args.Args, &syntax.Arg{Name: id})
	}
	return args
}

func is[T syntax.Node](n syntax.Node) bool {
	_, ok := n.(T)
	return ok
}

// contains reports whether n, or any node inside it, passes the test.
func contains(n syntax.Node, test func(syntax.Node) bool) (found bool) {
	syntax.Inspect(n, func(n syntax.Node) bool {
		found = found || test(n)
		return !found
	})
	return found
}
