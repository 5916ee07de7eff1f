package object

import (
	"math/bits"
	"unsafe"
)

// This file has the operations on whole sets.
//
// A table is mostly empty, in no pattern that a processor can predict. So these loops take it 64 places at a
// time, and turn each such block into a mask without branching. A comparison may run Python code that changes
// the table, so an entry is read again by its position.

const blockSize = 64

// occupied returns a bit for each element in the block of a table that starts at base.
func occupied(table []setEntry, base int) (mask uint64) {
	block := table[base:min(base+blockSize, len(table))]
	bit := func(e *setEntry) uint64 { return -uint64(uintptr(unsafe.Pointer(e.p))) >> 63 } // an address is positive
	for i := len(block) - 4; i >= 0; i -= 4 {
		four := (*[4]setEntry)(block[i:])
		mask = mask<<4 | bit(&four[0]) | bit(&four[1])<<1 | bit(&four[2])<<2 | bit(&four[3])<<3
	}
	return mask
}

// entryAt returns the entry for the lowest bit of a block's mask, which has no key if it has gone.
func (s *Set) entryAt(base int, mask uint64) setEntry {
	if at := base + bits.TrailingZeros64(mask); uint(at) < uint(len(s.table)) {
		return s.table[at]
	}
	return setEntry{}
}

// leadsWithStr reports whether the first element is a str. CPython hashes strs at random, so no script can
// rely on the order of such a set, and its table need not be as sparse as CPython's.
func (s *Set) leadsWithStr() bool {
	for _, e := range s.table[:min(len(s.table), blockSize)] {
		if e.p != nil {
			return e.p.kind == KindStr
		}
	}
	return false
}

// tightRoom is the atLeast of the smallest table that takes n elements without growing.
func tightRoom(n int) int { return n*5/3 + 1 }

// NewSetFor makes an empty set or frozenset that is about to get n elements at once.
func (t *Thread) NewSetFor(cls *Type, n int) *Set {
	var s *Set
	if n > 0 && tightRoom(n) < minSetTable {
		s = t.NewSet()
	} else { // a first table would be wasted
		t.Charge(int(unsafe.Sizeof(*s)))
		s = new(Set)
	}
	s.typ, s.kind = cls, cls.instanceKind
	return s
}

// Update adds every element of other.
func (s *Set) Update(t *Thread, other *Set) (err error) {
	if s == other || other.live == 0 {
		return nil
	}
	switch size := s.Len() + other.Len(); {
	case s.hasRoomFor(other.Len()):
	case !other.leadsWithStr():
		err = s.resize(t, 2*size)
	case s.filled == 0 && other.filled == other.live && other.colliding == nil && len(other.table) <= 8*other.Len():
		err = s.resize(t, len(other.table)-1) // so that it can be copied
	case other.live > s.live: // otherwise many may be there already
		err = s.resize(t, tightRoom(size))
	}
	if err != nil {
		return err
	}
	if s.filled == 0 {
		return s.copyFrom(t, other)
	}
	if other.live == 1 && len(other.table) == minSetTable { // as in s | {x}
		key, hash, _ := other.Next(0)
		return s.AddHashed(t, key, hash)
	}
	t.Fuel -= other.ScanCost()
	for base := 0; base < len(other.table) && err == nil; base += blockSize {
		mask := occupied(other.table, base)
		count := bits.OnesCount64(mask)
		for ; mask != 0; mask &= mask - 1 {
			if e := other.entryAt(base, mask); e.p != nil && !s.hasAtHome(e) {
				if err := s.AddHashed(t, e.value(), e.hash()); err != nil {
					return err
				}
			}
		}
		err = t.Spend(count)
	}
	return err
}

// copyFrom gives the elements of other to a set that has had none, and has room for them.
func (s *Set) copyFrom(t *Thread, other *Set) error {
	if s.table == nil {
		t.Charge(minSetTable * setEntrySize)
		s.table = make([]setEntry, minSetTable)
	}
	s.live, s.filled = other.live, other.live
	if len(s.table) == len(other.table) && other.filled == other.live && other.colliding == nil {
		copy(s.table, other.table)
	} else {
		s.placeAll(t, other.table)
	}
	return t.Spend(len(other.table) / 8)
}

