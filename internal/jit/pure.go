package jit

import (
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file inlines the special methods that the interpreter calls from Go, such as __eq__ and __len__. No frame can
// stand for the Go code in between, so theirs is never pushed. Instead they must have no effect: any exit inside
// one goes back to the instruction that called it, and so does any path that comes to an effect.

// pureCall is such a call. Its Frame serves no other.
type pureCall struct {
	result object.Kind // what the method must give; KindOther is anything but NotImplemented
	then   func(value) // finishes the calling instruction
}

// pureMethod returns the special method of the one class that an instance has been seen to have, if it is written in Python.
func (site *Site) pureMethod(which object.Special) object.Value {
	if site.ManyTargets || site.Target.IsNothing() || site.Target.Kind() != object.KindType || site.Failures >= TooManyFailures {
		return object.Nothing
	}
	if method := site.Target.Class().Special(which); !method.IsNothing() && method.Kind() == object.KindFunction {
		return method
	}
	return object.Nothing
}

// callPure inlines a pureMethod of the instance args[0].
func (b *builder) callPure(which object.Special, result object.Kind, then func(value), args ...value) {
	cls := b.checkClass(args[0].p)
	fn := b.special(cls, which)
	callee := b.functionOf(cls.Special(which).Function().Proto)
	if b.careful || !callee.mayBePure() || !b.mayInline(callee, 0) {
		b.abandon()
	}
	b.enterPure(Frame{Function: callee}, fn, result, then, args...)
}

func (fn *Function) mayBePure() bool {
	return len(fn.shape().loops) == 0 && fn.Code.Flags&(bytecode.Resumable|bytecode.Forwards) == 0
}

// enterPure inlines fn, which is a function of the callee that child names.
func (b *builder) enterPure(child Frame, fn value, result object.Kind, then func(value), args ...value) {
	registers := b.bindArguments(fn.p, child.Function, arguments{values: args})
	child.Base, child.pure, child.restart = b.above(), &pureCall{result, then}, b.newExit(WrongGuess)
	f := b.child(child)
	b.spend(false)
	b.enter(f, nil, b.boxObject(fn.p), registers)
	b.unit.Inlined = append(b.unit.Inlined, f)
	b.goTo(0)
}

// restartExit returns an exit like the one to the outermost pure call, with its own Values.
func (b *builder) restartExit(cause Cause) *graph.Exit {
	restart := b.s.frame.restart
	if cause != Forced {
		return restart
	}
	forced := *restart.State.(*Exit)
	forced.Cause = Forced
	return &graph.Exit{Values: slices.Clone(restart.Values), State: &forced}
}

// beforeEffect ends a path that is inside a pure call.
func (b *builder) beforeEffect() {
	if b.s.frame.restart != nil {
		b.quit(WrongGuess)
		panic(abandoned{})
	}
}

// returnFromPure ends the frame of a pure call.
func (b *builder) returnFromPure(v value) {
	f := b.s.frame
	if f.pure.result == object.KindOther {
		b.checkImplemented(v.p)
	} else {
		b.check(b.is(v.p, f.pure.result))
	}
	b.leave()
	pc, in, site, source := b.pc, b.in, b.site, b.Source
	defer func() { b.pc, b.in, b.site, b.Source = pc, in, site, source }() // other paths may still be at the Return
	b.locate(f.Parent, f.CallPC)
	slow := len(b.slow)
	b.path(func() { f.pure.then(value{b.s.resolve(v.p), v.w}) })
	for _, b.s = range b.slow[slow:] { // what has given up is in the caller now, and this is not its instruction's turn
		b.quit(WrongGuess)
	}
	b.slow = b.slow[:slow]
}

// testPure is callPure for a method whose bool or length is a condition.
func (b *builder) testPure(which object.Special, then func(condition), args ...value) {
	test := func(v value) { then(notEqual(b.asWord(v.w), b.int(0))) }
	if which == object.Len {
		b.callPureLen(test, args[0])
	} else {
		b.callPure(which, object.KindBool, test, args...)
	}
}

func (b *builder) callPureLen(then func(value), v value) {
	b.callPure(object.Len, object.KindInt, func(n value) {
		b.guard(condition{graph.GreaterOrEqual, b.asWord(n.w), b.int(0)})
		then(n)
	}, v)
}

// compareInstance is a rich comparison whose left operand has a method that is sure to be asked first. For != it gives ==.
func (b *builder) compareInstance(op bytecode.Comparison, x, y value, then func(condition)) {
	cls := b.checkClass(x.p)
	if op == bytecode.Ne {
		if op = bytecode.Eq; cls.Special(object.Ne) != object.ObjectType.Special(object.Ne) {
			b.abandon()
		}
		b.relyOnClass(cls, object.Ne.String())
	}
	b.byKind(y.p, b.site.Kinds[1], plainOperands, func(kind object.Kind) {
		if kind == object.KindInstance {
			b.check(equal(b.classOf(y.p), b.object(cls.Value())))
		}
		b.testPure(object.Lt+object.Special(op), then, x, y)
	})
}

// plainOperands has the kinds whose reflected methods never come first, unless they are of another class of instance.
var plainOperands = numbers | kinds(object.KindNone, object.KindStr, object.KindTuple, object.KindInstance)

// comparesInPython reports whether the site's left operands are instances with a pureMethod for op.
func (site *Site) comparesInPython(op bytecode.Comparison) bool {
	if op == bytecode.Ne {
		op = bytecode.Eq
	}
	return op < bytecode.Is && site.Kinds[0] == kinds(object.KindInstance) && !site.pureMethod(object.Lt+object.Special(op)).IsNothing()
}
