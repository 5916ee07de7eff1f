package capture

import (
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

func (w *walker) block(body []syntax.Stmt) {
	for i := range body {
		w.stmt(body[i:])
	}
}

// stmt walks the first statement of rest.
func (w *walker) stmt(rest []syntax.Stmt) {
	w.fn.Size++
	switch s := rest[0].(type) {
	case *syntax.FunctionDef:
		w.def(s, rest)
	case *syntax.ClassDef:
		w.class(s)
	case *syntax.TypeAlias:
		w.alias(s)
	case *syntax.Assign:
		w.assign(s.Targets, s.Value, rest)
	case *syntax.AnnAssign:
		if s.Value != nil {
			w.assign([]syntax.Expr{s.Target}, s.Value, rest)
		} else if _, isName := s.Target.(*syntax.Name); !isName {
			w.expr(s.Target, s)
		}
	case *syntax.AugAssign:
		name, isName := s.Target.(*syntax.Name)
		if isName {
			w.read(name, s, false)
			w.expr(s.Value, s)
			w.expr(name, s)
		} else {
			w.children(s)
		}
	case *syntax.If:
		w.branch(s.Test, s, func() { w.block(s.Body) }, func() { w.block(s.Else) })
	case *syntax.Assert:
		w.branch(s.Test, s, func() {}, func() { w.expr(s.Msg, s); w.dead = true })
	case *syntax.While:
		breaks := w.repeat(s, func() state {
			done := w.condition(s.Test, s)
			w.block(s.Body)
			return done
		})
		w.block(s.Else)
		w.join(breaks)
	case *syntax.For:
		w.expr(s.Iter, s)
		w.suspendsIf(s.Async, s)
		breaks := w.repeat(s, func() state {
			done := w.state
			w.expr(s.Target, s)
			w.block(s.Body)
			return done
		})
		w.block(s.Else)
		w.join(breaks)
	case *syntax.Break:
		w.exits.breaks.join(w.state)
		w.dead = true
	case *syntax.Continue:
		w.exits.continues.join(w.state)
		w.dead = true
	case *syntax.Return, *syntax.Raise:
		w.children(s)
		w.dead = true
	case *syntax.Try:
		w.try(s)
	case *syntax.With:
		w.suspendsIf(s.Async, s)
		w.with(s, s.Items)
	case *syntax.Match:
		w.match(s)
	case *syntax.Import:
		for _, a := range s.Names {
			module := a.Name
			if a.AsName == "" {
				module = a.Bound()
			}
			w.bind(a.Bound(), plan.Binding{Node: a, Import: module})
		}
	case *syntax.ImportFrom:
		w.ImportsPromises = w.ImportsPromises || s.Module == "closures" && s.Level == 0 && s.Names[0].Name == "*"
		for _, a := range s.Names {
			w.bind(a.Bound(), plan.Binding{Node: a, Import: strings.Repeat(".", s.Level) + s.Module + "." + a.Name})
		}
	default:
		w.children(s)
	}
}

func (w *walker) assign(targets []syntax.Expr, value syntax.Expr, rest []syntax.Stmt) {
	w.expr(value, rest[0])
	name, isName := targets[0].(*syntax.Name)
	if _, isLambda := value.(*syntax.Lambda); isLambda && isName && len(targets) == 1 {
		w.hold(name.ID, name, w.MadeBy(value), rest)
		return
	}
	w.exprs(targets, rest[0])
}

// hold binds name to the closure f.
func (w *walker) hold(name string, at syntax.Node, f *plan.Function, rest []syntax.Stmt) {
	v := w.bind(name, plan.Binding{Node: at, Function: f})
	if f.Maker == w.fn {
		f.Holder, f.Rest = v, rest
	}
}

func (w *walker) suspendsIf(suspends bool, n syntax.Node) {
	if suspends {
		w.fn.Suspensions = append(w.fn.Suspensions, n.Pos())
	}
}

// children walks a node whose children are expressions, each evaluated once and in order.
func (w *walker) children(n syntax.Node) {
	syntax.Children(n, func(child syntax.Node) { w.expr(child.(syntax.Expr), n) })
}

func (w *walker) exprs(list []syntax.Expr, parent syntax.Node) {
	for _, e := range list {
		w.expr(e, parent)
	}
}

func (w *walker) expr(e syntax.Expr, parent syntax.Node) {
	if e == nil {
		return
	}
	w.fn.Size++
	switch e := e.(type) {
	case *syntax.Constant:
	case *syntax.Name:
		w.name(e, parent, false)
	case *syntax.Attribute:
		switch e.Attr {
		case "cell_contents":
			w.cellContents = e
		case "_getframe", "currentframe":
			w.fn.ReadsFrame = true
		}
		w.expr(e.Value, e)
	case *syntax.Call:
		w.call(e)
	case *syntax.NamedExpr:
		w.expr(e.Value, e)
		if v := w.bind(e.Target.ID, plan.Binding{Node: e.Target}); v != nil {
			v.Volatile = true
		}
	case *syntax.BoolOp:
		w.shortCircuit(e.Values, e)
	case *syntax.Compare:
		if name, ok := e.Left.(*syntax.Name); ok && isNoneTest(e) {
			w.name(name, e, true)
			return
		}
		w.expr(e.Left, e)
		w.shortCircuit(e.Comparators, e)
	case *syntax.IfExp:
		w.branch(e.Test, e, func() { w.expr(e.Body, e) }, func() { w.expr(e.Else, e) })
	case *syntax.Lambda:
		w.defaults(e.Args, e)
		w.closure(w.Scopes.Of(e), e, parent).expr(e.Body, e)
	case *syntax.ListComp:
		w.comprehension(e, e.Generators, e.Elt)
	case *syntax.SetComp:
		w.comprehension(e, e.Generators, e.Elt)
	case *syntax.DictComp:
		w.comprehension(e, e.Generators, e.Key, e.Value)
	case *syntax.GeneratorExp:
		w.expr(e.Generators[0].Iter, e.Generators[0])
		w.closure(w.Scopes.Of(e), e, parent).clauses(e, e.Generators, []syntax.Expr{e.Elt})
	case *syntax.Await, *syntax.Yield, *syntax.YieldFrom:
		w.children(e)
		w.suspendsIf(true, e)
	default:
		w.children(e)
	}
}

func isNoneTest(e *syntax.Compare) bool {
	c, ok := e.Comparators[0].(*syntax.Constant)
	return ok && c.Value == syntax.None{} && len(e.Ops) == 1 && (e.Ops[0] == syntax.Is || e.Ops[0] == syntax.IsNot)
}

func (w *walker) name(e *syntax.Name, parent syntax.Node, tested bool) {
	switch e.Ctx {
	case syntax.Store:
		w.bind(e.ID, plan.Binding{Node: e})
	case syntax.Del:
		w.unbind(e.ID, e, " is deleted")
		w.bind(e.ID, plan.Binding{Node: e})
	default:
		// super under another name finds its arguments in the frame.
		if e.ID == "__class__" || e.ID == "super" && w.site(e, parent).Call() == nil {
			w.fn.KeepsLocals = true
		}
		if e.ID == "_getframe" || e.ID == "currentframe" {
			w.fn.ReadsFrame = true
		}
		w.read(e, parent, tested)
	}
}

func (w *walker) call(e *syntax.Call) {
	w.expr(e.Func, e)
	if name, ok := e.Func.(*syntax.Name); ok && name.ID == "super" && plan.Spreads(e) {
		w.fn.KeepsLocals = true
	}
	if plan.IsBareSuper(e) {
		w.fn.ReadsFrame = true
		if self := w.fn.Self(); self != nil && w.variable("__class__") != nil {
			self.Uses = append(self.Uses, w.site(e, nil))
		} else {
			w.fn.KeepsLocals = true // super finds out for itself what is missing
		}
	}
	w.exprs(e.Args, e)
	for _, k := range e.Keywords {
		w.expr(k.Value, e)
	}
}

// shortCircuit walks operands of which only the first is sure to be evaluated.
func (w *walker) shortCircuit(operands []syntax.Expr, parent syntax.Node) {
	w.expr(operands[0], parent)
	early := w.state
	w.exprs(operands[1:], parent)
	w.join(early)
}

func (w *walker) comprehension(e syntax.Expr, clauses []*syntax.Comprehension, results ...syntax.Expr) {
	w.expr(clauses[0].Iter, clauses[0])
	outer := w.scope
	w.scope = w.Scopes.Of(e)
	w.declare(w.scope)
	w.clauses(e, clauses, results)
	for _, v := range w.scope.Vars { // the next run has variables of its own
		w.captured.remove(w.VariableOf[v].Slot)
	}
	w.scope = outer
}

// clauses walks nested for clauses, the first of which has its iterable already.
func (w *walker) clauses(e syntax.Expr, clauses []*syntax.Comprehension, results []syntax.Expr) {
	c := clauses[0]
	w.suspendsIf(c.Async, e)
	w.repeat(e, func() state {
		done := w.state
		w.expr(c.Target, c)
		for _, test := range c.Ifs {
			w.exits.continues.join(w.condition(test, c))
		}
		if len(clauses) > 1 {
			w.expr(clauses[1].Iter, clauses[1])
			w.clauses(e, clauses[1:], results)
		} else {
			w.exprs(results, e)
		}
		return done
	})
}

func (w *walker) defaults(args *syntax.Arguments, parent syntax.Node) {
	w.exprs(args.Defaults, parent)
	w.exprs(args.KwDefaults, parent)
}

func (w *walker) def(s *syntax.FunctionDef, rest []syntax.Stmt) {
	own := w.Scopes.Of(s)
	w.exprs(s.Decorators, s)
	w.defaults(s.Args, s)
	if own.Late {
		if own.Annotations != nil {
			w.makes(own.Annotations, s, nil)
		}
		w.hold(s.Name, s, w.makes(own, s, nil), rest)
		return
	}
	maker := w.typeParams(own, s.TypeParams)
	if own.Annotations != nil {
		inner := maker.closure(own.Annotations, s, nil)
		for _, arg := range s.Args.All() {
			inner.annotation(arg.Annotation, arg)
		}
		inner.annotation(s.Returns, s)
	}
	body := maker.closure(own, s, nil)
	body.block(s.Body)
	w.hold(s.Name, s, body.fn, rest)
}

func (w *walker) class(s *syntax.ClassDef) {
	own := w.Scopes.Of(s)
	w.exprs(s.Decorators, s)
	maker := w.typeParams(own, s.TypeParams)
	if own.TypeParams != nil {
		maker.bind(".type_params", plan.Binding{Node: s})
	}
	body := maker.closure(own, s, nil)
	body.block(s.Body)
	body.annotations(own)
	maker.exprs(s.Bases, s)
	for _, k := range s.Keywords {
		maker.expr(k.Value, s)
	}
	w.bind(s.Name, plan.Binding{Node: s})
}

func (w *walker) alias(s *syntax.TypeAlias) {
	own := w.Scopes.Of(s)
	w.typeParams(own, s.TypeParams).closure(own, s, nil).expr(s.Value, s)
	w.expr(s.Name, s)
}

// typeParams returns the walker of the frame that makes own: w itself, unless own is generic.
func (w *walker) typeParams(own *scope.Scope, params []*syntax.TypeParam) *walker {
	if own.TypeParams == nil {
		return w
	}
	inner := w.closure(own.TypeParams, own.Node, nil)
	for _, p := range params {
		for _, e := range [...]syntax.Expr{p.Bound, p.Default} {
			if e != nil {
				inner.closure(w.Scopes.Lazy(e), e, p).expr(e, p)
			}
		}
		inner.bind(p.Name, plan.Binding{Node: p})
	}
	return inner
}

// annotations walks the __annotate__ function of a module or class.
func (w *walker) annotations(s *scope.Scope) {
	if s.Annotations != nil {
		inner := w.closure(s.Annotations, s.Node, nil)
		for _, a := range s.Annotated {
			inner.annotation(a.Annotation, a)
		}
	}
}

func (w *walker) annotation(e syntax.Expr, parent syntax.Node) {
	if !w.Scopes.FutureAnnotations {
		w.expr(e, parent)
	}
}
