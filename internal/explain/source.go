package explain

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// A Position counts lines and characters from 1.
type Position struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// Compare orders positions as they come in a file.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// A Step is one link of a reason. Each step after the first says why the one before it holds.
type Step struct {
	Position
	Text string `json:"text"`
}

// A Source is the lines of a file.
type Source struct {
	lines []string
	// counts has, for each long line, how many characters come before each multiple of stride bytes.
	counts map[int][]int
}

const stride = 256

// NewSource splits the text that a tree's spans refer to.
func NewSource(text string) Source {
	s := Source{strings.Split(text, "\n"), map[int][]int{}}
	for i, line := range s.lines {
		for total := 0; len(line) >= stride; line = line[stride:] {
			total += characters(line[:stride])
			s.counts[i+1] = append(s.counts[i+1], total)
		}
	}
	return s
}

// characters counts those that start in text, which may be cut anywhere.
func characters(text string) (n int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			n++
		}
	}
	return n
}

// Line returns line n, or "" if there is none.
func (s Source) Line(n int) string {
	if n < 1 || n > len(s.lines) {
		return ""
	}
	return s.lines[n-1]
}

// Position returns where a span starts.
func (s Source) Position(at syntax.Span) Position {
	line := s.Line(int(at.Line))
	end := min(int(at.Col), len(line))
	p := Position{int(at.Line), characters(line[end-end%stride:end]) + 1}
	if end >= stride {
		p.Column += s.counts[p.Line][end/stride-1]
	}
	return p
}

// maxSteps keeps a report linear in the size of the file, where chains share their tails.
const maxSteps = 32

// Steps lists a chain of reasons.
func (s Source) Steps(r *plan.Reason) (steps []Step) {
	for ; r != nil; r = r.Next {
		if len(steps) == maxSteps {
			return append(steps, Step{s.Position(r.At), "of further steps, from here on"})
		}
		steps = append(steps, Step{s.Position(r.At), r.Text})
	}
	return steps
}

// declaration returns the place that first gives a variable a value.
func declaration(v *plan.Variable) syntax.Node {
	if args := v.Owner.Arguments(); v.Param && args != nil {
		return args.All()[v.Index]
	}
	for _, b := range v.Bindings {
		if b.In == v.Owner {
			return b.Node
		}
	}
	return v.Scope.Node
}
