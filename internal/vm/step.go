package vm

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// step executes the bytecode instruction behind pc, for any operands.
func (vm *VM) step(pc *instr) *instr {
	f, in, t := vm.frame, pc.src, &vm.Thread
	f.pc = pc
	err := vm.Spend(1)
	if err != nil {
		return vm.fail(err)
	}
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
		return vm.branch(pc, f.reg(in.A).IsNothing(), nil)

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
			if next := pc.next().src; next.Op == bytecode.CallSuper && next.C == in.A {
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
		if v, err = ops.LookupItem(t, *f.reg(in.C), f.proto.names[in.B].Value()); !v.IsNothing() && err == nil {
			*f.reg(in.A) = v
			return pc.target()
		}

	case bytecode.LoadAttr:
		v, err = ops.GetAttr(t, f.in(in.B), f.proto.names[in.C])
	case bytecode.StoreAttr:
		err = ops.SetAttr(t, f.in(in.A), f.proto.names[in.C], f.in(in.B))
	case bytecode.DeleteAttr:
		err = ops.SetAttr(t, f.in(in.A), f.proto.names[in.C], nothing)
	case bytecode.LoadMethod:
		attr, err := ops.GetAttr(t, f.in(in.B), f.proto.names[in.C])
		return vm.putPair(pc, nothing, attr, err)
	case bytecode.LoadSpecial:
		return vm.loadSpecial(pc, f.in(in.B))
	case bytecode.LoadItem:
		return vm.loadItem(pc, f.in(in.B), f.in(in.C))
	case bytecode.StoreItem:
		return vm.storeItem(pc, f.in(in.A), f.in(in.B), f.in(in.C))
	case bytecode.DeleteItem:
		err = ops.DelItem(t, f.in(in.A), f.in(in.B))
	case bytecode.LoadSlice:
		v, err = vm.loadSlice(f.in(in.B), f.in(in.C), f.in(in.D))

	case bytecode.Binary, bytecode.InPlace:
		return vm.binary(pc, f.in(in.B), f.in(in.C))
	case bytecode.Unary:
		v, err = ops.Unary(t, bytecode.UnaryOperator(in.X), f.in(in.B))
	case bytecode.Compare:
		return vm.compare(pc, f.in(in.B), f.in(in.C))

	case bytecode.Jump, bytecode.Loop:
		return pc.target()
	case bytecode.JumpIfTrue, bytecode.JumpIfFalse:
		return vm.jumpTruth(pc, f.in(in.A))
	case bytecode.JumpIfCompare, bytecode.JumpUnless:
		return vm.jumpCompare(pc)

	case bytecode.GetIter:
		v, err = vm.cursor(f.in(in.B))
	case bytecode.ForNext:
		return vm.advance(pc, f.reg(in.A), f.reg(in.B))
	case bytecode.CloseFresh:
		err = vm.closeFresh(*f.reg(in.A))
	case bytecode.Unpack:
		return vm.unpack(pc, f.in(in.B))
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
		return vm.makeFunction(pc, f.regs)
	case bytecode.LendFunction:
		return vm.lendFunction(pc)
	case bytecode.SetFuncAttr:
		setFuncAttr(f.reg(in.A).Function().Extra(t), in.X, f.in(in.B))
	case bytecode.Lend:
		return vm.lend(pc)
	case bytecode.Promote:
		err = vm.promote(*f.reg(in.A), nothing)

	case bytecode.Call, bytecode.CallMethod:
		if in.D != bytecode.None {
			return vm.callFrom(pc, f.proto.keywords[in.D])
		}
		return vm.callFrom(pc, nil)
	case bytecode.CallDirect:
		return vm.callFrom(pc, nil)
	case bytecode.CallSpread:
		return vm.callSpread(pc, *f.reg(in.B), *f.reg(in.B + 1), *f.reg(in.B + 2))
	case bytecode.CallForward:
		return vm.callForward(pc)
	case bytecode.CallSuper:
		v, err = vm.callSuper(*f.reg(in.B), *f.reg(in.C), *f.reg(in.D))
	case bytecode.Return:
		return vm.leave(f.in(in.A))

	case bytecode.Start:
		return vm.start(pc)
	case bytecode.Yield:
		return vm.yield(pc, f.in(in.B))
	case bytecode.YieldFrom:
		return vm.yieldFrom(pc)

	case bytecode.Raise:
		return vm.raise(f.in(in.A), f.in(in.B), in.X == 1)
	case bytecode.RaiseHandled:
		return vm.raiseHandled()
	case bytecode.Reraise:
		return vm.unwind(f.reg(in.A).Exception(), false)
	case bytecode.JumpUnlessExc:
		matches, err := vm.matchesException(*f.reg(in.A), f.in(in.B))
		return vm.branch(pc, !matches, err)
	case bytecode.ExcInfo:
		e := *f.reg(in.B)
		*f.reg(in.A), *f.reg(in.A + 1), *f.reg(in.A + 2) = e.Type().Value(), e, e.Exception().Traceback.Value().OrNone()

	case bytecode.JumpUnlessBuiltin:
		return vm.guard(pc, f.reg(in.A))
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
	if v.IsNothing() {
		return vm.done(pc, err)
	}
	return vm.put(pc, v, err)
}

func (vm *VM) loadSpecialAt(pc *instr, r registers) *instr {
	vm.frame.pc = pc
	return vm.loadSpecial(pc, *at(r, pc.b))
}

// loadSpecial finds a context manager's method.
func (vm *VM) loadSpecial(pc *instr, manager Value) *instr {
	cls, which := manager.Type(), object.Enter+object.Special(pc.x)
	method := cls.Special(which)
	if method.IsNothing() {
		protocol, other, hint := "context manager", object.AEnter, "asynchronous context manager protocol. Did you mean to use 'async with'?"
		if which >= object.AEnter {
			protocol, other, hint = "asynchronous context manager", object.Enter, "context manager protocol. Did you mean to use 'with'?"
		}
		if hint = " but it supports the " + hint; cls.Special(other).IsNothing() || cls.Special(other+1).IsNothing() {
			hint = ""
		}
		return vm.fail(vm.TypeError("'%s' object does not support the %s protocol (missed %s method)%s", manager.TypeName(), protocol, which, hint))
	}
	if ops.TakesSelf(method) {
		if manager.Kind() == object.KindInstance && pc.op == opLoadSpecial {
			if pc.site == nil {
				pc.site = &site{cold: opLoadSpecial}
			}
			vm.list(pc, object.WatchClass)
			pc.specialise(manager, attrCase{key: keyOf(manager), action: useMethod, value: watchLookup(cls, vm.Intern(which.String()))})
		}
		return vm.putPair(pc, method, manager, nil)
	}
	bound, err := ops.Bind(&vm.Thread, method, manager, cls)
	return vm.putPair(pc, nothing, bound, err)
}
