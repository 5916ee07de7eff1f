// Package namespace implements the objects that are little more than a mapping of names: modules
// and SimpleNamespace.
package namespace

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/descriptor"
)

// Short names for what every signature here uses.
type (
	Value  = object.Value
	Thread = object.Thread
	Member = object.Member
)

// Define gives the module type its members.
func Define() { object.ModuleType.Define(moduleMembers) }

func moduleMembers() []Member {
	return []Member{
		def.Raw("__new__(cls, /, *args, **kwargs)", func(t *Thread, args []Value, _ []*object.Str) (Value, error) {
			m := object.New[object.Module](t, args[0].Class())
			m.Dict = t.NewDict()
			return m.Value(), nil
		}),
		def.Proc3("__init__(self, /, name, doc=None)", func(t *Thread, m *object.Module, name *object.Str, doc Value) error {
			m.Dict.SetName(t, "__name__", name.Value())
			m.Dict.SetName(t, "__doc__", doc)
			for _, key := range [...]string{"__package__", "__loader__", "__spec__"} {
				m.Dict.SetName(t, key, object.None)
			}
			return nil
		}),
		GetAttribute(),
		def.Func1("__repr__(self, /)", moduleRepr),
		def.Func1("__dir__(self, /)", func(t *Thread, m Value) (Value, error) {
			dict, err := ops.GetAttr(t, m, t.Intern("__dict__"))
			if err != nil {
				return dict, err
			}
			d, ok := object.As[object.Dict](dict)
			if !ok {
				return object.Nothing, t.TypeError("<module>.__dict__ is not a dictionary")
			}
			if hook := d.GetName(t, "__dir__"); !hook.IsNothing() {
				return t.Call(hook)
			}
			names, err := ops.ToList(t, dict)
			return names.Value(), err
		}),
		descriptor.Dict(),
		def.Attribute("__annotate__", func(t *Thread, m *object.Module) (Value, error) { return m.Dict.GetName(t, "__annotate__"), nil },
			func(t *Thread, m *object.Module, v Value) error {
				if err := descriptor.CheckAnnotate(t, v); err != nil {
					return err
				}
				if m.Dict.SetName(t, "__annotate__", v); !v.IsNone() {
					m.Dict.DeleteStr(t, t.Intern("__annotations__"))
				}
				return nil
			}),
		def.Attribute("__annotations__", moduleAnnotations, func(t *Thread, m *object.Module, v Value) error {
			if !v.IsNothing() {
				m.Dict.SetName(t, "__annotations__", v)
			} else if m.Dict.DeleteStr(t, t.Intern("__annotations__")).IsNothing() {
				return t.Raise(object.AttributeError, "__annotations__")
			}
			m.Dict.DeleteStr(t, t.Intern("__annotate__"))
			return nil
		}),
	}
}

// GetAttribute defines __getattribute__ for a type whose lookup ops.DefaultGetAttr knows.
func GetAttribute() Member {
	return def.Func2("__getattribute__(self, name, /)", func(t *Thread, v, name Value) (Value, error) {
		key, err := AttributeName(t, name)
		if err != nil {
			return object.Nothing, err
		}
		attr, err := ops.DefaultGetAttr(t, v, key)
		if err == nil && attr.IsNothing() {
			err = ops.NoAttribute(t, v, key)
		}
		return attr, err
	})
}

// AttributeName checks that name is a str.
func AttributeName(t *Thread, name Value) (*object.Str, error) {
	if s, ok := object.As[object.Str](name); ok {
		return s, nil
	}
	return nil, t.TypeError("attribute name must be string, not '%s'", name.TypeName())
}

func moduleAnnotations(t *Thread, m *object.Module) (Value, error) {
	if known := m.Dict.GetName(t, "__annotations__"); !known.IsNothing() {
		return known, nil
	}
	annotations, err := descriptor.Evaluate(t, m.Dict.GetName(t, "__annotate__"))
	if err != nil {
		return object.Nothing, err
	}
	// A module that is still running may go on to annotate more names.
	for place := range t.Engine.Callers() {
		if place.Globals == m.Dict && place.Code.Flags&bytecode.TopLevel != 0 {
			return annotations, nil
		}
	}
	m.Dict.SetName(t, "__annotations__", annotations)
	return annotations, nil
}

func moduleRepr(t *Thread, m *object.Module) (string, error) {
	name := m.Dict.GetName(t, "__name__")
	if name.IsNothing() {
		name = t.Str("?")
	}
	spec, origin := m.Dict.GetName(t, "__spec__").OrNone(), ""
	if file := m.Dict.GetName(t, "__file__"); !file.Absent() {
		origin = " from " + ops.Describe(t, file)
	} else if where, ok := object.LoadOwn(spec, t.Intern("origin")).AsString(); ok {
		origin = " (" + where + ")"
	} else if path := m.Dict.GetName(t, "__path__"); !spec.IsNone() && !path.Absent() {
		folders, err := ops.ToList(t, path)
		if err != nil {
			return "", err
		}
		origin = " (namespace) from " + ops.Describe(t, folders.Value())
	} else if loader := m.Dict.GetName(t, "__loader__"); !loader.Absent() {
		origin = " (" + ops.Describe(t, loader) + ")"
	}
	return "<module " + ops.Describe(t, name) + origin + ">", nil
}
