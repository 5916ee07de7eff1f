package lower

import (
	"slices"

	"github.com/coil/coil/internal/syntax"
)

// An enclosure is a statement, taken apart, that the code at hand is inside.
type enclosure struct {
	breakTo, continueTo *label // of a loop
	leave               func() // what a jump out of it has to do
	runsCode            bool   // so even a return has to leave it properly
}

func (m *machine) inside(e enclosure, body func()) {
	m.open = append(m.open, e)
	body()
	m.open = m.open[:len(m.open)-1]
}

// unwind leaves all enclosures but the outermost ones, of which it keeps depth.
func (m *machine) unwind(depth int) {
	all := m.open
	for i := len(all) - 1; i >= depth; i-- {
		if m.open = slices.Clip(all[:i]); all[i].leave != nil {
			all[i].leave()
		}
	}
	m.open = all
}

func (m *machine) outermostCleanup() int {
	return slices.IndexFunc(m.open, func(e enclosure) bool { return e.runsCode })
}

func (m *machine) block(body []stmt) {
	for _, s := range body {
		if m.out != nil {
			m.put(m.commentsBefore(s)...)
			m.statement(s)
		}
	}
}

func (m *machine) filler(body []stmt) func() { return func() { m.block(body) } }

func (m *machine) statement(s stmt) {
	if suspends(s) || jumpsOut(s, true, m.outermostCleanup() >= 0) {
		m.takeApart(s)
	} else {
		m.simple(s)
	}
}

func (m *machine) simple(s stmt) {
	if is[*syntax.Return](s) || is[*syntax.Raise](s) {
		m.end(s)
	} else {
		m.emit(s)
	}
}

func (m *machine) takeApart(s stmt) {
	switch s := s.(type) {
	case *syntax.If:
		var otherwise func()
		if len(s.Else) > 0 {
			otherwise = m.filler(s.Else)
		}
		m.choose(m.condition(s.Test), m.filler(s.Body), otherwise)
	case *syntax.While:
		m.while(s)
	case *syntax.For:
		items, release := m.startLoop(s.Iter, s.Async)
		m.loop(&syntax.Comprehension{Async: s.Async, Target: s.Target}, items, release, m.filler(s.Body), m.filler(s.Else))
	case *syntax.Break, *syntax.Continue:
		m.leaveLoop(is[*syntax.Break](s))
	case *syntax.Return:
		value := m.value(s.Value)
		if depth := m.outermostCleanup(); depth >= 0 {
			if value != nil && !is[*syntax.Constant](value) {
				value = m.save(value)
			}
			m.unwind(depth)
		}
		m.end(give(value))
	case *syntax.Try:
		m.try(s)
	case *syntax.With:
		m.with(s, s.Items)
	case *syntax.Match:
		m.match(s)
	case *syntax.Assert:
		m.choose(name("__debug__"), func() {
			m.choose(not(m.condition(s.Test)), func() {
				failure := call(m.helper("AssertionError"))
				if s.Msg != nil {
					failure.Args = []expr{m.value(s.Msg)}
				}
				m.end(&syntax.Raise{Exc: failure})
			}, nil)
		}, nil)
	default:
		m.suspendingSimple(s)
	}
}

func (m *machine) leaveLoop(breaks bool) {
	depth := len(m.open) - 1
	for m.open[depth].continueTo == nil {
		depth--
	}
	if loop := m.open[depth]; breaks {
		m.unwind(depth)
		m.jump(loop.breakTo)
	} else {
		m.unwind(depth + 1)
		m.jump(loop.continueTo)
	}
}

func (m *machine) while(s *syntax.While) {
	head, exhausted, end := newLabel(), newLabel(), newLabel()
	m.start(head)
	if c, ok := s.Test.(*syntax.Constant); !ok || c.Value != true {
		m.choose(not(m.condition(s.Test)), func() { m.jump(exhausted) }, nil)
	}
	m.inside(enclosure{breakTo: end, continueTo: head}, m.filler(s.Body))
	m.jump(head)
	m.start(exhausted)
	m.block(s.Else)
	m.meet(end)
}

