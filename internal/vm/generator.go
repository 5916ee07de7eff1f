package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func slot(g *object.Generator, i int) *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(g), object.GeneratorSize+i*object.ValueSize))
}

func stateOf(g *object.Generator) *state { return &protoOf(g.Func).states[g.State] }

func leafOf(root *object.Generator) *object.Generator {
	if root.Leaf != nil {
		return root.Leaf
	}
	return root
}

// start returns the generator for a call that has bound its arguments. If the caller is about to
// delegate to it, there is no generator yet: the body runs as an ordinary call, and becomes a link of
// the caller's chain only if it comes to suspend.
func (vm *VM) start(pc *instr) *instr {
	f := vm.frame
	f.pc = pc
	call := f.prev.pc
	if f.exit == toCaller && call.want && f.proto.suits>>call.next().x&1 != 0 {
		if f.prev.pc = call.next(); f.countLinks()+f.depth > vm.recursionLimit {
			return vm.fail(vm.tooDeep())
		}
		return pc.next()
	}
	g := vm.NewGenerator(f.function())
	for i, offset := range f.proto.states[0].live {
		*slot(g, i) = *at(f.regs, offset)
	}
	if f.exit == toCaller {
		g.Fresh = call.src.Op >= bytecode.Call && call.src.Op <= bytecode.CallForward && call.x&(bytecode.FeedsLoop|bytecode.FeedsDelegate) != 0
	}
	return vm.leave(g.Value())
}

// suspend saves in g what f needs in state n, and releases the rest.
func (vm *VM) suspend(f *frame, g *object.Generator, n int32) {
	if f.exit&hasLoans != 0 {
		vm.releaseLoans(f)
	}
	states, r := f.proto.states, f.regs
	live := states[n].live
	for i, offset := range live {
		*slot(g, i) = *at(r, offset)
	}
	if g.State != n {
		changeState(g, states, n)
	}
}

// changeState releases the slots that g's next state does not use.
func changeState(g *object.Generator, states []state, next int32) {
	for i := len(states[g.State].live) - 1; i >= len(states[next].live); i-- {
		*slot(g, i) = nothing
	}
	g.State = next
}

// restore pushes a frame for the leaf of root's chain, and returns the instr that it was suspended at.
func (vm *VM) restore(root *object.Generator, exit exitKind) (*instr, error) {
	g, caller := leafOf(root), vm.frame
	p := protoOf(g.Func)
	f, r, limit := caller.next, caller.top(), caller.limit
	if f == nil || r+p.size > limit {
		var err error
		if f, err = vm.prepare(g.Func, 0, exit); err != nil {
			return nil, err
		}
	} else {
		f.regs, f.limit = unsafe.Add(caller.regs, r-uintptr(caller.regs)), limit
	}
	s, regs := &p.states[g.State], f.regs
	f.exit, root.Status = exit|resumed, object.Running
	f.disownNext()
	f.proto, f.pc, f.gen, f.root, vm.frame = p, s.pc, g, root, f
	*at(regs, -object.ValueSize) = g.Func.Header.Value()
	for i, offset := range s.live {
		*at(regs, offset) = *slot(g, i)
	}
	return s.pc, nil
}

// disownNext keeps a loop in f from taking up a generator's frame that other frames may have overlaid.
func (f *frame) disownNext() {
	if f.next != nil {
		f.next.exit = toCaller
	}
}

// resumeInLine resumes a Created or Suspended generator for the current instruction.
func (vm *VM) resumeInLine(root *object.Generator, sent Value, exit exitKind) *instr {
	pc, err := vm.restore(root, exit)
	if err != nil {
		return vm.fail(err)
	}
	return vm.receive(pc, sent)
}

// receive gives sent to the generator that was just restored at pc.
func (vm *VM) receive(pc *instr, sent Value) *instr {
	switch pc.src.Op {
	case bytecode.Yield:
		*at(vm.frame.regs, pc.a) = sent
	case bytecode.YieldFrom:
		return vm.sendOn(pc, sent)
	}
	return pc.next()
}

