package check

import (
	"fmt"

	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// unusedResults reports the generators and coroutines that are made and never run.
func (f *file) unusedResults() {
	for _, call := range f.calls {
		callee, _ := f.callee(call)
		statement, dropped := f.parent[call].(*syntax.ExprStmt)
		dropped = dropped && !expectsError(f.parent[statement])
		switch {
		case callee != nil && callee.Scope.Generator:
			if dropped {
				name := syntax.Unparse(call.Func)
				fix := fmt.Sprintf("loop over it with 'for', or write 'yield from %s(...)' inside another generator", name)
				if callee.Scope.Coroutine {
					fix = "loop over it with 'async for'"
				}
				f.report(call, DiscardedGenerator, name+"() only makes a generator, which is thrown away, so its body never runs", fix)
			}
		case callee != nil && callee.Scope.Coroutine, isLibraryCoroutine(f.Imported(call.Func, f.scopeOf[call])):
			if dropped || f.needsResult(call) {
				name := syntax.Unparse(call.Func)
				fix := fmt.Sprintf("write 'await %s(...)'", name)
				if !isAsync(f.scopeOf[call]) {
					fix = fmt.Sprintf("run it with 'asyncio.run(%s(...))', or await it inside an 'async def'", name)
				}
				f.report(call, MissingAwait, name+"() only makes a coroutine, which is not awaited, so its body never runs", fix)
			}
		}
	}
	for _, g := range f.Functions {
		if _, dropped := g.Site.Parent.(*syntax.ExprStmt); dropped && g.Scope.Kind == scope.GeneratorExp {
			f.report(g.Site.Node, DiscardedGenerator, "this generator expression is thrown away, so its body never runs", "write a 'for' statement")
		}
	}
}

// expectsError reports whether n is a test's "with raises(...)", whose call is there to be refused.
func expectsError(n syntax.Node) bool {
	if with, ok := n.(*syntax.With); ok {
		call, ok := with.Items[0].Context.(*syntax.Call)
		return ok && hasWord("raises assertRaises assertRaisesRegex", lastName(call.Func))
	}
	return false
}

func isAsync(s *scope.Scope) bool {
	for s.Kind == scope.Comprehension || s.Kind == scope.GeneratorExp {
		s = s.Parent
	}
	return s.Coroutine
}

func isLibraryCoroutine(name string) bool {
	switch name {
	case "asyncio.sleep", "asyncio.wait", "asyncio.wait_for", "asyncio.to_thread":
		return true
	}
	return false
}

// needsResult reports whether a call is used in a way that makes no sense for a coroutine.
func (f *file) needsResult(call *syntax.Call) bool {
	is := func(e syntax.Expr) bool { return e == syntax.Expr(call) }
	switch parent := f.parent[call].(type) {
	case *syntax.If, *syntax.While, *syntax.UnaryOp, *syntax.BinOp, *syntax.For, *syntax.Comprehension, *syntax.Subscript, *syntax.WithItem:
		return true
	case *syntax.Assert:
		return is(parent.Test)
	case *syntax.IfExp:
		return is(parent.Test)
	}
	return false
}
