package codegen

import (
	"slices"

	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

func isCall(e syntax.Expr) bool {
	_, ok := e.(*syntax.Call)
	return ok
}

// iterate puts in the temporary cursor what a for loop over iter advances.
func (u *unit) iterate(iter syntax.Expr, async bool, cursor int32) {
	defer u.release(u.top)
	switch {
	case async:
		u.eval(iter, cursor)
		u.intrinsic(iter, bc.AsyncIter, cursor, cursor)
	case isCall(iter):
		u.feed(iter, cursor, bc.FeedsLoop)
		u.emit(iter, bc.Instr{Op: bc.GetIter, A: cursor, B: cursor})
	default:
		u.emit(iter, bc.Instr{Op: bc.GetIter, A: cursor, B: u.container(iter)})
	}
}

// forLoop generates the loop of a for statement or clause, falling through when the items run out.
func (u *unit) forLoop(c *syntax.Comprehension, cursor int32, breakTo label, body func(next label)) {
	loop := block{region: u.region, isLoop: true, breakTo: breakTo, continueTo: u.newLabel()}
	outer := u.cursors
	u.cursors = append(slices.Clip(outer), cursor)
	defer func(start int32) {
		u.cursors = outer
		u.keepCursors(start, cursor)
	}(u.pc())
	if c.Async {
		u.asyncLoop(c, cursor, loop, body)
		return
	}
	u.jump(c.Iter, loop.continueTo)
	start, top := u.here(), u.top
	item, ok := u.registerOf(c.Target)
	if !ok {
		item = u.temp()
		u.assign(c.Target, item)
		u.release(top)
	}
	u.inside(loop, func() {
		body(loop.continueTo)
		u.mark(loop.continueTo)
		u.emit(c.Iter, bc.Instr{Op: bc.ForNext, A: cursor, B: item, D: start})
	})
}

// keepCursors keeps the iterators of some loops alive from start to here.
func (u *unit) keepCursors(start int32, cursors ...int32) {
	for _, reg := range cursors {
		u.code.Cursors = append(u.code.Cursors, bc.Local{Reg: reg, Start: start, End: u.pc()})
	}
}

func (u *unit) asyncLoop(c *syntax.Comprehension, iterator int32, loop block, body func(next label)) {
	at, start, failed, top := c.Iter, u.here(), u.newLabel(), u.top
	item, inLoop := u.temp(), u.region
	u.protect(failed, item)
	u.move(at, item, iterator)
	u.emit(at, bc.Instr{Op: bc.YieldFrom, X: bc.DelegateAsyncNext, A: item, B: item})
	u.region = inLoop
	u.assign(c.Target, item)
	u.release(top)
	u.inside(loop, func() { body(loop.continueTo) })
	u.mark(loop.continueTo)
	u.jump(at, start)

	u.mark(failed)
	caught, other := u.temp(), u.newLabel()
	u.emit(at, bc.Instr{Op: bc.JumpUnlessExc, A: caught, B: u.intrinsicValue(at, bc.StopAsyncIteration), D: other})
	u.later(func() {
		u.mark(other)
		u.emit(at, bc.Instr{Op: bc.Reraise, A: caught})
	})
	u.release(top)
}

func (u *unit) forStatement(s *syntax.For) {
	cursor, end := u.temp(), u.newLabel()
	u.iterate(s.Iter, s.Async, cursor)
	u.forLoop(&syntax.Comprehension{Async: s.Async, Target: s.Target, Iter: s.Iter}, cursor, end, func(label) { u.block(s.Body) })
	u.release(cursor)
	u.block(s.Else)
	u.mark(end)
}

func (u *unit) while(s *syntax.While) {
	start, done, end := u.here(), u.newLabel(), u.newLabel()
	u.jumpIf(s.Test, false, done)
	u.inside(block{region: u.region, isLoop: true, breakTo: end, continueTo: start}, func() { u.block(s.Body) })
	u.jump(s.Test, start)
	u.mark(done)
	u.block(s.Else)
	u.mark(end)
}

// clauses nests the for clauses of a comprehension around body. The first has its cursor already.
func (u *unit) clauses(clauses []*syntax.Comprehension, cursor int32, body func()) {
	u.forLoop(clauses[0], cursor, bc.None, func(next label) {
		defer u.release(u.top)
		for _, test := range clauses[0].Ifs {
			u.jumpIf(test, false, next)
		}
		if len(clauses) == 1 {
			body()
			return
		}
		inner := u.temp()
		u.iterate(clauses[1].Iter, clauses[1].Async, inner)
		u.clauses(clauses[1:], inner, body)
	})
}

func (u *unit) comprehension(e syntax.Expr, dst int32) {
	var clauses []*syntax.Comprehension
	var key, value syntax.Expr
	ops := collectionOps{build: bc.BuildDict, add: bc.DictSet}
	switch e := e.(type) {
	case *syntax.ListComp:
		clauses, key, ops = e.Generators, e.Elt, listOps
	case *syntax.SetComp:
		clauses, key, ops = e.Generators, e.Elt, setOps
	case *syntax.DictComp:
		clauses, key, value = e.Generators, e.Key, e.Value
	}
	result, cursor, outer := u.scratch(dst), u.temp(), u.scope
	u.iterate(clauses[0].Iter, clauses[0].Async, cursor)
	u.emit(e, bc.Instr{Op: ops.build, A: result})
	u.scope = u.Scopes.Of(e)
	first, end := u.declare(e, u.scope)
	u.clauses(clauses, cursor, func() {
		in, at := bc.Instr{Op: ops.add, A: result, B: u.operand(key, value)}, key.Pos()
		if value != nil {
			in.C, at = u.operand(value), at.To(value.Pos())
		}
		u.emit(at, in)
	})
	u.undeclare(first, end)
	u.scope = outer
	u.move(e, dst, result)
}

func (u *unit) generatorExp(e *syntax.GeneratorExp, dst int32, flags uint8) {
	defer u.release(u.top)
	base := u.base(dst)
	u.iterate(e.Generators[0].Iter, e.Generators[0].Async, u.temp())
	u.startGenerator(u.MadeBy(e), base, dst, flags)
}

// startGenerator calls the function of a generator expression with the cursor that follows base.
func (u *unit) startGenerator(f *plan.Function, base, dst int32, flags uint8) {
	u.makeClosure(f, base)
	u.emit(f.Site.Node, bc.Instr{Op: bc.Call, X: flags, A: dst, B: base, C: 1, D: bc.None})
}

func (u *unit) generatorBody(e *syntax.GeneratorExp) {
	u.clauses(e.Generators, 0, func() {
		sent := u.temp()
		u.emit(e.Elt, bc.Instr{Op: bc.Yield, A: sent, B: u.first(sent, e.Elt)})
	})
	u.returnValue(e, nil)
}
