package syntax

import "github.com/coil/coil/internal/algo/meter"

// An Excerpt is the lines of a def, decorators included, that lies in no other function.
type Excerpt struct {
	Start, End int32 // byte offsets in the Source
	Line       int32 // of Start

	Declares bool // it has a global or nonlocal statement
	Finally  bool // it has a finally clause
}

// Size returns the length of the text.
func (e Excerpt) Size() int { return int(e.End - e.Start) }

// excerpted parses a def or class that may have decorators, and notes the Excerpt of an outermost def.
func (p *parser) excerpted(first token, parse func() Stmt) Stmt {
	if p.functions > 0 {
		return parse()
	}
	p.excerpt = Excerpt{}
	s := parse()
	def, isDef := s.(*FunctionDef)
	start := first.start - first.Col
	if !isDef || start >= 2 && p.src[start-2] == '\\' { // its indentation may be on the line before
		return s
	}
	last := p.index - 1
	for p.toks[last].kind == tDedent {
		last--
	}
	if p.excerpts == nil {
		p.excerpts = map[*FunctionDef]Excerpt{}
	}
	p.excerpt.Start, p.excerpt.End, p.excerpt.Line = start, p.toks[last].end, first.Line
	p.excerpts[def] = p.excerpt
	return s
}

// ParseExcerpt parses a def again. source is that of the Module which had the Excerpt, and the
// spans are as they were there. The def is the whole Body of the result.
func (a *Arena) ParseExcerpt(filename, source string, e Excerpt, m meter.Meter) (*Module, error) {
	mod := &Module{Filename: filename, Source: source, Size: e.Size()}
	p := a.newParser(source[:min(int(e.End), len(source))], m)
	p.pos, p.lineStart, p.line = int(e.Start), int(e.Start), e.Line
	return mod, p.run(mod, func() {
		p.advance()
		p.accept(tIndent)
		p.statement()
		mod.Body = p.stmts
	})
}
