package check

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/algo/toml"
	"github.com/coil/coil/internal/syntax"
)

// SettingsFile is the name of the file whose [tool.coil] table has a project's settings.
const SettingsFile = "pyproject.toml"

// A SettingsError says what is wrong with a SettingsFile.
type SettingsError struct {
	File string
	Err  error
}

func (e *SettingsError) Error() string { return e.File + ": " + e.Err.Error() }

// A project is what the SettingsFiles in and above one folder say.
type project struct {
	roots []string // the folders that have one, the nearest first, up to the one with the settings
	settings
	err error
}

type settings struct {
	folder  string // "" if there are none
	ignore  []string
	paths   []string // absolute
	exclude []string
	strict  bool
}

func (c *Checker) projectOf(folder string) project {
	p, known := c.projects[folder]
	if known {
		return p
	}
	file := filepath.Join(folder, SettingsFile)
	found := c.disk.isFile(file)
	if found {
		if p.settings, p.err = c.disk.readSettings(file); p.err != nil {
			p.settings, p.err = settings{}, &SettingsError{file, p.err}
		}
	}
	if above := filepath.Dir(folder); above != folder && p.folder == "" && p.err == nil {
		p = c.projectOf(above)
	}
	if found {
		p.roots = append([]string{folder}, p.roots...)
	}
	c.projects[folder] = p
	return p
}

func (d *files) readSettings(file string) (s settings, err error) {
	data, open := d.buffers[file]
	if !open {
		bytes, err := os.ReadFile(file)
		if data = string(bytes); err != nil {
			return s, err
		}
	}
	text, err := syntax.Decode(file, data)
	if !strings.Contains(cmp.Or(text, data), "coil") { // then its faults are for other tools to report
		return s, nil
	}
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return s, fmt.Errorf("line %d is not UTF-8 text", fault.Line)
	}
	document, err := toml.Parse(meter.None{}, text)
	if fault, ok := errors.AsType[*toml.Error](err); ok {
		return s, fmt.Errorf("line %d: %w", 1+strings.Count(text[:min(fault.Offset, len(text))], "\n"), err)
	} else if err != nil {
		return s, err
	}
	tools, _ := document.Values["tool"].(*toml.Table)
	if tools == nil || tools.Values["coil"] == nil {
		return s, nil
	}
	table, ok := tools.Values["coil"].(*toml.Table)
	if !ok {
		return s, errors.New("tool.coil must be a table")
	}
	s.folder = filepath.Dir(file)
	for _, key := range table.Keys {
		if err := s.set(key, table.Values[key]); err != nil {
			return s, fmt.Errorf("tool.coil.%s: %w", key, err)
		}
	}
	return s, nil
}

func (s *settings) set(key string, value toml.Value) (err error) {
	switch key {
	case "ignore":
		s.ignore, err = stringsOf(value)
		return errors.Join(err, ValidateCodes(s.ignore))
	case "path":
		s.paths, err = stringsOf(value)
		for i, folder := range s.paths {
			if !filepath.IsAbs(folder) {
				s.paths[i] = filepath.Join(s.folder, folder)
			}
		}
	case "exclude":
		s.exclude, err = stringsOf(value)
		for _, pattern := range s.exclude {
			if _, err := path.Match(pattern, ""); err != nil {
				return fmt.Errorf("%q: %w", pattern, err)
			}
		}
	case "strict":
		var ok bool
		if s.strict, ok = value.(bool); !ok {
			return errors.New("must be true or false")
		}
	default:
		return errors.New("there is no such setting; the settings are exclude, ignore, path and strict")
	}
	return err
}

func stringsOf(value toml.Value) (list []string, err error) {
	err = errors.New("must be a list of strings")
	array, ok := value.(*toml.Array)
	if !ok {
		return nil, err
	}
	for _, item := range array.Items {
		text, ok := item.(string)
		if !ok {
			return nil, err
		}
		list = append(list, text)
	}
	return list, nil
}

// ValidateCodes refuses what is not the code of a finding.
func ValidateCodes(codes []string) error {
	for _, code := range codes {
		if !slices.Contains(Codes(), code) {
			return fmt.Errorf("there is no code %q; the codes are %s", code, strings.Join(Codes(), ", "))
		}
	}
	return nil
}

// excludes reports whether a pattern matches a file or a folder above it. As in .gitignore, one with a "/" before
// its end starts at the settings' folder, and any other anywhere below.
func (s settings) excludes(file string) bool {
	relative, err := filepath.Rel(s.folder, file)
	if err != nil {
		return false
	}
	parts := strings.Split(filepath.ToSlash(relative), "/")
	return slices.ContainsFunc(s.exclude, func(pattern string) bool {
		if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
			pattern = "**/" + pattern
		}
		return matchesStart(strings.Split(strings.TrimPrefix(path.Clean(pattern), "/"), "/"), parts)
	})
}

// matchesStart reports whether patterns match the first parts of a path. "**" stands for any number of them.
func matchesStart(patterns, parts []string) bool {
	switch {
	case len(patterns) == 0:
		return true
	case len(parts) == 0:
		return false
	case patterns[0] == "**":
		return matchesStart(patterns[1:], parts) || matchesStart(patterns, parts[1:])
	}
	matches, _ := path.Match(patterns[0], parts[0]) // set has refused a malformed one
	return matches && matchesStart(patterns[1:], parts[1:])
}