// Sift adds the elements of source for which being in filter is as wanted.
func (s *Set) Sift(t *Thread, source, filter *Set, wanted bool) error {
	t.Fuel -= source.ScanCost()
	for at := 0; at < len(source.table); at++ {
		e := source.table[at]
		if e.p == nil {
			continue
		}
		key, hash := e.value(), e.hash()
		_, found, err := filter.find(t, key, hash)
		if err == nil && found == wanted {
			err = s.AddHashed(t, key, hash)
		}
		if err == nil {
			err = t.Spend(1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A selection has a mask for each block of a table.
type selection [16]uint64

// selectPlainly finds the elements of s for which being in filter is as wanted, and counts them. It has no effect
// and gives -1 if s is large, or that takes a comparison in earnest.
func (s *Set) selectPlainly(chosen *selection, filter *Set, wanted bool) (count int) {
	if len(s.table) > len(chosen)*blockSize || filter.table == nil {
		return -1
	}
	table := filter.table
	for base := 0; base < len(s.table); base += blockSize {
		all, found := occupied(s.table, base), uint64(0)
		for mask := all; mask != 0; mask &= mask - 1 {
			e := s.table[base+bits.TrailingZeros64(mask)]
			hash := e.hash()
			home := table[int(hash)&(len(table)-1)]
			p := uint64(uintptr(unsafe.Pointer(home.p)))
			difference := (p ^ uint64(uintptr(unsafe.Pointer(e.p)))) | (home.word ^ e.word)
			if min(difference, p|home.word) == 0 { // it is there, or the place is free
				found |= mask & -mask & -(-p >> 63)
			} else if has, sure := filter.plainlyHas(e, hash); !sure {
				return -1
			} else if has {
				found |= mask & -mask
			}
		}
		if !wanted {
			found ^= all
		}
		chosen[base/blockSize] = found
		count += bits.OnesCount64(found)
	}
	return count
}

// plainlyHas is probe, but gives up rather than compare in earnest or go far.
func (s *Set) plainlyHas(sought setEntry, hash int64) (found, sure bool) {
	table, perturb := s.table, uint64(hash)
	mask := len(table) - 1
	for i, runs := int(hash)&mask, 0; runs < 12; i, runs = (i*5+1+int(perturb))&mask, runs+1 {
		last := i
		if i+linearProbes <= mask {
			last += linearProbes
		}
		for _, e := range table[i : last+1] {
			if e.p == nil {
				if e.word == 0 {
					return false, true
				}
			} else if e.hash() == hash {
				found = e == sought || plainlyEqual(e.p, sought.p)
				return found, found
			}
		}
		perturb >>= 5
	}
	return false, false
}

// CountCommon returns how many elements are in both sets, or -1 if that is not plain to see.
func (s *Set) CountCommon(t *Thread, other *Set) int {
	if s.live > other.live {
		s, other = other, s
	}
	if s.live == 0 {
		return 0
	}
	var chosen selection
	count := s.selectPlainly(&chosen, other, true)
	if count >= 0 {
		t.Fuel -= s.Len() + s.ScanCost()
	}
	return count
}

// Sifted is Sift into a new set or frozenset, or nil if the elements are not plain to compare.
func (t *Thread) Sifted(cls *Type, source, filter *Set, wanted bool) (*Set, error) {
	var chosen selection
	count := source.selectPlainly(&chosen, filter, wanted)
	if count < 0 {
		return nil, nil
	}
	t.Fuel -= source.Len() + source.ScanCost()
	out := t.NewSetFor(cls, count)
	if count == 0 {
		return out, nil
	}
	// The order of a table follows from how it grew. So the smaller ones are filled too, unless the order is free.
	var first [minSetTable]setEntry
	var held int // in first, which stands for the table that a larger set was not given
	if out.table == nil && source.leadsWithStr() {
		if err := out.resize(t, tightRoom(count)); err != nil {
			return nil, err
		}
	}
	for base := 0; base < len(source.table); base += blockSize {
		for mask := chosen[base/blockSize]; mask != 0; mask &= mask - 1 {
			e := source.table[base+bits.TrailingZeros64(mask)]
			var err error
			if out.table != nil {
				err = out.addAbsent(t, e)
			} else if held++; !place(first[:], e) {
				return nil, nil
			} else if tightRoom(held) >= minSetTable {
				out.live = int32(held)
				if err = out.refit(t); err == nil {
					out.placeAll(t, first[:])
				}
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return out, nil
}

// addAbsent is AddHashed for an entry that is not there, in a set that has a table and has lost no element.
func (s *Set) addAbsent(t *Thread, e setEntry) error {
	if s.colliding != nil || !place(s.table, e) {
		return s.AddHashed(t, e.value(), e.hash())
	}
	if s.live, s.filled = s.live+1, s.filled+1; s.hasRoomFor(0) {
		return nil
	}
	return s.refit(t)
}

// AllAre reports whether being in filter is as wanted for every element.
func (s *Set) AllAre(t *Thread, filter *Set, wanted bool) (bool, error) {
	t.Fuel -= s.ScanCost()
	for base := 0; base < len(s.table); base += blockSize {
		for mask := occupied(s.table, base); mask != 0; mask &= mask - 1 {
			e := s.entryAt(base, mask)
			if e.p == nil {
				continue
			}
			var err error
			found := filter.hasAtHome(e)
			if !found {
				_, found, err = filter.find(t, e.value(), e.hash())
			}
			if err == nil {
				err = t.Spend(1)
			}
			if err != nil || found != wanted {
				return false, err
			}
		}
	}
	return true, nil
}

// MixHashes combines the hashes of the elements as CPython does, so that a set of frozensets of ints prints
// in the same order.
func (s *Set) MixHashes(t *Thread) int64 {
	var acc uint64
	for base := 0; base < len(s.table); base += blockSize {
		for mask := occupied(s.table, base); mask != 0; mask &= mask - 1 {
			h := uint64(s.entryAt(base, mask).hash())
			acc ^= (h ^ 89869747 ^ h<<16) * 3644798167
		}
	}
	t.Fuel -= s.Len()>>2 + s.ScanCost()
	acc ^= uint64(s.Len()+1) * 1927868237
	acc ^= acc>>11 ^ acc>>25
	if acc = acc*69069 + 907133923; int64(acc) == -1 {
		return 590923713
	}
	return int64(acc)
}
