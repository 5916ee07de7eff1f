package vm

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file has the subscripts that run cannot finish inline.

func (vm *VM) loadItem(pc *instr, v, key Value) *instr {
	f := vm.frame
	f.pc = pc
	switch v.Kind() {
	case object.KindDict:
		item, err := v.Dict().Get(&vm.Thread, key)
		if item.IsNothing() && err == nil {
			if handler := vm.blindHandler(pc, object.KeyError); handler != nil {
				return handler
			}
			err = vm.KeyError(key)
		}
		return vm.put(pc, item, err)
	case object.KindList, object.KindTuple:
		items := v.List().Items
		if i := key.Int() + int64(len(items)); key.IsInt() && uint64(i) < uint64(len(items)) {
			return vm.put(pc, items[i], nil)
		}
		if key.IsInt() && uint64(key.Int()) >= uint64(len(items)) {
			if handler := vm.blindHandler(pc, object.IndexError); handler != nil {
				return handler
			}
		}
	case object.KindStr:
		if s := v.Str(); key.IsInt() && s.IsASCII() && uint64(key.Int()) < uint64(len(s.String())) {
			return vm.put(pc, object.ASCIIChar(s.String()[key.Int()]), nil)
		}
	case object.KindInstance:
		if method := v.Type().Special(object.GetItem); isFunction(method) {
			return vm.enterWith(method.Function(), v, key, destination{result: pc.a})
		}
	}
	item, err := ops.GetItem(&vm.Thread, v, key)
	return vm.put(pc, item, err)
}

func (vm *VM) storeItem(pc *instr, v, key, item Value) *instr {
	vm.frame.pc = pc
	switch v.Kind() {
	case object.KindDict:
		return vm.done(pc, v.Dict().Set(&vm.Thread, key, item))
	case object.KindInstance:
		if method := v.Type().Special(object.SetItem); isFunction(method) && vm.Fuel > 0 {
			if r := vm.pushPlain(method.Function(), 3, destination{exit: toNowhere}); r != nil {
				*at(r, 0), *at(r, object.ValueSize), *at(r, 2*object.ValueSize) = v, key, item
				vm.Fuel--
				return vm.frame.proto.start
			}
		}
	}
	return vm.done(pc, ops.SetItem(&vm.Thread, v, key, item))
}
