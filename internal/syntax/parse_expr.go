package syntax

// tupleOf parses items separated by commas: a Tuple if there is a comma, else the one item.
func (p *parser) tupleOf(item func(*parser) Expr) Expr {
	start := p.tok.Span
	first := item(p)
	if p.tok.kind != tComma {
		return first
	}
	elts := p.moreItems(first, item)
	return p.nodes.tuples.Of(Tuple{Span: p.since(start), Elts: elts})
}

// moreItems parses the items that follow first, and any trailing comma.
func (p *parser) moreItems(first Expr, item func(*parser) Expr) []Expr {
	base := len(p.exprs)
	p.exprs = append(p.exprs, first)
	for p.accept(tComma) && p.tok.kind.startsStarExpression() {
		e := item(p)
		p.exprs = append(p.exprs, e)
	}
	return popFrom(&p.nodes.exprLists, &p.exprs, base)
}

func (p *parser) starExpressions() Expr { return p.tupleOf((*parser).starExpression) }

// yieldOrExpressions parses the right side of an assignment.
func (p *parser) yieldOrExpressions() Expr {
	start := p.tok.Span
	switch {
	case !p.accept(tYield):
		return p.starExpressions()
	case p.accept(tFrom):
		value := p.expression()
		return &YieldFrom{p.since(start), value}
	case p.tok.kind.startsStarExpression():
		value := p.starExpressions()
		return &Yield{p.since(start), value}
	}
	return &Yield{Span: start}
}

func (p *parser) starExpression() Expr {
	if p.tok.kind == tStar {
		return p.starred(precBitOr)
	}
	return p.expression()
}

func (p *parser) starNamedExpression() Expr {
	if p.tok.kind == tStar {
		return p.starred(precBitOr)
	}
	return p.namedExpression()
}

// starred parses "*operand", where the operand is any expression if level is precTest.
func (p *parser) starred(level precedence) Expr {
	start := p.tok.Span
	p.advance()
	if !p.tok.kind.startsExpression() && p.toks[p.index-1].level > p.fieldLevel {
		p.errorHere("Invalid star expression")
	}
	var value Expr
	if level == precTest {
		value = p.expression()
	} else {
		value = p.operators(level)
	}
	return &Starred{Span: p.since(start), Value: value}
}

// namedExpression parses an expression or "name := value", in a place where "=" cannot follow.
func (p *parser) namedExpression() Expr {
	first := p.index
	e := p.walrusOrExpression()
	if p.tok.kind == tAssign {
		p.mistakenAssignment(e, first)
	}
	return e
}

func (p *parser) walrusOrExpression() Expr {
	start := p.tok.Span
	e := p.expression()
	if p.tok.kind != tWalrus {
		return e
	}
	target, ok := e.(*Name)
	if !ok || target.Span != start {
		p.mistakenWalrus(e)
	}
	p.advance()
	target.Ctx = Store
	value := p.expression()
	return &NamedExpr{p.since(start), target, value}
}

func (p *parser) expression() Expr {
	if p.tok.kind == tLambda {
		return p.lambda()
	}
	first, start := p.index, p.tok.Span
	body := p.operators(precOr)
	if p.tok.kind != tIf {
		if p.tok.kind.onlyStartsOperand() {
			p.adjacentOperands(body, first)
		}
		return body
	}
	p.advance()
	test := p.operators(precOr)
	if p.tok.kind != tElse && p.tok.kind != tColon {
		p.errorAt(body.Pos().To(test.Pos()), "expected 'else' after 'if' expression")
	}
	p.expect(tElse)
	if !p.tok.kind.startsExpression() {
		p.errorHere("expected expression after 'else', but statement is given")
	}
	p.descend(1)
	otherwise := p.expression()
	p.depth--
	return &IfExp{p.since(start), test, body, otherwise}
}

func (p *parser) lambda() Expr {
	const levels = 5 // a nested function costs every pass more than a nested operand
	start := p.tok.Span
	p.advance()
	p.descend(levels)
	args := p.parameters(tColon)
	if p.tok.kind == tColon && p.fieldLevel > 0 && p.tok.level == p.fieldLevel {
		p.errorAt(start.To(p.tok.Span), "%c-string: lambda expressions are not allowed without parentheses", p.letter)
	}
	p.expect(tColon)
	body := p.expression()
	p.depth -= levels
	return &Lambda{p.since(start), args, body}
}

// operators parses an expression whose operators all bind at least as tightly as level.
func (p *parser) operators(level precedence) Expr {
	if p.atLoneName() {
		p.deepest = max(p.deepest, p.depth+1)
		return p.name()
	}
	start, outer := p.tok.Span, p.deepest
	p.descend(1)
	p.deepest = p.depth
	left := p.prefixed(level)
	for prec := infixPrecedence[p.tok.kind]; prec >= level; prec = infixPrecedence[p.tok.kind] {
		if prec == precCompare && !p.atComparison() {
			break
		}
		switch prec {
		case precOr, precAnd:
			left = p.boolOp(start, left, prec)
		case precCompare:
			left = p.comparison(start, left)
		default:
			op := p.tok.op
			p.advance()
			if p.tok.kind == tNot && prec >= precSum && op != Pow {
				p.misplacedNot()
			}
			right := p.operators(min(prec+1, precUnary))
			left = p.nodes.binOps.Of(BinOp{p.since(start), left, op, right})
		}
		p.wrap()
	}
	p.depth--
	p.deepest = max(outer, p.deepest)
	return left
}

