package object

import (
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
)

// Walker measures live memory by visiting all that a Thread can reach. It does not recurse, and
// never marks an object that interpreters share.
type Walker struct {
	number  uint8
	bytes   int64
	pending []*Header
	seen    map[any]struct{}
	parents []*Type // the classes reached that have subclasses
	listed  func([]Value)
}

// Add visits values, any of which may be nothing.
func (w *Walker) Add(values ...Value) {
	if w.number == 0 {
		if w.listed != nil {
			w.listed(values)
		}
		return // see OwnSize
	}
	for _, v := range values {
		if h := v.p; h != nil && h.flags&flagShared == 0 && h.mark != w.number {
			h.mark = w.number
			w.pending = append(w.pending, h)
		}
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
	if code == nil || !w.Once(code, int(unsafe.Sizeof(*code))+len(code.Instrs)*perInstr+(len(code.Consts)+len(code.Names))*32) {
		return
	}
	w.Bytes(len(code.Name) + len(code.Qualname) + 40*(len(code.Locals)+len(code.Inlines)+len(code.Captures)+len(code.Params)))
	for _, s := range code.Suspensions {
		w.Bytes(96 + 8*len(s.Live)) // here, and linked
	}
	w.Code(code.Annotate)
	if code.File != nil {
		w.Once(code.File, len(code.File.Name)+2*len(code.File.Text)) // the text, and the constants that came from it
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

// EachReferent visits the values that v's native part refers to, some of which may be nothing.
func EachReferent(v Value, visit func([]Value)) {
	if v.p.flags&flagShared == 0 {
		v.p.typ.Layout.trace(v.p, &Walker{listed: visit})
	}
}

// Measure returns the live bytes, and starts counting charges afresh from them.
func (t *Thread) Measure() int64 {
	// An object that one walk misses is garbage or held by Go code alone, so numbers can be reused.
	t.walkNumber = t.walkNumber%255 + 1
	w := &Walker{number: t.walkNumber, bytes: int64(t.heldBytes)}
	w.Add(t.Builtins.Value(), t.Modules.Value())
	t.traceRoots(w)
	t.interned = nil // only a cache, which names that the script compiled would make grow
	for _, s := range t.states {
		s.Trace(w)
	}
	if t.nativeShape != nil {
		t.nativeShape.traceNames(w)
	}
	t.Engine.Trace(w)
	visited := w.drain()
	if !t.traceOutside(w) {
		return t.Measure()
	}
	t.steps += visited
	// A class that Go code is just handing on is missed by one walk, so it takes two to drop it.
	unreached := func(c *Type) bool {
		if c.mark != w.number && c.missedAt == 0 {
			c.missedAt = w.number
		}
		return c.mark != w.number && c.missedAt != w.number
	}
	for _, c := range w.parents {
		c.subclasses = slices.DeleteFunc(c.subclasses, unreached)
	}
	for c, subclasses := range t.nativeSubclasses {
		t.nativeSubclasses[c] = slices.DeleteFunc(subclasses, unreached)
	}
	t.live, t.charged, t.roomGiven, t.peak = w.bytes, 0, t.room, max(t.peak, min(w.bytes, t.Limits.Memory))
	return t.live
}

// drain traces all that is pending, and returns how many objects that came to.
func (w *Walker) drain() (visited int64) {
	for len(w.pending) > 0 {
		h := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		layout := h.typ.Layout
		w.Bytes(layout.size)
		visited++
		layout.trace(h, w)
		if h.typ != layout {
			w.Add(h.typ.Value())
		}
		if h.flags&flagSideAttrs != 0 {
			w.attrs(*sideAttrs(h))
		}
	}
	return visited
}
