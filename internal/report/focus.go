package report

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/syntax"
)

// parse returns the first statement of src, or nil.
func parse(src string) syntax.Stmt {
	const most = 64 << 10 // parsing here is not metered
	if len(src) > most {
		return nil
	}
	module, err := syntax.Parse("", src, syntax.Exec, meter.None{})
	if err != nil || len(module.Body) == 0 {
		return nil
	}
	return module.Body[0]
}

// isPlainCall reports whether the excerpt is just "return f(...)" or "name = ...(...)" with that call
// failing, where marks would tell nothing.
func (x excerpt) isPlainCall() bool {
	lines, indent := dedent(x.lines)
	var call *syntax.Call
	switch s := parse(strings.Join(lines, "\n") + "\n").(type) {
	case *syntax.Return:
		if call, _ = s.Value.(*syntax.Call); call == nil || !isName(call.Func) {
			return false
		}
	case *syntax.Assign:
		if call, _ = s.Value.(*syntax.Call); call == nil || len(s.Targets) != 1 || !isName(s.Targets[0]) {
			return false
		}
	default:
		return false
	}
	return x.failing == stretch{point{int(call.Line) - 1, int(call.Col) + indent}, point{int(call.EndLine) - 1, int(call.EndCol) + indent}}
}

func isName(e syntax.Expr) bool {
	_, ok := e.(*syntax.Name)
	return ok
}

// focus returns the operator of a failing binary operation, or the brackets of a call or subscript.
func (x excerpt) focus() (s stretch, ok bool) {
	// Blanks stand for what precedes the expression, so that columns stay those of the excerpt.
	lines, start, end := slices.Clone(x.lines), x.failing.start, x.failing.end
	lines[end.line] = lines[end.line][:end.col]
	lines[0] = strings.Repeat(" ", start.col) + lines[0][start.col:]
	statement, ok := parse("(\n" + strings.Join(lines, "\n") + "\n)\n").(*syntax.ExprStmt)
	if !ok {
		return s, false
	}
	switch e := statement.Value.(type) {
	case *syntax.Call:
		return stretch{x.tokenAfter(e.Func), end}, true
	case *syntax.Subscript:
		return stretch{x.tokenAfter(e.Value), end}, true
	case *syntax.BinOp:
		s.start = x.tokenAfter(e.Left)
		s.end = point{s.start.line, s.start.col + 1}
		right, line := point{int(e.Right.Pos().Line) - 2, int(e.Right.Pos().Col)}, x.lines[s.start.line]
		if s.end.before(right) && s.end.col < len(line) && !strings.ContainsRune(" \t\\#", rune(line[s.end.col])) {
			s.end.col++
		}
		return s, true
	}
	return s, false
}

// tokenAfter returns where the next token is after an operand and the parentheses that close it.
func (x excerpt) tokenAfter(operand syntax.Expr) point {
	p := point{int(operand.Pos().EndLine) - 2, int(operand.Pos().EndCol)}
	for ; p.line >= 0 && p.line < len(x.lines); p = (point{p.line + 1, 0}) {
		line := x.lines[p.line]
		if rest := strings.TrimLeft(line[min(p.col, len(line)):], " \t\f)"); rest != "" && rest[0] != '#' && rest[0] != '\\' {
			return point{p.line, len(line) - len(rest)}
		}
	}
	return x.failing.end
}
