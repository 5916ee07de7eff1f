package vm

import (
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit"
	"github.com/coil/coil/internal/object"
)

// This file grows and shrinks the memory of a stack.

const (
	firstSegment   = 32
	warmSegment    = 512 // the second of a call from Go
	largestSegment = 1 << 16
	unlimitedSteps = 1 << 60
	frameSize      = int(unsafe.Sizeof(frame{}))
)

// reserve makes room for a frame of p above all registers in use, with below more Values under its
// function, and returns what push needs. At the recursion limit r is nil.
func (vm *VM) reserve(p *proto, below int) (r registers, limit uintptr) {
	f, skip := vm.frame, uintptr(below+1)*object.ValueSize
	if f.next == nil {
		if f.depth >= vm.RecursionLimit() {
			return nil, 0
		}
		vm.Charge(frameSize)
		f.next = &frame{prev: f, depth: f.depth + 1}
	}
	if uintptr(f.regs)+f.proto.size+skip+p.size <= f.limit {
		return unsafe.Add(f.regs, f.proto.size+skip), f.limit
	}
	segment := vm.nextSegment(p, skip+p.size)
	return unsafe.Add(unsafe.Pointer(&segment[0]), skip), end(segment)
}

// nextSegment returns the segment after the current frame's, with room for so many bytes for a frame of p.
func (vm *VM) nextSegment(p *proto, bytes uintptr) []Value {
	i, n := vm.segmentOf(vm.frame)+1, int(bytes/object.ValueSize)
	vm.crossed = vm.crossed || i > 0
	if i == len(vm.segments) || len(vm.segments[i]) < n {
		n = max(n, vm.segmentSize(i, p))
		vm.Charge(n * object.ValueSize)
		vm.segments = append(vm.segments[:i], make([]Value, n))
	}
	return vm.segments[i]
}

// makeRoom tries to give the current frame so many more after it, and so many bytes of registers from its first.
// For that it may move to the next segment, unless anything points at its registers.
func (vm *VM) makeRoom(frames int, bytes uintptr) bool {
	f := vm.frame
	fits := uintptr(f.regs)+bytes <= f.limit
	if f.depth+frames > vm.RecursionLimit() || !fits && (f.exit&hasLoans != 0 || f.proto.Code.Flags&bytecode.Forwards != 0) {
		return false
	}
	for last := f; last.depth < f.depth+frames; last = last.next {
		if last.next == nil {
			vm.Charge(frameSize)
			last.next = &frame{prev: last, depth: last.depth + 1}
		}
	}
	if vm.deepest = max(vm.deepest, f.depth+frames); !fits {
		segment := vm.nextSegment(f.proto, max(bytes, f.proto.size)+object.ValueSize)
		copy(segment, unsafe.Slice(f.reg(-1), f.proto.size/object.ValueSize+1))
		f.regs, f.limit = unsafe.Pointer(&segment[1]), end(segment)
	}
	return true
}

// segmentSize returns the usual size of segment i, which a frame of p is about to enter. A call that crosses into
// another segment is slower. Small ones keep a call from Go cheap, but a script is expected to run longer, and
// longer still if the host sets no step limit.
func (vm *VM) segmentSize(i int, p *proto) int {
	if first := vm.bottom.next; first != nil && i > 0 {
		p = first.proto
	}
	var shift int
	switch {
	case !vm.OnMainFiber(): // there may be thousands of threads
		shift = 3*i + 2
	case p.Code.Flags&bytecode.TopLevel == 0:
		shift = 4 * i
		if vm.prelinked != nil { // a copy is likely to serve one request
			shift = 2 * i
		}
	case vm.Limits.Steps > unlimitedSteps:
		shift = 6 * (i + 1)
	default:
		shift = 6 * i
	}
	return min(firstSegment<<min(shift, 20), largestSegment)
}

func (vm *VM) tooDeep() error {
	return vm.Raise(object.RecursionError, "maximum recursion depth exceeded")
}

func end(segment []Value) uintptr {
	return uintptr(unsafe.Pointer(&segment[0])) + uintptr(len(segment))*object.ValueSize
}

// segmentOf returns the index of the segment that f's registers are in; -1 for the bottom frame.
func (s *stack) segmentOf(f *frame) int {
	i := len(s.segments) - 1
	for i >= 0 && end(s.segments[i]) != f.limit {
		i--
	}
	return i
}

// dropSpareFrames cuts the list of frames above the current one.
func (s *stack) dropSpareFrames() {
	s.frame.next, s.deepest = nil, 0
	// Machine code that is waiting in the last few may have counted on them.
	for f := s.frame; f != s.bottom && f.depth+jit.MaxDepth > s.frame.depth; f = f.prev {
		f.resume = 0
	}
	s.handlers = slices.DeleteFunc(s.handlers, func(f *frame) bool { return f.depth > s.frame.depth })
}

// trim lets go of what an idle stack does not need. After a call that went beyond the first segment, it keeps
// the second and more frames, so that the host's next call allocates neither.
func (s *stack) trim() {
	keptSegments, keptFrames := 1, 8
	if len(s.segments) > 1 && len(s.segments[1]) <= warmSegment {
		keptSegments, keptFrames = 2, 32
	}
	clear(s.handlers)
	s.handlers = s.handlers[:0]
	if len(s.segments) > 0 && len(s.segments[0]) > firstSegment {
		s.segments = nil
	}
	if len(s.segments) > 0 {
		first := s.segments[0]
		for i := range first { // after a small call few are set, and clear would pay the collector's barrier for all
			if !first[i].IsNothing() {
				first[i] = nothing
			}
		}
		clear(s.segments[keptSegments:])
		if s.segments = s.segments[:keptSegments]; keptSegments > 1 && s.crossed {
			clear(s.segments[1])
		}
	}
	s.crossed, s.deepest = false, 0
	for f := s.bottom.next; f != nil && f.regs != nil; f = f.next { // those after an unused one are unused too
		*f = frame{prev: f.prev, next: f.next, depth: f.depth}
		if f.depth >= keptFrames {
			f.next = nil
		}
	}
}
