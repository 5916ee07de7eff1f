package host

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// This file carries what a Host remembers over to the copies of a template.

// Configure gives a new Host the settings of another, which may then be added to.
func (h *Host) Configure(like *Host) {
	h.Stdin, h.Stdout, h.Stderr, h.Clock = like.Stdin, like.Stdout, like.Stderr, like.Clock
	h.Seed, h.Cwd, h.NoOpt, h.Args, h.Env = like.Seed, like.Cwd, like.NoOpt, slices.Clone(like.Args), slices.Clip(like.Env)
	h.Mounts, h.ModulePath, h.SitePath = slices.Clip(like.Mounts), slices.Clip(like.ModulePath), slices.Clip(like.SitePath)
}

// Snapshot returns h as it is now. It is only to be read.
func (h *Host) Snapshot() *Host {
	snapshot := &Host{stopwatch: h.stopwatch, entropy: h.entropy.clone(), inodes: h.inodes}
	snapshot.Configure(h)
	// The default clock and input lie inside the instance, which a template must not keep alive.
	if _, isDefault := h.Clock.(*CoarseClock); isDefault {
		snapshot.Clock = new(CoarseClock)
	}
	if text, ok := h.Stdin.(*strings.Reader); ok && text.Size() == 0 {
		snapshot.Stdin = nil
	}
	return snapshot
}

// Continue has a Host go on from a Snapshot. Its stopwatch does not start again, nor do the streams of its seed,
// unless it was given another.
func (h *Host) Continue(from *Host) {
	h.from, h.inodes, h.entropy, h.stopwatch = from, from.inodes, entropy{}, from.stopwatch
	if h.stopwatch.inherited = true; h.ContinuesSeed() {
		h.entropy = from.entropy.clone()
	}
}

// ContinuesSeed reports whether h has the seed of its Snapshot, and so draws what that would have.
func (h *Host) ContinuesSeed() bool { return h.Seeded() && h.from.Seeded() && *h.Seed == *h.from.Seed }

// ContinuesInput reports whether h has the standard input of its Snapshot.
func (h *Host) ContinuesInput() bool { return same(h.Stdin, h.from.Stdin) }

// same compares two of the host's values. Those of a type that has no equality, such as a func, count as different.
func same(a, b any) bool { return reflect.ValueOf(a).Comparable() && a == b }

// ContinuesClock reports whether h has the clock of its Snapshot, or both have the default one.
func (h *Host) ContinuesClock() bool {
	_, isDefault := h.Clock.(*CoarseClock)
	_, wasDefault := h.from.Clock.(*CoarseClock)
	return isDefault && wasDefault || same(h.Clock, h.from.Clock)
}

func (e entropy) clone() entropy {
	for purpose, stream := range e.streams {
		if stream != nil {
			twin := *stream
			e.streams[purpose] = &twin
		}
	}
	return e
}

// CloneMemory returns a copy of a folder in memory, which belongs to h, or else nil. h is nil for a template's own.
func (f *Folder) CloneMemory(h *Host) *Folder {
	original, ok := f.tree.(*memoryTree)
	if !ok {
		return nil
	}
	twins, pending := map[*node]*node{nil: nil}, []*node(nil)
	twinOf := func(n *node) *node {
		if _, ok := twins[n]; !ok {
			twin := *n
			twins[n], pending = &twin, append(pending, &twin)
		}
		return twins[n]
	}
	m := &memoryTree{host: h, root: twinOf(original.root), bytes: original.bytes, charge: func(int) {}}
	for ; len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		n.parent, n.children, n.pages = twinOf(n.parent), maps.Clone(n.children), maps.Clone(n.pages)
		for name, child := range n.children {
			n.children[name] = twinOf(child)
		}
		for at, page := range n.pages {
			n.pages[at] = bytes.Clone(page)
		}
	}
	return &Folder{fsys: m, tree: m}
}
