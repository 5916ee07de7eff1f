package importer

import (
	"path"
	"slices"
	"strings"

	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/ops"
	"github.com/coil/coil/internal/stdlib/pylib"
)

// loadQuickly imports a module as the default finders and loaders would, or returns nothing if that takes
// the general way. The library's own modules never do.
func loadQuickly(t *Thread, name *object.Str, listed Value, own bool) (Value, error) {
	if isNative(name.String()) {
		module, err := loadNative(t, name.String())
		if err != nil {
			return nothing, err
		}
		module.Dict.SetName(t, "__loader__", builtinImporterType.Value())
		module.Dict.SetName(t, "__spec__", builtinSpec(t, name.Value()))
		t.Modules.SetStr(t, name, module.Value())
		return module.Value(), nil
	}
	folders, err := searchPath(t, listed)
	if err != nil {
		return nothing, err
	}
	namespace := false
	for _, folder := range folders {
		m, err := findIn(t, folder, lastName(name.String()))
		switch {
		case err != nil:
			return nothing, err
		case m.source.exists():
			return loadSource(t, name, m)
		case m.folder != "":
			namespace = true
		case !own:
			if archive, err := archiveOf(t, folder); archive != "" || err != nil {
				return nothing, err
			}
		}
	}
	if namespace {
		return nothing, nil
	}
	return nothing, missing(t, name.String())
}

func lastName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// loadSource gives a new module the attributes that importlib's module_from_spec would, and runs it.
func loadSource(t *Thread, name *object.Str, m match) (Value, error) {
	code, err := m.source.compile(t)
	if err != nil {
		return nothing, err
	}
	module, file := t.NewModule(name.String()), t.Str(m.source.path)
	pkg, locations := t.Substr(parentName(name.String())), object.None
	if m.folder != "" {
		pkg, locations = name.Value(), t.List(t.Str(m.folder))
	}
	loader := newLoader(t, name.Value(), file)
	module.Dict.SetName(t, "__doc__", object.None)
	module.Dict.SetName(t, "__package__", pkg)
	module.Dict.SetName(t, "__loader__", loader)
	module.Dict.SetName(t, "__spec__", newSpec(t, name.Value(), loader, file, locations, object.True))
	if m.folder != "" {
		module.Dict.SetName(t, "__path__", locations)
	}
	module.Dict.SetName(t, "__file__", file)
	module.Dict.SetName(t, "__cached__", t.Str(cachePath(m.source.path)))
	return register(t, name, module.Value(), func() error {
		_, err := t.Engine.Run(code, module.Dict, module.Dict.Value())
		return err
	})
}

// A match is what one folder has for a name. A folder with no source is a part of a namespace package.
type match struct {
	source entry
	folder string // of a package
}

// findIn looks for the module or package with an undotted name in an absolute folder.
func findIn(t *Thread, folder, name string) (m match, err error) {
	if name == "" || strings.ContainsAny(name, "/\\.\x00") {
		return m, nil
	}
	base, err := look(t, path.Join(folder, name))
	if err != nil {
		return m, err
	}
	var initial entry
	if base.isFolder() {
		if initial, err = look(t, base.path+"/__init__.py"); initial.isFile() || err != nil {
			return match{initial, base.path}, err
		}
		m.folder = base.path
	}
	plain, err := look(t, base.path+".py")
	if plain.isFile() || err != nil {
		return match{source: plain}, err
	}
	for _, e := range [...]*entry{&initial, &plain, &base} {
		if e.strayLink {
			return m, t.Raise(object.ImportError, "cannot follow %s: a link must be relative, and lead to a file inside the script's folder", e.path)
		}
	}
	return m, nil
}

// archiveOf returns the file that an entry of the search path names or lies in, or "".
func archiveOf(t *Thread, folder string) (string, error) {
	for ; path.IsAbs(folder) && folder != "/"; folder = path.Dir(folder) {
		if e, err := look(t, folder); e.isFile() {
			return folder, nil
		} else if e.exists() || err != nil {
			return "", err
		}
	}
	return "", nil
}

// A search ignores folders past these bounds.
const maxFolders, maxFolderBytes = 1000, 4096

// searchPath returns the absolute folders in a package's __path__ or, for None, in sys.path.
func searchPath(t *Thread, listed Value) (folders []string, err error) {
	topLevel := listed.IsNone()
	if topLevel {
		sys := t.Modules.GetName(t, "sys")
		if sys.IsNothing() {
			return pylib.SearchPath(t.Host), nil
		}
		listed = object.LoadOwn(sys, t.Intern("path"))
	}
	if !listed.IsNothing() {
		seen := 0
		err = ops.Each(t, listed, func(item Value) error {
			if seen++; seen > maxFolders {
				return ops.Break
			}
			folder, ok := item.AsString()
			if !ok || len(folder) >= maxFolderBytes {
				return nil
			}
			folders = append(folders, absolute(t, folder))
			return t.Reserve(len(folder) + object.ValueSize)
		})
	}
	if topLevel && !slices.Contains(folders, pylib.Root) { // modules in Go need the library
		folders = append(folders, pylib.Root)
	}
	return folders, err
}
