package syntax

// atMatchStatement tells the soft keyword from a name: no simple statement ends in a colon,
// has two operands side by side, or is followed by an indented block.
func (p *parser) atMatchStatement() bool {
	next := p.peek(1).kind
	if !next.startsStarExpression() {
		return false
	}
	if next.onlyStartsOperand() && next != tNot {
		return true
	}
	n := 1
	for p.peek(n+1).kind > tDedent {
		n++
	}
	return p.peek(n).kind == tColon || p.peek(n+2).kind == tIndent
}

func (p *parser) matchStatement() Stmt {
	s := &Match{Span: p.tok.Span}
	p.advance()
	s.Subject = p.tupleOf((*parser).starNamedExpression)
	if _, starred := s.Subject.(*Starred); starred {
		p.invalid()
	}
	p.colon()
	p.indented("'match' statement", s.Span)
	for !p.accept(tDedent) {
		if !p.atWord("case") {
			p.invalid()
		}
		c := &MatchCase{Span: p.tok.Span}
		p.advance()
		c.Pattern = p.patterns()
		if p.accept(tIf) {
			c.Guard = p.namedExpression()
		}
		c.Body = p.block("'case' statement", c.Span)
		c.Span = p.since(c.Span)
		s.Cases = append(s.Cases, c)
	}
	s.Span = p.since(s.Span)
	return s
}

// patterns parses a pattern, or a sequence of them without brackets.
func (p *parser) patterns() Pattern {
	start := p.tok.Span
	first := p.starPattern()
	if _, starred := first.(*MatchStar); p.tok.kind != tComma {
		if starred {
			p.invalid()
		}
		return first
	}
	items := p.morePatterns(first)
	return &MatchSequence{p.since(start), items}
}

func (p *parser) morePatterns(first Pattern) []Pattern {
	items := []Pattern{first}
	for p.accept(tComma) && p.tok.kind.startsStarExpression() {
		items = append(items, p.starPattern())
	}
	return items
}

func (p *parser) starPattern() Pattern {
	start := p.tok.Span
	if !p.accept(tStar) {
		return p.asPattern()
	}
	name := captured(p.identifier())
	return &MatchStar{p.since(start), name}
}

// captured returns the name that a capture binds: none for the wildcard.
func captured(name string) string {
	if name == "_" {
		return ""
	}
	return name
}

func (p *parser) asPattern() Pattern {
	start := p.tok.Span
	p.descend(2)
	pattern := p.closedPattern()
	if p.tok.kind == tPipe {
		choices := []Pattern{pattern}
		for p.accept(tPipe) {
			choices = append(choices, p.closedPattern())
		}
		pattern = &MatchOr{p.since(start), choices}
	}
	p.depth -= 2
	if !p.accept(tAs) {
		return pattern
	}
	if p.atWord("_") {
		p.errorHere("cannot use '_' as a target")
	}
	name := p.nameAfterAs("cannot use %s as pattern target")
	return &MatchAs{p.since(start), pattern, name}
}

func (p *parser) closedPattern() Pattern {
	start := p.tok.Span
	switch p.tok.kind {
	case tName:
		if p.atWord("_") {
			p.advance()
			return &MatchAs{Span: start}
		}
		value := p.dottedValue()
		if p.tok.kind == tLParen {
			return p.classPattern(value)
		}
		if name, ok := value.(*Name); ok {
			return &MatchAs{Span: start, Name: name.ID}
		}
		return &MatchValue{value.Pos(), value}
	case tNone, tTrue, tFalse:
		return &MatchSingleton{start, p.atom().(*Constant).Value}
	case tLParen, tLBracket:
		return p.sequencePattern()
	case tLBrace:
		return p.mappingPattern()
	}
	value := p.literalValue()
	return &MatchValue{value.Pos(), value}
}

func (p *parser) dottedValue() Expr {
	start := p.tok.Span
	var value Expr = p.name()
	for p.deepest = p.depth; p.tok.kind == tDot; p.wrap() {
		value = p.attribute(start, value)
	}
	return value
}

// literalValue parses strings, a signed number or a complex literal such as -1+2j.
func (p *parser) literalValue() Expr {
	if p.tok.kind == tString || p.tok.kind == tFormatStart {
		return p.strings()
	}
	start := p.tok.Span
	negative := p.accept(tMinus)
	first := p.numberConstant()
	var value Expr = first
	if negative {
		value = &UnaryOp{p.since(start), USub, first}
	}
	if p.tok.kind != tPlus && p.tok.kind != tMinus {
		return value
	}
	if _, imaginary := first.Value.(complex128); imaginary {
		p.errorAt(first.Span, "real number required in complex literal")
	}
	op := p.tok.op
	p.advance()
	second := p.numberConstant()
	if _, imaginary := second.Value.(complex128); !imaginary {
		p.errorAt(second.Span, "imaginary number required in complex literal")
	}
	return &BinOp{p.since(start), value, op, second}
}

func (p *parser) numberConstant() *Constant {
	if p.tok.kind != tNumber {
		p.invalid()
	}
	return p.atom().(*Constant)
}

func (p *parser) sequencePattern() Pattern {
	start, closer := p.tok.Span, tRBracket
	if p.tok.kind == tLParen {
		closer = tRParen
	}
	p.advance()
	var items []Pattern
	if p.tok.kind != closer {
		first := p.starPattern()
		if _, starred := first.(*MatchStar); p.tok.kind == tRParen {
			if starred {
				p.invalid()
			}
			p.advance()
			return first
		}
		items = p.morePatterns(first)
	}
	p.expect(closer)
	return &MatchSequence{p.since(start), items}
}

func (p *parser) mappingPattern() Pattern {
	m := &MatchMapping{Span: p.tok.Span}
	p.advance()
	for more := true; more && p.tok.kind != tRBrace && m.Rest == ""; more = p.accept(tComma) {
		if p.accept(tPower) {
			if p.atWord("_") {
				p.invalid()
			}
			m.Rest = p.identifier()
			continue
		}
		m.Keys = append(m.Keys, p.mappingKey())
		p.expect(tColon)
		m.Patterns = append(m.Patterns, p.asPattern())
	}
	p.expect(tRBrace)
	m.Span = p.since(m.Span)
	return m
}

func (p *parser) mappingKey() Expr {
	switch p.tok.kind {
	case tNone, tTrue, tFalse:
		return p.atom()
	case tName:
		key := p.dottedValue()
		if _, ok := key.(*Name); ok {
			p.invalid()
		}
		return key
	}
	return p.literalValue()
}

func (p *parser) classPattern(class Expr) Pattern {
	m := &MatchClass{Cls: class}
	p.advance()
	for more := true; more && p.tok.kind != tRParen; more = p.accept(tComma) {
		if p.tok.kind == tName && p.peek(1).kind == tAssign {
			m.KwdAttrs = append(m.KwdAttrs, p.identifier())
			p.advance()
			m.KwdPatterns = append(m.KwdPatterns, p.asPattern())
			continue
		}
		pattern := p.asPattern()
		if m.KwdAttrs != nil {
			p.errorAt(pattern.Pos(), "positional patterns follow keyword patterns")
		}
		m.Patterns = append(m.Patterns, pattern)
	}
	p.expect(tRParen)
	m.Span = p.since(class.Pos())
	return m
}
