package object

import (
	"iter"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
)

// Thread is what native code is handed: an interpreter, the limits of its run, and the stack that is
// running. One goroutine uses it at a time.
type Thread struct {
	budget
	Stack
	Interpreter
	Host *Host
	outside
}

// Engine runs Python code for a Thread. The VM implements it.
type Engine interface {
	// Call calls any object. The last len(kw) of args are keyword arguments.
	Call(fn Value, args []Value, kw []*Str) (Value, error)
	// Call1 is Call with one argument.
	Call1(fn, arg Value) (Value, error)
	// Call2 is Call with two.
	Call2(fn, a, b Value) (Value, error)
	// Hash and Equal are the general cases of the Thread's methods.
	Hash(v Value) (int64, error)
	Equal(a, b Value) (bool, error)
	// CachedAttr is v.name if the VM's shared cache shows where that is stored, and otherwise nothing.
	CachedAttr(v Value, name *Str) Value

	// Run runs the Code of a top level. locals is any mapping, often globals itself.
	Run(code *bytecode.Code, globals *Dict, locals Value) (Value, error)
	// NewFunction makes a function whose captures the caller fills in.
	NewFunction(code *bytecode.Code, globals *Dict) *Function
	// Adopt readies the twin of a template's generator to be resumed.
	Adopt(g *Generator)

	// Resume sends v to a generator of any kind, or throws thrown into it if that is not nil, through
	// whatever it delegates to. A finished one returns None, or raises thrown; a finished coroutine
	// is an error. A StopIteration that leaves the generator becomes a RuntimeError.
	Resume(g *Generator, v Value, thrown *Exception) (Value, Outcome, error)
	// Advance is next(g), or nothing at the end.
	Advance(g *Generator) (Value, error)
	// Close is the close method of a generator or coroutine.
	Close(g *Generator) (Value, error)
	// Delegate returns what a suspended generator is yielding from or awaiting, or None.
	Delegate(g *Generator) Value

	// Handled returns the exception being handled, or nil.
	Handled() *Exception
	// Callers yields the running Python functions, innermost first.
	Callers() iter.Seq[Place]
	// Frame returns the frame object of one of the Callers, or nil; FrameOf, that of an unfinished generator.
	Frame(depth int) *Frame
	FrameOf(g *Generator) *Frame
	// Refresh brings the Place of a frame object up to date, and one more part.
	Refresh(f *Frame, part FramePart)
	// Locals returns locals() of the innermost running function.
	Locals() (Value, error)
	// ShowBuiltins names the builtins in the running code's globals, if it has the interpreter's and they do not.
	// That waits until a script looks, so that the builtins can stay shared.
	ShowBuiltins() error
	// SuperArgs returns the class and instance for a super() in the innermost running function.
	SuperArgs() (class, self Value, err error)

	// Invalidate empties the caches that depend on how d, in those roles, binds name.
	Invalidate(d *Dict, roles DictRole, name string)
	// InvalidateAll empties every cache, for the rare changes that anything may depend on.
	InvalidateAll()
	// Sweep empties the caches that mention an object which a walk has not reached.
	Sweep(reached func(Value) bool)
	// Collect runs an exact collection and its clean-up, and returns how many objects died.
	Collect() (int, error)
	// Born tells of an object that native code has just had watched.
	Born(v Value)
	// Reset abandons the running calls, as after a panic.
	Reset()
	// SwitchFrames is the VM's part of Thread.SwitchFiber.
	SwitchFrames(from, to *Fiber)
	// RecursionLimit and SetRecursionLimit are sys.getrecursionlimit and sys.setrecursionlimit.
	RecursionLimit() int
	SetRecursionLimit(n int) error
	// Instruction identifies the instruction that the innermost Python function is executing.
	Instruction() unsafe.Pointer
	// Trace shows w the frames.
	Trace(w *Walker)
}

// Importer loads modules for a Thread.
type Importer interface {
	// Import returns the module with that absolute, dotted name.
	Import(t *Thread, name string) (Value, error)
}

// Call calls fn. args does not escape, so the call allocates nothing of its own.
func (t *Thread) Call(fn Value, args ...Value) (Value, error) {
	switch len(args) {
	case 1:
		return t.Engine.Call1(fn, args[0])
	case 2:
		return t.Engine.Call2(fn, args[0], args[1])
	}
	return t.CallWith(fn, Value{}, args, nil)
}

// CallWith calls fn with first, unless that is nothing, and then args, of which the last len(kw)
// are keyword arguments.
func (t *Thread) CallWith(fn, first Value, args []Value, kw []*Str) (Value, error) {
	if first.p == nil {
		all, mark := t.PushArgs(len(args))
		CopyValues(all, args)
		v, err := t.Engine.Call(fn, all, kw)
		t.PopArgs(all, mark)
		return v, err
	}
	all, mark := t.PushArgs(len(args) + 1)
	all[0] = first
	CopyValues(all[1:], args)
	v, err := t.Engine.Call(fn, all, kw)
	t.PopArgs(all, mark)
	return v, err
}
