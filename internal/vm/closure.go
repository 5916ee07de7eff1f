package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// loan is a pooled function, or an open cell, that a frame must give back when it ends or suspends.
// A frame's loans are together, above those of its callers.
//
// Promotion just moves stack.kept to the top of the list. A frame with any loan below that mark keeps
// them all, later ones too: a promoted closure can reach any of them through the variables it shares.
type loan struct {
	fn   *object.Function
	cell *object.Cell
}

const noHostCell = -1

// maxSpare bounds a pool, which deep recursion would otherwise leave large.
const maxSpare = 64

func (vm *VM) makeCell(f *frame, in *bytecode.Instr) Value {
	var v Value
	if in.X == 1 {
		v = *f.reg(in.A)
	}
	if in.Op == bytecode.MakeHostCell {
		return vm.NewHostCell(&vm.child(f.proto, in.B).Proto, v).Value()
	}
	return vm.NewCell(v).Value()
}

func (vm *VM) makeCellAt(pc *instr, r registers) *instr {
	*at(r, pc.a) = vm.makeCell(vm.frame, pc.src)
	return pc.next()
}

func (vm *VM) makeFunction(pc *instr, r registers) *instr {
	p := vm.child(vm.frame.proto, pc.b)
	var fn *object.Function
	if pc.c != noHostCell {
		fn = at(r, pc.c).Cell().Host()
	} else {
		fn = vm.Thread.NewFunction(&p.Proto)
	}
	for i, source := range p.sources {
		if offset := source.Index * object.ValueSize; source.Kind == bytecode.FromCapture {
			*captured(fn, i) = *capture(r, int32(object.FunctionSize)+offset)
		} else {
			*captured(fn, i) = *at(r, offset)
		}
	}
	*at(r, pc.a) = fn.Header.Value()
	return pc.next()
}

// hostCellOf returns the offset of the register whose cell was allocated with the closure, or noHostCell.
func hostCellOf(closure *bytecode.Closure) int32 {
	for _, source := range closure.From {
		if source.Kind == bytecode.FromHostCell {
			return source.Index * object.ValueSize
		}
	}
	return noHostCell
}

// newClosure is the generic MakeFunction.
func (vm *VM) newClosure(f *frame, in *bytecode.Instr) Value {
	p := vm.child(f.proto, in.B)
	var fn *object.Function
	if cell := hostCellOf(&f.proto.Code.Closures[in.B]); cell != noHostCell {
		fn = at(f.regs, cell).Cell().Host()
	} else {
		fn = vm.Thread.NewFunction(&p.Proto)
	}
	return vm.fillCaptures(f, fn, p.sources)
}

func (vm *VM) lendFunction(f *frame, in *bytecode.Instr) Value {
	if f.exit&hasLoans == 0 {
		f.exit, f.firstLoan = f.exit|hasLoans, len(vm.loans)
	}
	p := vm.child(f.proto, in.B)
	fn := vm.borrow(f, p)
	fn.SetLent(true)
	return vm.fillCaptures(f, fn, p.sources)
}

func (vm *VM) fillCaptures(f *frame, fn *object.Function, sources []bytecode.Source) Value {
	for i, source := range sources {
		switch source.Kind {
		case bytecode.FromCapture:
			*captured(fn, i) = *captured(f.function(), int(source.Index))
		case bytecode.FromOpenRegister:
			*captured(fn, i) = vm.openCell(f, f.reg(source.Index)).Header.Value()
		default:
			*captured(fn, i) = *f.reg(source.Index)
		}
	}
	return fn.Header.Value()
}

func captured(fn *object.Function, i int) *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(fn), object.FunctionSize+i*object.ValueSize))
}

// borrow returns the function of p that f has on loan already, or else takes one from the pool.
func (vm *VM) borrow(f *frame, p *proto) (fn *object.Function) {
	if f.firstLoan < vm.kept {
		return vm.Thread.NewFunction(&p.Proto)
	}
	for i := f.firstLoan; i < len(vm.loans); i++ {
		if fn = vm.loans[i].fn; fn != nil && fn.Proto == &p.Proto {
			return fn
		}
	}
	if last := len(p.spare) - 1; last >= 0 {
		fn, p.spare[last], p.spare = p.spare[last], nil, p.spare[:last]
	} else {
		fn = vm.Thread.NewFunction(&p.Proto)
	}
	vm.loans = append(vm.loans, loan{fn: fn})
	return fn
}

