package vm

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file follows tracked objects through the variables of modules. Such a name is guarded: no cache
// stands for it, so that rebinding it is a hint, and reading it can give a holding.

// maxGuardedReads is how often reading a guarded name gives a holding, before it may be cached again.
const maxGuardedReads = 1024

func (vm *VM) guard(namespace *object.Dict, name *object.Str) {
	key := binding{namespace, name.String()}
	if _, ok := vm.guarded[key]; ok {
		return
	}
	if vm.guarded == nil {
		vm.guarded = map[binding]int{}
	}
	vm.guarded[key] = maxGuardedReads
	vm.Invalidate(namespace, object.AsNamespace, key.name)
}

// guardNamesOf guards each name that has v, and reports whether there is one.
func (vm *VM) guardNamesOf(namespace *object.Dict, v Value) (found bool) {
	vm.Fuel -= namespace.Len() >> 4
	for key, value := range namespace.All() {
		if value == v && key.Kind() == object.KindStr {
			vm.guard(namespace, key.Str())
			found = true
		}
	}
	return found
}

// guardGlobals looks among the variables of a module for an object that its top level has lost sight of.
func (vm *VM) guardGlobals(f *frame, h holding) bool {
	return f.proto.Code.Flags&bytecode.TopLevel != 0 && vm.guardNamesOf(f.proto.Globals, h.value)
}

// isGuarded reports whether reading, or else writing, a name must take the generic form.
func (vm *VM) isGuarded(namespace *object.Dict, name *object.Str, reading bool) bool {
	if len(vm.guarded) == 0 {
		return false
	}
	reads, ok := vm.guarded[binding{namespace, name.String()}]
	return ok && (!reading || reads > 0)
}

// noteName comes before the generic form of an instruction that names a global, if any name is guarded.
func (vm *VM) noteName(f *frame, in *bytecode.Instr) {
	namespace, index := f.proto.Globals, in.A
	switch in.Op {
	case bytecode.LoadName, bytecode.StoreName, bytecode.DeleteName:
		if names := *f.reg(in.C); names.Kind() == object.KindDict {
			namespace = names.Dict()
		}
	}
	reading := in.Op == bytecode.LoadName || in.Op == bytecode.LoadGlobal
	if reading {
		index = in.B
	}
	name := f.proto.names[index]
	key := binding{namespace, name.String()}
	reads, ok := vm.guarded[key]
	if !ok {
		return
	}
	old := namespace.GetStr(name)
	switch {
	case !reading:
		if old.IsTracked() && matters(old) {
			vm.hint(f)
		}
		if in.Op == bytecode.DeleteName || in.Op == bytecode.DeleteGlobal || !f.in(in.B).IsTracked() {
			delete(vm.guarded, key)
		}
	case reads > 0:
		vm.guarded[key]--
		if old.IsTracked() && matters(old) {
			vm.launch(f, holding{value: old, quiet: true})
		}
	}
}
