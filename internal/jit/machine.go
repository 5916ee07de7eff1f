package jit

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/jit/lir"
	"github.com/coil/coil/internal/jit/native"
	"github.com/coil/coil/internal/object"
)

// Available reports whether this process can run machine code.
var Available = sync.OnceValue(func() bool { return native.Supported && native.Available() })

// Exited is the reason with which machine code takes an Exit.
const Exited = native.Exited

// Machine has one interpreter's machine code, and what that needs to run.
type Machine struct {
	native.State
	args           [3]object.Value // of a helper
	result, second object.Value
	Sent           object.Value // for a restoring entry
	relay          Relay
	untilFailure   int64
	seed           uint64

	// FailGuards has the code that is compiled from now on leave at guards that hold, now and then, for tests.
	FailGuards bool

	interpreter  Interpreter
	layout       *Layout
	memory       native.Memory
	units        []*Unit // by number; nil once discarded
	pools        []*pool
	size         int // of the units' descriptions
	pointerSlots int // the most that a unit has used; each call from the host ends by clearing them
}

// NewMachine makes a Machine for an interpreter.
func NewMachine(interpreter Interpreter, layout *Layout) *Machine {
	return &Machine{interpreter: interpreter, layout: layout}
}

// Size returns the bytes that m takes. That of the code is an estimate, since its encoding depends on addresses.
func (m *Machine) Size() int {
	return int(unsafe.Sizeof(*m)) + m.size + len(m.pools)*int(unsafe.Sizeof(pool{}))
}

// LargestGrowth is about the most that a unit usually adds to Size.
const LargestGrowth = 128 << 10

// Mapped returns the bytes of executable memory that are taken.
func (m *Machine) Mapped() int { return m.memory.Size() }

// DropGarbage lets go of the objects that are left in m while no machine code is running.
func (m *Machine) DropGarbage() {
	clear(m.Pointers[:m.pointerSlots])
	if object.Checked && m.Pointers != [native.Slots]unsafe.Pointer{} {
		panic("jit: machine code wrote past its pointer slots")
	}
	m.args, m.result, m.second = [3]object.Value{}, object.Nothing, object.Nothing
	m.Sent, m.relay = object.Nothing, Relay{}
	for _, p := range m.pools {
		clear(p.blanks[p.left/8:])
	}
}

// Request says what to compile.
type Request struct {
	Function *Function
	PC       int
	Holdings Holdings // the frame has just these whenever it enters
	// HandsOver is for a handler. It has the unit end soon, or at a loop that has a unit of its own.
	HandsOver  bool
	Patient    bool // do not make it yet if it would gain by waiting
	NoInlining bool
}

// Unit is the machine code for all that follows one instruction.
type Unit struct {
	Request
	Owner    any // the interpreter's
	Bindings []Binding
	Objects  []object.Value // it is useless once any of these has died
	// Depth and Size are how many more frames it needs, and how many bytes of registers from its own first.
	Depth, Size int
	// Restoring is the address of its restoring entry, or 0.
	Restoring uintptr

	// These tell a person what was done. Starts and Origins have, for each run of the code, its offset and its index in Sources.
	Sources         []Source
	Starts, Origins []int32
	Inlined         []*Frame
	Unallocated     []Unallocated

	code      native.Code
	number    int
	size      int
	exits     []lir.ExitPoint
	constants []constant
	literals  []*uint64
	pointers  []unsafe.Pointer
}

// Unallocated is an instruction whose object the unit allocates only if it leaves, or takes a rare path.
type Unallocated struct {
	Source
	Kind object.Kind
}

// making is what became of one virtual object.
type making struct {
	source                int32
	what                  object.Kind
	allocated, lent, cold bool
}

// Address returns where the unit is entered.
func (u *Unit) Address() uintptr { return u.code.Address() }

// Code returns the unit's instructions, which are there until it is discarded.
func (u *Unit) Code() []byte { return u.code.Bytes }

// Contains reports whether an address is in the unit.
func (u *Unit) Contains(address uintptr) bool {
	return address-u.Address() < uintptr(len(u.code.Bytes))
}

// The errors of Compile.
var (
	ErrPremature    = errors.New("what it calls has not been observed for long enough")
	ErrUnprofitable = errors.New("machine code would gain too little")
	ErrTooLarge     = errors.New("it is too large")
	ErrFault        = errors.New("the compiler failed")
	ErrNoMemory     = errors.New("the system refused executable memory")
)

// Compile makes a unit. After ErrNoMemory, no unit of m's may be run.
func (m *Machine) Compile(request Request) (unit *Unit, err error) {
	defer func() {
		if r := recover(); r != nil {
			unit, err = nil, fmt.Errorf("%w: %v\n%s", ErrFault, r, debug.Stack())
		}
	}()
	for {
		unit, err = m.compile(request)
		switch {
		case errors.Is(err, errMustLend):
		case errors.Is(err, ErrTooLarge) && !request.NoInlining:
			request.NoInlining = true
		default:
			return unit, err
		}
	}
}

var errMustLend = errors.New("a closure is better lent")

func (m *Machine) compile(request Request) (*Unit, error) {
	b := m.newBuilder(request)
	checks := b.begin()
	if err := b.build(); err != nil {
		return nil, err
	}
	switch {
	case b.premature && request.Patient:
		return nil, ErrPremature
	case b.noteUnallocated():
		return nil, errMustLend
	}
	for _, check := range checks {
		if b.depth.Aux == 0 {
			check.Block.Nodes = slices.DeleteFunc(check.Block.Nodes, func(n node) bool { return n == check })
		}
	}
	program, err := lir.Lower(&b.Graph, target)
	if errors.Is(err, lir.ErrTooLarge) {
		return nil, ErrTooLarge
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrFault, err)
	}
	return b.unit, m.install(b, program)
}

