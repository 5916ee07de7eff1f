package bind

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// A codec is a way in which a type crosses by its own methods, whatever its form.
type codec uint8

const (
	byForm codec = iota // it has none
	byText
	byJSON
	byNumber // see numberOf
)

// chooseCodecs prefers JSON to text, as encoding/json does, since that is where a type redacts itself.
func (p *plan) chooseCodecs() {
	pointer := reflect.PointerTo(p.typ)
	number := isNumberType(p.typ)
	switch {
	case number:
		p.marshals = byNumber
	case pointer.Implements(reflect.TypeFor[json.Marshaler]()):
		p.marshals = byJSON
	case pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		p.marshals = byText
	}
	switch text := pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()); {
	case pointer.Implements(reflect.TypeFor[json.Unmarshaler]()) && (!text || !number):
		p.unmarshals = byJSON
	case text:
		p.unmarshals = byText
	}
	p.wrapsNumber = p.marshals != byForm && wrapsNumber(p.typ)
}

// callMethod calls a method of the host's, whose error is a value that cannot cross.
func (s *Session) callMethod(name string, method func() error) error {
	var failed error
	if err := s.callHost(name, func() { failed = method() }); err != nil || failed == nil {
		return err
	}
	if a, ok := errors.AsType[*Abort](failed); ok {
		return s.Stop((*aborted)(a))
	}
	return &mismatch{class: object.ValueError, message: fmt.Sprint(failed), cause: failed}
}

// marshal converts a value by its type's codec.
func (e *encoder) marshal(p *plan, v reflect.Value) (Value, error) {
	if !v.CanAddr() {
		duplicate := reflect.New(p.typ).Elem()
		duplicate.Set(v)
		v = duplicate
	}
	receiver := v.Addr().Interface()
	if p.marshals == byNumber {
		return e.number(receiver)
	}
	var text []byte
	name, method := "MarshalText", func() ([]byte, error) { return receiver.(encoding.TextMarshaler).MarshalText() }
	if p.marshals == byJSON {
		name, method = "MarshalJSON", receiver.(json.Marshaler).MarshalJSON
	}
	if err := e.callMethod(name, func() (err error) { text, err = method(); return err }); err != nil {
		return nothing, err
	}
	if digits := strings.Trim(string(text), `"`); p.wrapsNumber && isJSONNumber(digits) {
		return e.decimal(digits)
	}
	if p.marshals == byText {
		return e.text(string(text))
	}
	loaded, err := e.json(text, "the result of MarshalJSON")
	if err != nil {
		return nothing, err
	}
	return e.adopt(p, loaded)
}

// pointee follows pointers. p may be nil. The count ends a type that points to itself.
func (p *plan) pointee() *plan {
	for n := 0; p != nil && p.form == formPointer && n < maxDepth; n++ {
		p = p.elem
	}
	return p
}

// adopt makes loaded JSON look as the type would without its MarshalJSON, as far as the two agree:
// an object in the place of a struct is its record, with Python's names and without what is hidden.
func (e *encoder) adopt(p *plan, v Value) (_ Value, err error) {
	t := e.t
	if p = p.pointee(); v.Kind() != object.KindList && v.Kind() != object.KindDict {
		return v, nil
	}
	if err := t.Enter(); err != nil {
		return nothing, err
	}
	defer t.Leave()
	defer t.Release(t.Hold(v))
	switch {
	case v.Kind() == object.KindList && p.form == formList:
		for i, item := range v.List().Items {
			if v.List().Items[i], err = e.adopt(p.elem, item); err != nil {
				return nothing, err
			}
		}
	case v.Kind() == object.KindDict && (p.form == formDict || p.form == formRecord):
		return e.adoptObject(p, v.Dict())
	}
	return v, nil
}

func (e *encoder) adoptObject(p *plan, loaded *object.Dict) (_ Value, err error) {
	t, class := e.t, object.DictType
	if p.form == formRecord {
		class = p.class
	}
	result := object.New[object.Dict](t, class)
	t.Hold(result.Value())
	for key, item := range loaded.All() {
		name, _ := key.AsString()
		switch f, hidden := p.jsonField(name); {
		case hidden:
			continue
		case f != nil:
			key = f.name.Value()
			item, err = e.adopt(f.plan, item)
		case p.form == formDict:
			item, err = e.adopt(p.elem, item)
		}
		if err == nil {
			err = result.Set(t, key, item)
		}
		if err != nil {
			return nothing, err
		}
	}
	return result.Value(), nil
}

// unmarshal decodes by the type's codec. done is false for a value that a scalar type can hold as it is.
func (d *decoder) unmarshal(p *plan, v Value, dst reflect.Value) (done bool, err error) {
	receiver := dst.Addr().Interface()
	if p.unmarshals == byJSON {
		text, err := d.appendJSON(nil, p, v)
		if err != nil {
			return true, err
		}
		return true, d.callMethod("UnmarshalJSON", func() error { return receiver.(json.Unmarshaler).UnmarshalJSON(text) })
	}
	_, isText := v.AsString()
	isNumber := v.IsA(object.IntType) || v.IsA(object.FloatType) || isDecimal(v) || d.isA(v, "fractions", "Fraction")
	switch {
	case p.form >= formBool && p.form < formString && !isText:
		return false, nil
	case p.marshals == byNumber && !isText && !isNumber:
		return true, expected("a number", v)
	case !isText && !isNumber && !d.isA(v, "uuid", "UUID"):
		return true, expected("str", v)
	}
	s, err := ops.Str(d.t, v)
	if err == nil {
		err = d.reserve(len(s.String()))
	}
	text := ""
	if err == nil {
		text, err = prepareNumber(receiver, s.String())
	}
	if err != nil {
		return true, err
	}
	return true, d.callMethod("UnmarshalText", func() error { return receiver.(encoding.TextUnmarshaler).UnmarshalText([]byte(text)) })
}
