package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// codeActions offers the fixes of the findings on the lines asked about, since a cursor is seldom on the fault itself.
func (s *server) codeActions(p *protocol.CodeActionParams) (any, error) {
	actions := []protocol.CodeAction{}
	d, only := s.documents[p.TextDocument.URI], p.Context.Only
	if d == nil || len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return actions, nil
	}
	var silencers []protocol.CodeAction
	for _, f := range s.publisher.findings(d) {
		if f.End.Line <= int(p.Range.Start.Line) || f.Line > int(p.Range.End.Line)+1 {
			continue
		}
		for i, fix := range f.QuickFixes {
			var edits []protocol.TextEdit
			for _, e := range fix.Edits {
				edits = append(edits, protocol.TextEdit{Range: d.rangeToClient(e.Start, e.End), NewText: strings.ReplaceAll(e.Text, "\n", d.lineEnd)})
			}
			action := protocol.CodeAction{
				Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(i == 0 && !fix.Silences),
				Diagnostics: []protocol.Diagnostic{d.diagnostic(f)},
				Edit:        &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{d.uri: edits}},
			}
			if fix.Silences {
				silencers = append(silencers, action)
			} else {
				actions = append(actions, action)
			}
		}
	}
	return append(actions, silencers...), nil
}
