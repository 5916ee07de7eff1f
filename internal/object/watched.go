package object

import (
	"slices"
	"strings"
)

// This file lists the watched objects, whose death must be noticed, and decides when a collection is
// worth its cost. docs/lifetimes.md has the whole picture.

// lifetimes has the lists, in the order of birth. They keep their objects in Go's heap, but are no roots.
type lifetimes struct {
	// Watching is not zero while a variable that will never be read again must still keep its value.
	Watching int
	// Births counts the objects that were ever watched, and the weak references.
	Births uint64

	watched     []watch // may still list some that no longer care: see isMoot
	classes     []watch // their bases list them
	weakRefs    map[*Header][]*WeakRef
	classTables []*Dict

	settled        int // how many were watched after the last sweep of the list
	piledUp        int // since the last collection: see pilePerWatched
	lastReached    int // how many objects that visited
	lastPinned     int // and how many of them only Go held
	debt           int64
	paidUpTo       int64 // the run's steps when debt was last lowered
	discount       uint8 // 0 or fruitlessShift
	collectionDue  bool
	askedToCollect bool // by a memory walk, since when no collection has been able to look at everything
}

type watch struct {
	object *Header
	birth  uint64
}

// Objects are counted here, not bytes, so that the timing of collections holds still between releases.
const (
	// A collection is due when the watched objects that have piled up would pay for it.
	leastPile        = 256
	visitsPerWatched = 16
	// A class or a cache only takes memory while it waits, and imports make thousands that never die. So they count
	// for less after a collection that has found no dead class.
	pilePerWatched = 128
	pilePerCache   = 8
	fruitlessShift = 3

	// One that only follows a hint is paid for by steps, and may run up a debt.
	stepsPerVisit = 16
	leastCredit   = 1 << 20
)

// Watch has v finalised when it dies. It is new, and a generator or of a class with a __del__.
func (t *Thread) Watch(v Value) {
	t.watch(v.p)
	t.Engine.Born(v)
}

// WatchQuietly is Watch for an object that the VM will follow itself, if at all.
func (t *Thread) WatchQuietly(v Value) {
	if !v.NeedsFinalizing() {
		t.watch(v.p)
	}
}

func (t *Thread) watch(h *Header) {
	t.list(h)
	h.flags |= flagFinalizes
	if h.kind != KindCoroutine { // there are too many, and their tasks hold them
		t.Watching++
	}
}

func (t *Thread) list(h *Header) {
	if len(t.watched) == cap(t.watched) && len(t.watched) > 0 {
		before := t.settled
		t.forgetMoot()
		t.pileUp(pilePerWatched * max(len(t.watched)-before, 0))
		t.watched = slices.Grow(t.watched, max(len(t.watched)/4, 16)) // so that the next sweep is paid for
	}
	t.Births++
	t.Charge(ValueSize)
	h.flags |= flagTracked
	t.watched = append(t.watched, watch{h, t.Births})
}

// Unwatch says that v no longer needs finalising: it has been finalised, is closed, or has finished.
func (t *Thread) Unwatch(v Value) {
	h := v.p
	if h.flags&flagFinalizes == 0 {
		return
	}
	h.flags &^= flagFinalizes
	if h.kind != KindCoroutine {
		t.Watching--
	}
	for last := len(t.watched) - 1; last >= 0 && t.isMoot(t.watched[last]); last-- {
		t.watched[last], t.watched = watch{}, t.watched[:last]
	}
}

// isMoot reports whether an entry can be dropped.
func (t *Thread) isMoot(entry watch) bool {
	return !entry.object.Value().NeedsFinalizing() && (len(t.weakRefs) == 0 || t.weakRefs[entry.object] == nil)
}

func (t *Thread) forgetMoot() {
	t.watched = slices.DeleteFunc(t.watched, t.isMoot)
	t.settled = len(t.watched)
}

// NeedsFinalizing reports whether v has clean-up that has not yet run.
func (v Value) NeedsFinalizing() bool { return v.p.flags&flagFinalizes != 0 }

// IsTracked reports whether v is or was watched, or is thought to hold such an object. It may be nothing.
func (v Value) IsTracked() bool { return v.p != nil && v.p.flags&flagTracked != 0 }

// Track marks v as holding a watched object, unless it never dies.
func (v Value) Track() {
	if v.p.flags&flagShared == 0 {
		v.p.flags |= flagTracked
	}
}

