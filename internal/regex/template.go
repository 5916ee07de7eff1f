package regex

import (
	"strings"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/algo/ustr"
)

// A Template is a parsed replacement: each piece's text, then the text of its group.
type Template []Piece

// A Piece is literal text followed by a group, which is -1 in the last piece.
type Piece struct {
	Text  string
	Group int
}

// An UnknownGroupError is a name in a template that the pattern does not define.
type UnknownGroupError string

func (e UnknownGroupError) Error() string { return "unknown group name " + ustr.Quote(string(e)) }

// Template parses a replacement for matches of re. It is bytes if text is false.
func (re *Regexp) Template(m meter.Meter, replacement string, text bool) (Template, error) {
	if !strings.Contains(replacement, `\`) {
		return Template{{replacement, -1}}, nil
	}
	if err := m.Reserve(24 * len(replacement)); err != nil {
		return nil, err
	}
	src := newSource(replacement, text)
	var template Template
	var literal []byte
	for src.peek() != endOfSource {
		if err := m.Spend(1); err != nil {
			return nil, err
		}
		c, group := src.next(), -1
		if c == '\\' {
			var err error
			if c, group, err = re.templateEscape(&src); err != nil {
				return nil, err
			}
		}
		if group < 0 {
			literal = appendChar(literal, c, text)
		} else {
			template, literal = append(template, Piece{string(literal), group}), literal[:0]
		}
	}
	return append(template, Piece{string(literal), -1}), nil
}

// templateEscape reads what follows a backslash: a group, or a character if group is -1.
func (re *Regexp) templateEscape(src *source) (c rune, group int, err error) {
	start := src.pos - 1
	c = src.next()
	if control, ok := controlEscape(c); ok {
		return control, -1, nil
	}
	switch {
	case c == 'g':
		group, err = re.templateGroup(src)
		return 0, group, err
	case digitValue(c) < 10:
		if c, group, err = src.octalOrGroup(start); group == 0 {
			return c, -1, err
		}
		if group > re.Groups {
			return 0, 0, src.errorAt(start+1, "invalid group reference %d", group)
		}
		return 0, group, nil
	case c == endOfSource || isASCIILetter(c):
		return 0, 0, src.errorAt(start, "bad escape %s", src.since(start))
	case c != '\\':
		src.pos-- // the backslash stays, and so does what follows it
	}
	return '\\', -1, nil
}

// templateGroup reads the <name> or <number> after \g.
func (re *Regexp) templateGroup(src *source) (int, error) {
	if !src.accept('<') {
		return 0, src.errorAt(src.pos, "missing <")
	}
	name, at, err := src.name('>', "group name")
	if err != nil {
		return 0, err
	}
	if isDecimal(name) {
		if group := number(name, 10); group <= int64(re.Groups) {
			return int(group), nil
		}
		return 0, src.errorAt(at, "invalid group reference %s", strings.TrimLeft(name, "0"))
	}
	if err := src.checkGroupName(name, at); err != nil {
		return 0, err
	}
	group, ok := re.Group(name)
	if !ok && src.pastDangling() {
		return 0, src.danglingError()
	}
	if !ok {
		return 0, UnknownGroupError(name)
	}
	return group, nil
}
