package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/syntax"
)

// This file makes quick fixes. Each function returns none where its edit would not compile or would change what the code is meant to do.

func (f file) start(n syntax.Node) Position { return f.source().Position(n.Pos()) }

func (f file) end(n syntax.Node) Position {
	return f.source().Position(syntax.Span{Line: n.Pos().EndLine, Col: n.Pos().EndCol})
}

func insert(at Position, text string) Edit { return Edit{at, at, text} }

func (f file) surround(title string, n syntax.Node, before, after string) []QuickFix {
	edits := []Edit{insert(f.start(n), before)}
	if after != "" {
		edits = append(edits, insert(f.end(n), after))
	}
	return []QuickFix{{Title: title, Edits: edits}}
}

// silence adds the comment, unless the line ends in a backslash or inside a string.
func (f file) silence(at syntax.Node, code string) []QuickFix {
	number := at.Pos().Line
	line := f.source().Line(int(number))
	if f.inString()[number] || strings.HasSuffix(line, `\`) && f.comments()[int(number)] == "" {
		return nil
	}
	end := f.start(syntax.Span{Line: number, Col: int32(len(line))})
	return []QuickFix{{"Silence " + code + " on this line", []Edit{insert(end, "  # coil: ignore["+code+"]")}, true}}
}

// bindNow makes a closure take the value that a variable has when it is made.
func (f file) bindNow(function *plan.Function, read *syntax.Name, rebinds []plan.Binding) []QuickFix {
	node, name := function.Scope.Node, read.ID
	// The variable must have this turn's value by then.
	isLater := func(b plan.Binding) bool {
		clause := f.parent(b.Node)
		for is[*syntax.Tuple](clause) {
			clause = f.parent(clause)
		}
		comesFirst := b.Node.Pos().Before(node.Pos()) && !f.contains(f.assigned(b.Node), node) || b.Loop != nil && clausesOf(b.Loop.Node) != nil
		return !comesFirst && !is[*syntax.AugAssign](clause)
	}
	v := f.variableOf(read)
	declares := func(n syntax.Node) bool {
		return is[*syntax.Global](n) && slices.Contains(n.(*syntax.Global).Names, name) || is[*syntax.Nonlocal](n) && slices.Contains(n.(*syntax.Nonlocal).Names, name)
	}
	class := f.classAround(function)
	if slices.ContainsFunc(rebinds, isLater) || v.local != nil && v.local.CapturedUnbound || has(node, declares) || class != nil && f.membersOf(class)[v.name] != nil {
		return nil
	}
	title, param := fmt.Sprintf("Bind '%s' now, with %s=%s", name, name, name), name+"="+name
	if function.Scope.Kind == scope.GeneratorExp {
		if function.Scope.Coroutine || class != nil || has(node, is[*syntax.NamedExpr]) || has(node, is[*syntax.Await]) || has(node, is[*syntax.Yield]) ||
			has(node, func(n syntax.Node) bool { return isName(n, "super") }) {
			return nil
		}
		before, after := "(lambda "+name+": ", ")("+name+")"
		if f.sharesParentheses(node) {
			before, after = "("+before, after+")"
		}
		return f.surround(fmt.Sprintf("Bind '%s' now, in a function around the generator", name), node, before, after)
	}
	if edit, ok := f.addParameter(function, param); ok {
		return []QuickFix{{Title: title, Edits: []Edit{edit}}}
	}
	return nil
}

// sharesParentheses reports whether the parentheses of a generator expression are those of the call that it is in.
func (f file) sharesParentheses(e syntax.Node) bool {
	call, ok := f.parent(e).(*syntax.Call)
	return ok && is[*syntax.GeneratorExp](e) && call.EndLine == e.Pos().EndLine && call.EndCol == e.Pos().EndCol
}

// addParameter puts a parameter with a default after all others but **kwargs.
func (f file) addParameter(function *plan.Function, param string) (_ Edit, ok bool) {
	args, node := function.Arguments(), function.Scope.Node
	if args.KwArg != nil {
		before := f.source().Line(int(args.KwArg.Line))[:args.KwArg.Col]
		stars := syntax.Span{Line: args.KwArg.Line, Col: args.KwArg.Col - 2}
		return insert(f.start(stars), param+", "), strings.HasSuffix(before, "**")
	}
	// The list ends at the last ":" before a lambda's body, or at the last ")" before a def's annotation or body.
	var last syntax.Node = syntax.Span{EndLine: node.Pos().Line, EndCol: node.Pos().Col}
	consider := func(n syntax.Node) {
		if n != nil && f.end(n).Compare(f.end(last)) > 0 {
			last = n
		}
	}
	for _, arg := range args.All() {
		consider(arg)
	}
	for _, e := range slices.Concat(args.Defaults, args.KwDefaults) {
		consider(e)
	}
	rest := f.source().Line(int(last.Pos().EndLine))[last.Pos().EndCol:]
	closer := ":"
	if def, isDef := node.(*syntax.FunctionDef); isDef {
		closer = ")"
		if len(def.TypeParams) > 0 && len(args.All()) == 0 {
			return Edit{}, false
		}
	}
	if len(args.All()) == 0 {
		end := strings.Index(rest, closer)
		if closer == ":" {
			param = " " + param
		}
		return insert(f.start(syntax.Span{Line: node.Pos().Line, Col: node.Pos().Col + int32(max(end, 0))}), param), end >= 0 && !strings.Contains(rest[:end], "#")
	}
	// A default in parentheses, or a "/" after the last parameter, ends later than its node does.
	after := strings.TrimLeft(rest, " ")
	endsHere := len(args.PosOnly) < len(args.All()) && (after == "" || after[0] == ',' || after[0] == '#' ||
		strings.HasPrefix(after, closer) && !strings.HasPrefix(strings.TrimLeft(after[1:], " "), ")") && !strings.HasPrefix(strings.TrimLeft(after[1:], " "), ","))
	opened := strings.HasSuffix(strings.TrimRight(f.source().Line(int(last.Pos().Line))[:last.Pos().Col], " "), "(") && !is[*syntax.Arg](last)
	return insert(f.end(last), ", "+param), endsHere && !opened
}

// declare adds a nonlocal or global statement to the function that owns v.
func (f file) declare(keyword, name string, v *plan.Variable) []QuickFix {
	annotates := false
	eachStatement(bodyOf(v.Owner), func(s syntax.Stmt) {
		annotated, ok := s.(*syntax.AnnAssign)
		annotates = annotates || ok && isName(annotated.Target, name)
	})
	if annotates {
		return nil
	}
	statement := withoutDocstring(bodyOf(v.Owner))[0]
	first := statement.Pos()
	if decorators := decoratorsOf(statement); len(decorators) > 0 {
		first.Line = decorators[0].Pos().Line
	}
	line := f.source().Line(int(first.Line))
	text, indent := keyword+" "+name, line[:min(len(line), int(first.Col))]
	separator := "\n" + indent
	if strings.TrimLeft(indent, " \t\f") != "" {
		separator = "; "
	}
	return []QuickFix{{Title: "Add '" + text + "'", Edits: []Edit{insert(f.start(first), text+separator)}}}
}

func (f file) await(call *syntax.Call) []QuickFix {
	// In a generator expression, it would make that asynchronous.
	if frame := f.frameOf(call); frame.Scope.Kind != scope.Function || !frame.Scope.Coroutine {
		return nil
	}
	switch parent := f.parent(call).(type) {
	case *syntax.Attribute, *syntax.Subscript:
		return f.surround("Add 'await'", call, "(await ", ")")
	case *syntax.Call:
		if parent.Func == call {
			return f.surround("Add 'await'", call, "(await ", ")")
		}
	}
	return f.surround("Add 'await'", call, "await ", "")
}

// runToEnd runs a generator that is a statement by itself.
func (f file) runToEnd(e syntax.Expr) (fixes []QuickFix) {
	frame := f.frameOf(e).Scope
	if is[*syntax.Call](e) && is[*syntax.ExprStmt](f.parent(e)) && f.meaning(e).kind == aGenerator && frame.Kind == scope.Function && frame.Generator && !frame.Coroutine {
		fixes = f.surround("Yield its items, with 'yield from'", e, "yield from ", "")
	}
	return append(fixes, f.collectNow(e, "Run it to its end, with list(...)")...)
}

// collectNow wraps an iterator in list(...), and that in iter(...) if its variable is used as an iterator.
func (f file) collectNow(e syntax.Expr, title string) []QuickFix {
	isBuiltin := func(name string) bool {
		v := f.lookup(name, f.scopeOf(e))
		return v.local == nil && f.Globals[name] == nil && (v.owner != nil || f.membersOf(f.frameOf(e))[name] == nil)
	}
	if m := f.meaning(e); !isBuiltin("list") || m.kind == aGenerator && m.definition.Scope.Coroutine || f.mayBeEndless(e) {
		return nil
	}
	before, after := "list(", ")"
	if is[*syntax.GeneratorExp](e) {
		before, after = "list", ""
	}
	if assign, ok := f.parent(e).(*syntax.Assign); ok && is[*syntax.Name](assign.Targets[0]) && f.isUsedAsIterator(f.variableOf(assign.Targets[0].(*syntax.Name))) {
		return nil
	}
	if f.sharesParentheses(e) {
		before, after = "("+before, after+")"
	}
	return f.surround(title, e, before, after)
}

// isUsedAsIterator reports whether a list could not stand in for a variable's value.
func (f file) isUsedAsIterator(v variable) bool {
	return slices.ContainsFunc(f.reads(v), func(read *syntax.Name) bool {
		c := f.consumptionOf(read)
		resumes := is[*syntax.For](c.by) && !c.drains || is[*syntax.Call](c.by) && strings.HasSuffix(lastName(c.by.(*syntax.Call).Func), "next")
		return resumes || is[*syntax.Attribute](f.parent(read))
	})
}

// mayBeEndless reports whether an iterator visibly comes from something with no end.
func (f file) mayBeEndless(e syntax.Expr) bool {
	isEndless := func(n syntax.Node) bool {
		if loop, ok := n.(*syntax.While); ok {
			return is[*syntax.Constant](loop.Test) && !has(loop, is[*syntax.Break]) && !has(loop, is[*syntax.Return])
		}
		call, ok := n.(*syntax.Call)
		return ok && endless.has(lastName(call.Func)) && len(call.Args) < 2 && (is[*syntax.Name](call.Func) || isName(receiverOf(call.Func), "itertools"))
	}
	return has(e, func(n syntax.Node) bool {
		part, _ := n.(syntax.Expr)
		m := f.meaning(part)
		return isEndless(n) || m.kind == aGenerator && has(m.definition.Scope.Node, isEndless)
	})
}

// keepItems makes a list of the iterator that a read finds.
func (f file) keepItems(v variable, read *syntax.Name) []QuickFix {
	bindings, argument := v.bindings, v.isParam()
	if len(bindings) > 1 {
		bindings, argument = f.reaching(read)
	}
	if argument || len(bindings) != 1 || f.isUsedAsIterator(v) || f.assigned(bindings[0].Node) == nil || isTextFile(f.meaning(read)) {
		return nil
	}
	return f.collectNow(f.assigned(bindings[0].Node), fmt.Sprintf("Keep the items of '%s', with list(...)", v.name))
}
