package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file looks up a tuple such as (x, y) in a dict or set without building it.

// keyUse says what follows an opBuildKey.
type keyUse uint8

const (
	unknownUse keyUse = iota
	subscriptUse
	storeUse
	withinUse
	methodUse        // the only argument of a method, which may be get or add
	firstArgumentUse // a Move of a second argument comes between
)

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

// useOfKey returns how the tuple that pc builds is used, if nothing else reads it, or else unknownUse.
func (p *proto) useOfKey(pc *instr) keyUse {
	key, next, i := pc.src.A, pc.next(), p.index(pc)
	isArgument := func(call *bytecode.Instr, count int32) bool {
		return call != nil && call.Op == bytecode.CallMethod && call.D == bytecode.None && call.C == count && call.B+2 == key
	}
	switch use := next.src; {
	case isArgument(use, 1):
		return methodUse
	case use.Op == bytecode.Move && use.A == key+1 && use.B != key && isArgument(next.next().src, 2):
		return firstArgumentUse
	case use.Op == bytecode.LoadItem && use.C == key && use.B != key && (use.A == key || !p.isLive(i+2, key)):
		return subscriptUse
	case use.Op == bytecode.StoreItem && use.B == key && use.A != key && use.C != key && !p.isLive(i+2, key):
		return storeUse
	case next.op == opJumpWithin && use.A == key && use.B != key && !p.isLive(i+2, key) && !p.isLive(int(use.D), key):
		return withinUse
	}
	return unknownUse
}

// buildKey executes a BuildTuple and, if a plain lookup settles it, the use of the tuple too.
func (vm *VM) buildKey(pc *instr, r registers) *instr {
	f, use, items := vm.frame, pc.next(), unsafe.Slice(at(r, pc.b), pc.c)
	var table, method Value
	switch keyUse(pc.x) {
	case unknownUse:
		if pc.x = uint8(f.proto.useOfKey(pc)); keyUse(pc.x) == unknownUse {
			pc.op = opBuildTuple
		}
		return pc
	case subscriptUse, withinUse:
		table = f.in(use.src.B)
	case storeUse:
		table = f.in(use.src.A)
	default:
		method, table = *at(r, pc.a-2*object.ValueSize), *at(r, pc.a-object.ValueSize)
		if unsafe.Pointer(method.Pointer()) != pc.p || pc.p == nil {
			return vm.studyKeyMethod(pc, method, r)
		}
	}
	hash := object.PlainHash(items)
	switch isDict := table.Type().Layout == object.DictType; {
	case hash == 0:
	case table.Kind() == object.KindSet:
		if found, sure := table.Set().HasItems(items, hash); sure && keyUse(pc.x) == withinUse {
			return vm.branch(use, found == use.want, nil)
		} else if found && keyUse(pc.x) == methodUse && !pc.want {
			return vm.put(use, object.None, nil)
		}
	case isDict && (table.Kind() == object.KindDict || table.Type().Has(object.PlainDict)):
		if value, sure := table.Dict().FindItems(items, hash); sure {
			if next := vm.useEntry(pc, value); next != nil {
				return next
			}
		}
	default:
		pc.op = opBuildTuple // this site has something else in mind
	}
	key := vm.FinalTuple(items)
	key.Tuple().KeepHash(hash)
	*at(r, pc.a) = key
	return use
}

// studyKeyMethod records in p that the method is dict.get, and then want is set, or set.add.
func (vm *VM) studyKeyMethod(pc *instr, method Value, r registers) *instr {
	if pc.want = method == object.DictType.Lookup(nameGet); pc.want || method == object.SetType.Lookup(nameAdd) {
		pc.p = unsafe.Pointer(method.Pointer())
	} else if !method.IsNothing() || at(r, pc.a-object.ValueSize).Kind() != object.KindBoundMethod { // as it is until its site is warm
		pc.op = opBuildTuple
	}
	return vm.buildTuple(pc, r)
}

// useEntry finishes the use of pc's key, whose value in a dict is there, or nil. It returns nil if
// that needs the tuple after all.
func (vm *VM) useEntry(pc *instr, value *Value) *instr {
	use, absent := pc.next(), object.None
	switch keyUse(pc.x) {
	case withinUse:
		return vm.branch(use, value != nil == use.want, nil)
	case storeUse:
		if value == nil {
			return nil
		}
		*value = vm.frame.in(use.src.C)
		return use.next()
	case subscriptUse:
		absent = nothing
	case firstArgumentUse:
		use, absent = use.next(), vm.frame.in(use.src.B)
	}
	switch {
	case keyUse(pc.x) >= methodUse && !pc.want, value == nil && absent.IsNothing():
		return nil
	case value == nil:
		return vm.put(use, absent, nil)
	}
	return vm.put(use, *value, nil)
}
