package jit

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// This file guesses what a unit would gain and cost, from the feedback alone. Most real code is calls of builtins and
// work on dicts and strs, for which machine code only adds the way out and back, so it must be told cheaply.

// These are nanoseconds, roughly, beside the interpreter.
const (
	simpleGain = 1     // of a move, a jump or a global
	workGain   = 2     // of arithmetic, an attribute or an item
	callGain   = 6     // of a call or a resumption that stays in machine code
	objectGain = 4     // of an object, which may not be allocated at all
	linkGain   = 12    // of making or finishing a link of a chain
	stepLoss   = 6     // of going to the interpreter and back
	buildCost  = 14000 // of compiling an instruction
	unitCost   = 60000
)

const (
	deepestEstimate = 6 // calls
	usualItems      = 4 // that a builtin calls back for
)

// Estimate returns how often the instruction pc must be reached for a unit there to pay for itself, or 0 if it never would.
// Its frame holds tracked objects, or not, and it is mostly reached from machine code, or not.
func Estimate(interpreter Interpreter, fn *Function, pc int, holds, fromMachine bool) int {
	e := estimator{interpreter: interpreter}
	first, last, in, gain := 0, len(fn.Code.Instrs)-1, &fn.Code.Instrs[pc], float32(0)
	switch {
	case in.Op == bytecode.Loop || in.Op == bytecode.ForNext:
		first, last = int(in.D), pc-1
		site := interpreter.Site(fn, pc)
		gain = e.gainOf(fn, pc, &site) - 2*stepLoss/max(site.Share, 1)
	case fromMachine:
		gain = 2 * stepLoss
	case !e.onlyCalledFromGo(fn):
		gain = -stepLoss
	}
	suspends := func(in bytecode.Instr) bool { return in.Op == bytecode.Yield || in.Op == bytecode.YieldFrom }
	if gain += e.gain(fn, first, last); gain < 1 || holds && slices.ContainsFunc(fn.Code.Instrs[first:last+1], suspends) {
		return 0
	}
	return 1 + int((unitCost+buildCost*e.size)/gain)
}

type estimator struct {
	interpreter Interpreter
	size        float32
	callers     []*Function
}

func (e *estimator) onlyCalledFromGo(fn *Function) bool {
	last := len(fn.Code.Instrs) - 1
	return fn.Code.Instrs[last].Op == bytecode.Return && e.interpreter.Site(fn, last).Destinations == 1<<ToGo
}

// gain returns that of a function, or of one turn of a loop's body.
func (e *estimator) gain(fn *Function, first, last int) (total float32) {
	e.callers = append(e.callers, fn)
	// What is not sampled is taken to run as often as the next instruction that is.
	share := float32(1)
	for pc := last; pc >= first; pc-- {
		site, in := e.interpreter.Site(fn, pc), &fn.Code.Instrs[pc]
		switch {
		case (in.Op == bytecode.Loop || in.Op == bytecode.ForNext) && int(in.D) >= first:
			if site.Share > 0 {
				total += site.Share * (e.gainOf(fn, pc, &site) + e.gain(fn, int(in.D), pc-1))
			}
			if site.HasUnit { // which is entered and left each time
				total += 2 * stepLoss
			}
			pc = int(in.D)
			continue
		case site.Sampled:
			share = site.Share
		case Samples(in.Op) && in.Op != bytecode.Unpack || in.Op == bytecode.Reraise:
			share = 0
		}
		if share > 0 {
			e.size++
			total += share * e.gainOf(fn, pc, &site)
		}
	}
	e.callers = e.callers[:len(e.callers)-1]
	return total
}

