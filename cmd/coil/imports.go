package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coil/coil"
)

// imports returns the options that make sys.path for the script in file.
func (f *sandboxFlags) imports(cwd, file string) ([]coil.Option, error) {
	options := modulePath(cwd, file)
	for _, dir := range f.Path {
		root, err := os.OpenRoot(dir)
		if err != nil {
			return nil, usageError{fmt.Errorf("--path: %w", err)}
		}
		dir = absolute(cwd, dir)
		options = append(options, coil.WithPackages(scriptPath(dir), root.FS()))
		if !f.covers(cwd, dir) {
			options = append(options, coil.WithFS(scriptPath(dir), root.FS()))
		}
	}
	return options, nil
}

// covers reports whether the flags already grant an absolute folder. A second grant would make it read-only.
func (f *sandboxFlags) covers(cwd, dir string) bool {
	return f.AllowAll || slices.ContainsFunc(f.Dir, func(grant string) bool {
		rest, err := filepath.Rel(absolute(cwd, strings.TrimSuffix(grant, ":rw")), dir)
		return err == nil && filepath.IsLocal(rest)
	})
}

// modulePath grants the folder that the script imports from: the one it really lives in, if it is a
// link. A script read from a pipe, or in a folder that cannot be listed, has none.
func modulePath(cwd, file string) []coil.Option {
	dir := cwd
	if file != "" {
		target, err := filepath.EvalSymlinks(absolute(cwd, file))
		if err != nil {
			return nil
		}
		dir = filepath.Dir(target)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil
	}
	return []coil.Option{coil.WithModules(scriptPath(dir), root.FS())}
}
