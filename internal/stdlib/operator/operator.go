// Package operator is the module of that name.
package operator

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/builtins"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

type (
	// Value is any Python value.
	Value = object.Value
	// Thread is the running interpreter.
	Thread = object.Thread
)

var nothing Value

// Module is operator.
var Module = &def.Module{Name: "operator", Members: members}

func members() []object.Member {
	members := slices.Concat(operators(), []object.Member{
		def.Func1("abs(a, /)", builtins.Abs),
		def.Func1("index(a, /)", ops.Index),
		unary("neg", bytecode.Neg), unary("pos", bytecode.Pos), unary("not_", bytecode.Not),
		unary("inv", bytecode.Invert), unary("invert", bytecode.Invert),
		def.Func2("contains(a, b, /)", ops.Contains),
		def.Func2("getitem(a, b, /)", ops.GetItem),
		def.Proc3("setitem(a, b, c, /)", ops.SetItem),
		def.Proc2("delitem(a, b, /)", ops.DelItem),
		def.Func2("concat(a, b, /)", concatenation(ops.Binary)),
		def.Func2("iconcat(a, b, /)", concatenation(ops.InPlace)),
		def.Raw("call(obj, /, *args, **kwargs)", func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
			if len(args) == len(kw) {
				return nothing, t.TypeError("call expected at least 1 argument, got 0")
			}
			return t.CallWith(args[0], nothing, args[1:], kw)
		}),
	})
	for _, m := range members {
		members = append(members, def.Const("__"+strings.TrimSuffix(m.Name, "_")+"__", m.Value))
	}
	return append(members,
		def.Func1("truth(a, /)", ops.Truth),
		comparison("is_", bytecode.Is), comparison("is_not", bytecode.IsNot),
		def.Func1("is_none(a, /)", func(_ *Thread, v Value) (bool, error) { return v.IsNone(), nil }),
		def.Func1("is_not_none(a, /)", func(_ *Thread, v Value) (bool, error) { return !v.IsNone(), nil }),
		def.Func2("countOf(a, b, /)", countOf),
		def.Func2("indexOf(a, b, /)", indexOf),
		def.Func2("length_hint(obj, default=0, /)", ops.LengthHint),
		def.Class(attrGetterType), def.Class(itemGetterType), def.Class(methodCallerType),
	)
}

// operators lists the binary operators and comparisons, named after their special methods.
func operators() (members []object.Member) {
	bare := func(s object.Special) string { return strings.Trim(s.String(), "_") }
	for op := bytecode.Add; op < bytecode.DivMod; op++ {
		name := bare(object.Forward(op))
		if op == bytecode.And || op == bytecode.Or {
			name += "_"
		}
		members = append(members,
			binary(name, func(t *Thread, a, b Value) (Value, error) {
				if v := ops.SmallArithmetic(op, a, b); !v.IsNothing() {
					return v, nil
				}
				return ops.Binary(t, op, a, b)
			}),
			binary(bare(object.InPlace(op)), func(t *Thread, a, b Value) (Value, error) { return ops.InPlace(t, op, a, b) }))
	}
	for op := bytecode.Lt; op <= bytecode.Ge; op++ {
		members = append(members, comparison(bare(object.Lt+object.Special(op)), op))
	}
	return members
}

func binary(name string, fn func(t *Thread, a, b Value) (Value, error)) object.Member {
	m := def.Fast(def.Func2(name+"(a, b, /)", fn), func(t *Thread, args []Value) (Value, error) {
		if len(args) != 2 {
			return nothing, nil
		}
		return fn(t, args[0], args[1])
	})
	m.Value.Builtin().Binary = fn
	return m
}

func comparison(name string, op bytecode.Comparison) object.Member {
	return binary(name, func(t *Thread, a, b Value) (Value, error) { return ops.Compare(t, op, a, b) })
}

func unary(name string, op bytecode.UnaryOperator) object.Member {
	return def.Func1(name+"(a, /)", func(t *Thread, v Value) (Value, error) { return ops.Unary(t, op, v) })
}

func concatenation(apply func(*Thread, bytecode.Operator, Value, Value) (Value, error)) func(*Thread, Value, Value) (Value, error) {
	return func(t *Thread, a, b Value) (Value, error) {
		if a.Type().Special(object.GetItem).IsNothing() || a.IsA(object.DictType) {
			return nothing, t.TypeError("'%s' object can't be concatenated", a.TypeName())
		}
		return apply(t, bytecode.Add, a, b)
	}
}

func countOf(t *Thread, iterable, v Value) (n int, err error) {
	err = ops.Each(t, iterable, func(item Value) error {
		equal, err := t.Equal(item, v)
		if equal {
			n++
		}
		return err
	})
	return n, err
}

func indexOf(t *Thread, iterable, v Value) (at int, err error) {
	found := false
	err = ops.Each(t, iterable, func(item Value) (err error) {
		if found, err = t.Equal(item, v); found && err == nil {
			return ops.Break
		}
		at++
		return err
	})
	if !found && err == nil {
		err = t.ValueError("sequence.index(x): x not in sequence")
	}
	return at, err
}
