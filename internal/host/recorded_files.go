package host

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"syscall"
	"time"

	"github.com/coil/coil/internal/journal"
)

// A recordedFS is a read-only folder whose answers are in the journal. A file is recorded whole when it is
// opened, so one that is open at a pause needs nothing of the process that opened it.
type recordedFS struct {
	recorder *Recorder
	mount    string
	real     *Folder
	charge   func(int)
}

// recordedErrors are stored by their position, from 2. 0 is no error, and 1 is any other, by its text.
var recordedErrors = [...]error{fs.ErrNotExist, fs.ErrPermission, syscall.ENOTDIR, syscall.EISDIR, syscall.EINVAL, syscall.ELOOP, syscall.ENAMETOOLONG}

func appendError(d journal.Data, err error) journal.Data {
	if err == nil {
		return d.Uint(0)
	}
	if i := slices.IndexFunc(recordedErrors[:], func(known error) bool { return errors.Is(err, known) }); i >= 0 {
		return d.Uint(uint64(i + 2))
	}
	for errors.Unwrap(err) != nil { // the outer ones may hold the host's name for a file
		err = errors.Unwrap(err)
	}
	return d.Uint(1).Text(err.Error())
}

func readError(r *journal.Reader) error {
	switch code := r.Uint(); {
	case r.Bad || code >= uint64(len(recordedErrors))+2:
		return syscall.EIO
	case code == 0:
		return nil
	case code == 1:
		return errors.New(r.Text())
	default:
		return recordedErrors[code-2]
	}
}

// ask returns the answer to one operation. Live too, it is read from what was recorded.
func (f *recordedFS) ask(operation byte, name string, live func() (journal.Data, error)) (*journal.Reader, error) {
	r, file := f.recorder, path.Join(f.mount, name)
	fields, replayed := r.Take(journal.File)
	if !replayed {
		answer, err := live()
		if fields.Rest = appendError(fields.Rest.Byte(operation).Text(file), err); err == nil {
			fields.Rest = append(fields.Rest, answer...)
		}
		r.Add(journal.File, fields.Rest)
	}
	if fields.Byte() != operation || fields.Text() != file {
		r.Differ("it uses %s where the journal has something else done to a file", file)
	}
	if r.Stopped() != nil {
		return nil, syscall.EIO
	}
	return &fields, readError(&fields)
}

func appendInfo(d journal.Data, info fs.FileInfo) journal.Data {
	return d.Uint(uint64(info.Mode())).Int(info.Size()).Int(info.ModTime().Unix()).Uint(uint64(info.ModTime().Nanosecond()))
}

// readNode returns a node with no name, whose path stands for its identity.
func (f *recordedFS) readNode(r *journal.Reader, name string) *node {
	n := &node{inode: binary.LittleEndian.Uint64([]byte(Digest([]byte(path.Join(f.mount, name)))))>>2 | 1<<62}
	n.mode, n.size, n.modified = fs.FileMode(r.Uint()), r.Int(), time.Unix(r.Int(), int64(r.Uint()))
	n.accessed = n.modified
	return n
}

func (f *recordedFS) Stat(name string) (fs.FileInfo, error)  { return f.stat('s', name) }
func (f *recordedFS) Lstat(name string) (fs.FileInfo, error) { return f.stat('l', name) }

func (f *recordedFS) stat(operation byte, name string) (fs.FileInfo, error) {
	r, err := f.ask(operation, name, func() (journal.Data, error) {
		info, err := f.real.Stat(name, operation == 's')
		if err != nil {
			return nil, err
		}
		return appendInfo(nil, info), nil
	})
	if err != nil {
		return nil, err
	}
	n := f.readNode(r, name)
	n.links = 1
	return n.info(path.Base(name)), nil
}

func (f *recordedFS) ReadLink(name string) (string, error) {
	r, err := f.ask('r', name, func() (journal.Data, error) {
		target, err := f.real.ReadLink(name)
		return journal.Data(nil).Text(target), err
	})
	if err != nil {
		return "", err
	}
	return r.Text(), nil
}

func (f *recordedFS) Open(name string) (fs.File, error) {
	r, err := f.ask('o', name, func() (journal.Data, error) { return f.snapshot(name) })
	if err != nil {
		return nil, err
	}
	n := f.readNode(r, name)
	file := &memoryFile{node: n, name: path.Base(name), listed: true}
	if n.bytes = len(r.Rest); n.mode.IsDir() {
		for len(r.Rest) > 0 {
			inner := r.Text()
			file.unread = append(file.unread, fs.FileInfoToDirEntry(f.readNode(r, path.Join(name, inner)).info(inner)))
			n.bytes += nodeSize
		}
	} else {
		n.size, n.pages = int64(len(r.Rest)), map[int64][]byte{}
		for page := range slices.Chunk(slices.Clone(r.Rest), pageSize) {
			n.pages[int64(len(n.pages))] = page
		}
	}
	f.charge(n.bytes)
	return file, nil
}

// snapshot returns what a file or folder is and holds. Of a file, that is at most enough to pass the limit.
func (f *recordedFS) snapshot(name string) (journal.Data, error) {
	info, err := f.real.Stat(name, true)
	if err != nil {
		return nil, err
	}
	d := appendInfo(nil, info)
	if info.IsDir() {
		entries, err := f.real.List(name)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil { // else it has just been removed
				d = appendInfo(d.Text(entry.Name()), info)
			}
		}
		return d, err
	}
	room := int64(min(f.recorder.Limit, journal.MaxRecord))
	if info.Size() > room {
		return nil, f.recorder.Stop(f.recorder.TooLarge())
	}
	file, err := f.real.Open(name, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, room))
	return append(d, data...), errors.Join(err, file.Close())
}
