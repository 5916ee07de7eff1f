package check

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// This file decides what it means to a trail that the thing is put in an object.

// A storing is one place that does so.
type storing struct {
	into     syntax.Expr // the object, or nil if it has no name here
	at       syntax.Node // to report
	text     string      // completes "it ..."
	replaces bool        // the next one at this place takes its spot, as with an attribute
	listens  bool        // the object may hand it on to whatever it was made from, as a widget does
	from     syntax.Node // where control is, if that is not at
}

// A store is the part of a summary which says that the function puts the thing in one of its arguments.
type store struct {
	param    *plan.Variable
	hold     hold
	replaces bool
}

const maxStores = 4

// merge follows the items of a value into a list, set or dict.
func (t *trail) merge(into syntax.Expr, at syntax.Node, h hold, age age) {
	s := storing{into: into, at: at, text: "is added to " + brief(into)}
	if s.replaces = h.mapping && h.key != ""; !h.mapping {
		h = t.drained(at, h, age).within(box)
	}
	t.put(s, h, age)
}

// put follows the thing into s.into, which then holds it as h.
func (t *trail) put(s storing, h hold, age age) { t.putIn(s.into, s, h, age) }

// putIn works back from an expression for the object to the variable that has it.
func (t *trail) putIn(e syntax.Expr, s storing, h hold, age age) {
	if h.kind == nothing || !t.descend() {
		return
	}
	defer t.ascend()
	switch e := e.(type) {
	case *syntax.Attribute:
		t.putIn(e.Value, s, h.at(object, e.Attr), age)
	case *syntax.Subscript:
		s.replaces = s.replaces && keyOf(e.Slice) != ""
		t.putIn(e.Value, s, h.inMapping(keyOf(e.Slice)), age)
	case *syntax.Name:
		if t.enter(flowing{Node: e, name: s.text}, h, age) {
			t.putInVariable(e, s, h, age)
			t.ascend()
		}
	case *syntax.Call:
		switch receiver := receiverOf(e.Func); {
		case plan.IsBareSuper(e):
			t.putInParam(t.frame.Self(), s, h, age)
		case receiver != nil && givesItem.has(lastName(e.Func)):
			s.replaces = false
			t.putIn(receiver, s, h.inMapping(""), age)
		case !t.isNew(e, s):
			t.keep(s, h, age)
		}
	default:
		t.keep(s, h, age)
	}
}

func (t *trail) putInParam(param *plan.Variable, s storing, h hold, age age) {
	if t.region != nil || param == nil {
		t.keep(s, h, age)
	} else if len(t.stores) < maxStores && !t.isTakenBack(s) {
		t.stores = append(t.stores, store{param, h, s.replaces})
		t.flow(localVariable(param), s.at, h, age)
	}
}

func (t *trail) putInVariable(name *syntax.Name, s storing, h hold, age age) {
	v := t.variableOf(name)
	if v.owner != t.frame {
		t.keep(s, h, age)
		return
	}
	if t.probing || t.watchesWith() {
		t.flow(v, s.at, h, age)
	}
	bindings, argument := t.reaching(name)
	if argument {
		t.putInParam(v.local, s, h, age)
	}
	for _, b := range bindings {
		value, within := t.assigned(b.Node), t.region == nil || t.contains(t.region, b.Node) && b.Node.Pos().Before(name.Span)
		switch parent := t.parent(b.Node); {
		case isNone(value):
		case is[*syntax.AugAssign](parent):
			t.putIn(b.Node.(syntax.Expr), s, h, age)
		case within && is[*syntax.WithItem](parent): // as an ExitStack or a TaskGroup does, it finishes with what it was given
			t.run(s.at, h, age)
		case t.isNew(value, s) && within:
			t.flow(v, b.Node, h, age)
			if assign, ok := parent.(*syntax.Assign); ok && len(assign.Targets) > 1 {
				t.value(value, h, age)
			}
		case t.isNew(value, s) && (t.watchesWith() || t.showsOnlyNewest(v)):
		case within && rootOf(value) != nil && (!is[*syntax.Call](value) || givesItem.has(lastName(value.(*syntax.Call).Func))):
			t.putIn(value, s, h, age)
		case within && is[*syntax.Assign](t.statement(b.Node)) && !s.listens && (s.replaces || !isGetter(value)):
			t.flow(v, b.Node, h, age) // nothing says that the object is shared
		default:
			own := s
			own.replaces = s.replaces && !within
			t.keep(own, h, age)
		}
	}
}