func (m *Machine) newBuilder(request Request) *builder {
	request.Function.shape()
	b := &builder{
		machine: m, Layout: m.layout, request: request, unit: &Unit{Request: request}, pointers: map[node]unsafe.Pointer{},
		mentioned: map[*object.Header]struct{}{}, interiors: map[node][]node{}, classes: map[node]*object.Type{}, made: map[node]*making{},
		sources: map[Source]int32{}, likely: map[node]object.Value{}, begun: map[Source]int{},
	}
	b.registers = b.NewNode(graph.Registers, graph.Pointer)
	b.object(request.Function.Value())
	for _, v := range []object.Value{object.None, object.True, object.Int64(0), object.Float(0)} {
		b.tags[v.Kind()] = b.object(v)
	}
	return b
}

// noteUnallocated lists the objects that were never made. It reports whether a closure was made that could have been lent.
func (b *builder) noteUnallocated() (mustLend bool) {
	allocated := make([]bool, len(b.unit.Sources))
	for _, made := range b.made {
		allocated[made.source] = allocated[made.source] || made.allocated
	}
	kinds := make([]object.Kind, len(allocated))
	for _, made := range b.made {
		if source := b.unit.Sources[made.source]; made.lent && made.allocated {
			o := source.Frame.outline
			o.lends, o.inlinable, mustLend = append(o.lends, source.PC), false, true
		} else if !allocated[made.source] && !made.cold {
			kinds[made.source] = made.what
		}
	}
	for i, kind := range kinds {
		if kind != object.KindOther {
			b.unit.Unallocated = append(b.unit.Unallocated, Unallocated{b.unit.Sources[i], kind})
		}
	}
	return mustLend
}

func (m *Machine) install(b *builder, program *lir.Program) (err error) {
	u := b.unit
	if u.number = slices.Index(m.units, nil); u.number < 0 {
		u.number, m.units = len(m.units), append(m.units, nil)
	}
	program.Unit, program.State = uint32(u.number), uintptr(unsafe.Pointer(&m.State))
	code := encode(program)
	if len(code.Bytes) > maxUnitSize {
		return ErrTooLarge
	}
	if u.code, err = m.memory.Install(code.Bytes); err != nil {
		return ErrNoMemory
	}
	u.exits, u.literals, u.Depth, u.Size = program.Exits, program.Literals, int(b.depth.Aux), int(b.size.Aux)
	for i, in := range program.Instrs {
		if in.Op == lir.Mark && in.Label == program.SideEntry {
			u.Restoring = u.Address() + uintptr(code.Starts[i])
		}
		if len(u.Origins) == 0 || u.Origins[len(u.Origins)-1] != in.Source {
			u.Starts, u.Origins = append(u.Starts, code.Starts[i]), append(u.Origins, in.Source)
		}
	}
	u.Starts = append(u.Starts, code.Starts[len(program.Instrs)])
	for _, f := range b.frames {
		f.pure, f.restart = nil, nil // or the unit would keep the builder, with its graph and all that it has seen
	}
	for _, p := range b.pointers {
		u.pointers = append(u.pointers, p)
	}
	for h := range b.mentioned {
		u.Objects = append(u.Objects, h.Value())
	}
	u.size = 8*len(program.Instrs) + 8*len(u.pointers) + 16*(len(u.Objects)+len(u.Sources)) + 8*len(u.Origins) + len(b.frames)*int(unsafe.Sizeof(Frame{}))
	for _, point := range u.exits {
		u.size += point.State.(*Exit).size()
	}
	m.units[u.number], m.size, m.pointerSlots = u, m.size+u.size, max(m.pointerSlots, program.PointerSlots)
	return nil
}

const maxUnitSize = 1 << 20

// Discard frees a unit that nothing will enter or resume again.
func (m *Machine) Discard(u *Unit) {
	m.memory.Free(u.code)
	m.units[u.number], m.size, u.code = nil, m.size-u.size, native.Code{}
}

// Samples reports whether the compiler wants to know the operands of a bytecode, or just that it is reached.
func Samples(op bytecode.Op) bool { return sampled[op] }

var sampled = [bytecode.NumOps]bool{
	bytecode.LoadAttr: true, bytecode.StoreAttr: true, bytecode.LoadMethod: true,
	bytecode.LoadItem: true, bytecode.StoreItem: true, bytecode.LoadSlice: true, bytecode.DictSet: true, bytecode.SetAdd: true,
	bytecode.Binary: true, bytecode.InPlace: true, bytecode.Unary: true, bytecode.Compare: true,
	bytecode.JumpIfTrue: true, bytecode.JumpIfFalse: true, bytecode.JumpIfCompare: true, bytecode.JumpUnless: true,
	bytecode.GetIter: true, bytecode.ForNext: true, bytecode.Unpack: true, bytecode.SumStep: true,
	bytecode.Call: true, bytecode.CallMethod: true, bytecode.CallForward: true,
	bytecode.Return: true, bytecode.Start: true, bytecode.Yield: true, bytecode.YieldFrom: true,
	bytecode.Raise: true, bytecode.Intrinsic: true,
}
