package syntax

// statements parses up to the end of a block or of the source.
func (p *parser) statements(end tokenKind) []Stmt {
	base := len(p.stmts)
	for p.tok.kind != end {
		p.statement()
	}
	return popFrom(&p.nodes.stmtLists, &p.stmts, base)
}

// statement pushes one compound statement, or a line of simple ones, on p.stmts.
func (p *parser) statement() {
	p.forget()
	first := p.tok
	start, kind := first.Span, first.kind
	async := p.accept(tAsync)
	if async {
		if kind = p.tok.kind; kind != tDef && kind != tFor && kind != tWith {
			p.invalid()
		}
	}
	var s Stmt
	switch {
	case kind == tDef:
		s = p.excerpted(first, func() Stmt { return p.functionDef(start, async, nil) })
	case kind == tIf:
		s = p.ifStatement("'if' statement")
	case kind == tFor:
		s = p.forStatement(start, async)
	case kind == tWhile:
		s = p.whileStatement()
	case kind == tTry:
		s = p.tryStatement()
	case kind == tWith:
		s = p.withStatement(start, async)
	case kind == tClass:
		s = p.classDef(nil)
	case kind == tAt:
		s = p.excerpted(first, p.decorated)
	case p.atWord("match") && p.atMatchStatement():
		s = p.matchStatement()
	default:
		p.simpleStatements()
		return
	}
	p.stmts = append(p.stmts, s)
}

// colon consumes the colon that ends the head of a compound statement.
func (p *parser) colon() {
	if p.tok.kind == tNewline {
		p.requireColon()
	}
	p.expect(tColon)
}

// requireColon is for a place where nothing but a colon could come.
func (p *parser) requireColon() {
	if p.tok.kind != tColon {
		p.errorHere("expected ':'")
	}
}

// block parses a colon and the body of the construct that starts at head.
func (p *parser) block(what string, head Span) []Stmt {
	p.colon()
	if p.tok.kind != tNewline {
		base := len(p.stmts)
		p.simpleStatements()
		return popFrom(&p.nodes.stmtLists, &p.stmts, base)
	}
	p.indented(what, head)
	p.descend(1)
	body := p.statements(tDedent)
	p.depth--
	p.advance()
	return body
}

func (p *parser) indented(what string, head Span) {
	p.expect(tNewline)
	if !p.accept(tIndent) {
		e := p.newError(p.tok.Span, "expected an indented block after %s on line %d", what, head.Line)
		e.Kind = IndentationError
		panic(e)
	}
}

// clause parses an optional else or finally.
func (p *parser) clause(keyword tokenKind, what string) []Stmt {
	if !p.accept(keyword) {
		return nil
	}
	p.requireColon()
	return p.block(what, p.last)
}

func (p *parser) elseClause() []Stmt { return p.clause(tElse, "'else' statement") }

func (p *parser) ifStatement(what string) Stmt {
	s := p.nodes.ifs.Of(If{Span: p.tok.Span})
	p.advance()
	s.Test = p.namedExpression()
	s.Body = p.block(what, s.Span)
	if p.tok.kind == tElif {
		p.descend(1)
		s.Else = p.nodes.stmtLists.Append(nil, p.ifStatement("'elif' statement"))
		p.depth--
	} else if s.Else = p.elseClause(); p.tok.kind == tElif {
		p.errorHere("'elif' block follows an 'else' block")
	}
	s.Span = p.since(s.Span)
	return s
}

func (p *parser) whileStatement() Stmt {
	start := p.tok.Span
	p.advance()
	test, body, otherwise := p.namedExpression(), p.block("'while' statement", start), p.elseClause()
	return &While{p.since(start), test, body, otherwise}
}

func (p *parser) forStatement(start Span, async bool) Stmt {
	p.advance()
	target := p.tupleOf((*parser).target)
	p.setContext(target, Store)
	p.expect(tIn)
	iter, body, otherwise := p.starExpressions(), p.block("'for' statement", start), p.elseClause()
	return p.nodes.fors.Of(For{p.since(start), async, target, iter, body, otherwise})
}

func (p *parser) withStatement(start Span, async bool) Stmt {
	p.advance()
	items := p.withItems()
	p.descend(len(items))
	body := p.block("'with' statement", start)
	p.depth -= len(items)
	return &With{p.since(start), async, items, body}
}

