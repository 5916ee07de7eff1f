package object

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
)

// Walker measures live memory by visiting all that a Thread can reach. It does not recurse, and
// never marks an object that interpreters share.
type Walker struct {
	number  uint8
	bytes   int64
	pending []*Header // reached and not yet visited; a collection keeps them all, to clear their marks
	visited int
	seen    map[any]struct{}
	listed  func(Value)
	frozen  *frozenWalk
	// sharesCode is set if other interpreters may compile this one's late functions, which must not show in a measure.
	sharesCode bool
}

// Add visits values, any of which may be nothing.
func (w *Walker) Add(values ...Value) {
	if w.number == 0 {
		w.list(values)
		return
	}
	for _, v := range values {
		if h := v.p; h != nil && h.flags&flagShared == 0 && h.mark != w.number {
			h.mark = w.number
			w.pending = append(w.pending, h)
		}
	}
}

// list is Add for a Walker that marks nothing: see OwnSize and EachReferent. Handing values on whole would
// move the arguments of every Add to the heap.
func (w *Walker) list(values []Value) {
	for i := 0; i < len(values) && w.listed != nil; i++ {
		w.listed(values[i])
	}
}

// Slice visits values and counts their array.
func (w *Walker) Slice(values []Value) {
	w.Bytes(cap(values) * ValueSize)
	w.Add(values...)
}

// Bytes counts memory that the object being traced owns.
func (w *Walker) Bytes(n int) { w.bytes += int64(n) }

// Once counts memory that several objects may share, by a pointer to it. It reports whether it is new.
func (w *Walker) Once(pointer any, bytes int) bool {
	if _, ok := w.seen[pointer]; ok {
		return false
	}
	if w.seen == nil {
		w.seen = map[any]struct{}{}
	}
	w.seen[pointer] = struct{}{}
	w.Bytes(bytes)
	return true
}

// Code counts compiled code, with its source and the functions inside it.
func (w *Walker) Code(code *bytecode.Code) {
	const perInstr = int(unsafe.Sizeof(bytecode.Instr{}) + unsafe.Sizeof(bytecode.Origin{}))
	if code == nil || w.number == collectionMark { // code refers to no object, and a collection counts no bytes
		return
	}
	if !w.Once(code, int(unsafe.Sizeof(*code)+unsafe.Sizeof(*code.Body))+len(code.Instrs)*perInstr+(len(code.Consts)+len(code.Names))*32) {
		return
	}
	w.Bytes(len(code.Name) + len(code.Qualname) + 40*(len(code.Locals)+len(code.Cursors)+len(code.Inlines)+len(code.Captures)+len(code.Params)))
	for _, s := range code.Suspensions {
		w.Bytes(96 + 8*len(s.Live)) // here, and linked
	}
	w.Code(code.Annotate)
	if w.Code(code.Header); code.Late != nil && !w.sharesCode {
		w.Code(code.Late.Kept())
	}
	for _, inline := range code.Inlines {
		w.Code(inline.Header)
	}
	if code.File != nil {
		w.Once(code.File, len(code.File.Name)+len(code.File.Text)+code.File.Size) // the text, and the constants that came from it
	}
	for _, closure := range code.Closures {
		w.Code(closure.Code) // as deep as the source nests, which the parser bounds
	}
}

func (w *Walker) attrs(in *Instance) {
	if in != nil {
		w.Bytes(instanceSize)
		in.Trace(w)
	}
}

// OwnSize returns the bytes of v itself, without the objects that it refers to.
func OwnSize(v Value) int64 {
	layout := v.p.typ.Layout
	if v.p.flags&flagShared != 0 && (layout.token == nil || v.p.kind == KindType) {
		return ValueSize
	}
	w := Walker{bytes: int64(layout.size)}
	layout.trace(v.p, &w)
	return w.bytes
}

// EachReferent visits the values that v's native part refers to, some of which may be nothing, until visit
// returns false.
func EachReferent(v Value, visit func(Value) bool) {
	if v.p.flags&flagShared != 0 {
		return
	}
	w := new(Walker)
	w.listed = func(referent Value) {
		if !visit(referent) {
			w.listed = nil
		}
	}
	v.p.typ.Layout.trace(v.p, w)
}

// Reached reports whether the walk has come to v, or v never dies.
func (w *Walker) Reached(v Value) bool { return v.p.mark == w.number || v.p.flags&flagShared != 0 }

// finish visits all that the objects added so far lead to.
func (w *Walker) finish() {
	if w.number == collectionMark {
		for w.visited < len(w.pending) || w.frozen != nil && w.frozen.advance() {
			if w.visited < len(w.pending) {
				w.visit(w.pending[w.visited])
			}
		}
		return
	}
	for len(w.pending) > 0 {
		h := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		w.visit(h)
	}
}

func (w *Walker) visit(h *Header) {
	layout := h.typ.Layout
	w.Bytes(layout.size)
	w.visited++
	layout.trace(h, w)
	if h.typ != layout {
		w.Add(h.typ.Value())
	}
	if h.flags&flagSideAttrs != 0 {
		w.attrs(*sideAttrs(h))
	}
}

func (t *Thread) addRoots(w *Walker) {
	w.Add(t.Builtins.Value(), t.Modules.Value())
	t.trace(w)
	t.recentMessages.trace(w)
	for _, fiber := range t.fibers {
		fiber.stack.trace(w)
		w.Bytes(fiber.goBytes)
	}
	for _, s := range t.states {
		s.Trace(w)
	}
	for _, root := range t.nativeRoots {
		root.traceNames(w)
	}
	t.Engine.Trace(w)
}

// Measure returns the live bytes, and starts counting charges afresh from them. It changes nothing that
// a script can see.
func (t *Thread) Measure() int64 {
	// An object that one walk misses is garbage or held by Go code alone, so numbers can be reused.
	t.walkNumber = t.walkNumber%(collectionMark-1) + 1
	w := &Walker{number: t.walkNumber, bytes: int64(t.heldBytes), sharesCode: t.template != nil || t.wasFrozen}
	if t.addRoots(w); t.copier != nil {
		t.copier.addTwins(w)
	}
	w.finish()
	steps := int64(w.visited + len(t.watched) + len(t.classes))
	if !t.traceOutside(w) {
		return t.Measure()
	}
	reachable := w.bytes
	t.addWatched(w)
	w.finish()
	// What only waits for a collection is garbage. It counts if the last walk asked for one in vain.
	waiting, askedInVain := w.bytes-reachable, t.askedToCollect
	t.askedToCollect = waiting > t.Limits.Memory/16
	t.collectionDue = t.collectionDue || t.askedToCollect
	t.weaken(w)
	w.finish()
	t.Engine.Sweep(w.Reached)
	if !askedInVain {
		w.bytes -= waiting
	}
	t.steps += steps
	t.live, t.charged, t.roomGiven, t.peak = w.bytes, 0, t.room, max(t.peak, min(w.bytes, t.Limits.Memory))
	return t.live
}
