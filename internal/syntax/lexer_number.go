package syntax

import "strings"

func (l *lexer) number() {
	if l.src[l.pos] == '0' {
		switch l.src[l.pos+1] | 0x20 {
		case 'x':
			l.radixNumber(16, "hexadecimal")
			return
		case 'o':
			l.radixNumber(8, "octal")
			return
		case 'b':
			l.radixNumber(2, "binary")
			return
		}
	}
	l.decimalNumber()
}

// digitValue is 36 for a byte that is a digit in no base.
func digitValue(c byte) int {
	switch {
	case isDigit(c):
		return int(c - '0')
	case (c|0x20)-'a' < 26:
		return int((c|0x20)-'a') + 10
	}
	return 36
}

// digits returns the end of the digits at pos, with single underscores between them.
func (l *lexer) digits(pos, base int) int {
	for digitValue(l.src[pos]) < base {
		pos++
		if l.src[pos] == '_' && digitValue(l.src[pos+1]) < base {
			pos++
		}
	}
	return pos
}

func (l *lexer) radixNumber(base int, name string) {
	first := l.pos + 2
	if l.src[first] == '_' {
		first++
	}
	end := l.digits(first, base)
	next := end
	if end > first && l.src[end] == '_' {
		next++
	}
	switch {
	case isDigit(l.src[next]):
		l.failAt(next, "invalid digit '%c' in %s literal", l.src[next], name)
	case end == first:
		l.failAt(end-1, "invalid %s literal", name)
	default:
		l.endNumber(end, name)
	}
}

func (l *lexer) decimalNumber() {
	src := l.src
	end := l.digits(l.pos, 10)
	whole := end
	if src[end] == '.' {
		end = l.digits(end+1, 10)
	}
	if src[end]|0x20 == 'e' {
		if next := src[end+1]; isDigit(next) {
			end = l.digits(end+1, 10)
		} else if next == '+' || next == '-' {
			if !isDigit(src[end+2]) {
				l.failAt(end+1, "invalid decimal literal")
				return
			}
			end = l.digits(end+2, 10)
		}
	}
	if src[end]|0x20 == 'j' {
		l.endNumber(end+1, "imaginary")
		return
	}
	if end == whole && src[l.pos] == '0' && src[end] != '_' {
		if rest := strings.TrimLeft(src[l.pos:end], "0_"); rest != "" {
			l.fail(l.span(l.pos, end-len(rest)),
				"leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers")
			return
		}
	}
	l.endNumber(end, "decimal")
}

// endNumber refuses a letter straight after a number, but for a keyword as in "1if x else 2".
func (l *lexer) endNumber(end int, name string) {
	if c := l.src[end]; isWordByte(c) && c < 0x80 && !startsWithInfixKeyword(l.src[end:]) {
		if c == '_' && isDigit(l.src[end-1]) {
			end++
		}
		l.failAt(end-1, "invalid %s literal", name)
		return
	}
	l.emit(tNumber, end-l.pos)
}

func startsWithInfixKeyword(s string) bool {
	for _, word := range [...]string{"and", "else", "for", "if", "in", "is", "or", "not"} {
		if strings.HasPrefix(s, word) && (word[0] == 'i' || !isWordByte(s[len(word)])) {
			return true
		}
	}
	return false
}
