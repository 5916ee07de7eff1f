package lower

import (
	"slices"

	"github.com/coil/coil/internal/syntax"
)

// The Machine keeps a stack of the open try blocks and handlers. It sends an exception to the case
// of the innermost try block, and runs each step of a handler with that exception as the current one.

func (m *machine) enterTry(onError *label) { m.enter("enter_try", onError) }

func (m *machine) enter(method string, onError *label) {
	if m.out != nil {
		m.put(do(withKeyword(m.method(method), "on_error", onError.reference())))
	}
}

func (m *machine) leaveTry()     { m.put(do(m.method("leave_try"))) }
func (m *machine) leaveHandler() { m.pause(m.method("leave_handler"), "then") }

func (m *machine) try(s *syntax.Try) {
	body := m.filler(s.Body)
	if len(s.Handlers) > 0 {
		body = func() { m.tryExcept(s) }
	}
	if len(s.Finally) > 0 {
		m.tryFinally(body, m.filler(s.Finally))
	} else {
		body()
	}
}

func (m *machine) tryFinally(body, final func()) {
	clause, end := newLabel(), newLabel()
	runFinally := func() { m.pause(m.method("run_finally"), "then") }
	m.enterTry(clause)
	m.inside(enclosure{leave: runFinally, runsCode: true}, body)
	runFinally()
	m.jump(end)
	m.start(clause)
	m.inside(enclosure{leave: m.leaveHandler}, final)
	m.end(give(m.method("end_finally")))
	m.start(end)
}

// tryExcept has Python choose the handler, by raising the current exception again under the source's clauses.
func (m *machine) tryExcept(s *syntax.Try) {
	failed, end := newLabel(), newLabel()
	m.enterTry(failed)
	m.inside(enclosure{leave: m.leaveTry}, m.filler(s.Body))
	m.leaveTry()
	m.block(s.Else)
	m.jump(end)

	m.start(failed)
	choice := &syntax.Try{Star: s.Star, Body: []stmt{&syntax.Raise{}}, Handlers: s.Handlers}
	for _, h := range s.Handlers {
		if suspends(h.Type) || s.Star && suspends(h) {
			m.refuse(h, "a suspension in an except* clause, or in the type of an except clause")
			return
		}
	}
	if !suspends(choice) && !jumpsOut(choice, true, m.outermostCleanup() >= 0) {
		m.emit(choice)
	} else {
		m.inside(enclosure{leave: m.leaveHandler}, func() { m.handlers(choice) })
	}
	m.leaveHandler()
	m.start(end)
}

func (m *machine) handlers(choice *syntax.Try) {
	var arms []arm
	for _, h := range choice.Handlers {
		body, id := m.filler(h.Body), h.Name
		h.Body = nil
		arms = append(arms, arm{&h.Body, func() {
			if id == "" {
				body()
				return
			}
			place := m.target(id)
			if h.Name = m.private(id); is[*syntax.Name](place) {
				h.Name = m.temporary("error")
			}
			m.put(assign(place, name(h.Name)))
			if v := m.scope.Lookup(id).Var; v != nil && !v.Captured && !m.VariableOf[v].Unbinds {
				body() // nothing reads the variable afterwards
			} else {
				m.tryFinally(body, func() { m.put(unbind(place)...) })
			}
		}})
	}
	m.branch(func() stmt {
		for _, h := range choice.Handlers {
			h.Type = m.expr(h.Type)
		}
		return choice
	}, false, arms...)
}

func (m *machine) with(s *syntax.With, items []*syntax.WithItem) {
	if len(items) == 0 {
		m.block(s.Body)
		return
	}
	methods := call(m.helper("manager_methods"), m.value(items[0].Context))
	invoke := func(method expr, id string, args ...expr) expr {
		if !s.Async {
			return call(method, args...)
		}
		m.delegate(call(m.helper("awaitable"), call(method, args...), constant(id)))
		return name(m.sent)
	}
	if s.Async {
		methods.Args = append(methods.Args, constant("__aenter__"), constant("__aexit__"))
	}
	enter, exit := name(m.temporary("enter")), m.newSlot("exit")
	m.emit(assign(tuple(enter, exit), methods))
	entered := invoke(enter, "__aenter__")
	if items[0].Target == nil {
		m.discard(entered)
	} else if !s.Async {
		value := name(m.temporary("entered"))
		m.put(assign(value, entered))
		entered = value
	}

	failed, end := newLabel(), newLabel()
	leave := func() {
		m.leaveTry()
		m.discard(invoke(exit, "__aexit__", slices.Repeat([]expr{none()}, 3)...))
	}
	m.enterTry(failed)
	m.inside(enclosure{leave: leave, runsCode: true}, func() {
		if items[0].Target != nil {
			m.assignTo(items[0].Target, entered)
		}
		m.with(s, items[1:])
	})
	leave()
	m.jump(end)

	m.start(failed)
	details := &syntax.Starred{Value: call(attr(m.helper("sys"), "exc_info"))}
	m.choose(not(invoke(exit, "__aexit__", details)), func() { m.end(&syntax.Raise{}) }, nil)
	m.leaveHandler()
	m.start(end)
}
