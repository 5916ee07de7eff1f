package check

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// A meaning is what an expression stands for. It is known only if everything that the expression may give, None
// aside, agrees. Annotations are believed, and a method is taken not to be overridden.
type meaning struct {
	kind meaningKind
	// name is the stem of a module, or the dotted name of something outside the project, in which "()" stands for
	// a call: "len", "itertools.chain.from_iterable", "asyncio.Queue().put".
	name string

	module     *module
	definition *plan.Function // a def, lambda, generator expression or class
	bound      bool           // a function has its first argument already
	veiled     bool           // a function has a decorator that may change what it returns
	indirect   bool           // a generator comes from a function that also does something else
}

type meaningKind uint8

const (
	unknown meaningKind = iota
	external
	aModule
	aFunction
	aClass
	anInstance
	aGenerator // plain or async
	aCoroutine
)

func outside(name string) meaning { return meaning{kind: external, name: name} }

// externalName returns the name of something outside the project, or "".
func (m meaning) externalName() string {
	if m.kind != external {
		return ""
	}
	return m.name
}

// agree returns the meaning that all the items have.
func agree[T any](items []T, meaningOf func(T) (_ meaning, counts bool)) (agreed meaning) {
	for _, item := range items {
		m, counts := meaningOf(item)
		if !counts {
			continue
		}
		if m.kind == unknown || agreed.kind != unknown && m != agreed {
			return meaning{}
		}
		agreed = m
	}
	return agreed
}

func (f file) unlessNone(e syntax.Expr) (meaning, bool) { return f.meaning(e), !isNone(e) }

// remembered computes the meaning of a node once. One that depends on itself is unknown.
func (a *analysis) remembered(table map[syntax.Node]meaning, n syntax.Node, compute func() meaning) meaning {
	m, known := table[n]
	if !known && a.descend() {
		defer a.ascend()
		table[n] = meaning{}
		m = compute()
		table[n] = m
	}
	return m
}

func (f file) meaning(e syntax.Expr) meaning {
	switch e := e.(type) {
	case *syntax.Name:
		return f.remembered(f.meanings, e, func() meaning { return f.meaningOfName(e) })
	case *syntax.Attribute:
		if call, ok := e.Value.(*syntax.Call); ok && plan.IsBareSuper(call) {
			return f.inherited(call, e.Attr)
		}
		return f.attribute(f.meaning(e.Value), f.scopeOf(e).Mangle(e.Attr))
	case *syntax.Call:
		return f.resultOf(f.meaning(e.Func))
	case *syntax.Await:
		if awaited := f.meaning(e.Value); awaited.kind == aCoroutine {
			return f.in(awaited.module).returned(awaited.definition)
		}
	case *syntax.Subscript:
		if generic := f.meaning(e.Value); generic.kind == aClass {
			return generic
		}
	case *syntax.Lambda:
		if f.parent(e) != nil { // it is not in an annotation
			return meaning{kind: aFunction, module: f.module, definition: f.MadeBy(e)}
		}
	case *syntax.GeneratorExp:
		if f.parent(e) != nil {
			return meaning{kind: aGenerator, module: f.module, definition: f.MadeBy(e)}
		}
	case *syntax.NamedExpr:
		return f.meaning(e.Value)
	case *syntax.IfExp:
		return agree([]syntax.Expr{e.Body, e.Else}, f.unlessNone)
	case *syntax.BoolOp:
		return agree(e.Values, f.unlessNone)
	case *syntax.List, *syntax.ListComp:
		return outside("list()")
	case *syntax.Dict, *syntax.DictComp:
		return outside("dict()")
	case *syntax.Set, *syntax.SetComp:
		return outside("set()")
	}
	return meaning{}
}

