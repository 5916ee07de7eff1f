package bind

import (
	"cmp"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// record plans a struct. Its class is a dict whose keys are attributes too, so that json.dumps and ** take it.
func (b planner) record(p *plan) {
	name, _, _ := strings.Cut(p.typ.Name(), "[")
	p.form, p.class = formRecord, object.DeclareSubtype(cmp.Or(name, "Record"), object.DictType, 0)
	p.class.Define(p.members)
	recordPlans.Store(p.class, p)
	p.resolveFields()
	for i, f := range p.fields {
		p.fields[i].plan = b.plan(p.typ.FieldByIndex(f.index).Type)
	}
}

func (p *plan) members() []object.Member {
	members := []object.Member{def.Func1("__repr__(self, /)", p.repr), def.Func2("__reduce_ex__(self, protocol, /)", p.reduce)}
	if len(p.fields) == 0 || p.marshals == byJSON {
		members = append(members, def.Func2("__getattr__(self, name, /)", keyAttribute))
	}
	for _, f := range p.fields {
		get := func(t *Thread, d *object.Dict) (Value, error) {
			if v := d.GetStr(f.name); !v.IsNothing() {
				return v, nil
			}
			return nothing, ops.NoAttribute(t, d.Value(), f.name)
		}
		set := func(t *Thread, d *object.Dict, v Value) error {
			if v.IsNothing() {
				d.DeleteStr(t, f.name)
			} else {
				d.SetStr(t, f.name, v)
			}
			return nil
		}
		if name := f.name.String(); isIdentifier(name) && !strings.HasPrefix(name, "__") {
			members = append(members, def.Attribute(name, get, set))
		}
	}
	return members
}

// keyAttribute reads a key that is no field, such as one that MarshalJSON added.
func keyAttribute(t *Thread, d *object.Dict, name *object.Str) (Value, error) {
	if v := d.GetStr(name); !v.IsNothing() && !strings.HasPrefix(name.String(), "__") {
		return v, nil
	}
	return nothing, ops.NoAttribute(t, d.Value(), name)
}

// reduce lets copy work though a field named items hides the method.
func (p *plan) reduce(t *Thread, d *object.Dict, _ Value) (Value, error) {
	items, err := ops.CallMethod(t, object.DictType.Value(), "items", d.Value())
	if err == nil {
		items, err = ops.Iter(t, items)
	}
	return t.Tuple(p.class.Value(), t.Tuple(), object.None, object.None, items), err
}

func (p *plan) repr(t *Thread, d *object.Dict) (Value, error) {
	return ops.ReprOnce(t, d.Value(), "...", func(b *object.Builder) error {
		b.Add(p.class.Name + "(")
		separator := ""
		for key, v := range d.All() {
			b.Add(separator)
			if name, ok := key.AsString(); ok {
				b.Add(name)
			} else if err := ops.AddRepr(t, b, key); err != nil {
				return err
			}
			b.AddByte('=')
			if err := ops.AddRepr(t, b, v); err != nil {
				return err
			}
			separator = ", "
		}
		b.AddByte(')')
		return nil
	})
}
