package jit

import (
	"math"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file has subscripts, displays and loops over containers.

var sequences = kinds(object.KindTuple, object.KindList)

// length returns len(p), for a builtin container of that kind.
func (b *builder) length(p node, kind object.Kind) node {
	switch kind {
	case object.KindTuple:
		return b.loadWord(p, object.ItemsOffset+8, 8, fixed)
	case object.KindList:
		return b.loadWord(p, object.ItemsOffset+8, 8, lengths)
	case object.KindStr:
		return b.loadWord(p, object.StrLengthOffset, 4, fixed)
	case object.KindDict:
		return b.loadWord(p, object.DictLenOffset, 4, tables)
	}
	return b.loadWord(p, object.SetLenOffset, 4, tables)
}

// itemAddress returns where item i of a tuple or list is, as a base and an offset.
func (b *builder) itemAddress(p node, kind object.Kind, i node) (node, int64, region) {
	array, where := lengths, items
	if kind == object.KindTuple {
		array, where = fixed, fixed
	}
	if i = b.s.resolve(i); isConst(i) && !i.Hidden {
		return b.loadPointer(p, object.ItemsOffset, array), i.Aux * object.ValueSize, where
	}
	return b.op(graph.Add, b.loadPointer(b.real(p), object.ItemsOffset, array), b.op(graph.ShiftLeft, i, b.int(4))), 0, where
}

// index returns a subscript as a position that is checked against a length.
func (b *builder) index(key value, length node) node {
	b.check(b.is(key.p, object.KindInt))
	i := b.asWord(key.w)
	if isConst(i) && i.Aux < 0 || !isConst(i) && b.site.Failures > 0 {
		i = b.op(graph.Add, i, b.op(graph.And, length, b.op(graph.ShiftRight, i, b.int(63))))
	}
	b.check(below(i, length))
	return i
}

// char returns the str at a position of one that is ASCII.
func (b *builder) char(p, i node) value {
	code := b.loadWord(b.op(graph.Add, b.loadPointer(p, object.TextOffset, fixed), i), 0, 1, settled)
	first := b.pointer(unsafe.Pointer(object.ASCIIChar(0).Pointer()))
	return b.assume(b.emit(graph.Add, graph.Pointer, first, b.op(graph.Mul, code, b.int(object.ASCIICharSize))), object.KindStr)
}

func (b *builder) checkASCII(p node) {
	b.check(equal(b.loadWord(p, object.TextOffset+8, 8, fixed), b.length(p, object.KindStr)))
}

func (b *builder) loadItem() {
	v, key, seen := b.get(b.in.B), b.get(b.in.C), b.site.Kinds
	b.byKind(v.p, seen[0], sequences|kinds(object.KindStr, object.KindDict, object.KindInstance), func(kind object.Kind) {
		b.dropWord(b.in.B)
		switch {
		case kind == object.KindInstance:
			b.callSpecial(b.checkClass(v.p), object.GetItem, Destination{Result: b.in.A}, v, key)
		case kind == object.KindDict && seen[1]&^plainKeys == 0:
			b.finish(b.help(getItemHelper, v, key, b.nothing()))
		case kind == object.KindDict || seen[1]&^kinds(object.KindInt) != 0 && !b.isKnown(key.p, object.KindInt):
			b.giveUp()
		case kind == object.KindStr:
			b.checkASCII(v.p)
			b.finish(b.char(v.p, b.index(key, b.length(v.p, kind))))
		default:
			b.finish(b.loadValue(b.itemAddress(v.p, kind, b.index(key, b.length(v.p, kind)))))
		}
	})
}

func (b *builder) isKnown(p node, kind object.Kind) bool {
	known, ok := b.kindOf(p)
	return ok && known == kind
}

func (b *builder) storeItem() {
	v, key, item, seen := b.get(b.in.A), b.get(b.in.B), b.get(b.in.C), b.site.Kinds
	b.byKind(v.p, seen[0], kinds(object.KindList, object.KindDict, object.KindInstance), func(kind object.Kind) {
		b.dropWord(b.in.A)
		switch {
		case kind == object.KindInstance:
			b.callSpecial(b.checkClass(v.p), object.SetItem, Destination{Kind: ToNowhere}, v, key, item)
		case kind == object.KindDict:
			b.setInDict(v, key, item)
		case seen[1]&^kinds(object.KindInt) != 0 && !b.isKnown(key.p, object.KindInt):
			b.giveUp()
		default:
			base, offset, where := b.itemAddress(v.p, kind, b.index(key, b.length(v.p, kind)))
			b.storeValues(base, offset, where, item)
			b.next()
		}
	})
}

func (b *builder) setInDict(d, key, item value) {
	if b.site.Kinds[1]&^plainKeys != 0 || b.site.Fused {
		b.abandon()
	}
	b.help(setItemHelper, d, key, item)
	b.forget(tables, entries)
	b.next()
}

func (b *builder) unpack() {
	in, v := b.in, b.get(b.in.B)
	if in.C > object.MaxTrailing {
		b.abandon()
	}
	b.byKind(v.p, b.site.Kinds[0], sequences, func(kind object.Kind) {
		b.check(equal(b.length(v.p, kind), b.int(int64(in.C))))
		for i := range in.C {
			b.set(in.A+i, b.loadValue(b.itemAddress(v.p, kind, b.int(int64(i)))))
		}
		b.next()
	})
}

func (b *builder) buildSequence() {
	if b.site.Fused {
		b.abandon()
	}
	if values := b.getRun(b.in.B, b.in.C); b.in.Op == bytecode.BuildTuple {
		b.finish(b.newTuple(values))
	} else {
		b.finish(b.newList(values))
	}
}

func (b *builder) newTuple(values []value) value {
	if len(values) == 0 {
		return b.constant(object.EmptyTuple.Value())
	}
	return b.fill(b.newObject(b.formOf(object.TupleHead, len(values)), object.TupleType, object.KindTuple), values, fixed)
}

func (b *builder) newList(values []value) value {
	room := len(values)
	if room == 0 { // most get a few items
		room = 4
	}
	return b.fill(b.newObject(b.formOf(object.ListHead, room), object.ListType, object.KindList), values, lengths)
}

// fill gives a new tuple or list its items, which follow it in memory.
func (b *builder) fill(p node, values []value, where region) value {
	form := b.s.objectOf(p).form
	b.store(p, object.ItemsOffset, 8, b.plus(p, form.Head.Size()), where)
	b.store(p, object.ItemsOffset+8, 8, b.int(int64(len(values))), where)
	b.store(p, object.ItemsOffset+16, 8, b.int(int64(form.Trailing)), where)
	b.initValues(p, form.Head.Size(), items, values...)
	return b.boxObject(p)
}

func (b *builder) append(list node, v value, then func()) {
	n := b.length(list, object.KindList)
	b.branch(below(n, b.loadWord(list, object.ItemsOffset+16, 8, lengths)), func() {
		base, offset, where := b.itemAddress(list, object.KindList, n)
		b.initValues(base, offset, where, v)
		b.store(list, object.ItemsOffset+8, 8, b.op(graph.Add, n, b.int(1)), lengths)
		then()
	}, func() {
		b.help(appendHelper, b.boxObject(list), v)
		b.forget(lengths, items)
		then()
	})
}

// selfCursors has the kinds of which GetIter makes no other cursor than the value itself.
var selfCursors = sequences | kinds(object.KindStr, object.KindRangeCursor, object.KindGenerator)

func (b *builder) getIter() {
	v := b.get(b.in.B)
	b.byKind(v.p, b.site.Kinds[0], selfCursors, func(object.Kind) { b.finish(v) })
}

func (b *builder) forNext() {
	in, cursor := b.in, b.get(b.in.A)
	// turn finishes, given when there is an item and how to get it with the cursor's next word.
	turn := func(more condition, advance func() (item value, word node)) {
		b.spend(true)
		b.branch(more, func() {
			item, word := advance()
			b.set(in.A, value{cursor.p, word})
			b.set(in.B, item)
			b.s.warm = false
			b.goTo(int(in.D))
		}, func() {
			b.s.warm = false
			b.next()
		})
	}
	b.byKind(cursor.p, b.site.Kinds[0], selfCursors, func(kind object.Kind) {
		at := b.asWord(cursor.w)
		following := func() node { return b.op(graph.Add, at, b.int(1)) }
		switch kind {
		case object.KindGenerator:
			b.resumeGenerator(cursor.p, b.none(), Destination{Result: in.B, Kind: Resumed | ToLoop})
		case object.KindRangeCursor:
			item := b.op(graph.ShiftRight, at, b.int(32))
			turn(notEqual(b.op(graph.ShiftLeft, b.op(graph.Xor, item, at), b.int(32)), b.int(0)), func() (value, node) {
				return b.boxInt(item), b.op(graph.Add, at, b.stride(cursor.p))
			})
		case object.KindStr:
			b.checkASCII(cursor.p)
			turn(below(at, b.length(cursor.p, kind)), func() (value, node) { return b.char(cursor.p, at), following() })
		default:
			turn(below(at, b.length(cursor.p, kind)), func() (value, node) { return b.loadValue(b.itemAddress(cursor.p, kind, at)), following() })
		}
	})
}

// stride returns what advances the word of a range cursor. See object.RangeCursor.
func (b *builder) stride(tag node) node {
	step := b.loadWord(tag, object.IDOffset, 4, fixed)
	if isConst(step) && (step.Aux == 1 || step.Aux == -1) {
		return b.int(step.Aux << 32)
	}
	return b.op(graph.ShiftLeft, step, b.int(32))
}

// rangeCursor is range() of one to three arguments, for a loop.
func (b *builder) rangeCursor(args []value) {
	const half = 1 << 30
	bounds := []node{b.int(0), nil, b.int(1)}
	for i, arg := range args {
		b.check(b.is(arg.p, object.KindInt))
		b.checkRange(b.asWord(arg.w), -half, half-1)
		bounds[i+1/len(args)] = b.asWord(arg.w)
	}
	start, stop, step := bounds[0], bounds[1], bounds[2]
	if !isConst(step) || step.Aux != 1 && step.Aux != -1 {
		cursor := b.help(rangeHelper, b.boxInt(start), b.boxInt(stop), b.boxInt(step))
		b.finish(value{b.assume(cursor.p, object.KindRangeCursor).p, cursor.w})
		return
	}
	isEmpty := condition{graph.Less, stop, start}
	if step.Aux < 0 {
		isEmpty.cond = graph.Greater
	}
	stop = b.op(graph.And, b.choose(isEmpty, start, stop), b.int(math.MaxUint32))
	b.finish(value{b.object(b.Layout.Thread.RangeCursor(0, 0, step.Aux)), b.op(graph.Or, b.op(graph.ShiftLeft, start, b.int(32)), stop)})
}
