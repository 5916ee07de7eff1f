package bind

import (
	"reflect"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/descriptor"
)

// Methods is a Go value of which a script sees the named methods and nothing else.
type Methods struct {
	receiver any
	names    []string
	// find is reflect.Value.MethodByName. Where Go's linker sees that called, it keeps every exported method of every
	// type in the program, which is megabytes. Named in NewMethods alone, it costs only the hosts that use Methods.
	find func(receiver reflect.Value, name string) reflect.Value
}

// NewMethods shows a script the named methods of receiver.
func NewMethods(receiver any, names []string) Methods {
	return Methods{receiver, names, func(v reflect.Value, name string) reflect.Value { return v.MethodByName(name) }}
}

type hostObject struct {
	object.Header
	receiver reflect.Value `copy:"share"`
}

var hostObjectType = object.Declare[hostObject]("coil.HostObject", object.ObjectType, object.HasDict)

func (*hostObject) Trace(*object.Walker) {}

func (*hostObject) Members() []object.Member {
	// Go would never see an assignment.
	readOnly := func(t *Thread, o *hostObject, name *object.Str) error {
		return t.Raise(object.AttributeError, "cannot change attribute '%s' of the Go value %s: call its methods", name, o.receiver.Type())
	}
	return []object.Member{
		def.Getter("__dict__", descriptor.GetDict),
		def.Proc2("__delattr__(self, name, /)", readOnly),
		def.Proc3("__setattr__(self, name, value, /)", func(t *Thread, o *hostObject, name *object.Str, _ Value) error {
			return readOnly(t, o, name)
		}),
	}
}

// methodName returns what a script calls a method. Import, which would be a keyword, is import_.
func methodName(goName string) string {
	if name := snakeCase(goName); isIdentifier(name) {
		return name
	}
	return snakeCase(goName) + "_"
}

func (e *encoder) methods(m Methods) (Value, error) {
	if m.receiver == nil {
		return object.None, nil
	}
	t := e.t
	o := object.New[hostObject](t, hostObjectType)
	o.receiver = reflect.ValueOf(m.receiver)
	for _, goName := range m.names {
		method, name := m.find(o.receiver, goName), methodName(goName)
		if !method.IsValid() {
			return nothing, refuse(object.TypeError, "%T has no method %s", m.receiver, goName)
		}
		p := planOf(method.Type())
		if err := p.check(toPython); err != nil {
			return nothing, within(err, ".%s", goName)
		}
		inner := encoder{Session: e.Session, t: t, name: name, handles: e.handles}
		bound, err := inner.encode(p, method)
		if err != nil {
			return nothing, err
		}
		object.StoreOwn(t, o.Value(), t.Intern(name), bound)
	}
	return o.Value(), nil
}
