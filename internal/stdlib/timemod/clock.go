// Package timemod is the modules time and _loop: all reading of the host's clock, and all waiting on it.
//
// The local time zone is that of the times the clock returns, until the script calls tzset.
package timemod

import (
	"errors"
	"math"
	"time"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/generator"
)

// Module is time.
var Module = &def.Module{Name: "time", Members: members, Init: func(t *def.Thread, m *object.Module) error {
	if t.Host.Recorder == nil { // which modules import this one is no part of a journal
		stopwatchOf(t)
	}
	object.State[localZone](t).module = m
	describeZone(t, m)
	return nil
}}

// Loop is _loop, the part of asyncio that deals with the host.
var Loop = &def.Module{Name: "_loop", Members: func() []def.Member {
	return []def.Member{
		def.Func2("wait(timeout, ready, /)", wait),
		def.Proc2("post(loop, handle, /)", post),
		def.Func1("collect(needed, /)", collect),
		def.Func1("is_async_builtin(function, /)", func(_ *def.Thread, v def.Value) (bool, error) {
			b, ok := object.As[object.Builtin](v)
			return ok && b.Description != nil && b.Description.IsAsync(), nil
		}),
		def.Class(reminderType),
		def.Class(generator.LoopFinalizerType),
		def.Proc0("task_started()", func(t *def.Thread) error { return t.CountTasks(1) }),
		def.Proc0("task_ended()", func(t *def.Thread) error { return t.CountTasks(-1) }),
	}
}}

// A clock is one way of telling the time. Its id is Linux's.
type clock struct {
	function, constant string
	id                 int
	read               func(*def.Thread) int64 // in nanoseconds
}

func clocks() []clock {
	return []clock{
		{"time", "CLOCK_REALTIME", 0, func(t *def.Thread) int64 { return t.Host.Now().UnixNano() }},
		{"monotonic", "CLOCK_MONOTONIC", 1, monotonic},
		{"process_time", "CLOCK_PROCESS_CPUTIME_ID", 2, busyTime},
		{"thread_time", "CLOCK_THREAD_CPUTIME_ID", 3, busyTime},
		{"perf_counter", "CLOCK_MONOTONIC_RAW", 4, monotonic},
	}
}

func members() []def.Member {
	list := append(calendarMembers(),
		def.Proc1("sleep(seconds, /)", sleep),
		def.Func1("get_clock_info(name, /)", clockInfo),
		def.Func1("clock_gettime_ns(clk_id, /)", readClock),
		def.Func1("clock_gettime(clk_id, /)", func(t *def.Thread, id int) (float64, error) {
			nanoseconds, err := readClock(t, id)
			return seconds(nanoseconds), err
		}),
		def.Func1("clock_getres(clk_id, /)", func(t *def.Thread, id int) (float64, error) {
			_, err := readClock(t, id)
			return t.Host.Resolution().Seconds(), err
		}),
	)
	for _, c := range clocks() {
		list = append(list,
			def.Const(c.constant, object.Int(c.id)),
			def.Func0(c.function+"()", func(t *def.Thread) (float64, error) { return seconds(c.read(t)), nil }),
			def.Func0(c.function+"_ns()", func(t *def.Thread) (int64, error) { return c.read(t), nil }),
		)
	}
	return list
}

func seconds(nanoseconds int64) float64 { return time.Duration(nanoseconds).Seconds() }

// stopwatch is what an interpreter remembers of the time.
type stopwatch struct {
	elapsed time.Duration // the latest reading
	idle    time.Duration
}

func (*stopwatch) Trace(*object.Walker) {}

// stopwatchOf returns the interpreter's stopwatch, brought up to date.
func stopwatchOf(t *def.Thread) *stopwatch {
	s := object.State[stopwatch](t)
	s.elapsed = t.Host.Elapsed()
	return s
}

// uptime is where the monotonic clock starts: scripts take a reading of 0 to be long ago.
const uptime = 24 * time.Hour

func monotonic(t *def.Thread) int64 {
	return int64(uptime + min(stopwatchOf(t).elapsed, math.MaxInt64-uptime))
}

// busyTime stands in for processor time, which Go does not measure for one goroutine.
func busyTime(t *def.Thread) int64 {
	s := stopwatchOf(t)
	return int64(s.elapsed - s.idle - t.Host.Idle())
}

