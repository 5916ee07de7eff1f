// Package files is a script's only way to files: the folders in Host.Mounts, and the standard streams.
// Every operation on them is an exported function here or a method of File, and returns a Python exception.
//
// Invariants:
//
//  1. A path means what it would under POSIX, in a tree made of the mounts. resolve follows its links
//     and finds its grant; the os.Root of that grant has the last word on what is inside it.
//  2. An open File keeps its handle until it is closed or nothing can reach it, whatever becomes of its path.
//  3. Data that waits in a File is saved before anything could see that it is missing: another use of
//     the same file, any use of a path, a host function, a wait, or the end of the run.
//  4. A write that fails is reported to the script or, failing that, as the error of the run.
package files

import (
	"cmp"

	"github.com/coil/coil/internal/algo/codec"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
)

// Short names for what every function uses.
type (
	Value  = object.Value
	Thread = object.Thread
)

// settings are zero until the script changes them.
type settings struct {
	cwd   string
	umask *int `copy:"share"`
}

// state is what one interpreter remembers about files.
type state struct {
	grants    []*grant `copy:"share"` // nil until they are needed
	inherited []*grant `copy:"share"` // a template's folders in memory, until then
	settings
	saved       settings // when the run began
	standard    [3]*File // what the first descriptors then stood for
	descriptors []*File
	handles     handles `copy:"zero"`
	waiting     []*File `copy:"zero"` // those with unsaved data
	failed      []*File `copy:"zero"` // those whose data could not be saved, which the script has not been told
	temporary   map[string]bool
	watching    bool // whether the end of this run will call finish
}

func stateOf(t *Thread) *state {
	s := object.State[state](t)
	if s.descriptors == nil {
		s.descriptors = standardFiles(s)
		s.Checkpoint(t)
	}
	if s.grants == nil && len(t.Host.Mounts) > 0 {
		s.grants, s.inherited = grantsOf(t, s.inherited), nil
	}
	return s
}

func (s *state) Trace(w *object.Walker) {
	w.Bytes(len(s.cwd) + 8*cap(s.descriptors))
	for _, list := range [...][]*File{s.descriptors, s.waiting, s.failed} {
		for _, f := range list {
			f.Trace(w)
		}
	}
	for _, g := range s.grants {
		w.Bytes(g.Memory())
	}
	for path := range s.temporary {
		w.Bytes(len(path) + mapEntrySize)
	}
}

// Checkpoint implements object.Settings.
func (s *state) Checkpoint(*Thread) {
	s.saved = s.settings
	copy(s.standard[:], s.descriptors)
}

// Rollback implements object.Settings. A file that the stopped run closed stays closed.
func (s *state) Rollback(*Thread) {
	s.settings = s.saved
	for number, f := range s.standard {
		if current := s.descriptors[number]; f != current && f != nil && (f.kind != hostFile || f.users > 0) {
			if s.descriptors[number], f.users = f, f.users+1; current != nil {
				_ = current.release() // its data was saved when that run ended
			}
		}
	}
}

const mapEntrySize = 48

// systemCallSteps is what one call to the operating system counts as.
const systemCallSteps = 100

// watch has finish called when the run ends.
func (s *state) watch(t *Thread) {
	if !s.watching {
		s.watching = true
		t.Host.SaveFilesWith(s.saveAll)
		t.AtEnd(func() { s.finish(t) })
	}
}

func (s *state) finish(t *Thread) {
	s.watching = false
	t.Host.SaveFilesWith(nil)
	lost := s.saveForTheLastTime(t)
	if t.Stopped() != nil {
		s.removeTemporary(t)
	}
	s.temporary = nil
	if lost != nil {
		t.Host.ReportLoss(lost)
	}
}

// Cwd returns the script's current folder.
func Cwd(t *Thread) string { return cmp.Or(stateOf(t).cwd, t.Host.Cwd, "/") }

// FSPath is os.fspath.
func FSPath(t *Thread, v Value) (Value, error) {
	isPath := func(v Value) bool { return v.IsA(object.StrType) || v.IsA(object.BytesType) }
	if isPath(v) {
		return v, nil
	}
	plain, err := ops.CallNamed(t, v, "__fspath__")
	switch {
	case err != nil:
		return object.Nothing, err
	case plain.IsNothing():
		return object.Nothing, t.TypeError("expected str, bytes or os.PathLike object, not %s", v.TypeName())
	case !isPath(plain):
		return object.Nothing, t.TypeError("expected %s.__fspath__() to return str or bytes, not %s", v.TypeName(), plain.TypeName())
	}
	return plain, nil
}

var nameErrors = codec.Errors{Name: "surrogateescape"}

// DecodeName makes a str of text from the host, which may not be UTF-8.
func DecodeName(t *Thread, name string) (Value, error) {
	text, err := codec.UTF8().Decode(t, name, nameErrors)
	return t.Substr(text), err
}
