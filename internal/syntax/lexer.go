package syntax

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/ustr"
)

// A lexer appends tokens to toks. Its source ends in a newline and holds no NUL, so a look at the
// next byte needs no bounds test until a newline has been passed.
type lexer struct {
	src       string
	pos       int
	line      int32
	lineStart int
	midLine   bool // the logical line's indentation has been read

	toks     []token
	comments []Comment
	indents  []indent
	brackets []bracket
	formats  []formatString

	done bool // it has reached the end, or err
	err  *Error
	// decisive says that err is worth more than a parser's error earlier in the source.
	decisive bool
}

// An indent is measured with tabs of 8 and of 1: the two must order lines alike.
type indent struct{ wide, narrow int }

type bracket struct {
	Span
	char  byte
	field bool // it opens a replacement field
}

func (l *lexer) span(start, end int) Span {
	return Span{l.line, int32(start - l.lineStart), l.line, int32(end - l.lineStart)}
}

// emit adds the token of the next size bytes.
func (l *lexer) emit(kind tokenKind, size int) *token {
	l.toks = append(l.toks, token{})
	t := &l.toks[len(l.toks)-1]
	t.Span = l.span(l.pos, l.pos+size)
	t.start, t.end = int32(l.pos), int32(l.pos+size)
	t.kind, t.level = kind, uint8(len(l.brackets))
	l.pos += size
	return t
}

// emitFrom adds a token that began at an earlier offset and place, and ends here.
func (l *lexer) emitFrom(kind tokenKind, start int, from Span) {
	t := l.emit(kind, 0)
	t.start, t.Span = int32(start), from.To(t.Span)
}

// newline notes that a line starts at pos.
func (l *lexer) newline(pos int) {
	l.line++
	l.lineStart = pos
}

func (l *lexer) fail(at Span, format string, args ...any) {
	l.err = &Error{Msg: fmt.Sprintf(format, args...), Span: at}
	l.done, l.decisive = true, len(l.formats) == 0
	l.emit(tError, 0)
}

func (l *lexer) failAt(pos int, format string, args ...any) {
	l.fail(l.span(pos, pos), format, args...)
}

// failLayout reports a fault of indentation or line joining, which an earlier error may have caused.
func (l *lexer) failLayout(kind ErrorKind, at Span, msg string) {
	l.fail(at, "%s", msg)
	l.err.Kind, l.decisive = kind, false
}

const batch = 64

// scan reads a batch of tokens, comments and blank lines. Once done, it repeats the last token.
func (l *lexer) scan() {
	if l.err != nil {
		l.emit(tError, 0)
	}
	for i := 0; i < batch && l.err == nil; i++ {
		switch {
		case l.pos >= len(l.src):
			l.endOfSource()
			return
		case !l.midLine:
			l.indentation()
		case len(l.formats) > 0 && l.format().inText:
			l.formatText()
		default:
			l.token()
		}
	}
}

func (l *lexer) endOfSource() {
	if n := len(l.brackets); n > 0 {
		open := l.brackets[n-1]
		l.failLayout(SyntaxError, open.Span, fmt.Sprintf("'%c' was never closed", open.char))
		l.err.Incomplete = true
		return
	}
	col := int32(len(l.src) - 2 - strings.LastIndexByte(l.src[:len(l.src)-1], '\n'))
	at := Span{l.line - 1, col, l.line - 1, col}
	for range l.indents {
		l.emit(tDedent, 0).Span = at
	}
	l.done, l.indents = true, nil
	l.emit(tEOF, 0).Span = at
}

// indentation reads the start of a line, and skips the line if it is blank.
func (l *lexer) indentation() {
	var here, joined indent // the first indented line of those that backslashes join decides
	pos := l.pos
	for l.src[pos] == ' ' {
		pos++
	}
	here = indent{pos - l.pos, pos - l.pos}
measure:
	for ; ; pos++ {
		switch l.src[pos] {
		case ' ':
			here.wide++
			here.narrow++
		case '\t':
			here.wide += 8 - here.wide%8
			here.narrow++
		case '\f':
			here = indent{}
		case '\\':
			if l.src[pos+1] != '\n' || pos+2 == len(l.src) {
				break measure
			}
			joined = cmp.Or(joined, here)
			pos++
			l.newline(pos + 1)
		default:
			break measure
		}
	}
	l.pos = pos
	if l.src[pos] == '#' {
		l.comment()
	}
	if l.src[l.pos] == '\n' {
		l.pos++
		l.newline(l.pos)
		return
	}
	l.midLine = true
	l.indentTo(cmp.Or(joined, here))
}

