package codegen

import (
	"slices"

	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/syntax"
)

// A block is a statement that break, continue and return have to leave properly.
type block struct {
	region              int32  // outside it
	cleanup             func() // generates what leaving it takes; may be nil
	isLoop              bool
	breakTo, continueTo label
}

// inside generates body within b, and goes on in the region outside.
func (u *unit) inside(b block, body func()) {
	if u.blocks = append(u.blocks, b); len(u.blocks) > maxBlocks {
		u.tooComplex(u.last())
	}
	body()
	u.blocks, u.region = u.blocks[:len(u.blocks)-1], b.region
}

// leave cleans up all blocks but the first keep, innermost first, and then generates exit.
func (u *unit) leave(keep int, exit func()) {
	blocks, region := u.blocks, u.region
	for i := len(blocks) - 1; i >= keep; i-- {
		u.blocks, u.region = blocks[:i:i], blocks[i].region
		if blocks[i].cleanup != nil {
			blocks[i].cleanup()
		}
	}
	exit()
	u.blocks, u.region = blocks, region
}

func (u *unit) cleansUp(keep int) bool {
	return slices.ContainsFunc(u.blocks[keep:], func(b block) bool { return b.cleanup != nil })
}

func (u *unit) leaveLoop(at syntax.Node, breaks bool) {
	i := len(u.blocks) - 1
	for !u.blocks[i].isLoop {
		i--
	}
	if loop := u.blocks[i]; breaks {
		u.leave(i, func() { u.jump(at, loop.breakTo) })
	} else {
		u.leave(i+1, func() { u.jump(at, loop.continueTo) })
	}
}

// result evaluates what is returned, into a place that leaving the blocks cannot change.
func (u *unit) result(e syntax.Expr, keep int) int32 {
	value := u.operand(e)
	if bc.IsConst(value) || !u.named[value] || !u.cleansUp(keep) {
		return value
	}
	return u.push(hold(e, value))
}

// returnValue returns e, or None if e is nil.
func (u *unit) returnValue(at syntax.Node, e syntax.Expr) {
	defer u.release(u.top)
	if choice, ok := e.(*syntax.IfExp); ok && !u.cleansUp(0) {
		u.branch(choice.Test, func() { u.returnValue(at, choice.Body) }, func() { u.returnValue(at, choice.Else) })
		return
	}
	if u.returnTo != nil {
		u.inlinedReturn(at, e)
		return
	}
	value := u.result(e, 0)
	u.leave(0, func() { u.emit(at, bc.Instr{Op: bc.Return, A: value}) })
}

func (u *unit) changeRegion(change func(*bc.Region)) {
	region := bc.Region{Handler: bc.None, Catch: bc.None, Handling: bc.None}
	if u.region != bc.None {
		region = u.code.Regions[u.region]
	}
	change(&region)
	u.code.Regions = append(u.code.Regions, region)
	u.region = int32(len(u.code.Regions) - 1)
}

// protect sends exceptions from here on to handler, in register catch.
func (u *unit) protect(handler label, catch int32) {
	u.changeRegion(func(r *bc.Region) { r.Handler, r.Catch = handler, catch })
}

// handle makes the exception in a register the one being handled from here on.
func (u *unit) handle(exception int32) {
	u.changeRegion(func(r *bc.Region) { r.Handling = exception })
}

// later generates code after the body, where the usual path need not jump over it, but as if it were here.
func (u *unit) later(stub func()) {
	context, top := u.context, u.top
	u.stubs = append(u.stubs, func() {
		u.context, u.top = context, 0
		u.temps(int(top))
		start := u.pc()
		stub()
		u.keepCursors(start, context.cursors...)
	})
}

// onError makes exceptions from here on pass through cleanup.
func (u *unit) onError(cleanup func(caught int32), at syntax.Node) {
	handler, caught := u.newLabel(), u.temp()
	u.later(func() {
		u.mark(handler)
		cleanup(caught)
		u.emit(at, bc.Instr{Op: bc.Reraise, A: caught})
	})
	u.release(caught)
	u.protect(handler, caught)
}
