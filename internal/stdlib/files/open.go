package files

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/coil/coil/internal/host"
)

// Flags are those of POSIX's open, with Linux's numbers on every host.
type Flags int

// The Flags that have an effect.
const (
	ReadOnly  Flags = 0
	WriteOnly Flags = 0o1
	ReadWrite Flags = 0o2
	Create    Flags = 0o100
	Exclusive Flags = 0o200
	Truncate  Flags = 0o1000
	Append    Flags = 0o2000
	Directory Flags = 0o200000
	NoFollow  Flags = 0o400000
	Sync      Flags = 0o4010000

	// ignored are O_NOCTTY, O_NONBLOCK and O_CLOEXEC, which mean nothing for a regular file in a script.
	ignored Flags = 0o400 | 0o4000 | 0o2000000
	known         = WriteOnly | ReadWrite | Create | Exclusive | Truncate | Append | Directory | NoFollow | Sync | ignored
)

func (f Flags) reads() bool   { return f&WriteOnly == 0 }
func (f Flags) writes() bool  { return f&(WriteOnly|ReadWrite) != 0 }
func (f Flags) changes() bool { return f.writes() || f&(Create|Truncate) != 0 }

// system returns the flags for os.OpenFile.
func (f Flags) system() (flag int) {
	for _, pair := range [...]struct {
		ours   Flags
		theirs int
	}{
		{WriteOnly, os.O_WRONLY}, {ReadWrite, os.O_RDWR}, {Create, os.O_CREATE}, {Exclusive, os.O_EXCL},
		{Truncate, os.O_TRUNC}, {Append, os.O_APPEND}, {Sync, os.O_SYNC},
	} {
		if f&pair.ours != 0 {
			flag |= pair.theirs
		}
	}
	return flag
}

const nullDevicePath = "/dev/null"

// Open opens a regular file, a folder for reading, /dev/null or a standard stream by its name in /dev.
func Open(t *Thread, p Path, flags Flags, mode int) (*File, error) {
	s := stateOf(t)
	if err := s.handles.finalizeDropped(t); err != nil {
		return nil, err
	}
	if flags&^known != 0 || flags&WriteOnly != 0 && flags&ReadWrite != 0 {
		return nil, p.fail(t, syscall.EINVAL)
	}
	if number := slices.Index([]string{"/dev/stdin", "/dev/stdout", "/dev/stderr"}, p.text); number >= 0 {
		f, err := Lookup(t, number)
		if err == nil {
			f.users++
		}
		return f, err
	}
	t.Charge(fileSize + len(p.text))
	f := &File{owner: s, kind: nullDevice, name: p.text, flags: flags, users: 1}
	if p.text == nullDevicePath {
		return f, nil
	}
	reach := p.read
	if flags&Create != 0 {
		reach = p.trimmed().write
	} else if flags.changes() {
		reach = p.write
	}
	follow := flags&NoFollow == 0 && flags&(Create|Exclusive) != Create|Exclusive
	err := reach(t, follow, func(at place) error {
		if flags&Create != 0 && p.namesFolder() && !p.endsInDots() {
			return syscall.EISDIR
		}
		return f.open(t, at, follow, mode)
	})
	if err != nil {
		return nil, p.fail(t, err)
	}
	return f, nil
}

func (f *File) open(t *Thread, at place, follow bool, mode int) error {
	s := f.owner
	before, missing := at.stat(follow)
	if missing == nil {
		if err := f.flags.check(before.Mode()); err != nil {
			return err
		}
	}
	if err := s.handles.makeRoom(t); err != nil {
		return err
	}
	var file *host.File
	open := func(mode fs.FileMode) (err error) {
		if file, err = at.grant.Open(at.relative, f.flags.system(), mode); errors.Is(err, syscall.EMFILE) {
			s.handles.collect()
			if file, err = at.grant.Open(at.relative, f.flags.system(), mode); errors.Is(err, syscall.EMFILE) {
				err = tooManyFiles(t)
			}
		}
		return err
	}
	var err error
	if missing != nil && f.flags&Create != 0 {
		err = s.create(at, mode, open)
	} else {
		err = open(permissions(mode))
	}
	if err == nil {
		f.identity, err = file.Stat()
	}
	if err != nil {
		if file != nil {
			_ = file.Close() // err says more
		}
		return err
	}
	f.kind, f.absolute, f.handle = hostFile, at.absolute, s.handles.add(f, file)
	return nil
}

// check says why a file that exists cannot be opened in this way, if so.
func (f Flags) check(mode fs.FileMode) error {
	switch {
	case f&(Create|Exclusive) == Create|Exclusive:
		return fs.ErrExist
	case f&Directory != 0 && !mode.IsDir():
		return syscall.ENOTDIR
	case mode.Type() == fs.ModeSymlink:
		return syscall.ELOOP
	case mode.IsDir() && f.changes():
		return syscall.EISDIR
	case !mode.IsDir() && !mode.IsRegular(): // a pipe or a device could block for ever
		return errors.ErrUnsupported
	}
	return nil
}
