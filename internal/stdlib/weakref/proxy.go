package weakref

import (
	"slices"

	"github.com/coil/coil/internal/builtins"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type (
	proxy         struct{ object.WeakRef }
	callableProxy struct{ object.WeakRef }
)

var (
	proxyType         = object.Declare[proxy]("weakref.ProxyType", object.ObjectType, object.Impersonates)
	callableProxyType = object.Declare[callableProxy]("weakref.CallableProxyType", object.ObjectType, object.Impersonates)
)

func newProxy(t *Thread, target, callback Value) (Value, error) {
	cls := proxyType
	if ops.IsCallable(target) {
		cls = callableProxyType
	}
	if old := reused(t, cls, target); callback.Absent() && !old.IsNothing() {
		return old, nil
	}
	if cls == proxyType {
		return refer(t, &object.New[proxy](t, cls).WeakRef, target, callback)
	}
	return refer(t, &object.New[callableProxy](t, cls).WeakRef, target, callback)
}

// asProxy returns nil unless v is either kind of proxy.
func asProxy(v Value) *object.WeakRef {
	switch p := v.Native().(type) {
	case *proxy:
		return &p.WeakRef
	case *callableProxy:
		return &p.WeakRef
	}
	return nil
}

// forward calls do with args, of which the first few have been replaced by their targets if they are proxies.
// Those stay alive meanwhile. A target may lead back to the proxy, so this counts as a level of recursion.
func forward(t *Thread, args []Value, unwrapped int, do func(*Thread, []Value) (Value, error)) (Value, error) {
	if err := t.Enter(); err != nil {
		return nothing, err
	}
	defer t.Leave()
	operands, mark := t.PushArgs(len(args))
	defer t.PopArgs(operands, mark)
	copy(operands, args)
	for i, v := range args[:unwrapped] {
		if p := asProxy(v); p != nil {
			if p.Get().IsNothing() {
				return nothing, t.Raise(object.ReferenceError, "weakly-referenced object no longer exists")
			}
			operands[i] = p.Get()
		}
	}
	return do(t, operands)
}

func forwarding(signature string, unwrapped int, do func(*Thread, []Value) (Value, error)) object.Member {
	return def.Bound(signature, func(t *Thread, args []Value) (Value, error) { return forward(t, args, unwrapped, do) })
}

func unary(name string, do func(*Thread, Value) (Value, error)) object.Member {
	return forwarding(name+"(self, /)", 1, func(t *Thread, args []Value) (Value, error) { return do(t, args[0]) })
}

func (*proxy) Members() []object.Member {
	byMethod := func(name string) object.Member {
		return unary(name, func(t *Thread, v Value) (Value, error) { return ops.CallMethod(t, v, name) })
	}
	return append(proxyMembers(), byMethod("__bytes__"), byMethod("__reversed__"))
}

func (*callableProxy) Members() []object.Member {
	return append(proxyMembers(), def.Raw("__call__(self, /, *args, **kwargs)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
		return forward(t, args, 1, func(t *Thread, args []Value) (Value, error) { return t.Engine.Call(args[0], args[1:], kw) })
	}))
}

func proxyMembers() []object.Member {
	return slices.Concat(attributeMembers(), containerMembers(), operatorMembers(), conversionMembers(), []object.Member{
		def.Unhashable(),
		def.Func1("__repr__(self, /)", func(t *Thread, p Value) (string, error) { return describe(t, "weakproxy", asProxy(p)) + ">", nil }),
	})
}

func attributeMembers() []object.Member {
	named := func(signature string, do func(t *Thread, args []Value, name *object.Str) (Value, error)) object.Member {
		return forwarding(signature, 1, func(t *Thread, args []Value) (Value, error) {
			name, ok := object.As[object.Str](args[1])
			if !ok {
				return nothing, t.TypeError("attribute name must be string, not '%s'", args[1].TypeName())
			}
			return do(t, args, name)
		})
	}
	return []object.Member{
		named("__getattribute__(self, name, /)", func(t *Thread, args []Value, name *object.Str) (Value, error) {
			return ops.GetAttr(t, args[0], name)
		}),
		named("__setattr__(self, name, value, /)", func(t *Thread, args []Value, name *object.Str) (Value, error) {
			return object.None, ops.SetAttr(t, args[0], name, args[2])
		}),
		named("__delattr__(self, name, /)", func(t *Thread, args []Value, name *object.Str) (Value, error) {
			return object.None, ops.SetAttr(t, args[0], name, nothing)
		}),
	}
}

