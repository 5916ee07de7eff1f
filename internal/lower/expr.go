package lower

import (
	"slices"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// expr lowers an expression that does not suspend.
func (f *frame) expr(e expr) expr {
	if standIn := f.standIn(e); standIn != nil {
		return standIn
	}
	switch e := e.(type) {
	case nil:
		return nil
	case *syntax.Name:
		return f.name(e)
	case *syntax.Attribute:
		if !isGenerated(e) {
			return attr(f.expr(e.Value), f.private(e.Attr))
		}
	case *syntax.NamedExpr:
		value, target := f.expr(e.Value), f.target(e.Target.ID)
		if bare, ok := target.(*syntax.Name); ok {
			return &syntax.NamedExpr{Target: bare, Value: value}
		}
		return f.store(target, value)
	case *syntax.Lambda:
		return f.lift(f.MadeBy(e), &syntax.FunctionDef{Args: e.Args, Body: []stmt{give(e.Body)}})
	case *syntax.GeneratorExp:
		return f.generatorExp(e)
	case *syntax.ListComp, *syntax.SetComp, *syntax.DictComp:
		f.comprehension(e)
		return e
	case *syntax.Call:
		if explicit := f.explicitSuper(e); explicit != nil {
			return explicit
		}
	case *syntax.Interpolation:
		before := syntax.Unparse(e.Value)
		if f.operands(e); syntax.Unparse(e.Value) != before {
			f.refuse(e, "a t-string field whose text would change")
		}
		return e
	}
	f.operands(e)
	return e
}

func (f *frame) operands(n syntax.Node) {
	for _, place := range operands(n) {
		*place = f.expr(*place)
	}
}

func (f *frame) name(e *syntax.Name) expr {
	if isGenerated(e) {
		return e
	}
	if e.ID == "__class__" && e.Ctx != syntax.Load {
		f.refuse(e, "a change to __class__")
	}
	if place := f.variable(e.ID, f.Unbound[e]); place != nil {
		return place
	}
	if e.Ctx != syntax.Load {
		f.noteBinding(e.ID)
	}
	return name(f.private(e.ID))
}

// store is an expression that assigns value to an attribute.
func (f *frame) store(target, value expr) expr {
	place := target.(*syntax.Attribute)
	return call(f.helper("store"), place.Value, constant(place.Attr), value)
}

// comprehension stays where it is. A variable of it that closures share gets one cell for each run:
//
//	[... for i in [Cell()] for i.value in items]
func (f *frame) comprehension(e expr) {
	clauses, results := comprehensionParts(e)
	own := f.Scopes.Of(e)
	clauses[0].Iter = f.iterable(clauses[0].Iter)
	var targets, values []expr
	for _, v := range own.Vars {
		if f.isCell(v) {
			targets, values = append(targets, name(v.Name)), append(values, f.newCell(v))
		}
	}
	// The first iterable belongs to the scope outside, so it has to stay in the first clause if that matters.
	if len(targets) > 0 && (f.scope.Kind == scope.Class || contains(clauses[0].Iter, func(n syntax.Node) bool {
		id, ok := n.(*syntax.Name)
		return ok && slices.ContainsFunc(own.Vars, func(v *scope.Var) bool { return v.Name == f.scope.Mangle(id.ID) })
	})) {
		items := name(f.fresh("items"))
		targets, values, clauses[0].Iter = append(targets, items), append(values, clauses[0].Iter), items
	}
	f.within(own, func() {
		for i, c := range clauses {
			if i > 0 {
				c.Iter = f.iterable(c.Iter)
			}
			c.Target = f.expr(c.Target)
			for j := range c.Ifs {
				c.Ifs[j] = f.expr(c.Ifs[j])
			}
		}
		for _, place := range results {
			*place = f.expr(*place)
		}
	})
	switch len(targets) {
	case 0:
	case 1:
		prependClause(e, &syntax.Comprehension{Target: targets[0], Iter: list(values[0])})
	default:
		prependClause(e, &syntax.Comprehension{Target: tuple(targets...), Iter: list(tuple(values...))})
	}
}

func prependClause(e expr, c *syntax.Comprehension) {
	switch e := e.(type) {
	case *syntax.ListComp:
		e.Generators = slices.Insert(e.Generators, 0, c)
	case *syntax.SetComp:
		e.Generators = slices.Insert(e.Generators, 0, c)
	case *syntax.DictComp:
		e.Generators = slices.Insert(e.Generators, 0, c)
	}
}

// isBuiltin reports whether e is a name that the program never binds.
func (f *frame) isBuiltin(e expr) bool {
	id, ok := e.(*syntax.Name)
	return ok && !f.rebound[id.ID] && !f.starred
}

// mayBeFresh reports whether a loop over e may have a generator to close, with an effect that shows.
func (f *frame) mayBeFresh(e expr) bool {
	c, isCall := e.(*syntax.Call)
	return f.cleansUp && (is[*syntax.GeneratorExp](e) || isCall && !f.isBuiltin(c.Func))
}

// markFresh lowers an iterable so that a fresh generator comes wrapped in a Fresh.
func (f *frame) markFresh(e expr) expr {
	mayBeFresh, isGenerator := f.mayBeFresh(e), is[*syntax.GeneratorExp](e)
	e = f.expr(e)
	c, isCall := e.(*syntax.Call)
	switch {
	case !mayBeFresh || !isCall:
		return e
	case isGenerator:
		return call(f.helper("Fresh"), e)
	}
	return &syntax.Call{Func: f.helper("call_for_loop"), Args: append([]expr{c.Func}, c.Args...), Keywords: c.Keywords}
}

// iterable lowers what a for statement or clause loops over, when that loop stays a loop.
func (f *frame) iterable(e expr) expr {
	if !f.mayBeFresh(e) || f.scope.Frame != f.fn.Scope {
		return f.expr(e)
	}
	if f.loops == "" {
		f.loops = f.temporary("loops")
	}
	return call(attr(name(f.loops), "over"), f.markFresh(e))
}

// closingLoops returns the statements that lower makes, inside a Loops if they need one.
func (f *frame) closingLoops(lower func() []stmt) []stmt {
	outer := f.loops
	f.loops = ""
	body := lower()
	if f.loops != "" {
		item := &syntax.WithItem{Context: call(f.helper("Loops")), Target: name(f.loops)}
		body = []stmt{&syntax.With{Items: []*syntax.WithItem{item}, Body: body}}
	}
	f.loops = outer
	return body
}

// explicitSuper spells out the arguments of super() where Python could no longer find them.
func (f *frame) explicitSuper(c *syntax.Call) expr {
	if !plan.IsBareSuper(c) || isGenerated(c.Func) {
		return nil
	}
	self := f.fn.Self()
	if !f.moved && (self == nil || !f.isCell(self.Var)) {
		return nil
	}
	class := f.fn.Scope.Lookup("__class__").Var
	if self == nil || class == nil || !isClassVar(class) || f.losesValue(self.Var) ||
		f.scope.Lookup("super").Var != nil || len(f.Globals["super"]) > 0 || f.scope.Lookup(self.Name).Var != self.Var {
		f.refuse(c, "this use of super(), which depends on its frame")
		return c
	}
	return call(c.Func, f.owningClass(class, true), f.expr(&syntax.Name{Span: c.Span, ID: self.Name}))
}

// owningClass reads __class__. A class inside a function passes on a real cell, and any other the class itself.
func (f *frame) owningClass(v *scope.Var, forSuper bool) expr {
	switch {
	case !insideFunction(v.Scope):
		return f.home(v)
	case forSuper:
		return withKeyword(call(f.helper("class_in"), f.home(v)), "for_super", constant(true))
	}
	return call(f.helper("class_in"), f.home(v))
}

func insideFunction(s *scope.Scope) bool {
	for s = s.Parent; s != nil; s = s.Parent {
		if s.Kind == scope.Function {
			return true
		}
	}
	return false
}
