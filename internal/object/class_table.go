package object

import "slices"

// A class table is a dict that does not keep alive those of its keys that are classes: the collection that
// drops a class takes its entries out. Being a real dict, it is as quick to read as any.

// flagClassTable marks one. A Dict is never a Cell, so the bit is free.
const flagClassTable = flagHost

// NewClassTable makes an empty class table.
func (t *Thread) NewClassTable() *Dict {
	d := t.NewDict()
	d.flags |= flagClassTable
	t.classTables = append(t.classTables, d)
	t.CountCache()
	return d
}

func (d *Dict) traceClassTable(w *Walker) {
	for _, e := range d.entries {
		if e.key.p != nil && e.key.value().Kind() != KindType {
			w.Add(e.key.value())
		}
		w.Add(e.value)
	}
}

// sweepClassTables forgets the tables that w did not reach, and the classes that it did not in the others.
func (t *Thread) sweepClassTables(w *Walker) {
	t.classTables = slices.DeleteFunc(t.classTables, func(d *Dict) bool {
		for at, e := range d.entries {
			if e.key.p != nil && e.key.value().Kind() == KindType && !w.Reached(e.key.value()) {
				d.remove(t, at)
			}
		}
		if !w.Reached(d.Value()) {
			d.flags &^= flagClassTable // Go code may still hold it
		}
		return d.flags&flagClassTable == 0
	})
}
