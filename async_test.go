package coil_test

import (
	"context"
	"io"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coil/coil"
)

func asyncMain(body string) string {
	return "import asyncio\nasync def main():\n " + body + "\nasyncio.run(main())"
}

func TestGatherRunsHostCallsAtOnceUpToTheCap(t *testing.T) {
	leavesNoGoroutine(t)
	const most = 4
	var first sync.WaitGroup
	var running atomic.Int32
	first.Add(most)
	before := runtime.NumGoroutine()
	py := newInstance(t, globals{"square": coil.Async(func(n int) int {
		defer running.Add(-1)
		if running.Add(1) > most || runtime.NumGoroutine() > before+100 {
			t.Error("too many calls or goroutines at once")
		}
		if n < most {
			first.Done()
			first.Wait()
		}
		return n * n
	})}, coil.WithLimits(coil.Limits{AsyncCalls: most}))
	shows(t, py, [2]string{asyncMain("return await asyncio.gather(*map(square, range(500))) == [n * n for n in range(500)]"), "True"})
}

func TestAsyncCallsAreCancelled(t *testing.T) {
	leavesNoGoroutine(t)
	var started, ended atomic.Int32
	py := newInstance(t, globals{
		"hang": coil.Async(func(ctx context.Context) error {
			started.Add(1)
			<-ctx.Done()
			ended.Add(1)
			return ctx.Err()
		}),
		"ended": coil.Async(func() int32 { return ended.Load() }),
	}, coil.WithLimits(coil.Limits{AsyncCalls: 1}))
	shows(t, py,
		[2]string{asyncMain("task = asyncio.create_task(hang()); await asyncio.sleep(0); task.cancel(); return await ended()"), "1"},
		[2]string{asyncMain("await asyncio.wait_for(hang(), 0.01)"), "TimeoutError"},
	)
	started.Store(0)
	ended.Store(0)
	_, err := tryRun(within(t, 300*time.Millisecond), py, asyncMain("await asyncio.gather(hang(), hang(), hang())"))
	wantLimit(t, err, "time")
	if started.Load() > 1 || ended.Load() != started.Load() {
		t.Errorf("%d calls started and %d ended", started.Load(), ended.Load())
	}
	shows(t, py, [2]string{asyncMain("return await ended() < 2"), "True"})
}

func TestAsyncErrors(t *testing.T) {
	py := coil.New()
	must(t, py.Set("fail", coil.Async(func(int) error { return io.EOF })))
	must(t, py.Set("reenter", coil.Async(func(ctx context.Context) error {
		_, err := tryRun(ctx, py, "1")
		return err
	})))
	_, err := tryRun(t.Context(), py, asyncMain("async with asyncio.TaskGroup() as group: group.create_task(fail(1))"))
	wantIs(t, err, io.EOF)
	_, err = tryRun(t.Context(), py, "asyncio.run(reenter())")
	wantIs(t, err, coil.ErrBusy)
	shows(t, py, [2]string{"fail('x')", "TypeError: fail() argument 1: expected int, got str"})
}

func TestTimersRunBesideAStreamOfHostCalls(t *testing.T) {
	for _, options := range [][]coil.Option{nil, {coil.WithClock(coil.VirtualClock(time.Now()))}} {
		py := newInstance(t, globals{"tick": coil.Async(func() { time.Sleep(time.Millisecond) })}, options...)
		_, err := tryRun(within(t, 20*time.Second), py, asyncMain("async with asyncio.timeout(0.05):\n  while True: await tick()"))
		wantError(t, err, "TimeoutError")
	}
}

func TestAnAsyncFunctionCanReturnAnIterator(t *testing.T) {
	leavesNoGoroutine(t)
	var used context.Context
	py := newInstance(t, globals{"pages": coil.Async(func(ctx context.Context) struct{ Rows iter.Seq2[int, error] } {
		used = ctx
		return struct{ Rows iter.Seq2[int, error] }{func(yield func(int, error) bool) { _ = yield(1, ctx.Err()) && yield(2, ctx.Err()) }}
	})})
	shows(t, py, [2]string{asyncMain("return list((await pages()).rows)"), "[1, 2]"})
	wantIs(t, used.Err(), context.Canceled)
}

func TestACallCutOffByTheEndOfARunIsCancelled(t *testing.T) {
	leavesNoGoroutine(t)
	py := newInstance(t, globals{"hang": coil.Async(func(ctx context.Context) { <-ctx.Done() })}, coil.WithLimits(coil.Limits{AsyncCalls: 1}))
	shows(t, py,
		[2]string{"import asyncio; loop = asyncio.new_event_loop(); tasks = [loop.create_task(hang()) for _ in 'ab']; loop.run_until_complete(asyncio.sleep(0))", "None"},
		[2]string{"loop.run_until_complete(tasks[0])", "CancelledError"},
		[2]string{"loop.run_until_complete(tasks[1])", "CancelledError"},
	)
}
