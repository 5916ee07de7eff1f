package lower

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// def leaves a function where it is, unless that is inside another.
func (f *frame) def(s *syntax.FunctionDef) []stmt {
	fn := f.MadeBy(s)
	if !f.inFunction {
		f.operands(s)
		f.typeParams(s.TypeParams)
		f.annotations(fn.Scope.Annotations, annotationsOf(s)...)
		f.newFrame(fn, f).functionBody(s, nil)
		return []stmt{s}
	}
	// A promise is checked by the compiler, and does nothing when it runs.
	decorators := slices.DeleteFunc(s.Decorators, func(d expr) bool { return f.Promises[d] != 0 })
	for i := range decorators {
		decorators[i] = f.expr(decorators[i])
	}
	value := f.lift(fn, &syntax.FunctionDef{TypeParams: s.TypeParams, Args: s.Args, Returns: s.Returns, Body: s.Body})
	for _, d := range slices.Backward(decorators) {
		value = call(d, value)
	}
	return []stmt{assign(f.target(s.Name), value)}
}

func annotationsOf(def *syntax.FunctionDef) (places []*expr) {
	for _, arg := range annotatedOrder(def.Args) {
		if arg.Annotation != nil {
			places = append(places, &arg.Annotation)
		}
	}
	if def.Returns != nil {
		places = append(places, &def.Returns)
	}
	return places
}

// annotatedOrder lists parameters as __annotations__ does.
func annotatedOrder(a *syntax.Arguments) []*syntax.Arg {
	all := slices.Concat(a.Args, a.PosOnly, []*syntax.Arg{a.VarArg}, a.KwOnly, []*syntax.Arg{a.KwArg})
	return slices.DeleteFunc(all, func(arg *syntax.Arg) bool { return arg == nil })
}

// liftedFrame is the frame of a function that moves to the top level, where it is called def.Name.
func (f *frame) liftedFrame(fn *plan.Function, def *syntax.FunctionDef) *frame {
	inner := f.newFrame(fn, f)
	base := strings.TrimSuffix(inner.prefix, "_")
	if base == "lambda" {
		base = "module_lambda"
	}
	def.Name = f.fresh(base)
	inner.prefix, inner.moved = def.Name+"_", true
	for _, v := range captures(fn.Scope) {
		if isClassVar(v) && !f.inFunction {
			f.refuse(fn.Scope.Node, "super or __class__ in a function that a class body makes without def")
		}
	}
	return inner
}

// lift moves a function to the top level, and returns the expression that makes its closure.
func (f *frame) lift(fn *plan.Function, def *syntax.FunctionDef) expr {
	inner := f.liftedFrame(fn, def)
	made := call(f.helper("closure"), name(def.Name), constant(fn.Scope.Qualname))
	f.moveDefaults(def.Args, fn.Scope, made)
	if outer := fn.Scope.TypeParams; outer != nil {
		for _, p := range def.TypeParams {
			for _, e := range []expr{p.Bound, p.Default} {
				if e != nil && (f.readsOutside(f.Scopes.Lazy(e), e, outer) || firstNested(e) != nil) {
					f.refuse(e, "a bound or default of a type parameter that uses a local name")
				}
			}
		}
	}
	f.moveAnnotations(def, inner, made)
	vars := captures(fn.Scope)
	inner.functionBody(def, vars)
	f.lifted = append(f.lifted, def)
	if env := f.environment(vars); env != nil {
		withKeyword(made, "env", env)
	}
	return made
}

// moveDefaults has the maker evaluate the defaults, unless all are constants.
func (f *frame) moveDefaults(args *syntax.Arguments, own *scope.Scope, made *syntax.Call) {
	varies := func(e expr) bool { return e != nil && !is[*syntax.Constant](e) }
	if slices.ContainsFunc(args.Defaults, varies) {
		withKeyword(made, "defaults", f.expr(tuple(args.Defaults...)))
		args.Defaults = nil
	}
	if slices.ContainsFunc(args.KwDefaults, varies) {
		values := &syntax.Dict{}
		for i, e := range args.KwDefaults {
			if e != nil {
				values.Keys, values.Values = append(values.Keys, constant(own.Mangle(args.KwOnly[i].Name))), append(values.Values, e)
			}
		}
		withKeyword(made, "kwdefaults", f.expr(values))
		clear(args.KwDefaults)
	}
}

// readsOutside reports whether e, evaluated in s, needs more than globals and the variables of own.
func (f *frame) readsOutside(s *scope.Scope, e expr, own *scope.Scope) bool {
	return f.readsClass(s, e) || slices.ContainsFunc(captures(s), func(v *scope.Var) bool { return v.Scope != own })
}

// readsClass reports whether e may name something that the class body at hand binds.
func (f *frame) readsClass(s *scope.Scope, e expr) bool {
	return f.fn.Scope.Kind == scope.Class && contains(e, func(n syntax.Node) bool {
		id, ok := n.(*syntax.Name)
		return ok && s.Lookup(id.ID).Access == scope.ClassOrGlobal && f.attributes[id.ID]
	})
}

