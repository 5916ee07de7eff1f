package capture

import (
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// maxTracked keeps a state small enough to copy at each branch, and so the walk linear.
const maxTracked = 256

// A set holds variables by slot. It never has one past maxTracked.
type set [maxTracked / 64]uint64

func (s *set) add(slot int) {
	if slot < maxTracked {
		s[slot/64] |= 1 << (slot % 64)
	}
}

func (s *set) remove(slot int) {
	if slot < maxTracked {
		s[slot/64] &^= 1 << (slot % 64)
	}
}

func (s *set) has(slot int) bool { return slot < maxTracked && s[slot/64]>>(slot%64)&1 != 0 }

// A state is what holds at one point of a frame's code.
type state struct {
	bound    set // on every path to here
	captured set // on some path to here
	dead     bool
}

var unreachable = state{dead: true}

// join adds the paths of other.
func (s *state) join(other state) {
	switch {
	case other.dead:
	case s.dead:
		*s = other
	default:
		for i := range s.bound {
			s.bound[i] &= other.bound[i]
			s.captured[i] |= other.captured[i]
		}
	}
}

type loopExits struct{ breaks, continues state }

func (w *walker) tracked() []*plan.Variable {
	return w.fn.Variables[:min(len(w.fn.Variables), maxTracked)]
}

// interrupted returns the state after an exception in the code walked since start and clock.
func (w *walker) interrupted(start state, clock int) state {
	for _, v := range w.tracked() {
		if w.history[v.Slot].capturedAt > clock {
			start.captured.add(v.Slot)
		}
	}
	return start
}

// repeat walks a loop. turn walks one pass from its top and returns the state in which the loop
// ends by itself. That becomes the current state; the result is the state at its breaks.
func (w *walker) repeat(n syntax.Node, turn func() state) state {
	outer, clock := w.exits, w.clock
	exits := &loopExits{unreachable, unreachable}
	w.loop, w.exits = &plan.Loop{Node: n, Outer: w.loop}, exits
	done := turn()
	w.join(exits.continues)
	if !w.dead {
		for _, v := range w.tracked() {
			if !w.captured.has(v.Slot) {
				continue
			}
			done.captured.add(v.Slot)
			exits.breaks.captured.add(v.Slot)
			if h := w.history[v.Slot]; h.boundAt > clock {
				share(v, h.binding, "the next turn of the loop rebinds ", "")
			}
		}
	}
	w.loop, w.exits, w.state = w.loop.Outer, outer, done
	return exits.breaks
}

// condition walks a test. It leaves the state in which it is true and returns the other.
func (w *walker) condition(e syntax.Expr, parent syntax.Node) (otherwise state) {
	switch e := e.(type) {
	case *syntax.Name:
		w.name(e, parent, true)
		return w.state
	case *syntax.Constant:
		if e.Value == true || e.Value == int64(1) {
			return unreachable
		}
	case *syntax.UnaryOp:
		if e.Op == syntax.Not {
			isFalse := w.condition(e.Operand, e)
			otherwise, w.state = w.state, isFalse
			return otherwise
		}
	case *syntax.BoolOp:
		decided := unreachable
		for _, value := range e.Values {
			isFalse := w.condition(value, e)
			if e.Op == syntax.And {
				decided.join(isFalse)
			} else {
				decided.join(w.state)
				w.state = isFalse
			}
		}
		if e.Op == syntax.Or {
			decided, w.state = w.state, decided
		}
		return decided
	}
	w.expr(e, parent)
	return w.state
}

// branch walks the two arms of a test.
func (w *walker) branch(test syntax.Expr, parent syntax.Node, then, otherwise func()) {
	isFalse := w.condition(test, parent)
	then()
	after := w.state
	w.state = isFalse
	otherwise()
	w.join(after)
}

func (w *walker) try(s *syntax.Try) {
	w.fn.Handles = true
	start, clock := w.state, w.clock
	w.block(s.Body)
	failed := w.interrupted(start, clock)
	w.block(s.Else)
	after := w.state
	for _, h := range s.Handlers {
		w.state = failed
		w.expr(h.Type, h)
		failed = w.state
		w.handler(h)
		after.join(w.state)
		if s.Star { // a later clause may run too
			failed = w.interrupted(failed, clock)
		}
	}
	if s.Star {
		after.join(failed)
	}
	w.state = after
	if len(s.Finally) > 0 {
		w.finally(s.Finally, w.interrupted(start, clock))
	}
}

// finally walks the clause once, from a state that covers every way into it.
func (w *walker) finally(body []syntax.Stmt, anyway state) {
	normal, outer := w.state, w.inFinally
	w.state, w.inFinally = anyway, true
	w.block(body)
	w.inFinally = outer
	for i := range w.bound {
		w.bound[i] |= normal.bound[i]
		if w.exits != nil { // a break or continue comes through here
			w.exits.breaks.captured[i] |= w.captured[i]
			w.exits.continues.captured[i] |= w.captured[i]
		}
	}
	w.dead = w.dead || normal.dead
}

// handler walks an except clause. Its name needs no checks if it is read only inside such clauses.
func (w *walker) handler(h *syntax.ExceptHandler) {
	if h.Name == "" {
		w.block(h.Body)
		return
	}
	const how = " is deleted at the end of the except clause"
	v := w.bind(h.Name, plan.Binding{Node: h})
	if v == nil || v.Captured || w.history[v.Slot].handlers > 0 || w.history[v.Slot].readOutside {
		w.unbind(h.Name, h, how)
	}
	if v == nil {
		w.block(h.Body)
		return
	}
	w.history[v.Slot].caught = true
	w.history[v.Slot].handlers++
	w.block(h.Body)
	w.history[v.Slot].handlers--
}

func (w *walker) with(s *syntax.With, items []*syntax.WithItem) {
	if len(items) == 0 {
		w.block(s.Body)
		return
	}
	w.fn.Handles = true
	w.expr(items[0].Context, items[0])
	start, clock := w.state, w.clock
	w.expr(items[0].Target, items[0])
	w.with(s, items[1:])
	w.join(w.interrupted(start, clock)) // __exit__ may swallow an exception
}

func (w *walker) match(s *syntax.Match) {
	w.expr(s.Subject, s)
	after := unreachable
	for _, c := range s.Cases {
		next := w.state
		if as, ok := c.Pattern.(*syntax.MatchAs); ok && as.Pattern == nil {
			next = unreachable
		}
		w.pattern(c.Pattern)
		if c.Guard != nil {
			next.join(w.condition(c.Guard, c))
		}
		w.block(c.Body)
		after.join(w.state)
		w.state = next
	}
	w.join(after)
}

// pattern reads all that a pattern looks up, and only then binds its names.
func (w *walker) pattern(p syntax.Pattern) {
	syntax.Inspect(p, func(n syntax.Node) bool {
		w.fn.Size++
		e, isExpr := n.(syntax.Expr)
		if isExpr {
			w.expr(e, p)
		}
		return !isExpr
	})
	plan.PatternNames(p, func(name string, at syntax.Pattern) { w.bind(name, plan.Binding{Node: at}) })
}
