package files

import (
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/coil/coil/internal/host"
)

// A grant is a mount, as this package uses it. Names in it are relative, with "." for the folder itself.
type grant struct {
	path     string
	fsys     fs.FS
	root     *os.Root // if it is a real folder
	writable bool
	identity fs.FileInfo // of the folder, once it has been asked for
}

func grantsOf(t *Thread) (grants []*grant) {
	for _, m := range t.Host.Mounts {
		g := &grant{path: m.Path, fsys: m.FS, root: m.Root, writable: m.Root != nil}
		// An fs.FS refuses names that are not UTF-8, which a real folder may hold. The FS of a Root is
		// that Root under another type.
		if v, root := reflect.ValueOf(m.FS), reflect.TypeFor[*os.Root](); !g.writable &&
			reflect.TypeOf(m.FS) == reflect.TypeOf(new(os.Root).FS()) && v.CanConvert(root) {
			g.root = v.Convert(root).Interface().(*os.Root)
		}
		grants = append(grants, g)
	}
	return grants
}

func (g *grant) stat(name string, follow bool) (fs.FileInfo, error) {
	defer host.Blame("FS.Stat")
	switch {
	case g.root != nil && follow:
		return g.root.Stat(name)
	case g.root != nil:
		return g.root.Lstat(name)
	case follow:
		return fs.Stat(g.fsys, name)
	}
	return fs.Lstat(g.fsys, name)
}

func (g *grant) readLink(name string) (string, error) {
	if g.root != nil {
		return g.root.Readlink(name)
	}
	defer host.Blame("FS.ReadLink")
	return fs.ReadLink(g.fsys, name)
}

// open takes the flags of os.OpenFile.
func (g *grant) open(name string, flag int, mode fs.FileMode) (fs.File, error) {
	if g.root != nil {
		return g.root.OpenFile(name, flag, mode)
	}
	defer host.Blame("FS.Open")
	return g.fsys.Open(name)
}

// list returns the entries of a folder in order of name.
func (g *grant) list(name string) ([]fs.DirEntry, error) {
	if g.root == nil {
		defer host.Blame("FS.ReadDir")
		return fs.ReadDir(g.fsys, name)
	}
	folder, err := g.root.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = folder.Close() }() // nothing was written
	entries, err := folder.ReadDir(-1)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}

// is reports whether info describes the granted folder itself.
func (g *grant) is(info fs.FileInfo) bool {
	if g.identity == nil {
		g.identity, _ = g.stat(".", true) // nil is the same as no file
	}
	return os.SameFile(g.identity, info)
}

// below returns the rest of an absolute path after a folder, if it is that folder or lies in it.
func below(folder, path string) (rest string, ok bool) {
	if path == folder {
		return ".", true
	}
	return strings.CutPrefix(path, strings.TrimSuffix(folder, "/")+"/")
}

// deepest returns the place of a clean absolute path, taken as text. Of two grants of one folder, a
// writable one wins.
func (s *state) deepest(absolute string) place {
	p := place{absolute: absolute}
	for _, g := range s.grants {
		rest, ok := below(g.path, absolute)
		if ok && (p.grant == nil || len(g.path) > len(p.grant.path) || g.path == p.grant.path && g.writable) {
			p.grant, p.relative = g, rest
		}
	}
	return p
}

// readOnlyGrantOf returns the grant that makes a folder read-only, by whatever name it was reached, or nil.
func (s *state) readOnlyGrantOf(folder fs.FileInfo) *grant {
	i := slices.IndexFunc(s.grants, func(g *grant) bool { return !g.writable && g.is(folder) })
	if i < 0 || slices.ContainsFunc(s.grants, func(g *grant) bool { return g.writable && g.is(folder) }) {
		return nil
	}
	return s.grants[i]
}

// holdsGrant reports whether a path is that of a granted folder, or of a folder above one.
func (s *state) holdsGrant(absolute string) bool {
	return slices.ContainsFunc(s.grants, func(g *grant) bool {
		_, ok := below(absolute, g.path)
		return ok
	})
}
