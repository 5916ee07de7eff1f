package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// This file takes a trail through calls.

// A slot is the place of an argument in a call: a keyword, or else a position, which is -1 for the receiver.
type slot struct {
	position int
	keyword  string
}

// A passing is a call, or the use of a decorator, with the argument that holds the thing.
type passing struct {
	*syntax.Call // for a decorator, one made up, with no arguments
	slot
	at syntax.Node // the call or the decorator
}

func (p passing) text() string { return "is passed to " + brief(p.Func) }

func (p passing) storing(into syntax.Expr, replaces bool) storing {
	return storing{into: into, at: p.at, text: p.text(), replaces: replaces}
}

// called follows a call of a value that holds the thing.
func (t *trail) called(call *syntax.Call, h hold, age age) {
	t.run(call, h, age)
	switch h.kind {
	case callable:
		if h.leak != nil {
			t.keep(storing{at: h.leak.At, from: call, text: h.leak.Text}, h, age)
		}
		result := h.content()
		if result.isLazy() {
			result.source = h.source
		}
		t.callResult(call, result, age)
	case class:
		h.kind = object
		t.callResult(call, t.asThread(h), age)
	case object:
		if h.key == "__call__" {
			t.value(call, h.content().content(), age)
		}
	}
}

func (t *trail) argument(call *syntax.Call, s slot, h hold, age age) {
	if h.kind != nothing {
		t.callResult(call, t.pass(passing{call, s, call}, t.callee(call.Func), h, age), age)
	}
}

// callResult follows the result of a call. A task needs following only if nothing waits for it in time.
func (t *trail) callResult(call *syntax.Call, h hold, age age) {
	if h.unboxed().kind != task || t.probing {
		t.value(call, h, age)
		return
	}
	t.run(call, h, max(age, turned))
	probe := t.newTrail(t.frame, t.region)
	probe.rebinds, probe.probing = t.rebinds, true
	probe.value(call, h, age)
	switch {
	case probe.ran:
		t.ran = true
	case t.region == nil && probe.returns.kind != nothing:
		t.returns = probe.returns
	default:
		h.source = call
		t.keep(storing{at: call, text: "is left running by " + brief(call.Func), into: t.pool(call)}, h, age)
	}
}

// pool returns the object on which a call starts a task, or nil if it is a module's function.
func (t *trail) pool(call *syntax.Call) syntax.Expr {
	if knownFunctions()[t.meaning(call.Func).externalName()].does == spawns {
		return nil
	}
	return receiverOf(call.Func)
}

// callee is meaning, with a guess for a method of an object whose class is not known.
func (f file) callee(e syntax.Expr) meaning {
	m := f.meaning(e)
	if name := lastName(e); m.kind == unknown && is[*syntax.Attribute](e) && !addsItem.has(name) && !drainsItems.has(name) && !givesItem.has(name) {
		return f.onlyMethod(name)
	}
	return m
}

// pass follows the thing into a callee, and returns how the result holds it.
func (t *trail) pass(p passing, callee meaning, h hold, age age) hold {
	if callee.kind == anInstance {
		callee = t.attribute(callee, "__call__")
	}
	switch {
	case callee.kind == aFunction && !isStub(callee.definition):
		return t.passToFunction(p, callee, h, age)
	case callee.kind == aClass:
		return t.passToClass(p, callee, h, age)
	}
	if result, ok := t.passToOddOne(p, callee.externalName(), h, age); ok {
		return result
	}
	if known := knownFunctions()[callee.externalName()]; known.does != 0 {
		return t.passToLibrary(p, callee.name, known, h, age)
	}
	return t.passByName(p, callee, h, age)
}

// parameterFor returns the parameter that an argument goes to, and how that then holds the thing.
func parameterFor(callee meaning, s slot, h hold) (*plan.Variable, hold) {
	function := callee.definition
	args := function.Arguments()
	positional, position := len(args.PosOnly)+len(args.Args), s.position
	if callee.bound {
		position++
	}
	switch {
	case s.keyword != "" && function.ParamIndex(s.keyword) >= 0:
		return function.Variables[function.ParamIndex(s.keyword)], h
	case s.keyword != "" && args.KwArg != nil:
		return function.Variables[len(function.Scope.Params)-1], h.inMapping(s.keyword)
	case s.keyword != "" || position < 0:
	case position < positional:
		return function.Variables[position], h
	case args.VarArg != nil:
		return function.Variables[positional+len(args.KwOnly)], h.at(box, strconv.Itoa(position-positional))
	}
	return nil, hold{}
}

