package object

import (
	"unsafe"
	"weak"
)

// A List has no field for free places before its items. Instead a Thread remembers them for one
// list: the last to have had many items in a row put in front.
type frontRoom struct {
	array weak.Pointer[Value]
	size  int // of array
	// The list whose items were moved last, and how many times in a row.
	moved  weak.Pointer[List]
	streak int
}

const (
	minFrontRoomList = 256 // a shorter list just moves its items
	frontRoomStreak  = 8
)

// Prepend puts v before the first item, and reports whether it did; if not, the caller must move the items.
func (l *List) Prepend(t *Thread, v Value) (bool, error) {
	size, room := len(l.Items), &t.frontRoom
	if size < minFrontRoomList {
		return false, nil
	}
	if start := room.array.Value(); start != nil {
		array := unsafe.Slice(start, room.size)
		if free := room.size - cap(l.Items); free > 0 && &array[free] == &l.Items[0] {
			l.Items = array[free-1 : free+size]
			l.Items[0] = v
			return true, nil
		}
	}
	if room.moved.Value() != l {
		room.moved, room.streak = weak.Make(l), 0
	}
	if room.streak++; room.streak < frontRoomStreak {
		return false, nil
	}
	free, spare := size/2, min(cap(l.Items)-size, size/2)
	if err := t.ReserveValues(free + size + spare); err != nil {
		return false, err
	}
	array := make([]Value, free+size+spare)
	copy(array[free:], l.Items)
	array[free-1], l.Items = v, array[free-1:free+size]
	room.array, room.size, room.streak = weak.Make(&array[0]), len(array), 0
	return true, t.Spend(size >> 5)
}