func (e *estimator) gainOf(fn *Function, pc int, site *Site) float32 {
	in, first, second := &fn.Code.Instrs[pc], site.Kinds[0], site.Kinds[1]
	within := func(seen KindSet, inPlace, helped KindSet) float32 {
		switch {
		case seen&^inPlace == 0:
			return workGain
		case seen&^(inPlace|helped) == 0:
			return 0
		}
		return -stepLoss
	}
	text, dict, instance := kinds(object.KindStr), kinds(object.KindDict), kinds(object.KindInstance)
	switch {
	case site.Failures < TooManyFailures:
	case in.Op == bytecode.Yield || in.Op == bytecode.Return || in.Op == bytecode.Start:
		return -2 * stepLoss
	default:
		return -stepLoss / 2
	}
	switch in.Op {
	case bytecode.Binary, bytecode.InPlace, bytecode.Unary, bytecode.SumStep:
		if in.Op == bytecode.Unary && (bytecode.UnaryOperator(in.X) == bytecode.Not || first == instance) {
			return workGain
		}
		if first.Has(object.KindInstance) {
			return e.gainOfMethod(site, object.Forward(bytecode.Operator(in.X)))
		}
		if first == kinds(object.KindList) && isRepetition(in, site) {
			return objectGain
		}
		return within(first|second, numbers, text)
	case bytecode.Compare, bytecode.JumpIfCompare, bytecode.JumpUnless:
		switch op := bytecode.Comparison(in.X); {
		case site.comparesInPython(op):
			return 3 * callGain
		case op >= bytecode.Within:
			return min(within(first, 0, plainKeys), within(second, 0, text|dict|kinds(object.KindTuple, object.KindSet, object.KindFrozenSet)))
		case op >= bytecode.Is:
			return simpleGain
		case op == bytecode.Eq || op == bytecode.Ne:
			return within(first|second, numbers|text|kinds(object.KindNone), instance)
		}
		return within(first|second, numbers, 0)
	case bytecode.JumpIfTrue, bytecode.JumpIfFalse:
		if site.lacks(object.AlwaysTrue) && site.pureMethod(object.Truth).IsNothing() && site.pureMethod(object.Len).IsNothing() {
			return -stepLoss
		}
		return within(first, ^kinds(object.KindBytes, object.KindBigInt), 0)
	case bytecode.LoadItem, bytecode.StoreItem:
		if first.Has(object.KindOther) && (site.isOnly(object.ByteArrayType) || site.isSequence() || site.isDict()) {
			return workGain
		}
		if first == instance && in.Op == bytecode.LoadItem {
			return e.gainOfMethod(site, object.GetItem)
		} else if first == instance {
			return e.gainOfMethod(site, object.SetItem)
		}
		if first == dict && second&^kinds(object.KindInt, object.KindStr) != 0 {
			return -simpleGain
		}
		return min(within(first, sequences|text|dict|kinds(object.KindBytes), 0), within(second, plainKeys, 0))
	case bytecode.Unpack, bytecode.GetIter:
		if site.isTuple() && in.Op == bytecode.Unpack {
			return workGain
		}
		return within(first, selfCursors, 0)
	case bytecode.ForNext:
		if first.Has(object.KindGenerator) {
			return e.gainOfCallees(site, true)
		}
		if first == dict || site.isOnly(object.EnumerateType) && second&^sequences == 0 || site.isOnly(object.ZipType) && (second|site.Kinds[2])&^sequences == 0 {
			return callGain
		}
		return within(first, selfCursors, kinds(object.KindSet, object.KindFrozenSet))
	case bytecode.SetAdd:
		return 0
	case bytecode.Intrinsic:
		if id := bytecode.IntrinsicID(in.X); id == bytecode.IsSequence || id == bytecode.IsMapping || id == bytecode.Length {
			return callGain
		}
		return -stepLoss
	case bytecode.LoadAttr, bytecode.LoadMethod, bytecode.LoadSpecial, bytecode.StoreAttr:
		return e.gainOfAttribute(in, site)
	case bytecode.Call, bytecode.CallMethod, bytecode.CallForward:
		if _, ok := e.reductionAt(fn, pc, site); ok {
			return usualItems * e.gainOfCallee(site.Callees[0], false)
		}
		return e.gainOfCall(in, site)
	case bytecode.BuildTuple, bytecode.BuildList, bytecode.MakeFunction, bytecode.MakeCell, bytecode.MakeHostCell:
		if site.Fused {
			return -stepLoss
		}
		return objectGain
	case bytecode.Return, bytecode.Yield:
		switch inPlace := in.Op == bytecode.Yield && site.Destinations&(1<<ToCaller) != 0; {
		case site.Destinations>>(Resumed|ToDelegator)&1 != 0, inPlace && fn.CleansUp:
			return -stepLoss
		case inPlace || site.Destinations>>Linked&1 != 0:
			return linkGain
		}
	case bytecode.Start:
		if site.Destinations>>Delegated&1 != 0 {
			return callGain
		}
	case bytecode.YieldFrom:
		if first == instance && in.X != bytecode.DelegateAsyncNext {
			return e.gainOfMethod(site, delegateMethod(in))
		}
		return -2 * stepLoss
	case bytecode.DeleteCell, bytecode.DeleteGlobal, bytecode.DeleteName, bytecode.DeleteAttr, bytecode.DeleteItem, bytecode.JumpIfNamed,
		bytecode.LoadSlice, bytecode.UnpackStar, bytecode.BuildSet, bytecode.BuildDict, bytecode.BuildSlice, bytecode.Format,
		bytecode.Concat, bytecode.LendFunction, bytecode.SetFuncAttr, bytecode.CallSpread, bytecode.Raise, bytecode.RaiseHandled,
		bytecode.Reraise:
		return -stepLoss
	case bytecode.Move:
		return simpleGain / 2.0 // the interpreter does most two at a time
	}
	return simpleGain
}

