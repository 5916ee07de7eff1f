// Package files is a script's only way to the file system: the folders in Host.Mounts.
//
// A path is made absolute and cleaned as text, and then belongs to the deepest mount that contains it. The
// rest of the path goes to that mount's fs.FS or os.Root, which keeps links from leading out.
package files

import (
	"cmp"
	"io/fs"
	"path"
	"strings"
	"syscall"

	"github.com/coil/coil/internal/algo/codec"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/types/transcode"
)

// Short names for what every function uses.
type (
	Value  = object.Value
	Thread = object.Thread
)

// state is what one interpreter remembers about files.
type state struct {
	cwd      string   // if the script changed it
	savedCwd string   // when the run began
	open     []*File  // those that hold a handle, oldest first
	unsaved  []Buffer // those that hold data for a file
	watching bool     // whether the end of this run will call finish
}

func (s *state) Trace(w *object.Walker) {
	for _, f := range s.open {
		w.Add(f.Name())
	}
	for _, b := range s.unsaved {
		w.Add(b.Value())
	}
}

// Checkpoint implements object.Settings.
func (s *state) Checkpoint(*Thread) { s.savedCwd = s.cwd }

// Rollback implements object.Settings.
func (s *state) Rollback(*Thread) { s.cwd = s.savedCwd }

// Cwd returns the script's current folder.
func Cwd(t *Thread) string {
	return cmp.Or(object.State[state](t).cwd, t.Host.Cwd, "/")
}

// Chdir changes the script's current folder, and not the process's.
func Chdir(t *Thread, p Place) error {
	info, err := p.Stat(t, true)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return p.Fail(t, syscall.ENOTDIR)
	}
	object.State[state](t).cwd = p.absolute
	return nil
}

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

// A Place is a path inside a granted folder.
type Place struct {
	Name     Value // as the script gave it: str or bytes
	Relative string
	Mount    object.Mount
	absolute string
}

// Access is what a script wants to do at a Place.
type Access bool

// The kinds of Access.
const (
	Read  Access = false
	Write Access = true
)

const maxPathBytes = 4096

var nameErrors = codec.Errors{Name: "surrogateescape"}

// Locate finds where a path lies, or raises PermissionError if the access to it was not granted.
func Locate(t *Thread, name Value, access Access) (p Place, err error) {
	if p.Name, err = FSPath(t, name); err != nil {
		return p, err
	}
	text, isBytes := p.Name.PeekBytes()
	if !isBytes {
		if text, err = codec.UTF8().Encode(t, p.Name.Str().String(), nameErrors); err != nil {
			return p, transcode.Raise(t, err)
		}
	}
	switch {
	case strings.Contains(text, "\x00"):
		return p, t.ValueError("embedded null byte")
	case text == "":
		return p, p.Fail(t, fs.ErrNotExist)
	case len(text) >= maxPathBytes:
		return p, p.Fail(t, syscall.ENAMETOOLONG)
	}
	if p.absolute = path.Clean(text); !path.IsAbs(text) {
		p.absolute = path.Join(Cwd(t), text)
	}
	for _, m := range t.Host.Mounts {
		rest, inside := strings.CutPrefix(p.absolute+"/", strings.TrimSuffix(m.Path, "/")+"/")
		if inside && (len(m.Path) > len(p.Mount.Path) || m.Path == p.Mount.Path && m.Root != nil) {
			p.Mount, p.Relative = m, path.Clean(rest)
		}
	}
	switch {
	case p.Relative == "" && access == Read:
		return p, p.refuse(t, "not in a folder granted with --dir DIR")
	case p.Mount.Root == nil && access == Write:
		return p, p.refuse(t, "not in a folder granted with --dir DIR:rw")
	}
	saveAll(object.State[state](t))
	return p, t.Spend(systemCallSteps)
}

// systemCallSteps is what one call to the operating system counts as.
const systemCallSteps = 100

func (p Place) refuse(t *Thread, reason string) error {
	return newError(t, object.PermissionError, object.Int(accessDenied), t.Str("Permission denied ("+reason+")"), p.Name)
}

// Fail turns an error of the file system at p into its exception. It returns nil for nil.
func (p Place) Fail(t *Thread, err error) error {
	if err == nil {
		return nil
	}
	if LeadsOut(err) {
		return p.refuse(t, "a link is absolute or leads out of the folder granted with --dir")
	}
	return Raise(t, err, p.Name)
}

// LeadsOut reports whether err is os.Root's refusal to follow a link, for which it exports no error.
func LeadsOut(err error) bool {
	return err != nil && strings.HasSuffix(err.Error(), "path escapes from parent")
}

// Stat describes the file at p or, unless follow is set, the link there.
func (p Place) Stat(t *Thread, follow bool) (info fs.FileInfo, err error) {
	if follow {
		info, err = fs.Stat(p.Mount.FS, p.Relative)
	} else {
		info, err = fs.Lstat(p.Mount.FS, p.Relative)
	}
	return info, p.Fail(t, err)
}

// Decode makes a name from the file system into a value of the type that p was given in.
func (p Place) Decode(t *Thread, name string) (Value, error) {
	if p.Name.IsA(object.BytesType) {
		return t.Bytes(name), nil
	}
	return DecodeName(t, name)
}

// DecodeName makes a str of text from the host, which may not be UTF-8.
func DecodeName(t *Thread, name string) (Value, error) {
	text, err := codec.UTF8().Decode(t, name, nameErrors)
	return t.Substr(text), err
}
