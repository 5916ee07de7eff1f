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
	if *f.reg(in.B) != object.SuperType.Value() || class.IsNothing() || self.IsNothing() {
		return vm.generic(pc)
	}
	if self.Kind() == object.KindType {
		return vm.superOfClass(pc, class, self)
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
	if len(s.cases) < maxCases { // past that, replacing a case costs more than the search does
		vm.bindingOf(pc, cls)
		s.remember(attrCase{holder: cls.Value(), value: new(method)})
	}
	return vm.putPair(pc.next(), method, self, nil)
}

// superOfClass is superMethod in __new__, a classmethod or a method of a metaclass.
func (vm *VM) superOfClass(pc *instr, class, self Value) *instr {
	searched := searchedClass(class, self)
	if searched == nil {
		return vm.generic(pc)
	}
	if first, second := superPair(class.Class(), searched, self, vm.frame.proto.names[pc.next().src.C]); !second.IsNothing() {
		return vm.putPair(pc.next(), first, second, nil)
	}
	return vm.generic(pc)
}

// superPair returns what LoadMethod gives for a name of super(class, self), which searches that class's MRO.
// If that would take a descriptor of any other kind, both are nothing.
func superPair(class, searched *object.Type, self Value, name *object.Str) (first, second Value) {
	switch attr := ops.SuperLookup(class, searched, name); {
	case attr.IsNothing():
	case ops.TakesSelf(attr) && self != searched.Value():
		return attr, self
	case ops.TakesSelf(attr) || attr.Kind() == object.KindBuiltin:
		return nothing, attr
	case attr.Type() == object.StaticMethodType:
		m, _ := object.As[object.StaticMethod](attr)
		return nothing, m.Func
	case attr.Type() == object.ClassMethodType:
		if m, _ := object.As[object.ClassMethod](attr); !m.Func.IsNothing() {
			return m.Func, searched.Value()
		}
	}
	return nothing, nothing
}

// searchedClass returns the class whose MRO super(class, self) searches, or nil unless self plainly derives
// from class or is an instance of it.
func searchedClass(class, self Value) *object.Type {
	switch {
	case class.Kind() != object.KindType || self.IsNone():
	case self.Kind() == object.KindType && self.Class().IsSubtype(class.Class()):
		return self.Class()
	case self.IsA(class.Class()):
		return self.Type()
	}
	return nil
}

// newSuper is super(class, self), for arguments that have a searchedClass.
func (vm *VM) newSuper(class *object.Type, self Value) Value {
	s := object.New[object.Super](&vm.Thread, object.SuperType)
	s.Class, s.Self, s.SelfClass = class, self, searchedClass(class.Value(), self)
	return s.Value()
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
	if searchedClass(class, self) == nil {
		return vm.Thread.Call(callee, class, self)
	}
	return vm.newSuper(class.Class(), self), nil
}

func (vm *VM) badClassCell(class Value) error {
	if class.IsNothing() {
		return vm.Raise(object.RuntimeError, "super(): empty __class__ cell")
	}
	return vm.Raise(object.RuntimeError, "super(): __class__ is not a type (%s)", class.TypeName())
}
