package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/explain"
)

// notes says what the optimiser decided about the code that is traced. Other code has no notes.
type notes struct {
	functions map[*bytecode.Code]*decided
}

// decided is one function of the optimised plan. Its methods accept nil.
type decided struct {
	*plan.Function
	explained *explain.Function // nil unless it is a def, lambda or generator expression
}

const copied = "copied"

// newNotes pairs the functions of two plans of one source, which list them in the same order.
func newNotes(plain, optimised *plan.Plan) *notes {
	type key struct {
		explain.Position
		qualname string
	}
	explained, source := map[key]*explain.Function{}, explain.NewSource(optimised.Tree.Source)
	for _, f := range explain.New(optimised).Functions {
		explained[key{f.Position, f.Qualname}] = f
	}
	n := &notes{functions: map[*bytecode.Code]*decided{}}
	for i, f := range optimised.Functions {
		d := &decided{Function: f}
		if n.functions[plain.Functions[i].Code] = d; f.Site.Node != nil {
			d.explained = explained[key{source.Position(f.Site.Node.Pos()), f.Scope.Qualname}]
		}
	}
	return n
}

func (d *decided) closure() *Note {
	if d == nil || d.explained == nil {
		return nil
	}
	return &Note{d.explained.Placement, d.explained.Verdict(), d.explained.Reason()}
}

func (d *decided) generator() *Note {
	if d == nil || d.explained == nil || d.explained.Generator == nil || d.explained.Kind == "genexpr" {
		return d.closure()
	}
	g := d.explained.Generator
	fullest := g.Keeps[0]
	for _, state := range g.Keeps {
		if len(state.Values) >= len(fullest.Values) {
			fullest = state
		}
	}
	return &Note{
		Tag:     count(g.Slots, "slot"),
		Verdict: fmt.Sprintf("%s has %s and %s: %d bytes", d.Scope.Name, count(g.States, "state"), count(g.Slots, "slot"), g.Bytes),
		Reason:  fmt.Sprintf("its fullest state, at line %d, keeps %s", fullest.Line, clip(cmp.Or(strings.Join(fullest.Values, ", "), "nothing"))),
	}
}

// releases reports whether the optimised generator lets go of a variable in the state at that place.
func (d *decided) releases(state int32, at bytecode.Origin, name string) bool {
	if d == nil || len(d.States) == 0 || d.Placement == plan.Fused {
		return false
	}
	if state == 0 {
		return !slices.Contains(d.States[0].Keeps, name)
	}
	// Inlining and finally clauses change how states are numbered, but not where they are.
	found := false
	for _, s := range d.States[1:] {
		if s.At.Line == at.Line && s.At.Col == at.Col {
			if found = true; slices.Contains(s.Keeps, name) {
				return false
			}
		}
	}
	return found
}

func (n *notes) capture(code *bytecode.Code, i int) *Note {
	if d := n.functions[code]; d != nil && i < len(d.Captures) {
		return cellNote(d.Captures[i])
	}
	return nil
}

// local returns the note on a variable's cell. Comprehensions may repeat a name: the line tells which.
func (n *notes) local(code *bytecode.Code, name string, line int) (note *Note) {
	if d := n.functions[code]; d != nil {
		for _, v := range d.Variables {
			if at := v.Scope.Node.Pos(); v.Name == name && len(v.Capturers) > 0 && (v.Scope == d.Scope || int(at.Line) <= line && line <= int(at.EndLine)) {
				note = cellNote(v)
			}
		}
	}
	return note
}

func cellNote(v *plan.Variable) *Note {
	if v.ByValue {
		return &Note{copied, v.Name + " is copied, with no cell", v.Name + " never changes once captured"}
	}
	note := &Note{Tag: "shared", Verdict: v.Name + " is shared through a cell"}
	if v.Storage != plan.Cell {
		note.Tag, note.Verdict = "no cell", v.Name+" is shared in the frame of "+v.Owner.Scope.Name+", with no cell"
	} else if v.Host != nil {
		note.Verdict += " inside " + v.Host.Scope.Name
	}
	if v.Why != nil {
		note.Reason = v.Why.Text
	}
	return note
}
