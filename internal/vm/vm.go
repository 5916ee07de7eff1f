package vm

import (
	"slices"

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
	stack

	// Unraisable reports an exception that has nowhere to go.
	Unraisable func(context string, e *object.Exception)
	// Monitor, if any, must be set before the code that it covers first runs.
	Monitor *Monitor
	// FixedBuiltins, if any, returns the builtins for a file whose code must not see a script's changes to
	// them, and otherwise nil. The dict is shared, so no script may reach it.
	FixedBuiltins func(file string) *object.Dict

	genericOnly    bool
	recursionLimit int
	firstBottom    frame
	spareCells     []*object.Cell
	dependants     dependants
	shared         sharedCases
	recentKeywords [4][]*object.Str                    // see keywordNames
	evaluated      map[*bytecode.Code]*object.Function // see evaluate
	prelinked      map[*bytecode.Code]*proto           // see Heritage; nil unless this is a copy
	observed       []*proto                            // those whose sites have feedback

	tier tier

	guarded      map[binding]int // see guarded.go; how many more reads give a holding
	collecting   bool
	urgency      urgency
	hinted       bool   // there was a hint that no collection followed
	endOfRun     site   // for the hint that the end of a run is
	birthsBefore uint64 // Births when the last run ended
	runEndDebt   int    // objects that the ends of runs have visited unpaid

	// exitInstr ends the innermost run, whose result is in the fields below. sendOnInstr gives result to
	// the delegate of a generator that was just restored. relayInstr is finishRelay.
	exitInstr, sendOnInstr, relayInstr instr
	result                             Value
	outcome                            object.Outcome
	err                                error
}

// noCode is the proto of every bottom frame. Nothing writes to it.
var noCode proto

// toGoCaller is the destination of a frame that Go code pushed.
var toGoCaller = destination{exit: toGo}

// New makes an interpreter. The caller fills in the exported fields of its Thread.
func New() *VM {
	vm := &VM{recursionLimit: defaultRecursionLimit, exitInstr: instr{op: opExit}, sendOnInstr: instr{op: opSendOn}}
	vm.Engine, vm.tier.mode, vm.relayInstr.op = vm, JITAuto, opRelay
	vm.firstBottom.proto = &noCode
	vm.frame, vm.bottom = &vm.firstBottom, &vm.firstBottom
	return vm
}

// UseGenericForms has the interpreter, which has not yet run any code, execute only the generic form of
// each bytecode. That is the oracle that the tests compare the quick forms with.
func (vm *VM) UseGenericForms() { vm.genericOnly, vm.tier.mode = true, JITOff }

// Reset abandons whatever was running, as after a panic, and lets go of all that registers hold.
func (vm *VM) Reset() {
	vm.kept = len(vm.loans)
	for f := vm.frame; f != vm.bottom; f = vm.pop(f) {
		f.disown()
		vm.settle(f)
	}
	vm.collecting, vm.atSafePoint = false, false
	if vm.trim(); vm.tier.machine != nil {
		vm.tier.machine.DropGarbage()
	}
}

// Call implements object.Engine.
func (vm *VM) Call(fn Value, args []Value, kw []*object.Str) (Value, error) {
	return vm.callFromGo(fn, nothing, args, kw)
}

// Call1 implements object.Engine.
func (vm *VM) Call1(fn, arg Value) (Value, error) {
	if fn.Kind() == object.KindFunction {
		// This is pushPlain without its call: a sort key or the like comes here once for each item.
		if f, p := vm.frame, protoOf(fn.Function()); p.arity == 1 && f.fits(f.top(), p) && vm.EnterQuickly() {
			r := f.above()
			f.births = vm.Births
			*at(r, -object.ValueSize), *at(r, 0) = fn, arg
			vm.push(r, f.limit, p, destination{exit: toGo})
			return vm.finishCall(p)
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
		vm.frame.births = vm.Births
		if r := vm.pushPlain(fn.Function(), 2, toGoCaller); r != nil {
			*at(r, 0), *at(r, object.ValueSize) = a, b
			return vm.finishCall(vm.frame.proto)
		}
		vm.Fuel++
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
	vm.frame.births = vm.Births
	if _, err := vm.enter(fn.Function(), self, args, kw, toGoCaller); err != nil {
		vm.Leave()
		return nothing, err
	}
	return vm.finishCall(vm.frame.proto)
}

// finishCall is finishRun from the start of p, which may have machine code.
func (vm *VM) finishCall(p *proto) (v Value, err error) {
	if p.entry != 0 && vm.Scheduler == nil {
		v, err = vm.runUnit(p.entry)
	} else {
		if p.calls%firstHeat == 0 { // a builtin's polls are no safe points
			vm.noteRecentHeat()
		}
		v, err = vm.run(p.start)
	}
	vm.Return(v)
	return v, err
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
	if last := vm.evaluated[code]; last != nil || isExpression(code) {
		return vm.evaluate(code, last, globals, locals)
	}
	return vm.Call1(vm.TopLevel(code, globals, locals == globals.Value()), locals)
}

// isExpression reports whether a top level is short, and has no loop and no function that could keep its globals.
func isExpression(code *bytecode.Code) bool {
	return len(code.Instrs) <= 256 && len(code.Closures) == 0 && code.Flags&(bytecode.TopLevel|bytecode.Resumable) == bytecode.TopLevel &&
		!slices.ContainsFunc(code.Instrs, func(in bytecode.Instr) bool { return in.Op == bytecode.Loop || in.Op == bytecode.ForNext })
}

const maxEvaluated = 256

// evaluate runs an expression by the function that last did, if any, since a rule or a formula is evaluated over and
// over with other globals. Such a proto caches no global.
func (vm *VM) evaluate(code *bytecode.Code, fn *object.Function, globals *object.Dict, locals Value) (Value, error) {
	if fn == nil || fn.Proto.Globals != nil { // it is running
		fn = vm.NewFunction(code, globals)
		protoOf(fn).reusable = true
		if len(vm.evaluated) >= maxEvaluated || vm.evaluated == nil {
			vm.evaluated = map[*bytecode.Code]*object.Function{}
		}
		vm.evaluated[code] = fn
	} else {
		vm.setGlobals(protoOf(fn), globals, nothing)
	}
	v, err := vm.Call1(fn.Value(), locals)
	fn.Proto.Globals, fn.Proto.Builtins, fn.Proto.Module = nil, nothing, nothing
	return v, err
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
	p := vm.newProto(code, globals, nothing)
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
	vm.recursionLimit = n
	vm.dropSpareFrames()
	return nil
}
