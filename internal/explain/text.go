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

// A Decision is one verdict, with what Detail can add below it.
type Decision struct {
	Position
	Verdict  string
	Because  []string
	Layout   string
	Variable *plan.Variable // if it is about a capture or a cell
}

// Decisions returns all that was decided about f, starting with its placement.
func (f *Function) Decisions() []Decision {
	return slices.Concat([]Decision{f.placement()}, f.captures(), f.parameters(), f.cells(), f.calls(), f.states(), f.closings(), f.promises())
}

// Text gives one "file:line:column: verdict" line for each decision, in source order. It covers the
// functions given; or else all, leaving out the placement of those that are made just once.
// It is empty if there is nothing to say.
func (r *Report) Text(detail Detail, functions ...*Function) string {
	chosen := len(functions) > 0
	if !chosen {
		functions = r.Functions
	}
	var decisions []Decision
	for _, f := range functions {
		all := f.Decisions()
		if !chosen && f.IsPlain() {
			all = all[1:]
		}
		decisions = append(decisions, all...)
	}
	slices.SortStableFunc(decisions, func(a, b Decision) int { return a.Compare(b.Position) })
	var out strings.Builder
	for _, d := range decisions {
		fmt.Fprintf(&out, "%s:%d:%d: %s\n", r.File, d.Line, d.Column, d.Verdict)
		if detail.Why {
			for _, reason := range d.Because {
				out.WriteString("    " + reason + "\n")
			}
		}
		if detail.Layout {
			for line := range strings.Lines(d.Layout) {
				out.WriteString("    " + line)
			}
		}
	}
	return out.String()
}

// IsPlain reports whether f is an ordinary function or method of the module.
func (f *Function) IsPlain() bool {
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

func (f *Function) placement() Decision {
	d := Decision{Position: f.Position, Verdict: f.Verdict(), Because: because("because", f.Why), Layout: f.closureLayout()}
	if f.Kind == "genexpr" {
		return d
	}
	d.Because = append(d.Because, because("not inlined because", f.NotInlined)...)
	if len(f.Calls) == 0 && f.plan.Placement != plan.Inlined {
		d.Verdict += "; its calls are indirect"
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

func (f *Function) captures() (decisions []Decision) {
	for i, c := range f.Captures {
		v := f.plan.Captures[i]
		d := Decision{Position: f.Position, Because: because("because", c.Why), Variable: v}
		how := "a copy, with no cell"
		switch c.Storage {
		case "":
			d.Because = []string{"because " + c.Name + " already has its value, and nothing can change it afterwards"}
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
		d.Verdict = fmt.Sprintf("%s captures %s by %s: %s", f.name(), c.Name, c.Mode, how)
		decisions = append(decisions, d)
	}
	if f.plan.Copied {
		verdict := "by_value copies " + f.name() + ": 1 more allocation, and a new cell for each capture by reference"
		decisions = append(decisions, Decision{Position: f.Position, Verdict: verdict})
	}
	return decisions
}

func (f *Function) parameters() (decisions []Decision) {
	for _, name := range f.Borrows {
		decisions = append(decisions, Decision{
			Position: f.Position, Verdict: fmt.Sprintf("%s borrows %s: a closure passed to it can stay off the heap", f.name(), name),
			Because: []string{"because " + name + " is only called, or lent to others that only call it"},
		})
	}
	if f.Forwards {
		decisions = append(decisions, Decision{
			Position: f.Position, Verdict: f.name() + " forwards its extra arguments: no tuple or dict is built",
			Because: []string{"because they are only passed on to calls"},
		})
	}
	return decisions
}

func (f *Function) cells() (decisions []Decision) {
	for _, c := range f.Cells {
		each := "call of " + f.name()
		if c.variable.Scope.Kind == scope.Comprehension {
			each = "run of the comprehension"
		}
		verdict := fmt.Sprintf("%s moves to a cell: 1 allocation, %d bytes, for each %s", c.Name, object.CellSize, each)
		decisions = append(decisions, Decision{Position: c.Position, Verdict: verdict, Because: because("because", c.Why), Variable: c.variable})
	}
	return decisions
}

func (f *Function) calls() (decisions []Decision) {
	for _, call := range f.Calls {
		d := Decision{Position: call.Position, Because: because("because", call.Why)}
		d.Verdict = fmt.Sprintf("the call of %s is %s", f.plan.Holder.Name, call.Kind)
		if call.Kind == plan.Direct.String() {
			d.Because = []string{"because the callee is known, and the arguments fit it exactly"}
		}
		decisions = append(decisions, d)
	}
	return decisions
}

func (f *Function) states() []Decision {
	g := f.Generator
	if g == nil {
		return nil
	}
	article := "a"
	if strings.HasPrefix(g.Kind, "a") {
		article = "an"
	}
	whole := Decision{Position: f.Position, Layout: f.generatorLayout(), Verdict: fmt.Sprintf("%s makes %s %s with %s and %s: 1 allocation, %d bytes",
		f.name(), article, g.Kind, count(g.States, "state"), count(g.Slots, "slot"), g.Bytes)}
	whole.Because = []string{
		"because its states are the start, " + count(g.States-2, "place") + " where it can pause, and the end",
		"and no state needs more than " + count(g.Slots, "value"),
	}
	if f.plan.KeepsLocals {
		whole.Because = append(whole.Because, "and it keeps every variable, since its code may look them up by name")
	}
	decisions := []Decision{whole}
	for i, state := range g.Keeps {
		when := "paused here"
		if i == 0 {
			when = "not started"
		}
		verdict := fmt.Sprintf("%s, %s (state %d), keeps %s", f.name(), when, i, cmp.Or(strings.Join(state.Values, ", "), "nothing"))
		decisions = append(decisions, Decision{Position: state.Position, Verdict: verdict})
	}
	return decisions
}

func (f *Function) closings() (decisions []Decision) {
	g := f.Generator
	if g == nil || !g.CleansUp {
		return nil
	}
	if len(g.Closed) == 0 {
		return []Decision{{
			Position: f.Position, Verdict: f.name() + " has clean-up: a dropped one is closed by its last owner, or by a collection if it was stored",
			Because: []string{"because it can pause inside a try or a with", "and this file has no plain call of it to follow"},
		}}
	}
	for _, c := range g.Closed {
		verdict := "is closed "
		if c.By == byCollection {
			verdict = "is left to a collection: "
		} else if g.Kind != "generator" {
			verdict = "is closed, in a task, "
		}
		decisions = append(decisions, Decision{Position: c.Position, Verdict: "this " + f.name() + ", if unfinished, " + verdict + c.Text, Because: because("because", c.Why)})
	}
	return decisions
}

func (f *Function) promises() (decisions []Decision) {
	for _, broken := range f.Broken {
		decisions = append(decisions, Decision{Position: broken.Position, Verdict: "error: " + broken.Text})
	}
	return decisions
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
