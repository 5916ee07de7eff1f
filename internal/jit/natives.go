package jit

import (
	"math"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file has the builtins whose work is done in place. As in the interpreter, they cost no step.

// intrinsic is the translation of a builtin, for calls with so many positional arguments.
type intrinsic struct {
	least, most int
	translate   func(*builder, []value)
}

// intrinsics has them by their qualified names.
var intrinsics map[string]intrinsic

func init() { // they lead back to callNative
	const many = 8
	intrinsics = map[string]intrinsic{
		"builtins.len": {1, 1, (*builder).callLen}, "builtins.abs": {1, 1, (*builder).callAbs}, "builtins.isinstance": {2, 2, (*builder).callIsInstance},
		"builtins.min": {2, many, (*builder).callExtreme}, "builtins.max": {2, many, (*builder).callExtreme}, "builtins.next": {1, 1, (*builder).callSend},
		"builtins.ord": {1, 1, (*builder).callOrd}, "builtins.divmod": {2, 2, (*builder).callDivMod}, "builtins.range": {1, 3, (*builder).rangeCursor},
		"builtins.type": {1, 1, (*builder).callType}, "builtins.int": {1, 1, (*builder).callInt}, "builtins.float": {1, 1, (*builder).callFloat},
		"builtins.bool": {1, 1, (*builder).callBool},
		"list.append":   {2, 2, (*builder).callAppend}, "list.pop": {1, 1, (*builder).callPop}, "dict.get": {2, 3, (*builder).callGet},
		"set.add": {2, 2, (*builder).callAdd}, "generator.send": {2, 2, (*builder).callSend}, "coroutine.send": {2, 2, (*builder).callCoroutineSend},
		"math.sqrt": {1, 1, (*builder).callSqrt},
	}
	for _, name := range strings.Fields("sin cos tan asin acos atan atan2 sinh cosh tanh exp log log2 log10 pow floor ceil fabs isnan isinf isfinite copysign radians degrees") {
		intrinsics["math."+name] = intrinsic{1, 2, (*builder).callMath}
	}
}

// nativeName returns the qualified name of the one builtin or native class that a site has called, or "".
func (site *Site) nativeName() string {
	switch target := site.Target; {
	case site.ManyTargets || target.IsNothing() || !target.IsShared():
		return ""
	case target.Kind() == object.KindType:
		return target.Class().Module + "." + target.Class().Name
	case target.Builtin().Owner != nil && target.Builtin().Owner.Module == "builtins":
		return target.Builtin().Qualname()
	case target.Builtin().Owner != nil:
		return ""
	default:
		return target.Builtin().Module + "." + target.Builtin().Name
	}
}

// intrinsicOf returns the translation of the site's call with so many arguments, or nil.
func (site *Site) intrinsicOf(in *bytecode.Instr, count int) func(*builder, []value) {
	known := intrinsics[site.nativeName()]
	if count < known.least || count > known.most || site.Target == object.RangeType.Value() && in.X&bytecode.FeedsLoop == 0 {
		return nil
	}
	return known.translate
}

func (b *builder) callNative(callee node, args arguments) {
	e := estimator{interpreter: b.machine.interpreter}
	if r, ok := e.reductionAt(b.s.frame.Function, b.pc, &b.site); ok && b.request.Holdings.Held == 0 {
		b.checkIs(callee, b.site.Target)
		b.reduce(r, args.values)
		return
	}
	for _, p := range b.site.Callees { // a call-back may yet turn out to be worth inlining
		if fn := e.interpreter.Function(p); fn != nil && fn.Fresh {
			b.premature = true
		}
	}
	translate := b.site.intrinsicOf(b.in, len(args.values))
	if translate == nil || len(args.names) > 0 {
		b.abandon()
	}
	b.checkIs(callee, b.site.Target)
	translate(b, args.values)
}

func (b *builder) callLen(args []value) {
	sized := sequences | kinds(object.KindStr, object.KindBytes, object.KindDict, object.KindSet, object.KindFrozenSet)
	b.byKind(args[0].p, b.site.Kinds[1], sized|kinds(object.KindInstance), func(kind object.Kind) {
		if kind != object.KindInstance {
			b.finish(b.boxInt(b.length(args[0].p, kind)))
			return
		}
		target := b.site.Target
		defer func() { b.site.Target = target }()
		b.site.Target = b.site.Argument // which is the class that checkClass expects
		b.callPureLen(func(n value) { b.finish(b.boxInt(n.w)) }, args[0])
	})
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
	classes := args[1:]
	if tuple := b.s.resolve(args[1].p); isVirtual(tuple) && b.isKnown(tuple, object.KindTuple) {
		classes = make([]value, b.length(tuple, object.KindTuple).Aux)
		for i := range classes {
			classes[i] = b.loadValue(b.itemAddress(tuple, object.KindTuple, b.int(int64(i))))
		}
	}
	var try func(classes []value)
	try = func(classes []value) {
		if len(classes) == 0 {
			b.finish(b.constant(object.False))
			return
		}
		b.branch(b.isInstance(args[0], classes[0]), func() { b.finish(b.constant(object.True)) }, func() { try(classes[1:]) })
	}
	try(classes)
}

// isInstance returns the condition that v is an instance of one class, or of those in a tuple.
func (b *builder) isInstance(v, class value) condition {
	// A builtin class that has a kind to itself is the class of just the values of that kind, and of some that are KindOther.
	if likely := b.likely[class.p]; !likely.IsNothing() && !b.site.Kinds[1].Has(object.KindOther) && b.site.Failures == 0 {
		if kind, ok := kindsByClass[likely.Pointer()]; ok {
			b.checkIs(class.p, likely)
			actual := b.loadWord(v.p, object.KindOffset, 1, fixed)
			b.check(notEqual(actual, b.int(int64(object.KindOther))))
			if b.site.Kinds[1].Has(object.KindInstance) || b.site.Kinds[1].Has(object.KindException) {
				b.checkTrait(v.p, object.OwnsItsClass)
			} else {
				b.check(below(actual, b.int(int64(object.KindModule))))
			}
			matching := int64(1) << kind
			if kind == object.KindInt {
				matching = int64(kinds(object.KindBool, object.KindInt, object.KindBigInt))
			}
			return condition{graph.SomeBits, b.op(graph.ShiftRight, b.int(matching), actual), b.int(1)}
		}
	}
	return notEqual(b.help(isInstanceHelper, v, class).w, b.int(0))
}

func (b *builder) callOrd(args []value) {
	b.byKind(args[0].p, b.site.Kinds[1], kinds(object.KindStr), func(object.Kind) {
		b.check(equal(b.loadWord(args[0].p, object.TextOffset+8, 8, fixed), b.int(1)))
		b.finish(b.boxInt(b.loadWord(b.loadPointer(args[0].p, object.TextOffset, fixed), 0, 1, fixed)))
	})
}

func (b *builder) callDivMod(args []value) {
	if b.site.Kinds[1]|b.site.Kinds[2] != kinds(object.KindInt) {
		b.abandon()
	}
	b.check(b.is(args[0].p, object.KindInt))
	b.check(b.is(args[1].p, object.KindInt))
	x, y := b.asWord(args[0].w), b.asWord(args[1].w)
	b.finish(b.newTuple([]value{b.boxInt(b.intArithmetic(bytecode.FloorDiv, x, y)), b.boxInt(b.intArithmetic(bytecode.Mod, x, y))}))
}

func (b *builder) callMath(args []value) {
	if (b.site.Kinds[1]|b.site.Kinds[2])&^numbers != 0 {
		b.abandon()
	}
	b.finish(b.help(mathHelper, args[0], append(args, b.nothing())[1], b.constant(b.site.Target)))
}

// largestUnshrunk is a capacity up to which a list never gives back room.
const largestUnshrunk = 1024

func (b *builder) callPop(args []value) {
	list := args[0].p
	b.byKind(list, b.site.Kinds[1], kinds(object.KindList), func(kind object.Kind) {
		last, room := b.op(graph.Sub, b.length(list, kind), b.int(1)), b.loadWord(list, object.ItemsOffset+16, 8, lengths)
		b.check(condition{graph.GreaterOrEqual, last, b.choose(condition{graph.Greater, room, b.int(largestUnshrunk)}, b.op(graph.ShiftRight, room, b.int(2)), b.int(0))})
		base, offset, where := b.itemAddress(list, kind, last)
		item := b.loadValue(base, offset, where)
		b.storeValues(base, offset, where, b.nothing())
		b.store(list, object.ItemsOffset+8, 8, last, lengths)
		b.finish(item)
	})
}

func (b *builder) callAdd(args []value) {
	b.byKind(args[0].p, b.site.Kinds[1], kinds(object.KindSet), func(object.Kind) {
		b.addToSet(args[0], args[1], b.site.Kinds[2])
		b.finish(b.none())
	})
}

// intrinsic is the bytecode of that name, for the tests of a sequence pattern.
func (b *builder) intrinsic() {
	switch id := bytecode.IntrinsicID(b.in.X); id {
	case bytecode.IsSequence, bytecode.IsMapping:
		flag := object.MatchSequence
		if id == bytecode.IsMapping {
			flag = object.MatchMapping
		}
		b.finishFlag(condition{graph.SomeBits, b.loadWord(b.classOf(b.get(b.in.B).p), object.TypeFlagsOffset, 2, settled), b.int(int64(flag))})
	case bytecode.Length:
		v := b.get(b.in.B)
		b.byKind(v.p, b.site.Kinds[0], sequences, func(kind object.Kind) { b.finish(b.boxInt(b.length(v.p, kind))) })
	default:
		b.giveUp()
	}
}

// extremeOf returns the comparison by which a later argument of min or max wins.
func extremeOf(builtin object.Value) bytecode.Comparison {
	if builtin.Builtin().Name == "max" {
		return bytecode.Gt
	}
	return bytecode.Lt
}

// callExtreme is min or max of ints, or of two numbers.
func (b *builder) callExtreme(args []value) {
	beats, seen := extremeOf(b.site.Target), b.site.Kinds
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
		b.resumeGenerator(args[0].p, sent, Destination{Result: b.in.A, Kind: Resumed | ToSender})
	})
}

func (b *builder) callCoroutineSend(args []value) {
	b.byKind(args[0].p, b.site.Kinds[1], kinds(object.KindCoroutine), func(kind object.Kind) {
		b.resumeOut(args[0].p, kind, args[1], Destination{Result: b.in.A, Kind: Resumed | ToSender})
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
