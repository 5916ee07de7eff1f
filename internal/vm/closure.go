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
	frame *frame
	fn    *object.Function
	cell  *object.Cell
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

func (vm *VM) makeFunction(pc *instr) *instr {
	f := vm.frame
	var fn *object.Function
	if pc.c != noHostCell {
		fn = at(f.regs, pc.c).Cell().Host()
	} else {
		fn = vm.Thread.NewFunction(&vm.child(f.proto, pc.b).Proto)
	}
	r := f.regs
	for i, source := range *(*[]bytecode.Source)(pc.p) {
		field := (*Value)(unsafe.Add(unsafe.Pointer(fn), object.FunctionSize+i*object.ValueSize))
		if offset := source.Index * object.ValueSize; source.Kind == bytecode.FromCapture {
			*field = *capture(r, int32(object.FunctionSize)+offset)
		} else {
			*field = *at(r, offset)
		}
	}
	*at(r, pc.a) = fn.Header.Value()
	return pc.next()
}

func (vm *VM) fillCaptures(f *frame, fn *object.Function, from []bytecode.Source) {
	captures := fn.Captures()
	for i, source := range from {
		switch source.Kind {
		case bytecode.FromCapture:
			captures[i] = *capture(f.regs, int32(object.FunctionSize)+source.Index*object.ValueSize)
		case bytecode.FromOpenRegister:
			captures[i] = vm.openCell(f, f.reg(source.Index)).Value()
		default:
			captures[i] = *f.reg(source.Index)
		}
	}
}

// firstLoan returns the index at which the loans of f, the current frame, begin.
func (vm *VM) firstLoan(f *frame) int {
	i := len(vm.loans)
	for i > 0 && vm.loans[i-1].frame == f {
		i--
	}
	return i
}

func (vm *VM) lendFunction(pc *instr) *instr {
	f := vm.frame
	p, first := vm.child(f.proto, pc.b), vm.firstLoan(f)
	var fn *object.Function
	if first < vm.kept {
		fn = vm.Thread.NewFunction(&p.Proto)
	} else {
		fn = vm.pooled(f, p, first)
	}
	fn.SetLent(true)
	f.exit |= hasLoans
	vm.fillCaptures(f, fn, f.proto.Code.Closures[pc.b].From)
	*at(f.regs, pc.a) = fn.Value()
	return pc.next()
}

// pooled returns the function of p that f has already borrowed, or else borrows one.
func (vm *VM) pooled(f *frame, p *proto, first int) (fn *object.Function) {
	for _, l := range vm.loans[first:] {
		if l.fn != nil && l.fn.Proto == &p.Proto {
			return l.fn
		}
	}
	if last := len(p.spare) - 1; last >= 0 {
		fn, p.spare[last], p.spare = p.spare[last], nil, p.spare[:last]
	} else {
		fn = vm.Thread.NewFunction(&p.Proto)
	}
	vm.loans = append(vm.loans, loan{frame: f, fn: fn})
	return fn
}

func (vm *VM) openCell(f *frame, register *Value) (cell *object.Cell) {
	for _, l := range vm.loans[vm.firstLoan(f):] {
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
	vm.loans = append(vm.loans, loan{frame: f, cell: cell})
	return cell
}

func (vm *VM) releaseLoans(f *frame) {
	first := vm.firstLoan(f)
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
