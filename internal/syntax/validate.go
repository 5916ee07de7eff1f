package syntax

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
)

// ErrTooDeep is Validate's error for a tree past MaxDepth.
var ErrTooDeep = errors.New("the tree is too deep")

// Validate checks that a tree that was not parsed has a shape that the parser could have given it, which is
// what the compiler relies on. The caller has made sure that no node is shared and no required field is nil.
// The few fields that mean nothing where they stand are cleared.
func Validate(m *Module) error {
	v := validator{targets: map[Expr]Context{}}
	v.visit(m)
	return v.err
}

type validator struct {
	targets map[Expr]Context // those about to be visited; any other expression is read
	depth   int
	err     error // the first
}

func (v *validator) require(holds bool, format string, args ...any) {
	if !holds && v.err == nil {
		v.err = fmt.Errorf(format, args...)
	}
}

func (v *validator) visit(n Node) {
	levels := depthOf(n)
	if v.depth += levels; v.depth > MaxDepth && v.err == nil {
		v.err = ErrTooDeep
	}
	switch n := n.(type) {
	case Stmt:
		v.statement(n)
	case Expr:
		v.context(n)
		v.expression(n)
	case Pattern:
		v.pattern(n)
	default:
		v.part(n)
	}
	if v.err == nil { // only then do parallel lists have one length
		Children(n, v.visit)
	}
	v.depth -= levels
}

// depthOf returns the levels that a node counts as. What the lexer bounds more tightly than MaxDepth, by
// counting indents, brackets and f-strings, counts for more.
func depthOf(n Node) int {
	const nested = 20
	switch n := n.(type) {
	case *FunctionDef, *ClassDef, *For, *While, *Try, *Match, *JoinedStr, *TemplateStr, *MatchOr, *MatchSequence, *MatchMapping, *MatchClass:
		return nested
	case *With:
		return nested + len(n.Items)
	case *Lambda:
		return 5
	}
	if clauses, ok := clausesOf(n); ok {
		return nested + len(clauses)
	}
	return 1
}

func clausesOf(n Node) ([]*Comprehension, bool) {
	switch n := n.(type) {
	case *ListComp:
		return n.Generators, true
	case *SetComp:
		return n.Generators, true
	case *DictComp:
		return n.Generators, true
	case *GeneratorExp:
		return n.Generators, true
	}
	return nil, false
}

func (v *validator) expect(ctx Context, targets ...Expr) {
	for _, e := range targets {
		if e != nil && ctx != Load {
			v.targets[e] = ctx
		}
	}
}

func (v *validator) filled(size int, field, owner string) {
	v.require(size > 0, "empty %s on %s", field, owner)
}

func (v *validator) identifiers(names ...string) {
	for _, name := range names {
		v.require(name != "None" && name != "True" && name != "False", "identifier field can't represent '%s' constant", name)
	}
}

func named(name, other string, isOther bool) string {
	if isOther {
		return other
	}
	return name
}