func (f file) meaningOfName(name *syntax.Name) meaning {
	v := f.variableOf(name)
	if v.owner == nil { // in a class body
		if class := f.frameOf(name); class.Scope.Kind == scope.Class && f.membersOf(class)[v.name] != nil {
			return agree(f.membersOf(class)[v.name], f.meaningOfBinding)
		}
	}
	if v.local == nil && len(v.bindings) == 0 {
		if f.Globals[v.name] != nil || f.stars != nil && f.exported(v.name).kind != unknown {
			return f.exported(v.name)
		}
		return outside(v.name)
	}
	bindings, argument := f.reaching(name)
	bound := f.meaningOfBindings(bindings)
	if !argument {
		return bound
	}
	if given := f.meaningOfParam(v.local); len(bindings) == 0 || given == bound {
		return given
	}
	return meaning{}
}

func (f file) meaningOfBindings(bindings []plan.Binding) meaning {
	return agree(bindings, func(b plan.Binding) (meaning, bool) { return f.meaningOfBinding(b.Node) })
}

// meaningOfBinding returns what a def, class, import or target binds, and false if that is None, an overload or nothing.
func (f file) meaningOfBinding(n syntax.Node) (meaning, bool) {
	switch n := n.(type) {
	case *syntax.FunctionDef:
		isAside := func(d syntax.Expr) bool { return addsNoDefinition.has(lastName(d)) }
		return f.remembered(f.meanings, n, func() meaning { return f.decorated(n) }), !slices.ContainsFunc(n.Decorators, isAside)
	case *syntax.ClassDef:
		return meaning{kind: aClass, module: f.module, definition: f.MadeBy(n)}, true
	case *syntax.Alias:
		return f.remembered(f.meanings, n, func() meaning { return f.imported(n) }), true
	}
	value := f.assigned(n)
	switch parent := f.parent(n).(type) {
	case *syntax.Delete:
		return meaning{}, false
	case *syntax.WithItem:
		return f.entered(f.meaning(parent.Context)), true
	case *syntax.AnnAssign:
		if m := f.meaning(value); m.kind != unknown {
			return m, true
		}
		return f.described(parent.Annotation), true
	}
	return f.unlessNone(value)
}

func (f file) meaningOfParam(v *plan.Variable) meaning {
	args := v.Owner.Arguments()
	if args == nil {
		return meaning{}
	}
	if class := f.classAround(v.Owner); class != nil && v == v.Owner.Self() && !hasDecorator(v.Owner, "staticmethod") {
		if hasDecorator(v.Owner, "classmethod") || takesClass.has(v.Owner.Scope.Name) {
			return meaning{kind: aClass, module: f.module, definition: class}
		}
		return meaning{kind: anInstance, module: f.module, definition: class}
	}
	if arg := args.All()[v.Index]; arg != args.VarArg && arg != args.KwArg {
		return f.described(arg.Annotation)
	}
	return meaning{}
}

// described returns the instance that an annotation describes.
func (f file) described(annotation syntax.Expr) meaning {
	var class meaning
	switch e := annotation.(type) {
	case *syntax.BinOp:
		return agree([]syntax.Expr{e.Left, e.Right}, func(e syntax.Expr) (meaning, bool) { return f.described(e), !isNone(e) })
	case *syntax.Subscript:
		if lastName(e.Value) == "Optional" {
			return f.described(e.Slice)
		}
		return f.described(e.Value)
	case *syntax.Constant:
		if text, ok := e.Value.(string); ok {
			parts := strings.Split(strings.TrimSuffix(text, " | None"), ".")
			class = f.exported(parts[0])
			for _, part := range parts[1:] {
				class = f.attribute(class, part)
			}
		}
	case *syntax.Name, *syntax.Attribute:
		class = f.meaning(e)
	}
	if class.kind != aClass && class.kind != external {
		return meaning{}
	}
	return f.resultOf(class)
}

func (a *analysis) attribute(of meaning, name string) meaning {
	switch of.kind {
	case external:
		return outside(strings.TrimPrefix(of.name+"."+name, "builtins."))
	case aModule:
		if m := a.moduleOf(of); m != nil {
			if found := a.in(m).exported(name); found.kind != unknown || m.Globals[name] != nil {
				return found
			}
		}
		if a.disk.isFolder(of.name) && a.disk.hasModule(filepath.Join(of.name, name)) {
			return meaning{kind: aModule, name: filepath.Join(of.name, name)}
		}
	case aClass, anInstance:
		return a.member(a.lineage(of), of.kind == anInstance, name)
	}
	return meaning{}
}

