package explain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/jit"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/syntax"
)

// A Run is what the machine-code tier did with one file.
type Run struct {
	Available bool    `json:"available"` // machine code could be made
	Events    []Event `json:"events"`    // in source order
	Elsewhere int     `json:"elsewhere"` // how many loops and functions of other files were compiled
}

// An Event is one thing that the tier did at one place.
type Event struct {
	Position
	Kind  string `json:"kind"` // "compiled", "refused", "inlined", "unallocated", "deoptimised" or "discarded"
	Text  string `json:"text"`
	Times int    `json:"times"`
}

var eventOrder = []string{"compiled", "refused", "inlined", "unallocated", "deoptimised", "discarded"}

// A Recorder is the vm.TierObserver that makes a Run.
type Recorder struct {
	file   *bytecode.File
	source Source
	events map[Event]int // without Times
	// gains has what the last unit of each entry saved. An earlier one may not have covered every path.
	gains map[entry][]Event
	// refusals has the entries that stay with the interpreter. They are of no interest in code that is inlined somewhere.
	refusals map[entry]Event
	inlined  map[*bytecode.Code]bool
	live     map[*jit.Unit]struct{}
	rebound  string // the name that the next unit is discarded for
}

type entry struct {
	code *bytecode.Code
	pc   int
}

// NewRecorder makes a Recorder for the code of one file.
func NewRecorder(file *bytecode.File) *Recorder {
	return &Recorder{
		file: file, source: NewSource(file.Text), events: map[Event]int{}, gains: map[entry][]Event{},
		refusals: map[entry]Event{}, inlined: map[*bytecode.Code]bool{}, live: map[*jit.Unit]struct{}{},
	}
}

// Compiled records a new unit.
func (r *Recorder) Compiled(u *jit.Unit) {
	r.live[u] = struct{}{}
	r.count(u.Request, "compiled", "is compiled to machine code")
	delete(r.refusals, entry{u.Function.Code, u.PC})
	var gains []Event
	within, matters := strings.Replace(u.Function.Code.Qualname, "<module>", "the top level", 1), repeated(u.Request)
	if u.Function.Code.File != r.file {
		within += " (" + u.Function.Code.File.Name + ")"
	}
	for _, f := range u.Inlined {
		r.inlined[f.Code] = true
		if call := (jit.Source{Frame: f.Parent, PC: f.CallPC}); f.Parent.Code.File == r.file && matters(call) {
			format := "the call of %s is inlined into %s"
			if f.To.Kind&jit.Resumed != 0 {
				format = "the generator %s is inlined into %s"
			}
			gains = append(gains, r.event(call, "inlined", fmt.Sprintf(format, f.Code.Qualname, within)))
		}
	}
	for _, made := range u.Unallocated {
		if at, ok := r.inFile(made.Source); ok && matters(at) {
			e := r.event(at, "unallocated", r.object(made)+" is never allocated in the machine code of "+within)
			if code := at.Frame.Code; at == made.Source && made.Kind == object.KindFunction {
				e.Position = r.position(r.start(code.Closures[code.Instrs[at.PC].B].Code))
			} else if at == made.Source && made.Kind == object.KindGenerator {
				e.Position = r.position(r.start(code))
			}
			gains = append(gains, e)
		}
	}
	r.gains[entry{u.Function.Code, u.PC}] = gains
}

// repeated returns a test for the parts of a unit that are worth reporting. A loop's unit goes on past the loop, where
// it has seen nothing run and will probably soon be left.
func repeated(request jit.Request) func(jit.Source) bool {
	code := request.Function.Code
	inLoop := make([]bool, len(code.Instrs))
	for pc := range code.Instrs {
		for next := range code.Successors(pc) {
			for i := next; i <= pc; i++ {
				inLoop[i] = true
			}
		}
	}
	return func(at jit.Source) bool {
		for at.Frame.Parent != nil {
			at = jit.Source{Frame: at.Frame.Parent, PC: at.Frame.CallPC}
		}
		return inLoop[at.PC] || !isLoop(request)
	}
}

func isLoop(request jit.Request) bool {
	op := request.Function.Code.Instrs[request.PC].Op
	return op == bytecode.Loop || op == bytecode.ForNext
}