// isNew reports whether an expression makes an object that nothing else has.
func (t *trail) isNew(e syntax.Expr, s storing) bool {
	switch e := e.(type) {
	case *syntax.List, *syntax.Tuple, *syntax.Dict, *syntax.Set, *syntax.ListComp, *syntax.SetComp, *syntax.DictComp, *syntax.BinOp:
		return true
	case *syntax.IfExp:
		return t.isNew(e.Body, s) && t.isNew(e.Else, s)
	case *syntax.Call:
		name := lastName(e.Func)
		if t.meaning(e.Func).kind == aClass || makesContainer.has(name) || strings.HasSuffix(name, "copy") || name == "__new__" {
			return true
		}
		if s.listens {
			return isCapitalised(name) && len(e.Args) == 0
		}
		return isCapitalised(name) || is[*syntax.Name](e.Func) && !isGetter(e)
	}
	return false
}

// showsOnlyNewest reports whether a local list is only appended to and read as [-1].
func (t *trail) showsOnlyNewest(v variable) bool {
	reads := t.reads(v)
	others := slices.DeleteFunc(slices.Clone(reads), func(read *syntax.Name) bool {
		item, ok := t.parent(read).(*syntax.Subscript)
		return t.spend() && ok && syntax.Unparse(item.Slice) == "-1"
	})
	return v.local != nil && len(others) < len(reads) && all(others, func(read *syntax.Name) bool {
		method, ok := t.parent(read).(*syntax.Attribute)
		return ok && method.Attr == "append"
	})
}

// isGetter reports whether e is a call whose name says that it finds something, and does not make it.
func isGetter(e syntax.Expr) bool {
	call, ok := e.(*syntax.Call)
	if !ok {
		return false
	}
	verb, _ := verbOf(lastName(call.Func))
	return finds.has(verb)
}

// madeWithin reports whether each turn gives a variable a new object.
func (t *trail) madeWithin(name *syntax.Name) bool {
	bindings, argument := t.reaching(name)
	return !argument && len(bindings) > 0 && all(bindings, func(b plan.Binding) bool {
		return t.contains(t.region, b.Node) && t.isNew(t.assigned(b.Node), storing{})
	})
}

// closesWithin reports whether e is bound by a with statement that ends before the region does.
func (t *trail) closesWithin(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	if !ok {
		return false
	}
	bindings, _ := t.reaching(name)
	return slices.ContainsFunc(bindings, func(b plan.Binding) bool {
		return is[*syntax.WithItem](t.parent(b.Node)) && b.In == t.frame && (t.region == nil || t.contains(t.region, b.Node))
	})
}

// keep notes that the thing is put in something that outlives the region. That is evidence, unless it is taken out again in time.
func (t *trail) keep(s storing, h hold, age age) {
	if s.from == nil {
		s.from = s.at
	}
	var kept bool
	switch {
	case h.unboxed().kind == stream:
	case t.region == nil:
		kept = !s.replaces && !t.isTakenBack(s)
	case age == stale:
		kept = true
	case t.watchesWith():
		for h.kind == object || h.kind == box {
			h = h.content()
		}
		kept = !t.isFollowedByWork(s.from, t.region)
	case s.replaces: // it is stale only if a later turn leaves it there
		kept = t.graphOf(t.frame) != nil && clausesOf(t.region) == nil && t.outlastsLoop(s, age)
	default:
		kept = t.goesStale(s.from, age, s.into)
	}
	if kept {
		t.found(s.at, s.text, h)
	}
}

// goesStale reports whether control can go from a node to where the thing is stale, while an object, if not nil, still has it.
func (t *trail) goesStale(from syntax.Node, start age, object syntax.Expr) bool {
	if clausesOf(t.region) != nil {
		return true
	}
	g := t.graphOf(t.frame)
	for to := range t.walk(g, t.stepOf(g, from), start, func(s *step, age age) bool {
		return age == fresh && object != nil && t.stepReleases(s, from, object)
	}) {
		if to.age == stale {
			return true
		}
	}
	return false
}

// outlastsLoop reports whether something that the same statement would replace may be left stale for good.
func (t *trail) outlastsLoop(s storing, start age) bool {
	g := t.graphOf(t.frame)
	own := t.stepOf(g, s.from)
	if own == nil || t.isFollowedByWork(s.from, t.region) {
		return false
	}
	spot := syntax.Unparse(s.from)
	return t.walk(g, own, start, func(at *step, _ age) bool {
		assign, ok := at.node.(*syntax.Assign)
		return at == own || ok && slices.ContainsFunc(assign.Targets, func(e syntax.Expr) bool { return syntax.Unparse(e) == spot })
	})[aged{g.exit, stale}]
}

