package object

import (
	"math/big"
	"unsafe"
)

// Tuple is a tuple. Its Items never change once a script can see it.
type Tuple struct {
	Header
	Items []Value
	hash  int64 // 0 until known; it fills what Go's size classes would waste
}

// List is a list. Whoever shortens Items clears the part cut off.
type List struct {
	Header
	Items []Value
}

const sequenceSize = int(unsafe.Sizeof(List{}))

// EmptyTuple is ().
var EmptyTuple = NewShared[Tuple](TupleType)

// NewTuple makes a tuple of n items, which the caller fills in. A script-chosen n is reserved first.
func (t *Thread) NewTuple(n int) *Tuple {
	if n == 0 {
		return EmptyTuple
	}
	t.Charge(sequenceSize + n*ValueSize)
	var p *Tuple
	if n <= maxInline {
		p = (*Tuple)(allocations[TupleHead][n].allocate())
		p.Items = trailer(p, n)
	} else {
		p = &Tuple{Items: make([]Value, n)}
	}
	p.typ, p.kind = TupleType, KindTuple
	return p
}

// Tuple makes a tuple from a copy of items.
func (t *Thread) Tuple(items ...Value) Value {
	switch len(items) {
	case 1:
		t.Charge(sequenceSize + ValueSize)
		p := new(trailed[Tuple, [1]Value])
		p.head.typ, p.head.kind, p.head.Items, p.tail[0] = TupleType, KindTuple, p.tail[:], items[0]
		return Value{p: &p.head.Header}
	case 2:
		return t.Pair(items[0], items[1])
	case 3:
		t.Charge(sequenceSize + 3*ValueSize)
		p := new(trailed[Tuple, [3]Value])
		p.head.typ, p.head.kind, p.head.Items = TupleType, KindTuple, p.tail[:]
		p.tail[0], p.tail[1], p.tail[2] = items[0], items[1], items[2]
		return Value{p: &p.head.Header}
	}
	p := t.NewTuple(len(items))
	CopyValues(p.Items, items)
	return p.Value()
}

// FinalTuple is Tuple for a caller that will not replace an item. A short tuple of unboxed values can
// then be a leaf: see allocLeaf.
func (t *Thread) FinalTuple(items []Value) Value {
	if len(items) == 0 || len(items) > maxInline {
		return t.Tuple(items...)
	}
	for _, item := range items {
		if item.p.kind-KindNone > KindFloat-KindNone {
			return t.Tuple(items...)
		}
	}
	t.Charge(sequenceSize + len(items)*ValueSize)
	p := (*Tuple)(allocLeaf(int(unsafe.Sizeof(Tuple{})) + len(items)*ValueSize))
	p.typ, p.kind, p.Items = TupleType, KindTuple, trailer(p, len(items))
	CopyValues(p.Items, items)
	return Value{p: &p.Header}
}

// TupleOf makes the instance of cls, a subclass of tuple, that has the items of p.
func (t *Thread) TupleOf(cls *Type, p *Tuple) *Tuple {
	if hasInlineItems(cls, len(p.Items)) {
		return t.RecordOf(cls, p.Items)
	}
	out := New[Tuple](t, cls)
	out.Items = p.Items
	return out
}

func hasInlineItems(cls *Type, n int) bool {
	return n <= maxInline && cls.Flags&(HasDict|HasSlots|Finalizes) == 0 && cls.Layout == TupleType
}

// RecordOf is TupleOf for a copy of items.
func (t *Thread) RecordOf(cls *Type, items []Value) *Tuple {
	n := len(items)
	if !hasInlineItems(cls, n) {
		return t.TupleOf(cls, t.Tuple(items...).Tuple())
	}
	t.Charge(sequenceSize + n*ValueSize)
	out := (*Tuple)(allocations[TupleHead][n].allocate())
	out.typ, out.kind, out.Items = cls, cls.instanceKind, trailer(out, n)
	CopyValues(out.Items, items)
	return out
}

