package vm

import (
	"cmp"
	"math/big"
	"strings"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit"
	"github.com/coil/coil/internal/object"
)

// proto is a Code as one interpreter runs it. It is linked when it is first called.
type proto struct {
	object.Proto `copy:"keep"`
	// arity is the number of arguments with which a call needs no binding; -1 if there is none, or
	// until the proto is linked.
	arity int32
	plain plainParams
	size  uintptr // of the frame, in bytes
	start *instr
	entry uintptr // the address of the machine code for a call, or 0
	calls uint64  // how many frames were pushed for it

	instrs       []instr
	consts       []Value `copy:"share"`
	names        []*object.Str
	params       []*object.Str
	keywords     [][]*object.Str
	children     []*proto // one per Closure, made on demand
	states       []state
	spare        []*object.Function  // for LendFunction
	spareLinks   []*object.Generator // for extendChain
	sources      []bytecode.Source   `copy:"share"` // where its maker finds its captures
	loops        []*site
	sites, seen  int
	observedAt   uint64 // its heat when it was last observed
	machineCalls uint32 // how many of its calls came from machine code
	described    *jit.Function
	live         *bytecode.Live
	bound        *bytecode.Bound
	followed     map[int32][]bool // by register and instruction: hookUses has been there
	paramIndex   map[string]int   // made on demand, if there are very many

	fixedBuiltins *object.Dict `copy:"keep"` // see VM.FixedBuiltins

	namesAreGlobal bool      `copy:"keep"`
	suits          uint8     // bit i is set if the generators of this code can be the delegate of a YieldFrom with X = i
	packing        resultUse // joined if it packsArguments
	sampled        bool      // some instr has been, since it was first observed
	bindsQuickly   bool
	reusable       bool // see evaluate
	passesAllOn    bool // it Forwards, and has no keyword-only parameter
	cleansUp       bool // it can be suspended inside a try or a with
	watched        bool // its generators are, from the start
	handles        bool // some Region is Handling an exception
}

var protoType = object.Declare[proto]("proto", object.ObjectType, 0)

func protoOf(fn *object.Function) *proto { return (*proto)(unsafe.Pointer(fn.Proto)) }

func protoOfCode(p *object.Proto) *proto { return (*proto)(unsafe.Pointer(p)) }

var nameOfModule = object.SharedStr("__name__")

func (vm *VM) newProto(code *bytecode.Code, globals *object.Dict, builtins Value) *proto {
	p := object.New[proto](&vm.Thread, protoType)
	p.Code, p.arity = code, -1
	p.Module = globals.GetStr(nameOfModule)
	vm.setGlobals(p, globals, builtins)
	if vm.FixedBuiltins != nil {
		p.fixedBuiltins = vm.FixedBuiltins(code.File.Name)
	}
	if len(code.Defaults) > 0 {
		p.Defaults = vm.constant(code.Defaults).Tuple().Items
	}
	return p
}

// setGlobals fixes p's builtins as the globals name them now, or else as those that it inherits.
func (vm *VM) setGlobals(p *proto, globals *object.Dict, builtins Value) {
	p.Globals = globals
	p.Builtins = cmp.Or(globals.GetStr(nameBuiltins), builtins)
	if !p.Builtins.IsNothing() && p.Builtins.Kind() == object.KindModule {
		p.Builtins = object.OwnDict(&vm.Thread, p.Builtins).Value()
	}
}

func (vm *VM) child(p *proto, i int32) *proto {
	if child := p.children[i]; child != nil {
		return child
	}
	return vm.newChild(p, i)
}

func (vm *VM) newChild(p *proto, i int32) *proto {
	p.children[i] = vm.newProto(p.Code.Closures[i].Code, p.Globals, p.Builtins)
	p.children[i].sources = p.Code.Closures[i].From
	return p.children[i]
}

func (p *proto) index(pc *instr) int {
	return int((uintptr(unsafe.Pointer(pc)) - uintptr(unsafe.Pointer(p.start))) / uintptr(instrSize))
}

func (p *proto) Trace(w *object.Walker) {
	w.Code(p.Code)
	w.Add(p.Globals.Value(), p.Module, p.Builtins)
	w.Slice(p.Defaults)
	w.Slice(p.consts)
	w.Bytes(len(p.instrs)*int(instrSize) + 8*len(p.names) + siteSize*p.sites + seenSize*p.seen)
	if p.live != nil {
		w.Bytes(len(p.instrs) * (p.Code.Registers/8 + 8))
	}
	if p.bound != nil {
		w.Bytes(len(p.instrs) * (2*(p.Code.Registers/8+8) + len(p.followed)))
	}
	for _, name := range p.names {
		w.Add(name.Value())
	}
	for _, child := range p.children {
		if child != nil {
			w.Add(child.Value())
		}
	}
}

// maxInterned is the length of the longest string constant that all functions share.
const maxInterned = 40

// constant makes this interpreter's value of a constant.
func (vm *VM) constant(c bytecode.Const) Value {
	switch c := c.(type) {
	case bool:
		return object.Bool(c)
	case int64:
		return object.Int64(c)
	case *big.Int:
		return vm.BigInt(c)
	case float64:
		return object.Float(c)
	case complex128:
		return vm.Complex(c)
	case string:
		if len(c) <= maxInterned {
			return vm.Intern(c).Value()
		}
		return vm.Substr(c) // c may be part of the source
	case bytecode.Bytes:
		return vm.Bytes(strings.Clone(string(c)))
	case bytecode.Ellipsis:
		return object.Ellipsis
	case bytecode.Tuple:
		tuple := vm.NewTuple(len(c))
		for i, item := range c {
			tuple.Items[i] = vm.constant(item)
		}
		return tuple.Value()
	case bytecode.FrozenSet:
		set := object.New[object.Set](&vm.Thread, object.FrozenSetType)
		for _, item := range c {
			if err := set.Add(&vm.Thread, vm.constant(item)); err != nil {
				_ = vm.Stop(err) // constants are hashable, so this is a limit; the next step reports it
			}
		}
		return set.Value()
	}
	return object.None
}

func (vm *VM) intern(names []string) []*object.Str {
	if len(names) == 0 {
		return nil
	}
	strs := make([]*object.Str, len(names))
	for i, name := range names {
		strs[i] = vm.Intern(name)
	}
	return strs
}
