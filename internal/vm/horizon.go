package vm

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file decides how much an exact collection may look at while Go code is at work below the running
// frame. No walk can read Go's stack, and a builtin such as zip keeps items there while it calls back.
// But it can hold only what existed when it last ran, so anything born since is safe to judge.

// horizon returns the birth of the youngest watched object that Go code on any stack may be holding.
// Unless atSafePoint, the current frame's own instruction is under way.
func (vm *VM) horizon(atSafePoint bool) (youngest uint64) {
	vm.frame.births = vm.Births
	vm.eachStack(func(s *stack) {
		between := s.atSafePoint || s == &vm.stack && atSafePoint
		if f := s.frame; !between && f != s.bottom && !f.showsWhatGoHolds() {
			youngest = max(youngest, f.births)
		}
		for f := s.frame; f != s.bottom; f = f.prev {
			if f.exit&exitKinds == toGo && f.prev != s.bottom && f.prev.births > youngest && !f.prev.showsWhatGoHolds() {
				youngest = f.prev.births
			}
		}
	})
	return youngest
}

// showsWhatGoHolds reports whether the Go code that carries out f's instruction holds nothing but its
// operands and what it declares. Those that drive a native iterator, or an unknown builtin, may hold more.
func (f *frame) showsWhatGoHolds() bool {
	in := f.pc.src
	for reg := range f.proto.Code.Reads(f.proto.index(f.pc)) {
		if v := *f.reg(reg); !v.IsNothing() && v.Type().NativeNext() != nil {
			return false
		}
	}
	if !in.Op.IsCall() {
		return true
	}
	all := f.callRegisters(in)
	return isTransparent(all[0], all[1:], in.Op != bytecode.CallSpread && in.Op != bytecode.CallForward)
}

// isTransparent is showsWhatGoHolds for a call. Unless exact, args are not just its arguments.
func isTransparent(callee Value, args []Value, exact bool) bool {
	callee = unwrapped(callee)
	switch callee.Kind() {
	case object.KindFunction:
		return true
	case object.KindInstance:
		return isFunction(callee.Type().Special(object.CallSelf))
	case object.KindType:
		if cls := callee.Class(); cls.Layout == object.ObjectType || cls.Layout == object.TypeType || cls.IsSubtype(object.BaseException) {
			return true
		}
	}
	name := nativeName(callee)
	if name == "Context.run" { // which calls its argument
		for _, arg := range args {
			if ops.IsCallable(arg) {
				return isTransparent(arg, nil, false)
			}
		}
	}
	return transparent[name] || exact && gathering[name] && len(args) == 1
}
