package check

import (
	"strconv"
	"strings"

	"github.com/coil/coil/internal/syntax"
)

// This file takes a trail through callees whose source is not read, by what known.go says of them.

// passToOddOne has the functions of the library that fit no behaviour of knownFunctions.
func (t *trail) passToOddOne(p passing, name string, h hold, age age) (result hold, ok bool) {
	switch {
	case name == "setattr" && p.position == 2 && len(p.Args) == 3:
		t.put(p.storing(p.Args[0], keyOf(p.Args[1]) != ""), h.at(object, keyOf(p.Args[1])), age)
	case name == "operator.setitem" && p.position == 2 && len(p.Args) == 3:
		t.put(p.storing(p.Args[0], keyOf(p.Args[1]) != ""), h.inMapping(keyOf(p.Args[1])), age)
	case insertsInFirst.has(name) && p.position == 1:
		t.put(p.storing(p.Args[0], false), h.within(box), age)
	case name == "typing.cast", name == "getattr" && p.position == 2:
		result = h
	case name == "type" && p.position == 2:
		result = h.item("").at(class, h.key)
	case name == "dict.fromkeys" && p.position == 1:
		result = h.inMapping("")
	case name == "itertools.repeat":
		result = h.within(iterator)
	case name == "itertools.tee" && h.kind != stream:
		result = h.element().within(iterator).within(box)
	case opensResource.has(name) && h.kind == resource:
		t.run(p.at, h, age)
		result = h
	default:
		return hold{}, false
	}
	return result, true
}

func (t *trail) passToLibrary(p passing, name string, known knownFunction, h hold, age age) hold {
	iterates := p.keyword == "" && known.iterates(p.position, len(p.Args))
	switch known.does {
	case ignores:
		return hold{}
	case collects:
		isMapping := strings.HasSuffix(strings.ToLower(name), "dict")
		switch {
		case isMapping && p.keyword != "":
			return h.inMapping(p.keyword)
		case isMapping && h.mapping:
			return h
		case isMapping && iterates:
			return t.drained(p.at, h, age).item("1").inMapping("")
		case iterates:
			return t.drained(p.at, h, age).within(box)
		}
	case picks:
		if iterates && h.kind != stream {
			t.iterated(p.at, h, age)
			return h.element()
		}
	case adapts:
		return adapted(p, name, iterates, h)
	case wraps:
		if p.position == 0 && h.kind != resource {
			return h
		}
		return hold{kind: callable, source: h.source}
	case holds:
		return h.at(object, p.keyword)
	case defers:
		return hold{kind: awaitable}
	case spawns:
		if h.kind == task { // as by gather
			return hold{kind: awaitable}
		}
		return hold{kind: task}
	case keeps:
		t.keep(p.storing(nil, false), h, age)
	}
	t.run(p.at, h, age)
	return hold{}
}

// adapted returns how the result of map, zip or the like holds the thing.
func adapted(p passing, name string, iterates bool, h hold) hold {
	item := h.element()
	switch maps := strings.HasSuffix(name, "map"); {
	case !iterates && maps:
		item = h.content()
	case !iterates || maps:
		item = hold{}
	case name == "enumerate":
		item = item.at(box, "1")
	case strings.Contains(name, "zip"):
		item = item.at(box, strconv.Itoa(p.position))
	case strings.HasSuffix(name, "from_iterable"): // it is done with one iterable before it takes the next
		item = item.element()
	}
	if h.kind == stream {
		return item.within(stream)
	}
	return item.within(iterator)
}

// passByName goes by what a callee with no source is called.
func (t *trail) passByName(p passing, callee meaning, h hold, age age) hold {
	if alias, ok := p.Func.(*syntax.Name); ok { // as after "add = handlers.append"
		if bindings, argument := t.reaching(alias); !argument && len(bindings) == 1 && is[*syntax.Attribute](t.assigned(bindings[0].Node)) {
			p.Call = &syntax.Call{Func: t.assigned(bindings[0].Node), Args: p.Args}
		}
	}
	name, receiver := lastName(p.Func), receiverOf(p.Func)
	if callee.kind == external && !strings.Contains(callee.name, "()") {
		name, receiver = callee.name[strings.LastIndexByte(callee.name, '.')+1:], nil
	}
	isCallback := h.kind == callable && p.keyword != "key"
	registered, replaces := registers(name)
	switch {
	case p.keyword == "key":
	case receiver != nil && (name == "get" || name == "pop") && p.position == 1: // a default
		return h
	case receiver != nil && addsItem.has(name):
		t.put(p.storing(receiver, false), h.within(box), age)
		return hold{}
	case receiver != nil && addsItems.has(name) && p.keyword != "":
		t.put(p.storing(receiver, p.keyword != anyKeyword), h.inMapping(p.keyword), age)
		return hold{}
	case receiver != nil && addsItems.has(name):
		t.merge(receiver, p.at, h, age)
		return hold{}
	case receiver != nil && startsTask.has(name):
		if t.closesWithin(receiver) {
			break
		}
		if h.isLazy() || h.kind == resource {
			return hold{kind: task}
		}
	case isCallback && callbackKeywords.has(p.keyword):
		t.keep(p.storing(nil, false), h, age)
	case isCallback && listens.has(name) || registered && (isCallback || h.kind == object && !replaces):
		s := p.storing(receiver, replaces)
		s.listens = listens.has(name)
		t.put(s, h.within(object), age)
		return hold{}
	case isCapitalised(name) && p.keyword != "" && isCallback:
		return h.at(object, p.keyword)
	case t.strict && isCallback && !strings.HasPrefix(name, "assert") && !expectsError.has(name):
		t.keep(storing{at: p.at, text: p.text() + ", which may keep it"}, h, age)
	}
	t.run(p.at, h, age)
	return hold{}
}
