package coil_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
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
		"os.link('/ro/file', 'twin')", "os.link('absolute', 'twin')", "os.symlink('../outside', 'new')", "os.symlink('/rw/file', 'new')",
		"os.open('/ro/file', os.O_TRUNC)", "os.open('/ro/new', os.O_CREAT)", "os.truncate('/ro/inner', 0)", "os.utime('/ro/file')",
		"open('/elsewhere/../rw/file')", "os.rmdir('/rw')",
	} {
		e, ok := errors.AsType[*coil.Exception](runFileScript(t.Context(), t, py, source))
		if !ok || !strings.Contains(e.Error(), "PermissionError") || strings.Contains(e.Error(), "--") {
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

func openRoot(t *testing.T, dir string) *os.Root {
	t.Helper()
	must(t, os.MkdirAll(dir, 0o700))
	root, err := os.OpenRoot(dir)
	must(t, err)
	t.Cleanup(func() { must(t, root.Close()) })
	return root
}

func TestTheHostSeesWhatWasWritten(t *testing.T) {
	root := openRoot(t, t.TempDir())
	py := newInstance(t, globals{"read": root.ReadFile, "read_later": coil.Async(root.ReadFile)}, coil.WithWritableDir("/", root))
	shows(t, py,
		[2]string{"f = open('a', 'w'); f.write('1'); read('a')", "b'1'"},
		[2]string{"import asyncio\nasync def main(): f.write('2'); return await read_later('a')\nasyncio.run(main())", "b'12'"},
		[2]string{"a, b, tail = open('b', 'a'), open('b', 'a'), open('b')\nfor i, f in enumerate([a, b, a, b]): f.write(str(i))\ntail.read()", "'0123'"},
	)
}

func TestAnOpenFileFollowsARename(t *testing.T) {
	root := openRoot(t, t.TempDir())
	py := coil.New(coil.WithWritableDir("/", root))
	mustRun(t, py, "f = open('log', 'w')\nf.write('a')")
	must(t, root.Rename("log", "log.1"))
	shows(t, py, [2]string{"others = [open(str(i), 'w') for i in range(100)]\nf.write('b')\nopen('log.1').read()", "'ab'"})
}

func TestOnlyFilesThatAreKeptCountAsOpen(t *testing.T) {
	py := coil.New(coil.WithFS("/", fstest.MapFS{"a": {}}))
	shows(t, py,
		[2]string{"for _ in range(3072): open('a', 'rb', 0)", "None"},
		[2]string{"kept = []\nwhile True: kept.append(open('a', 'rb', 0))", "OSError: [Errno 24] Too many open files: 'a'"},
		[2]string{"len(kept)", "1024"},
		[2]string{"kept.pop().close(); open('a').read()", "''"},
	)
}

func TestAReadOnlyGrantInsideAWritableOneHolds(t *testing.T) {
	for _, at := range []string{"/w/a/ro", "/elsewhere"} {
		dir := t.TempDir()
		outer, inner := openRoot(t, dir), openRoot(t, filepath.Join(dir, "a", "ro"))
		must(t, inner.WriteFile("file", []byte("kept"), 0o600))
		py := coil.New(coil.WithWritableDir("/w", outer), coil.WithFS(at, inner.FS()), coil.WithWorkingDir("/w"))
		mustRun(t, py, "import _os, os, shutil\nos.symlink('a/ro', 'link')\nos.symlink('a/ro/file', 'alias')\nopen('a/free', 'w')")
		for _, source := range []string{
			"open('a/ro/file', 'w')", "open('link/file', 'w')", "open('alias', 'w')", "open('link/../ro/new', 'w')", "os.chmod('link', 0)",
			"os.link('alias', 'twin')", "os.rename('a/ro', 'mine')", "os.replace('a/free', 'link/file')", "shutil.rmtree('a')",
			"os.rename('a', 'b'); open('b/ro/file', 'w')",
		} {
			_, err := tryRun(t.Context(), py, source)
			wantError(t, err, "PermissionError")
		}
		_, err := tryRun(t.Context(), py, "_os.set_temporary('a', True); _os.set_temporary('b', True); bytes(1 << 40)")
		wantLimit(t, err, "memory")
		shows(t, py, [2]string{"open('" + at + "/file').read()", "'kept'"})
	}
}

func TestAStoppedRunLeavesNoTemporaryFileOrRedirection(t *testing.T) {
	var out strings.Builder
	py := coil.New(coil.WithWritableDir("/tmp", openRoot(t, t.TempDir())), coil.WithStdout(&out))
	mustRun(t, py, "import os, tempfile\nearlier, entered = tempfile.TemporaryDirectory(), tempfile.TemporaryDirectory()")
	_, err := tryRun(t.Context(), py, `
mine = tempfile.mkdtemp()
with entered, tempfile.TemporaryDirectory() as top, tempfile.NamedTemporaryFile() as named:
    os.makedirs(top + '/a/b')
    open(top + '/a/b/c', 'w').write('x')
    os.dup2(named.fileno(), 1)
    bytes(1 << 40)`)
	wantLimit(t, err, "memory")
	shows(t, py, [2]string{"print('seen'); {'/tmp/' + name for name in os.listdir('/tmp')} == {mine, earlier.name}", "True"})
	equal(t, out.String(), "seen\n")
}

func TestFilesOfAnyFSHaveIdentitiesAndNames(t *testing.T) {
	root := openRoot(t, t.TempDir())
	if err := root.WriteFile("caf\xe9", []byte("x"), 0o600); err != nil {
		t.Skip("names must be UTF-8 here:", err)
	}
	shows(t, coil.New(coil.WithFS("/real", root.FS()), coil.WithFS("/map", fstest.MapFS{"a": {}, "b": {}})),
		[2]string{"import os; open('/real/' + os.listdir('/real')[0]).read()", "'x'"},
		[2]string{"os.path.samefile('/map/a', '/map/b'), os.path.samefile('/map/a', '/map/../map/a')", "(False, True)"},
		[2]string{"os.path.exists('settings.json'), os.path.isdir('/')", "(False, True)"},
		[2]string{"import tempfile; tempfile.mkdtemp()", "PermissionError: [Errno 13] Permission denied (none of $TMPDIR, /tmp and . is granted for writing)"},
	)
}

// failingFS has files whose one read gives both their data and an error.
type failingFS struct{ fs.FS }

func (f failingFS) Open(name string) (fs.File, error) {
	file, err := f.FS.Open(name)
	return failingFile{file}, err
}

type failingFile struct{ fs.File }

func (f failingFile) Read(p []byte) (int, error) {
	n, err := f.File.Read(p)
	if n > 0 {
		err = errors.New("bad checksum")
	}
	return n, err
}

func TestAnErrorThatComesWithAFilesDataFollowsIt(t *testing.T) {
	shows(t, coil.New(coil.WithFS("/", failingFS{fstest.MapFS{"a": {Data: []byte("half")}}})),
		[2]string{"open('a').read()", "OSError: [Errno 5] bad checksum"},
		[2]string{"open('a', 'rb').read(4)", "b'half'"},
	)
}

func TestStreamsInACircleOrALongChain(t *testing.T) {
	mustRun(t, coil.New(), `
import io

def text(): return io.TextIOWrapper(io.BytesIO(b'a\n'))
def binary(): return io.BufferedRandom(io.BytesIO(b'a\n'))
def reader(): return io.BufferedReader(io.BytesIO(b'a\n'))

def circle(*makers):
    streams = [make() for make in makers]
    for outer, inner in zip(streams, streams[1:] + streams):
        outer.__init__(inner)
    return streams[0]

def chain(make):
    streams = [make() for _ in range(12_000)]
    for outer, inner in zip(streams, streams[1:]):
        outer.__init__(inner)
    return streams[0]

def use(make):
    for name, *args in [['closed'], ['name'], ['mode'], ['__repr__'], ['read'], ['read1'], ['readline'], ['peek'], ['tell'], ['seek', 1],
                        ['write', 'a'], ['write', b'a'], ['flush'], ['truncate'], ['fileno'], ['isatty'], ['seekable'], ['readable'],
                        ['reconfigure'], ['detach'], ['close'], ['__next__']]:
        try:
            getattr(make(), name)(*args)
        except (RecursionError, ValueError, TypeError, AttributeError, OSError, StopIteration):
            pass

for makers in [text], [binary], [text, binary], [reader, reader]:
    use(lambda: circle(*makers))
for cls in io.TextIOWrapper, io.BufferedRandom, io.FileIO, io.BytesIO, io.StringIO, io.BufferedRWPair:
    use(lambda: cls.__new__(cls))
for stream in circle(binary), chain(text):
    try:
        assert False, stream.closed
    except RecursionError:
        pass`)
}

// With one grant, most paths go straight to os.Root. A second grant, or a "..", has them resolved name by name.
func TestPathsMeanTheSameWhenResolvedInFull(t *testing.T) {
	const source = `
import os, random
r, seen = random.Random(1), []
def path(): return '/'.join(r.choices('abc', k=r.choice([1, 1, 2, 3])))
for _ in range(1500):
    a, b = path(), path()
    try:
        seen.append(r.choice([
            lambda: os.mkdir(detour + a), lambda: os.rmdir(detour + a), lambda: os.remove(detour + a), lambda: os.symlink(b, detour + a),
            lambda: open(detour + a, 'wb', 0).close(), lambda: open(detour + a, 'xb', 0).close(), lambda: os.listdir(detour + a),
            lambda: os.stat(detour + a).st_mode, lambda: os.lstat(detour + a).st_mode, lambda: os.rename(detour + a, b),
        ])())
    except OSError as e:
        seen.append(e.errno)
seen`
	run := func(detour string, options ...coil.Option) string {
		options = append(options, coil.WithWritableDir("/w", openRoot(t, t.TempDir())), coil.WithWorkingDir("/w"))
		return mustRun(t, newInstance(t, globals{"detour": detour}, options...), source).String()
	}
	equal(t, run(""), run("../w/", coil.WithFS("/other", fstest.MapFS{})))
}
