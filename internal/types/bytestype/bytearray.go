package bytestype

import (
	"bytes"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/textual"
	"github.com/coil/coil/internal/types/transcode"
)

type byteArray = object.ByteArray

func byteArrayMembers() []def.Member {
	return append(sharedMembers(object.ByteArrayType),
		def.Unhashable(),
		def.Raw("__new__(cls, /, *args, **kwargs)", func(t *Thread, args []Value, _ []*object.Str) (Value, error) {
			return object.New[byteArray](t, args[0].Class()).Value(), nil
		}),
		def.Proc4("__init__(self, source=..., encoding=..., errors=...)", initialise),
		def.Func1("__repr__(self, /)", arrayRepr),
		def.Func1("__str__(self, /)", arrayRepr),
		def.Func1("__reduce__(self, /)", reduce),
		def.Proc3("__setitem__(self, key, value, /)", setItem),
		def.Proc2("__delitem__(self, key, /)", func(t *Thread, b *byteArray, key Value) error { return setItem(t, b, key, object.Nothing) }),
		def.Func2("__iadd__(self, value, /)", func(t *Thread, b *byteArray, other Value) (*byteArray, error) {
			data, ok := other.AsBytes()
			if !ok {
				return nil, t.TypeError("can't concat %s to %s", other.TypeName(), b.Value().TypeName())
			}
			return b, Splice(t, b, len(b.B), len(b.B), data)
		}),
		def.Func2("__imul__(self, value, /)", func(t *Thread, b *byteArray, times Value) (Value, error) {
			v, err := textual.Repeat(t, b.Value(), times)
			if repeated, ok := object.As[byteArray](v); ok && err == nil {
				b.B = repeated.B
				return b.Value(), nil
			}
			return v, err
		}),
		def.Proc2("append(self, item, /)", func(t *Thread, b *byteArray, item Value) error { return insert(t, b, math.MaxInt, item) }),
		def.Proc3("insert(self, index, item, /)", insert),
		def.Proc2("extend(self, iterable_of_ints, /)", extend),
		def.Func2("pop(self, index=-1, /)", pop),
		def.Proc2("remove(self, value, /)", remove),
		def.Proc1("clear(self, /)", func(_ *Thread, b *byteArray) error { b.B = nil; return nil }),
		def.Proc1("reverse(self, /)", func(t *Thread, b *byteArray) error { slices.Reverse(b.B); return t.Spend(len(b.B) >> 3) }),
		def.Func1("copy(self, /)", func(t *Thread, b *byteArray) (Value, error) { return textual.Repeat(t, b.Value(), object.Int(1)) }),
		def.Proc2("resize(self, size, /)", func(t *Thread, b *byteArray, size int) error {
			if size < 0 {
				return t.ValueError("Can only resize to positive sizes, got %d", size)
			}
			return Resize(t, b, size)
		}),
	)
}

func initialise(t *Thread, b *byteArray, source, encoding, handler Value) error {
	v, err := contents(t, "bytearray", source, encoding, handler)
	if err != nil {
		return err
	}
	data, _ := v.AsBytes()
	return Splice(t, b, 0, len(b.B), data)
}

func arrayRepr(t *Thread, b *byteArray) (string, error) {
	data, _ := b.Value().PeekBytes()
	text, err := quote(t, data)
	if err == nil && text[1] == '"' { // unlike bytes, a bytearray escapes ' inside double quotes too
		text = strings.ReplaceAll(text, "'", `\'`)
	}
	return b.Type().Name + "(" + text + ")", err
}

func reduce(t *Thread, b *byteArray) (Value, error) {
	state, err := ops.CallMethod(t, b.Value(), "__getstate__")
	if err != nil {
		return object.Nothing, err
	}
	data, err := transcode.Snapshot(t, b.Value())
	return t.Tuple(b.Type().Value(), t.Tuple(t.Bytes(data)), state), err
}

// Resize makes b size bytes long, with zeros in any new ones.
func Resize(t *Thread, b *byteArray, size int) error {
	old := len(b.B)
	if size <= cap(b.B) && (size >= cap(b.B)/4 || cap(b.B) <= 64) {
		if b.B = b.B[:size]; size > old {
			clear(b.B[old:])
		}
		return nil
	}
	capacity := size
	if size > old {
		capacity = t.Roomier(size, old+old/2+16, 1)
	}
	return reallocate(t, b, size, capacity)
}

func reallocate(t *Thread, b *byteArray, size, capacity int) error {
	if err := t.ReserveGrowth(cap(b.B), capacity); err != nil {
		return err
	}
	fresh := make([]byte, size, capacity)
	copy(fresh, b.B)
	b.B = fresh
	return nil
}

