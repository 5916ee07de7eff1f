package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
)

// A Summary totals any number of reports. It is also the format of `coil explain --summary --json`.
type Summary struct {
	Files                int            `json:"files"`
	Closures             map[string]int `json:"closures"`              // by placement
	GeneratorExpressions map[string]int `json:"generator_expressions"` // by placement
	Escapes              map[string]int `json:"escapes"`               // of both, by cause
	Captures             map[string]int `json:"captures"`              // by mode
	Generators           map[string]int `json:"generators"`            // by kind
	MadeInLoops          int            `json:"made_in_loops"`         // closures and generator expressions on the heap
	InLoops              []Mention      `json:"in_loops"`              // the largest of those
	Largest              []Mention      `json:"largest"`               // generators
}

// A Mention is a function that a Summary singles out.
type Mention struct {
	File string `json:"file"`
	Position
	Qualname string `json:"qualname"`
	Bytes    int    `json:"bytes"`
}

const maxMentions = 10

// causes has the key and the words of each plan.Cause.
var causes = [...]struct{ key, words string }{
	plan.Returned:    {"returned", "returned or yielded"},
	plan.Stored:      {"stored", "stored"},
	plan.Passed:      {"passed", "passed to a callee that may keep it"},
	plan.Captured:    {"captured", "captured by another on the heap"},
	plan.Suspended:   {"suspended", "kept by a generator or coroutine"},
	plan.Unfused:     {"unfused", "consumed where it cannot be fused"},
	plan.NotFollowed: {"not_followed", "used in a way that is not followed"},
}

// NewSummary returns the summary of no files.
func NewSummary() *Summary {
	return &Summary{
		Closures: map[string]int{}, GeneratorExpressions: map[string]int{}, Escapes: map[string]int{},
		Captures: map[string]int{}, Generators: map[string]int{}, InLoops: []Mention{}, Largest: []Mention{},
	}
}

// Add counts the functions of a report.
func (s *Summary) Add(r *Report) {
	s.Files++
	for _, f := range r.Functions {
		allocated := f.Bytes
		if g := f.Generator; g != nil {
			s.Generators[g.Kind]++
			s.Largest = mention(s.Largest, Mention{r.File, f.Position, f.Qualname, g.Bytes})
		}
		switch {
		case f.Kind == "genexpr":
			if s.GeneratorExpressions[f.Placement]++; f.Generator != nil {
				allocated += f.Generator.Bytes
			}
		case f.IsPlain():
			continue
		default:
			s.Closures[f.Placement]++
		}
		for _, c := range f.Captures {
			s.Captures[c.Mode]++
		}
		if f.plan.Placement != plan.Heap {
			continue
		}
		if s.Escapes[causes[f.plan.Why.Cause].key]++; f.plan.Site.Loop != nil {
			s.MadeInLoops++
			s.InLoops = mention(s.InLoops, Mention{r.File, f.Position, f.Qualname, allocated})
		}
	}
}

// mention adds m to a list that keeps only the largest, and of equals the first.
func mention(list []Mention, m Mention) []Mention {
	list = append(list, m)
	slices.SortStableFunc(list, func(a, b Mention) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return list[:min(len(list), maxMentions)]
}

func (s *Summary) String() string {
	var out strings.Builder
	fmt.Fprintln(&out, count(s.Files, "file"))
	line := func(noun string, part func(int, string) string, counts map[string]int, keys ...string) {
		total, parts := 0, []string{}
		for _, key := range keys {
			if total += counts[key]; counts[key] > 0 {
				parts = append(parts, part(counts[key], key))
			}
		}
		fmt.Fprintln(&out, strings.TrimSuffix(count(total, noun)+": "+strings.Join(parts, ", "), ": "))
	}
	placed := func(n int, placement string) string { return fmt.Sprint(n, " ", placement) }
	line("closure", placed, s.Closures, "inlined", "frame", "borrowed", "heap")
	line("generator expression", placed, s.GeneratorExpressions, "fused", "heap")
	line("capture", func(n int, mode string) string { return fmt.Sprint(n, " by ", mode) }, s.Captures, "value", "reference")
	line("state machine", count, s.Generators, "generator", "coroutine", "async generator")

	ranked := causes
	slices.SortStableFunc(ranked[:], func(a, b struct{ key, words string }) int { return cmp.Compare(s.Escapes[b.key], s.Escapes[a.key]) })
	if len(s.Escapes) > 0 {
		out.WriteString("\nOn the heap because it is:\n")
	}
	for _, cause := range ranked[:len(s.Escapes)] {
		fmt.Fprintf(&out, "%7d  %s\n", s.Escapes[cause.key], cause.words)
	}
	list := func(heading string, mentions []Mention) {
		if len(mentions) > 0 {
			out.WriteString("\n" + heading + ":\n")
		}
		for _, m := range mentions {
			fmt.Fprintf(&out, "%s:%d:%d: %s, %d bytes\n", m.File, m.Line, m.Column, m.Qualname, m.Bytes)
		}
	}
	list(fmt.Sprintf("Allocated in a loop (%d of %d)", len(s.InLoops), s.MadeInLoops), s.InLoops)
	list("The largest state machines", s.Largest)
	return out.String()
}
