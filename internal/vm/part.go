package vm

import (
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// This file spares the sequence that is built only to be copied into another:
//
//	path + [step]        s[:i] + s[i+1:]        row[:n] = row[n::-1]        a, b = row[i:i+2]
//
// The instr that would build it looks ahead, and executes the instrs up to its use as well. Only
// arithmetic on ints may lie between, so nothing can change the source or see that the sequence is
// missing. If an operand turns out to be anything unusual, the sequence is built after all, and
// execution goes on from the instr that was reached.

// A part is a slice, not yet built, of a list, a tuple or an ASCII str.
type part struct {
	of                 Value
	start, count, step int
}

const (
	// maxBoundInstrs is the most instructions that may lie between a part and its use.
	maxBoundInstrs = 3
	// maxSteppedPart is the most items that are stored from a part whose step is not 1.
	maxSteppedPart = 16
)

// partOf returns v[b], unless v is of another type or that is too long.
func partOf(v Value, b ops.Bounds) (p part, ok bool) {
	p.of, p.step = v, b.Step
	switch {
	case isSequence(&v):
		p.start, _, p.count = b.Fit(len(v.List().Items))
	case v.Kind() == object.KindStr && v.Str().IsASCII() && b.Step == 1:
		p.start, _, p.count = b.Fit(v.Str().Len())
	default:
		return p, false
	}
	return p, p.count <= maxQuickSlice
}

// items and text are for a step of 1.
func (p *part) items() []Value { return p.of.List().Items[p.start : p.start+p.count] }
func (p *part) text() string   { return p.of.Str().String()[p.start : p.start+p.count] }

// gather fills out with the items.
func (p *part) gather(out []Value) {
	items := p.of.List().Items
	for i := range out {
		out[i] = items[p.start+i*p.step]
	}
}

func (vm *VM) buildPart(p *part) (v Value) {
	switch kind := p.of.Kind(); {
	case kind == object.KindStr:
		return vm.StrSlice(p.of.Str(), p.start, p.start+p.count)
	case p.step == 1 && kind == object.KindList:
		return vm.List(p.items()...)
	case p.step == 1 && p.count == len(p.of.List().Items):
		return p.of
	case p.step == 1:
		return vm.FinalTuple(p.items())
	case kind == object.KindList:
		v = vm.NewList(p.count).Value()
	default:
		v = vm.NewTuple(p.count).Value()
	}
	p.gather(v.List().Items)
	return v
}

// computesBound reports whether in is an addition or subtraction that has nothing to do with reg.
func computesBound(in *bytecode.Instr, reg int32) bool {
	return in.Op == bytecode.Binary && bytecode.Operator(in.X) <= bytecode.Sub && in.A != reg && in.B != reg && in.C != reg
}

func adds(in *bytecode.Instr) bool {
	return (in.Op == bytecode.Binary || in.Op == bytecode.InPlace) && bytecode.Operator(in.X) == bytecode.Add && in.B != in.C
}

// endsAt reports whether reg is a temporary that is not read after the instr at i.
func (p *proto) endsAt(i int, reg int32) bool {
	isVariable := func(local bytecode.Local) bool {
		return local.Reg == reg && int(local.Start) <= i+1 && i <= int(local.End)
	}
	if slices.ContainsFunc(p.Code.Locals, isVariable) {
		return false
	}
	in := p.instrs[i].src
	return in.Op != bytecode.StoreItem && in.A == reg || !p.isLive(i+1, reg)
}

// useOfPart returns joined if the slice that pc loads is only added, stored or unpacked, and otherwise kept.
func (p *proto) useOfPart(pc *instr) resultUse {
	reg, i := pc.src.A, p.index(pc)+1
	for end := i + maxBoundInstrs; i < end && computesBound(p.instrs[i].src, reg); {
		i++
	}
	only := false
	switch use := p.instrs[i].src; {
	case use.Op == bytecode.Unpack:
		only = use.B == reg && p.Code.LocalAt(reg, i) == nil && (use.A <= reg && reg < use.A+use.C || !p.isLive(i+1, reg))
	case adds(use):
		only = (use.C == reg || use.B == reg && use.Op == bytecode.Binary) && p.endsAt(i, reg)
	case use.Op != bytecode.LoadSlice && use.Op != bytecode.BuildSlice, use.A == reg, use.B == reg, use.C == reg, use.D == reg:
	case use.Op == bytecode.LoadSlice:
		sum := p.instrs[i+1].src
		only = adds(sum) && sum.B == reg && sum.C == use.A && p.endsAt(i+1, reg) && p.endsAt(i+1, use.A)
	default:
		store := p.instrs[i+1].src
		only = store.Op == bytecode.StoreItem && store.C == reg && store.A != reg && p.useOfSlice(&p.instrs[i]) == asStoreKey && p.endsAt(i+1, reg)
	}
	if only {
		return joined
	}
	return kept
}

// isPlain reports whether another instr may execute pc: no hook has to see it, though one may wish to sample it.
func (pc *instr) isPlain() bool { return pc.op != opHooked || pc.site.hooks&accounting == 0 }

// givePart finishes pc, whose result is p.
func (vm *VM) givePart(pc *instr, p *part) *instr {
	f, reg, use := vm.frame, pc.src.A, pc.next()
	if pc.use == unstudied {
		pc.use = f.proto.useOfPart(pc)
	}
	for ; pc.use == joined && pc.isPlain() && use.isPlain(); use = use.next() {
		src := use.src
		if !computesBound(src, reg) {
			if next := vm.usePart(use, reg, p); next != nil {
				return next
			}
			break
		}
		x, y := f.in(src.B), f.in(src.C)
		bound := ops.SmallArithmetic(bytecode.Operator(src.X), x, y)
		if bound.IsNothing() {
			break
		}
		*f.reg(src.A) = bound
	}
	*f.reg(reg) = vm.buildPart(p)
	return use
}

// usePart executes the use of p, which stands for reg. It returns nil if that needs p built after all.
func (vm *VM) usePart(use *instr, reg int32, p *part) *instr {
	f, src := vm.frame, use.src
	if src.Op == bytecode.BuildSlice {
		return vm.storePart(use, p)
	}
	if src.Op == bytecode.Unpack {
		if p.count != int(src.C) || !isSequence(&p.of) {
			return nil
		}
		p.gather(f.run(src.A, src.C))
		return use.next()
	}
	var other part
	left, right, ok := p, &other, false
	switch {
	case p.step != 1:
	case src.Op == bytecode.LoadSlice:
		if b, plain := plainBounds(f.in(src.C), f.in(src.D), object.None); plain && use.next().isPlain() {
			other, ok = partOf(f.in(src.B), b)
			use = use.next()
		}
	case p.count == 0: // the sum may be the other operand itself
	case src.B == reg:
		other, ok = partOf(f.in(src.C), everything)
	case src.Op == bytecode.Binary:
		other, ok = partOf(f.in(src.B), everything)
		left, right = right, left
	case p.of.Kind() != object.KindStr:
		return vm.extendBy(use, p.items())
	}
	if !ok || other.of.Kind() != p.of.Kind() {
		return nil
	}
	if p.of.Kind() != object.KindStr {
		return vm.put(use, vm.joinItems(p.of.Kind(), left.items(), right.items()), nil)
	}
	var buf [128]byte // a longer result may be appended to, which Concat provides for
	if left.count+right.count > len(buf) {
		return nil
	}
	return vm.put(use, vm.ASCIIFromBytes(append(append(buf[:0], left.text()...), right.text()...)).Value(), nil)
}

// storePart executes a BuildSlice and the StoreItem or DeleteItem after it, if p replaces a run of a short list's
// items, or just as many of a long one's.
func (vm *VM) storePart(pc *instr, p *part) *instr {
	f, src, store := vm.frame, pc.src, pc.next()
	b, ok := plainBounds(f.in(src.B), f.in(src.C), f.in(src.D))
	target := f.in(store.src.A)
	if !ok || b.Step != 1 || target.Kind() != object.KindList || !isSequence(&p.of) || !store.isPlain() {
		return nil
	}
	l := target.List()
	start, _, count := b.Fit(len(l.Items))
	switch {
	case count == p.count && p.step == 1:
		copy(l.Items[start:], p.items())
	case count != p.count && (cap(l.Items) > maxQuickSlice || len(l.Items)-count+p.count > cap(l.Items)):
		return nil
	case p.step == 1 && p.of != target:
		vm.resizeRun(l, start, count, p.count)
		object.CopyValues(l.Items[start:], p.items())
	case p.count <= maxSteppedPart:
		var buf [maxSteppedPart]Value // the two may overlap
		p.gather(buf[:p.count])
		vm.resizeRun(l, start, count, p.count)
		for i := range p.count {
			l.Items[start+i] = buf[i]
		}
	default:
		return nil
	}
	return store.next()
}

// resizeRun makes count items of l, from start on, into size places. l has room for that.
func (vm *VM) resizeRun(l *object.List, start, count, size int) {
	if count == size {
		return
	}
	old := l.Items
	l.Items = old[:len(old)-count+size]
	vm.Fuel -= copy(l.Items[start+size:], old[start+count:]) >> 5
	for i := len(l.Items); i < len(old); i++ {
		old[i] = nothing
	}
}

// joinItems makes a list or a tuple of two runs of items.
func (vm *VM) joinItems(kind object.Kind, left, right []Value) (sum Value) {
	if kind == object.KindTuple {
		sum = vm.NewTuple(len(left) + len(right)).Value()
	} else {
		sum = vm.NewList(len(left) + len(right)).Value()
	}
	object.CopyValues(sum.List().Items, left)
	object.CopyValues(sum.List().Items[len(left):], right)
	return sum
}

// extendBy executes a += whose right operand has those items, if the left is a list with room for them.
func (vm *VM) extendBy(pc *instr, items []Value) *instr {
	v := vm.frame.in(pc.src.B)
	if v.Kind() != object.KindList || cap(v.List().Items)-len(v.List().Items) < len(items) {
		return nil
	}
	v.List().Items = append(v.List().Items, items...)
	return vm.put(pc, v, nil)
}

// addDisplay executes the display at pc, of that kind, and the addition after it. It returns nil
// unless that is all that the display is for, and the left operand is a short sequence of its kind.
func (vm *VM) addDisplay(pc *instr, kind object.Kind, items []Value) *instr {
	f, sum := vm.frame, pc.next()
	if pc.use == unstudied {
		if pc.use = kept; adds(sum.src) && sum.src.C == pc.src.A && len(items) > 0 && f.proto.endsAt(f.proto.index(sum), pc.src.A) {
			pc.use = joined
		}
	}
	if pc.use != joined || !pc.isPlain() || !sum.isPlain() {
		return nil
	}
	switch left := f.in(sum.src.B); {
	case left.Kind() == object.KindList && sum.src.Op == bytecode.InPlace:
		return vm.extendBy(sum, items)
	case left.Kind() == kind && len(left.List().Items) <= maxQuickSlice:
		return vm.put(sum, vm.joinItems(kind, left.List().Items, items), nil)
	}
	return nil
}
