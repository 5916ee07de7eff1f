package check

import (
	"slices"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// This file takes a trail through the functions and classes that capture the thing.

// follow follows reads of one variable. A read in an inner function makes that function hold the value.
func (t *trail) follow(reads []*syntax.Name, h hold, age age) {
	for _, read := range reads {
		if t.frameOf(read) == t.frame {
			t.value(read, h, age)
		}
	}
	functions, readsIn := t.byInnerFunction(t.frame, reads)
	for _, function := range functions {
		t.defined(function, t.closureOver(function, readsIn[function], h), age)
	}
}

// byInnerFunction groups reads by the function that frame makes around them.
func (m *module) byInnerFunction(frame *plan.Function, reads []*syntax.Name) (functions []*plan.Function, readsIn map[*plan.Function][]*syntax.Name) {
	readsIn = map[*plan.Function][]*syntax.Name{}
	for _, read := range reads {
		inner := m.frameOf(read)
		for inner != frame && inner.Maker != nil && m.frameOf(inner.Scope.Node) != frame {
			inner = m.frameOf(inner.Scope.Node)
		}
		if inner == frame || inner.Maker == nil {
			continue
		}
		if readsIn[inner] == nil {
			functions = append(functions, inner)
		}
		readsIn[inner] = append(readsIn[inner], read)
	}
	return functions, readsIn
}

// closureOver returns how a function or class holds the thing, given its reads of a variable that holds it as h.
func (f file) closureOver(function *plan.Function, reads []*syntax.Name, h hold) hold {
	if !f.descend() {
		return hold{}
	}
	defer f.ascend()
	if function.Scope.Kind == scope.Class {
		methods, readsIn := f.byInnerFunction(function, reads)
		for _, method := range methods {
			name := method.Scope.Name
			if method.Scope.Kind == scope.Lambda {
				name = ""
			}
			if method.Arguments() != nil && name != "__init__" {
				held := f.closureOver(method, readsIn[method], h).at(class, name)
				held.class = meaning{kind: aClass, module: f.module, definition: function}
				return held
			}
		}
		if len(methods) == 0 || methods[0].Arguments() == nil {
			return hold{}
		}
		return hold{kind: callable}
	}
	inner := f.newTrail(function, nil)
	if inner.follow(reads, h, fresh); h.kind != captured && !inner.uses() {
		return hold{}
	}
	if function.Scope.Kind == scope.GeneratorExp {
		return inner.result(function)
	}
	held := inner.result(function).within(callable)
	held.leak, held.source = inner.kept, reads[0]
	return held
}

func (o outcome) uses() bool {
	return o.ran || o.kept != nil || o.returns.kind != nothing || o.yields.kind != nothing || o.stores != nil
}

// result returns how the result of calling a function holds what its summary followed.
func (o outcome) result(function *plan.Function) hold {
	switch {
	case function.Scope.Generator:
		return o.yields.within(iterator)
	case function.Scope.Coroutine:
		return o.returns.within(awaitable)
	}
	return o.returns
}

// defined follows a function or class that the frame makes, through its decorators.
func (t *trail) defined(function *plan.Function, h hold, age age) {
	node := function.Scope.Node
	if is[syntax.Expr](node) {
		t.value(node, h, age)
		return
	}
	v := t.lookup(function.Scope.Name, t.scopeOf(node))
	for _, d := range slices.Backward(decoratorsOf(node)) {
		if h.kind != nothing && t.Promises[d] == 0 {
			h = t.decorate(d, v, h, age)
		}
	}
	t.bindVariable(v, node, h, age)
}

// partOfDefinition follows a value that is the body of a lambda, a decorator or a default.
func (t *trail) partOfDefinition(function *plan.Function, e syntax.Node, h hold, age age) {
	args := function.Arguments()
	positional := len(args.PosOnly) + len(args.Args)
	param := -1
	if i := indexOf(args.Defaults, e); i >= 0 {
		param = positional - len(args.Defaults) + i
	} else if i := indexOf(args.KwDefaults, e); i >= 0 {
		param = positional + i
	}
	switch {
	case param >= 0:
		t.defined(function, t.closureOver(function, t.reads(localVariable(function.Variables[param])), h), age)
	case function == t.frame:
		t.returnedAt(e, h, age)
	default:
		t.run(e, h, age)
	}
}
