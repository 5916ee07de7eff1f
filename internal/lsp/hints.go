package lsp

import (
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/syntax"
)

const (
	// maxNames bounds each list of captures in a hint. The hover has them all.
	maxNames = 4
	// maxColumn keeps the work linear on a generated line, since each position is counted from its start.
	maxColumn = 10_000
)

func (s *server) inlayHints(p *protocol.InlayHintParams) (any, error) {
	hints := []protocol.InlayHint{}
	d := s.documents[p.TextDocument.URI]
	if d == nil || d.report() == nil {
		return hints, nil
	}
	start, end := d.fromClient(p.Range.Start), d.fromClient(p.Range.End)
	for _, f := range d.report().Functions {
		text := label(f)
		if text == "" || d.mended().guessed[f.Line] || f.Line > end.Line || f.Column > maxColumn {
			continue
		}
		if at := d.hintPosition(f); !d.mended().guessed[at.Line] && start.Compare(at) <= 0 && at.Compare(end) <= 0 {
			hints = append(hints, protocol.InlayHint{
				Position: d.toClient(at), Label: protocol.String(text), PaddingLeft: new(true), Tooltip: s.markup(ownDecisions(f)),
			})
		}
	}
	return hints, nil
}

// label is as in "heap · copies step · shares count · generator of 72 bytes". It is "" for an ordinary function.
func label(f *explain.Function) string {
	var parts []string
	if !f.IsPlain() {
		parts = append(parts, f.Placement)
	}
	names := map[string][]string{}
	for _, c := range f.Captures {
		verb := "shares"
		if c.Mode == "value" {
			if verb = "copies"; f.Bytes == 0 { // it is never made
				verb = "reads"
			}
		}
		names[verb] = append(names[verb], c.Name)
	}
	for _, verb := range []string{"copies", "reads", "shares"} {
		if list := names[verb]; len(list) > maxNames {
			parts = append(parts, fmt.Sprintf("%s %s and %d more", verb, strings.Join(list[:maxNames-1], ", "), len(list)-maxNames+1))
		} else if len(list) > 0 {
			parts = append(parts, verb+" "+strings.Join(list, ", "))
		}
	}
	if g := f.Generator; g != nil {
		parts = append(parts, fmt.Sprintf("%s of %d bytes", g.Kind, g.Bytes))
	}
	return strings.Join(parts, " · ")
}

// hintPosition is the end of a lambda or generator expression, or just after the colon of a def.
func (d *document) hintPosition(f *explain.Function) explain.Position {
	def, ok := f.Plan().Site.Node.(*syntax.FunctionDef)
	if !ok {
		return d.end(f.Plan().Site.Node.Pos())
	}
	// No string lies between the last node of the head and the colon, so only a comment can hide another colon there.
	last := syntax.Span{Line: def.Line, Col: def.Col}
	syntax.Inspect(def, func(n syntax.Node) bool {
		if _, inBody := n.(syntax.Stmt); inBody {
			return n == syntax.Node(def)
		}
		if end := (syntax.Span{Line: n.Pos().EndLine, Col: n.Pos().EndCol}); last.Before(end) {
			last = end
		}
		return true
	})
	for n, from := int(last.Line), int(last.Col); n <= int(def.EndLine); n, from = n+1, 0 {
		line := d.line(n)
		from = min(from, len(line))
		if i := strings.IndexAny(line[from:], ":#"); i >= 0 && line[from+i] == ':' {
			return after(n, line[:from+i+1])
		}
	}
	return explain.Position{} // the colon was supplied by mending
}
