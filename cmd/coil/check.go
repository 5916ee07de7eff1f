package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/coil/coil/internal/check"
)

type checkCommand struct {
	Ignore  []string `placeholder:"CODE" help:"Do not report findings with these codes."`
	Folders []string `name:"path" sep:"none" type:"existingdir" placeholder:"DIR" help:"Also look for imported modules in this folder. May be repeated."`
	Strict  bool     `help:"Also report a closure that is passed to a function whose source cannot be found."`
	Format  string   `enum:"text,json,github" default:"text" help:"Print the findings as text, as json, or as annotations for github."`
	JSON    bool     `name:"json" help:"Short for --format json."`
	Paths   []string `arg:"" name:"path" help:"Files, folders to search for .py files, or - for standard input. Nothing is run."`
}

// Run checks all that it can read, and only then fails for what it cannot.
func (c *checkCommand) Run() error {
	if err := check.ValidateCodes(c.Ignore); err != nil {
		return usageError{fmt.Errorf("--ignore: %w", err)}
	}
	if c.JSON && c.Format == "github" {
		return usageError{errors.New("--json and --format github cannot be used together")}
	}
	checker := check.Checker{Ignore: c.Ignore, Paths: c.Folders, Strict: c.Strict, Frozen: true}
	findings, seen := []check.Finding{}, map[string]bool{}
	var failures []error
	for _, path := range c.Paths {
		files, root, err := pythonFiles(path)
		failures = append(failures, err)
		for _, file := range files {
			if seen[filepath.Clean(file)] {
				continue
			}
			seen[filepath.Clean(file)] = true
			name, source, err := readSource(file)
			if err == nil {
				var found []check.Finding
				found, err = checker.File(name, source, root)
				if _, faulty := errors.AsType[*check.SettingsError](err); faulty {
					return usageError{err}
				}
				findings = append(findings, found...)
			}
			failures = append(failures, err)
		}
	}
	if err := errors.Join(append(failures, c.print(findings))...); err != nil {
		return err
	}
	if len(findings) > 0 {
		return exitStatus(statusFailure)
	}
	return nil
}

func (c *checkCommand) print(findings []check.Finding) error {
	if c.JSON || c.Format == "json" {
		return printJSON(map[string]any{"findings": findings})
	}
	show, separator := check.Finding.String, "\n"
	if c.Format == "github" {
		show, separator = check.Finding.Annotation, ""
	}
	texts := make([]string, len(findings))
	for i, f := range findings {
		texts[i] = show(f)
	}
	_, err := fmt.Print(strings.Join(texts, separator))
	return err
}

// pythonFiles returns the .py files under path, and path as their root; or just path, if it is no folder.
func pythonFiles(path string) (files []string, root string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() || path == "-" {
		return []string{path}, "", nil
	}
	var unreadable []error
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		file := filepath.Join(path, name)
		switch {
		case err != nil:
			unreadable = append(unreadable, usageError{fmt.Errorf("%s: %w", path, err)})
		case entry.IsDir() && name != "." && isForeign(file):
			return fs.SkipDir
		case filepath.Ext(name) == ".py":
			if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
				files = append(files, file)
			}
		}
		return nil
	})
	return files, path, errors.Join(append(unreadable, err)...)
}

// isForeign reports whether a folder is hidden or holds installed packages.
func isForeign(folder string) bool {
	name := filepath.Base(folder)
	_, err := os.Stat(filepath.Join(folder, "pyvenv.cfg"))
	return err == nil || strings.HasPrefix(name, ".") || name == "site-packages" || name == "node_modules"
}