func (e *estimator) gainOfAttribute(in *bytecode.Instr, site *Site) float32 {
	switch {
	case slices.ContainsFunc(site.Cases, func(c Case) bool { return c.Action == Other }):
		return -stepLoss
	case site.ManyCases:
		return -simpleGain
	case len(site.Cases) > 0 && site.Cases[0].Action == UseProperty && in.Op == bytecode.LoadAttr:
		if getter := site.Cases[0].Value.Property().Getter; !getter.IsNothing() && getter.Kind() == object.KindFunction {
			return e.gainOfCallee(getter.Function().Proto, false)
		}
	}
	return workGain
}

func (e *estimator) gainOfCall(in *bytecode.Instr, site *Site) float32 {
	switch name := site.nativeName(); {
	case name == "builtins.next" || name == "generator.send" || name == "coroutine.send":
		return e.gainOfCallees(site, true)
	case name == "builtins.isinstance" || name == "set.add" || strings.HasPrefix(name, "math."):
		return simpleGain
	case (name == "builtins.int" || name == "builtins.float") && site.Kinds[1]&^numbers != 0:
	case site.intrinsicOf(in, int(in.C)) != nil || in.Op == bytecode.CallMethod && site.intrinsicOf(in, int(in.C)+1) != nil:
		return callGain / 2
	case !site.Init.IsNothing() && !site.ManyTargets:
		if site.Init.Kind() != object.KindFunction {
			return objectGain
		}
		return objectGain + e.gainOfCallee(site.Init.Function().Proto, false)
	case site.Target.IsNothing():
		return e.gainOfCallees(site, false)
	}
	return -stepLoss
}

func (e *estimator) gainOfMethod(site *Site, which object.Special) float32 {
	if method := site.pureMethod(which); !method.IsNothing() {
		return e.gainOfCallee(method.Function().Proto, false)
	}
	return -stepLoss
}

// gainOfCallees returns the mean of the site's.
func (e *estimator) gainOfCallees(site *Site, resumes bool) (total float32) {
	if len(site.Callees) == 0 {
		return -stepLoss
	}
	for _, p := range site.Callees {
		total += e.gainOfCallee(p, resumes)
	}
	return total / float32(len(site.Callees))
}

// gainOfCallee is that of a call or a resumption. One that is better interpreted costs the way there and back.
func (e *estimator) gainOfCallee(p *object.Proto, resumes bool) float32 {
	const largest = 400
	switch fn := e.interpreter.Function(p); {
	case fn == nil:
	case fn.Fresh || slices.Contains(e.callers, fn):
		return callGain
	case len(e.callers) < deepestEstimate && e.size < largest && len(fn.Code.Instrs) <= largestCallee:
		return max(callGain+e.gain(fn, 0, len(fn.Code.Instrs)-1), -2*stepLoss)
	case e.interpreter.Site(fn, 0).HasUnit:
		return callGain
	}
	return -stepLoss
}
