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

// A loop over a dict or a set keeps a position, which is worthless once the keys move: it would skip
// some. So a table counts its moves, and a loop raises if the count changes. The count is in the
// upper bits of Header.room. The lowest says that a loop has begun since the last move; other moves
// are not counted, so the count cannot come round again under one loop unless 128 others begin.

// WatchMoves returns Moves, for a loop that is beginning.
func (d *Dict) WatchMoves() uint8 { return d.watchMoves() }

// Moves changes when the keys change their positions.
func (d *Dict) Moves() uint8 { return d.moves() }

// watchMoves serves sets too. An exported method of Header would be compiled again for every native struct.
func (h *Header) watchMoves() uint8 {
	if h.flags&flagShared == 0 {
		h.room |= 1
	}
	return h.moves()
}

func (h *Header) moves() uint8 { return h.room >> 1 }

func (h *Header) noteMove() { h.room += h.room & 1 }

// A dict cursor is the dict itself. From the top, its word has one more than its DictPart, the dict's
// Moves and size at the start, the gaps passed, and the position. The items seen are the difference
// of the last two.
const (
	dictMovesBits    = 7
	dictSizeBits     = 20
	dictGapBits      = 14
	dictPositionBits = 21
	dictStampShift   = dictGapBits + dictPositionBits
	dictSizeMask     = 1<<dictSizeBits - 1
)

// Cursor returns the unboxed iterator over a part of d, for the VM's loops, or nothing if d is
// too large or of a subclass.
func (d *Dict) Cursor(part DictPart) Value {
	d.complete()
	if d.kind != KindDict || len(d.entries) >= dictSizeMask/2 || len(d.entries)-d.Len() >= 1<<dictGapBits/2 {
		return Value{}
	}
	stamp := uint64(d.WatchMoves())<<dictSizeBits | uint64(d.live)
	return Value{&d.Header, uint64(part+1)<<62 | stamp<<dictStampShift}
}

// NextOfDict advances a dict cursor. The key is nothing at the end.
func (t *Thread) NextOfDict(cursor *Value) (key, value Value, part DictPart, err error) {
	d, word := cursor.Dict(), cursor.n
	stamp, at := word>>dictStampShift, int(word&(1<<dictPositionBits-1))
	// Nearly always, nothing has changed and no entry is deleted.
	if stamp&(1<<(dictMovesBits+dictSizeBits)-1) == uint64(d.Moves())<<dictSizeBits|uint64(d.live) && d.Len() == len(d.entries) && at < len(d.entries) {
		cursor.n++
		return d.entries[at].key.value(), d.entries[at].value, DictPart(word>>62 - 1), nil
	}
	if stamp&dictSizeMask != uint64(d.live) {
		return key, value, part, t.DictResized()
	}
	gaps := int(word >> dictPositionBits & (1<<dictGapBits - 1))
	left, moved := at-gaps < d.Len(), uint8(stamp>>dictSizeBits)&(1<<dictMovesBits-1) != d.Moves()
	key, value, next := d.Next(at)
	passed := next - at - 1
	if left && moved || key.p != nil && (!left || gaps+passed >= 1<<dictGapBits) {
		return Value{}, value, part, t.DictRekeyed()
	}
	if key.p != nil {
		cursor.n += uint64(passed)<<dictPositionBits + uint64(next-at)
	}
	return key, value, DictPart(word>>62 - 1), nil
}

// A set cursor is a word: the position in its lower half, and above that the set's stamp at the start.
const setSizeBits = 25

func (s *Set) stamp() uint32 { return uint32(s.live+1) ^ uint32(s.moves())<<setSizeBits }

// Cursor returns the word that NextOfSet starts from.
func (s *Set) Cursor() uint64 {
	s.watchMoves()
	return uint64(s.stamp()) << 32
}

// NextOfSet advances a set cursor, and returns nothing at the end.
func (t *Thread) NextOfSet(s *Set, cursor *uint64) (Value, error) {
	if change := s.stamp() ^ uint32(*cursor>>32); change&(1<<setSizeBits-1) != 0 {
		return Value{}, t.Raise(RuntimeError, "Set changed size during iteration")
	} else if change != 0 {
		if uint32(*cursor) != 0 {
			return Value{}, t.Raise(RuntimeError, "Set changed during iteration")
		}
		*cursor = s.Cursor() // no key can have moved behind a cursor that has not started
	}
	from := int(uint32(*cursor))
	v, next := s.nextKey(from)
	t.Fuel -= (next - from) >> 4
	*cursor += uint64(next - from)
	return v, nil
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

// DictRekeyed is the error for a dict that gives an iterator more keys than it had, or moves them under it.
func (t *Thread) DictRekeyed() error {
	return t.Raise(RuntimeError, "dictionary keys changed during iteration")
}
