package bind

import (
	"encoding/json"
	"math/big"
	"reflect"
	"strings"

	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func (e *encoder) json(text []byte, what string) (Value, error) {
	if !json.Valid(text) {
		return nothing, refuse(object.ValueError, "%s is not valid JSON", what)
	}
	s, err := e.text(string(text))
	if err != nil {
		return nothing, err
	}
	return ops.CallImported(e.t, "json", "loads", s)
}

// appendJSON writes v as encoding/json would write it from an any, but keeps the order of keys. p, unless
// it is nil, is the type that will read it, whose fields get their JSON names.
func (d *decoder) appendJSON(out []byte, p *plan, v Value) ([]byte, error) {
	if v, p = d.enumValue(v), p.pointee(); d.isA(v, "uuid", "UUID") {
		text, err := ops.Str(d.t, v)
		if err != nil {
			return nil, err
		}
		v = text.Value()
	}
	typ := d.naturalType(v)
	if typ == nil || typ.Kind() != reflect.Map && typ != reflect.TypeFor[[]any]() {
		text, err := d.scalarJSON(v, typ)
		if err == nil {
			err = d.reserve(2 * (len(text) + 1))
		}
		return append(out, text...), err
	}
	err := d.guard.count(d.t)
	if err == nil {
		err = d.reserve(6)
	}
	if err == nil {
		err = d.guard.enter(v.Pointer())
	}
	if err != nil {
		return nil, err
	}
	defer d.guard.leave()
	defer d.t.Release(d.t.Hold(v))
	var elem *plan
	if p != nil {
		elem = p.elem
	}
	n := 0
	separate := func() {
		if n++; n > 1 {
			out = append(out, ',')
		}
	}
	if typ.Kind() == reflect.Slice {
		out = append(out, '[')
		err = ops.Each(d.t, v, func(item Value) (err error) {
			separate()
			if out, err = d.appendJSON(out, elem, item); err != nil {
				return within(err, "[%d]", n-1)
			}
			return nil
		})
		return append(out, ']'), err
	}
	out = append(out, '{')
	err = d.eachPair(v, func(key, item Value) (err error) {
		written, itemPlan := d.enumValue(key), elem
		if name, ok := written.AsString(); ok && p != nil && p.form == formRecord {
			if f := p.field(name); f != nil {
				written, itemPlan = Text(d.t, f.jsonName), f.plan
			} else if f, hidden := p.jsonField(name); hidden {
				return d.unknownKey(p, key)
			} else if f != nil {
				itemPlan = f.plan
			}
		}
		separate()
		if out, err = d.appendJSONKey(out, written); err == nil {
			out, err = d.appendJSON(append(out, ':'), itemPlan, item)
		}
		return withinKey(d.t, err, key)
	})
	return append(out, '}'), err
}

func (d *decoder) appendJSONKey(out []byte, key Value) ([]byte, error) {
	text, err := d.appendJSON(nil, nil, key)
	switch {
	case err != nil:
		return nil, err
	case text[0] == '"':
		return append(out, text...), nil
	case strings.Contains("[{", string(text[:1])):
		return nil, refuse(object.TypeError, "a %s cannot be a key in JSON", key.TypeName())
	}
	return append(append(append(out, '"'), text...), '"'), nil
}

func (d *decoder) scalarJSON(v Value, typ reflect.Type) ([]byte, error) {
	if f, ok := v.AsFloat(); ok && isFinite(f) {
		return numfmt.AppendRepr(nil, f), d.guard.count(d.t)
	}
	if typ == nil && !v.IsNone() {
		return nil, refuse(object.TypeError, "a %s has no JSON form", v.TypeName())
	}
	if typ == reflect.TypeFor[*big.Int]() { // math/big would write the digits without a limit
		typ = reflect.TypeFor[json.Number]()
	} else {
		typ = reflect.TypeFor[any]()
	}
	scalar := reflect.New(typ).Elem()
	if err := d.decode(planOf(typ), v, scalar); err != nil {
		return nil, err
	}
	if s, ok := v.AsString(); ok {
		if err := d.t.Reserve(6 * len(s)); err != nil { // every character may need an escape
			return nil, err
		}
	}
	text, err := json.Marshal(scalar.Interface())
	if err != nil {
		return nil, refuse(object.ValueError, "%v", err)
	}
	return text, nil
}
