package ops

import (
	"fmt"
	"math"

	"github.com/coil/coil/internal/object"
)

// Packed is a native sequence of numbers that offers the usual cases of its subscripts directly.
// Item declines with nothing, and SetItem with false.
type Packed interface {
	Item(t *Thread, position Value) Value
	SetItem(position, v Value) bool
}

// GetItem is v[key].
func GetItem(t *Thread, v, key Value) (Value, error) {
	switch v.Kind() {
	case object.KindDict:
		item, err := v.Dict().Get(t, key)
		if item.IsNothing() && err == nil {
			err = t.KeyError(key)
		}
		return item, err
	case object.KindList, object.KindTuple:
		items := *ItemsOf(v)
		if i, ok := smallIndex(key, len(items)); ok {
			return items[i], nil
		}
	case object.KindStr:
		if i, ok := smallIndex(key, v.Str().Len()); ok {
			return t.CharAt(v.Str(), i), nil
		}
	case object.KindBytes:
		if i, ok := smallIndex(key, len(v.Bytes().S)); ok {
			return object.Int(v.Bytes().S[i]), nil
		}
	}
	if v.Type().Has(object.PlainDict) {
		return DictItem(t, v.Dict(), key)
	}
	if v.Type().Has(object.PlainSequence) {
		if i, ok := smallIndex(key, len(v.List().Items)); ok {
			return v.List().Items[i], nil
		}
	}
	if v.Type().Has(object.PlainText) {
		if i, ok := smallIndex(key, v.Str().Len()); ok {
			return t.CharAt(v.Str(), i), nil
		}
	}
	if data := exactByteArray(v); data != nil {
		if i, ok := smallIndex(key, len(data)); ok {
			return object.Int(data[i]), nil
		}
	}
	if method := v.Type().Special(object.GetItem); !method.IsNothing() {
		if inheritsFromDict(v, method, object.GetItem) {
			return DictItem(t, v.Dict(), key)
		}
		if packed, ok := v.Native().(Packed); ok && IsNative(method, v.Type().Layout) {
			if item := packed.Item(t, key); !item.IsNothing() {
				return item, nil
			}
		}
	}
	return GetItemByMethod(t, v, key)
}

// GetItemByMethod is the generic form of GetItem.
func GetItemByMethod(t *Thread, v, key Value) (Value, error) {
	if method := v.Type().Special(object.GetItem); !method.IsNothing() {
		return CallSpecial(t, method, v, key)
	}
	if v.Kind() != object.KindType {
		return nothing, t.RaiseJoined(object.TypeError, "'", v.TypeName(), "' object is not subscriptable")
	}
	if v.Class() == object.TypeType {
		return GenericAlias(t, v, key)
	}
	method, err := LookupAttr(t, v, nameClassGetItem)
	if err != nil {
		return nothing, err
	}
	if method.Absent() {
		return nothing, t.TypeError("type '%s' is not subscriptable", v.Class().MessageName())
	}
	return t.Call(method, key)
}

func exactByteArray(v Value) []byte {
	if v.Type() != object.ByteArrayType {
		return nil
	}
	b, _ := object.As[object.ByteArray](v)
	return b.B
}

// inheritsFromDict reports whether v is a dict, such as a Counter, whose special method is dict's own.
func inheritsFromDict(v, method Value, special object.Special) bool {
	return method == object.DictType.Special(special) && v.IsA(object.DictType)
}

// DictItem is dict.__getitem__.
func DictItem(t *Thread, d *object.Dict, key Value) (Value, error) {
	if v, err := d.Get(t, key); err != nil || !v.IsNothing() {
		return v, err
	}
	if missing := d.Type().Special(object.Missing); !missing.IsNothing() {
		return CallSpecial(t, missing, d.Value(), key)
	}
	return nothing, t.KeyError(key)
}

// GenericAlias is the __class_getitem__ of the builtin generic types.
func GenericAlias(t *Thread, cls, key Value) (Value, error) {
	class, err := TypingAttr(t, nameGenericAlias)
	if err != nil {
		return nothing, err
	}
	if class.Kind() != object.KindType || class.Class().Flags&object.Heap == 0 || class.Class().Layout != object.ObjectType {
		return t.Call(class, cls, key)
	}
	// This is what the class's __new__ does.
	if !key.IsA(object.TupleType) {
		key = t.Tuple(key)
	}
	alias := object.NewInstance(t, class.Class()).Value()
	for i, v := range [...]Value{cls, key, object.False} {
		object.StoreSlot(t, alias, aliasSlots[i], v)
	}
	return alias, nil
}

