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

// markTwins ends the marking of a collection. The exact answer takes a walk of the whole template, so the cautious one
// stands unless it would make a difference. Before giving up on it, a short walk finds the twins that are still
// where the script left them, and the template's own watched objects.
func (c *Copier) markTwins(w *Walker) {
	if c.markCautiously(w) {
		return
	}
	met := c.markThroughFrozen(w, c.Thread.template.trails())
	if !c.markCautiously(w) {
		met += c.markThroughFrozen(w, nil)
	}
	// Collections are paid for, and spaced, by what they visit less lastPinned. These visits count too.
	c.Thread.Fuel -= met
	c.Thread.lastPinned -= met
}

// markCautiously marks all twins, unless that would save an object or a class from dying, or have the callback of a
// weak reference called. It reports whether it did.
func (c *Copier) markCautiously(w *Walker) bool {
	t, own := c.Thread, len(w.pending)
	var doubtful []Value
	doubt := func(v Value) {
		if !w.Reached(v) {
			doubtful = append(doubtful, v)
		}
	}
	for _, list := range [...][]watch{t.watched, t.classes} {
		for _, entry := range list {
			doubt(entry.object.Value())
		}
	}
	for target, refs := range t.weakRefs {
		for _, r := range refs {
			// A template's class never dies, and another target only if it is in doubt too.
			if !r.Callback.Absent() && !w.Reached(target.Value()) && (target.kind != KindType || target.Value().Class().origin == nil) {
				doubt(r.Value())
			}
		}
	}
	w.frozen = nil
	c.addTwins(w)
	if w.finish(); !slices.ContainsFunc(doubtful, w.Reached) {
		return true
	}
	for _, h := range w.pending[own:] {
		h.mark = 0
	}
	w.pending, w.visited = w.pending[:own], own
	return false
}

// markThroughFrozen marks the twins that frozen objects lead to, and returns how many references it met on the way. It
// goes through only those that are in within, unless that is nil.
func (c *Copier) markThroughFrozen(w *Walker, within map[*Header]bool) (met int) {
	t, f, seen := c.Thread, new(frozenWalk), map[*Header]bool{}
	f.lister.listed = func(v Value) {
		if v.p == nil || v.IsShared() {
			return
		}
		met++
		if twin := c.twins.find(unsafe.Pointer(v.p)); twin != nil {
			w.Add((*Header)(twin).Value())
		} else if (within == nil || within[v.p]) && !seen[v.p] {
			seen[v.p], f.pending = true, append(f.pending, v.p)
		}
	}
	w.frozen = f
	for _, h := range w.pending {
		if d, ok := As[Dict](h.Value()); ok && d.pending() != nil {
			f.addBehind(d.pending())
		}
	}
	t.eachPendingState(func(state traceable) { state.Trace(&f.lister) })
	for _, class := range t.template.classes { // any list of subclasses may yet be asked for
		f.lister.Add(class.object.Value())
	}
	w.finish()
	return met
}

// findTrails returns the frozen objects that lie on a shortest way to each watched one.
func (tmpl *Template) findTrails() map[*Header]bool {
	trails := map[*Header]bool{}
	if len(tmpl.roots.watched) == 0 {
		return trails
	}
	var queue []*Header
	var current *Header
	referrer := map[*Header]*Header{}
	lister := &Walker{listed: func(v Value) {
		if _, seen := referrer[v.p]; !seen && v.p != nil && !v.IsShared() {
			referrer[v.p], queue = current, append(queue, v.p)
		}
	}}
	lister.Add(tmpl.roots.modules.Value(), tmpl.roots.builtins.Value())
	for _, state := range slices.Concat(tmpl.states, tmpl.roots.locals) {
		if state != nil {
			state.Trace(lister)
		}
	}
	for _, class := range tmpl.classes {
		lister.Add(class.object.Value())
	}
	for ; len(queue) > 0; queue = queue[1:] {
		current = queue[0]
		lister.visit(current)
	}
	for _, entry := range tmpl.roots.watched {
		for h := entry.object; h != nil && !trails[h]; h = referrer[h] {
			trails[h] = true
		}
	}
	return trails
}

// A frozenWalk goes through the frozen objects that have no twin, without marking them, and hands the twins that it
// meets to the walk of the copy.
type frozenWalk struct {
	lister  Walker
	pending []*Header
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
