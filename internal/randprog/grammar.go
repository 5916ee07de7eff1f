package randprog

import (
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

// A grammar has the alternatives of each rule. Its notation is described in testdata/values.grammar.
type grammar map[string][]string

const indent = "    "

func parseGrammar(text string) grammar {
	g, rule := grammar{}, ""
	for line := range strings.SplitSeq(text, "\n") {
		body, indented := strings.CutPrefix(line, indent)
		switch {
		case line == "" || line[0] == '#':
		case !indented:
			var alternatives string
			if rule, alternatives, _ = strings.Cut(line, ":"); alternatives != "" {
				g[rule] = strings.Split(alternatives[1:], " ;; ")
			}
		case body[0] == ' ' || body[0] == '&':
			g[rule][len(g[rule])-1] += "\n" + strings.TrimPrefix(body, "& ")
		default:
			g[rule] = append(g[rule], strings.Split(body, " ;; ")...)
		}
	}
	return g
}

// A derivation is the state of writing one text.
type derivation struct {
	grammar
	*rand.Rand
	open  map[string]int // how many expansions of each rule are under way
	theme string
}

// maxRecursion is how deep a rule may be inside itself before it takes its first alternative.
const maxRecursion = 2

func (g grammar) derive(rule string, random *rand.Rand) string {
	d := derivation{grammar: g, Rand: random, open: map[string]int{}}
	return d.expand(rule)
}

func (d *derivation) expand(rule string) string {
	if rule == "seed" {
		return strconv.Itoa(d.IntN(1 << 30))
	}
	if rule[0] == '_' {
		rule = d.theme + rule
	}
	alternatives := d.grammar[rule]
	if len(alternatives) == 0 {
		panic("the grammar has no rule " + rule)
	}
	text := alternatives[0]
	if d.open[rule] < maxRecursion {
		text = alternatives[d.IntN(len(alternatives))]
	}
	if rule == "theme" {
		d.theme = text
	}
	if !strings.Contains(text, "$") {
		return text
	}
	d.open[rule]++
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		margin := line[:len(line)-len(strings.TrimLeft(line, " "))]
		lines[i] = strings.ReplaceAll(os.Expand(line, d.expand), "\n", "\n"+margin)
	}
	d.open[rule]--
	return strings.Join(lines, "\n")
}