// yield suspends the current frame at pc, and hands v to whoever resumed it.
func (vm *VM) yield(pc *instr, v Value) *instr {
	for {
		if vm.frame.exit&resumed == 0 {
			pc = vm.extendChain(pc)
		}
		f := vm.frame
		vm.suspend(f, f.gen, pc.c)
		f.root.Status, f.pc = object.Suspended, pc
		caller := f.prev
		vm.frame = caller
		switch f.exit & destination {
		case toLoop:
			*at(caller.regs, caller.pc.b) = v
			return caller.pc.target()
		case toSender:
			*at(caller.regs, caller.pc.a) = v
			return caller.pc.next()
		case toGo:
			if vm.result, vm.outcome = v, object.Relayed; pc.src.Op == bytecode.Yield {
				vm.outcome = f.yieldOutcome()
			}
			return &vm.exit
		}
		pc = caller.pc // a YieldFrom, which yields v in its turn
	}
}

// yieldOutcome says whose yield it is, when f executes one for Go.
func (f *frame) yieldOutcome() object.Outcome {
	if f.gen == f.root {
		return object.Yielded
	}
	return object.Relayed
}

// retire ends the link that f runs, and pops f. If a link delegated to it, retire restores that one
// in its place and returns its YieldFrom.
func (vm *VM) retire(f *frame) (*instr, error) {
	root, exit := f.root, f.exit&destination
	if vm.frame = f.prev; f.release() == nil {
		return nil, nil
	}
	return vm.restore(root, exit)
}

// release finishes the link that f runs, and returns the one that delegated to it, now the leaf.
func (f *frame) release() *object.Generator {
	g, p := f.gen, f.proto
	for i := len(p.states[g.State].live) - 1; i >= 0; i-- {
		*slot(g, i) = nothing
	}
	parent := g.Parent
	if g.Status = object.Finished; parent == nil {
		return nil
	}
	if g.Parent, f.root.Leaf = nil, parent; parent == f.root {
		f.root.Leaf = nil
	}
	if len(p.spareLinks) < maxSpare { // no script has ever seen a link below the root
		g.Func, p.spareLinks = nil, append(p.spareLinks, g)
	}
	return parent
}

// finishGenerator ends the link that f runs with the result v.
func (vm *VM) finishGenerator(f *frame, v Value) *instr {
	if g := f.gen.Parent; g != nil && uintptr(f.regs)+protoOf(g.Func).size <= f.limit {
		f.release()
		p, r := protoOf(g.Func), f.regs
		s := &p.states[g.State]
		f.disownNext()
		f.proto, f.gen, *at(r, -object.ValueSize) = p, g, g.Func.Header.Value()
		for i, offset := range s.live {
			*at(r, offset) = *slot(g, i)
		}
		*at(r, s.pc.a) = v
		return s.pc.next()
	}
	exit := f.exit & destination
	pc, err := vm.retire(f)
	switch {
	case err != nil:
		return vm.abort(exit, err)
	case pc != nil:
		return vm.put(pc, v, nil)
	case exit == toGo:
		vm.result, vm.outcome = v, object.Returned
		return &vm.exit
	case exit == toLoop:
		return vm.frame.pc.next()
	case exit == toSender:
		return vm.fail(ops.Stop(&vm.Thread, v))
	}
	return vm.put(vm.frame.pc, v, nil)
}

// abort gives err to the caller of a frame that was popped.
func (vm *VM) abort(exit exitKind, err error) *instr {
	if exit == toGo {
		vm.err = err
		return &vm.exit
	}
	return vm.fail(err)
}

