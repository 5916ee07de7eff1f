package vm

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

var nameBuiltins = object.SharedStr("__builtins__")

// builtinsOf returns the mapping that p's code falls back on.
func (vm *VM) builtinsOf(p *proto) Value {
	switch {
	case p.fixedBuiltins != nil:
		return p.fixedBuiltins.Value()
	case p.Builtins.IsNothing():
		return vm.Builtins.Value()
	}
	return p.Builtins
}

func (vm *VM) builtins() Value { return vm.builtinsOf(vm.frame.proto) }

// ShowBuiltins implements object.Engine. As on CPython, __main__ has the module and the others its dict.
func (vm *VM) ShowBuiltins() error {
	p := vm.frame.proto
	if !p.Builtins.IsNothing() || !p.Globals.GetStr(nameBuiltins).IsNothing() {
		return nil
	}
	builtins, err := vm.Importer.Import(&vm.Thread, "builtins")
	if err != nil {
		return err
	}
	if name, _ := p.Globals.GetName(&vm.Thread, "__name__").AsString(); name != "__main__" {
		builtins = vm.OwnBuiltins().Value()
	}
	p.Globals.SetStr(&vm.Thread, nameBuiltins, builtins)
	return nil
}

func (vm *VM) loadGlobal(name *object.Str) (Value, error) {
	v, err := ops.LookupItem(&vm.Thread, vm.frame.proto.Globals.Value(), name.Value())
	if v.IsNothing() && err == nil && !vm.builtins().IsNone() {
		v, err = ops.LookupItem(&vm.Thread, vm.builtins(), name.Value())
	}
	if v.IsNothing() && err == nil {
		if name.String() == nameBuiltins.String() && vm.frame.proto.Builtins.IsNothing() {
			err = vm.ShowBuiltins()
			return vm.frame.proto.Globals.GetStr(nameBuiltins), err
		}
		err = vm.undefined(name)
	}
	return v, err
}

// loadName is LoadName for a name that is in a plain dict.
func (vm *VM) loadName(pc *instr, namespace Value) *instr {
	if namespace.Kind() == object.KindDict && len(vm.guarded) == 0 {
		if v := namespace.Dict().GetStr(vm.frame.proto.names[pc.b]); !v.IsNothing() {
			return vm.put(pc, v, nil)
		}
	}
	return vm.generic(pc)
}

// findGlobal points pc at a global's value, until that name comes or goes in the globals or builtins.
func (vm *VM) findGlobal(pc *instr) *instr {
	globals, builtins := vm.frame.proto.Globals, vm.builtins()
	if name := vm.namedSite(pc).name; globals.Type() != object.DictType || vm.isGuarded(globals, name, true) {
		return vm.generic(pc)
	}
	value := vm.bindingIn(pc, globals)
	if value == nil && builtins.Kind() == object.KindDict {
		value = vm.bindingIn(pc, builtins.Dict())
	}
	if value == nil {
		return vm.generic(pc)
	}
	form := opLoadGlobal
	if next := pc.next().op; next == opMove || opcodes[next].first == opMove {
		form = opLoadGlobalMove
	}
	pc.value = value
	pc.become(form)
	return vm.put(pc, *value, nil)
}

func (vm *VM) setGlobal(pc *instr, r registers) *instr {
	globals := vm.frame.proto.Globals
	size, name := globals.Len(), vm.namedSite(pc).name
	if vm.isGuarded(globals, name, false) {
		return vm.generic(pc)
	}
	globals.SetStr(&vm.Thread, name, pc.either(r, pc.b))
	if globals.Len() == size { // a name that is added each time, as an except clause's is, is not worth it
		pc.value = vm.bindingIn(pc, globals)
		pc.become(opStoreGlobal)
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
