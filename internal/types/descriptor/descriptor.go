// Package descriptor implements property, classmethod, staticmethod and the descriptors of native
// attributes and of __slots__. Package ops has the quick paths for their exact types.
package descriptor

import (
	"fmt"

	"github.com/coil/coil/internal/algo/docstring"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/dict"
)

// Short names for what every signature here uses.
type (
	Value  = object.Value
	Thread = object.Thread
	Member = object.Member
)

// Define gives the descriptor types their members.
func Define() {
	object.PropertyType.Define(propertyMembers)
	object.ClassMethodType.Define(classMethodMembers)
	object.StaticMethodType.Define(staticMethodMembers)
	object.GetSetType.Define(func() []Member { return fieldMembers("attribute") })
	object.SlotType.Define(func() []Member { return fieldMembers("member") })
}

// Get defines __get__. bind gets nothing for access through the class.
func Get[S any](bind func(t *Thread, self S, instance Value, owner *object.Type) (Value, error)) Member {
	return def.Func3("__get__(self, instance, owner=None, /)", func(t *Thread, self S, instance, owner Value) (Value, error) {
		if instance.IsNone() && owner.IsNone() {
			return object.Nothing, t.TypeError("__get__(None, None) is invalid")
		}
		cls := instance.Type()
		if owner.Kind() == object.KindType {
			cls = owner.Class()
		}
		if instance.IsNone() {
			instance = object.Nothing
		}
		return bind(t, self, instance, cls)
	})
}

// ReadOnly defines an attribute that shows a field of a native object.
func ReadOnly[S, R any](name string, get func(S) R) Member {
	return def.Attribute(name, func(_ *Thread, self S) (R, error) { return get(self), nil },
		func(t *Thread, _ S, _ Value) error { return t.Raise(object.AttributeError, "readonly attribute") })
}

// Doc returns a line of package docstring as a str, or None if it is empty.
func Doc(t *Thread, text string) Value {
	if text == "" {
		return object.None
	}
	return t.Str(text)
}

// Dict defines the __dict__ attribute of a native type.
func Dict() Member { return def.Attribute("__dict__", GetDict, SetDict) }

// GetDict reads v.__dict__.
func GetDict(t *Thread, v Value) (Value, error) {
	if v.Kind() == object.KindType {
		return dict.NewProxy(t, v.Class().Dict().Value()), nil
	}
	if d := object.OwnDict(t, v); d != nil {
		return d.Value(), nil
	}
	return object.Nothing, ops.NoAttribute(t, v, t.Intern("__dict__"))
}

// SetDict assigns or deletes v.__dict__.
func SetDict(t *Thread, v, replacement Value) error {
	if replacement.IsNothing() {
		if v.Kind() == object.KindFunction || v.Kind() == object.KindException {
			return t.TypeError("cannot delete __dict__")
		}
		replacement = t.NewDict().Value()
	}
	d, ok := object.As[object.Dict](replacement)
	if !ok {
		return t.TypeError("__dict__ must be set to a dictionary, not a '%s'", replacement.TypeName())
	}
	if !object.SetOwnDict(t, v, d) {
		return t.Raise(object.AttributeError, "readonly attribute")
	}
	return nil
}

// Evaluate calls an __annotate__ function for its values. None stands for no annotations.
func Evaluate(t *Thread, annotate Value) (Value, error) {
	if annotate.IsNothing() || !ops.IsCallable(annotate) {
		return t.NewDict().Value(), nil
	}
	annotations, err := t.Call(annotate, object.Int(1))
	if err == nil && !annotations.IsA(object.DictType) {
		err = t.TypeError("__annotate__ returned non-dict of type '%s'", annotations.TypeName())
	}
	return annotations, err
}

// CheckAnnotate checks a new value for __annotate__.
func CheckAnnotate(t *Thread, annotate Value) error {
	if annotate.IsNothing() {
		return t.TypeError("cannot delete __annotate__ attribute")
	}
	if !annotate.IsNone() && !ops.IsCallable(annotate) {
		return t.TypeError("__annotate__ must be callable or None")
	}
	return nil
}

func field(v Value) (name string, owner *object.Type) {
	if s, ok := object.As[object.Slot](v); ok {
		return s.Name.String(), s.Owner
	}
	g, _ := object.As[object.GetSet](v)
	return g.Name, g.Owner
}

// fieldMembers serves both getset_descriptor and member_descriptor.
func fieldMembers(noun string) []Member {
	about := func(attribute string, get func(*Thread, string, *object.Type) Value) Member {
		return def.Getter(attribute, func(t *Thread, v Value) (Value, error) {
			name, owner := field(v)
			return get(t, name, owner), nil
		})
	}
	return []Member{
		Get(ops.Bind),
		def.Proc3("__set__(self, instance, value, /)", ops.SetThrough),
		def.Proc2("__delete__(self, instance, /)", func(t *Thread, v, instance Value) error {
			return ops.SetThrough(t, v, instance, object.Nothing)
		}),
		def.Func1("__repr__(self, /)", func(_ *Thread, v Value) (string, error) {
			name, owner := field(v)
			return fmt.Sprintf("<%s '%s' of '%s' objects>", noun, name, owner.MessageName()), nil
		}),
		about("__name__", func(t *Thread, name string, _ *object.Type) Value { return t.Str(name) }),
		about("__qualname__", func(t *Thread, name string, owner *object.Type) Value { return t.Str(owner.Qualname + "." + name) }),
		about("__doc__", func(t *Thread, name string, owner *object.Type) Value {
			return Doc(t, docstring.Member(owner.Module, owner.Name, name))
		}),
		about("__objclass__", func(_ *Thread, _ string, owner *object.Type) Value { return owner.Value() }),
	}
}

func anyAbstract(t *Thread, functions ...Value) (bool, error) {
	if err := t.Enter(); err != nil {
		return false, err
	}
	defer t.Leave()
	for _, fn := range functions {
		if fn.Absent() {
			continue
		}
		mark, err := ops.LookupAttr(t, fn, t.Intern("__isabstractmethod__"))
		if err != nil {
			return false, err
		}
		if abstract, err := ops.Truth(t, mark.OrNone()); abstract || err != nil {
			return abstract, err
		}
	}
	return false, nil
}

// forward is ops.LookupAttr for a descriptor that may be asked about another of its own kind.
func forward(t *Thread, v Value, name string) (Value, error) {
	if err := t.Enter(); err != nil {
		return object.Nothing, err
	}
	defer t.Leave()
	return ops.LookupAttr(t, v, t.Intern(name))
}
