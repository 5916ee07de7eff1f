package vm

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file has what is known of how builtins treat the objects that they are given. Leaving a builtin
// out is always safe: it makes clean-up wait for a collection.

// argumentUse is what a builtin does with an argument.
type argumentUse uint8

const (
	mayBeKept argumentUse = iota
	consumed              // it has no reference once it returns
	wrapped               // only its result has one
)

// iterables says which positional arguments a builtin only iterates over, counting self.
type iterables struct {
	first int
	rest  bool // and all after the first
	how   argumentUse
}

var iterating = func() map[string]iterables {
	table := map[string]iterables{}
	add := func(use iterables, names ...string) {
		for _, name := range names {
			table[name] = use
		}
	}
	add(iterables{how: consumed}, "next", "any", "all", "sum", "min", "max", "sorted", "list", "tuple", "set", "frozenset", "dict",
		"bytes", "bytearray", "deque", "fsum", "prod")
	add(iterables{first: 1, how: consumed}, "str.join", "bytes.join", "list.extend", "deque.extend", "set.update", "dict.update", "reduce")
	add(iterables{how: wrapped}, "iter", "anext", "aiter", "enumerate", "islice", "accumulate", "batched", "pairwise", "cycle")
	add(iterables{first: 1, how: wrapped}, "filter", "filterfalse", "takewhile", "dropwhile", "starmap", "chain.from_iterable")
	add(iterables{first: 1, rest: true, how: wrapped}, "map")
	add(iterables{rest: true, how: wrapped}, "zip", "zip_longest", "chain", "compress")
	return table
}()

// useOfArgument returns what the native fn, which has that name, does with v, at each place where it is
// among the positional arguments.
func useOfArgument(fn Value, name string, positional []Value, v Value) (use argumentUse) {
	for i, arg := range positional {
		if arg.Pointer() != v.Pointer() {
			continue
		}
		here := useAt(fn, name, positional, i)
		if here == mayBeKept {
			return mayBeKept
		}
		use = max(use, here)
	}
	return use
}

func useAt(fn Value, name string, positional []Value, i int) argumentUse {
	v := positional[i]
	switch {
	case (name == "type" || name == "id" || name == "callable" || name == "object.__init__") && len(positional) == 1,
		name == "isinstance" && i == 0 && len(positional) == 2 && positional[1].Type() == object.TypeType && v.Type().Has(object.OwnsItsClass):
		return consumed
	case !isNative(v):
		return mayBeKept
	case fn.Kind() == object.KindNativeMethod && i == 0 && fn.Builtin().Owner != object.ObjectType:
		return useOfReceiver(v, fn.Builtin().Name)
	case (name == "min" || name == "max" || name == "iter") && len(positional) > 1:
		return mayBeKept
	}
	if use, known := iterating[name]; known && (i == use.first || i > use.first && use.rest) {
		return use.how
	}
	return mayBeKept
}

func useOfReceiver(v Value, method string) argumentUse {
	switch {
	case method == "__await__" || method == "__anext__" || method == "asend" || method == "athrow" || method == "aclose":
		return wrapped
	case isGenerator(v), method == "__next__", method == "__iter__":
		return consumed
	case !v.Type().Lookup(nameDel).IsNothing() && method != "__reduce__" && method != "__getstate__": // a file
		return consumed
	}
	return mayBeKept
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
