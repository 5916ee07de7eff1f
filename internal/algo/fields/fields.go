// Package fields parses the templates of str.format and of the % operator. It allocates only for errors.
package fields

import (
	"math"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
)

// An Error is the message of a ValueError.
type Error string

func (e Error) Error() string { return string(e) }

// A Piece of a str.format template is literal text, perhaps followed by a replacement field.
type Piece struct {
	Literal    string
	HasField   bool
	Name       string
	Conversion rune // 0 if there is none
	Spec       string
	Nested     bool // Spec has fields of its own
}

// Next fills p with the first piece of a template and returns what follows it.
func (p *Piece) Next(template string) (rest string, err error) {
	i := 0
	for i < len(template) && template[i] != '{' && template[i] != '}' {
		i++
	}
	*p = Piece{Literal: template[:i]}
	if i == len(template) {
		return "", nil
	}
	brace, rest := template[i], template[i+1:]
	switch {
	case rest != "" && rest[0] == brace:
		p.Literal = template[:i+1]
		return rest[1:], nil
	case brace == '}' || rest == "":
		return "", Error("Single '" + string(brace) + "' encountered in format string")
	}
	p.HasField = true
	return p.parseField(rest)
}

func (p *Piece) parseField(s string) (string, error) {
	i := 0
	for ; i < len(s) && s[i] != '}' && s[i] != ':' && s[i] != '!'; i++ {
		switch s[i] {
		case '{':
			return "", Error("unexpected '{' in field name")
		case '[':
			for i+1 < len(s) && s[i+1] != ']' {
				i++
			}
		}
	}
	if i == len(s) {
		return "", Error("expected '}' before end of string")
	}
	p.Name, s = s[:i], s[i:]
	if s[0] == '!' {
		conversion, size := ustr.Decode(s[1:])
		if size == 0 {
			return "", Error("end of string while looking for conversion specifier")
		}
		p.Conversion, s = conversion, s[1+size:]
		if s != "" && s[0] != '}' && s[0] != ':' {
			return "", Error("expected ':' after conversion specifier")
		}
	}
	if s != "" && s[0] == '}' {
		return s[1:], nil
	}
	for i, depth := 1, 1; i < len(s); i++ {
		switch s[i] {
		case '{':
			p.Nested = true
			depth++
		case '}':
			if depth--; depth == 0 {
				p.Spec = s[1:i]
				return s[i+1:], nil
			}
		}
	}
	return "", Error("unmatched '{' in format spec")
}

// A Step is one part of a field's name: the argument, or an attribute or item of what came before.
type Step struct {
	Name      string
	Index     int // the value of a Name that is all digits, else -1
	Attribute bool
}

// FirstStep splits a field's name into the argument and the steps that [NextStep] reads.
func FirstStep(name string) (step Step, rest string, err error) {
	step.Name, rest = cutName(name)
	step.Index, err = parseIndex(step.Name)
	return step, rest, err
}

// NextStep reads ".attribute" or "[item]" from the start of steps, which is not empty.
func NextStep(steps string) (step Step, rest string, err error) {
	switch steps[0] {
	case '.':
		step = Step{Index: -1, Attribute: true}
		step.Name, rest = cutName(steps[1:])
	case '[':
		var closed bool
		if step.Name, rest, closed = strings.Cut(steps[1:], "]"); !closed {
			return step, "", Error("Missing ']' in format string")
		}
		step.Index, err = parseIndex(step.Name)
	default:
		return step, "", Error("Only '.' or '[' may follow ']' in format field specifier")
	}
	if step.Name == "" {
		err = Error("Empty attribute in format string")
	}
	return step, rest, err
}

func cutName(s string) (name, rest string) {
	i := 0
	for i < len(s) && s[i] != '.' && s[i] != '[' {
		i++
	}
	return s[:i], s[i:]
}

func parseIndex(s string) (int, error) {
	if s == "" {
		return -1, nil
	}
	index := 0
	for s != "" {
		r, size := ustr.Decode(s)
		digit := ustr.DecimalValue(r)
		if digit < 0 {
			return -1, nil
		}
		if index > (math.MaxInt-digit)/10 {
			return -1, Error("Too many decimal digits in format string")
		}
		index, s = index*10+digit, s[size:]
	}
	return index, nil
}
