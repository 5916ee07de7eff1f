package bind

import (
	"reflect"
	"strings"

	"github.com/coil/coil/internal/importer"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/namespace"
)

// container decodes into a slice, array, map or struct.
func (d *decoder) container(p *plan, v Value, dst reflect.Value) error {
	if err := d.guard.enter(v.Pointer()); err != nil {
		return err
	}
	defer d.guard.leave()
	defer d.t.Release(d.t.Hold(v))
	_, isDict := object.As[object.Dict](v)
	switch {
	case p.form == formRecord:
		return d.record(p, v, dst)
	case p.form == formDict && (p.elem.form != formBool || !isSet(v)):
		return d.mapping(p, v, dst)
	case isDict || v.IsA(object.StrType) || !ops.IsIterable(v):
		return expected("a list or other iterable", v)
	case p.form == formList:
		return d.list(p, v, dst)
	}
	return d.set(p, v, dst)
}

func isSet(v Value) bool {
	_, ok := object.As[object.Set](v)
	return ok
}

func (d *decoder) list(p *plan, v Value, dst reflect.Value) error {
	isArray, n := dst.Kind() == reflect.Array, 0
	grow := func(more int) error {
		err := d.reserve(object.SizeOf(more, int(p.elem.typ.Size())))
		if err == nil {
			dst.Grow(more)
		}
		return err
	}
	if !isArray {
		dst.Set(reflect.MakeSlice(p.typ, 0, 0))
		if items := ops.ItemsOf(v); items != nil {
			if err := grow(len(*items)); err != nil {
				return err
			}
		}
	}
	err := ops.Each(d.t, v, func(item Value) error {
		if n == dst.Cap() {
			if isArray {
				return refuse(object.ValueError, "expected %d items, got more", n)
			}
			if err := grow(4 + n); err != nil {
				return err
			}
		}
		if n++; !isArray {
			dst.SetLen(n)
		}
		if err := d.decode(p.elem, item, dst.Index(n-1)); err != nil {
			return within(err, "[%d]", n-1)
		}
		return nil
	})
	if err == nil && n != dst.Len() {
		return refuse(object.ValueError, "expected %d items, got %d", dst.Len(), n)
	}
	return err
}

// set decodes into a map of bools or of empty structs.
func (d *decoder) set(p *plan, v Value, dst reflect.Value) error {
	dst.Set(reflect.MakeMap(p.typ))
	present := reflect.New(p.elem.typ).Elem()
	if p.elem.form == formBool {
		present.SetBool(true)
	}
	return ops.Each(d.t, v, func(item Value) error {
		key, err := d.key(p, item)
		if err == nil {
			dst.SetMapIndex(key, present)
		}
		return err
	})
}

func (d *decoder) mapping(p *plan, v Value, dst reflect.Value) error {
	result, defaults := reflect.MakeMap(p.typ), reflect.Zero(p.typ)
	if d.inStruct {
		defaults = reflect.ValueOf(dst.Interface())
	}
	dst.Set(result)
	target := reflect.New(p.elem.typ).Elem()
	err := d.eachPair(v, func(key, item Value) error {
		goKey, err := d.key(p, key)
		if err == nil && result.MapIndex(goKey).IsValid() {
			err = refuse(object.ValueError, "another key is the same %s", p.key.typ)
		}
		if err == nil {
			if target.SetZero(); defaults.MapIndex(goKey).IsValid() {
				target.Set(defaults.MapIndex(goKey))
			}
			err = d.decode(p.elem, item, target)
		}
		if err == nil {
			result.SetMapIndex(goKey, target)
		}
		return withinKey(d.t, err, key)
	})
	for key, item := range defaults.Seq2() {
		if !result.MapIndex(key).IsValid() {
			result.SetMapIndex(key, item)
		}
	}
	return err
}

func withinKey(t *Thread, err error, key Value) error {
	if _, ok := err.(*mismatch); ok {
		return within(err, "[%.60s]", ops.Describe(t, key))
	}
	return err
}

// mapSlot is about what a Go map spends on an entry, besides the key and the value.
const mapSlot = 24

// key decodes a key of a map, and counts its entry.
func (d *decoder) key(p *plan, key Value) (reflect.Value, error) {
	target := reflect.New(p.key.typ).Elem()
	if err := d.decode(p.key, key, target); err != nil {
		return target, err
	}
	if !target.Comparable() {
		return target, refuse(object.TypeError, "a %s cannot be a key of %s", key.TypeName(), p.typ)
	}
	return target, d.reserve(mapSlot + int(p.key.typ.Size()+p.elem.typ.Size()))
}

