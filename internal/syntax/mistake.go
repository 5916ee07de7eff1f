package syntax

// The functions of this file run once the source is known to be wrong. They look further to name
// a common mistake. Where they take first, it is the index of the first token of the expression.

const (
	invalidSyntax   = "invalid syntax"
	forgotComma     = "invalid syntax. Perhaps you forgot a comma?"
	maybeComparison = "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"
)

// adjacentOperands explains an operand straight after left, or returns if it has nothing to say.
func (p *parser) adjacentOperands(left Expr, first int) {
	head, level := p.toks[first], p.toks[p.index-1].level
	if head.kind == tString && p.toks[p.index-1].kind == tString {
		var inner Span
		if _, ok := p.guess(func() {
			for inner = p.tok.Span; p.tok.kind != tString; inner = p.since(inner) {
				p.expression()
			}
		}); ok {
			p.errorAt(inner, "invalid syntax. Is this intended to be part of the string?")
		}
	}
	if name, ok := left.(*Name); ok && (name.ID == "print" || name.ID == "exec") {
		if end, ok := p.guess(func() { p.starExpressions() }); ok {
			p.errorAt(name.To(end), "Missing parentheses in call to '%s'. Did you mean %[1]s(...)?", name.ID)
		}
		return
	}
	if head.kind == tName && (p.toks[first+1].kind == tString || isSoftKeyword(p.text(&head))) {
		return
	}
	var right Expr
	if _, ok := p.guess(func() { right = p.expression() }); !ok {
		p.guess(func() { right = p.atom() })
	}
	if right != nil && level > 0 {
		p.errorAt(left.Pos().To(right.Pos()), forgotComma)
	}
}

func isSoftKeyword(word string) bool {
	return word == "match" || word == "case" || word == "type" || word == "_"
}

// mistakenAssignment explains an "=" after e where "==" would do, or returns.
func (p *parser) mistakenAssignment(e Expr, first int) {
	head := p.toks[first]
	bare := startsAt(e, head.Span)
	if bare && precedenceOf(e) < precBitOr || head.kind >= tTrue && head.kind <= tNone || head.kind == tLBracket && !isListComp(e) {
		return
	}
	switch e.(type) {
	case *Tuple, *GeneratorExp, *Starred:
		if bare {
			return
		}
	}
	var value Expr
	_, ok := p.guess(func() {
		p.advance()
		if value = p.operators(precBitOr); p.tok.kind == tAssign || p.tok.kind == tWalrus {
			p.invalid()
		}
	})
	if !ok {
		return
	}
	if _, isName := e.(*Name); isName && bare {
		p.errorAt(e.Pos().To(value.Pos()), maybeComparison)
	}
	p.errorAt(e.Pos(), "cannot assign to %s here. Maybe you meant '==' instead of '='?", describe(e))
}

func isListComp(e Expr) bool {
	_, ok := e.(*ListComp)
	return ok
}

// mistakenTarget explains an assignment statement to e, or returns.
func (p *parser) mistakenTarget(e Expr, first int, leftmost bool) {
	if p.toks[first].kind == tYield {
		p.errorAt(e.Pos(), "assignment to yield expression not possible")
	}
	if !leftmost {
		return
	}
	for i := first; i < p.index; i++ {
		if p.toks[i].kind == tComma && p.toks[i].level == 0 {
			first = i + 1
		}
	}
	if t, ok := e.(*Tuple); ok && !startsAt(e, p.toks[first].Span) && len(t.Elts) > 0 {
		e = t.Elts[len(t.Elts)-1]
	}
	if first < p.index {
		p.mistakenAssignment(e, first)
	}
}

func (p *parser) mistakenWalrus(target Expr) {
	if _, ok := p.guess(func() { p.advance(); p.expression() }); ok {
		p.errorAt(target.Pos(), "cannot use assignment expressions with %s", describe(target))
	}
	p.invalid()
}

func (p *parser) mistakenAnnotation(target Expr, start Span) {
	if _, ok := p.guess(func() { p.advance(); p.expression() }); !ok {
		p.invalid()
	}
	at := target.Pos()
	switch target := target.(type) {
	case *Tuple:
		if len(target.Elts) > 0 && startsAt(target.Elts[0], start) {
			at = target.Elts[0].Pos()
		}
		p.errorAt(at, "only single target (not tuple) can be annotated")
	case *List:
		p.errorAt(at, "only single target (not list) can be annotated")
	case *Starred:
		p.invalid()
	}
	p.errorAt(at, "illegal target for annotation")
}

func (p *parser) misplacedNot() {
	if end, ok := p.guess(func() { p.operators(precNot) }); ok {
		p.errorAt(p.tok.To(end), "'not' after an operator must be parenthesized")
	}
}

// precedenceOf returns how tightly the outermost operator of e binds.
func precedenceOf(e Expr) precedence {
	switch e := e.(type) {
	case *NamedExpr:
		return precTuple
	case *Yield, *YieldFrom:
		return precYield
	case *Lambda, *IfExp:
		return precTest
	case *BoolOp:
		if e.Op == Or {
			return precOr
		}
		return precAnd
	case *Compare:
		return precCompare
	case *BinOp:
		return infixPrecedence[operatorToken[e.Op]]
	case *UnaryOp:
		if e.Op == Not {
			return precNot
		}
		return precUnary
	case *Await:
		return precAwait
	}
	return precAtom
}
