package lsp

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/syntax"
)

// The compiler stops at the first syntax error, and a file that is being typed nearly always has one. So the server
// mends the text: it rewrites the line at fault until the whole compiles, and analyses that.
//
//	def scale(rows, factor        def scale(rows, factor):     it is completed if it can be, which keeps its names
//	total = rows[0] +* 2          total = rows[0] + __         or cut at the fault, and completed
//	for in in in:                 while __:                    or replaced by a line of the same kind
//
// A simple statement of several lines that no such change cures is dropped.
//
// Invariant: every other line keeps its number and its text, so what is learnt about it needs no mapping back.
// What is learnt about a mended line is a guess, and is not shown.

// A mended is a text that compiles, if plan is set.
type mended struct {
	text    string
	plan    *plan.Plan
	guessed map[int]bool // the lines that were rewritten
}

const (
	// mendBudget bounds the bytes that are parsed for one text, and so the time: about a second.
	mendBudget = 32 << 20
	// attemptCost is added to the size of each text that is tried, which bounds the attempts on a small one.
	attemptCost = 16 << 10
	// compileCost is about how many times longer it takes to compile than to parse.
	compileCost = 3
	// lookBack is how many lines above an error can be suspected of causing it.
	lookBack = 3
)

// An attempt is a text, and how far the compiler got with it.
type attempt struct {
	lines []string
	plan  *plan.Plan
	fault *syntax.Error // nil if it compiles
	// progress is the line of a parser's error. A later pass's counts for more than any of those.
	progress int
}

type mender struct {
	name   string
	budget int
	nodes  syntax.Arena
}

// mend takes the lines of a text, and the number of the one that was last edited, or 0.
func mend(name string, lines []string, edited int) *mended {
	m := &mender{name: name, budget: mendBudget}
	best := m.try(lines)
	for best.fault != nil && m.budget > 0 {
		best = m.step(best, edited)
	}
	result := &mended{text: strings.Join(best.lines, "\n"), plan: best.plan, guessed: map[int]bool{}}
	for i, line := range best.lines {
		if line != lines[i] {
			result.guessed[i+1] = true
		}
	}
	return result
}

func (m *mender) try(lines []string) attempt {
	text, a := strings.Join(lines, "\n"), attempt{lines: lines, progress: math.MaxInt}
	m.budget -= len(text) + attemptCost
	_, err := m.nodes.Parse(m.name, text, syntax.Exec, meter.None{})
	m.nodes.Reset()
	passed := 0
	if err == nil {
		m.budget -= compileCost * len(text)
		a.plan, err = compile.Analyze(m.name, text, compile.Options{})
		passed = len(lines) + 1
	}
	if a.fault, _ = errors.AsType[*syntax.Error](err); a.fault != nil {
		a.progress = passed + int(a.fault.Line)
	}
	return a
}

// step rewrites one line, or drops one statement. It chooses the first change after which the text compiles, or else
// the one that gets furthest.
func (m *mender) step(from attempt, edited int) attempt {
	at := min(max(int(from.fault.Line), 1), len(from.lines))
	best := from
	consider := func(lines []string) {
		if best.fault != nil && m.budget > 0 && lines != nil {
			if a := m.try(lines); a.progress > best.progress {
				best = a
			}
		}
	}
	suspected := suspects(from.lines, at, edited)
	for _, n := range suspected {
		column := -1
		if n == at {
			column = int(from.fault.Col)
		}
		for _, line := range rewritings(from.lines, n, column) {
			consider(replaced(from.lines, n, line))
		}
	}
	for _, n := range suspected {
		consider(withoutStatement(from.lines, n))
	}
	if best.progress > from.progress {
		return best
	}
	// No one change helps. Drop a line at a time, from the fault up.
	for n := at; n >= 1; n-- {
		if strings.TrimSpace(from.lines[n-1]) != "" {
			return m.try(replaced(from.lines, n, ""))
		}
	}
	m.budget = 0
	return from
}

func replaced(lines []string, n int, line string) []string {
	lines = slices.Clone(lines)
	lines[n-1] = line
	return lines
}

// withoutStatement replaces a simple statement that starts at line n and goes on below, as far as its indentation
// tells. It returns nil if there is none.
func withoutStatement(lines []string, n int) []string {
	depth, end := len(indentation(lines[n-1])), n
	for ; end < len(lines); end++ {
		if line := lines[end]; isCode(line) && len(indentation(line)) <= depth && !startsWithCloser(line) {
			break
		}
	}
	if standIns[firstWord(lines[n-1])] != "" || !slices.ContainsFunc(lines[n:end], isCode) {
		return nil
	}
	lines = replaced(lines, n, indentation(lines[n-1])+"pass")
	clear(lines[n:end])
	return lines
}

func startsWithCloser(line string) bool { return strings.IndexAny(strings.TrimSpace(line), ")]}") == 0 }