// atLoneName reports whether a name is the whole operand, as most are. It reads no new token, and leaves
// the limit of depth to the general way.
func (p *parser) atLoneName() bool {
	if p.tok.kind != tName || p.index+1 >= len(p.toks) || p.depth >= MaxDepth {
		return false
	}
	next := p.toks[p.index+1].kind
	return next == tNewline || tRParen <= next && next <= tColon || next == tAssign
}

func (p *parser) prefixed(level precedence) Expr {
	start := p.tok.Span
	var op UnaryOperator
	switch p.tok.kind {
	case tNot:
		if level > precNot {
			p.invalid()
		}
		p.advance()
		operand := p.operators(precNot)
		return p.nodes.unaryOps.Of(UnaryOp{p.since(start), Not, operand})
	case tAwait:
		p.advance()
		value := p.primary()
		return &Await{p.since(start), value}
	case tMinus:
		op = USub
	case tPlus:
		op = UAdd
	case tTilde:
		op = Invert
	default:
		return p.primary()
	}
	p.advance()
	if p.tok.kind == tNot {
		p.misplacedNot()
	}
	operand := p.operators(precUnary)
	return p.nodes.unaryOps.Of(UnaryOp{p.since(start), op, operand})
}

func (p *parser) boolOp(start Span, first Expr, prec precedence) Expr {
	kind, op := p.tok.kind, And
	if kind == tOr {
		op = Or
	}
	values := append(p.nodes.exprLists.Make(2)[:0], first)
	for p.accept(kind) {
		values = p.nodes.exprLists.Append(values, p.operators(prec+1))
	}
	return p.nodes.boolOps.Of(BoolOp{p.since(start), op, values})
}

func (p *parser) atComparison() bool {
	return infixPrecedence[p.tok.kind] == precCompare && (p.tok.kind != tNot || p.peek(1).kind == tIn)
}

func (p *parser) comparison(start Span, left Expr) Expr {
	c := p.nodes.compares.Of(Compare{Left: left})
	for p.atComparison() {
		kind := p.tok.kind
		p.advance()
		op := Eq + CmpOperator(kind-tEq)
		switch {
		case kind == tIn:
			op = In
		case kind == tNot:
			op = NotIn
			p.advance()
		case kind == tIs && p.accept(tNot):
			op = IsNot
		}
		c.Ops = p.nodes.opLists.Append(c.Ops, op)
		c.Comparators = p.nodes.exprLists.Append(c.Comparators, p.operators(precBitOr))
	}
	c.Span = p.since(start)
	return c
}

// primary parses an atom and its attributes, calls and subscripts.
func (p *parser) primary() Expr {
	start := p.tok.Span
	e := p.atom()
	for {
		switch p.tok.kind {
		case tDot:
			e = p.attribute(start, e)
		case tLParen:
			call := p.nodes.calls.New()
			call.Func = e
			call.Args, call.Keywords = p.arguments(true)
			call.Span = p.since(start)
			e = call
		case tLBracket:
			p.advance()
			index := p.slices()
			p.expect(tRBracket)
			e = p.nodes.subscripts.Of(Subscript{Span: p.since(start), Value: e, Slice: index})
		default:
			return e
		}
		p.wrap()
	}
}

func (p *parser) attribute(start Span, value Expr) Expr {
	p.advance()
	a := p.nodes.attributes.New()
	a.Value, a.Attr = value, p.identifier()
	a.Span = p.since(start)
	return a
}

func (p *parser) slices() Expr {
	start := p.tok.Span
	first := p.slice()
	if _, starred := first.(*Starred); !starred && p.tok.kind != tComma {
		return first
	}
	elts := append(p.nodes.exprLists.Make(2)[:0], first)
	for p.accept(tComma) && p.tok.kind != tRBracket {
		elts = p.nodes.exprLists.Append(elts, p.slice())
	}
	return p.nodes.tuples.Of(Tuple{Span: p.since(start), Elts: elts})
}

func (p *parser) slice() Expr {
	if p.tok.kind == tStar {
		return p.starred(precTest)
	}
	start := p.tok.Span
	var lower Expr
	if p.tok.kind != tColon {
		lower = p.namedExpression()
		if p.tok.kind != tColon || isBareWalrus(lower, start) {
			return lower
		}
	}
	p.advance()
	s := &Slice{Lower: lower, Upper: p.optionalExpression()}
	if p.accept(tColon) {
		s.Step = p.optionalExpression()
	}
	s.Span = p.since(start)
	return s
}

func (p *parser) optionalExpression() Expr {
	if p.tok.kind.startsExpression() {
		return p.expression()
	}
	return nil
}

// expressionAfter parses the expression that an optional token brings.
func (p *parser) expressionAfter(kind tokenKind) Expr {
	if p.accept(kind) {
		return p.expression()
	}
	return nil
}

// startsAt reports whether e starts at the token start: that is, it is not in parentheses.
func startsAt(e Expr, start Span) bool {
	at := e.Pos()
	return at.Line == start.Line && at.Col == start.Col
}

func isBareWalrus(e Expr, start Span) bool {
	_, ok := e.(*NamedExpr)
	return ok && startsAt(e, start)
}
