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

// quickSlice returns v[b], or nothing.
func (vm *VM) quickSlice(v Value, b ops.Bounds) Value {
	if v.Kind() == object.KindStr && b.Step == 1 {
		start, _, count := b.Fit(v.Str().Len())
		vm.Fuel -= count >> 8
		return vm.StrSlice(v.Str(), start, start+count)
	}
	if v.Kind() == object.KindBytes && b.Step == 1 {
		data := v.Bytes().S
		if start, _, count := b.Fit(len(data)); count < len(data) && count <= maxQuickSlice {
			return vm.CopyBytes(data[start : start+count])
		}
	}
	if !isSequence(&v) {
		return nothing
	}
	items := v.List().Items
	start, _, count := b.Fit(len(items))
	switch {
	case count > maxQuickSlice:
		return nothing
	case v.Kind() == object.KindList:
		v = vm.NewList(count).Value()
	case count == len(items) && b.Step == 1:
		return v
	default:
		v = vm.NewTuple(count).Value()
	}
	if out := v.List().Items; b.Step == 1 && count > 4 {
		copy(out, items[start:])
	} else {
		for i := range out {
			out[i] = items[start+i*b.Step]
		}
	}
	return v
}

func (vm *VM) loadSlice(v, from, to Value) (Value, error) {
	if b, ok := plainBounds(from, to, object.None); ok {
		if part := vm.quickSlice(v, b); !part.IsNothing() {
			return part, nil
		}
	}
	return ops.GetItem(&vm.Thread, v, vm.Slice(from, to, object.None))
}

func (vm *VM) loadSliceAt(pc *instr) *instr {
	f, src := vm.frame, pc.src
	v, from, to := f.in(src.B), f.in(src.C), f.in(src.D)
	if isSequence(&v) && (from.IsInt() || from.IsNone()) && (to.IsInt() || to.IsNone()) {
		items := v.List().Items
		if to.IsNone() {
			to = object.Int(len(items))
		}
		// The word of None is 0.
		if start, stop := uint64(from.Int()), uint64(to.Int()); start <= stop && stop <= uint64(len(items)) && stop-start <= maxQuickSlice {
			if v.Kind() == object.KindList {
				v = vm.List(items[start:stop]...)
			} else if stop-start < uint64(len(items)) {
				v = vm.FinalTuple(items[start:stop])
			}
			*at(f.regs, pc.a) = v
			return pc.next()
		}
	}
	if v.Kind() == object.KindStr && v.Str().IsASCII() && (from.IsInt() || from.IsNone()) && to.IsInt() {
		text := v.Str().String()
		if start, stop := uint64(from.Int()), uint64(to.Int()); start <= stop && stop < uint64(len(text)) && stop-start <= maxQuickSlice {
			*at(f.regs, pc.a) = vm.CopyStr(text[start:stop], int(stop-start)).Value()
			return pc.next()
		}
	}
	f.pc = pc
	v, err := vm.loadSlice(v, from, to)
	return vm.put(pc, v, err)
}

// subscriptBySlice executes a BuildSlice and, if it can, the subscript after it too.
func (vm *VM) subscriptBySlice(pc *instr) *instr {
	f, src, use := vm.frame, pc.src, pc.next().src
	if pc.use == unstudied {
		pc.use = f.proto.useOfSlice(pc)
	}
	b, ok := plainBounds(f.in(src.B), f.in(src.C), f.in(src.D))
	switch {
	case !ok || pc.use == kept:
	case use.Op == bytecode.LoadItem:
		if part := vm.quickSlice(f.in(use.B), b); !part.IsNothing() {
			return vm.put(pc.next(), part, nil)
		}
	case b.Step == 1:
		if target, source := f.in(use.A), f.in(use.C); target.Kind() == object.KindList && isSequence(&source) {
			items := target.List().Items
			if start, _, count := b.Fit(len(items)); count == len(source.List().Items) && count <= maxQuickSlice {
				copy(items[start:], source.List().Items)
				return pc.next().next()
			}
		}
	}
	return vm.put(pc, vm.Slice(f.in(src.B), f.in(src.C), f.in(src.D)), nil)
}

func (p *proto) useOfSlice(pc *instr) resultUse {
	slice, use := pc.src.A, pc.next().src
	switch {
	case use.Op == bytecode.LoadItem && use.C == slice && use.B != slice && (use.A == slice || !p.isLive(p.index(pc)+2, slice)):
		return asSubscript
	case use.Op == bytecode.StoreItem && use.B == slice && use.A != slice && use.C != slice && !p.isLive(p.index(pc)+2, slice):
		return asStoreKey
	}
	return kept
}