// Pair makes a tuple of two, which is by far the most common size.
func (t *Thread) Pair(a, b Value) Value {
	t.Charge(sequenceSize + 2*ValueSize)
	p := new(trailed[Tuple, [2]Value])
	p.head.typ, p.head.kind, p.head.Items, p.tail[0], p.tail[1] = TupleType, KindTuple, p.tail[:], a, b
	return Value{p: &p.head.Header}
}

// NewList makes a list of n items, which the caller fills in. A script-chosen n is reserved first.
func (t *Thread) NewList(n int) *List {
	t.Charge(sequenceSize + n*ValueSize)
	var p *List
	if n <= maxInline {
		p = (*List)(allocations[ListHead][n].allocate())
		p.Items = trailer(p, n)
	} else {
		p = &List{Items: make([]Value, n)}
	}
	p.typ, p.kind = ListType, KindList
	return p
}

// NewListWithRoom makes an empty list that has room for n items. A script-chosen n is reserved first.
func (t *Thread) NewListWithRoom(n int) *List {
	l := t.NewList(n)
	l.Items = l.Items[:0]
	return l
}

// List makes a list from a copy of items.
func (t *Thread) List(items ...Value) Value {
	if len(items) == 2 {
		t.Charge(sequenceSize + 2*ValueSize)
		p := new(trailed[List, [2]Value])
		p.head.typ, p.head.kind, p.head.Items, p.tail[0], p.tail[1] = ListType, KindList, p.tail[:], items[0], items[1]
		return Value{p: &p.head.Header}
	}
	p := t.NewList(len(items))
	CopyValues(p.Items, items)
	return p.Value()
}

// CopyValues is copy without its call, for the few items that most sequences have.
func CopyValues(to, from []Value) {
	if len(from) > 4 {
		copy(to, from)
		return
	}
	for i, v := range from { //nolint:staticcheck // copy calls the runtime
		to[i] = v
	}
}

// Append adds v at the end.
func (l *List) Append(t *Thread, v Value) error {
	if len(l.Items) == cap(l.Items) {
		if err := l.Grow(t, 1); err != nil {
			return err
		}
	}
	l.Items = append(l.Items, v)
	return nil
}

// Grow makes room for n more items. Read Items again afterwards.
func (l *List) Grow(t *Thread, n int) error {
	size := len(l.Items)
	if uint(n) <= uint(cap(l.Items)-size) {
		return nil
	}
	if size+n <= 8 && n > 0 && n <= 8 {
		var items []Value
		if size == 0 && n <= 4 {
			items = new([4]Value)[:0]
		} else {
			items = new([8]Value)[:size]
		}
		t.Charge(cap(items) * ValueSize)
		for i, v := range l.Items { // the old array may be part of the list's own allocation
			items[i], l.Items[i] = v, Value{}
		}
		l.Items = items
		return nil
	}
	if uint(n) > impossibleSize {
		return t.NewException(MemoryError)
	}
	capacity := max(size+n, 2*size, 8)
	if size > 1<<14 {
		capacity = t.Roomier(size+n, size+size/2, ValueSize)
	}
	if err := t.ReserveGrowth(cap(l.Items)*ValueSize, capacity*ValueSize); err != nil {
		return err
	}
	old := l.Items
	if l.Items = append(make([]Value, 0, capacity), old...); size <= maxInline {
		for i := size - 1; i >= 0; i-- { // the old array may be part of the list's own allocation
			old[i] = Value{}
		}
	}
	return nil
}

// Trace implements Traced.
func (p *Tuple) Trace(w *Walker) { w.Slice(p.Items) }

// Trace implements Traced.
func (l *List) Trace(w *Walker) { w.Slice(l.Items) }

// Bytes is a bytes object.
type Bytes struct {
	Header
	S string
}

