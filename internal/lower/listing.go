package lower

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/syntax"
)

// A listing is the parts of a lowered module. Any may be empty.
type listing struct {
	opening      string // the docstring and __future__ imports
	earlyHelpers string
	before       string // the program, as far as it can go without the other helpers
	helpers      string
	after        string
	ready        string // an unused name
}

// whole gives the module in reading order, unless that passes a limit on nesting.
func (l *listing) whole() string {
	if text := l.inReadingOrder(); tryCompiling(text) == nil {
		return text
	}
	return l.inRunningOrder()
}

// top is what needs no late helper. Its blank second line keeps a coding comment of the source from applying to this UTF-8 text.
func (l *listing) top() string {
	return paragraphs("# Lowered by coil.\n", l.opening, l.earlyHelpers, l.before)
}

// inRunningOrder gives the module with the helpers before the first statement that could call one.
func (l *listing) inRunningOrder() string {
	return paragraphs(l.top(), heading("The helpers.", l.helpers), heading("The program goes on.", l.after))
}

// inReadingOrder gives the module with the helpers last. A loop is the one way for later lines to run first and for
// both parts to stay in the module's own scope.
func (l *listing) inReadingOrder() string {
	// A form feed may be part of an indent, and starts its count again.
	if l.helpers == "" || l.after == "" || strings.Contains(l.after, "\f") {
		return l.inRunningOrder()
	}
	const step = "    "
	loop := "for " + l.ready + " in False, True:  # the first turn only defines the helpers, which are at the end\n" +
		step + "if " + l.ready + ":\n" + indent(l.after, step+step) + step + step + "break\n"
	return paragraphs(l.top(), loop, indent(heading("The helpers.", l.helpers), step))
}

func (l *listing) programOnly() string { return paragraphs(l.opening, l.before, l.after) }

// indent shifts statements to the right, but not the lines that begin inside a string. Eight spaces, as the
// program gets, keep any mix of tabs and spaces consistent.
func indent(statements, margin string) string {
	var endsInString map[int32]bool
	if tree, err := syntax.Parse("lowered", statements, syntax.Exec, meter.None{}); err == nil { // or else the module is refused
		endsInString = syntax.LinesEndingInStrings(tree)
	}
	lines := strings.SplitAfter(statements, "\n")
	for i, line := range lines {
		if !endsInString[int32(i)] && strings.TrimSpace(line) != "" {
			lines[i] = margin + line
		}
	}
	return strings.Join(lines, "")
}

func heading(title, text string) string {
	if text == "" {
		return ""
	}
	return "# ---- " + title + "\n" + text
}

// paragraphs puts two blank lines between the texts that are not empty.
func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}
