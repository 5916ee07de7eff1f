package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/ucd"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/object"
)

// entry returns one entry of a traceback: where it is, and the source with the failing part marked.
func entry(t *Thread, p object.Place) string {
	head := fmt.Sprintf("  File \"%s\", line %d, in %s\n", p.Code.File.Name, p.Origin.Line, p.Name())
	o := p.Origin
	return head + quote(sourceLines(t, p.Code.File, int(o.Line), int(max(o.Line, o.EndLine))), o)
}

// quote shows the lines that an origin covers, with carets under the part that it names.
func quote(lines []string, o *bytecode.Origin) string {
	if len(lines) == 0 || strings.TrimSpace(lines[0]) == "" {
		return ""
	}
	if o.EndLine < o.Line || len(lines) != int(o.EndLine-o.Line)+1 {
		return "    " + strings.TrimSpace(lines[0]) + "\n"
	}
	last := len(lines) - 1
	start, end := point{0, min(int(o.Col), len(lines[0]))}, point{last, min(int(o.EndCol), len(lines[last]))}
	if end.before(start) {
		end = start
	}
	return excerpt{lines: lines, failing: stretch{start, end}}.String()
}

// isShown reports whether a file's text may be quoted. As in CPython, that given to eval or exec is not.
func isShown(t *Thread, file *bytecode.File) bool {
	name := file.Name
	typed := name == "<stdin>" || strings.HasPrefix(name, "<python-input") ||
		name == "<string>" && t.Host != nil && len(t.Host.Args) > 0 && t.Host.Args[0] == "-c"
	return typed || !strings.HasPrefix(name, "<") || !strings.HasSuffix(name, ">")
}

// sourceLines returns lines first to last without trailing blanks.
func sourceLines(t *Thread, file *bytecode.File, first, last int) []string {
	if first < 1 || !isShown(t, file) {
		return nil
	}
	var lines []string
	n := 0
	for line := range strings.Lines(file.Text) {
		if n++; n > last {
			break
		} else if n >= first {
			lines = append(lines, strings.TrimRight(line, " \t\f\n"))
		}
	}
	return lines
}

// point is a place in an excerpt: an index in its lines, and a byte of that line.
type point struct{ line, col int }

func (p point) before(q point) bool { return p.line < q.line || p.line == q.line && p.col < q.col }

// stretch is a range of an excerpt, without its end.
type stretch struct{ start, end point }

func (s stretch) has(p point) bool { return !p.before(s.start) && p.before(s.end) }

// excerpt is the lines that a failing expression or statement touches.
type excerpt struct {
	lines   []string
	failing stretch
}

func (x excerpt) String() string {
	focus, focused := x.focus()
	marked := (focused || !x.failsWhole()) && !x.isPlainCall()
	shown := make([]bool, len(x.lines))
	shown[0], shown[len(shown)-1] = true, true
	for i := range shown {
		near := func(p point) bool { return focused && i >= p.line-1 && i <= p.line+1 }
		shown[i] = shown[i] || near(focus.start) || near(focus.end)
	}
	lines, indent := dedent(x.lines)
	var out []string
	for i := 0; i < len(lines); i++ {
		if hidden := slices.Index(shown[i:], true); hidden > 1 {
			out, i = append(out, fmt.Sprintf("...<%d lines>...", hidden)), i+hidden
		}
		if out = append(out, lines[i]); marked {
			out = append(out, underline(lines[i], func(col int) byte {
				switch p := (point{i, col + indent}); {
				case !x.failing.has(p):
					return ' '
				case focused && !focus.has(p):
					return '~'
				}
				return '^'
			}))
		}
	}
	out, _ = dedent(out)
	return "    " + strings.Join(out, "\n    ") + "\n"
}

// underline returns the marks under a line, as wide as its characters are, up to the last that is not blank.
func underline(line string, mark func(col int) byte) string {
	var marks []byte
	indent := len(line) - len(strings.TrimLeft(line, " \t\f"))
	for col, r := range line {
		c := byte(' ')
		if col >= indent {
			c = mark(col)
		}
		if marks = append(marks, c); r >= 0x1100 {
			if width := ucd.EastAsianWidth(r); width == "W" || width == "F" {
				marks = append(marks, c)
			}
		}
	}
	return strings.TrimRight(string(marks), " ")
}

// dedent removes the indentation that all lines but empty ones share, and returns its length.
func dedent(lines []string) ([]string, int) {
	common := lines[0][:len(lines[0])-len(strings.TrimLeft(lines[0], " \t"))]
	for _, line := range lines {
		for line != "" && !strings.HasPrefix(line, common) {
			common = common[:len(common)-1]
		}
	}
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = strings.TrimPrefix(line, common)
	}
	return out, len(common)
}

func (x excerpt) failsWhole() bool {
	return strings.TrimSpace(x.lines[0][:x.failing.start.col]) == "" && x.failing.end.col == len(x.lines[len(x.lines)-1])
}
