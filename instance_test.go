package coil_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/coil/coil"
)

func TestAnInstanceKeepsItsGlobals(t *testing.T) {
	py := coil.New()
	equal(t, mustRun(t, py, "n = 1").IsNone(), true)
	shows(t, py, [2]string{"n += 1; 1 / 0", "ZeroDivisionError: division by zero"}, [2]string{"n", "2"})
	shows(t, coil.New(), [2]string{"n", "NameError: name 'n' is not defined"})
}

func TestASecondGoroutineIsRefused(t *testing.T) {
	inside, release := make(chan bool), make(chan bool)
	py := newInstance(t, globals{"pause": func() { inside <- true; <-release }})
	list := mustRun(t, py, "[1]")
	var length func(string) (int, error)
	must(t, mustRun(t, py, "len").Decode(&length))
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		_, err := tryRun(ctx, py, "pause()\nwhile True: pass")
		wantIs(t, err, context.Canceled)
	})
	refused := func() {
		_, runErr := tryRun(t.Context(), py, "1")
		_, callErr := length("a")
		for _, err := range []error{runErr, callErr, py.Set("a", 1), py.Get("a", new(int)), list.Decode(new([]int))} {
			wantIs(t, err, coil.ErrBusy)
		}
		for _, err := range list.All(t.Context()) {
			wantIs(t, err, coil.ErrBusy)
		}
	}
	<-inside
	refused()
	release <- true
	refused()
	cancel()
	running.Wait()
	must(t, py.Set("a", 1))
}

func TestCallBacks(t *testing.T) {
	py := coil.New()
	elsewhere := func(work func() error) error {
		done := make(chan error)
		go func() { done <- work() }()
		return <-done
	}
	must(t, errors.Join(
		py.Set("read", func(name string) (n int, err error) { return n, py.Get(name, &n) }),
		py.Set("run", func(ctx context.Context, source string) (v coil.Value, err error) {
			derived, cancel := context.WithCancel(ctx)
			defer cancel()
			err = elsewhere(func() (err error) {
				v, err = tryRun(derived, py, source)
				return err
			})
			return v, err
		}),
		py.Set("call", func(f func() error) error { return elsewhere(f) }),
		py.Set("hurry", func(ctx context.Context, f func(context.Context) error) bool {
			ctx, cancel := context.WithTimeout(ctx, 5*time.Millisecond)
			defer cancel()
			return errors.Is(f(ctx), context.DeadlineExceeded)
		}),
	))
	shows(t, py,
		[2]string{"n = 5; read('n'), run('run(\"n + 1\")')", "(5, 6)"},
		[2]string{"mine = KeyError(1)\ndef fail(): raise mine\ntry: call(fail)\nexcept KeyError as e: same = e is mine\nsame", "True"},
		[2]string{"def spin():\n while True: pass\nhurry(spin), sum(n for n in range(10_000))", "(True, 49995000)"},
		[2]string{"def again(): call(again)\nagain()", "RecursionError: maximum recursion depth exceeded"},
	)
}

func TestAHostCallWaitsForItsCallBack(t *testing.T) {
	entered := make(chan bool)
	var calling sync.WaitGroup
	py := newInstance(t, globals{
		"entered": func() { close(entered) },
		"detach": func(f func() error) {
			calling.Go(func() { equal(t, f(), nil) })
			<-entered
		},
	})
	shows(t, py, [2]string{"log = []\ndetach(lambda: (entered(), log.extend(n for n in range(100_000))))\nlen(log)", "100000"})
	calling.Wait()
}

func TestACallBackSharesTheLimitsOfItsRun(t *testing.T) {
	set := globals{"ignore": func(f func(context.Context) error) { _ = f(within(t, time.Hour)) }}
	_, err := tryRun(t.Context(), newInstance(t, set, coil.WithLimits(coil.Limits{Steps: 5000})), "for _ in range(10): ignore(lambda: [n for n in range(1000)])")
	wantLimit(t, err, "step")
	_, err = tryRun(within(t, 20*time.Millisecond), newInstance(t, set), "def spin():\n while True: pass\nignore(spin)")
	wantLimit(t, err, "time")
}

