package jit

import (
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file turns comparisons and tests of truth into conditions. Each path hands its own to then.

// aloof has the kinds that may have no truth or equality but that of any object.
var aloof = kinds(object.KindInstance, object.KindFunction, object.KindType, object.KindGenerator, object.KindException, object.KindOther)

// lacks reports whether the one class of instance that the site's first operand has had is without a trait.
func (site *Site) lacks(trait object.Traits) bool {
	return !site.ManyTargets && !site.Target.IsNothing() && site.Target.Kind() == object.KindType && !site.Target.Class().Has(trait)
}

func (b *builder) truth(v value, seen KindSet, then func(condition)) {
	sized := kinds(object.KindStr, object.KindTuple, object.KindList, object.KindDict, object.KindSet, object.KindFrozenSet)
	b.byKind(v.p, seen, numbers|sized|aloof|kinds(object.KindNone), func(kind object.Kind) {
		switch {
		case kind == object.KindNone:
			then(b.always(false))
		case kind == object.KindFloat:
			then(condition{graph.FloatNotEqual, b.asFloat(v.w), b.floatConst(0)})
		case numbers.Has(kind):
			then(notEqual(b.asWord(v.w), b.int(0)))
		case sized.Has(kind):
			then(notEqual(b.length(v.p, kind), b.int(0)))
		case kind == object.KindFunction || kind == object.KindGenerator:
			then(b.always(true))
		case kind == object.KindInstance && !b.in.Op.IsCall() && !b.site.pureMethod(object.Truth).IsNothing():
			b.testPure(object.Truth, then, v)
		case kind == object.KindInstance && !b.in.Op.IsCall() && !b.site.pureMethod(object.Len).IsNothing():
			cls := b.checkClass(v.p)
			if b.relyOnClass(cls, object.Truth.String()); !cls.Special(object.Truth).IsNothing() {
				b.abandon()
			}
			b.testPure(object.Len, then, v)
		case !b.in.Op.IsCall() && b.site.lacks(object.AlwaysTrue) && (kind == object.KindInstance || kind == object.KindOther):
			b.giveUp()
		default:
			b.checkTrait(v.p, object.AlwaysTrue)
			then(b.always(true))
		}
	})
}

func (b *builder) comparison(left, right int32, then func(condition)) {
	op, x, y, seen := bytecode.Comparison(b.in.X), b.get(left), b.get(right), b.site.Kinds
	if op == bytecode.IsNot || op == bytecode.NotWithin || op == bytecode.Ne {
		affirmed := then
		then = func(c condition) { affirmed(c.not()) }
	}
	if b.site.comparesInPython(op) {
		b.byKind(x.p, seen[0], kinds(object.KindInstance), func(object.Kind) { b.compareInstance(op, x, y, then) })
		return
	}
	switch op {
	case bytecode.Is, bytecode.IsNot:
		b.identity(x, y, then)
	case bytecode.Within, bytecode.NotWithin:
		b.membership(left, right, then)
	case bytecode.Eq, bytecode.Ne:
		supported := numbers | aloof | kinds(object.KindNone, object.KindStr)
		b.byKind(x.p, seen[0], supported, func(first object.Kind) {
			b.byKind(y.p, seen[1], supported, func(second object.Kind) { b.equality(x, y, first, second, then) })
		})
	default:
		b.byNumber(x, seen[0], func(first number) {
			b.byNumber(y, seen[1], func(second number) { then(b.order(op, first, second)) })
		})
	}
}

func (b *builder) identity(x, y value, then func(condition)) {
	first, knowsFirst := b.kindOf(x.p)
	second, knowsSecond := b.kindOf(y.p)
	switch {
	case knowsFirst && knowsSecond && first != second:
		then(b.always(false))
	case knowsFirst && !numbers.Has(first) || knowsSecond && !numbers.Has(second):
		then(equal(x.p, y.p))
	default:
		both := b.op(graph.And, b.flag(equal(x.p, y.p)), b.flag(equal(b.asWord(x.w), b.asWord(y.w))))
		then(notEqual(both, b.int(0)))
	}
}

var intConds = [...]graph.Cond{bytecode.Lt: graph.Less, bytecode.Le: graph.LessOrEqual, bytecode.Eq: graph.Equal, bytecode.Gt: graph.Greater, bytecode.Ge: graph.GreaterOrEqual}

func (b *builder) order(op bytecode.Comparison, x, y number) condition {
	if !x.isFloat() && !y.isFloat() {
		return condition{intConds[op], b.asWord(x.w), b.asWord(y.w)}
	}
	if op == bytecode.Gt || op == bytecode.Ge {
		op, x, y = op.Swapped(), y, x
	}
	cond := [...]graph.Cond{bytecode.Lt: graph.FloatLess, bytecode.Le: graph.FloatLessOrEqual, bytecode.Eq: graph.FloatEqual}[op]
	return condition{cond, b.exactly(x), b.exactly(y)}
}

func (b *builder) equality(x, y value, first, second object.Kind, then func(condition)) {
	switch {
	case numbers.Has(first) && numbers.Has(second):
		then(b.order(bytecode.Eq, number{first, x.w}, number{second, y.w}))
	case first == object.KindStr && second == object.KindStr:
		b.sameText(x, y, then)
	case first == object.KindOther || second == object.KindOther: // it may derive from a number or a str
		b.giveUp()
	default:
		if aloof.Has(first) {
			b.checkTrait(x.p, object.EqualByIdentity)
		}
		if aloof.Has(second) {
			b.checkTrait(y.p, object.EqualByIdentity)
		}
		b.identity(x, y, then)
	}
}

// maxInlineText is the longest constant that is compared a byte at a time.
const maxInlineText = 6

func (b *builder) sameText(x, y value, then func(condition)) {
	if x.p, y.p = b.s.resolve(x.p), b.s.resolve(y.p); isConst(x.p) {
		x, y = y, x
	}
	size := func(p node) node { return b.loadWord(p, object.TextOffset+8, 8, fixed) }
	byteOf := func(p node, i int64) node { return b.loadWord(b.loadPointer(p, object.TextOffset, fixed), i, 1, fixed) }
	settled := func(holds bool) func() { return func() { then(b.always(holds)) } }
	byHelper := func() { then(notEqual(b.help(sameTextHelper, x, y).w, b.int(0))) }
	n := size(y.p)
	b.branch(equal(size(x.p), n), func() {
		if isConst(n) && n.Aux <= maxInlineText {
			differences := b.int(0)
			for i := range n.Aux {
				differences = b.op(graph.Or, differences, b.op(graph.Xor, byteOf(x.p, i), byteOf(y.p, i)))
			}
			then(equal(differences, b.int(0)))
			return
		}
		b.branch(equal(x.p, y.p), settled(true), func() {
			b.branch(equal(n, b.int(1)), func() { then(equal(byteOf(x.p, 0), byteOf(y.p, 0))) }, byHelper)
		})
	}, settled(false))
}

// plainKeys has the kinds that the helpers of dicts and sets may be able to look up.
var plainKeys = kinds(object.KindNone, object.KindInt, object.KindStr, object.KindTuple)

func (b *builder) membership(left, right int32, then func(condition)) {
	x, y := b.get(left), b.get(right)
	if b.site.Kinds[0]&^plainKeys != 0 {
		b.abandon()
	}
	b.byKind(y.p, b.site.Kinds[1], kinds(object.KindStr, object.KindTuple, object.KindDict, object.KindSet, object.KindFrozenSet), func(kind object.Kind) {
		byHelper := func() { then(notEqual(b.help(containsHelper, b.get(right), b.get(left)).w, b.int(0))) }
		if kind != object.KindDict {
			byHelper()
			return
		}
		b.findEntry(y.p, x, b.site.Kinds[0], func(node, int64) { then(b.always(true)) }, byHelper)
	})
}
