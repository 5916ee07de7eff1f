package vm

import (
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// loan is a pooled function, or an open cell, that a frame must give back when it ends or suspends.
// A frame's loans are together, above those of its callers.
//
// Promotion just moves VM.kept to the top of the list. A frame with any loan below that mark keeps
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
	var fn *object.Function
	if pc.c != noHostCell {
		fn = at(r, pc.c).Cell().Host()
	} else {
		if pc.q == nil {
			pc.q = unsafe.Pointer(vm.child(vm.frame.proto, pc.b))
		}
		fn = vm.Thread.NewFunction(&(*proto)(pc.q).Proto)
	}
	for i, source := range *(*[]bytecode.Source)(pc.p) {
		if offset := source.Index * object.ValueSize; source.Kind == bytecode.FromCapture {
			*captured(fn, i) = *capture(r, int32(object.FunctionSize)+offset)
		} else {
			*captured(fn, i) = *at(r, offset)
		}
	}
	*at(r, pc.a) = fn.Header.Value()
	return pc.next()
}

func (vm *VM) lendFunction(pc *instr) *instr {
	f := vm.frame
	if f.exit&hasLoans == 0 {
		f.exit, f.firstLoan = f.exit|hasLoans, len(vm.loans)
	}
	fn := vm.borrow(f, vm.child(f.proto, pc.b))
	fn.SetLent(true)
	for i, source := range *(*[]bytecode.Source)(pc.p) {
		switch offset := source.Index * object.ValueSize; source.Kind {
		case bytecode.FromCapture:
			*captured(fn, i) = *capture(f.regs, int32(object.FunctionSize)+offset)
		case bytecode.FromOpenRegister:
			*captured(fn, i) = vm.openCell(f, at(f.regs, offset)).Header.Value()
		default:
			*captured(fn, i) = *at(f.regs, offset)
		}
	}
	*at(f.regs, pc.a) = fn.Header.Value()
	return pc.next()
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

// lend promotes the argument of a coming call unless the callee promises only to call it.
func (vm *VM) lend(pc *instr) *instr {
	f, in := vm.frame, pc.src
	if callee := at(f.regs, pc.b); pc.p != nil && pointer(callee) == pc.p {
		return pc.next()
	}
	f.pc = pc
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
	if onlyCalls(callee, position, keyword) {
		if callee == *f.reg(in.B) && callee.IsShared() { // a builtin's promise never changes
			pc.p = pointer(&callee)
		}
		return pc.next()
	}
	return vm.done(pc, vm.promote(*f.reg(in.A), callee))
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