// withItems reads a leading parenthesis as enclosing the items, or failing that as part of the first.
func (p *parser) withItems() (items []*WithItem) {
	if p.tok.kind != tLParen {
		return p.withItemList(false)
	}
	saved := p.state
	enclosed := p.attempt(func() {
		p.advance()
		items = p.withItemList(true)
		p.expect(tRParen)
		if p.tok.kind != tNewline && p.tok.kind != tColon {
			p.invalid()
		}
	})
	if enclosed == nil {
		return items
	}
	reached := p.state
	p.state, p.exprs = saved, p.exprs[:0]
	if err := p.attempt(func() { items = p.withItemList(false) }); err != nil {
		if reached.index > p.index {
			p.state, err = reached, enclosed
		}
		panic(err)
	}
	return items
}

func (p *parser) withItemList(enclosed bool) (items []*WithItem) {
	for more := true; more; more = p.accept(tComma) && (!enclosed || p.tok.kind != tRParen) {
		item := &WithItem{Span: p.tok.Span}
		item.Context = p.expression()
		if p.accept(tAs) {
			item.Target = p.starExpression()
			p.setContext(item.Target, Store)
		}
		item.Span = p.since(item.Span)
		items = append(items, item)
	}
	return items
}

func (p *parser) tryStatement() Stmt {
	s := &Try{Span: p.tok.Span}
	s.Body = p.clause(tTry, "'try' statement")
	if p.tok.kind != tExcept && p.tok.kind != tFinally {
		p.errorHere("expected 'except' or 'finally' block")
	}
	for p.tok.kind == tExcept {
		start := p.tok.Span
		p.advance()
		star := p.accept(tStar)
		if s.Handlers != nil && star != s.Star {
			if star && p.tok.kind == tColon {
				p.errorAt(p.last, invalidSyntax)
			}
			p.errorAt(p.since(start), "cannot have both 'except' and 'except*' on the same 'try'")
		}
		s.Star = star
		s.Handlers = append(s.Handlers, p.handler(start, star))
	}
	s.Else = p.elseClause()
	s.Finally = p.clause(tFinally, "'finally' statement")
	p.excerpt.Finally = p.excerpt.Finally || s.Finally != nil
	s.Span = p.since(s.Span)
	return s
}

func (p *parser) handler(start Span, star bool) *ExceptHandler {
	h := &ExceptHandler{}
	what, complaint := "'except' statement", "cannot use except statement with %s"
	if star {
		what, complaint = "'except*' statement", "cannot use except* statement with %s"
	}
	if p.tok.kind != tColon && p.tok.kind != tNewline {
		first := p.tok.Span
		h.Type = p.expression()
		if p.tok.kind == tComma {
			elts := p.moreItems(h.Type, (*parser).expression)
			h.Type = p.nodes.tuples.Of(Tuple{Span: p.since(first), Elts: elts})
			if p.accept(tAs) {
				p.identifier()
				p.errorAt(p.since(first), "multiple exception types must be parenthesized when using 'as'")
			}
		}
		if p.accept(tAs) {
			h.Name = p.nameAfterAs(complaint)
		}
	} else if star {
		p.errorHere("expected one or more exception types")
	}
	h.Body = p.block(what, start)
	h.Span = p.since(start)
	return h
}

func (p *parser) decorated() Stmt {
	var decorators []Expr
	for p.accept(tAt) {
		decorators = p.nodes.exprLists.Append(decorators, p.namedExpression())
		p.expect(tNewline)
	}
	if p.tok.kind == tClass {
		return p.classDef(decorators)
	}
	start := p.tok.Span
	return p.functionDef(start, p.accept(tAsync), decorators)
}

func (p *parser) functionDef(start Span, async bool, decorators []Expr) Stmt {
	p.expect(tDef)
	s := p.nodes.defs.Of(FunctionDef{Async: async, Decorators: decorators, Name: p.identifier(), TypeParams: p.typeParams()})
	if !p.accept(tLParen) {
		p.errorHere("expected '('")
	}
	s.Args = p.parameters(tRParen)
	p.expect(tRParen)
	if p.tok.kind == tArrow && p.peek(1).kind.startsExpression() {
		s.Returns = p.expressionAfter(tArrow)
	}
	p.requireColon()
	p.functions++
	s.Body = p.block("function definition", start)
	p.functions--
	s.Span = p.since(start)
	return s
}

func (p *parser) classDef(decorators []Expr) Stmt {
	start := p.tok.Span
	p.advance()
	s := &ClassDef{Decorators: decorators, Name: p.identifier(), TypeParams: p.typeParams()}
	if p.tok.kind == tLParen {
		s.Bases, s.Keywords = p.arguments(false)
	}
	s.Body = p.block("class definition", start)
	s.Span = p.since(start)
	return s
}
