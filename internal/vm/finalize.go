package vm

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file runs clean-up: for one object that has died, and for all that a collection finds.

// finalize runs the clean-up of v, at most once. A limit that stops it stays in force.
func (vm *VM) finalize(v Value) {
	if !v.NeedsFinalizing() || vm.Stopped() != nil {
		return
	}
	t := &vm.Thread
	vm.Unwatch(v)
	defer vm.Release(vm.Hold(v))
	if vm.Monitor != nil && vm.Monitor.Observer != nil {
		vm.Monitor.Observer.Finalizing(v)
	}
	if isGenerator(v) {
		vm.ignore(vm.abandon(v.Generator()), "closing generator", v)
	} else if method := v.Type().Lookup(nameDel); !method.IsNothing() {
		_, err := ops.CallSpecial(t, method, v)
		vm.ignore(err, "calling deallocator", method)
	}
}

// abandon closes a generator that nothing refers to. Closing an async one may have to await, so that is
// left to the event loop's hook.
func (vm *VM) abandon(g *object.Generator) (err error) {
	x := g.PeekExtra()
	switch {
	case g.Status == object.Running:
		return nil
	case g.Status == object.Created && g.Value().Kind() == object.KindCoroutine:
		name := g.Func.Qualname()
		if x != nil && !x.Qualname.IsNothing() {
			name = x.Qualname.Str().String()
		}
		if err := ops.Warn(&vm.Thread, object.RuntimeWarning, "coroutine '"+name+"' was never awaited"); err != nil {
			return err
		}
	case g.Status == object.Suspended && x != nil && !x.Finalizer.Absent() && !x.Closed:
		x.Abandoned = true
		_, err = vm.Thread.Call(x.Finalizer, g.Value())
		return err
	}
	_, err = vm.Close(g)
	return err
}

// ignore reports an exception that was raised while doing something to v.
func (vm *VM) ignore(err error, doing string, v Value) {
	if e, ok := err.(*object.Exception); ok {
		defer vm.Release(vm.Hold(e.Value()))
		vm.Unraisable("Exception ignored while "+doing+" "+ops.Describe(&vm.Thread, v)+":", e)
	} else if err != nil {
		_ = vm.Stop(err)
	}
}

// maxRounds bounds the collections that one request makes, as each may leave more for the next.
const maxRounds = 4

// collect runs a collection and the clean-up that it finds, and returns how many objects died. CPython
// drops variables and items from the last to the first, and collects cycles from the first.
func (vm *VM) collect(horizon uint64, hinted bool) (found int) {
	if vm.collecting {
		return 0
	}
	vm.collecting = true
	defer func() { vm.collecting = false }()
	for round := 1; round <= maxRounds && vm.Stopped() == nil; round++ {
		garbage := vm.FindGarbage(horizon, round == maxRounds)
		if hinted {
			vm.Owe()
		}
		found += len(garbage.Objects) + len(garbage.Callbacks) + garbage.Classes + garbage.Cleared
		for _, ref := range garbage.Callbacks {
			callback := ref.Callback
			ref.Callback = nothing
			if vm.Stopped() == nil {
				_, err := vm.Call1(callback, ref.Value())
				vm.ignore(err, "calling weakref callback", callback)
			}
		}
		if !hinted && !garbage.Ordered {
			slices.Reverse(garbage.Objects)
		}
		vm.finalizeAll(garbage.Objects)
		if !garbage.More {
			break
		}
	}
	return found
}

// finalizeAll leaves files, and what they refer to, to the last, since other clean-up may write to them.
func (vm *VM) finalizeAll(objects []Value) {
	files := slices.DeleteFunc(slices.Clone(objects), func(v Value) bool { return v.Type().Layout.Module != "_io" })
	last := vm.OutermostFirst(files, objects)
	waits := make(map[Value]bool, len(last))
	for _, v := range last {
		waits[v] = true
	}
	for _, v := range slices.Concat(slices.DeleteFunc(objects, func(v Value) bool { return waits[v] }), last) {
		vm.finalize(v)
	}
}

// followHint collects if that has been paid for. s learns whether its hints are worth following.
func (vm *VM) followHint(s *site) {
	if !vm.HasWatched() || vm.collecting {
		return
	}
	if vm.urgency.takeUrgent(s) {
		vm.collect(vm.horizon(true), true)
	} else if !vm.MayCollect(int(s.inVain)) {
		vm.hinted = true
	} else if vm.collect(vm.horizon(true), true) > 0 {
		s.inVain = 0
	} else if s.inVain < 255 {
		s.inVain++
	}
}

