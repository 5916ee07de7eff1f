package bind

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/coil/coil/internal/object"
)

// A field is a field of a struct that Python sees.
type field struct {
	name     *object.Str
	jsonName string // what encoding/json calls it
	index    []int
	*plan
}

// A candidate is an exported field of a struct, or of a struct that it embeds.
type candidate struct {
	reflect.StructField // with the whole path in Index
	name, jsonName      string
	tagged, pyTagged    bool
	omitted             bool // by the tag "-"
}

// candidates lists the fields in order of declaration, with those of an embedded struct in its place.
// enclosing are the structs that embed typ, which may embed themselves through a pointer.
func candidates(typ reflect.Type, path []int, enclosing []reflect.Type) (list []candidate) {
	enclosing = append(enclosing, typ)
	for f := range typ.Fields() {
		f.Index = slices.Concat(path, f.Index)
		py, _, _ := strings.Cut(f.Tag.Get("py"), ",")
		json, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		tag, inner := cmp.Or(py, json), f.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		switch {
		case f.Anonymous && tag == "" && inner.Kind() == reflect.Struct && specialForm(inner) == formNone:
			if !slices.Contains(enclosing, inner) {
				list = append(list, candidates(inner, f.Index, enclosing)...)
			}
		case f.IsExported():
			list = append(list, candidate{f, cmp.Or(tag, snakeCase(f.Name)), cmp.Or(json, f.Name), tag != "", py != "", tag == "-"})
		}
	}
	return list
}

// hides reports whether c keeps other from Python.
//
// Among fields of one Python name the rule is encoding/json's: the least nested wins, then a tagged
// one, and in a tie none does. A field also hides the deeper ones that its author must have meant it
// to: those of its JSON name, and if it is omitted, those of its Go name.
func (c *candidate) hides(other *candidate) bool {
	switch depth := cmp.Compare(len(c.Index), len(other.Index)); {
	case depth > 0 || c == other:
		return false
	case depth == 0:
		return !c.omitted && c.name == other.name && (c.tagged || !other.tagged)
	case c.omitted && c.Name == other.Name:
		return true
	}
	return !c.omitted && c.name == other.name || c.jsonName == other.jsonName && !other.pyTagged
}

// resolveFields sets the fields of a struct's plan, but not their own plans.
func (p *plan) resolveFields() {
	all := candidates(p.typ, nil, nil)
	for i := range all {
		c, visible := &all[i], !all[i].omitted
		for j := range all {
			visible = visible && !all[j].hides(c)
		}
		if visible {
			p.fields = append(p.fields, field{name: object.SharedStr(c.name), jsonName: c.jsonName, index: c.Index})
		} else {
			p.hidden = append(p.hidden, c.jsonName)
		}
	}
	p.opaque = len(p.fields) == 0 && p.typ.Size() > 0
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

// field returns the field with a Python name, or nil.
func (p *plan) field(name string) *field {
	for i := range p.fields {
		if p.fields[i].name.String() == name {
			return &p.fields[i]
		}
	}
	return nil
}

// jsonField returns the field that encoding/json would match with a key, or nil. hidden says that the
// key is that of a field which Python must not see.
func (p *plan) jsonField(key string) (f *field, hidden bool) {
	matches := func(name string) bool { return strings.EqualFold(name, key) }
	i := slices.IndexFunc(p.fields, func(f field) bool { return f.jsonName == key })
	if i < 0 && slices.ContainsFunc(p.hidden, matches) {
		return nil, true
	} else if i < 0 {
		return nil, false
	}
	return &p.fields[i], false
}

// in returns the field of a settable struct, allocating the embedded structs on the way.
func (f *field) in(v reflect.Value) (reflect.Value, error) {
	for _, i := range f.index {
		if v.Kind() == reflect.Pointer {
			if v.IsNil() && !v.CanSet() {
				return v, refuse(object.TypeError, "the embedded %s is nil and not exported, so it cannot be set", v.Type())
			} else if v.IsNil() {
				v.Set(reflect.New(v.Type().Elem()))
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	return v, nil
}