func (l *lexer) indentTo(here indent) {
	keep := len(l.indents)
	for keep > 0 && here.wide < l.indents[keep-1].wide {
		keep--
	}
	var block indent
	if keep > 0 {
		block = l.indents[keep-1]
	}
	deeper := here.wide > block.wide
	switch {
	case deeper && keep < len(l.indents):
		end := l.pos + strings.IndexByte(l.src[l.pos:], '\n')
		l.failLayout(IndentationError, l.span(end, end), "unindent does not match any outer indentation level")
	case deeper && here.narrow <= block.narrow, !deeper && here.narrow != block.narrow:
		l.failLayout(TabError, l.span(l.lineStart, l.lineStart), "inconsistent use of tabs and spaces in indentation")
	case deeper && keep+1 >= maxIndents:
		l.failLayout(IndentationError, l.span(l.lineStart, l.lineStart), "too many levels of indentation")
	case deeper:
		l.indents = append(l.indents, here)
		l.emit(tIndent, 0).Col = 0
	default:
		for range l.indents[keep:] {
			l.emit(tDedent, 0)
		}
		l.indents = l.indents[:keep]
	}
}

func (l *lexer) comment() {
	end := l.pos + strings.IndexByte(l.src[l.pos:], '\n')
	l.comments = append(l.comments, Comment{l.span(l.pos, end), l.src[l.pos:end]})
	l.pos = end
}

// token reads one token, or something that stands between tokens.
func (l *lexer) token() {
	src, pos := l.src, l.pos
	c := src[pos]
	for c == ' ' || c == '\t' || c == '\f' {
		pos++
		c = src[pos]
	}
	l.pos = pos
	switch {
	case isDigit(c), c == '.' && isDigit(src[pos+1]):
		l.number()
	case isWordByte(c):
		l.word()
	case c == '\n':
		l.endOfLine(pos)
	case c == '#':
		l.comment()
		l.endOfLine(pos)
	default:
		l.punctuation(c, src[pos+1])
	}
}

// endOfLine reads a newline, whose token takes in any comment since start.
func (l *lexer) endOfLine(start int) {
	l.pos++
	if len(l.brackets) == 0 {
		l.emitFrom(tNewline, start, l.span(start, start))
		l.midLine = false
	}
	l.newline(l.pos)
}

func isDigit(c byte) bool { return c-'0' < 10 }

var wordBytes = func() (table [256]bool) {
	for i := range table {
		c := byte(i)
		table[i] = (c|0x20)-'a' < 26 || c == '_' || isDigit(c) || c >= utf8.RuneSelf
	}
	return table
}()

func isWordByte(c byte) bool { return wordBytes[c] }

func (l *lexer) word() {
	src, end := l.src, l.pos
	var seen byte
	for ; isWordByte(src[end]); end++ {
		seen |= src[end]
	}
	word := src[l.pos:end]
	switch {
	case seen >= utf8.RuneSelf:
		l.unicodeName(word)
	case len(word) <= 5 && (src[end] == '"' || src[end] == '\'') && l.prefixedString(word):
	default:
		l.emit(wordKind(word), len(word))
	}
}

func (l *lexer) unicodeName(word string) {
	for i, r := range word {
		switch {
		case r == '_', ustr.IsIdentStart(r), i > 0 && ustr.IsIdentContinue(r):
			continue
		case ustr.IsPrintable(r):
			l.failAt(l.pos+i, "invalid character '%c' (U+%04X)", r, r)
		default:
			l.failAt(l.pos+i, "invalid non-printable character U+%04X", r)
		}
		return
	}
	l.emit(tName, len(word)).nonASCII = true
}