// Refused records that something hot stays with the interpreter.
func (r *Recorder) Refused(request jit.Request, why error) {
	if errors.Is(why, jit.ErrFault) {
		why = jit.ErrFault // without Go's stack
	}
	if code := request.Function.Code; code.File == r.file {
		r.refusals[entry{code, request.PC}] = r.atEntry(request, "refused", "is left to the interpreter: "+why.Error())
	}
}

// Rebound notes why the next unit is discarded.
func (r *Recorder) Rebound(name string) { r.rebound = name }

// Discarded records the end of a unit.
func (r *Recorder) Discarded(u *jit.Unit, taken []*jit.Exit, blamed bool) {
	why := "an object that it relied on has changed or gone"
	if blamed {
		why = "it was left too often"
	} else if r.rebound != "" {
		why = "it relied on " + r.rebound + ", which has changed"
	}
	r.count(u.Request, "discarded", "loses its machine code: "+why)
	r.addExits(taken)
	delete(r.live, u)
	r.rebound = ""
}

// Finish returns all that was recorded. available says whether the tier was on.
func (r *Recorder) Finish(available bool) *Run {
	for u := range r.live {
		r.addExits(u.TakenExits())
	}
	clear(r.live)
	run := &Run{Available: available, Events: []Event{}}
	for at, gains := range r.gains {
		if at.code.File != r.file {
			run.Elsewhere++
		}
		for _, e := range gains {
			r.events[e] = 1
		}
	}
	for at, e := range r.refusals {
		if !r.inlined[at.code] {
			r.events[e] = 1
		}
	}
	for e, times := range r.events {
		e.Times = times
		run.Events = append(run.Events, e)
	}
	slices.SortFunc(run.Events, func(a, b Event) int {
		return cmp.Or(a.Compare(b.Position), slices.Index(eventOrder, a.Kind)-slices.Index(eventOrder, b.Kind), strings.Compare(a.Text, b.Text))
	})
	return run
}

func (r *Recorder) addExits(taken []*jit.Exit) {
	for _, exit := range taken {
		if at, ok := r.inFile(exit.Source); ok {
			r.events[r.event(at, "deoptimised", "back to the interpreter: "+r.cause(exit))] += exit.Taken
		}
	}
}

func (r *Recorder) count(request jit.Request, kind, what string) {
	if request.Function.Code.File == r.file {
		r.events[r.atEntry(request, kind, what)]++
	}
}

func (r *Recorder) atEntry(request jit.Request, kind, what string) Event {
	at := request.Function.Code.Origins[request.PC]
	if request.PC == 0 && !isLoop(request) {
		at = r.start(request.Function.Code)
	}
	return Event{Position: r.position(at), Kind: kind, Text: Entry(request) + " " + what}
}

func (r *Recorder) event(at jit.Source, kind, text string) Event {
	return Event{Position: r.position(at.Frame.Code.Origins[at.PC]), Kind: kind, Text: text}
}

func (r *Recorder) position(o bytecode.Origin) Position {
	return r.source.Position(syntax.Span{Line: o.Line, Col: o.Col})
}

// inFile returns at, or else the innermost call in the file by which it was inlined.
func (r *Recorder) inFile(at jit.Source) (jit.Source, bool) {
	for at.Frame != nil && at.Frame.Code.File != r.file {
		at = jit.Source{Frame: at.Frame.Parent, PC: at.Frame.CallPC}
	}
	return at, at.Frame != nil
}

// Entry names the place at which a unit is entered, such as "the loop at line 7".
func Entry(request jit.Request) string {
	code, line := request.Function.Code, request.Function.Code.Origins[request.PC].Line
	switch {
	case isLoop(request):
		return fmt.Sprintf("the loop at line %d", line)
	case request.PC == 0:
		return code.Qualname
	case request.HandsOver:
		return fmt.Sprintf("the handler at line %d", line)
	case code.Instrs[request.PC-1].Op == bytecode.Start:
		return "the start of " + code.Qualname
	}
	return fmt.Sprintf("%s after its pause at line %d", code.Qualname, code.Origins[request.PC-1].Line)
}

