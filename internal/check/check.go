// Package check finds the mistakes that closures and generators invite, without running anything.
//
// It starts from the compiler's records of what each name means and where it is bound and used. The compiler errs
// towards "may escape", which is safe for code but would be noise here. So each rule reports only what it has
// evidence for, and doubt means silence. The rules share three analyses:
//
//	graph    the control flow of a function, and the bindings that reach a read
//	meaning  the function, class or module that an expression stands for, across files
//	trail    where a closure or an open file goes: through variables, containers, objects and callees
package check

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coil/coil/internal/syntax"
)

// A Checker checks the files of any number of projects. Each file is checked under the nearest [tool.coil] settings
// above it, to which the fields add. The zero value is ready for use, by one goroutine at a time.
//
// It remembers the other files that it has read, and notices by itself when one changes on disk. So an editor keeps one
// Checker, and calls SetBuffer and CheckBuffer at each keystroke.
type Checker struct {
	Ignore []string // codes
	Paths  []string // more folders in which imports are looked for
	Strict bool     // expect a callee that cannot be followed to keep a function
	Frozen bool     // no file changes while it is in use, so it need not look twice

	library  library
	disk     files
	projects map[string]project // by folder
}

// SetBuffer makes text, which is already decoded, stand for the file at a path, also where other files import it.
// The file need not exist.
func (c *Checker) SetBuffer(path, text string) {
	if c.disk.buffers == nil {
		c.disk.buffers = map[string]string{}
	}
	c.disk.buffers[absolute(path)] = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\uFEFF"))
}

// CloseBuffer undoes SetBuffer.
func (c *Checker) CloseBuffer(path string) { delete(c.disk.buffers, absolute(path)) }

// CheckBuffer is File for the text that SetBuffer was given.
func (c *Checker) CheckBuffer(path, root string) ([]Finding, error) {
	return c.check(path, root, c.disk.buffers[absolute(path)], nil)
}

// File checks the bytes of a file and returns its findings in source order. Its imports are looked for beside it,
// beside its outermost package, in the folders above it up to root, if that is not "", in its project and in the paths.
// If the settings are faulty, the error is a *SettingsError, and the findings are those without them.
func (c *Checker) File(name, source, root string) ([]Finding, error) {
	text, err := syntax.Decode(name, source)
	return c.check(name, root, text, err)
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil && path != "" {
		return abs
	}
	return path // with no working directory, it is as good as any
}

// check checks the text of a file, or reports the error that decoding it gave.
func (c *Checker) check(name, root, text string, err error) ([]Finding, error) {
	if c.disk.nextRound(!c.Frozen); !c.Frozen || c.projects == nil {
		c.projects = map[string]project{}
	}
	path := absolute(name)
	p := c.projectOf(filepath.Dir(path))
	if p.excludes(path) {
		return nil, nil
	}
	ignore := slices.Concat(c.Ignore, p.ignore)
	var m *module
	if err == nil {
		source := c.disk.parse(path, text)
		m, err = source.module, source.err
	}
	var findings []Finding
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		findings = append(findings, syntaxFinding(name, fault))
	} else if err != nil {
		return nil, err
	} else {
		a := newAnalysis(name, m, &c.disk)
		a.folders, a.strict = c.importFolders(path, absolute(root), p), c.Strict || p.strict
		findings = c.runRules(a.in(m), ignore)
	}
	findings = slices.DeleteFunc(findings, func(f Finding) bool { return slices.Contains(ignore, f.Code) })
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(findings, func(a, b Finding) bool { return a.Position == b.Position && a.Code == b.Code }), p.err
}

func (c *Checker) runRules(f file, ignore []string) []Finding {
	for _, rule := range []func(file){file.lateBinding, file.missingNonlocal, file.unusedResults, file.exhaustedGenerator, file.outlivesWith, file.promises} {
		f.apply(rule)
	}
	if !slices.Contains(ignore, UnavailableImport) { // it has to load the library
		f.imports(&c.library)
	}
	return f.findings
}

// importFolders returns where the modules that a file imports may be. The folders of packages come last: one is
// on sys.path only if a file in it is run as a script.
func (c *Checker) importFolders(path, root string, p project) []string {
	folders := c.disk.foldersAbove(path, root)
	for _, root := range p.roots {
		folders = append(folders, root, filepath.Join(root, "src"))
	}
	for _, folder := range slices.Concat(c.Paths, p.paths) {
		folders = append(folders, absolute(folder))
	}
	packages := slices.DeleteFunc(slices.Clone(folders), func(folder string) bool { return !c.disk.isPackage(folder) })
	return append(slices.DeleteFunc(folders, c.disk.isPackage), packages...)
}

func syntaxFinding(name string, e *syntax.Error) Finding {
	f := Finding{File: name, Code: SyntaxError, Message: e.Msg, line: e.Text}
	f.Line, f.Column = max(1, int(e.Line)), max(1, e.Offset)
	if f.End = (Position{Line: int(e.EndLine), Column: e.EndOffset}); f.End.Compare(f.Position) <= 0 {
		f.End = Position{Line: f.Line, Column: f.Column + 1}
	}
	return f
}
