// Package osmod defines _os, on which the Python module os is built, and errno. It only converts
// arguments and results: package files does the work.
package osmod

import (
	"math"
	"slices"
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
var Module = &def.Module{Name: "_os", Members: func() []def.Member {
	return slices.Concat(processMembers(), pathMembers(), descriptorMembers())
}}

func processMembers() []def.Member {
	return []def.Member{
		def.Func1("fspath(path)", files.FSPath),
		def.Func0("getcwd()", func(t *Thread) (Value, error) { return files.DecodeName(t, files.Cwd(t)) }),
		def.Func0("environ()", environ),
		def.Func1("strerror(code, /)", describeErrno),
		def.Func1("urandom(size, /)", urandom),
		def.Func1("umask(mask, /)", func(t *Thread, mask int) (int, error) { return files.Umask(t, mask), nil }),
		def.Func0("owner()", func(t *Thread) (Value, error) {
			user, group := files.Owner(t)
			return t.Tuple(object.Int(user), object.Int(group)), nil
		}),
		def.Proc0("refuse_temporary()", files.NoTemporaryFolder),
	}
}

// onPath adapts a function to take its path as Python gives it.
func onPath[R any](do func(*Thread, files.Path) (R, error)) func(*Thread, Value) (R, error) {
	return func(t *Thread, name Value) (none R, err error) {
		p, err := files.Parse(t, name)
		if err != nil {
			return none, err
		}
		return do(t, p)
	}
}

// onPathWith is onPath for a function with one more argument.
func onPathWith[A, R any](do func(*Thread, files.Path, A) (R, error)) func(*Thread, Value, A) (R, error) {
	return func(t *Thread, name Value, argument A) (R, error) {
		return onPath(func(t *Thread, p files.Path) (R, error) { return do(t, p, argument) })(t, name)
	}
}

// withPath calls do for the path that name is.
func withPath(t *Thread, name Value, do func(files.Path) error) error {
	p, err := files.Parse(t, name)
	if err != nil {
		return err
	}
	return do(p)
}

func withPaths(t *Thread, first, second Value, do func(*Thread, files.Path, files.Path) error) error {
	return withPath(t, first, func(source files.Path) error {
		defer t.Release(t.Hold(source.Name))
		return withPath(t, second, func(target files.Path) error { return do(t, source, target) })
	})
}

func pathMembers() []def.Member {
	plain := func(signature string, do func(*Thread, files.Path) error) def.Member {
		return def.Proc1(signature, func(t *Thread, name Value) error {
			return withPath(t, name, func(p files.Path) error { return do(t, p) })
		})
	}
	withMode := func(signature string, do func(*Thread, files.Path, int) error) def.Member {
		return def.Proc2(signature, func(t *Thread, name Value, mode int) error {
			return withPath(t, name, func(p files.Path) error { return do(t, p, mode) })
		})
	}
	return []def.Member{
		plain("chdir(path)", files.Chdir),
		plain("require(path, /)", files.Require),
		plain("remove(path, /)", func(t *Thread, p files.Path) error { return files.Remove(t, p, false) }),
		plain("rmdir(path, /)", func(t *Thread, p files.Path) error { return files.Remove(t, p, true) }),
		withMode("mkdir(path, mode, /)", files.Mkdir),
		withMode("chmod(path, mode, /)", files.Chmod),
		def.Func1("writable(path, /)", onPath(files.Writable)),
		def.Func2("probe(path, follow_links, /)", files.Probe),
		def.Func2("stat(path, follow_links, /)", onPathWith(func(t *Thread, p files.Path, follow bool) (Value, error) {
			status, err := files.Stat(t, p, follow)
			return statusTuple(t, status), err
		})),
		def.Func2("listdir(path, with_types, /)", onPathWith(listFolder)),
		def.Func1("readlink(path, /)", onPath(func(t *Thread, p files.Path) (Value, error) {
			target, err := files.ReadLink(t, p)
			if err != nil {
				return object.Nothing, err
			}
			return p.Decode(t, target)
		})),
		def.Func2("realpath(path, strict, /)", onPathWith(func(t *Thread, p files.Path, strict bool) (Value, error) {
			resolved, err := files.RealPath(t, p, strict)
			if err != nil {
				return object.Nothing, err
			}
			return p.Decode(t, resolved)
		})),
		def.Func1("space(path, /)", onPath(func(t *Thread, p files.Path) (Value, error) {
			space, err := files.Space(t, p)
			return t.Tuple(object.Int(space[0]), object.Int(space[1]), object.Int(space[2])), err
		})),
		def.Proc3("utime(path, accessed, modified, /)", func(t *Thread, name Value, accessed, modified int64) error {
			return withPath(t, name, func(p files.Path) error { return files.Chtimes(t, p, time.Unix(0, accessed), time.Unix(0, modified)) })
		}),
		def.Proc2("set_temporary(path, temporary, /)", func(t *Thread, name Value, temporary bool) error {
			return withPath(t, name, func(p files.Path) error { files.SetTemporary(t, p, temporary); return nil })
		}),
		def.Proc2("rename(src, dst, /)", func(t *Thread, source, target Value) error { return withPaths(t, source, target, files.Rename) }),
		def.Proc2("symlink(src, dst, /)", func(t *Thread, source, target Value) error { return withPaths(t, source, target, files.Symlink) }),
		def.Proc3("link(src, dst, follow_links, /)", func(t *Thread, source, target Value, follow bool) error {
			return withPaths(t, source, target, func(t *Thread, source, target files.Path) error { return files.Link(t, source, target, follow) })
		}),
	}
}

// statusTuple has the ten fields of a stat_result, with times in nanoseconds, and then the block size and count.
func statusTuple(t *Thread, s files.Status) Value {
	return t.Tuple(object.Int(s.Mode), object.Int(int64(s.Inode&math.MaxInt64)), object.Int(int64(s.Device&math.MaxInt64)),
		object.Int(s.Links), object.Int(s.User), object.Int(s.Group), object.Int(s.Size),
		object.Int(s.Accessed.UnixNano()), object.Int(s.Modified.UnixNano()), object.Int(s.Changed.UnixNano()),
		object.Int(s.BlockSize), object.Int(s.Blocks))
}

// listFolder returns the names in a folder, or pairs of a name and the type bits of its mode.
func listFolder(t *Thread, p files.Path, withTypes bool) (*object.List, error) {
	entries, err := files.List(t, p)
	if err != nil {
		return nil, err
	}
	list := t.NewList(0)
	defer t.Release(t.Hold(list.Value()))
	for _, entry := range entries {
		item, err := p.Decode(t, entry.Name())
		if err != nil {
			return nil, err
		}
		if withTypes {
			item = t.Tuple(item, object.Int(files.TypeBits(entry.Type())))
		}
		if err := list.Append(t, item); err != nil {
			return nil, err
		}
	}
	return list, nil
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
