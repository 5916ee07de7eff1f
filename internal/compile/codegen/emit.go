package codegen

import (
	"math"

	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// A label stands for an instruction in a Target operand or a Region's Handler, until assemble.
type label = int32

// A buffer is a unit's working storage, which the next unit reuses.
type buffer struct {
	instrs  []bc.Instr
	origins []bc.Origin
	labels  []int32
	named   []bool // by register: it holds a variable
	places  map[*scope.Var]place
	consts  map[any]int32
	names   map[string]int32
	tables  tables
	marks   []bool // for assemble, as is numbers
	numbers []int32
}

// tables are where a Code's own grow, to be copied at their final size.
type tables struct {
	consts   []bc.Const
	names    []string
	locals   []bc.Local
	closures []bc.Closure
}

func (t *tables) lend(c *bc.Code) {
	c.Consts, c.Names, c.Locals, c.Closures = t.consts, t.names, t.locals, t.closures
}

func (t *tables) takeBack(c *bc.Code) {
	t.consts, t.names, t.locals, t.closures = detach(&c.Consts), detach(&c.Names), detach(&c.Locals), detach(&c.Closures)
}

// detach replaces a list by a copy, and returns its storage, emptied.
func detach[T any](list *[]T) []T {
	storage := *list
	*list = append([]T(nil), storage...)
	clear(storage)
	return storage[:0]
}

// zeroed returns n zero values in storage that is reused.
func zeroed[T any](storage *[]T, n int) []T {
	*storage = append((*storage)[:0], make([]T, n)...)
	return *storage
}

// Buffers holds the buffers that are free, for this module's units or another's.
type Buffers struct{ free []buffer }

func (all *Buffers) take() (b buffer) {
	if last := len(all.free) - 1; last >= 0 {
		b, all.free[last] = all.free[last], buffer{}
		all.free = all.free[:last]
	}
	if b.places == nil {
		b.places, b.consts, b.names = map[*scope.Var]place{}, map[any]int32{}, map[string]int32{}
	}
	return b
}

func (all *Buffers) give(b buffer) {
	const maxReused = 256 // clearing a map takes as long as it was ever large
	if len(b.places)+len(b.consts)+len(b.names) > maxReused {
		b.places, b.consts, b.names = nil, nil, nil
	}
	clear(b.places)
	clear(b.consts)
	clear(b.names)
	b.instrs, b.origins, b.labels, b.named = b.instrs[:0], b.origins[:0], b.labels[:0], b.named[:0]
	all.free = append(all.free, b)
}

func (u *unit) origin(at syntax.Span) bc.Origin {
	return bc.Origin{Line: at.Line, EndLine: at.EndLine, Col: at.Col, EndCol: at.EndCol, Inline: u.inline, Region: u.region}
}

func (u *unit) emit(at syntax.Node, in bc.Instr) {
	span := at.Pos()
	u.spend(span, 1)
	u.instrs = append(u.instrs, in)
	u.origins = append(u.origins, u.origin(span))
}

// entry is the position of code that belongs to no statement.
func (u *unit) entry() syntax.Span {
	line := int32(u.code.FirstLine)
	return syntax.Span{Line: line, EndLine: line}
}

// last is the line of the latest instruction that was not inlined.
func (u *unit) last() syntax.Span {
	if len(u.origins) == 0 {
		return u.entry()
	}
	o := u.origins[len(u.origins)-1]
	for o.Inline != u.inline && o.Inline != bc.None {
		o = u.code.Inlines[o.Inline].Call
	}
	return syntax.Span{Line: o.Line, EndLine: o.Line}
}

func (u *unit) pc() int32 { return int32(len(u.instrs)) }

func (u *unit) newLabel() label {
	u.labels = append(u.labels, bc.None)
	return label(len(u.labels) - 1)
}

func (u *unit) mark(l label) { u.labels[l] = u.pc() }

func (u *unit) here() label {
	l := u.newLabel()
	u.mark(l)
	return l
}

func (u *unit) jump(at syntax.Node, to label) {
	op := bc.Jump
	if u.labels[to] != bc.None {
		op = bc.Loop
	}
	u.emit(at, bc.Instr{Op: op, D: to})
}

func (u *unit) jumpIfCompare(at syntax.Node, a int32, op bc.Comparison, b int32, want bool, to label) {
	in := bc.Instr{Op: bc.JumpUnless, X: uint8(op), A: a, B: b, D: to}
	if want {
		in.Op = bc.JumpIfCompare
	}
	u.emit(at, in)
}

func (u *unit) jumpIfTruth(at syntax.Node, value int32, want bool, to label) {
	in := bc.Instr{Op: bc.JumpIfFalse, A: value, D: to}
	if want {
		in.Op = bc.JumpIfTrue
	}
	u.emit(at, in)
}

func (u *unit) move(at syntax.Node, dst, src int32) {
	if dst != src {
		u.emit(at, bc.Instr{Op: bc.Move, A: dst, B: src})
	}
}

// temps reserves n registers at the top and returns the first.
func (u *unit) temps(n int) int32 {
	first := u.top
	u.top += int32(n)
	u.named = append(u.named[:first], make([]bool, n)...)
	u.code.Registers = max(u.code.Registers, int(u.top))
	return first
}

func (u *unit) temp() int32 { return u.temps(1) }

// release frees the registers from top up.
func (u *unit) release(top int32) { u.top = top }

// scratch returns a register in which to build, in steps, a value meant for dst.
func (u *unit) scratch(dst int32) int32 {
	if u.named[dst] {
		return u.temp()
	}
	return dst
}

// base returns the top register, at which to build a call or a run whose result is meant for dst.
func (u *unit) base(dst int32) int32 {
	if dst == u.top-1 && !u.named[dst] {
		return dst
	}
	return u.temp()
}

// register returns a register that holds an operand.
func (u *unit) register(at syntax.Node, operand int32) int32 {
	if !bc.IsConst(operand) {
		return operand
	}
	reg := u.temp()
	u.move(at, reg, operand)
	return reg
}

// floatBits keys a float constant, since 0.0 == -0.0.
type floatBits uint64

// constant returns the operand for k.
func (u *unit) constant(k bc.Const) int32 {
	var key any = k
	switch k := k.(type) {
	case float64:
		key = floatBits(math.Float64bits(k))
	case complex128:
		key = [2]uint64{math.Float64bits(real(k)), math.Float64bits(imag(k))}
	case bc.Tuple:
		return u.newConstant(k, len(k))
	case bc.FrozenSet:
		return u.newConstant(k, len(k))
	}
	operand, ok := u.consts[key]
	if !ok {
		operand = u.newConstant(k, 0)
		u.consts[key] = operand
	}
	return operand
}

func (u *unit) newConstant(k bc.Const, items int) int32 {
	u.spend(u.entry(), items)
	u.code.Consts = append(u.code.Consts, k)
	return bc.K(len(u.code.Consts) - 1)
}

func (u *unit) none() int32 { return u.constant(nil) }

func (u *unit) integer(n int) int32 { return u.constant(int64(n)) }

func (u *unit) strings(list []string) int32 {
	tuple := make(bc.Tuple, len(list))
	for i, s := range list {
		tuple[i] = s
	}
	return u.constant(tuple)
}

func (u *unit) name(name string) int32 {
	i, ok := u.names[name]
	if !ok {
		i = int32(len(u.code.Names))
		u.code.Names = append(u.code.Names, name)
		u.names[name] = i
	}
	return i
}

// consecutive returns the first of a run of registers that hold the operands, copying them if need be.
func (u *unit) consecutive(at syntax.Node, operands ...int32) int32 {
	if len(operands) == 0 {
		return 0
	}
	inPlace := !bc.IsConst(operands[0])
	for i, operand := range operands {
		inPlace = inPlace && operand == operands[0]+int32(i)
	}
	if inPlace {
		return operands[0]
	}
	first := u.temps(len(operands))
	for i, operand := range operands {
		u.move(at, first+int32(i), operand)
	}
	return first
}

// discard, as a destination, says that the value is not wanted.
const discard = bc.None

func (u *unit) intrinsic(at syntax.Node, id bc.IntrinsicID, dst int32, args ...int32) {
	defer u.release(u.top)
	first := u.consecutive(at, args...)
	if dst == discard {
		dst = u.temp()
	}
	u.emit(at, bc.Instr{Op: bc.Intrinsic, X: uint8(id), A: dst, B: first, C: int32(len(args))})
}

// intrinsicValue is intrinsic into a new temporary.
func (u *unit) intrinsicValue(at syntax.Node, id bc.IntrinsicID, args ...int32) int32 {
	dst := u.temp()
	u.intrinsic(at, id, dst, args...)
	return dst
}
