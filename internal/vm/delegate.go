package vm

import (
	"math"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// yieldFrom begins a delegation to something that already exists, or that has an __await__ or __iter__. If that
// is a generator function, it runs in place.
func (vm *VM) yieldFrom(pc *instr) *instr {
	f := vm.frame
	f.pc = pc
	v := *at(f.regs, pc.b)
	if pc.variant == bytecode.DelegateAsyncNext && v.Kind() == object.KindAsyncGenerator {
		if g := v.Generator(); g.Status == object.Suspended && g.PeekExtra() != nil && g.PeekExtra().HooksCalled && !g.PeekExtra().RunningAsync {
			return vm.nextOfAsync(pc, g)
		}
	}
	if v.Type().Flags&object.Heap != 0 && pc.variant != bytecode.DelegateAsyncNext && vm.Monitor == nil {
		method := v.Type().Special(object.Await)
		if pc.variant == bytecode.DelegateIterable {
			method = v.Type().Special(object.Iter)
		}
		if isFunction(method) && method.Function().Proto.Code.Flags&bytecode.Generator != 0 && !method.Function().IsAwaitable() {
			if vm.Fuel--; vm.Fuel < 0 {
				return vm.poll(pc)
			}
			to := destination{result: pc.a}
			if r := vm.pushPlain(method.Function(), 1, to); r != nil {
				*at(r, 0) = v
			} else if _, err := vm.enter(method.Function(), v, nil, nil, to); err != nil {
				return vm.fail(err)
			}
			vm.frame.pc = vm.frame.proto.start
			if vm.frame.countLinks()+vm.frame.depth > vm.recursionLimit {
				return vm.fail(vm.tooDeep())
			}
			return vm.frame.pc.next()
		}
	}
	return vm.delegate(pc)
}

// nextOfAsync is one turn of an async for over g, which makes no awaitable unless g comes to await.
func (vm *VM) nextOfAsync(pc *instr, g *object.Generator) *instr {
	x := g.PeekExtra()
	x.RunningAsync = true
	v, outcome, err := vm.Resume(g, object.None, nil)
	if err == nil && outcome == object.Relayed {
		step, err := ops.CallSpecial(&vm.Thread, g.Type().Special(object.ANext), g.Value())
		if err != nil {
			return vm.fail(err)
		}
		step.Native().(ops.AsyncStep).MarkStarted()
		*at(vm.frame.regs, pc.b) = step
		return vm.yield(pc, v)
	}
	x.RunningAsync = false
	if err == nil && outcome == object.Returned {
		err = vm.NewException(object.StopAsyncIteration)
	}
	x.Closed = x.Closed || err != nil && (object.Raised(err, object.StopAsyncIteration) || object.Raised(err, object.GeneratorExit))
	return vm.put(pc, v, err)
}

// delegate is the generic YieldFrom.
func (vm *VM) delegate(pc *instr) *instr {
	f := vm.frame
	delegate, err := vm.toDelegate(*at(f.regs, pc.b), pc.src.X)
	if err != nil {
		return vm.fail(err)
	}
	*at(f.regs, pc.b) = delegate
	return vm.sendOn(pc, object.None)
}

// countLinks notes how many suspended links are above f, a fresh delegate of the frame below it.
func (f *frame) countLinks() int {
	if below := f.prev; below.exit&resumed != 0 {
		f.links, f.linkDepth = int(below.gen.Depth-below.root.Depth), int(below.gen.Depth)+1
	} else {
		f.links, f.linkDepth = below.links, below.linkDepth+1
	}
	return f.links
}

// extendChain suspends the fresh delegates that are running in place, the innermost at pc, as new
// links of the chain of the resumed frame below them. Machine code may have made some already, from leaf
// to child. It returns that frame's YieldFrom, and whether any of the new links has something to clean up.
func (vm *VM) extendChain(pc *instr, leaf, child *object.Generator) (yieldFrom *instr, cleansUp bool) {
	handles, f := false, vm.frame
	for ; ; f, pc = vm.pop(f), f.prev.pc {
		if child != nil {
			s := &f.proto.states[pc.c]
			s.relayedAs |= 1 << (f.exit & (exitKinds | resumed))
			*at(f.regs, pc.b), handles = child.Value(), handles || s.handling >= 0
		}
		if f.exit&resumed != 0 {
			break
		}
		var g *object.Generator
		if p, last := f.proto, len(f.proto.spareLinks)-1; last >= 0 {
			g, p.spareLinks = p.spareLinks[last], p.spareLinks[:last]
			g.Func = f.function()
		} else {
			g = vm.NewGenerator(f.function())
		}
		cleansUp = vm.suspend(f, g, pc.c) || f.proto.cleansUp || cleansUp
		g.Status, g.Depth = object.Suspended, uint16(min(f.linkDepth, math.MaxUint16))
		if child == nil {
			leaf = g
		} else {
			child.Parent = g
		}
		child = g
	}
	child.Parent, f.root.Leaf = f.gen, leaf
	f.root.LinkHandles = f.root.LinkHandles || handles
	return pc, cleansUp
}

// finishRelay goes on with a suspension that machine code has brought as far as the current frame.
func (vm *VM) finishRelay() *instr {
	relay := vm.tier.machine.TakeRelay()
	pc, cleansUp := vm.extendChain(vm.frame.pc, relay.Leaf, relay.Link)
	return vm.yieldFromChain(pc, relay.Yielded, cleansUp)
}

func isResumable(v Value) bool {
	return v.Kind() == object.KindGenerator || v.Kind() == object.KindCoroutine
}

// toDelegate returns the iterator that "yield from v" or "await v" delegates to.
func (vm *VM) toDelegate(v Value, how uint8) (delegate Value, err error) {
	t := &vm.Thread
	switch how {
	case bytecode.DelegateIterable:
		if v.Kind() != object.KindCoroutine {
			return ops.Iter(t, v)
		}
		if !vm.frame.function().IsAwaitable() {
			return nothing, vm.TypeError("cannot 'yield from' a coroutine object in a non-coroutine generator")
		}
		return v, nil
	case bytecode.DelegateAsyncNext:
		method := v.Type().Special(object.ANext)
		if method.IsNothing() {
			return nothing, vm.TypeError("'async for' requires an iterator with __anext__ method, got %s", v.TypeName())
		}
		if v, err = ops.CallSpecial(t, method, v); err != nil {
			return nothing, err
		}
	}
	if v.Kind() == object.KindCoroutine {
		if g := v.Generator(); g.Status == object.Suspended && stateOf(g).delegate >= 0 {
			return nothing, vm.Raise(object.RuntimeError, "coroutine is being awaited already")
		}
		return v, nil
	}
	delegate, err = ops.Awaitable(t, v)
	cause, failed := err.(*object.Exception)
	switch {
	case how == bytecode.DelegateAsyncNext && (failed || err == nil && delegate.IsNothing()):
		e := vm.NewException(object.TypeError, vm.Str("'async for' received an invalid object from __anext__: "+v.TypeName()))
		if !failed {
			cause = vm.NewException(object.TypeError, vm.Str("'"+v.TypeName()+"' object can't be awaited"))
		}
		e.Cause, e.SuppressContext = cause, true
		return nothing, e
	case err != nil || !delegate.IsNothing():
		return delegate, err
	case how == bytecode.DelegateAwait:
		return nothing, vm.TypeError("'%s' object can't be awaited", v.TypeName())
	}
	return nothing, vm.TypeError("'async with' received an object from %s that does not implement __await__: %s",
		object.AEnter+object.Special(how-bytecode.DelegateAsyncEnter), v.TypeName())
}

// sendOn passes sent to the delegate of the YieldFrom pc, which is not part of this chain.
func (vm *VM) sendOn(pc *instr, sent Value) *instr {
	delegate := *at(vm.frame.regs, pc.b)
	if !isResumable(delegate) || delegate.Generator().Status > object.Suspended ||
		delegate.Generator().Status == object.Created && !sent.IsNone() {
		v, finished, err := ops.Send(&vm.Thread, delegate, sent)
		return vm.relay(pc, v, finished, err)
	}
	return vm.restore(delegate.Generator(), sent, destination{result: pc.a, exit: toDelegator})
}

// relay finishes one step of the delegation at pc.
func (vm *VM) relay(pc *instr, v Value, finished bool, err error) *instr {
	if finished || err != nil {
		return vm.put(pc, v, err)
	}
	return vm.yield(pc, v)
}

// throw raises e in the generator that was just restored at pc, by way of its delegate if it has one.
func (vm *VM) throw(pc *instr, e *object.Exception) *instr {
	f, t := vm.frame, &vm.Thread
	if pc.src.Op == bytecode.YieldFrom {
		delegate, name := *at(f.regs, pc.b), "throw"
		// An async generator that is being closed may still await, so its delegate is not closed.
		if e.Value().IsA(object.GeneratorExit) && f.root.Value().Kind() != object.KindAsyncGenerator {
			name = "close"
		}
		if isResumable(delegate) && name == "throw" {
			v, outcome, err := vm.Resume(delegate.Generator(), object.None, e)
			vm.chainThrown(err)
			return vm.relay(pc, v, outcome == object.Returned, err)
		}
		method, err := ops.LookupAttr(t, delegate, vm.Intern(name))
		switch failure, failed := err.(*object.Exception); {
		case failed && name == "close":
			vm.Unraisable("Exception ignored while closing generator "+ops.Describe(t, delegate)+":", failure)
		case err != nil:
			return vm.fail(err)
		case method.IsNothing():
		case name == "throw":
			v, err := vm.Call1(method, e.Value())
			v, finished, err := ops.Stopped(t, v, err)
			vm.chainThrown(err)
			return vm.relay(pc, v, finished, err)
		default:
			unseen := !delegate.IsTracked() // asked first, as it is watched once it suspends again
			if _, err := vm.Call(method, nil, nil); err != nil {
				vm.watchSurvivor(f, pc, delegate, unseen)
				v, finished, err := ops.Stopped(t, nothing, err)
				return vm.relay(pc, v, finished, err)
			}
		}
	}
	vm.chain(e, f.handled())
	return vm.unwind(e, true)
}

// watchSurvivor is for a delegate that may have ignored GeneratorExit, and is then closed again when f drops
// it. If it began as a link of f's chain, f has no holding for it yet.
func (vm *VM) watchSurvivor(f *frame, pc *instr, delegate Value, unseen bool) {
	if isResumable(delegate) && delegate.Generator().Status == object.Suspended && f.holdingOf(pc.src.B) == nil {
		h := holding{value: delegate}
		if vm.WatchQuietly(delegate); unseen {
			h = own(delegate)
		}
		vm.hold(f, f.proto.index(pc), pc.src.B, h)
	}
}

// chainThrown gives an exception that comes up from a delegate the one that the current frame is handling.
func (vm *VM) chainThrown(err error) {
	if e, ok := err.(*object.Exception); ok && e.Context == nil {
		vm.chain(e, vm.frame.handled())
	}
}

// detach cuts a suspended root from the rest of its chain, whose first link becomes a root itself.
func detach(root *object.Generator) {
	if root.Leaf == nil {
		return
	}
	next := slot(root, int(stateOf(root).delegate)).Generator()
	if next != root.Leaf {
		next.Leaf = root.Leaf
	}
	next.Parent, next.LinkHandles, root.Leaf = nil, root.LinkHandles, nil
}

// Delegate implements object.Engine. The caller may keep the result, so it is owned no more.
func (vm *VM) Delegate(g *object.Generator) Value {
	if g.Status != object.Suspended || stateOf(g).delegate < 0 {
		return object.None
	}
	detach(g)
	disownAll(savedHoldings(g))
	delegate := *slot(g, int(stateOf(g).delegate))
	if isResumable(delegate) {
		delegate.Track() // see watchSurvivor
	}
	return delegate
}
