package check

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// margin is the most characters that an excerpt shows on either side of where a finding starts.
const margin = 100

// String gives the finding, its line of source with the fault underlined, and the fix.
func (f Finding) String() string {
	text := fmt.Sprintf("%s:%d:%d: %s: %s\n", f.File, f.Line, f.Column, f.Code, f.Message)
	if line := []rune(f.line); len(line) > 0 {
		start := min(f.Column-1, len(line))
		last := min(len(line), start+margin)
		end := last
		if f.End.Line == f.Line {
			end = min(last, f.End.Column-1)
		}
		before, beforeWidth := display(line[max(0, start-margin):start])
		fault, faultWidth := display(line[start:end])
		after, _ := display(line[end:last])
		number := strconv.Itoa(f.Line)
		text += fmt.Sprintf("  %s | %s%s%s\n", number, before, fault, after)
		text += fmt.Sprintf("  %*s | %*s%s\n", len(number), "", beforeWidth, "", strings.Repeat("^", max(1, faultWidth)))
	}
	if f.Fix != "" {
		text += "  fix: " + f.Fix + "\n"
	}
	return text
}

// display returns source that is safe to send to a terminal, and how many columns it takes there.
func display(source []rune) (text string, columns int) {
	var out strings.Builder
	for _, r := range source {
		switch kind := width.LookupRune(r).Kind(); {
		case r == '\t':
			out.WriteString("   ")
			r, columns = ' ', columns+3
		case !unicode.IsGraphic(r):
			r = unicode.ReplacementChar
		case unicode.Is(unicode.Mn, r):
			columns--
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns++
		}
		out.WriteRune(r)
		columns++
	}
	return out.String(), columns
}

// Annotation gives the finding as a workflow command, which GitHub Actions shows beside the line.
func (f Finding) Annotation() string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	file := strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data.Replace(filepath.ToSlash(filepath.Clean(f.File))))
	place := fmt.Sprintf("line=%d,endLine=%d", f.Line, f.End.Line)
	if f.End.Line == f.Line { // GitHub takes columns only then
		place += fmt.Sprintf(",col=%d,endColumn=%d", f.Column, f.End.Column)
	}
	message := f.Message
	if f.Fix != "" {
		message += "\nfix: " + f.Fix
	}
	return fmt.Sprintf("::error file=%s,%s,title=%s::%s\n", file, place, f.Code, data.Replace(message))
}
