package scope

import "github.com/coil/coil/internal/syntax"

func (a *analyzer) functionDef(def *syntax.FunctionDef) {
	a.exprs(def.Decorators)
	a.exprs(def.Args.Defaults)
	a.exprs(def.Args.KwDefaults)
	params := def.Args.All()
	late, skimming, outermost := a.isLate(def), a.skimming, a.outermost
	a.skimming = skimming || late
	a.generic(def, def.Name, def.TypeParams, func(typeParams *Scope) {
		annotations := a.signatureAnnotations(def, params)
		s := a.newScope(Function, def, def.Name)
		s.Coroutine, s.TypeParams, s.Annotations = def.Async, typeParams, annotations
		if s.Late = late; annotations != nil {
			annotations.Late = late
		}
		if outermost == nil && a.opts.Late {
			a.outermost = s
		}
		a.body(s, func() {
			a.parameters(params)
			a.statements(def.Body)
			if s.Generator && s.Coroutine && a.valueReturn != nil {
				a.misplace(a.valueReturn, "'return' with value in async generator")
			}
		})
	})
	a.skimming, a.outermost = skimming, outermost
	a.bind(def, def.Name, assigned)
}

func (a *analyzer) lambda(e *syntax.Lambda) {
	a.exprs(e.Args.Defaults)
	a.exprs(e.Args.KwDefaults)
	a.body(a.newScope(Lambda, e, "<lambda>"), func() {
		a.parameters(e.Args.All())
		a.expr(e.Body)
	})
}

func (a *analyzer) parameters(params []*syntax.Arg) {
	for _, p := range params {
		if a.scope.symbols.find(a.scope.Mangle(p.Name)) != nil {
			a.fail(p, "duplicate argument '%s' in function definition", p.Name)
		}
		a.bind(p, p.Name, parameter)
	}
}

func (a *analyzer) classDef(def *syntax.ClassDef) {
	a.exprs(def.Decorators)
	a.generic(def, def.Name, def.TypeParams, func(typeParams *Scope) {
		a.arguments(def.Bases, def.Keywords)
		s := a.newScope(Class, def, def.Name)
		s.private, s.mangled, s.TypeParams = privateName(def.Name), nil, typeParams
		if typeParams != nil {
			a.mention(typeParams, ".type_params", assigned)
			a.mention(s, ".type_params", read)
		}
		a.body(s, func() { a.statements(def.Body) })
	})
	a.bind(def, def.Name, assigned)
}

func (a *analyzer) typeAlias(alias *syntax.TypeAlias) {
	a.generic(alias, alias.Name.ID, alias.TypeParams, func(typeParams *Scope) {
		s := a.newScope(TypeAlias, alias, alias.Name.ID)
		s.TypeParams = typeParams
		a.body(s, func() { a.expr(alias.Value) })
	})
	a.expr(alias.Name)
}

// generic walks a definition within the Scope of its type parameters, if it has any.
func (a *analyzer) generic(def syntax.Stmt, name string, params []*syntax.TypeParam, walk func(*Scope)) {
	if len(params) == 0 {
		walk(nil)
		return
	}
	s := a.newScope(TypeParams, def, "<generic parameters of "+name+">")
	if _, isClass := def.(*syntax.ClassDef); isClass {
		s.private, s.mangled = privateName(name), map[string]bool{}
		for _, p := range params {
			s.mangled[p.Name] = true
		}
	}
	a.within(s, func() {
		for i, p := range params {
			if i > 0 && p.Default == nil && params[i-1].Default != nil {
				a.misplace(p, "non-default type parameter '%s' follows default type parameter", p.Name)
			}
			a.typeParam(p)
		}
		walk(s)
	})
}