// Resume implements object.Engine.
func (vm *VM) Resume(g *object.Generator, v Value, thrown *object.Exception) (Value, object.Outcome, error) {
	var err error
	switch {
	case g.Status == object.Running:
		err = vm.ValueError("%s already executing", g.Noun())
	case g.Status == object.Finished && g.Value().Kind() == object.KindCoroutine:
		err = vm.Raise(object.RuntimeError, "cannot reuse already awaited coroutine")
	case g.Status == object.Finished && thrown != nil:
		thrown.Raised, err = true, thrown
	case g.Status == object.Finished:
		return object.None, object.Returned, nil
	case g.Status == object.Created && thrown == nil && !v.IsNone():
		err = vm.TypeError("can't send non-None value to a just-started %s", g.Noun())
	default:
		err = vm.Enter()
	}
	if err != nil {
		return nothing, object.Yielded, err
	}
	if thrown != nil && thrown.Value().IsA(object.GeneratorExit) {
		detach(g) // each link is closed in turn, and gets its own GeneratorExit
	}
	pc, err := vm.restore(g, toGo)
	if err != nil {
		vm.Leave()
		return nothing, object.Yielded, err
	}
	if thrown != nil {
		pc = vm.throw(pc, thrown)
	} else {
		pc = vm.receive(pc, v)
	}
	if v, err = vm.finishRun(pc); err != nil {
		return nothing, object.Yielded, err
	}
	return v, vm.outcome, nil
}

// Advance implements object.Engine. It is restore by hand: a builtin comes here once for each item.
func (vm *VM) Advance(root *object.Generator) (v Value, err error) {
	g, caller := leafOf(root), vm.frame
	p, f := protoOf(g.Func), caller.next
	var outcome object.Outcome
	if root.Status != object.Suspended || f == nil || caller.top()+p.size > caller.limit || p.states[g.State].pc.op != opYield || !vm.EnterQuickly() {
		v, outcome, err = vm.Resume(root, object.None, nil)
	} else {
		s, r := &p.states[g.State], unsafe.Add(caller.regs, caller.proto.size+object.ValueSize)
		f.limit, f.exit, root.Status = caller.limit, resumed|toGo, object.Running
		f.disownNext()
		f.regs, f.proto, f.pc, f.gen, f.root, vm.frame = r, p, s.pc, g, root, f
		*at(r, -object.ValueSize) = g.Func.Header.Value()
		for i, offset := range s.live {
			*at(r, offset) = *slot(g, i)
		}
		*at(r, s.pc.a) = object.None
		v, err = vm.run(s.pc.next())
		outcome = vm.outcome
		vm.Return(v)
	}
	if outcome == object.Returned || err != nil {
		return nothing, err
	}
	return v, nil
}

// Close implements object.Engine.
func (vm *VM) Close(g *object.Generator) (Value, error) {
	if g.Status == object.Created {
		clear(g.Slots())
		g.Status = object.Finished
	}
	if g.Status == object.Finished {
		return object.None, nil
	}
	v, outcome, err := vm.Resume(g, object.None, vm.NewException(object.GeneratorExit))
	switch {
	case object.Raised(err, object.GeneratorExit):
		return object.None, nil
	case err == nil && outcome != object.Returned:
		err = vm.Raise(object.RuntimeError, "%s ignored GeneratorExit", g.Noun())
	}
	return v, err
}

// closeFresh closes the generator of a loop that is being left, if nobody else holds it. Closing an
// async generator may have to await, so that is left to the event loop's finalizer hook.
func (vm *VM) closeFresh(cursor Value) error {
	isAsync := cursor.Kind() == object.KindAsyncGenerator
	if cursor.Kind() != object.KindGenerator && !isAsync || !cursor.Generator().Fresh || cursor.Generator().Status != object.Suspended {
		return nil
	}
	var err error
	cursor = cursor.Generator().Value() // without the word that the loop used
	if g := cursor.Generator(); isAsync && !g.Extra(&vm.Thread).Finalizer.Absent() {
		_, err = vm.Thread.Call(g.Extra(&vm.Thread).Finalizer, cursor)
	} else {
		_, err = vm.Close(g)
	}
	if e, ok := err.(*object.Exception); ok {
		vm.Unraisable("Exception ignored while closing generator "+ops.Describe(&vm.Thread, cursor)+":", e)
		return nil
	}
	return err
}

// Where implements object.Engine.
func (vm *VM) Where(g *object.Generator) object.Place {
	p, pc := protoOf(g.Func), stateOf(g).pc
	for f := vm.frame; g.Status == object.Running && f != nil; f = f.prev {
		if f.exit&resumed != 0 && f.gen == g {
			p, pc = f.proto, f.pc
		}
	}
	return object.Place{Code: p.Code, Globals: p.Globals, Origin: &p.Code.Origins[p.index(pc)]}
}
