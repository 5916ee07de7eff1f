package syntax

// Inspect calls f for n and, if f returns true, inspects each child of n.
func Inspect(n Node, f func(Node) bool) {
	var visit func(Node)
	visit = func(n Node) {
		if f(n) {
			Children(n, visit)
		}
	}
	visit(n)
}

// Children calls f for each direct child of n, field by field. It never passes nil.
func Children(n Node, f func(Node)) {
	switch n := n.(type) {
	case *Module:
		each(f, n.Body...)
	case *FunctionDef:
		each(f, n.Decorators...)
		each(f, n.TypeParams...)
		n.Args.children(f)
		each(f, n.Returns)
		each(f, n.Body...)
	case *ClassDef:
		each(f, n.Decorators...)
		each(f, n.TypeParams...)
		each(f, n.Bases...)
		each(f, n.Keywords...)
		each(f, n.Body...)
	case *Return:
		each(f, n.Value)
	case *Delete:
		each(f, n.Targets...)
	case *Assign:
		each(f, n.Targets...)
		each(f, n.Value)
	case *TypeAlias:
		each(f, n.Name)
		each(f, n.TypeParams...)
		each(f, n.Value)
	case *AugAssign:
		each(f, n.Target, n.Value)
	case *AnnAssign:
		each(f, n.Target, n.Annotation, n.Value)
	case *For:
		each(f, n.Target, n.Iter)
		each(f, n.Body...)
		each(f, n.Else...)
	case *While:
		each(f, n.Test)
		each(f, n.Body...)
		each(f, n.Else...)
	case *If:
		each(f, n.Test)
		each(f, n.Body...)
		each(f, n.Else...)
	case *With:
		each(f, n.Items...)
		each(f, n.Body...)
	case *Match:
		each(f, n.Subject)
		each(f, n.Cases...)
	case *Raise:
		each(f, n.Exc, n.Cause)
	case *Try:
		each(f, n.Body...)
		each(f, n.Handlers...)
		each(f, n.Else...)
		each(f, n.Finally...)
	case *Assert:
		each(f, n.Test, n.Msg)
	case *Import:
		each(f, n.Names...)
	case *ImportFrom:
		each(f, n.Names...)
	case *ExprStmt:
		each(f, n.Value)
	case *BoolOp:
		each(f, n.Values...)
	case *NamedExpr:
		f(n.Target)
		f(n.Value)
	case *BinOp:
		each(f, n.Left, n.Right)
	case *UnaryOp:
		each(f, n.Operand)
	case *Lambda:
		n.Args.children(f)
		each(f, n.Body)
	case *IfExp:
		each(f, n.Test, n.Body, n.Else)
	case *Dict:
		for i, key := range n.Keys {
			each(f, key)
			f(n.Values[i])
		}
	case *Set:
		each(f, n.Elts...)
	case *ListComp:
		each(f, n.Elt)
		each(f, n.Generators...)
	case *SetComp:
		each(f, n.Elt)
		each(f, n.Generators...)
	case *DictComp:
		each(f, n.Key, n.Value)
		each(f, n.Generators...)
	case *GeneratorExp:
		each(f, n.Elt)
		each(f, n.Generators...)
	case *Await:
		each(f, n.Value)
	case *Yield:
		each(f, n.Value)
	case *YieldFrom:
		each(f, n.Value)
	case *Compare:
		each(f, n.Left)
		each(f, n.Comparators...)
	case *Call:
		each(f, n.Func)
		each(f, n.Args...)
		each(f, n.Keywords...)
	case *FormattedValue:
		each(f, n.Value)
		if n.FormatSpec != nil {
			f(n.FormatSpec)
		}
	case *Interpolation:
		each(f, n.Value)
		if n.FormatSpec != nil {
			f(n.FormatSpec)
		}
	case *JoinedStr:
		each(f, n.Values...)
	case *TemplateStr:
		each(f, n.Values...)
	case *Attribute:
		each(f, n.Value)
	case *Subscript:
		each(f, n.Value, n.Slice)
	case *Starred:
		each(f, n.Value)
	case *List:
		each(f, n.Elts...)
	case *Tuple:
		each(f, n.Elts...)
	case *Slice:
		each(f, n.Lower, n.Upper, n.Step)
	case *MatchValue:
		each(f, n.Value)
	case *MatchSequence:
		each(f, n.Patterns...)
	case *MatchMapping:
		for i, key := range n.Keys {
			each(f, key)
			f(n.Patterns[i])
		}
	case *MatchClass:
		each(f, n.Cls)
		each(f, n.Patterns...)
		each(f, n.KwdPatterns...)
	case *MatchAs:
		each(f, n.Pattern)
	case *MatchOr:
		each(f, n.Patterns...)
	case *Arg:
		each(f, n.Annotation)
	case *Keyword:
		each(f, n.Value)
	case *WithItem:
		each(f, n.Context, n.Target)
	case *ExceptHandler:
		each(f, n.Type)
		each(f, n.Body...)
	case *MatchCase:
		each(f, n.Pattern)
		each(f, n.Guard)
		each(f, n.Body...)
	case *Comprehension:
		each(f, n.Target, n.Iter)
		each(f, n.Ifs...)
	case *TypeParam:
		each(f, n.Bound, n.Default)
	}
}

func (a *Arguments) children(f func(Node)) {
	each(f, a.PosOnly...)
	each(f, a.Args...)
	if a.VarArg != nil {
		f(a.VarArg)
	}
	each(f, a.KwOnly...)
	if a.KwArg != nil {
		f(a.KwArg)
	}
	each(f, a.Defaults...)
	each(f, a.KwDefaults...)
}

func each[T Node](f func(Node), nodes ...T) {
	for _, n := range nodes {
		if n := Node(n); n != nil {
			f(n)
		}
	}
}
