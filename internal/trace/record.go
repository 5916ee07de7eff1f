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
	names   *names
	live    map[*bytecode.Code]*bytecode.Live

	threads     map[vm.StackID]*thread
	current     *thread // the last to run traced code
	threadsSeen int
	tasks       []task
	before      map[sketchKey]*sketch
	held        *suspension
	steps       int
	cut         error
	ended       bool // the top level has been left
	failed      bool // by an exception
	report      capture
	// dropped has the dead objects whose clean-up has had no step yet.
	dropped      []object.Value
	cleansUpLate bool // clean-up has begun since the top level was left

	// What happened since the last step.
	lookups []Lookup
	output  capture
}

// activation follows a frame from its call or resumption until it returns, fails or suspends.
type activation struct {
	code      *bytecode.Code // nil once it has left
	generator *object.Generator
	pc        int
	announced bool  // its call or resumption has had a step
	line      int32 // the line that is running and has had no step, or 0
	turned    bool  // it has jumped back within that line
	raised    *object.Exception
}

// end lets the next call of the same code start afresh. A generator has no next, and its frame, which stays while
// its variables are cleaned up, must not seem to have resumed.
func (a *activation) end() {
	if a.generator == nil {
		a.code = nil
	}
}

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
		threads: map[vm.StackID]*thread{},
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
	r.vm, r.names = machine, newNames(r.code.File, newPeeker(machine))
	machine.Monitor = &vm.Monitor{File: r.code.File, Dynamic: r.Dynamic, Observer: r}
	machine.Host.Stdout, machine.Host.NoOpt = &r.output, true
	return r.code
}

// Cut reports whether the Recorder stopped the script.
func (r *Recorder) Cut() bool { return r.cut != nil }

// Stderr returns a writer for the script's standard error, which joins its output until it has failed
// and then is the report of its failure.
func (r *Recorder) Stderr() io.Writer { return stderr{r} }

type stderr struct{ *Recorder }

func (s stderr) Write(b []byte) (int, error) {
	if s.failed && s.vm.OnMainFiber() {
		return s.report.Write(b)
	}
	return s.output.Write(b)
}

// Ending says how the trace ended, given the error that ended the script, if any.
func (r *Recorder) Ending(failure error) Ending {
	r.flush()
	steps := count(r.steps, "step")
	switch {
	case r.Cut(): // what was printed since the last step belongs to one that was not taken
		return Ending{Kind: "cut", Says: fmt.Sprintf("The trace is cut after %s: %v.", steps, r.cut)}
	case failure != nil:
		return Ending{Kind: "failed", Says: fmt.Sprintf("The script failed after %s: %v.\n%s", steps, failure, r.report.take()), Output: r.output.take()}
	}
	return Ending{Kind: "finished", Says: "The script finished after " + steps + ".", Output: r.output.take() + r.report.take()}
}

// ignores reports whether f gets no steps: the trace is over, or f only serves the report of a failure, or
// evaluates annotations.
func (r *Recorder) ignores(f vm.Frame) bool {
	return r.Cut() || r.failed && !r.cleansUpLate && r.vm.OnMainFiber() || f.Code().Name == "__annotate__"
}

// Executing implements vm.Observer.
func (r *Recorder) Executing(f vm.Frame) {
	if r.flush(); r.ignores(f) {
		return
	}
	a, code := r.enter(f), f.Code()
	in, origin := code.Instrs[f.PC], code.Origins[f.PC]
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
	switch line := cmp.Or(a.line, max(origin.Line, 1)); in.Op {
	case bytecode.Return:
		r.returning(f, line, f.Operand(in.A))
		a.end()
	case bytecode.YieldFrom:
		r.delegating(f, in)
		a.turned = false // this turn of any loop has had its step
	}
}

