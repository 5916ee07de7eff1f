package jit

import (
	"math"
	"unsafe"

	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// int returns a constant that no script chose.
func (b *builder) int(n int64) node { return b.Const(graph.Word, n, false) }

// literal returns a constant that a script may have chosen. A wide one could be made to read as instructions.
func (b *builder) literal(n int64) node { return b.Const(graph.Word, n, n < -1<<16 || n >= 1<<16) }

func (b *builder) floatConst(x float64) node {
	return b.Const(graph.Float, int64(math.Float64bits(x)), false)
}

// pointer returns a constant, and has the unit keep what it points at.
func (b *builder) pointer(p unsafe.Pointer) node {
	n := b.Const(graph.Pointer, int64(uintptr(p)), false)
	b.pointers[n] = p
	return n
}

func (b *builder) null() node { return b.pointer(nil) }

func (b *builder) zero(class graph.Class) node {
	if class == graph.Pointer {
		return b.null()
	}
	return b.Const(class, 0, false)
}

// object is pointer for something that the script can let go of.
func (b *builder) object(v object.Value) node {
	n := b.pointer(unsafe.Pointer(v.Pointer()))
	if !v.IsNothing() && !v.IsShared() {
		b.mentioned[v.Pointer()] = struct{}{}
	}
	return n
}

func (b *builder) constant(v object.Value) value {
	if v.IsFloat() {
		return value{b.object(v), b.floatConst(v.Float())}
	}
	return value{b.object(v), b.literal(v.Int())}
}

// known returns the object that a constant points at.
func (b *builder) known(n node) object.Value { return (*object.Header)(b.pointers[n]).Value() }

func (b *builder) emit(op graph.Op, class graph.Class, args ...node) node {
	b.place(b.s)
	return b.Append(b.s.block, op, class, args...)
}

func (b *builder) place(s *state) {
	if !s.placed {
		s.placed, s.block.Cold, b.Blocks = true, s.cold, append(b.Blocks, s.block)
	}
}

// asWord and asFloat return the bits of n in a register of that sort.
func (b *builder) asWord(n node) node {
	if n = b.s.resolve(n); n.Class != graph.Float {
		return n
	}
	if n.Op == graph.FromBits {
		return n.Args[0]
	}
	return b.op(graph.Bits, n, nil)
}

func (b *builder) asFloat(n node) node {
	if n = b.s.resolve(n); n.Class == graph.Float {
		return n
	}
	if n.Op == graph.Bits {
		return n.Args[0]
	}
	return b.op(graph.FromBits, n, nil)
}

func classOf(op graph.Op, first node) graph.Class {
	switch {
	case op == graph.Add:
		return first.Class
	case op >= graph.FloatAdd && op <= graph.IntToFloat || op == graph.FromBits:
		return graph.Float
	}
	return graph.Word
}

// op returns the result of an operation without effects. y is nil if it has one operand.
func (b *builder) op(op graph.Op, x, y node) node { return b.compute(op, x, y, false) }

// checked is op for an addition, subtraction or multiplication that must not overflow.
func (b *builder) checked(op graph.Op, x, y node) node {
	switch {
	case !b.careful:
		return b.compute(op, x, y, true)
	case op == graph.Mul:
		b.checkRange(x, math.MinInt32, math.MaxInt32)
		b.checkRange(y, math.MinInt32, math.MaxInt32)
	default:
		b.checkRange(x, -1<<62, 1<<62-1)
		b.checkRange(y, -1<<62, 1<<62-1)
	}
	return b.op(op, x, y)
}

func (b *builder) compute(op graph.Op, x, y node, checked bool) node {
	if x = b.real(x); y != nil {
		y = b.s.resolve(y)
	}
	class := classOf(op, x)
	if isConst(x) && class != graph.Pointer && (y == nil || isConst(y)) {
		return b.fold(op, class, x, y, checked)
	}
	if commutes := op == graph.Add || op == graph.Mul || op >= graph.And && op <= graph.Xor; commutes && isConst(x) && class == graph.Word {
		x, y = y, x
	}
	if isConst(y) && class != graph.Float && (y.Aux == 1 && (op == graph.Mul || op == graph.Div) ||
		y.Aux == 0 && (op == graph.Add || op == graph.Sub || op >= graph.Or && op <= graph.ShiftRightUnsigned)) {
		return x
	}
	k := key{op: op, a: x, b: y}
	if checked {
		k.aux = 1
	}
	n := b.s.recall(k)
	if n == nil {
		var exit *graph.Exit
		if checked {
			exit = b.guardExit()
		}
		n = b.emit(op, class, x, y)
		n.Exit = exit
		b.remember(k, n, fixed)
	}
	return n
}

func (b *builder) fold(op graph.Op, class graph.Class, x, y node, checked bool) node {
	var second int64
	if y != nil {
		second = y.Aux
	}
	result, overflows := op.Evaluate(x.Aux, second)
	if overflows && checked {
		b.abandon()
	}
	if class == graph.Float {
		return b.Const(class, result, false)
	}
	return b.literal(result)
}

// plus returns a pointer at an offset from another.
func (b *builder) plus(base node, offset int64) node {
	if base = b.s.resolve(base); !isVirtual(base) {
		return b.op(graph.Add, base, b.int(offset))
	}
	return b.inside(rootOf(base), base.Aux+offset)
}

// inside returns the one node for an offset in a virtual object.
func (b *builder) inside(root node, offset int64) node {
	if offset == 0 {
		return root
	}
	for _, n := range b.interiors[root] {
		if n.Aux == offset {
			return n
		}
	}
	n := b.NewNode(graph.Virtual, graph.Pointer)
	n.Args[0], n.Aux, b.interiors[root] = root, offset, append(b.interiors[root], n)
	return n
}

// condition is a relation between two nodes.
type condition struct {
	cond graph.Cond
	a, b node
}

func (c condition) not() condition { return condition{c.cond.Not(), c.a, c.b} }

func equal(a, b node) condition    { return condition{graph.Equal, a, b} }
func notEqual(a, b node) condition { return condition{graph.NotEqual, a, b} }
func below(a, b node) condition    { return condition{graph.Below, a, b} }

func (b *builder) always(holds bool) condition {
	if holds {
		return equal(b.int(0), b.int(0))
	}
	return notEqual(b.int(0), b.int(0))
}

func (c condition) key() key { return key{op: graph.Guard, cond: c.cond &^ 1, a: c.a, b: c.b} }

// decide simplifies c, and says whether it holds if that is known.
func (b *builder) decide(c condition) (simpler condition, holds, known bool) {
	c.a, c.b = b.s.resolve(c.a), b.s.resolve(c.b)
	isEquality := c.cond&^1 == graph.Equal
	if !c.cond.IsFloat() && isConst(c.a) && !isConst(c.b) {
		c = condition{c.cond.Swapped(), c.b, c.a}
	}
	switch {
	case isConst(c.a) && isConst(c.b):
		return c, c.cond.Holds(c.a.Aux, c.b.Aux), true
	case isEquality && (c.a == c.b || isVirtual(c.a) || isVirtual(c.b)):
		return c, c.a == c.b == (c.cond == graph.Equal), true
	case isEquality && c.a.Op == graph.Set && c.b == b.int(0):
		inner := condition{c.a.Cond, c.a.Args[0], c.a.Args[1]}
		if c.cond == graph.Equal {
			inner = inner.not()
		}
		return b.decide(inner)
	}
	if truth := b.s.recall(c.key()); truth != nil {
		return c, truth.Aux != int64(c.cond&1), true
	}
	return c, false, false
}

// learn records that c, as decide left it, holds on this path.
func (b *builder) learn(c condition) {
	b.remember(c.key(), b.int(int64(c.cond&1^1)), fixed)
	// A word that equals a constant is better left alone, unless it tells what an object is.
	if c.cond == graph.Equal && isConst(c.b) && (c.a.Class == graph.Pointer || c.a.Op == graph.Load && c.a.Width < 8) {
		b.s.replace(c.a, c.b)
	}
}

// flag returns 1 if c holds, and otherwise 0.
func (b *builder) flag(c condition) node {
	c, holds, known := b.decide(c)
	if known {
		return b.int(object.Bool(holds).Int())
	}
	k := key{op: graph.Set, cond: c.cond, a: c.a, b: c.b}
	n := b.s.recall(k)
	if n == nil {
		n = b.emit(graph.Set, graph.Word, c.a, c.b)
		n.Cond = c.cond
		b.remember(k, n, fixed)
	}
	return n
}

// choose returns x if c holds, and otherwise y, without a branch.
func (b *builder) choose(c condition, x, y node) node {
	mask := b.op(graph.Sub, b.int(0), b.flag(c))
	return b.op(graph.Xor, b.op(graph.And, b.op(graph.Xor, x, y), mask), y)
}

// choosePointer is choose for pointers.
func (b *builder) choosePointer(c condition, x, y node) node {
	address := func(p node) node { return b.emit(graph.Add, graph.Word, b.s.resolve(p), b.int(0)) }
	distance := b.op(graph.And, b.op(graph.Sub, address(x), address(y)), b.op(graph.Sub, b.int(0), b.flag(c)))
	return b.emit(graph.Add, graph.Pointer, b.s.resolve(y), distance)
}

// both returns the condition that c and d hold, which takes one branch.
func (b *builder) both(c, d condition) condition {
	if _, holds, known := b.decide(c); known && holds {
		return d
	}
	return notEqual(b.op(graph.And, b.flag(c), b.flag(d)), b.int(0))
}

// checkRange checks that n is from least to most.
func (b *builder) checkRange(n node, least, most int64) {
	b.check(condition{graph.BelowOrEqual, b.op(graph.Sub, n, b.int(least)), b.int(most - least)})
}
