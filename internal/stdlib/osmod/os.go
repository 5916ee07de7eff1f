// Package osmod defines _os, on which the Python module os is built, and errno.
package osmod

import (
	"io/fs"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/host"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/stdlib/files"
)

// Short names for what every function uses.
type (
	Value  = object.Value
	Thread = object.Thread
)

// Module is _os.
var Module = &def.Module{Name: "_os", Members: members}

func members() []def.Member {
	return []def.Member{
		def.Func1("fspath(path)", files.FSPath),
		def.Func0("getcwd()", func(t *Thread) (Value, error) { return files.DecodeName(t, files.Cwd(t)) }),
		def.Func0("environ()", environ),
		def.Func1("strerror(code, /)", describeErrno),
		def.Func1("urandom(size, /)", urandom),
		def.Proc1("chdir(path)", func(t *Thread, path Value) error {
			p, err := files.Locate(t, path, files.Read)
			if err != nil {
				return err
			}
			return files.Chdir(t, p)
		}),
		def.Proc1("require(path, /)", func(t *Thread, path Value) error {
			_, err := files.Locate(t, path, files.Read)
			return err
		}),
		def.Func1("writable(path, /)", func(t *Thread, path Value) (bool, error) {
			p, err := files.Locate(t, path, files.Read)
			return p.Mount.Root != nil, err
		}),
		def.Func2("stat(path, follow_links, /)", stat),
		def.Func1("listdir(path=None)", listFolder),
		def.Func1("readlink(path)", readLink),
		def.Proc2("mkdir(path, mode=0o777)", func(t *Thread, path Value, mode int) error {
			return change(t, path, func(root *os.Root, name string) error { return root.Mkdir(name, fs.FileMode(mode).Perm()) })
		}),
		def.Proc2("chmod(path, mode)", func(t *Thread, path Value, mode int) error {
			return change(t, path, func(root *os.Root, name string) error { return root.Chmod(name, fs.FileMode(mode).Perm()) })
		}),
		def.Proc3("utime(path, accessed, changed, /)", func(t *Thread, path Value, accessed, changed int64) error {
			return change(t, path, func(root *os.Root, name string) error {
				return root.Chtimes(name, time.Unix(0, accessed), time.Unix(0, changed))
			})
		}),
		def.Proc1("remove(path)", remover(false, syscall.EISDIR)),
		def.Proc1("rmdir(path)", remover(true, syscall.ENOTDIR)),
		def.Proc2("rename(src, dst)", rename),
	}
}

func environ(t *Thread) (*object.Dict, error) {
	variables := t.NewDict()
	for _, entry := range t.Host.Env {
		decoded, err := files.DecodeName(t, entry)
		if err != nil {
			return nil, err
		}
		name, value, _ := strings.Cut(decoded.Str().String(), "=")
		variables.SetStr(t, t.Substr(name).Str(), t.Substr(value))
	}
	return variables, nil
}

// stat returns the mode, the size and the time of last change in nanoseconds.
func stat(t *Thread, path Value, follow bool) (Value, error) {
	p, err := files.Locate(t, path, files.Read)
	if err != nil {
		return object.Nothing, err
	}
	info, err := p.Stat(t, follow)
	if err != nil {
		return object.Nothing, err
	}
	mode := fileType(info.Mode())<<12 | int(info.Mode().Perm())
	return t.Tuple(object.Int(mode), object.Int(info.Size()), object.Int(max(info.ModTime().UnixNano(), 0))), nil
}

// fileType returns POSIX's number for a kind of file.
func fileType(mode fs.FileMode) int {
	switch mode.Type() {
	case fs.ModeNamedPipe:
		return 0o1
	case fs.ModeDevice | fs.ModeCharDevice:
		return 0o2
	case fs.ModeDir:
		return 0o4
	case fs.ModeDevice:
		return 0o6
	case fs.ModeSymlink:
		return 0o12
	case fs.ModeSocket:
		return 0o14
	}
	return 0o10
}

func listFolder(t *Thread, name Value) (*object.List, error) {
	if name.IsNone() {
		name = t.Str(".")
	}
	p, err := files.Locate(t, name, files.Read)
	if err != nil {
		return nil, err
	}
	if info, err := p.Stat(t, true); err != nil {
		return nil, err
	} else if !info.IsDir() { // opening a pipe to read it would block
		return nil, p.Fail(t, syscall.ENOTDIR)
	}
	entries, err := fs.ReadDir(p.Mount.FS, p.Relative)
	if err != nil {
		return nil, p.Fail(t, err)
	}
	names := t.NewList(len(entries))
	for i, entry := range entries {
		if names.Items[i], err = p.Decode(t, entry.Name()); err != nil {
			return nil, err
		}
	}
	return names, t.Spend(len(entries))
}

func readLink(t *Thread, path Value) (Value, error) {
	p, err := files.Locate(t, path, files.Read)
	if err != nil {
		return object.Nothing, err
	}
	target, err := fs.ReadLink(p.Mount.FS, p.Relative)
	if err != nil {
		return object.Nothing, p.Fail(t, err)
	}
	return p.Decode(t, target)
}

func change(t *Thread, path Value, action func(root *os.Root, name string) error) error {
	p, err := files.Locate(t, path, files.Write)
	if err != nil {
		return err
	}
	return p.Fail(t, action(p.Mount.Root, p.Relative))
}

func remover(wantsFolder bool, wrongKind error) func(*Thread, Value) error {
	return func(t *Thread, path Value) error {
		return change(t, path, func(root *os.Root, name string) error {
			if info, err := root.Lstat(name); err == nil && info.IsDir() != wantsFolder {
				return wrongKind
			}
			return root.Remove(name)
		})
	}
}

func rename(t *Thread, source, target Value) error {
	from, err := files.Locate(t, source, files.Write)
	if err != nil {
		return err
	}
	to, err := files.Locate(t, target, files.Write)
	if err != nil {
		return err
	}
	if from.Mount.Root != to.Mount.Root {
		return files.Raise(t, syscall.EXDEV, from.Name, to.Name)
	}
	if err = from.Mount.Root.Rename(from.Relative, to.Relative); files.LeadsOut(err) {
		return to.Fail(t, err)
	}
	return files.Raise(t, err, from.Name, to.Name)
}

func urandom(t *Thread, size int) (Value, error) {
	if size < 0 {
		return object.Nothing, t.ValueError("negative argument not allowed")
	}
	v, data, err := t.BuildBytes(size)
	if err == nil {
		t.Host.Random(host.ForURandom, data)
	}
	return v, err
}
