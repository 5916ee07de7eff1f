package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file is the frame protocol. A frame becomes current by push or reenter and stops being so by
// pop; a generator's registers go to its slots by save and come back by restore. Nothing else does
// any of these. Those that run needs are small enough for Go to inline.

// stack is one line of calls.
type stack struct {
	frame    *frame    // the current one
	bottom   *frame    // stands below the first real frame
	deepest  int       // the list of frames is known to reach this depth
	segments [][]Value // of registers; they never move, so Go code and open cells may point into them
	crossed  bool      // a segment past the first has been used since trim

	loans []loan
	kept  int // loans below this index were promoted

	// handlers has every frame that is handling an exception, the outermost first, and some that no longer are.
	handlers []*frame

	atSafePoint bool // the current frame is between two instructions
}

// frame is one running function. Frames form a list that is reused; it ends at the recursion limit.
type frame struct {
	regs  registers // first, which makes run one byte shorter before its dispatch
	pc    *instr
	proto *proto
	limit uintptr // the end of the segment that regs is in
	destination
	resume     uintptr // where it is waiting in machine code, or 0: see machine.go
	prev, next *frame
	depth      int
	links      int // of a delegate running in place: the suspended links of its chain, which count towards the recursion limit
	linkDepth  int // likewise: the Depth of the link that it would become

	gen, root *object.Generator // if resumed: the link that runs, and the root of its chain
	jump      int32             // for toLoop: the distance from the caller's instr to the body of the loop
	self      Value             // for toConstructor
	births    uint64            // Thread.Births when Go code that its instr called last called back: see horizon
	firstLoan int               // if it hasLoans: where they begin
	extra     []Value           // if the code Forwards: its *args, then its keyword arguments
	kw        []*object.Str
	object    *object.Frame // if it hasObject

	// These are for a frame that holds.
	holdings  holdings
	finishing *instr // whose effects are being reviewed; clean-up sees the frame as still there
	wrapper   int32  // the register whose new value will have a tracked object inside it, or None
	hinted    bool   // a collection should follow the instruction
}

// destination says where a frame's result goes. The caller then goes on with its next instr, unless
// the exit says otherwise.
type destination struct {
	result int32 // the offset of a register of the caller
	exit   exitKind
	use    resultUse
}

// exitKind is one of the kinds of destination, with flags for what else leaving the frame must do.
type exitKind uint8

const (
	toCaller      exitKind = iota
	toGo                   // ends the run
	toConstructor          // an __init__; the caller gets the instance
	toOperator             // a method for the caller's Binary, which goes on if it declines
	toLoop                 // a generator whose items go to the body of a loop
	toSender               // a generator resumed by next() or send()
	toDelegator            // a generator whose items the caller yields in its turn
	toNowhere              // a __setitem__ or a property's setter

	exitKinds exitKind = 7
	resumed   exitKind = 8 // the frame runs a generator
	hasLoans  exitKind = 16
	holds     exitKind = 32 // some register has a tracked object: see ownership.go
	hasObject exitKind = 64
	wasStowed exitKind = 128 // its duties have gone to its generator, so it is not parked

	hasDuties = hasLoans | holds | hasObject // see settle and stow
)

// registers points at a frame's first register. The function being run is just before it.
type registers = unsafe.Pointer

func at(r registers, offset int32) *Value { return (*Value)(unsafe.Add(r, offset)) }

func after(v *Value, n int) *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(v), n*object.ValueSize))
}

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

// shown returns the instr at which a script sees f.
func (f *frame) shown() *instr {
	if f.exit&holds != 0 && f.finishing != nil {
		return f.finishing
	}
	return f.pc
}

// fits reports whether a frame of p can go above f with its registers at r. If not, reserve makes room.
func (f *frame) fits(r uintptr, p *proto) bool { return f.next != nil && r+p.size <= f.limit }

// top returns where the registers of a frame above f begin, if its arguments were not built in place.
// It may be past the segment, so it is no pointer until fits has passed it; then above gives one.
func (f *frame) top() uintptr { return uintptr(f.regs) + f.proto.size + object.ValueSize }

func (f *frame) above() registers { return unsafe.Add(f.regs, f.proto.size+object.ValueSize) }

// push makes current a frame of p whose registers are at r, in the segment that ends at limit. The
// function is in place before them, and the caller has saved its pc.
func (vm *VM) push(r registers, limit uintptr, p *proto, to destination) {
	f := vm.frame.next
	p.calls++
	f.limit, f.destination, f.resume = limit, to, 0
	f.regs, f.proto, vm.frame = r, p, f
}

