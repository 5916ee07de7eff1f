package object

import (
	"iter"
	"math/bits"
	"unsafe"
)

// Set is a set or frozenset. It probes and grows as CPython's does, because scripts print sets of
// small ints and expect that order. The zero Set is empty.
type Set struct {
	Header
	table        []setEntry
	filled, live int32
	colliding    *setCollisions `copy:"share"` // nil unless probing went too far
	// memo is a frozenset's hash, 0 while that is unknown. For a set it is where Pop looks first.
	memo int64
}

// setEntry is free if it is zero. One with no key that is not free is deletedEntry.
type setEntry = tableKey

var deletedEntry = setEntry{word: 1}

const (
	linearProbes = 9
	minSetTable  = 8
	setEntrySize = int(unsafe.Sizeof(setEntry{}))
)

// NewSet makes an empty set, with its first table in the same allocation.
func (t *Thread) NewSet() *Set {
	p := new(trailed[Set, [minSetTable]setEntry])
	t.Charge(int(unsafe.Sizeof(*p)))
	p.head.typ, p.head.kind, p.head.table = SetType, KindSet, p.tail[:]
	return &p.head
}

// NewFrozenSet is NewSet for a frozenset, which the caller fills in.
func (t *Thread) NewFrozenSet() *Set {
	s := t.NewSet()
	s.typ, s.kind = FrozenSetType, KindFrozenSet
	return s
}

// FrozenHash returns what KeepHash was given, or 0.
func (s *Set) FrozenHash() int64 { return s.memo }

// KeepHash records the hash of a frozenset.
func (s *Set) KeepHash(hash int64) {
	if s.flags&flagShared == 0 {
		s.memo = hash
	}
}

// Len returns the number of elements.
func (s *Set) Len() int { return int(s.live) }

// find returns the place of key, or else the place to put it.
func (s *Set) find(t *Thread, key Value, hash int64) (at int, found bool, err error) {
	if table := s.table; table != nil { // the first place usually settles it
		at = int(hash) & (len(table) - 1)
		if e := table[at]; e == (setEntry{}) {
			return at, false, nil
		} else if e.word == uint64(hash) && samePair(e.p, key.p) || e.plainlyMatches(makeKey(key, hash)) {
			return at, true, nil
		}
	}
	return s.probe(t, key, hash)
}

// hasAtHome reports whether this very entry is in the first place to look. The word is nearly always the hash.
func (s *Set) hasAtHome(e setEntry) bool {
	return len(s.table) > 0 && s.table[int(e.word)&(len(s.table)-1)] == e
}

// probe is find in full. A comparison may run Python code, which may change the set.
func (s *Set) probe(t *Thread, key Value, hash int64) (at int, found bool, err error) {
restart:
	table := s.table
	if table == nil {
		return -1, false, nil
	}
	if c := s.colliding; c != nil {
		if at, err = c.find(t, key, hash); err == nil && (at == changedMeanwhile || s.colliding != c) {
			goto restart
		}
		return at, at >= 0, err
	}
	mask, perturb, vacancy, sought := len(table)-1, uint64(hash), -1, makeKey(key, hash)
	for i, probes := int(hash)&mask, 0; ; i = (i*5 + 1 + int(perturb)) & mask {
		if probes++; probes > maxProbes && s.flags&flagShared == 0 { // each run of places is one, and so is each comparison
			t.Charge(s.indexCollisions())
			goto restart
		}
		last := i
		if i+linearProbes <= mask {
			last += linearProbes
		}
		for at = i; at <= last; at++ {
			switch e := table[at]; {
			case e == sought:
				return at, true, nil
			case e == setEntry{}:
				if vacancy >= 0 && table[vacancy].p == nil {
					at = vacancy
				}
				return at, false, nil
			case e.p == nil:
				vacancy = at
			case e.hash() != hash:
			case plainlyEqual(e.p, key.p):
				return at, true, nil
			default:
				probes++
				if found, err = t.Equal(e.value(), key); err == nil {
					err = t.Spend(1)
				}
				if err != nil {
					return -1, false, err
				}
				if unsafe.SliceData(s.table) != &table[0] || table[at] != e || s.colliding != nil {
					goto restart
				}
				if found {
					return at, true, nil
				}
			}
		}
		perturb >>= 5
		t.Fuel--
	}
}

// Has reports whether key is an element.
func (s *Set) Has(t *Thread, key Value) (bool, error) {
	hash := knownHash(key)
	if hash == 0 {
		var err error
		if hash, err = t.KeyHash(key, "set element"); err != nil {
			return false, err
		}
	}
	return s.HasHashed(t, key, hash)
}

