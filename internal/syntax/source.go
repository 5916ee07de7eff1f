package syntax

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/coil/coil/internal/algo/codec"
	"github.com/coil/coil/internal/algo/meter"
)

const byteOrderMark = "\uFEFF"

// Decode turns the bytes of a source file into text with "\n" line ends. It follows a UTF-8 or UTF-16
// byte order mark, else a coding comment; the default is UTF-8.
func Decode(filename, data string) (string, error) {
	m := &Module{Filename: filename}
	if len(data) > MaxSourceSize {
		return "", m.tooLarge()
	}
	if strings.HasPrefix(data, "\xff\xfe") || strings.HasPrefix(data, "\xfe\xff") {
		utf16, _ := codec.Lookup("utf-16")
		return m.decode(utf16, data)
	}
	data, marked := strings.CutPrefix(data, byteOrderMark)
	m.Source = unifyLineEnds(data)
	if name, at := m.codingComment(); name != "" && !strings.HasPrefix(strings.ToLower(name), "utf-8") {
		switch c, ok := codec.Lookup(name); {
		case c.IsUTF8() && ok:
		case marked:
			return "", m.Errorf(m.spanAt(at), "encoding problem: %s with BOM", name)
		case !ok:
			return "", m.Errorf(m.spanAt(at), "unknown encoding: %s", name)
		default:
			return m.decode(c, data)
		}
	}
	if err := m.checkText(); err != nil {
		return "", err
	}
	return m.Source, nil
}

func (m *Module) decode(c codec.Codec, data string) (string, error) {
	text, err := c.Decode(meter.None{}, data, codec.Errors{})
	if bad := (*codec.Error)(nil); errors.As(err, &bad) {
		before, _ := c.Decode(meter.None{}, data[:bad.Start], codec.Errors{Name: "replace"})
		m.Source = unifyLineEnds(before)
		return "", m.Errorf(m.spanAt(len(m.Source)), "(unicode error) '%s' codec can't decode the byte in position %d: %s", bad.Encoding, bad.Start, bad.Reason)
	}
	return unifyLineEnds(text), err
}

// codingComment returns the encoding that one of the first two lines declares, and its offset.
func (m *Module) codingComment() (name string, at int) {
	rest := m.Source
	for range 2 {
		at = len(m.Source) - len(rest)
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		if line = strings.TrimLeft(line, " \t\f"); line != "" && line[0] != '#' {
			break
		}
		for found := true; found; {
			_, line, found = strings.Cut(line, "coding")
			if strings.HasPrefix(line, ":") || strings.HasPrefix(line, "=") {
				name = strings.TrimLeft(line[1:], " \t")
				end := 0
				for end < len(name) && (digitValue(name[end]) < 36 || strings.IndexByte("-_.", name[end]) >= 0) {
					end++
				}
				if end > 0 {
					return name[:end], at
				}
			}
		}
	}
	return "", 0
}

func unifyLineEnds(s string) string {
	if !strings.Contains(s, "\r") {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

func (m *Module) tooLarge() *Error {
	return m.Errorf(Span{Line: 1, EndLine: 1}, "source is too large: the limit is %d MiB", MaxSourceSize>>20)
}

// checkText refuses what is not UTF-8, and NUL.
func (m *Module) checkText() *Error {
	if !utf8.ValidString(m.Source) {
		for i, r := range m.Source {
			if r == utf8.RuneError && !strings.HasPrefix(m.Source[i:], "\uFFFD") {
				at := m.spanAt(i)
				return m.Errorf(at, `Non-UTF-8 code starting with '\x%02x' on line %d, but no encoding declared; `+
					"see https://peps.python.org/pep-0263/ for details", m.Source[i], at.Line)
			}
		}
	}
	if i := strings.IndexByte(m.Source, 0); i >= 0 {
		return m.Errorf(m.spanAt(i), "source code cannot contain null bytes")
	}
	return nil
}

func (m *Module) spanAt(offset int) Span {
	before := m.Source[:offset]
	line := int32(strings.Count(before, "\n") + 1)
	col := int32(offset - strings.LastIndexByte(before, '\n') - 1)
	return Span{line, col, line, col}
}