// resultOf returns what a call of callee gives.
func (a *analysis) resultOf(callee meaning) meaning {
	made := meaning{module: callee.module, definition: callee.definition}
	switch {
	case callee.kind == external:
		return outside(callee.name + "()")
	case callee.kind == aClass:
		made.kind = anInstance
	case callee.kind != aFunction || callee.veiled:
		return meaning{}
	case callee.definition.Scope.Generator:
		made.kind = aGenerator
	case callee.definition.Scope.Coroutine:
		made.kind = aCoroutine
	default:
		return a.in(callee.module).returned(callee.definition)
	}
	return made
}

// returned returns what the return statements of a function give.
func (f file) returned(function *plan.Function) meaning {
	return f.remembered(f.results, function.Scope.Node, func() meaning {
		results, always := resultsOf(function)
		m := agree(results, f.unlessNone)
		if !always && m.kind != anInstance && m.kind != aFunction || m.kind == aCoroutine && !all(results, isCall) {
			m = meaning{} // a coroutine that had a name may have been handed on
		}
		if m.kind == aGenerator || m.kind == external {
			m.indirect = m.indirect || len(withoutDocstring(bodyOf(function))) > 1
		}
		if def, ok := function.Scope.Node.(*syntax.FunctionDef); ok && m.kind == unknown {
			if described := f.described(def.Returns); described.kind == anInstance {
				return described
			}
		}
		return m
	})
}

// entered returns what a with statement binds.
func (a *analysis) entered(manager meaning) meaning {
	if manager.kind != anInstance {
		if manager.kind == external {
			return manager
		}
		return meaning{}
	}
	enter := a.attribute(manager, "__enter__")
	if enter.kind != aFunction {
		enter = a.attribute(manager, "__aenter__")
	}
	if enter.kind != aFunction {
		return meaning{}
	}
	m := a.in(enter.module).returned(enter.definition)
	if m.kind == anInstance && m.definition == enter.module.classAround(enter.definition) {
		return manager // it returns self, which may be of a subclass
	}
	return m
}

func hasDecorator(function *plan.Function, names ...string) bool {
	def, ok := function.Scope.Node.(*syntax.FunctionDef)
	return ok && slices.ContainsFunc(def.Decorators, func(d syntax.Expr) bool { return slices.Contains(names, lastName(d)) })
}

func (f file) decorated(def *syntax.FunctionDef) meaning {
	function := f.MadeBy(def)
	veils := func(d syntax.Expr) bool { return f.Promises[d] == 0 && !f.passesResultOn(f.meaning(d), function) }
	return meaning{kind: aFunction, module: f.module, definition: function, veiled: slices.ContainsFunc(def.Decorators, veils)}
}

// passesResultOn reports whether a call of a decorated function gives the same kind of thing as without the decorator.
func (a *analysis) passesResultOn(decorator meaning, decorated *plan.Function) bool {
	if decorator.kind != aFunction {
		return transparentDecorators.has(strings.TrimSuffix(decorator.externalName(), "()"))
	}
	f := a.in(decorator.module)
	isGiven := func(e syntax.Expr) bool {
		name, ok := e.(*syntax.Name)
		return ok && f.variableOf(name).isParam() && f.variableOf(name).owner == decorator.definition && f.variableOf(name).bindings == nil
	}
	results, always := resultsOf(decorator.definition)
	return always && all(results, func(result syntax.Expr) bool {
		wrapper := f.meaning(result)
		if wrapper.kind != aFunction || wrapper.veiled {
			return isGiven(result)
		}
		if own := wrapper.definition.Scope; wrapper.definition.Resumable() {
			return own.Generator == decorated.Scope.Generator && own.Coroutine == decorated.Scope.Coroutine
		}
		passed, always := resultsOf(wrapper.definition)
		return always && all(passed, func(e syntax.Expr) bool {
			call, ok := e.(*syntax.Call)
			return ok && isGiven(call.Func)
		})
	})
}

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}
