package check

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// A trail follows a thing that is good only within a region: a closure for one turn of a loop, or a file for one
// with block. It goes from each expression that holds the thing to what uses that expression, through variables along
// the control flow, and into callees by their summaries. It ends at the first evidence that the thing is needed
// outside the region: it runs or is returned when stale, or is stored in something that will still have it then.
//
// Where it cannot tell, as at a callee with no source and no telling name, it loses the thing and says nothing.
//
// A trail with no region makes a summary: what one function does with an argument or a captured variable.
type trail struct {
	file
	outcome
	frame   *plan.Function
	region  syntax.Node    // a loop, comprehension or with statement of frame, or nil
	rebinds map[*step]bool // the steps of a loop that make the thing stale; nil if each turn does
	probing bool           // only ran and returns are wanted
	seen    map[visit]bool
}

// An outcome is what a trail found.
type outcome struct {
	kept    *plan.Reason // the evidence; in a summary, that it is kept for good
	keptAs  hold
	ran     bool // it may be run, or waited for, while it is good
	returns hold
	yields  hold
	stores  []store
}

// An age says how far control has gone since the thing was made.
type age uint8

const (
	fresh  age = iota
	turned     // a new turn has begun, but the variable is not yet rebound
	stale
)

type visit struct {
	node syntax.Node
	hold hold
	age  age
}

func (f file) newTrail(frame *plan.Function, region syntax.Node) *trail {
	return &trail{file: f, frame: frame, region: region, seen: map[visit]bool{}}
}

func (t *trail) watchesWith() bool { return is[*syntax.With](t.region) }

func (t *trail) found(at syntax.Node, text string, h hold) {
	// A closed file may well be kept, alone or in an object that has read it.
	if t.kept == nil && !t.probing && (!t.watchesWith() || h.unboxed().isLazy()) {
		t.kept, t.keptAs = &plan.Reason{At: at.Pos(), Text: text}, h
	}
}

// run notes that the thing may be run at a node.
func (t *trail) run(at syntax.Node, h hold, age age) {
	switch {
	case h.kind == stream:
	case age == fresh:
		t.ran = true
	case age != stale:
	case t.watchesWith():
		t.found(at, "is used after the block", h)
	case t.contains(t.region, at):
		t.found(at, "is used in a later turn", h)
	default:
		t.found(at, "is used after the loop", h)
	}
}

// enter reports whether a visit is new and can be afforded. If so, the caller must ascend.
func (t *trail) enter(n syntax.Node, h hold, age age) bool {
	v := visit{n, h, age}
	if h.kind == nothing || t.kept != nil || t.seen[v] {
		return false
	}
	t.seen[v] = true
	return t.descend()
}

