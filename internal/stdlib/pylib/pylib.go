// Package pylib holds the modules that are written in Python. Each is compiled once in a process,
// when it is first imported.
package pylib

import (
	"embed"
	"io/fs"
	"strings"
	"sync"

	"github.com/coil/coil/internal/bytecode"
	"github.com/coil/coil/internal/compile"
	"github.com/coil/coil/internal/object"
)

// Root is the folder that tracebacks and __file__ name for these modules. It is no real path.
const Root = object.LibraryRoot

// SearchPath returns what sys.path starts as.
func SearchPath(host *object.Host) (folders []string) {
	for _, mount := range host.ModulePath {
		folders = append(folders, mount.Path)
	}
	folders = append(folders, Root)
	for _, mount := range host.SitePath {
		folders = append(folders, mount.Path)
	}
	return folders
}

// StandsForC reports whether a file, named as in a traceback, does what CPython does in C. A script that
// replaces a builtin does not expect to change such code, as it does when it patches open for configparser.
func StandsForC(file string) bool {
	path, ok := strings.CutPrefix(file, Root+"/")
	if !ok {
		return false
	}
	switch module, _, _ := strings.Cut(strings.TrimSuffix(path, ".py"), "/"); module {
	case "_ast", "_codecs", "_io_classes", "_lazy", "_sysinfo", "_typing", "abc", "array", "atexit", "contextvars",
		"datetime", "decimal", "pickle", "pyexpat", "stat", "types", "warnings", "zoneinfo":
		return true
	case "importlib":
		return strings.HasPrefix(path, "importlib/_")
	}
	return false
}

//go:embed all:lib
var files embed.FS

// Has reports whether there is a source file with that path, such as "json/__init__.py".
func Has(path string) bool {
	info, err := fs.Stat(files, "lib/"+path)
	return err == nil && !info.IsDir()
}

// FS returns the source files.
func FS() fs.FS {
	lib, _ := fs.Sub(files, "lib") // it is embedded
	return lib
}

// TopLevel lists the files and folders of the top-level modules.
func TopLevel() []fs.DirEntry {
	entries, _ := files.ReadDir("lib") // it is embedded
	return entries
}

// compiled maps a path to a function that returns its immutable Code.
var compiled sync.Map

// Code returns the compiled module for a path that Has accepts.
func Code(path string) (*bytecode.Code, error) {
	once, ok := compiled.Load(path)
	if !ok {
		once, _ = compiled.LoadOrStore(path, sync.OnceValues(func() (*bytecode.Code, error) {
			source, err := files.ReadFile("lib/" + path)
			if err != nil {
				return nil, err
			}
			return compile.Source(Root+"/"+path, string(source), compile.Options{DropAnnotations: true, Late: true, Shared: true})
		}))
	}
	return once.(func() (*bytecode.Code, error))()
}
