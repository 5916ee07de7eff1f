package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// exhaustedGenerator reports an iterator that is used again after something has run through it to its end.
func (f file) exhaustedGenerator() {
	for _, function := range f.Functions {
		for _, v := range function.Variables {
			if v.Scope == function.Scope {
				f.checkIterator(localVariable(v))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.Globals)) {
		f.checkIterator(f.global(name))
	}
	f.iteratorArguments()
	f.sharedIterators()
}

const keepItemsAdvice = "keep its items, with list(...) where it is made, or make it again"

// usedUp says what a consumption has done to an iterator.
func (f file) usedUp(name string, first consumption) string {
	if !first.drains {
		return fmt.Sprintf("'%s' is an iterator, and the search on line %d has already taken some or all of its items", name, first.read.Line)
	}
	return fmt.Sprintf("'%s' is an iterator, and line %d has already run through it, so it has no items left", name, first.read.Line)
}

func inSourceOrder(a, b consumption) int { return plan.CompareStarts(a.read.Span, b.read.Span) }

func (f file) checkIterator(v variable) {
	f.refuel()
	isCandidate := func(b plan.Binding) bool {
		value := f.assigned(b.Node)
		return is[*syntax.Call](value) || is[*syntax.GeneratorExp](value) || is[*syntax.Name](value) || is[*syntax.WithItem](f.parent(b.Node)) || f.isGroup(b.Node)
	}
	if !slices.ContainsFunc(v.bindings, isCandidate) && (!v.isParam() || v.owner.Arguments() == nil || v.owner.Arguments().All()[v.local.Index].Annotation == nil) {
		return
	}
	for _, r := range f.reuses(v, f.holdsIterator) {
		message := f.usedUp(v.name, r.first)
		if r.first == r.again {
			message = fmt.Sprintf("'%s' is an iterator that is made once, outside the loop, so the first turn uses it up for the others", v.name)
		}
		advice := keepItemsAdvice
		if isTextFile(f.meaning(r.first.read)) {
			message = strings.NewReplacer("an iterator", "a file", "no items", "nothing").Replace(message)
			advice = fmt.Sprintf("keep what was read, or go back with '%s.seek(0)'", v.name)
		}
		if f.variableOf(r.again.read).name != v.name {
			message = fmt.Sprintf("'%s' takes its items from '%s'; %s", r.again.read.ID, v.name, message)
		}
		f.report(r.again.read, ExhaustedGenerator, message, advice, f.keepItems(v, r.first.read)...)
	}
}

// iteratorArguments reports an iterator that is passed to a function which runs through that parameter twice.
func (f file) iteratorArguments() {
	for _, call := range f.calls {
		for i, argument := range call.Args {
			f.refuel()
			if !is[*syntax.GeneratorExp](argument) && !is[*syntax.Call](argument) && !is[*syntax.Name](argument) || !f.isIterator(argument) {
				continue
			}
			callee := f.meaning(call.Func)
			param := f.parameterAt(callee, call, i)
			if param == nil || len(param.Bindings) > 0 || f.isErrorExpected(call) {
				continue
			}
			inner, v := f.in(callee.module), localVariable(param)
			if slices.ContainsFunc(inner.reads(v), inner.isInspected) || inner.isOneShot(inner.meaningOfParam(param)) {
				continue
			}
			for _, r := range inner.reuses(v, func(*syntax.Name) bool { return true }) {
				if !inner.isConditional(r.first.read, nil) && !inner.isConditional(r.again.read, nil) {
					f.report(argument, ExhaustedGenerator, fmt.Sprintf("this is an iterator, and %s() runs through '%s' more than once (its line %d), "+
						"so it finds no items the second time", brief(call.Func), param.Name, r.again.read.Line), "pass a list", f.collectNow(argument, "Pass a list")...)
				}
			}
		}
	}
}

// isInspected reports whether a read asks what kind of thing a value is.
func (f file) isInspected(read *syntax.Name) bool {
	call, ok := f.parent(read).(*syntax.Call)
	return is[*syntax.Attribute](f.parent(read)) || ok && (knownFunctions()[lastName(call.Func)].does == ignores || lastName(call.Func) == "iter")
}

// parameterAt returns the plain parameter that a positional argument goes to, or nil.
func (f file) parameterAt(callee meaning, call *syntax.Call, position int) *plan.Variable {
	if callee.kind != aFunction || callee.veiled || slices.ContainsFunc(call.Args[:position], isStarred) {
		return nil
	}
	if param, h := parameterFor(callee, slot{position: position}, hold{kind: iterator}); h.kind == iterator {
		return param
	}
	return nil
}

// isOneShot reports whether a value can be run through only once.
func (f file) isOneShot(m meaning) bool {
	maker, _ := strings.CutSuffix(m.externalName(), "()")
	return m.kind == aGenerator || maker != m.name && maker != "itertools.cycle" && (knownFunctions()[maker].does == adapts || libraryIterators.has(maker) || iteratorTypes.has(maker))
}

func (f file) isIterator(e syntax.Expr) bool {
	if name, ok := e.(*syntax.Name); ok {
		return f.variableOf(name).owner == f.frameOf(name) && f.holdsIterator(name) && !isTextFile(f.meaning(name))
	}
	call, ok := e.(*syntax.Call)
	if ok && len(call.Args) > 0 && f.isRewindable(call) {
		return false
	}
	return f.isOneShot(f.meaning(e))
}

// isRewindable reports whether a call makes an iterator that may go on after its end: iter(read, sentinel), or a reader over a file.
func (f file) isRewindable(call *syntax.Call) bool {
	if lastName(call.Func) == "iter" && len(call.Args) == 2 {
		return true
	}
	source, ok := call.Args[0].(*syntax.Name)
	return ok && slices.ContainsFunc(f.reads(f.variableOf(source)), func(read *syntax.Name) bool {
		method, ok := f.parent(read).(*syntax.Attribute)
		return f.spend() && ok && method.Attr == "seek"
	})
}

func isTextFile(m meaning) bool { return m == outside("open()") }

// holdsIterator reports whether whatever a read may find is an iterator.
func (f file) holdsIterator(read *syntax.Name) bool {
	if !f.descend() {
		return false
	}
	defer f.ascend()
	v := f.variableOf(read)
	if isTextFile(f.meaning(read)) { // it is one, unless anything else has a chance to seek in it
		return all(f.reads(v), func(read *syntax.Name) bool {
			c := f.consumptionOf(read)
			return c.by != nil && !is[*syntax.While](f.loopAround(read, nil)) && (!is[*syntax.Call](c.by) || f.meaning(c.by.(*syntax.Call).Func).kind != aFunction)
		})
	}
	bindings, argument := f.reaching(read)
	if argument && !f.isOneShot(f.meaningOfParam(v.local)) {
		return false
	}
	return (argument || len(bindings) > 0) && all(bindings, func(b plan.Binding) bool { return f.isIterator(f.assigned(b.Node)) || f.isGroup(b.Node) })
}

// isGroup reports whether a target is the second of "for key, group in groupby(...)".
func (f file) isGroup(target syntax.Node) bool {
	pair, ok := f.parent(target).(*syntax.Tuple)
	if !ok || len(pair.Elts) != 2 || pair.Elts[1] != target {
		return false
	}
	var groups syntax.Expr
	switch loop := f.parent(pair).(type) {
	case *syntax.For:
		groups = loop.Iter
	case *syntax.Comprehension:
		groups = loop.Iter
	}
	return f.meaning(groups) == outside("itertools.groupby()")
}

// A reuse is a consumption that comes after one that leaves nothing. In a loop, they may be the same.
type reuse struct{ first, again consumption }

// reuses returns the reuses of a variable in its own frame, given a test of whether a read finds an iterator.
func (f file) reuses(v variable, findsIterator func(*syntax.Name) bool) (found []reuse) {
	reads := f.reads(v)
	if len(v.bindings) > maxBindings || len(reads) > maxBindings || slices.ContainsFunc(v.bindings, func(b plan.Binding) bool { return b.In != v.owner }) {
		return nil
	}
	if len(reads) == 0 || len(reads) == 1 && f.loopAround(reads[0], nil) == nil {
		return nil
	}
	var uses []consumption
	for _, read := range reads {
		if f.runsWith(read, v.owner) && f.mayConsume(read) && findsIterator(read) {
			if c := f.consumptionOf(read); c.by != nil && (c.read == read || len(v.bindings) < 2) {
				uses = append(uses, c)
			} else if result, ok := f.parent(read).(*syntax.Return); ok { // the caller will want its items
				uses = append(uses, consumption{read: read, by: result})
			}
		}
	}
	slices.SortFunc(uses, inSourceOrder)
	for _, again := range uses {
		if f.expectsNothing(again) {
			continue
		}
		if i := slices.IndexFunc(uses, func(first consumption) bool { return f.exhausts(v, first, again) }); i >= 0 {
			found = append(found, reuse{uses[i], again})
		}
	}
	return found
}

// mayConsume is a quick test that spares most reads the search for their meaning.
func (m *module) mayConsume(read *syntax.Name) bool {
	switch parent := m.parent(read).(type) {
	case *syntax.Call:
		return parent.Func != read
	case *syntax.Attribute:
		return readsAll.has(parent.Attr)
	case *syntax.Return, *syntax.For, *syntax.Comprehension, *syntax.Starred, *syntax.YieldFrom, *syntax.Compare, *syntax.Assign, *syntax.AugAssign:
		return true
	}
	return false
}

// runsWith reports whether a read is made by a frame, or by a generator expression that is consumed on the spot.
func (f file) runsWith(read syntax.Node, frame *plan.Function) bool {
	inner := f.frameOf(read)
	if inner == frame {
		return true
	}
	e, ok := inner.Scope.Node.(*syntax.GeneratorExp)
	return ok && f.consumerOf(e).by != nil && f.consumerOf(e).read == nil && f.runsWith(e, frame)
}

// exhausts reports whether a consumption may leave nothing for another.
func (f file) exhausts(v variable, first, again consumption) bool {
	if first == again {
		return f.isRepeated(v, first)
	}
	if !first.drains && (!again.drains || !f.isSearch(first)) || f.isDeliberate(first) || f.contains(first.by, again.read) {
		return false
	}
	// Two conditions may exclude each other, and next() knows what to do at the end.
	if f.isConditional(first.read, again.read) && (f.isConditional(again.read, first.read) || !again.drains) {
		return false
	}
	g := f.graphOf(v.owner)
	if g == nil || f.stepOf(g, first.read) == f.stepOf(g, again.read) {
		return first.read.Before(again.read.Span) && !f.isConditional(first.read, again.read)
	}
	return first.read.Before(again.read.Span) && f.leadsTo(v, first, again)
}

// isSearch reports whether a consumption is by any(), all() or "in". These take items too: to do that on purpose, people call iter().
func (f file) isSearch(c consumption) bool {
	call, isCall := c.by.(*syntax.Call)
	searches := is[*syntax.Compare](c.by) || isCall && (isName(call.Func, "any") || isName(call.Func, "all"))
	return searches && f.meaning(c.read) != outside("iter()") && !isTextFile(f.meaning(c.read))
}

// isRepeated reports whether a loop makes a consumption on each turn, with the same iterator.
func (f file) isRepeated(v variable, c consumption) bool {
	loop := f.loopAround(c.read, nil)
	if loop == nil || f.isDeliberate(c) || f.isLoopedOver(v, loop) ||
		slices.ContainsFunc(v.bindings, func(b plan.Binding) bool { return f.contains(loop, b.Node) }) {
		return false
	}
	// A search with "in" eats the iterator too. To do that on purpose, people call iter().
	if !c.drains && (!is[*syntax.Compare](c.by) || f.meaning(c.read) == outside("iter()")) {
		return false
	}
	if clausesOf(loop) != nil {
		return true
	}
	isInnerLoop := is[*syntax.For](c.by) || is[*syntax.Comprehension](c.by) || is[*syntax.Compare](c.by)
	return (!f.isConditional(c.read, loop) || isInnerLoop) && f.leadsTo(v, c, c)
}

// isLoopedOver reports whether a loop takes its own items from v, so that it ends once v is drained.
func (f file) isLoopedOver(v variable, loop syntax.Node) bool {
	return slices.ContainsFunc(f.reads(v), func(read *syntax.Name) bool {
		c := f.consumptionOf(read)
		return c.by == loop || clausesOf(loop) != nil && read == clausesOf(loop)[0].Iter || !c.drains && is[*syntax.Call](c.by) && f.contains(loop, read)
	})
}

// leadsTo reports whether control can go from the end of one consumption to another, with v not rebound.
func (f file) leadsTo(v variable, first, again consumption) (leads bool) {
	g := f.graphOf(v.owner)
	start, goal, binds := f.stepOf(g, first.read), f.stepOf(g, again.read), f.bindingSteps(g, v.bindings)
	if start == nil || binds[start] {
		return false
	}
	if loop, ok := first.by.(*syntax.For); ok {
		if start = g.done[loop]; slices.ContainsFunc(v.bindings, func(b plan.Binding) bool { return f.contains(loop, b.Node) }) {
			return false
		}
	}
	f.search(start, forwards, func(s *step) bool {
		leads = leads || s == goal
		return !leads && !binds[s]
	})
	return leads
}

// isDeliberate reports whether a branch takes the items so that the code after it gets none: it drops them, or yields them itself.
func (f file) isDeliberate(c consumption) bool {
	loop, isLoop := c.by.(*syntax.For)
	statement := f.statement(c.read)
	yields := is[*syntax.ExprStmt](statement) && (has(statement, is[*syntax.Yield]) || has(statement, is[*syntax.YieldFrom]))
	isIdle := yields || isLoop && is[*syntax.Pass](loop.Body[0]) ||
		is[*syntax.Call](c.by) && is[*syntax.ExprStmt](f.parent(c.by)) && makesContainer.has(lastName(c.by.(*syntax.Call).Func))
	return isIdle && f.isConditional(c.read, nil) || f.isErrorExpected(c.read)
}

// expectsNothing reports whether a consumption is a test that the iterator is used up, or is ready for that.
func (f file) expectsNothing(c consumption) bool {
	if call, ok := c.by.(*syntax.Call); ok && strings.HasSuffix(lastName(call.Func), "next") {
		try, inTry := f.parent(f.statement(call)).(*syntax.Try)
		if len(call.Args) > 1 || inTry && len(try.Handlers) > 0 {
			return true
		}
	}
	isEmpty := func(e syntax.Expr) bool {
		constant, ok := e.(*syntax.Constant)
		return ok && (constant.Value == int64(0) || constant.Value == "") || !ok && isEmptyOrConstant(e)
	}
	for n := c.by; is[syntax.Expr](n) || is[*syntax.Comprehension](n); n = f.parent(n) {
		switch parent := f.parent(n).(type) {
		case *syntax.Compare:
			return isEmpty(parent.Left) || isEmpty(parent.Comparators[0]) && parent.Ops[0] == syntax.Eq && is[*syntax.Assert](f.statement(n))
		case *syntax.UnaryOp:
			return is[*syntax.Assert](f.parent(parent))
		case *syntax.Call:
			if name := lastName(parent.Func); strings.HasPrefix(name, "assert") {
				return name == "assertFalse" || slices.ContainsFunc(parent.Args, isEmpty)
			}
		}
	}
	return f.isErrorExpected(c.read)
}
