package jit

import (
	"math"
	"math/bits"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

var numbers = kinds(object.KindBool, object.KindInt, object.KindFloat)

// number is a value that is known to be a bool, an int or a float.
type number struct {
	kind object.Kind
	w    node
}

func (n number) isFloat() bool { return n.kind == object.KindFloat }

// byNumber is byKind for the numbers.
func (b *builder) byNumber(v value, seen KindSet, then func(number)) {
	b.byKind(v.p, seen, numbers, func(kind object.Kind) { then(number{kind, v.w}) })
}

func (b *builder) box(n number) value { return value{b.tags[n.kind], n.w} }

// rounded returns a number as the nearest float.
func (b *builder) rounded(n number) node {
	if n.isFloat() {
		return b.asFloat(n.w)
	}
	return b.op(graph.IntToFloat, b.asWord(n.w), nil)
}

// exactly is rounded, for an int that needs no rounding.
func (b *builder) exactly(n number) node {
	if n.kind == object.KindInt {
		b.checkRange(b.asWord(n.w), -1<<53, 1<<53)
	}
	return b.rounded(n)
}

func (b *builder) binary() {
	op, x, y, seen := bytecode.Operator(b.in.X), b.get(b.in.B), b.get(b.in.C), b.site.Kinds
	b.careful = b.careful || (seen[0] | seen[1]).Has(object.KindBigInt)
	b.byKind(x.p, seen[0], numbers|kinds(object.KindStr, object.KindList, object.KindInstance), func(kind object.Kind) {
		switch {
		case kind == object.KindInstance:
			b.operator(op, x, y)
		case kind == object.KindStr && op == bytecode.Add && seen[1] == kinds(object.KindStr):
			b.check(b.is(y.p, object.KindStr))
			b.finish(b.assume(b.help(concatHelper, x, y).p, object.KindStr))
		case kind == object.KindList && isRepetition(b.in, &b.site):
			b.repeat(x.p, y)
		case kind == object.KindStr || kind == object.KindList:
			b.giveUp()
		default:
			b.byNumber(y, seen[1], func(right number) { b.finish(b.arithmetic(op, number{kind, x.w}, right)) })
		}
	})
}

var (
	floatOps = map[bytecode.Operator]graph.Op{bytecode.Add: graph.FloatAdd, bytecode.Sub: graph.FloatSub, bytecode.Mul: graph.FloatMul}
	intOps   = map[bytecode.Operator]graph.Op{
		bytecode.Add: graph.Add, bytecode.Sub: graph.Sub, bytecode.Mul: graph.Mul, bytecode.And: graph.And, bytecode.Or: graph.Or, bytecode.Xor: graph.Xor,
	}
)

func (b *builder) arithmetic(op bytecode.Operator, x, y number) value {
	isFloat := x.isFloat() || y.isFloat()
	switch {
	case op == bytecode.Pow && y.kind == object.KindInt && b.s.resolve(y.w) == b.int(2) && x.isFloat():
		square := b.op(graph.FloatMul, b.rounded(x), b.rounded(x))
		b.check(condition{graph.FloatLessOrEqual, square, b.floatConst(math.MaxFloat64)})
		return b.boxFloat(square)
	case op == bytecode.TrueDiv:
		convert := b.exactly
		if isFloat {
			convert = b.rounded
		}
		divisor := convert(y)
		b.check(condition{graph.FloatNotEqual, divisor, b.floatConst(0)})
		return b.boxFloat(b.op(graph.FloatDiv, convert(x), divisor))
	case isFloat && op <= bytecode.Mul:
		return b.boxFloat(b.op(floatOps[op], b.rounded(x), b.rounded(y)))
	case isFloat && (op == bytecode.Pow || op == bytecode.Mod):
		return b.boxFloat(b.help(arithmeticHelper, b.box(x), b.box(y), b.boxInt(b.int(int64(op)))).w)
	case isFloat || op == bytecode.MatMul:
		b.abandon()
	case op == bytecode.Pow && b.s.resolve(y.w) != b.int(2):
		return b.help(arithmeticHelper, b.box(x), b.box(y), b.boxInt(b.int(int64(op))))
	case op >= bytecode.And && x.kind == object.KindBool && y.kind == object.KindBool:
		return b.boxBool(b.op(intOps[op], b.asWord(x.w), b.asWord(y.w)))
	}
	return b.boxInt(b.intArithmetic(op, b.asWord(x.w), b.asWord(y.w)))
}

func (b *builder) intArithmetic(op bytecode.Operator, x, y node) node {
	switch op {
	case bytecode.Add, bytecode.Sub, bytecode.Mul:
		return b.checked(intOps[op], x, y)
	case bytecode.Pow:
		return b.checked(graph.Mul, x, x)
	case bytecode.FloorDiv, bytecode.Mod:
		b.check(condition{graph.Greater, y, b.int(0)})
		if op == bytecode.FloorDiv {
			return b.quotient(x, y)
		}
		if isConst(y) && y.Aux&(y.Aux-1) == 0 {
			return b.op(graph.And, x, b.literal(y.Aux-1))
		}
		return b.op(graph.Sub, x, b.op(graph.Mul, b.quotient(x, y), y))
	case bytecode.RShift:
		b.check(below(y, b.int(64)))
		return b.op(graph.ShiftRight, x, y)
	case bytecode.LShift:
		b.check(below(y, b.int(64)))
		shifted := b.op(graph.ShiftLeft, x, y)
		b.check(equal(b.op(graph.ShiftRight, shifted, y), x))
		return shifted
	}
	return b.op(intOps[op], x, y)
}

// quotient divides by a positive y, and rounds down. For a negative x that is ^(^x / y).
func (b *builder) quotient(x, y node) node {
	if isConst(y) && y.Aux&(y.Aux-1) == 0 {
		return b.op(graph.ShiftRight, x, b.int(int64(bits.TrailingZeros64(uint64(y.Aux)))))
	}
	sign := b.op(graph.ShiftRight, x, b.int(63))
	if x = b.op(graph.Xor, x, sign); !isConst(y) {
		return b.op(graph.Xor, b.op(graph.Div, x, y), sign)
	}
	// As x has 63 bits, multiplying by 2**(63+length) / y, rounded up, errs by too little to change the quotient.
	length := bits.Len64(uint64(y.Aux))
	reciprocal, _ := bits.Div64(1<<(length-1), 0, uint64(y.Aux))
	product := b.op(graph.MulHigh, x, b.literal(int64(reciprocal+1)))
	return b.op(graph.Xor, b.op(graph.ShiftRightUnsigned, product, b.int(int64(length-1))), sign)
}

func (b *builder) unary() {
	op, v := bytecode.UnaryOperator(b.in.X), b.get(b.in.B)
	if op == bytecode.Not {
		b.truth(v, b.site.Kinds[0], func(c condition) { b.finishFlag(c.not()) })
		return
	}
	if b.site.Kinds[0] == kinds(object.KindInstance) {
		b.check(b.is(v.p, object.KindInstance))
		b.callPure(object.Neg+object.Special(op), object.KindOther, b.finish, v)
		return
	}
	b.byNumber(v, b.site.Kinds[0], func(n number) {
		switch {
		case n.isFloat() && op == bytecode.Neg:
			b.finish(b.boxFloat(b.asFloat(b.op(graph.Xor, b.asWord(n.w), b.int(math.MinInt64)))))
		case n.kind != object.KindInt || op == bytecode.Pos:
			b.giveUp()
		case op == bytecode.Neg:
			b.finish(b.boxInt(b.checked(graph.Sub, b.int(0), b.asWord(n.w))))
		default:
			b.finish(b.boxInt(b.op(graph.Xor, b.asWord(n.w), b.int(-1))))
		}
	})
}

// operator calls the method of an instance, where that is sure to be asked first.
func (b *builder) operator(op bytecode.Operator, x, y value) {
	cls := b.checkClass(x.p)
	if b.in.Op == bytecode.InPlace {
		if b.relyOnClass(cls, object.InPlace(op).String()); !cls.Special(object.InPlace(op)).IsNothing() {
			b.abandon()
		}
	}
	b.byKind(y.p, b.site.Kinds[1], plainOperands, func(kind object.Kind) {
		if kind == object.KindInstance {
			b.check(equal(b.classOf(y.p), b.object(cls.Value())))
		}
		b.callSpecial(cls, object.Forward(op), Destination{Result: b.in.A, Kind: ToOperator}, x, y)
	})
}

// sum is the instructions of a fused sum(), while its total is an int or a float. See ops.Sum.
func (b *builder) sum() {
	in := b.in
	switch in.Op {
	case bytecode.SumBegin:
		start := b.get(in.B)
		b.expect(b.is(start.p, object.KindInt))
		b.set(in.A+1, b.boxFloat(b.floatConst(0)))
		b.finish(start)
	case bytecode.SumEnd:
		total := b.get(in.B)
		b.expect(b.is(total.p, object.KindInt))
		b.finish(total)
	default:
		total, lost := b.get(in.A), b.get(in.A+1)
		b.byKind(total.p, b.site.Kinds[0], kinds(object.KindInt, object.KindFloat), func(kind object.Kind) {
			b.byNumber(b.get(in.B), b.site.Kinds[1], func(item number) {
				switch {
				case kind == object.KindInt && !item.isFloat():
					b.finish(b.boxInt(b.checked(graph.Add, b.asWord(total.w), b.asWord(item.w))))
				case item.isFloat():
					b.check(b.is(lost.p, object.KindFloat))
					sum := b.help(sumHelper, total, lost, b.box(item))
					b.set(in.A+1, b.boxFloat(b.secondResult().w))
					b.finish(b.boxFloat(sum.w))
				default:
					b.giveUp()
				}
			})
		})
	}
}
