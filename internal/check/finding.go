package check

import (
	"slices"
	"strings"

	"github.com/coil/coil/internal/explain"
)

// The codes of findings.
const (
	LateBinding        = "late-binding"
	MissingNonlocal    = "missing-nonlocal"
	DiscardedGenerator = "discarded-generator"
	ExhaustedGenerator = "exhausted-generator"
	OutlivesWith       = "outlives-with"
	MissingAwait       = "missing-await"
	NoCapture          = "no-capture"
	NoEscape           = "no-escape"
	UnavailableImport  = "unavailable-import"
	SyntaxError        = "syntax-error"
)

// Codes lists every code.
func Codes() []string {
	return []string{
		LateBinding, MissingNonlocal, DiscardedGenerator, ExhaustedGenerator, OutlivesWith, MissingAwait,
		NoCapture, NoEscape, UnavailableImport, SyntaxError,
	}
}

// A Position counts lines and code points from 1. A line ends at "\n", "\r\n" or "\r". A byte order mark is not counted.
type Position = explain.Position

// A Finding is one mistake. It is also the format of `coil check --format json`.
type Finding struct {
	File string `json:"file"`
	Position
	End     Position `json:"end"` // just past the fault
	Code    string   `json:"code"`
	Message string   `json:"message"`
	Fix     string   `json:"fix,omitempty"` // advice for people
	// QuickFixes are alternatives, the best first.
	QuickFixes []QuickFix `json:"-"`

	line string // the source
}

// A QuickFix is a change to the finding's own file after which the finding is gone.
type QuickFix struct {
	Title    string
	Edits    []Edit // in source order; they do not overlap, and all refer to the text before any is made
	Silences bool   // it only hides the finding
}

// An Edit replaces the text from Start up to End, which are equal for an insertion. Lines in Text end in "\n".
type Edit struct {
	Start, End Position
	Text       string
}

// Apply returns text, whose lines end in "\n", with the edits made.
func (q QuickFix) Apply(text string) string {
	lines := strings.SplitAfter(text, "\n")
	offset := func(p Position) int {
		return len(strings.Join(lines[:p.Line-1], "")) + len(string([]rune(lines[p.Line-1])[:p.Column-1]))
	}
	for _, e := range slices.Backward(q.Edits) {
		text = text[:offset(e.Start)] + e.Text + text[offset(e.End):]
	}
	return text
}
