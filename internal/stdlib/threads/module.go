package threads

import (
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Short names for what every definition uses.
type (
	Value  = object.Value
	Thread = object.Thread
)

// Module is _thread.
var Module = &def.Module{Name: "_thread", Members: func() []object.Member {
	ident := func(t *Thread) (int64, error) { return schedulerOf(t).current.tenure.ident, nil }
	exit := func(t *Thread) error { return t.NewException(object.SystemExit) }
	return []object.Member{
		def.Const("LockType", lockType.Value()),
		def.Class(lockType),
		def.Class(reentrantLockType),
		def.Class(localType),
		def.Class(waiterType),
		def.Class(threadType),
		def.Const("error", object.RuntimeError.Value()),
		def.Const("TIMEOUT_MAX", object.Float(longestWait)),
		def.Func0("allocate_lock()", newLock),
		def.Func0("allocate()", newLock),
		def.Func0("get_ident()", ident),
		def.Func0("get_native_id()", ident),
		def.Proc0("exit()", exit),
		def.Proc0("exit_thread()", exit),
		def.Func3("start_new_thread(function, args, kwargs=..., /)", startNew),
		def.Func3("start_new(function, args, kwargs=..., /)", startNew),
		def.Func1("stack_size(size=0, /)", stackSize),
		def.Proc1("interrupt_main(signum=2, /)", interruptMain),
		def.Func0("daemon_threads_allowed()", func(*Thread) (bool, error) { return true, nil }),
		def.Func0("_count()", func(t *Thread) (int, error) { return len(schedulerOf(t).started), nil }),
		def.Func0("_room()", func(t *Thread) (int, error) { return t.Limits.Threads - len(schedulerOf(t).started), nil }),
		def.Func0("_current_frames()", currentFrames),
		def.Func0("_switch_interval()", func(t *Thread) (float64, error) { return schedulerOf(t).interval.Seconds(), nil }),
		def.Proc1("_set_switch_interval(interval, /)", setSwitchInterval),
		def.Func0("_main_handle()", func(t *Thread) (*thread, error) { return schedulerOf(t).main, nil }),
		def.Func0("_current_handle()", func(t *Thread) (*thread, error) { return schedulerOf(t).current, nil }),
	}
}}

func startNew(t *Thread, function, args, kwargs Value) (int64, error) {
	positional, isTuple := object.As[object.Tuple](args)
	keywords, isDict := object.As[object.Dict](kwargs.OrNone())
	switch {
	case !ops.IsCallable(function):
		return 0, t.TypeError("first arg must be callable")
	case !isTuple:
		return 0, t.TypeError("2nd arg must be a tuple")
	case !isDict && !kwargs.IsNothing():
		return 0, t.TypeError("optional 3rd arg must be a dictionary")
	}
	th := object.New[thread](t, threadType)
	th.function, th.args, th.kwargs, th.daemon = function, positional, keywords, true
	if err := schedulerOf(t).start(t, th); err != nil {
		return 0, err
	}
	return th.tenure.ident, nil
}

// stackSize only records the size, since Go's stacks grow.
func stackSize(t *Thread, size int) (int, error) {
	const least = 32 << 10
	if size != 0 && size < least {
		return 0, t.ValueError("size must be at least %d bytes", least)
	}
	s := schedulerOf(t)
	old := s.stackSize
	s.stackSize = size
	return old, nil
}

// interruptMain does nothing for a signal other than SIGINT, which is the only one with a handler.
func interruptMain(t *Thread, signal int) error {
	const sigint, signals = 2, 65
	if signal < 1 || signal >= signals {
		return t.ValueError("signal number out of range")
	}
	if signal != sigint {
		return nil
	}
	t.Interrupt()
	return t.Poll()
}

func setSwitchInterval(t *Thread, interval float64) error {
	if !(interval > 0) {
		return t.ValueError("switch interval must be strictly positive")
	}
	s := schedulerOf(t)
	if s.interval = duration(min(interval, longestWait)); t.Scheduler != nil {
		s.arm(t)
	}
	return nil
}

// currentFrames is sys._current_frames. It visits the other threads' calls without waking their goroutines.
func currentFrames(t *Thread) (*object.Dict, error) {
	s, frames := schedulerOf(t), t.NewDict()
	defer t.Release(t.Hold(frames.Value()))
	for _, th := range s.all() {
		var frame *object.Frame
		if th == s.current {
			frame = t.Engine.Frame(0)
		} else {
			t.SwitchFiber(&s.current.fiber, &th.fiber)
			frame = t.Engine.Frame(0)
			t.SwitchFiber(&th.fiber, &s.current.fiber)
		}
		if frame == nil {
			continue
		}
		if err := frames.Set(t, object.Int(th.tenure.ident), frame.Value()); err != nil {
			return nil, err
		}
	}
	return frames, nil
}
