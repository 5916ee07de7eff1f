// Package host is an interpreter's only way out: the clock, randomness, the standard streams, files,
// and work that the host does beside the script.
//
// Invariants:
//
//  1. Whatever a script learns that does not follow from its source comes through a Host. No package
//     that Python code can reach reads the clock, the system's randomness or a file by itself, which
//     TestHostIsTheOnlyWayOut enforces. So a record of a Host's answers is enough to repeat a run.
//  2. Code that the embedder supplied may panic or call runtime.Goexit. On the interpreter's
//     goroutine, its panic goes on as a *Panic that names it, for the life cycle of the run to recover.
//     On a goroutine of ours, it is delivered as a *Panic.
//
// The package knows no Python value and no limit. object.Thread adds those.
package host

import (
	"io"
	"io/fs"
	"os"
)

// Host is all that one interpreter can reach outside itself. No stream or clock is nil.
//
// The exported fields are its configuration. An interpreter uses the streams, the clock and the seed
// through the methods.
type Host struct {
	Stdin io.Reader
	// Stdout and Stderr get each write at once. If one has a method Flush() error, Flush calls it.
	Stdout, Stderr io.Writer
	Args           []string // sys.argv
	Env            []string // NAME=value
	Clock          Clock
	Seed           *uint64 // of all randomness; if nil, that comes from the operating system
	Mounts         []Mount // the folders that the script may use
	Cwd            string  // absolute, with forward slashes
	ModulePath     []Mount // where import looks before the modules that coil ships in Python
	SitePath       []Mount // and after them
	NoOpt          bool    // compile what the script imports or evaluates the plain way

	Command *Command // nil in an embedded instance

	// Recorder is set if the interpreter has a journal.
	Recorder *Recorder

	// NoWaiting is set for a run that has no context to end a wait.
	NoWaiting bool

	from      *Host // see Continue
	stopwatch stopwatch
	entropy   entropy
	input     input
	events    events
	unsaved   unsaved
	inodes    uint64 // given to files in memory
}

// Mount is a folder granted to a script.
type Mount struct {
	Path string // how the script names it: absolute, with forward slashes
	FS   fs.FS
	Root *os.Root // set if the folder may be written to
	// InMemory stands for FS and Root: the folder starts empty, may be written to, and is on no disk.
	InMemory bool
}

// Command is what package files needs to know when the script is run by the command, for a user who
// can change its flags.
type Command struct {
	ScriptDir string // "" if the script has no file
	AllowAll  bool
	// Links maps the name by which a folder was granted to its real path, where those differ.
	Links map[string]string
	// Drives is set if the top folders are drives, as in /C:/data.
	Drives bool
	// SpareProcessor lets import compile modules ahead on another goroutine.
	SpareProcessor bool
}
