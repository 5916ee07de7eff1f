package object

import "slices"

// setCollisions replaces probing in a set whose elements collide. Its table then has no free place,
// only deleted ones, and counts as full, so every quick path that does not find its key comes here.
type setCollisions struct {
	*collisionIndex
	vacant []int32 // the places with no element; the last is filled next
}

// indexCollisions stops the set from probing. No element moves, as a loop may be under way.
// It returns the bytes to charge.
func (s *Set) indexCollisions() int {
	s.colliding = &setCollisions{collisionIndex: newCollisionIndex(len(s.table))}
	for at, e := range s.table {
		if e.p != nil {
			s.colliding.add(at, e.value(), e.hash())
		}
	}
	s.listVacancies()
	return s.colliding.size()
}

func (s *Set) listVacancies() {
	for at, e := range slices.Backward(s.table) {
		if e.p == nil {
			s.table[at] = deletedEntry
			s.colliding.vacant = append(s.colliding.vacant, int32(at))
		}
	}
	s.filled = int32(len(s.table))
}

// placeColliding stores an entry that is absent, given a vacancy. The caller counts it.
func (s *Set) placeColliding(e setEntry) {
	c := s.colliding
	at := int(c.vacant[len(c.vacant)-1])
	c.vacant = c.vacant[:len(c.vacant)-1]
	s.table[at] = e
	c.add(at, e.value(), e.hash())
}

// placeAllColliding is the rest of a placeAll that probed too far.
func (s *Set) placeAllColliding(t *Thread, entries []setEntry) {
	t.Charge(s.indexCollisions())
	for _, e := range entries {
		if e.p != nil {
			s.placeColliding(e)
		}
	}
}

// addColliding adds an element that is absent.
func (s *Set) addColliding(t *Thread, e setEntry) error {
	if c, size := s.colliding, len(s.table); len(c.vacant) == 0 {
		if err := t.Reserve(size * (setEntrySize + collisionNodeSize)); err != nil {
			return err
		}
		s.table = append(make([]setEntry, 0, 2*size), s.table...)[:2*size]
		c.nodes = append(make([]collisionNode, 0, 2*size), c.nodes...)[:2*size]
		s.listVacancies()
	}
	s.placeColliding(e)
	s.live++
	return nil
}