func TestInstancesShareNothing(t *testing.T) {
	program, err := coil.Compile("shared.py", `
import builtins, collections, decimal, json, math, random, re, string, sys
assert not any(hasattr(o, 'mark') for o in (builtins, math, json, collections.Counter, json.JSONEncoder))
assert (len('ab'), math.pi > 3, string.digits[0], decimal.getcontext().prec) == (2, True, '0', 28)
builtins.mark = math.mark = json.mark = collections.Counter.mark = json.JSONEncoder.mark = me.number
builtins.len, math.pi, string.digits = (lambda _: me.number), me.number, me.number
decimal.getcontext().prec = me.number + 1
for cls in (int, type(me)):
    try: cls.mark = 1
    except TypeError: pass
    else: raise AssertionError(cls)
meet()
{mark, len(''), math.pi, json.mark, string.digits, collections.Counter.mark, decimal.getcontext().prec - 1}
`)
	must(t, err)
	const instances = 200
	var all, met sync.WaitGroup
	met.Add(instances)
	for i := range instances {
		all.Go(func() {
			arrive := sync.OnceFunc(met.Done)
			defer arrive()
			py := coil.New()
			var seen []int
			err := errors.Join(py.Set("me", Order{ID: i}), py.Set("meet", func() { arrive(); met.Wait() }))
			v, runErr := py.Run(t.Context(), program)
			equal(t, errors.Join(err, runErr, v.Decode(&seen)), nil)
			equal(t, seen, []int{i})
		})
	}
	all.Wait()
}

func TestNothingIsGrantedByDefault(t *testing.T) {
	t.Setenv("COIL_TEST", "1")
	shows(t, coil.New(),
		[2]string{"import datetime, os, sys, time; dict(os.environ), sys.stdin.read(), sys.argv", "({}, '', [''])"},
		[2]string{"try: open('go.mod')\nexcept PermissionError: refused = True\nrefused", "True"},
	)
	_, err := coil.Eval[any](within(t, 10*time.Millisecond), "import time; time.sleep(1000)")
	wantLimit(t, err, "time")
}

func TestWhatIsGranted(t *testing.T) {
	var stdout, stderr strings.Builder
	py := coil.New(coil.WithStdin(strings.NewReader("in\n")), coil.WithStdout(&stdout), coil.WithStderr(&stderr),
		coil.WithModules("/lib", fstest.MapFS{"mine.py": {Data: []byte("word = 'module'")}}),
		coil.WithFS("/data", fstest.MapFS{"f": {Data: []byte("file")}}), coil.WithClock(coil.SystemClock(time.FixedZone("east", 3600))))
	var now time.Time
	must(t, mustRun(t, py, "import datetime, mine, sys\nprint(input(), mine.word)\nprint(open('/data/f').read(), file=sys.stderr)\ndatetime.datetime.now()").Decode(&now))
	equal(t, stdout.String()+stderr.String(), "in module\nfile\n")
	if _, offset := now.Zone(); offset != 3600 || time.Since(now).Abs() > time.Minute {
		t.Errorf("the system clock says %v", now)
	}
	shows(t, coil.New(coil.WithClock(coil.VirtualClock(time.Unix(0, 0)))),
		[2]string{"import asyncio, time; time.sleep(10**6); asyncio.run(asyncio.sleep(10**6)); time.time()", "2000000.0"})
}

func TestErrors(t *testing.T) {
	_, err := coil.Compile("bad.py", "x = 1\ny = (")
	if e, ok := errors.AsType[*coil.SyntaxError](err); !ok || !strings.Contains(e.Report, "y = (\n") {
		t.Fatalf("got %#v", err)
	}
	equal(t, err.Error(), "bad.py:2:5: '(' was never closed")
	_, err = tryRun(t.Context(), coil.New(), "class Mine(Exception): pass\ndef f(): raise Mine('why')\nf()")
	e, _ := errors.AsType[*coil.Exception](err)
	equal(t, fmt.Sprint(e.Type, " ", e.Message, " ", e.Frames), "Mine why [{test.py <module> 3} {test.py f 2}]")
	_, err = tryRun(t.Context(), coil.New(), "raise SystemExit(3)")
	e, _ = errors.AsType[*coil.Exception](err)
	equal(t, e.ExitStatus, 3)
}

func TestAnIdleInstanceIsSmall(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	program, err := coil.Compile("small.py", "def down(n): return n and down(n - 1)\ndown(host(500))")
	must(t, err)
	start := func() *coil.Instance {
		py := newInstance(t, globals{"host": func(n int) int { return n }})
		_, err := py.Run(t.Context(), program)
		must(t, err)
		return py
	}
	start()
	instances, before := make([]*coil.Instance, 1000), heap()
	for i := range instances {
		instances[i] = start()
	}
	each := (heap() - before) / int64(len(instances))
	if t.Log(each, "bytes each"); each >= 16<<10 {
		t.Error("that is 16 KiB or more")
	}
	runtime.KeepAlive(instances)
}
