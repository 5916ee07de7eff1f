package check

import (
	"cmp"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// A consumption is a read of a variable that takes items from its value.
type consumption struct {
	read   *syntax.Name // of the variable, or of another that has it or an adapter of it
	by     syntax.Node  // the loop, clause, call or operator that takes them
	drains bool         // when it is over, no item is left
}

func (f file) consumptionOf(read *syntax.Name) consumption {
	c := f.consumerOf(read)
	c.read = cmp.Or(c.read, read)
	return c
}

// consumerOf returns what takes items from the value of e. Its by is nil if nothing is known to.
func (f file) consumerOf(e syntax.Expr) consumption {
	switch parent := f.parent(e).(type) {
	case *syntax.For:
		return consumption{by: parent, drains: !breaksOut(parent)}
	case *syntax.Comprehension:
		if e != parent.Iter {
			break
		}
		if lazy, ok := f.parent(parent).(*syntax.GeneratorExp); ok {
			return f.throughAdapter(lazy, true)
		}
		return consumption{by: parent, drains: true}
	case *syntax.Starred, *syntax.YieldFrom:
		return consumption{by: parent, drains: true}
	case *syntax.Assign:
		if is[*syntax.Tuple](parent.Targets[0]) || is[*syntax.List](parent.Targets[0]) {
			return consumption{by: parent, drains: true}
		}
		if name, ok := parent.Targets[0].(*syntax.Name); ok {
			return f.throughVariable(name)
		}
	case *syntax.AugAssign:
		if e == parent.Value {
			return consumption{by: parent, drains: true}
		}
	case *syntax.Compare:
		if op := parent.Ops[0]; e == parent.Comparators[0] && (op == syntax.In || op == syntax.NotIn) {
			return consumption{by: parent}
		}
	case *syntax.Attribute:
		if call, ok := f.parent(parent).(*syntax.Call); ok && call.Func == parent && readsAll.has(parent.Attr) && len(call.Args)+len(call.Keywords) == 0 {
			return consumption{by: call, drains: true}
		}
	case *syntax.Call:
		if position := indexOf(parent.Args, e); position >= 0 {
			return f.consumingCall(parent, position)
		}
	}
	return consumption{}
}

// throughVariable returns the consumption of a variable that is bound once and read once.
func (f file) throughVariable(target *syntax.Name) consumption {
	v := f.variableOf(target)
	if len(v.bindings) != 1 || v.isParam() || !f.descend() {
		return consumption{}
	}
	defer f.ascend()
	if reads := f.reads(v); len(reads) == 1 && f.frameOf(reads[0]) == f.frameOf(target) {
		if c := f.consumptionOf(reads[0]); c.by != nil {
			return c
		}
	}
	return consumption{}
}

// throughAdapter returns the consumption of what an iterator takes its items from.
func (f file) throughAdapter(adapter syntax.Expr, takesAll bool) consumption {
	c := f.consumerOf(adapter)
	return consumption{read: c.read, by: cmp.Or(c.by, syntax.Node(adapter)), drains: c.drains && takesAll}
}

func (f file) consumingCall(call *syntax.Call, position int) consumption {
	callee := f.meaning(call.Func)
	if known := knownFunctions()[callee.externalName()]; known.iterates(position, len(call.Args)) {
		if known.does == adapts {
			return f.throughAdapter(call, !known.partly && (callee.name != "map" || len(call.Args) == 2))
		}
		return consumption{by: call, drains: !known.partly}
	}
	if callee == outside("json.load") && position == 0 {
		return consumption{by: call, drains: true}
	}
	if is[*syntax.Attribute](call.Func) && drainsItems.has(lastName(call.Func)) && callee.kind != aFunction && position == len(call.Args)-1 {
		return consumption{by: call, drains: true}
	}
	param := f.parameterAt(callee, call, position)
	if param == nil || len(param.Bindings) > 0 {
		return consumption{}
	}
	c := f.in(callee.module).consumptionOfParam(param)
	switch {
	case c.by == nil:
		return c
	case callee.definition.Scope.Generator:
		return f.throughAdapter(call, c.drains)
	}
	return consumption{by: call, drains: c.drains && (!callee.definition.Scope.Coroutine || is[*syntax.Await](f.parent(call)))}
}

// consumptionOfParam returns what every call of a function does with a parameter.
func (f file) consumptionOfParam(param *plan.Variable) consumption {
	c, known := f.consumptions[param]
	if known || !f.descend() {
		return c
	}
	defer f.ascend()
	f.consumptions[param] = c
	for _, read := range f.reads(localVariable(param)) {
		if f.frameOf(read) == param.Owner && !f.isConditional(read, nil) {
			if c = f.consumptionOf(read); c.by != nil {
				eachStatement(bodyOf(param.Owner), func(s syntax.Stmt) { // it may return before the end
					c.drains = c.drains && (!is[*syntax.Return](s) || f.contains(s, read) || !s.Pos().Before(read.Span) && !f.contains(c.by, s))
				})
				break
			}
		}
	}
	f.consumptions[param] = c
	return c
}

// breaksOut reports whether a loop has a break of its own.
func breaksOut(loop *syntax.For) (breaks bool) {
	for _, s := range loop.Body {
		syntax.Inspect(s, func(n syntax.Node) bool {
			breaks = breaks || is[*syntax.Break](n)
			return !is[*syntax.For](n) && !is[*syntax.While](n) && !is[syntax.Expr](n)
		})
	}
	return breaks
}
