package vm

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// superMethod finds the method of super().name(...) without making the super object. Its cases are by
// the class of self, and k is the class that they began after.
func (vm *VM) superMethod(pc *instr) *instr {
	f, in := vm.frame, pc.src
	class, self := *f.reg(in.C), *f.reg(in.D)
	if *f.reg(in.B) != object.SuperType.Value() || class.IsNothing() || self.IsNothing() || self.Kind() == object.KindType {
		return vm.generic(pc)
	}
	if pc.expects(&class) {
		for i := range pc.site.cases {
			if c := &pc.site.cases[i]; c.holder == self.Type().Value() {
				return vm.putPair(pc.next(), *c.value, self, nil)
			}
		}
	}
	return vm.studySuper(pc, class, self)
}

func (vm *VM) studySuper(pc *instr, class, self Value) *instr {
	p, cls := vm.frame.proto, self.Type()
	if class.Kind() != object.KindType {
		return vm.generic(pc)
	}
	s := vm.siteOf(p, pc)
	s.name = p.names[pc.next().src.C]
	method := ops.SuperLookup(class.Class(), cls, s.name)
	if method.IsNothing() || !ops.TakesSelf(method) {
		return vm.generic(pc)
	}
	if !pc.expects(&class) {
		pc.forget()
		pc.k = class
	}
	vm.bindingOf(pc, cls)
	s.remember(attrCase{holder: cls.Value(), value: new(method)})
	return vm.putPair(pc.next(), method, self, nil)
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