// idly calls block, and keeps the time that it takes out of busyTime.
func idly(t *def.Thread, block func(time.Duration) error, d time.Duration) error {
	if t.Scheduler != nil { // others may be busy meanwhile, and the host counts when none is
		return block(d)
	}
	before := stopwatchOf(t).elapsed
	err := block(d)
	s := stopwatchOf(t)
	s.idle += s.elapsed - before
	return err
}

func readClock(t *def.Thread, id int) (int64, error) {
	for _, c := range clocks() {
		if c.id == id {
			return c.read(t), nil
		}
	}
	return 0, osError(t, 22, "Invalid argument")
}

func osError(t *def.Thread, errno int, message string) error {
	raised, err := t.Call(object.OSError.Value(), object.Int(errno), t.Str(message))
	if err != nil {
		return err
	}
	return raised.Exception()
}

func clockInfo(t *def.Thread, name string) (def.Value, error) {
	for _, c := range clocks() {
		if c.function != name {
			continue
		}
		namespace, err := ops.ImportAttr(t, "types", "SimpleNamespace")
		if err != nil {
			return def.Value{}, err
		}
		info := t.NewDict()
		info.SetName(t, "implementation", t.Str("host clock"))
		info.SetName(t, "monotonic", object.Bool(c.id != 0))
		info.SetName(t, "adjustable", object.Bool(c.id == 0))
		info.SetName(t, "resolution", object.Float(t.Host.Resolution().Seconds()))
		return ops.CallKeywords(t, namespace, nil, info)
	}
	return def.Value{}, t.ValueError("unknown clock")
}

// secondsOf converts an int or a float that is not NaN.
func secondsOf(t *def.Thread, v def.Value) (float64, error) {
	if !ops.IsIndex(v) && v.Type().Lookup(t.Intern("__float__")).IsNothing() {
		return 0, t.TypeError("'%s' object cannot be interpreted as an integer or float", v.TypeName())
	}
	s, err := ops.Float(t, v)
	if err == nil && math.IsNaN(s) {
		err = t.ValueError("Invalid value NaN (not a number)")
	}
	return s, err
}

// longestWait is the most seconds that a Duration holds.
const longestWait = math.MaxInt64 / 1_000_000_000

// duration is at least a nanosecond for any positive time, so that a wait on a virtual clock gets somewhere.
func duration(seconds float64) time.Duration {
	if seconds <= 0 {
		return 0
	}
	return max(time.Duration(math.Round(min(seconds, longestWait)*1e9)), 1)
}

func sleep(t *def.Thread, length def.Value) error {
	s, err := secondsOf(t, length)
	switch {
	case err != nil:
		return err
	case math.Abs(s) > longestWait:
		return t.Raise(object.OverflowError, "timestamp out of range for C PyTime_t")
	case s < 0:
		return t.ValueError("sleep length must be non-negative")
	}
	return idly(t, t.Sleep, duration(s))
}

// wait blocks until a host call completes or, unless it is None, the timeout passes. It returns
// False if neither can ever happen. It does not block if another thread has just posted to ready.
func wait(t *def.Thread, timeout def.Value, ready *object.List) (bool, error) {
	d := time.Duration(-1)
	if len(ready.Items) > 0 {
		d = 0
	} else if !timeout.IsNone() {
		s, err := ops.Float(t, timeout)
		if err != nil {
			return false, err
		}
		if d = 0; s > 0 {
			d = duration(s)
		}
	}
	if d == 0 {
		return true, t.Wait(0)
	}
	err := idly(t, t.Wait, d)
	if errors.Is(err, object.ErrNothingToWaitFor) {
		return false, nil
	}
	return true, err
}

// post queues a handle from any thread and wakes the loop. A loop replaces its list on every turn, so no
// thread may run between finding the list and adding to it.
func post(t *def.Thread, loop, handle def.Value) error {
	ready, ok := object.As[object.List](object.LoadOwn(loop, t.Intern("_ready")).OrNone())
	if !ok {
		return t.TypeError("expected an event loop, not %s", loop.TypeName())
	}
	if t.Scheduler != nil {
		t.Scheduler.Announce(object.LoopWork)
	}
	return ready.Append(t, handle)
}
