package syntax

// arguments parses the parenthesized arguments of a call, or the bases of a class.
func (p *parser) arguments(isCall bool) (args []Expr, keywords []*Keyword) {
	open, base := p.tok.Span, len(p.exprs)
	p.advance()
	unpacked := false // a **mapping has been seen
	misplaced := ""   // reported at the end of the list, as CPython does
	for p.tok.kind != tRParen {
		if keyword := p.keyword(); keyword != nil {
			keywords = p.nodes.keywordLists.Append(keywords, keyword)
			unpacked = unpacked || keyword.Name == ""
		} else {
			comma := p.last
			arg := p.positional()
			_, starred := arg.(*Starred)
			switch {
			case p.atFor() && (isCall || len(p.exprs) > base):
				arg = p.generatorArgument(open, arg, isCall && len(p.exprs) == base && keywords == nil)
			case starred && unpacked:
				p.errorAt(p.since(comma), "iterable argument unpacking follows keyword argument unpacking")
			case starred || keywords == nil || misplaced != "":
			case unpacked:
				misplaced = "positional argument follows keyword argument unpacking"
			default:
				misplaced = "positional argument follows keyword argument"
			}
			p.exprs = append(p.exprs, arg)
		}
		if !p.accept(tComma) {
			break
		}
	}
	if misplaced != "" {
		p.errorHere("%s", misplaced)
	}
	p.expect(tRParen)
	return popFrom(&p.nodes.exprLists, &p.exprs, base), keywords
}

// keyword parses "name=value" or "**mapping", if one is next.
func (p *parser) keyword() *Keyword {
	start := p.tok.Span
	if p.accept(tPower) {
		value := p.expression()
		if p.accept(tAssign) {
			p.errorAt(start.To(p.expression().Pos()), "cannot assign to keyword argument unpacking")
		}
		return p.nodes.keywords.Of(Keyword{Span: p.since(start), Value: value})
	}
	if p.tok.kind != tName || p.peek(1).kind != tAssign {
		return nil
	}
	name := p.identifier()
	p.advance()
	head := p.since(start)
	if p.tok.kind == tComma || p.tok.kind == tRParen {
		p.errorAt(head, "expected argument value expression")
	}
	value := p.expression()
	if p.atFor() {
		p.forClauses()
		p.errorAt(head, maybeComparison)
	}
	return p.nodes.keywords.Of(Keyword{p.since(start), name, value})
}

func (p *parser) positional() Expr {
	first := p.tok
	if first.kind == tStar {
		arg := p.starred(precTest)
		if p.accept(tAssign) {
			p.errorAt(first.To(p.expression().Pos()), "cannot assign to iterable argument unpacking")
		}
		return arg
	}
	arg := p.walrusOrExpression()
	if p.tok.kind == tAssign {
		at := arg.Pos().To(p.tok.Span)
		if first.kind >= tTrue && first.kind <= tNone && arg.Pos() == first.Span {
			p.errorAt(at, "cannot assign to %s", describe(arg))
		}
		p.errorAt(at, `expression cannot contain assignment, perhaps you meant "=="?`)
	}
	return arg
}

// generatorArgument parses a generator expression that shares the parentheses of a call.
func (p *parser) generatorArgument(open Span, elt Expr, alone bool) Expr {
	clauses := p.forClauses()
	p.refuseUnpacking(elt)
	if !alone || p.tok.kind == tComma {
		p.errorAt(p.since(elt.Pos()), "Generator expression must be parenthesized")
	}
	return &GeneratorExp{open.To(p.tok.Span), elt, clauses}
}

// parameters parses those of a def or a lambda, up to the token that ends them.
func (p *parser) parameters(end tokenKind) *Arguments {
	a := p.nodes.signatures.New()
	starred := false
	for p.tok.kind != end {
		if a.KwArg != nil && (p.tok.kind == tName || p.tok.kind == tStar || p.tok.kind == tPower || p.tok.kind == tSlash) {
			p.errorHere("arguments cannot follow var-keyword argument")
		}
		switch p.tok.kind {
		case tSlash:
			p.slash(a, starred)
		case tStar:
			if starred {
				p.errorHere("* argument may appear only once")
			}
			starred = true
			p.varArg(a, end)
		case tPower:
			p.advance()
			a.KwArg = p.parameter(end, (*parser).expression)
			if p.tok.kind == tAssign {
				p.errorHere("var-keyword argument cannot have default value")
			}
		case tLParen:
			p.parenthesizedParameters(end)
		default:
			p.namedParameter(a, end, starred)
		}
		if !p.accept(tComma) {
			break
		}
	}
	return a
}