// eachPair visits the items of a mapping, or the public attributes of an instance.
func (d *decoder) eachPair(v Value, visit func(key, item Value) error) error {
	if !d.isRecord(v) {
		isMapping, err := ops.EachPair(d.t, v, visit)
		if err == nil && !isMapping {
			return expected("a dict", v)
		}
		return err
	}
	var pairs [][2]Value
	object.EachOwn(v, true, func(name, attr Value) {
		if s, ok := name.AsString(); ok && !strings.HasPrefix(s, "_") {
			pairs = append(pairs, [2]Value{name, attr})
		}
	})
	for _, pair := range pairs {
		if err := visit(pair[0], pair[1]); err != nil {
			return err
		}
	}
	return nil
}

// isRecord reports whether v is no more than its attributes: a SimpleNamespace, or an instance of a
// class that is neither the library's nor a mapping, a callable or an iterator.
func (d *decoder) isRecord(v Value) bool {
	cls := v.Type()
	if v.Kind() != object.KindInstance || cls.Flags&object.MatchMapping != 0 || ops.IsCallable(v) || ops.IsIterator(v) {
		return cls.Layout == namespace.SimpleType
	}
	module, _ := cls.Dict().GetName(d.t, "__module__").AsString()
	return module == "__main__" || !(importer.Importer{}).Offers(module)
}

// record decodes into a struct: from a mapping by key, an instance by attribute, or a tuple by position.
// It leaves a field that v lacks as it is.
func (d *decoder) record(p *plan, v Value, dst reflect.Value) error {
	t, cls := d.t, v.Type()
	dict, isDict := object.As[object.Dict](v)
	isMapping := cls.Flags&object.MatchMapping != 0
	hasAttributes := v.Kind() == object.KindInstance || cls.Layout == namespace.SimpleType || cls.Layout == object.TupleType
	if p.opaque {
		return p.nothingToCarry()
	}
	if !isDict && !isMapping && !hasAttributes {
		return expected(p.class.Name+" (a dict or an instance)", v)
	}
	if v.Kind() == object.KindTuple && len(v.Tuple().Items) != len(p.fields) {
		return refuse(object.ValueError, "expected the %d fields of %s, got %d", len(p.fields), p.class.Name, len(v.Tuple().Items))
	}
	matched := 0
	for i, f := range p.fields {
		var item Value
		var err error
		switch {
		case isDict:
			item = dict.GetStr(f.name)
		case isMapping:
			item, err = ops.LookupItem(t, v, f.name.Value())
		case v.Kind() == object.KindTuple:
			item = v.Tuple().Items[i]
		default:
			item, err = ops.LookupAttr(t, v, f.name)
		}
		if err == nil && !item.IsNothing() {
			matched++
			err = d.field(&f, item, dst)
		}
		if err != nil {
			return within(err, ".%s", f.name)
		}
	}
	switch {
	case isDict && dict.Len() == matched:
		return nil
	case isDict || isMapping:
		return d.checkKeys(p, v, matched)
	case matched == 0 && len(p.fields) > 0:
		return refuse(object.TypeError, "the %s has none of the fields of %s", v.TypeName(), p.class.Name)
	}
	return nil
}

// field decodes into one field of a struct, or of a pointer to one.
func (d *decoder) field(f *field, v Value, record reflect.Value) error {
	dst, err := f.in(record)
	if err != nil {
		return err
	}
	outer := d.inStruct
	d.inStruct = true
	err = d.decode(f.plan, v, dst)
	d.inStruct = outer
	return err
}

// checkKeys refuses a mapping with a key that is no field, if it has no other or the decoder is strict.
func (d *decoder) checkKeys(p *plan, v Value, matched int) error {
	if addedByMarshal := p.marshals == byJSON && v.Type() == p.class; matched > 0 && (!d.strict || addedByMarshal) {
		return nil
	}
	return d.eachPair(v, func(key, _ Value) error {
		if name, ok := key.AsString(); ok && p.field(name) != nil {
			return nil
		}
		return d.unknownKey(p, key)
	})
}

func (d *decoder) unknownKey(p *plan, key Value) error {
	names := make([]string, len(p.fields))
	for i, f := range p.fields {
		names[i] = f.name.String()
	}
	return refuse(object.TypeError, "%s has no field %.60s (it has: %.200s)", p.class.Name, ops.Describe(d.t, key), strings.Join(names, ", "))
}
