package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/object"
)

// Detail chooses what Text adds to the verdicts.
type Detail struct {
	Why    bool // the reasons
	Layout bool // the structs
}

// A decision is one verdict, with what Detail can add below it.
type decision struct {
	Position
	verdict string
	because []string
	layout  string
}

// Text gives one "file:line:column: verdict" line for each decision, in source order. It covers the
// functions given; or else all, leaving out the placement of those that are made just once.
func (r *Report) Text(detail Detail, functions ...*Function) string {
	chosen := len(functions) > 0
	if !chosen {
		functions = r.Functions
	}
	var decisions []decision
	for _, f := range functions {
		if chosen || !f.isPlain() {
			decisions = append(decisions, f.placement())
		}
		decisions = append(decisions, slices.Concat(f.captures(), f.parameters(), f.cells(), f.calls(), f.states(), f.closings(), f.promises())...)
	}
	if len(decisions) == 0 {
		return r.File + ": no closures or generators\n"
	}
	slices.SortStableFunc(decisions, func(a, b decision) int { return a.Compare(b.Position) })
	var out strings.Builder
	for _, d := range decisions {
		fmt.Fprintf(&out, "%s:%d:%d: %s\n", r.File, d.Line, d.Column, d.verdict)
		if detail.Why {
			for _, reason := range d.because {
				out.WriteString("    " + reason + "\n")
			}
		}
		if detail.Layout {
			for line := range strings.Lines(d.layout) {
				out.WriteString("    " + line)
			}
		}
	}
	return out.String()
}

// isPlain reports whether f is an ordinary function or method of the module.
func (f *Function) isPlain() bool {
	if f.Kind != "def" || len(f.Captures) > 0 {
		return false
	}
	for g := f.plan; g.Maker != nil; g = g.Maker {
		if g.Site.Loop != nil || g.Maker.Arguments() != nil {
			return false
		}
	}
	return true
}

func (f *Function) name() string { return f.plan.Scope.Name }

// Verdict says in one clause where the function lives and what making it costs.
func (f *Function) Verdict() string {
	p, cost := f.plan, count(f.Allocations, "allocation")
	if p.Scope.TypeParams != nil {
		cost += " besides its type parameters"
	}
	if len(p.Extras) > 0 {
		cost += " (" + strings.Join(f.allocated(), ", ") + ")"
	}
	switch p.Placement {
	case plan.Inlined:
		return fmt.Sprintf("%s is inlined: %s, and its body replaces each call", f.name(), cost)
	case plan.Fused:
		return fmt.Sprintf("%s is fused into %s: %s, it runs as a plain loop", f.name(), p.Consumer, cost)
	case plan.Frame:
		return fmt.Sprintf("%s stays in the frame of %s: %s", f.name(), p.Maker.Scope.Name, cost)
	case plan.Borrowed:
		return fmt.Sprintf("%s is borrowed: %s, unless a callee keeps it after all", f.name(), cost)
	}
	verdict := fmt.Sprintf("%s is on the heap: %s", f.name(), cost)
	if f.Allocations == 1 {
		verdict += fmt.Sprintf(", %d bytes", f.Bytes)
	}
	if p.Hosts != nil {
		verdict += ", with the cell of " + p.Hosts.Name + " inside"
	}
	return verdict
}

func (f *Function) allocated() []string {
	if f.plan.Placement == plan.Heap {
		return append([]string{"the function"}, f.plan.Extras...)
	}
	return f.plan.Extras
}

// Reason says in one clause why the function lives where it does.
func (f *Function) Reason() string {
	texts := make([]string, len(f.Why))
	for i, step := range f.Why {
		texts[i] = step.Text
	}
	return strings.Join(texts, ", and ")
}

func (f *Function) placement() decision {
	d := decision{f.Position, f.Verdict(), because("because", f.Why), f.closureLayout()}
	if f.Kind == "genexpr" {
		d.because = append(d.because, because("not fused because", f.NotInlined)...)
		return d
	}
	d.because = append(d.because, because("not inlined because", f.NotInlined)...)
	if len(f.Calls) == 0 && f.plan.Placement != plan.Inlined {
		d.verdict += "; its calls are indirect"
	}
	return d
}

func because(opening string, steps []Step) (lines []string) {
	for _, step := range steps {
		lines = append(lines, fmt.Sprintf("%s %s (line %d)", opening, step.Text, step.Line))
		opening = "and"
	}
	return lines
}

