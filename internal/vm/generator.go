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
	if f.isFreshDelegate() {
		f.destination = f.prev.beginDelegating()
		if f.countLinks()+f.depth > vm.recursionLimit {
			return vm.fail(vm.tooDeep())
		}
		return pc.next()
	}
	g := vm.NewGenerator(f.function())
	f.proto.states[0].save(g, f.regs)
	if vm.Watching != 0 {
		vm.setAside(f, g, &f.proto.states[0])
	}
	if f.proto.watched || f.exit&holds != 0 {
		return vm.watchNew(f, g)
	}
	return vm.leave(g.Value())
}

// isFreshDelegate reports whether the caller of f, which is at its Start, is about to delegate to it.
func (f *frame) isFreshDelegate() bool {
	return f.exit == toCaller && f.use >= delegatedTo && f.proto.suits>>(f.use-delegatedTo)&1 != 0
}

// beginDelegating moves f from a call on to the YieldFrom after it, whose result the callee will give.
func (f *frame) beginDelegating() destination {
	f.pc = f.pc.next()
	return destination{result: f.pc.a}
}

// resumeForLoop resumes a Created or Suspended generator for the ForNext pc.
func (vm *VM) resumeForLoop(pc *instr, root *object.Generator) *instr {
	caller := vm.frame
	caller.pc = pc
	next := vm.restore(root, object.None, destination{result: pc.b, exit: toLoop})
	if f := caller.next; f != nil {
		f.jump = pc.c
	}
	return next
}

// yield suspends the current frame at pc, and hands v to whoever resumed it.
func (vm *VM) yield(pc *instr, v Value) *instr { return vm.yieldFromChain(pc, v, false) }

// yieldFromChain is yield, given whether links that have just been made have something to clean up.
func (vm *VM) yieldFromChain(pc *instr, v Value, cleansUp bool) *instr {
	for ; ; cleansUp = false {
		if vm.Monitor != nil {
			vm.monitorYield(v)
		}
		if vm.frame.exit&resumed == 0 {
			pc, cleansUp = vm.extendChain(pc, nil, nil)
		}
		f := vm.frame
		holding := vm.suspend(f, f.gen, pc.c)
		f.root.Status, f.pc = object.Suspended, pc
		caller := vm.pop(f)
		if cleansUp || holding {
			vm.watchSuspended(f.root)
		}
		switch f.exit & exitKinds {
		case toLoop:
			*at(caller.regs, f.result) = v
			return caller.pc.plus(f.jump)
		case toSender:
			*at(caller.regs, f.result) = v
			return caller.pc.next()
		case toGo:
			vm.result, vm.outcome = v, object.Relayed
			if pc.src.Op == bytecode.Yield {
				vm.outcome = f.yieldOutcome()
			}
			return &vm.exitInstr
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

// retire ends the link that f runs, and pops f. If a link delegated to it, retire restores that one in
// the same frame, and returns its YieldFrom.
func (vm *VM) retire(f *frame) *instr {
	parent := f.release()
	if parent != nil && (vm.Watching == 0 || stateOf(parent).keepsAll) && f.restoreInPlace(parent) {
		return f.pc
	}
	if vm.pop(f); parent != nil {
		return vm.restore(f.root, nothing, f.destination)
	}
	if f.root.Value().NeedsFinalizing() {
		vm.Unwatch(f.root.Value())
	}
	return nil
}

// release finishes the link that f runs, and returns the one that delegated to it, now the leaf.
func (f *frame) release() *object.Generator {
	g, p := f.gen, f.proto
	for i := len(p.states[g.State].live) - 1; i >= 0; i-- {
		*slot(g, i) = nothing
	}
	if x := g.PeekExtra(); x != nil {
		x.DropAside()
	}
	parent := g.Parent
	g.Status = object.Finished
	if parent == nil {
		return nil
	}
	g.Parent, f.root.Leaf = nil, parent
	if parent == f.root {
		f.root.Leaf = nil
	}
	if len(p.spareLinks) < maxSpare { // no script has ever seen a link below the root
		g.Func, p.spareLinks = nil, append(p.spareLinks, g)
	}
	return parent
}

// finishGenerator ends the link that f runs with the result v.
func (vm *VM) finishGenerator(f *frame, v Value) *instr {
	if yieldFrom := vm.retire(f); yieldFrom != nil {
		*at(f.regs, yieldFrom.a) = v
		return yieldFrom.next()
	}
	switch f.exit & exitKinds {
	case toGo:
		vm.result, vm.outcome = v, object.Returned
		return &vm.exitInstr
	case toSender:
		return vm.fail(ops.Stop(&vm.Thread, v))
	case toDelegator:
		*at(vm.frame.regs, f.result) = v
	}
	return vm.frame.pc.next()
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
	vm.frame.births = vm.Births
	var pc *instr
	if thrown == nil {
		pc = vm.restore(g, v, toGoCaller)
	} else if pc = vm.restore(g, nothing, toGoCaller); pc != &vm.exitInstr {
		pc = vm.throw(pc, thrown)
	}
	if v, err = vm.finishRun(pc); err != nil {
		return nothing, object.Yielded, err
	}
	return v, vm.outcome, nil
}

// Advance implements object.Engine. A builtin comes here once for each item.
func (vm *VM) Advance(root *object.Generator) (v Value, err error) {
	var outcome object.Outcome
	if root.Status == object.Suspended && vm.EnterQuickly() {
		vm.frame.births = vm.Births
		if entry := vm.pushForMachine(root); entry != 0 {
			v, err = vm.runUnit(entry)
		} else {
			v, err = vm.run(vm.restore(root, object.None, toGoCaller))
		}
		outcome = vm.outcome
		vm.Return(v)
	} else {
		v, outcome, err = vm.Resume(root, object.None, nil)
	}
	if outcome == object.Returned || err != nil {
		return nothing, err
	}
	return v, nil
}

// Close implements object.Engine.
func (vm *VM) Close(g *object.Generator) (Value, error) {
	if g.Status == object.Created && g.PeekExtra() == nil {
		clear(g.Slots())
		g.Status = object.Finished
		vm.Unwatch(g.Value())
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
