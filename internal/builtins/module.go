// Package builtins is the module of that name. It reaches numbers and text only through their
// special methods.
package builtins

import (
	"slices"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/bytestype"
	"github.com/coil/coil/internal/types/classtype"
)

type (
	// Value is any Python value.
	Value = object.Value
	// Thread is the running interpreter.
	Thread = object.Thread
)

var nothing Value

// Module is builtins.
var Module = &def.Module{Name: "builtins", Members: members}

func members() []object.Member {
	members := []object.Member{
		classtype.BuildClass(),
		def.Const("None", object.None),
		def.Const("True", object.True),
		def.Const("False", object.False),
		def.Const("Ellipsis", object.Ellipsis),
		def.Const("NotImplemented", object.NotImplemented),
		def.Const("__debug__", object.True),
		def.Const("EnvironmentError", object.OSError.Value()),
		def.Const("IOError", object.OSError.Value()),
	}
	for _, cls := range append(object.ExceptionTypes(),
		object.BoolType, object.ByteArrayType, object.BytesType, object.ClassMethodType, object.ComplexType,
		object.DictType, object.FloatType, object.FrozenSetType, object.IntType, object.ListType,
		object.ObjectType, object.PropertyType, object.RangeType, object.SetType, object.SliceType,
		object.StaticMethodType, object.StrType, object.SuperType, object.TupleType, object.TypeType,
		bytestype.ViewType, enumerateType, filterType, mapType, reversedType, zipType,
	) {
		members = append(members, def.Class(cls))
	}
	return slices.Concat(members, objectFunctions(), numberFunctions(), iterationFunctions(), reductions(), consoleFunctions(), codeFunctions())
}

// unary defines a hot function of one positional argument.
func unary(signature string, fn func(*Thread, Value) (Value, error)) object.Member {
	m := def.Func1(signature, fn)
	general := m.Value.Builtin().Fn
	m.Value.Builtin().Fn = func(t *Thread, args []Value, kw []*object.Str) (Value, error) {
		if len(args) == 1 && len(kw) == 0 {
			return fn(t, args[0])
		}
		return general(t, args, kw)
	}
	return m
}
