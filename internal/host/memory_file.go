package host

import (
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// A memoryFile is an open node of a memoryTree.
type memoryFile struct {
	tree    *memoryTree
	node    *node
	name    string
	at      int64
	appends bool
	listed  bool
	unread  []fs.DirEntry
}

// largestFile is that of common disks, and keeps positions from overflowing.
const largestFile = 1 << 44

func (f *memoryFile) Stat() (fs.FileInfo, error) { return f.node.info(f.name), nil }
func (*memoryFile) Sync() error                  { return nil }

// Close lets go of the node, which a closed file must not keep alive uncounted. Go's collector may call it
// on any goroutine, once nothing else can.
func (f *memoryFile) Close() error {
	f.node, f.unread = new(node), nil
	return nil
}

func (f *memoryFile) Chmod(mode fs.FileMode) error {
	f.node.mode = f.node.mode.Type() | mode.Perm()
	return nil
}

func (f *memoryFile) Read(p []byte) (int, error) {
	if f.node.mode.IsDir() {
		return 0, syscall.EISDIR
	} else if f.at >= f.node.size {
		return 0, io.EOF
	}
	p = p[:min(int64(len(p)), f.node.size-f.at)]
	for rest := p; len(rest) > 0; {
		page, offset := f.node.pages[f.at/pageSize], int(f.at%pageSize)
		part := rest[:min(len(rest), pageSize-offset)]
		clear(part[copy(part, page[min(offset, len(page)):]):])
		rest, f.at = rest[len(part):], f.at+int64(len(part))
	}
	return len(p), nil
}

func (f *memoryFile) Write(p []byte) (int, error) {
	n := f.node
	if f.appends {
		f.at = n.size
	}
	if f.at+int64(len(p)) > largestFile {
		return 0, syscall.EFBIG
	}
	for rest := p; len(rest) > 0; {
		offset := int(f.at % pageSize)
		written := copy(f.page(f.at/pageSize, min(offset+len(rest), pageSize))[offset:], rest)
		rest, f.at = rest[written:], f.at+int64(written)
		n.size = max(n.size, f.at)
	}
	n.modified = f.tree.host.Lately()
	return len(p), nil
}

// page returns the page with that number, at least so long.
func (f *memoryFile) page(number int64, length int) []byte {
	n := f.node
	old := n.pages[number]
	if len(old) >= length {
		return old
	}
	if n.pages == nil {
		n.pages = map[int64][]byte{}
	}
	if old == nil {
		f.tree.grow(n, entrySize)
	}
	page := make([]byte, min(max(length, 2*len(old)), pageSize))
	copy(page, old)
	f.tree.grow(n, len(page)-len(old))
	n.pages[number] = page
	return page
}

func (f *memoryFile) Truncate(size int64) error {
	n := f.node
	if size < 0 {
		return syscall.EINVAL
	} else if size > largestFile {
		return syscall.EFBIG
	}
	drop := func(number int64) {
		if page := n.pages[number]; page != nil {
			f.tree.grow(n, -entrySize-len(page))
			delete(n.pages, number)
			n.removed++
		}
	}
	// Go through the pages that are cut off or those that exist, whichever are fewer.
	if first, last := (size+pageSize-1)/pageSize, n.size/pageSize; last-first < int64(len(n.pages)) {
		for number := first; number <= last; number++ {
			drop(number)
		}
	} else {
		for number := range n.pages {
			if number >= first {
				drop(number)
			}
		}
	}
	if n.removed > len(n.pages) {
		n.pages, n.removed = compact(n.pages), 0
	}
	page := n.pages[size/pageSize]
	clear(page[min(int(size%pageSize), len(page)):])
	n.size, n.modified = size, f.tree.host.Lately()
	return nil
}

func (f *memoryFile) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekStart:
	case io.SeekCurrent:
		offset += f.at
	case io.SeekEnd:
		offset += f.node.size
	default:
		return 0, syscall.EINVAL
	}
	if offset < 0 || offset > largestFile {
		return 0, syscall.EINVAL
	}
	f.at = offset
	return offset, nil
}

func (f *memoryFile) ReadDir(count int) (entries []fs.DirEntry, err error) {
	if !f.node.mode.IsDir() {
		return nil, syscall.ENOTDIR
	}
	if !f.listed {
		f.listed, f.unread = true, f.node.entries()
	}
	if count <= 0 {
		count = len(f.unread)
	} else if count = min(count, len(f.unread)); count == 0 {
		return nil, io.EOF
	}
	entries, f.unread = f.unread[:count], f.unread[count:]
	return entries, nil
}

// memoryInfo is what a node was like when it was asked about.
type memoryInfo struct {
	name               string
	inode              uint64
	mode               fs.FileMode
	links              int
	size               int64
	accessed, modified time.Time
}

func (n *node) info(name string) fs.FileInfo {
	return &memoryInfo{name, n.inode, n.mode, n.links, n.size, n.accessed, n.modified}
}

func (i *memoryInfo) Name() string       { return i.name }
func (i *memoryInfo) Size() int64        { return i.size }
func (i *memoryInfo) Mode() fs.FileMode  { return i.mode }
func (i *memoryInfo) ModTime() time.Time { return i.modified }
func (i *memoryInfo) IsDir() bool        { return i.mode.IsDir() }
func (*memoryInfo) Sys() any             { return nil }

// addMemoryFacts reports whether info is that of a file in memory.
func (s *Status) addMemoryFacts(info fs.FileInfo) bool {
	i, ok := info.(*memoryInfo)
	if ok {
		s.Inode, s.Device, s.Links, s.User, s.Group, s.Accessed = i.inode, memoryDevice, int64(i.links), Nobody, Nobody, i.accessed
	}
	return ok
}

// SameFile is os.SameFile, which also knows the files that one Host has in memory.
func SameFile(a, b fs.FileInfo) bool {
	if a, ok := a.(*memoryInfo); ok {
		b, ok := b.(*memoryInfo)
		return ok && a.inode == b.inode
	}
	return os.SameFile(a, b)
}

// InMemory reports whether writing to the file takes the interpreter's memory.
func (f *File) InMemory() bool {
	_, ok := f.file.(*memoryFile)
	return ok
}

// Memory returns the bytes of a file in memory that has lost its last name, and so is in no Folder.
func (f *File) Memory() int {
	if m, ok := f.file.(*memoryFile); ok && m.node.links == 0 {
		return m.node.bytes
	}
	return 0
}

// Memory returns the bytes that the folder's contents take of the interpreter's memory.
func (f *Folder) Memory() int {
	if m, ok := f.tree.(*memoryTree); ok {
		return m.bytes
	}
	return 0
}

// ChargeTo has charge told of the memory that the folder allocates.
func (f *Folder) ChargeTo(charge func(bytes int)) {
	if m, ok := f.tree.(*memoryTree); ok {
		m.charge = charge
	} else if recorded, ok := f.fsys.(*recordedFS); ok {
		recorded.charge = charge
	}
}
