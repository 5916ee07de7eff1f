package toml

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

func (p *parser) value() (Value, error) {
	if p.depth++; p.depth > MaxDepth {
		return nil, ErrTooDeep
	}
	defer func() { p.depth-- }()
	if err := p.meter.Spend(8); err != nil {
		return nil, err
	}
	switch {
	case p.accept(`"""`):
		p.accept("\n")
		return p.basicString(true)
	case p.accept(`"`):
		return p.basicString(false)
	case p.accept("'''"):
		p.accept("\n")
		return p.literalString("'''")
	case p.accept("'"):
		return p.literalString("'")
	case p.accept("true"):
		return true, nil
	case p.accept("false"):
		return false, nil
	case p.accept("["):
		return p.array()
	case p.accept("{"):
		return p.inlineTable()
	}
	if moment, err := p.moment(); moment != nil || err != nil {
		return moment, err
	}
	return p.number()
}

func (p *parser) array() (Value, error) {
	array := &Array{sealed: true}
	for wantItem := true; ; wantItem = !wantItem {
		for more := true; more; more = p.accept("\n") {
			if err := p.comment(); err != nil {
				return nil, err
			}
		}
		switch {
		case p.accept("]"):
			return array, nil
		case wantItem:
			item, err := p.value()
			if err != nil {
				return nil, err
			}
			array.Items = append(array.Items, item)
		case !p.accept(","):
			return nil, p.fail("Unclosed array")
		}
	}
}

// extraQuotes reads the one or two quotes that may stand just inside the end of a multi-line string.
func (p *parser) extraQuotes(quote string) string {
	start := p.pos
	p.accept(quote)
	p.accept(quote)
	return p.src[start:p.pos]
}

func (p *parser) literalString(closer string) (string, error) {
	text, _, closed := strings.Cut(p.src[p.pos:], closer)
	if !closed {
		p.pos = len(p.src)
		return "", p.fail("Expected %q", closer)
	}
	multiline := len(closer) > 1
	for end := p.pos + len(text); p.pos < end; p.pos++ {
		if c := p.peek(); isControl(c) && (c != '\n' || !multiline) {
			return "", p.fail("Found invalid character %s", p.quoteNext())
		}
	}
	if p.pos += len(closer); multiline {
		text += p.extraQuotes("'")
	}
	return text, nil
}

func (p *parser) basicString(multiline bool) (string, error) {
	var text []byte
	for p.pos < len(p.src) {
		switch c := p.peek(); {
		case c == '"' && multiline && p.accept(`"""`):
			return string(text) + p.extraQuotes(`"`), nil
		case c == '"' && !multiline:
			p.pos++
			return string(text), nil
		case c == '\\':
			var err error
			if text, err = p.escape(text, multiline); err != nil {
				return "", err
			}
		case isControl(c) && (c != '\n' || !multiline):
			return "", p.fail("Illegal character %s", p.quoteNext())
		default:
			text = append(text, c)
			p.pos++
		}
	}
	return "", p.fail("Unterminated string")
}

const badEscape = `Unescaped '\' in a string`

