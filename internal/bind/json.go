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

func (e *encoder) json(text []byte) (Value, error) {
	if len(text) == 0 {
		return object.None, nil
	}
	if !json.Valid(text) {
		return nothing, refuse(object.ValueError, "the json.RawMessage is not valid JSON")
	}
	s, err := e.text(string(text))
	if err != nil {
		return nothing, err
	}
	return ops.CallImported(e.t, "json", "loads", s)
}

// appendJSON writes v as encoding/json would write it from an any, but keeps the order of keys.
func (d *decoder) appendJSON(out []byte, v Value) ([]byte, error) {
	v = d.enumValue(v)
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
			if out, err = d.appendJSON(out, item); err != nil {
				return within(err, "[%d]", n-1)
			}
			return nil
		})
		return append(out, ']'), err
	}
	out = append(out, '{')
	err = d.eachPair(v, func(key, item Value) (err error) {
		separate()
		if out, err = d.appendJSONKey(out, d.enumValue(key)); err == nil {
			out, err = d.appendJSON(append(out, ':'), item)
		}
		return d.withinKey(err, key)
	})
	return append(out, '}'), err
}

func (d *decoder) appendJSONKey(out []byte, key Value) ([]byte, error) {
	text, err := d.appendJSON(nil, key)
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
