package jit

import (
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// Cause is why a unit has an exit.
type Cause uint8

// The causes.
const (
	WrongGuess Cause = iota
	Unreached        // the instruction had never run
	FrameSeen        // an inlined function has gained a frame object or the like, and will not be inlined again
	NoFuel           // and polling has more to do than give some; the step has been counted
	NoRoom           // for the unit's frames, at its entry
	Accounted        // the interpreter is meant to do this
	Forced           // by Machine.FailGuards
)

// Exit says how to go on in the interpreter, at the start of an instruction.
type Exit struct {
	Source
	Cause  Cause
	Pushed int // the depth of the innermost frame that the VM has already
	Taken  int

	slots   []exitSlot
	owners  []word
	objects []exitObject
}

// size returns about how many bytes e takes.
func (e *Exit) size() int {
	size := 128 + len(e.slots)*int(unsafe.Sizeof(exitSlot{}))
	for _, o := range e.objects {
		size += int(unsafe.Sizeof(o)) + len(o.fields)*int(unsafe.Sizeof(exitField{}))
	}
	return size
}

// Source is an instruction at one place in a unit.
type Source struct {
	Frame *Frame
	PC    int
}

// word says where to find 64 bits.
type word struct {
	from      uint8
	isPointer bool
	offset    uint16 // in an object
	index     int32  // of a value, of an object, or among the unit's constants
}

type constant struct {
	bits    int64
	pointer unsafe.Pointer
}

const (
	fromConstant = iota
	fromValue
	fromObject
)

type exitSlot struct {
	index int32
	p, w  word
}

type exitObject struct {
	form   object.Form
	fields []exitField
}

type exitField struct {
	offset int32
	width  uint8
	word
}

// guardExit returns the exit for a wrong guess about the current instruction.
func (b *builder) guardExit() *graph.Exit {
	if b.machine.FailGuards && !b.afterEffect {
		at := b.pointer(unsafe.Pointer(&b.machine.untilFailure))
		left := b.emit(graph.Sub, graph.Word, b.loadWord(at, 0, 8, unknowable), b.int(1))
		b.write(at, 0, 8, left)
		exit, n := b.newExit(Forced), b.emit(graph.Guard, graph.Word, left, b.int(0))
		n.Cond, n.Exit = graph.Greater, exit
	}
	if b.s.exit == nil {
		b.s.exit = b.newExit(WrongGuess)
	}
	return b.s.exit
}

func (b *builder) newExit(cause Cause) *graph.Exit {
	s := b.s
	if s.frame.restart != nil {
		return b.restartExit(cause)
	}
	exit := &Exit{Source: Source{s.frame, b.pc}, Cause: cause, Pushed: s.pushed}
	out := &graph.Exit{State: exit}
	var few [8]node
	roots, values := few[:0], b.scratch[:0]
	indexIn := func(list *[]node, n node) int32 {
		i := slices.Index(*list, n)
		if i < 0 {
			i, *list = len(*list), append(*list, n)
		}
		return int32(i)
	}
	describe := func(n node) word {
		switch isPointer := n.Class == graph.Pointer; n.Op {
		case graph.Const:
			return word{from: fromConstant, isPointer: isPointer, index: b.constantIndex(n)}
		case graph.Virtual:
			return word{fromObject, true, uint16(n.Aux), indexIn(&roots, rootOf(n))}
		default:
			return word{from: fromValue, isPointer: isPointer, index: indexIn(&values, n)}
		}
	}
	dirty := 0
	for i := range s.slots {
		if s.slots[i].dirty {
			dirty++
		}
	}
	exit.slots = make([]exitSlot, 0, dirty)
	b.described += dirty
	for i := range s.slots {
		if slot := &s.slots[i]; slot.dirty {
			exit.slots = append(exit.slots, exitSlot{int32(i), describe(slot.p), describe(slot.w)})
		}
	}
	for _, owner := range s.owners[s.pushed+1:] {
		if owner == nil {
			owner = b.null()
		}
		exit.owners = append(exit.owners, describe(owner))
	}
	for i := 0; i < len(roots); i++ {
		o := s.objectOf(roots[i])
		fields := make([]exitField, len(o.fields))
		b.described += len(fields)
		for j, f := range o.fields {
			fields[j] = exitField{int32(f.offset), f.width, describe(f.n)}
		}
		exit.objects = append(exit.objects, exitObject{o.form, fields})
	}
	out.Values, b.scratch = slices.Clone(values), values
	return out
}

// constantIndex returns where n is among the unit's constants. A constant has no other use for its Source.
func (b *builder) constantIndex(n node) int32 {
	if n.Source >= 0 {
		n.Source, b.unit.constants = ^int32(len(b.unit.constants)), append(b.unit.constants, constant{n.Aux, b.pointers[n]})
	}
	return ^n.Source
}

// Leave follows a return for native.Exited. It allocates what was virtual and fills in the registers. The caller
// then pushes the frames that are missing, each of which has one of the owners.
func (m *Machine) Leave(registers unsafe.Pointer) (unit *Unit, exit *Exit, owners [MaxDepth]*object.Header) {
	unit = m.units[m.Exit>>32]
	point := &unit.exits[uint32(m.Exit)]
	exit = point.State.(*Exit)
	if exit.Cause == FrameSeen {
		exit.Frame.ancestor(exit.Pushed).outline.inlinable = false
	}
	if exit.Cause == Forced {
		m.seed = m.seed*6364136223846793005 + 1442695040888963407
		m.untilFailure = 1 + int64(m.seed>>33%(4<<(m.seed>>60)))
	}
	var few [8]unsafe.Pointer
	objects := append(few[:0], make([]unsafe.Pointer, len(exit.objects))...)
	for i, o := range exit.objects {
		m.layout.Thread.Blanks(o.form, objects[i:i+1])
	}
	pointer := func(w word) unsafe.Pointer {
		switch w.from {
		case fromValue:
			return m.Pointers[^point.Places[w.index]]
		case fromObject:
			return unsafe.Add(objects[w.index], w.offset)
		}
		return unit.constants[w.index].pointer
	}
	write := func(at unsafe.Pointer, width uint8, w word) {
		if w.isPointer {
			*(*unsafe.Pointer)(at) = pointer(w)
			return
		}
		var bits uint64
		if w.from == fromValue {
			bits = m.Words[point.Places[w.index]]
		} else {
			bits = uint64(unit.constants[w.index].bits)
		}
		switch width {
		case 1:
			*(*uint8)(at) = uint8(bits)
		case 4:
			*(*uint32)(at) = uint32(bits)
		default:
			*(*uint64)(at) = bits
		}
	}
	for i, o := range exit.objects {
		for _, f := range o.fields {
			write(unsafe.Add(objects[i], f.offset), f.width, f.word)
		}
	}
	for _, s := range exit.slots {
		write(unsafe.Add(registers, slotOffset(s.index)), 8, s.p)
		write(unsafe.Add(registers, slotOffset(s.index)+8), 8, s.w)
	}
	for i, owner := range exit.owners {
		owners[i] = (*object.Header)(pointer(owner))
	}
	return unit, exit, owners
}

// Depth returns how many frames are below f in its unit.
func (f *Frame) Depth() int { return f.depth }

// Offset returns the distance in bytes of a slot from the first register of the unit's own frame.
func Offset(slot int32) int { return int(slotOffset(slot)) }