// isFollowedByWork reports whether a region has a call, loop or pause after a node: the thing may be there only for that.
func (t *trail) isFollowedByWork(n, region syntax.Node) bool {
	end := t.statement(n).Pos()
	end.Line, end.Col = end.EndLine, end.EndCol
	return has(region, func(part syntax.Node) bool {
		switch part.(type) {
		case *syntax.Call, *syntax.For:
			return end.Before(part.Pos())
		case *syntax.Await, *syntax.Yield, *syntax.YieldFrom:
			return end.Before(part.Pos()) || t.contains(part, n)
		}
		return false
	})
}

// isTakenBack reports whether the function that a summary is of takes the thing out again.
func (t *trail) isTakenBack(s storing) bool {
	if s.into == nil {
		return false
	}
	own := t.statement(s.at)
	return has(t.frame.Scope.Node, func(n syntax.Node) bool {
		if !t.spend() || !own.Pos().Before(n.Pos()) || t.contains(own, n) || t.frameOf(n) != t.frame || t.isConditional(n, own) {
			return false
		}
		target, isTarget := n.(*syntax.Attribute)
		return t.releases(n, s.into) || isTarget && target.Ctx != syntax.Load && syntax.Unparse(n) == syntax.Unparse(s.at)
	})
}

// stepReleases reports whether a step takes things out of an object, or runs them.
func (t *trail) stepReleases(s *step, stored syntax.Node, object syntax.Expr) bool {
	part := s.node
	switch n := s.node.(type) {
	case nil, *syntax.Try, *syntax.Match, *syntax.MatchCase, *syntax.ExceptHandler, *syntax.With, *syntax.FunctionDef, *syntax.ClassDef:
		return false
	case *syntax.If:
		if syntax.Unparse(n.Test) != syntax.Unparse(object) {
			part = n.Test
		}
	}
	return !t.contains(part, stored) && has(part, func(n syntax.Node) bool { return t.spend() && t.releases(n, object) })
}

// releases reports whether a node empties, replaces or runs an object.
func (t *trail) releases(n syntax.Node, object syntax.Expr) bool {
	switch n := n.(type) {
	case *syntax.Name:
		return n.Ctx != syntax.Load && t.replaces(n, object)
	case *syntax.Attribute:
		return n.Ctx != syntax.Load && t.replaces(n, object)
	case *syntax.Subscript:
		return (n.Ctx == syntax.Del || n.Ctx == syntax.Store && syntax.Unparse(n.Slice) == ":") && isPartOf(object, n.Value)
	case *syntax.Call:
		name := lastName(n.Func)
		verb, _ := verbOf(name)
		receiver := receiverOf(n.Func)
		if callee := t.callee(n.Func); callee.kind == aFunction && !isStub(callee.definition) {
			root := rootOf(object)
			concerns := isPartOf(object, receiver) || slices.ContainsFunc(n.Args, func(e syntax.Expr) bool { return isPartOf(object, e) }) ||
				root != nil && !callee.bound && has(callee.definition.Scope.Node, func(n syntax.Node) bool { return isName(n, root.ID) })
			if concerns && has(callee.definition.Scope.Node, removes) {
				return true
			}
		}
		return (releases.has(name) || releases.has(verb) && !startsTask.has(name) || name == "get" && len(n.Args) == 0) && isPartOf(object, receiver)
	}
	return false
}

// replaces reports whether a target is an object or has it, and is deleted or given a value that owes nothing to it.
func (t *trail) replaces(target, object syntax.Expr) bool {
	if !isPartOf(object, target) || is[*syntax.AugAssign](t.parent(target)) {
		return false
	}
	value := t.assigned(target)
	return value == nil || !has(value, func(n syntax.Node) bool { return isName(n, rootOf(target).ID) })
}

func isName(n syntax.Node, id string) bool {
	name, ok := n.(*syntax.Name)
	return ok && name.ID == id
}

// removes reports whether a node takes an item out of something, or puts an empty container in an attribute.
func removes(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Call:
		return removesItems.has(lastName(n.Func))
	case *syntax.Assign:
		return !is[*syntax.Name](n.Targets[0]) && has(n.Value, func(n syntax.Node) bool {
			e, ok := n.(syntax.Expr)
			return ok && !is[*syntax.Constant](e) && isEmptyOrConstant(e)
		})
	}
	return is[*syntax.Delete](n)
}

// isPartOf reports whether e is written as whole, or as an attribute or item of it.
func isPartOf(e, whole syntax.Expr) bool {
	a, b := rootOf(e), rootOf(whole)
	if a == nil || b == nil || a.ID != b.ID {
		return false
	}
	rest, ok := strings.CutPrefix(syntax.Unparse(e), syntax.Unparse(whole))
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}
