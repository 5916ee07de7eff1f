package coil_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/golden"
)

// grantedFolders makes the folders rw and ro beside a file that was not granted, with links to it.
func grantedFolders(t *testing.T) (dir string, options []coil.Option) {
	t.Helper()
	dir = t.TempDir()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(os.WriteFile(filepath.Join(dir, "outside"), []byte("outside"), 0o600))
	for _, name := range []string{"rw", "ro"} {
		folder := filepath.Join(dir, name)
		check(os.Mkdir(folder, 0o700))
		check(os.WriteFile(filepath.Join(folder, "file"), []byte(name), 0o600))
		for link, target := range map[string]string{"inner": "file", "up": "..", "absolute": filepath.Join(dir, "outside")} {
			if err := os.Symlink(target, filepath.Join(folder, link)); err != nil {
				t.Skip("no symbolic links here:", err)
			}
		}
		root, err := os.OpenRoot(folder)
		check(err)
		t.Cleanup(func() { check(root.Close()) })
		if name == "rw" {
			options = append(options, coil.WithWritableDir("/rw", root))
		} else {
			options = append(options, coil.WithFS("/ro", root.FS()))
		}
	}
	return dir, append(options, coil.WithWorkingDir("/rw"))
}

func runFileScript(ctx context.Context, t *testing.T, py *coil.Instance, source string) error {
	t.Helper()
	program, err := coil.Compile("files.py", source)
	if err != nil {
		t.Fatal(err)
	}
	_, err = py.Run(ctx, program)
	return err
}

func TestOnlyGrantedFoldersAreReached(t *testing.T) {
	dir, options := grantedFolders(t)
	py := coil.New(options...)
	if err := runFileScript(t.Context(), t, py, "import os, glob\nassert open('inner').read() + open('../ro/inner').read() == 'rwro'"); err != nil {
		t.Fatal(err)
	}
	for _, source := range []string{
		"open('../outside')", "open('/rwx/file')", "open('up/outside')", "open('absolute')", "open('absolute', 'w')",
		"open('/ro/up/outside')", "open('/ro/file', 'r+')", "open('/ro/new', 'w')", "open('up/new', 'w')",
		"os.listdir('/')", "os.listdir('up')", "os.stat('absolute')", "os.chdir('..')", "os.chmod('absolute', 0)",
		"os.remove('up/outside')", "os.remove('/ro/file')", "os.mkdir('/ro/new')", "os.makedirs('up/a/b')",
		"os.rename('file', 'up/moved')", "os.rename('/ro/file', 'moved')", "list(os.walk('/'))", "glob.glob('/*')",
	} {
		e, ok := errors.AsType[*coil.Exception](runFileScript(t.Context(), t, py, source))
		if !ok || !strings.Contains(e.Error(), "PermissionError") || !strings.Contains(e.Error(), "--dir") {
			t.Errorf("%s: got %v", source, e)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 3 || golden.Read(t, filepath.Join(dir, "outside")) != "outside" {
		t.Errorf("the folder above was changed: %v", entries)
	}
}

func TestFilesLeftOpenAreSavedAndStayUsable(t *testing.T) {
	dir, options := grantedFolders(t)
	py, log := coil.New(options...), filepath.Join(dir, "rw", "log")
	if err := runFileScript(t.Context(), t, py, "log = open('log', 'w')\nlog.write('a')\n1 / 0"); err == nil || golden.Read(t, log) != "a" {
		t.Fatalf("after a failed run: %v, %q", err, golden.Read(t, log))
	}
	if err := runFileScript(t.Context(), t, py, "log.write('b')"); err != nil || golden.Read(t, log) != "ab" {
		t.Fatalf("after a second run: %v, %q", err, golden.Read(t, log))
	}
}

func TestFilesCountAsOutput(t *testing.T) {
	_, options := grantedFolders(t)
	for _, action := range []string{"f.write('x' * 2000)", "f.truncate(2000)", "f.seek(2000)"} {
		py := coil.New(append(options, coil.WithLimits(coil.Limits{Output: 1000}))...)
		if _, ok := errors.AsType[*coil.LimitError](runFileScript(t.Context(), t, py, "f = open('big', 'w')\n"+action)); !ok {
			t.Errorf("%s passed the limit", action)
		}
	}
}

func TestLargeInputStreamsInLittleMemory(t *testing.T) {
	text := strings.Repeat("a line of text, with é\r\n", 200_000)
	py := coil.New(coil.WithStdin(strings.NewReader(text)), coil.WithFS("/in", fstest.MapFS{"big": {Data: []byte(text)}}),
		coil.WithLimits(coil.Limits{Memory: 1 << 20}))
	source := "import sys\nassert sum(map(len, sys.stdin)) == 24 * 200_000\nassert sum(map(len, open('/in/big'))) == 23 * 200_000"
	if err := runFileScript(t.Context(), t, py, source); err != nil {
		t.Fatal(err)
	}
}

func TestWaitingForInputCanBeCancelledWithoutLosingIt(t *testing.T) {
	reader, writer := io.Pipe()
	py := coil.New(coil.WithStdin(reader))
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if err := runFileScript(ctx, t, py, "input()"); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v", err)
	}
	go func() { _, _ = io.WriteString(writer, "late\n") }()
	if err := runFileScript(t.Context(), t, py, "assert input() == 'late'"); err != nil {
		t.Fatal(err)
	}
}
