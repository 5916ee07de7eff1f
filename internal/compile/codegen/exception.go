package codegen

import (
	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/syntax"
)

// attempt generates body with its exceptions going to the returned label, in the first free register.
func (u *unit) attempt(cleanup, body func()) (failed label) {
	failed = u.newLabel()
	u.guarded++
	u.inside(block{region: u.region, cleanup: cleanup}, func() {
		u.protect(failed, u.temp())
		u.release(u.top - 1)
		body()
	})
	u.guarded--
	return failed
}

// handling generates the code at failed, in which the exception that arrives there is being handled.
func (u *unit) handling(failed label, body func(caught int32)) {
	defer u.release(u.top)
	caught := u.temp()
	u.mark(failed)
	u.inside(block{region: u.region}, func() {
		u.handle(caught)
		body(caught)
	})
}

func (u *unit) try(s *syntax.Try) {
	if len(s.Finally) == 0 {
		u.tryExcept(s)
		return
	}
	finally, end := func() { u.block(s.Finally) }, u.newLabel()
	failed := u.attempt(finally, func() { u.tryExcept(s) })
	finally()
	u.jump(u.last(), end)
	u.handling(failed, func(caught int32) {
		finally()
		u.emit(u.last(), bc.Instr{Op: bc.Reraise, A: caught})
	})
	u.mark(end)
}

func (u *unit) tryExcept(s *syntax.Try) {
	if len(s.Handlers) == 0 {
		u.block(s.Body)
		return
	}
	failed, end := u.attempt(nil, func() { u.block(s.Body) }), u.newLabel()
	u.block(s.Else)
	u.jump(u.last(), end)
	u.handling(failed, func(caught int32) {
		if s.Star {
			u.exceptStar(s, caught, end)
			return
		}
		for _, h := range s.Handlers {
			next := u.newLabel()
			if h.Type != nil {
				u.emit(h.Type, bc.Instr{Op: bc.JumpUnlessExc, A: caught, B: u.operand(h.Type), D: next})
				u.release(caught + 1)
			}
			u.clause(h, caught)
			u.jump(u.last(), end)
			u.mark(next)
		}
		u.emit(u.last(), bc.Instr{Op: bc.Reraise, A: caught})
	})
	u.mark(end)
}

// clause generates the body of an except clause that has matched. Its name is unbound on every way
// out, unless nothing could tell.
func (u *unit) clause(h *syntax.ExceptHandler, exception int32) {
	at := syntax.Span{Line: h.Line, EndLine: h.Line}
	if h.Name != "" {
		u.store(at, h.Name, exception)
	}
	p := u.placeOf(h.Name)
	if h.Name == "" || p.kind == direct && !p.Unbinds && !u.fn.KeepsLocals {
		u.block(h.Body)
		if h.Name != "" { // nothing reads it again, but it would keep the frames of its traceback
			u.emit(at, bc.Instr{Op: bc.Clear, A: p.index})
		}
		return
	}
	unbind := func() {
		if p.kind == direct {
			u.emit(at, bc.Instr{Op: bc.Clear, A: p.index})
			return
		}
		u.store(at, h.Name, u.none())
		u.delete(at, h.Name)
	}
	u.inside(block{region: u.region, cleanup: unbind}, func() {
		u.onError(func(int32) { unbind() }, at)
		u.block(h.Body)
	})
	unbind()
}