// TypingAttr is ImportAttr for the module behind list[int] and int | str.
func TypingAttr(t *Thread, name *object.Str) (Value, error) {
	// Only with threads could an import of it have to wait.
	if module := t.Modules.GetStr(nameTyping); !module.IsNothing() && module.Kind() == object.KindModule && t.Scheduler == nil {
		if v := object.LoadOwn(module, name); !v.IsNothing() {
			return v, nil
		}
	}
	return ImportAttr(t, nameTyping.String(), name.String())
}

var (
	nameTyping       = object.SharedStr("_typing")
	nameGenericAlias = object.SharedStr("GenericAlias")
	nameClassGetItem = object.SharedStr("__class_getitem__")
)

var aliasSlots = [...]*object.Str{object.SharedStr("__origin__"), object.SharedStr("__args__"), object.SharedStr("__unpacked__")}

func smallIndex(key Value, length int) (int, bool) {
	i := int(key.Int())
	if i < 0 {
		i += length
	}
	return i, key.IsInt() && uint(i) < uint(length)
}

// SetItem is v[key] = item.
func SetItem(t *Thread, v, key, item Value) error {
	switch v.Kind() {
	case object.KindDict:
		return v.Dict().Set(t, key, item)
	case object.KindList:
		if i, ok := smallIndex(key, len(v.List().Items)); ok {
			v.List().Items[i] = item
			return nil
		}
	}
	if data := exactByteArray(v); data != nil && item.IsInt() && uint64(item.Int()) <= math.MaxUint8 {
		if i, ok := smallIndex(key, len(data)); ok {
			data[i] = byte(item.Int())
			return nil
		}
	}
	method := v.Type().Special(object.SetItem)
	if inheritsFromDict(v, method, object.SetItem) {
		return v.Dict().Set(t, key, item)
	}
	if packed, ok := v.Native().(Packed); ok && IsNative(method, v.Type().Layout) && packed.SetItem(key, item) {
		return nil
	}
	return SetItemByMethod(t, v, key, item)
}

// SetItemByMethod is the generic form of SetItem.
func SetItemByMethod(t *Thread, v, key, item Value) error {
	method := v.Type().Special(object.SetItem)
	if method.IsNothing() {
		if !v.Type().Special(object.DelItem).IsNothing() {
			return t.Raise(object.AttributeError, "__setitem__") // CPython has one slot for the two
		}
		return t.TypeError("'%s' object does not support item assignment", v.TypeName())
	}
	_, err := CallSpecial(t, method, v, key, item)
	return err
}

// DelItem is del v[key].
func DelItem(t *Thread, v, key Value) error {
	if v.Kind() == object.KindDict {
		old, err := v.Dict().Delete(t, key)
		if old.IsNothing() && err == nil {
			err = t.KeyError(key)
		}
		return err
	}
	return DelItemByMethod(t, v, key)
}

// DelItemByMethod is the generic form of DelItem.
func DelItemByMethod(t *Thread, v, key Value) error {
	method := v.Type().Special(object.DelItem)
	if method.IsNothing() {
		if !v.Type().Special(object.SetItem).IsNothing() && v.Type().Flags&object.Heap != 0 {
			return t.Raise(object.AttributeError, "__delitem__") // as in SetItem
		}
		return t.TypeError("'%s' object doesn't support item deletion", v.TypeName())
	}
	_, err := CallSpecial(t, method, v, key)
	return err
}

// LookupItem is mapping[key], or nothing in place of a KeyError.
func LookupItem(t *Thread, mapping, key Value) (Value, error) {
	if mapping.Kind() == object.KindDict {
		return mapping.Dict().Get(t, key)
	}
	v, err := GetItem(t, mapping, key)
	if object.Raised(err, object.KeyError) {
		return nothing, nil
	}
	return v, err
}

// EachPair calls visit with every key and value of a mapping, as {**mapping} reads it. It reports
// false if mapping has no keys method.
func EachPair(t *Thread, mapping Value, visit func(key, v Value) error) (bool, error) {
	if d, ok := object.As[object.Dict](mapping); ok && mapping.Type().Special(object.Iter) == object.DictType.Special(object.Iter) {
		size := d.Len()
		for key, v := range d.All() {
			if err := visit(key, v); err != nil {
				return true, err
			}
			if d.Len() != size {
				return true, t.Raise(object.RuntimeError, "dict mutated during update")
			}
		}
		return true, t.Spend(size)
	}
	method, err := LookupAttr(t, mapping, t.Intern("keys"))
	if method.IsNothing() {
		return false, err
	}
	view, err := t.Call(method)
	if err != nil {
		return true, err
	}
	keys, err := ToList(t, view)
	if err != nil {
		return true, err
	}
	defer t.Release(t.Hold(keys.Value()))
	return true, Each(t, keys.Value(), func(key Value) error {
		v, err := GetItem(t, mapping, key)
		if err != nil {
			return err
		}
		return visit(key, v)
	})
}

