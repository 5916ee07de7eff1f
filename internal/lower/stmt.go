package lower

import (
	"slices"

	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// block lowers statements that do not suspend.
func (f *frame) block(body []stmt) (lowered []stmt) {
	for _, s := range body {
		lowered = append(lowered, f.commentsBefore(s)...)
		lowered = append(lowered, f.statement(s)...)
	}
	if len(body) > 0 && !slices.ContainsFunc(lowered, func(s stmt) bool { return !isComment(s) }) {
		lowered = append(lowered, &syntax.Pass{})
	}
	return lowered
}

// statement lowers one. If nothing in it changes, it keeps its spelling where the indentation allows.
func (f *frame) statement(s stmt) []stmt {
	lower := func() []stmt { return f.rewrite(s) }
	if isGenerated(s) || isCompound(s) && (s.Pos().Col > 0 || f.isElif(s)) {
		return f.closingLoops(lower)
	}
	span, before := f.extent(s), syntax.Unparse(s)
	lowered := f.closingLoops(lower)
	if len(lowered) == 1 && syntax.Unparse(lowered[0]) == before {
		return []stmt{f.asWritten(span)}
	}
	return lowered
}

func (f *frame) rewrite(s stmt) []stmt {
	switch s := s.(type) {
	case *syntax.FunctionDef:
		return f.def(s)
	case *syntax.ClassDef:
		return f.class(s)
	case *syntax.TypeAlias:
		return f.typeAlias(s)
	case *syntax.AnnAssign:
		return f.annotated(s)
	case *syntax.Nonlocal:
		return nil
	case *syntax.Global:
		if f.fn.Resumable() {
			return nil // the step function declares what it binds
		}
		for i, id := range s.Names {
			s.Names[i] = f.private(id)
		}
	case *syntax.Import:
		return f.imports(s, s.Names)
	case *syntax.ImportFrom:
		return f.imports(s, s.Names)
	case *syntax.For:
		s.Iter, s.Target = f.iterable(s.Iter), f.expr(s.Target)
		s.Body, s.Else = f.block(s.Body), f.block(s.Else)
	case *syntax.While:
		f.operands(s)
		s.Body, s.Else = f.block(s.Body), f.block(s.Else)
	case *syntax.If:
		f.operands(s)
		s.Body, s.Else = f.block(s.Body), f.block(s.Else)
	case *syntax.With:
		f.operands(s)
		s.Body = f.block(s.Body)
	case *syntax.Try:
		s.Body = f.block(s.Body)
		for _, h := range s.Handlers {
			f.handler(h)
		}
		s.Else, s.Finally = f.block(s.Else), f.block(s.Finally)
	case *syntax.Match:
		f.operands(s)
		for _, c := range s.Cases {
			c.Body = append(f.caseHead(c), f.block(c.Body)...)
		}
	default:
		f.operands(s)
	}
	return []stmt{s}
}

func (f *frame) imports(s stmt, aliases []*syntax.Alias) []stmt {
	lowered := []stmt{s}
	var bound []string
	for _, a := range aliases {
		if f.private(a.Name) != a.Name || f.private(a.Bound()) != a.Bound() {
			f.refuse(a, "the import of a private name")
		}
		if a.Name != "*" && !slices.Contains(bound, a.Bound()) {
			bound = append(bound, a.Bound())
			lowered = append(lowered, f.copyOut(a.Bound())...)
		}
	}
	return lowered
}

// annotated drops the annotation of a function's variable that has moved: Python never evaluates it.
func (f *frame) annotated(s *syntax.AnnAssign) []stmt {
	wasName := is[*syntax.Name](s.Target)
	f.operands(s)
	hasMoved := wasName && !is[*syntax.Name](s.Target)
	switch {
	case !f.fn.Scope.IsFunction():
		if s.Simple {
			f.annotations(f.fn.Scope.Annotations, &s.Annotation)
		}
	case hasMoved && s.Value == nil:
		return nil
	case s.Value != nil && (hasMoved || firstNested(s.Annotation) != nil):
		return []stmt{assign(s.Target, s.Value)}
	}
	if nested := firstNested(s.Annotation); nested != nil {
		f.refuse(nested, "a function inside an annotation that is never evaluated")
	}
	return []stmt{s}
}

// annotations lowers, where they stand, expressions that Python evaluates on demand.
func (f *frame) annotations(in *scope.Scope, places ...*expr) {
	for _, place := range places {
		if nested := firstNested(*place); nested != nil && f.Scopes.FutureAnnotations {
			f.refuse(nested, "a function inside an annotation that is kept as text")
		} else if in != nil && !f.Scopes.FutureAnnotations {
			original, before := *place, syntax.Unparse(*place)
			if f.within(in, func() { *place = f.expr(*place) }); syntax.Unparse(*place) != before {
				f.checkAnnotationChange(original)
			}
		}
	}
}

func (l *lowerer) checkAnnotationChange(at syntax.Node) {
	if l.taken["annotationlib"] || l.taken["Format"] {
		l.refuse(at, "an annotation that uses a local variable, in a program that may ask for its text")
	}
}

func (f *frame) typeParams(params []*syntax.TypeParam) {
	for _, p := range params {
		for _, place := range []*expr{&p.Bound, &p.Default} {
			if *place != nil {
				f.within(f.Scopes.Lazy(*place), func() { *place = f.expr(*place) })
			}
		}
		if f.private(p.Name) != p.Name {
			f.refuse(p, "a type parameter with a private name")
		}
	}
}

func (f *frame) typeAlias(s *syntax.TypeAlias) []stmt {
	if v := f.scope.Lookup(s.Name.ID).Var; f.private(s.Name.ID) != s.Name.ID || v != nil && f.isCell(v) {
		f.refuse(s, "a type alias that is private, or that closures share")
	}
	f.typeParams(s.TypeParams)
	f.within(f.Scopes.Of(s), func() { s.Value = f.expr(s.Value) })
	return append([]stmt{s}, f.copyOut(s.Name.ID)...)
}

// unbind is what the end of an except clause does to its variable.
func unbind(place expr) []stmt { return []stmt{assign(place, none()), remove(place)} }

func (f *frame) handler(h *syntax.ExceptHandler) {
	h.Type, h.Body = f.expr(h.Type), f.block(h.Body)
	if h.Name == "" {
		return
	}
	place := f.target(h.Name)
	if h.Name = f.private(h.Name); !is[*syntax.Name](place) {
		h.Body = []stmt{assign(place, name(h.Name)), &syntax.Try{Body: h.Body, Finally: unbind(place)}}
	}
}

// caseHead lowers a pattern and its guard. It returns the statements that put what the pattern
// captured in its place, unless the guard has to do that.
func (f *frame) caseHead(c *syntax.MatchCase) (copies []stmt) {
	var stores []expr
	renamed := map[string]string{}
	capture := func(id *string) {
		if *id == "" {
			return
		}
		if renamed[*id] == "" {
			place, bare := f.target(*id), f.private(*id)
			if !is[*syntax.Name](place) {
				if f.fn.Scope.Kind == scope.Class {
					bare = f.temporary("matched")
				}
				if c.Guard != nil {
					stores = append(stores, f.store(place, name(bare)))
				} else {
					copies = append(copies, assign(place, name(bare)))
				}
			}
			renamed[*id] = bare
		}
		*id = renamed[*id]
	}
	dotted := func(e expr) expr {
		if e = f.expr(e); contains(e, is[*syntax.Call]) {
			f.refuse(c, "a pattern that names __class__")
		}
		return e
	}
	syntax.Inspect(c.Pattern, func(n syntax.Node) bool {
		switch p := n.(type) {
		case *syntax.MatchValue:
			p.Value = dotted(p.Value)
		case *syntax.MatchClass:
			p.Cls = dotted(p.Cls)
		case *syntax.MatchMapping:
			for i := range p.Keys {
				p.Keys[i] = dotted(p.Keys[i])
			}
			capture(&p.Rest)
		case *syntax.MatchStar:
			capture(&p.Name)
		case *syntax.MatchAs:
			capture(&p.Name)
		}
		return is[syntax.Pattern](n)
	})
	if c.Guard = f.expr(c.Guard); len(stores) > 0 {
		c.Guard = &syntax.BoolOp{Op: syntax.And, Values: []expr{list(stores...), c.Guard}}
	}
	return copies
}
