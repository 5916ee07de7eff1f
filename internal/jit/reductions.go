package jit

import (
	"slices"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit/graph"
	"github.com/coil/coil/internal/object"
)

// This file inlines a call-back into the builtin that reduces a list or a tuple with it:
//
//	min(items, key=f)    max(items, key=f)    sum(map(f, items))    min(map(f, items))    max(map(f, items))
//
// The call-back gives numbers and is a pure call (see pure.go), so an exit on any turn has the interpreter begin again.

// reduction is such a use of a builtin.
type reduction struct {
	builtin object.Value
	mapped  bool        // the instruction calls map, and the next one the builtin
	result  object.Kind // of the call-back
}

// reductionAt returns the reduction that a call begins, if it does.
func (e *estimator) reductionAt(fn *Function, pc int, site *Site) (r reduction, ok bool) {
	in, name := &fn.Code.Instrs[pc], site.nativeName()
	if in.Op != bytecode.Call || in.C != 2 || len(site.Callees) != 1 || site.ManyCallees || site.Failures > 0 {
		return r, false
	}
	items := site.Kinds[1]
	if r.builtin, r.mapped = site.Target, name == "builtins.map"; r.mapped {
		next, consumer := &fn.Code.Instrs[pc+1], e.interpreter.Site(fn, pc+1)
		if in.D != bytecode.None || next.Op != bytecode.Call || next.B != in.A-1 || next.C != 1 || next.D != bytecode.None {
			return r, false
		}
		r.builtin, name, items = consumer.Target, consumer.nativeName(), site.Kinds[2]
	} else if in.D == bytecode.None || !slices.Equal(fn.Code.Keywords[in.D], []string{"key"}) {
		return r, false
	}
	isSum := name == "builtins.sum" && r.mapped
	if items&^sequences != 0 || !isSum && name != "builtins.min" && name != "builtins.max" {
		return r, false
	}
	switch results := e.resultsIfPure(site.Callees[0]); {
	case results == kinds(object.KindInt):
		r.result = object.KindInt
	case results == kinds(object.KindBool):
		r.result = object.KindBool
	case results == kinds(object.KindFloat) && !isSum:
		r.result = object.KindFloat
	}
	return r, r.result != object.KindOther
}

// resultsIfPure returns the kinds that a function has returned, unless it plainly has effects or needs the interpreter.
func (e *estimator) resultsIfPure(p *object.Proto) (results KindSet) {
	fn := e.interpreter.Function(p)
	if fn == nil || !fn.mayBePure() || len(fn.Code.Instrs) > loopingCallee || len(e.callers) > deepestEstimate || slices.Contains(e.callers, fn) {
		return 0
	}
	e.callers = append(e.callers, fn)
	defer func() { e.callers = e.callers[:len(e.callers)-1] }()
	for pc, in := range fn.Code.Instrs {
		switch site := e.interpreter.Site(fn, pc); in.Op {
		case bytecode.Return:
			results |= site.Kinds[0]
		case bytecode.StoreAttr, bytecode.StoreItem, bytecode.StoreGlobal, bytecode.StoreShared:
			return 0
		default:
			if !site.Awaited && e.gainOf(fn, pc, &site) < -simpleGain {
				return 0
			}
		}
	}
	return results
}

// reduce translates a call with those two arguments, which begins r.
func (b *builder) reduce(r reduction, args []value) {
	items, callback, seen, last := args[0], args[1], b.site.Kinds[1], b.pc
	if r.mapped {
		items, callback, seen, last = args[1], args[0], b.site.Kinds[2], b.pc+1
		b.checkIs(b.get(b.in.A-1).p, r.builtin)
	}
	callee := b.functionOf(b.site.Callees[0])
	b.check(b.is(callback.p, object.KindFunction))
	b.checkIs(b.loadPointer(callback.p, object.ProtoOffset, fixed), callee.Value())
	if !b.mayInline(callee, 0) {
		b.abandon()
	}
	finish := func(v value) {
		b.set(b.s.frame.Code.Instrs[last].A, v)
		b.goTo(last + 1)
	}
	b.byKind(items.p, seen, sequences, func(kind object.Kind) {
		sequence := b.real(items.p)
		child := Frame{Function: callee, frozen: int32(b.Size())}
		itemAt := func(i node) value { return b.loadValue(b.itemAddress(sequence, kind, i)) }
		length, beats := b.length(sequence, kind), extremeOf(r.builtin)
		if r.builtin.Builtin().Name == "sum" {
			b.countTo(length, 1, func(i node, total []node, again func(...node)) {
				b.enterPure(child, callback, r.result, func(v value) { again(b.checked(graph.Add, total[0], b.asWord(v.w))) }, itemAt(i))
			}, func(total []node) { finish(b.boxInt(total[0])) })
			return
		}
		b.check(notEqual(length, b.int(0)))
		b.countTo(length, 2, func(i node, best []node, again func(...node)) { // its key and its position
			b.enterPure(child, callback, r.result, func(v value) {
				better := b.order(beats, number{r.result, v.w}, number{r.result, best[0]})
				wins := notEqual(b.op(graph.Or, b.flag(equal(i, b.int(0))), b.flag(better)), b.int(0))
				again(b.choose(wins, b.asWord(v.w), best[0]), b.choose(wins, i, best[1]))
			}, itemAt(i))
		}, func(best []node) {
			if r.mapped {
				finish(b.box(number{r.result, best[0]}))
			} else {
				finish(itemAt(best[1]))
			}
		})
	})
}

// countTo makes a loop within the current instruction, with so many words that begin as 0. A turn must have no effect,
// so that all that is known before the loop is known at its head. Each path of a turn ends by again.
func (b *builder) countTo(count node, words int, turn func(i node, carried []node, again func(...node)), done func(carried []node)) {
	head := b.NewBlock()
	for range 1 + words {
		param := b.NewNode(graph.Param, graph.Word)
		param.Block, head.Params = head, append(head.Params, param)
	}
	i, carried := head.Params[0], slices.Clone(head.Params[1:])
	jump := func(args []node) {
		b.emit(graph.Jump, graph.Word)
		b.s.block.Args = args
		b.s.block.Link(head)
	}
	jump(slices.Repeat([]node{b.int(0)}, 1+words))
	b.s.block, b.s.placed = head, false
	b.branch(below(i, count), func() {
		b.spend(true)
		turn(i, carried, func(next ...node) {
			jump(append([]node{b.op(graph.Add, i, b.int(1))}, next...))
			b.s = nil
		})
	}, func() { done(carried) })
}