func (f *Function) captures() (decisions []decision) {
	for i, c := range f.Captures {
		d := decision{Position: f.Position, because: because("because", c.Why)}
		how := "a copy, with no cell"
		switch v := f.plan.Captures[i]; c.Storage {
		case "":
			d.because = []string{"because " + c.Name + " already has its value, and nothing can change it afterwards"}
			if f.Bytes == 0 {
				how = "read where it is, with no cell"
			}
		case "register":
			how = "shared in the frame of " + v.Owner.Scope.Name + ", with no cell"
		case "embedded":
			how = "shared through a cell inside " + v.Host.Scope.Name
		default:
			how = "shared through a cell"
		}
		d.verdict = fmt.Sprintf("%s captures %s by %s: %s", f.name(), c.Name, c.Mode, how)
		decisions = append(decisions, d)
	}
	if f.plan.Copied {
		verdict := "by_value copies " + f.name() + ": 1 more allocation, and a new cell for each capture by reference"
		decisions = append(decisions, decision{Position: f.Position, verdict: verdict})
	}
	return decisions
}

func (f *Function) parameters() (decisions []decision) {
	for _, name := range f.Borrows {
		decisions = append(decisions, decision{
			Position: f.Position, verdict: fmt.Sprintf("%s borrows %s: a closure passed to it can stay off the heap", f.name(), name),
			because: []string{"because " + name + " is only called, or lent to others that only call it"},
		})
	}
	if f.Forwards {
		decisions = append(decisions, decision{
			Position: f.Position, verdict: f.name() + " forwards its extra arguments: no tuple or dict is built",
			because: []string{"because they are only passed on to calls"},
		})
	}
	return decisions
}

func (f *Function) cells() (decisions []decision) {
	for _, c := range f.Cells {
		each := "call of " + f.name()
		if c.variable.Scope.Kind == scope.Comprehension {
			each = "run of the comprehension"
		}
		verdict := fmt.Sprintf("%s moves to a cell: 1 allocation, %d bytes, for each %s", c.Name, object.CellSize, each)
		decisions = append(decisions, decision{Position: c.Position, verdict: verdict, because: because("because", c.Why)})
	}
	return decisions
}

func (f *Function) calls() (decisions []decision) {
	for _, call := range f.Calls {
		d := decision{Position: call.Position, because: because("because", call.Why)}
		d.verdict = fmt.Sprintf("the call of %s is %s", f.plan.Holder.Name, call.Kind)
		if call.Kind == plan.Direct.String() {
			d.because = []string{"because the callee is known, and the arguments fit it exactly"}
		}
		decisions = append(decisions, d)
	}
	return decisions
}

func (f *Function) states() []decision {
	g := f.Generator
	if g == nil {
		return nil
	}
	article := "a"
	if strings.HasPrefix(g.Kind, "a") {
		article = "an"
	}
	whole := decision{Position: f.Position, layout: f.generatorLayout(), verdict: fmt.Sprintf("%s makes %s %s with %s and %s: 1 allocation, %d bytes",
		f.name(), article, g.Kind, count(g.States, "state"), count(g.Slots, "slot"), g.Bytes)}
	whole.because = []string{
		"because its states are the start, " + count(g.States-2, "place") + " where it can pause, and the end",
		"and no state needs more than " + count(g.Slots, "value"),
	}
	if f.plan.KeepsLocals {
		whole.because = append(whole.because, "and it keeps every variable, since its code may look them up by name")
	}
	decisions := []decision{whole}
	for i, state := range g.Keeps {
		when := "paused here"
		if i == 0 {
			when = "not started"
		}
		verdict := fmt.Sprintf("%s, %s (state %d), keeps %s", f.name(), when, i, cmp.Or(strings.Join(state.Values, ", "), "nothing"))
		decisions = append(decisions, decision{Position: state.Position, verdict: verdict})
	}
	return decisions
}

func (f *Function) closings() (decisions []decision) {
	g := f.Generator
	if g == nil || !g.CleansUp {
		return nil
	}
	if len(g.Closed) == 0 {
		return []decision{{
			Position: f.Position, verdict: f.name() + " has clean-up: a dropped one is closed by its last owner, or by a collection if it was stored",
			because: []string{"because it can pause inside a try or a with", "and this file has no plain call of it to follow"},
		}}
	}
	for _, c := range g.Closed {
		verdict := "is closed "
		if c.By == byCollection {
			verdict = "is left to a collection: "
		} else if g.Kind != "generator" {
			verdict = "is closed, in a task, "
		}
		decisions = append(decisions, decision{Position: c.Position, verdict: "this " + f.name() + ", if unfinished, " + verdict + c.Text, because: because("because", c.Why)})
	}
	return decisions
}

func (f *Function) promises() (decisions []decision) {
	for _, broken := range f.Broken {
		decisions = append(decisions, decision{Position: broken.Position, verdict: "error: " + broken.Text})
	}
	return decisions
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