// suspects lists the lines that may have caused an error at a line, the likeliest first.
func suspects(lines []string, at, edited int) []int {
	found := []int{at}
	// They are those just above, and the heads of the blocks that these are in: a try may have no except yet.
	depth := math.MaxInt
	for n := at - 1; n >= 1 && (len(found) <= lookBack || depth > 0); n-- {
		if line := lines[n-1]; isCode(line) {
			if len(found) <= lookBack || len(indentation(line)) < depth {
				found = append(found, n)
			}
			depth = min(depth, len(indentation(line)))
		}
	}
	// A quote or a bracket that is left open shows further down, or where the one around it opens.
	if edited > 0 {
		found = slices.Insert(slices.DeleteFunc(found, func(n int) bool { return n == edited }), 0, edited)
	}
	return found
}

func isCode(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && line[0] != '#'
}

func indentation(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// rewritings lists what line n could be, those that keep more of it first. column is where the fault starts in it, or -1.
func rewritings(lines []string, n, column int) []string {
	line := lines[n-1]
	// The rest of its block tells whether it has to open one, and how it should be indented.
	next := ""
	if i := slices.IndexFunc(lines[n:], isCode); i >= 0 {
		next = lines[n+i]
	}
	body := " pass"
	if len(indentation(next)) > len(indentation(line)) {
		body = ""
	}
	all := completions(line, body)
	if len(indentation(line)) < column && column < len(line) {
		all = append(all, completions(line[:column], body)...)
	}
	if strings.Trim(line, " \trf\"'") == "" { // it may be one end of a long string
		all = append(all, indentation(line)+`"""`, indentation(line)+"'''")
	}
	all = append(all, indentation(line)+standIn(line, body))
	if body == "" && standIns[firstWord(line)] == "" { // even its first word is unfinished
		all = append(all, indentation(line)+"try:", indentation(line)+standIns["except"], indentation(line)+standIns["def"])
	}
	all = append(all, indentation(next)+strings.TrimLeft(line, " \t"), "")
	var distinct []string
	for _, rewriting := range all {
		if rewriting != line && !slices.Contains(distinct, rewriting) {
			distinct = append(distinct, rewriting)
		}
	}
	return distinct
}

// completions lists ways to finish a line. body is what has to follow a colon, if the line is the head of a block.
func completions(line, body string) []string {
	code, closers := unclosed(line)
	if code = strings.TrimRight(code, " \t"); strings.TrimSpace(code) == "" {
		return nil
	}
	isHead := standIns[firstWord(code)] != ""
	var all []string
	if isHead || startsWithCloser(code) {
		head, end := code, closers+":"+body
		if closers == "" {
			head = strings.TrimSuffix(code, ":")
		}
		all = append(all, head+end, head+" __"+end)
	}
	if !isHead {
		all = append(all, code+closers, code+" __"+closers, code+closers+",")
	}
	if closers != "" { // the lines below may close the outermost
		all = append(all, code+closers[:len(closers)-1]+",")
	}
	return all
}

// unclosed returns a line without its comment, and the quotes and brackets that would close what it leaves open.
func unclosed(line string) (code, closers string) {
	quote := ""
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case quote != "" && c == '\\':
			i++
		case quote != "":
			if strings.HasPrefix(line[i:], quote) {
				i, quote = i+len(quote)-1, ""
			}
		case c == '"' || c == '\'':
			if quote = line[i : i+1]; strings.HasPrefix(line[i:], quote+quote+quote) {
				i, quote = i+2, line[i:i+3]
			}
		case c == '#':
			return line[:i], closers
		case strings.IndexByte("([{", c) >= 0 && len(closers) < maxClosers:
			closers = string(")]}"[strings.IndexByte("([{", c)]) + closers
		case closers != "" && c == closers[0]:
			closers = closers[1:]
		}
	}
	return line, quote + closers
}

// maxClosers is past the nesting that the parser allows.
const maxClosers = 256

// standIns has, for each word that can start a block, the plainest line that starts one like it.
var standIns = map[string]string{
	"def": "def __():", "async": "async def __():", "class": "class __:", "for": "while __:", "while": "while __:",
	"if": "if __:", "elif": "elif __:", "else": "else:", "try": "if __:", "except": "except __:", "finally": "finally:",
	"with": "if __:", "match": "match __:", "case": "case 0:",
}

// standIn returns a line that does nothing, and fits where line is.
func standIn(line, body string) string {
	word := firstWord(line)
	if rest := strings.TrimPrefix(strings.TrimSpace(line), word); word == "async" && firstWord(rest) != "def" {
		word = "for"
	}
	switch {
	case body == "":
		return cmp.Or(standIns[word], "if __:")
	case slices.Contains([]string{"elif", "else", "except", "finally", "case"}, word):
		return standIns[word] + body
	}
	return "pass"
}

func firstWord(line string) string {
	line = strings.TrimSpace(line)
	return line[:len(line)-len(strings.TrimLeftFunc(line, isWordCharacter))]
}

func isWordCharacter(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
}
