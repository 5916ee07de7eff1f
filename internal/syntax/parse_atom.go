package syntax

func (p *parser) atom() Expr {
	var value any
	switch p.tok.kind {
	case tName:
		return p.name()
	case tString, tFormatStart:
		return p.strings()
	case tLParen:
		return p.parenthesized()
	case tLBracket:
		return p.list()
	case tLBrace:
		return p.dictOrSet()
	case tNumber:
		value = p.numberValue()
	case tTrue:
		value = true
	case tFalse:
		value = false
	case tNone:
		value = None{}
	case tEllipsis:
		value = Ellipsis{}
	default:
		p.invalid()
	}
	c := p.constant(p.tok.Span, value)
	p.advance()
	return c
}

func (p *parser) name() *Name {
	n := p.nodes.names.New()
	n.Span = p.tok.Span
	n.ID = p.identifier()
	return n
}

func (p *parser) constant(at Span, value any) *Constant {
	c := p.nodes.constants.New()
	c.Span, c.Value = at, value
	return c
}

func (p *parser) parenthesized() Expr {
	start := p.tok.Span
	p.advance()
	switch p.tok.kind {
	case tRParen:
		p.advance()
		return p.nodes.tuples.Of(Tuple{Span: p.since(start)})
	case tYield:
		e := p.yieldOrExpressions()
		p.expect(tRParen)
		return e
	case tPower:
		stars := p.tok.Span
		if _, ok := p.guess(func() { p.advance(); p.expression(); p.expect(tRParen) }); ok {
			p.errorAt(stars, "cannot use double starred expression here")
		}
	}
	first := p.starNamedExpression()
	switch {
	case p.atFor():
		clauses := p.comprehension(first, tRParen)
		return &GeneratorExp{p.since(start), first, clauses}
	case p.tok.kind == tComma:
		elts := p.moreItems(first, (*parser).starNamedExpression)
		p.expect(tRParen)
		return p.nodes.tuples.Of(Tuple{Span: p.since(start), Elts: elts})
	}
	p.expect(tRParen)
	if star, ok := first.(*Starred); ok {
		p.errorAt(star.Span, "cannot use starred expression here")
	}
	return first
}

func (p *parser) list() Expr {
	start := p.tok.Span
	p.advance()
	if p.accept(tRBracket) {
		return p.nodes.lists.Of(List{Span: p.since(start)})
	}
	first := p.starNamedExpression()
	if p.atFor() {
		clauses := p.comprehension(first, tRBracket)
		return &ListComp{p.since(start), first, clauses}
	}
	elts := p.display(first, tRBracket)
	return p.nodes.lists.Of(List{Span: p.since(start), Elts: elts})
}

// display parses the rest of a list or set.
func (p *parser) display(first Expr, closer tokenKind) []Expr {
	elts := p.moreItems(first, (*parser).starNamedExpression)
	if p.atFor() {
		at := first.Pos().To(elts[len(elts)-1].Pos())
		if len(elts) == 1 {
			at = p.since(at)
		}
		p.forClauses()
		p.errorAt(at, "did you forget parentheses around the comprehension target?")
	}
	p.expect(closer)
	return elts
}

func (p *parser) dictOrSet() Expr {
	start := p.tok.Span
	p.advance()
	if p.tok.kind == tRBrace || p.tok.kind == tPower {
		return p.dict(start, nil)
	}
	inner := p.tok.Span
	first := p.starNamedExpression()
	if _, starred := first.(*Starred); p.tok.kind == tColon && !starred && !isBareWalrus(first, inner) {
		return p.dict(start, first)
	}
	if p.atFor() {
		clauses := p.comprehension(first, tRBrace)
		return &SetComp{p.since(start), first, clauses}
	}
	elts := p.display(first, tRBrace)
	return &Set{p.since(start), elts}
}

// dict parses the rest of a dict or dict comprehension, whose first key may have been read.
func (p *parser) dict(start Span, key Expr) Expr {
	d := &Dict{}
	for ; key != nil || p.tok.kind != tRBrace; key = nil {
		var value Expr
		if stars := p.tok.Span; key == nil && p.accept(tPower) {
			value = p.operators(precBitOr)
			if d.Keys == nil && p.atFor() {
				p.errorAt(stars, "dict unpacking cannot be used in dict comprehension")
			}
		} else {
			if key == nil {
				key = p.expression()
			}
			value = p.dictValue(key)
			if d.Keys == nil && p.atFor() {
				clauses := p.comprehension(value, tRBrace)
				return &DictComp{p.since(start), key, value, clauses}
			}
		}
		d.Keys, d.Values = p.nodes.exprLists.Append(d.Keys, key), p.nodes.exprLists.Append(d.Values, value)
		if !p.accept(tComma) {
			break
		}
	}
	p.expect(tRBrace)
	d.Span = p.since(start)
	return d
}

func (p *parser) dictValue(key Expr) Expr {
	colon := p.tok.Span
	if !p.accept(tColon) {
		at := key.Pos()
		p.errorAt(Span{at.EndLine, at.EndCol - 1, at.EndLine, at.EndCol - 1}, "':' expected after dictionary key")
	}
	switch p.tok.kind {
	case tStar:
		p.errorAt(p.starred(precBitOr).Pos(), "cannot use a starred expression in a dictionary value")
	case tRBrace, tComma:
		p.errorAt(colon, "expression expected after dictionary key and ':'")
	}
	return p.expression()
}

func (p *parser) atFor() bool {
	return p.tok.kind == tFor || p.tok.kind == tAsync && p.peek(1).kind == tFor
}

// comprehension parses the clauses that follow elt, and the closing bracket.
func (p *parser) comprehension(elt Expr, closer tokenKind) []*Comprehension {
	clauses := p.forClauses()
	p.refuseUnpacking(elt)
	p.expect(closer)
	return clauses
}

func (p *parser) refuseUnpacking(elt Expr) {
	if star, ok := elt.(*Starred); ok {
		p.errorAt(star.Span, "iterable unpacking cannot be used in comprehension")
	}
}

func (p *parser) forClauses() []*Comprehension {
	var clauses []*Comprehension
	for p.atFor() {
		c := p.nodes.clauses.Of(Comprehension{Span: p.tok.Span, Async: p.accept(tAsync)})
		p.advance()
		c.Target = p.tupleOf((*parser).target)
		if p.tok.kind != tIn {
			p.errorHere("'in' expected after for-loop variables")
		}
		p.setContext(c.Target, Store)
		p.advance()
		c.Iter = p.operators(precOr)
		for p.accept(tIf) {
			c.Ifs = p.nodes.exprLists.Append(c.Ifs, p.operators(precOr))
		}
		c.Span = p.since(c.Span)
		clauses = append(clauses, c)
		p.wrap()
	}
	return clauses
}
