// Package lir allocates registers for a graph, and lowers it to a list of instructions that a back end
// encodes one at a time.
package lir

import (
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/jit/native"
)

// Target is what the allocator knows of a processor: how many registers of each sort are its to use. They are
// numbered from 0. The back end keeps others for itself, as scratch and for the five of native.State.Call.
type Target struct{ Registers, FloatRegisters int }

// MaxRegisters bounds each count of a Target.
const MaxRegisters = 24

// These are registers that the allocator does not give out.
const (
	StateRegister = MaxRegisters + iota // the address of the native.State
	FrameRegister                       // graph.Registers
	NoRegister                          // as the base of a Memory operand: Value is the whole address
)

// OperandKind is the kind of an Operand.
type OperandKind uint8

// The kinds.
const (
	None OperandKind = iota
	Register
	FloatRegister
	Immediate // Value; never a float
	Memory    // Width bytes at Reg+Value. When read, 1 and 2 are unsigned, and 4 is signed
)

// Operand is where a value is.
type Operand struct {
	Kind  OperandKind
	Reg   uint8
	Width uint8
	Value int64
}

// Label numbers a place in a Program.
type Label int32

// NoLabel is the absent Label.
const NoLabel Label = -1

// Op is an operation of an Instr.
type Op uint8

// Unless it says otherwise, Dst is a register of the right sort, and may be any of A and B. Those may be of any
// kind, but a register is of the right sort.
const (
	Mark    Op = iota // places Label, aligned as the head of a loop if Aux is 1
	Move              // Dst = A, bit for bit, between any two kinds; Dst may be Memory
	Arrive            // Dst = the register next
	Shift             // FrameRegister += Aux; the register next is kept
	Address           // Dst = the address of Label
	// Compute is Dst = A Arith B. With a Label it goes there on overflow, and Dst is then neither A nor B if those are needed.
	Compute
	Set    // Dst = 1 if Cond holds of A and B, else 0
	Branch // to Label if Cond holds of A and B
	Jump   // to Label

	Spend     // takes 1 from the fuel, and goes to Label, if there is one, if it is then negative
	IfNoFuel  // goes to Label if the fuel is negative
	IfMarking // goes to Label if the collector is marking
	Shade     // shades the pointer A, which may be nil; it destroys the float registers
	Suspend   // returns to Go for the reason Aux, with no instruction, and with State.Address at what follows; it destroys all registers of the allocator
	Return    // returns to Go for the reason Aux, with the instruction A
	Goto      // jumps to the address A, with FrameRegister = B and next = C; A and C are not FrameRegister, nor based on it
	// Exit returns to Go as native.Exited, with State.Exit set from Program.Unit and Aux. It first saves each register r at
	// SavedWord(r) or SavedFloat(r), and also at SavedPointer(r) if the Immediate A has bit r.
	Exit
)

// Instr is one instruction.
type Instr struct {
	Op     Op
	Arith  graph.Op
	Cond   graph.Cond
	Label  Label
	Source int32 // that of the graph.Node
	// defines is one more than the ID of the value that is in Dst afterwards. If that turns out to need its slot,
	// a store is put in.
	defines      int32
	Aux          int64
	Dst, A, B, C Operand
}

// Program is a unit of code. It is entered at its first instruction, at its SideEntry, and wherever an Address leads.
type Program struct {
	Instrs    []Instr
	Labels    int
	SideEntry Label // or NoLabel
	Exits     []ExitPoint
	// Used counts the registers of each sort, from 0, that it has any use for.
	Used Target
	// PointerSlots is how many of State.Pointers, from the first, it may write to.
	PointerSlots int
	// Literals has the constants that Instrs read from memory. It must be kept as long as the code is.
	Literals []*uint64

	// The caller of Lower sets these, for the back end.
	Unit  uint32
	State uintptr // the value of StateRegister, from which nearby addresses can be reached
}

// ExitPoint says where Go finds the Values of a graph.Exit.
type ExitPoint struct {
	State  any
	Places []Place
}

// Place is an index in State.Words or, if it is negative, the complement of one in State.Pointers.
type Place int16

// The first slots are where registers are saved.
const (
	floatSaves = MaxRegisters
	cycleSlot  = 2 * MaxRegisters // breaks a cycle of moves
	firstWord  = cycleSlot + 1
)

// SavedWord returns the slot in which register r is saved.
func SavedWord(r uint8) Operand { return Place(r).operand() }

// SavedPointer returns the slot in which register r is saved if it holds a pointer.
func SavedPointer(r uint8) Operand { return (^Place(r)).operand() }

// SavedFloat returns the slot in which float register r is saved.
func SavedFloat(r uint8) Operand { return (floatSaves + Place(r)).operand() }

func (p Place) operand() Operand {
	offset := native.WordsOffset + 8*int64(p)
	if p < 0 {
		offset = native.PointersOffset + 8*int64(^p)
	}
	return Operand{Kind: Memory, Reg: StateRegister, Width: 8, Value: offset}
}

// Code is an encoded Program.
type Code struct {
	Bytes []byte
	// Starts has the offset of each of the Program's Instrs, and then that of the routines which they share.
	Starts []int32
}
