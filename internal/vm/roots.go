package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file shows a walk what the frames refer to.

func (p *proto) liveness() *bytecode.Live {
	if p.live == nil {
		p.live = bytecode.Liveness(p.Code)
	}
	return p.live
}

func (p *proto) isLive(pc int, reg int32) bool { return p.liveness().In(pc).Has(reg) }

func (p *proto) bindings() *bytecode.Bound {
	if p.bound == nil {
		p.bound = bytecode.Bindings(p.Code, p.liveness())
	}
	return p.bound
}

// Trace implements object.Engine.
func (vm *VM) Trace(w *object.Walker) {
	vm.eachStack(func(s *stack) { s.trace(w, vm.Watching != 0) })
	if m := vm.tier.machine; m != nil {
		m.DropGarbage()
		w.Bytes(m.Size())
	}
}

// trace visits the registers in use and clears all the others, so that what it does not count is really
// garbage. A variable is in use throughout its scope. One that only may be bound may also hold what an
// earlier frame left there, so it is kept only if cautious.
func (s *stack) trace(w *object.Walker, cautious bool) {
	keep := make([][]bool, len(s.segments))
	for i, segment := range s.segments {
		keep[i] = make([]bool, len(segment))
	}
	for f := s.frame; f != s.bottom; f = f.prev {
		i, pc := s.segmentOf(f), f.proto.index(f.pc)
		mark := func(v *Value) {
			keep[i][(uintptr(unsafe.Pointer(v))-uintptr(unsafe.Pointer(&s.segments[i][0])))/object.ValueSize] = true
		}
		mark(f.reg(-1))
		inUse := f.proto.bindings().Valid(pc)
		if cautious || f.exit&holds != 0 {
			inUse = f.proto.bindings().Held(pc)
		}
		for reg := range inUse.All() {
			mark(f.reg(reg))
		}
		f.dropStale()
		f.resume = 0 // machine code remembers what is in registers that may be about to be cleared
		for j := range f.extra {
			mark(&f.extra[j])
		}
		w.Bytes(frameSize)
		w.Add(f.proto.Value(), f.self, f.root.Value(), f.object.Value())
		traceHoldings(w, f.holdings)
	}
	s.dropSpareFrames()
	used := s.segmentOf(s.frame) + 1
	clear(s.segments[used:])
	s.segments = s.segments[:used]
	for i, segment := range s.segments {
		for j := range segment {
			if !keep[i][j] {
				segment[j] = nothing
			}
		}
		w.Slice(segment)
	}
	for _, l := range s.loans {
		w.Add(l.fn.Value())
	}
}

// dropStale clears the fields that an earlier user of the frame left.
func (f *frame) dropStale() {
	if f.proto.Code.Flags&bytecode.Forwards == 0 {
		f.extra, f.kw = nil, nil
	}
	if f.exit&resumed == 0 {
		f.gen, f.root = nil, nil
	}
	if f.exit&exitKinds != toConstructor {
		f.self = nothing
	}
}