func (u *unit) exceptStar(s *syntax.Try, original int32, end label) {
	raised, match, rest := u.temp(), u.temp(), u.temp()
	u.emit(u.last(), bc.Instr{Op: bc.BuildList, A: raised})
	u.move(u.last(), rest, original)
	for _, h := range s.Handlers {
		at, next := h.Type, u.newLabel()
		split := u.push(h.Type)
		u.intrinsic(at, bc.SplitGroup, split, rest, split)
		u.emit(at, bc.Instr{Op: bc.Unpack, A: match, B: split, C: 2})
		u.release(split)
		u.jumpIfCompare(at, match, bc.Is, u.none(), true, next)
		failed := u.attempt(nil, func() {
			u.handle(match)
			u.clause(h, match)
		})
		u.jump(at, next)
		u.mark(failed)
		u.emit(at, bc.Instr{Op: bc.ListAppend, A: raised, B: u.top})
		u.mark(next)
	}
	at := u.last()
	u.emit(at, bc.Instr{Op: bc.ListAppend, A: raised, B: rest})
	u.intrinsic(at, bc.MergeGroup, rest, original, raised)
	u.jumpIfCompare(at, rest, bc.Is, u.none(), true, end)
	u.emit(at, bc.Instr{Op: bc.Reraise, A: rest})
}

// with generates the statement from its item i on.
func (u *unit) with(s *syntax.With, i int) {
	if i == len(s.Items) {
		u.block(s.Body)
		return
	}
	defer u.release(u.top)
	at, target := s.Items[i].Context, s.Items[i].Target
	enter, exit, flags := bc.Enter, bc.Exit, uint8(0)
	if s.Async {
		enter, exit, flags = bc.AsyncEnter, bc.AsyncExit, bc.FeedsDelegate
	}
	call := func(base, args int32, how uint8) {
		u.emit(at, bc.Instr{Op: bc.CallMethod, X: flags, A: base, B: base, C: args, D: bc.None})
		if s.Async {
			u.emit(at, bc.Instr{Op: bc.YieldFrom, X: how, A: base, B: base})
		}
	}
	pair := u.temps(2)
	entered := u.temp()
	manager := u.first(entered, at, anyCode)
	u.emit(at, bc.Instr{Op: bc.LoadSpecial, X: exit, A: pair, B: manager})
	u.emit(at, bc.Instr{Op: bc.LoadSpecial, X: enter, A: entered, B: manager})
	u.temp()
	call(entered, 0, bc.DelegateAsyncEnter)
	u.release(entered)

	// copyPair returns the base for a call of __exit__, whose arguments are the next three registers.
	copyPair := func() int32 {
		base := pair
		if u.top != pair+2 {
			base = u.temps(2)
		}
		u.move(at, base, pair)
		u.move(at, base+1, pair+1)
		u.temps(3)
		return base
	}
	exitQuietly := func() {
		defer u.release(u.top)
		base := copyPair()
		for arg := base + 2; arg < base+5; arg++ {
			u.move(at, arg, u.none())
		}
		call(base, 3, bc.DelegateAsyncExit)
	}
	failed, end := u.attempt(exitQuietly, func() {
		if target != nil {
			u.assign(target, u.temp())
			u.release(entered)
		}
		u.with(s, i+1)
	}), u.newLabel()
	exitQuietly()
	u.jump(at, end)
	u.handling(failed, func(caught int32) {
		base := copyPair()
		u.emit(at, bc.Instr{Op: bc.ExcInfo, A: base + 2, B: caught})
		call(base, 3, bc.DelegateAsyncExit)
		u.jumpIfTruth(at, base, true, end)
		u.emit(at, bc.Instr{Op: bc.Reraise, A: caught})
	})
	u.mark(end)
}

func (u *unit) raise(s *syntax.Raise) {
	if s.Exc == nil {
		u.emit(s, bc.Instr{Op: bc.RaiseHandled})
		return
	}
	in := bc.Instr{Op: bc.Raise, A: u.operand(s.Exc, s.Cause)}
	if in.B = in.A; s.Cause != nil {
		in.X, in.B = 1, u.operand(s.Cause)
	}
	u.emit(s, in)
}

func (u *unit) assert(s *syntax.Assert) {
	holds := u.newLabel()
	u.jumpIf(s.Test, true, holds)
	failure := u.intrinsicValue(s, bc.AssertionError)
	if s.Msg != nil {
		u.push(s.Msg)
		u.plainCall(s, failure, failure, 1)
	}
	u.emit(s.Test, bc.Instr{Op: bc.Raise, A: failure, B: failure})
	u.mark(holds)
}
