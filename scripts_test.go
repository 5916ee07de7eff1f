package coil_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil"
)

// TestScripts runs every testdata/AREA/NAME.py that has a NAME.out, with and without the optimiser.
// A script may import the modules beside it. Its clock is virtual, and its working directory is an empty,
// writable folder.
func TestScripts(t *testing.T) {
	outputs, err := filepath.Glob("testdata/*/*.out")
	if err != nil || len(outputs) == 0 {
		t.Fatal("no scripts found:", err)
	}
	for _, output := range outputs {
		file := strings.TrimSuffix(output, ".out") + ".py"
		t.Run(filepath.ToSlash(file[len("testdata/"):]), func(t *testing.T) {
			t.Parallel()
			want := readFile(t, output)
			if got := runScript(t, file); got != want {
				t.Errorf("optimised: %s", firstDifference(got, want))
			}
			if got := runScript(t, file, coil.WithoutOptimizer()); got != want {
				t.Errorf("not optimised: %s", firstDifference(got, want))
			}
		})
	}
}

func readFile(t testing.TB, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func runScript(t *testing.T, file string, options ...coil.Option) string {
	t.Helper()
	program, err := coil.Compile(filepath.Base(file), readFile(t, file))
	if err != nil {
		t.Fatal(err)
	}
	scratch, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = scratch.Close() })
	var out strings.Builder
	options = append(options, coil.WithClock(coil.VirtualClock(time.Unix(1e9, 0).UTC())), coil.WithStdout(&out), coil.WithArgs(filepath.Base(file)),
		coil.WithModules("/modules", os.DirFS(filepath.Dir(file))), coil.WithWritableDir("/scratch", scratch), coil.WithWorkingDir("/scratch"))
	if _, err := coil.New(options...).Run(context.Background(), program); err != nil {
		if e, ok := errors.AsType[*coil.Exception](err); ok {
			t.Fatal(e.Traceback)
		}
		t.Fatal(err)
	}
	return out.String()
}

func firstDifference(got, want string) string {
	gotLines, wantLines := strings.Split(got+"\n(end)", "\n"), strings.Split(want+"\n(end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			return "\n got: " + gotLines[i] + "\nwant: " + wantLines[i]
		}
	}
	return "the lengths differ"
}

// TestRunsRepeat runs the scripts twice with one seed and a virtual clock.
func TestRunsRepeat(t *testing.T) {
	files, err := filepath.Glob("testdata/programs/*.py")
	if err != nil || len(files) == 0 {
		t.Fatal("no scripts found:", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			run := func() string { return runScript(t, file, coil.WithSeed(7)) }
			if first, second := run(), run(); first != second {
				t.Error(firstDifference(second, first))
			}
		})
	}
}
