package check

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coil/coil/internal/syntax"
)

// files is the disk as seen through an editor's buffers, with the modules that were parsed from it. Paths are absolute.
type files struct {
	buffers map[string]string
	stats   map[string]fs.FileInfo // nil for what is not there
	sources map[string]string      // see sourceOf
	parsed  map[string]*parsed
	size    int // of the texts in parsed
	round   int // counts the files checked
}

type parsed struct {
	module *module // nil if the text does not compile
	err    error
	text   string
	from   fs.FileInfo // nil if the text was not read from disk
	round  int         // in which it was last used
}

// maxParsed bounds the source whose modules are kept from one round to the next. They take some 30 times as much.
const maxParsed = 8 << 20

// nextRound starts the check of one file. Within a round, a path always gives the same module.
func (d *files) nextRound(mayHaveChanged bool) {
	if d.round++; d.parsed == nil {
		d.parsed = map[string]*parsed{}
	}
	if mayHaveChanged || d.stats == nil {
		d.stats, d.sources = map[string]fs.FileInfo{}, map[string]string{}
	}
	if d.size <= maxParsed {
		return
	}
	byAge := func(a, b string) int { return cmp.Compare(d.parsed[a].round, d.parsed[b].round) }
	for _, path := range slices.SortedFunc(maps.Keys(d.parsed), byAge) {
		if d.size > maxParsed*7/8 && d.parsed[path].round < d.round-1 { // the last round's may well be needed again
			d.size -= len(d.parsed[path].text)
			delete(d.parsed, path)
		}
	}
}

func (d *files) stat(path string) fs.FileInfo {
	info, known := d.stats[path]
	if !known {
		info, _ = os.Stat(path) // what cannot be seen cannot be imported either
		d.stats[path] = info
	}
	return info
}

func (d *files) isFile(path string) bool {
	_, open := d.buffers[path]
	return open || d.stat(path) != nil && d.stat(path).Mode().IsRegular()
}

func (d *files) isFolder(path string) bool { return d.stat(path) != nil && d.stat(path).IsDir() }

func (d *files) isPackage(folder string) bool { return d.isFile(filepath.Join(folder, "__init__.py")) }

// parse returns the module that a path has with that text.
func (d *files) parse(path, text string) *parsed {
	p := d.parsed[path]
	if p == nil || p.text != text {
		if p != nil {
			d.size -= len(p.text)
		}
		p = &parsed{text: text}
		p.module, p.err = parseModule(path, text)
		d.parsed[path], d.size = p, d.size+len(text)
	}
	p.round = d.round
	return p
}

// load returns the module in a file, or nil if it cannot be read or does not compile.
func (d *files) load(path string) *module {
	p := d.parsed[path]
	if p != nil && p.round == d.round {
		return p.module
	}
	if text, open := d.buffers[path]; open {
		return d.parse(path, text).module
	}
	info := d.stat(path)
	if !d.isFile(path) || info.Size() > maxParsed {
		return nil
	}
	if p != nil && p.from != nil && p.from.Size() == info.Size() && p.from.ModTime().Equal(info.ModTime()) {
		p.round = d.round
		return p.module
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	text, err := syntax.Decode(path, string(data))
	if err != nil {
		return nil
	}
	p = d.parse(path, text)
	p.from = info
	return p.module
}

// A module is located by its stem: its path without ".py" or "/__init__.py".
func stemOf(folder, module string) string {
	return filepath.Join(folder, strings.ReplaceAll(module, ".", "/"))
}

// sourceOf returns the file of the module with that stem, or "".
func (d *files) sourceOf(stem string) string {
	source, known := d.sources[stem]
	if !known {
		if d.isPackage(stem) {
			source = filepath.Join(stem, "__init__.py")
		} else if d.isFile(stem + ".py") {
			source = stem + ".py"
		}
		d.sources[stem] = source
	}
	return source
}

func (d *files) hasModule(stem string) bool { return d.isFolder(stem) || d.sourceOf(stem) != "" }

// foldersAbove returns the folder of a file, and those above it up to its outermost package's, or up to root if that is further.
func (d *files) foldersAbove(path, root string) []string {
	folder := filepath.Dir(path)
	folders := []string{folder}
	for {
		above := filepath.Dir(folder)
		belowRoot := root != "" && strings.HasPrefix(folder, root) && len(folder) > len(root)
		if above == folder || !belowRoot && !d.isPackage(folder) {
			return folders
		}
		folder, folders = above, append(folders, above)
	}
}
