// Package explain reports what the compiler decided about each closure and generator, and why.
//
// Invariant: it decides nothing. Every verdict and reason is a record of the plan.Plan that code
// generation followed, and every size is that of the VM's own structs. The exception is closing.go.
// machine.go adds what the machine-code tier reported while the file ran.
//
//	report := explain.New(p)                     // p from compile.Analyze
//	f := report.Find("counter.<locals>.bump", 3)
//	f.Verdict()                                  // "bump is on the heap: 1 allocation, ..."
//	report.Text(explain.Detail{Why: true}, f)    // all about f
//
// A Report is also the format of `coil explain --json`, so its fields keep their names and meanings.
package explain

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/compile/plan"
	"github.com/coil/coil/internal/compile/scope"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/syntax"
)

// A Report covers one file.
type Report struct {
	File      string      `json:"file"`
	Functions []*Function `json:"functions"`     // in source order
	Run       *Run        `json:"run,omitempty"` // if the file was run
}

// A Function is a def, a lambda or a generator expression.
type Function struct {
	Qualname string `json:"qualname"`
	Kind     string `json:"kind"` // "def", "lambda" or "genexpr"
	Position
	Placement   string `json:"placement"`
	Allocations int    `json:"allocations"` // each time its definition runs
	Bytes       int    `json:"bytes"`       // of the closure, with a cell inside it
	Why         []Step `json:"why,omitempty"`
	NotInlined  []Step `json:"not_inlined,omitempty"`

	Captures  []Capture  `json:"captures"`
	Cells     []Cell     `json:"cells,omitempty"`
	Calls     []Call     `json:"calls,omitempty"`
	Borrows   []string   `json:"borrows,omitempty"`
	Forwards  bool       `json:"forwards,omitempty"`
	Generator *Generator `json:"generator,omitempty"`
	Broken    []Step     `json:"broken_promises,omitempty"`

	plan *plan.Function
}

// A Capture is one variable of an enclosing scope that a function uses.
type Capture struct {
	Name    string `json:"name"`
	Mode    string `json:"mode"`              // "value" or "reference"
	Storage string `json:"storage,omitempty"` // of a reference: "register", "cell" or "embedded"
	Why     []Step `json:"why,omitempty"`
}

// A Cell is one of a function's own variables that costs it an allocation.
type Cell struct {
	Name string `json:"name"`
	Position
	Why []Step `json:"why"`

	variable *plan.Variable
}

// A Call is one call of a closure by the name that its maker gave it.
type Call struct {
	Position
	Kind string `json:"kind"` // "inlined", "direct" or "indirect"
	Why  []Step `json:"why,omitempty"`
}

// A Generator is the state machine of a generator, coroutine or async generator.
type Generator struct {
	Kind   string `json:"kind"`
	States int    `json:"states"` // start, each suspension, finished
	Slots  int    `json:"slots"`
	Bytes  int    `json:"bytes"`
	// Saved is how many more bytes it would take if every value that it ever keeps had its own slot.
	Saved int `json:"bytes_saved"`
	// Keeps has every state but the last, in which nothing is kept.
	Keeps []State `json:"keeps"`
	// CleansUp says that a generator can pause inside a try or a with. Closed then covers its calls in this file.
	CleansUp bool      `json:"cleans_up,omitempty"`
	Closed   []Closing `json:"closed,omitempty"`
}

// A State is the start of a generator or one of its suspensions.
type State struct {
	Position
	Values []string `json:"values"` // by slot
}

// Analyze compiles the contents of a file, in any encoding, and returns the compiler's records.
func Analyze(name, source string) (*plan.Plan, error) {
	text, err := syntax.Decode(name, source)
	if err != nil {
		return nil, err
	}
	return compile.Analyze(name, text, compile.Options{})
}

// New reports on a Plan from compile.Analyze.
func New(p *plan.Plan) *Report {
	r, source := &Report{File: p.Tree.Filename, Functions: []*Function{}}, NewSource(p.Tree.Source)
	broken := map[*plan.Function][]Step{}
	for _, b := range p.Broken {
		broken[b.Function] = append(broken[b.Function], Step{source.Position(b.At), b.Message})
	}
	follower := sync.OnceValue(func() *follower { return newFollower(p, source) })
	for _, f := range p.Functions {
		if f.Arguments() != nil || f.Scope.Kind == scope.GeneratorExp {
			described := describe(f, source)
			described.Broken = broken[f]
			if g := described.Generator; g != nil && f.Scope.Kind == scope.Function && f.Scope.Generator && f.Handles && f.Code.CleansUp() {
				g.CleansUp, g.Closed = true, follower().closings(f)
			}
			r.Functions = append(r.Functions, described)
		}
	}
	slices.SortStableFunc(r.Functions, func(a, b *Function) int { return a.Compare(b.Position) })
	return r
}

