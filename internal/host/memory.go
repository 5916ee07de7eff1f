package host

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A memoryTree is a folder that exists only in the interpreter's memory. It answers as an os.Root does
// for the superuser: permission bits are kept, and forbid nothing. It is also an fs.FS.
type memoryTree struct {
	host   *Host
	root   *node
	bytes  int       // of every name, and every node that has one
	charge func(int) // is told of each allocation
}

// A node is a file, a folder or a symbolic link.
type node struct {
	inode              uint64
	mode               fs.FileMode
	links              int // how many names it has
	accessed, modified time.Time

	children map[string]*node
	parent   *node // of a folder

	target string // of a link

	// A file's pages hold zeros past their length, and one that is missing holds only zeros. So a
	// script cannot allocate by seeking or truncating.
	pages map[int64][]byte
	size  int64

	bytes   int // what it takes, without its names
	removed int // children or pages, since their map was made
}

const (
	nodeSize     = 448 // with a small map
	entrySize    = 64  // of a name or a page in its map
	pageSize     = 8 << 10
	longestName  = 255
	longestLink  = 4095
	mostLinks    = 40
	memoryDevice = 1 << 62
	// Nobody is the user and group of what no real user owns.
	Nobody = 65534
)

func (h *Host) newMemoryTree() *memoryTree {
	m := &memoryTree{host: h, charge: func(int) {}}
	m.root = m.newNode(fs.ModeDir | 0o777)
	m.root.links, m.bytes = 1, m.root.bytes
	return m
}

// newNode applies the usual umask. Package files replaces that if the script has set another.
func (m *memoryTree) newNode(mode fs.FileMode) *node {
	now := m.host.Lately()
	m.host.inodes++
	n := &node{inode: m.host.inodes, mode: mode &^ 0o022, accessed: now, modified: now}
	if mode.IsDir() {
		n.children = map[string]*node{}
	}
	m.grow(n, nodeSize)
	return n
}

// grow records that a node takes more memory or, if bytes is negative, less.
func (m *memoryTree) grow(n *node, bytes int) {
	if n.bytes += bytes; n.links > 0 {
		m.bytes += bytes
	}
	m.charge(max(bytes, 0))
}

// A slot is a name in a folder, and what has that name, if anything does. The top has no folder.
type slot struct {
	folder *node
	name   string
	node   *node
}

// locate follows the links in a name, and the last one too if follow is set. Links only lead downwards,
// as package files allows no others in an embedded instance.
func (m *memoryTree) locate(name string, follow bool) (slot, error) {
	at, links := slot{name: ".", node: m.root}, 0
	for pending := strings.Split(name, "/"); len(pending) > 0; {
		next := pending[0]
		pending = pending[1:]
		switch {
		case next == "":
			continue
		case at.node == nil:
			return at, fs.ErrNotExist
		case !at.node.mode.IsDir():
			return at, syscall.ENOTDIR
		case next == ".":
			continue
		case next == "..":
			return at, fs.ErrPermission
		case len(next) > longestName:
			return at, syscall.ENAMETOOLONG
		}
		n := at.node.children[next]
		if n == nil || n.target == "" || !follow && len(pending) == 0 {
			at = slot{at.node, next, n}
		} else if links++; links > mostLinks {
			return at, syscall.ELOOP
		} else {
			pending = append(strings.Split(n.target, "/"), pending...)
		}
	}
	return at, nil
}

// existing is locate for a name that must be taken.
func (m *memoryTree) existing(name string, follow bool) (slot, error) {
	at, err := m.locate(name, follow)
	if err == nil && at.node == nil {
		err = fs.ErrNotExist
	}
	return at, err
}

// vacant is locate for a name that must not be taken.
func (m *memoryTree) vacant(name string) (slot, error) {
	at, err := m.locate(name, false)
	if err == nil && at.node != nil {
		err = fs.ErrExist
	}
	return at, err
}

func (m *memoryTree) link(at slot, n *node) {
	at.folder.children[strings.Clone(at.name)], at.folder.modified = n, m.host.Lately()
	if n.links++; n.links == 1 {
		m.bytes += n.bytes
	}
	if n.mode.IsDir() {
		n.parent = at.folder
	}
	m.bytes += entrySize + len(at.name)
	m.charge(entrySize + len(at.name))
}

func (m *memoryTree) unlink(at slot) {
	delete(at.folder.children, at.name)
	at.folder.modified = m.host.Lately()
	if at.folder.removed++; at.folder.removed > len(at.folder.children) {
		at.folder.children, at.folder.removed = compact(at.folder.children), 0
	}
	if at.node.links--; at.node.links == 0 {
		m.bytes -= at.node.bytes
	}
	m.bytes -= entrySize + len(at.name)
}

