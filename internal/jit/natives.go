package jit

import (
	"math"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file has the builtins whose work is done in place. As in the interpreter, they cost no step.

func (b *builder) callNative(callee node, args arguments) {
	target, values := b.site.Target, args.values
	do := natives[b.site.Native]
	switch {
	case len(args.names) > 0 || len(values) == 0 || b.site.Native != Unknown && len(values) != b.site.Arguments:
		do = nil
	case target == object.RangeType.Value() && b.in.X&bytecode.FeedsLoop != 0 && len(values) <= 3:
		do = (*builder).rangeCursor
	case target.Kind() == object.KindType && len(values) == 1:
		do = conversions[target.Class()]
	}
	if do == nil {
		b.abandon()
	}
	b.checkIs(callee, target)
	do(b, values)
}

var (
	natives     [Send + 1]func(*builder, []value)
	conversions map[*object.Type]func(*builder, []value)
)

func init() { // they lead back to callNative
	natives = [...]func(*builder, []value){
		Len: (*builder).callLen, Abs: (*builder).callAbs, Sqrt: (*builder).callSqrt, IsInstance: (*builder).callIsInstance,
		Min: (*builder).callExtreme, Max: (*builder).callExtreme, Append: (*builder).callAppend, Get: (*builder).callGet,
		Next: (*builder).callSend, Send: (*builder).callSend,
	}
	conversions = map[*object.Type]func(*builder, []value){
		object.TypeType: (*builder).callType, object.IntType: (*builder).callInt, object.FloatType: (*builder).callFloat, object.BoolType: (*builder).callBool,
	}
}

func (b *builder) callLen(args []value) {
	sized := sequences | kinds(object.KindStr, object.KindBytes, object.KindDict, object.KindSet, object.KindFrozenSet)
	b.byKind(args[0].p, b.site.Kinds[1], sized, func(kind object.Kind) { b.finish(b.boxInt(b.length(args[0].p, kind))) })
}

func (b *builder) callAbs(args []value) {
	b.byNumber(args[0], b.site.Kinds[1], func(n number) {
		w := b.asWord(n.w)
		if n.isFloat() {
			b.finish(b.boxFloat(b.asFloat(b.op(graph.And, w, b.int(math.MaxInt64)))))
			return
		}
		sign := b.op(graph.ShiftRight, w, b.int(63))
		b.finish(b.boxInt(b.checked(graph.Sub, b.op(graph.Xor, w, sign), sign)))
	})
}

func (b *builder) callSqrt(args []value) {
	b.byNumber(args[0], b.site.Kinds[1], func(n number) {
		b.check(condition{graph.FloatLessOrEqual, b.floatConst(0), b.rounded(n)})
		b.finish(b.boxFloat(b.op(graph.FloatSqrt, b.rounded(n), nil)))
	})
}

func (b *builder) callIsInstance(args []value) {
	b.branch(equal(b.classOf(args[0].p), args[1].p), func() { b.finish(b.constant(object.True)) }, func() {
		b.finish(b.boxBool(b.help(isInstanceHelper, args...).w))
	})
}

// callExtreme is min or max of ints, or of two numbers.
func (b *builder) callExtreme(args []value) {
	beats, seen := bytecode.Lt, b.site.Kinds
	if b.site.Native == Max {
		beats = bytecode.Gt
	}
	switch {
	case seen[1]|seen[2] == kinds(object.KindInt):
		for _, arg := range args {
			b.check(b.is(arg.p, object.KindInt))
		}
		best := b.asWord(args[0].w)
		for _, arg := range args[1:] {
			best = b.choose(condition{intConds[beats], b.asWord(arg.w), best}, b.asWord(arg.w), best)
		}
		b.finish(b.boxInt(best))
	case len(args) == 2:
		b.byNumber(args[0], seen[1], func(first number) {
			b.byNumber(args[1], seen[2], func(second number) {
				b.branch(b.order(beats, second, first), func() { b.finish(b.box(second)) }, func() { b.finish(b.box(first)) })
			})
		})
	default:
		b.giveUp()
	}
}

func (b *builder) callAppend(args []value) {
	b.byKind(args[0].p, b.site.Kinds[1], kinds(object.KindList), func(object.Kind) {
		b.append(args[0].p, args[1], func() { b.finish(b.none()) })
	})
}

func (b *builder) callGet(args []value) {
	if len(args) == 2 {
		if args = append(args, b.none()); b.site.Kinds[2]&^plainKeys != 0 {
			b.abandon()
		}
	}
	b.byKind(args[0].p, b.site.Kinds[1], kinds(object.KindDict), func(object.Kind) {
		b.getFromDict(args[0], args[1], args[2], b.site.Kinds[2])
	})
}

func (b *builder) callSend(args []value) {
	sent := append(args, b.none())[1]
	b.byKind(args[0].p, b.site.Kinds[1], kinds(object.KindGenerator), func(object.Kind) {
		if target := b.site.Target.Builtin(); target.Owner != nil && target.Owner != object.GeneratorType {
			b.abandon()
		}
		b.resumeGenerator(args[0].p, sent, Destination{Result: b.in.A, Kind: Resumed | ToSender})
	})
}

func (b *builder) callType(args []value) { b.finish(b.assume(b.classOf(args[0].p), object.KindType)) }

func (b *builder) callBool(args []value) { b.truth(args[0], b.site.Kinds[1], b.finishFlag) }

func (b *builder) callFloat(args []value) {
	b.byNumber(args[0], b.site.Kinds[1], func(n number) { b.finish(b.boxFloat(b.rounded(n))) })
}

func (b *builder) callInt(args []value) {
	b.byNumber(args[0], b.site.Kinds[1], func(n number) {
		if !n.isFloat() {
			b.finish(b.boxInt(n.w))
			return
		}
		x := b.asFloat(n.w)
		b.check(condition{graph.FloatLess, x, b.floatConst(1 << 63)})
		b.check(condition{graph.FloatLessOrEqual, b.floatConst(-1 << 63), x})
		b.finish(b.boxInt(b.op(graph.FloatToInt, x, nil)))
	})
}