// pop makes the caller of f current, and returns it. f has no duties left.
func (vm *VM) pop(f *frame) *frame {
	vm.frame = f.prev
	return f.prev
}

// pushPlain pushes a frame for fn above all registers in use, and returns its registers for the caller
// to fill with n arguments. It returns nil unless fn simply takes that many and there is room.
func (vm *VM) pushPlain(fn *object.Function, n int, to destination) registers {
	f, p := vm.frame, protoOf(fn)
	if int(p.arity) != n || !f.fits(f.top(), p) {
		return nil
	}
	r := f.above()
	*at(r, -object.ValueSize) = fn.Header.Value()
	vm.push(r, f.limit, p, to)
	return r
}

// restore pushes a frame for the leaf of root's chain, which is Created or Suspended, and sends it a
// value. If sent is nothing, the frame is left at the instr where it was suspended, which is returned.
// At the recursion limit no frame is pushed, and the error goes to the destination.
func (vm *VM) restore(root *object.Generator, sent Value, to destination) *instr {
	g, caller := leafOf(root), vm.frame
	p := protoOf(g.Func)
	s := &p.states[g.State]
	if vm.Watching != 0 && !s.keepsAll || g.PeekExtra() != nil || s.handling >= 0 || root.LinkHandles || !caller.fits(caller.top(), p) ||
		root.Status == object.Created && root.Value().Kind() == object.KindCoroutine {
		return vm.restoreWithDuties(root, sent, to)
	}
	r := caller.above()
	to.exit |= resumed
	vm.push(r, caller.limit, p, to)
	f := vm.frame
	f.disownNext()
	root.Status, f.pc = object.Running, s.pc
	f.gen, f.root, *at(r, -object.ValueSize) = g, root, g.Func.Header.Value()
	for i, offset := range s.live {
		*at(r, offset) = *slot(g, i)
	}
	if sent.IsNothing() {
		return s.pc
	}
	if s.delegate < 0 {
		*at(r, s.receiver) = sent
		return s.pc.next()
	}
	vm.result = sent
	return &vm.sendOnInstr
}

// restoreInPlace is a pop and a restore with nothing sent, for g, which delegated to the link that f has just finished.
// It reports false, having done nothing, if g has duties or does not fit.
func (f *frame) restoreInPlace(g *object.Generator) bool {
	p, r := protoOf(g.Func), f.regs
	s := &p.states[g.State]
	if g.PeekExtra() != nil || s.handling >= 0 || f.root.LinkHandles || uintptr(r)+p.size > f.limit {
		return false
	}
	p.calls++
	f.disownNext()
	f.proto, f.gen, f.pc, f.resume, *at(r, -object.ValueSize) = p, g, s.pc, 0, g.Func.Header.Value()
	for i, offset := range s.live {
		*at(r, offset) = *slot(g, i)
	}
	return true
}

// restoreWithDuties is the generic form of restore, which makes no other call and so spills nothing.
func (vm *VM) restoreWithDuties(root *object.Generator, sent Value, to destination) *instr {
	g, caller := leafOf(root), vm.frame
	p, limit := protoOf(g.Func), caller.limit
	var r registers
	if caller.fits(caller.top(), p) {
		r = caller.above()
	} else if r, limit = vm.reserve(p, 0); r == nil {
		return vm.abort(to.exit, vm.tooDeep())
	}
	to.exit |= resumed
	vm.push(r, limit, p, to)
	f, s := vm.frame, &p.states[g.State]
	f.disownNext()
	if s.handling >= 0 || root.LinkHandles {
		vm.mayHandle(f)
	}
	if root.Status == object.Created && root.Value().Kind() == object.KindCoroutine && !p.cleansUp && savedHoldings(root) == nil {
		vm.Unwatch(root.Value()) // it was watched only in case it never started
	}
	root.Status = object.Running
	f.gen, f.root, *at(r, -object.ValueSize) = g, root, g.Func.Header.Value()
	for i, offset := range s.live {
		*at(r, offset) = *slot(g, i)
	}
	if vm.Watching != 0 || g.PeekExtra() != nil {
		vm.takeBack(f, s)
	}
	if s.delegate < 0 && !sent.IsNothing() {
		*at(r, s.receiver) = sent // last, as a kept variable may be the one that receives it
		return s.pc.next()
	}
	f.pc = s.pc
	if sent.IsNothing() {
		return s.pc
	}
	vm.result = sent
	return &vm.sendOnInstr
}

