package lower

import (
	"slices"

	"github.com/coil/coil/internal/syntax"
)

// value emits the part of e that runs up to its last suspension. It returns what remains, not yet
// lowered, which must be used before the next suspension.
func (m *machine) value(e expr) expr {
	if !suspends(e) {
		return e
	}
	switch e := e.(type) {
	case *syntax.Yield:
		yielded := none()
		if e.Value != nil {
			yielded = m.value(e.Value)
		}
		m.pause(m.method("suspend", yielded), "resume_at")
		return name(m.sent)
	case *syntax.YieldFrom:
		m.delegate(m.delegateOf(m.value(e.Value)))
		return name(m.sent)
	case *syntax.Await:
		m.delegate(call(m.helper("awaitable"), m.value(e.Value)))
		return name(m.sent)
	case *syntax.BoolOp:
		if slices.ContainsFunc(operands(e)[1:], placeSuspends) {
			return m.shortCircuit(e, m.value)
		}
	case *syntax.IfExp:
		if suspends(e.Body) || suspends(e.Else) {
			result := m.newSlot("value")
			set := func(e expr) func() { return func() { m.emit(assign(result, m.value(e))) } }
			m.choose(m.condition(e.Test), set(e.Body), set(e.Else))
			return result
		}
	case *syntax.Compare:
		if slices.ContainsFunc(operands(e)[2:], placeSuspends) {
			result := m.newSlot("value")
			m.chain(result, m.keep(m.value(e.Left)), e.Ops, e.Comparators)
			return result
		}
	case *syntax.ListComp, *syntax.SetComp, *syntax.DictComp:
		return m.comprehension(e)
	case *syntax.TemplateStr:
		m.refuse(e, "a suspension inside a t-string")
	}
	m.hoist(e)
	return e
}

func (m *machine) delegate(inner expr) { m.pause(m.method("delegate", inner), "resume_at") }

// delegateOf starts a yield from. Only a generator that types.coroutine marks may delegate to a coroutine.
func (m *machine) delegateOf(iterable expr) expr {
	if !m.coroutines && len(m.iterableCoroutines) == 0 {
		return call(m.helper("iter"), iterable)
	}
	start := call(m.helper("delegate_of"), iterable)
	if m.iterableCoroutines[m.fn.Scope.Node] {
		withKeyword(start, "in_coroutine", constant(true))
	}
	return start
}

// condition is value for an expression of which only the truth matters. Each operand is tested once.
func (m *machine) condition(e expr) expr {
	switch e := e.(type) {
	case *syntax.BoolOp:
		if slices.ContainsFunc(operands(e)[1:], placeSuspends) {
			return m.shortCircuit(e, func(operand expr) expr { return call(m.helper("bool"), m.condition(operand)) })
		}
	case *syntax.UnaryOp:
		if e.Op == syntax.Not {
			return not(m.condition(e.Operand))
		}
	}
	return m.value(e)
}

func (m *machine) shortCircuit(e *syntax.BoolOp, evaluate func(expr) expr) expr {
	result := m.newSlot("value")
	goOn := result
	if e.Op == syntax.Or {
		goOn = not(result)
	}
	var from func(values []expr)
	from = func(values []expr) {
		if m.emit(assign(result, evaluate(values[0]))); len(values) > 1 {
			m.choose(goOn, func() { from(values[1:]) }, nil)
		}
	}
	from(e.Values)
	return result
}

func (m *machine) chain(result, left expr, ops []syntax.CmpOperator, rest []expr) {
	right := m.save(m.value(rest[0]))
	if m.emit(assign(result, compare(left, ops[0], right))); len(rest) > 1 {
		m.choose(result, func() { m.chain(result, right, ops[1:], rest[1:]) }, nil)
	}
}

// comprehension turns one that awaits into loops, with its variables in the state record.
func (m *machine) comprehension(e expr) expr {
	clauses, results := comprehensionParts(e)
	first := clauses[0]
	iterable := first.Iter
	release := m.needsRelease(iterable)
	if first.Iter = m.value(iterable); !suspends(e) {
		return e
	}
	items, _ := m.startLoop(first.Iter, first.Async)
	result, own := m.newSlot("result"), m.Scopes.Of(e)
	empty, add := expr(&syntax.Dict{}), ""
	if is[*syntax.ListComp](e) {
		empty, add = list(), "append"
	} else if is[*syntax.SetComp](e) {
		empty, add = call(m.helper("set")), "add"
	}
	m.put(assign(result, empty))
	for _, v := range own.Vars {
		if m.homes[v] = m.newSlot(field(v.Name)); m.isCell(v) {
			m.put(assign(m.homes[v], m.newCell(v)))
		}
	}
	m.within(own, func() {
		m.clauses(clauses, items, release, func() {
			if add != "" {
				m.emit(do(call(attr(result, add), m.value(*results[0]))))
				return
			}
			key := m.keep(m.value(*results[0]))
			m.emit(assign(&syntax.Subscript{Value: result, Slice: key}, m.value(*results[1])))
		})
	})
	return result
}

