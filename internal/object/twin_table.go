package object

import "unsafe"

// A twinTable finds a twin by the address of its original, which Go's heap never changes. A Go map would cost a
// small copy an eighth of its time, mostly in growing. The addresses decide no order.
type twinTable struct {
	pairs  []twinPair
	places []int32 // open addressing, at most half full: 0 is free, else the position of a pair + 1
}

type twinPair struct{ original, twin unsafe.Pointer }

// newTwinTable makes one with room for a power of two.
func newTwinTable(room int) twinTable {
	return twinTable{make([]twinPair, 0, room), make([]int32, 2*room)}
}

// place returns where an original is, or would go.
func (table *twinTable) place(original unsafe.Pointer) *int32 {
	mask := uint64(len(table.places) - 1)
	for i := uint64(uintptr(original)) * 0x9e3779b97f4a7c15 >> 32; ; i++ {
		if p := &table.places[i&mask]; *p == 0 || table.pairs[*p-1].original == original {
			return p
		}
	}
}

// find returns the twin, or nil.
func (table *twinTable) find(original unsafe.Pointer) unsafe.Pointer {
	if at := *table.place(original); at != 0 {
		return table.pairs[at-1].twin
	}
	return nil
}

// add records the twin of an original that has none.
func (table *twinTable) add(original, twin unsafe.Pointer) {
	if 2*len(table.pairs) == len(table.places) {
		table.places = make([]int32, 2*len(table.places))
		for at, pair := range table.pairs {
			*table.place(pair.original) = int32(at + 1)
		}
	}
	table.pairs = append(table.pairs, twinPair{original, twin})
	*table.place(original) = int32(len(table.pairs))
}

func (table *twinTable) size() int {
	return cap(table.pairs)*int(unsafe.Sizeof(twinPair{})) + 4*len(table.places)
}