func (r *Recorder) returning(f vm.Frame, line int32, v object.Value) {
	switch code := f.Code(); {
	case code == r.code:
		r.record(f, Step{Event: "end", Says: "the script ends"}, line, nil)
		r.ended = true
	case code.Flags&bytecode.ClassBody != 0:
		r.record(f, Step{Event: "return", Says: "the body of class " + clip(code.Name) + " ends"}, line, nil)
	default:
		r.record(f, Step{Event: "return", Says: r.subject(f) + " returns " + r.names.show(v)}, line, &variable{name: "(returns)", value: v})
	}
}

// subject is what a step calls the function that f runs. Many generators may run one function at once.
func (r *Recorder) subject(f vm.Frame) string {
	if f.Generator != nil {
		return r.names.introduce(f.Generator.Value())
	}
	return clip(f.Code().Name)
}

// announce takes the step of a call or a resumption, and reports whether f is past its prologue.
func (r *Recorder) announce(f vm.Frame, a *activation) bool {
	code := f.Code()
	step, line := Step{Event: "call", Says: clip(code.Name) + " is called"}, cmp.Or(r.headers[code], int32(code.FirstLine))
	switch op := code.Instrs[f.PC].Op; {
	case f.Generator != nil && f.Generator.State > 0:
		step, line = r.resumption(f), code.Origins[f.PC-1].Line
	case op == bytecode.MakeCell || op == bytecode.Clear:
		return false
	case code.Flags&bytecode.Resumable != 0:
		step.Says = r.subject(f) + " starts"
	case code.Flags&bytecode.ClassBody != 0:
		step.Says = "the body of class " + clip(code.Name) + " starts"
	}
	if a.announced = true; code != r.code {
		r.resumeCallers(f)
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
	r.resumeCallers(f)
	if _, in := r.callerOf(f); code.Name == "<genexpr>" || in.Op.IsCall() && in.X&bytecode.FeedsDelegate != 0 {
		return
	}
	step := Step{Event: "call", Says: clip(code.Name) + " is called, and waits with its arguments until it is advanced"}
	r.record(f, step, cmp.Or(r.headers[code], int32(code.FirstLine)), nil)
}

// callerOf returns the file and the instruction of the frame below the running one, if there is such a frame.
func (r *Recorder) callerOf(f vm.Frame) (*bytecode.File, bytecode.Instr) {
	for caller := range r.vm.Frames() {
		if caller.Depth < f.Depth {
			return caller.Code().File, caller.Code().Instrs[caller.PC]
		}
	}
	return nil, bytecode.Instr{}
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
	case bytecode.JumpUnlessExc:
		return !namesEndOfAsyncLoop(f.Code().Instrs[f.PC-1])
	case bytecode.Jump:
		return strings.HasPrefix(written, "break") || strings.HasPrefix(written, "continue")
	case bytecode.Return:
		return strings.HasPrefix(written, "return") || f.Code().Name == "<lambda>"
	}
	return in.Op != bytecode.Reraise && in.Op != bytecode.Clear && !namesEndOfAsyncLoop(in)
}

// namesEndOfAsyncLoop reports whether in begins the hidden except clause of an async for.
func namesEndOfAsyncLoop(in bytecode.Instr) bool {
	return in.Op == bytecode.Intrinsic && bytecode.IntrinsicID(in.X) == bytecode.StopAsyncIteration
}

func (r *Recorder) finishLine(f vm.Frame, a *activation, next int32) {
	if a.line != 0 {
		r.record(f, Step{Event: "line", Next: int(next), Says: fmt.Sprintf("%s ran line %d", r.subject(f), a.line)}, a.line, nil)
	}
}

