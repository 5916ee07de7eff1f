package trace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/explain"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/vm"
)

// Options vary a trace.
type Options struct {
	Dynamic  bool
	MaxSteps int
}

// A Recorder turns the instructions of one script into steps.
type Recorder struct {
	Options
	code    *bytecode.Code
	source  explain.Source
	headers map[*bytecode.Code]int32 // the line of each def, lambda or class
	notes   *notes
	view    View
	vm      *vm.VM
	names   names
	live    map[*bytecode.Code]*bytecode.Live

	// coroutines have run and not finished. An event loop holds them where no arrow would reach.
	coroutines []*object.Generator
	before     map[string]*Box
	steps      int
	cut        error
	ended      bool // the top level has been left
	report     capture
	// dropped has the dead objects whose clean-up has had no step yet.
	dropped      []object.Value
	cleansUpLate bool // clean-up has begun since the top level was left

	// What happened since the last step.
	lookups []Lookup
	output  capture
}

// activation follows a frame from its call or resumption until it returns or suspends.
type activation struct {
	code      *bytecode.Code // nil once it has left
	generator *object.Generator
	pc        int
	announced bool  // its call has had a step
	line      int32 // the line that is running and has had no step, or 0
	turned    bool  // it has jumped back within that line
	raised    *object.Exception
}

// activations are those of one thread.
type activations struct{ byDepth []activation }

func (*activations) Trace(*object.Walker) {}

// errCut stops a script whose trace is full.
var errCut = errors.New("the trace is full")

// New compiles a script for tracing.
func New(name, text string, view View, options Options) (*Recorder, error) {
	plain, err := compile.Analyze(name, text, compile.Options{NoOpt: true})
	if err != nil {
		return nil, err
	}
	r := &Recorder{
		Options: options, code: plain.Functions[0].Code, source: explain.NewSource(plain.Tree.Source),
		view: view, live: map[*bytecode.Code]*bytecode.Live{}, notes: new(notes), headers: map[*bytecode.Code]int32{},
	}
	for _, f := range plain.Functions {
		r.headers[f.Code] = f.Scope.Node.Pos().Line
	}
	if !options.Dynamic { // the optimiser's facts are those of lexical scope
		optimised, err := compile.Analyze(name, text, compile.Options{})
		if err != nil {
			return nil, err
		}
		r.notes = newNotes(plain, optimised)
	}
	return r, nil
}

// Attach takes over the machine's standard output, and returns the code that it must run in __main__.
func (r *Recorder) Attach(machine *vm.VM) *bytecode.Code {
	r.vm, r.names.script = machine, r.code.File
	machine.Monitor = &vm.Monitor{File: r.code.File, Dynamic: r.Dynamic, Observer: r}
	machine.Host.Stdout, machine.Host.NoOpt = &r.output, true
	return r.code
}

// Cut reports whether the Recorder stopped the script.
func (r *Recorder) Cut() bool { return r.cut != nil }

// Stderr returns a writer for the script's standard error, which joins its output until it has ended
// and then is the report of its failure.
func (r *Recorder) Stderr() io.Writer { return stderr{r} }

type stderr struct{ *Recorder }

func (s stderr) Write(b []byte) (int, error) {
	if s.ended {
		return s.report.Write(b)
	}
	return s.output.Write(b)
}

// Ending says how the trace ended, given the error that ended the script, if any.
func (r *Recorder) Ending(failure error) Ending {
	steps := count(r.steps, "step")
	ending := Ending{Kind: "finished", Says: "The script finished after " + steps + ".", Output: r.output.take()}
	if r.Cut() {
		ending.Kind, ending.Says = "cut", fmt.Sprintf("The trace is cut after %s: %v.", steps, r.cut)
	} else if failure != nil {
		ending.Kind, ending.Says = "failed", fmt.Sprintf("The script failed after %s: %v.\n%s", steps, failure, r.report.take())
	}
	return ending
}

// activation returns the state of f, afresh if the frame at its depth was another when last seen.
func (r *Recorder) activation(f vm.Frame) *activation {
	own := object.Local[activations](&r.vm.Thread)
	for len(own.byDepth) <= f.Depth {
		own.byDepth = append(own.byDepth, activation{})
	}
	own.byDepth = own.byDepth[:f.Depth+1]
	a := &own.byDepth[f.Depth]
	if a.code != f.Code() || a.generator != f.Generator {
		*a = activation{code: f.Code(), generator: f.Generator, pc: -1}
	}
	return a
}

