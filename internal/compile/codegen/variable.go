package codegen

import (
	"math"
	"slices"

	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// A place says where this frame finds a variable.
type place struct {
	*plan.Variable
	kind  placeKind
	index int32
}

type placeKind uint8

const (
	nowhere       placeKind = iota // it is not a variable of any frame
	direct                         // index is an operand: its register, or the constant given to an inlined parameter
	inCell                         // register index holds its cell
	capturedValue                  // capture index is its value
	capturedCell                   // capture index is its cell
)

// prologue gives the frame's variables their places and first contents.
func (u *unit) prologue() {
	f, at := u.fn, u.entry()
	u.temps(len(u.code.Params))
	for i := range u.code.Params {
		u.named[i] = true
	}
	if f.Resumable() {
		u.emit(at, bc.Instr{Op: bc.Start})
	}
	for i, v := range f.Scope.Params {
		u.places[v] = place{f.Variables[i], direct, int32(i)}
		if !scope.IsReserved(v.Name) {
			u.code.Locals = append(u.code.Locals, bc.Local{
				Name: v.Name, Reg: int32(i), End: math.MaxInt32, Inline: u.inline, Shared: f.Variables[i].Storage == plan.Shared,
			})
		}
	}
	// A shared register is the variable's alone for as long as the frame lasts, even in a comprehension.
	for _, v := range f.Variables {
		if v.Storage == plan.Shared && !v.Param {
			u.emit(at, bc.Instr{Op: bc.Clear, A: u.allocate(v)})
		}
	}
	for i, v := range f.Variables[:len(f.Scope.Params)] {
		if v.Storage == plan.Cell {
			u.makeCell(at, v, int32(i))
			u.code.Locals[i].End = u.pc()
			u.code.Locals = append(u.code.Locals, bc.Local{Name: v.Name, Reg: int32(i), Start: u.pc(), End: math.MaxInt32, Inline: u.inline, Cell: true})
		}
	}
	u.declare(at, f.Scope)
	for i, v := range f.Captures {
		u.placeCapture(v, int32(i))
	}
}

// maxSearchedUses bounds the search of a capture's uses, which every capturer would repeat.
const maxSearchedUses = 256

func (u *unit) placeCapture(v *plan.Variable, i int32) {
	inLoop := func(use plan.Site) bool { return use.In == u.fn && use.Loop != nil }
	switch {
	case !v.ByValue:
		u.places[v.Var] = place{v, capturedCell, i}
	case !u.fn.Resumable() && len(v.Uses) <= maxSearchedUses && slices.ContainsFunc(v.Uses, inLoop):
		u.emit(u.entry(), bc.Instr{Op: bc.LoadCapture, A: u.allocate(v), B: i})
	default:
		u.places[v.Var] = place{v, capturedValue, i}
	}
}

func (u *unit) allocate(v *plan.Variable) int32 {
	reg := u.temp()
	u.named[reg], u.places[v.Var] = true, place{v, direct, reg}
	return reg
}

// declare starts the life of a scope's variables, but for its parameters. It returns the Locals for undeclare.
func (u *unit) declare(at syntax.Node, s *scope.Scope) (first, end int) {
	first = len(u.code.Locals)
	for _, sv := range s.Vars[len(s.Params):] {
		v := u.VariableOf[sv]
		switch f := v.Definition(); {
		case f != nil && f.Placement == plan.Inlined:
			continue
		case v.Storage == plan.Shared:
		case v.Storage == plan.Cell:
			u.makeCell(at, v, u.allocate(v))
		case v.MayBeUnbound || u.fn.KeepsLocals:
			u.emit(at, bc.Instr{Op: bc.Clear, A: u.allocate(v)})
		default:
			u.allocate(v)
		}
		if s.Kind != scope.Class && !scope.IsReserved(v.Name) {
			u.code.Locals = append(u.code.Locals, bc.Local{
				Name: v.Name, Reg: u.places[sv].index, Start: u.pc(), End: math.MaxInt32, Inline: u.inline,
				Cell: v.Storage == plan.Cell, Shared: v.Storage == plan.Shared,
			})
		}
	}
	return first, len(u.code.Locals)
}

func (u *unit) undeclare(first, end int) {
	for i := first; i < end; i++ {
		u.code.Locals[i].End = u.pc()
	}
}

func (u *unit) makeCell(at syntax.Node, v *plan.Variable, reg int32) {
	in := bc.Instr{Op: bc.MakeCell, X: flag(v.Param), A: reg}
	if v.Host != nil {
		in.Op, in.B = bc.MakeHostCell, int32(len(u.code.Closures))
		if u.hosted == nil {
			u.hosted = map[*plan.Function]int32{}
		}
		u.hosted[v.Host] = in.B
		u.code.Closures = append(u.code.Closures, bc.Closure{})
	}
	u.emit(at, in)
	u.places[v.Var] = place{v, inCell, reg}
}

func flag(on bool) uint8 {
	if on {
		return 1
	}
	return 0
}

// placeOf returns the place of a name that means a variable and nothing else.
func (u *unit) placeOf(name string) place {
	if ref := u.scope.Lookup(name); ref.Access == scope.Local || ref.Access == scope.Free {
		return u.places[ref.Var]
	}
	return place{}
}

// registerOf returns the register that a target names, if assigning to it is only writing that.
func (u *unit) registerOf(target syntax.Expr) (int32, bool) {
	if name, ok := target.(*syntax.Name); ok {
		p := u.placeOf(name.ID)
		return p.index, p.kind == direct
	}
	return 0, false
}

// foreign reports whether the variable belongs to a function around the code being generated.
func (u *unit) foreign(p place) bool { return p.Scope.Frame != u.scope.Frame }

// checkBound guards the read of a register, if the variable may have no value there.
func (u *unit) checkBound(at syntax.Node, p place) {
	name, _ := at.(*syntax.Name)
	if p.MayBeUnbound && (p.Unbinds || u.Unbound[name] || p.CapturedUnbound && u.foreign(p)) {
		u.emit(at, bc.Instr{Op: bc.CheckBound, X: flag(u.foreign(p)), A: p.index, B: u.name(p.Name)})
	}
}

func (u *unit) load(at syntax.Node, name string, dst int32) {
	ref := u.scope.Lookup(name)
	if ref.Access == scope.ClassOrFree || ref.Access == scope.ClassOrGlobal {
		top, found, namespace := u.top, u.newLabel(), int32(0)
		if u.scope.Kind != scope.Class {
			namespace = u.variableOperand(at, u.scope.ClassDict)
		}
		u.emit(at, bc.Instr{Op: bc.JumpIfNamed, A: dst, B: u.name(ref.Name), C: namespace, D: found})
		u.release(top)
		defer u.mark(found)
	}
	switch {
	case ref.Var != nil:
		u.loadPlace(at, u.places[ref.Var], dst)
	case ref.Access == scope.Namespace:
		u.emit(at, bc.Instr{Op: bc.LoadName, A: dst, B: u.name(ref.Name)})
	default:
		u.emit(at, bc.Instr{Op: bc.LoadGlobal, X: flag(u.scope.Frame.DeclaresGlobal(ref.Name)), A: dst, B: u.name(ref.Name)})
	}
}

func (u *unit) loadPlace(at syntax.Node, p place, dst int32) {
	switch p.kind {
	case direct:
		u.checkBound(at, p)
		u.move(at, dst, p.index)
	case inCell:
		u.emit(at, bc.Instr{Op: bc.LoadCell, X: flag(u.foreign(p)), A: dst, B: p.index, C: u.name(p.Name)})
	case capturedValue:
		u.emit(at, bc.Instr{Op: bc.LoadCapture, A: dst, B: p.index})
	case capturedCell:
		u.emit(at, bc.Instr{Op: bc.LoadShared, A: dst, B: p.index})
	}
}

// variableOperand returns a register that holds the value of v.
func (u *unit) variableOperand(at syntax.Node, v *scope.Var) int32 {
	p := u.places[v]
	if p.kind == direct {
		u.checkBound(at, p)
		return u.register(at, p.index)
	}
	reg := u.temp()
	u.loadPlace(at, p, reg)
	return reg
}

func (u *unit) store(at syntax.Node, name string, value int32) {
	switch ref := u.scope.Lookup(name); {
	case ref.Var != nil:
		u.storePlace(at, u.places[ref.Var], value)
	case ref.Access == scope.Namespace:
		u.storeName(at, ref.Name, value)
	default:
		u.emit(at, bc.Instr{Op: bc.StoreGlobal, A: u.name(ref.Name), B: value})
	}
}

func (u *unit) storePlace(at syntax.Node, p place, value int32) {
	switch p.kind {
	case direct:
		u.move(at, p.index, value)
	case inCell:
		u.emit(at, bc.Instr{Op: bc.StoreCell, A: p.index, B: value})
	case capturedCell:
		u.emit(at, bc.Instr{Op: bc.StoreShared, A: p.index, B: value})
	}
}

// storeName writes to the namespace of a module or class body, which is register 0.
func (u *unit) storeName(at syntax.Node, name string, value int32) {
	u.emit(at, bc.Instr{Op: bc.StoreName, A: u.name(name), B: value})
}

// bind gives a name the value that produce writes, straight into its register if it has one.
func (u *unit) bind(at syntax.Node, name string, produce func(dst int32)) {
	if p := u.placeOf(name); p.kind == direct {
		produce(p.index)
		return
	}
	defer u.release(u.top)
	value := u.temp()
	produce(value)
	u.store(at, name, value)
}

func (u *unit) delete(at syntax.Node, name string) {
	defer u.release(u.top)
	ref := u.scope.Lookup(name)
	switch p, index := u.places[ref.Var], u.name(ref.Name); {
	case p.kind == direct:
		u.emit(at, bc.Instr{Op: bc.CheckBound, X: flag(u.foreign(p)), A: p.index, B: index})
		u.emit(at, bc.Instr{Op: bc.Clear, A: p.index})
	case p.kind == inCell:
		u.emit(at, bc.Instr{Op: bc.DeleteCell, X: flag(u.foreign(p)), A: p.index, B: index})
	case p.kind == capturedCell:
		cell := u.temp()
		u.emit(at, bc.Instr{Op: bc.LoadCapture, A: cell, B: p.index})
		u.emit(at, bc.Instr{Op: bc.DeleteCell, X: 1, A: cell, B: index})
	case ref.Access == scope.Namespace:
		u.emit(at, bc.Instr{Op: bc.DeleteName, A: index})
	default:
		u.emit(at, bc.Instr{Op: bc.DeleteGlobal, A: index})
	}
}
