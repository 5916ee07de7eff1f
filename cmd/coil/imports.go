package main

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coil/coil"
)

// imports returns the options that make sys.path for the script in file: its own folder, PYTHONPATH, the
// library, --path, and the virtual environment.
func (f *sandboxFlags) imports(cwd, file string) (options []coil.Option, err error) {
	add := func(place string, with func(string, fs.FS) coil.Option, readable bool) error {
		place = absolute(cwd, place)
		granted := f.covers(cwd, place)
		fsys, err := openModules(place, granted)
		if err != nil {
			return err
		}
		if options = append(options, with(scriptPath(place), fsys)); readable && !granted {
			options = append(options, coil.WithFS(scriptPath(place), fsys))
		}
		return nil
	}
	// What is missing is left out, as CPython finds nothing there either; only a flag must be right.
	if home := scriptHome(cwd, file); home != "" {
		_ = add(home, coil.WithModules, isArchive(home))
	}
	for _, place := range filepath.SplitList(f.inherited("PYTHONPATH")) {
		_ = add(place, coil.WithModules, true)
	}
	for _, place := range f.Path {
		if err := add(place, coil.WithPackages, true); err != nil {
			return nil, usageError{fmt.Errorf("--path: %w", err)}
		}
	}
	for _, place := range installedPackages(f.inherited("VIRTUAL_ENV")) {
		_ = add(place, coil.WithPackages, true)
	}
	return options, nil
}

// inherited returns a variable of our own environment, which counts only with --allow-all.
func (f *sandboxFlags) inherited(name string) string {
	if !f.AllowAll {
		return ""
	}
	return os.Getenv(name)
}

// covers reports whether the flags already grant an absolute path. A second grant would make it read-only.
func (f *sandboxFlags) covers(cwd, path string) bool {
	return f.AllowAll || slices.ContainsFunc(f.Dir, func(grant string) bool {
		rest, err := filepath.Rel(absolute(cwd, strings.TrimSuffix(grant, ":rw")), path)
		return err == nil && filepath.IsLocal(rest)
	})
}

// openModules opens a folder or a zip file. One that is granted is left to the script's own file system, and
// so to zipimport; the script sees any other zip file as a folder.
func openModules(path string, granted bool) (fs.FS, error) {
	if !isArchive(path) {
		root, err := os.OpenRoot(path)
		if err != nil {
			return nil, err
		}
		return root.FS(), nil
	}
	if granted {
		return os.DirFS(path), nil // which has nothing in it
	}
	return zip.OpenReader(path)
}

func isArchive(path string) bool {
	if info, err := os.Stat(path); filepath.Ext(path) == ".py" || err != nil || !info.Mode().IsRegular() {
		return false
	}
	archive, err := zip.OpenReader(path)
	return err == nil && archive.Close() == nil
}

// isApplication reports whether a path is a folder or zip file, which is run by its __main__.py.
func isApplication(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || isArchive(path)
}

// scriptHome returns what a script imports from with no flag: the folder that it really lives in, if it is a
// link. A script that is read from a pipe has none.
func scriptHome(cwd, file string) string {
	if file == "" {
		return cwd
	} else if isApplication(file) {
		return file
	}
	target, err := filepath.EvalSymlinks(absolute(cwd, file))
	if err != nil {
		return ""
	}
	return filepath.Dir(target)
}

// installedPackages returns a virtual environment's site-packages, and the folders that its .pth files add.
func installedPackages(environment string) (folders []string) {
	if environment == "" {
		return nil
	}
	root := os.DirFS(environment)
	for _, pattern := range []string{"lib/python3.14/site-packages", "lib/*/site-packages", "Lib/site-packages"} {
		found, _ := fs.Glob(root, pattern) // the patterns are sound
		if len(found) == 0 {
			continue
		}
		site := filepath.Join(environment, found[0])
		folders = append(folders, site)
		lists, _ := fs.Glob(os.DirFS(site), "*.pth")
		for _, list := range lists {
			text, _ := os.ReadFile(filepath.Join(site, list)) // one that cannot be read adds nothing
			for line := range strings.Lines(strings.TrimPrefix(string(text), "\uFEFF")) {
				if line = strings.TrimSpace(line); line != "" && line[0] != '#' && !strings.HasPrefix(line, "import ") {
					folders = append(folders, absolute(site, line))
				}
			}
		}
		break
	}
	return folders
}
