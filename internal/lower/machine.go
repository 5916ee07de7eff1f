package lower

import (
	"slices"

	"github.com/coil/coil/internal/syntax"
)

// A machine builds the step function of one generator or coroutine:
//
//	def f_step(gen, state, sent):
//	    while True:
//	        match gen.at:
//	            case 0: ...
//
// Only a statement that suspends, or jumps out of one that does, is taken apart into cases.
type machine struct {
	*frame
	cases []*label
	out   *[]stmt // where the next statement goes; nil where no code can be reached
	open  []enclosure
}

// A label is one case of the step function.
type label struct {
	number *syntax.Constant // shared by all references, and filled in last
	body   []stmt
	used   bool
	next   *label // where its last jump goes
}

func newLabel() *label { return &label{number: constant(int64(0))} }

func (l *label) reference() expr {
	l.used = true
	return l.number
}

// stateMachine lifts the step function that build describes, and returns the statement that makes
// the generator. The function that holds that statement has received so many variables in an Env.
func (f *frame) stateMachine(received int, build func(*machine)) stmt {
	own := f.fn.Scope
	record := "State"
	if f.cleansUp {
		record = "WatchedState"
	}
	m, state := &machine{frame: f}, call(f.helper(record))
	for _, v := range own.Vars {
		slot := field(v.Name)
		switch {
		case v.Name[0] == '.':
			slot = syntax.Unparse(f.home(v))
			withKeyword(state, slot, name(slot))
		case f.isCell(v):
			withKeyword(state, slot, f.newCell(v))
		case v.Param:
			withKeyword(state, slot, name(v.Name))
		}
		f.homes[v] = m.slot(slot)
	}
	// Type parameters and __class__ may still be Python's own variables here.
	var head []stmt
	if free := slices.DeleteFunc(slices.Clone(own.Free), isImplicit); len(free) > 0 {
		env := expr(name(f.env))
		if len(free) > received {
			env = f.environment(free)
			f.receive(f.env, free)
		}
		withKeyword(state, f.env, env)
		head = append(head, assign(name(f.env), m.slot(f.env)))
	}
	f.moved = true

	first := newLabel()
	first.used = true
	m.start(first)
	build(m)
	m.end(&syntax.Return{})
	step := &syntax.FunctionDef{Name: f.fresh(f.prefix + "step"), Args: parameters(f.gen, f.state, f.sent)}
	step.Body = slices.Concat(f.globalStatement(), head, m.dispatch())
	f.lifted = append(f.lifted, step)
	class, _ := kindOf(own)
	return give(call(f.helper(class), constant(own.Qualname), name(step.Name), state))
}

// dispatch numbers the cases, leaving out those that only jump.
func (m *machine) dispatch() []stmt {
	skipped := map[*label]*label{}
	resolve := func(l *label) *label {
		for skipped[l] != nil {
			l = skipped[l]
		}
		return l
	}
	for i, l := range m.cases {
		onlyJumps := l.next != nil && len(l.body) == 2 && resolve(l.next) != l
		if onlyJumps && (i > 0 || l.next == m.cases[1] && len(l.next.body) > 2) {
			skipped[l] = l.next
		}
	}
	choice := &syntax.Match{Subject: attr(name(m.gen), "at")}
	for _, l := range m.cases {
		if skipped[l] == nil {
			l.number.Value = int64(len(choice.Cases))
			choice.Cases = append(choice.Cases, &syntax.MatchCase{Pattern: &syntax.MatchValue{Value: l.number}, Body: withoutLastContinue(l.body)})
		}
	}
	for l := range skipped {
		l.number.Value = resolve(l).number.Value
	}
	if len(m.cases) == 1 {
		return m.cases[0].body
	}
	return []stmt{&syntax.While{Test: constant(true), Body: []stmt{choice}}}
}

func withoutLastContinue(body []stmt) []stmt {
	if len(body) > 0 {
		switch last := body[len(body)-1].(type) {
		case *syntax.Continue:
			return body[:len(body)-1]
		case *syntax.If:
			last.Body, last.Else = withoutLastContinue(last.Body), withoutLastContinue(last.Else)
		}
	}
	return body
}

func (m *machine) slot(id string) expr { return attr(name(m.state), id) }

func (m *machine) newSlot(base string) expr { return m.slot(m.temporary(base)) }

// put adds statements that are lowered already.
func (m *machine) put(lowered ...stmt) {
	if m.out != nil {
		*m.out = append(*m.out, lowered...)
	}
}

// emit lowers and adds a statement that neither suspends nor jumps to another case.
func (m *machine) emit(s stmt) { m.put(m.frame.statement(s)...) }

// end adds a statement after which nothing runs.
func (m *machine) end(s stmt) {
	m.emit(s)
	m.out = nil
}

func (m *machine) jump(to *label) {
	if m.out == nil {
		return
	}
	if current := m.cases[len(m.cases)-1]; m.out == &current.body {
		current.next = to
	}
	m.put(assign(attr(name(m.gen), "at"), to.reference()), &syntax.Continue{})
	m.out = nil
}

// start begins a case, which the code before it falls into.
func (m *machine) start(l *label) {
	if m.jump(l); l.used {
		m.cases, m.out = append(m.cases, l), &l.body
	}
}

// method calls a method of the Machine.
func (m *machine) method(id string, args ...expr) *syntax.Call {
	m.methods[id] = true
	return call(attr(name(m.gen), id), args...)
}

// pause returns to the Machine by a method that is told where to go on, and starts that case.
func (m *machine) pause(c *syntax.Call, keyword string) {
	if m.out != nil {
		next := newLabel()
		m.end(give(withKeyword(c, keyword, next.reference())))
		m.start(next)
	}
}

// An arm is a block of a compound statement that stays in the output, and what fills it.
type arm struct {
	body *[]stmt
	fill func()
}

// branch adds the statement that head lowers, fills its arms, and goes on where they meet. An arm
// that suspends ends in another case. If skippable, the statement may run none of them.
func (m *machine) branch(head func() stmt, skippable bool, arms ...arm) {
	if m.out == nil {
		return
	}
	m.put(m.closingLoops(func() []stmt { return []stmt{head()} })...)
	outer, joined, fallsOut := m.out, newLabel(), skippable
	for _, a := range arms {
		m.out = a.body
		if a.fill(); m.out == a.body {
			fallsOut = true
			if len(*a.body) > 0 && !slices.ContainsFunc(*a.body, func(s stmt) bool { return !isComment(s) }) {
				m.put(&syntax.Pass{})
			}
		} else {
			m.jump(joined)
		}
	}
	if m.out = nil; fallsOut {
		m.out = outer
	}
	if joined.used {
		m.start(joined)
	}
}

// choose is an if statement whose test does not suspend. Its second arm may be nil.
func (m *machine) choose(test expr, then, otherwise func()) {
	s := &syntax.If{}
	arms := []arm{{&s.Body, then}}
	if otherwise != nil {
		arms = append(arms, arm{&s.Else, otherwise})
	}
	m.branch(func() stmt { s.Test = m.expr(test); return s }, otherwise == nil, arms...)
}
