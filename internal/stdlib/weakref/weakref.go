// Package weakref is the module _weakref: references and proxies, over object.WeakRef.
package weakref

import (
	"cmp"
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// Short names for what every definition uses.
type (
	Value  = object.Value
	Thread = object.Thread
)

var nothing Value

// Module is _weakref.
var Module = &def.Module{Name: "_weakref", Members: func() []object.Member {
	return []object.Member{
		def.Const("ref", refType.Value()), def.Class(refType), def.Class(proxyType), def.Class(callableProxyType),
		def.Func2("proxy(object, callback=None, /)", newProxy),
		def.Func1("getweakrefs(object, /)", liveRefs),
		def.Func1("getweakrefcount(object, /)", func(t *Thread, target Value) (int, error) {
			refs, err := liveRefs(t, target)
			return len(refs.Items), err
		}),
	}
}}

// liveRefs lists the references to target, the reusable ones first and then the youngest.
func liveRefs(t *Thread, target Value) (list *object.List, err error) {
	if len(t.WeakRefsTo(target)) > 0 {
		_, err = t.Engine.Collect() // only that can tell which of them have been dropped
	}
	refs := slices.Clone(t.WeakRefsTo(target))
	if first := slices.IndexFunc(refs, func(r *object.WeakRef) bool { return !isReusable(r) }); first >= 0 {
		slices.Reverse(refs[first:])
	}
	list = t.NewList(0)
	for _, r := range refs {
		err = cmp.Or(err, list.Append(t, r.Value()))
	}
	return list, err
}

// referable has the types that allow weak references without a __weakref__, as their subclasses then do.
var referable = []string{
	"type", "function", "method", "builtin_function_or_method", "code", "module", "generator", "coroutine", "async_generator",
	"set", "frozenset", "memoryview", "ExceptionGroup", "collections.deque", "collections.OrderedDict", "functools.partial",
	"functools._lru_cache_wrapper", "itertools._tee", "_io._IOBase", "re.Pattern", "struct.Struct", "pickle.PickleBuffer",
	"_array.Packed", "_thread.lock", "_thread.RLock", "_thread._local",
}

var weakrefName = object.SharedStr("__weakref__")

func checkReferable(t *Thread, target Value) error {
	cls := target.Type()
	isListed := func(c *object.Type) bool {
		return c.Flags&object.Heap == 0 && slices.Contains(referable, c.MessageName())
	}
	if cls.Lookup(weakrefName).IsNothing() && !slices.ContainsFunc(cls.MRO, isListed) {
		return t.TypeError("cannot create weak reference to '%s' object", target.TypeName())
	}
	return nil
}

// isReusable reports whether r may be handed to all who ask for one of its type. A target has at most one such
// ref and one such proxy, which start its list.
func isReusable(r *object.WeakRef) bool {
	return r.Callback.Absent() && r.Type().Flags&object.Heap == 0
}

// immortal has the reusable references to shared objects, of which the Thread keeps no list.
type immortal struct{ refs map[Value][]*object.WeakRef }

func (s *immortal) Trace(w *object.Walker) {
	for _, refs := range s.refs {
		w.Bytes(4 * object.ValueSize)
		for _, r := range refs {
			w.Add(r.Value())
		}
	}
}

// reused returns the reusable reference of that type to target, or nothing.
func reused(t *Thread, cls *object.Type, target Value) Value {
	refs := t.WeakRefsTo(target)
	if target.IsShared() {
		refs = object.State[immortal](t).refs[target]
	}
	for _, r := range refs[:min(len(refs), 2)] {
		if r.Type() == cls && isReusable(r) {
			return r.Value()
		}
	}
	return nothing
}

// refer points the new r at target.
func refer(t *Thread, r *object.WeakRef, target, callback Value) (Value, error) {
	if err := checkReferable(t, target); err != nil {
		return nothing, err
	}
	if !callback.Absent() {
		r.Callback = callback
	}
	t.Refer(r, target)
	switch {
	case !isReusable(r):
	case target.IsShared():
		s := object.State[immortal](t)
		if s.refs == nil {
			s.refs = map[Value][]*object.WeakRef{}
		}
		s.refs[target] = append(s.refs[target], r)
	default:
		refs := t.WeakRefsTo(target)
		copy(refs[1:], refs)
		refs[0] = r
	}
	return r.Value(), nil
}
