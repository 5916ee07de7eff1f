package coil_test

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil"
)

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// broken calls fail in each method that an option can call.
type broken struct{ fail func() }

func (b broken) Read([]byte) (int, error)             { b.fail(); return 0, nil }
func (b broken) Write([]byte) (int, error)            { b.fail(); return 0, nil }
func (b broken) Now() time.Time                       { b.fail(); return time.Time{} }
func (b broken) After(time.Duration) <-chan time.Time { b.fail(); return nil }
func (b broken) Open(string) (fs.File, error)         { b.fail(); return nil, nil }
func (b broken) MarshalJSON() ([]byte, error)         { b.fail(); return nil, nil }

type brokenFlusher struct {
	io.Writer
	fail func()
}

func (b brokenFlusher) Flush() error { b.fail(); return nil }

// once returns a func that fails the first time only, so that a test can see the instance go on.
func once(fail func()) func() {
	failed := false
	return func() {
		if !failed {
			failed = true
			fail()
		}
	}
}

func wantPanic(t *testing.T, err error, function string) {
	t.Helper()
	if e, ok := errors.AsType[*coil.PanicError](err); !ok || e.Function != function || len(e.Stack) == 0 {
		t.Errorf("got the error %v, want a panic in %q", err, function)
	}
}

func TestAPanicInAnOptionEndsOneRun(t *testing.T) {
	leavesNoGoroutine(t)
	bug := func() func() { return once(func() { panic("bug") }) }
	stats := bug()
	for _, c := range []struct {
		option           coil.Option
		source, function string
	}{
		{coil.WithStdin(broken{bug()}), "input()", "Stdin.Read"},
		{coil.WithStdin(broken{once(runtime.Goexit)}), "input()", "Stdin.Read"},
		{coil.WithStdin((*strings.Reader)(nil)), "input()", "Stdin.Read"},
		{coil.WithStdout(broken{bug()}), "print()", "Stdout.Write"},
		{coil.WithStderr(broken{bug()}), "import sys; print(file=sys.stderr)", "Stderr.Write"},
		{coil.WithStdout(brokenFlusher{io.Discard, bug()}), "pass", "Stdout.Flush"},
		{coil.WithClock(broken{bug()}), "import time; time.time()", "Clock.Now"},
		{coil.WithFS("/d", broken{bug()}), "open('/d/f')", "FS.Stat"},
		{coil.WithModules("/d", broken{bug()}), "import mine", "FS.Stat"},
		{coil.WithStats(func(coil.Stats) { stats() }), "pass", "WithStats"},
	} {
		py := coil.New(c.option)
		_, err := tryRun(within(t, time.Minute), py, "try: "+c.source+"\nexcept BaseException: pass")
		wantPanic(t, err, c.function)
		shows(t, py, [2]string{"1 + 1", "2"})
	}
	wantPanic(t, coil.New().Set("x", broken{bug()}), "MarshalJSON")
}

func TestNilMeansTheDefaultOrIsRefused(t *testing.T) {
	py := coil.New(nil, coil.WithStdin(nil), coil.WithStdout(nil), coil.WithStderr(nil), coil.WithClock(nil), coil.WithStats(nil))
	shows(t, py, [2]string{"import sys, time; print(1); print(2, file=sys.stderr); sys.stdin.read(), time.time() > 1e9", "('', True)"})
	var none context.Context
	n, err := coil.Eval[int](none, "6 * 7")
	must(t, err)
	equal(t, n, 42)
	for _, program := range []*coil.Program{nil, {}} {
		_, err = py.Run(t.Context(), program)
		wantError(t, err, "needs a Program")
	}
	for _, option := range []coil.Option{coil.WithFS("/d", nil), coil.WithWritableDir("/d", nil), coil.WithModules("/d", nil)} {
		_, err = tryRun(t.Context(), coil.New(option), "1")
		wantError(t, err, "/d was granted as nil")
	}
}

func TestStreamsThatBreakTheirContract(t *testing.T) {
	ended := false
	for want, read := range map[string]readerFunc{
		"multiple Read calls": func([]byte) (int, error) { return 0, nil },
		"impossible count":    func(p []byte) (int, error) { return len(p) + 1, nil },
		"bad checksum": func(p []byte) (int, error) {
			if ended {
				return 0, io.EOF
			}
			ended = true
			return copy(p, "half"), errors.New("bad checksum")
		},
	} {
		_, err := tryRun(t.Context(), coil.New(coil.WithStdin(read)), "import sys; sys.stdin.read()")
		wantError(t, err, want)
	}
	_, err := tryRun(t.Context(), coil.New(coil.WithStdout(writerFunc(func([]byte) (int, error) { return 1, nil }))), "print('whole')")
	wantError(t, err, "short write")
}

