// Package bytecode is the contract between the compiler and the VM: the one opcode table and the
// immutable Code that any number of instances share.
//
// Invariants, which the VM relies on and Verify checks:
//
//  1. No instruction reads a register that may hold nothing, except CheckBound, JumpIfUnbound,
//     MakeCell, MakeHostCell, Move and the capture of an open register. Registers are not cleared on
//     entry: a variable that may be read before it is bound starts with a Clear.
//  2. A call is built at the top of the frame: the callee in a base register and the arguments after
//     it. The callee's frame overlays them, so the call destroys every register from its base up.
//  3. Only Loop and ForNext jump backwards; they are where cancellation is noticed.
//  4. An instruction that fails leaves its destination as it was.
package bytecode

import (
	"cmp"
	"math/big"

	"github.com/coil/coil/internal/algo/meter"
)

// Code is one compiled function, class body or top level. It never changes once compiled.
type Code struct {
	Name, Qualname string
	File           *File
	FirstLine      int    // of the first decorator, as co_firstlineno
	Doc            string // as written: see CleanDoc
	Flags          Flags

	// Parameters fill the first registers: positional, keyword-only, *args, **kwargs. A class body
	// or a top level has one parameter, the mapping that its Name instructions use.
	Params                           []string
	Positional, PosOnly, KeywordOnly int   // Positional includes PosOnly
	Defaults                         Tuple // set when every positional default is a constant
	Annotate                         *Code // set when __annotate__ captures nothing; made on demand

	Captures []Capture // in the order of co_freevars
	// Borrows has bit i set if parameter i is only called, or handed on under a Lend.
	Borrows uint64
	Slots   int // the longest Suspension.Live

	// Late is set if this is only a header, from which functions can be made but not run. Its Body is then
	// empty, Borrows and Slots are zero, and its Flags lack KeepsLocals and Forwards.
	Late Late
	// Header is set in the Code that a Late gives.
	Header *Code

	*Body
}

// Identity returns the same for a header and for its whole Code.
func (c *Code) Identity() *Code { return cmp.Or(c.Header, c) }

// Body is the part of a Code that a header does without.
type Body struct {
	Registers int
	Instrs    []Instr
	Origins   []Origin // one per instruction
	Consts    []Const
	Names     []string
	Keywords  [][]string // the keyword names of calls
	Closures  []Closure
	Regions   []Region
	Inlines   []Inline
	// Suspensions of a generator, coroutine or async generator; the first belongs to Start.
	Suspensions []Suspension

	Locals []Local
	// Cursors has the registers of loops over their bodies. A loop keeps its iterator alive even where
	// it will not be advanced again, as before a break.
	Cursors            []Local
	VarNames, CellVars []string // as co_varnames and co_cellvars, whatever was optimised
}

// Late stands for a body that is compiled when it is first needed.
type Late interface {
	// Compile returns the whole Code, verified, and what compiling it costs. Both are the same at every
	// call. If that takes more than memory bytes, the error is meter.ErrTooLarge.
	Compile(memory int64) (*Code, meter.Tally, error)
	// Kept returns what Compile has made, or nil. It is always nil if other instances share the code, since
	// no measure of memory may depend on what those have run.
	Kept() *Code
}

// A Refusal is the error of a Late that is past a limit of the compiler: the message of a SyntaxError.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// File is a source text, kept for tracebacks.
type File struct {
	Name string
	Text string // UTF-8 with "\n" line ends
	Size int    // bounds the bytes of the constants; a compiled tree may have no Text
	// Imports hints at the modules that running it will load, in order, each with its leading dots.
	Imports []string
}

// Flags describe a Code.
type Flags uint32

// The flags of a Code.
const (
	VarArgs Flags = 1 << iota
	VarKeywords
	Generator
	Coroutine
	AsyncGenerator
	HasDoc
	Nested   // defined inside a function
	TopLevel // a module, or the code of eval or exec
	ClassBody
	// KeepsLocals: every Local is live throughout its range and holds nothing while unbound, so that
	// locals(), eval, an aliased super() and the tracer can read the frame.
	KeepsLocals
	// Forwards: *args and **kwargs are used by CallForward alone. Their registers hold nothing, and
	// the VM leaves the extra arguments where the caller put them. Never set on a resumable Code.
	Forwards
	// NoEscape: declared @no_escape, so promoting it to the heap is an error.
	NoEscape
	FutureAnnotations
	Awaitable // a generator that types.coroutine marked; the compiler never sets it

	Resumable = Generator | Coroutine | AsyncGenerator
)

// A Const is nil (None), bool, int64, *big.Int, float64, complex128, string, Bytes, Ellipsis, Tuple or FrozenSet.
type Const any

// The constants that Go has no type for.
type (
	Bytes     string
	Ellipsis  struct{}
	Tuple     []Const
	FrozenSet []Const
	BigInt    = *big.Int
)

// Origin says where an instruction came from and what surrounds it.
type Origin struct {
	Line, EndLine int32 // from 1
	Col, EndCol   int32 // in bytes, from 0
	Inline        int32 // index in Inlines, or None
	Region        int32 // index in Regions, or None
}

// None marks an absent index, register or target outside instruction operands.
const None = -1

// Inline is a function whose body was compiled into this Code. Tracebacks show it as a frame.
type Inline struct {
	Name, Qualname string
	Call           Origin // the call; its Inline is the function that made it
	Variables      []string
	Header         *Code // the function's Code without its body, for the f_code of its frames
}

// Region is the exception state shared by some instructions. No instruction enters or leaves one.
type Region struct {
	Handler int32 // where an exception goes, or None to leave the frame
	Catch   int32 // the register that receives it
	// Handling is the register of the innermost exception being handled here (inside an except
	// clause, or a finally or __exit__ run by an exception), or None. It is live throughout, and is
	// what sys.exception(), a bare raise and __context__ see.
	Handling int32
}

// Suspension is one state of a generator.
type Suspension struct {
	// Live lists the registers kept while suspended: Live[i] goes to slot i. It includes what
	// handlers need and the delegate of a YieldFrom, but not the register that receives the result.
	Live []int32
}

// Local names a variable's register between two instructions.
type Local struct {
	Name       string
	Reg        int32
	Start, End int32 // Start <= pc < End; a later Local hides an earlier one of the same name
	Inline     int32 // the index in Inlines of the function that it belongs to, or None
	Cell       bool  // the register holds the variable's cell
	// Shared marks a register that lent closures reach through an open cell. Any call may read or
	// write it, and it is live until the frame ends, so no other variable or temporary may use it.
	Shared bool
}

// Capture is one field of a closure.
type Capture struct {
	Name    string
	ByValue bool // the field is the value itself, not a cell
}

// Closure is one place where a Code makes a function.
type Closure struct {
	Code *Code
	From []Source // one per Code.Captures
}

// Source says where the maker finds one capture.
type Source struct {
	Kind  SourceKind
	Index int32
}

// SourceKind is the kind of a Source.
type SourceKind uint8

// The kinds of Source.
const (
	// FromRegister copies register Index: a value, or a cell.
	FromRegister SourceKind = iota
	// FromCapture copies the maker's own capture Index: a value, or a cell.
	FromCapture
	// FromOpenRegister shares register Index through an open cell, which closes when the frame ends.
	// Only LendFunction may use it, and never in a resumable Code.
	FromOpenRegister
	// FromHostCell is FromRegister for the cell made by this closure's MakeHostCell.
	FromHostCell
)