// start returns where the first line of a function begins.
func (r *Recorder) start(code *bytecode.Code) bytecode.Origin {
	line := r.source.Line(code.FirstLine)
	return bytecode.Origin{Line: int32(code.FirstLine), Col: int32(len(line) - len(strings.TrimLeft(line, " \t")))}
}

var objectNames = map[object.Kind]string{
	object.KindInstance: "the instance", object.KindTuple: "the tuple", object.KindList: "the list", object.KindBoundMethod: "the bound method",
}

// object names what an instruction makes.
func (r *Recorder) object(made jit.Unallocated) string {
	code := made.Frame.Code
	switch in := code.Instrs[made.PC]; made.Kind {
	case object.KindFunction:
		return "the closure " + code.Closures[in.B].Code.Name
	case object.KindGenerator:
		return "the generator " + code.Qualname
	case object.KindCell:
		if variable := code.LocalAt(in.A, made.PC+1); variable != nil {
			return "the cell of " + variable.Name
		}
		return "a cell of " + code.Qualname
	}
	return cmp.Or(objectNames[made.Kind], "the object") + " made " + r.quote(made.Source, "by ", "here")
}

// quote gives the source of an instruction after a word, or else if it is long, what stands for both.
func (r *Recorder) quote(at jit.Source, word, otherwise string) string {
	const longest = 40
	code := at.Frame.Code
	if code.File != r.file {
		return "in " + code.Qualname
	}
	o := code.Origins[at.PC]
	line := r.source.Line(int(o.Line))
	if o.EndLine != o.Line || o.Col >= o.EndCol || o.EndCol-o.Col > longest || int(o.EndCol) > len(line) {
		return otherwise
	}
	return word + "`" + line[o.Col:o.EndCol] + "`"
}

// cause says why an exit was taken. The tier records the instruction, but not which of its checks failed.
func (r *Recorder) cause(exit *jit.Exit) string {
	where := r.quote(exit.Source, "in ", "here")
	switch exit.Cause {
	case jit.Unreached:
		return r.quote(exit.Source, "", "this code") + " had not run before it was compiled"
	case jit.FrameSeen:
		return "the frame of an inlined function was needed " + where
	}
	guess := "a value was not of the kind seen so far"
	switch exit.Frame.Code.Instrs[exit.PC].Op {
	case bytecode.Binary, bytecode.InPlace, bytecode.Unary, bytecode.SumStep:
		guess = "an operand had a new type, or the result was an error or too big for 64 bits"
	case bytecode.Compare, bytecode.JumpIfCompare, bytecode.JumpIfTrue, bytecode.JumpIfFalse:
		guess = "a value of a new type was tested"
	case bytecode.LoadAttr, bytecode.StoreAttr, bytecode.LoadMethod:
		guess = "the object had a new class or other attributes"
	case bytecode.LoadItem, bytecode.StoreItem, bytecode.LoadSlice, bytecode.DictSet:
		guess = "the container or the index had a new type, or there was no such item"
	case bytecode.Call, bytecode.CallMethod, bytecode.CallForward:
		guess = "something else was called, or with other kinds of argument"
	case bytecode.GetIter, bytecode.ForNext:
		guess = "the loop was over something of a new kind"
	case bytecode.Unpack:
		guess = "what was unpacked had a new type or length"
	case bytecode.Return, bytecode.Yield, bytecode.Start:
		guess = "the result went to a new kind of caller, or clean-up was due"
	}
	return where + ", " + guess
}

// Text gives one "file:line:column: event" line for each event.
func (r *Run) Text(file string) string {
	var out strings.Builder
	for _, e := range r.Events {
		fmt.Fprintf(&out, "%s:%d:%d: %s", file, e.Line, e.Column, e.Text)
		if e.Times > 1 {
			fmt.Fprintf(&out, " (%d times)", e.Times)
		}
		out.WriteByte('\n')
	}
	if !r.Available {
		out.WriteString(file + ": machine code is off, or this system does not run it\n")
	} else if len(r.Events) == 0 {
		out.WriteString(file + ": nothing became machine code: that takes many thousands of turns or calls, and no threads\n")
	}
	if r.Elsewhere > 0 {
		fmt.Fprintf(&out, "%s: %s in other files became machine code\n", file, count(r.Elsewhere, "place"))
	}
	return out.String()
}
