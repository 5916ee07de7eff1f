// Package fmtspec parses Python's format specification mini-language and pads text by it.
//
//	[[fill]align][sign][z][#][0][width][grouping][.[precision][grouping]][type]
package fmtspec

import (
	"fmt"
	"math"
	"unicode"
	"unicode/utf8"
)

// An Error is a fault in a specification. Python sees it as a ValueError.
type Error string

func (e Error) Error() string { return string(e) }

// A Spec is a parsed format specification.
type Spec struct {
	Fill      string // one code point, as encoded in the source
	Width     int    // 0 if absent
	Precision int    // -1 if absent
	Type      rune   // the default of the Kind if absent
	Align     byte   // one of < > ^ =
	Sign      byte   // one of + - space, or 0
	Group     byte   // one of , _ or 0: separates the digits before the point
	FracGroup byte   // the same, after the point
	NoNegZero bool   // z
	Alternate bool   // #
}

// A Kind is the sort of value to format, which settles the default type and alignment.
type Kind rune

// Each Kind is its default presentation type.
const (
	Text  Kind = 's'
	Int   Kind = 'd'
	Float Kind = 0 // also complex
)

// Parse reads a specification without allocating. typeName names the value's type in errors.
// Whether the type letter and flags suit the value is for the caller to check.
func Parse(text string, kind Kind, typeName string) (Spec, error) {
	spec := Spec{Fill: " ", Precision: -1, Type: rune(kind), Align: '>'}
	if kind == Text {
		spec.Align = '<'
	}
	s := text
	hasFill, hasAlign := false, false
	if _, n := decode(s); n < len(s) && isAlign(s[n]) {
		spec.Fill, spec.Align, s = s[:n], s[n], s[n+1:]
		hasFill, hasAlign = true, true
	} else if s != "" && isAlign(s[0]) {
		spec.Align, s, hasAlign = s[0], s[1:], true
	}
	if s != "" && (s[0] == '+' || s[0] == '-' || s[0] == ' ') {
		spec.Sign, s = s[0], s[1:]
	}
	s, spec.NoNegZero = cut(s, 'z')
	s, spec.Alternate = cut(s, '#')
	if !hasFill && s != "" && s[0] == '0' {
		spec.Fill, s = "0", s[1:]
		if !hasAlign && kind != Text {
			spec.Align = '='
		}
	}
	width, s, err := cutNumber(s)
	if err != nil {
		return spec, err
	}
	spec.Width = max(width, 0)
	if spec.Group, s, err = cutGroup(s); err != nil {
		return spec, err
	}
	if s != "" && s[0] == '.' {
		if spec.Precision, s, err = cutNumber(s[1:]); err != nil {
			return spec, err
		}
		if spec.FracGroup, s, err = cutGroup(s); err != nil {
			return spec, err
		}
		if spec.Precision < 0 && spec.FracGroup == 0 {
			return spec, Error("Format specifier missing precision")
		}
	}
	if s != "" {
		r, n := decode(s)
		if n < len(s) {
			return spec, Error("Invalid format specifier '" + text + "' for object of type '" + typeName + "'")
		}
		spec.Type = r
	}
	return spec, spec.checkGroups()
}

func (s *Spec) checkGroups() error {
	if s.FracGroup != 0 && s.Type == 'n' && s.Group == 0 {
		return groupError(s.FracGroup, s.Type)
	}
	if s.Group == 0 {
		return nil
	}
	switch s.Type {
	case 0, 'd', 'e', 'E', 'f', 'F', 'g', 'G', '%':
		return nil
	case 'b', 'o', 'x', 'X':
		if s.Group == '_' {
			return nil
		}
	}
	return groupError(s.Group, s.Type)
}

func groupError(group byte, code rune) error {
	return Error(fmt.Sprintf("Cannot specify '%c' with '%s'.", group, showCode(code)))
}

// UnknownCode is the error for a presentation type that values of typeName do not have.
func UnknownCode(code rune, typeName string) error {
	return Error("Unknown format code '" + showCode(code) + "' for object of type '" + typeName + "'")
}

func showCode(code rune) string {
	if code > ' ' && code < utf8.RuneSelf {
		return string(code)
	}
	return fmt.Sprintf(`\x%x`, code)
}

func isAlign(c byte) bool { return c == '<' || c == '>' || c == '^' || c == '=' }

func cut(s string, c byte) (string, bool) {
	if s != "" && s[0] == c {
		return s[1:], true
	}
	return s, false
}

func cutGroup(s string) (byte, string, error) {
	if s == "" || s[0] != ',' && s[0] != '_' {
		return 0, s, nil
	}
	if len(s) > 1 && s[1] != s[0] && (s[1] == ',' || s[1] == '_') {
		return 0, s, Error("Cannot specify both ',' and '_'.")
	}
	return s[0], s[1:], nil
}

// cutNumber reads decimal digits of any script, and gives -1 if there are none.
func cutNumber(s string) (int, string, error) {
	n := -1
	for ; s != "" && s[0]-'0' <= 9 && n < 1<<30; s = s[1:] {
		n = max(n, 0)*10 + int(s[0]-'0')
	}
	if s == "" || s[0] < utf8.RuneSelf && n < 1<<30 {
		return n, s, nil
	}
	for s != "" {
		r, size := decode(s)
		d := DigitValue(r)
		if d < 0 {
			break
		}
		n = max(n, 0)
		if n > (math.MaxInt-d)/10 {
			return 0, s, Error("Too many decimal digits in format string")
		}
		n, s = n*10+d, s[size:]
	}
	return n, s, nil
}

// DigitValue gives the value of a decimal digit of any script, or -1.
func DigitValue(r rune) int {
	if r < utf8.RuneSelf {
		if r < '0' || r > '9' {
			return -1
		}
		return int(r - '0')
	}
	if !unicode.IsDigit(r) {
		return -1
	}
	// Unicode lays digits out in runs of ten from zero; runs may touch.
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return int(r-first) % 10
}

// decode reads one code point, lone surrogates included.
func decode(s string) (rune, int) {
	if len(s) >= 3 && s[0] == 0xED {
		return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(s)
}
