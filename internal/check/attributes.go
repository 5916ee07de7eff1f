package check

import (
	"slices"

	"github.com/coil/coil/internal/syntax"
)

// attributeOf follows an attribute of a value that holds the thing, or the call of a method.
func (t *trail) attributeOf(e *syntax.Attribute, h hold, age age) {
	call, isCalled := t.parent(e).(*syntax.Call)
	isCalled = isCalled && call.Func == e
	switch {
	case e.Ctx != syntax.Load:
	case h.kind == resource && isCalled:
		t.resourceMethod(call, h, age)
	case h.kind == resource && needsOpen.has(e.Attr), h.kind == iterator && (e.Attr == "__next__" || e.Attr == "send"):
		t.value(e, h.content().within(callable), age)
	case h.kind == callable && isCalled && e.Attr == "__get__":
		t.value(call, h, age)
	case h.kind == task && waitsForIt.has(e.Attr):
		t.run(e, h, age)
	case h.kind == box && isCalled:
		t.value(call, boxMethod(call, e.Attr, h), age)
	case h.kind == object || h.kind == class:
		t.memberOf(e, isCalled, h, age)
	}
}

func (t *trail) resourceMethod(call *syntax.Call, h hold, age age) {
	switch name, result := lastName(call.Func), t.meaning(call).kind; {
	case result == aGenerator:
		t.value(call, hold{kind: iterator}, age)
	case result == aCoroutine:
		t.value(call, hold{kind: awaitable}, age)
	case !worksWhenClosed.has(name):
		if t.run(call, h, age); opensPart.has(name) {
			t.value(call, h, age)
		}
	}
}

func boxMethod(call *syntax.Call, name string, h hold) hold {
	switch {
	case name == "copy":
		return h
	case name == "values":
		return h.content().within(box)
	case name == "items":
		return h.content().at(box, "1").within(box)
	case givesItem.has(name) && len(call.Args) > 0:
		return h.item(keyOf(call.Args[0]))
	case givesItem.has(name):
		return h.content()
	}
	return hold{}
}

func (t *trail) memberOf(e *syntax.Attribute, isCalled bool, h hold, age age) {
	method := t.meaning(e)
	if h.class.kind == aClass {
		method = t.member(t.lineage(h.class), h.kind == object, e.Attr)
	}
	switch {
	case e.Attr == h.key && h.class.kind == aClass && t.hasProperty(h.class, e.Attr):
		t.run(e, h, age)
		t.value(e, h.content().content(), age)
	case e.Attr == h.key:
		t.value(e, h.content(), age)
	case isCalled:
		call := t.parent(e).(*syntax.Call)
		if t.run(call, h, age); method.kind == aFunction && method.bound {
			t.callResult(call, t.passToFunction(passing{call, slot{position: -1}, call}, method, h, age), age)
		}
	case method.kind == aFunction && method.bound && t.summary(method, slot{position: -1}, h).uses():
		t.value(e, hold{kind: callable}, age)
	}
}

func (a *analysis) hasProperty(class meaning, name string) bool {
	return slices.ContainsFunc(class.module.membersOf(class.definition)[name], func(n syntax.Node) bool {
		return is[*syntax.FunctionDef](n) && isProperty(class.module.MadeBy(n))
	})
}