func (v *validator) statement(s Stmt) {
	switch s := s.(type) {
	case *FunctionDef:
		v.filled(len(s.Body), "body", named("FunctionDef", "AsyncFunctionDef", s.Async))
		v.identifiers(s.Name)
		v.arguments(s.Args)
	case *ClassDef:
		v.filled(len(s.Body), "body", "ClassDef")
		v.identifiers(s.Name)
	case *Delete:
		v.filled(len(s.Targets), "targets", "Delete")
		v.expect(Del, s.Targets...)
	case *Assign:
		v.filled(len(s.Targets), "targets", "Assign")
		v.expect(Store, s.Targets...)
	case *TypeAlias:
		v.expect(Store, s.Name)
	case *AugAssign:
		v.require(isSingleTarget(s.Target), "invalid node type for augmented assignment")
		v.expect(Store, s.Target)
	case *AnnAssign:
		_, isName := s.Target.(*Name)
		v.require(isName || !s.Simple, "AnnAssign with simple non-Name target")
		v.require(isSingleTarget(s.Target), "invalid node type for annotated assignment")
		v.expect(Store, s.Target)
	case *For:
		v.filled(len(s.Body), "body", named("For", "AsyncFor", s.Async))
		v.expect(Store, s.Target)
	case *While:
		v.filled(len(s.Body), "body", "While")
	case *If:
		v.filled(len(s.Body), "body", "If")
	case *With:
		v.filled(len(s.Items), "items", named("With", "AsyncWith", s.Async))
		v.filled(len(s.Body), "body", named("With", "AsyncWith", s.Async))
	case *Match:
		v.filled(len(s.Cases), "cases", "Match")
	case *Raise:
		v.require(s.Exc != nil || s.Cause == nil, "Raise with cause but no exception")
	case *Try:
		v.try(s, named("Try", "TryStar", s.Star))
	case *Import:
		v.filled(len(s.Names), "names", "Import")
		v.require(!slices.ContainsFunc(s.Names, isStar), "Import cannot import *")
	case *ImportFrom:
		v.require(s.Level >= 0, "Negative ImportFrom level")
		v.filled(len(s.Names), "names", "ImportFrom")
		v.require(!slices.ContainsFunc(s.Names, isStar) || len(s.Names) == 1 && s.Names[0].AsName == "", "ImportFrom of * has another name")
	case *Global:
		v.filled(len(s.Names), "names", "Global")
	case *Nonlocal:
		v.filled(len(s.Names), "names", "Nonlocal")
	}
}

func isStar(a *Alias) bool { return a.Name == "*" }

func (v *validator) try(s *Try, name string) {
	v.filled(len(s.Body), "body", name)
	v.require(len(s.Handlers)+len(s.Finally) > 0, "%s has neither except handlers nor finalbody", name)
	v.require(len(s.Handlers) > 0 || len(s.Else) == 0, "%s has orelse but no except handlers", name)
	for _, h := range s.Handlers {
		v.require(h.Type != nil || !s.Star, "TryStar has a handler with no type")
	}
	s.Star = s.Star && len(s.Handlers) > 0
}

func (v *validator) arguments(a *Arguments) {
	v.require(len(a.Defaults) <= len(a.PosOnly)+len(a.Args), "more positional defaults than args on arguments")
	v.require(len(a.KwDefaults) == len(a.KwOnly), "length of kwonlyargs is not the same as kw_defaults on arguments")
}

func (v *validator) part(n Node) {
	switch n := n.(type) {
	case *ExceptHandler:
		v.filled(len(n.Body), "body", "ExceptHandler")
		if n.Type == nil {
			n.Name = ""
		}
	case *MatchCase:
		v.filled(len(n.Body), "body", "match_case")
		v.noStars(n.Pattern)
	case *WithItem:
		v.expect(Store, n.Target)
	case *Comprehension:
		v.expect(Store, n.Target)
	case *TypeParam:
		v.identifiers(n.Name)
	}
}

// context checks that an expression is read, assigned or deleted as its place requires.
func (v *validator) context(e Expr) {
	names := [...]string{"Load", "Store", "Del"}
	want, has := v.targets[e], Load
	delete(v.targets, e)
	switch e := e.(type) {
	case *Name:
		has = e.Ctx
	case *Attribute:
		has = e.Ctx
	case *Subscript:
		has = e.Ctx
	case *Starred:
		has = e.Ctx
		v.require(want != Del, "a Starred cannot be deleted")
		v.expect(want, e.Value)
	case *List:
		has = e.Ctx
		v.expect(want, e.Elts...)
	case *Tuple:
		has = e.Ctx
		v.expect(want, e.Elts...)
	default:
		v.require(want == Load, "expression which can't be assigned to in %s context", names[want])
	}
	if has != want {
		v.require(false, "expression must have %s context but has %s instead", names[want], names[has])
	}
}

