package vm

import (
	"github.com/coil/coil/internal/keeps"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file has what is known of how builtins treat the objects that they are given. Leaving a builtin
// out is always safe: it makes clean-up wait for a collection.

// useOfArgument returns what the native fn, which has that name, does with v, at each place where it is
// among the positional arguments.
func useOfArgument(fn Value, name string, positional []Value, v Value) (use keeps.Use) {
	for i, arg := range positional {
		if arg.Pointer() != v.Pointer() {
			continue
		}
		here := useAt(fn, name, positional, i)
		if here == keeps.MayBeKept {
			return keeps.MayBeKept
		}
		use = max(use, here)
	}
	return use
}

func useAt(fn Value, name string, positional []Value, i int) keeps.Use {
	v := positional[i]
	switch {
	case (name == "type" || name == "id" || name == "callable" || name == "object.__init__") && len(positional) == 1,
		name == "isinstance" && i == 0 && len(positional) == 2 && positional[1].Type() == object.TypeType && v.Type().Has(object.OwnsItsClass):
		return keeps.Consumed
	case !isNative(v):
		return keeps.MayBeKept
	case fn.Kind() == object.KindNativeMethod && i == 0 && fn.Builtin().Owner != object.ObjectType:
		return useOfReceiver(v, fn.Builtin().Name)
	}
	return keeps.Argument(name, i, len(positional))
}

func useOfReceiver(v Value, method string) keeps.Use {
	switch {
	case keeps.MakesAwaitable(method):
		return keeps.Wrapped
	case isGenerator(v), method == "__next__", method == "__iter__":
		return keeps.Consumed
	case !v.Type().Lookup(nameDel).IsNothing() && method != "__reduce__" && method != "__getstate__": // a file
		return keeps.Consumed
	}
	return keeps.MayBeKept
}

// makesFresh reports whether the call that f is making returns the new native object v, and keeps nothing.
func makesFresh(f *frame, v Value) bool {
	callee := f.callRegisters(f.pc.src)[0]
	return isNative(v) && (callee == v.Type().Value() || nativeName(callee) == "open")
}

var nameDel = object.SharedStr("__del__")

// unwrapped returns what a bound method or a partial calls.
func unwrapped(callee Value) Value {
	for range 4 { // they may be nested, or lead back to themselves
		if callee.Kind() == object.KindBoundMethod {
			callee = callee.BoundMethod().Func
		} else if wrapper, ok := callee.Native().(ops.Wrapper); ok && isNative(callee) && !wrapper.Wrapped().IsNothing() {
			callee = wrapper.Wrapped()
		}
	}
	return callee
}

// nativeName returns a name such as "next", "islice" or "generator.send", or "" for what is not native.
func nativeName(callee Value) string {
	switch {
	case !callee.IsShared():
	case callee.Kind() == object.KindType:
		return callee.Class().Name
	case callee.Kind() == object.KindBuiltin || callee.Kind() == object.KindNativeMethod:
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

// The methods by which a container gains and loses items.
var (
	adders   = setOf("append", "appendleft", "insert", "add", "extend", "update", "setdefault", "__setitem__")
	removers = setOf("clear", "pop", "popleft", "popitem", "remove", "discard", "update", "__setitem__", "__delitem__")
)

// transparent has the builtins that hold only their arguments while they call back or wait.
var transparent = setOf("exec", "eval", "__import__", "__build_class__", "getattr", "setattr", "hasattr", "next", "iter",
	"type.__call__", "type.__new__", "object.__getattribute__", "generator.send", "generator.throw", "generator.close", "generator.__next__",
	"coroutine.send", "coroutine.throw", "coroutine.close", "collect", "getweakrefs", "getweakrefcount", "open", "sleep",
	"lock.acquire", "lock.__enter__", "RLock.acquire", "RLock.__enter__", "RLock._acquire_restore", "_Waiter.wait", "_Waiter.idle",
	"_ThreadHandle.start", "_ThreadHandle.join", "start_new_thread", "wait")

// gathering has the builtins that take the items of one iterable, and declare all that they keep of them.
var gathering = setOf("any", "all", "sum", "list", "tuple", "set", "frozenset")
