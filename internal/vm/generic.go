package vm

import (
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// generic executes the bytecode instruction behind pc, for any operands, by the protocols of the
// language alone. It shares no quick path with any other form, so that it can be their oracle.
func (vm *VM) generic(pc *instr) *instr {
	f, in, t := vm.frame, pc.src, &vm.Thread
	f.pc = pc
	if in.Op == bytecode.Loop || in.Op == bytecode.ForNext || in.Op.IsCall() {
		vm.Fuel--
	}
	var err error
	if vm.Fuel < 0 {
		if err = vm.safePoint(); err != nil {
			return vm.fail(err)
		}
	}
	if len(vm.guarded) > 0 && in.Op >= bytecode.LoadGlobal && in.Op <= bytecode.DeleteName {
		vm.noteName(f, in)
	}
	var jump bool
	var v Value // the result, for an instruction that writes A
	switch in.Op {
	case bytecode.Move:
		*f.reg(in.A) = f.in(in.B)
	case bytecode.Clear:
		*f.reg(in.A) = nothing
	case bytecode.CheckBound:
		if f.reg(in.A).IsNothing() {
			err = vm.unbound(f.proto.names[in.B], in.X == 1)
		}
	case bytecode.JumpIfUnbound:
		jump = f.reg(in.A).IsNothing()

	case bytecode.MakeCell, bytecode.MakeHostCell:
		v = vm.makeCell(f, in)
	case bytecode.LoadCell:
		if v = *f.reg(in.B).Cell().Ref; v.IsNothing() {
			err = vm.unbound(f.proto.names[in.C], in.X == 1)
		}
	case bytecode.StoreCell:
		*f.reg(in.A).Cell().Ref = f.in(in.B)
	case bytecode.DeleteCell:
		variable := f.reg(in.A).Cell().Ref
		if variable.IsNothing() {
			err = vm.unbound(f.proto.names[in.B], in.X == 1)
		}
		*variable = nothing
	case bytecode.LoadCapture:
		v = f.function().Captures()[in.B]
	case bytecode.LoadShared:
		if v = *f.function().Captures()[in.B].Cell().Ref; v.IsNothing() {
			err = vm.unbound(vm.Intern(f.proto.Code.Captures[in.B].Name), true)
			if next := &f.proto.Code.Instrs[f.proto.index(pc)+1]; next.Op == bytecode.CallSuper && next.C == in.A {
				err = vm.badClassCell(v)
			}
		}
	case bytecode.StoreShared:
		*f.function().Captures()[in.A].Cell().Ref = f.in(in.B)

	case bytecode.LoadGlobal:
		v, err = vm.loadGlobal(f.proto.names[in.B])
	case bytecode.StoreGlobal:
		f.proto.Globals.SetStr(t, f.proto.names[in.A], f.in(in.B))
	case bytecode.DeleteGlobal:
		err = vm.deleteName(f.proto.Globals.Value(), f.proto.names[in.A])
	case bytecode.LoadName:
		if v, err = ops.LookupItem(t, *f.reg(in.C), f.proto.names[in.B].Value()); v.IsNothing() && err == nil {
			v, err = vm.loadGlobal(f.proto.names[in.B])
		}
	case bytecode.StoreName:
		err = ops.SetItem(t, *f.reg(in.C), f.proto.names[in.A].Value(), f.in(in.B))
	case bytecode.DeleteName:
		err = vm.deleteName(*f.reg(in.C), f.proto.names[in.A])
	case bytecode.JumpIfNamed:
		v, err = ops.LookupItem(t, *f.reg(in.C), f.proto.names[in.B].Value())
		jump = !v.IsNothing()

	case bytecode.LoadAttr:
		v, err = ops.GetAttr(t, f.in(in.B), f.proto.names[in.C])
	case bytecode.StoreAttr:
		err = ops.SetAttr(t, f.in(in.A), f.proto.names[in.C], f.in(in.B))
	case bytecode.DeleteAttr:
		err = ops.SetAttr(t, f.in(in.A), f.proto.names[in.C], nothing)
	case bytecode.LoadMethod, bytecode.LoadSpecial:
		var method Value
		if in.Op == bytecode.LoadMethod {
			method, err = ops.GetAttr(t, f.in(in.B), f.proto.names[in.C])
		} else {
			method, err = vm.managerMethod(f.in(in.B), in.X)
		}
		if err == nil {
			*f.reg(in.A), *f.reg(in.A + 1) = nothing, method
		}
	case bytecode.LoadItem:
		v, err = ops.GetItemByMethod(t, f.in(in.B), f.in(in.C))
	case bytecode.StoreItem:
		err = ops.SetItemByMethod(t, f.in(in.A), f.in(in.B), f.in(in.C))
	case bytecode.DeleteItem:
		err = ops.DelItemByMethod(t, f.in(in.A), f.in(in.B))
	case bytecode.LoadSlice:
		v, err = ops.GetItemByMethod(t, f.in(in.B), vm.Slice(f.in(in.C), f.in(in.D), object.None))

	case bytecode.Binary, bytecode.InPlace:
		v, err = ops.BinaryByMethod(t, bytecode.Operator(in.X), in.Op == bytecode.InPlace, f.in(in.B), f.in(in.C))
	case bytecode.Unary:
		v, err = ops.UnaryByMethod(t, bytecode.UnaryOperator(in.X), f.in(in.B))
	case bytecode.Compare:
		v, err = ops.CompareByMethod(t, bytecode.Comparison(in.X), f.in(in.B), f.in(in.C))

	case bytecode.Jump:
		jump = true
	case bytecode.Loop:
		pc.site.turns++
		jump = true
	case bytecode.JumpIfTrue, bytecode.JumpIfFalse:
		jump, err = ops.TruthByMethod(t, f.in(in.A))
		jump = jump == (in.Op == bytecode.JumpIfTrue)
	case bytecode.JumpIfCompare, bytecode.JumpUnless:
		var outcome Value
		if outcome, err = ops.CompareByMethod(t, bytecode.Comparison(in.X), f.in(in.A), f.in(in.B)); err == nil {
			jump, err = ops.TruthByMethod(t, outcome)
			jump = jump == (in.Op == bytecode.JumpIfCompare)
		}

	case bytecode.GetIter:
		if v = f.in(in.B); !isUnboxedCursor(v) {
			v, err = ops.Iter(t, v)
		}
	case bytecode.ForNext:
		pc.site.turns++
		cursor := *f.reg(in.A)
		if !ops.IsIterator(cursor) { // a quick form made it
			return vm.advance(pc, f.reg(in.A), f.reg(in.B))
		}
		if cursor.Kind() == object.KindGenerator && cursor.Generator().Status <= object.Suspended {
			return vm.resumeForLoop(pc, cursor.Generator())
		}
		var item Value
		if item, err = ops.Next(t, cursor); !item.IsNothing() && err == nil {
			*f.reg(in.B), jump = item, true
		}
	case bytecode.Unpack:
		err = vm.unpackAny(f.in(in.B), f.run(in.A, in.C))
	case bytecode.UnpackStar:
		err = vm.unpackStar(f.in(in.B), f.run(in.A, in.C), int(in.D))

	case bytecode.BuildTuple:
		v = vm.Tuple(f.run(in.B, in.C)...)
	case bytecode.BuildList:
		v = vm.List(f.run(in.B, in.C)...)
	case bytecode.BuildSet:
		v, err = vm.buildSet(f.run(in.B, in.C))
	case bytecode.BuildDict:
		v, err = vm.buildDict(f.run(in.B, in.C))
	case bytecode.BuildSlice:
		v = vm.Slice(f.in(in.B), f.in(in.C), f.in(in.D))
	case bytecode.ListAppend:
		err = f.reg(in.A).List().Append(t, f.in(in.B))
	case bytecode.SetAdd:
		err = f.reg(in.A).Set().Add(t, f.in(in.B))
	case bytecode.DictSet:
		err = f.reg(in.A).Dict().Set(t, f.in(in.B), f.in(in.C))
	case bytecode.Format:
		v, err = vm.format(f.in(in.B), f.in(in.C), in.X)
	case bytecode.Concat:
		v, err = vm.concat(f.run(in.B, in.C))

	case bytecode.MakeFunction:
		v = vm.newClosure(f, in)
	case bytecode.LendFunction:
		v = vm.lendFunction(f, in)
	case bytecode.SetFuncAttr:
		setFuncAttr(f.reg(in.A).Function().Extra(t), in.X, f.in(in.B))
	case bytecode.Lend:
		_, err = vm.checkLoan(f, in)
	case bytecode.Promote:
		err = vm.promote(*f.reg(in.A), nothing)

	case bytecode.Call, bytecode.CallMethod, bytecode.CallSpread, bytecode.CallForward:
		return vm.genericCall(pc)
	case bytecode.CallSuper:
		v, err = vm.callSuper(*f.reg(in.B), *f.reg(in.C), *f.reg(in.D))
	case bytecode.Return:
		return vm.leave(f.in(in.A))

	case bytecode.Start:
		return vm.start(pc)
	case bytecode.Yield:
		return vm.yield(pc, f.in(in.B))
	case bytecode.YieldFrom:
		return vm.delegate(pc)

	case bytecode.Raise:
		return vm.raise(f.in(in.A), f.in(in.B), in.X == 1)
	case bytecode.RaiseHandled:
		return vm.raiseHandled()
	case bytecode.Reraise:
		return vm.unwind(f.reg(in.A).Exception(), false)
	case bytecode.JumpUnlessExc:
		jump, err = vm.matchesException(*f.reg(in.A), f.in(in.B))
		jump = !jump
	case bytecode.ExcInfo:
		e := *f.reg(in.B)
		*f.reg(in.A), *f.reg(in.A + 1), *f.reg(in.A + 2) = e.Type().Value(), e, e.Exception().Traceback.Value().OrNone()

	case bytecode.JumpUnlessBuiltin:
		jump = !isConsumer(*f.reg(in.A), bytecode.Consumer(in.X))
	case bytecode.SumBegin:
		var sum ops.Sum
		if err = sum.Begin(t, f.in(in.B)); err == nil {
			*f.reg(in.A), *f.reg(in.A + 1) = sum.Total, sum.Lost
		}
	case bytecode.SumStep:
		sum := ops.Sum{Total: *f.reg(in.A), Lost: *f.reg(in.A + 1)}
		err = sum.Add(t, f.in(in.B))
		*f.reg(in.A), *f.reg(in.A + 1) = sum.Total, sum.Lost
	case bytecode.SumEnd:
		v = (&ops.Sum{Total: *f.reg(in.B), Lost: *f.reg(in.B + 1)}).Result()

	case bytecode.Intrinsic:
		v, err = vm.intrinsic(bytecode.IntrinsicID(in.X), f.run(in.B, in.C))
		v = v.OrNone()
	}
	if err != nil {
		return vm.fail(err)
	}
	if !v.IsNothing() {
		*f.reg(in.A) = v
	}
	if jump {
		return &f.proto.instrs[in.D]
	}
	return pc.next()
}

// genericCall is any call.
func (vm *VM) genericCall(pc *instr) *instr {
	f, in := vm.frame, pc.src
	all := f.callRegisters(in)
	fn, args := all[0], all[1:]
	var kw []*object.Str
	var err error
	switch {
	case in.Op == bytecode.CallSpread:
		args, kw, err = vm.spread(f, in)
	case in.Op == bytecode.CallForward:
		var extra []Value
		extra, kw = f.forwarded(in.X)
		args = slices.Concat(args, extra)
	case in.D != bytecode.None:
		kw = f.proto.keywords[in.D]
	}
	var self, v Value
	if fn.Kind() == object.KindBoundMethod && isFunction(fn.BoundMethod().Func) {
		fn, self = fn.BoundMethod().Func, fn.BoundMethod().Self
	}
	if err == nil && fn.Kind() == object.KindType && fn.Class().Flags&object.Finalizes != 0 && isPlainClass(fn.Class()) {
		if next := vm.constructTracked(pc, fn.Class(), args, kw, nil); next != nil {
			return next
		}
	}
	switch {
	case err != nil:
	case fn.Kind() == object.KindFunction:
		return vm.entered(vm.enter(fn.Function(), self, args, kw, destination{result: in.A * object.ValueSize, use: pc.use}))
	case fn.Kind() == object.KindBuiltin || fn.Kind() == object.KindNativeMethod:
		v, err = fn.Builtin().Fn(&vm.Thread, args, kw)
	default:
		v, err = ops.CallOther(&vm.Thread, fn, args, kw)
	}
	if err != nil {
		return vm.fail(err)
	}
	*f.reg(in.A) = v
	return pc.next()
}

// managerMethod returns a context manager's method, bound.
func (vm *VM) managerMethod(manager Value, variant uint8) (Value, error) {
	cls, which := manager.Type(), object.Enter+object.Special(variant)
	if method := cls.Special(which); !method.IsNothing() {
		return ops.Bind(&vm.Thread, method, manager, cls)
	}
	protocol, other, hint := "context manager", object.AEnter, "asynchronous context manager protocol. Did you mean to use 'async with'?"
	if which >= object.AEnter {
		protocol, other, hint = "asynchronous context manager", object.Enter, "context manager protocol. Did you mean to use 'with'?"
	}
	if hint = " but it supports the " + hint; cls.Special(other).IsNothing() || cls.Special(other+1).IsNothing() {
		hint = ""
	}
	return nothing, vm.TypeError("'%s' object does not support the %s protocol (missed %s method)%s", manager.TypeName(), protocol, which, hint)
}

// isConsumer reports whether callee is the builtin that a generator expression was fused into.
func isConsumer(callee Value, consumer bytecode.Consumer) bool {
	switch {
	case callee.IsNothing() || !callee.IsShared():
	case callee.Kind() == object.KindType && callee.Class().Module == "builtins":
		return callee.Class().Name == consumer.String()
	case callee.Kind() == object.KindBuiltin && callee.Builtin().Module == "builtins", ops.IsNative(callee, object.StrType):
		return callee.Builtin().Name == consumer.String()
	}
	return false
}
