package jit

import (
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// A region is a sort of memory that overlaps no other. A step forgets what is known of them all.
type region uintptr

const (
	fixed      region = iota // it never changes, so a constant's can be read while compiling
	settled                  // only Go code changes it
	unknowable               // a helper may change it, so it is never remembered
	frames
	shapes
	slots
	lengths   // of lists, with their arrays and capacities
	iterators // the places and counts of native ones
	tables    // the sizes and arrays of dicts and sets
	// These have Values that may be reached by several offsets.
	items
	variables // cells, and registers that are shared
	entries   // of dicts, and so globals
	// Past these, the generators of each function have a region, which is the address of its proto.
)

// store is what a loop's head needs to know of a Store in its body.
type store struct {
	region region
	offset int64
}

// overlaps reports whether a store may change what a fact is about.
func (st store) overlaps(f *fact) bool {
	if f.op != graph.Load || f.where() != st.region {
		return false
	}
	if st.region >= items && st.region <= entries {
		return st.offset&8 == f.aux&8
	}
	return st.offset == f.aux
}

// address folds a constant part of base into the offset, where that cannot hide from overlaps what is stored to.
func (b *builder) address(base node, offset int64, where region) (node, int64) {
	base = b.s.resolve(base)
	if base.Op == graph.Add && isConst(base.Args[1]) && !base.Args[1].Hidden && where != slots && (where < items || where > entries || base.Args[1].Aux&15 == 0) {
		return base.Args[0], offset + base.Args[1].Aux
	}
	return base, offset
}

func (b *builder) load(base node, offset int64, width uint8, class graph.Class, where region) node {
	base, offset = b.address(base, offset, where)
	switch {
	case isVirtual(base):
		if f := b.s.objectOf(base).field(base.Aux + offset); f != nil {
			return f.n
		}
		return b.zero(class)
	case isConst(base) && base.Aux == 0:
		b.abandon()
	case isConst(base) && where == fixed:
		return b.read(unsafe.Add(b.pointers[base], offset), width, class)
	}
	k := key{op: graph.Load, a: base, aux: offset}
	n := b.s.recall(k)
	if n == nil {
		n = b.emit(graph.Load, class, base)
		if n.Aux, n.Width = offset, width; where != unknowable {
			b.remember(k, n, where)
		}
	}
	return n
}

func (b *builder) read(at unsafe.Pointer, width uint8, class graph.Class) node {
	switch {
	case class == graph.Pointer:
		return b.pointer(*(*unsafe.Pointer)(at))
	case width == 1:
		return b.int(int64(*(*uint8)(at)))
	case width == 2:
		return b.int(int64(*(*uint16)(at)))
	case width == 4:
		return b.literal(int64(*(*int32)(at)))
	}
	return b.literal(*(*int64)(at))
}

func (b *builder) loadPointer(base node, offset int64, where region) node {
	return b.load(base, offset, 8, graph.Pointer, where)
}

func (b *builder) loadWord(base node, offset int64, width uint8, where region) node {
	return b.load(base, offset, width, graph.Word, where)
}

func (b *builder) loadValue(base node, offset int64, where region) value {
	return value{b.loadPointer(base, offset, where), b.loadWord(base, offset+8, 8, where)}
}

// store writes without a barrier. If it replaces a pointer, something else must keep that object alive.
func (b *builder) store(base node, offset int64, width uint8, n node, where region) {
	base, offset = b.address(base, offset, where)
	if n = b.s.resolve(n); isVirtual(base) {
		if rootOf(base).ID < b.s.frame.frozen {
			b.beforeEffect()
		}
		i := b.s.indexOf(base)
		o := b.s.objects[i].clone()
		// Only a path that a check keeps from being taken stores outside an object. Its field must not be kept,
		// since after a merge it would be written on the other paths too.
		if at := base.Aux + offset; at < 0 || at >= o.size() {
			return
		}
		if f := o.field(base.Aux + offset); f != nil {
			f.n = n
		} else {
			o.fields = append(o.fields, field{base.Aux + offset, width, where, n})
		}
		b.s.objects[i], b.s.exit = o, nil
		return
	}
	if where != unknowable {
		b.beforeEffect()
	}
	n = b.real(n)
	k, st := key{op: graph.Load, a: base, aux: offset}, store{where, offset}
	if f := b.s.find(k); f != nil && f.result == n {
		f.use()
		return
	}
	b.write(base, offset, width, n)
	if where == unknowable {
		return
	}
	b.stores = append(b.stores, st)
	b.s.facts = slices.DeleteFunc(b.s.facts, func(f *fact) bool {
		// What is known to be n is still n, and two globals are not one.
		return f.result != n && st.overlaps(f) && (f.a == base || !isConst(f.a) || !isConst(base))
	})
	b.remember(k, n, where)
}

func (b *builder) write(base node, offset int64, width uint8, n node) {
	st := b.emit(graph.Store, graph.Word, base, n)
	st.Aux, st.Width = offset, width
}

// isImmortal reports whether p is known to be nil, or something that the collector has no say in.
func (b *builder) isImmortal(p node) bool {
	if !isConst(p) {
		return false
	}
	return p.Aux == 0 || p == b.tags[object.KindNone] || p == b.tags[object.KindBool] || p == b.tags[object.KindInt] || p == b.tags[object.KindFloat]
}

// shade is the barrier for the pointers that are about to be stored at those offsets.
func (b *builder) shade(base node, where region, offsets []int64, pointers []node) {
	if isVirtual(b.s.resolve(base)) {
		return
	}
	var list []int32
	var root node
	for i, offset := range offsets {
		root, offset = b.address(base, offset, where)
		old := b.s.find(key{op: graph.Load, a: root, aux: offset})
		if old != nil && (old.result == b.s.resolve(pointers[i]) || b.isImmortal(old.result)) {
			old.use()
		} else {
			list = append(list, int32(offset))
		}
	}
	if len(list) > 0 {
		b.emit(graph.Shade, graph.Word, root).Offsets = list
	}
}

// storeValues replaces the Values from an offset on. No helper may come between a barrier and its stores,
// so what is virtual is allocated first.
func (b *builder) storeValues(base node, offset int64, where region, values ...value) {
	offsets, pointers := make([]int64, len(values)), make([]node, len(values))
	for i, v := range values {
		if offsets[i], pointers[i] = offset+int64(i)*object.ValueSize, v.p; !isVirtual(b.s.resolve(base)) {
			pointers[i] = b.real(v.p)
		}
	}
	b.shade(base, where, offsets, pointers)
	b.initValues(base, offset, where, values...)
}

// initValues is storeValues for memory that holds nothing.
func (b *builder) initValues(base node, offset int64, where region, values ...value) {
	for i, v := range values {
		b.store(base, offset+int64(i)*object.ValueSize, 8, v.p, where)
		b.store(base, offset+int64(i)*object.ValueSize+8, 8, v.w, where)
	}
}

func (b *builder) storePointer(base node, offset int64, p node, where region) {
	p = b.real(p)
	b.shade(base, where, []int64{offset}, []node{p})
	b.store(base, offset, 8, p, where)
}

// forget drops what is known of some regions, which a helper may have changed.
func (b *builder) forget(regions ...region) {
	for _, where := range regions {
		b.stores = append(b.stores, store{where, 0}, store{where, 8}, store{where, -1})
	}
	b.s.facts = slices.DeleteFunc(b.s.facts, func(f *fact) bool { return f.op == graph.Load && slices.Contains(regions, f.where()) })
}

// newObject returns a virtual object.
func (b *builder) newObject(form object.Form, cls *object.Type, kind object.Kind) node {
	n := b.NewNode(graph.Virtual, graph.Pointer)
	b.s.objects = append(b.s.objects, &virtual{node: n, form: form})
	b.made[n] = &making{source: b.Source, what: kind, cold: b.s.cold}
	b.initHeader(n, cls, kind)
	return n
}

func (b *builder) initHeader(p node, cls *object.Type, kind object.Kind) {
	b.store(p, object.TypeOffset, 8, b.object(cls.Value()), settled)
	b.store(p, object.KindOffset, 1, b.int(int64(kind)), fixed)
}

// real returns n, having allocated the object that it points into if that was virtual.
func (b *builder) real(n node) node {
	if n = b.s.resolve(n); !isVirtual(n) {
		return n
	}
	s, i := b.s, b.s.indexOf(n)
	o := s.objects[i]
	s.objects, s.exit = slices.Delete(s.objects, i, i+1), nil
	b.made[o.node].allocated = b.made[o.node].allocated || !s.cold
	p := b.allocate(b.leafForm(o))
	s.replace(o.node, p)
	for _, interior := range b.interiors[o.node] {
		s.replace(interior, b.plus(p, interior.Aux))
	}
	for _, f := range o.fields {
		v := b.real(f.n)
		if !isConst(v) || v.Aux != 0 {
			b.write(p, f.offset, f.width, v)
		}
		if f.region < items && f.region != slots && (isConst(v) || v.Op == graph.Add) { // the others may be reached by another base
			b.remember(key{op: graph.Load, a: p, aux: f.offset}, v, f.region)
		}
	}
	return s.resolve(n)
}

// leafForm returns the form of o, which for a tuple of numbers is a cheaper one.
func (b *builder) leafForm(o *virtual) object.Form {
	holdsObject := func(f field) bool { return f.region == items && f.n.Class == graph.Pointer && !b.isImmortal(f.n) }
	if o.form.Head == object.TupleHead && !slices.ContainsFunc(o.fields, holdsObject) {
		return object.Form{Head: object.NumbersHead, Trailing: o.form.Trailing}
	}
	return o.form
}

// allocate takes a blank object from a pool.
func (b *builder) allocate(form object.Form) node {
	pool, index := b.machine.poolOf(form)
	at := b.pointer(unsafe.Pointer(pool))
	refill := b.emit(graph.CallIf, graph.Word, b.loadWord(at, poolLeft, 8, unknowable), b.int(0))
	refill.Cond, refill.Aux = graph.Equal, int64(refillHelper+index)
	left := b.emit(graph.Sub, graph.Word, b.loadWord(at, poolLeft, 8, unknowable), b.int(8))
	b.write(at, poolLeft, 8, left)
	return b.loadPointer(b.emit(graph.Add, graph.Pointer, at, left), poolBlanks, unknowable)
}