// hoist takes the suspensions out of the operands of n, and keeps each operand that precedes one.
func (m *machine) hoist(n syntax.Node) {
	places := operands(n)
	last := len(places) - 1
	for last >= 0 && !placeSuspends(places[last]) {
		last--
	}
	for i, place := range places[:last+1] {
		if *place = m.value(*place); i == last {
			break
		}
		if c, ok := n.(*syntax.Call); ok && len(c.Args) == 1 && place == &c.Args[0] && is[*syntax.Starred](*place) {
			m.keepOperands(*place) // a call iterates over a lone *args last of all
		} else if isSpread(n, place) {
			*place = m.save(&syntax.Dict{Keys: []expr{nil}, Values: []expr{*place}})
		} else {
			*place = m.keep(*place)
		}
	}
}

// isSpread reports whether an operand of n follows **.
func isSpread(n syntax.Node, place *expr) bool {
	var keywords []*syntax.Keyword
	switch n := n.(type) {
	case *syntax.Dict:
		for i := range n.Keys {
			if place == &n.Values[i] {
				return n.Keys[i] == nil
			}
		}
	case *syntax.Call:
		keywords = n.Keywords
	case *syntax.ClassDef:
		keywords = n.Keywords
	}
	return slices.ContainsFunc(keywords, func(k *syntax.Keyword) bool { return k.Name == "" && place == &k.Value })
}

// keep evaluates e now, and returns an expression that has the same value after a suspension.
func (m *machine) keep(e expr) expr {
	switch e := e.(type) {
	case nil, *syntax.Constant:
		return e
	case *syntax.Name:
		if m.isSteady(e) {
			return e
		}
	case *syntax.Starred:
		return &syntax.Starred{Value: m.save(list(e))}
	case *syntax.FormattedValue:
		return &syntax.FormattedValue{Value: m.save(&syntax.JoinedStr{Values: []expr{e}})}
	case *syntax.Slice:
		m.keepOperands(e)
		return e
	case *syntax.Tuple:
		if slices.ContainsFunc(e.Elts, func(element expr) bool { return is[*syntax.Slice](element) }) {
			m.keepOperands(e)
			return e
		}
	}
	return m.save(e)
}

func (m *machine) keepOperands(n syntax.Node) {
	for _, place := range operands(n) {
		*place = m.keep(*place)
	}
}

func (m *machine) save(e expr) expr {
	slot := m.newSlot("value")
	m.emit(assign(slot, e))
	return slot
}

// isSteady reports whether a name surely has a value, which nothing can change during one expression.
func (m *machine) isSteady(e *syntax.Name) bool {
	if isGenerated(e) {
		return false
	}
	if v := m.scope.Lookup(e.ID).Var; v != nil {
		facts := m.VariableOf[v]
		return !m.isCell(v) && !facts.Volatile && !facts.MayBeUnbound
	}
	return e.ID == "print" && m.isBuiltin(e)
}

// discard evaluates what remains of an expression statement.
func (m *machine) discard(e expr) {
	if id, ok := e.(*syntax.Name); !ok || id.ID != m.sent {
		m.emit(do(e))
	}
}

// suspendingSimple lowers a statement that has no block of this function's.
func (m *machine) suspendingSimple(s stmt) {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		m.discard(m.value(s.Value))
	case *syntax.Assign:
		value := m.value(s.Value)
		if !slices.ContainsFunc(operands(s)[1:], placeSuspends) {
			m.emit(&syntax.Assign{Targets: s.Targets, Value: value})
			return
		}
		value = m.save(value)
		for _, target := range s.Targets {
			m.assignTo(target, value)
		}
	case *syntax.AnnAssign:
		if s.Value == nil {
			m.hoist(s.Target)
			m.keepOperands(s.Target)
		} else {
			m.assignTo(s.Target, m.value(s.Value))
		}
	case *syntax.AugAssign:
		m.augmented(s)
	case *syntax.Delete:
		m.delete(s.Targets)
	default:
		m.hoist(s)
		m.simple(s)
	}
}

func (m *machine) assignTo(target, value expr) {
	if !suspends(target) {
		m.emit(assign(target, value))
		return
	}
	if !is[*syntax.Tuple](target) && !is[*syntax.List](target) {
		value = m.save(value)
		m.hoist(target)
		m.emit(assign(target, value))
		return
	}
	var parts, slots []expr
	for _, place := range operands(target) {
		part, slot := *place, m.newSlot("value")
		if *place = slot; is[*syntax.Starred](part) {
			part, *place = part.(*syntax.Starred).Value, &syntax.Starred{Value: slot}
		}
		parts, slots = append(parts, part), append(slots, slot)
	}
	m.emit(assign(target, value))
	for i, part := range parts {
		m.assignTo(part, slots[i])
	}
}

func (m *machine) augmented(s *syntax.AugAssign) {
	m.hoist(s.Target)
	if id, ok := s.Target.(*syntax.Name); ok && m.isSteady(id) || !suspends(s.Value) {
		m.emit(&syntax.AugAssign{Target: s.Target, Op: s.Op, Value: m.value(s.Value)})
		return
	}
	// The target is both read and written, so it is lowered here, once.
	m.keepOperands(s.Target)
	target, current := m.expr(s.Target), m.newSlot("value")
	m.put(assign(current, target))
	m.emit(&syntax.AugAssign{Target: current, Op: s.Op, Value: m.value(s.Value)})
	m.put(assign(target, current))
}

func (m *machine) delete(targets []expr) {
	for _, target := range targets {
		switch target := target.(type) {
		case *syntax.Tuple:
			m.delete(target.Elts)
		case *syntax.List:
			m.delete(target.Elts)
		default:
			m.hoist(target)
			m.emit(remove(target))
		}
	}
}
