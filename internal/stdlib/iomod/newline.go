package iomod

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/ustr"
	"github.com/coil/coil/internal/object"
)

// A newlineMode is the newline argument of a text stream, and the line ends that it has met.
type newlineMode struct {
	ending     string // the one line end, or "" if all three count
	translates bool   // all three become \n on the way in
	seen       [len(lineEnds)]bool
}

var lineEnds = [...]string{"\r", "\n", "\r\n"}

func parseNewline(t *Thread, v Value) (newlineMode, error) {
	if v.IsNone() {
		return newlineMode{translates: true}, nil
	}
	ending, ok := v.AsString()
	if !ok {
		return newlineMode{}, t.TypeError("newline must be str or None, not %s", v.TypeName())
	}
	if ending != "" && !slices.Contains(lineEnds[:], ending) {
		return newlineMode{}, t.ValueError("illegal newline value: %s", ustr.Quote(ending))
	}
	return newlineMode{ending: ending}, nil
}

// lineLength returns the size of the first line of text with its end, or -1 if the line does not end.
func (m *newlineMode) lineLength(text string) int {
	if m.ending != "" {
		if at := strings.Index(text, m.ending); at >= 0 {
			return at + len(m.ending)
		}
		return -1
	}
	// Searching in windows keeps text that has only one of the two from being searched to its end for each line.
	const window = 256
	for from := 0; from < len(text); from += window {
		part := text[from:min(from+window, len(text))]
		feed := strings.IndexByte(part, '\n')
		if feed >= 0 {
			part = part[:feed]
		}
		if at := strings.IndexByte(part, '\r'); at >= 0 {
			if strings.HasPrefix(text[from+at:], "\r\n") {
				at++
			}
			return from + at + 1
		}
		if feed >= 0 {
			return from + feed + 1
		}
	}
	return -1
}

// incoming notes the line ends of text, and translates them if the mode does.
func (m *newlineMode) incoming(text string) string {
	if m.ending != "" {
		return text
	}
	if strings.IndexByte(text, '\r') < 0 {
		m.seen[1] = m.seen[1] || strings.IndexByte(text, '\n') >= 0
		return text
	}
	pairs := strings.Count(text, "\r\n")
	for i, n := range [...]int{strings.Count(text, "\r") - pairs, strings.Count(text, "\n") - pairs, pairs} {
		m.seen[i] = m.seen[i] || n > 0
	}
	if !m.translates {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// outgoing gives text the mode's line end.
func (m *newlineMode) outgoing(t *Thread, text string) (string, error) {
	if m.ending == "" || m.ending == "\n" {
		return text, nil
	}
	if err := t.Reserve(2 * len(text)); err != nil {
		return "", err
	}
	return strings.ReplaceAll(text, "\n", m.ending), nil
}

// report returns the attribute newlines.
func (m *newlineMode) report(t *Thread) Value {
	var met []Value
	for i, end := range lineEnds {
		if m.seen[i] {
			met = append(met, t.Str(end))
		}
	}
	switch len(met) {
	case 0:
		return object.None
	case 1:
		return met[0]
	}
	return t.Tuple(met...)
}
