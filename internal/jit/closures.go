package jit

import (
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file has cells, closures and globals.

// global returns the address of the value of a global.
func (b *builder) global(name int32) node {
	f := b.s.frame
	if b.site.Binding == nil {
		b.abandon()
	}
	if b.rely(f.Globals, f.Code.Names[name]); b.site.Builtins != nil {
		b.rely(b.site.Builtins, f.Code.Names[name])
	}
	return b.pointer(unsafe.Pointer(b.site.Binding))
}

func captureOffset(i int32) int64 { return int64(object.FunctionSize) + int64(i)*object.ValueSize }

func (b *builder) capture(i int32) value {
	v := b.loadValue(b.function(), captureOffset(i), settled)
	if !b.s.frame.Code.Captures[i].ByValue {
		v.w = b.int(0)
	}
	return v
}

func (b *builder) loadVariable(cell node) {
	v := b.loadValue(b.loadPointer(cell, object.RefOffset, settled), 0, variables)
	b.check(b.isSomething(v.p))
	b.finish(v)
}

func (b *builder) storeVariable(cell node) {
	b.storeValues(b.loadPointer(cell, object.RefOffset, settled), 0, variables, b.get(b.in.B))
	b.next()
}

func (b *builder) makeCell() {
	in, f, v := b.in, b.s.frame, b.nothing()
	if in.X == 1 {
		v = b.get(in.A)
	}
	var cell node
	if in.Op == bytecode.MakeCell {
		cell = b.newObject(object.Form{Head: object.CellHead}, object.CellType, object.KindCell)
	} else {
		cell = b.newObject(b.formOf(object.HostedCellHead, len(f.Code.Closures[in.B].From)), object.CellType, object.KindCell)
		b.store(cell, object.FlagsOffset, 1, b.int(object.HostFlag), settled)
		fn := b.plus(cell, object.HostedOffset)
		b.initHeader(fn, object.FunctionType, object.KindFunction)
		b.setProto(fn, in.B)
		b.made[cell].what = object.KindFunction
	}
	b.store(cell, object.RefOffset, 8, b.plus(cell, object.CellValueOffset), settled)
	b.initValues(cell, object.CellValueOffset, variables, v)
	b.finish(b.boxObject(cell))
}

// formOf returns the form with n Values after a head, unless that is too many.
func (b *builder) formOf(head object.Head, n int) object.Form {
	if n > object.MaxTrailing {
		b.abandon()
	}
	return object.Form{Head: head, Trailing: uint8(n)}
}

func (b *builder) setProto(fn node, closure int32) {
	b.store(fn, object.ProtoOffset, 8, b.object(b.machine.interpreter.Child(b.s.frame.Function, closure).Value()), fixed)
}

// copiesAll reports whether a closure that could be lent might as well be made afresh, so long as none of its captures is lent.
func copiesAll(closure *bytecode.Closure) bool {
	return closure.Code.Flags&bytecode.NoEscape == 0 && !slices.ContainsFunc(closure.Code.Captures, func(c bytecode.Capture) bool { return !c.ByValue })
}

func (b *builder) isNotLent(p node) condition {
	if kind, ok := b.kindOf(p); ok && kind != object.KindFunction {
		return b.always(true)
	}
	return condition{graph.NoBits, b.loadWord(p, object.FlagsOffset, 1, settled), b.int(object.LentFlag)}
}

// lend is a Lend or a Promote, which has nothing to do for a function that is not lent, or for a builtin that only calls it.
func (b *builder) lend() {
	b.branch(b.isNotLent(b.get(b.in.A).p), b.next, func() {
		if b.site.Expected.IsNothing() {
			b.s.cold = true
			b.abandon()
		}
		b.expect(equal(b.get(b.in.B).p, b.object(b.site.Expected)))
		b.next()
	})
}

func (b *builder) makeFunction() {
	f, lent := b.s.frame, b.in.Op == bytecode.LendFunction
	closure := &f.Code.Closures[b.in.B]
	if lent && (!copiesAll(closure) || slices.Contains(f.outline.lends, b.pc)) {
		b.abandon()
	}
	var fn node
	captures := make([]value, len(closure.From))
	for i, source := range closure.From {
		if source.Kind == bytecode.FromCapture {
			captures[i] = b.capture(source.Index)
		} else {
			captures[i] = b.get(source.Index)
		}
		if source.Kind == bytecode.FromHostCell {
			fn = b.plus(captures[i].p, object.HostedOffset)
		}
		if lent {
			b.check(b.isSomething(captures[i].p))
			b.check(b.isNotLent(captures[i].p))
		}
	}
	if fn == nil {
		fn = b.newObject(b.formOf(object.FunctionHead, len(captures)), object.FunctionType, object.KindFunction)
		b.setProto(fn, b.in.B)
		b.made[fn].lent = lent
	}
	b.initValues(fn, captureOffset(0), settled, captures...)
	b.finish(b.boxObject(fn))
}
