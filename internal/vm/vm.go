// Package vm runs bytecode.
//
// Each instruction of a Code is linked, per interpreter, to one instr of the same index. An instr is
// a guess about its operands: run executes the common cases inline and has helpers for the next most
// common, and whenever a guess fails, step executes the original bytecode instruction in full. So an
// instr may be rewritten at any time, and one that also does the work of its successor is safe,
// because the successor is still there for when it declines.
//
// Calls and resumptions between Python functions push a frame and stay in the same run. Every helper
// returns the next instr to execute, which after an error is a handler, or exit.
package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Value is short for what every signature here uses.
type Value = object.Value

var nothing Value

// defaultRecursionLimit is CPython's.
const defaultRecursionLimit = 1000

// VM is one interpreter.
type VM struct {
	object.Thread
	frame *frame

	// Unraisable reports an exception that has nowhere to go.
	Unraisable func(context string, e *object.Exception)
	// Watch, if any, must be set before the code that it covers first runs.
	Watch *Watch

	segments       [][]Value
	bottom         frame // stands below the first real frame
	recursionLimit int

	loans      []loan
	kept       int // loans below this index were promoted
	spareCells []*object.Cell

	globalSites, attrSites []*instr // those whose caches are filled

	// exit ends the innermost run, whose result is in the fields after it.
	exit    instr
	result  Value
	outcome object.Outcome
	err     error
}

// noCode is the proto of every bottom frame. Nothing writes to it.
var noCode proto

// New makes an interpreter. The caller fills in the exported fields of its Thread.
func New() *VM {
	vm := &VM{recursionLimit: defaultRecursionLimit, exit: instr{op: opExit}}
	vm.Engine = vm
	vm.bottom.proto = &noCode
	vm.frame = &vm.bottom
	return vm
}

// Reset abandons whatever was running, as after a panic, and lets go of all that registers hold.
func (vm *VM) Reset() {
	vm.kept = len(vm.loans)
	for f := vm.frame; f != &vm.bottom; f = f.prev {
		if f.exit&hasLoans != 0 {
			vm.releaseLoans(f)
		}
	}
	vm.frame = &vm.bottom
	vm.trim()
}

// Call implements object.Engine.
func (vm *VM) Call(fn Value, args []Value, kw []*object.Str) (Value, error) {
	return vm.callFromGo(fn, nothing, args, kw)
}

// Call1 implements object.Engine.
func (vm *VM) Call1(fn, arg Value) (Value, error) {
	if fn.Kind() == object.KindFunction {
		// This is push by hand: a sort key or the like comes here once for each item.
		f, p := vm.frame, protoOf(fn.Function())
		if next := f.next; p.arity == 1 && next != nil && f.top()+p.size <= f.limit && vm.EnterQuickly() {
			r := unsafe.Add(f.regs, f.proto.size+object.ValueSize)
			next.limit, next.exit = f.limit, toGo
			next.regs, next.proto, vm.frame, *at(r, -object.ValueSize), *at(r, 0) = r, p, next, fn, arg
			v, err := vm.run(p.start)
			vm.Return(v)
			return v, err
		}
		return vm.callFromGo(fn, arg, nil, nil)
	}
	args, mark := vm.PushArgs(1)
	args[0] = arg
	v, err := vm.callFromGo(fn, nothing, args, nil)
	vm.PopArgs(args, mark)
	return v, err
}

// Call2 implements object.Engine.
func (vm *VM) Call2(fn, a, b Value) (Value, error) {
	if fn.Kind() == object.KindFunction && vm.EnterQuickly() {
		if r := vm.push(fn.Function(), 2, toGo); r != nil {
			*at(r, 0), *at(r, object.ValueSize) = a, b
			return vm.finishRun(vm.frame.proto.start)
		}
		vm.Leave()
	}
	return vm.CallWith(fn, a, []Value{b}, nil)
}

func (vm *VM) callFromGo(fn, self Value, args []Value, kw []*object.Str) (Value, error) {
	if fn.Kind() != object.KindFunction {
		if fn.Kind() != object.KindBoundMethod || fn.BoundMethod().Func.Kind() != object.KindFunction {
			return ops.CallOther(&vm.Thread, fn, args, kw)
		}
		fn, self = fn.BoundMethod().Func, fn.BoundMethod().Self
	}
	if err := vm.Enter(); err != nil {
		return nothing, err
	}
	pc, err := vm.enter(fn.Function(), self, args, kw, toGo)
	if err != nil {
		vm.Leave()
		return nothing, err
	}
	return vm.finishRun(pc)
}

