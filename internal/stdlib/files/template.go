package files

import (
	"slices"
	"strconv"

	"github.com/coil/coil/internal/object"
)

// This file gives the copy of a template its own standard streams and folders in memory.

// Copied implements object.Copied.
func (f *File) Copied(c *object.Copier) {
	if f.kind == hostFile && f.users > 0 {
		c.Refuse("the open file " + strconv.Quote(f.name))
	}
}

// Copied implements object.Copied. A template keeps only the grants that are in memory, and Rehost makes a copy's.
func (s *state) Copied(c *object.Copier) {
	if c.Thread != nil {
		return
	}
	live := slices.Concat(s.grants, s.inherited)
	s.grants, s.inherited = nil, nil
	for _, g := range live {
		if folder := g.CloneMemory(nil); folder != nil {
			c.Charge(folder.Memory())
			s.grants = append(s.grants, &grant{Folder: folder, path: g.path})
		}
	}
}

// Rehost implements object.Rehoster.
func (s *state) Rehost(t *Thread, from *object.Host) {
	if s.inherited, s.grants = s.grants, nil; t.Host.Cwd != from.Cwd {
		s.cwd = ""
	}
}
