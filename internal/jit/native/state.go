// Package native is where generated code meets Go's runtime: executable memory, the call into it, and the
// collector's write barrier. It relies on Go's internal calling convention, so it is built only for the
// releases and systems that it has been tested on.
//
// Invariants:
//
//  1. Generated code is never on the stack while Go code runs, but for the write barrier. To use Go, it returns.
//  2. The runtime cannot stop a goroutine in generated code, so the collector's phase holds still there.
//  3. Whenever Go code runs, every pointer that generated code still needs is in State.Pointers. If the
//     collector is marking when the code goes on, it shades them first.
//  4. So all that generated code can see is marked already, or reachable from what is. It therefore shades the
//     pointer that a store replaces, and not the one that it stores. That needs whatever Go hands it, such as
//     its registers, to be reachable from the heap: an object that only a stack refers to may never be scanned.
//  5. It writes State.Pointers with no barrier. So Go must store in the heap what it takes from there after an
//     exit, before any code runs with that State again.
package native

import "unsafe"

// Slots is how many words, and how many pointers, one unit of code can keep outside registers.
const Slots = 1024

// State is what generated code has in place of a stack. It does not outlast a call of Python code.
type State struct {
	Address  uintptr // where Call goes
	Exit     uint64  // after Exited: the unit's number above 32 bits, and the exit's below
	Words    [Slots]uint64
	Pointers [Slots]unsafe.Pointer
}

// The offsets of State's fields.
const (
	AddressOffset  = int64(unsafe.Offsetof(State{}.Address))
	ExitOffset     = int64(unsafe.Offsetof(State{}.Exit))
	WordsOffset    = int64(unsafe.Offsetof(State{}.Words))
	PointersOffset = int64(unsafe.Offsetof(State{}.Pointers))
)

// Exited is the reason with which code returns when it takes an exit.
const Exited = 0

// entry is generated code as Go calls it. Go passes arguments and results in the same five registers, which
// the back ends know as next, state, reason, registers and fuel. Only g, the frame pointer and the zero register
// must be kept.
type entry func(next unsafe.Pointer, state *State, _ int, registers unsafe.Pointer, fuel int) (unsafe.Pointer, uintptr, int, unsafe.Pointer, int)

// Call runs the code at s.Address, and returns why it stopped.
func (s *State) Call(next, registers unsafe.Pointer, fuel int) (nextAfter, registersAfter unsafe.Pointer, fuelAfter, reason int) {
	// A func value points at a word that has the address of its code.
	nextAfter, _, reason, registersAfter, fuelAfter = (*(*entry)(unsafe.Pointer(&s)))(next, s, 0, registers, fuel)
	return
}

var _ = [1]struct{}{}[AddressOffset]
