package syntax

// target parses one target of a for, leaving the "in" that follows.
func (p *parser) target() Expr {
	if p.tok.kind == tStar {
		return p.starred(precBitOr)
	}
	return p.operators(precBitOr)
}

func isSingleTarget(e Expr) bool {
	switch e.(type) {
	case *Name, *Attribute, *Subscript:
		return true
	}
	return false
}

// invalidTarget returns the first part of e that cannot be assigned, or deleted.
func invalidTarget(e Expr, ctx Context) Expr {
	var elts []Expr
	switch e := e.(type) {
	case *Name, *Attribute, *Subscript:
	case *Tuple:
		elts = e.Elts
	case *List:
		elts = e.Elts
	case *Starred:
		if ctx == Del {
			return e
		}
		return invalidTarget(e.Value, ctx)
	default:
		return e
	}
	for _, elt := range elts {
		if bad := invalidTarget(elt, ctx); bad != nil {
			return bad
		}
	}
	return nil
}

// setContext turns an expression into a target.
func (p *parser) setContext(e Expr, ctx Context) {
	if bad := invalidTarget(e, ctx); bad != nil {
		if ctx == Del {
			p.errorAt(bad.Pos(), "cannot delete %s", describe(bad))
		}
		p.errorAt(bad.Pos(), "cannot assign to %s", describe(bad))
	}
	markTarget(e, ctx)
}

func markTarget(e Expr, ctx Context) {
	var elts []Expr
	switch e := e.(type) {
	case *Name:
		e.Ctx = ctx
	case *Attribute:
		e.Ctx = ctx
	case *Subscript:
		e.Ctx = ctx
	case *Starred:
		e.Ctx = ctx
		markTarget(e.Value, ctx)
	case *Tuple:
		e.Ctx, elts = ctx, e.Elts
	case *List:
		e.Ctx, elts = ctx, e.Elts
	}
	for _, elt := range elts {
		markTarget(elt, ctx)
	}
}

// describe names a kind of expression in an error message.
func describe(e Expr) string {
	switch e := e.(type) {
	case *Attribute:
		return "attribute"
	case *Subscript:
		return "subscript"
	case *Starred:
		return "starred"
	case *Name:
		return "name"
	case *List:
		return "list"
	case *Tuple:
		return "tuple"
	case *Lambda:
		return "lambda"
	case *Call:
		return "function call"
	case *GeneratorExp:
		return "generator expression"
	case *Yield, *YieldFrom:
		return "yield expression"
	case *Await:
		return "await expression"
	case *ListComp:
		return "list comprehension"
	case *SetComp:
		return "set comprehension"
	case *DictComp:
		return "dict comprehension"
	case *Dict:
		return "dict literal"
	case *Set:
		return "set display"
	case *JoinedStr:
		return "f-string expression"
	case *TemplateStr:
		return "t-string expression"
	case *Compare:
		return "comparison"
	case *IfExp:
		return "conditional expression"
	case *NamedExpr:
		return "named expression"
	case *Constant:
		switch e.Value {
		case None{}:
			return "None"
		case true:
			return "True"
		case false:
			return "False"
		case Ellipsis{}:
			return "ellipsis"
		}
		return "literal"
	}
	return "expression"
}