func (p *parser) escape(text []byte, multiline bool) ([]byte, error) {
	p.pos++
	c := p.peek()
	if multiline && (c == ' ' || c == '\t' || c == '\n') {
		if p.skip(" \t"); p.pos < len(p.src) && p.peek() != '\n' {
			return nil, p.fail(badEscape)
		}
		p.skip(" \t\n")
		return text, nil
	}
	_, size := utf8.DecodeRuneInString(p.src[p.pos:])
	p.pos += size
	if i := strings.IndexByte(`btnfr"\`, c); i >= 0 {
		return append(text, "\b\t\n\f\r\"\\"[i]), nil
	}
	if c != 'u' && c != 'U' {
		return nil, p.fail(badEscape)
	}
	end := p.pos + 4
	if c == 'U' {
		end += 4
	}
	code, err := strconv.ParseUint(p.src[p.pos:min(end, len(p.src))], 16, 32)
	if err != nil || end > len(p.src) {
		return nil, p.fail("Invalid hex value")
	}
	if p.pos = end; !utf8.ValidRune(rune(code)) {
		return nil, p.fail("Escaped character is not a Unicode scalar value")
	}
	return utf8.AppendRune(text, rune(code)), nil
}

const decimal = "0123456789"

// digits reads lead, then digits with single underscores between them. It reads nothing unless there is a digit.
func (p *parser) digits(lead, alphabet string) bool {
	start := p.pos
	digitAt := func(i int) bool { return i < len(p.src) && strings.IndexByte(alphabet, p.src[i]) >= 0 }
	if !p.accept(lead) || !digitAt(p.pos) {
		p.pos = start
		return false
	}
	for digitAt(p.pos) || p.peek() == '_' && digitAt(p.pos+1) {
		p.pos++
	}
	return true
}

func (p *parser) number() (Value, error) {
	start := p.pos
	if p.digits("0x", decimal+"abcdefABCDEF") || p.digits("0o", decimal[:8]) || p.digits("0b", decimal[:2]) {
		return Integer(p.src[start:p.pos]), nil
	}
	_ = p.accept("+") || p.accept("-")
	if p.accept("inf") || p.accept("nan") {
		return Float(p.src[start:p.pos]), nil
	}
	if !p.accept("0") && !p.digits("", decimal) {
		p.pos = start
		return nil, p.fail("Invalid value")
	}
	isFloat := p.digits(".", decimal)
	for _, lead := range [...]string{"e", "e+", "e-", "E", "E+", "E-"} {
		if p.digits(lead, decimal) {
			isFloat = true
			break
		}
	}
	if isFloat {
		return Float(p.src[start:p.pos]), nil
	}
	return Integer(p.src[start:p.pos]), nil
}

// field reads one of the bytes of leads, unless that is empty, then a number of exactly width digits from lo to hi.
func (p *parser) field(out *int, leads string, width, lo, hi int) bool {
	if leads != "" {
		if strings.IndexByte(leads, p.peek()) < 0 {
			return false
		}
		p.pos++
	}
	for *out = 0; width > 0 && isDigit(p.peek()); width-- {
		*out = *out*10 + int(p.peek()-'0')
		p.pos++
	}
	return width == 0 && lo <= *out && *out <= hi
}

// attempt runs read, and takes back what it read if it fails.
func (p *parser) attempt(read func() bool) bool {
	start := p.pos
	if read() {
		return true
	}
	p.pos = start
	return false
}

// moment reads a date or a time, or returns nil if neither is next.
func (p *parser) moment() (Value, error) {
	var m Moment
	start, timeLeads := p.pos, ""
	m.HasDate = p.attempt(func() bool {
		return p.field(&m.Year, "", 4, 0, 9999) && p.field(&m.Month, "-", 2, 1, 12) && p.field(&m.Day, "-", 2, 1, 31)
	})
	if m.HasDate {
		if m.Year == 0 || time.Date(m.Year, time.Month(m.Month), m.Day, 0, 0, 0, 0, time.UTC).Day() != m.Day {
			p.pos = start
			return nil, p.fail("Invalid date or datetime")
		}
		timeLeads = "Tt "
	}
	m.HasTime = p.attempt(func() bool {
		return p.field(&m.Hour, timeLeads, 2, 0, 23) && p.field(&m.Minute, ":", 2, 0, 59) && p.field(&m.Second, ":", 2, 0, 59)
	})
	if !m.HasDate && !m.HasTime {
		return nil, nil
	}
	if m.HasTime && p.attempt(func() bool { return p.accept(".") && isDigit(p.peek()) }) {
		for unit := 100_000; isDigit(p.peek()); unit /= 10 {
			m.Microsecond += unit * int(p.peek()-'0')
			p.pos++
		}
	}
	if m.HasDate && m.HasTime {
		m.OffsetMinutes, m.HasOffset = p.offset()
	}
	return m, nil
}

func (p *parser) offset() (minutes int, ok bool) {
	if p.accept("Z") || p.accept("z") {
		return 0, true
	}
	sign, hours := p.peek(), 0
	if !p.attempt(func() bool { return p.field(&hours, "+-", 2, 0, 23) && p.field(&minutes, ":", 2, 0, 59) }) {
		return 0, false
	}
	if sign == '-' {
		return -60*hours - minutes, true
	}
	return 60*hours + minutes, true
}
