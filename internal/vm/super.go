package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// superMethod finds the method of super().name(...) without making the super object. It remembers
// the answer for the last class of self, in p, and the class that it began after, in q.
func (vm *VM) superMethod(pc *instr) *instr {
	f, in, load := vm.frame, pc.src, pc.next()
	class, self := *f.reg(in.C), *f.reg(in.D)
	if *f.reg(in.B) != object.SuperType.Value() || class.IsNothing() || self.IsNothing() || self.Kind() == object.KindType {
		return vm.step(pc)
	}
	if unsafe.Pointer(self.Type()) != pc.p || pointer(&class) != pc.q {
		if class.Kind() != object.KindType {
			return vm.step(pc)
		}
		method := ops.SuperLookup(class.Class(), self.Type(), load.site.name)
		if method.IsNothing() || !ops.TakesSelf(method) {
			return vm.step(pc)
		}
		if pc.site == nil {
			pc.site = &site{cold: pc.op}
		}
		vm.list(pc, object.WatchClass)
		watchLookup(self.Type(), load.site.name)
		pc.p, pc.q, pc.k = unsafe.Pointer(self.Type()), pointer(&class), method
	}
	return vm.putPair(load, pc.k, self, nil)
}

func (vm *VM) callSuper(callee, class, self Value) (Value, error) {
	if callee != object.SuperType.Value() {
		return vm.Call(callee, nil, nil)
	}
	if self.IsNothing() {
		return nothing, vm.Raise(object.RuntimeError, "super(): arg[0] deleted")
	}
	if class.IsNothing() || class.Kind() != object.KindType {
		return nothing, vm.badClassCell(class)
	}
	if self.Kind() == object.KindType || !self.IsA(class.Class()) {
		return vm.Thread.Call(callee, class, self)
	}
	s := object.New[object.Super](&vm.Thread, object.SuperType)
	s.Class, s.Self, s.SelfClass = class.Class(), self, self.Type()
	return s.Value(), nil
}

func (vm *VM) badClassCell(class Value) error {
	if class.IsNothing() {
		return vm.Raise(object.RuntimeError, "super(): empty __class__ cell")
	}
	return vm.Raise(object.RuntimeError, "super(): __class__ is not a type (%s)", class.TypeName())
}
