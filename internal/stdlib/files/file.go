package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/coil/coil/internal/object"
)

// maxHandles is the most files for which one interpreter holds a handle, and the most unsaved Buffers.
const maxHandles = 64

// A File is an open regular file. Its methods return Go's errors.
//
// Nothing closes a file that a script forgets, so handles are given up when there are many and when the
// run ends. The file is then opened again if it is used, provided that its path still leads to it.
type File struct {
	place    Place
	flag     int
	owner    *state
	thread   *Thread
	handle   fs.File // nil while given up
	identity fs.FileInfo
	offset   int64 // while the handle is given up
	lost     error // from giving up the handle; the next use reports it
}

// Open opens a file with the flags of os.OpenFile.
func Open(t *Thread, name Value, flag int) (*File, error) {
	p, err := Locate(t, name, flag != os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	f := &File{place: p, flag: flag, owner: object.State[state](t), thread: t}
	if err := f.acquire(); err != nil {
		return nil, p.Fail(t, err)
	}
	f.flag &^= os.O_CREATE | os.O_EXCL | os.O_TRUNC
	return f, nil
}

// Name returns the path as the script gave it.
func (f *File) Name() Value { return f.place.Name }

func (f *File) acquire() (err error) {
	if err, f.lost = f.lost, nil; err != nil || f.handle != nil {
		return err
	}
	// Opening a pipe or a device could block for ever.
	if info, err := fs.Stat(f.place.Mount.FS, f.place.Relative); err == nil && f.flag&os.O_EXCL == 0 {
		if info.IsDir() {
			return syscall.EISDIR
		} else if !info.Mode().IsRegular() {
			return errors.ErrUnsupported
		}
	}
	var handle fs.File
	if f.flag == os.O_RDONLY {
		handle, err = f.place.Mount.FS.Open(f.place.Relative)
	} else {
		handle, err = f.place.Mount.Root.OpenFile(f.place.Relative, f.flag, 0o666)
	}
	if err != nil {
		return err
	}
	if err := f.restore(handle); err != nil {
		return errors.Join(err, handle.Close())
	}
	if len(f.owner.open) >= maxHandles {
		f.owner.open[0].release()
	}
	f.handle, f.owner.open = handle, append(f.owner.open, f)
	f.owner.watch(f.thread)
	return nil
}

// restore checks that a new handle is for the same file as before, and moves it to the same place.
func (f *File) restore(handle fs.File) error {
	info, err := handle.Stat()
	if err != nil {
		return err
	}
	if _, onDisk := handle.(*os.File); onDisk && f.identity != nil && !os.SameFile(f.identity, info) {
		return syscall.ESTALE
	}
	f.identity = info
	if seeker, ok := handle.(io.Seeker); ok && f.offset > 0 {
		_, err = seeker.Seek(f.offset, io.SeekStart)
	} else if f.offset > 0 {
		err = syscall.ESTALE
	}
	return err
}

func (f *File) release() {
	if seeker, ok := f.handle.(io.Seeker); ok {
		f.offset, f.lost = seeker.Seek(0, io.SeekCurrent)
	}
	f.lost = errors.Join(f.lost, f.handle.Close())
	f.handle = nil
	f.owner.open = slices.DeleteFunc(f.owner.open, func(other *File) bool { return other == f })
}

// Close implements io.Closer.
func (f *File) Close() error {
	if f.handle != nil {
		f.release()
	}
	return f.lost
}

// Read implements io.Reader.
func (f *File) Read(p []byte) (int, error) {
	if err := f.acquire(); err != nil {
		return 0, err
	}
	n, err := f.handle.Read(p)
	f.offset += int64(n)
	return n, err
}

// Seekable reports whether Seek can work.
func (f *File) Seekable() bool {
	if f.acquire() != nil {
		return false
	}
	_, ok := f.handle.(io.Seeker)
	return ok
}

// Seek implements io.Seeker.
func (f *File) Seek(offset int64, whence int) (int64, error) {
	if err := f.acquire(); err != nil {
		return 0, err
	}
	if seeker, ok := f.handle.(io.Seeker); ok {
		return seeker.Seek(offset, whence)
	}
	return 0, syscall.ESPIPE
}

// Size returns the length of the file.
func (f *File) Size() (int64, error) {
	if err := f.acquire(); err != nil {
		return 0, err
	}
	info, err := f.handle.Stat()
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// Write implements io.Writer, for a file that was opened for writing.
func (f *File) Write(p []byte) (int, error) {
	if err := f.acquire(); err != nil {
		return 0, err
	}
	return f.handle.(*os.File).Write(p)
}

// Truncate sets the length of a file that was opened for writing.
func (f *File) Truncate(size int64) error {
	if err := f.acquire(); err != nil {
		return err
	}
	return f.handle.(*os.File).Truncate(size)
}

// A Buffer holds data that is on its way to a File.
type Buffer interface {
	object.Object
	// Save writes the data, and runs no Python code. What fails to be written stays in the Buffer.
	Save() error
}

// SaveLater has b saved before the script next uses any path, and when the run ends. That stands in for
// CPython's closing of a file when its last reference goes.
func SaveLater(t *Thread, b Buffer) {
	s := object.State[state](t)
	if slices.Contains(s.unsaved, b) {
		return
	}
	if len(s.unsaved) >= maxHandles {
		saveAll(s)
	}
	s.unsaved = append(s.unsaved, b)
	s.watch(t)
}

func saveAll(s *state) {
	s.unsaved = slices.DeleteFunc(s.unsaved, func(b Buffer) bool { return b.Save() == nil })
}

func (s *state) watch(t *Thread) {
	if !s.watching {
		s.watching = true
		t.AtEnd(func() { s.finish(t.Host.Stderr) })
	}
}

func (s *state) finish(warnings io.Writer) {
	for _, b := range s.unsaved {
		if err := b.Save(); err != nil {
			_, _ = fmt.Fprintln(warnings, "coil: a file that was left open could not be written:", err) // nowhere else to report to
		}
	}
	for len(s.open) > 0 {
		s.open[0].release()
	}
	s.unsaved, s.watching = nil, false
}
