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
