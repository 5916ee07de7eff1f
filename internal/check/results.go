package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// unusedResults reports the generators and coroutines that are made and never run.
func (f file) unusedResults() {
	for _, call := range f.calls {
		f.refuel()
		dropped := f.isDropped(call)
		if !dropped && !f.needsResult(call) && !f.isNeverAwaited(call) {
			continue
		}
		switch made := f.meaning(call); {
		case made.kind == aCoroutine, libraryCoroutines.has(strings.TrimSuffix(made.externalName(), "()")):
			if !f.isErrorExpected(call) {
				f.reportCoroutine(call)
			}
		case !dropped || made.indirect || f.isErrorExpected(call):
		case f.makesManager(call):
			f.report(call, DiscardedGenerator, brief(call.Func)+"() only makes a context manager, which is thrown away, so its body never runs", "use it in a 'with' statement")
		case made.kind == aGenerator:
			f.reportGenerator(call, made.definition.Scope.Coroutine)
		case made == outside("map()"), made == outside("filter()"), made == outside("itertools.starmap()"):
			f.report(call, DiscardedGenerator, brief(call.Func)+"() only makes an iterator, which is thrown away, so it calls nothing",
				"write a 'for' statement", f.runToEnd(call)...)
		}
	}
	for _, g := range f.Functions {
		f.refuel()
		if e, ok := g.Site.Node.(*syntax.GeneratorExp); ok && g.Scope.Kind == scope.GeneratorExp && is[*syntax.ExprStmt](g.Site.Parent) && !f.isErrorExpected(e) {
			f.report(e, DiscardedGenerator, "this generator expression is thrown away, so its body never runs", "write a 'for' statement", f.runToEnd(e)...)
		}
	}
}

// isDropped reports whether a statement throws a value away, alone or in a list or tuple.
func (m *module) isDropped(e syntax.Expr) bool {
	switch parent := m.parent(e).(type) {
	case *syntax.ExprStmt:
		return true
	case *syntax.BoolOp:
		return e == parent.Values[len(parent.Values)-1] && m.isDropped(parent)
	case *syntax.IfExp:
		return e != parent.Test && m.isDropped(parent)
	case *syntax.ListComp, *syntax.Tuple:
		return m.isDropped(parent.(syntax.Expr))
	}
	return false
}

// makesManager reports whether a call is of a generator function whose one decorator is @contextmanager.
func (f file) makesManager(call *syntax.Call) bool {
	callee := f.meaning(call.Func)
	return callee.kind == aFunction && callee.definition.Scope.Generator && isContextManager(callee.definition) &&
		len(callee.definition.Scope.Node.(*syntax.FunctionDef).Decorators) == 1
}

func (f file) reportGenerator(call *syntax.Call, async bool) {
	name := brief(call.Func)
	advice, fixes := fmt.Sprintf("loop over it with 'for', or write 'yield from %s(...)' inside another generator", name), f.runToEnd(call)
	if async {
		advice, fixes = "loop over it with 'async for'", nil
	}
	f.report(call, DiscardedGenerator, name+"() only makes a generator, which is thrown away, so its body never runs", advice, fixes...)
}

func (f file) reportCoroutine(call *syntax.Call) {
	name := brief(call.Func)
	advice := fmt.Sprintf("write 'await %s(...)'", name)
	if !isAsync(f.scopeOf(call)) {
		advice = fmt.Sprintf("run it with 'asyncio.run(%s(...))', or await it inside an 'async def'", name)
	}
	f.report(call, MissingAwait, name+"() only makes a coroutine, which is not awaited, so its body never runs", advice, f.await(call)...)
}

// isErrorExpected reports whether n is there to be refused: it is under a test's "with raises(...)", or alone in a try
// that catches TypeError.
func (f file) isErrorExpected(n syntax.Node) bool {
	for s := syntax.Node(f.statement(n)); s != nil && !is[*syntax.FunctionDef](s); s = f.parent(s) {
		switch around := f.parent(s).(type) {
		case *syntax.With:
			if slices.ContainsFunc(around.Items, func(item *syntax.WithItem) bool {
				call, ok := item.Context.(*syntax.Call)
				return ok && expectsError.has(lastName(call.Func))
			}) {
				return true
			}
		case *syntax.Try:
			if len(around.Body) == 1 && s == around.Body[0] && catches(around, "TypeError") {
				return true
			}
		}
	}
	return false
}

func catches(try *syntax.Try, exception string) bool {
	return slices.ContainsFunc(try.Handlers, func(h *syntax.ExceptHandler) bool {
		return h.Type != nil && has(h.Type, func(n syntax.Node) bool { return isName(n, exception) })
	})
}

func isAsync(s *scope.Scope) bool {
	for s.Kind == scope.Comprehension || s.Kind == scope.GeneratorExp {
		s = s.Parent
	}
	return s.Coroutine
}

// needsResult reports whether a value is used in a way that makes no sense for a coroutine.
func (f file) needsResult(e syntax.Expr) bool {
	switch parent := f.parent(e).(type) {
	case *syntax.If, *syntax.While, *syntax.UnaryOp, *syntax.BinOp, *syntax.For, *syntax.Comprehension, *syntax.WithItem,
		*syntax.FormattedValue, *syntax.Starred, *syntax.AugAssign:
		return true
	case *syntax.Subscript:
		return e == parent.Value
	case *syntax.Assert:
		return e == parent.Test
	case *syntax.IfExp:
		return e == parent.Test
	case *syntax.BoolOp:
		return e != parent.Values[len(parent.Values)-1] || f.needsResult(parent)
	case *syntax.Attribute:
		return !coroutineAttributes.has(parent.Attr) && !strings.HasPrefix(parent.Attr, "cr_") && !strings.HasPrefix(parent.Attr, "__")
	case *syntax.Compare:
		return is[*syntax.Constant](parent.Comparators[0]) || parent.Ops[0] != syntax.Is && parent.Ops[0] != syntax.IsNot && is[*syntax.Call](e)
	case *syntax.Assign:
		return is[*syntax.Tuple](parent.Targets[0])
	case *syntax.Call:
		name := lastName(parent.Func)
		return is[*syntax.Name](parent.Func) && takesNoCoroutine.has(name) && f.meaning(parent.Func) == outside(name)
	}
	return false
}

// isNeverAwaited reports whether a call is assigned to a variable of a function, no use of which could run a coroutine.
func (f file) isNeverAwaited(call *syntax.Call) bool {
	var target syntax.Expr
	switch s := f.parent(call).(type) {
	case *syntax.Assign:
		if len(s.Targets) == 1 {
			target = s.Targets[0]
		}
	case *syntax.AnnAssign:
		target = s.Target
	}
	name, ok := target.(*syntax.Name)
	if !ok {
		return false
	}
	v := f.variableOf(name)
	if v.local == nil || v.owner.Scope.Introspects || slices.ContainsFunc(v.bindings, func(b plan.Binding) bool { return is[*syntax.Delete](f.parent(b.Node)) }) {
		return false
	}
	return all(v.local.Uses, func(use plan.Site) bool {
		read, ok := use.Node.(*syntax.Name)
		return ok && f.spend() && f.needsResult(read)
	})
}