// HasItems is Has for the tuple of items, which have that PlainHash. It gives up, with sure false, rather
// than compare in earnest or probe far.
func (s *Set) HasItems(items []Value, hash int64) (found, sure bool) {
	e, sure := s.probeNear(hash)
	if e.p == nil {
		return false, sure
	}
	found = plainlyHolds(e.value(), items)
	return found, found
}

// probeNear returns the first entry with that hash among the linear probes. Failing one, it returns
// the zero entry, and absent says whether the whole table has none.
func (s *Set) probeNear(hash int64) (e setEntry, absent bool) {
	mask := len(s.table) - 1
	if mask < 0 {
		return setEntry{}, true
	}
	first := int(hash) & mask
	for at := first; at == first || at <= first+linearProbes && first+linearProbes <= mask; at++ {
		if e = s.table[at]; e == (setEntry{}) {
			return e, true
		} else if e.p != nil && e.hash() == hash {
			return e, false
		}
	}
	return setEntry{}, false
}

// HasHashed is Has for a key whose hash is known.
func (s *Set) HasHashed(t *Thread, key Value, hash int64) (bool, error) {
	_, found, err := s.find(t, key, hash)
	return found, err
}

// Add makes key an element.
func (s *Set) Add(t *Thread, key Value) error {
	hash := knownHash(key)
	if hash == 0 {
		var err error
		if hash, err = t.KeyHash(key, "set element"); err != nil {
			return err
		}
	}
	return s.AddHashed(t, key, hash)
}

// AddHashed is Add for a key whose hash is known.
func (s *Set) AddHashed(t *Thread, key Value, hash int64) error {
	// A free first place, in a table that need not grow, settles it.
	if mask := len(s.table) - 1; (int(s.filled)+1)*5 < mask*3 {
		if e := &s.table[int(hash)&mask]; *e == (setEntry{}) {
			*e = makeKey(key, hash)
			s.live, s.filled = s.live+1, s.filled+1
			return nil
		}
	}
	at, found, err := s.find(t, key, hash)
	if found || err != nil {
		return err
	}
	if s.colliding != nil {
		return s.addColliding(t, makeKey(key, hash))
	}
	if at < 0 {
		t.Charge(minSetTable * setEntrySize)
		s.table, at = make([]setEntry, minSetTable), int(hash)&(minSetTable-1)
	}
	reused := s.table[at] == deletedEntry
	if !reused && int(s.filled)+2 > len(s.table) { // an earlier growth failed; a free place must remain
		if err := s.resize(t, s.Len()*2); err != nil {
			return err
		}
		return s.AddHashed(t, key, hash)
	}
	s.table[at] = makeKey(key, hash)
	if s.live++; reused {
		return nil
	}
	if s.filled++; int(s.filled)*5 < (len(s.table)-1)*3 {
		return nil
	}
	return s.refit(t)
}

// refit moves the elements to a table with room for as many again, or more.
func (s *Set) refit(t *Thread) error {
	if s.live > 50000 {
		return s.resize(t, s.Len()*2)
	}
	return s.resize(t, s.Len()*4)
}

// resize moves the elements to the smallest table with more than atLeast places.
func (s *Set) resize(t *Thread, atLeast int) error {
	size := minSetTable
	for size <= atLeast {
		size *= 2
	}
	if err := t.ReserveGrowth(len(s.table)*setEntrySize, size*setEntrySize); err != nil {
		return err
	}
	old := s.table
	s.noteMove()
	s.table, s.filled = t.spareTables.take(size), s.live
	s.placeAll(t, old)
	dropTable(old)
	t.spareTables.give(old)
	return nil
}

// spareTables has one empty table of each size from 16 to 128, which some set outgrew. The next set to grow
// passes through it, so only the tables that sets end with are allocated.
type spareTables [4][]setEntry

// slot returns where a table of that size is kept, or nil.
func (spare *spareTables) slot(size int) *[]setEntry {
	if i := bits.TrailingZeros(uint(size)) - bits.TrailingZeros(2*minSetTable); uint(i) < uint(len(spare)) {
		return &spare[i]
	}
	return nil
}

func (spare *spareTables) take(size int) (table []setEntry) {
	if slot := spare.slot(size); slot != nil && *slot != nil {
		table, *slot = *slot, nil
		return table
	}
	return make([]setEntry, size)
}

func (spare *spareTables) give(table []setEntry) {
	if slot := spare.slot(len(table)); slot != nil && *slot == nil {
		clear(table)
		*slot = table
	}
}

// dropTable empties a table that is being given up, if it may be part of a set's own allocation.
func dropTable(table []setEntry) {
	if len(table) == minSetTable {
		clear(table)
	}
}

