package bind

import (
	"cmp"
	"context"
	"errors"

	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
)

// API is what a Session needs from the package above, which owns the public types.
type API interface {
	// Export turns the error that ended some work into one for the host. It may run Python code.
	Export(t *Thread, err error) error
	// Import returns the exception that a host function's error asks for, or nil for the usual one.
	Import(t *Thread, err error) *object.Exception
	// Wrap returns the public form of a Ref.
	Wrap(r Ref) any
	// Report is told what a run used, if the Thread tracks its peak.
	Report(steps, peakMemory int64)
}

// A Session is an interpreter that the host can enter, and that can call the host.
type Session struct {
	*interp.Interpreter
	API API
	// AsyncCalls is how many asynchronous host calls may run at once.
	AsyncCalls int

	gate   gate
	base   context.Context // of the outermost entry
	handed *ticketContext  // the current context, once a host function has needed it
	// broken is a panic of ours, which leaves the VM unfit to go on until the run ends.
	broken *Panic
	// lateFault is a panic in host code that was being stopped.
	lateFault error
	declared  []declaration
	converted *converted
}

// A Panic is a panic that was recovered.
type Panic = host.Panic

// briefSteps bounds work that no context can stop, such as the properties that decoding reads.
const briefSteps = 100_000_000

// An entry is one passage through the gate: a run, or a call-back inside one.
type entry struct {
	level  int32
	outer  context.Context // to put back, if a call-back replaced it
	cancel func()
	steps  int64 // the limit to put back, if the entry is brief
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
	return s.protect(work)
}

func (s *Session) enter(ctx context.Context, held ticket, brief bool, e *entry) (err error) {
	if e.level, err = s.gate.admit(ctx, held); err != nil {
		return err
	}
	switch {
	case e.level == 0:
		s.gate.run.Add(1)
		s.base = ctx
		s.Begin(ctx)
		if s.Host.NoWaiting = brief; brief {
			e.steps, s.Limits.Steps = s.Limits.Steps, min(s.Limits.Steps, briefSteps)
		}
	case ctx.Done() != nil && ctx.Done() != s.Context().Done():
		e.outer, s.handed = s.Context(), nil
		ctx, e.cancel = either(ctx, e.outer)
		s.SetContext(ctx)
	}
	return nil
}

// leave ends an entry. If that fails and *err is nil, it says why there.
func (s *Session) leave(e *entry, err *error) {
	defer s.gate.level.Store(e.level)
	if e.outer != nil {
		s.handed = nil
		s.SetContext(e.outer)
		e.cancel()
	}
	if e.level > 0 {
		return
	}
	s.broken = nil
	if failed := s.protect(s.finish); *err == nil {
		*err = failed
	} else if failed != nil && s.Stopped() == nil {
		*err = errors.Join(failed, *err) // first, so that a SystemExit of status 0 does not hide it
	}
	s.base, s.handed, s.broken = nil, nil, nil
	if e.steps != 0 {
		s.Limits.Steps = e.steps
	} else if s.TrackPeak {
		s.API.Report(s.Steps(), s.PeakMemory())
	}
}

func (s *Session) finish(t *Thread) error {
	if fault := s.Finish(); fault != nil {
		s.lateFault = fault
	}
	forgetEventLoop(t)
	lost := t.Host.TakeLoss()
	if fault := s.lateFault; fault != nil {
		s.lateFault = nil
		return fault
	}
	return cmp.Or(lost, t.Flush())
}

// protect does work inside an entry, and returns an error fit for the host.
func (s *Session) protect(work func(*Thread) error) (err error) {
	t := &s.Thread
	if s.broken != nil {
		return s.API.Export(t, s.broken)
	}
	returned := false
	defer func() {
		if !returned {
			if fault := recover(); s.broken == nil {
				s.broken = host.Recovered("", fault)
			}
			err = s.API.Export(t, s.broken)
		}
	}()
	if err = work(t); t.Stopped() != nil { // the last instructions may have passed a limit with no step to report it
		err = t.Stopped()
	}
	if err != nil {
		err = s.API.Export(t, err)
	}
	returned = true
	return err
}

// eitherContext has the values of one context, and ends with either that or outer.
type eitherContext struct {
	context.Context
	outer context.Context
}

func either(inner, outer context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancel(inner)
	stop := context.AfterFunc(outer, cancel)
	return eitherContext{ctx, outer}, func() { stop(); cancel() }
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

// callHost runs host code with the gate open. Its error is a reason to end the run.
func (s *Session) callHost(name string, host func()) error {
	t := &s.Thread
	t.Host.SaveFiles()
	if fault := s.shield(name, host); fault != nil {
		_ = t.Stop(fault) // Spend returns it
	}
	if s.broken != nil {
		panic(s.broken)
	}
	if t.Context().Err() != nil { // host calls can be slow, so the next poll may be far off
		return t.Poll()
	}
	return t.Spend(1)
}

func (s *Session) shield(name string, host func()) (fault *Panic) {
	level := s.gate.open()
	defer func() {
		fault = recovered(name, recover())
		s.gate.close(level)
	}()
	trampoline(host)
	return nil
}

func recovered(function string, fault any) *Panic {
	if fault == nil {
		return nil
	}
	return host.Recovered(function, fault)
}