// moveAnnotations gives annotations that use local variables a closure of their own, as Python does.
func (f *frame) moveAnnotations(def *syntax.FunctionDef, inner *frame, made *syntax.Call) {
	own, places := inner.fn.Scope, annotationsOf(def)
	lazy := own.Annotations
	if lazy == nil || f.Scopes.FutureAnnotations {
		inner.annotations(nil, places...)
		return
	}
	for _, place := range places {
		if f.readsClass(lazy, *place) {
			f.refuse(*place, "an annotation that names an attribute of a local class")
		}
	}
	vars := captures(lazy)
	if !slices.ContainsFunc(vars, func(v *scope.Var) bool { return v.Scope != own.TypeParams }) {
		inner.annotations(lazy, places...)
		return
	}
	if slices.ContainsFunc(vars, func(v *scope.Var) bool { return v.Scope == own.TypeParams }) {
		f.refuse(own.Node, "annotations that use both type parameters and local variables")
	}
	f.checkAnnotationChange(own.Node)
	table := &syntax.Dict{}
	add := func(key string, e expr) {
		if star, ok := e.(*syntax.Starred); ok {
			e = &syntax.Subscript{Value: list(star), Slice: constant(int64(0))}
		}
		if e != nil {
			table.Keys, table.Values = append(table.Keys, constant(own.Mangle(key))), append(table.Values, e)
		}
	}
	for _, arg := range annotatedOrder(def.Args) {
		add(arg.Name, arg.Annotation)
	}
	add("return", def.Returns)
	dropAnnotations(def)

	evaluator := f.newFrame(f.FunctionOf[lazy], f)
	evaluator.moved = true
	evaluator.receive(f.env, vars)
	format := f.fresh("annotation_format")
	annotate := &syntax.FunctionDef{Name: f.fresh(inner.prefix + "annotations"), Args: parameters(format)}
	annotate.Body = append([]stmt{&syntax.If{
		Test: compare(name(format), syntax.Gt, constant(int64(2))),
		Body: []stmt{&syntax.Raise{Exc: f.helper("NotImplementedError")}},
	}}, evaluator.statement(give(table))...)
	f.addEnvParameter(annotate.Args)
	f.lifted = append(f.lifted, annotate)
	maker := call(f.helper("closure"), name(annotate.Name), constant(lazy.Qualname))
	withKeyword(made, "annotate", withKeyword(maker, "env", f.environment(vars)))
}

func (l *lowerer) addEnvParameter(args *syntax.Arguments) {
	args.KwOnly, args.KwDefaults = append(args.KwOnly, &syntax.Arg{Name: l.env}), append(args.KwDefaults, nil)
}

// functionBody lowers the inside of def, which gets the given variables in an Env.
func (f *frame) functionBody(def *syntax.FunctionDef, received []*scope.Var) {
	for _, arg := range def.Args.All() {
		arg.Name = f.private(arg.Name)
	}
	if f.receive(f.env, received); len(received) > 0 {
		f.addEnvParameter(def.Args)
	}
	doc, body := f.splitDocstring(def.Body, f.fn.Scope.Kind == scope.Function)
	if f.fn.Resumable() {
		start := f.stateMachine(len(received), func(m *machine) { m.block(body) })
		def.Body, def.Async = append(doc, start), false
		f.markKind(def)
		return
	}
	cells := f.makeCells()
	def.Body = slices.Concat(doc, cells, f.block(body))
}

func (f *frame) splitDocstring(body []stmt, mayHaveOne bool) (doc, rest []stmt) {
	if _, ok := syntax.Docstring(body); ok && mayHaveOne {
		return f.block(body[:1]), body[1:]
	}
	return nil, body
}

func (f *frame) markKind(def *syntax.FunctionDef) {
	if f.marksKinds {
		_, decorator := kindOf(f.fn.Scope)
		def.Decorators = append(def.Decorators, f.helper(decorator))
	}
}

// kindOf names the helpers that stand for what a resumable function makes, and that mark the function.
func kindOf(s *scope.Scope) (class, decorator string) {
	switch {
	case s.Generator && s.Coroutine:
		return "AsyncGenerator", "async_generator_function"
	case s.Coroutine:
		return "Coroutine", "coroutine_function"
	}
	return "Generator", "generator_function"
}

// generatorExp makes a generator function that takes the first iterator, and calls it.
func (f *frame) generatorExp(e *syntax.GeneratorExp) expr {
	fn, first := f.MadeBy(e), e.Generators[0]
	closes := f.needsRelease(first.Iter)
	items := f.iterator(first.Iter, first.Async)
	def := &syntax.FunctionDef{}
	inner, vars := f.liftedFrame(fn, def), captures(fn.Scope)
	source := inner.temporary("items")
	def.Args = parameters(source)
	inner.receive(f.env, vars)
	inner.homes[fn.Scope.Params[0]] = name(source)
	def.Body = []stmt{inner.stateMachine(len(vars), func(m *machine) {
		m.clauses(e.Generators, m.slot(source), closes, func() { m.statement(do(&syntax.Yield{Value: e.Elt})) })
	})}
	f.lifted = append(f.lifted, def)
	made := call(name(def.Name), items)
	if len(vars) > 0 {
		f.addEnvParameter(def.Args)
		withKeyword(made, f.env, f.environment(vars))
	}
	return made
}

// iterator lowers the start of a loop that a step function runs.
func (f *frame) iterator(iterable expr, async bool) expr {
	if async {
		return call(f.helper("async_iter"), f.markFresh(iterable))
	}
	return call(f.helper("iter"), f.markFresh(iterable))
}

// needsRelease reports whether such a loop has to let go of its iterator as soon as it is left, since that
// may be the last to hold a generator.
func (f *frame) needsRelease(iterable expr) bool {
	return f.cleansUp && contains(iterable, func(n syntax.Node) bool {
		id, isName := n.(*syntax.Name)
		return isName && !f.isBuiltin(id)
	}) && !f.isRange(iterable)
}

func (f *frame) isRange(e expr) bool {
	c, isCall := e.(*syntax.Call)
	return isCall && f.isBuiltin(c.Func) && c.Func.(*syntax.Name).ID == "range"
}
