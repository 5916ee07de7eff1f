package coil

import (
	"cmp"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"time"

	"github.com/coil/coil/internal/object"
)

// An Option configures an Instance.
type Option func(*settings)

type settings struct {
	host   object.Host
	limits Limits
}

// Limits bound what a script may use; the context bounds its time. A zero field means its default,
// and a negative one no limit.
type Limits struct {
	// Memory is the bytes that may be alive at once; garbage does not count. The default is 256 MiB.
	Memory int64
	// Steps is the work of one run: loop turns, calls, and the like inside builtins. The default is
	// 10 billion, which is some minutes.
	Steps int64
	// Depth is the deepest recursion that sys.setrecursionlimit can allow. The default is 100,000.
	Depth int
	// Output is the bytes that one run may write to streams and files. The default is 64 MiB.
	Output int64
	// Tasks is the asyncio tasks that may be alive at once. The default is 1 million.
	Tasks int
}

func (l Limits) resolve() object.Limits {
	return object.Limits{
		Memory: limit(l.Memory, 256<<20),
		Steps:  limit(l.Steps, 10e9),
		Depth:  int(limit(int64(l.Depth), 100_000)),
		Output: limit(l.Output, 64<<20),
		Tasks:  int(limit(int64(l.Tasks), 1e6)),
	}
}

func limit(given, byDefault int64) int64 {
	if given < 0 {
		return math.MaxInt64 >> 2 // leaves room to add to it
	}
	return cmp.Or(given, byDefault)
}

// WithLimits replaces the default limits.
func WithLimits(limits Limits) Option { return func(s *settings) { s.limits = limits } }

// WithStdin gives the script a standard input. Without one, it is empty.
func WithStdin(r io.Reader) Option { return func(s *settings) { s.host.Stdin = r } }

// WithStdout gives the script a standard output. Without one, what it prints is dropped. If w has a
// method Flush() error, that is called before the script waits and when a run ends.
func WithStdout(w io.Writer) Option { return func(s *settings) { s.host.Stdout = w } }

// WithStderr gives the script a standard error. Without one, what it writes there is dropped.
func WithStderr(w io.Writer) Option { return func(s *settings) { s.host.Stderr = w } }

// WithArgs sets sys.argv.
func WithArgs(args ...string) Option { return func(s *settings) { s.host.Args = slices.Clone(args) } }

// WithEnv adds variables, each as NAME=value, to os.environ, which is otherwise empty.
func WithEnv(variables ...string) Option {
	return func(s *settings) { s.host.Env = append(s.host.Env, variables...) }
}

// WithFS lets the script read fsys as the folder dir, such as "/data". For a real folder, pass the FS
// of an os.Root, which keeps links from leading out of it.
func WithFS(dir string, fsys fs.FS) Option {
	return func(s *settings) { s.host.Mounts = append(s.host.Mounts, object.Mount{Path: absolute(dir), FS: fsys}) }
}

// WithWritableDir lets the script read and write root as the folder dir.
func WithWritableDir(dir string, root *os.Root) Option {
	return func(s *settings) {
		s.host.Mounts = append(s.host.Mounts, object.Mount{Path: absolute(dir), FS: root.FS(), Root: root})
	}
}

// WithWorkingDir sets the folder that the script's relative paths start from. The default is "/".
func WithWorkingDir(dir string) Option { return func(s *settings) { s.host.Cwd = absolute(dir) } }

// WithModules lets the script import the modules and packages in fsys, but not open its files.
// sys.path and tracebacks call the folder dir.
func WithModules(dir string, fsys fs.FS) Option {
	return func(s *settings) {
		s.host.ModulePath = append(s.host.ModulePath, object.Mount{Path: absolute(dir), FS: fsys})
	}
}

func absolute(dir string) string { return path.Join("/", dir) }

// A Clock tells a script the time, and lets it wait.
type Clock interface {
	Now() time.Time
	// After returns a channel that receives once d has passed.
	After(d time.Duration) <-chan time.Time
}

// WithClock gives the script a clock.
func WithClock(clock Clock) Option { return func(s *settings) { s.host.Clock = clock } }

// WithSeed seeds the script's random numbers.
func WithSeed(seed uint64) Option { return func(s *settings) { s.host.Seed = seed } }

// WithoutOptimizer runs code compiled the plain way: every captured variable in a cell, every closure
// on the heap. Behaviour is the same.
func WithoutOptimizer() Option { return func(s *settings) { s.host.NoOpt = true } }
