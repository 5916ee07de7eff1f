package descriptor

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func propertyMembers() []Member {
	return []Member{
		def.BlankNew(),
		def.Bound("__init__(self, /, fget=None, fset=None, fdel=None, doc=None)", initProperty),
		Get(func(t *Thread, p *object.Property, instance Value, _ *object.Type) (Value, error) {
			if instance.IsNothing() {
				return p.Value(), nil
			}
			if p.Getter.Absent() {
				return object.Nothing, missingPart(t, p, instance, "getter")
			}
			return t.Call(p.Getter, instance)
		}),
		def.Proc3("__set__(self, instance, value, /)", func(t *Thread, p *object.Property, instance, v Value) error {
			if p.Setter.Absent() {
				return missingPart(t, p, instance, "setter")
			}
			_, err := t.Call(p.Setter, instance, v)
			return err
		}),
		def.Proc2("__delete__(self, instance, /)", func(t *Thread, p *object.Property, instance Value) error {
			if p.Deleter.Absent() {
				return missingPart(t, p, instance, "deleter")
			}
			_, err := t.Call(p.Deleter, instance)
			return err
		}),
		replacer("getter", 0), replacer("setter", 1), replacer("deleter", 2),
		def.Raw("__set_name__(self, owner, name, /)", func(t *Thread, args []Value, _ []*object.Str) (Value, error) {
			if len(args) != 3 {
				return object.Nothing, t.TypeError("__set_name__() takes 2 positional arguments but %d were given", len(args)-1)
			}
			p, _ := object.As[object.Property](args[0])
			p.Name = args[2]
			return object.None, nil
		}),
		ReadOnly("fget", func(p *object.Property) Value { return p.Getter }),
		ReadOnly("fset", func(p *object.Property) Value { return p.Setter }),
		ReadOnly("fdel", func(p *object.Property) Value { return p.Deleter }),
		def.Attribute("__doc__", func(_ *Thread, p *object.Property) (Value, error) { return p.Doc, nil },
			func(_ *Thread, p *object.Property, v Value) error { p.Doc = v; return nil }),
		def.Attribute("__name__", func(t *Thread, p *object.Property) (Value, error) {
			name, err := propertyName(t, p)
			if err == nil && name.IsNothing() {
				err = t.Raise(object.AttributeError, "'property' object has no attribute '__name__'")
			}
			return name, err
		}, func(_ *Thread, p *object.Property, v Value) error { p.Name = v; return nil }),
		def.Getter("__isabstractmethod__", func(t *Thread, p *object.Property) (bool, error) {
			return anyAbstract(t, p.Getter, p.Setter, p.Deleter)
		}),
	}
}

func initProperty(t *Thread, args []Value) (_ Value, err error) {
	p, _ := object.As[object.Property](args[0])
	p.Getter, p.Setter, p.Deleter = args[1], args[2], args[3]
	p.Doc, p.Name, p.DocFromGetter = object.Nothing, object.Nothing, false
	doc := args[4]
	if doc.IsNone() && !p.Getter.IsNone() {
		if doc, err = forward(t, p.Getter, "__doc__"); err != nil {
			return object.Nothing, err
		}
		p.DocFromGetter = !doc.Absent()
	}
	if p.Type() == object.PropertyType {
		p.Doc = doc
		return object.None, nil
	}
	// A subclass's own __doc__ hides ours, so the text goes in the instance.
	err = ops.SetAttr(t, p.Value(), t.Intern("__doc__"), doc.OrNone())
	if object.Raised(err, object.AttributeError) && !p.DocFromGetter {
		err = nil
	}
	return object.None, err
}

// replacer defines the method that copies a property with a new function at one position.
func replacer(name string, position int) Member {
	return def.Func2(name+"(self, function, /)", func(t *Thread, p *object.Property, fn Value) (Value, error) {
		parts := []Value{p.Getter.OrNone(), p.Setter.OrNone(), p.Deleter.OrNone(), p.Doc.OrNone()}
		if !fn.IsNone() {
			parts[position] = fn
		}
		if p.DocFromGetter && !parts[0].IsNone() {
			parts[3] = object.None
		}
		v, err := t.Call(p.Type().Value(), parts...)
		if made, ok := object.As[object.Property](v); ok {
			made.Name = p.Name
		}
		return v, err
	})
}

func propertyName(t *Thread, p *object.Property) (Value, error) {
	if !p.Name.IsNothing() || p.Getter.Absent() {
		return p.Name, nil
	}
	return forward(t, p.Getter, "__name__")
}

func missingPart(t *Thread, p *object.Property, instance Value, part string) error {
	name, err := propertyName(t, p)
	if err != nil {
		return err
	}
	which := ""
	if !name.IsNothing() {
		which = ops.Describe(t, name) + " "
	}
	return t.Raise(object.AttributeError, "property %sof '%s' object has no %s", which, instance.Type().Qualname, part)
}
