package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

var nameBuiltins = object.SharedStr("__builtins__")

// builtins returns the mapping that the running code falls back on.
func (vm *VM) builtins() Value {
	switch v := vm.frame.proto.Globals.GetStr(nameBuiltins); {
	case v.IsNothing():
		return vm.Builtins.Value()
	case v.Kind() == object.KindModule:
		return object.OwnDict(&vm.Thread, v).Value()
	default:
		return v
	}
}

func (vm *VM) loadGlobal(name *object.Str) (Value, error) {
	v, err := ops.LookupItem(&vm.Thread, vm.frame.proto.Globals.Value(), name.Value())
	if v.IsNothing() && err == nil && !vm.builtins().IsNone() {
		v, err = ops.LookupItem(&vm.Thread, vm.builtins(), name.Value())
	}
	if v.IsNothing() && err == nil {
		if name.String() == nameBuiltins.String() { // left out of the globals, so that the builtins can stay shared
			return vm.Importer.Import(&vm.Thread, "builtins")
		}
		err = vm.undefined(name)
	}
	return v, err
}

// findGlobal points pc at a global's value, until a key of the globals or builtins comes or goes.
func (vm *VM) findGlobal(pc *instr) *instr {
	globals, builtins := vm.frame.proto.Globals, vm.builtins()
	if globals.Type() != object.DictType {
		return vm.step(pc)
	}
	vm.list(pc, object.WatchGlobals)
	value := globals.Watch(pc.site.name, object.WatchGlobals)
	if value == nil && builtins.Kind() == object.KindDict {
		value = builtins.Dict().Watch(pc.site.name, object.WatchGlobals)
	}
	if value == nil {
		return vm.step(pc)
	}
	pc.op, pc.p = opLoadGlobal, unsafe.Pointer(value)
	if next := pc.next().op; next >= opMove && next <= opMove2Call {
		pc.op = opLoadGlobalMove
	}
	return pc
}

func (vm *VM) setGlobal(pc *instr, r registers) *instr {
	globals := vm.frame.proto.Globals
	size := globals.Len()
	if globals.SetStr(&vm.Thread, pc.site.name, pc.either(r, pc.b)); globals.Len() == size { // the first binding may be the only one
		vm.list(pc, object.WatchGlobals)
		pc.op, pc.p = opStoreGlobal, unsafe.Pointer(globals.Watch(pc.site.name, object.WatchGlobals))
	}
	return pc.next()
}

func (vm *VM) deleteName(namespace Value, name *object.Str) error {
	err := ops.DelItem(&vm.Thread, namespace, name.Value())
	if object.Raised(err, object.KeyError) {
		return vm.undefined(name)
	}
	return err
}

func (vm *VM) undefined(name *object.Str) error {
	return vm.NewException(object.NameError, vm.Str("name '"+name.String()+"' is not defined")).WithField(&vm.Thread, "name", name.Value())
}

func (vm *VM) unbound(name *object.Str, free bool) error {
	if !free {
		return vm.Raise(object.UnboundLocalError, "cannot access local variable '%s' where it is not associated with a value", name)
	}
	message := "cannot access free variable '" + name.String() + "' where it is not associated with a value in enclosing scope"
	return vm.NewException(object.NameError, vm.Str(message)).WithField(&vm.Thread, "name", name.Value())
}