func containerMembers() []object.Member {
	return []object.Member{
		unary("__len__", func(t *Thread, v Value) (Value, error) {
			n, err := ops.Len(t, v)
			return object.Int(int64(n)), err
		}),
		unary("__iter__", ops.Iter),
		unary("__next__", func(t *Thread, v Value) (Value, error) {
			if !ops.IsIterator(v) {
				return nothing, t.TypeError("Weakref proxy referenced a non-iterator '%s' object", v.TypeName())
			}
			return ops.CallSpecial(t, v.Type().Special(object.Next), v)
		}),
		forwarding("__getitem__(self, key, /)", 2, func(t *Thread, args []Value) (Value, error) { return ops.GetItem(t, args[0], args[1]) }),
		forwarding("__setitem__(self, key, value, /)", 1, func(t *Thread, args []Value) (Value, error) {
			return object.None, ops.SetItem(t, args[0], args[1], args[2])
		}),
		forwarding("__delitem__(self, key, /)", 1, func(t *Thread, args []Value) (Value, error) {
			return object.None, ops.DelItem(t, args[0], args[1])
		}),
		forwarding("__contains__(self, key, /)", 1, func(t *Thread, args []Value) (Value, error) {
			found, err := ops.Contains(t, args[0], args[1])
			return object.Bool(found), err
		}),
	}
}

func operatorMembers() (members []object.Member) {
	add := func(s object.Special, do func(t *Thread, self, other Value) (Value, error)) {
		members = append(members, forwarding(s.String()+"(self, value, /)", 2, func(t *Thread, args []Value) (Value, error) {
			return do(t, args[0], args[1])
		}))
	}
	for op := bytecode.Lt; op <= bytecode.Ge; op++ {
		add(object.Lt+object.Special(op), func(t *Thread, a, b Value) (Value, error) { return ops.Compare(t, op, a, b) })
	}
	for op := range bytecode.NumOperators {
		if op != bytecode.Pow {
			add(object.Forward(op), func(t *Thread, a, b Value) (Value, error) { return ops.Binary(t, op, a, b) })
			add(object.Reflected(op), func(t *Thread, b, a Value) (Value, error) { return ops.Binary(t, op, a, b) })
		}
		if op != bytecode.DivMod {
			add(object.InPlace(op), func(t *Thread, a, b Value) (Value, error) { return ops.InPlace(t, op, a, b) })
		}
	}
	return append(members,
		forwarding("__pow__(self, value, mod=None, /)", 3, func(t *Thread, args []Value) (Value, error) {
			return builtins.Pow(t, args[0], args[1], args[2])
		}),
		forwarding("__rpow__(self, value, mod=None, /)", 3, func(t *Thread, args []Value) (Value, error) {
			return builtins.Pow(t, args[1], args[0], args[2])
		}),
	)
}

func conversionMembers() []object.Member {
	to := func(name string, cls *object.Type) object.Member {
		return unary(name, func(t *Thread, v Value) (Value, error) { return t.Call(cls.Value(), v) })
	}
	members := []object.Member{
		to("__str__", object.StrType), to("__bool__", object.BoolType), to("__int__", object.IntType), to("__float__", object.FloatType),
		unary("__index__", ops.Index), unary("__abs__", builtins.Abs),
	}
	for op := bytecode.Neg; op <= bytecode.Invert; op++ {
		name := (object.Neg + object.Special(op)).String()
		members = append(members, unary(name, func(t *Thread, v Value) (Value, error) { return ops.Unary(t, op, v) }))
	}
	return members
}
