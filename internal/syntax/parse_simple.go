package syntax

import "strings"

// simpleStatements parses a line of statements separated by semicolons.
func (p *parser) simpleStatements() {
	for more := true; more; more = p.accept(tSemicolon) && p.tok.kind != tNewline {
		s := p.simpleStatement()
		p.stmts = append(p.stmts, s)
	}
	p.expect(tNewline)
}

func (p *parser) simpleStatement() Stmt {
	start := p.tok.Span
	switch p.tok.kind {
	case tPass:
		return &Pass{p.loneKeyword()}
	case tBreak:
		return &Break{p.loneKeyword()}
	case tContinue:
		return &Continue{p.loneKeyword()}
	case tReturn:
		p.advance()
		var value Expr
		if p.tok.kind.startsStarExpression() {
			value = p.starExpressions()
		}
		return p.nodes.returns.Of(Return{p.since(start), value})
	case tRaise:
		p.advance()
		s := p.nodes.raises.Of(Raise{Exc: p.optionalExpression()})
		if s.Exc != nil {
			s.Cause = p.expressionAfter(tFrom)
		}
		s.Span = p.since(start)
		return s
	case tAssert:
		p.advance()
		test, msg := p.expression(), p.expressionAfter(tComma)
		return &Assert{p.since(start), test, msg}
	case tDel:
		p.advance()
		targets := p.moreItems(p.starExpression(), (*parser).starExpression)
		for _, target := range targets {
			p.setContext(target, Del)
		}
		return &Delete{p.since(start), targets}
	case tGlobal:
		names := p.declaredNames()
		return &Global{p.since(start), names}
	case tNonlocal:
		names := p.declaredNames()
		return &Nonlocal{p.since(start), names}
	case tImport:
		return p.importStatement()
	case tFrom:
		return p.importFrom()
	}
	if p.atWord("type") && p.peek(1).kind == tName {
		p.advance()
		name, params := p.name(), p.typeParams()
		name.Ctx = Store
		p.expect(tAssign)
		value := p.expression()
		return &TypeAlias{p.since(start), name, params, value}
	}
	return p.expressionStatement()
}

func (p *parser) loneKeyword() Span {
	p.advance()
	if p.tok.kind == tIf {
		if _, ok := p.guess(func() { p.advance(); p.operators(precOr); p.expect(tElse); p.simpleStatement() }); ok {
			p.errorAt(p.last, "expected expression before 'if', but statement is given")
		}
	}
	return p.last
}

func (p *parser) declaredNames() []string {
	p.excerpt.Declares, p.misleading = true, p.misleading || p.functions == 0
	p.advance()
	names := []string{p.identifier()}
	for p.accept(tComma) {
		names = append(names, p.identifier())
	}
	return names
}

// expressionStatement parses an expression and any assignment that it turns out to begin.
func (p *parser) expressionStatement() Stmt {
	first, start := p.index, p.tok.Span
	e := p.yieldOrExpressions()
	switch p.tok.kind {
	case tAssign:
		return p.assignment(e, first)
	case tAugAssign:
		op := p.tok.op
		p.advance()
		value := p.yieldOrExpressions()
		if !isSingleTarget(e) {
			p.errorAt(e.Pos(), "'%s' is an illegal expression for augmented assignment", describe(e))
		}
		p.setContext(e, Store)
		return &AugAssign{p.since(start), e, op, value}
	case tColon:
		return p.annotatedAssignment(e, start)
	case tWalrus:
		if _, ok := e.(*Name); !ok {
			p.mistakenWalrus(e)
		}
	}
	return p.nodes.exprStmts.Of(ExprStmt{p.since(start), e})
}

func (p *parser) assignment(e Expr, first int) Stmt {
	s := p.nodes.assigns.Of(Assign{Span: p.toks[first].Span})
	for p.tok.kind == tAssign {
		if invalidTarget(e, Store) != nil {
			p.mistakenTarget(e, first, s.Targets == nil)
		}
		p.setContext(e, Store)
		s.Targets = p.nodes.exprLists.Append(s.Targets, e)
		p.advance()
		first = p.index
		e = p.yieldOrExpressions()
	}
	s.Value, s.Span = e, p.since(s.Span)
	return s
}

func (p *parser) annotatedAssignment(target Expr, start Span) Stmt {
	if !isSingleTarget(target) {
		p.mistakenAnnotation(target, start)
	}
	p.setContext(target, Store)
	p.advance()
	_, isName := target.(*Name)
	s := &AnnAssign{Target: target, Annotation: p.expression(), Simple: isName && startsAt(target, start)}
	if p.accept(tAssign) {
		s.Value = p.yieldOrExpressions()
	}
	s.Span = p.since(start)
	return s
}

func (p *parser) importStatement() Stmt {
	s := &Import{Span: p.tok.Span}
	p.advance()
	p.expectImportedName()
	for more := true; more; more = p.accept(tComma) {
		s.Names = p.nodes.aliasLists.Append(s.Names, p.alias((*parser).dottedName))
	}
	if p.accept(tFrom) {
		p.dottedName()
		p.errorAt(p.since(s.Span), "Did you mean to use 'from ... import ...' instead?")
	}
	s.Span = p.since(s.Span)
	return s
}

func (p *parser) expectImportedName() {
	if p.tok.kind == tNewline {
		p.errorAt(Span{p.tok.Line, p.tok.Col, p.tok.Line, p.tok.Col}, "Expected one or more names after 'import'")
	}
}

func (p *parser) importFrom() Stmt {
	s := &ImportFrom{Span: p.tok.Span}
	p.advance()
	for p.tok.kind == tDot || p.tok.kind == tEllipsis {
		s.Level += len(p.text(&p.tok))
		p.advance()
	}
	if s.Level == 0 || p.tok.kind != tImport {
		s.Module = p.dottedName()
	}
	p.expect(tImport)
	p.expectImportedName()
	if p.accept(tStar) {
		s.Names = []*Alias{{Span: p.last, Name: "*"}}
	} else {
		parenthesized := p.accept(tLParen)
		for more := true; more; more = p.accept(tComma) && (!parenthesized || p.tok.kind != tRParen) {
			if p.tok.kind == tNewline {
				p.errorHere("trailing comma not allowed without surrounding parentheses")
			}
			s.Names = p.nodes.aliasLists.Append(s.Names, p.alias((*parser).identifier))
		}
		if parenthesized {
			p.expect(tRParen)
		}
	}
	s.Span = p.since(s.Span)
	return s
}

func (p *parser) alias(name func(*parser) string) *Alias {
	a := p.nodes.aliases.Of(Alias{Span: p.tok.Span})
	a.Name = name(p)
	if p.accept(tAs) {
		a.AsName = p.nameAfterAs("cannot use %s as import target")
	}
	a.Span = p.since(a.Span)
	return a
}

// nameAfterAs parses a plain name; the complaint describes any other expression.
func (p *parser) nameAfterAs(complaint string) string {
	if p.tok.kind != tName || p.peek(1).kind == tDot || p.peek(1).kind == tLParen || p.peek(1).kind == tLBracket {
		e := p.expression()
		p.errorAt(e.Pos(), complaint, describe(e))
	}
	return p.identifier()
}

func (p *parser) dottedName() string {
	first := p.identifier()
	if p.tok.kind != tDot {
		return first
	}
	parts := append(make([]string, 0, 8), first)
	for p.accept(tDot) {
		parts = append(parts, p.identifier())
	}
	return strings.Join(parts, ".")
}