func (l *lexer) punctuation(c, next byte) {
	switch c {
	case '"', '\'':
		l.plainString(0)
	case '(':
		l.open(tLParen, false)
	case '[':
		l.open(tLBracket, false)
	case '{':
		l.open(tLBrace, false)
	case ')':
		l.close(tRParen, '(')
	case ']':
		l.close(tRBracket, '[')
	case '}':
		l.close(tRBrace, '{')
	case ',':
		l.emit(tComma, 1)
	case ';':
		l.emit(tSemicolon, 1)
	case '~':
		l.emit(tTilde, 1)
	case '.':
		if next == '.' && l.src[l.pos+2] == '.' {
			l.emit(tEllipsis, 3)
		} else {
			l.emit(tDot, 1)
		}
	case ':':
		if n := len(l.brackets); n > 0 && l.brackets[n-1].field {
			l.format().inText = true
			l.emit(tColon, 1)
		} else {
			l.orWithEquals(tColon, tWalrus)
		}
	case '=':
		l.orWithEquals(tAssign, tEq)
	case '!':
		l.orWithEquals(tBang, tNotEq)
	case '<':
		switch next {
		case '<':
			l.operator(LShift, 2)
		case '>':
			l.emit(tUnknown, 2)
		default:
			l.orWithEquals(tLt, tLtE)
		}
	case '>':
		if next == '>' {
			l.operator(RShift, 2)
		} else {
			l.orWithEquals(tGt, tGtE)
		}
	case '-':
		if next == '>' {
			l.emit(tArrow, 2)
		} else {
			l.operator(Sub, 1)
		}
	case '*':
		l.orDoubled(Mult, Pow)
	case '/':
		l.orDoubled(Div, FloorDiv)
	case '+':
		l.operator(Add, 1)
	case '%':
		l.operator(Mod, 1)
	case '@':
		l.operator(MatMult, 1)
	case '|':
		l.operator(BitOr, 1)
	case '^':
		l.operator(BitXor, 1)
	case '&':
		l.operator(BitAnd, 1)
	case '\\':
		l.joinLines(next)
	case '$', '?', '`':
		l.emit(tUnknown, 1)
	default:
		l.failAt(l.pos, "invalid non-printable character U+%04X", c)
	}
}

func (l *lexer) orWithEquals(alone, withEquals tokenKind) {
	if l.src[l.pos+1] == '=' {
		l.emit(withEquals, 2)
	} else {
		l.emit(alone, 1)
	}
}

func (l *lexer) orDoubled(alone, doubled Operator) {
	if l.src[l.pos+1] == l.src[l.pos] {
		l.operator(doubled, 2)
	} else {
		l.operator(alone, 1)
	}
}

func (l *lexer) operator(op Operator, size int) {
	if l.src[l.pos+size] == '=' {
		l.emit(tAugAssign, size+1).op = op
	} else {
		l.emit(operatorToken[op], size).op = op
	}
}

func (l *lexer) joinLines(next byte) {
	after := l.span(l.pos+1, l.pos+1)
	switch {
	case next != '\n':
		l.failLayout(SyntaxError, after, "unexpected character after line continuation character")
	case l.pos+2 == len(l.src) && len(l.brackets) == 0:
		l.failLayout(SyntaxError, after, "unexpected EOF while parsing")
		l.err.Incomplete = true
	default:
		l.pos += 2
		l.newline(l.pos)
	}
}

func (l *lexer) open(kind tokenKind, field bool) {
	if len(l.brackets) == maxBrackets {
		l.failAt(l.pos, "too many nested parentheses")
		return
	}
	l.brackets = append(l.brackets, bracket{l.span(l.pos, l.pos), l.src[l.pos], field})
	l.emit(kind, 1)
}

func (l *lexer) close(kind tokenKind, opener byte) {
	c, n := l.src[l.pos], len(l.brackets)
	if n == 0 {
		l.failAt(l.pos, "unmatched '%c'", c)
		return
	}
	const mismatch = "closing parenthesis '%c' does not match opening parenthesis '%c'"
	switch open := l.brackets[n-1]; {
	case open.char == opener:
		if open.field {
			l.format().fields--
			l.format().inText = true
		}
		l.brackets = l.brackets[:n-1]
		l.emit(kind, 1)
	case open.field:
		l.failAt(l.pos, "%c-string: unmatched '%c'", l.format().letter, c)
	case open.Line != l.line:
		l.failAt(l.pos, mismatch+" on line %d", c, open.char, open.Line)
	default:
		l.failAt(l.pos, mismatch, c, open.char)
	}
}