// Raising implements vm.Observer.
func (r *Recorder) Raising(f vm.Frame, e *object.Exception) {
	if r.flush(); r.ignores(f) {
		return
	}
	a, code := r.enter(f), f.Code()
	region := code.Origins[f.PC].Region
	leaves := region == bytecode.None || code.Regions[region].Handler == bytecode.None
	if code == r.code {
		r.ended, r.failed = leaves, leaves
	}
	if a.raised != e || code.Instrs[f.PC].Op != bytecode.Reraise {
		r.raised(f, a, e)
	} else if caller, _ := r.callerOf(f); leaves && code != r.code && caller != r.code.File && !e.Value().IsA(object.GeneratorExit) {
		// It has passed a clean-up, and is not about to be raised in a traced caller.
		r.record(f, Step{Event: "raise", Says: r.names.show(e.Value()) + " ends " + r.subject(f)}, code.Origins[f.PC].Line, nil)
	}
	if leaves {
		a.end()
	}
}

func (r *Recorder) raised(f vm.Frame, a *activation, e *object.Exception) {
	step := Step{Says: r.names.show(e.Value()) + " is raised in " + r.subject(f)}
	if !a.announced && f.Generator != nil && f.Generator.State > 0 {
		step = r.resumption(f)
		step.Says += ", and " + r.names.show(e.Value()) + " is raised in it"
	} else if !a.announced {
		r.resumeCallers(f)
	}
	a.announced, a.raised, a.line, a.pc, step.Event = true, e, 0, f.PC, "raise"
	if in := f.Code().Instrs[f.PC]; in.Op == bytecode.YieldFrom && in.X == bytecode.DelegateAsyncNext && e.Value().IsA(object.StopAsyncIteration) {
		step.Says += ", which ends its loop"
	}
	for g := range r.vm.Frames() { // a generator that is dropped while it delegates is closed from the inside
		if g.Generator != nil && r.markClose(&step, g.Generator.Value()) {
			break
		}
	}
	r.record(f, step, f.Code().Origins[f.PC].Line, nil)
}

// Finalizing implements vm.Observer. The step comes when traced code runs for v, which for an async generator is later.
func (r *Recorder) Finalizing(v object.Value) {
	const most = 64 // many have no traced code
	r.dropped = append(r.dropped[max(len(r.dropped)-most, 0):], v)
	r.cleansUpLate = r.ended
}

// markClose makes a step say why it happens, if it is the first of the clean-up of v, and reports whether it is.
func (r *Recorder) markClose(step *Step, v object.Value) bool {
	i := slices.Index(r.dropped, v)
	if i < 0 {
		return false
	}
	r.dropped = slices.Delete(r.dropped, i, i+1)
	cause := "nothing refers to " + r.names.show(v) + " any more"
	if r.ended {
		cause = r.names.show(v) + " outlives the script"
	}
	step.Event, step.Says = "close", cause+", so "+step.Says
	return true
}

// record takes a step of the running thread, whose stack it shows up to f.
func (r *Recorder) record(f vm.Frame, step Step, line int32, leaving *variable) {
	if r.take(&step, r.vm.RunningStack(), f, line, leaving) {
		r.add(&step)
	}
}

// take completes a step, unless the trace is full.
func (r *Recorder) take(step *Step, stack vm.Stack, f vm.Frame, line int32, leaving *variable) bool {
	if r.flush(); !r.Cut() && r.steps == r.MaxSteps {
		r.stop(errors.New("pass a larger --steps to see more"))
	}
	if r.Cut() {
		return false
	}
	step.Line, step.Lookups, step.Output, r.lookups = int(line), r.lookups, r.output.take(), nil
	r.snapshot(step, stack, f, leaving)
	// A step is slow, so the next poll may be far off. Charging for each would change whose turn it is.
	if r.vm.Context().Err() != nil || r.vm.Interrupted() {
		r.vm.Fuel = min(r.vm.Fuel, -1)
	}
	return true
}

func (r *Recorder) add(step *Step) {
	if err := r.view.Add(step); err != nil {
		r.stop(err)
	} else {
		r.steps++
	}
}

func (r *Recorder) stop(why error) {
	r.cut = why
	_ = r.vm.Stop(errCut) // the next instruction returns it
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
