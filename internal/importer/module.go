package importer

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/coil/coil/internal/builtins"
	"github.com/coil/coil/internal/def"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/stdlib"
	"github.com/coil/coil/internal/syntax"
)

const impName = "_imp"

// imp gets its members in init, since they mention it.
var imp = &def.Module{Name: impName}

func init() { imp.Members = members }

// Module returns _imp, which gives importlib the parts of the quick way.
func Module() *def.Module { return imp }

func members() []object.Member {
	return []object.Member{
		def.Class(specType), def.Class(sourceLoaderType), def.Class(builtinImporterType),
		def.Func1("import_module(name, /)", func(t *Thread, name string) (Value, error) {
			if name == "" {
				return nothing, t.ValueError("Empty module name")
			}
			return importModule(t, name, byScript)
		}),
		def.Func1("load(spec, /)", loadSpec),
		def.Proc2("run(loader, module, /)", execModule),
		def.Func1("is_builtin(name, /)", func(_ *Thread, name string) (bool, error) { return isNative(name), nil }),
		def.Func1("create_builtin(name, /)", loadNative),
		def.Func0("builtin_names()", func(t *Thread) (Value, error) {
			names := []string{"builtins", impName}
			for _, m := range stdlib.Native() {
				names = append(names, m.Name)
			}
			slices.Sort(names)
			return nameList(t, names)
		}),
		def.Func0("standard_names()", func(t *Thread) (Value, error) { return nameList(t, strings.Fields(standardNames)) }),
		def.Func1("absolute(path, /)", func(t *Thread, file string) (Value, error) {
			return t.Str(absolute(t, file)), t.Spend(len(file))
		}),
		def.Func2("find_in(folder, name, /)", func(t *Thread, folder, name string) (Value, error) {
			m, err := findIn(t, absolute(t, folder), name)
			return t.Pair(t.Str(m.source.path), t.Str(m.folder)), err
		}),
		def.Func1("archive_of(path, /)", func(t *Thread, file string) (string, error) { return archiveOf(t, absolute(t, file)) }),
		onEntry("is_file(path, /)", func(_ *Thread, e entry) (Value, error) { return object.Bool(e.isFile()), nil }),
		onEntry("is_folder(path, /)", func(_ *Thread, e entry) (Value, error) { return object.Bool(e.isFolder()), nil }),
		onEntry("list_folder(path, /)", listFolder),
		onEntry("read_source(path, /)", func(t *Thread, e entry) (Value, error) {
			if !e.isFile() || !isSource(e.path) || e.info.Size() > syntax.MaxSourceSize {
				return object.None, nil
			}
			data, err := e.read(t)
			return t.Bytes(data), err
		}),
		onEntry("compile_source(path, /)", func(t *Thread, e entry) (Value, error) {
			if !e.isFile() {
				return object.None, nil
			}
			code, err := e.compile(t)
			if err != nil {
				return nothing, err
			}
			return t.Code(code), nil
		}),
		def.Func1("decode_source(data, /)", func(t *Thread, data []byte) (Value, error) {
			if err := t.Reserve(2 * len(data)); err != nil {
				return nothing, err
			}
			text, err := syntax.Decode("<unknown>", string(data))
			return t.Str(text), builtins.SyntaxError(t, err)
		}),
		def.Func1("running_source(filename, /)", runningSource),
	}
}

func onEntry(signature string, fn func(*Thread, entry) (Value, error)) object.Member {
	return def.Func1(signature, func(t *Thread, file string) (Value, error) {
		e, err := look(t, absolute(t, file))
		if err != nil {
			return nothing, err
		}
		return fn(t, e)
	})
}

func nameList(t *Thread, names []string) (Value, error) {
	list := t.NewList(0)
	defer t.Release(t.Hold(list.Value()))
	for _, name := range names {
		if err := list.Append(t, t.Substr(strings.ToValidUTF8(name, "\uFFFD"))); err != nil {
			return nothing, err
		}
	}
	return list.Value(), nil
}

// listFolder lists what in a folder may be a module or a package.
func listFolder(t *Thread, e entry) (Value, error) {
	if !e.isFolder() {
		return t.List(), nil
	}
	names, err := e.list(t, func(item fs.DirEntry) bool { return !item.Type().IsRegular() || isSource(item.Name()) })
	if err != nil {
		return nothing, err
	}
	return nameList(t, names)
}

// runningSource returns the text of a running function's file, which a host may have given as a string.
func runningSource(t *Thread, filename string) (Value, error) {
	for place := range t.Engine.Callers() {
		if file := place.Code.File; file.Name == filename {
			return t.Str(file.Text), t.Spend(len(file.Text) >> 4)
		}
		t.Fuel--
	}
	return object.None, nil
}

// Source returns the text of a file that import can read, or "". It is for the tracebacks of a compiled tree.
func (Importer) Source(t *Thread, file string) (string, error) {
	e, err := look(t, absolute(t, file))
	if !e.isFile() || err != nil {
		return "", err
	}
	data, err := e.read(t)
	if object.Raised(err, object.ImportError) {
		return "", nil
	}
	text, _ := syntax.Decode(file, data) // what is no source has no lines to show
	return text, err
}