// value follows the value of an expression to whatever uses it.
func (t *trail) value(e syntax.Node, h hold, age age) {
	if h.kind == captured || !t.enter(e, h, age) {
		return
	}
	defer t.ascend()
	if t.watchesWith() && age == fresh && h.isLazy() && (h.source == nil || h.kind == iterator && !is[*syntax.Name](e) && !is[*syntax.Name](h.source)) {
		h.source = e
	}
	switch parent := t.parent(e).(type) {
	case *syntax.Call:
		if e == parent.Func {
			t.called(parent, h, age)
		} else {
			t.argument(parent, slot{position: indexOf(parent.Args, e)}, h, age)
		}
	case *syntax.Keyword:
		if call, ok := t.parent(parent).(*syntax.Call); ok && parent.Name != "" {
			t.argument(call, slot{position: -1, keyword: parent.Name}, h, age)
		} else if ok {
			t.argument(call, slot{position: -1, keyword: cmp.Or(h.key, anyKeyword)}, h.item(""), age)
		}
	case *syntax.Starred:
		t.spread(parent, h, age)
	case *syntax.Attribute:
		t.attributeOf(parent, h, age)
	case *syntax.Subscript:
		if e != parent.Value || parent.Ctx != syntax.Load {
			break
		}
		if is[*syntax.Slice](parent.Slice) {
			t.value(parent, h.item("").within(box), age)
		} else {
			t.value(parent, h.item(keyOf(parent.Slice)), age)
		}
	case *syntax.Tuple:
		t.value(parent, h.at(box, positionKey(parent.Elts, e)), age)
	case *syntax.List, *syntax.Set:
		t.value(parent, h.within(box), age)
	case *syntax.Dict:
		if i := indexOf(parent.Values, e); i >= 0 && parent.Keys[i] == nil {
			t.value(parent, h, age)
		} else if i >= 0 {
			t.value(parent, h.inMapping(keyOf(parent.Keys[i])), age)
		}
	case *syntax.ListComp, *syntax.SetComp, *syntax.DictComp, *syntax.GeneratorExp:
		t.produced(parent, e, h, age)
	case *syntax.Comprehension:
		if e == parent.Iter {
			t.comprehended(parent, h, age)
		}
	case *syntax.For:
		t.looped(parent, h, age)
	case *syntax.IfExp:
		if e != parent.Test {
			t.value(parent, h, age)
		}
	case *syntax.BoolOp:
		t.value(parent, h, age)
	case *syntax.BinOp:
		if h.kind == box {
			h.key = ""
			t.value(parent, h, age)
		}
	case *syntax.Await:
		t.run(e, h, age)
		if h.kind == awaitable || h.kind == task {
			t.value(parent, h.content(), age)
		}
	case *syntax.WithItem:
		t.run(e, h, age)
	case *syntax.Compare:
		if op := parent.Ops[0]; e != parent.Left && (op == syntax.In || op == syntax.NotIn) && h.kind == iterator {
			t.run(e, h, age)
		}
	case *syntax.Return:
		t.returnedAt(e, h, age)
	case *syntax.Yield:
		t.yielded(e, h, age)
	case *syntax.YieldFrom:
		t.iterated(e, h, age)
		t.yielded(e, h.element(), age)
	case *syntax.Lambda, *syntax.FunctionDef:
		t.partOfDefinition(t.MadeBy(parent), e, h, age)
	case *syntax.AugAssign:
		if e == parent.Target {
			t.bind(parent.Target, h, age)
		} else if h.kind == box || h.kind == stream {
			t.merge(parent.Target, e, h, age)
		}
	case *syntax.AnnAssign:
		t.bind(parent.Target, h, age)
	case *syntax.NamedExpr:
		t.bind(parent.Target, h, age)
		t.value(parent, h, age)
	case *syntax.Assign:
		for _, target := range parent.Targets {
			t.bind(target, h, age)
		}
	}
}

func positionKey(list []syntax.Expr, e syntax.Node) string {
	if slices.ContainsFunc(list, isStarred) {
		return ""
	}
	return strconv.Itoa(indexOf(list, e))
}

func (t *trail) iterated(at syntax.Node, h hold, age age) {
	if h.kind != box {
		t.run(at, h, age)
	}
}

// drained notes that all the items of a value are taken at once, and returns how one of them holds the thing.
func (t *trail) drained(at syntax.Node, h hold, age age) hold {
	if h.kind == stream {
		t.found(at, "is collected", h)
	}
	t.iterated(at, h, age)
	return h.element()
}

func (t *trail) spread(star *syntax.Starred, h hold, age age) {
	item := t.drained(star, h, age)
	if call, ok := t.parent(star).(*syntax.Call); ok {
		offset, _ := strconv.Atoi(h.key) // an item whose place is not known is taken to be the first
		t.argument(call, slot{position: indexOf(call.Args, star) + offset}, item, age)
	} else {
		t.value(t.parent(star), item.within(box), age)
	}
}

func (t *trail) looped(loop *syntax.For, h hold, age age) {
	if h.kind != stream {
		t.iterated(loop.Iter, h, age)
		t.bind(loop.Target, h.element(), age)
		return
	}
	turn := t.newTrail(t.frame, loop)
	if turn.bind(loop.Target, h.element(), fresh); turn.kept != nil {
		t.found(loop.Iter, "is collected", h)
	}
}

