package object

import "unsafe"

// A twinTable finds a twin by the address of its original, which Go's heap never changes. A Go map would cost a
// small copy an eighth of its time, mostly in growing. The addresses decide no order that a script could see.
type twinTable struct {
	places []twinPlace // open addressing; a power of two, and at most three quarters full
	count  int
}

type twinPlace struct{ original, twin unsafe.Pointer }

// place returns where an original is, or would go.
func (table *twinTable) place(original unsafe.Pointer) *twinPlace {
	mask := uint64(len(table.places) - 1)
	for i := uint64(uintptr(original)) * 0x9e3779b97f4a7c15 >> 32; ; i++ {
		if p := &table.places[i&mask]; p.original == original || p.original == nil {
			return p
		}
	}
}

// find returns the twin, or nil.
func (table *twinTable) find(original unsafe.Pointer) unsafe.Pointer {
	return table.place(original).twin
}

// add records the twin of an original that has none.
func (table *twinTable) add(original, twin unsafe.Pointer) {
	if table.count++; 4*table.count > 3*len(table.places) {
		old := table.places
		table.places = make([]twinPlace, 2*len(old))
		for _, p := range old {
			if p.original != nil {
				*table.place(p.original) = p
			}
		}
	}
	*table.place(original) = twinPlace{original, twin}
}

func (table *twinTable) size() int { return len(table.places) * int(unsafe.Sizeof(twinPlace{})) }
