package bind

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A field is a field of a struct that Python sees.
type field struct {
	name  *object.Str
	index []int
	*plan
}

// record plans a struct. Its class is a dict whose keys are attributes too, so that json.dumps and ** take it.
func (b planner) record(p *plan) {
	name, _, _ := strings.Cut(p.typ.Name(), "[")
	p.form, p.class = formRecord, object.DeclareSubtype(cmp.Or(name, "Record"), object.DictType, 0)
	p.class.Define(p.members)
	var closed [][]int // embedded fields whose own fields are not promoted
	for _, f := range reflect.VisibleFields(p.typ) {
		if slices.ContainsFunc(closed, func(outer []int) bool { return slices.Equal(outer, f.Index[:min(len(outer), len(f.Index))]) }) {
			continue
		}
		tag := tagName(f)
		if f.Anonymous && tag == "" && promotes(f) {
			continue
		}
		closed = append(closed, f.Index)
		if name := cmp.Or(tag, snakeCase(f.Name)); f.IsExported() && name != "-" && p.field(name) == nil {
			p.fields = append(p.fields, field{object.SharedStr(name), f.Index, b.plan(f.Type)})
		}
	}
}

// promotes reports whether the fields of an embedded field stand in for it.
func promotes(f reflect.StructField) bool {
	typ := f.Type
	if typ.Kind() == reflect.Pointer && f.IsExported() { // an unexported one could not be allocated
		typ = typ.Elem()
	}
	return typ.Kind() == reflect.Struct && specialForm(typ) == formNone
}

func tagName(f reflect.StructField) string {
	py, _, _ := strings.Cut(f.Tag.Get("py"), ",")
	json, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	return cmp.Or(py, json)
}

// snakeCase turns UnitPrice into unit_price, HTTPStatus into http_status and UserIDs into user_ids.
func snakeCase(name string) string {
	runes := []rune(name)
	lower := func(i int) bool { return i < len(runes) && unicode.IsLower(runes[i]) }
	var b strings.Builder
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && runes[i-1] != '_' {
			startsWord := lower(i+1) && (runes[i+1] != 's' || lower(i+2))
			if startsWord || !unicode.IsUpper(runes[i-1]) {
				b.WriteByte('_')
			}
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}

func (p *plan) field(name string) *field {
	for i := range p.fields {
		if p.fields[i].name.String() == name {
			return &p.fields[i]
		}
	}
	return nil
}

// in returns the field of a settable struct, allocating the embedded structs on the way.
func (f *field) in(v reflect.Value) reflect.Value {
	for _, i := range f.index {
		if v.Kind() == reflect.Pointer {
			if v.IsNil() {
				v.Set(reflect.New(v.Type().Elem()))
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	return v
}

func (p *plan) members() []object.Member {
	members := []object.Member{def.Func1("__repr__(self, /)", p.repr), def.Func2("__reduce_ex__(self, protocol, /)", p.reduce)}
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
