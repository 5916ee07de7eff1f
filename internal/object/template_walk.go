package object

import (
	"slices"
	"unsafe"
)

// This file shows walks of a copy what its template hides from them. A twin that the copy's own objects do not
// lead to may still be reached through frozen ones, behind a pending dict.

// addTwins is the cautious answer, in which all are reached. A memory walk takes it: see Thread.reclaim.
func (c *Copier) addTwins(w *Walker) {
	w.Bytes(c.twins.size() + 8*cap(c.made))
	for _, h := range c.made {
		w.Add(h.Value())
	}
}

// markTwins ends the marking of a collection. The exact answer takes a walk of the template, so the cautious one
// stands unless it would keep a watched object alive.
func (c *Copier) markTwins(w *Walker) {
	t := c.Thread
	doubtful := slices.DeleteFunc(slices.Clone(t.watched), func(entry watch) bool { return w.Reached(entry.object.Value()) })
	own := len(w.pending)
	c.addTwins(w)
	if w.finish(); !slices.ContainsFunc(doubtful, func(entry watch) bool { return w.Reached(entry.object.Value()) }) {
		return
	}
	for _, h := range w.pending[own:] {
		h.mark = 0
	}
	w.pending, w.visited = w.pending[:own], own
	w.frozen = newFrozenWalk(c, w)
	for _, h := range w.pending[:own] {
		if d, ok := As[Dict](h.Value()); ok && d.pending() != nil {
			w.frozen.addBehind(d.pending())
		}
	}
	t.eachPendingState(func(state traceable) { state.Trace(&w.frozen.lister) })
	for _, class := range t.template.classes { // any list of subclasses may yet be asked for
		w.frozen.lister.Add(class.object.Value())
	}
	w.finish()
}

// A frozenWalk goes through the frozen objects that have no twin, without marking them, and hands the twins that it
// meets to the walk of the copy.
type frozenWalk struct {
	lister  Walker
	pending []*Header
}

func newFrozenWalk(c *Copier, w *Walker) *frozenWalk {
	f, seen := new(frozenWalk), map[*Header]bool{}
	f.lister.listed = func(v Value) {
		if v.p == nil || v.IsShared() || seen[v.p] {
			return
		}
		if twin := c.twins.find(unsafe.Pointer(v.p)); twin != nil {
			w.Add((*Header)(twin).Value())
		} else {
			seen[v.p], f.pending = true, append(f.pending, v.p)
			c.Thread.Fuel--
		}
	}
	return f
}

func (f *frozenWalk) addBehind(p *pendingDict) {
	for at, e := range p.origin.entries {
		if p.entries == nil || p.entries[at].key.p == nil {
			f.lister.Add(e.key.value(), e.value)
		}
	}
}

// advance visits all that is pending, and reports whether there was any.
func (f *frozenWalk) advance() bool {
	busy := len(f.pending) > 0
	for len(f.pending) > 0 {
		h := f.pending[len(f.pending)-1]
		f.pending = f.pending[:len(f.pending)-1]
		f.lister.visit(h)
	}
	return busy
}
