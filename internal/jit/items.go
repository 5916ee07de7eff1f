package jit

import (
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file has subscripts and displays.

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
	case object.KindBytes:
		return b.loadWord(p, object.BytesOffset+8, 8, fixed)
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
	if isConst(i) && i.Aux < 0 || !isConst(i) && b.site.Negative {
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
	b.byKind(v.p, seen[0], sequences|kinds(object.KindStr, object.KindBytes, object.KindDict, object.KindInstance, object.KindOther), func(kind object.Kind) {
		b.dropWord(b.in.B)
		switch {
		case kind == object.KindInstance:
			b.callSpecial(b.checkClass(v.p), object.GetItem, Destination{Result: b.in.A}, v, key)
		case (kind == object.KindDict || kind == object.KindOther && b.site.isDict()) && seen[1]&^plainKeys == 0:
			if kind == object.KindOther {
				b.checkTrait(v.p, object.PlainDict)
				b.careful = true // it may well have a __missing__
			}
			b.getFromDict(v, key, b.nothing(), seen[1])
		case kind == object.KindDict || seen[1]&^kinds(object.KindInt) != 0 && !b.isKnown(key.p, object.KindInt):
			b.giveUp()
		case kind == object.KindStr:
			b.checkASCII(v.p)
			b.finish(b.char(v.p, b.index(key, b.length(v.p, kind))))
		case kind == object.KindBytes:
			b.finish(b.byteAt(v.p, b.index(key, b.length(v.p, kind))))
		case kind == object.KindOther && b.site.isOnly(object.ByteArrayType):
			b.finish(b.boxInt(b.loadWord(b.byteArrayAddress(v.p, key), 0, 1, unknowable)))
		case kind == object.KindOther && b.site.isSequence():
			b.checkTrait(v.p, object.PlainSequence)
			b.finish(b.loadValue(b.itemAddress(v.p, object.KindList, b.index(key, b.length(v.p, object.KindList)))))
		case kind == object.KindOther:
			b.giveUp()
		default:
			b.finish(b.loadValue(b.itemAddress(v.p, kind, b.index(key, b.length(v.p, kind)))))
		}
	})
}

func (b *builder) byteAt(bytes, i node) value {
	return b.boxInt(b.loadWord(b.op(graph.Add, b.loadPointer(bytes, object.BytesOffset, fixed), i), 0, 1, settled))
}

func (b *builder) byteArrayAddress(p node, key value) node {
	b.checkIs(b.classOf(p), object.ByteArrayType.Value())
	i := b.index(key, b.loadWord(p, object.ByteArrayOffset+8, 8, settled))
	return b.op(graph.Add, b.loadPointer(p, object.ByteArrayOffset, settled), i)
}

// isOnly reports whether cls is the one class of its kind that the site's first operand has had.
func (site *Site) isOnly(cls *object.Type) bool {
	return !site.ManyTargets && site.Target == cls.Value()
}

// isTuple reports whether that one class derives from tuple, as that of a named tuple does.
func (site *Site) isTuple() bool {
	return !site.ManyTargets && !site.Target.IsNothing() && site.Target.Kind() == object.KindType && site.Target.Class().Layout == object.TupleType
}

// isSequence reports whether that one class derives from list or tuple, and subscripts as that does.
func (site *Site) isSequence() bool {
	return !site.ManyTargets && !site.Target.IsNothing() && site.Target.Kind() == object.KindType && site.Target.Class().Has(object.PlainSequence)
}

// checkTuple checks that p is of a class which isTuple, and has tuple's own special method.
func (b *builder) checkTuple(p node, which object.Special) {
	if !b.site.isTuple() || b.site.Target.Class().Special(which) != object.TupleType.Special(which) {
		b.abandon()
	}
	b.relyOnClass(b.site.Target.Class(), which.String())
	b.checkIs(b.classOf(p), b.site.Target)
}

func (b *builder) isKnown(p node, kind object.Kind) bool {
	known, ok := b.kindOf(p)
	return ok && known == kind
}

func (b *builder) storeItem() {
	v, key, item, seen := b.get(b.in.A), b.get(b.in.B), b.get(b.in.C), b.site.Kinds
	b.byKind(v.p, seen[0], kinds(object.KindList, object.KindDict, object.KindInstance, object.KindOther), func(kind object.Kind) {
		b.dropWord(b.in.A)
		switch {
		case kind == object.KindInstance:
			b.callSpecial(b.checkClass(v.p), object.SetItem, Destination{Kind: ToNowhere}, v, key, item)
		case kind == object.KindDict:
			b.setInDict()
		case kind == object.KindOther && b.site.isDict():
			b.checkTrait(v.p, object.PlainDict)
			b.setInDict()
		case seen[1]&^kinds(object.KindInt) != 0 && !b.isKnown(key.p, object.KindInt):
			b.giveUp()
		case kind == object.KindOther && b.site.isOnly(object.ByteArrayType):
			at := b.byteArrayAddress(v.p, key)
			b.check(b.is(item.p, object.KindInt))
			b.check(below(b.asWord(item.w), b.int(256)))
			b.beforeEffect()
			b.write(at, 0, 1, b.asWord(item.w))
			b.next()
		case kind == object.KindOther:
			b.giveUp()
		default:
			base, offset, where := b.itemAddress(v.p, kind, b.index(key, b.length(v.p, kind)))
			b.storeValues(base, offset, where, item)
			b.next()
		}
	})
}

func (b *builder) unpack() {
	in, v := b.in, b.get(b.in.B)
	if in.C > object.MaxTrailing {
		b.abandon()
	}
	b.byKind(v.p, b.site.Kinds[0], sequences|kinds(object.KindOther), func(kind object.Kind) {
		if kind == object.KindOther {
			b.checkTuple(v.p, object.Iter)
			kind = object.KindTuple
		}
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
		if room = 4; b.s.frame.Code.Instrs[b.pc+1].Op == bytecode.Jump { // a comprehension
			room = 8
		}
	}
	return b.fill(b.newObject(b.formOf(object.ListHead, room), object.ListType, object.KindList), values, lengths)
}

func isRepetition(in *bytecode.Instr, site *Site) bool {
	return in.Op == bytecode.Binary && bytecode.Operator(in.X) == bytecode.Mul && site.Kinds[1] == kinds(object.KindInt)
}

// repeat is [item] * times, for which the list of one is not made.
func (b *builder) repeat(list node, times value) {
	if !isVirtual(b.s.resolve(list)) || b.length(list, object.KindList) != b.int(1) {
		b.abandon()
	}
	b.check(b.is(times.p, object.KindInt))
	item, count := b.loadValue(b.itemAddress(list, object.KindList, b.int(0))), b.asWord(times.w)
	if isConst(count) && count.Aux > 0 && count.Aux <= object.MaxTrailing {
		b.finish(b.newList(slices.Repeat([]value{item}, int(count.Aux))))
		return
	}
	b.careful = true // a long one is declined
	b.finish(b.assume(b.help(repeatHelper, item, times).p, object.KindList))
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
