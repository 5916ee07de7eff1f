package object

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
)

// Place is a point in a running function: an instruction, and which of the functions inlined there.
type Place struct {
	Code    *bytecode.Code
	Globals *Dict
	Origin  *bytecode.Origin
}

// Name returns the name of the function, inlined or not.
func (p Place) Name() string {
	if p.Origin.Inline != bytecode.None {
		return p.Code.Inlines[p.Origin.Inline].Name
	}
	return p.Code.Name
}

// Traceback is one entry of a traceback; Next is nearer to where the exception was raised.
type Traceback struct {
	Header
	Next *Traceback
	Place
	Frame *Frame // nil if it would show nothing but the Place, until it is asked for
}

// NewTraceback makes a traceback entry.
func (t *Thread) NewTraceback(next *Traceback, place Place) *Traceback {
	t.Charge(int(unsafe.Sizeof(Traceback{})))
	return &Traceback{Header: Header{typ: TracebackType}, Next: next, Place: place}
}

// Trace implements Traced.
func (tb *Traceback) Trace(w *Walker) {
	w.Add(tb.Next.Value(), tb.Globals.Value(), tb.Frame.Value())
	w.Code(tb.Code)
}

// Frame is a frame object. While its function runs or is suspended, the fields are as of the last
// Engine.Refresh; when the function ends, they are filled in for good.
type Frame struct {
	Header
	Back *Frame
	Place
	// Variables has what the register of each of Code.Locals holds, or nothing where that is not
	// known; then the function; and for a top level or a class body, its namespace.
	Variables []Value
	// Activation is the VM's own record of a running function, a suspended *Generator, or nil.
	Activation any `copy:"share"`
	// Shown is set once a script has had the frame, which then remembers its caller when it ends.
	Shown bool
	first *Traceback `copy:"zero"` // the entry that shares its allocation, and so lives as long
}

// FramePart names what Engine.Refresh brings up to date.
type FramePart uint8

// The parts.
const (
	FramePlace FramePart = iota
	FrameCaller
	FrameVariables
)

func variableCount(code *bytecode.Code) int {
	if code.Flags&(bytecode.TopLevel|bytecode.ClassBody) != 0 {
		return len(code.Locals) + 2
	}
	return len(code.Locals) + 1
}

// NewFrame makes a frame object whose variables are not known.
func (t *Thread) NewFrame(place Place) *Frame {
	f := New[Frame](t, FrameType)
	f.Place, f.Variables = place, make([]Value, variableCount(place.Code))
	t.Charge(len(f.Variables) * ValueSize)
	return f
}

type tracebackWithFrame struct {
	entry Traceback
	frame Frame
}

// NewTracebackWithFrame is NewTraceback and NewFrame in one allocation.
func (t *Thread) NewTracebackWithFrame(next *Traceback, place Place) *Traceback {
	n := variableCount(place.Code)
	t.Charge(int(unsafe.Sizeof(tracebackWithFrame{})) + n*ValueSize)
	var both *tracebackWithFrame
	var variables []Value
	if n <= maxInline {
		both = allocTrailed[tracebackWithFrame](n)
		variables = trailer(both, n)
	} else {
		both, variables = new(tracebackWithFrame), make([]Value, n)
	}
	tb, f := &both.entry, &both.frame
	tb.typ, tb.Next, tb.Place, tb.Frame = TracebackType, next, place, f
	f.typ, f.Place, f.Variables, f.first = FrameType, place, variables, tb
	return tb
}

// Trace implements Traced.
func (f *Frame) Trace(w *Walker) {
	w.Add(f.Back.Value(), f.Globals.Value())
	if g, ok := f.Activation.(*Generator); ok && w.number != collectionMark {
		w.Add(g.Value()) // it stays in memory, but a frame does not keep its generator from being closed
	}
	if w.number != collectionMark {
		w.Add(f.first.Value())
	}
	w.Slice(f.Variables)
	w.Code(f.Code)
}
