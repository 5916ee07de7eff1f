package coil_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"weak"

	"github.com/coil/coil"
)

// randomFileWork prints the outcome of seeded operations on a few names.
const randomFileWork = `
import os, random, shutil, stat
random.seed(1)
os.chdir('/tmp')
def name(): return '/'.join(random.choices('abc', k=random.choice([1, 1, 2, 2, 3])))
def write():
    with open(name(), random.choice(['wb', 'ab', 'r+b', 'xb'])) as f:
        f.seek(random.choice([0, 5, 8190, 30000]))
        f.write(random.randbytes(random.choice([1, 100, 20000])))
        if random.random() < 0.5: f.truncate(random.choice([0, 3, 8192, 9000, 50000]))
def read():
    with open(name(), 'rb') as f: return hash(f.read())
def status():
    s = os.lstat(name())
    return stat.S_IFMT(s.st_mode), stat.S_ISDIR(s.st_mode) or (s.st_size, s.st_nlink)
for _ in range(3000):
    operation = random.choice([write, write, read, read, status, lambda: os.mkdir(name()), lambda: os.rmdir(name()),
        lambda: os.remove(name()), lambda: os.rename(name(), name()), lambda: os.link(name(), name(), follow_symlinks=False),
        lambda: os.symlink(name(), name()), lambda: os.listdir(name()), lambda: os.path.samefile(name(), name()),
        lambda: os.readlink(name()), lambda: shutil.rmtree(name(), ignore_errors=True)])
    try: print(operation())
    except OSError as e: print(type(e).__name__, operation.__code__.co_firstlineno)
`

func TestAMemoryDirBehavesAsARealOne(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("scripts see Linux's behaviour")
	}
	root, err := os.OpenRoot(t.TempDir())
	must(t, err)
	defer func() { must(t, root.Close()) }()
	var lines [2][]string
	for i, option := range []coil.Option{coil.WithMemoryDir("/tmp"), coil.WithWritableDir("/tmp", root)} {
		var out strings.Builder
		mustRun(t, coil.New(option, coil.WithStdout(&out)), randomFileWork)
		lines[i] = strings.Split(out.String(), "\n")
	}
	for i, want := range lines[1] {
		if lines[0][i] != want {
			t.Fatalf("operation %d gave %s in memory, and %s on disk", i, lines[0][i], want)
		}
	}
}

func TestAMemoryDirBelongsToOneInstance(t *testing.T) {
	option := coil.WithMemoryDir("/tmp")
	shows(t, coil.New(option),
		[2]string{"import pathlib, sys, tempfile\npathlib.Path(tempfile.gettempdir(), 'm.py').write_text('x = 1')", "5"},
		[2]string{"sys.path.append('/tmp')\nimport m\nm.x", "1"},
	)
	shows(t, coil.New(option), [2]string{"import os\nos.listdir('/tmp')", "[]"})
}

func TestAMemoryDirCountsAsMemory(t *testing.T) {
	const start = "import os\nblock, kept = bytes(100_000), []\nfor i in range(100_000):\n  "
	for _, body := range []string{
		"with open(f'/tmp/{i}', 'wb') as f: f.write(block)",
		"os.mkdir(f'/tmp/{i}')",
		"f = open('/tmp/a', 'wb', 0); os.remove('/tmp/a'); f.write(block); kept.append(f)",
	} {
		_, err := tryRun(t.Context(), coil.New(coil.WithMemoryDir("/tmp"), memory(8<<20)), start+body)
		wantLimit(t, err, "memory")
	}
	mustRun(t, coil.New(coil.WithMemoryDir("/tmp"), memory(8<<20)), start+"with open(f'/tmp/{i}', 'wb') as f: f.write(block)\n  os.remove(f.name)\n  if i == 300: break")
}

func TestADroppedInstanceIsFreedWithItsOpenFiles(t *testing.T) {
	data := coil.WithFS("/data", fstest.MapFS{"x": {Data: []byte("x")}})
	for _, journaled := range []bool{false, true} {
		for _, source := range []string{"kept = open('/tmp/x', 'w')", "kept = open('/data/x')"} {
			t.Run(fmt.Sprint(source, journaled), func(t *testing.T) {
				options := []coil.Option{data, coil.WithMemoryDir("/tmp")}
				if journaled {
					options = append(options, coil.WithJournal(new(memoryJournal)))
				}
				py := coil.New(options...)
				mustRun(t, py, source)
				wantFreed(t, weak.Make(py))
			})
		}
	}
}
