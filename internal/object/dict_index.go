package object

import (
	"math/bits"
	"slices"
	"unsafe"
)

// This file finds a dict's entries, and keeps its index.

// home spreads a hash over an index of mask+1 places, keeping nearby ints apart but cheap.
func home(hash int64, mask int) int { return int(hash^hash>>homeShift1^hash>>homeShift2) & mask }

const homeShift1, homeShift2 = 17, 41

// find returns the position of key's entry, or -1.
func (d *Dict) find(t *Thread, key Value, hash int64) (int, error) {
	if key.p.kind == KindStr && !d.exotic {
		t.Fuel -= len(key.Str().s) >> 8
		return d.findStr(key.Str()), nil
	}
	at := d.firstWithHash(hash)
	if at == -1 {
		return -1, nil
	}
	if at >= 0 {
		if d.entries[at].key.plainlyMatches(makeKey(key, hash)) {
			return at, nil
		}
	}
	return d.findByComparing(t, key, hash)
}

// undecided is the answer of a quick search that leaves the question to findByComparing.
const undecided = -2

// firstWithHash returns the position of the first entry with that hash, -1 or undecided. No other is likely to have it.
func (d *Dict) firstWithHash(hash int64) int {
	mask := len(d.index) - 1
	if mask < 0 {
		for at := range d.entries {
			if d.entries[at].key.hash() == hash {
				return at
			}
		}
		return -1
	}
	for i, perturb, probes := home(hash, mask), uint64(hash), 0; ; i = (i*5 + int(perturb) + 1) & mask {
		if at := int(d.index[i]) - 1; at == -1 || at >= 0 && d.entries[at].key.hash() == hash {
			return at
		}
		if probes++; probes > maxProbes || mask == 0 {
			return undecided
		}
		perturb >>= 5
	}
}

// atHome returns the entry of key if it is plainly in the first place to look, and otherwise nil.
func (d *Dict) atHome(key tableKey) *dictEntry {
	if len(d.index) == 0 {
		for at := range d.entries {
			if e := &d.entries[at]; e.key == key {
				return e
			}
		}
	} else if at := d.index[home(int64(key.word), len(d.index)-1)]; at > 0 { // the word is nearly always the hash
		if e := &d.entries[at-1]; e.key == key || e.key.word == key.word && (samePair(e.key.p, key.p) || plainlyEqual(e.key.p, key.p)) {
			return e
		}
	}
	return nil
}

// FindItems returns where the value is for the tuple of items, which have that PlainHash, or nil. It
// gives up, with sure false, rather than compare in earnest.
func (d *Dict) FindItems(items []Value, hash int64) (value *Value, sure bool) {
	at := d.firstWithHash(hash)
	if at < 0 {
		return nil, at != undecided
	}
	e := &d.entries[at]
	return &e.value, e.key.p != nil && plainlyHolds(e.key.value(), items)
}

