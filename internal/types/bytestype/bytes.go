// Package bytestype defines bytes, bytearray and memoryview. What they share with str is in package textual.
package bytestype

import (
	"math"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/textual"
	"github.com/coil/coil/internal/types/transcode"
)

// Short names for what every method uses.
type (
	Value  = object.Value
	Thread = object.Thread
)

// Define gives bytes and bytearray their members.
func Define() {
	object.BytesType.Define(bytesMembers)
	object.ByteArrayType.Define(byteArrayMembers)
}

func sharedMembers(cls *object.Type) []def.Member {
	return append(textual.Members(cls),
		def.Func1("__iter__(self, /)", iterate),
		def.Func2("__add__(self, value, /)", concat),
		def.Func2("__buffer__(self, flags, /)", func(t *Thread, self Value, _ int) (*View, error) { return NewView(t, self) }),
		def.Func3("decode(self, /, encoding='utf-8', errors='strict')", transcode.Decode),
		def.Func3("hex(self, /, sep=..., bytes_per_sep=1)", toHex),
		def.Func2("fromhex(cls, string, /)", fromHex),
		def.Func3("translate(self, table, /, delete=b'')", translate),
		def.Func2("maketrans(frm, to, /)", makeTable),
	)
}

func bytesMembers() []def.Member {
	exact := func(t *Thread, b *object.Bytes) (Value, error) {
		if b.Type() == object.BytesType {
			return b.Value(), nil
		}
		return t.Bytes(b.S), nil
	}
	return append(sharedMembers(object.BytesType),
		def.Func4("__new__(cls, source=..., encoding=..., errors=...)", newBytes),
		def.Func1("__bytes__(self, /)", exact),
		def.Func1("__getnewargs__(self, /)", func(t *Thread, b *object.Bytes) (Value, error) { return t.Tuple(t.Bytes(b.S)), nil }),
		def.Func1("__hash__(self, /)", func(t *Thread, b *object.Bytes) (int64, error) {
			return int64(object.HashText(b.S)), t.Spend(len(b.S) >> 5)
		}),
		def.Func1("__repr__(self, /)", func(t *Thread, b *object.Bytes) (string, error) { return quote(t, b.S) }),
		def.Func1("__str__(self, /)", func(t *Thread, b *object.Bytes) (string, error) { return quote(t, b.S) }),
	)
}

func quote(t *Thread, data string) (string, error) {
	if err := t.ReserveText(4*len(data) + 3); err != nil {
		return "", err
	}
	return ustr.QuoteBytes(data), nil
}

func newBytes(t *Thread, cls *object.Type, source, encoding, handler Value) (v Value, err error) {
	if !source.IsNothing() && encoding.IsNothing() && handler.IsNothing() {
		if v, err = textual.ToBytes(t, source); err != nil {
			return v, err
		}
	}
	if v.IsNothing() {
		v, err = contents(t, "bytes", source, encoding, handler)
	}
	if err != nil || cls == object.BytesType && (v.Kind() == object.KindBytes || v != source && v.IsA(cls)) {
		return v, err
	}
	b := object.New[object.Bytes](t, cls)
	b.S, err = transcode.Snapshot(t, v)
	return b.Value(), err
}

// contents returns a bytes-like object with what the arguments of bytes() or bytearray() describe.
func contents(t *Thread, name string, source, encoding, handler Value) (Value, error) {
	options := [2]string{"", "strict"}
	for i, option := range [2]Value{encoding, handler} {
		label := [2]string{"encoding", "errors"}[i]
		text, ok := option.AsString()
		switch {
		case option.IsNothing():
			continue
		case !ok:
			return object.Nothing, t.TypeError("%s() argument '%s' must be str, not %s", name, label, option.TypeName())
		case source.IsNothing() || !source.IsA(object.StrType):
			return object.Nothing, t.TypeError("%s without a string argument", label)
		}
		options[i] = text
	}
	switch {
	case source.IsNothing():
		return t.Bytes(""), nil
	case source.IsA(object.StrType) && encoding.IsNothing():
		return object.Nothing, t.TypeError("string argument without an encoding")
	case source.IsA(object.StrType):
		return transcode.Encode(t, source.Str(), options[0], options[1])
	case ops.IsIndex(source):
		return zeros(t, source)
	}
	if _, ok := source.AsBytes(); ok {
		return source, nil
	}
	if !source.Type().Lookup(t.Intern("__buffer__")).IsNothing() {
		view, err := NewView(t, source)
		return object.ValueOf(view), err
	}
	if !ops.IsIterable(source) {
		return object.Nothing, t.TypeError("cannot convert '%s' object to %s", source.TypeName(), name)
	}
	return collect(t, source, name == "bytes")
}

func zeros(t *Thread, count Value) (Value, error) {
	size, err := ops.Index(t, count)
	switch {
	case err != nil:
		return object.Nothing, err
	case !size.IsInt():
		return object.Nothing, t.Raise(object.OverflowError, "cannot fit '%s' into an index-sized integer", count.TypeName())
	case size.Int() < 0:
		return object.Nothing, t.ValueError("negative count")
	}
	v, _, err := t.BuildBytes(int(size.Int()))
	return v, err
}

