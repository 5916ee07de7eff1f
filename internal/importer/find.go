package importer

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/coil/coil/internal/builtins"
	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib/pylib"
	"github.com/coil/coil/internal/syntax"
	"github.com/coil/coil/internal/types/namespace"
)

// source is a module that was found.
type source struct {
	code    *bytecode.Code // nil for a package with no __init__.py
	folders []string       // of a package
}

func (s source) newModule(t *Thread, name string) *object.Module {
	m, pkg := t.NewModule(name), name[:max(0, strings.LastIndexByte(name, '.'))]
	m.Dict.SetName(t, "__doc__", object.None)
	locations, origin := object.None, object.None
	if s.folders != nil {
		list := t.NewList(len(s.folders))
		for i, folder := range s.folders {
			list.Items[i] = t.Str(folder)
		}
		pkg, locations = name, list.Value()
		m.Dict.SetName(t, "__path__", locations)
	}
	if s.code != nil {
		origin = t.Str(s.code.File.Name)
	}
	m.Dict.SetName(t, "__package__", t.Substr(pkg))
	m.Dict.SetName(t, "__spec__", namespace.New(t, []string{"name", "loader", "origin", "parent", "submodule_search_locations"},
		t.Str(name), object.None, origin, t.Substr(pkg), locations))
	m.Dict.SetName(t, "__file__", origin)
	return m
}

func find(t *Thread, name string, parent Value) (source, error) {
	folders, err := searchPath(t, name, parent)
	if err != nil {
		return source{}, err
	}
	var bare []string
	var refused error
	last := name[strings.LastIndexByte(name, '.')+1:]
	if last == "" || strings.ContainsAny(last, "/\\") {
		folders = nil
	}
	for _, folder := range folders {
		if err := t.Spend(100 + len(last)); err != nil {
			return source{}, err
		}
		base := path.Join(folder, last)
		if code, err := compileFile(t, base+"/__init__.py"); code != nil || err != nil {
			return source{code, []string{base}}, err
		}
		if code, err := compileFile(t, base+".py"); code != nil || err != nil {
			return source{code: code}, err
		}
		if info := stat(t, base); info != nil && info.IsDir() {
			bare = append(bare, base)
		} else if info == nil && refused == nil {
			refused = refuseLink(t, base)
		}
	}
	if bare != nil {
		return source{folders: bare}, nil
	}
	if refused != nil {
		return source{}, refused
	}
	if !parent.IsNothing() && !slices.ContainsFunc(folders, isShipped) {
		return source{}, notFound(t, name, "No module named '"+name+"'")
	}
	return source{}, notFound(t, name, "No module named '"+name+"' (coil does not offer it)")
}

func isShipped(file string) bool { return strings.HasPrefix(file, pylib.Root) }

// A search ignores folders past these bounds.
const maxFolders, maxFolderBytes = 1000, 4096

// searchPath returns the folders in which to look for a module.
func searchPath(t *Thread, name string, parent Value) (folders []string, err error) {
	var listed Value
	if !parent.IsNothing() {
		if listed, err = ops.LookupAttr(t, parent, t.Intern("__path__")); listed.IsNothing() && err == nil {
			err = notFound(t, name, "No module named '"+name+"'; '"+name[:strings.LastIndexByte(name, '.')]+"' is not a package")
		}
	} else if sys := t.Modules.GetName(t, "sys"); !sys.IsNothing() {
		listed = object.LoadOwn(sys, t.Intern("path"))
	} else {
		folders = pylib.SearchPath(t.Host)
	}
	if !listed.IsNothing() && err == nil {
		err = ops.Each(t, listed, func(item Value) error {
			folder, ok := item.AsString()
			if ok = ok && len(folder) < maxFolderBytes; len(folders) == maxFolders {
				return ops.Break
			}
			if ok && !isShipped(folder) && !path.IsAbs(folder) {
				folder = path.Join(t.Host.Cwd, folder)
			}
			if ok {
				folders = append(folders, folder)
			}
			return t.Reserve(len(folder) + object.ValueSize)
		})
	}
	if parent.IsNothing() && !slices.Contains(folders, pylib.Root) { // modules in Go need the library
		folders = append(folders, pylib.Root)
	}
	return folders, err
}

// locate returns the granted folder that has file, and file's path in it.
func locate(t *Thread, file string) (fs.FS, string) {
	for _, mounts := range [][]object.Mount{t.Host.ModulePath, t.Host.SitePath, t.Host.Mounts} {
		for _, mount := range mounts {
			if rest, ok := strings.CutPrefix(file, strings.TrimSuffix(mount.Path, "/")+"/"); ok && fs.ValidPath(rest) {
				return mount.FS, rest
			}
		}
	}
	return nil, ""
}

func stat(t *Thread, file string) fs.FileInfo {
	if fsys, name := locate(t, file); fsys != nil {
		if info, err := fs.Stat(fsys, name); err == nil {
			return info
		}
	}
	return nil
}

// refuseLink explains why a file that stat could not reach is not imported, if it is a link.
func refuseLink(t *Thread, file string) error {
	if fsys, name := locate(t, file); fsys != nil {
		if _, err := fs.ReadLink(fsys, name); err == nil {
			return t.Raise(object.ImportError, "cannot follow %s: a link must be relative, and lead to a file inside the script's folder", file)
		}
	}
	return nil
}

// compileFile returns the code in a source file, or nil if the script can reach no such file.
func compileFile(t *Thread, file string) (*bytecode.Code, error) {
	if name, shipped := strings.CutPrefix(file, pylib.Root+"/"); shipped {
		if !pylib.Has(name) {
			return nil, nil
		}
		code, err := pylib.Code(name)
		return code, builtins.SyntaxError(t, err)
	}
	info := stat(t, file)
	if info == nil {
		return nil, refuseLink(t, file)
	} else if !info.Mode().IsRegular() {
		return nil, nil
	}
	if err := t.Reserve(int(info.Size())); err != nil {
		return nil, err
	}
	data, err := readFile(t, file, info.Size())
	if err != nil {
		return nil, t.Raise(object.ImportError, "cannot read %s: %v", file, err)
	}
	text, err := syntax.Decode(file, string(data))
	if err != nil {
		return nil, builtins.SyntaxError(t, err)
	}
	workspace := t.Workspace()
	defer workspace.Close()
	code, err := compile.Source(file, text, compile.Options{NoOpt: t.Host.NoOpt, Meter: workspace})
	return code, builtins.SyntaxError(t, err)
}

func readFile(t *Thread, file string, size int64) ([]byte, error) {
	fsys, name := locate(t, file)
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	return io.ReadAll(io.LimitReader(f, size))
}
