package jit

import (
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// Interpreter is the tier below, as the compiler sees it.
type Interpreter interface {
	// Function returns what is known of p, or nil if it has never run or cannot be compiled. Asking may start its observation.
	Function(p *object.Proto) *Function
	// Site returns what is known of one instruction.
	Site(fn *Function, pc int) Site
	// Case returns how an instruction gets or sets its attribute of an instance with that class and shape.
	Case(fn *Function, pc int, cls *object.Type, shape *object.Shape) Case
	// Child returns the proto of one of fn's Closures.
	Child(fn *Function, closure int32) *object.Proto
}

// Function is a linked function.
type Function struct {
	*object.Proto
	Start         unsafe.Pointer // its first linked instruction
	Size          int32          // of its frame, in registers
	Consts        []object.Value
	Names, Params []*object.Str
	Keywords      [][]*object.Str
	Live          *bytecode.Live
	Bound         *bytecode.Bound
	// Released has for each state of a generator the variables that may be bound, and that it does not keep.
	Released    [][]int32
	Delegations uint8 // bit i is set if it runs in place for a YieldFrom with X = i
	Watched     bool  // its generators are, from the start
	CleansUp    bool  // it can be suspended inside a try or a with
	Fresh       bool  // nothing has been seen of it yet

	outline *outline
}

// A KindSet has a bit for each object.Kind.
type KindSet uint32

// Has reports whether k is in the set.
func (s KindSet) Has(k object.Kind) bool { return s>>k&1 != 0 }

func kinds(list ...object.Kind) (s KindSet) {
	for _, k := range list {
		s |= 1 << k
	}
	return s
}

// MaxCallees is the most functions that one instruction is specialised for.
const MaxCallees = 4

// Seen is what sampling has recorded at one instruction.
type Seen struct {
	// Kinds has those of the first two operands that it reads. For a call they are the callee, its first
	// argument and all the others; self is the first.
	Kinds [3]KindSet
	// Callees are the Python functions that it has entered or handed to a builtin, or the generators that it has resumed.
	Callees []*object.Proto
	// Target is its callee if that is a class or a builtin, and otherwise the class of its first operand.
	Target object.Value
	// Argument is the class of the last instance that was the first argument of a builtin.
	Argument object.Value
	// Strays are the instructions, other than its successors, that its linked form has gone on to.
	Strays []int32

	ManyCallees, ManyTargets bool
	Pairs                    uint8 // of a CallMethod: WithSelf, WithoutSelf or both
	// Dicts says how the dicts that it has looked in were laid out, or which parts of them it has looped over.
	Dicts        uint8
	Position     int8   // where its key last was in a dict that is not Indexed
	Negative     bool   // it has had a negative subscript
	HasExtra     bool   // a callee had a FuncExtra
	Chained      bool   // a generator that it resumed was delegating, and its leaf is among the Callees
	Destinations uint32 // of a Start, Yield, YieldFrom or Return: a bit for each kind that its frame had; see Delegated
	Failures     uint8  // how many units were given up for a wrong guess here
}

// TooManyFailures is when an instruction's guesses are no longer worth an exit.
const TooManyFailures = 2

// The Pairs of a Seen.
const (
	WithSelf = 1 << iota
	WithoutSelf
)

// The Dicts of a Seen. The first three bits are for the object.DictParts.
const (
	Indexed = 8 << iota
	Scanned
)

// Unpacked is the bit of Seen.Destinations for a Return whose caller was about to unpack the result.
const Unpacked = Delegated + 1

// Linked is the bit of Seen.Destinations for a Return that finished a link below the root of its chain.
const Linked = Delegated + 2

// Delegated is the bit of Seen.Destinations for a Start whose caller was about to delegate to it.
const Delegated = 16

// Summary is comparable, and differs once a Seen has learnt something.
type Summary struct {
	kinds        [3]KindSet
	callees      int
	flags        [5]bool
	pairs        uint8
	destinations uint32
}

// Summary returns that of s.
func (s *Seen) Summary() Summary {
	return Summary{s.Kinds, len(s.Callees), [...]bool{s.ManyCallees, s.ManyTargets, s.Negative, s.HasExtra, s.Chained}, s.Pairs, s.Destinations}
}

// Entered records a callee.
func (s *Seen) Entered(p *object.Proto) {
	if slices.Contains(s.Callees, p) {
		return
	}
	if s.ManyCallees = s.ManyCallees || len(s.Callees) == MaxCallees; !s.ManyCallees {
		s.Callees = append(s.Callees, p)
	}
}

// LookedIn records a lookup in a dict.
func (s *Seen) LookedIn(d *object.Dict, key object.Value) {
	if d.IsIndexed() {
		s.Dicts |= Indexed
	} else if key.Kind() == object.KindStr && d.Position(key.Str()) >= 0 {
		s.Dicts, s.Position = s.Dicts|Scanned, int8(d.Position(key.Str()))
	}
}

// Met records a Target.
func (s *Seen) Met(target object.Value) {
	s.ManyTargets = s.ManyTargets || !s.Target.IsNothing() && s.Target.Pointer() != target.Pointer()
	s.Target = target.Pointer().Value()
}

// Sweep forgets what a walk has not reached. There will probably be more like it.
func (s *Seen) Sweep(reached func(object.Value) bool) {
	count := len(s.Callees)
	s.Callees = slices.DeleteFunc(s.Callees, func(p *object.Proto) bool { return !reached(p.Value()) })
	s.ManyCallees = s.ManyCallees || len(s.Callees) < count
	if !s.Target.IsNothing() && !reached(s.Target) {
		s.Target, s.ManyTargets = object.Nothing, true
	}
	if !s.Argument.IsNothing() && !reached(s.Argument) {
		s.Argument = object.Nothing
	}
}

// Site is all that is known of one instruction.
type Site struct {
	Seen
	Sampled bool // its bytecode is one that is, and it has been executed since
	Awaited bool // likewise, but it has not
	// Share is about how often it runs in each turn of the loop that it is in, or else in each call. That is at most 1, unless it is a loop.
	Share float32

	Expected  object.Value  // the class that a CallSuper searches after, or the builtin that a JumpUnlessBuiltin or a Lend passes
	Binding   *object.Value // of a global
	Builtins  *object.Dict  // where that is if it is not among the globals
	Init      object.Value  // of the class Target, if calling it does no more than make an instance and call this
	Cases     []Case
	ManyCases bool
	Use       uint8 // what a call's destination says of its result, or 0
	Fused     bool  // the linked form does the work of what follows too, and is quicker for it
	HasUnit   bool
}

// Case is how one kind of receiver gets or sets an attribute.
type Case struct {
	Holder object.Value  // the receiver's class, or the class or module that it is
	Shape  *object.Shape // if it is an Instance
	Itself bool          // it is the Holder
	Action Action
	Slot   int32
	Value  *object.Value
	Next   *object.Shape
}

// Action is what a Case does.
type Action uint8

// The actions.
const (
	Other    Action = iota // it is left to the interpreter
	UseSlot                // if it holds something
	AddSlot                // which gives the receiver the shape Next
	UseValue               // as it is
	UseMethod
	UseProperty
	UseStaticMethod
	UseClassMethod
	UseItem  // Slot of a named tuple
	UseEntry // Slot of the real __dict__, if that has the name
)

// The kinds of a frame's destination, and the flags that go with them. The VM asserts that they are its own.
const (
	ToCaller = iota
	ToGo
	ToConstructor
	ToOperator
	ToLoop
	ToSender
	ToDelegator
	ToNowhere
	Resumed
	Duties = 16 | 32 | 64
)

// Destination is where a frame's result goes.
type Destination struct {
	Result int32 // a register of the caller
	Kind   uint8
	Use    uint8
}

// Layout says where the VM keeps things.
type Layout struct {
	Thread   *object.Thread
	Frame    unsafe.Pointer // the variable that points at the current frame
	Deepest  *int           // frames are known to exist up to this depth
	Limit    *int           // the recursion limit
	Result   *object.Value  // of a frame that returns to Go
	Outcome  *object.Outcome
	ToGo     unsafe.Pointer // the instruction that ends a run
	Relay    unsafe.Pointer // the instruction that goes on with a Relay
	Instr    int64          // the size of a linked instruction
	InstrA   int64          // the offset in it of the register A, in bytes
	InstrC   int64          // likewise, of the count of an Unpack
	Unpacks  uint8          // the Use of a result that is unpacked at once
	Delegate uint8          // the first Use that is a delegation

	// The offsets of a frame's fields. Destination is a result's offset in 4 bytes, then a kind and a use in 1 each.
	PC, Registers, Proto, End, Destination, Resume, Prev, Next, Depth, Links, LinkDepth, Gen, Root, Jump, Self, Extra, Keywords int64
	// The offsets of a proto's. Arity has 4 bytes, and Size is in bytes.
	Arity, Size, Start, Entry, States, SpareLinks int64
	// The size of one of a proto's States, and the offsets of its restoring entries.
	StateSize, OnSend, OnResult int64

	// These are helpers, which give nothing if the answer takes more than a lookup. Attribute gives what LoadMethod does.
	Attribute  func(v object.Value, name *object.Str) (first, second object.Value)
	IsInstance func(v, classes object.Value) object.Value
	// Polled is called after each poll that machine code makes.
	Polled func()
}

// The reasons for which machine code returns, besides an exit and a helper. All frames are then whole.
const (
	// Interpret has the current frame go on at the instruction that is returned.
	Interpret = 1 + iota
	// Stray is Interpret for an instruction that a step came to, and that the code did not expect.
	Stray
	// Step has the current frame's instruction executed. The frame's resume then goes on.
	Step
	firstHelper
)

// Binding is a name in a namespace or in the dict of a class. A unit is wrong once the VM is told that it has changed.
type Binding struct {
	Dict *object.Dict
	Name string
}

// Holdings describes the tracked objects in a frame's first 64 registers.
type Holdings struct {
	Held     uint64
	Followed uint64 // those that each read must still be accounted for
}
