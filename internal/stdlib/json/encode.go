package json

import (
	"slices"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/algo/numfmt"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/list"
)

// An encoder leaves errors of its Builder to be noticed after each item.
type encoder struct {
	t   *thread
	out object.Builder

	skipKeys, ascii, checkCircular, allowNaN, sortKeys bool
	indented                                           bool
	indent, itemSeparator, keySeparator                string
	fallback                                           value // the default function, if any

	level    int  // of indentation
	circular bool // a cycle was found, which is the fault of no one item
	*workspace
	base int // the values being encoded are those of open from here on, outermost first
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

func (e *encoder) setSeparators(given []value) error {
	if len(given) != 2 {
		return e.t.ValueError("separators must be a pair, not %d values", len(given))
	}
	item, itemOK := given[0].AsString()
	key, keyOK := given[1].AsString()
	if !itemOK || !keyOK {
		return e.t.TypeError("separators must be str, not %s and %s", given[0].TypeName(), given[1].TypeName())
	}
	e.itemSeparator, e.keySeparator = item, key
	return nil
}

func (e *encoder) encode(v value) (value, error) {
	e.out = e.t.Builder()
	defer e.out.Discard()
	e.workspace = object.Local[workspace](e.t)
	e.base = len(e.open.Items)
	defer e.drop(e.base)
	defer e.t.Release(e.t.Hold(e.fallback))
	if err := e.value(v); err != nil {
		return object.Nothing, err
	}
	if err := e.t.Spend(len(e.out.Buf) / 64); err != nil {
		return object.Nothing, err
	}
	return e.out.Str()
}

func (e *encoder) value(v value) error {
	switch v.Kind() {
	case object.KindStr:
		return e.text(v.Str().String())
	case object.KindInt, object.KindFloat, object.KindBool, object.KindNone:
		_, err := e.scalar(v)
		return err
	case object.KindList, object.KindTuple, object.KindDict:
	default:
		if s, ok := v.AsString(); ok {
			return e.text(s)
		}
		if done, err := e.scalar(v); done {
			return err
		}
	}
	return e.compound(v)
}

// compound writes a value that can lead to others.
func (e *encoder) compound(v value) error {
	outer := e.open.Items[e.base:]
	if e.checkCircular && slices.Contains(outer, v) {
		e.circular = true
		return e.t.ValueError("Circular reference detected")
	}
	err := e.t.Spend(len(outer) / 8)
	if err == nil {
		err = e.open.Append(e.t, v)
	}
	if err == nil {
		err = e.t.Enter()
	}
	if err != nil {
		return err
	}
	switch kind := v.Kind(); {
	case kind == object.KindList || kind == object.KindTuple:
		err = e.sequence(v)
	case v.IsA(object.DictType):
		err = e.mapping(v)
	case v.IsA(object.ListType) || v.IsA(object.TupleType):
		err = e.sequence(v)
	default:
		err = e.substitute(v)
	}
	e.t.Leave()
	e.drop(e.base + len(outer))
	return err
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
func (e *encoder) substitute(original value) error {
	if e.fallback.Absent() {
		return e.t.TypeError("Object of type %s is not JSON serializable", original.Type().Name)
	}
	v, err := e.t.Call(e.fallback, original)
	if err != nil {
		return err
	}
	if err := e.value(v); err != nil {
		return e.note(err, original, "object")
	}
	return nil
}

// note tells an exception in which part of container it arose. A RecursionError would get thousands of notes.
func (e *encoder) note(err error, container value, part string) error {
	exception, ok := err.(*object.Exception)
	if !ok || e.circular || object.Raised(err, object.RecursionError) {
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

func (e *encoder) sequence(container value) error {
	items := ops.ItemsOf(container)
	if items == nil {
		copied, err := ops.ToList(e.t, container)
		if err != nil {
			return err
		}
		defer e.t.Release(e.t.Hold(copied.Value()))
		items = &copied.Items
	}
	e.out.AddByte('[')
	i := 0
	for ; i < len(*items); i++ { // a default function may change the list
		item := (*items)[i]
		if err := e.beforeItem(i); err != nil {
			return err
		}
		if err := e.value(item); err != nil {
			return e.note(err, container, "item "+strconv.Itoa(i))
		}
	}
	e.afterItems(i, ']')
	return nil
}

func (e *encoder) mapping(container value) (err error) {
	e.out.AddByte('{')
	count := 0
	if container.Kind() == object.KindDict && !e.sortKeys {
		dict := container.Dict()
		size, moves := dict.Len(), dict.WatchMoves()
		for key, v, at := dict.Next(0); !key.IsNothing() && err == nil; key, v, at = dict.Next(at) {
			if err = e.member(key, v, &count, container); err == nil && dict.Moves() != moves {
				if err = e.t.DictRekeyed(); dict.Len() != size { // by a default function
					err = e.t.DictResized()
				}
			}
		}
	} else {
		var few [maxQuickSort]pair
		pairs, ok := quickPairs(container, few[:0])
		if !ok {
			defer e.t.Release(e.t.Hold(container))
			pairs, err = e.pairs(container)
		}
		for i := 0; i < len(pairs) && err == nil; i++ {
			err = e.member(pairs[i].key, pairs[i].v, &count, container)
		}
	}
	e.afterItems(count, '}')
	return err
}

type pair struct{ key, v value }

const maxQuickSort = 16

// quickPairs sorts the items of a small plain dict with str keys into pairs, and reports whether mapping is one.
func quickPairs(mapping value, pairs []pair) ([]pair, bool) {
	if mapping.Kind() != object.KindDict || mapping.Dict().Len() > maxQuickSort {
		return nil, false
	}
	for key, v := range mapping.Dict().All() {
		if key.Kind() != object.KindStr {
			return nil, false
		}
		pairs = append(pairs, pair{key, v})
	}
	slices.SortFunc(pairs, func(a, b pair) int { return strings.Compare(a.key.Str().String(), b.key.Str().String()) })
	return pairs, true
}

// pairs returns the items of any mapping in the order to write them. It leaves them held.
func (e *encoder) pairs(mapping value) ([]pair, error) {
	owner, self := mapping, []value(nil)
	if mapping.Type().Lookup(e.t.Intern("items")).OrNone().IsA(object.GetSetType) { // a host's record with such a field
		owner, self = object.DictType.Value(), []value{mapping}
	}
	view, err := ops.CallMethod(e.t, owner, "items", self...)
	if err != nil {
		return nil, err
	}
	items, err := ops.ToList(e.t, view)
	if err != nil {
		return nil, err
	}
	if e.t.Hold(items.Value()); e.sortKeys {
		if err := list.Sort(e.t, items, object.None, false); err != nil {
			return nil, err
		}
	}
	if err := e.t.ReserveValues(2 * len(items.Items)); err != nil {
		return nil, err
	}
	pairs := make([]pair, len(items.Items))
	for i, item := range items.Items {
		tuple, ok := object.As[object.Tuple](item)
		if !ok || len(tuple.Items) != 2 {
			return nil, e.t.ValueError("items must return 2-tuples")
		}
		pairs[i] = pair{tuple.Items[0], tuple.Items[1]}
	}
	return pairs, nil
}

// member writes one key and its value, unless the key is skipped, and counts it.
func (e *encoder) member(key, v value, count *int, container value) error {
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
	if err := e.value(v); err != nil {
		return e.note(err, container, "item "+ops.Describe(e.t, key))
	}
	return nil
}
