package json

import (
	"strconv"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/text/numfmt"
)

// An encoder leaves errors of its Builder to be noticed after each item.
type encoder struct {
	t   *thread
	out object.Builder

	skipKeys, ascii, checkCircular, allowNaN, sortKeys bool
	indented                                           bool
	indent, itemSeparator, keySeparator                string
	fallback                                           value // the default function, if any

	level int // of indentation
}

// path links the values that are being encoded, innermost first.
type path struct {
	v     value
	outer *path
}

func (e *encoder) configure(options []value) (err error) {
	var flags [5]bool
	for i := range flags {
		if flags[i], err = ops.Truth(e.t, options[i]); err != nil {
			return err
		}
	}
	e.skipKeys, e.ascii, e.checkCircular, e.allowNaN, e.sortKeys = flags[0], flags[1], flags[2], flags[3], flags[4]
	indent := options[5]
	if e.fallback, e.indented = options[6], !indent.IsNone(); !e.indented {
		return nil
	}
	if !indent.IsA(object.StrType) {
		if indent, err = ops.Binary(e.t, bytecode.Mul, object.ASCIIChar(' '), indent); err != nil {
			return err
		}
	}
	e.indent, _ = indent.AsString()
	return nil
}

func (e *encoder) setSeparators(pair []value) error {
	if len(pair) != 2 {
		return e.t.ValueError("separators must be a pair, not %d values", len(pair))
	}
	item, itemOK := pair[0].AsString()
	key, keyOK := pair[1].AsString()
	if !itemOK || !keyOK {
		return e.t.TypeError("separators must be str, not %s and %s", pair[0].TypeName(), pair[1].TypeName())
	}
	e.itemSeparator, e.keySeparator = item, key
	return nil
}

func (e *encoder) encode(v value) (value, error) {
	e.out = e.t.Builder()
	defer e.out.Discard()
	if err := e.value(v, nil); err != nil {
		return object.Nothing, err
	}
	if err := e.t.Spend(len(e.out.Buf) / 64); err != nil {
		return object.Nothing, err
	}
	return e.out.Str()
}

func (e *encoder) value(v value, outer *path) error {
	switch v.Kind() {
	case object.KindStr:
		return e.text(v.Str().String())
	case object.KindList, object.KindTuple, object.KindDict:
	default:
		if s, ok := v.AsString(); ok {
			return e.text(s)
		}
		if done, err := e.scalar(v); done {
			return err
		}
	}
	depth := 0
	for p := outer; p != nil && e.checkCircular; p, depth = p.outer, depth+1 {
		if p.v == v {
			return e.t.ValueError("Circular reference detected")
		}
	}
	if err := e.t.Spend(depth / 8); err != nil {
		return err
	}
	if err := e.t.Enter(); err != nil {
		return err
	}
	defer e.t.Leave()
	here := &path{v, outer}
	switch {
	case v.IsA(object.DictType):
		return e.mapping(here)
	case v.IsA(object.ListType) || v.IsA(object.TupleType):
		return e.sequence(here)
	}
	return e.substitute(here)
}

// scalar writes v if it is None, a bool or a number, and reports whether it was.
func (e *encoder) scalar(v value) (bool, error) {
	switch v {
	case object.None:
		e.out.Add("null")
	case object.True:
		e.out.Add("true")
	case object.False:
		e.out.Add("false")
	default:
		return e.number(v)
	}
	return true, nil
}

func (e *encoder) number(v value) (bool, error) {
	if !e.out.Grow(32) {
		return true, e.out.Err()
	}
	if n, ok := v.AsInt(); ok {
		e.out.Buf = strconv.AppendInt(e.out.Buf, n, 10)
		return true, nil
	}
	if f, ok := v.AsFloat(); ok {
		return true, e.float(f)
	}
	n, ok := v.AsBig()
	if !ok {
		return false, nil
	}
	return true, ops.AddRepr(e.t, &e.out, e.t.BigInt(n))
}

func (e *encoder) float(f float64) error {
	switch {
	case f-f == 0:
		e.out.Buf = numfmt.AppendRepr(e.out.Buf, f)
	case !e.allowNaN:
		return e.t.ValueError("Out of range float values are not JSON compliant: %s", numfmt.Repr(f))
	case f > 0:
		e.out.Add("Infinity")
	case f < 0:
		e.out.Add("-Infinity")
	default:
		e.out.Add("NaN")
	}
	return nil
}

