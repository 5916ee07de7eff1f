package coil_test

import (
	"context"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coil/coil"
)

func TestSoundScriptsFinishBesideRunaways(t *testing.T) {
	leavesNoGoroutine(t)
	var all sync.WaitGroup
	for _, c := range []struct {
		resource, source string
		limits           coil.Limits
	}{
		{"time", "while True: pass", coil.Limits{}},
		{"step", "while True: pass", coil.Limits{Steps: 1e6}},
		{"memory", "hoard = []\n while True: hoard.append([0] * 100)", coil.Limits{Memory: 8 << 20}},
		{"memory", "'x' * 10**9", coil.Limits{}},
		{"output", "while True: print('x' * 100)", coil.Limits{Output: 1e5}},
		{"task", "import asyncio\n async def f(): await asyncio.gather(f(), f())\n asyncio.run(f())", coil.Limits{Tasks: 100}},
	} {
		all.Go(func() {
			ctx := t.Context()
			if c.resource == "time" {
				ctx = within(t, 100*time.Millisecond)
			}
			py := coil.New(coil.WithLimits(c.limits))
			_, err := tryRun(ctx, py, "try:\n "+c.source+"\nexcept BaseException: pass")
			wantLimit(t, err, c.resource)
			shows(t, py, [2]string{"hoard = None\n" + asyncMain("return await asyncio.sleep(0, 42)"), "42"})
		})
		all.Go(func() { shows(t, coil.New(), [2]string{"sum(len(str(n)) for n in range(100_000))", "488890"}) })
	}
	all.Wait()
	shows(t, coil.New(coil.WithLimits(coil.Limits{Depth: 50})),
		[2]string{"import sys; sys.setrecursionlimit(10**6)\ndef f(n): return n and f(n - 1)\nf(40)", "0"},
		[2]string{"f(60)", "RecursionError: maximum recursion depth exceeded"})
}

func TestSlowHostCallsDoNotDelayTheTimeLimit(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	_, err := tryRun(ctx, newInstance(t, globals{"slow": func() { calls++; cancel() }}), "while True: slow()")
	wantIs(t, err, context.Canceled)
	equal(t, calls, 1)
}

func TestCompilingIsLimited(t *testing.T) {
	source := strings.Repeat("x = [a + b for a in c]\n", 20_000)
	_, err := coil.CompileContext(t.Context(), "big.py", source, coil.Limits{Memory: 1 << 20})
	wantLimit(t, err, "memory")
	_, err = coil.CompileContext(t.Context(), "big.py", source, coil.Limits{Steps: 10_000})
	wantLimit(t, err, "step")
	_, err = coil.CompileContext(within(t, 0), "big.py", source, coil.Limits{})
	wantLimit(t, err, "time")
	_, err = coil.Compile("deep.py", strings.Repeat("(", 1e6))
	wantError(t, err, "nested")
}

func TestWhatTheHostHoldsCountsUntilItIsDropped(t *testing.T) {
	var kept []func() (int, error)
	py := newInstance(t, globals{
		"keep": func(f func() (int, error)) { kept = append(kept, f) },
		"drop": func(func() (int, error)) {},
	}, memory(4<<20))
	mustRun(t, py, "def heavy():\n text = 'x' * 500_000\n return lambda: len(text)\nfor _ in range(40): drop(heavy())")
	_, err := tryRun(t.Context(), py, "for _ in range(40): keep(heavy())")
	wantLimit(t, err, "memory")
	kept = nil

	var values []coil.Value
	for err = nil; err == nil && len(values) < 40; {
		var v coil.Value
		v, err = tryRun(t.Context(), py, "'x' * 500_000")
		values = append(values, v)
	}
	wantLimit(t, err, "memory")
	if len(values) < 7 {
		t.Errorf("only %d values fitted", len(values))
	}
	runtime.KeepAlive(values)
	for range 40 {
		mustRun(t, py, "'x' * 500_000")
	}
}

func TestStats(t *testing.T) {
	var stats coil.Stats
	py := coil.New(coil.WithStats(func(s coil.Stats) { stats = s }))
	for _, c := range []struct {
		source             string
		steps, least, most int64
	}{
		{"1", 0, 1, 16 << 10},
		{"for n in range(100_000): garbage = [n] * 50", 100_000, 1, 256 << 10},
		{"len([[n] for n in range(100_000)])", 100_000, 4 << 20, 10 << 20},
		{"len('x' * 10**7)", 0, 1e7, 11e6},
		{"1", 0, 1, 128 << 10},
	} {
		mustRun(t, py, c.source)
		if stats.Steps < c.steps || stats.Steps > 100_000+100*c.steps || stats.PeakMemory < c.least || stats.PeakMemory > c.most {
			t.Errorf("%s: %+v", c.source, stats)
		}
	}
}

func TestADecompressorGoesOnInALaterRun(t *testing.T) {
	leavesNoGoroutine(t)
	shows(t, coil.New(memory(4<<20)),
		[2]string{"import zlib; data = zlib.compress(b'abc' * 100); fresh, begun, done = (zlib.decompressobj() for _ in 'abc')", "None"},
		[2]string{"head = begun.decompress(data[:5]); len(done.decompress(data))", "300"},
		[2]string{"len(fresh.decompress(data)), done.eof", "(300, True)"},
		[2]string{"len(head + begun.decompress(data[5:]))", "300"},
		[2]string{"for _ in range(200): zlib.decompressobj().decompress(data[:5])", "None"},
	)
}
