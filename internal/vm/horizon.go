package vm

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file decides how much an exact collection may look at while Go code is at work below the running
// frame. No walk can read Go's stack, and a builtin such as zip keeps items there while it calls back.
// But it can hold only what existed when it last ran, so anything born since is safe to judge.

// Collect implements object.Engine.
func (vm *VM) Collect() error {
	if f := vm.frame; f != vm.bottom && !f.showsWhatGoHolds() {
		return vm.collect(vm.Births)
	}
	return vm.collect(vm.horizon())
}

func (vm *VM) collect(horizon uint64) error {
	vm.CollectSince(horizon)
	return nil
}

// horizon returns the birth of the youngest watched object that Go code below the current frame may hold.
func (s *stack) horizon() uint64 {
	for f := s.frame; f != s.bottom; f = f.prev {
		if f.exit&exitKinds == toGo && f.prev != s.bottom && !f.prev.showsWhatGoHolds() {
			return f.prev.births
		}
	}
	return 0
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
	all := f.run(in.B, in.Op.Info().Head+in.C)
	if all[0].IsNothing() {
		all = all[1:]
	}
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
	return transparent[name] || exact && consumers[name] && len(args) == 1
}

// unwrapped returns what a bound method or a partial calls.
func unwrapped(callee Value) Value {
	for range 4 { // they may be nested, or lead back to themselves
		if callee.Kind() == object.KindBoundMethod {
			callee = callee.BoundMethod().Func
		} else if wrapper, ok := callee.Native().(ops.Wrapper); ok && callee.Type().Flags&object.Heap == 0 && !wrapper.Wrapped().IsNothing() {
			callee = wrapper.Wrapped()
		}
	}
	return callee
}

// nativeName returns a name such as "next", "list" or "generator.send", or "" for what is not native.
func nativeName(callee Value) string {
	switch {
	case !callee.IsShared():
	case callee.Kind() == object.KindType:
		return callee.Class().MessageName()
	case callee.Kind() == object.KindBuiltin || callee.Kind() == object.KindNativeMethod:
		if b := callee.Builtin(); b.Owner == nil && b.Module != "builtins" {
			return b.Module + "." + b.Name
		}
		return callee.Builtin().Qualname()
	}
	return ""
}

func setOf(names ...string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// transparent has the builtins that hold only their arguments while they call back or wait.
var transparent = setOf("exec", "eval", "__import__", "__build_class__", "getattr", "setattr", "hasattr", "next", "iter",
	"type.__call__", "type.__new__", "object.__getattribute__", "generator.send", "generator.throw", "generator.close", "generator.__next__",
	"coroutine.send", "coroutine.throw", "coroutine.close", "gc.collect", "time.sleep")

// consumers has the builtins that take the items of an iterable, and declare all that they keep of them.
var consumers = setOf("any", "all", "sum", "list", "tuple", "set", "frozenset")
