package object

import (
	"math/bits"
	"slices"
)

// This file finds a dict's entries, and keeps its index.

// home spreads a hash over an index of mask+1 places, keeping nearby ints apart but cheap.
func home(hash int64, mask int) int { return int(hash^hash>>17^hash>>41) & mask }

// find returns the position of key's entry, or -1.
func (d *Dict) find(t *Thread, key Value, hash int64) (int, error) {
	if key.p.kind == KindStr && !d.exotic {
		t.Fuel -= len(key.Str().s) >> 8
		return d.findStr(key.Str()), nil
	}
	at := d.firstWithHash(hash)
	if at < 0 {
		return -1, nil
	}
	if found := d.entries[at].key; found == key || found.p != nil && plainlyEqual(found, key) {
		return at, nil
	}
	return d.findByComparing(t, key, hash)
}

// firstWithHash returns the position of the first entry with that hash, or -1. No other is likely to have it.
func (d *Dict) firstWithHash(hash int64) int {
	mask := len(d.index) - 1
	if mask < 0 {
		for at := range d.entries {
			if d.entries[at].hash == hash {
				return at
			}
		}
		return -1
	}
	for i, perturb := home(hash, mask), uint64(hash); ; i = (i*5 + int(perturb) + 1) & mask {
		if at := int(d.index[i]) - 1; at == -1 || at >= 0 && d.entries[at].hash == hash {
			return at
		}
		perturb >>= 5
	}
}

// atHome returns the entry of key if it is plainly in the first place to look, and otherwise nil.
func (d *Dict) atHome(key Value, hash int64) *dictEntry {
	if len(d.index) > 0 {
		if at := d.index[home(hash, len(d.index)-1)]; at > 0 {
			if e := &d.entries[at-1]; e.key == key || e.hash == hash && plainlyEqual(e.key, key) {
				return e
			}
		}
	}
	return nil
}

// FindItems returns where the value is for the tuple of items, which have that PlainHash, or nil. It
// gives up, with sure false, rather than compare in earnest.
func (d *Dict) FindItems(items []Value, hash int64) (value *Value, sure bool) {
	at := d.firstWithHash(hash)
	if at < 0 {
		return nil, true
	}
	e := &d.entries[at]
	return &e.value, e.key.p != nil && plainlyHolds(e.key, items)
}

// findByComparing is find for keys whose comparison may run Python code, which may change the dict.
func (d *Dict) findByComparing(t *Thread, key Value, hash int64) (int, error) {
restart:
	version := d.version
	mask, perturb := len(d.index)-1, uint64(hash)
	for i, probes := home(hash, mask), 0; ; probes++ {
		at := probes
		if mask >= 0 {
			if at = int(d.index[i]) - 1; at == -1 {
				return -1, nil
			}
			perturb >>= 5
			if i = (i*5 + int(perturb) + 1) & mask; at < 0 {
				continue
			}
		} else if at >= len(d.entries) {
			return -1, nil
		}
		if e := &d.entries[at]; e.key == key {
			return at, nil
		} else if e.hash == hash && e.key.p != nil {
			equal, err := t.Equal(e.key, key)
			if err == nil {
				err = t.Spend(1)
			}
			if err != nil {
				return -1, err
			}
			if d.version != version || len(d.index)-1 != mask || at >= len(d.entries) {
				goto restart
			}
			if equal {
				return at, nil
			}
		}
	}
}

// findStr is find among the keys that are strs, running no Python code.
func (d *Dict) findStr(key *Str) int {
	hash := key.Hash()
	if d.index == nil {
		for at := range d.entries {
			if e := &d.entries[at]; e.hash == hash && e.holds(key) {
				return at
			}
		}
		return -1
	}
	mask, perturb := len(d.index)-1, uint64(hash)
	for i := home(hash, mask); ; i = (i*5 + int(perturb) + 1) & mask {
		at := int(d.index[i]) - 1
		if at == -1 {
			return -1
		}
		if at >= 0 {
			if e := &d.entries[at]; e.hash == hash && e.holds(key) {
				return at
			}
		}
		perturb >>= 5
	}
}

func (e *dictEntry) holds(key *Str) bool {
	p := e.key.p
	return p == &key.Header || p != nil && (p.kind == KindStr || p.typ.Layout == StrType) && e.key.Str().s == key.s
}

// link enters a position in the index, and returns how many places were taken on its way.
func (d *Dict) link(hash int64, at int) (probes int) {
	mask, perturb := len(d.index)-1, uint64(hash)
	i := home(hash, mask)
	for ; d.index[i] != 0; probes++ {
		perturb >>= 5
		i = (i*5 + int(perturb) + 1) & mask
	}
	d.index[i] = int32(at + 1)
	d.filled++
	return probes
}

func (d *Dict) resize(capacity int) { d.rebuild(0, capacity) }

// compact closes the gaps of a dict in which keys come and go, in the memory that it has.
func (d *Dict) compact() {
	d.entries = slices.DeleteFunc(d.entries, func(e dictEntry) bool { return e.key.p == nil })
	d.first, d.filled = 0, 0
	clear(d.index)
	if d.index != nil {
		d.linkAll()
	}
}

// linkAll fills an empty index, for entries that are all live from first on.
func (d *Dict) linkAll() {
	for at := int(d.first); at < len(d.entries); at++ {
		d.link(d.entries[at].hash, at)
	}
}

// rebuild moves the live entries to a new array, after gap deleted ones.
func (d *Dict) rebuild(gap, capacity int) {
	entries := make([]dictEntry, gap, capacity)
	if int(d.live) == len(d.entries) {
		entries = append(entries, d.entries...)
	} else {
		for _, e := range d.entries[d.first:] {
			if e.key.p != nil {
				entries = append(entries, e)
			}
		}
	}
	d.dropEntries()
	d.entries, d.first = entries, int32(gap)
	d.reindex()
}

// reindex makes the index afresh, for entries that are all live from first on.
func (d *Dict) reindex() {
	d.index, d.filled = nil, 0
	if capacity := cap(d.entries); capacity > maxScanned {
		d.index = make([]int32, 1<<bits.Len(uint(capacity+min(capacity, 1<<16)+capacity/2))) // sparser while that is cheap
		d.linkAll()
	}
}

// dropEntries empties an array that is being given up, if it may be part of the dict's own allocation.
func (d *Dict) dropEntries() {
	if cap(d.entries) <= maxScanned {
		clear(d.entries)
	}
}
