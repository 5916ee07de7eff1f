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

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/syntax"
)

// A Checker checks the files of any number of projects. Each file is checked under the [tool.coil] settings of the
// nearest pyproject.toml above it, to which the fields add. The zero value is ready for use, by one goroutine at a time.
//
// It remembers the other files that it has read, and notices by itself when one changes on disk. So an editor keeps one
// Checker, and calls SetBuffer and CheckBuffer at each keystroke.
type Checker struct {
	Ignore []string // codes
	Paths  []string // more folders in which imports are looked for

	library library
	buffers map[string]string
}

// SetBuffer makes text, which is already decoded, stand for the file at an absolute path, also where other files import it.
// The file need not exist.
func (c *Checker) SetBuffer(path, text string) {
	if c.buffers == nil {
		c.buffers = map[string]string{}
	}
	c.buffers[path] = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\uFEFF"))
}

// CloseBuffer undoes SetBuffer.
func (c *Checker) CloseBuffer(path string) { delete(c.buffers, path) }

// CheckBuffer is File for the text that SetBuffer was given.
func (c *Checker) CheckBuffer(path, root string) ([]Finding, error) {
	p, err := compile.Analyze(path, c.buffers[path], compile.Options{})
	return c.check(path, root, p, err)
}

// File checks the bytes of a file and returns its findings in source order. Its imports are looked for beside it,
// beside its outermost package, in the folders above it up to root, if that is not "", and in the paths.
// If the settings are faulty, the error says how, and the findings are those without them.
func (c *Checker) File(name, source, root string) ([]Finding, error) {
	p, err := explain.Analyze(name, source)
	return c.check(name, root, p, err)
}

func (c *Checker) check(name, root string, p *plan.Plan, err error) ([]Finding, error) {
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
			f.imports(&c.library, append(importFolders(name, root), c.Paths...))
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
	f := Finding{File: name, Code: SyntaxError, Message: e.Msg, line: e.Text}
	f.Line, f.Column = max(1, int(e.Line)), max(1, e.Offset)
	if f.End = (Position{Line: int(e.EndLine), Column: e.EndOffset}); f.End.Compare(f.Position) <= 0 {
		f.End = Position{Line: f.Line, Column: f.Column + 1}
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
	end := f.source.Position(syntax.Span{Line: span.EndLine, Col: span.EndCol})
	lineEnd := f.source.Position(syntax.Span{Line: span.Line, Col: int32(len(line))})
	silence := QuickFix{"Silence " + code + " on this line", []Edit{{lineEnd, lineEnd, "  # coil: ignore[" + code + "]"}}, true}
	f.findings = append(f.findings, Finding{f.Tree.Filename, start, end, code, message, fix, []QuickFix{silence}, line})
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
