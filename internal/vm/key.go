package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file looks up a tuple such as (x, y) in a dict or set without building it.

var nameGet, nameAdd = object.SharedStr("get"), object.SharedStr("add")

// mayLookUp is the part of useOfKey that needs no liveness, for the linker.
func mayLookUp(use *bytecode.Instr) bool {
	switch use.Op {
	case bytecode.LoadItem, bytecode.StoreItem, bytecode.CallMethod, bytecode.Move:
		return true
	case bytecode.JumpIfCompare, bytecode.JumpUnless:
		return bytecode.Comparison(use.X) >= bytecode.Within
	}
	return false
}

// useOfKey returns how the tuple that pc builds is used, if nothing else reads it, or else kept.
func (p *proto) useOfKey(pc *instr) resultUse {
	key, next, i := pc.src.A, pc.next(), p.index(pc)
	isArgument := func(call *bytecode.Instr, count int32) bool {
		return call != nil && call.Op == bytecode.CallMethod && call.D == bytecode.None && call.C == count && call.B+2 == key
	}
	switch use := next.src; {
	case isArgument(use, 1):
		return asSoleArgument
	case use.Op == bytecode.Move && use.A == key+1 && use.B != key && isArgument(next.next().src, 2):
		return asFirstArgument
	case use.Op == bytecode.LoadItem && use.C == key && use.B != key && (use.A == key || !p.isLive(i+2, key)):
		return asSubscript
	case use.Op == bytecode.StoreItem && use.B == key && use.A != key && use.C != key && !p.isLive(i+2, key):
		return asStoreKey
	case next.form() == opJumpWithin && use.A == key && use.B != key && !p.isLive(i+2, key) && !p.isLive(int(use.D), key):
		return asMember
	}
	return kept
}

// buildKey executes a BuildTuple and, if a plain lookup settles it, the use of the tuple too.
func (vm *VM) buildKey(pc *instr, r registers) *instr {
	f, use, items := vm.frame, pc.next(), unsafe.Slice(at(r, pc.b), pc.c)
	var table, method Value
	switch pc.use {
	case unstudied:
		if pc.use = f.proto.useOfKey(pc); pc.use == kept {
			pc.become(opBuildTuple)
		}
		return vm.buildTuple(pc, r)
	case asSubscript, asMember:
		table = f.in(use.src.B)
	case asStoreKey:
		table = f.in(use.src.A)
	default:
		method, table = *at(r, pc.a-2*object.ValueSize), *at(r, pc.a-object.ValueSize)
		if !pc.expects(&method) || method.IsNothing() {
			return vm.studyKeyMethod(pc, method, r)
		}
	}
	hash := object.PlainHash(items)
	switch isDict := table.Type().Layout == object.DictType; {
	case hash == 0:
	case table.Kind() == object.KindSet:
		if found, sure := table.Set().HasItems(items, hash); sure && pc.use == asMember {
			return vm.branch(use, found == use.jumpIf, nil)
		} else if found && pc.use == asSoleArgument && !pc.callsGet() {
			return vm.put(use, object.None, nil)
		}
	case isDict && (table.Kind() == object.KindDict || table.Type().Has(object.PlainDict)):
		if value, sure := table.Dict().FindItems(items, hash); sure {
			if next := vm.useEntry(pc, value); next != nil {
				return next
			}
		}
	default:
		pc.become(opBuildTuple) // this site has something else in mind
	}
	key := vm.FinalTuple(items)
	key.Tuple().KeepHash(hash)
	*at(r, pc.a) = key
	return use
}

// studyKeyMethod records in k that the method is dict.get or set.add.
func (vm *VM) studyKeyMethod(pc *instr, method Value, r registers) *instr {
	if method == object.DictType.Lookup(nameGet) || method == object.SetType.Lookup(nameAdd) {
		pc.k = method
	} else if !method.IsNothing() || at(r, pc.a-object.ValueSize).Kind() != object.KindBoundMethod { // as it is until its site is warm
		pc.become(opBuildTuple)
	}
	return vm.buildTuple(pc, r)
}

func (pc *instr) callsGet() bool { return pc.k.Builtin().Owner == object.DictType }

// useEntry finishes the use of pc's key, whose value in a dict is there, or nil. It returns nil if
// that needs the tuple after all.
func (vm *VM) useEntry(pc *instr, value *Value) *instr {
	use, absent := pc.next(), object.None
	switch pc.use {
	case asMember:
		return vm.branch(use, value != nil == use.jumpIf, nil)
	case asStoreKey:
		if value == nil {
			return nil
		}
		*value = vm.frame.in(use.src.C)
		return use.next()
	case asSubscript:
		absent = nothing
	case asFirstArgument:
		use, absent = use.next(), vm.frame.in(use.src.B)
	}
	switch {
	case !pc.k.IsNothing() && !pc.callsGet(), value == nil && absent.IsNothing():
		return nil
	case value == nil:
		return vm.put(use, absent, nil)
	}
	return vm.put(use, *value, nil)
}
