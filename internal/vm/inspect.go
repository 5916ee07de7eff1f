package vm

import (
	"iter"
	"strings"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Callers implements object.Engine.
func (vm *VM) Callers() iter.Seq[object.Place] {
	return func(yield func(object.Place) bool) {
		places := func(p *proto, pc *instr) bool {
			origin := &p.Code.Origins[p.index(pc)]
			for ; yield(object.Place{Code: p.Code, Globals: p.Globals, Origin: origin}); origin = &p.Code.Inlines[origin.Inline].Call {
				if origin.Inline == bytecode.None {
					return true
				}
			}
			return false
		}
		for f := vm.frame; f != vm.bottom && places(f.proto, f.shown()); f = f.prev {
			if f.exit&resumed == 0 {
				continue
			}
			for link := f.gen.Parent; link != nil; link = link.Parent {
				if !places(protoOf(link.Func), stateOf(link).pc) {
					return
				}
			}
		}
	}
}

// variables yields the bound variables of a frame whose code KeepsLocals.
func (f *frame) variables(yield func(name string, v Value) bool) {
	code, pc := f.proto.Code, int32(f.proto.index(f.pc))
	visit := func(name string, v Value, inCell bool) bool {
		if inCell && !v.IsNothing() && v.Kind() == object.KindCell {
			v = *v.Cell().Ref
		}
		return v.IsNothing() || strings.HasPrefix(name, ".") || yield(name, v)
	}
	for _, local := range code.Locals {
		if local.Start <= pc && pc < local.End && !visit(local.Name, *f.reg(local.Reg), local.Cell) {
			return
		}
	}
	for i, c := range code.Captures {
		if code.Flags&bytecode.ClassBody == 0 && !visit(c.Name, f.function().Captures()[i], !c.ByValue) {
			return
		}
	}
}

// Locals implements object.Engine.
func (vm *VM) Locals() (Value, error) {
	f := vm.frame
	if f == vm.bottom {
		return vm.NewDict().Value(), nil
	}
	code, locals := f.proto.Code, vm.NewDict()
	f.disown()
	if code.Flags&bytecode.KeepsLocals != 0 {
		for name, v := range f.variables {
			if code.Flags&(bytecode.TopLevel|bytecode.ClassBody) == 0 || !strings.HasPrefix(name, "__") {
				locals.SetName(&vm.Thread, name, v)
			}
		}
	}
	switch {
	case code.Flags&(bytecode.TopLevel|bytecode.ClassBody) == 0 && code.Flags&bytecode.KeepsLocals == 0:
		return nothing, vm.Raise(object.RuntimeError, "the local variables of %s were optimised away: to read them, "+
			"a function must itself name locals, vars, dir, eval or exec", code.Qualname)
	case code.Flags&(bytecode.TopLevel|bytecode.ClassBody) == 0:
		return locals.Value(), nil
	case locals.Len() == 0:
		return *f.reg(0), nil
	case code.Flags&bytecode.ClassBody != 0: // a comprehension does not see the names of its class
		return locals.Value(), nil
	}
	all := vm.NewDict()
	defer vm.Release(vm.Hold(all.Value()))
	if _, err := ops.EachPair(&vm.Thread, *f.reg(0), func(key, v Value) error { return all.Set(&vm.Thread, key, v) }); err != nil {
		return nothing, err
	}
	return all.Value(), all.Update(&vm.Thread, locals)
}

// SuperArgs implements object.Engine.
func (vm *VM) SuperArgs() (class, self Value, err error) {
	f := vm.frame
	code, hasCell := f.proto.Code, false
	if code == nil || code.Positional == 0 || code.Flags&(bytecode.TopLevel|bytecode.ClassBody) != 0 {
		return class, self, vm.Raise(object.RuntimeError, "super(): no arguments")
	}
	for _, c := range code.Captures {
		hasCell = hasCell || c.Name == "__class__"
	}
	if !hasCell {
		return class, self, vm.Raise(object.RuntimeError, "super(): __class__ cell not found")
	}
	if code.Flags&bytecode.KeepsLocals == 0 {
		return class, self, vm.Raise(object.RuntimeError, "super() under another name needs its two arguments in %s", code.Qualname)
	}
	for name, v := range f.variables {
		if name == code.Params[0] && self.IsNothing() {
			self = v
		} else if name == "__class__" {
			class = v
		}
	}
	if self.IsNothing() {
		return class, self, vm.Raise(object.RuntimeError, "super(): arg[0] deleted")
	}
	if class.IsNothing() || class.Kind() != object.KindType {
		return class, self, vm.badClassCell(class)
	}
	return class, self, nil
}

// Instruction implements object.Engine.
func (vm *VM) Instruction() unsafe.Pointer { return unsafe.Pointer(vm.frame.pc) }
