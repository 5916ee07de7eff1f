// Package check finds the mistakes that closures and generators invite, without running anything.
//
// It reads the compiler's records: what each name means, where it is bound and used, which closures
// escape. The compiler errs towards "may escape", which is safe for code but would be noise here, so
// each rule errs towards silence instead.
package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/syntax"
)

// The codes of findings.
const (
	LateBinding        = "late-binding"
	MissingNonlocal    = "missing-nonlocal"
	DiscardedGenerator = "discarded-generator"
	MissingAwait       = "missing-await"
	NoCapture          = "no-capture"
	NoEscape           = "no-escape"
	UnavailableImport  = "unavailable-import"
	SyntaxError        = "syntax-error"
)

// Codes lists every code.
func Codes() []string {
	return []string{LateBinding, MissingNonlocal, DiscardedGenerator, MissingAwait, NoCapture, NoEscape, UnavailableImport, SyntaxError}
}

// A Finding is one mistake. It is also the format of `coil check --json`.
type Finding struct {
	File string `json:"file"`
	explain.Position
	Code    string `json:"code"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`

	line  string // the source
	width int    // how many of its characters are at fault
}

// A Checker checks files. Its zero value reports everything.
type Checker struct {
	Ignore []string // codes

	library library
}

// File checks the contents of a file and returns its findings in source order. Its imports are
// looked for beside it, beside its outermost package, and in the folders above it up to root, if that is not "".
func (c *Checker) File(name, source, root string) ([]Finding, error) {
	p, err := explain.Analyze(name, source)
	var findings []Finding
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		findings = append(findings, syntaxFinding(name, fault))
	} else if err != nil {
		return nil, err
	} else {
		f := newFile(p)
		f.lateBinding()
		f.missingNonlocal()
		f.unusedResults()
		f.promises()
		if !slices.Contains(c.Ignore, UnavailableImport) {
			f.imports(&c.library, importFolders(name, root))
		}
		findings = f.findings
	}
	findings = slices.DeleteFunc(findings, func(f Finding) bool { return slices.Contains(c.Ignore, f.Code) })
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(findings, func(a, b Finding) bool { return a.Position == b.Position && a.Code == b.Code }), nil
}

func syntaxFinding(name string, e *syntax.Error) Finding {
	f := Finding{File: name, Code: SyntaxError, Message: e.Msg, line: e.Text, width: 1}
	f.Line, f.Column = max(1, int(e.Line)), max(1, e.Offset)
	if e.EndLine == e.Line {
		f.width = e.EndOffset - e.Offset
	}
	return f
}

// A file is a module being checked.
type file struct {
	*plan.Plan
	*index
	source   explain.Source
	comments map[int]string // by line
	findings []Finding
}

func newFile(p *plan.Plan) *file {
	f := &file{Plan: p, index: newIndex(p), source: explain.NewSource(p.Tree.Source), comments: map[int]string{}}
	for _, c := range p.Tree.Comments {
		f.comments[int(c.Line)] = c.Text
	}
	return f
}

func (f *file) report(at syntax.Node, code, message, fix string) {
	span := at.Pos()
	start := f.source.Position(span)
	if silences(f.comments[start.Line], code) {
		return
	}
	line := f.source.Line(start.Line)
	end := syntax.Span{Line: span.Line, Col: span.EndCol}
	if span.EndLine != span.Line {
		end.Col = int32(len(line))
	}
	f.findings = append(f.findings, Finding{f.Tree.Filename, start, code, message, fix, line, f.source.Position(end).Column - start.Column})
}

// silences reports whether a comment has "# coil: ignore", bare or with code among those in its brackets.
func silences(comment, code string) bool {
	for part := range strings.SplitSeq(comment, "#") {
		directive, ours := strings.CutPrefix(strings.TrimSpace(part), "coil:")
		rest, ignores := strings.CutPrefix(strings.TrimSpace(directive), "ignore")
		if !ours || !ignores {
			continue
		}
		list, bracketed := strings.CutPrefix(strings.TrimSpace(rest), "[")
		list, _, _ = strings.Cut(list, "]")
		if bracketed && slices.Contains(strings.Fields(strings.ReplaceAll(list, ",", " ")), code) ||
			!bracketed && (rest == "" || rest[0] == ' ') {
			return true
		}
	}
	return false
}

func (f *file) promises() {
	for _, b := range f.Broken {
		if b.Promise == plan.NoCapture {
			f.report(b.At, NoCapture, b.Message, "pass the value as an argument, or remove @no_capture")
		} else {
			f.report(b.At, NoEscape, b.Message, "only call it, or lend it to functions that only call it; or remove @no_escape")
		}
	}
}

// title is what a message calls a function.
func title(f *plan.Function) string {
	switch f.Scope.Kind {
	case scope.Lambda:
		return "this lambda"
	case scope.GeneratorExp:
		return "this generator expression"
	}
	return fmt.Sprintf("'%s'", f.Scope.Name)
}
