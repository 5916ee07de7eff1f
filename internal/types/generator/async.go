package generator

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

func asyncMembers() []Member {
	return append(introspection("ag_", "await"),
		def.Func1("__aiter__(self, /)", identity),
		def.Func1("__anext__(self, /)", func(t *Thread, g *Generator) (*step, error) { return newStep(t, g, sending, object.None) }),
		def.Func2("asend(self, value, /)", func(t *Thread, g *Generator, v Value) (*step, error) { return newStep(t, g, sending, v) }),
		def.Func1("aclose(self, /)", func(t *Thread, g *Generator) (*step, error) {
			return newStep(t, g, closing, nothing)
		}),
		takingException("athrow", func(t *Thread, g, class, value, traceback Value) (Value, error) {
			s, err := newStep(t, g.Generator(), raising, t.Tuple(class, value, traceback))
			return object.ValueOf(s), err
		}))
}

// purpose is what a step asks of its generator.
type purpose uint8

const (
	sending purpose = iota
	raising
	closing
)

// step is the awaitable that runs an async generator up to its next yield.
type step struct {
	object.Header
	generator      *Generator
	argument       Value // what to send first, or the three arguments of athrow
	purpose        purpose
	started, ended bool
}

var (
	sendStepType  = object.Declare[step]("async_generator_asend", object.ObjectType, 0)
	throwStepType = object.Declare[step]("async_generator_athrow", object.ObjectType, 0)
)

func newStep(t *Thread, g *Generator, p purpose, argument Value) (*step, error) {
	if x := g.Extra(t); !x.HooksCalled {
		h := object.Local[hooks](t)
		x.HooksCalled, x.Finalizer = true, h.finalizer
		if h.needsFirstIter() {
			g.Value().SetOwned(false)
			if _, err := t.Call(h.firstIter, g.Value()); err != nil {
				return nil, err
			}
		}
	} else if err := closeIfRetired(t, g, x); err != nil {
		return nil, err
	}
	cls := throwStepType
	if p == sending {
		cls = sendStepType
	}
	s := object.New[step](t, cls)
	s.generator, s.purpose, s.argument = g, p, argument
	return s, nil
}

func (s *step) Trace(w *object.Walker) { w.Add(s.generator.Value(), s.argument) }

func (*step) Members() []Member {
	stopping := func(t *Thread, s *step, v Value, thrown *object.Exception) (Value, error) {
		result, done, err := s.advance(t, v, thrown)
		if done {
			return nothing, ops.Stop(t, result)
		}
		return result, err
	}
	return []Member{
		def.Func1("__await__(self, /)", identity), def.Func1("__iter__(self, /)", identity),
		def.Func1("__next__(self, /)", func(t *Thread, s *step) (Value, error) { return stopping(t, s, object.None, nil) }),
		def.Func2("send(self, value, /)", func(t *Thread, s *step, v Value) (Value, error) { return stopping(t, s, v, nil) }),
		throwMethod(func(t *Thread, self Value, e *object.Exception) (Value, error) {
			s, _ := object.As[step](self)
			return stopping(t, s, object.None, e)
		}),
		def.Proc1("close(self, /)", func(t *Thread, s *step) error {
			if s.ended {
				return nil
			}
			_, done, err := s.advance(t, object.None, t.NewException(object.GeneratorExit))
			if done || endsGenerator(err) {
				return nil
			}
			if err == nil {
				err = t.Raise(object.RuntimeError, "coroutine ignored GeneratorExit")
			}
			return err
		}),
	}
}

// MarkStarted implements ops.AsyncStep.
func (s *step) MarkStarted() { s.started, s.argument = true, nothing }

// Send implements ops.Sender.
func (s *step) Send(t *Thread, v Value) (Value, bool, error) { return s.advance(t, v, nil) }

func endsGenerator(err error) bool {
	return object.Raised(err, object.StopAsyncIteration) || object.Raised(err, object.GeneratorExit)
}

// advance returns what the generator awaits or, when done, what it yielded.
func (s *step) advance(t *Thread, v Value, thrown *object.Exception) (result Value, done bool, err error) {
	g, state := s.generator, s.generator.Extra(t)
	switch {
	case s.ended && s.purpose == sending:
		return nothing, false, t.Raise(object.RuntimeError, "cannot reuse already awaited __anext__()/asend()")
	case s.ended:
		return nothing, false, t.Raise(object.RuntimeError, "cannot reuse already awaited aclose()/athrow()")
	case s.purpose != sending && thrown == nil && g.Status == object.Finished:
		s.ended = true
		return object.None, true, nil
	case s.started:
	case state.RunningAsync:
		s.ended = true
		method := [...]string{sending: "anext(): ", raising: "athrow(): ", closing: "aclose(): "}[s.purpose]
		return nothing, false, t.Raise(object.RuntimeError, "%sasynchronous generator is already running", method)
	case thrown != nil:
	case s.purpose == sending:
		if v.IsNone() {
			v = s.argument
		}
	case state.Closed:
		s.ended = true
		return nothing, false, t.NewException(object.StopAsyncIteration)
	case !v.IsNone():
		return nothing, false, t.Raise(object.RuntimeError, "can't send non-None value to a just-started coroutine")
	case s.purpose == closing:
		thrown, state.Closed = t.NewException(object.GeneratorExit), true
	default:
		given := s.argument.Tuple().Items
		if thrown, err = normalize(t, given[0], given[1], given[2]); err != nil {
			s.ended = true
			return nothing, false, err
		}
	}
	s.started, s.argument, state.RunningAsync = true, nothing, true
	result, outcome, err := t.Engine.Resume(g, v, thrown)
	if err == nil && outcome == object.Relayed {
		return result, false, nil
	}
	s.ended, state.RunningAsync = true, false
	if err == nil && outcome == object.Returned {
		err = t.NewException(object.StopAsyncIteration)
	}
	switch {
	case err == nil && s.purpose == closing:
		return nothing, false, t.Raise(object.RuntimeError, "async generator ignored GeneratorExit")
	case err == nil:
		return result, true, nil
	case endsGenerator(err):
		if state.Closed = true; s.purpose == closing {
			err.(*object.Exception).Raised = false
			return object.None, true, nil
		}
	}
	return nothing, false, err
}