// ignores reports whether f gets no steps: the trace is over, or f only evaluates annotations.
func (r *Recorder) ignores(f vm.Frame) bool {
	return r.Cut() || r.ended && !r.cleansUpLate || f.Code().Name == "__annotate__"
}

// Executing implements vm.Observer.
func (r *Recorder) Executing(f vm.Frame) {
	if r.ignores(f) {
		return
	}
	a, code := r.activation(f), f.Code()
	in, origin := code.Instrs[f.PC], code.Origins[f.PC]
	if f.PC == 0 && a.pc >= 0 && code.Instrs[a.pc].Op != bytecode.Loop { // an exception ended the last call
		*a = activation{code: code, pc: -1}
	}
	if in.Op == bytecode.Start {
		r.announceStart(f)
		a.code = nil
		return
	}
	if !a.announced && !r.announce(f, a) {
		return
	}
	jumpedBack := f.PC <= a.pc
	a.pc = f.PC
	if r.isVisible(f, in, origin) && origin.Line != a.line {
		r.finishLine(f, a, origin.Line)
		a.line, a.turned = origin.Line, false
	} else if jumpedBack {
		if a.turned {
			r.finishLine(f, a, a.line)
		}
		a.turned = true
	}
	if in.Op == bytecode.Reraise { // the end of a finally clause
		r.finishLine(f, a, 0)
		a.line = 0
	}
	r.noteLookups(f, in)
	switch line := cmp.Or(a.line, max(origin.Line, 1)); {
	case in.Op == bytecode.Return && code == r.code:
		r.record(f, Step{Event: "end", Says: "the script ends"}, line, nil)
		r.ended = true
	case in.Op == bytecode.Return && code.Flags&bytecode.ClassBody != 0:
		r.record(f, Step{Event: "return", Says: "the body of class " + clip(code.Name) + " ends"}, line, nil)
	case in.Op == bytecode.Return:
		r.handOver(f, "return", "returns", line, f.Operand(in.A))
	case in.Op == bytecode.Yield:
		r.handOver(f, "yield", "yields", line, f.Operand(in.B))
	case in.Op == bytecode.YieldFrom && in.X == bytecode.DelegateIterable:
		r.handOver(f, "yield", "yields from", line, f.Operand(in.B))
	case in.Op == bytecode.YieldFrom:
		r.handOver(f, "await", "awaits", line, f.Operand(in.B))
	default:
		return
	}
	a.code = nil
}

// announce takes the step of a call or a resumption, and reports whether f is past its prologue.
func (r *Recorder) announce(f vm.Frame, a *activation) bool {
	code := f.Code()
	step, line := Step{Event: "call", Says: clip(code.Name) + " is called"}, cmp.Or(r.headers[code], int32(code.FirstLine))
	switch op := code.Instrs[f.PC].Op; {
	case f.Generator != nil && f.Generator.State > 0:
		step, line = Step{Event: "resume", Says: clip(code.Name) + " resumes"}, code.Origins[f.PC-1].Line
	case op == bytecode.MakeCell || op == bytecode.Clear:
		return false
	case code.Flags&bytecode.Resumable != 0:
		step.Says = clip(code.Name) + " starts"
	case code.Flags&bytecode.ClassBody != 0:
		step.Says = "the body of class " + clip(code.Name) + " starts"
	}
	if a.announced = true; code != r.code {
		if code.Name == "__del__" && len(code.Params) > 0 {
			r.markClose(&step, *f.Register(0))
		}
		step.Next = int(code.Origins[f.PC].Line)
		r.record(f, step, line, nil)
	}
	return true
}

// announceStart takes the step of a call that only makes a generator, unless that will run at once.
func (r *Recorder) announceStart(f vm.Frame) {
	code := f.Code()
	for caller := range r.vm.Frames() {
		if caller.Depth == f.Depth {
			continue
		}
		in := caller.Code().Instrs[caller.PC]
		if code.Name == "<genexpr>" || in.Op >= bytecode.Call && in.Op <= bytecode.CallForward && in.X&bytecode.FeedsDelegate != 0 {
			return
		}
		break
	}
	step := Step{Event: "call", Says: clip(code.Name) + " is called, and waits with its arguments until it is advanced"}
	r.record(f, step, cmp.Or(r.headers[code], int32(code.FirstLine)), nil)
}

