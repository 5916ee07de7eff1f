package fields

import "math"

// The values of a Directive's Width and Precision that are not numbers.
const (
	Absent       = -1
	FromArgument = -2
)

// A Directive is what stands between a % and its conversion character.
type Directive struct {
	Left, Plus, Space, Alternate, Zero bool
	Width, Precision                   int
}

// Key reads the parenthesised mapping key at the start of s, and returns what follows it.
func Key(s string) (key, rest string, err error) {
	depth := 0
	for i := range len(s) {
		switch s[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return s[1:i], s[i+1:], nil
			}
		}
	}
	return "", "", Error("incomplete format key")
}

// Parse fills d from the text after a % and its key. What it returns starts with the conversion
// character, or is empty if the template ends too early.
func (d *Directive) Parse(s string) (rest string, err error) {
	*d = Directive{Precision: Absent}
	for s != "" && d.setFlag(s[0]) {
		s = s[1:]
	}
	var ok bool
	if d.Width, s, ok = parseAmount(s, math.MaxInt); !ok {
		return "", Error("width too big")
	}
	if s != "" && s[0] == '.' {
		if d.Precision, s, ok = parseAmount(s[1:], math.MaxInt32); !ok {
			return "", Error("precision too big")
		}
		if d.Precision == Absent {
			d.Precision = 0
		}
	}
	if s != "" && (s[0] == 'h' || s[0] == 'l' || s[0] == 'L') {
		s = s[1:]
	}
	return s, nil
}

func (d *Directive) setFlag(c byte) bool {
	switch c {
	case '-':
		d.Left = true
	case '+':
		d.Plus = true
	case ' ':
		d.Space = true
	case '#':
		d.Alternate = true
	case '0':
		d.Zero = true
	default:
		return false
	}
	return true
}

func parseAmount(s string, limit int) (amount int, rest string, ok bool) {
	if s != "" && s[0] == '*' {
		return FromArgument, s[1:], true
	}
	if s == "" || s[0]-'0' > 9 {
		return Absent, s, true
	}
	for ; s != "" && s[0]-'0' <= 9; s = s[1:] {
		digit := int(s[0] - '0')
		if amount > (limit-digit)/10 {
			return 0, "", false
		}
		amount = amount*10 + digit
	}
	return amount, s, true
}