func (v *validator) expression(e Expr) {
	switch e := e.(type) {
	case *Name:
		v.identifiers(e.ID)
	case *BoolOp:
		v.require(len(e.Values) >= 2, "BoolOp with less than 2 values")
	case *NamedExpr:
		v.expect(Store, e.Target)
	case *Lambda:
		v.arguments(e.Args)
		for _, arg := range e.Args.All() {
			arg.Annotation = nil // CPython ignores it too
		}
	case *Dict:
		v.require(len(e.Keys) == len(e.Values), "Dict doesn't have the same number of keys as values")
	case *Compare:
		v.require(len(e.Comparators) > 0, "Compare with no comparators")
		v.require(len(e.Comparators) == len(e.Ops), "Compare has a different number of comparators and operands")
	}
	clauses, ok := clausesOf(e)
	v.require(!ok || len(clauses) > 0, "comprehension with no generators")
}

func (v *validator) noStars(patterns ...Pattern) {
	for _, p := range patterns {
		_, isStar := p.(*MatchStar)
		v.require(!isStar, "can't use MatchStar here")
	}
}

func (v *validator) captures(name string) {
	v.require(name != "_", "can't capture name '_' in patterns")
	v.identifiers(name)
}

func (v *validator) pattern(p Pattern) {
	switch p := p.(type) {
	case *MatchValue:
		v.patternValue(p.Value)
	case *MatchSingleton:
		v.require(isSingleton(p.Value), "MatchSingleton can only contain None, True and False")
	case *MatchMapping:
		v.require(len(p.Keys) == len(p.Patterns), "MatchMapping doesn't have the same number of keys as patterns")
		for _, key := range p.Keys {
			if c, ok := key.(*Constant); !ok || !isSingleton(c.Value) {
				v.patternValue(key)
			}
		}
		v.captures(p.Rest)
		v.noStars(p.Patterns...)
	case *MatchClass:
		v.require(len(p.KwdAttrs) == len(p.KwdPatterns), "MatchClass doesn't have the same number of keyword attributes as patterns")
		v.require(isDottedName(p.Cls), "MatchClass cls field can only contain Name or Attribute nodes.")
		v.identifiers(p.KwdAttrs...)
		v.noStars(p.Patterns...)
		v.noStars(p.KwdPatterns...)
	case *MatchStar:
		v.captures(p.Name)
	case *MatchAs:
		v.require(p.Pattern == nil || p.Name != "", "MatchAs must specify a target name if a pattern is given")
		v.captures(p.Name)
		v.noStars(p.Pattern)
	case *MatchOr:
		v.require(len(p.Patterns) >= 2, "MatchOr requires at least 2 patterns")
		v.noStars(p.Patterns...)
	}
}

func isSingleton(value any) bool {
	_, isBool := value.(bool)
	return isBool || value == None{}
}

func isDottedName(e Expr) bool {
	for {
		attribute, ok := e.(*Attribute)
		if !ok {
			_, ok = e.(*Name)
			return ok
		}
		e = attribute.Value
	}
}

// numberIn reports whether e is a real or an imaginary literal, which may have a minus sign if signed.
func numberIn(e Expr, signed bool) (isReal, isImaginary bool) {
	if op, ok := e.(*UnaryOp); ok && signed && op.Op == USub {
		e = op.Operand
	}
	if c, ok := e.(*Constant); ok {
		switch value := c.Value.(type) {
		case int64, *big.Int:
			return true, false
		case float64:
			return !math.IsNaN(value), false
		case complex128:
			return false, true
		}
	}
	return false, false
}

func (v *validator) patternValue(e Expr) {
	isReal, isImaginary := numberIn(e, true)
	allowed := isReal || isImaginary
	switch e := e.(type) {
	case *Constant:
		switch e.Value.(type) {
		case string, Bytes:
		default:
			v.require(allowed, "unexpected constant inside of a literal pattern")
		}
		return
	case *Attribute:
		allowed = isDottedName(e)
	case *JoinedStr, *TemplateStr: // a later pass words the error
		allowed = true
	case *BinOp:
		isReal, _ = numberIn(e.Left, true)
		_, isImaginary = numberIn(e.Right, false)
		allowed = isReal && isImaginary && (e.Op == Add || e.Op == Sub)
	}
	v.require(allowed, "patterns may only match literals and attribute lookups")
}
