package check

import (
	"slices"
	"strings"
	"sync"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/syntax"
)

// An analysis is the check of one file. It has all that was learnt across files, which the next edit may outdate.
type analysis struct {
	disk    *files
	folders []string // where imports are looked for, in order
	strict  bool

	meanings     map[syntax.Node]meaning // of names, imports and defs
	results      map[syntax.Node]meaning // of calling each function
	members      map[syntax.Node]meaning // by their first binding
	exports      map[export]meaning
	lineages     map[*plan.Function][]meaning
	classes      map[*module][]meaning
	summaries    map[summaryKey]outcome
	consumptions map[*plan.Variable]consumption

	depth, fuel, reserve int

	// Of the file that is checked. Most have no finding, and need none of this.
	name     string
	source   func() explain.Source
	comments func() map[int]string
	inString func() map[int32]bool
	findings []Finding
}

// A file is a module as one analysis sees it.
type file struct {
	*analysis
	*module
}

func (a *analysis) in(m *module) file { return file{a, m} }

func newAnalysis(name string, m *module, disk *files) *analysis {
	return &analysis{
		name: name, disk: disk,
		meanings: map[syntax.Node]meaning{}, results: map[syntax.Node]meaning{}, members: map[syntax.Node]meaning{},
		exports: map[export]meaning{}, lineages: map[*plan.Function][]meaning{}, classes: map[*module][]meaning{},
		summaries: map[summaryKey]outcome{}, consumptions: map[*plan.Variable]consumption{},
		source:   sync.OnceValue(func() explain.Source { return explain.NewSource(m.Tree.Source) }),
		inString: sync.OnceValue(func() map[int32]bool { return syntax.LinesEndingInStrings(m.Tree) }),
		comments: sync.OnceValue(func() map[int]string {
			byLine := map[int]string{}
			for _, c := range m.Tree.Comments {
				byLine[int(c.Line)] = c.Text
			}
			return byLine
		}),
	}
}

// The work for one question and for one rule in one file, and the depth of recursion, are bounded. A question that runs out reports nothing.
const (
	fuelPerQuestion = 200_000
	fuelPerRule     = 1_000_000
	fuelPerByte     = 4
	maxDepth        = 400
)

// apply runs a rule, with fuel of its own.
func (f file) apply(rule func(file)) {
	f.fuel, f.reserve = 0, fuelPerRule+fuelPerByte*len(f.Tree.Source)
	f.refuel()
	rule(f)
}

// refuel starts a new question.
func (a *analysis) refuel() {
	a.reserve += a.fuel
	a.fuel = min(fuelPerQuestion, a.reserve)
	a.reserve -= a.fuel
}

func (a *analysis) spend() bool {
	a.fuel = max(0, a.fuel-1)
	return a.fuel > 0
}

// descend reports whether a recursion may go one level deeper. If so, the caller must ascend.
func (a *analysis) descend() bool {
	if a.depth >= maxDepth || !a.spend() {
		return false
	}
	a.depth++
	return true
}

func (a *analysis) ascend() { a.depth-- }

// report adds a finding of a rule that may have run out of fuel.
func (f file) report(at syntax.Node, code, message, advice string, fixes ...QuickFix) {
	if f.fuel > 0 {
		f.add(at, code, message, advice, fixes...)
	}
}

func (f file) add(at syntax.Node, code, message, advice string, fixes ...QuickFix) {
	if start := f.start(at); !silences(f.comments()[start.Line], code) {
		f.findings = append(f.findings, Finding{
			File: f.name, Position: start, End: f.end(at), Code: code, Message: message, Fix: advice,
			QuickFixes: append(fixes, f.silence(at, code)...), line: f.source().Line(start.Line),
		})
	}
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

func (f file) promises() {
	for _, b := range f.Broken {
		if b.Promise == plan.NoCapture {
			f.add(b.At, NoCapture, b.Message, "pass the value as an argument, or remove @no_capture")
		} else {
			f.add(b.At, NoEscape, b.Message, "only call it, or lend it to functions that only call it; or remove @no_escape")
		}
	}
}