// findByComparing is find for keys whose comparison may run Python code, which may change the dict.
func (d *Dict) findByComparing(t *Thread, key Value, hash int64) (int, error) {
	d.complete()
restart:
	if c := d.collisions(); c != nil {
		at, err := c.find(t, key, hash)
		if err != nil {
			return -1, err
		}
		if at == changedMeanwhile || d.collisions() != c {
			goto restart
		}
		return at, nil
	}
	version := d.version
	mask, perturb := len(d.index)-1, uint64(hash)
	for i, probes := home(hash, mask), 0; ; probes++ {
		if probes > maxProbes && d.indexCollisions() {
			t.Charge(d.collisions().size())
			goto restart
		}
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
		if e := &d.entries[at]; e.key.value() == key {
			return at, nil
		} else if e.key.p != nil && e.key.hash() == hash {
			equal, err := t.Equal(e.key.value(), key)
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
	d.complete()
	e := d.strEntry(key, true)
	if e == nil {
		return -1
	}
	return int(uintptr(unsafe.Pointer(e))-uintptr(unsafe.Pointer(unsafe.SliceData(d.entries)))) / dictEntrySize
}

// strEntry is findStr for the entry itself, or nil. Without keep, the caller only reads it, and at once.
func (d *Dict) strEntry(key *Str, keep bool) *dictEntry {
	hash := key.Hash()
	if d.index == nil {
		for at := range d.entries {
			if e := &d.entries[at]; e.key.word == uint64(hash) && e.holds(key) {
				return e
			}
		}
		return nil
	}
	mask, perturb := len(d.index)-1, uint64(hash)
	for i, probes := home(hash, mask), 0; ; i = (i*5 + int(perturb) + 1) & mask {
		at := int(d.index[i]) - 1
		if at == -1 {
			return nil
		}
		if at >= 0 {
			if e := &d.entries[at]; e.key.word == uint64(hash) && e.holds(key) {
				return e
			}
		}
		if probes++; mask == 0 || probes > maxProbes && d.indexCollisions() {
			return d.strEntryByMarker(key, keep)
		}
		perturb >>= 5
	}
}

// strEntryByMarker is strEntry for a dict that is pending, or whose keys collide.
func (d *Dict) strEntryByMarker(key *Str, keep bool) *dictEntry {
	if p := d.pending(); p != nil {
		if e, sure := p.search(tableKey{&key.Header, uint64(key.Hash())}, keep); sure {
			return e
		}
		d.complete()
		return d.strEntry(key, keep)
	}
	if at := d.collisions().findStr(key); at >= 0 {
		return &d.entries[at]
	}
	return nil
}

func (e *dictEntry) holds(key *Str) bool {
	p := e.key.p
	return p == &key.Header || p != nil && (p.kind == KindStr || p.typ.Layout == StrType) && Value{p: p}.Str().s == key.s
}

// collisions returns the index of a dict whose keys collide, or nil. So that other dicts pay no field
// for it, d.index is then its marker: one place, which sends every search the slow way.
func (d *Dict) collisions() *collisionIndex {
	if len(d.index) != 1 || d.index[0] != collidingIndex {
		return nil
	}
	return (*collisionIndex)(unsafe.Pointer(&d.index[0]))
}

// indexCollisions stops the dict from probing until it is next rebuilt, and reports whether it could.
func (d *Dict) indexCollisions() bool {
	if d.flags&flagShared != 0 {
		return false
	}
	c := newCollisionIndex(cap(d.entries))
	for at, e := range d.entries {
		if e.key.p != nil {
			c.add(at, e.key.value(), e.key.hash())
		}
	}
	d.index = c.marker[:]
	return true
}

// linkAtHome is link if the first place to look is free, and reports whether it was. It is inlined.
func (d *Dict) linkAtHome(hash int64, at int) bool {
	place := &d.index[home(hash, len(d.index)-1)]
	if *place != 0 {
		return false
	}
	*place = int32(at + 1)
	d.filled++
	return true
}

// link enters a position in the index, and returns how many places were taken on its way.
func (d *Dict) link(at int) (probes int) {
	e := &d.entries[at]
	d.filled++
	hash := e.key.hash()
	mask, perturb := len(d.index)-1, uint64(hash)
	i := home(hash, mask)
	for ; d.index[i] != 0; probes++ {
		if mask == 0 {
			d.collisions().add(at, e.key.value(), e.key.hash())
			return 0
		}
		if probes > maxProbes && d.indexCollisions() {
			return probes
		}
		perturb >>= 5
		i = (i*5 + int(perturb) + 1) & mask
	}
	d.index[i] = int32(at + 1)
	return probes
}

func (d *Dict) resize(capacity int) { d.rebuild(0, capacity) }

// regrow is resize for a full dict. A few gaps are kept, as closing them would end the loops over it.
func (d *Dict) regrow(capacity int) {
	gaps := len(d.entries) - d.Len()
	if gaps == 0 || gaps > max(2, d.Len()/8) {
		d.resize(capacity)
		return
	}
	entries := append(make([]dictEntry, 0, capacity+gaps), d.entries...)
	d.dropEntries()
	d.entries = entries
	d.reindex()
}

// compact closes the gaps of a dict in which keys come and go, in the memory that it has.
func (d *Dict) compact() {
	d.noteClosingGaps()
	d.entries = slices.DeleteFunc(d.entries, func(e dictEntry) bool { return e.key.p == nil })
	d.first, d.filled = 0, 0
	if d.collisions() != nil {
		d.reindex()
	} else if d.index != nil {
		clear(d.index)
		d.linkAll()
	}
}

// noteClosingGaps is noteMove, unless every gap comes after the last live entry.
func (d *Dict) noteClosingGaps() {
	if slices.ContainsFunc(d.entries[d.live:], func(e dictEntry) bool { return e.key.p != nil }) {
		d.noteMove()
	}
}

// linkAll fills an empty index.
func (d *Dict) linkAll() {
	for at := int(d.first); at < len(d.entries); at++ {
		if e := &d.entries[at]; e.key.p != nil && !d.linkAtHome(e.key.hash(), at) {
			if d.link(at); d.collisions() != nil { // which has them all
				return
			}
		}
	}
}

// rebuild moves the live entries to a new array, after gap deleted ones.
func (d *Dict) rebuild(gap, capacity int) {
	if gap > 0 {
		d.noteMove()
	}
	entries := make([]dictEntry, gap, capacity)
	if int(d.live) == len(d.entries) {
		entries = append(entries, d.entries...)
	} else {
		d.noteClosingGaps()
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

// reindex makes the index afresh.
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
