package object

import "slices"

// WeakRef starts the struct of every kind of weak reference. Its type's Trace must call its own.
type WeakRef struct {
	Header
	// Callback is called with the reference once that has been cleared, if it is still alive. It may be nothing.
	Callback Value
	target   Value
	birth    uint64
	silenced bool // the collection under way has not reached it
}

// Trace implements Traced.
func (r *WeakRef) Trace(w *Walker) { w.Add(r.Callback) }

// Get returns the target, or nothing once that has died.
func (r *WeakRef) Get() Value { return r.target }

// Refer points a new weak reference at target. A shared one never dies.
func (t *Thread) Refer(r *WeakRef, target Value) {
	t.Births++
	r.target, r.birth = target, t.Births
	if target.IsShared() {
		return
	}
	h, first := target.p, t.weakRefs[target.p] == nil
	if t.weakRefs == nil {
		t.weakRefs = map[*Header][]*WeakRef{}
	}
	t.Charge(weakEntrySize)
	t.weakRefs[h] = append(t.weakRefs[h], r)
	t.pileUp(pilePerWatched)
	if !first || h.kind == KindType { // a class is listed already
		return
	}
	t.Watching++
	target.SetOwned(false) // whether a callback is due depends on what reaches its reference
	if !target.NeedsFinalizing() {
		t.list(h)
	}
	t.Engine.Born(target)
}

const weakEntrySize = 48

// WeakRefsTo returns the weak references to v, the oldest first. Some may be garbage.
func (t *Thread) WeakRefsTo(v Value) []*WeakRef { return t.weakRefs[v.p] }

func (t *Thread) dropWeakRefs(h *Header) {
	delete(t.weakRefs, h)
	if h.kind != KindType {
		t.Watching--
	}
}

// silenceUnreachedRefs notes which references are garbage themselves, and so have no callback called.
func (t *Thread) silenceUnreachedRefs(w *Walker, horizon uint64) {
	for _, refs := range t.weakRefs {
		for _, r := range refs {
			r.silenced = r.birth > horizon && !w.Reached(r.Value())
		}
	}
}

// forgetUnreachedRefs drops the references that not even a finaliser can reach.
func (t *Thread) forgetUnreachedRefs(w *Walker, horizon uint64) {
	for h, refs := range t.weakRefs {
		t.weakRefs[h] = slices.DeleteFunc(refs, func(r *WeakRef) bool { return r.birth > horizon && !w.Reached(r.Value()) })
		if len(t.weakRefs[h]) == 0 {
			t.dropWeakRefs(h)
		}
	}
}

// clearWeakRefs clears the references to v, and appends those with a callback, the youngest first.
func (t *Thread) clearWeakRefs(v Value, callbacks []*WeakRef) []*WeakRef {
	refs := t.weakRefs[v.p]
	if refs == nil {
		return callbacks
	}
	t.dropWeakRefs(v.p)
	for _, r := range slices.Backward(refs) {
		r.target = Value{}
		if !r.Callback.Absent() && !r.silenced {
			callbacks = append(callbacks, r)
		}
	}
	return callbacks
}

// addWatched shows a memory walk all that only waits for a collection.
func (t *Thread) addWatched(w *Walker) {
	for _, list := range [...][]watch{t.watched, t.classes} {
		w.Bytes(len(list) * ValueSize)
		for _, entry := range list {
			w.Add(entry.object.Value())
		}
	}
	for _, d := range t.classTables {
		w.Add(d.Value())
	}
	for _, refs := range t.weakRefs {
		w.Bytes(len(refs) * weakEntrySize)
		for _, r := range refs {
			w.Add(r.Value())
		}
	}
}