// IsOwned reports whether the VM knows of every reference to v.
func (v Value) IsOwned() bool { return v.p.flags&flagOwned != 0 }

// SetOwned marks a new object as owned, or any as no longer so.
func (v Value) SetOwned(owned bool) {
	if owned {
		v.p.flags |= flagOwned | flagTracked
	} else if v.IsOwned() {
		v.p.flags &^= flagOwned
	}
}

// Watched returns the objects born after a time that need finalising, the oldest first.
func (t *Thread) Watched(after uint64) (list []Value) {
	for _, entry := range slices.Backward(t.watched) {
		if entry.birth <= after {
			break
		}
		if v := entry.object.Value(); v.NeedsFinalizing() {
			list = append(list, v)
		}
	}
	slices.Reverse(list)
	return list
}

// HasWatchedSince reports whether an object born after a time is still watched.
func (t *Thread) HasWatchedSince(after uint64) bool {
	for _, entry := range slices.Backward(t.watched) {
		if entry.birth <= after || !t.isMoot(entry) {
			return entry.birth > after
		}
	}
	return false
}

// LastReached returns how many objects the last collection visited.
func (t *Thread) LastReached() int { return t.lastReached }

// HasWatched reports whether a collection could find anything but classes.
func (t *Thread) HasWatched() bool { return len(t.watched) > 0 }

// CountCache records that the VM has one more cache, which only a walk or a collection can free.
func (t *Thread) CountCache() { t.pileUp(pilePerCache >> t.discount) }

func (t *Thread) pileUp(n int) {
	if t.piledUp += n; t.piledUp > pilePerWatched*max(leastPile, t.lastReached/visitsPerWatched) {
		t.collectionDue = true
		t.pollSoon()
	}
}

// CollectionIsDue reports whether the VM should collect at its next safe point.
func (t *Thread) CollectionIsDue() bool { return t.collectionDue }

// MayCollect reports whether the work done so far pays for a collection that follows a hint. The price
// doubles for every four times that the same hint has been in vain, until it is never followed again.
func (t *Thread) MayCollect(inVain int) bool {
	t.repay()
	price := int64(t.lastReached+1) << min(inVain/4, 32)
	return t.debt+price <= max(leastCredit, 4*int64(t.lastReached))
}

func (t *Thread) repay() {
	if t.Host.Recorder != nil { // a replay takes other steps, so each run has only the credit that it starts with
		return
	}
	steps := t.Steps()
	paid := (steps - t.paidUpTo) / stepsPerVisit
	t.debt, t.paidUpTo = max(t.debt-paid, 0), t.paidUpTo+paid*stepsPerVisit
}

// Owe records the cost of a collection that followed a hint, whose own steps pay for nothing.
func (t *Thread) Owe() {
	t.debt += int64(t.lastReached)
	t.paidUpTo += int64(t.lastReached)
}

func (t *Thread) noteCollection(visited int, horizon uint64) {
	t.lastReached, t.lastPinned = visited-t.lastPinned, 0
	t.piledUp, t.pollsInVain, t.collectionDue = 0, 0, false
	t.askedToCollect = t.askedToCollect && horizon > 0
}

// noteFinalizer keeps the flag Finalizes of c and its descendants true, after a change to c.
func (c *Type) noteFinalizer(t *Thread, isNew bool) {
	had := c.Flags&Finalizes != 0
	method := c.Lookup(nameDel)
	has := method.p != nil
	if had == has {
		return
	}
	c.Flags ^= Finalizes
	// The script may put an instance into anything that a generator has, long after that has suspended.
	if has && method.Kind() == KindFunction && !strings.HasPrefix(method.Function().Proto.Code.File.Name, LibraryRoot) {
		t.Watching++
	}
	for pending := slices.Clone(t.Subclasses(c)); len(pending) > 0; pending = pending[1:] {
		if sub := pending[0]; (sub.Flags&Finalizes != 0) != (sub.Lookup(nameDel).p != nil) {
			sub.Flags ^= Finalizes
			pending = append(pending, t.Subclasses(sub)...)
		}
	}
	if !isNew {
		t.Engine.InvalidateAll()
	}
	if has && !isNew {
		t.watchInstances(c)
	}
}

var nameDel = SharedStr("__del__")

// LibraryRoot starts the file names of the modules that coil ships.
const LibraryRoot = "<coil>"
