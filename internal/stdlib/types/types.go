// Package types is the module _types: the interpreter's own types, for the Python module types.
package types

import (
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/classtype"
	"github.com/coil/coil/internal/types/descriptor"
	"github.com/coil/coil/internal/types/dict"
	"github.com/coil/coil/internal/types/namespace"
)

// Module is _types.
var Module = &def.Module{Name: "_types", Members: members}

// instancePropertyType is a property that, when read from a class, gives what its method _from_class does. A subclass
// with a __get__ in Python would cost every instance that reads it another call.
var instancePropertyType = object.DeclareSubtype("_InstanceProperty", object.PropertyType, object.Subclassable)

func getInstanceProperty(t *object.Thread, p *object.Property, instance object.Value, owner *object.Type) (object.Value, error) {
	if instance.IsNothing() {
		return ops.CallMethod(t, p.Value(), "_from_class", owner.Value())
	}
	return t.Call(p.Getter.OrNone(), instance)
}

func members() []def.Member {
	instancePropertyType.Define(func() []def.Member { return []def.Member{descriptor.Get(getInstanceProperty)} })
	all := []def.Member{
		def.Class(instancePropertyType),
		def.Proc2("set_match_kind(class_, kind, /)", func(t *object.Thread, cls *object.Type, kind string) error {
			switch kind {
			case "sequence":
				classtype.SetMatchKind(t, cls, object.MatchSequence)
			case "mapping":
				classtype.SetMatchKind(t, cls, object.MatchMapping)
			default:
				return t.ValueError("kind must be 'sequence' or 'mapping'")
			}
			return nil
		}),
		def.Func0("_class_table()", func(t *object.Thread) (*object.Dict, error) { return t.NewClassTable(), nil }),
		// _trust_answers lets isinstance read a class's _abc_answers itself, in place of calling this method.
		def.Proc1("_trust_answers(instancecheck, /)", func(t *object.Thread, method *object.Function) error {
			t.ABCInstanceCheck = method.Value()
			return nil
		}),
		// _enter_class adds a key to such a table by its identity, whatever its metaclass does about hashing.
		def.Proc2("_enter_class(table, class_, /)", func(t *object.Thread, table *object.Dict, cls *object.Type) error {
			return table.SetHashed(t, cls.Value(), ops.IdentityHash(t, cls.Value()), object.None)
		}),
		// _qualify makes error messages name a class with its module, as they do where CPython has it in C.
		def.Proc2("_qualify(class_, module, /)", func(t *object.Thread, cls *object.Type, module string) error {
			if cls.Flags&object.Heap == 0 || len(module) > 64 {
				return t.ValueError("expected a class and a short name")
			}
			cls.Module = strings.Clone(module)
			return nil
		}),
	}
	for _, named := range []struct {
		name  string
		class *object.Type
	}{
		{"AsyncGeneratorType", object.AsyncGeneratorType},
		{"BuiltinFunctionType", object.BuiltinType},
		{"BuiltinMethodType", object.BuiltinType},
		{"CellType", object.CellType},
		{"ClassMethodDescriptorType", object.NativeMethodType},
		{"CodeType", object.CodeType},
		{"CoroutineType", object.CoroutineType},
		{"EllipsisType", object.EllipsisType},
		{"FrameType", object.FrameType},
		{"FunctionType", object.FunctionType},
		{"GeneratorType", object.GeneratorType},
		{"GetSetDescriptorType", object.GetSetType},
		{"LambdaType", object.FunctionType},
		{"MappingProxyType", dict.ProxyType},
		{"MemberDescriptorType", object.SlotType},
		{"MethodDescriptorType", object.NativeMethodType},
		{"MethodType", object.BoundMethodType},
		{"MethodWrapperType", object.BoundBuiltinType},
		{"ModuleType", object.ModuleType},
		{"NoneType", object.NoneType},
		{"NotImplementedType", object.NotImplementedType},
		{"SimpleNamespace", namespace.SimpleType},
		{"TracebackType", object.TracebackType},
		{"WrapperDescriptorType", object.NativeMethodType},
	} {
		all = append(all, def.Const(named.name, named.class.Value()))
	}
	return all
}
