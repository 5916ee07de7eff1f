package syntax

import (
	"slices"
	"strings"
)

// pieces collects the values of a JoinedStr or TemplateStr, joining adjacent text.
type pieces struct {
	values []Expr
	text   []byte
	at     Span // of text
	open   bool // at has a start
}

func (ps *pieces) addText(text string, at Span) {
	if !ps.open {
		ps.at, ps.open = at, true
	}
	ps.text, ps.at = append(ps.text, text...), ps.at.To(at)
}

func (ps *pieces) finish() []Expr {
	if len(ps.text) > 0 {
		ps.values = append(ps.values, &Constant{ps.at, string(ps.text)})
	}
	ps.text, ps.open = ps.text[:0], false
	return ps.values
}

// strings parses a run of adjacent string literals of any kind.
func (p *parser) strings() Expr {
	start := p.tok.Span
	if next := p.peek(1).kind; p.tok.kind == tString && next != tString && next != tFormatStart {
		text, isBytes := p.stringValue()
		p.advance()
		return p.stringConstant(start, text, isBytes)
	}
	var ps pieces
	var plain, bytes, formats, templates int
	for previous := start; p.tok.kind == tString || p.tok.kind == tFormatStart; {
		current := p.tok.Span
		if p.tok.kind == tString {
			text, isBytes := p.stringValue()
			ps.addText(text, p.tok.Span)
			p.advance()
			if isBytes {
				bytes++
			} else {
				plain++
			}
		} else if p.formatString(&ps) == 't' {
			templates++
		} else {
			formats++
		}
		if templates > 0 && plain+bytes+formats > 0 {
			p.errorAt(p.since(previous), "cannot mix t-string literals with string or bytes literals")
		}
		previous = current
	}
	switch {
	case bytes > 0 && plain+formats > 0:
		p.errorHere("cannot mix bytes and nonbytes literals")
	case templates > 0:
		return &TemplateStr{p.since(start), ps.finish()}
	case formats > 0:
		return &JoinedStr{p.since(start), ps.finish()}
	}
	return p.stringConstant(p.since(start), string(ps.text), bytes > 0)
}

func (p *parser) stringConstant(at Span, text string, isBytes bool) Expr {
	if isBytes {
		return p.constant(at, Bytes(text))
	}
	return p.constant(at, text)
}

// formatString parses one f-string or t-string and returns its letter.
func (p *parser) formatString(ps *pieces) byte {
	prefix, outer := p.text(&p.tok), p.letter
	letter := byte('f')
	if strings.ContainsAny(prefix, "tT") {
		letter = 't'
	}
	p.letter = letter
	p.advance()
	p.formatPieces(ps, strings.ContainsAny(prefix, "rR"), false)
	p.expect(tFormatEnd)
	p.letter = outer
	return letter
}

func (p *parser) formatPieces(ps *pieces, raw, inSpec bool) {
	for {
		switch p.tok.kind {
		case tFormatText:
			ps.addText(p.formatTextValue(raw), p.tok.Span)
			p.advance()
		case tLBrace:
			p.field(ps, raw, p.letter == 't' && !inSpec)
		default:
			return
		}
	}
}

// formatTextValue halves doubled braces and replaces escapes.
func (p *parser) formatTextValue(raw bool) string {
	text := p.text(&p.tok)
	// In the odd run of \N{DASH}}}, rounding up keeps the brace that ends the name.
	text = strings.ReplaceAll(strings.ReplaceAll(text, "{{", "{"), "}}", "}")
	if raw {
		return text
	}
	return p.unescape(text, false)
}

const afterFieldExpression = "'=', or '!', or ':', or '}'"

// field parses a replacement field.
func (p *parser) field(ps *pieces, raw, interpolation bool) {
	open := p.tok
	p.advance()
	value := p.fieldExpression()
	valueEnd := p.tok.start
	expecting := afterFieldExpression
	debug := p.accept(tAssign)
	if debug {
		at := Span{open.EndLine, open.EndCol, p.tok.Line, p.tok.Col}
		ps.addText(p.sourceBetween(open, p.tok.start), at)
		expecting = "'!', or ':', or '}'"
	}
	var conversion byte
	if p.accept(tBang) {
		conversion = p.conversion()
		expecting = "':' or '}'"
	}
	var spec *JoinedStr
	if colon := p.tok.Span; p.accept(tColon) {
		var inner pieces
		p.formatPieces(&inner, raw, true)
		spec = &JoinedStr{p.since(colon), inner.finish()}
	}
	if !p.accept(tRBrace) {
		p.errorHere("%c-string: expecting %s", p.letter, expecting)
	}
	if debug && conversion == 0 && spec == nil {
		conversion = 'r'
	}
	at := p.since(open.Span)
	if interpolation {
		text := p.sourceBetween(open, valueEnd)
		ps.values = append(ps.finish(), &Interpolation{at, value, text, conversion, spec})
	} else {
		ps.values = append(ps.finish(), &FormattedValue{at, value, conversion, spec})
	}
}

func (p *parser) fieldExpression() Expr {
	if kind := p.tok.kind; kind == tAssign || kind == tBang || kind == tColon || kind == tRBrace {
		p.errorHere("%c-string: valid expression required before '%s'", p.letter, p.text(&p.tok))
	}
	saved := p.state
	p.fieldLevel = p.toks[p.index-1].level
	var value Expr
	if err := p.attempt(func() { value = p.yieldOrExpressions() }); err != nil {
		if err.Msg != invalidSyntax || p.guessing {
			panic(err)
		}
		p.state = saved
		if _, ok := p.guess(func() { p.accept(tStar); p.atom() }); ok {
			p.errorAt(err.Span, "%c-string: expecting %s", p.letter, afterFieldExpression)
		}
		p.errorHere("%c-string: expecting a valid expression after '{'", p.letter)
	}
	p.fieldLevel = saved.fieldLevel
	return value
}

func (p *parser) conversion() byte {
	bang := p.last
	switch {
	case p.tok.kind == tColon || p.tok.kind == tRBrace:
		p.errorHere("%c-string: missing conversion character", p.letter)
	case p.tok.kind != tName:
		p.errorHere("%c-string: invalid conversion character", p.letter)
	case p.tok.Line != bang.EndLine || p.tok.Col != bang.EndCol:
		p.errorAt(bang.To(p.tok.Span), "%c-string: conversion type must come right after the exclamation mark", p.letter)
	}
	name := p.identifier()
	if name != "s" && name != "r" && name != "a" {
		p.errorAt(p.last, "%c-string: invalid conversion character '%s': expected 's', 'r', or 'a'", p.letter, name)
	}
	return name[0]
}

// sourceBetween returns the source from the end of a token up to an offset, without comments.
func (p *parser) sourceBetween(open token, end int32) string {
	text := p.src[open.end:end]
	p.charge(p.meter.Reserve(len(text))) // fields nest, so this is not bounded by the source
	if !strings.Contains(text, "#") {
		return text
	}
	var out strings.Builder
	i, _ := slices.BinarySearchFunc(p.comments, open.Line, func(c Comment, line int32) int { return int(c.Line - line) })
	n := open.Line
	for line := range strings.Lines(text) {
		if i < len(p.comments) && p.comments[i].Line == n && strings.HasSuffix(line, "\n") {
			line = line[:len(line)-1-len(p.comments[i].Text)] + "\n"
			i++
		}
		out.WriteString(line)
		n++
	}
	return out.String()
}
