package report_test

import (
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/interp"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/report"
)

// uncaught runs a script that must fail, and returns its report.
func uncaught(t *testing.T, name, source string, noOpt bool) (text string) {
	t.Helper()
	code, err := compile.Source(name, source, compile.Options{NoOpt: noOpt})
	if err != nil {
		t.Fatal(err)
	}
	host := &object.Host{Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: io.Discard, Clock: interp.SystemClock{}, NoOpt: noOpt}
	py := interp.New(host, object.Limits{Memory: 1 << 30, Steps: math.MaxInt64, Depth: 1000, Output: 1 << 20})
	err = py.Do(t.Context(), func(thread *object.Thread) error {
		_, err := py.Exec(code)
		if e := (*object.Exception)(nil); errors.As(err, &e) {
			text, err = report.Format(thread, e), nil
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Each testdata/NAME.txt is what CPython 3.14 writes to standard error for NAME.py, less the folder.
func TestReportsMatchCPython(t *testing.T) {
	scripts, _ := filepath.Glob("testdata/*.py")
	if len(scripts) == 0 {
		t.Fatal("no scripts")
	}
	for _, path := range scripts {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want := read(t, strings.TrimSuffix(path, ".py")+".txt")
			for _, noOpt := range []bool{false, true} {
				if got := uncaught(t, filepath.Base(path), read(t, path), noOpt); got != want {
					t.Errorf("with NoOpt=%v, got:\n%s\nwant:\n%s", noOpt, got, want)
				}
			}
		})
	}
}

func TestSharedMembersCannotMakeAnEndlessReport(t *testing.T) {
	const source = "e = ValueError('x' * 9999)\nfor _ in range(10): e = ExceptionGroup('g', [e] * 15)\nraise e\n"
	if got := uncaught(t, "wide.py", source, false); len(got) > 17<<20 || !strings.HasSuffix(got, "too long to show)\n") {
		t.Errorf("got a report of %d bytes that ends %q", len(got), got[max(0, len(got)-80):])
	}
}
