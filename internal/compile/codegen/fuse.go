package codegen

import (
	"slices"

	bc "github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// A fusion is a call whose first argument, a generator expression, runs as a loop if the callee is
// the expected builtin. The call is laid out as usual, with the cursor in that argument's register.
type fusion struct {
	*unit
	call      *syntax.Call
	generator *plan.Function
	source    *syntax.GeneratorExp
	cursor    int32
	dst       int32
	caller    context
	// callWith leads to the real call, with what the loop left in the cursor's register; end, past it.
	callWith, end label
}

func (u *unit) fusedCall(e *syntax.Call, generator *plan.Function, dst int32, flags uint8) {
	in := u.callee(e, dst, flags)
	f := &fusion{
		unit: u, call: e, generator: generator, source: e.Args[0].(*syntax.GeneratorExp),
		cursor: u.temp(), dst: dst, caller: u.context, callWith: u.newLabel(), end: u.newLabel(),
	}
	u.iterate(f.source.Generators[0].Iter, false, f.cursor)
	u.arguments(e.Args[1:], e.Keywords)
	top, fallback := u.top, u.newLabel()
	u.emit(e, bc.Instr{Op: bc.JumpUnlessBuiltin, X: uint8(generator.Consumer), A: in.B, D: fallback})
	f.consume()
	u.jump(e, f.end)
	u.release(top)

	u.mark(fallback)
	base := u.temps(2)
	u.move(e, base+1, f.cursor)
	u.startGenerator(generator, base, f.cursor, 0)
	u.release(top)
	u.mark(f.callWith)
	u.finishCall(e, in)
	u.mark(f.end)
}

// loop generates the expression's clauses around body, as a generator would run them.
func (f *fusion) loop(body func()) {
	defer f.release(f.top)
	f.enter(f.generator, f.call)
	first, end := f.declare(f.source, f.generator.Scope)
	f.onError(func(caught int32) { f.intrinsic(f.source, bc.StopToRuntimeError, caught, caught) }, f.source)
	f.clauses(f.source.Generators, f.cursor, body)
	f.undeclare(first, end)
	f.context = f.caller
}

// asCaller generates a step of the builtin, whose errors do not pass through the generator.
func (f *fusion) asCaller(step func()) {
	inner := f.context
	f.context = f.caller
	step()
	f.context = inner
}

// each loops with a step of the builtin for each item.
func (f *fusion) each(step func(item int32)) {
	f.loop(func() {
		item := f.operand(f.source.Elt)
		f.asCaller(func() { step(item) })
	})
}

func (f *fusion) consume() {
	at := f.call
	switch consumer := f.generator.Consumer; consumer {
	case bc.ConsumeSum:
		start := f.integer(0)
		if f.top > f.cursor+1 {
			start = f.cursor + 1
		}
		sum := f.temps(2)
		f.emit(at, bc.Instr{Op: bc.SumBegin, A: sum, B: start})
		f.each(func(item int32) { f.emit(at, bc.Instr{Op: bc.SumStep, A: sum, B: item}) })
		f.emit(at, bc.Instr{Op: bc.SumEnd, A: f.dst, B: sum})
	case bc.ConsumeAny, bc.ConsumeAll:
		f.search(consumer == bc.ConsumeAny)
	case bc.ConsumeMin:
		f.extreme(bc.Lt)
	case bc.ConsumeMax:
		f.extreme(bc.Gt)
	case bc.ConsumeList:
		f.move(at, f.dst, f.collect(listOps))
	case bc.ConsumeSet:
		f.move(at, f.dst, f.collect(setOps))
	case bc.ConsumeTuple:
		f.intrinsic(at, bc.ListToTuple, f.dst, f.collect(listOps))
	case bc.ConsumeDict:
		f.move(at, f.dst, f.pairs())
	default: // sorted and join drain their argument before they look at it
		f.move(at, f.cursor, f.collect(listOps))
		f.jump(at, f.callWith)
	}
}

func (f *fusion) collect(ops collectionOps) int32 {
	result := f.temp()
	f.emit(f.call, bc.Instr{Op: ops.build, A: result})
	f.each(func(item int32) { f.emit(f.call, bc.Instr{Op: ops.add, A: result, B: item}) })
	return result
}

// search stops at the first item whose truth is want.
func (f *fusion) search(want bool) {
	found := f.newLabel()
	if isBool(f.source.Elt) {
		f.loop(func() { f.jumpIf(f.source.Elt, want, found) })
	} else {
		f.each(func(item int32) { f.jumpIfTruth(f.call, item, want, found) })
	}
	f.move(f.call, f.dst, f.constant(!want))
	f.jump(f.call, f.end)
	f.mark(found)
	f.move(f.call, f.dst, f.constant(want))
}

// isBool reports whether e gives True or False, so that the builtin's test of it runs no code.
func isBool(e syntax.Expr) bool {
	compare, ok := e.(*syntax.Compare)
	return ok && len(compare.Ops) == 1 && comparison(compare.Ops[0]) >= bc.Is
}

// extreme keeps the first item that no later one beats. With none, the builtin is given an empty
// tuple, and so returns its default or raises its own error.
func (f *fusion) extreme(beats bc.Comparison) {
	at, best, empty := f.call, f.temp(), f.newLabel()
	bestKey := best
	keyword := slices.IndexFunc(at.Keywords, func(k *syntax.Keyword) bool { return k.Name == "key" })
	if keyword >= 0 {
		bestKey = f.temp()
		f.move(at, bestKey, f.none())
	}
	f.emit(at, bc.Instr{Op: bc.Clear, A: best})
	f.each(func(item int32) {
		key, take, next := item, f.newLabel(), f.newLabel()
		if !bc.IsConst(item) && f.named[item] && !f.isLoopVariable(f.source.Elt) { // a key or comparison may rebind it
			item = f.push(hold(at, item))
			key = item
		}
		if keyword >= 0 {
			key = f.applyKey(keyword, item)
		}
		f.emit(at, bc.Instr{Op: bc.JumpIfUnbound, A: best, D: take})
		f.jumpIfCompare(at, key, beats, bestKey, false, next)
		f.mark(take)
		if f.move(at, best, item); keyword >= 0 {
			f.move(at, bestKey, key)
		}
		f.mark(next)
	})
	f.emit(at, bc.Instr{Op: bc.JumpIfUnbound, A: best, D: empty})
	f.move(at, f.dst, best)
	f.jump(at, f.end)
	f.mark(empty)
	f.move(at, f.cursor, f.constant(bc.Tuple{}))
	f.jump(at, f.callWith)
}

func (f *fusion) isLoopVariable(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	return ok && f.generator.Scope.Lookup(name.ID).Access == scope.Local
}

// applyKey pushes what the key function, the call's keyword argument i, makes of item.
func (f *fusion) applyKey(i int, item int32) int32 {
	at, function, key, done := f.call, f.cursor+1+int32(i), f.temps(2), f.newLabel()
	if _, isLambda := at.Keywords[i].Value.(*syntax.Lambda); !isLambda {
		f.move(at, key, item)
		f.jumpIfCompare(at, function, bc.Is, f.none(), true, done)
	}
	f.move(at, key, function)
	f.move(at, key+1, item)
	f.plainCall(at, key, key, 1)
	f.mark(done)
	return key
}

func (f *fusion) pairs() int32 {
	at, dict := f.call, f.temp()
	f.emit(at, bc.Instr{Op: bc.BuildDict, A: dict})
	if pair, ok := f.source.Elt.(*syntax.Tuple); ok && len(pair.Elts) == 2 && plainRun(pair.Elts) == 2 {
		f.loop(func() {
			key, value := f.operand(pair.Elts[0], pair.Elts[1]), f.operand(pair.Elts[1])
			f.asCaller(func() { f.emit(at, bc.Instr{Op: bc.DictSet, A: dict, B: key, C: value}) })
		})
		return dict
	}
	pair, index := f.temp(), f.temp()
	f.move(at, index, f.integer(0))
	f.each(func(item int32) {
		f.move(at, pair, item)
		f.intrinsic(at, bc.DictAddPair, discard, dict, pair, index)
		f.emit(at, bc.Instr{Op: bc.Binary, X: uint8(bc.Add), A: index, B: index, C: f.integer(1)})
	})
	return dict
}
