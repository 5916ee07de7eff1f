package object

import "unsafe"

// This file has the twin of a frozen dict, which takes its items from the original one by one, as they are looked up.
// Copying stops here: most of an interpreter lies behind the dicts of modules and classes.
//
// A pending dict knows its size, but has no entries, and its index is a marker that sends every search the slow way.
// Whatever needs more than the entry of one key completes it first.
//
// Invariant: no entry ever moves by this, so caches may point at one, and an iterator's position is as in the original.

const (
	pendingIndex = -3
	// spareEntries is how many keys can be added before the dict must be completed. It also gives every completed dict
	// an index, on which machine code relies if it has seen the marker.
	spareEntries = maxScanned
)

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
		entries, outer := make([]dictEntry, len(d.entries)), c.current.name
		for at, e := range d.entries {
			if c.current.name = outer; e.key.p != nil && e.key.p.kind == KindStr {
				c.current.name = e.key.value().Str()
			}
			entries[at] = c.entry(e)
		}
		d.entries = entries
		d.reindex()
		c.Charge(d.tableSize())
	}
	if c.Thread != nil && d.flags&flagClassTable != 0 {
		c.Thread.classTables = append(c.Thread.classTables, d)
	}
}

func (c *Copier) entry(e dictEntry) dictEntry {
	return dictEntry{tableKey{c.object(e.key.p), e.key.word}, c.Value(e.value)}
}

// reserve makes the entries.
func (p *pendingDict) reserve() {
	if p.entries == nil {
		p.entries = make([]dictEntry, len(p.origin.entries), len(p.origin.entries)+spareEntries)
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

// add appends an entry for a key that is absent, if there is room.
func (p *pendingDict) add(e dictEntry) bool {
	if p.reserve(); len(p.entries) == cap(p.entries) {
		return false
	}
	p.entries = append(p.entries, e)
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
	d.entries = p.entries
	d.reindex()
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