// isVisible reports whether an instruction is work that the source shows on its line, and not the
// compiler's glue, whose line would make the trace jump about.
func (r *Recorder) isVisible(f vm.Frame, in bytecode.Instr, origin bytecode.Origin) bool {
	line := r.source.Line(int(origin.Line))
	written := line[min(int(origin.Col), len(line)):]
	switch in.Op {
	case bytecode.Move:
		return !bytecode.IsConst(in.B) || f.Code().LocalAt(in.A, f.PC) != nil
	case bytecode.LoadName:
		return f.Code() == r.code || !isImplicit(f.Code().Names[in.B])
	case bytecode.StoreName:
		return f.Code() == r.code || !isImplicit(f.Code().Names[in.A])
	case bytecode.Jump:
		return strings.HasPrefix(written, "break") || strings.HasPrefix(written, "continue")
	case bytecode.Return:
		return strings.HasPrefix(written, "return") || f.Code().Name == "<lambda>"
	}
	return in.Op != bytecode.Reraise && in.Op != bytecode.Clear
}

func (r *Recorder) finishLine(f vm.Frame, a *activation, next int32) {
	if a.line != 0 {
		r.record(f, Step{Event: "line", Next: int(next), Says: fmt.Sprintf("%s ran line %d", clip(f.Code().Name), a.line)}, a.line, nil)
	}
}

// handOver takes the step in which a value leaves f.
func (r *Recorder) handOver(f vm.Frame, event, verb string, line int32, v object.Value) {
	step := Step{Event: event, Says: fmt.Sprintf("%s %s %s", clip(f.Code().Name), verb, r.names.show(v))}
	r.record(f, step, line, &variable{name: "(" + verb + ")", value: v})
}

// Suspending implements vm.Observer.
func (*Recorder) Suspending(vm.Frame, object.Value) {}

// Raising implements vm.Observer.
func (r *Recorder) Raising(f vm.Frame, e *object.Exception) {
	if r.ignores(f) {
		return
	}
	a, code := r.activation(f), f.Code()
	if region := code.Origins[f.PC].Region; code == r.code {
		r.ended = region == bytecode.None || code.Regions[region].Handler == bytecode.None
	}
	if a.raised == e && code.Instrs[f.PC].Op == bytecode.Reraise {
		return
	}
	a.announced, a.raised, a.line, a.pc = true, e, 0, f.PC
	step := Step{Event: "raise", Says: fmt.Sprintf("%s is raised in %s", r.names.show(e.Value()), clip(code.Name))}
	if f.Generator != nil {
		r.markClose(&step, f.Generator.Value())
	}
	r.record(f, step, code.Origins[f.PC].Line, nil)
}

// Finalizing implements vm.Observer. The step comes when traced code runs for v, which for an async generator is later.
func (r *Recorder) Finalizing(v object.Value) {
	const most = 64 // many have no traced code
	r.dropped = append(r.dropped[max(len(r.dropped)-most, 0):], v)
	r.cleansUpLate = r.ended
}

// markClose makes a step say why it happens, if it is the first of the clean-up of v.
func (r *Recorder) markClose(step *Step, v object.Value) {
	i := slices.Index(r.dropped, v)
	if i < 0 {
		return
	}
	r.dropped = slices.Delete(r.dropped, i, i+1)
	cause := "nothing refers to " + r.names.show(v) + " any more"
	if r.ended {
		cause = r.names.show(v) + " outlives the script"
	}
	step.Event, step.Says = "close", cause+", so "+step.Says
}

func (r *Recorder) record(f vm.Frame, step Step, line int32, leaving *variable) {
	if r.Cut() {
		return
	}
	if r.steps == r.MaxSteps {
		r.cut = errors.New("pass a larger --steps to see more")
	} else {
		step.Line, step.Lookups, step.Output, r.lookups = int(line), r.lookups, r.output.take(), nil
		r.snapshot(&step, f, leaving)
		if step.Event == "call" {
			delete(r.before, step.Frames[len(step.Frames)-1].ID)
		}
		r.before = markChanges(&step, r.before)
		r.cut = r.view.Add(&step)
		r.vm.Fuel -= maxRows * len(r.before) // so that a deadline is still noticed promptly
	}
	if r.Cut() {
		_ = r.vm.Stop(errCut) // the next instruction returns it
		return
	}
	r.steps++
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
