package object

import (
	"runtime"
	"slices"
)

// This file has the exact collection, which finds the watched objects that nothing reaches any more. It
// is apart from the memory walk, which is an estimate and may happen in the middle of any builtin.

// lifetimes lists the watched objects: those whose death must be noticed. A class is one, since its
// bases list it.
type lifetimes struct {
	watched []watch // in the order of their births
	// Births counts the objects that were ever watched.
	Births uint64

	piledUp        int // watched objects and caches since the last collection
	lastReached    int // how many objects it visited
	collectionDue  bool
	askedToCollect bool // by a memory walk, since when no collection has been able to look at everything
}

type watch struct {
	object *Header
	birth  uint64
}

const (
	// A collection is due when the watched objects that have piled up would pay for it, at
	// visitsPerWatched each. Objects are counted, not bytes, so that the timing holds still between releases.
	leastPile        = 256
	visitsPerWatched = 16
	cachesPerWatched = 16

	// collectionMark is the mark of a collection, which clears it again. Walks use the others in turn.
	collectionMark = 255
)

func (t *Thread) watch(h *Header) {
	t.Births++
	t.watched = append(t.watched, watch{h, t.Births})
	t.pileUp(cachesPerWatched)
}

// CountCache records that the VM has one more cache, which only a walk or a collection can free.
func (t *Thread) CountCache() { t.pileUp(1) }

func (t *Thread) pileUp(n int) {
	if t.piledUp += n; t.piledUp > cachesPerWatched*max(leastPile, t.lastReached/visitsPerWatched) {
		t.requestCollection()
	}
}

func (t *Thread) requestCollection() {
	t.collectionDue = true
	t.pollSoon()
}

// CollectionIsDue reports whether the VM should collect at its next safe point.
func (t *Thread) CollectionIsDue() bool { return t.collectionDue }

// CollectSince drops the unreachable classes. Go code at work may hold, unseen, any watched object with
// a birth up to horizon, so those count as reached.
func (t *Thread) CollectSince(horizon uint64) {
	w := &Walker{number: collectionMark}
	t.addRoots(w)
	for _, entry := range t.watched {
		if entry.birth > horizon {
			break
		}
		w.Add(entry.object.Value())
	}
	w.finish()
	visited := w.visited
	if t.forgetDroppedPins(); len(t.pins) > 0 {
		if t.Host.Seeded() { // which of them Go has dropped must not depend on when its collector last ran
			runtime.GC()
		}
		t.addPins(w)
		w.finish()
	}
	t.dropClasses(w)
	t.Engine.Sweep(w.Reached)
	for _, h := range w.pending {
		h.mark = 0
	}
	t.Fuel -= visited
	t.piledUp, t.pollsInVain, t.lastReached, t.collectionDue = 0, 0, visited, false
	t.askedToCollect = t.askedToCollect && horizon > 0
}

// dropClasses takes the classes that w did not reach off the lists of their bases.
func (t *Thread) dropClasses(w *Walker) {
	bases := map[*Type]bool{}
	t.watched = slices.DeleteFunc(t.watched, func(entry watch) bool {
		v := entry.object.Value()
		if w.Reached(v) {
			return false
		}
		for _, base := range v.Class().Bases {
			bases[base] = true
		}
		return true
	})
	for base := range bases {
		t.setSubclasses(base, slices.DeleteFunc(t.Subclasses(base), func(c *Type) bool { return !w.Reached(c.Value()) }))
	}
}