// AddPairs sets the items that an iterator such as zip gives, without their tuples. It reports false for any other
// source. The caller holds d.
func AddPairs(t *Thread, d *object.Dict, source Value) (done bool, err error) {
	pairs, ok := source.Native().(PairIterator)
	if !ok || source.Type().Flags&object.Heap != 0 {
		return false, nil
	}
	if err := t.Enter(); err != nil {
		return true, err
	}
	for done = true; err == nil; {
		var key, v Value
		if key, v, done, err = pairs.NextPair(t); key.IsNothing() || err != nil {
			done, err = done || err != nil, UnlessStop(err)
			break
		}
		if err = d.Set(t, key, v); err == nil {
			err = t.Spend(1)
		}
	}
	t.Leave()
	return done, err
}

// AddPair is one step of dict(iterable): pair is the item at that position.
func AddPair(t *Thread, d *object.Dict, pair Value, position int) error {
	if items := ItemsOf(pair); items != nil && len(*items) == 2 {
		return d.Set(t, (*items)[0], (*items)[1])
	}
	items, err := ToTuple(t, pair)
	if object.Raised(err, object.TypeError) {
		if !IsIterable(pair) {
			err = t.TypeError("object is not iterable")
		}
		note := fmt.Sprintf("Cannot convert dictionary update sequence element #%d to a sequence", position)
		if _, failed := CallMethod(t, err.(*object.Exception).Value(), "add_note", t.Str(note)); failed != nil {
			return failed
		}
	}
	if err != nil {
		return err
	}
	if len(items.Items) != 2 {
		return t.ValueError("dictionary update sequence element #%d has length %d; 2 is required", position, len(items.Items))
	}
	return d.Set(t, items.Items[0], items.Items[1])
}

// Bounds are a slice's parts as ints, before they are fitted to a length.
type Bounds struct{ Start, Stop, Step int }

// SliceBounds converts a slice's parts. That can run Python code, so read the length afterwards.
func SliceBounds(t *Thread, s *object.Slice) (b Bounds, err error) {
	if b.Step, err = SliceIndex(t, s.Step, 1); err != nil {
		return b, err
	}
	if b.Step == 0 {
		return b, t.ValueError("slice step cannot be zero")
	}
	b.Step, b.Stop = max(b.Step, -math.MaxInt), math.MaxInt
	if b.Step < 0 {
		b.Start, b.Stop = math.MaxInt, math.MinInt
	}
	if b.Start, err = SliceIndex(t, s.Start, b.Start); err == nil {
		b.Stop, err = SliceIndex(t, s.Stop, b.Stop)
	}
	return b, err
}

// SliceIndex converts a bound of a slice or search, which may be nothing or None.
func SliceIndex(t *Thread, v Value, byDefault int) (int, error) {
	if v.Absent() {
		return byDefault, nil
	}
	if !IsIndex(v) {
		return 0, t.TypeError("slice indices must be integers or None or have an __index__ method")
	}
	return ClampedInt(t, v)
}

// Fit returns the first position, the end and the number of the items selected from length items.
func (b Bounds) Fit(length int) (start, stop, count int) {
	if b.Step == 1 && uint(b.Start) <= uint(length) && b.Stop >= b.Start {
		return b.Start, min(b.Stop, length), min(b.Stop, length) - b.Start
	}
	low, high := 0, length
	if b.Step < 0 {
		low, high = -1, length-1
	}
	fit := func(i int) int {
		if i < 0 {
			i += length
		}
		return min(max(i, low), high)
	}
	start, stop = fit(b.Start), fit(b.Stop)
	if b.Step == 1 || b.Step == -1 { // spare the division
		count = max((stop-start)*b.Step, 0)
	} else if b.Step > 0 && start < stop {
		count = (stop-start-1)/b.Step + 1
	} else if b.Step < 0 && stop < start {
		count = (start-stop-1)/-b.Step + 1
	}
	return start, stop, count
}
