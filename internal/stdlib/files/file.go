package files

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"math"
	"syscall"

	"github.com/coil/coil/internal/object"
)

// A kind is what a File is connected to.
type kind uint8

const (
	standardInput kind = iota
	standardOutput
	standardError
	nullDevice
	hostFile
)

// A File is an open file with its position: what POSIX calls an open file description. Several
// descriptors and streams may share one, and each of them must close it.
type File struct {
	owner    *state
	kind     kind
	flags    Flags
	users    int
	name     string // as the script gave it
	absolute string

	// For a hostFile.
	handle   *handle     `copy:"zero"`
	identity fs.FileInfo `copy:"share"`
	unsaved  []byte
	list     *[]*File `copy:"zero"` // the owner's list that it is on, if any
	overdue  error    `copy:"zero"` // came with data from a read, and is the result of the next
}

// fileSize is about what a File and its handle take.
const fileSize = 768

// Trace counts the memory of a File, which may be nil.
func (f *File) Trace(w *object.Walker) {
	if f != nil {
		w.Bytes(fileSize + len(f.name) + len(f.absolute) + cap(f.unsaved))
	}
	if f != nil && f.handle != nil && f.users > 0 {
		w.Bytes(f.handle.Memory())
	}
}

// IsFolder reports whether it is a folder that was opened.
func (f *File) IsFolder() bool { return f.kind == hostFile && f.identity.IsDir() }

// Close gives up one use of the File. It is closed even if that fails.
func (f *File) Close(t *Thread) error { return Raise(t, f.release()) }

func (f *File) release() error {
	if f.users--; f.kind != hostFile {
		return nil
	}
	err := f.save()
	if f.users == 0 {
		f.unsaved, err = nil, cmp.Or(err, f.owner.handles.close(f.handle))
	}
	return err
}

// Read reads at least one byte, or returns 0 at the end.
func (f *File) Read(t *Thread, p []byte) (n int, err error) {
	switch {
	case !f.flags.reads():
		return 0, Raise(t, syscall.EBADF)
	case len(p) == 0 || f.kind == nullDevice:
		return 0, nil
	case f.kind == standardInput:
		n, err = readInput(t, p)
	default:
		if err = f.settle(t); err == nil {
			n, err = f.readHandle(p)
			err = Raise(t, err)
		}
	}
	if err != nil {
		return 0, err
	}
	return n, t.Spend(1 + n>>6)
}

func (f *File) readHandle(p []byte) (n int, err error) {
	if err, f.overdue = f.overdue, nil; err != nil {
		return 0, err
	}
	if n, err = f.handle.Read(p); err == io.EOF {
		return n, nil
	} else if n > 0 {
		f.overdue, err = err, nil
	}
	return n, err
}

// Write writes all of p at once.
func (f *File) Write(t *Thread, p []byte) error {
	switch {
	case !f.flags.writes():
		return Raise(t, syscall.EBADF)
	case f.kind == nullDevice:
		return nil
	case f.kind != hostFile:
		return t.WriteOut(f.kind == standardError, p)
	}
	return t.Output(p, func(p []byte) error {
		err := f.settle(t)
		if err == nil && f.handle.InMemory() {
			err = t.Reserve(len(p))
		}
		if err != nil {
			return err
		}
		_, err = f.handle.Write(p)
		return Raise(t, err)
	})
}

// Flush sends on what has been written.
func (f *File) Flush(t *Thread) error {
	if f.kind == standardOutput {
		return t.Flush()
	}
	return Raise(t, f.save())
}

// Sync waits until what has been written is on the disk.
func (f *File) Sync(t *Thread) error {
	if f.kind != hostFile {
		return Raise(t, syscall.EINVAL)
	}
	if err := f.settle(t); err != nil || !f.handle.IsReal() {
		return err
	}
	return cmp.Or(Raise(t, f.handle.Sync()), t.Poll()) // it can be slow, so the next poll may be far off
}

// Seekable reports whether Seek can work.
func (f *File) Seekable() bool {
	return f.kind == nullDevice || f.kind == hostFile && f.handle.Seekable()
}

// Seek moves the position, and returns it.
func (f *File) Seek(t *Thread, offset, whence int) (int, error) {
	switch {
	case f.kind == nullDevice:
		return 0, nil
	case !f.Seekable():
		return 0, Raise(t, syscall.ESPIPE)
	}
	if onlyAsks := offset == 0 && whence == io.SeekCurrent && f.flags&Append == 0; !onlyAsks {
		if err := f.settle(t); err != nil {
			return 0, err
		}
	}
	at, err := f.handle.Seek(int64(offset), whence)
	if err != nil || !f.flags.writes() || offset == 0 {
		return int(at) + len(f.unsaved), Raise(t, err)
	}
	return int(at), f.countGrowth(t, at)
}

// countGrowth counts as output the zeros that would extend the file to size.
func (f *File) countGrowth(t *Thread, size int64) error {
	info, err := f.handle.Stat()
	if err != nil {
		return Raise(t, err)
	}
	return t.CountOutput(int(min(max(size, info.Size())-info.Size(), math.MaxInt>>8)))
}

// Truncate sets the length of the file.
func (f *File) Truncate(t *Thread, size int) error {
	if f.kind != hostFile || !f.flags.writes() {
		return Raise(t, syscall.EINVAL)
	}
	if err := f.settle(t); err != nil {
		return err
	}
	if err := f.countGrowth(t, int64(size)); err != nil {
		return err
	}
	return Raise(t, f.handle.Truncate(int64(size)))
}

// Stat describes the file.
func (f *File) Stat(t *Thread) (Status, error) {
	switch {
	case f.kind == nullDevice || f.IsTerminal(t):
		return statusByName(f.name, characterDevice|0o666), nil
	case f.kind != hostFile:
		return statusByName(f.name, pipe|0o600), nil
	}
	if err := f.settle(t); err != nil {
		return Status{}, err
	}
	info, err := f.handle.Stat()
	if err != nil {
		return Status{}, Raise(t, err)
	}
	status := statusOf(f.absolute, info)
	f.handle.Describe(&status, info)
	return status, nil
}

// Chmod sets the permission bits of a file that is open for writing.
func (f *File) Chmod(t *Thread, mode int) error {
	if f.kind != hostFile || !f.flags.changes() {
		return Raise(t, errors.ErrUnsupported)
	}
	return Raise(t, f.handle.Chmod(permissions(mode)))
}
