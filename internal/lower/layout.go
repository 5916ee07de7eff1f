package lower

import (
	"strings"

	"github.com/coil/coil/internal/syntax"
)

// layout keeps what the tree lacks: the source's comments, and its spelling of unchanged statements.
type layout struct {
	source   string
	starts   []int            // of each line
	comments []syntax.Comment // not printed yet
}

func newLayout(tree *syntax.Module) *layout {
	l := &layout{source: tree.Source, comments: tree.Comments}
	at := 0
	for line := range strings.Lines(tree.Source) {
		l.starts = append(l.starts, at)
		at += len(line)
	}
	return l
}

// extent is the span of a statement with its decorators.
func (l *layout) extent(s stmt) syntax.Span {
	span := s.Pos()
	var decorators []expr
	switch s := s.(type) {
	case *syntax.FunctionDef:
		decorators = s.Decorators
	case *syntax.ClassDef:
		decorators = s.Decorators
	}
	if len(decorators) > 0 {
		span.Line = decorators[0].Pos().Line
		for span.Line > 1 && !strings.HasPrefix(strings.TrimLeft(l.source[l.starts[span.Line-1]:], " \t\f"), "@") {
			span.Line--
		}
	}
	return span
}

func (l *layout) text(span syntax.Span) string {
	return l.source[l.starts[span.Line-1]+int(span.Col) : l.starts[span.EndLine-1]+int(span.EndCol)]
}

func (l *layout) isElif(s stmt) bool {
	return is[*syntax.If](s) && strings.HasPrefix(l.text(s.Pos()), "elif")
}

// commentsBefore takes the comments down to the first line of s.
func (l *layout) commentsBefore(s stmt) (taken []stmt) {
	if isGenerated(s) {
		return nil
	}
	for last := l.extent(s).Line; len(l.comments) > 0 && l.comments[0].Line <= last; l.comments = l.comments[1:] {
		if c := l.comments[0]; c.Line < last || s.Pos().EndLine == last {
			taken = append(taken, verbatim(c.Text))
		} else {
			break
		}
	}
	return taken
}

// asWritten returns the source of a span as a statement, with the comments that lie inside it.
func (l *layout) asWritten(span syntax.Span) stmt {
	for len(l.comments) > 0 && l.comments[0].Line < span.EndLine && l.comments[0].Line >= span.Line {
		l.comments = l.comments[1:]
	}
	return verbatim(l.text(span))
}

func isComment(s stmt) bool {
	e, ok := s.(*syntax.ExprStmt)
	return ok && is[*syntax.Name](e.Value) && strings.HasPrefix(e.Value.(*syntax.Name).ID, "#")
}

func isDefinition(s stmt) bool { return is[*syntax.FunctionDef](s) || is[*syntax.ClassDef](s) }

func isCompound(s stmt) bool {
	switch s.(type) {
	case *syntax.If, *syntax.While, *syntax.For, *syntax.With, *syntax.Try, *syntax.Match:
		return true
	}
	return isDefinition(s)
}

// A page collects top-level statements, with two blank lines around each definition.
type page struct {
	strings.Builder
	afterDefinition bool
	lastLine        int32
}

func (p *page) add(original stmt, comments, lowered []stmt) {
	switch {
	case p.Len() == 0:
	case p.afterDefinition || isDefinition(original):
		p.WriteString("\n\n")
	case original.Pos().Line > p.lastLine+1:
		p.WriteString("\n")
	}
	p.afterDefinition, p.lastLine = isDefinition(original), original.Pos().EndLine
	for _, s := range append(comments, lowered...) {
		p.WriteString(syntax.Unparse(s))
	}
}