// comprehended follows a value that a clause of a comprehension loops over.
func (t *trail) comprehended(clause *syntax.Comprehension, h hold, age age) {
	comprehension := t.parent(clause)
	made := t.frameOf(clause.Target)
	switch {
	case h.kind == stream:
		turn := t.newTrail(made, comprehension)
		if turn.bind(clause.Target, h.element(), fresh); turn.kept != nil {
			t.found(clause.Iter, "is collected", h)
		}
	case made == t.frame:
		t.iterated(clause.Iter, h, age)
		t.bind(clause.Target, h.element(), age)
	default: // the first iterable of a generator expression
		inner := t.newTrail(made, nil)
		inner.bind(clause.Target, h.element(), fresh)
		lazy := inner.yields.within(iterator)
		if is[*syntax.Name](h.source) {
			lazy.source = h.source
		}
		if h.kind != box || inner.uses() {
			t.value(comprehension, lazy, age)
		}
	}
}

// produced follows an element of a comprehension.
func (t *trail) produced(comprehension, e syntax.Node, h hold, age age) {
	isLazy := is[*syntax.GeneratorExp](comprehension)
	switch {
	case comprehension == t.region && isLazy:
		maker := t.frameOf(comprehension)
		consumer := t.newTrail(maker, nil)
		consumer.value(comprehension, h.within(stream), fresh)
		if consumer.kept != nil || consumer.returns.kind == stream && t.callersCollect(maker, h) {
			t.found(e, "is collected", h)
		}
	case comprehension == t.region:
		t.found(e, "is collected", h)
	case isLazy:
		t.yields = h
	case is[*syntax.DictComp](comprehension):
		t.value(comprehension, h.inMapping(""), age)
	default:
		t.value(comprehension, h.within(box), age)
	}
}

func (t *trail) returnedAt(e syntax.Node, h hold, age age) {
	if age == stale || t.watchesWith() {
		t.found(e, "is returned", h)
	} else if t.returns.kind == nothing {
		t.returns = h
	}
}

func (t *trail) yielded(e syntax.Node, h hold, age age) {
	switch {
	case h.kind == nothing:
	case age == stale:
		t.found(e, "is yielded", h)
	case t.region == nil:
		t.yields = h
	case !t.watchesWith() && t.goesStale(e, age, nil) && t.callersCollect(t.frame, h):
		t.found(e, "is yielded", h)
	}
}

// callersCollect reports whether those that call a function keep an item of its result while they take the next. If the
// file has no such call, that is expected of a function but not of an iterator, as with the groups of groupby.
func (t *trail) callersCollect(producer *plan.Function, item hold) bool {
	called := false
	for _, call := range t.calls {
		if !t.spend() {
			return false
		}
		if lastName(call.Func) == producer.Scope.Name && t.meaning(call.Func).definition == producer {
			called = true
			caller := t.newTrail(t.frameOf(call), nil)
			if caller.value(call, item.within(stream), fresh); caller.kept != nil {
				return true
			}
		}
	}
	return !called && item.unboxed().kind != iterator && item.unboxed().kind != awaitable
}

// bind follows a value into the target of an assignment or a loop.
func (t *trail) bind(target syntax.Expr, h hold, age age) {
	if h.kind == nothing {
		return
	}
	switch target := target.(type) {
	case *syntax.Name:
		t.bindVariable(t.variableOf(target), target, h, age)
	case *syntax.Attribute:
		t.put(storing{into: target.Value, at: target, text: "is stored in " + brief(target), replaces: true}, h.at(object, target.Attr), age)
	case *syntax.Subscript:
		if is[*syntax.Slice](target.Slice) {
			t.merge(target.Value, target, h, age)
		} else {
			key := keyOf(target.Slice)
			t.put(storing{into: target.Value, at: target, text: "is stored in " + brief(target.Value), replaces: key != ""}, h.inMapping(key), age)
		}
	case *syntax.Tuple:
		t.unpack(target, target.Elts, h, age)
	case *syntax.List:
		t.unpack(target, target.Elts, h, age)
	}
}

func (t *trail) unpack(at syntax.Node, targets []syntax.Expr, h hold, age age) {
	item := t.drained(at, h, age)
	for _, target := range targets {
		if star, ok := target.(*syntax.Starred); ok {
			t.bind(star.Value, item.within(box), age)
		} else if key := positionKey(targets, target); h.key == "" || key == "" || key == h.key {
			t.bind(target, item, age)
		}
	}
}
