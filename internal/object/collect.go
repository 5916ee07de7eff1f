package object

import (
	"runtime"
	"slices"
)

// This file has the exact collection, which finds the watched objects that nothing reaches any more. It
// is apart from the memory walk, which is an estimate and may happen in the middle of any builtin.

// collectionMark is the mark of a collection, which clears it again. Walks use the others in turn.
const collectionMark = 255

// Garbage is what one collection found. Its weak references have been cleared.
type Garbage struct {
	// Callbacks are the cleared weak references that have one, and are themselves still reached.
	Callbacks []*WeakRef
	// Objects are to be finalised. If Ordered, each comes before those that it refers to; otherwise none
	// refers to another, and the youngest is first.
	Objects []Value
	Ordered bool
	// Classes and Cleared count the classes that died, and the objects that only had weak references.
	Classes, Cleared int
	// More says that others were left for another collection, because these refer to them: a finaliser
	// may still use what its object holds, or resurrect it.
	More bool
}

// FindGarbage runs a collection. Go code at work may hold, unseen, any watched object with a birth up to
// horizon, so those count as reached. With all, it leaves nothing for another collection.
func (t *Thread) FindGarbage(horizon uint64, all bool) (garbage Garbage) {
	t.forgetMoot()
	w := &Walker{number: collectionMark, pending: make([]*Header, 0, t.lastReached+t.lastReached/2)}
	if t.markReached(w, horizon); t.copier != nil {
		t.copier.markTwins(w)
	}
	visited := w.visited
	t.silenceUnreachedRefs(w, horizon)
	dead := t.findDead(w, all, &garbage)
	for _, v := range dead {
		if !all && !garbage.Ordered && v.NeedsFinalizing() && v.Type().Flags&Heap != 0 && t.weakRefs[v.p] != nil {
			garbage.More = true // outside a cycle, __del__ comes first, and may keep the references alive
		} else {
			garbage.Callbacks = t.clearWeakRefs(v, garbage.Callbacks)
		}
	}
	garbage.Objects = slices.DeleteFunc(dead, func(v Value) bool { return !v.NeedsFinalizing() })
	garbage.Cleared = len(dead) - len(garbage.Objects)
	t.dropClasses(w, &garbage)
	t.discount = 0
	if garbage.Classes == 0 {
		t.discount = fruitlessShift
	}
	t.sweepClassTables(w)
	t.forgetUnreachedRefs(w, horizon)
	t.Engine.Sweep(w.Reached)
	for _, h := range w.pending {
		h.mark = 0
	}
	t.Fuel -= visited
	t.noteCollection(visited, horizon)
	return garbage
}

func (t *Thread) markReached(w *Walker, horizon uint64) {
	t.addRoots(w)
	for _, list := range [...][]watch{t.watched, t.classes} {
		for _, entry := range list {
			if entry.birth <= horizon {
				w.Add(entry.object.Value())
			}
		}
	}
	w.finish()
	if t.forgetDroppedPins(); len(t.pins) == 0 {
		return
	}
	own := w.visited
	unreached := func(entry watch) bool { return !w.Reached(entry.object.Value()) }
	if t.Host.Seeded() && (slices.ContainsFunc(t.watched, unreached) || slices.ContainsFunc(t.classes, unreached)) {
		runtime.GC() // which pins Go has dropped must not depend on when its collector last ran
	}
	t.addPins(w)
	w.finish()
	t.lastPinned = w.visited - own
}

// findDead returns the unreached watched objects that may be finalised now, and marks what they refer to.
//
// Each is walked in turn, the youngest first, without marking the object itself. So those that end up
// unmarked are the ones that no other refers to. And no object is referred to by one met in an earlier
// turn, so the turns in reverse put each object before what it holds.
func (t *Thread) findDead(w *Walker, all bool, garbage *Garbage) (dead []Value) {
	unreached := map[*Header]bool{}
	for _, entry := range t.watched {
		if !w.Reached(entry.object.Value()) {
			unreached[entry.object] = true
		}
	}
	count := len(unreached)
	var turns [][]Value
	for _, entry := range slices.Backward(t.watched) {
		if !unreached[entry.object] {
			continue
		}
		delete(unreached, entry.object)
		turn, first := []Value{entry.object.Value()}, len(w.pending)
		w.visit(entry.object)
		w.visited = first
		w.finish()
		for _, h := range w.pending[first:] {
			if h.flags&flagTracked != 0 && unreached[h] {
				delete(unreached, h)
				turn = append(turn, h.Value())
			}
		}
		turns = append(turns, turn)
	}
	for _, turn := range turns {
		if !w.Reached(turn[0]) {
			dead = append(dead, turn[0])
		}
	}
	if len(dead) == count || len(dead) > 0 && !all {
		garbage.More = len(dead) < count
		return dead
	}
	slices.Reverse(turns)
	garbage.Ordered = true
	return slices.Concat(turns...)
}

// dropClasses takes the classes that w did not reach off the lists of their bases.
func (t *Thread) dropClasses(w *Walker, garbage *Garbage) {
	bases := map[*Type]bool{}
	t.classes = slices.DeleteFunc(t.classes, func(entry watch) bool {
		v := entry.object.Value()
		if w.Reached(v) {
			return false
		}
		for _, base := range v.Class().Bases {
			bases[base] = true
		}
		garbage.Callbacks = t.clearWeakRefs(v, garbage.Callbacks)
		garbage.Classes++
		return true
	})
	for base := range bases {
		t.setSubclasses(base, slices.DeleteFunc(t.Subclasses(base), func(c *Type) bool { return !w.Reached(c.Value()) }))
	}
}

// OutermostFirst returns those of among that are in starts or that they lead to, each before those that it
// leads to. It follows only data: through a class or a function, everything leads everywhere.
func (t *Thread) OutermostFirst(starts, among []Value) (sorted []Value) {
	if len(starts) == 0 || len(among) == 1 {
		return starts
	}
	type step struct {
		object  *Header
		leaving bool
	}
	var path []step
	wanted, seen := make(map[*Header]bool, len(among)), map[*Header]bool{}
	for _, v := range among {
		wanted[v.p] = true
	}
	w := &Walker{listed: func(v Value) {
		if v.p != nil && !v.IsShared() && v.Kind() != KindType && v.Kind() != KindFunction && v.Kind() != KindModule && !seen[v.p] {
			path = append(path, step{object: v.p})
		}
	}}
	for _, start := range starts {
		for w.Add(start); len(path) > 0; t.Fuel-- {
			at := path[len(path)-1]
			path = path[:len(path)-1]
			if at.leaving && wanted[at.object] {
				sorted = append(sorted, at.object.Value())
			} else if !seen[at.object] {
				seen[at.object], path = true, append(path, step{at.object, true})
				w.visit(at.object)
			}
		}
	}
	slices.Reverse(sorted)
	return sorted
}

// watchInstances watches the instances that cls and its descendants already have, as it gains a __del__.
func (t *Thread) watchInstances(cls *Type) {
	t.finishCopying()
	w := &Walker{number: collectionMark}
	t.addRoots(w)
	t.addPins(w)
	w.finish()
	for _, h := range w.pending {
		if h.mark = 0; h.flags&flagFinalizes == 0 && h.typ.IsSubtype(cls) {
			t.watch(h)
		}
	}
	t.Fuel -= w.visited
}