func TestBothOutputsAreFlushed(t *testing.T) {
	var stdout, stderr strings.Builder
	mustRun(t, coil.New(coil.WithStdout(bufio.NewWriter(&stdout)), coil.WithStderr(bufio.NewWriter(&stderr))), "import sys; print(1); print(2, file=sys.stderr)")
	equal(t, stdout.String()+stderr.String(), "1\n2\n")
}

func TestGoexitOnOurGoroutinesIsAPanic(t *testing.T) {
	leavesNoGoroutine(t)
	py := newInstance(t, globals{
		"later": coil.Async(func() { runtime.Goexit() }),
		"seq":   iter.Seq[int](func(func(int) bool) { runtime.Goexit() }),
		"stop":  iter.Seq[int](func(yield func(int) bool) { yield(1); runtime.Goexit() }),
		"cut":   coil.Async(func(ctx context.Context) { <-ctx.Done(); runtime.Goexit() }),
	})
	for name, source := range map[string]string{
		"later": "asyncio.run(later())", "seq": "list(seq)", "stop": "next(stop)",
		"cut": "loop = asyncio.new_event_loop(); loop.create_task(cut()); loop.run_until_complete(asyncio.sleep(0))",
	} {
		_, err := tryRun(within(t, time.Minute), py, "import asyncio\n"+source)
		wantPanic(t, err, name)
		wantError(t, err, "Goexit")
	}
}

func TestGoexitInAHostFunctionLeavesTheInstanceUsable(t *testing.T) {
	py, ended := newInstance(t, globals{"quit": runtime.Goexit}), make(chan bool)
	go func() {
		defer close(ended)
		_, _ = tryRun(t.Context(), py, "n = 1\nsorted([1], key=lambda _: quit())\nn = 2")
		t.Error("the goroutine went on")
	}()
	<-ended
	shows(t, py, [2]string{"n", "1"})
}

func TestEitherSideOfAnIteratorMayLockItsThread(t *testing.T) {
	leavesNoGoroutine(t)
	py := newInstance(t, globals{
		"rows": func() iter.Seq[int] {
			return func(yield func(int) bool) {
				runtime.LockOSThread()
				defer runtime.UnlockOSThread()
				_ = yield(1) && yield(2)
			}
		},
		"lock": runtime.LockOSThread, "unlock": runtime.UnlockOSThread,
		"deaf": iter.Seq[int](func(yield func(int) bool) { yield(1); yield(2); yield(3) }),
	})
	shows(t, py,
		[2]string{"list(rows()), next(rows()), next(deaf)", "([1, 2], 1, 1)"},
		[2]string{"it = rows(); next(it); lock(); rest = list(it); unlock(); rest", "[2]"},
	)
}

func TestAnotherInstancesHostCallIsNoCallBack(t *testing.T) {
	inside, leave, done := make(chan bool), make(chan bool), make(chan error)
	busy := newInstance(t, globals{"pause": func() { inside <- true; <-leave }})
	go func() {
		_, err := tryRun(t.Context(), busy, "mine = 1; pause(); assert mine == 1")
		done <- err
	}()
	<-inside
	for range 70 { // whose numbers share digits with the busy one's
		_, err := tryRun(t.Context(), newInstance(t, globals{"intrude": func() error { return busy.Set("mine", 2) }}), "intrude()")
		wantIs(t, err, coil.ErrBusy)
	}
	leave <- true
	must(t, <-done)

	outer := coil.New()
	inner := newInstance(t, globals{"back": func() error { return outer.Set("reached", true) }})
	must(t, outer.Set("through", func() error { _, err := tryRun(t.Context(), inner, "back()"); return err }))
	shows(t, outer, [2]string{"through(); reached", "True"})
}

func TestTheContextsCauseIsReachable(t *testing.T) {
	cancelled, cancel := context.WithCancelCause(t.Context())
	_, err := tryRun(cancelled, newInstance(t, globals{"cancel": func() { cancel(io.EOF) }}), "cancel()")
	wantIs(t, err, context.Canceled)
	wantIs(t, err, io.EOF)

	late, stop := context.WithTimeoutCause(t.Context(), time.Millisecond, io.EOF)
	defer stop()
	_, err = tryRun(late, coil.New(), "while True: pass")
	wantLimit(t, err, "time")
	wantIs(t, err, context.DeadlineExceeded)
	wantIs(t, err, io.EOF)

	plain, stop := context.WithCancel(t.Context())
	stop()
	_, err = tryRun(plain, coil.New(), "while True: pass")
	equal(t, err, context.Canceled)
}

func TestAPanicLeavesNoContextInForce(t *testing.T) {
	var out strings.Builder
	py := coil.New(coil.WithStdout(&out), coil.WithStderr(broken{func() { panic("bug") }}))
	_, err := tryRun(t.Context(), py, "import contextlib, io, sys\n"+asyncMain("with contextlib.redirect_stdout(io.StringIO()): print(file=sys.stderr)"))
	wantPanic(t, err, "Stderr.Write")
	mustRun(t, py, asyncMain("print('seen')"))
	equal(t, out.String(), "seen\n")
}
