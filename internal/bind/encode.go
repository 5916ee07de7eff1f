package bind

import (
	"cmp"
	"encoding"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"time"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// An encoder makes one Python value from a Go value.
type encoder struct {
	*Session
	t     *Thread
	name  string // for the functions that it meets
	guard guard[address]
}

// An address identifies what a pointer, slice or map refers to.
type address struct {
	pointer uintptr
	length  int
	*plan
}

// encode converts v, whose plan has passed its check. Its faults are mismatches.
func (s *Session) encode(p *plan, v reflect.Value, name string) (Value, error) {
	if p.form == formInt && !p.marshals {
		return object.Int64(v.Int()), nil
	}
	e := encoder{Session: s, t: &s.Thread, name: name}
	return e.encode(p, v)
}

func (e *encoder) encode(p *plan, v reflect.Value) (Value, error) {
	t := e.t
	if err := e.guard.count(t); err != nil {
		return nothing, err
	}
	if p.marshals {
		return e.marshal(v)
	}
	switch p.form {
	case formBool:
		return object.Bool(v.Bool()), nil
	case formInt:
		return object.Int64(v.Int()), nil
	case formUint:
		if v.Uint() > math.MaxInt64 {
			return t.BigInt(new(big.Int).SetUint64(v.Uint())), nil
		}
		return object.Int64(int64(v.Uint())), nil
	case formFloat:
		return t.FloatOf(object.FloatType, v.Float()), nil
	case formComplex:
		return t.Complex(v.Complex()), nil
	case formString:
		return e.text(v.String())
	case formBig:
		n := addressable(v).Addr().Interface().(*big.Int)
		if err := t.Reserve(n.BitLen() / 8); err != nil {
			return nothing, err
		}
		return t.CopyBigInt(n), nil
	case formNumber:
		return ops.CallImported(t, "decimal", "Decimal", Text(t, cmp.Or(v.String(), "0")))
	case formJSON:
		return e.json(v.Bytes())
	case formTime:
		return encodeTime(t, v.Interface().(time.Time))
	case formDuration:
		return encodeDuration(t, time.Duration(v.Int()))
	case formBytes:
		b, space, err := t.BuildBytes(v.Len())
		copy(space, addressable(v).Bytes())
		return b, err
	case formRecord:
		return e.record(p, v)
	case formRef:
		return e.ref(v.Convert(reflect.TypeFor[Ref]()).Interface().(Ref))
	case formAsync:
		return e.async(v.Interface().(Async))
	case formMethods:
		return e.methods(v.Interface().(Methods))
	case formList, formSet, formDict:
		return e.container(p, v)
	}
	switch {
	case v.IsNil():
		return object.None, nil
	case p.form == formFunc:
		return e.t.NewBuiltin(e.name, e.hostFunc(p, v, e.name).call), nil
	case p.form == formSeq:
		return e.hostIterator(p, v, e.name), nil
	case p.form == formPointer:
		return e.container(p, v)
	case p.typ == errorType():
		return e.exceptionFor(v.Interface().(error)).Value(), nil
	}
	dynamic := planOf(v.Elem().Type())
	if err := dynamic.check(toPython); err != nil {
		return nothing, err
	}
	return e.encode(dynamic, v.Elem())
}

func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() || v.Kind() == reflect.Slice {
		return v
	}
	duplicate := reflect.New(v.Type()).Elem()
	duplicate.Set(v)
	return duplicate
}

func (e *encoder) text(s string) (Value, error) {
	if err := e.t.ReserveText(len(s)); err != nil {
		return nothing, err
	}
	return Text(e.t, s), nil
}

func (e *encoder) marshal(v reflect.Value) (Value, error) {
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	var text []byte
	var failed error
	if err := e.callHost("MarshalText", func() { text, failed = pointer.Interface().(encoding.TextMarshaler).MarshalText() }); err != nil {
		return nothing, err
	}
	if failed != nil {
		return nothing, &mismatch{class: object.ValueError, message: failed.Error(), cause: failed}
	}
	return e.text(string(text))
}

func (e *encoder) ref(r Ref) (Value, error) {
	if r.session != nil && r.session != e.Session {
		return nothing, refuse(object.TypeError, "the Value belongs to another instance")
	}
	return r.value.OrNone(), nil
}

// container converts a list, set, dict or pointer.
func (e *encoder) container(p *plan, v reflect.Value) (Value, error) {
	if kind := v.Kind(); kind == reflect.Pointer || kind != reflect.Array && v.Len() > 0 {
		at := address{pointer: v.Pointer(), plan: p}
		if kind == reflect.Slice {
			at.length = v.Len()
		}
		if err := e.guard.enter(at); err != nil {
			return nothing, err
		}
		defer e.guard.leave()
	}
	switch p.form {
	case formPointer:
		return e.encode(p.elem, v.Elem())
	case formList:
		return e.list(p, v)
	}
	return e.mapping(p, v)
}

func (e *encoder) list(p *plan, v reflect.Value) (Value, error) {
	t := e.t
	list := t.NewList(0)
	defer t.Release(t.Hold(list.Value()))
	if err := list.Grow(t, v.Len()); err != nil {
		return nothing, err
	}
	for i := range v.Len() {
		item, err := e.encode(p.elem, v.Index(i))
		if err != nil {
			return nothing, within(err, "[%d]", i)
		}
		list.Items = append(list.Items, item)
	}
	return list.Value(), nil
}

// mapping converts a map, with its keys in order so that runs repeat.
func (e *encoder) mapping(p *plan, v reflect.Value) (Value, error) {
	t := e.t
	if err := t.ReserveValues(3 * v.Len()); err != nil {
		return nothing, err
	}
	pairs := make([][2]reflect.Value, 0, v.Len())
	for key, item := range v.Seq2() {
		pairs = append(pairs, [2]reflect.Value{key, item})
	}
	slices.SortFunc(pairs, func(a, b [2]reflect.Value) int { return compareKeys(a[0], b[0]) })
	result := t.NewDict().Value()
	if p.form == formSet {
		result = t.NewSet().Value()
	}
	defer t.Release(t.Hold(result))
	for _, pair := range pairs {
		key, err := e.encode(p.key, pair[0])
		if err == nil && key.Kind() == object.KindList { // an array
			key = t.Tuple(key.List().Items...)
		}
		if err == nil && p.form == formSet {
			err = result.Set().Add(t, key)
		} else if err == nil {
			var item Value
			if item, err = e.encode(p.elem, pair[1]); err == nil {
				err = result.Dict().Set(t, key, item)
			}
		}
		if err != nil {
			return nothing, within(err, "[%#v]", pair[0])
		}
	}
	return result, nil
}

func compareKeys(a, b reflect.Value) int {
	switch {
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	return cmp.Compare(fmt.Sprintf("%#v", a), fmt.Sprintf("%#v", b))
}

func (e *encoder) record(p *plan, v reflect.Value) (Value, error) {
	t := e.t
	record := object.New[object.Dict](t, p.class)
	defer t.Release(t.Hold(record.Value()))
	for _, f := range p.fields {
		item := object.None
		if source, err := v.FieldByIndexErr(f.index); err == nil { // else an embedded pointer is nil
			if item, err = e.encode(f.plan, source); err != nil {
				return nothing, within(err, ".%s", f.name)
			}
		}
		record.SetStr(t, f.name, item)
	}
	return record.Value(), nil
}
