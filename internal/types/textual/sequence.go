package textual

import (
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func comparisons() []def.Member {
	compare := func(name string, holds func(order int) bool) def.Member {
		return def.Func2(name+"(self, value, /)", func(t *Thread, self, other Value) (Value, error) {
			s := subjectOf(self)
			text, ok := s.operand(other)
			// bytes leave it to any other buffer to say how it compares; a bytearray takes them all.
			if !ok || self.IsA(object.BytesType) && !other.IsA(object.BytesType) {
				return object.NotImplemented, nil
			}
			return object.Bool(holds(strings.Compare(s.text, text))), t.Spend(min(len(s.text), len(text)) >> 7)
		})
	}
	return []def.Member{
		compare("__eq__", func(order int) bool { return order == 0 }),
		compare("__ne__", func(order int) bool { return order != 0 }),
		compare("__lt__", func(order int) bool { return order < 0 }),
		compare("__le__", func(order int) bool { return order <= 0 }),
		compare("__gt__", func(order int) bool { return order > 0 }),
		compare("__ge__", func(order int) bool { return order >= 0 }),
	}
}

func getItem(t *Thread, self, key Value) (Value, error) {
	if key.Kind() == object.KindSlice {
		bounds, err := ops.SliceBounds(t, key.Slice())
		if err != nil {
			return object.Nothing, err
		}
		return subjectOf(self).slice(t, bounds)
	}
	i, err := ItemIndex(t, self, key)
	switch {
	case err != nil:
		return object.Nothing, err
	case self.Type().Layout == object.StrType:
		return t.CharAt(self.Str(), i), nil
	}
	return object.Int(subjectOf(self).text[i]), nil
}

// ItemIndex returns the position in self that key, which is not a slice, stands for.
func ItemIndex(t *Thread, self, key Value) (int, error) {
	layout := self.Type().Layout
	if !key.IsInt() {
		if !ops.IsIndex(key) {
			if layout == object.StrType {
				return 0, t.TypeError("string indices must be integers, not '%s'", key.TypeName())
			}
			return 0, t.TypeError("%s indices must be integers or slices, not %s", strings.TrimSuffix(layout.Name, "s"), key.TypeName())
		}
		index, err := ops.Index(t, key)
		if err != nil {
			return 0, err
		}
		if !index.IsInt() {
			return 0, t.Raise(object.IndexError, "cannot fit '%s' into an index-sized integer", key.TypeName())
		}
		key = index
	}
	i, length := int(key.Int()), subjectOf(self).length
	if i < 0 {
		i += length
	}
	switch {
	case uint(i) < uint(length):
		return i, nil
	case layout == object.StrType:
		return 0, t.Raise(object.IndexError, "string index out of range")
	case layout == object.BytesType:
		return 0, t.Raise(object.IndexError, "index out of range")
	}
	return 0, t.Raise(object.IndexError, "bytearray index out of range")
}

func (s subject) slice(t *Thread, bounds ops.Bounds) (Value, error) {
	start, _, count := bounds.Fit(s.length)
	if count == 0 {
		return s.part(t, ""), nil
	}
	if bounds.Step == 1 {
		if s.isStr() {
			return t.StrSlice(s.value.Str(), start, start+count), nil
		}
		return s.part(t, s.text[start:start+count]), nil
	}
	if !s.isWide() {
		v, data, err := s.build(t, count, count)
		for i := range data {
			data[i] = s.text[start+i*bounds.Step]
		}
		return v, err
	}
	b := t.Builder()
	defer b.Discard()
	for i := range count {
		r, _ := ustr.Decode(s.text[s.offset(start+i*bounds.Step):])
		b.AddRune(r)
		if err := t.Spend(1); err != nil {
			return object.Nothing, err
		}
	}
	return b.Str()
}

// Repeat is self * times.
func Repeat(t *Thread, self, times Value) (Value, error) {
	if !ops.IsIndex(times) {
		return object.NotImplemented, nil
	}
	index, err := ops.Index(t, times)
	if err != nil {
		return object.Nothing, err
	}
	if !index.IsInt() {
		return object.Nothing, t.Raise(object.OverflowError, "cannot fit '%s' into an index-sized integer", times.TypeName())
	}
	s, n := subjectOf(self), max(int(index.Int()), 0)
	size := object.SizeOf(n, len(s.text))
	switch {
	case n == 1:
		return s.part(t, s.text), nil
	case size < 0 && s.isStr():
		return object.Nothing, t.Raise(object.OverflowError, "repeated string is too long")
	case size < 0 && self.Type().Layout == object.BytesType:
		return object.Nothing, t.Raise(object.OverflowError, "repeated bytes are too long")
	}
	v, data, err := s.build(t, size, n*s.length)
	fill(data, s.text)
	return v, err
}

// fill covers data with copies of unit.
func fill(data []byte, unit string) {
	for done := copy(data, unit); done < len(data); {
		done += copy(data[done:], data[:done])
	}
}

func join(t *Thread, self, iterable Value) (Value, error) {
	items := ops.ItemsOf(iterable)
	if items == nil {
		if !ops.IsIterable(iterable) {
			return object.Nothing, t.TypeError("can only join an iterable")
		}
		list, err := ops.ToList(t, iterable)
		if err != nil {
			return object.Nothing, err
		}
		defer t.Release(t.Hold(list.Value()))
		items = &list.Items
	}
	s := subjectOf(self)
	if s.isStr() {
		return joinText(t, s, *items)
	}
	return joinBytes(t, s, *items)
}

// quickJoin is str.join of a list or a tuple.
func quickJoin(t *Thread, args []Value) (Value, error) {
	if len(args) != 2 || args[0].Kind() != object.KindStr || ops.ItemsOf(args[1]) == nil {
		return object.Nothing, nil
	}
	return joinText(t, subjectOf(args[0]), *ops.ItemsOf(args[1]))
}

func joinText(t *Thread, sep subject, items []Value) (Value, error) {
	if len(items) == 1 && items[0].Kind() == object.KindStr {
		return items[0], nil
	}
	gaps := max(len(items)-1, 0)
	size, length := gaps*len(sep.text), gaps*sep.length
	for i, item := range items {
		if item.Kind() != object.KindStr && item.Type().Layout != object.StrType {
			return object.Nothing, t.TypeError("sequence item %d: expected str instance, %s found", i, item.TypeName())
		}
		size += len(item.Str().String())
		length += item.Str().Len()
	}
	result, data, err := t.BuildStr(size, length)
	if err != nil {
		return object.Nothing, err
	}
	for i, item := range items {
		if i > 0 {
			data = put(data, sep.text)
		}
		data = put(data, item.Str().String())
	}
	return result.Value(), t.Spend(len(items))
}

// put copies text to the start of data, and returns the rest of data.
func put(data []byte, text string) []byte {
	switch len(text) {
	case 0:
		return data
	case 1:
		data[0] = text[0]
		return data[1:]
	}
	return data[copy(data, text):]
}

func joinBytes(t *Thread, sep subject, items []Value) (Value, error) {
	size := max(len(items)-1, 0) * len(sep.text)
	for i, item := range items {
		part, ok := item.PeekBytes()
		if !ok {
			return object.Nothing, t.TypeError("sequence item %d: expected a bytes-like object, %s found", i, item.TypeName())
		}
		size += len(part)
		if err := t.Spend(0); err != nil { // a memoryview may have been gathered
			return object.Nothing, err
		}
	}
	result, data, err := sep.build(t, size, size)
	if err != nil {
		return object.Nothing, err
	}
	for i, item := range items {
		if i > 0 {
			data = put(data, sep.text)
		}
		part, _ := item.PeekBytes()
		data = put(data, part)
	}
	return result, t.Spend(len(items))
}
