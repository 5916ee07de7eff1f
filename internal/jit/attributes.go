package jit

import (
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file gets and sets attributes, by the cases in the interpreter's caches.

func (b *builder) attributeName() string {
	if b.in.Op == bytecode.LoadSpecial {
		return (object.Enter + object.Special(b.in.X)).String()
	}
	return b.s.frame.Code.Names[b.in.C]
}

func (b *builder) shape(cls *object.Type, shape *object.Shape) node {
	n := b.pointer(unsafe.Pointer(shape))
	b.classes[n] = cls
	b.object(cls.Value())
	return n
}

func (b *builder) attribute(operand int32) {
	v := b.get(operand)
	var ofInstances, others []Case
	complete := !b.site.ManyCases // the cases cover all that has been seen
	for _, c := range b.site.Cases {
		switch {
		case c.Action == Other:
			complete = false
		case c.Shape != nil:
			ofInstances = append(ofInstances, c)
		default:
			others = append(others, c)
		}
	}
	instance := func() {
		b.dropWord(operand)
		b.byShape(b.boxObject(v.p), ofInstances, complete)
	}
	switch isInstance := b.is(v.p, object.KindInstance); {
	case b.isKnown(v.p, object.KindInstance):
		instance()
	case len(ofInstances) == 0:
		b.byReceiver(v, others, complete)
	case len(others) == 0 && complete:
		b.check(isInstance)
		instance()
	default:
		b.branch(isInstance, instance, func() { b.byReceiver(v, others, complete) })
	}
}

// byShape goes on with each case of an instance. Those that do the same share a path.
func (b *builder) byShape(v value, cases []Case, complete bool) {
	shape := b.loadPointer(v.p, object.ShapeOffset, shapes)
	if cls := b.classes[shape]; cls != nil && b.in.Op != bytecode.LoadSpecial {
		known := (*object.Shape)(b.pointers[shape])
		if !known.HasDict() {
			b.useCase(v, b.machine.interpreter.Case(b.s.frame.Function, b.pc, cls, known))
			return
		}
	}
	if len(cases) == 0 {
		b.anyAttribute(v)
		return
	}
	first, rest := cases[0], []Case(nil)
	matches := equal(shape, b.shape(first.Holder.Class(), first.Shape))
	for _, c := range cases[1:] {
		if !c.doesAs(&first) {
			rest = append(rest, c)
			continue
		}
		b.relyOnCase(c)
		matches = notEqual(b.op(graph.Or, b.flag(matches), b.flag(equal(shape, b.shape(c.Holder.Class(), c.Shape)))), b.int(0))
	}
	if len(rest) == 0 && complete {
		b.check(matches)
		b.useCase(v, first)
		return
	}
	b.branch(matches, func() { b.useCase(v, first) }, func() { b.byShape(v, rest, complete) })
}

func (c *Case) doesAs(other *Case) bool {
	switch {
	case c.Action != other.Action:
		return false
	case c.Action == UseSlot:
		return c.Slot == other.Slot && c.Shape.MayBeEmpty(int(c.Slot)) == other.Shape.MayBeEmpty(int(c.Slot))
	}
	return c.Value == other.Value && (c.Action == UseValue || c.Action == UseMethod || c.Action == UseProperty)
}

// byReceiver goes on with each case of a class, a module, or an object that has no attributes of its own.
func (b *builder) byReceiver(v value, cases []Case, complete bool) {
	if len(cases) == 0 {
		b.anyAttribute(v)
		return
	}
	c := cases[0]
	matches := equal(v.p, b.object(c.Holder))
	if kind, ok := kindsByClass[c.Holder.Pointer()]; !c.Itself && ok && kind != object.KindInt {
		matches = b.is(v.p, kind)
	} else if !c.Itself {
		matches.a = b.classOf(v.p)
	}
	if len(cases) == 1 && complete {
		b.check(matches)
		b.useCase(v, c)
		return
	}
	b.branch(matches, func() { b.useCase(v, c) }, func() { b.byReceiver(v, cases[1:], complete) })
}

// kindsByClass has the classes that are told by a kind, which later checks can use.
var kindsByClass = map[*object.Header]object.Kind{
	&object.ListType.Header: object.KindList, &object.TupleType.Header: object.KindTuple, &object.DictType.Header: object.KindDict,
	&object.SetType.Header: object.KindSet, &object.StrType.Header: object.KindStr, &object.GeneratorType.Header: object.KindGenerator,
	&object.FloatType.Header: object.KindFloat, &object.BoolType.Header: object.KindBool, &object.BytesType.Header: object.KindBytes,
	&object.IntType.Header: object.KindInt, // but for those that are big
}

// anyAttribute is for a receiver that has no case here. At a site of many, it asks the interpreter's shared cache.
func (b *builder) anyAttribute(v value) {
	if !b.site.ManyCases || b.in.Op != bytecode.LoadAttr && b.in.Op != bytecode.LoadMethod {
		b.giveUp()
		return
	}
	name := b.constant(b.s.frame.Names[b.in.C].Value())
	if b.in.Op == bytecode.LoadAttr {
		b.finish(b.help(attributeHelper, v, name))
		return
	}
	second := b.help(methodHelper, v, name)
	b.finishPair(b.secondResult(), second)
}

func (b *builder) relyOnCase(c Case) {
	name := b.attributeName()
	switch {
	case !c.Itself:
		b.relyOnClass(c.Holder.Class(), name)
		return
	case c.Holder.Kind() == object.KindModule:
		b.rely(c.Holder.Module().Dict, name)
	default:
		b.relyOnClass(c.Holder.Class(), name)
	}
	b.relyOnClass(c.Holder.Type(), name)
}

func (b *builder) useCase(v value, c Case) {
	if c.Action == Other {
		b.abandon()
	}
	if b.relyOnCase(c); b.in.Op == bytecode.StoreAttr {
		b.storeByCase(v, c, b.get(b.in.B))
		return
	}
	var attr value
	switch wantsPair := b.in.Op != bytecode.LoadAttr; c.Action {
	case UseSlot:
		attr = b.loadValue(b.slotsOf(v.p), int64(c.Slot)*object.ValueSize, slots)
		if c.Shape.MayBeEmpty(int(c.Slot)) {
			b.check(b.isSomething(attr.p))
		}
	case UseEntry:
		attr = b.loadValue(b.entryOf(v.p, c), int64(c.Slot)*object.DictEntrySize+object.EntryValueOffset, entries)
	case UseItem:
		b.check(below(b.int(int64(c.Slot)), b.length(v.p, object.KindTuple)))
		attr = b.loadValue(b.itemAddress(v.p, object.KindTuple, b.int(int64(c.Slot))))
	case UseValue:
		if attr = b.loadValue(b.pointer(unsafe.Pointer(c.Value)), 0, entries); c.Holder.Kind() == object.KindType && !object.IsInert(*c.Value) {
			attr = b.constant(*c.Value) // to replace a descriptor is to change the binding
		}
	case UseMethod:
		if wantsPair {
			b.finishPair(b.constant(*c.Value), v)
			return
		}
		attr = b.bind(*c.Value, v)
	case UseStaticMethod, UseClassMethod:
		fn, cls := b.wrapped(*c.Value), b.constant(c.Holder)
		if attr = b.constant(fn); c.Action == UseClassMethod && wantsPair {
			b.finishPair(attr, cls)
			return
		} else if c.Action == UseClassMethod {
			attr = b.bind(fn, cls)
		}
	default:
		if wantsPair {
			b.abandon()
		}
		b.callAccessor(*c.Value, object.GetterOffset, c.Value.Property().Getter, Destination{Result: b.in.A}, v)
		return
	}
	if b.in.Op == bytecode.LoadAttr {
		b.finish(attr)
	} else {
		b.finishPair(b.nothing(), attr)
	}
}

// wrapped returns the function of a staticmethod or a classmethod, with a check that it still is.
func (b *builder) wrapped(descriptor object.Value) object.Value {
	var at *object.Value
	if m, ok := object.As[object.StaticMethod](descriptor); ok {
		at = &m.Func
	} else if m, ok := object.As[object.ClassMethod](descriptor); ok {
		at = &m.Func
	}
	if at.IsNothing() || at.Kind() != object.KindFunction {
		b.abandon()
	}
	b.checkIs(b.loadPointer(b.pointer(unsafe.Pointer(at)), 0, settled), *at)
	return *at
}

func (b *builder) finishPair(first, second value) {
	b.set(b.in.A+1, second)
	b.finish(first)
}

func (b *builder) slotsOf(p node) node { return b.loadPointer(p, object.SlotsOffset, settled) }

// entryOf returns the entries of an instance's real __dict__, having checked that the case's has the name.
func (b *builder) entryOf(p node, c Case) node {
	d := b.loadPointer(b.slotsOf(p), int64(c.Shape.DictSlot())*object.ValueSize, slots)
	b.check(below(b.int(int64(c.Slot)), b.loadWord(d, object.EntriesOffset+8, 8, tables)))
	array := b.loadPointer(d, object.EntriesOffset, tables)
	b.checkIs(b.loadPointer(array, int64(c.Slot)*object.DictEntrySize, tables), b.s.frame.Names[b.in.C].Value())
	return array
}

func (b *builder) bind(fn object.Value, self value) value {
	if fn.Kind() != object.KindFunction {
		b.abandon()
	}
	m := b.newObject(object.Form{Head: object.BoundMethodHead}, object.BoundMethodType, object.KindBoundMethod)
	b.initValues(m, object.BoundFuncOffset, settled, b.constant(fn), self)
	return b.boxObject(m)
}

func (b *builder) storeByCase(v value, c Case, attr value) {
	offset := int64(c.Slot) * object.ValueSize
	switch c.Action {
	case UseSlot:
		b.storeValues(b.slotsOf(v.p), offset, slots, attr)
	case AddSlot:
		b.check(below(b.int(int64(c.Slot)), b.loadWord(v.p, object.RoomOffset, 1, settled)))
		b.initValues(b.slotsOf(v.p), offset, slots, attr)
		b.store(v.p, object.ShapeOffset, 8, b.shape(c.Holder.Class(), c.Next), shapes) // the class keeps the old one
	case UseEntry:
		b.storeValues(b.entryOf(v.p, c), int64(c.Slot)*object.DictEntrySize+object.EntryValueOffset, entries, attr)
	case UseProperty:
		b.callAccessor(*c.Value, object.SetterOffset, c.Value.Property().Setter, Destination{Kind: ToNowhere}, v, attr)
		return
	default:
		b.abandon()
	}
	b.next()
}

// callAccessor calls the function that a property has at an offset. Calling its __init__ again could change that.
func (b *builder) callAccessor(property object.Value, offset int64, fn object.Value, to Destination, args ...value) {
	if fn.IsNothing() || fn.Kind() != object.KindFunction {
		b.abandon()
	}
	b.checkIs(b.loadPointer(b.object(property), offset, settled), fn)
	b.callFunction(b.constant(fn), arguments{values: args}, to, nil)
}

// checkClass checks that an instance has the one class that has been seen, and returns that.
func (b *builder) checkClass(p node) *object.Type {
	cls := b.classOf(p)
	if isConst(cls) {
		return b.known(cls).Class()
	}
	if shape := b.s.recall(key{op: graph.Load, a: b.s.resolve(p), aux: object.ShapeOffset}); b.classes[shape] != nil {
		return b.classes[shape]
	}
	if b.site.ManyTargets || b.site.Target.IsNothing() || b.site.Target.Kind() != object.KindType {
		b.abandon()
	}
	b.checkIs(cls, b.site.Target)
	return b.site.Target.Class()
}

// callSpecial calls a special method of cls that is written in Python.
func (b *builder) callSpecial(cls *object.Type, which object.Special, to Destination, args ...value) {
	b.callFunction(b.special(cls, which), arguments{values: args}, to, nil)
}

func (b *builder) special(cls *object.Type, which object.Special) value {
	method := cls.Special(which)
	if method.IsNothing() || method.Kind() != object.KindFunction {
		b.abandon()
	}
	b.relyOnClass(cls, which.String())
	return b.constant(method)
}

// superMethod is a CallSuper and the LoadMethod after it.
func (b *builder) superMethod() {
	in, f := b.in, b.s.frame
	self := b.get(in.D)
	if len(b.site.Cases) == 0 {
		b.abandon()
	}
	b.checkIs(b.get(in.B).p, object.SuperType.Value())
	b.checkIs(b.get(in.C).p, b.site.Expected)
	b.check(b.isSomething(self.p))
	load := &f.Code.Instrs[b.pc+1]
	var try func(cases []Case)
	try = func(cases []Case) {
		if len(cases) == 0 {
			b.s.cold = true
			b.giveUp()
			return
		}
		c := cases[0]
		b.branch(equal(b.classOf(self.p), b.object(c.Holder)), func() {
			b.relyOnClass(c.Holder.Class(), f.Code.Names[load.C])
			b.set(load.A, b.constant(*c.Value))
			b.set(load.A+1, self)
			b.goTo(b.pc + 2)
		}, func() { try(cases[1:]) })
	}
	try(slices.DeleteFunc(b.site.Cases, func(c Case) bool { return c.Holder.Class().IsSubtype(object.TypeType) }))
}
