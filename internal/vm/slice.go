package vm

import (
	"math"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file subscripts short lists, tuples and strs by a slice without making the slice object.

// maxQuickSlice is the most items that are copied without asking the limits.
const maxQuickSlice = 1024

// plainBounds converts the parts of a slice, if each is an int or None and the step is moderate.
func plainBounds(start, stop, step Value) (b ops.Bounds, ok bool) {
	b = ops.Bounds{Stop: math.MaxInt, Step: 1}
	if !step.IsNone() {
		if b.Step = int(step.Int()); !step.IsInt() || b.Step == 0 || b.Step != int(int32(b.Step)) {
			return b, false
		}
		if b.Step < 0 {
			b.Start, b.Stop = math.MaxInt, math.MinInt
		}
	}
	if start.IsInt() {
		b.Start = int(start.Int())
	}
	if stop.IsInt() {
		b.Stop = int(stop.Int())
	}
	return b, (start.IsInt() || start.IsNone()) && (stop.IsInt() || stop.IsNone())
}

var everything = ops.Bounds{Stop: math.MaxInt, Step: 1}

// giveSlice finishes pc, whose result is v[b], or returns nil if that needs the slice object.
func (vm *VM) giveSlice(pc *instr, v Value, b ops.Bounds) *instr {
	if p, ok := partOf(v, b); ok {
		return vm.givePart(pc, &p)
	}
	switch {
	case b.Step != 1:
	case v.Kind() == object.KindStr || v.Type().Has(object.PlainText):
		start, _, count := b.Fit(v.Str().Len())
		vm.Fuel -= count >> 8
		return vm.put(pc, vm.StrSlice(v.Str(), start, start+count), nil)
	case v.Kind() == object.KindBytes:
		data := v.Bytes().S
		if start, _, count := b.Fit(len(data)); count < len(data) && count <= maxQuickSlice {
			return vm.put(pc, vm.CopyBytes(data[start:start+count]), nil)
		}
	}
	return nil
}

// loadSlice is the generic LoadSlice.
func (vm *VM) loadSlice(v, from, to Value) (Value, error) {
	return ops.GetItem(&vm.Thread, v, vm.Slice(from, to, object.None))
}

func (vm *VM) loadSliceAt(pc *instr) *instr {
	f, src := vm.frame, pc.src
	v, from, to := f.in(src.B), f.in(src.C), f.in(src.D)
	size := -1
	if isSequence(&v) {
		size = len(v.List().Items)
	} else if v.Kind() == object.KindStr && v.Str().IsASCII() {
		size = v.Str().Len()
	}
	start, stop := int(from.Int()), int(to.Int()) // the word of None is 0
	if to.IsNone() {
		stop = size
	}
	if (from.IsInt() || from.IsNone()) && (to.IsInt() || to.IsNone()) && 0 <= start && start <= stop && stop <= size && stop-start <= maxQuickSlice {
		p := part{v, start, stop - start, 1}
		if pc.use != kept {
			return vm.givePart(pc, &p)
		}
		*at(f.regs, pc.a) = vm.buildPart(&p)
		return pc.next()
	}
	if b, ok := plainBounds(from, to, object.None); ok {
		if next := vm.giveSlice(pc, v, b); next != nil {
			return next
		}
	}
	f.pc = pc
	v, err := vm.loadSlice(v, from, to)
	return vm.put(pc, v, err)
}

// subscriptBySlice executes a BuildSlice and, if it can, the subscript after it too.
func (vm *VM) subscriptBySlice(pc *instr) (next *instr) {
	f, src, use := vm.frame, pc.src, pc.next().src
	if pc.use == unstudied {
		pc.use = f.proto.useOfSlice(pc)
	}
	switch pc.use {
	case asSubscript:
		if b, ok := plainBounds(f.in(src.B), f.in(src.C), f.in(src.D)); ok {
			next = vm.giveSlice(pc.next(), f.in(use.B), b)
		}
	case asStoreKey:
		if use.Op == bytecode.DeleteItem {
			next = vm.storePart(pc, &part{of: object.EmptyTuple.Value(), step: 1})
		} else if source := f.in(use.C); isSequence(&source) && len(source.List().Items) <= maxQuickSlice {
			next = vm.storePart(pc, &part{source, 0, len(source.List().Items), 1})
		}
	}
	if next != nil {
		return next
	}
	return vm.put(pc, vm.Slice(f.in(src.B), f.in(src.C), f.in(src.D)), nil)
}

func (p *proto) useOfSlice(pc *instr) resultUse {
	slice, use := pc.src.A, pc.next().src
	switch {
	case use.Op == bytecode.LoadItem && use.C == slice && use.B != slice && (use.A == slice || !p.isLive(p.index(pc)+2, slice)):
		return asSubscript
	case use.Op == bytecode.StoreItem && use.B == slice && use.A != slice && use.C != slice && !p.isLive(p.index(pc)+2, slice),
		use.Op == bytecode.DeleteItem && use.B == slice && use.A != slice && !p.isLive(p.index(pc)+2, slice):
		return asStoreKey
	}
	return kept
}