// Bytes makes a bytes object that keeps s, which must not be part of a much longer string.
func (t *Thread) Bytes(s string) Value {
	b := New[Bytes](t, BytesType)
	b.S = s
	t.Charge(len(s))
	return b.Value()
}

// Trace implements Traced.
func (b *Bytes) Trace(w *Walker) { w.Bytes(len(b.S)) }

// ByteArray is a bytearray.
type ByteArray struct {
	Header
	B []byte
}

// Trace implements Traced.
func (b *ByteArray) Trace(w *Walker) { w.Bytes(cap(b.B)) }

// Buffer is a native object, other than bytes and bytearray, that offers its contents as bytes.
type Buffer interface{ Contents() []byte }

// AsBytes returns the contents of a bytes-like object without copying. The caller must not write to
// them, nor keep them while Python code runs.
func (v Value) AsBytes() ([]byte, bool) {
	if b, ok := As[Bytes](v); ok {
		return unsafe.Slice(unsafe.StringData(b.S), len(b.S)), true
	}
	if b, ok := As[ByteArray](v); ok {
		return b.B, true
	}
	if b, ok := v.Native().(Buffer); ok {
		return b.Contents(), true
	}
	return nil, false
}

// PeekBytes is AsBytes as a string, which changes if the object does.
func (v Value) PeekBytes() (string, bool) {
	b, ok := v.AsBytes()
	return unsafe.String(unsafe.SliceData(b), len(b)), ok
}

// BuildBytes reserves and makes a bytes object of size bytes, and returns them to fill in before it is used.
func (t *Thread) BuildBytes(size int) (Value, []byte, error) {
	if err := t.Reserve(size); err != nil {
		return Value{}, nil, err
	}
	v, data := t.allocBytes(size)
	return v, data, nil
}

// CopyBytes makes a bytes object from a copy of s.
func (t *Thread) CopyBytes(s string) Value {
	t.Charge(len(s))
	v, data := t.allocBytes(len(s))
	copy(data, s)
	return v
}

func (t *Thread) allocBytes(size int) (Value, []byte) {
	if size == 0 {
		return t.Bytes(""), nil
	}
	const head = int(unsafe.Sizeof(Bytes{}))
	t.Charge(head)
	b := (*Bytes)(allocLeaf(head + size))
	data := (*byte)(unsafe.Add(unsafe.Pointer(b), head))
	b.typ, b.kind, b.S = BytesType, KindBytes, unsafe.String(data, size)
	return b.Value(), unsafe.Slice(data, size)
}

// Native returns the pointer to v's Go struct, to test it for an interface; nil if v is unboxed.
func (v Value) Native() any {
	if v.p == nil || v.p.typ.token == nil {
		return nil
	}
	native := v.p.typ.token
	(*[2]unsafe.Pointer)(unsafe.Pointer(&native))[1] = unsafe.Pointer(v.p) // the interface's data word
	return native
}

// Range is a range. If Big is set, the other fields are unused.
type Range struct {
	Header
	Start, Stop, Step, Len int64
	Big                    *BigRange `copy:"share"`
}

// BigRange is a range with a bound or a length past 64 bits.
type BigRange struct{ Start, Stop, Step, Len *big.Int }

// Trace implements Traced.
func (r *Range) Trace(w *Walker) {
	if b := r.Big; b != nil {
		w.Bytes((b.Start.BitLen() + b.Stop.BitLen() + b.Step.BitLen() + b.Len.BitLen()) / 8)
	}
}

// Slice is a slice object.
type Slice struct {
	Header
	Start, Stop, Step Value
}

// Slice makes a slice object.
func (t *Thread) Slice(start, stop, step Value) Value {
	s := New[Slice](t, SliceType)
	s.Start, s.Stop, s.Step = start, stop, step
	return s.Value()
}

// Trace implements Traced.
func (s *Slice) Trace(w *Walker) { w.Add(s.Start, s.Stop, s.Step) }