// Find returns the function with that qualified name that starts nearest after line, or nil if none
// has the name. The line may be that of the def, or of its first decorator as Code.FirstLine is.
func (r *Report) Find(qualname string, line int) (found *Function) {
	for _, f := range r.Functions {
		if f.Qualname == qualname {
			if found = f; f.Line >= line {
				break
			}
		}
	}
	return found
}

// Select returns the functions that a user means by a name or a line number, and those defined inside them.
// A name is the end of a qualified one, with or without its "<locals>". A line means the functions that
// start on it, or else the innermost around it.
func (r *Report) Select(query string) []*Function {
	chosen := map[*plan.Function]bool{}
	if line, err := strconv.Atoi(query); err == nil {
		var around *plan.Function
		for _, f := range r.Functions {
			if f.Line == line {
				chosen[f.plan] = true
			} else if f.Line < line && line <= int(f.plan.Site.Node.Pos().EndLine) {
				around = f.plan
			}
		}
		if len(chosen) == 0 {
			chosen[around] = true
		}
	}
	plain := strings.NewReplacer("<locals>.", "", "<", "", ">", "")
	for _, f := range r.Functions {
		for g := f.plan; g.Maker != nil; g = g.Maker { // classes too
			if strings.HasSuffix("."+plain.Replace(g.Scope.Qualname), "."+plain.Replace(query)) {
				chosen[g] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(r.Functions), func(f *Function) bool {
		g := f.plan
		for g != nil && !chosen[g] {
			g = g.Maker
		}
		return g == nil
	})
}

// Plan returns the compiler's record of f.
func (f *Function) Plan() *plan.Function { return f.plan }

// Within returns f and the functions defined inside it.
func (r *Report) Within(f *Function) []*Function {
	return slices.DeleteFunc(slices.Clone(r.Functions), func(g *Function) bool { return !g.plan.Inside(f.plan) })
}

func describe(f *plan.Function, source Source) *Function {
	d := &Function{
		Qualname: f.Scope.Qualname, Kind: kind(f), Position: source.Position(f.Site.Node.Pos()),
		Placement: f.Placement.String(), Allocations: f.Allocations(), Bytes: closureBytes(f),
		Why: source.Steps(f.Why), Captures: []Capture{}, Forwards: f.Forwards, plan: f,
	}
	if f.Placement == plan.Frame || f.Scope.Kind == scope.GeneratorExp {
		d.NotInlined = source.Steps(f.NotInline)
	}
	for _, v := range f.Captures {
		d.Captures = append(d.Captures, capture(v, source))
	}
	for i, v := range f.Variables {
		if f.Borrows>>i&1 != 0 {
			d.Borrows = append(d.Borrows, v.Name)
		}
		if v.Storage == plan.Cell && v.Host == nil {
			d.Cells = append(d.Cells, Cell{v.Name, source.Position(declaration(v).Pos()), source.Steps(v.WhyStorage), v})
		}
	}
	for _, call := range f.Calls {
		d.Calls = append(d.Calls, Call{source.Position(call.Node.Span), call.Kind.String(), source.Steps(call.Why)})
	}
	if f.States != nil && f.Placement != plan.Fused {
		d.Generator = generator(f, source)
	}
	return d
}

func kind(f *plan.Function) string {
	switch f.Scope.Kind {
	case scope.Lambda:
		return "lambda"
	case scope.GeneratorExp:
		return "genexpr"
	}
	return "def"
}

func capture(v *plan.Variable, source Source) Capture {
	if v.ByValue {
		return Capture{Name: v.Name, Mode: "value"}
	}
	c := Capture{Name: v.Name, Mode: "reference", Storage: "register", Why: source.Steps(v.Why)}
	if v.Host != nil {
		c.Storage = "embedded"
	} else if v.Storage == plan.Cell {
		c.Storage = "cell"
	}
	return c
}

func closureBytes(f *plan.Function) int {
	if f.Placement == plan.Inlined || f.Placement == plan.Fused {
		return 0
	}
	size := object.FunctionSize + len(f.Captures)*object.ValueSize
	if f.Hosts != nil {
		size += object.CellSize
	}
	return size
}

func generator(f *plan.Function, source Source) *Generator {
	slots := f.Code.Slots
	g := &Generator{Kind: "generator", States: len(f.States) + 1, Slots: slots, Bytes: object.GeneratorSize + slots*object.ValueSize}
	if f.Scope.Coroutine {
		if g.Kind = "coroutine"; f.Scope.Generator {
			g.Kind = "async generator"
		}
	}
	type value struct {
		name     string
		register int32
	}
	values := map[value]bool{}
	for i, state := range f.States {
		at := state.At
		if i == 0 {
			at = f.Site.Node.Pos()
		}
		g.Keeps = append(g.Keeps, State{source.Position(at), append([]string{}, state.Keeps...)})
		for slot, name := range state.Keeps {
			values[value{name, f.Code.Suspensions[i].Live[slot]}] = true
		}
	}
	g.Saved = (len(values) - slots) * object.ValueSize
	return g
}
