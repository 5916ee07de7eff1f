package coil_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/coil/coil"
)

type globals = map[string]any

func newInstance(t testing.TB, set globals, options ...coil.Option) *coil.Instance {
	t.Helper()
	py := coil.New(options...)
	for name, v := range set {
		must(t, py.Set(name, v))
	}
	return py
}

func must(t testing.TB, err error) {
	t.Helper()
	if e, ok := errors.AsType[*coil.Exception](err); ok {
		t.Fatal(e.Traceback)
	} else if err != nil {
		t.Fatal(err)
	}
}

func tryRun(ctx context.Context, py *coil.Instance, source string) (coil.Value, error) {
	program, err := coil.Compile("test.py", source)
	if err != nil {
		return coil.Value{}, err
	}
	return py.Run(ctx, program)
}

func mustRun(t testing.TB, py *coil.Instance, source string) coil.Value {
	t.Helper()
	v, err := tryRun(t.Context(), py, source)
	must(t, err)
	return v
}

// shows checks the repr of what each source gives, or the text of its error.
func shows(t *testing.T, py *coil.Instance, cases ...[2]string) {
	t.Helper()
	for _, c := range cases {
		v, err := tryRun(t.Context(), py, c[0])
		got := v.String()
		if err != nil {
			got = err.Error()
		}
		if got != c[1] {
			t.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func wantError(t testing.TB, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %.300s, want one with %q", fmt.Sprint(err), part)
	}
}

func wantIs(t testing.TB, err, target error) {
	t.Helper()
	if !errors.Is(err, target) {
		t.Errorf("got the error %v, want %v", err, target)
	}
}

func wantLimit(t testing.TB, err error, resource string) {
	t.Helper()
	if e, ok := errors.AsType[*coil.LimitError](err); !ok || e.Resource != resource {
		t.Errorf("got the error %v, want the %s limit", err, resource)
	}
}

func within(t testing.TB, d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	t.Cleanup(cancel)
	return ctx
}

func memory(bytes int64) coil.Option { return coil.WithLimits(coil.Limits{Memory: bytes}) }

// leavesNoGoroutine fails a test, which must not be parallel, that ends with more goroutines than it began with.
func leavesNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	t.Cleanup(func() {
		for deadline := time.Now().Add(5 * time.Second); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%d goroutines are left", runtime.NumGoroutine()-before)
			}
		}
	})
}

// wantFreed tries for a while: pools take two collections, and a file's clean-up runs on another goroutine after one.
func wantFreed(t testing.TB, instance weak.Pointer[coil.Instance]) {
	t.Helper()
	for tries := 0; instance.Value() != nil; tries++ {
		if tries == 50 {
			t.Fatal("the instance is alive")
		}
		time.Sleep(time.Millisecond)
		runtime.GC()
	}
}