func (a *analyzer) typeParam(p *syntax.TypeParam) {
	if a.scope.symbols.find(a.scope.Mangle(p.Name)) != nil {
		a.fail(p, "duplicate type parameter '%s'", p.Name)
	}
	if p.Name == "__classdict__" {
		a.fail(p, "reserved name '%s' cannot be used for type parameter", p.Name)
	}
	a.bind(p, p.Name, assigned|typeParameter)
	if _, constraints := p.Bound.(*syntax.Tuple); constraints {
		a.lazy(p, p.Bound, "a TypeVar constraint")
	} else {
		a.lazy(p, p.Bound, "a TypeVar bound")
	}
	a.lazy(p, p.Default, "a "+p.Kind.String()+" default")
}

func (a *analyzer) lazy(p *syntax.TypeParam, e syntax.Expr, place string) {
	if e == nil {
		return
	}
	s := a.newScope(TypeVariable, p, p.Name)
	a.info.lazy[e] = s
	a.within(s, func() {
		a.place = place
		a.element(e)
	})
}

const annotateName = "__annotate__"

// signatureAnnotations returns the Scope of a def's annotations, if it has any.
func (a *analyzer) signatureAnnotations(def *syntax.FunctionDef, params []*syntax.Arg) (s *Scope) {
	if a.opts.DropAnnotations {
		return nil
	}
	walk := func(e syntax.Expr) {
		if e == nil {
			return
		}
		if s == nil {
			s = a.newScope(Annotations, def, annotateName)
		}
		if a.info.FutureAnnotations {
			s.class = nil
			a.checkAnnotation(e)
		} else {
			a.within(s, func() { a.element(e) })
		}
	}
	for _, p := range params {
		walk(p.Annotation)
	}
	walk(def.Returns)
	return s
}

// checkAnnotation checks one that is kept as a string.
func (a *analyzer) checkAnnotation(e syntax.Expr) {
	if !isPlain(e) {
		a.unevaluated(e)
	}
}

// unevaluated checks an annotation that never runs.
func (a *analyzer) unevaluated(e syntax.Expr) *Scope {
	s := a.detachedScope(Annotations, e, annotateName)
	a.within(s, func() { a.element(e) })
	return s
}

func (a *analyzer) annotatedAssignment(stmt *syntax.AnnAssign) {
	a.expr(stmt.Value)
	switch name, isName := stmt.Target.(*syntax.Name); {
	case stmt.Simple:
		a.annotatedName(stmt, name.ID)
	case isName && stmt.Value == nil:
		a.checkAssignable(name, name.ID)
	case stmt.Value == nil:
		a.augmentedTarget(stmt.Target)
	default:
		a.expr(stmt.Target)
	}
	owner := a.scope
	if a.opts.DropAnnotations {
		return
	}
	kept := stmt.Simple && !owner.IsFunction()
	if kept {
		owner.Annotated = append(owner.Annotated, stmt)
	}
	if a.info.FutureAnnotations {
		a.checkAnnotation(stmt.Annotation)
		return
	}
	if !kept {
		// CPython captures what a class body's annotation names, and what any lambda in one does.
		s := a.unevaluated(stmt.Annotation)
		if owner.IsFunction() {
			s.symbols = symbolTable{}
		}
		owner.neverRun = append(owner.neverRun, s)
		return
	}
	if owner.Annotations == nil {
		owner.Annotations = a.newScope(Annotations, owner.Node, annotateName)
	}
	if a.conditional && owner.Kind == Class {
		a.mention(owner.Annotations, conditionalName, read)
	}
	a.within(owner.Annotations, func() { a.expr(stmt.Annotation) })
}

func (a *analyzer) annotatedName(stmt *syntax.AnnAssign, name string) {
	switch sym := a.scope.symbols.find(a.scope.Mangle(name)); {
	case a.scope.Kind == Module:
	case sym.has(declaredGlobal):
		a.fail(stmt, "annotated name '%s' can't be global", name)
	case sym.has(declaredNonlocal):
		a.fail(stmt, "annotated name '%s' can't be nonlocal", name)
	}
	a.bind(stmt.Target, name, assigned|annotated)
}
