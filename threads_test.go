package coil_test

import (
	"context"
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil"
)

const threadTools = `
import asyncio, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
def start(target, *args, daemon=False):
    thread = threading.Thread(target=target, args=args, daemon=daemon)
    thread.start()
    return thread
def spin():
    while True: pass
`

func withThreads(t *testing.T, set globals, options ...coil.Option) *coil.Instance {
	t.Helper()
	leavesNoGoroutine(t)
	py := newInstance(t, set, options...)
	mustRun(t, py, threadTools)
	return py
}

func virtualTime() coil.Option { return coil.WithClock(coil.VirtualClock(time.Unix(1e9, 0))) }

func TestNoThreadOutlivesARunHoweverItEnds(t *testing.T) {
	const others = `
lock, never = threading.Lock(), threading.Event()
def hold():
    with lock: never.wait()
start(hold, daemon=True), start(spin, daemon=True), start(through, never.wait, daemon=True)
`
	for source, want := range map[string]string{
		"pass":                          "",
		"1 / 0":                         "ZeroDivisionError",
		"start(spin)":                   "step limit",
		"start(bytes, 1 << 30).join()":  "memory limit",
		"while True: start(never.wait)": "thread limit of 8",
		"start(cancel); spin()":         "canceled",
		"start(explode); never.wait()":  "panic in host function explode",
		"start(through, explode)":       "panic in host function explode",
		"start(never.wait); explode()":  "panic in host function explode",
		"start(vanish).join()":          "Goexit",
	} {
		t.Run(source, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			py := withThreads(t, globals{
				"through": func(f func() error) error { return f() }, "cancel": func() { cancel() },
				"explode": func() { panic("boom") }, "vanish": runtime.Goexit,
			}, coil.WithLimits(coil.Limits{Steps: 4e6, Threads: 8}))
			if _, err := tryRun(ctx, py, others+source); want == "" {
				must(t, err)
			} else {
				wantError(t, err, want)
			}
			shows(t, py, [2]string{"start(len, ()).join(); threading.active_count(), lock.locked()", "(1, False)"})
		})
	}
}

func TestAPoolAndAQueueServeLaterRuns(t *testing.T) {
	py := withThreads(t, nil, virtualTime(), coil.WithLimits(coil.Limits{Steps: 2e6, Threads: 3}))
	const batch = "list(pool.map(lambda n: time.sleep(1) or n, range(5)))"
	shows(t, py,
		[2]string{"import queue; pool, line = ThreadPoolExecutor(), queue.Queue(); " + batch, "[0, 1, 2, 3, 4]"},
		[2]string{"threading.active_count(), " + batch, "(1, [0, 1, 2, 3, 4])"},
		[2]string{"start(line.get, daemon=True); pool.submit(time.sleep, 9); pool.submit(spin).result()", "step limit of 2000000 exceeded"},
		[2]string{batch, "[0, 1, 2, 3, 4]"},
		[2]string{"got = pool.submit(line.get); line.put(7); got.result()", "7"},
		[2]string{"held = threading.RLock()\nwith held: spin()", "step limit of 2000000 exceeded"},
		[2]string{"pool.submit(held.acquire, False).result()", "True"},
	)
}

func TestDroppedPoolsLetTheirThreadsGo(t *testing.T) {
	py := withThreads(t, nil, coil.WithLimits(coil.Limits{Threads: 8}))
	shows(t, py, [2]string{`
pools = []
def once(n):
    pools.append(ThreadPoolExecutor())
    return pools[-1].submit(abs, n).result()
sum(map(once, range(50)))`, "1225"})
}

func TestThreadsInterleaveTheSameWayEveryTime(t *testing.T) {
	var first string
	for i := range 4 {
		var out strings.Builder
		py := withThreads(t, nil, coil.WithSeed(1), virtualTime(), coil.WithStdout(&out), coil.WithStdin(strings.NewReader("a\nb\nc\n")))
		mustRun(t, py, `
import random
sys.setswitchinterval(1e-4)
def work(name):
    for _ in range(20):
        for _ in range(random.randrange(2000)): [name]
        print(name, time.monotonic(), end=" ")
        if random.random() < 0.2: time.sleep(random.random() / 1000)
for _ in range(3): start(lambda: work(input()))`)
		if i == 0 {
			first = out.String()
		}
		equal(t, out.String(), first)
	}
	if strings.LastIndex(first, "a") < strings.Index(first, "c") {
		t.Error("the threads did not interleave:", first)
	}
}

func TestCallBacksOfSeveralThreadsEndInAnyOrder(t *testing.T) {
	py := withThreads(t, globals{
		"here": func(f func() (int, error)) (int, error) { return f() },
		"elsewhere": func(f func() (int, error)) (n int, err error) {
			done := make(chan struct{})
			go func() { defer close(done); n, err = f() }()
			<-done
			return n, err
		},
	}, virtualTime())
	shows(t, py, [2]string{`
def job(n): return here(lambda: elsewhere(lambda: time.sleep(n) or here(threading.get_ident))) == threading.get_ident()
results = ThreadPoolExecutor().map(job, [1, 4, 2])
job(3), *results`, "(True, True, True, True)"})
}

func TestACallBacksDeadlineEndsOnlyItsOwnWait(t *testing.T) {
	py := withThreads(t, globals{"briefly": func(f func(context.Context) error) bool {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		return errors.Is(f(ctx), context.DeadlineExceeded)
	}})
	shows(t, py, [2]string{`
pool = ThreadPoolExecutor()
sleeping, spinning = pool.submit(briefly, lambda: time.sleep(3600)), pool.submit(briefly, spin)
spinning.result(), sleeping.result(), pool.submit(briefly, lambda: time.sleep(3600)).result()`, "(True, True, True)"})
}

func TestWaitsForTheHostGiveWay(t *testing.T) {
	in, feed := io.Pipe()
	released := make(chan struct{})
	py := withThreads(t, globals{
		"feed":    func() { go func() { _, _ = io.WriteString(feed, "a\nb\n") }() },
		"release": func() { close(released) },
		"fetch":   coil.Async(func(n int) int { <-released; return n }),
	}, coil.WithStdin(in))
	shows(t, py, [2]string{`
pool = ThreadPoolExecutor()
lines = [pool.submit(input), pool.submit(input)]
loops = [pool.submit(asyncio.run, fetch(n)) for n in range(3)]
feed(), release()
sorted(f.result() for f in lines), [f.result() for f in loops]`, "(['a', 'b'], [0, 1, 2])"})
}

func TestCleanUpGoesOnWhileThreadsWait(t *testing.T) {
	shows(t, withThreads(t, nil), [2]string{`
import gc, weakref
class Thing: pass
things, local, gate = [Thing(), Thing()], threading.local(), threading.Event()
refs = list(map(weakref.ref, things))
start(lambda: setattr(local, "thing", things.pop())).join()
start(gate.wait)
things.clear(), gc.collect(), gate.set()
[ref() for ref in refs]`, "[None, None]"})
}
