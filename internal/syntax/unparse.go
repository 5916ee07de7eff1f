package syntax

import "strings"

// Unparse prints a Module, Stmt, Expr or Pattern as source that parses to the same tree. Comments
// are lost. An expression reads as it does in CPython's stringified annotations. An Interpolation
// is printed as its Text, unless that is empty.
func Unparse(n Node) string {
	var u unparser
	switch n := n.(type) {
	case *Module:
		u.statements(n.Body)
	case Stmt:
		u.statement(n)
	case Expr:
		u.expr(n, precTest)
	case Pattern:
		u.pattern(n, precTest)
	}
	return u.String()
}

type unparser struct {
	strings.Builder
	indent  int
	inField bool // of an f-string
}

//go:noinline
func (u *unparser) write(parts ...string) {
	for _, part := range parts {
		u.WriteString(part)
	}
}

//go:noinline
func (u *unparser) writeIf(condition bool, text string) {
	if condition {
		u.WriteString(text)
	}
}

func join[T any](u *unparser, items []T, separator string, each func(T)) {
	for i, item := range items {
		u.writeIf(i > 0, separator)
		each(item)
	}
}

// line starts a line at the current indentation.
func (u *unparser) line(parts ...string) {
	u.write(strings.Repeat("    ", u.indent))
	u.write(parts...)
}

func (u *unparser) statements(body []Stmt) {
	for i, s := range body {
		if i > 0 && (isDefinition(s) || isDefinition(body[i-1])) {
			u.write("\n")
			u.writeIf(u.indent == 0, "\n")
		}
		u.statement(s)
	}
}

func isDefinition(s Stmt) bool {
	switch s.(type) {
	case *FunctionDef, *ClassDef:
		return true
	}
	return false
}

// block ends the head of a compound statement and prints its body.
func (u *unparser) block(body []Stmt) {
	u.write(":\n")
	u.indent++
	if len(body) == 0 {
		u.line("pass\n")
	}
	u.statements(body)
	u.indent--
}

func (u *unparser) clause(keyword string, body []Stmt) {
	if len(body) > 0 {
		u.line(keyword)
		u.block(body)
	}
}

func asyncPrefix(async bool) string {
	if async {
		return "async "
	}
	return ""
}

func (u *unparser) statement(s Stmt) {
	switch s := s.(type) {
	case *FunctionDef:
		u.definition(s.Decorators, asyncPrefix(s.Async)+"def "+s.Name, s.TypeParams)
		u.write("(")
		u.parameters(s.Args)
		u.write(")")
		u.after(" -> ", s.Returns, precTest)
		u.block(s.Body)
	case *ClassDef:
		u.definition(s.Decorators, "class "+s.Name, s.TypeParams)
		if len(s.Bases)+len(s.Keywords) > 0 {
			u.arguments(s.Bases, s.Keywords)
		}
		u.block(s.Body)
	case *If:
		u.ifStatement("if ", s)
	case *While:
		u.line("while ")
		u.condition(s.Test)
		u.block(s.Body)
		u.clause("else", s.Else)
	case *For:
		u.line(asyncPrefix(s.Async), "for ")
		u.expr(s.Target, precTuple)
		u.after(" in ", s.Iter, precTest)
		u.block(s.Body)
		u.clause("else", s.Else)
	case *With:
		u.line(asyncPrefix(s.Async), "with ")
		u.withItems(s.Items)
		u.block(s.Body)
	case *Try:
		u.tryStatement(s)
	case *Match:
		u.matchStatement(s)
	default:
		u.line()
		u.simpleStatement(s)
		u.write("\n")
	}
}

func (u *unparser) definition(decorators []Expr, head string, params []*TypeParam) {
	for _, d := range decorators {
		u.line("@", Unparse(d), "\n")
	}
	u.line(head)
	u.typeParams(params)
}

