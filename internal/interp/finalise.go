package interp

import (
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/report"
)

// finalise is all the Python code that runs because a run is ending, in CPython's order. A new duty of
// that kind is a line here. It comes after every call of a decoded func too, so each must cost next to
// nothing when it has no work.
func (py *Interpreter) finalise(t *object.Thread) error {
	if py.life.kind == Last {
		if err := runExitFunctions(t); err != nil {
			return err
		}
	}
	if err := flushLogs(t); err != nil {
		return err
	}
	if err := py.flushReplacedStreams(t); err != nil {
		return err
	}
	if err := py.unwindThreads(t); err != nil {
		return err
	}
	if py.life.kind == Last {
		return py.FinalizeAll()
	}
	return py.FinalizeUnreachable()
}

var (
	atexitName, runExitName, unflushedName = object.SharedStr("atexit"), object.SharedStr("_run_exitfuncs"), object.SharedStr("_unflushed")
	sysName, flushName                     = object.SharedStr("sys"), object.SharedStr("flush")
	streamNames                            = [...]*object.Str{object.SharedStr("stdout"), object.SharedStr("stderr")}
)

// global returns a global of a module, or nothing. It imports nothing, and the module may be the script's own.
func global(t *object.Thread, module, name *object.Str) object.Value {
	if m, ok := object.As[object.Module](t.Modules.GetStr(module)); ok {
		return object.LoadOwn(m.Value(), name)
	}
	return object.Nothing
}

func runExitFunctions(t *object.Thread) (err error) {
	if run := global(t, atexitName, runExitName); !run.IsNothing() {
		_, err = t.Call(run)
	}
	return err
}

var hookName = object.SharedStr("unraisablehook")

// reportUnraisable gives e to sys.unraisablehook, which is in the module only once a script has named it, or
// else prints it. A limit that stops either stays in force.
func (py *Interpreter) reportUnraisable(context string, e *object.Exception) {
	t := &py.Thread
	defer t.Release(t.Hold(e.Value()))
	if hook := global(t, sysName, hookName); !hook.Absent() {
		t.Hold(hook)
		_, err := ops.CallImported(t, "_sysinfo", "call_unraisablehook", hook, t.Str(context), e.Value())
		failure, failed := err.(*object.Exception)
		if !failed {
			return
		}
		t.Hold(failure.Value())
		context, e = "Exception ignored in sys.unraisablehook "+ops.Describe(t, hook)+":", failure
	}
	text := context + "\n" + report.Format(t, e)
	if stream := global(t, sysName, streamNames[1]); !stream.IsNothing() {
		if _, err := ops.CallMethod(t, stream, "write", t.Str(text)); err == nil || stream.IsNone() {
			return
		}
	}
	_ = t.WriteOut(true, []byte(text)) // there is nowhere to report another failure
}

// flushLogs saves what logging's handlers hold back, since an embedded instance never exits.
func flushLogs(t *object.Thread) (err error) {
	if handlers, ok := object.As[object.Dict](global(t, atexitName, unflushedName)); ok && handlers.Len() > 0 {
		_, err = ops.CallImported(t, "atexit", "_flush")
	}
	return err
}

// flushReplacedStreams flushes what the script has made its sys.stdout and sys.stderr, if that is an
// instance of a class of its own.
func (py *Interpreter) flushReplacedStreams(t *object.Thread) error {
	for _, name := range streamNames {
		stream := global(t, sysName, name)
		if stream.IsNothing() || stream.Type().Flags&object.Heap == 0 {
			continue
		}
		flush, err := ops.LookupAttr(t, stream, flushName)
		if err == nil && !flush.IsNothing() {
			_, err = t.Call(flush)
		}
		if raised, ok := err.(*object.Exception); ok {
			py.Unraisable("Exception ignored while flushing sys."+name.String()+":", raised)
		} else if err != nil {
			return err
		}
	}
	return nil
}
