package vm

import (
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// DynamicName returns the free name that f's instruction uses, if it is to be found in the callers'
// frames, and otherwise "". Names that the compiler or the interpreter supplies stay lexical.
func (f Frame) DynamicName() (name string) {
	if !f.vm.Monitor.Dynamic {
		return ""
	}
	switch code, in := f.Code(), f.frame.pc.src; {
	case in.Op == bytecode.LoadShared:
		name = code.Captures[in.B].Name
	case in.Op == bytecode.StoreShared:
		name = code.Captures[in.A].Name
	case in.Op == bytecode.DeleteCell && in.X == 1, in.Op == bytecode.LoadGlobal && in.X == 0:
		name = code.Names[in.B]
	case in.Op == bytecode.LoadName && code.Flags&bytecode.ClassBody != 0:
		if names, ok := object.As[object.Dict](*f.Register(in.C)); ok && names.GetStr(f.frame.proto.names[in.B]).IsNothing() {
			name = code.Names[in.B]
		}
	}
	if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__") {
		return ""
	}
	return name
}

// FindInCallers returns the nearest monitored caller's variable of that name that has a value or, with
// orUnbound and if there is none, the nearest that has none yet. The variable is nil if no caller has it.
func (vm *VM) FindInCallers(name string, orUnbound bool) (owner Frame, variable *Value) {
	for f := range vm.Frames() {
		if vm.Fuel--; f.frame == vm.frame || f.Code().File != vm.Monitor.File {
			continue
		}
		var found *Value
		for local := range f.Locals() {
			if local.Name == name {
				if found = f.Register(local.Reg); found != nil && local.Cell {
					found = found.Cell().Ref
				}
			}
		}
		switch {
		case found != nil && !found.IsNothing():
			return f, found
		case found != nil && orUnbound && variable == nil:
			owner, variable = f, found
		}
	}
	return owner, variable
}

// stepDynamic reads, assigns or deletes a free name.
func (vm *VM) stepDynamic(pc *instr, name string) *instr {
	if err := vm.Spend(1); err != nil {
		return vm.fail(err)
	}
	f, in := vm.frame, pc.src
	_, variable := vm.FindInCallers(name, in.Op == bytecode.StoreShared)
	switch {
	case variable != nil && in.Op == bytecode.StoreShared:
		*variable = f.in(in.B)
		return pc.next()
	case variable != nil && in.Op == bytecode.DeleteCell:
		*variable = nothing
		return pc.next()
	case variable != nil:
		return vm.put(pc, *variable, nil)
	case in.Op == bytecode.StoreShared:
		f.proto.Globals.SetName(&vm.Thread, name, f.in(in.B))
		return pc.next()
	case in.Op == bytecode.DeleteCell:
		return vm.done(pc, vm.deleteName(f.proto.Globals.Value(), vm.Intern(name)))
	}
	v, err := vm.loadGlobal(vm.Intern(name))
	return vm.put(pc, v, err)
}
