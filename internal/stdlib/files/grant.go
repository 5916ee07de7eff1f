package files

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/coil/coil/internal/host"
)

// A grant is a mount, as this package uses it.
type grant struct {
	*host.Folder
	path     string
	writable bool
	identity fs.FileInfo // of the folder, once it has been asked for
}

// grantsOf makes the grants. A folder in memory starts as a copy of any in inherited that has its path.
func grantsOf(t *Thread, inherited []*grant) (grants []*grant) {
	for _, m := range t.Host.Mounts {
		var folder *host.Folder
		if i := slices.IndexFunc(inherited, func(g *grant) bool { return g.path == m.Path }); i >= 0 && m.InMemory {
			folder = inherited[i].CloneMemory(t.Host)
			t.Charge(folder.Memory())
		} else {
			folder = t.Host.Grant(m)
		}
		folder.ChargeTo(t.Charge)
		grants = append(grants, &grant{Folder: folder, path: m.Path, writable: folder.Writable()})
	}
	return grants
}

// is reports whether info describes the granted folder itself.
func (g *grant) is(info fs.FileInfo) bool {
	if g.identity == nil {
		g.identity, _ = g.Stat(".", true) // nil is the same as no file
	}
	return host.SameFile(g.identity, info)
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
