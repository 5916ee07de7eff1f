package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// frame is one running function. Frames form a list that is reused; it ends at the recursion limit.
type frame struct {
	pc         *instr // saved before anything that can look at the frame
	regs       registers
	proto      *proto
	limit      uintptr // the end of the segment that regs is in
	exit       exitKind
	prev, next *frame
	depth      int
	links      int // of a delegate running in place: the suspended links of its chain, which count towards the recursion limit

	gen, root *object.Generator // if resumed: the link that runs, and the root of its chain
	self      Value             // for toConstructor
	firstLoan int               // if it hasLoans: where they begin
	extra     []Value           // if the code Forwards: its *args, then its keyword arguments
	kw        []*object.Str
}

// exitKind says where a frame's result goes. Zero is the destination of the caller's instruction.
type exitKind uint8

const (
	toCaller      exitKind = iota
	toGo                   // ends the run
	toConstructor          // an __init__; the caller gets the instance
	toOperator             // a method for the caller's Binary, which goes on if it declines
	toLoop                 // a generator resumed by the caller's ForNext
	toSender               // or by its next() or send(); it differs from toLoop in the lowest bit alone
	toDelegator            // a generator resumed by the caller's YieldFrom
	toNowhere              // a __setitem__ or a property's setter

	destination exitKind = 7
	resumed     exitKind = 8
	hasLoans    exitKind = 16
)

const (
	firstSegment   = 32
	largestSegment = 1 << 16
	unlimitedSteps = 1 << 60
	frameSize      = int(unsafe.Sizeof(frame{}))
)

func (f *frame) reg(i int32) *Value { return at(f.regs, i*object.ValueSize) }

func (f *frame) run(first, count int32) []Value {
	if count == 0 {
		return nil
	}
	return unsafe.Slice(f.reg(first), count)
}

// in reads an operand that may be a constant.
func (f *frame) in(operand int32) Value {
	if bytecode.IsConst(operand) {
		return f.proto.consts[^operand]
	}
	return *f.reg(operand)
}

func (f *frame) function() *object.Function { return f.reg(-1).Function() }

func (f *frame) origin() *bytecode.Origin { return &f.proto.Code.Origins[f.proto.index(f.pc)] }

// top returns where the registers of a frame above f begin, if its arguments were not built in place.
func (f *frame) top() uintptr { return uintptr(f.regs) + f.proto.size + object.ValueSize }

// push makes current a frame for fn above all registers in use, and returns its registers. It returns
// nil unless fn simply takes n arguments and there is room.
func (vm *VM) push(fn *object.Function, n int, exit exitKind) registers {
	f, p := vm.frame, protoOf(fn)
	next := f.next
	if int(p.arity) != n || next == nil || f.top()+p.size > f.limit {
		return nil
	}
	r := unsafe.Add(f.regs, f.proto.size+object.ValueSize)
	next.limit, next.exit = f.limit, exit
	next.regs, next.proto, vm.frame, *at(r, -object.ValueSize) = r, p, next, fn.Header.Value()
	return r
}

// prepare readies the frame above the current one for fn, above all registers in use and below
// more Values. It does not make it current.
func (vm *VM) prepare(fn *object.Function, below int, exit exitKind) (*frame, error) {
	f, p := vm.frame, protoOf(fn)
	next, skip, limit := f.next, uintptr(below+1)*object.ValueSize, f.limit
	start, used := f.regs, f.proto.size
	if next == nil || uintptr(start)+used+skip+p.size > limit {
		var err error
		if start, limit, err = vm.makeRoom(p, skip+p.size); err != nil {
			return nil, err
		}
		next, used = f.next, 0
	}
	next.regs, next.proto, next.limit, next.exit = unsafe.Add(start, used+skip), p, limit, exit
	*next.reg(-1) = fn.Value()
	return next, nil
}

