package host

import (
	"errors"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"
)

// A Folder is a Mount in use. Names in it are relative, with "." for the folder itself. It applies no
// rule but those of its fs.FS or os.Root, and that a read-only Mount is never changed.
type Folder struct {
	fsys fs.FS
	root *os.Root // if it is a real folder
	tree tree     // if it may be changed
}

// A tree is an *os.Root or a *memoryTree.
type tree interface {
	Mkdir(name string, mode fs.FileMode) error
	Chmod(name string, mode fs.FileMode) error
	Chtimes(name string, accessed, modified time.Time) error
	Remove(name string) error
	Rename(from, to string) error
	Link(from, to string) error
	Symlink(target, name string) error
}

// Folder returns the way into one of the Host's mounts. For one in memory, each call makes a new folder.
func (h *Host) Folder(m Mount) *Folder {
	if m.InMemory {
		memory := h.newMemoryTree()
		return &Folder{fsys: memory, tree: memory}
	} else if m.Root != nil {
		return &Folder{fsys: m.FS, root: m.Root, tree: m.Root}
	}
	f := &Folder{fsys: m.FS}
	// An fs.FS refuses names that are not UTF-8, which a real folder may hold. The FS of a Root is
	// that Root under another type.
	if v, root := reflect.ValueOf(m.FS), reflect.TypeFor[*os.Root](); reflect.TypeOf(m.FS) == reflect.TypeOf(new(os.Root).FS()) && v.CanConvert(root) {
		f.root = v.Convert(root).Interface().(*os.Root)
	}
	return f
}

// Grant is Folder for one of Mounts, whose answers are recorded if there is a journal. One in memory needs no record.
func (h *Host) Grant(m Mount) *Folder {
	if h.Recorder == nil || m.InMemory {
		return h.Folder(m)
	}
	return &Folder{fsys: &recordedFS{h.Recorder, m.Path, h.Folder(m), func(int) {}}}
}

// Embedded returns a Folder of files that are part of coil, and so belong to no Host.
func Embedded(fsys fs.FS) *Folder { return &Folder{fsys: fsys} }

// SharesRoot reports whether a file can be renamed or linked from one folder into the other.
func (f *Folder) SharesRoot(other *Folder) bool { return f.tree == other.tree }

// Writable reports whether the folder may be changed.
func (f *Folder) Writable() bool { return f.tree != nil }

// Stat describes a file or, unless follow is set, the link with that name.
func (f *Folder) Stat(name string, follow bool) (fs.FileInfo, error) {
	defer Blame("FS.Stat")
	switch {
	case f.root != nil && follow:
		return f.root.Stat(name)
	case f.root != nil:
		return f.root.Lstat(name)
	case follow:
		return fs.Stat(f.fsys, name)
	}
	return fs.Lstat(f.fsys, name)
}

// Descend opens a real folder inside this one for reading, until release is called.
func (f *Folder) Descend(name string) (inner *Folder, release func(), err error) {
	if f.root == nil {
		return nil, nil, errors.ErrUnsupported
	}
	root, err := f.root.OpenRoot(name)
	if err != nil {
		return nil, nil, err
	}
	return &Folder{fsys: root.FS(), root: root}, func() { _ = root.Close() }, nil // nothing was written
}

// ReadLink returns the text of a symbolic link.
func (f *Folder) ReadLink(name string) (string, error) {
	if f.root != nil {
		return f.root.Readlink(name)
	}
	defer Blame("FS.ReadLink")
	return fs.ReadLink(f.fsys, name)
}

// Open takes the flags of os.OpenFile.
func (f *Folder) Open(name string, flag int, mode fs.FileMode) (*File, error) {
	defer Blame("FS.Open")
	var file fs.File
	var err error
	switch memory, inMemory := f.tree.(*memoryTree); {
	case !f.Writable() && flag&(os.O_WRONLY|os.O_RDWR|os.O_CREATE|os.O_TRUNC) != 0:
		err = fs.ErrPermission
	case inMemory:
		file, err = memory.openFile(name, flag, mode)
	case f.root != nil:
		file, err = f.root.OpenFile(name, flag, mode)
	default:
		file, err = f.fsys.Open(name)
	}
	if err != nil {
		return nil, err
	}
	disk, _ := file.(*os.File)
	return &File{file, disk}, nil
}

// List returns the entries of a folder in order of name.
func (f *Folder) List(name string) ([]fs.DirEntry, error) {
	if f.root == nil {
		defer Blame("FS.ReadDir")
		return fs.ReadDir(f.fsys, name)
	}
	folder, err := f.root.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = folder.Close() }() // nothing was written
	entries, err := folder.ReadDir(-1)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}

// Space returns the bytes on the volume that holds a folder: in all, free, and free for this user.
func (f *Folder) Space(name string) ([3]int64, error) {
	if f.root == nil {
		return [3]int64{}, errors.ErrUnsupported
	}
	folder, err := f.root.Open(name)
	if err != nil {
		return [3]int64{}, err
	}
	space, err := volumeSpace(folder)
	return space, errors.Join(err, folder.Close())
}

// Owner returns the user and group that new files belong to.
func (f *Folder) Owner() (user, group int) {
	if f.root == nil {
		return Nobody, Nobody
	}
	return max(os.Geteuid(), 0), max(os.Getegid(), 0)
}

// change is the one way to alter a folder, but for Open.
func (f *Folder) change(do func() error) error {
	if !f.Writable() {
		return fs.ErrPermission
	}
	return do()
}

// Mkdir is os.Mkdir.
func (f *Folder) Mkdir(name string, mode fs.FileMode) error {
	return f.change(func() error { return f.tree.Mkdir(name, mode) })
}

// Chmod is os.Chmod.
func (f *Folder) Chmod(name string, mode fs.FileMode) error {
	return f.change(func() error { return f.tree.Chmod(name, mode) })
}

// Chtimes is os.Chtimes.
func (f *Folder) Chtimes(name string, accessed, modified time.Time) error {
	return f.change(func() error { return f.tree.Chtimes(name, accessed, modified) })
}

// Remove is os.Remove.
func (f *Folder) Remove(name string) error {
	return f.change(func() error { return f.tree.Remove(name) })
}

// Rename is os.Rename.
func (f *Folder) Rename(from, to string) error {
	return f.change(func() error { return f.tree.Rename(from, to) })
}

// Link is os.Link.
func (f *Folder) Link(from, to string) error {
	return f.change(func() error { return f.tree.Link(from, to) })
}

// Symlink is os.Symlink.
func (f *Folder) Symlink(target, name string) error {
	return f.change(func() error { return f.tree.Symlink(target, name) })
}
