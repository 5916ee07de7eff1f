package object

import "unsafe"

// This file has the twin of a frozen dict, which takes its items from the original one by one, as they are looked up.
// Copying stops here: most of an interpreter lies behind the dicts of modules and classes.
//
// A pending dict knows its size, but has no entries, and its index is a marker that sends every search the slow way.
// Whatever needs more than the entry of one key completes it first.
//
// Invariant: no entry ever moves by this, so caches may point at one, and an iterator's position is as in the original.
// It also has as much room as the original, so it grows or closes its gaps at the same key, which a loop can notice.

const pendingIndex = -3

type pendingDict struct {
	marker [1]int32 // first, as the Dict's index points here
	reads  int32
	origin *Dict
	copier *Copier
	// entries is what the dict will have. It is nil until an entry must stay where it is; until then the copier
	// remembers all that there is to know. One that has not been asked for has no key.
	entries []dictEntry
	read    dictEntry // the answer to the last search, while there are no entries
}

func (d *Dict) pending() *pendingDict {
	if len(d.index) != 1 || d.index[0] != pendingIndex {
		return nil
	}
	return (*pendingDict)(unsafe.Pointer(&d.index[0]))
}

// detachDict finishes the current twin, which still has its original's entries and index.
func (c *Copier) detachDict(d *Dict) {
	d.roles = 0
	switch {
	case d.live == 0:
		d.entries, d.index, d.first, d.filled = nil, nil, 0, 0
	case c.Thread != nil && d.flags&flagClassTable == 0: // a collection must see all the keys of a class table
		p := &pendingDict{marker: [1]int32{pendingIndex}, origin: c.current.object.Value().Dict(), copier: c}
		c.Charge(int(unsafe.Sizeof(*p)))
		d.entries, d.index = nil, p.marker[:]
	default:
		entries, outer := make([]dictEntry, len(d.entries), cap(d.entries)), c.current.name
		for at, e := range d.entries {
			if c.current.name = outer; e.key.p != nil && e.key.p.kind == KindStr {
				c.current.name = e.key.value().Str()
			}
			entries[at] = c.entry(e)
		}
		d.adopt(entries)
		c.Charge(d.tableSize())
	}
	if c.Thread != nil && d.flags&flagClassTable != 0 {
		c.Thread.classTables = append(c.Thread.classTables, d)
	}
}

// adopt gives a twin its entries, and an index that counts as no less full than it was.
func (d *Dict) adopt(entries []dictEntry) {
	filled := d.filled
	d.entries = entries
	d.reindex()
	d.filled = max(d.filled, filled)
}

func (c *Copier) entry(e dictEntry) dictEntry {
	return dictEntry{tableKey{c.object(e.key.p), e.key.word}, c.Value(e.value)}
}

// MakeRoom has a dict that is about to be frozen take a few more keys, so that its twins can without being completed.
func (d *Dict) MakeRoom(t *Thread) {
	const spare = 16
	if d.complete(); max(len(d.entries), int(d.filled))+spare > cap(d.entries) {
		d.regrow(d.Len() + spare)
		t.Charge(d.tableSize())
		d.keysMoved(t)
	}
}

// reserve makes the entries.
func (p *pendingDict) reserve() {
	if p.entries == nil {
		p.entries = make([]dictEntry, len(p.origin.entries), cap(p.origin.entries))
		p.copier.Charge(cap(p.entries) * dictEntrySize)
	}
}

// search returns the entry of a key, or nil. It gives up, with sure false, rather than compare in earnest, and once
// the dict has been searched often enough to pay for completing it. With keep, the entry is the dict's own for good.
func (p *pendingDict) search(key tableKey, keep bool) (e *dictEntry, sure bool) {
	const readsPerEntry, leastReads = 16, 256
	if p.reads++; int(p.reads) > readsPerEntry*len(p.origin.entries)+leastReads {
		return nil, false
	}
	at := p.origin.firstWithHash(key.hash())
	if at == undecided {
		return nil, false
	} else if at < 0 {
		for at = len(p.origin.entries); at < len(p.entries); at++ {
			if e := &p.entries[at]; e.key.hash() == key.hash() {
				return e, e.answers(key)
			}
		}
		return nil, true
	}
	if keep {
		p.reserve()
	}
	if e = &p.read; p.entries != nil {
		e = &p.entries[at]
	}
	if p.entries == nil || e.key.p == nil {
		*e = p.copier.entry(p.origin.entries[at])
		p.copier.drain()
	}
	return e, e.answers(key)
}

// answers reports whether e, which has the hash of key, plainly has that key. Dict.GetStr may be given a Str with no header.
func (e *dictEntry) answers(key tableKey) bool {
	if key.p.typ == nil {
		return e.holds(Value{p: key.p}.Str())
	}
	return e.key.plainlyMatches(key)
}

// addPending appends an entry for a key that is absent, if d is pending and has room.
func (d *Dict) addPending(e dictEntry) bool {
	p := d.pending()
	if p == nil {
		return false
	}
	if p.reserve(); max(len(p.entries), int(d.filled)) >= cap(p.entries) {
		return false
	}
	p.entries = append(p.entries, e)
	d.filled++
	return true
}

// complete makes d an ordinary dict.
func (d *Dict) complete() {
	if len(d.index) == 1 {
		d.takeTheRest()
	}
}

func (d *Dict) takeTheRest() {
	p := d.pending()
	if p == nil {
		return
	}
	p.reserve()
	for at, e := range p.origin.entries {
		if p.entries[at].key.p == nil {
			p.entries[at] = p.copier.entry(e)
		}
	}
	if d.adopt(p.entries); d.index == nil { // machine code that has seen the marker counts on an index
		d.index, d.filled = make([]int32, 4*maxScanned), 0
		d.linkAll()
	}
	p.copier.Charge(4 * len(d.index))
	p.copier.drain()
}

// eachStr visits the values of the keys that are strs, and that wanted approves of. It takes no other item from a template.
func (d *Dict) eachStr(wanted func(string) bool, visit func(Value)) {
	entries, p := d.entries, d.pending()
	if p != nil && (d.exotic || len(p.entries) > len(p.origin.entries)) { // only an exact str is sure to have its hash
		d.complete()
		entries, p = d.entries, nil
	} else if p != nil {
		entries = p.origin.entries
	}
	for _, e := range entries {
		if name, ok := e.key.value().AsString(); ok && wanted(name) {
			if p != nil {
				e.value = d.GetStr(e.key.value().Str())
			}
			visit(e.value)
		}
	}
}

func (p *pendingDict) trace(w *Walker) {
	w.Bytes(int(unsafe.Sizeof(*p)) + cap(p.entries)*dictEntrySize)
	for _, e := range p.entries {
		w.Add(e.key.value(), e.value)
	}
	if w.frozen != nil {
		w.frozen.addBehind(p)
	}
}
