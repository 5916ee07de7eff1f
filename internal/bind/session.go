package bind

import (
	"context"
	"errors"

	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
)

// API is what a Session needs from the package above, which owns the public types.
type API interface {
	// Requested returns the exception that a host function's error asks for: by its class, or itself.
	Requested(err error) (class, message string, raised Ref)
	// NewInterpreter makes an interpreter with the instance's settings, as a copy unless from is nil. Compile makes
	// a script within its limits.
	NewInterpreter(from *Template) *interp.Interpreter
	Compile(ctx context.Context, name, source string) (*Script, error)
	// Module returns the members of v, if it is a module.
	Module(v any) (members map[string]any, ok bool)
	// Wrap returns the public form of a Ref.
	Wrap(r Ref) any
	// Used is told what a run used, if the Thread tracks its peak.
	Used(steps, peakMemory int64)
}

// An Instance is what the public type of that name is made of. That type inherits no method, so users
// cannot reach the Session, but the command can by converting a pointer.
type Instance struct{ session Session }

// Session returns the inside of the instance.
func (in *Instance) Session() *Session { return &in.session }

// A Session is an interpreter that the host can enter, and that can call the host.
type Session struct {
	*interp.Interpreter
	API API
	// AsyncCalls is how many asynchronous host calls may run at once.
	AsyncCalls int
	// HostCalls is how many calls of host functions a run may make.
	HostCalls int64
	// Unusable, if it is set, is the error of every entry.
	Unusable error
	// From is the template that it is a copy of, if any.
	From *Template

	journal  *Journaled // nil for most
	drafting *Journaled // whose drafts are made here

	gate   gate
	base   context.Context // of the outermost entry
	handed *ticketContext  // the current context, once a host function has needed it
	// unreported is a failure at the end of a run that had nobody to tell. The next run returns it.
	unreported error
	declared   []declaration
	rebound    map[string]*hostFunc // see hostFunc.inherited
	lineage    uint64               // stands for the programs that have run, here and in the template
	converted  *converted
	callsMade  int64 // in this run
	switching  bool  // see openGate
	hasLoop    bool  // a program has awaited at its top level
}

// A Panic is a panic that was recovered.
type Panic = host.Panic

// An entry is one passage through the gate: a run, or a call-back inside one.
type entry struct {
	level  int64
	after  int64           // the level to leave the gate at
	outer  context.Context // to put back, if a call-back replaced it
	cancel func()
	brief  bool
	// unheard is set if nobody will get the error, as after a break from a loop.
	unheard bool
}

// Do does work as a run of its own, or as part of the current one if the caller is a call-back.
func (s *Session) Do(ctx context.Context, work func(*Thread) error) error {
	return s.do(ctx, 0, false, work)
}

// Briefly is Do for a caller with no context.
func (s *Session) Briefly(work func(*Thread) error) error {
	return s.do(context.Background(), 0, true, work)
}

func (s *Session) do(ctx context.Context, held ticket, brief bool, work func(*Thread) error) (err error) {
	var e entry
	if err = s.enter(ctx, held, brief, &e); err != nil {
		return err
	}
	defer s.leave(&e, &err)
	return s.Attempt(work)
}

func (s *Session) enter(ctx context.Context, held ticket, brief bool, e *entry) (err error) {
	if s.Unusable != nil {
		return s.Unusable
	}
	if ctx == nil {
		ctx = context.Background()
	}
	if e.level, err = s.gate.admit(ctx, held); err != nil {
		return err
	}
	e.after = e.level
	s.begin(ctx, brief, e)
	return nil
}

// within is do for a caller that was admitted at that level, and goes on holding the gate.
func (s *Session) within(ctx context.Context, level int64, brief bool, work func(*Thread) error) (err error) {
	e := entry{level: level, after: level + 1}
	s.begin(ctx, brief, &e)
	defer s.leave(&e, &err)
	return s.Attempt(work)
}

func (s *Session) begin(ctx context.Context, brief bool, e *entry) {
	switch {
	case e.level == 0:
		s.gate.run.Add(1)
		s.callsMade = 0
		kind := interp.Ordinary
		if s.base, e.brief = ctx, brief; brief {
			kind = interp.Brief
		}
		s.Start(ctx, kind)
	case ctx.Done() != nil && ctx.Done() != s.Context().Done():
		e.outer, s.handed = s.Context(), nil
		ctx, e.cancel = either(ctx, e.outer)
		s.SetContext(ctx)
	}
}

// leave ends an entry, and adds any failure of that to *err.
func (s *Session) leave(e *entry, err *error) {
	defer s.gate.level.Store(e.after)
	if e.outer != nil {
		stopped := s.Stopped()
		s.handed = nil
		if s.SetContext(e.outer); stopped != nil && s.journal != nil {
			_ = s.Stop(stopped) // a replay could not stop the call-back at the same step
		}
		e.cancel()
	}
	// What the work itself failed with, such as a cancellation while its generator closed, is not kept.
	keep := e.unheard && *err == nil
	if e.level == 0 {
		*err = s.finish(e, *err)
	}
	if keep && *err != nil {
		s.unreported = *err
	}
	if e.unheard {
		*err = nil
	}
}

func (s *Session) finish(e *entry, err error) error {
	if err = s.Finish(err); s.unreported != nil && !e.brief && !e.unheard {
		err, s.unreported = errors.Join(s.unreported, err), nil
	}
	if s.base, s.handed = nil, nil; s.TrackPeak && !e.brief {
		if fault := host.Catch("WithStats", func() { s.API.Used(s.Steps(), s.PeakMemory()) }); fault != nil {
			err = errors.Join(err, s.Report(&s.Thread, fault))
		}
	}
	return err
}

// eitherContext has the values of one context, and ends with either that or outer.
type eitherContext struct {
	context.Context
	outer context.Context
}

func either(inner, outer context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(inner)
	stop := context.AfterFunc(outer, func() { cancel(context.Cause(outer)) })
	return eitherContext{ctx, outer}, func() { stop(); cancel(nil) }
}

func (c eitherContext) Err() error {
	err := c.Context.Err()
	if err != nil && c.outer.Err() != nil {
		return c.outer.Err()
	}
	return err
}

// hostContext returns the context to hand to a host function.
func (s *Session) hostContext() context.Context {
	if s.handed == nil {
		s.handed = &ticketContext{s.Context(), &s.gate, s.gate.run.Load()}
	}
	return s.handed
}

// countCall records that the script is about to call a host function.
func (s *Session) countCall() error {
	if s.callsMade++; s.callsMade > s.HostCalls {
		return s.Stop(&object.LimitError{Resource: "host call", Limit: s.HostCalls})
	}
	return nil
}

// callHost runs host code with the gate open. Its error is a reason to end the run.
func (s *Session) callHost(name string, host func()) error {
	t := &s.Thread
	t.Host.SaveFiles()
	if fault := s.shield(name, host); fault != nil {
		_ = t.Stop(fault) // Spend returns it
	}
	s.Unwind()
	if t.Context().Err() != nil { // host calls can be slow, so the next poll may be far off
		return t.Poll()
	}
	return t.Spend(1)
}

func (s *Session) shield(name string, call func()) *Panic {
	defer s.gate.close(s.openGate())
	return host.Catch(name, func() { s.gate.trampoline(call) })
}