func (vm *VM) openCell(f *frame, register *Value) (cell *object.Cell) {
	for _, l := range vm.loans[f.firstLoan:] {
		if l.cell != nil && l.cell.Ref == register {
			return l.cell
		}
	}
	if last := len(vm.spareCells) - 1; last >= 0 {
		cell, vm.spareCells[last], vm.spareCells = vm.spareCells[last], nil, vm.spareCells[:last]
	} else {
		cell = vm.NewCell(nothing)
	}
	cell.Ref = register
	vm.loans = append(vm.loans, loan{cell: cell})
	return cell
}

func (vm *VM) releaseLoans(f *frame) {
	first := f.firstLoan
	promoted := first < vm.kept
	for i := first; i < len(vm.loans); i++ {
		switch l := vm.loans[i]; {
		case promoted && l.cell != nil:
			l.cell.Close()
		case promoted:
			l.fn.SetLent(false)
		case l.cell != nil:
			if l.cell.Ref = nil; len(vm.spareCells) < maxSpare {
				vm.spareCells = append(vm.spareCells, l.cell)
			}
		default:
			l.fn.Recycle()
			if p := protoOf(l.fn); len(p.spare) < maxSpare {
				p.spare = append(p.spare, l.fn)
			}
		}
		vm.loans[i] = loan{}
	}
	vm.loans, vm.kept = vm.loans[:first], min(vm.kept, first)
	f.exit &^= hasLoans
}

// lend is checkLoan, which remembers a builtin, since its promise never changes.
func (vm *VM) lend(pc *instr) *instr {
	f := vm.frame
	callee := at(f.regs, pc.b)
	if pc.expects(callee) && !callee.IsNothing() {
		return pc.next()
	}
	f.pc = pc
	promised, err := vm.checkLoan(f, pc.src)
	if promised && !callee.IsNothing() && callee.IsShared() {
		pc.k = *callee
	}
	return vm.done(pc, err)
}

// checkLoan promotes the argument of a coming call unless the callee promises only to call it.
func (vm *VM) checkLoan(f *frame, in *bytecode.Instr) (promised bool, err error) {
	callee, position, keyword := *f.reg(in.B), int(in.C), ""
	if position < 0 {
		keyword = f.proto.Code.Names[in.D]
	}
	if in.X == 1 && callee.IsNothing() {
		callee = *f.reg(in.B + 1)
	} else if in.X == 1 {
		position++
	}
	if callee.Kind() == object.KindBoundMethod {
		callee, position = callee.BoundMethod().Func, position+1
	}
	if callee.Kind() == object.KindFunction { // a header does not say what it borrows
		if err := callee.Function().Proto.Complete(&vm.Thread); err != nil {
			return false, err
		}
	}
	if onlyCalls(callee, position, keyword) {
		return true, nil
	}
	return false, vm.promote(*f.reg(in.A), callee)
}

// onlyCalls reports whether callee only calls the argument with that keyword, or else at that position.
func onlyCalls(callee Value, position int, keyword string) bool {
	switch callee.Kind() {
	case object.KindBuiltin, object.KindNativeMethod:
		b := callee.Builtin()
		return b.OnlyCalls != "" && (keyword == b.OnlyCalls || keyword == "" && position == b.OnlyCallsAt)
	case object.KindFunction:
		code := callee.Function().Proto.Code
		if keyword == "" {
			return position < code.Positional && code.Borrows>>position&1 != 0
		}
		for i := code.PosOnly; i < code.Positional+code.KeywordOnly; i++ {
			if code.Params[i] == keyword {
				return code.Borrows>>i&1 != 0
			}
		}
	}
	return false
}

// promote moves v to the heap if it is lent, on its way to a callee that may keep it.
func (vm *VM) promote(v, callee Value) error {
	if !v.IsLent() {
		return nil
	}
	if fn := v.Function(); fn.Proto.Code.Flags&bytecode.NoEscape != 0 && !callee.IsNothing() {
		return vm.Raise(object.RuntimeError, "%s is declared @no_escape, but %s may keep it", fn.Qualname(), vm.describeCallee(callee))
	}
	v.Function().SetLent(false)
	vm.kept = len(vm.loans)
	return nil
}

func setFuncAttr(extra *object.FuncExtra, which uint8, v Value) {
	switch which {
	case bytecode.FuncDefaults:
		extra.Defaults = v
	case bytecode.FuncKwDefaults:
		extra.KwDefaults = v.Dict()
	case bytecode.FuncAnnotate:
		extra.Annotate = v
	case bytecode.FuncTypeParams:
		extra.TypeParams = v
	}
}
