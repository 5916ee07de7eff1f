package timefmt

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/meter"
)

// Error is a fault in a format or in the text that it reads: Python's ValueError.
type Error string

func (e Error) Error() string { return string(e) }

// ErrMismatch says that the text does not fit the format.
var ErrMismatch = errors.New("text does not match format")

// FormatError names a directive that Parse cannot read. Verb is empty for a % that ends the format.
type FormatError struct{ Verb string }

func (e *FormatError) Error() string { return "bad directive %" + e.Verb }

// A step is a stretch of literal text and the directive after it, if any.
type step struct {
	literal string
	verb    byte
}

// reader matches text against steps. No verb may occur twice, which bounds its depth and its backtracking.
type reader struct {
	meter meter.Meter
	steps []step
	zones []string
	found [128]string // the text that each verb matched
	rest  string
}

// Parse reads text as format describes it. zones are the names, besides UTC and GMT, that %Z accepts.
// Missing parts are those of 1900-01-01 00:00:00.
func Parse(m meter.Meter, text, format string, zones ...string) (Fields, error) {
	r := reader{meter: m, zones: append([]string{"UTC", "GMT"}, zones...), steps: make([]step, 0, 8)}
	tail, err := r.compile("", format)
	if err != nil {
		return Fields{}, err
	}
	r.steps = append(r.steps, step{literal: tail})
	if err := r.match(text, r.steps); err != nil {
		return Fields{}, err
	}
	if r.rest != "" {
		return Fields{}, Error("unconverted data remains: " + r.rest)
	}
	return r.fields()
}

// compile adds the steps of format, the first of which starts with pending, and returns its last literal.
func (r *reader) compile(pending, format string) (string, error) {
	for start := 0; ; {
		plain := strings.IndexByte(format[start:], '%')
		if plain < 0 {
			return pending + format, nil
		}
		start += plain
		if strings.HasPrefix(format[start:], "%%") { // stays in the literal
			start += 2
			continue
		}
		d := readDirective(format[start:])
		pending, format, start = pending+format[:start], format[start+d.length-1:], 0
		var err error
		switch {
		case d.verb == 0:
			return "", &FormatError{}
		case strings.IndexByte("cxXrRT", d.verb) >= 0:
			pending, err = r.compile(pending, shorthand(d.verb))
		case strings.IndexByte("aAbBhdefGHIjklmMpPSuUVwWyYzZ", d.verb) >= 0:
			pending, err = "", r.add(step{pending, d.verb})
		default:
			_, size := utf8.DecodeRuneInString(format)
			err = &FormatError{format[:size]}
		}
		if err != nil {
			return "", err
		}
		format = format[1:]
	}
}

func (r *reader) add(next step) error {
	if synonym := strings.IndexByte("hekPl", next.verb); synonym >= 0 {
		next.verb = "bdHpI"[synonym]
	}
	for _, earlier := range r.steps {
		if earlier.verb == next.verb {
			return Error(fmt.Sprintf("directive '%%%c' occurs twice in the format", next.verb))
		}
	}
	r.steps = append(r.steps, next)
	return nil
}

// match tries each reading of a directive, longest first, until the rest of the format fits too.
func (r *reader) match(text string, steps []step) error {
	after, ok := cutLiteral(text, steps[0].literal)
	if err := r.meter.Spend(8 + len(text) - len(after)); err != nil {
		return err
	}
	verb := steps[0].verb
	if !ok {
		return ErrMismatch
	}
	if verb == 0 {
		r.rest = after
		return nil
	}
	for size := min(len(after), longestReading(verb)); size > 0; size-- {
		if _, ok := r.value(verb, after[:size]); ok {
			r.found[verb] = after[:size]
			if err := r.match(after[size:], steps[1:]); !errors.Is(err, ErrMismatch) {
				return err
			}
		}
	}
	return ErrMismatch
}