func (p *parser) slash(a *Arguments, starred bool) {
	switch {
	case starred:
		p.errorHere("/ must be ahead of *")
	case a.PosOnly != nil:
		p.errorHere("/ may appear only once")
	case a.Args == nil && p.peek(1).kind == tComma:
		p.errorHere("at least one argument must precede /")
	case a.Args == nil:
		p.invalid()
	}
	p.advance()
	if p.tok.kind == tStar {
		p.errorHere("expected comma between / and *")
	}
	a.PosOnly, a.Args = a.Args, nil
}

func (p *parser) varArg(a *Arguments, end tokenKind) {
	star := p.tok.Span
	p.advance()
	if p.tok.kind == end || p.tok.kind == tComma && (p.peek(1).kind == end || p.peek(1).kind == tPower) {
		if end == tColon {
			p.accept(tComma)
			star = p.tok.Span
		}
		p.errorAt(star, "named arguments must follow bare *")
	}
	if p.tok.kind != tComma {
		a.VarArg = p.parameter(end, (*parser).starExpression)
		if p.tok.kind == tAssign {
			p.errorHere("var-positional argument cannot have default value")
		}
	}
}

func (p *parser) namedParameter(a *Arguments, end tokenKind, keywordOnly bool) {
	arg := p.parameter(end, (*parser).expression)
	if p.tok.kind == tAssign && (p.peek(1).kind == tRParen || p.peek(1).kind == tComma) {
		p.errorHere("expected default value expression")
	}
	value := p.expressionAfter(tAssign)
	if keywordOnly {
		a.KwOnly, a.KwDefaults = append(a.KwOnly, arg), append(a.KwDefaults, value)
		return
	}
	a.Args = p.nodes.argLists.Append(a.Args, arg)
	if value != nil {
		a.Defaults = p.nodes.exprLists.Append(a.Defaults, value)
	} else if a.Defaults != nil && (p.tok.kind == tComma || p.tok.kind == end) {
		p.errorAt(arg.Span, "parameter without a default follows parameter with a default")
	}
}

func (p *parser) parameter(end tokenKind, annotation func(*parser) Expr) *Arg {
	arg := p.nodes.args.Of(Arg{Span: p.tok.Span})
	arg.Name = p.identifier()
	if end != tColon && p.accept(tColon) {
		arg.Annotation = annotation(p)
		arg.Span = p.since(arg.Span)
	}
	return arg
}

func (p *parser) parenthesizedParameters(end tokenKind) {
	last, ok := p.guess(func() {
		p.advance()
		for more := true; more; more = p.accept(tComma) && p.tok.kind != tRParen {
			p.parameter(end, (*parser).expression)
		}
		p.expect(tRParen)
	})
	switch {
	case !ok:
		p.invalid()
	case end == tColon:
		p.errorAt(p.tok.To(last), "Lambda expression parameters cannot be parenthesized")
	}
	p.errorAt(p.tok.To(last), "Function parameters cannot be parenthesized")
}

func (p *parser) typeParams() []*TypeParam {
	if !p.accept(tLBracket) {
		return nil
	}
	if p.tok.kind == tRBracket {
		p.errorHere("Type parameter list cannot be empty")
	}
	var params []*TypeParam
	for more := true; more; more = p.accept(tComma) && p.tok.kind != tRBracket {
		params = append(params, p.typeParam())
	}
	p.expect(tRBracket)
	return params
}

func (p *parser) typeParam() *TypeParam {
	t := &TypeParam{Span: p.tok.Span}
	if p.accept(tStar) {
		t.Kind = TypeVarTuple
	} else if p.accept(tPower) {
		t.Kind = ParamSpec
	}
	t.Name = p.identifier()
	colon := p.tok.Span
	if t.Bound = p.expressionAfter(tColon); t.Bound != nil && t.Kind != TypeVar {
		what := "bound"
		if _, ok := t.Bound.(*Tuple); ok {
			what = "constraints"
		}
		p.errorAt(p.since(colon), "cannot use %s with %s", what, t.Kind)
	}
	if t.Kind == TypeVarTuple && p.accept(tAssign) {
		t.Default = p.starExpression()
	} else {
		t.Default = p.expressionAfter(tAssign)
	}
	t.Span = p.since(t.Span)
	return t
}
