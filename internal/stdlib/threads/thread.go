package threads

import (
	"time"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
)

// A tenure stands for a thread in what it holds: locks, waiters and local attributes. It refers to no
// value, so those keep nothing alive. The main thread has a new one after a run that was stopped.
type tenure struct {
	ident    int64
	ended    bool
	cutShort bool // it ended without running its finally clauses
}

// A thread is also the script's handle on it.
type thread struct {
	object.Header
	tenure   *tenure // nil until it starts
	function Value
	args     *object.Tuple
	kwargs   *object.Dict
	name     Value
	daemon   bool
	joiners  queue
}

var threadType = object.Declare[thread]("_thread._ThreadHandle", object.ObjectType, 0)

func (th *thread) Trace(w *object.Walker) {
	w.Add(th.function, object.ValueOf(th.args), object.ValueOf(th.kwargs), th.name)
}

func (*thread) Members() []object.Member {
	return []object.Member{
		def.Func1("__new__(cls, /)", func(t *Thread, _ *object.Type) (*thread, error) { return object.New[thread](t, threadType), nil }),
		def.Getter("ident", func(_ *Thread, th *thread) (Value, error) {
			if th.tenure == nil {
				return object.None, nil
			}
			return object.Int(th.tenure.ident), nil
		}),
		def.Func1("is_done(self, /)", func(_ *Thread, th *thread) (bool, error) { return th.tenure != nil && th.tenure.ended, nil }),
		def.Proc4("start(self, function, name, daemon, /)", func(t *Thread, th *thread, function Value, name *object.Str, daemon bool) error {
			if th.tenure != nil {
				return t.Raise(object.RuntimeError, "threads can only be started once")
			}
			th.function, th.args, th.name, th.daemon = function, t.Tuple().Tuple(), name.Value(), daemon
			return schedulerOf(t).start(t, th)
		}),
	}
}

type queue struct{ first *thread }

type reason uint8

const (
	signalled reason = iota
	handedOver
	timedOut
)

type wait struct {
	what        string
	queue       *queue
	deadline    time.Duration
	first, idle bool
}