// cutLiteral ignores case, and lets any white space stand for any other.
func cutLiteral(text, literal string) (string, bool) {
	for literal != "" {
		want, wantSize := utf8.DecodeRuneInString(literal)
		got, gotSize := utf8.DecodeRuneInString(text)
		switch {
		case unicode.IsSpace(want) && unicode.IsSpace(got):
			text, literal = strings.TrimLeftFunc(text, unicode.IsSpace), strings.TrimLeftFunc(literal, unicode.IsSpace)
		case want == '%' && got == '%':
			text, literal = text[1:], literal[2:]
		case text[:gotSize] == literal[:wantSize] || want != utf8.RuneError && unicode.ToLower(want) == unicode.ToLower(got):
			text, literal = text[gotSize:], literal[wantSize:]
		default:
			return text, false
		}
	}
	return text, true
}

func longestReading(verb byte) int {
	switch verb {
	case 'z', 'Z':
		return len("+00:00:00.000000")
	case 'A', 'B':
		return len("Wednesday")
	case 'f':
		return 6
	case 'Y', 'G':
		return 4
	case 'a', 'b', 'j':
		return 3
	case 'u', 'w':
		return 1
	}
	return 2
}

// value returns the number that word stands for, if all of it is a reading of verb.
func (r *reader) value(verb byte, word string) (int, bool) {
	switch verb {
	case 'a', 'A':
		return findName(word, 0, 6, verb == 'a', weekdayName)
	case 'b', 'B':
		return findName(word, 1, 12, verb == 'b', func(i int) string { return time.Month(i).String() })
	case 'p':
		return findName(word, 0, 1, false, func(i int) string { return [2]string{"AM", "PM"}[i] })
	case 'Z':
		return findName(word, 0, len(r.zones)-1, false, func(i int) string { return r.zones[i] })
	case 'z':
		_, _, ok := readOffset(word)
		return 0, ok
	case 'Y', 'G', 'y':
		n, ok := numberIn(word, 0, 9999)
		return n, ok && len(word) == longestReading(verb)
	case 'f':
		return numberIn((word + "00000")[:6], 0, 999999)
	case 'd':
		return numberIn(strings.TrimPrefix(word, " "), 1, 31)
	case 'H':
		return numberIn(strings.TrimPrefix(word, " "), 0, 23)
	case 'I':
		return numberIn(strings.TrimPrefix(word, " "), 1, 12)
	case 'm':
		return numberIn(word, 1, 12)
	case 'M':
		return numberIn(word, 0, 59)
	case 'S':
		return numberIn(word, 0, 61)
	case 'j':
		return numberIn(word, 1, 366)
	case 'u':
		return numberIn(word, 1, 7)
	case 'w':
		return numberIn(word, 0, 6)
	}
	return numberIn(word, 0, 53)
}

func findName(word string, first, last int, abbreviated bool, nameOf func(int) string) (int, bool) {
	for i := first; i <= last; i++ {
		name := nameOf(i)
		if abbreviated {
			name = name[:3]
		}
		if strings.EqualFold(word, name) {
			return i, true
		}
	}
	return 0, false
}

func numberIn(word string, low, high int) (int, bool) {
	if word == "" || strings.TrimLeft(word, "0123456789") != "" {
		return 0, false
	}
	n, err := strconv.Atoi(word)
	return n, err == nil && low <= n && n <= high
}

// readOffset reads Z or ±HH[:]MM[[:]SS[.ffffff]], and reports whether it has one colon where it needs two or none.
func readOffset(word string) (offset time.Duration, mixed, ok bool) {
	if word == "Z" || word[0] != '+' && word[0] != '-' {
		return 0, false, word == "Z"
	}
	rest, colons, parts := word[1:], 0, 0
	for _, unit := range []time.Duration{time.Hour, time.Minute, time.Second} {
		if rest == "" {
			break
		}
		if parts > 0 && rest[0] == ':' {
			rest, colons = rest[1:], colons+1
		}
		n, ok := numberIn(rest[:min(2, len(rest))], 0, 99)
		if !ok || len(rest) < 2 || parts > 0 && n > 59 {
			return 0, false, false
		}
		offset, rest, parts = offset+time.Duration(n)*unit, rest[2:], parts+1
	}
	if rest != "" {
		micro, ok := numberIn((rest[1:] + "000000")[:6], 0, 999999)
		if !ok || rest[0] != '.' || len(rest) < 2 || len(rest) > 7 {
			return 0, false, false
		}
		offset += time.Duration(micro) * time.Microsecond
	}
	if word[0] == '-' {
		offset = -offset
	}
	return offset, parts == 3 && colons == 1, parts >= 2
}
