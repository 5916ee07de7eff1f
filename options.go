package coil

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/object"
)

// An Option configures an Instance.
type Option func(*settings)

type settings struct {
	host    object.Host
	limits  Limits
	journal Journal
	report  func(Stats)
	fault   error // of an option
	noJIT   bool

	// The defaults that host points to.
	noInput strings.Reader
	noArgs  [1]string
	clock   host.CoarseClock
}

// apply sets the options, and then the default of whatever they left out or nil.
func (s *settings) apply(options []Option) {
	h := &s.host
	mounts, modules, packages := len(h.Mounts), len(h.ModulePath), len(h.SitePath)
	for _, option := range options {
		if option != nil {
			option(s)
		}
	}
	h.Mounts, h.ModulePath, h.SitePath = overridden(h.Mounts, mounts), overridden(h.ModulePath, modules), overridden(h.SitePath, packages)
	if h.Stdin == nil {
		h.Stdin = &s.noInput
	}
	if h.Stdout == nil {
		h.Stdout = io.Discard
	}
	if h.Stderr == nil {
		h.Stderr = io.Discard
	}
	if h.Clock == nil {
		h.Clock = &s.clock
	}
	for _, m := range slices.Concat(h.Mounts, h.ModulePath, h.SitePath) {
		if m.FS == nil && !m.InMemory {
			s.fault = fmt.Errorf("coil: the folder %s was granted as nil", m.Path)
		} else if m.Root != nil && s.journal != nil {
			s.fault = fmt.Errorf("coil: a journal cannot record changes to the real folder %s: use WithMemoryDir, or a host function", m.Path)
		}
	}
}

// overridden drops those of the first mounts, which are a template's, that a later one replaces.
func overridden(mounts []object.Mount, inherited int) []object.Mount {
	own := mounts[inherited:]
	if inherited == 0 || len(own) == 0 {
		return mounts
	}
	return append(slices.DeleteFunc(slices.Clone(mounts[:inherited]), func(old object.Mount) bool {
		return slices.ContainsFunc(own, func(m object.Mount) bool { return m.Path == old.Path })
	}), own...)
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
	// Threads is the threads that may be alive at once, besides the main one. The default is 256.
	Threads int
	// AsyncCalls is the calls of Async functions that may run at once; more wait their turn. The
	// default is 64.
	AsyncCalls int
	// HostCalls is the calls of host functions that one run may make. By default only Steps bounds them.
	HostCalls int64
}

// Stats are what one run used.
type Stats struct {
	Steps int64
	// PeakMemory is the most bytes that were seen alive. Memory is sampled as it grows, so a brief peak
	// may have been up to half as high again.
	PeakMemory int64
	// JIT says that the instance compiles its hot code to machine code, whether or not this run had any. It is false
	// with WithoutJIT, and where coil can only interpret.
	JIT bool
}

// WithStats has report called at the end of each run, however it ends: each Run, each call of a decoded
// func and each loop over a Value. report must not use the Instance. The sampling slows a script that
// allocates much.
func WithStats(report func(Stats)) Option { return func(s *settings) { s.report = report } }

func (l Limits) resolve() object.Limits {
	return object.Limits{
		Memory:  limit(l.Memory, 256<<20),
		Steps:   limit(l.Steps, 10e9),
		Depth:   int(limit(int64(l.Depth), 100_000)),
		Output:  limit(l.Output, 64<<20),
		Tasks:   int(limit(int64(l.Tasks), 1e6)),
		Threads: int(limit(int64(l.Threads), 256)),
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

// WithStderr gives the script a standard error. Without one, what it writes there is dropped. It is
// flushed as the standard output is.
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
		m := object.Mount{Path: absolute(dir), Root: root}
		if root != nil {
			m.FS = root.FS()
		}
		s.host.Mounts = append(s.host.Mounts, m)
	}
}

// WithMemoryDir gives the script an empty folder dir, such as "/tmp", to read and write. It is on no disk,
// lasts as long as the instance, and counts as its memory.
func WithMemoryDir(dir string) Option {
	return func(s *settings) {
		s.host.Mounts = append(s.host.Mounts, object.Mount{Path: absolute(dir), InMemory: true})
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

// WithPackages is WithModules for a folder of installed packages: it comes after coil's library in
// sys.path, so that nothing in it hides a standard module. Packages that read their own data files also
// need WithFS.
func WithPackages(dir string, fsys fs.FS) Option {
	return func(s *settings) {
		s.host.SitePath = append(s.host.SitePath, object.Mount{Path: absolute(dir), FS: fsys})
	}
}

func absolute(dir string) string { return path.Join("/", dir) }

// WithClock gives the script a clock. The default is the real time in UTC, to the millisecond.
func WithClock(clock Clock) Option { return func(s *settings) { s.host.Clock = clock } }

// WithSeed makes all of the script's randomness follow from seed, so that a run can repeat. That
// includes os.urandom, uuid4 and secrets, which are then not secret. The default is crypto/rand.
func WithSeed(seed uint64) Option { return func(s *settings) { s.host.Seed = &seed } }

// WithoutOptimizer runs code compiled the plain way: every captured variable in a cell, every closure
// on the heap. Behaviour is the same.
func WithoutOptimizer() Option { return func(s *settings) { s.host.NoOpt = true } }

// WithoutJIT interprets all code, so that the instance never asks the system for executable memory. Behaviour is the same.
func WithoutJIT() Option { return func(s *settings) { s.noJIT = true } }
