package syntax

import "strings"

// A formatString is an open f-string or t-string. The lexer is either in its text (which a format
// spec is too) or in the expression of a replacement field.
type formatString struct {
	Span
	quote  string
	letter byte // 'f' or 't'
	raw    bool
	inText bool
	fields int // how many replacement fields are open
}

func (l *lexer) format() *formatString { return &l.formats[len(l.formats)-1] }

// quoteAt returns the one or three quotes that s starts with.
func quoteAt(s string) string {
	if len(s) >= 3 && s[1] == s[0] && s[2] == s[0] {
		return s[:3]
	}
	return s[:1]
}

// prefixedString reads a string if the word before its quote is a prefix.
func (l *lexer) prefixedString(word string) bool {
	switch prefix := strings.ToLower(word); prefix {
	case "r", "u", "b", "rb", "br":
		l.plainString(len(word))
	case "f", "fr", "rf", "t", "tr", "rt":
		l.formatStart(prefix)
	default:
		if strings.Trim(prefix, "bfrtu") != "" {
			return false
		}
		for _, pair := range [...]string{"ub", "ur", "uf", "ut", "bf", "bt", "ft"} {
			if strings.Contains(prefix, pair[:1]) && strings.Contains(prefix, pair[1:]) {
				l.fail(l.span(l.pos, l.pos+len(word)), "'%c' and '%c' prefixes are incompatible", pair[0], pair[1])
				return true
			}
		}
		return false
	}
	return true
}

func (l *lexer) plainString(prefixLen int) {
	src, start := l.src, l.pos
	from := l.span(start, start)
	quote := quoteAt(src[start+prefixLen:])
	escapedQuote := false
	pos := start + prefixLen + len(quote)
	if len(quote) == 3 {
		pos = l.skipToQuote(pos, quote)
	}
	for ; pos < len(src) && (src[pos] != '\n' || len(quote) == 3); pos++ {
		switch src[pos] {
		case quote[0]:
			if strings.HasPrefix(src[pos:], quote) {
				l.pos = pos + len(quote)
				l.emitFrom(tString, start, from)
				return
			}
		case '\\':
			pos++
			escapedQuote = escapedQuote || src[pos] == quote[0]
			if src[pos] == '\n' {
				l.newline(pos + 1)
			}
		case '\n':
			l.newline(pos + 1)
		}
	}
	if len(l.formats) > 0 && l.format().quote == quote {
		l.fail(from, "%c-string: expecting '}'", l.format().letter)
		return
	}
	l.unterminated(from, "string", quote, pos)
	if escapedQuote && len(quote) == 1 {
		l.err.Msg += "; perhaps you escaped the end quote?"
	}
}

// skipToQuote passes over the text of a long string at once, unless the first closing quote may be escaped.
func (l *lexer) skipToQuote(pos int, quote string) int {
	text, _, found := strings.Cut(l.src[pos:], quote)
	if !found || strings.HasSuffix(text, `\`) {
		return pos
	}
	if lines := strings.Count(text, "\n"); lines > 0 {
		l.line, l.lineStart = l.line+int32(lines), pos+strings.LastIndexByte(text, '\n')+1
	}
	return pos + len(text)
}

func (l *lexer) unterminated(from Span, what, quote string, pos int) {
	line, atEnd := l.line, pos >= len(l.src)
	if atEnd {
		line--
	}
	if len(quote) == 3 {
		what = "triple-quoted " + what
	}
	l.fail(from, "unterminated %s literal (detected at line %d)", what, line)
	l.err.Incomplete = atEnd
}

func (l *lexer) formatStart(prefix string) {
	if len(l.formats)+1 == maxFormatStrings {
		l.failAt(l.pos+len(prefix), "too many nested f-strings or t-strings")
		return
	}
	quote := quoteAt(l.src[l.pos+len(prefix):])
	l.formats = append(l.formats, formatString{
		Span: l.span(l.pos, l.pos), quote: quote, letter: strings.Trim(prefix, "r")[0], raw: len(prefix) == 2, inText: true,
	})
	l.emit(tFormatStart, len(prefix)+len(quote))
}

// formatText reads literal text and the brace or quote that ends it.
func (l *lexer) formatText() {
	f, start := l.format(), l.pos
	from := l.span(start, start)
	l.pos = l.endOfFormatText(f)
	if l.pos == len(l.src) || l.src[l.pos] == '\n' {
		if l.pos < len(l.src) && f.fields > 0 {
			l.failAt(l.pos, "%c-string: newlines are not allowed in format specifiers for single quoted %[1]c-strings", f.letter)
		} else {
			l.unterminated(f.Span, string(f.letter)+"-string", f.quote, l.pos)
		}
		return
	}
	if l.pos > start {
		l.emitFrom(tFormatText, start, from)
	}
	switch c := l.src[l.pos]; {
	case c == '{' && f.fields == maxFields:
		l.failAt(l.pos-1, "%c-string: expressions nested too deeply", f.letter)
	case c == '{':
		f.fields++
		f.inText = false
		l.open(tLBrace, true)
	case c == '}' && f.fields == 0:
		l.failAt(l.pos, "%c-string: single '}' is not allowed", f.letter)
	case c == '}':
		l.close(tRBrace, '{')
	case f.fields > 0:
		l.fail(l.span(l.pos, l.pos+len(f.quote)), "%c-string: expecting '}', or format specs", f.letter)
	default:
		l.emit(tFormatEnd, len(f.quote))
		l.formats = l.formats[:len(l.formats)-1]
	}
}

func (l *lexer) endOfFormatText(f *formatString) int {
	src := l.src
	inName := false // between the braces of \N{...}
	for pos := l.pos; pos < len(src); pos++ {
		switch c := src[pos]; c {
		case f.quote[0]:
			if strings.HasPrefix(src[pos:], f.quote) {
				return pos
			}
		case '\n':
			if len(f.quote) == 1 {
				return pos
			}
			l.newline(pos + 1)
		case '{', '}':
			switch {
			case inName && c == '}':
				inName = false
			case f.fields == 0 && src[pos+1] == c:
				pos++
			default:
				return pos
			}
		case '\\':
			switch next := src[pos+1]; {
			case next == '{' || next == '}':
			case next == 'N' && !f.raw && src[pos+2] == '{':
				inName = true
				pos += 2
			case next == '\n':
				pos++
				l.newline(pos + 1)
			default:
				pos++
			}
		}
	}
	return len(src)
}
