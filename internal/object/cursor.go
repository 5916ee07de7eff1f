package object

import (
	"math"
	"unsafe"
)

// A range cursor is the unboxed iterator of a range, for the VM's loops. Its word has the next item
// in the upper half and the first that is past the end in the lower. Its tag has the step for an id.
var (
	risingTag  = Header{typ: ObjectType, kind: KindRangeCursor, flags: flagShared, id: 1}
	fallingTag = Header{typ: ObjectType, kind: KindRangeCursor, flags: flagShared, id: math.MaxUint32}
)

// RangeCursor returns the cursor of range(start, stop, step), or nothing if that is too wide for one.
func (t *Thread) RangeCursor(start, stop, step int64) Value {
	const half = 1 << 30 // so that a step past the end still fits in 32 bits
	if uint64((start+half)|(stop+half)|(step+half)) >= 2*half || step == 0 {
		return Value{}
	}
	tag := &risingTag
	if step > 0 {
		stop = max(start, stop)
	} else {
		tag, stop = &fallingTag, min(start, stop)
	}
	if step != 1 && step != -1 {
		if over := (stop - start) % step; over != 0 {
			stop += step - over
		}
		t.Charge(int(unsafe.Sizeof(*tag)))
		tag = &Header{typ: ObjectType, kind: KindRangeCursor, flags: flagShared, id: uint32(step)}
	}
	return Value{tag, uint64(start)<<32 | uint64(uint32(stop))}
}

// IsRangeCursor reports whether v came from RangeCursor.
func (v Value) IsRangeCursor() bool { return v.p.kind == KindRangeCursor }

// RangeStride returns what to add to the word of a range cursor to advance it.
func (v Value) RangeStride() uint64 { return uint64(v.p.id) << 32 }

// DictPart says what a view or an iterator gives of each item.
type DictPart uint8

// The parts.
const (
	DictKeys DictPart = iota
	DictValues
	DictItems
)

// A dict cursor is the dict itself. From the top, its word has one more than its DictPart, and then
// the dict's size at the start, the items left and the position.
const (
	dictSizeBits     = 20
	dictPositionBits = 22
	dictSizeMask     = 1<<dictSizeBits - 1
)

// Cursor returns the unboxed iterator over a part of d, for the VM's loops, or nothing if d is
// too large or of a subclass.
func (d *Dict) Cursor(part DictPart) Value {
	if d.kind != KindDict || len(d.entries) >= dictSizeMask/2 {
		return Value{}
	}
	size := uint64(d.live)
	return Value{&d.Header, uint64(part+1)<<62 | (size<<dictSizeBits|size)<<dictPositionBits}
}

// NextOfDict advances a dict cursor. The key is nothing at the end.
func (t *Thread) NextOfDict(cursor *Value) (key, value Value, part DictPart, err error) {
	d, word := cursor.Dict(), cursor.n
	if word>>(dictPositionBits+dictSizeBits)&dictSizeMask != uint64(d.live) {
		return key, value, part, t.DictResized()
	}
	at := int(word & (1<<dictPositionBits - 1))
	key, value, next := d.Next(at)
	if key.p != nil && (word>>dictPositionBits&dictSizeMask == 0 || next >= 1<<dictPositionBits) {
		return Value{}, value, part, t.DictRekeyed()
	}
	cursor.n += uint64(next-at) - 1<<dictPositionBits
	return key, value, DictPart(word>>62 - 1), nil
}

// DictItem returns that part of an item.
func (t *Thread) DictItem(key, value Value, part DictPart) Value {
	switch part {
	case DictKeys:
		return key
	case DictValues:
		return value
	}
	return t.Pair(key, value)
}

// DictResized is the error for a dict that grew or shrank under an iterator.
func (t *Thread) DictResized() error {
	return t.Raise(RuntimeError, "dictionary changed size during iteration")
}

// DictRekeyed is the error for a dict that gives an iterator more keys than it had.
func (t *Thread) DictRekeyed() error {
	return t.Raise(RuntimeError, "dictionary keys changed during iteration")
}
