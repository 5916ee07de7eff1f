package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file shows a walk what the frames refer to.

func (p *proto) isLive(pc int, reg int32) bool {
	if p.live == nil {
		p.live = bytecode.Liveness(p.Code)
	}
	return p.live.In(pc).Has(reg)
}

// Trace implements object.Engine. It visits the live registers and clears all the others, so that
// what it does not count is really garbage.
func (vm *VM) Trace(w *object.Walker) {
	keep := make([][]bool, len(vm.segments))
	for i, segment := range vm.segments {
		keep[i] = make([]bool, len(segment))
	}
	for f := vm.frame; f != vm.bottom; f = f.prev {
		i, code := vm.segmentOf(f), f.proto.Code
		mark := func(v *Value) {
			keep[i][(uintptr(unsafe.Pointer(v))-uintptr(unsafe.Pointer(&vm.segments[i][0])))/object.ValueSize] = true
		}
		mark(f.reg(-1))
		for reg := range int32(code.Registers) {
			if f.proto.isLive(f.proto.index(f.pc), reg) || reg == 0 && code.Flags&(bytecode.TopLevel|bytecode.ClassBody) != 0 {
				mark(f.reg(reg))
			}
		}
		if code.Flags&bytecode.Forwards == 0 {
			f.extra, f.kw = nil, nil
		}
		for j := range f.extra {
			mark(&f.extra[j])
		}
		if f.exit&resumed == 0 {
			f.gen, f.root = nil, nil
		}
		if f.exit&exitKinds != toConstructor {
			f.self = nothing
		}
		w.Bytes(frameSize)
		w.Add(f.proto.Value(), f.self, f.root.Value())
	}
	vm.frame.next = nil
	used := vm.segmentOf(vm.frame) + 1
	clear(vm.segments[used:])
	vm.segments = vm.segments[:used]
	for i, segment := range vm.segments {
		for j := range segment {
			if !keep[i][j] {
				segment[j] = nothing
			}
		}
		w.Slice(segment)
	}
	for _, l := range vm.loans {
		w.Add(l.fn.Value())
	}
}
