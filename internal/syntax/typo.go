package syntax

import (
	"errors"
	"strings"
)

// keywordTypo looks, on the line of a vague error, for a name that is one slip away from a keyword
// with which the source parses up to the end of that line. It returns e if there is none.
func (p *parser) keywordTypo(e *Error, mode Mode) *Error {
	const maxNames, maxBytes = 10, 256 << 10
	if p.guessing || e.Msg != invalidSyntax && e.Msg != forgotComma {
		return e
	}
	src, lines := p.src, e.Line
	size := 0
	for ; lines > 0 && size < len(src); lines-- {
		size += strings.IndexByte(src[size:], '\n') + 1
	}
	if src = src[:size]; size > maxBytes {
		return e
	}
	l := lexer{src: src, line: 1}
	for !l.done {
		if l.line < e.Line {
			l.toks = l.toks[:0]
		}
		l.scan()
	}
	names := 0
	for _, t := range l.toks {
		if t.kind != tName || t.Line != e.Line {
			continue
		}
		if names++; names > maxNames {
			break
		}
		for _, keyword := range similarKeywords(src[t.start:t.end]) {
			if p.parses(src[:t.start]+keyword+src[t.end:], mode) {
				return &Error{Span: t.Span, Msg: "invalid syntax. Did you mean '" + keyword + "'?"}
			}
		}
	}
	return e
}

// parses reports whether src is valid, or could be continued to be.
func (p *parser) parses(src string, mode Mode) bool {
	trial := new(Arena).newParser(src, p.meter)
	trial.guessing = true
	mod := &Module{Mode: mode}
	err := trial.run(mod, func() { trial.module(mod) })
	if e := (*Error)(nil); errors.As(err, &e) {
		return e.Incomplete
	}
	p.charge(err)
	return true
}

// similarKeywords lists the keywords near a name, nearest first.
func similarKeywords(name string) (similar []string) {
	const keywords = "False None True and as assert async await break class continue def del elif else except " +
		"finally for from global if import in is lambda nonlocal not or pass raise return try while with yield"
	if len(name) < 2 || len(name) > 12 {
		return nil
	}
	for distance := 1; distance <= 2; distance++ {
		for keyword := range strings.FieldsSeq(keywords) {
			if editDistance(name, keyword) == distance && 2*distance < max(len(name), len(keyword), 3) {
				similar = append(similar, keyword)
			}
		}
	}
	return similar
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours between short words.
func editDistance(a, b string) int {
	var d [16][16]int
	for i := range len(a) + 1 {
		for j := range len(b) + 1 {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