// Splice replaces b[from:to] with data, which may be part of b.
func Splice(t *Thread, b *byteArray, from, to int, data []byte) error {
	old := len(b.B)
	size := old - (to - from) + len(data)
	switch {
	case size == old:
		copy(b.B[from:], data)
		return t.Spend(len(data) >> 6)
	case from == 0 && len(data) == 0:
		// Dropping a prefix moves nothing. The memory walk cannot see what was dropped, so b is
		// copied whenever its length passes a power of two, which bounds the hidden part.
		b.B = b.B[to:]
		if bits.Len(uint(size)) != bits.Len(uint(old)) || size < cap(b.B)/4 {
			return reallocate(t, b, size, size)
		}
		return nil
	case to < old:
		if err := t.Reserve(len(data)); err != nil {
			return err
		}
		data = slices.Clone(data)
	}
	if size > old {
		if err := Resize(t, b, size); err != nil {
			return err
		}
	}
	copy(b.B[from+len(data):], b.B[to:old])
	copy(b.B[from:], data)
	if err := Resize(t, b, size); err != nil {
		return err
	}
	return t.Spend((size - from) >> 6)
}

// setItem assigns or, if v is nothing, deletes.
func setItem(t *Thread, b *byteArray, key, v Value) (err error) {
	if key.Kind() == object.KindSlice {
		return setSlice(t, b, key.Slice(), v)
	}
	var c byte
	if !v.IsNothing() && ops.IsIndex(key) {
		if c, err = textual.Byte(t, v); err != nil {
			return err
		}
	}
	i, err := textual.ItemIndex(t, b.Value(), key)
	switch {
	case err != nil:
		return err
	case v.IsNothing():
		return Splice(t, b, i, i+1, nil)
	}
	b.B[i] = c
	return nil
}

func setSlice(t *Thread, b *byteArray, key *object.Slice, v Value) error {
	bounds, err := ops.SliceBounds(t, key)
	if err != nil {
		return err
	}
	if !v.IsNothing() {
		if v.IsA(object.StrType) || v.IsFloat() || ops.IsIndex(v) {
			return t.TypeError("can assign only bytes, buffers, or iterables of ints in range(0, 256)")
		}
		if v, err = contents(t, "bytearray", v, object.Nothing, object.Nothing); err != nil {
			return err
		}
	}
	data, _ := v.AsBytes()
	start, _, count := bounds.Fit(len(b.B))
	switch {
	case bounds.Step == 1:
		return Splice(t, b, start, start+count, data)
	case len(data) == 0:
		return deleteEvery(t, b, start, bounds.Step, count)
	case len(data) != count:
		return t.ValueError("attempt to assign bytes of size %d to extended slice of size %d", len(data), count)
	}
	if err := t.Reserve(count); err != nil {
		return err
	}
	for i, c := range slices.Clone(data) {
		b.B[start+i*bounds.Step] = c
	}
	return nil
}

func deleteEvery(t *Thread, b *byteArray, start, step, count int) error {
	if count == 0 {
		return nil
	}
	if step < 0 {
		start, step = start+(count-1)*step, -step
	}
	kept := b.B[:start]
	for i, c := range b.B[start:] {
		if i%step != 0 || i/step >= count {
			kept = append(kept, c)
		}
	}
	if err := Resize(t, b, len(kept)); err != nil {
		return err
	}
	return t.Spend((len(kept) + count - start) >> 2)
}

func insert(t *Thread, b *byteArray, at int, item Value) error {
	c, err := textual.Byte(t, item)
	if err != nil {
		return err
	}
	if at >= len(b.B) && len(b.B) < cap(b.B) {
		b.B = append(b.B, c)
		return nil
	}
	if at < 0 {
		at += len(b.B)
	}
	at = min(max(at, 0), len(b.B))
	return Splice(t, b, at, at, []byte{c})
}

func extend(t *Thread, b *byteArray, items Value) (err error) {
	if _, ok := items.AsBytes(); !ok {
		if !ops.IsIterable(items) {
			return t.TypeError("can't extend bytearray with %s", items.TypeName())
		}
		if text, _ := items.AsString(); text != "" {
			return t.TypeError("expected iterable of integers; got: 'str'")
		}
		if items, err = collect(t, items, false); err != nil {
			return err
		}
	}
	data, _ := items.AsBytes()
	return Splice(t, b, len(b.B), len(b.B), data)
}

func pop(t *Thread, b *byteArray, at int) (int, error) {
	if len(b.B) == 0 {
		return 0, t.Raise(object.IndexError, "pop from empty bytearray")
	}
	if at < 0 {
		at += len(b.B)
	}
	if uint(at) >= uint(len(b.B)) {
		return 0, t.Raise(object.IndexError, "pop index out of range")
	}
	c := b.B[at]
	return int(c), Splice(t, b, at, at+1, nil)
}

func remove(t *Thread, b *byteArray, item Value) error {
	c, err := textual.Byte(t, item)
	if err == nil {
		err = t.Spend(len(b.B) >> 6)
	}
	if err != nil {
		return err
	}
	at := bytes.IndexByte(b.B, c)
	if at < 0 {
		return t.ValueError("value not found in bytearray")
	}
	return Splice(t, b, at, at+1, nil)
}
