package lsp

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.lsp.dev/protocol"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/syntax"
)

func (s *server) hover(p *protocol.HoverParams) (any, error) {
	d := s.documents[p.TextDocument.URI]
	if d == nil || d.report() == nil {
		return nil, nil
	}
	w := d.wordAt(d.fromClient(p.Position))
	if w.text == "" || d.mended().guessed[w.start.Line] {
		return nil, nil
	}
	decisions := d.decisionsAbout(w)
	if len(decisions) == 0 {
		return nil, nil
	}
	return &protocol.Hover{Contents: s.markup(decisions), Range: new(d.rangeToClient(w.start, w.end))}, nil
}

// A word is a name or a keyword, or else empty.
type word struct {
	text       string
	start, end explain.Position
	span       syntax.Span // its start, as the tree counts
}

// wordAt returns the word that p is in, or at the end of.
func (d *document) wordAt(p explain.Position) word {
	line := []rune(d.line(p.Line))
	before := strings.TrimRightFunc(string(line[:p.Column-1]), isWordCharacter)
	rest := d.line(p.Line)[len(before):]
	text := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isWordCharacter))]
	return word{text, after(p.Line, before), after(p.Line, before+text), syntax.Span{Line: int32(p.Line), Col: int32(len(before))}}
}

func (w word) starts(n syntax.Node) bool {
	return n.Pos().Line == w.span.Line && n.Pos().Col == w.span.Col
}

// decisionsAbout returns those that concern the function, variable, call or suspension that w names.
func (d *document) decisionsAbout(w word) (found []explain.Decision) {
	functions := d.report().Functions
	for _, f := range slices.Backward(functions) { // the innermost first
		if d.introduces(w, f) {
			return ownDecisions(f)
		}
	}
	v, user := variableAt(w, d.mended().plan)
	var definition []explain.Decision
	for _, f := range functions {
		if v != nil && v.Definition() == f.Plan() {
			definition = ownDecisions(f)
		}
		for _, decision := range f.Decisions() {
			// Where it is declared, a variable has every closure's capture; inside one, only that one's.
			aboutVariable := v != nil && decision.Variable == v && (user == v.Owner || user == f.Plan() || v.Owner == f.Plan())
			if aboutVariable || decision.Position == w.start && decision.Position != f.Position {
				found = append(found, decision)
			}
		}
	}
	for _, decision := range definition {
		if decision.Variable != v { // a recursive function captures its own name
			found = append(found, decision)
		}
	}
	return found
}

// introduces reports whether w is the def or the name of f, its lambda, or a for of the generator expression.
func (d *document) introduces(w word, f *explain.Function) bool {
	switch node := f.Plan().Site.Node.(type) {
	case *syntax.FunctionDef:
		head, _, _ := strings.Cut(d.line(f.Line), "(")
		head, _, _ = strings.Cut(head, "[")
		return w.start.Line == f.Line && int(w.span.Col) < len(head)
	case *syntax.GeneratorExp:
		return w.text == "for" && d.end(node.Elt.Pos()).Compare(w.start) <= 0 && w.span.Before(node.Generators[0].Target.Pos())
	default:
		return w.starts(node)
	}
}

// variableAt returns the local variable that w names, and the function in which it does, or nils.
func variableAt(w word, p *plan.Plan) (*plan.Variable, *plan.Function) {
	for _, f := range p.Functions {
		for _, v := range f.Variables {
			for _, use := range v.Uses {
				if _, named := use.Node.(*syntax.Name); named && w.starts(use.Node) {
					return v, use.In
				}
			}
			for _, b := range v.Bindings {
				if _, named := b.Node.(*syntax.Name); named && w.starts(b.Node) {
					return v, b.In
				}
			}
			if args := f.Arguments(); v.Param && args != nil && w.starts(args.All()[v.Index]) {
				return v, f
			}
		}
	}
	return nil, nil
}

// ownDecisions leaves out the decisions about f that belong to other places, and the placement of an ordinary function.
func ownDecisions(f *explain.Function) []explain.Decision {
	all := f.Decisions()
	if f.IsPlain() {
		all = all[1:]
	}
	return slices.DeleteFunc(all, func(d explain.Decision) bool { return d.Position != f.Position })
}

// markup gives decisions with their reasons, and then their layouts.
func (s *server) markup(decisions []explain.Decision) *protocol.MarkupContent {
	var text, layouts strings.Builder
	for _, d := range decisions {
		text.WriteString("- " + d.Verdict + "\n")
		for _, reason := range d.Because {
			text.WriteString("  - " + reason + "\n")
		}
		if strings.HasPrefix(d.Layout, "struct") {
			layouts.WriteString(d.Layout)
		}
	}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text.String()}
	opening, closing := "", ""
	if s.markdown {
		content.Kind, content.Value = protocol.MarkupKindMarkdown, markdownSyntax().ReplaceAllString(content.Value, "`$0`")
		opening, closing = "```c\n", "```\n"
	}
	if layouts.Len() > 0 {
		content.Value += "\n" + opening + layouts.String() + closing
	}
	return content
}

// markdownSyntax finds the words that Markdown would not show as they are, such as <lambda> and __init__.
var markdownSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\s(),;:]*[<>_*\[\]][^\s(),;:]*`) })