// placeAll stores entries that are known to be distinct and absent.
func (s *Set) placeAll(t *Thread, entries []setEntry) {
	for base := 0; base < len(entries); base += blockSize {
		for mask := occupied(entries, base); mask != 0; mask &= mask - 1 {
			at := base + bits.TrailingZeros64(mask)
			e := entries[at]
			if home := &s.table[int(e.hash())&(len(s.table)-1)]; home.p == nil {
				*home = e
			} else if !place(s.table, e) {
				s.placeAllColliding(t, entries[at:])
				return
			}
		}
	}
}

// place stores an entry in the first place on its way that has no key, unless that is too far.
func place(table []setEntry, e setEntry) bool {
	mask, perturb := len(table)-1, uint64(e.hash())
	for i, probes := int(perturb)&mask, 0; probes <= maxProbes; i, probes = (i*5+1+int(perturb))&mask, probes+1 {
		for at := i; at == i || at <= i+linearProbes && i+linearProbes <= mask; at++ {
			if table[at].p == nil {
				table[at] = e
				return true
			}
		}
		perturb >>= 5
	}
	return false
}

// hasRoomFor reports whether n more elements would not make the table grow.
func (s *Set) hasRoomFor(n int) bool {
	return s.colliding != nil || (int(s.filled)+n)*5 < (max(len(s.table), minSetTable)-1)*3
}

// Expect grows the table for n more elements, as CPython does before it adds a set or a dict.
func (s *Set) Expect(t *Thread, n int) error {
	if s.hasRoomFor(n) {
		return nil
	}
	return s.resize(t, (s.Len()+n)*2)
}

// DropDeleted rebuilds a table of which over a quarter is deleted places, as CPython does after a difference.
func (s *Set) DropDeleted(t *Thread) error {
	if s.colliding != nil || s.table == nil || int(s.filled-s.live) <= (len(s.table)-1)/4 {
		return nil
	}
	return s.refit(t)
}

// DiscardHashed removes key, and reports whether it was an element.
func (s *Set) DiscardHashed(t *Thread, key Value, hash int64) (bool, error) {
	at, found, err := s.find(t, key, hash)
	if found {
		s.remove(at)
	}
	return found, err
}

func (s *Set) remove(at int) {
	if c := s.colliding; c != nil {
		c.remove(at, s.table[at].hash())
		c.vacant = append(c.vacant, int32(at))
	}
	s.table[at] = deletedEntry
	s.live--
}

// Pop removes and returns some element, or nothing.
func (s *Set) Pop(t *Thread) Value {
	if s.live == 0 {
		return Value{}
	}
	mask := len(s.table) - 1
	at := int(s.memo) & mask
	for s.table[at].p == nil {
		at = (at + 1) & mask
	}
	t.Fuel -= (at - int(s.memo)) & mask >> 4
	key := s.table[at].value()
	s.remove(at)
	s.memo = int64(at + 1)
	return key
}

// Clear removes every element.
func (s *Set) Clear() {
	dropTable(s.table)
	s.noteMove()
	if s.live, s.filled, s.colliding = 0, 0, nil; len(s.table) > minSetTable {
		s.table = nil
	}
}

// Take replaces the elements by those of other, which is left empty.
func (s *Set) Take(other *Set) {
	dropTable(s.table)
	s.noteMove()
	s.table, s.live, s.filled, s.colliding = other.table, other.live, other.filled, other.colliding
	other.table, other.live, other.filled, other.colliding = nil, 0, 0, nil
}

// Next returns the first element at or after position at, and the position after it. Start from 0;
// the key is nothing at the end.
func (s *Set) Next(at int) (key Value, hash int64, next int) {
	for ; at < len(s.table); at++ {
		if e := s.table[at]; e.p != nil {
			return e.value(), e.hash(), at + 1
		}
	}
	return Value{}, 0, at
}

// nextKey is Next without the hash.
func (s *Set) nextKey(at int) (key Value, next int) {
	for ; at < len(s.table); at++ {
		if e := s.table[at]; e.p != nil {
			return e.value(), at + 1
		}
	}
	return Value{}, at
}

// ScanCost returns the steps that a pass over the table takes beyond one for each element.
func (s *Set) ScanCost() int { return max(len(s.table)>>4-s.Len(), 0) }

// All yields the elements with their hashes.
func (s *Set) All() iter.Seq2[Value, int64] {
	return func(yield func(Value, int64) bool) {
		for key, hash, at := s.Next(0); key.p != nil && yield(key, hash); {
			key, hash, at = s.Next(at)
		}
	}
}

// Trace implements Traced.
func (s *Set) Trace(w *Walker) {
	w.Bytes(len(s.table) * setEntrySize)
	if s.colliding != nil {
		w.Bytes(s.colliding.size())
	}
	for i := range s.table {
		w.Add(s.table[i].value())
	}
}