// meet starts a case only if something jumps to it.
func (m *machine) meet(l *label) {
	if l.used {
		m.start(l)
	}
}

// startLoop keeps the iterator over an iterable in a slot.
func (m *machine) startLoop(iterable expr, async bool) (items expr, release bool) {
	release = m.needsRelease(iterable)
	iterable, items = m.value(iterable), m.newSlot("items")
	m.put(m.closingLoops(func() []stmt { return []stmt{assign(items, m.iterator(iterable, async))} })...)
	return items, release
}

func (m *machine) loop(c *syntax.Comprehension, items expr, release bool, body, orElse func()) {
	if m.out == nil {
		return
	}
	head, exhausted, end, failed := newLabel(), newLabel(), newLabel(), newLabel()
	self := enclosure{breakTo: end, continueTo: head, runsCode: release}
	letGo := func() { m.put(do(call(m.helper("close_fresh"), items)), remove(items)) }
	if release {
		m.enter("enter_loop", failed)
		self.leave = func() { m.leaveTry(); letGo() }
	}
	m.start(head)
	item := name(m.sent)
	if c.Async {
		m.delegate(call(m.helper("AsyncNext"), items))
	} else {
		item = name(m.temporary("item"))
		m.put(assign(item, call(m.helper("next"), items, m.helper("DONE"))))
	}
	m.choose(compare(item, syntax.Is, m.helper("DONE")), func() { m.jump(exhausted) }, nil)
	m.inside(self, func() {
		m.assignTo(c.Target, item)
		body()
	})
	m.jump(head)
	if release {
		m.start(failed)
		letGo()
		m.end(&syntax.Raise{})
	}
	if m.start(exhausted); release {
		self.leave()
	}
	orElse()
	m.meet(end)
}

// clauses nests the loops of a comprehension around body. The first has its iterator already.
func (m *machine) clauses(all []*syntax.Comprehension, items expr, release bool, body func()) {
	m.loop(all[0], items, release, func() {
		for _, test := range all[0].Ifs {
			m.choose(not(m.condition(test)), func() { m.leaveLoop(false) }, nil)
		}
		if len(all) == 1 {
			body()
			return
		}
		inner, release := m.startLoop(all[1].Iter, all[1].Async)
		m.clauses(all[1:], inner, release, body)
	}, func() {})
}

func (m *machine) match(s *syntax.Match) {
	subject := m.value(s.Subject)
	if !slices.ContainsFunc(s.Cases, func(c *syntax.MatchCase) bool { return suspends(c.Guard) }) {
		var bodies []func()
		for _, c := range s.Cases {
			bodies = append(bodies, m.filler(c.Body))
		}
		m.matchCases(subject, s.Cases, bodies...)
		return
	}
	// A guard that suspends cannot stay in the match, so each case gets a match of its own.
	subject = m.save(subject)
	end := newLabel()
	for _, c := range s.Cases {
		guard, body := c.Guard, m.filler(c.Body)
		taken := func() { body(); m.jump(end) }
		c.Guard = nil
		m.matchCases(subject, []*syntax.MatchCase{c}, func() {
			if guard == nil {
				taken()
			} else {
				m.choose(m.condition(guard), taken, nil)
			}
		})
	}
	m.meet(end)
}

func (m *machine) matchCases(subject expr, cases []*syntax.MatchCase, bodies ...func()) {
	var arms []arm
	for i, c := range cases {
		arms = append(arms, arm{&c.Body, bodies[i]})
	}
	m.branch(func() stmt {
		s := &syntax.Match{Subject: m.expr(subject), Cases: cases}
		for _, c := range cases {
			c.Body = m.caseHead(c)
		}
		return s
	}, true, arms...)
}