// argumentFor returns the expression that a call gives for a parameter, or nil.
func argumentFor(call *syntax.Call, callee meaning, param *plan.Variable) syntax.Expr {
	position := param.Index
	if callee.bound {
		position--
	}
	if position < 0 {
		return receiverOf(call.Func)
	}
	if i := slices.IndexFunc(call.Keywords, func(k *syntax.Keyword) bool { return k.Name == param.Name }); i >= 0 {
		return call.Keywords[i].Value
	}
	if position < len(call.Args) && !slices.ContainsFunc(call.Args[:position+1], isStarred) {
		return call.Args[position]
	}
	return nil
}

type summaryKey struct {
	param *plan.Variable
	hold  hold
}

// summary returns what a function does with an argument. To a recursive call, it does nothing.
func (a *analysis) summary(callee meaning, s slot, h hold) outcome {
	param, h := parameterFor(callee, s, h)
	key := summaryKey{param, h}
	result, known := a.summaries[key]
	if param != nil && !known {
		a.summaries[key] = result
		t := a.in(callee.module).newTrail(callee.definition, nil)
		t.flow(localVariable(param), nil, h, fresh)
		result = t.outcome
		a.summaries[key] = result
	}
	return result
}

func (t *trail) passToFunction(p passing, callee meaning, h hold, age age) hold {
	did := t.summary(callee, p.slot, h)
	if !did.uses() {
		return hold{}
	}
	if is[*syntax.WithItem](t.parent(p.at)) || isContextManager(callee.definition) {
		did.kept, did.stores = nil, nil // the end of the block undoes them
	}
	t.apply(p, callee, did, h, age)
	for _, s := range did.stores {
		if into := argumentFor(p.Call, callee, s.param); into != nil {
			t.put(storing{into: into, at: p.at, text: p.text() + ", which stores it", replaces: s.replaces, listens: listens.has(lastName(p.Func))}, s.hold, age)
		}
	}
	if h.kind == stream && callee.definition.Scope.Generator {
		return did.yields.within(stream)
	}
	return did.result(callee.definition)
}

// apply notes that a callee ran the thing or kept it for good.
func (t *trail) apply(p passing, callee meaning, did outcome, h hold, age age) {
	if did.ran && !callee.definition.Resumable() {
		t.run(p.at, h, age)
	}
	if did.kept != nil && h.kind == stream {
		t.found(p.at, "is collected", h)
	} else if did.kept != nil {
		t.keep(storing{at: p.at, text: p.text() + ", which keeps it", into: receiverOf(p.Func)}, did.keptAs, age)
	}
}

func (t *trail) passToClass(p passing, class meaning, h hold, age age) (made hold) {
	instance := t.resultOf(class)
	init, maker := t.attribute(instance, "__init__"), t.attribute(instance, "__new__")
	if maker.kind == aFunction {
		maker.bound = true
		made = t.passToFunction(p, maker, h, age)
	}
	switch fields := t.fieldsOf(class); {
	case init.kind == aFunction:
		did := t.summary(init, p.slot, h)
		t.apply(p, init, did, h, age)
		for _, s := range did.stores {
			if s.param == init.definition.Self() {
				made = s.hold
			} else if into := argumentFor(p.Call, init, s.param); into != nil {
				t.put(p.storing(into, s.replaces), s.hold, age)
			}
		}
	case maker.kind == aFunction:
	case slices.Contains(fields, p.keyword):
		made = h.at(object, p.keyword)
	case p.keyword == "" && p.position < len(fields):
		made = h.at(object, fields[p.position])
	case init.kind == external:
		return t.pass(p, outside(strings.TrimSuffix(init.name, "().__init__")), h, age)
	}
	if made.kind == object {
		made.class = class
	}
	return t.asThread(made)
}

// asThread returns a task for an object whose class derives from Thread, and any other hold as it is.
func (a *analysis) asThread(h hold) hold {
	if h.class.kind == aClass && slices.Contains(a.lineage(h.class), outside("threading.Thread")) {
		return hold{kind: task}
	}
	return h
}

// decorate returns how the name of a def holds the thing, once a decorator has had it.
func (t *trail) decorate(decorator syntax.Expr, name variable, h hold, age age) hold {
	p, callee := passing{&syntax.Call{Func: decorator}, slot{}, decorator}, t.meaning(decorator)
	root := rootOf(decorator)
	ownTurn := root != nil && t.region != nil && t.madeWithin(root)
	if !ownTurn && (callee.kind == aFunction || callee.kind == aClass || knownFunctions()[callee.externalName()].does != 0) {
		return t.pass(p, callee, h, age)
	}
	// A def that nothing names is there for its decorator to register.
	isUsed := slices.ContainsFunc(t.reads(name), func(read *syntax.Name) bool { return t.region == nil || t.contains(t.region, read) })
	if h.kind == callable && root != nil && (ownTurn || !isUsed) {
		t.put(storing{into: root, at: decorator, text: "is passed to a decorator"}, h.within(object), age)
	}
	return h
}