// substitute writes what the default function gives for a value that JSON lacks.
func (e *encoder) substitute(here *path) error {
	if e.fallback.Absent() {
		return e.t.TypeError("Object of type %s is not JSON serializable", here.v.Type().Name)
	}
	v, err := e.t.Call(e.fallback, here.v)
	if err != nil {
		return err
	}
	defer e.t.Release(e.t.Hold(v))
	if err := e.value(v, here); err != nil {
		return e.note(err, here.v, "object")
	}
	return nil
}

// note tells an exception in which part of container it arose. A RecursionError would get thousands of notes.
func (e *encoder) note(err error, container value, part string) error {
	exception, ok := err.(*object.Exception)
	if !ok || object.Raised(err, object.RecursionError) {
		return err
	}
	text := e.t.Str("when serializing " + ops.QualifiedName(e.t, container.Type()) + " " + part)
	if _, failed := ops.CallMethod(e.t, exception.Value(), "add_note", text); failed != nil {
		return failed
	}
	return err
}

// beforeItem writes what comes before an item that has count others before it.
func (e *encoder) beforeItem(count int) error {
	if count == 0 {
		e.level++
	} else {
		e.out.Add(e.itemSeparator)
	}
	if e.indented {
		e.newLine()
	}
	if err := e.out.Err(); err != nil {
		return err
	}
	return e.t.Spend(1 + e.level/8)
}

// afterItems closes a container of count items.
func (e *encoder) afterItems(count int, closer byte) {
	if count > 0 {
		if e.level--; e.indented {
			e.newLine()
		}
	}
	e.out.AddByte(closer)
}

func (e *encoder) newLine() {
	e.out.AddByte('\n')
	for range e.level {
		e.out.Add(e.indent)
	}
}

func (e *encoder) sequence(here *path) error {
	items := ops.ItemsOf(here.v)
	if items == nil {
		list, err := ops.ToList(e.t, here.v)
		if err != nil {
			return err
		}
		defer e.t.Release(e.t.Hold(list.Value()))
		items = &list.Items
	}
	e.out.AddByte('[')
	i := 0
	for ; i < len(*items); i++ { // a default function may change the list
		item := (*items)[i]
		if err := e.beforeItem(i); err != nil {
			return err
		}
		if err := e.value(item, here); err != nil {
			return e.note(err, here.v, "item "+strconv.Itoa(i))
		}
	}
	e.afterItems(i, ']')
	return nil
}

func (e *encoder) mapping(here *path) error {
	e.out.AddByte('{')
	count := 0
	if here.v.Kind() == object.KindDict && !e.sortKeys {
		dict := here.v.Dict()
		for key, v, at := dict.Next(0); !key.IsNothing(); key, v, at = dict.Next(at) {
			if err := e.member(key, v, &count, here); err != nil {
				return err
			}
		}
	} else {
		pairs, err := e.pairs(here.v)
		if err != nil {
			return err
		}
		defer e.t.Release(e.t.Hold(pairs.Value()))
		for _, item := range pairs.Items {
			pair, ok := object.As[object.Tuple](item)
			if !ok || len(pair.Items) != 2 {
				return e.t.ValueError("items must return 2-tuples")
			}
			if err := e.member(pair.Items[0], pair.Items[1], &count, here); err != nil {
				return err
			}
		}
	}
	e.afterItems(count, '}')
	return nil
}

// pairs returns the items of a mapping in the order to write them.
func (e *encoder) pairs(mapping value) (*object.List, error) {
	items, err := ops.CallMethod(e.t, mapping, "items")
	if err != nil {
		return nil, err
	}
	pairs, err := ops.ToList(e.t, items)
	if err == nil && e.sortKeys {
		_, err = ops.CallMethod(e.t, pairs.Value(), "sort")
	}
	return pairs, err
}

// member writes one key and its value, unless the key is skipped, and counts it.
func (e *encoder) member(key, v value, count *int, here *path) error {
	name, isText := key.AsString()
	if !isText && !key.IsNone() && !key.IsA(object.IntType) && !key.IsA(object.FloatType) {
		if e.skipKeys {
			return e.t.Spend(1)
		}
		return e.t.TypeError("keys must be str, int, float, bool or None, not %s", key.Type().Name)
	}
	err := e.beforeItem(*count)
	if *count++; err != nil {
		return err
	}
	if isText {
		err = e.text(name)
	} else {
		e.out.AddByte('"')
		_, err = e.scalar(key)
		e.out.AddByte('"')
	}
	if err != nil {
		return err
	}
	e.out.Add(e.keySeparator)
	if err := e.value(v, here); err != nil {
		return e.note(err, here.v, "item "+ops.Describe(e.t, key))
	}
	return nil
}
