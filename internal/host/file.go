package host

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"time"
)

// A File is a file that a Folder opened. Only one on a disk or in memory can be changed.
type File struct {
	file fs.File
	disk *os.File // the same, if it is a real file
}

type writer interface {
	io.Writer
	Sync() error
	Truncate(size int64) error
	Chmod(mode fs.FileMode) error
}

func (f *File) writer() writer {
	if m, ok := f.file.(*memoryFile); ok {
		return m
	}
	return f.disk // which refuses everything if it is nil
}

// IsReal reports whether the file is on a disk.
func (f *File) IsReal() bool { return f.disk != nil }

// NeedsCleanup reports whether the file must be closed for the host once it is garbage. Go sees to one on a disk. One in
// memory holds nothing of the host's, and refers to its interpreter, which a clean-up would keep alive for ever.
func (f *File) NeedsCleanup() bool {
	_, inMemory := f.file.(*memoryFile)
	return f.disk == nil && !inMemory
}

// Read returns data or an error, or both.
func (f *File) Read(p []byte) (int, error) {
	defer Blame("File.Read")
	return readSome(f.file, p)
}

// ReadDir returns up to n more entries of a folder, in no set order.
func (f *File) ReadDir(n int) ([]fs.DirEntry, error) {
	folder, ok := f.file.(fs.ReadDirFile)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	defer Blame("File.ReadDir")
	return folder.ReadDir(n)
}

// Seekable reports whether Seek can work.
func (f *File) Seekable() bool {
	_, ok := f.file.(io.Seeker)
	return ok
}

// Seek implements io.Seeker.
func (f *File) Seek(offset int64, whence int) (int64, error) {
	seeker, ok := f.file.(io.Seeker)
	if !ok {
		return 0, errors.ErrUnsupported
	}
	defer Blame("File.Seek")
	return seeker.Seek(offset, whence)
}

// Stat describes the file.
func (f *File) Stat() (fs.FileInfo, error) {
	defer Blame("File.Stat")
	return f.file.Stat()
}

// Close closes the file.
func (f *File) Close() error {
	defer Blame("File.Close")
	return f.file.Close()
}

// Write implements io.Writer.
func (f *File) Write(p []byte) (int, error) { return f.writer().Write(p) }

// Sync waits until what has been written is on the disk.
func (f *File) Sync() error { return f.writer().Sync() }

// Truncate sets the length of the file.
func (f *File) Truncate(size int64) error { return f.writer().Truncate(size) }

// Chmod sets the permission bits.
func (f *File) Chmod(mode fs.FileMode) error { return f.writer().Chmod(mode) }

// Status is what POSIX's stat tells.
type Status struct {
	Mode                        int
	Inode, Device               uint64
	Links, User, Group          int64
	Size, BlockSize, Blocks     int64
	Accessed, Modified, Changed time.Time
}

// Describe adds to status what the system knows beyond the file's info.
func (f *File) Describe(status *Status, info fs.FileInfo) {
	if status.addMemoryFacts(info) {
		return
	}
	status.addSystemFacts(info, func(use func(*os.File)) {
		if f.disk != nil {
			use(f.disk)
		}
	})
}

// Describe adds to status what the system knows beyond the info of the file with that name. Some
// systems tell a file's identity only by its handle.
func (f *Folder) Describe(status *Status, name string, info fs.FileInfo) {
	if status.addMemoryFacts(info) {
		return
	}
	status.addSystemFacts(info, func(use func(*os.File)) {
		if f.root == nil || !info.IsDir() && !info.Mode().IsRegular() {
			return
		}
		if file, err := f.root.Open(name); err == nil {
			use(file)
			_ = file.Close() // nothing was written
		}
	})
}