// makeRoom adds a frame to the list if need be, and finds size bytes of registers for it.
func (vm *VM) makeRoom(p *proto, size uintptr) (start registers, limit uintptr, err error) {
	f := vm.frame
	if f.next == nil {
		if f.depth >= vm.RecursionLimit() {
			return nil, 0, vm.tooDeep()
		}
		vm.Charge(frameSize)
		f.next = &frame{prev: f, depth: f.depth + 1}
	}
	if uintptr(f.regs)+f.proto.size+size <= f.limit {
		return unsafe.Add(f.regs, f.proto.size), f.limit, nil
	}
	i, n := vm.segmentOf(f)+1, int(size/object.ValueSize)
	if i == len(vm.segments) || len(vm.segments[i]) < n {
		// A call that crosses into another segment is slower. A small first one keeps a short run
		// cheap, but a host that sets no step limit expects long runs.
		growth := i
		if vm.Limits.Steps > unlimitedSteps && (i > 0 || p.Code.Flags&bytecode.TopLevel != 0) {
			growth++
		}
		n = max(n, min(firstSegment<<min(6*growth, 20), largestSegment))
		vm.Charge(n * object.ValueSize)
		vm.segments = append(vm.segments[:i], make([]Value, n))
	}
	return unsafe.Pointer(&vm.segments[i][0]), end(vm.segments[i]), nil
}

func (vm *VM) tooDeep() error {
	return vm.Raise(object.RecursionError, "maximum recursion depth exceeded")
}

func end(segment []Value) uintptr {
	return uintptr(unsafe.Pointer(&segment[0])) + uintptr(len(segment))*object.ValueSize
}

// segmentOf returns the index of the segment that f's registers are in; -1 for the bottom frame.
func (vm *VM) segmentOf(f *frame) int {
	i := len(vm.segments) - 1
	for i >= 0 && end(vm.segments[i]) != f.limit {
		i--
	}
	return i
}

// trim lets go of what an idle interpreter does not need.
func (vm *VM) trim() {
	const keptFrames = 4
	if len(vm.segments) > 0 && len(vm.segments[0]) > firstSegment {
		vm.segments = nil
	}
	if len(vm.segments) > 0 {
		first := vm.segments[0]
		for i := range first { // after a small call few are set, and clear would pay the collector's barrier for all
			if !first[i].IsNothing() {
				first[i] = nothing
			}
		}
		clear(vm.segments[1:])
		vm.segments = vm.segments[:1]
	}
	for f := vm.bottom.next; f != nil; f = f.next {
		*f = frame{prev: f.prev, next: f.next, depth: f.depth}
		if f.depth == keptFrames {
			f.next = nil
		}
	}
}

// leave ends the current frame with the result v.
func (vm *VM) leave(v Value) *instr {
	f := vm.frame
	if f.exit&hasLoans != 0 {
		vm.releaseLoans(f)
	}
	if f.exit&resumed != 0 {
		return vm.finishGenerator(f, v)
	}
	caller := f.prev
	pc := caller.pc
	vm.frame = caller
	switch f.exit {
	case toGo:
		vm.result = v
		return &vm.exit
	case toNowhere:
		return pc.next()
	case toConstructor:
		if !v.IsNone() {
			return vm.fail(ops.InitResultError(&vm.Thread, v))
		}
		v, f.self = f.self, nothing
	case toOperator:
		if v == object.NotImplemented {
			return vm.operatorDeclined(pc)
		}
	}
	*at(caller.regs, pc.a) = v
	return pc.next()
}

// put finishes the current frame's instruction pc with its result or its error.
func (vm *VM) put(pc *instr, v Value, err error) *instr {
	if err != nil {
		return vm.fail(err)
	}
	*at(vm.frame.regs, pc.a) = v
	return pc.next()
}

// done finishes an instruction that has no result.
func (vm *VM) done(pc *instr, err error) *instr {
	if err != nil {
		return vm.fail(err)
	}
	return pc.next()
}

// branch finishes a conditional jump.
func (vm *VM) branch(pc *instr, taken bool, err error) *instr {
	switch {
	case err != nil:
		return vm.fail(err)
	case taken:
		return pc.target()
	}
	return pc.next()
}

// poll checks the limits, and then executes pc again.
func (vm *VM) poll(pc *instr) *instr {
	vm.frame.pc = pc
	if vm.Fuel < 0 {
		if err := vm.Poll(); err != nil {
			return vm.fail(err)
		}
		vm.Fuel++ // for the step that is about to be counted again
	}
	return pc
}
