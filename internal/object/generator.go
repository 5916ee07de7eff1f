package object

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
)

// Generator is a generator, coroutine or async generator: a state number, followed in memory by the
// slots of whichever state it is in.
//
// One that delegates to a fresh generator forms a chain with it. Only the root of a chain is known to
// the script, and it points straight at the leaf, which is the one to resume.
type Generator struct {
	Header
	Func   *Function
	Parent *Generator // the link that delegates to this one
	Leaf   *Generator // of a root: the end of its chain, or nil if that is itself
	extra  *GenExtra
	State  int32 // index in Code.Suspensions
	Status Status
	// LinkHandles is set once a link of the chain has delegated while handling an exception.
	LinkHandles bool
	Depth       uint16 // how many links are above this one, up to the most that fits
}

// GeneratorSize is the size of a Generator before its slots.
const GeneratorSize = int(unsafe.Sizeof(Generator{}))

// Status is where a Generator is in its life.
type Status uint8

// The statuses. A root is Running while any link of its chain runs.
const (
	Created Status = iota
	Suspended
	Running
	Finished
)

// GenExtra is what few generators need.
type GenExtra struct {
	Name, Qualname Value // nothing unless assigned
	// An async generator's own state, kept by its methods.
	HooksCalled, RunningAsync, Closed bool
	Abandoned                         bool  // it was given to its Finalizer
	Finalizer                         Value // the hook in force when it was first advanced

	// These are set only while it is suspended.
	Aside      []Value // the variables that its state releases, while any object is watched
	AsideState int32
	Frame      *Frame
	Holdings   interface{ Trace(*Walker) } // the VM's record of the tracked objects in its registers
}

// DropAside lets go of the variables that were kept aside.
func (x *GenExtra) DropAside() {
	clear(x.Aside)
	x.Aside = x.Aside[:0]
}

// NewGenerator makes a generator of f in its first state, whose slots the caller fills in.
func (t *Thread) NewGenerator(f *Function) *Generator {
	code := f.Proto.Code
	t.Charge(GeneratorSize + code.Slots*ValueSize)
	g := allocTrailed[Generator](code.Slots)
	g.typ, g.kind, g.Func = GeneratorType, KindGenerator, f
	if code.Flags&bytecode.Coroutine != 0 {
		g.typ, g.kind = CoroutineType, KindCoroutine
	} else if code.Flags&bytecode.AsyncGenerator != 0 {
		g.typ, g.kind = AsyncGeneratorType, KindAsyncGenerator
	}
	return g
}

// Code returns the generator's code.
func (g *Generator) Code() *bytecode.Code { return g.Func.Proto.Code }

// Slots returns all the slots; those that the state does not use hold nothing.
func (g *Generator) Slots() []Value { return trailer(g, g.Code().Slots) }

// Extra returns the generator's rare state, making room for it.
func (g *Generator) Extra(t *Thread) *GenExtra {
	if g.extra == nil {
		t.Charge(int(unsafe.Sizeof(GenExtra{})))
		g.extra = new(GenExtra)
	}
	return g.extra
}

// PeekExtra returns the generator's rare state, or nil if it has none.
func (g *Generator) PeekExtra() *GenExtra { return g.extra }

// Noun returns what error messages call the generator.
func (g *Generator) Noun() string {
	if g.kind == KindAsyncGenerator {
		return "async generator"
	}
	return g.typ.Name
}

// Trace implements Traced.
func (g *Generator) Trace(w *Walker) {
	if g.Func == nil {
		return // a link that the VM keeps for reuse
	}
	w.Add(g.Func.Value(), g.Leaf.Value(), g.Parent.Value())
	if g.Status == Running && g.Leaf == nil {
		clear(g.Slots()) // the frame has the current values
	}
	w.Slice(g.Slots())
	if g.extra != nil {
		w.Bytes(int(unsafe.Sizeof(*g.extra)))
		w.Add(g.extra.Name, g.extra.Qualname, g.extra.Finalizer, g.extra.Frame.Value())
		if g.Status == Running && g.Leaf == nil {
			clear(g.extra.Aside)
		}
		w.Slice(g.extra.Aside)
		if g.extra.Holdings != nil {
			g.extra.Holdings.Trace(w)
		}
	}
}

// Outcome is how a resumption ended, if not by an error.
type Outcome uint8

// The outcomes.
const (
	Yielded  Outcome = iota // by its own yield expression
	Relayed                 // by a yield of something that it delegates to or awaits
	Returned                // the generator is finished
)

// MarkAwaitable lets the generators of f be awaited, as types.coroutine does.
func (f *Function) MarkAwaitable() { f.room = 1 }

// IsAwaitable reports whether MarkAwaitable was called.
func (f *Function) IsAwaitable() bool { return f.room != 0 }