// Collect implements object.Engine.
func (vm *VM) Collect() (int, error) {
	found := vm.collect(vm.horizon(false), false)
	return found, vm.Stopped()
}

// The ends of runs may visit so many objects unpaid, and each run earns a few more. That keeps a host's
// brief calls linear when each leaves a watched object beside a large heap.
const runEndCredit, runEndAllowance = 4 << 20, 16

// FinalizeUnreachable ends a run after which the interpreter lives on. It collects if the run has left a
// new watched object and there is credit; otherwise only as after a hint.
func (vm *VM) FinalizeUnreachable() error {
	leftNew := vm.HasWatchedSince(vm.birthsBefore)
	vm.birthsBefore = vm.Births
	vm.runEndDebt = max(0, vm.runEndDebt-runEndAllowance)
	if vm.CollectionIsDue() || leftNew && vm.runEndDebt < runEndCredit {
		vm.collect(vm.horizon(true), false)
		vm.runEndDebt += vm.LastReached()
	} else if vm.HasWatched() {
		if vm.hinted || leftNew {
			vm.endOfRun.inVain = 0
		}
		vm.hinted = false
		vm.followHint(&vm.endOfRun)
	}
	return vm.Stopped()
}

// FinalizeAll ends the interpreter's last run. What is still reachable goes last, the oldest first, while
// the variables of modules keep their values.
func (vm *VM) FinalizeAll() error {
	if vm.HasWatched() {
		vm.collect(0, false)
	}
	for range maxRounds {
		vm.finalizeAll(vm.Watched(0))
	}
	return vm.Stopped()
}

// watchNew is for a generator that the frame f has just made, and that has clean-up or may come to.
func (vm *VM) watchNew(f *frame, g *object.Generator) *instr {
	v := g.Value()
	vm.WatchQuietly(v)
	holding := f.exit&holds != 0 && len(f.holdings) > 0
	if v.Kind() == object.KindCoroutine && !holding && !f.proto.cleansUp && !f.prev.keepsResult() && !f.prev.passesResultToScript() {
		return vm.leave(v) // it is on its way to a task, most likely, and nothing would come of following it
	}
	h := own(v)
	if holding {
		vm.setAside(f, g, &f.proto.states[0])
		vm.stow(f, g)
	}
	v.SetOwned(passesStraightOn(f, v))
	return vm.leaveWith(h)
}

// keepsResult reports whether the call that f is making has its result put in a variable, or dropped.
func (f *frame) keepsResult() bool {
	if f.proto == &noCode || !f.pc.src.Op.IsCall() {
		return false
	}
	next, result := f.proto.index(f.pc)+1, f.pc.src.A
	switch f.proto.Code.Instrs[next].Op {
	case bytecode.StoreName, bytecode.StoreGlobal, bytecode.StoreCell:
		return true
	}
	return !f.proto.isLive(next, result) || f.proto.Code.LocalAt(result, next) != nil
}

// passesResultToScript reports whether the result of the call that f is making is an argument for a function
// of the script's own, which may drive it by hand. The callee is evaluated first, so it is in its register.
func (f *frame) passesResultToScript() bool {
	if f.proto == &noCode || !f.pc.src.Op.IsCall() {
		return false
	}
	instrs, result := f.proto.Code.Instrs, f.pc.src.A
	for i := f.proto.index(f.pc) + 1; i < len(instrs) && f.proto.isLive(i, result); i++ {
		if in := &instrs[i]; in.Op.IsCall() && in.B < result && int(result-in.B) < len(f.callRegisters(in)) {
			callee := *f.reg(in.B)
			return isFunction(callee) && !strings.HasPrefix(callee.Function().Proto.Code.File.Name, object.LibraryRoot)
		}
	}
	return false
}

// watchSuspended is for a generator that has just suspended with something inside it to clean up.
func (vm *VM) watchSuspended(root *object.Generator) {
	v := root.Value()
	if v.NeedsFinalizing() {
		return
	}
	vm.WatchQuietly(v)
	if v.Kind() != object.KindCoroutine {
		vm.watchFromStart(protoOf(root.Func)) // so that the next can be owned from the start
		vm.launch(vm.frame, holding{value: v})
	}
}
