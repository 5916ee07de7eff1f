package bind

import (
	"cmp"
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
	// handles, unless it is nil, collects the functions and iterators that lead back to Go.
	handles *[]Value
}

// An address identifies what a pointer, slice or map refers to.
type address struct {
	pointer uintptr
	length  int
	*plan
}

// encode converts v, whose plan has passed its check. Its faults are mismatches.
func (s *Session) encode(p *plan, v reflect.Value, name string) (Value, error) {
	if p.form == formInt && p.marshals == byForm {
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
	if p.marshals != byForm {
		return e.marshal(p, v)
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
		return e.decimal(cmp.Or(v.String(), "0"))
	case formJSON:
		if v.Len() == 0 {
			return object.None, nil
		}
		return e.json(v.Bytes(), "the json.RawMessage")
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
	case formDescribed:
		return e.described(v.Interface().(Func))
	case formMethods:
		return e.methods(v.Interface().(Methods))
	case formList, formSet, formDict:
		return e.container(p, v)
	}
	switch {
	case v.IsNil():
		return object.None, nil
	case p.form == formFunc:
		return e.function(p, v), nil
	case p.form == formSeq && e.drafting != nil:
		return nothing, refuse(object.TypeError, "a journal cannot record a Go iterator: give a slice, or one page at a time")
	case p.form == formSeq:
		return e.handle(e.hostIterator(p, v, e.name)), nil
	case p.form == formPointer:
		return e.container(p, v)
	case p.typ == errorType():
		return e.exceptionValue(v.Interface().(error)), nil
	}
	dynamic := planOf(v.Elem().Type())
	if err := dynamic.check(toPython); err != nil {
		if fault, ok := v.Interface().(error); ok { // most keep their fields to themselves
			return e.exceptionValue(fault), nil
		}
		return nothing, err
	}
	return e.encode(dynamic, v.Elem())
}

func (e *encoder) exceptionValue(err error) Value {
	if e.drafting != nil {
		return newVerbatim(e.t, e.drafting.storeError(err))
	}
	return e.exceptionFor(err).Value()
}

func (e *encoder) handle(v Value) Value {
	if e.handles != nil {
		*e.handles = append(*e.handles, v)
	}
	return v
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

func (e *encoder) ref(r Ref) (Value, error) {
	if j := e.drafting; j != nil && r.session == j.session {
		name, err := j.name(r)
		return newVerbatim(e.t, name), err
	} else if e.journal != nil && r.session == e.Session {
		return e.journal.current(r)
	} else if r.session != nil && r.session != e.Session {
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
	slices.SortFunc(pairs, func(a, b [2]reflect.Value) int { return compareKeys(a[0], b[0], 0) })
	result := t.NewDict().Value()
	if p.form == formSet {
		result = t.NewSet().Value()
	}
	defer t.Release(t.Hold(result))
	for i, pair := range pairs {
		if i > 0 && compareKeys(pairs[i-1][0], pair[0], 0) == 0 {
			return nothing, refuse(object.ValueError, "two keys of the map cannot be told apart")
		}
		if err := e.insert(p, result, pair[0], pair[1]); err != nil {
			return nothing, err
		}
	}
	if n, err := ops.Len(t, result); err != nil || n < len(pairs) {
		return nothing, cmp.Or(err, error(refuse(object.ValueError, "two keys of the map are the same in Python")))
	}
	return result, nil
}

func (e *encoder) insert(p *plan, into Value, goKey, goItem reflect.Value) error {
	t := e.t
	key, err := e.encode(p.key, goKey)
	if err != nil {
		return within(err, "[a key]")
	}
	key = frozen(t, goKey, key)
	if p.form == formSet {
		return into.Set().Add(t, key)
	}
	defer t.Release(t.Hold(key))
	item, err := e.encode(p.elem, goItem)
	if err != nil {
		return withinKey(t, err, key) // not Go's key, which its type may redact
	}
	return into.Dict().Set(t, key, item)
}

// frozen turns the list that an array became into a tuple, so that it can be a key.
func frozen(t *Thread, source reflect.Value, key Value) Value {
	if source.Kind() == reflect.Interface {
		source = source.Elem()
	}
	if source.Kind() != reflect.Array || key.Kind() != object.KindList || len(key.List().Items) != source.Len() {
		return key
	}
	items := key.List().Items
	for i, item := range items {
		items[i] = frozen(t, source.Index(i), item)
	}
	return t.Tuple(items...)
}

func (e *encoder) record(p *plan, v reflect.Value) (Value, error) {
	t := e.t
	if p.opaque {
		return nothing, p.nothingToCarry()
	}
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