// pushForMachine is restore for Go, with None sent, but leaves the registers to the restoring entry that it returns.
// If there is none, or there are duties, it returns 0 and has done nothing.
func (vm *VM) pushForMachine(root *object.Generator) (entry uintptr) {
	g, caller := leafOf(root), vm.frame
	p := protoOf(g.Func)
	if entry = p.states[g.State].onSend; entry == 0 || vm.Scheduler != nil || g.PeekExtra() != nil || root.LinkHandles || !caller.fits(caller.top(), p) {
		return 0
	}
	vm.push(caller.above(), caller.limit, p, destination{exit: resumed | toGo})
	vm.frame.gen, vm.frame.root, root.Status, vm.tier.machine.Sent = g, root, object.Running, object.None
	return entry
}

// save copies to g's slots the registers that state s keeps.
func (s *state) save(g *object.Generator, r registers) {
	for i, offset := range s.live {
		*slot(g, i) = *at(r, offset)
	}
}

// changeState releases the slots that g's next state does not use.
func changeState(g *object.Generator, states []state, next int32) {
	for i := len(states[g.State].live) - 1; i >= len(states[next].live); i-- {
		*slot(g, i) = nothing
	}
	g.State = next
}

// suspend saves in g what f needs in state n, and releases the rest. f is popped next. It reports
// whether g is left with tracked objects.
func (vm *VM) suspend(f *frame, g *object.Generator, n int32) (holding bool) {
	s := &f.proto.states[n]
	if g.State != n {
		changeState(g, f.proto.states, n)
	}
	s.save(g, f.regs)
	holding = f.exit&holds != 0 && len(f.holdings) > 0
	if vm.Watching != 0 || holding {
		vm.setAside(f, g, s)
	} else if x := g.PeekExtra(); x != nil {
		x.DropAside()
	}
	if f.exit&hasDuties != 0 {
		vm.stow(f, g)
		f.exit |= wasStowed
	}
	return holding
}

// isParked reports whether f, the frame above the current one, is still as g left it when it last
// yielded to a loop, registers and all. Half of a resumption is restoring those.
//
// Any push at f's depth overwrites its exit. But while the loop's own frame is off the stack, frames of
// other depths can overlay f's registers and leave f be. So a loop does not ask on its first turn, and a
// frame that is restored disowns the one above it.
func (f *frame) isParked(g *object.Generator) bool {
	return f != nil && f.exit == resumed|toLoop && f.gen == g && g.Leaf == nil && f.pc.op == opYield
}

func (f *frame) disownNext() {
	if f.next != nil {
		f.next.exit = toCaller
	}
}

// reenter makes current a frame that isParked, for the loop at pc.
func (vm *VM) reenter(f *frame, pc *instr) {
	f.gen.Status, f.result, f.jump = object.Running, pc.b, pc.c
	vm.frame.pc, vm.frame = pc, f
}

// settle does what the flags of f's exit ask for as its function ends.
func (vm *VM) settle(f *frame) {
	if f.exit&hasObject != 0 {
		vm.detachObject(f)
	}
	if f.exit&holds != 0 {
		vm.releaseAll(f)
	}
	if f.exit&hasLoans != 0 {
		vm.releaseLoans(f)
	}
	if f.exit&hasDuties != 0 { // a finaliser asked for its caller's frame
		vm.settle(f)
	}
}

// leave ends the current frame with the result v.
func (vm *VM) leave(v Value) *instr {
	f := vm.frame
	if f.exit&hasDuties != 0 {
		vm.settle(f)
	}
	if f.exit&resumed != 0 {
		return vm.finishGenerator(f, v)
	}
	caller := vm.pop(f)
	switch f.exit {
	case toGo:
		vm.result = v
		return &vm.exitInstr
	case toNowhere:
		return caller.pc.next()
	case toConstructor:
		if !v.IsNone() {
			return vm.badInitResult(v)
		}
		v, f.self = f.self, nothing
	case toOperator:
		if v == object.NotImplemented {
			return vm.operatorDeclined(caller.pc)
		}
	}
	*at(caller.regs, f.result) = v
	return caller.pc.next()
}

// abort gives err to the destination of a frame that is gone, or was never pushed.
func (vm *VM) abort(exit exitKind, err error) *instr {
	if exit&exitKinds == toGo {
		vm.err = err
		return &vm.exitInstr
	}
	return vm.fail(err)
}