func (u *unparser) typeParams(params []*TypeParam) {
	u.writeIf(len(params) > 0, "[")
	join(u, params, ", ", func(t *TypeParam) {
		u.write(strings.Repeat("*", int(t.Kind)), t.Name)
		u.after(": ", t.Bound, precTest)
		u.after(" = ", t.Default, precTest)
	})
	u.writeIf(len(params) > 0, "]")
}

func (u *unparser) condition(test Expr) {
	if _, ok := test.(*NamedExpr); ok {
		u.expr(test, precTuple)
	} else {
		u.expr(test, precTest)
	}
}

func (u *unparser) ifStatement(keyword string, s *If) {
	u.line(keyword)
	u.condition(s.Test)
	u.block(s.Body)
	if len(s.Else) == 1 {
		if next, ok := s.Else[0].(*If); ok {
			u.ifStatement("elif ", next)
			return
		}
	}
	u.clause("else", s.Else)
}

func (u *unparser) withItems(items []*WithItem) {
	join(u, items, ", ", func(item *WithItem) {
		_, isTuple := item.Context.(*Tuple)
		guarded := isTuple && len(items) == 1 && item.Target == nil // else it would read as several items
		u.writeIf(guarded, "(")
		u.expr(item.Context, precTest)
		u.writeIf(guarded, ")")
		u.after(" as ", item.Target, precTest)
	})
}

func (u *unparser) tryStatement(s *Try) {
	u.line("try")
	u.block(s.Body)
	for _, h := range s.Handlers {
		u.line("except")
		u.writeIf(s.Star, "*")
		u.after(" ", h.Type, precTest)
		u.writeIf(h.Name != "", " as "+h.Name)
		u.block(h.Body)
	}
	u.clause("else", s.Else)
	u.clause("finally", s.Finally)
}

// value prints the right side of an assignment, where a tuple or a yield needs no parentheses.
func (u *unparser) value(prefix string, e Expr) {
	switch e := e.(type) {
	case *Yield, *YieldFrom, *Tuple:
		u.write(prefix)
		u.bare(e, precTuple)
	default:
		u.after(prefix, e, precTest)
	}
}

func (u *unparser) simpleStatement(s Stmt) {
	switch s := s.(type) {
	case *ExprStmt:
		u.value("", s.Value)
	case *Assign:
		join(u, s.Targets, " = ", func(e Expr) { u.expr(e, precTuple) })
		u.value(" = ", s.Value)
	case *AugAssign:
		u.expr(s.Target, precTest)
		u.value(" "+s.Op.String()+"= ", s.Value)
	case *AnnAssign:
		if name, ok := s.Target.(*Name); ok && !s.Simple {
			u.write("(", name.ID, ")")
		} else {
			u.expr(s.Target, precTest)
		}
		u.after(": ", s.Annotation, precTest)
		u.value(" = ", s.Value)
	case *TypeAlias:
		u.write("type ", s.Name.ID)
		u.typeParams(s.TypeParams)
		u.after(" = ", s.Value, precTest)
	case *Return:
		u.write("return")
		u.after(" ", s.Value, precTest)
	case *Delete:
		u.write("del ")
		u.exprs(s.Targets)
	case *Raise:
		u.write("raise")
		u.after(" ", s.Exc, precTest)
		u.after(" from ", s.Cause, precTest)
	case *Assert:
		u.after("assert ", s.Test, precTest)
		u.after(", ", s.Msg, precTest)
	case *Import:
		u.imported(s.Names)
	case *ImportFrom:
		u.write("from ", strings.Repeat(".", s.Level), s.Module, " ")
		u.imported(s.Names)
	case *Global:
		u.write("global ", strings.Join(s.Names, ", "))
	case *Nonlocal:
		u.write("nonlocal ", strings.Join(s.Names, ", "))
	case *Pass:
		u.write("pass")
	case *Break:
		u.write("break")
	case *Continue:
		u.write("continue")
	}
}

func (u *unparser) imported(names []*Alias) {
	u.write("import ")
	join(u, names, ", ", func(a *Alias) {
		u.write(a.Name)
		u.writeIf(a.AsName != "", " as "+a.AsName)
	})
}