// finishRun runs from pc until the frame that Go pushed ends, and leaves the level that it entered.
func (vm *VM) finishRun(pc *instr) (Value, error) {
	v, err := vm.run(pc)
	vm.Return(v)
	return v, err
}

// Hash implements object.Engine.
func (vm *VM) Hash(v Value) (int64, error) { return ops.Hash(&vm.Thread, v) }

// Equal implements object.Engine.
func (vm *VM) Equal(a, b Value) (bool, error) { return ops.Holds(&vm.Thread, bytecode.Eq, a, b) }

// Run implements object.Engine.
func (vm *VM) Run(code *bytecode.Code, globals *object.Dict, locals Value) (Value, error) {
	if len(code.Params) == 0 {
		return vm.Call(vm.NewFunction(code, globals).Value(), nil, nil)
	}
	return vm.Call1(vm.TopLevel(code, globals, locals == globals.Value()), locals)
}

// TopLevel returns the function that runs a top level when called with its namespace. With
// namesAreGlobal, that must be globals.
func (vm *VM) TopLevel(code *bytecode.Code, globals *object.Dict, namesAreGlobal bool) Value {
	fn := vm.NewFunction(code, globals)
	protoOf(fn).namesAreGlobal = namesAreGlobal && code.Flags&bytecode.TopLevel != 0
	return fn.Value()
}

// NewFunction implements object.Engine.
func (vm *VM) NewFunction(code *bytecode.Code, globals *object.Dict) *object.Function {
	p := vm.newProto(code, globals)
	if code.Flags&bytecode.Resumable != 0 {
		vm.link(p) // assigning __code__ gives p to generators that are already suspended
	}
	return vm.Thread.NewFunction(&p.Proto)
}

// RecursionLimit implements object.Engine.
func (vm *VM) RecursionLimit() int { return min(vm.recursionLimit, vm.Limits.Depth) }

// SetRecursionLimit implements object.Engine. The host's limit still applies to a higher one.
func (vm *VM) SetRecursionLimit(n int) error {
	if n < 1 {
		return vm.ValueError("recursion limit must be greater or equal than 1")
	}
	if n <= vm.frame.depth {
		return vm.Raise(object.RecursionError, "cannot set the recursion limit to %d at the recursion depth %d: the limit is too low", n, vm.frame.depth)
	}
	vm.recursionLimit, vm.frame.next = n, nil
	return nil
}

// Invalidate implements object.Engine.
func (vm *VM) Invalidate(w object.Watch) {
	if w&object.WatchGlobals != 0 {
		vm.globalSites = forget(vm.globalSites)
	}
	if w&object.WatchClass != 0 {
		vm.attrSites = forget(vm.attrSites)
	}
}

func forget(sites []*instr) []*instr {
	for _, pc := range sites {
		pc.op, pc.p, pc.q, pc.site.listed = pc.site.cold, nil, nil, 0
		if op := pc.src.Op; op == bytecode.LoadMethod && pc.b != constant || op == bytecode.Call || op == bytecode.CallDirect {
			pc.k = nothing // a method, which no walk would see here
		}
		clear(pc.site.cases)
		pc.site.cases = pc.site.cases[:0]
	}
	clear(sites)
	return sites[:0]
}

// maxListedSites bounds the dead code that the lists of filled caches keep alive.
const maxListedSites = 1 << 15

// list records that pc's cache is about to depend on dicts watched for w.
func (vm *VM) list(pc *instr, w object.Watch) {
	if len(vm.globalSites)+len(vm.attrSites) > maxListedSites {
		vm.Invalidate(object.WatchGlobals | object.WatchClass)
	}
	if pc.site.listed&w != 0 {
		return
	}
	if pc.site.listed |= w; w == object.WatchGlobals {
		vm.globalSites = append(vm.globalSites, pc)
	} else {
		vm.attrSites = append(vm.attrSites, pc)
	}
}

// registers points at a frame's first register. The function being run is just before it.
type registers = unsafe.Pointer

func at(r registers, offset int32) *Value { return (*Value)(unsafe.Add(r, offset)) }

func after(v *Value, n int) *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(v), n*object.ValueSize))
}