// compact copies a map, since Go's never give back the room of what was deleted.
func compact[K comparable, V any](old map[K]V) map[K]V { return maps.Collect(maps.All(old)) }

func (m *memoryTree) Open(name string) (fs.File, error) { return m.openFile(name, os.O_RDONLY, 0) }

func (m *memoryTree) openFile(name string, flag int, mode fs.FileMode) (fs.File, error) {
	at, err := m.locate(name, flag&os.O_EXCL == 0)
	switch {
	case err != nil:
		return nil, err
	case at.node == nil && flag&os.O_CREATE == 0:
		return nil, fs.ErrNotExist
	case at.node == nil:
		at.node = m.newNode(mode.Perm())
		m.link(at, at.node)
	case flag&(os.O_CREATE|os.O_EXCL) == os.O_CREATE|os.O_EXCL:
		return nil, fs.ErrExist
	case at.node.mode.IsDir() && flag&(os.O_WRONLY|os.O_RDWR|os.O_CREATE|os.O_TRUNC) != 0:
		return nil, syscall.EISDIR
	}
	f := &memoryFile{tree: m, node: at.node, name: path.Base(name), appends: flag&os.O_APPEND != 0}
	if flag&os.O_TRUNC != 0 {
		err = f.Truncate(0)
	}
	return f, err
}

func (m *memoryTree) Stat(name string) (fs.FileInfo, error)  { return m.stat(name, true) }
func (m *memoryTree) Lstat(name string) (fs.FileInfo, error) { return m.stat(name, false) }

func (m *memoryTree) stat(name string, follow bool) (fs.FileInfo, error) {
	at, err := m.existing(name, follow)
	if err != nil {
		return nil, err
	}
	return at.node.info(path.Base(name)), nil
}

func (m *memoryTree) ReadLink(name string) (string, error) {
	at, err := m.existing(name, false)
	if err != nil {
		return "", err
	} else if at.node.target == "" {
		return "", syscall.EINVAL
	}
	return at.node.target, nil
}

func (n *node) entries() (entries []fs.DirEntry) {
	for _, name := range slices.Sorted(maps.Keys(n.children)) {
		entries = append(entries, fs.FileInfoToDirEntry(n.children[name].info(name)))
	}
	return entries
}

func (m *memoryTree) Mkdir(name string, mode fs.FileMode) error {
	at, err := m.vacant(name)
	if err == nil {
		m.link(at, m.newNode(fs.ModeDir|mode.Perm()))
	}
	return err
}

func (m *memoryTree) Chmod(name string, mode fs.FileMode) error {
	at, err := m.existing(name, true)
	if err == nil {
		at.node.mode = at.node.mode.Type() | mode.Perm()
	}
	return err
}

func (m *memoryTree) Chtimes(name string, accessed, modified time.Time) error {
	at, err := m.existing(name, true)
	if err == nil {
		at.node.accessed, at.node.modified = accessed, modified
	}
	return err
}

func (m *memoryTree) Remove(name string) error {
	at, err := m.existing(name, false)
	switch {
	case err != nil:
		return err
	case at.folder == nil:
		return syscall.EBUSY
	case len(at.node.children) > 0:
		return syscall.ENOTEMPTY
	}
	m.unlink(at)
	return nil
}

func (m *memoryTree) Rename(from, to string) error {
	source, err := m.existing(from, false)
	if err != nil {
		return err
	}
	target, err := m.locate(to, false)
	switch {
	case err != nil || target.node == source.node:
		return err
	case source.folder == nil || target.folder == nil:
		return syscall.EBUSY
	case target.node != nil && target.node.mode.IsDir():
		return fs.ErrExist
	case target.node != nil && source.node.mode.IsDir():
		return syscall.ENOTDIR
	}
	for above := target.folder; above != nil; above = above.parent {
		if above == source.node {
			return syscall.EINVAL
		}
	}
	if target.node != nil {
		m.unlink(target)
	}
	m.link(target, source.node)
	m.unlink(source)
	return nil
}

func (m *memoryTree) Link(from, to string) error {
	source, err := m.existing(from, false)
	if err != nil {
		return err
	} else if source.node.mode.IsDir() {
		return syscall.EPERM
	}
	target, err := m.vacant(to)
	if err == nil {
		m.link(target, source.node)
	}
	return err
}

func (m *memoryTree) Symlink(target, name string) error {
	at, err := m.vacant(name)
	if err != nil {
		return err
	} else if len(target) > longestLink {
		return syscall.ENAMETOOLONG
	}
	n := m.newNode(fs.ModeSymlink)
	n.mode, n.target, n.size = n.mode|0o777, strings.Clone(target), int64(len(target))
	m.grow(n, len(target))
	m.link(at, n)
	return nil
}
