package jit

import (
	"slices"
	"unsafe"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file calls Python functions and classes, inlined or not, and returns from them.

// arguments are those of a call. The last of the values have the names.
type arguments struct {
	values []value
	names  []*object.Str
	slot   int32 // where they all lie in order, or 0
	// inPlace says that the function is in the slot before, and that all from there up is the callee's.
	inPlace bool
}

func (args arguments) after(first value) arguments {
	return arguments{values: append([]value{first}, args.values...), names: args.names}
}

func (b *builder) call() {
	switch in := b.in; in.Op {
	case bytecode.CallForward:
		b.forward()
	case bytecode.Call:
		b.callRegister(in.B, in.C)
	default:
		withSelf, without := func() { b.callRegister(in.B, in.C+1) }, func() { b.callRegister(in.B+1, in.C) }
		hasSelf := b.isSomething(b.get(in.B).p)
		if _, _, known := b.decide(hasSelf); !known && b.site.Pairs == WithSelf {
			b.check(hasSelf)
		} else if !known && b.site.Pairs == WithoutSelf {
			b.check(hasSelf.not())
		}
		b.branch(hasSelf, withSelf, without)
	}
}

func (b *builder) callRegister(reg, count int32) {
	f := b.s.frame
	args := arguments{values: b.getRun(reg+1, count), slot: f.Base + reg + 1, inPlace: true}
	if b.in.D != bytecode.None {
		args.names = f.Keywords[b.in.D]
	}
	b.callAny(reg, args)
}

// forward is a CallForward in a frame that is inlined, and so knows what it was given.
func (b *builder) forward() {
	f, in := b.s.frame, b.in
	if f.depth == 0 {
		b.abandon()
	}
	first, end, names := f.Extra, f.Extra+f.Count, f.ExtraNames
	if in.X&bytecode.ForwardArgs == 0 {
		first = end - int32(len(names))
	}
	if in.X&bytecode.ForwardKeywords == 0 {
		end, names = end-int32(len(names)), nil
	}
	args := arguments{values: b.getRun(in.B+1, in.C), names: names}
	for i := first; i < end; i++ {
		args.values = append(args.values, b.slotValue(i))
	}
	if in.C == 0 {
		args.slot = first
	}
	b.callAny(in.B, args)
}

func (b *builder) callAny(reg int32, args arguments) {
	fn, to := b.get(reg), Destination{Result: b.in.A, Use: b.site.Use}
	callable := kinds(object.KindFunction, object.KindBuiltin, object.KindNativeMethod, object.KindBoundMethod, object.KindType, object.KindInstance)
	b.byKind(fn.p, b.site.Kinds[0], callable, func(kind object.Kind) {
		switch b.dropWord(reg); kind {
		case object.KindFunction:
			b.callFunction(b.boxObject(fn.p), args, to, nil)
		case object.KindBoundMethod:
			inner := b.loadPointer(fn.p, object.BoundFuncOffset, settled)
			if len(b.site.Callees) == 0 && !isConst(inner) {
				b.abandon()
			}
			b.check(b.is(inner, object.KindFunction))
			b.callFunction(b.boxObject(inner), args.after(b.loadValue(fn.p, object.BoundSelfOffset, settled)), to, nil)
		case object.KindInstance:
			b.callFunction(b.special(b.checkClass(fn.p), object.CallSelf), args.after(fn), to, nil)
		default:
			if b.site.ManyTargets || b.site.Target.IsNothing() || b.site.Target.Kind() != kind {
				b.abandon()
			}
			if kind == object.KindType && b.site.Target.Class().Flags&object.Heap != 0 {
				b.construct(fn.p, args)
			} else {
				b.callNative(fn.p, args)
			}
		}
	})
}

func (b *builder) construct(callee node, args arguments) {
	cls, init := b.site.Target.Class(), b.site.Init
	if init.IsNothing() || init.Kind() != object.KindFunction && len(args.values) > 0 {
		b.abandon()
	}
	b.checkIs(callee, cls.Value())
	b.check(equal(b.loadWord(b.object(cls.Value()), object.TypeFlagsOffset, 2, settled), b.int(int64(cls.Flags))))
	b.relyOnClass(cls, object.Init.String())
	b.relyOnClass(cls.Type(), object.CallSelf.String())
	form, shape := cls.InstanceForm()
	self := b.newObject(form, cls, object.KindInstance)
	b.store(self, object.RoomOffset, 1, b.int(int64(form.Trailing)), settled)
	if b.store(self, object.ShapeOffset, 8, b.shape(cls, shape), shapes); form.Trailing > 0 {
		b.store(self, object.SlotsOffset, 8, b.plus(self, form.Head.Size()), settled)
	}
	if init.Kind() != object.KindFunction {
		b.spend(false)
		b.finish(b.boxObject(self))
		return
	}
	b.callFunction(b.constant(init), args.after(b.boxObject(self)), Destination{Result: b.in.A, Kind: ToConstructor}, self)
}

// byProto goes on with each of the site's Callees, and calls otherwise for any other if there have been many.
func (b *builder) byProto(fn node, then func(*object.Proto), otherwise func()) {
	proto := b.loadPointer(fn, object.ProtoOffset, fixed)
	var try func(callees []*object.Proto)
	try = func(callees []*object.Proto) {
		if len(callees) == 0 {
			otherwise()
			return
		}
		matches := equal(proto, b.object(callees[0].Value()))
		if len(callees) == 1 && !b.site.ManyCallees {
			b.check(matches)
			then(callees[0])
			return
		}
		b.branch(matches, func() { then(callees[0]) }, func() { try(callees[1:]) })
	}
	switch {
	case isConst(proto):
		then((*object.Proto)(b.pointers[proto]))
	case b.site.ManyCallees:
		otherwise()
	default:
		try(b.site.Callees)
	}
}

func (b *builder) callFunction(fn value, args arguments, to Destination, owner node) {
	b.byProto(fn.p, func(p *object.Proto) { b.callKnown(fn, b.functionOf(p), args, to, owner) }, func() { b.callUnknown(fn, args, to) })
}

// functionOf returns what is known of p, unless nothing is.
func (b *builder) functionOf(p *object.Proto) *Function {
	fn := b.machine.interpreter.Function(p)
	if fn == nil {
		b.abandon()
	}
	b.object(p.Value())
	fn.shape()
	return fn
}

// The most instructions of a function that is inlined unless it is seldom called, of one that has a loop, and of one
// that is called all the time.
const smallCallee, loopingCallee, largestCallee = 10, 50, 120

// share returns about how often the current instruction enters any one of its callees.
func (b *builder) share() float32 {
	return b.s.frame.share * min(b.site.Share, 1) / float32(max(len(b.site.Callees), 1))
}

// mayInline decides whether to inline fn here, where it may already be so many times.
func (b *builder) mayInline(fn *Function, times int) bool {
	f, size := b.s.frame, len(fn.Code.Instrs)
	for outer := f; outer != nil; outer = outer.Parent {
		if outer.Function == fn {
			times--
		}
	}
	switch {
	case !fn.outline.inlinable || b.request.NoInlining || times < 0 || f.depth >= MaxDepth-1 || b.s.cold || b.work > maxWork/2:
		return false
	case size <= smallCallee && b.share() < 0.01 || size > loopingCallee && len(fn.outline.loops) > 0:
		return false
	case size > smallCallee && float32(size) > largestCallee*min(3*b.share(), 1)*(1-float32(b.work)/maxInlineWork):
		return false
	}
	for pc, in := range fn.Code.Instrs {
		if (in.Op == bytecode.Return || in.Op == bytecode.Yield || in.Op == bytecode.Start) && b.machine.interpreter.Site(fn, pc).Failures >= TooManyFailures {
			return false
		}
	}
	b.premature = b.premature || fn.Fresh
	return !fn.Fresh
}

func (b *builder) callKnown(fn value, callee *Function, args arguments, to Destination, owner node) {
	code := callee.Code
	child := Frame{Function: callee, Base: b.above(), To: to}
	var registers []value
	if code.Flags&bytecode.Forwards != 0 {
		if len(code.Params) != 2 || code.Positional+code.KeywordOnly != 0 || args.slot == 0 {
			b.abandon()
		}
		registers = []value{b.nothing(), b.nothing()}
		child.Extra, child.Count, child.ExtraNames = args.slot, int32(len(args.values)), args.names
	} else if registers = b.bindArguments(fn.p, callee, args); args.inPlace {
		child.Base = args.slot
	}
	switch delegates := b.delegatesTo(callee, to); {
	case delegates && b.mayInlineDelegate(callee):
		b.inlineDelegate(child, b.pc+1, fn, registers)
	case !delegates && !callee.Watched && b.mayInline(callee, 1):
		child.To.Use = 0
		b.spend(false)
		b.enter(b.child(child), owner, fn, registers)
		b.unit.Inlined = append(b.unit.Inlined, b.s.frame)
		b.goTo(0)
	default:
		b.afterCall(b.callOut(child, b.pc, owner, fn, registers), to)
	}
}

// callOut pushes a frame for the instruction pc, and goes to its function. It returns the continuation.
func (b *builder) callOut(child Frame, pc int, owner node, fn value, registers []value) (address node) {
	b.spend(true)
	b.pushAll()
	b.enter(b.childAt(child, pc), owner, fn, registers)
	address = b.continuation()
	b.push(b.s.frame, address)
	b.flushAll()
	after := b.s.clone()
	b.transfer(b.object(child.Value()), child.Base)
	b.s = after
	b.s.pushed--
	b.leave()
	return address
}

// callUnknown calls any function that simply takes the arguments where they are.
func (b *builder) callUnknown(fn value, args arguments, to Destination) {
	if !args.inPlace || len(args.names) > 0 {
		b.abandon()
	}
	l, f := b.Layout, b.s.frame
	proto := b.loadPointer(fn.p, object.ProtoOffset, fixed)
	b.check(equal(b.loadWord(proto, l.Arity, 4, settled), b.int(int64(len(args.values)))))
	b.expectRoom(proto, args.slot)
	b.need(f.depth+1, 1)
	b.spend(true)
	b.pushAll()
	b.flushAll()
	address := b.continuation()
	b.pushRecord(f, b.pc, address, args.slot, proto, to)
	after := b.s.clone()
	b.transfer(proto, args.slot)
	b.s = after
	b.afterCall(address, to)
}

func (b *builder) afterCall(address node, to Destination) {
	b.resume(address)
	switch b.forgetChanged(); {
	case to.Use >= b.Layout.Delegate:
		b.arriveFromDelegate(b.pc + 1)
	case to.Use != 0:
		b.arriveAt([]int{b.pc + 1})
	default:
		b.next()
	}
}

// bindArguments returns the parameters of fn, which is a function of callee.
func (b *builder) bindArguments(fn node, callee *Function, args arguments) []value {
	code, positional := callee.Code, args.values[:len(args.values)-len(args.names)]
	named, filled := code.Positional+code.KeywordOnly, min(len(positional), code.Positional)
	if filled < len(positional) && code.Flags&bytecode.VarArgs == 0 {
		b.abandon()
	}
	params := make([]value, len(code.Params))
	copy(params, positional[:filled])
	var options []value // names and values in turn
	for i, name := range args.names {
		switch at, v := slices.Index(callee.Params[:named], name), args.values[len(positional)+i]; {
		case at >= code.PosOnly && params[at].p == nil:
			params[at] = v
		case at < code.PosOnly && code.Flags&bytecode.VarKeywords != 0:
			options = append(options, b.constant(name.Value()), v)
		default:
			b.abandon()
		}
	}
	for i := filled; i < named; i++ {
		if params[i].p == nil && i < code.Positional {
			params[i] = b.defaultOf(fn, callee, code.Positional-i)
		} else if params[i].p == nil {
			params[i] = b.keywordDefaultOf(fn, callee.Params[i])
		}
	}
	if code.Flags&bytecode.VarKeywords != 0 {
		params[len(params)-1] = b.newDict(options)
	}
	if code.Flags&bytecode.VarArgs != 0 {
		params[named] = b.newTuple(positional[filled:])
	}
	return params
}

// defaultOf returns the default of the positional parameter that is so many from the end.
func (b *builder) defaultOf(fn node, callee *Function, fromEnd int) value {
	extra := b.loadPointer(fn, object.FuncExtraOffset, settled)
	hasExtra := b.site.HasExtra
	if p := b.s.resolve(fn); isConst(p) {
		hasExtra = b.known(p).Function().PeekExtra() != nil
	}
	if hasExtra {
		b.check(notEqual(extra, b.null()))
		extra = b.loadPointer(extra, object.DefaultsOffset, settled)
	}
	if fromEnd <= len(callee.Defaults) {
		b.check(equal(extra, b.null()))
		return b.constant(callee.Defaults[len(callee.Defaults)-fromEnd])
	}
	if !hasExtra {
		b.abandon()
	}
	b.check(notEqual(extra, b.null()))
	b.check(b.is(extra, object.KindTuple))
	at := b.index(b.boxInt(b.int(int64(-fromEnd))), b.length(extra, object.KindTuple))
	return b.loadValue(b.itemAddress(extra, object.KindTuple, at))
}

// keywordDefaultOf returns the default of a keyword-only parameter.
func (b *builder) keywordDefaultOf(fn node, name *object.Str) value {
	const offset = int64(unsafe.Offsetof(object.FuncExtra{}.KwDefaults))
	extra := b.loadPointer(fn, object.FuncExtraOffset, settled)
	b.check(notEqual(extra, b.null()))
	defaults := b.loadPointer(extra, offset, settled)
	b.check(notEqual(defaults, b.null()))
	return b.help(getItemHelper, b.boxObject(defaults), b.constant(name.Value()), b.nothing())
}

// giveResult ends the current frame.
func (b *builder) giveResult(v value) {
	f := b.s.frame
	if f.depth == 0 && b.site.Destinations&(finishingKinds|1<<Linked) != 0 {
		b.branch(condition{graph.SomeBits, b.exitKind(b.frame()), b.int(Resumed)}, func() { b.returnResumed(v) }, func() { b.returnFromUnit(v) })
		return
	}
	if f.depth == 0 {
		b.returnFromUnit(v)
		return
	}
	if f.pure != nil {
		b.returnFromPure(v)
		return
	}
	switch f.To.Kind {
	case ToConstructor:
		b.check(b.is(v.p, object.KindNone))
	case ToOperator:
		b.checkImplemented(v.p)
	case Resumed | ToSender:
		b.quit(Accounted)
		return
	}
	b.popTo(f.depth - 1)
	switch owner := b.s.owners[f.depth]; f.To.Kind {
	case ToConstructor:
		v = b.boxObject(owner)
	case Resumed | ToLoop:
		b.finishGenerator(owner)
	}
	b.leave()
	if f.To.Kind != ToNowhere && f.To.Kind != Resumed|ToLoop {
		b.set(f.To.Result, v)
	}
	b.s.warm = f.To.Kind != Resumed|ToLoop
	b.goTo(f.CallPC + 1)
}

func (b *builder) checkImplemented(p node) {
	if kind, ok := b.kindOf(p); !ok || kind == object.KindOther {
		b.check(notEqual(p, b.object(object.NotImplemented)))
	}
}

func (b *builder) returnFromUnit(v value) {
	const supported = 1<<ToCaller | 1<<ToGo | 1<<ToConstructor | 1<<ToOperator | 1<<ToNowhere
	l := b.Layout
	b.careful = b.careful || len(b.s.frame.outline.lends) > 0 // the frame will have loans to give back
	b.byDestination(b.site.Destinations&(1<<Delegated-1), supported, func(kind int64) {
		v := v
		switch kind {
		case ToGo:
			b.returnToGo(v)
			return
		case ToNowhere:
			b.returnNothing()
			return
		case ToConstructor:
			b.check(b.is(v.p, object.KindNone))
			v = b.boxObject(b.loadPointer(b.frame(), l.Self, unknowable))
		case ToOperator:
			b.checkImplemented(v.p)
		case ToCaller:
			if b.site.Destinations>>Unpacked&1 != 0 && isVirtual(b.s.resolve(v.p)) && b.isKnown(v.p, object.KindTuple) {
				b.returnItems(v)
				return
			}
		}
		b.returnTo(v, b.int(l.Instr))
	})
}

// returnItems returns a virtual tuple. If the caller's next instruction unpacks as many items, it does that too.
func (b *builder) returnItems(tuple value) {
	l, record, count := b.Layout, b.frame(), b.length(tuple.p, object.KindTuple)
	whole := func() {
		b.s.cold = true
		b.returnTo(tuple, b.int(l.Instr))
	}
	b.branch(equal(b.loadWord(record, l.Destination+5, 1, unknowable), b.int(int64(l.Unpacks))), func() {
		caller := b.loadPointer(record, l.Prev, settled)
		unpack := b.plus(b.loadPointer(caller, l.PC, unknowable), l.Instr)
		b.branch(equal(b.loadWord(unpack, l.InstrC, 4, unknowable), count), func() {
			values := make([]value, count.Aux)
			for i := range values {
				values[i] = b.loadValue(b.itemAddress(tuple.p, object.KindTuple, b.int(int64(i))))
			}
			registers := b.loadPointer(caller, l.Registers, unknowable)
			b.storeValues(b.op(graph.Add, registers, b.loadWord(unpack, l.InstrA, 4, unknowable)), 0, unknowable, values...)
			b.setFrame(caller)
			b.resumeCaller(caller, registers, b.int(2*l.Instr))
		}, whole)
	}, whole)
}