// collect makes bytes of an iterable of ints.
func collect(t *Thread, iterable Value, forBytes bool) (Value, error) {
	b := t.Builder()
	defer b.Discard()
	err := ops.Each(t, iterable, func(item Value) error {
		n, err := ops.ClampedInt(t, item)
		switch {
		case err != nil:
			return err
		case uint(n) > math.MaxUint8 && forBytes:
			return t.ValueError("bytes must be in range(0, 256)")
		case uint(n) > math.MaxUint8:
			return t.ValueError("byte must be in range(0, 256)")
		}
		b.AddByte(byte(n))
		return b.Err()
	})
	if err != nil {
		return object.Nothing, err
	}
	return b.Bytes()
}

// build makes an object of like's base type, and returns its bytes to fill in.
func build(t *Thread, like Value, size int) (Value, []byte, error) {
	if like.Type().Layout == object.BytesType {
		return t.BuildBytes(size)
	}
	if err := t.Reserve(size); err != nil {
		return object.Nothing, nil, err
	}
	data := make([]byte, size)
	return textual.NewByteArray(t, data), data, nil
}

func concat(t *Thread, self, other Value) (Value, error) {
	head, _ := self.AsBytes()
	tail, ok := other.AsBytes()
	if !ok {
		return object.NotImplemented, nil
	}
	v, data, err := build(t, self, len(head)+len(tail))
	copy(data[copy(data, head):], tail)
	return v, err
}

func translate(t *Thread, self, tableValue Value, unwanted []byte) (Value, error) {
	table, ok := tableValue.AsBytes()
	switch {
	case !ok && !tableValue.IsNone():
		return object.Nothing, t.TypeError("a bytes-like object is required, not '%s'", tableValue.TypeName())
	case ok && len(table) != 256:
		return object.Nothing, t.ValueError("translation table must be 256 characters long")
	}
	var dropped [256]bool
	for _, c := range unwanted {
		dropped[c] = true
	}
	source, _ := self.AsBytes()
	size := 0
	for _, c := range source {
		if !dropped[c] {
			size++
		}
	}
	v, data, err := build(t, self, size)
	if err != nil {
		return object.Nothing, err
	}
	data = data[:0]
	for _, c := range source {
		if !dropped[c] {
			if ok {
				c = table[c]
			}
			data = append(data, c)
		}
	}
	return v, t.Spend((len(source) + len(unwanted)) >> 3)
}

func makeTable(t *Thread, from, to []byte) (Value, error) {
	if len(from) != len(to) {
		return object.Nothing, t.ValueError("maketrans arguments must have same length")
	}
	v, table, err := t.BuildBytes(256)
	if err != nil {
		return object.Nothing, err
	}
	for i := range table {
		table[i] = byte(i)
	}
	for i, c := range from {
		table[c] = to[i]
	}
	return v, t.Spend(len(from) >> 3)
}

type iterator struct {
	object.Header
	source Value // nothing once exhausted
	at     int
}

var (
	bytesIteratorType     = object.DeclareIterator[iterator]("bytes_iterator", 0)
	byteArrayIteratorType = object.DeclareIterator[iterator]("bytearray_iterator", 0)
)

func iterate(t *Thread, self Value) (*iterator, error) {
	cls := byteArrayIteratorType
	if self.Type().Layout == object.BytesType {
		cls = bytesIteratorType
	}
	it := object.New[iterator](t, cls)
	it.source = self
	return it, nil
}

func (it *iterator) rest() string {
	var data string
	switch {
	case it.source.IsNothing():
	case it.source.Kind() == object.KindBytes:
		data = it.source.Bytes().S
	default:
		data, _ = it.source.PeekBytes()
	}
	return data[min(it.at, len(data)):]
}

func (it *iterator) Next(*Thread) (Value, error) {
	rest := it.rest()
	if rest == "" {
		it.source = object.Nothing
		return object.Nothing, nil
	}
	it.at++
	return object.Int(rest[0]), nil
}

func (it *iterator) Trace(w *object.Walker) { w.Add(it.source) }

func (*iterator) Members() []def.Member {
	return []def.Member{
		def.Func1("__length_hint__(self, /)", func(_ *Thread, it *iterator) (int, error) { return len(it.rest()), nil }),
		def.Func1("__reduce__(self, /)", func(t *Thread, it *iterator) (Value, error) {
			iter := t.Builtins.GetName(t, "iter").OrNone()
			if it.source.IsNothing() {
				return t.Tuple(iter, t.Tuple(t.Tuple())), nil
			}
			return t.Tuple(iter, t.Tuple(it.source), object.Int(it.at)), nil
		}),
		def.Proc2("__setstate__(self, state, /)", func(_ *Thread, it *iterator, at int) error {
			it.at = 0
			it.at = min(max(at, 0), len(it.rest()))
			return nil
		}),
	}
}
