package vm

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// fail raises err at the current instruction.
func (vm *VM) fail(err error) *instr {
	if e, ok := err.(*object.Exception); ok && !e.Raised {
		vm.chain(e, vm.Handled())
	}
	return vm.unwind(err, true)
}

// chain makes handled the context of e, cutting any cycle that would result.
func (vm *VM) chain(e, handled *object.Exception) {
	if handled == nil || handled == e {
		return
	}
	// slow trails at half speed, to notice a cycle that the script made.
	for link, slow, n := handled, handled, 0; link.Context != nil; n++ {
		if link.Context == e {
			link.Context = nil
			break
		}
		if link = link.Context; link == slow {
			break
		}
		if n&1 == 1 {
			slow = slow.Context
			vm.Fuel -= n >> 6 & 1 // nothing for a short chain
		}
	}
	e.Context = handled
}

// unwind finds the handler for err, ending frames on the way. Only an Exception has handlers. Without
// record, the current function is in the traceback already.
func (vm *VM) unwind(err error, record bool) *instr {
	e, _ := err.(*object.Exception)
	for ; ; record = true {
		f := vm.frame
		if e != nil {
			e.Raised = true
			vm.monitorRaise(f, e)
			if handler := vm.catch(f, e, record); handler != nil {
				return handler
			}
		}
		if f.exit&hasDuties != 0 {
			vm.settleFor(f, e)
		}
		if flags := f.proto.Code.Flags; e != nil && flags&bytecode.Resumable != 0 && f.pc != f.proto.start {
			e = vm.stopToRuntimeError(e, flags)
			err = e
		}
		if f.exit&resumed == 0 {
			vm.pop(f)
		} else if vm.retire(f) != nil {
			vm.chainThrown(err)
			continue
		}
		f.self = nothing
		if f.exit&exitKinds == toGo {
			vm.err = err
			return &vm.exitInstr
		}
	}
}

// settleFor is settle for a frame that ends with e or, if that is nil, with the end of the run. The
// exception's traceback keeps the variables.
func (vm *VM) settleFor(f *frame, e *object.Exception) {
	if e == nil {
		f.disown()
		vm.settle(f)
		return
	}
	if f.exit&(holds|hasObject) == holds|hasObject {
		e.Value().Track()
	}
	mark := vm.Hold(e.Value())
	vm.settle(f)
	vm.Release(mark)
}

// catch adds f to e's traceback, with each inlined function that e leaves, and returns f's handler.
func (vm *VM) catch(f *frame, e *object.Exception, record bool) *instr {
	code, origin := f.proto.Code, f.origin()
	region, level := bytecode.Region{Handler: bytecode.None}, int32(bytecode.None)
	if origin.Region != bytecode.None {
		region = code.Regions[origin.Region]
	}
	if region.Handler != bytecode.None {
		level = code.Origins[region.Handler].Inline
	}
	for ; ; record = true {
		if record {
			vm.record(f, e, origin)
			e.Unwinding = true
		}
		if origin.Inline == level || origin.Inline == bytecode.None {
			break
		}
		origin = &code.Inlines[origin.Inline].Call
	}
	if region.Handler == bytecode.None {
		return nil
	}
	*f.reg(region.Catch), e.Raised, e.Unwinding = e.Value(), false, false
	f.resume = 0
	vm.mayHandle(f)
	if e.Value().IsTracked() {
		vm.launch(f, holding{value: e.Value()})
	}
	return &f.proto.instrs[region.Handler]
}

// stopToRuntimeError replaces an exception that would look like the end of a generator of that kind.
func (vm *VM) stopToRuntimeError(e *object.Exception, kind bytecode.Flags) *object.Exception {
	noun, stop := "generator", object.StopIteration
	if kind&bytecode.Coroutine != 0 {
		noun = "coroutine"
	} else if kind&bytecode.AsyncGenerator != 0 {
		if noun = "async generator"; e.Value().IsA(object.StopAsyncIteration) {
			stop = object.StopAsyncIteration
		}
	}
	if !e.Value().IsA(stop) {
		return e
	}
	replacement := vm.NewException(object.RuntimeError, vm.Str(noun+" raised "+stop.Name))
	replacement.Cause, replacement.Context, replacement.SuppressContext, replacement.Raised = e, e, true, true
	e.Raised = false
	return replacement
}

// handled returns the exception that f itself is handling, or nil.
func (f *frame) handled() *object.Exception {
	if !f.proto.handles {
		return nil
	}
	region := f.origin().Region
	if region == bytecode.None || f.proto.Code.Regions[region].Handling == bytecode.None {
		return nil
	}
	return asException(*f.reg(f.proto.Code.Regions[region].Handling))
}

func asException(v Value) *object.Exception {
	if v.IsNothing() || v.Kind() != object.KindException {
		return nil
	}
	return v.Exception()
}

// mayHandle notes that f is about to run code that handles an exception, or that a link delegating to it does.
func (s *stack) mayHandle(f *frame) {
	last := len(s.handlers) - 1
	for last >= 0 && s.handlers[last].depth >= f.depth {
		last--
	}
	s.handlers = append(s.handlers[:last+1], f)
}

// Handled implements object.Engine. What is being handled follows from where each frame is, so leaving a
// handler costs nothing; stack.handlers only spares a search of all the frames.
func (vm *VM) Handled() *object.Exception {
	for last := len(vm.handlers) - 1; last >= 0; last-- {
		if f := vm.handlers[last]; f.depth <= vm.frame.depth {
			if e := f.handledInChain(); e != nil {
				return e
			}
		}
		vm.handlers[last], vm.handlers = nil, vm.handlers[:last]
	}
	return nil
}

func (f *frame) handledInChain() *object.Exception {
	if e := f.handled(); e != nil || f.exit&resumed == 0 {
		return e
	}
	for link := f.gen.Parent; link != nil; link = link.Parent {
		if i := int(stateOf(link).handling); i >= 0 && asException(*slot(link, i)) != nil {
			return slot(link, i).Exception()
		}
	}
	return nil
}

func (vm *VM) raise(v, cause Value, hasCause bool) *instr {
	e, err := ops.Instantiate(&vm.Thread, v)
	if e == nil && err == nil {
		err = vm.TypeError("exceptions must derive from BaseException")
	}
	if err == nil && hasCause {
		var from *object.Exception
		if from, err = ops.Instantiate(&vm.Thread, cause); from == nil && err == nil && !cause.IsNone() {
			err = vm.TypeError("exception causes must derive from BaseException")
		} else if err == nil {
			e.Cause, e.SuppressContext = from, true
		}
	}
	if err != nil {
		return vm.fail(err)
	}
	e.Raised = false
	return vm.fail(e)
}

func (vm *VM) raiseHandled() *instr {
	if e := vm.Handled(); e != nil {
		return vm.unwind(e, false)
	}
	return vm.fail(vm.Raise(object.RuntimeError, "No active exception to reraise"))
}

// matchesException reports whether e is an instance of the classes that an except clause names.
func (vm *VM) matchesException(e, classes Value) (bool, error) {
	if classes == e.Type().Value() {
		return true, nil
	}
	choices, matches := []Value{classes}, false
	if tuple, ok := object.As[object.Tuple](classes); ok {
		choices = tuple.Items
	}
	for _, choice := range choices {
		if choice.Kind() != object.KindType || !choice.Class().IsSubtype(object.BaseException) {
			return false, vm.TypeError("catching classes that do not inherit from BaseException is not allowed")
		}
		matches = matches || e.IsA(choice.Class())
		if err := vm.Spend(1); err != nil {
			return false, err
		}
	}
	return matches, nil
}
