package files

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/host"
)

// This file has the operations on paths.

// Chdir changes the script's current folder, and not the process's.
func Chdir(t *Thread, p Path) error {
	at, err := p.locate(t, true)
	if err == nil {
		err = at.checkFolder()
	} else if err == errNotGranted && at.absolute == t.Host.Cwd { // a script may always go back to where it began
		err = nil
	}
	if err == nil {
		stateOf(t).cwd = at.absolute
	}
	return p.fail(t, err)
}

func (at place) checkFolder() error {
	info, err := at.stat(true)
	if err == nil && !info.IsDir() {
		return syscall.ENOTDIR
	}
	return err
}

// RealPath returns the absolute path with no link in it, as far as the grants show. If strict is set,
// the file must exist.
func RealPath(t *Thread, p Path, strict bool) (string, error) {
	s := stateOf(t)
	at, err := s.resolve(t, t, p.rooted(t), walk{follow: true, lenient: !strict})
	if strict && err == nil && !s.isKnownFolder(t, at.absolute) {
		_, err = Stat(t, p, true)
		return at.absolute, err
	}
	return at.absolute, p.fail(t, err)
}

// List returns the entries of a folder, in order of name.
func List(t *Thread, p Path) (entries []fs.DirEntry, err error) {
	err = p.read(t, true, func(at place) (err error) {
		if err = at.checkFolder(); err == nil { // opening a pipe to read it would block
			entries, err = at.grant.List(at.relative)
		}
		return err
	})
	if err != nil {
		return nil, p.fail(t, err)
	}
	return entries, t.Spend(len(entries))
}

// Find returns where import can read the file at a path, and what it is.
func Find(t *Thread, p Path) (folder *host.Folder, name string, info fs.FileInfo, err error) {
	err = p.read(t, true, func(at place) (err error) {
		if info, err = at.stat(true); err == nil {
			folder, name = at.grant.Folder, at.relative
		}
		return err
	})
	if err != nil {
		return nil, "", nil, p.fail(t, err)
	}
	return folder, name, info, nil
}

// ReadLink returns the text of a symbolic link.
func ReadLink(t *Thread, p Path) (target string, err error) {
	err = p.read(t, false, func(at place) (err error) {
		target, err = at.grant.ReadLink(at.relative)
		return err
	})
	return target, p.fail(t, err)
}

// Umask sets the bits that new files and folders lack, and returns the old ones.
func Umask(t *Thread, mask int) int {
	s, old := stateOf(t), 0o022
	if s.umask != nil {
		old = *s.umask
	}
	s.umask = new(mask & 0o777)
	return old
}

// create makes a file or folder. Once the script has set a umask, that replaces the process's.
func (s *state) create(at place, mode int, create func(fs.FileMode) error) error {
	if s.umask == nil {
		return create(permissions(mode))
	}
	if err := create(permissions(mode &^ *s.umask)); err != nil {
		return err
	}
	return at.grant.Chmod(at.relative, permissions(mode&^*s.umask))
}

// permissions leaves out the set-user and set-group bits, which would give the host's rights away.
func permissions(mode int) fs.FileMode { return fs.FileMode(mode).Perm() }

// Mkdir makes a folder.
func Mkdir(t *Thread, p Path, mode int) error {
	s := stateOf(t)
	err := p.writeNew(t, true, func(at place) error {
		return s.create(at, mode, func(mode fs.FileMode) error { return at.grant.Mkdir(at.relative, mode) })
	})
	if err == errNotWritable && s.isKnownFolder(t, path.Clean(p.rooted(t))) {
		err = fs.ErrExist
	}
	return p.fail(t, err)
}

// Chmod sets the permission bits of a file.
func Chmod(t *Thread, p Path, mode int) error {
	return p.fail(t, p.write(t, true, func(at place) error { return at.grant.Chmod(at.relative, permissions(mode)) }))
}

// Chtimes sets when a file was last read and changed.
func Chtimes(t *Thread, p Path, accessed, modified time.Time) error {
	return p.fail(t, p.write(t, true, func(at place) error { return at.grant.Chtimes(at.relative, accessed, modified) }))
}

// Remove removes an empty folder or, unless isFolder is set, anything else.
func Remove(t *Thread, p Path, isFolder bool) error {
	return p.fail(t, p.write(t, false, func(at place) error {
		info, err := at.stat(false)
		switch {
		case err != nil:
			return err
		case info.IsDir() && !isFolder:
			return syscall.EISDIR
		case !info.IsDir() && isFolder:
			return syscall.ENOTDIR
		case p.endsInDots():
			return syscall.EINVAL
		case at.relative == ".":
			return errHoldsGrant
		}
		return at.grant.Remove(at.relative)
	}))
}

// Rename moves a file or folder, and replaces what is at target.
func Rename(t *Thread, source, target Path) error {
	s := stateOf(t)
	rename := func(from, to place) error {
		root := from.grant.Folder
		switch {
		case !root.SharesRoot(to.grant.Folder):
			return syscall.EXDEV
		case source.endsInDots() || target.endsInDots():
			return syscall.EBUSY
		case s.holdsGrant(from.absolute) || s.holdsGrant(to.absolute):
			return errHoldsGrant
		case target.namesFolder() && from.isNoFolder():
			return syscall.ENOTDIR
		}
		if err := replace(root, from, to); err != nil {
			return err
		}
		if rest, moved := below(from.absolute, Cwd(t)); moved {
			s.cwd = path.Join(to.absolute, rest)
		}
		return nil
	}
	err := source.writeResolved(t, false, func(from place) error {
		return target.writeResolved(t, false, func(to place) error { return rename(from, to) })
	})
	return Raise(t, err, source.Name, target.Name)
}

// replace is POSIX's rename, which unlike Go's puts a folder in the place of an empty one.
func replace(root *host.Folder, from, to place) error {
	source, err := from.stat(false)
	if err != nil {
		return err
	}
	if old, err := to.stat(false); err == nil && old.IsDir() {
		_, intoItself := below(from.absolute, to.absolute)
		switch {
		case from.absolute == to.absolute:
			return nil
		case !source.IsDir():
			return syscall.EISDIR
		case intoItself:
			return syscall.EINVAL
		case !host.SameFile(source, old): // as they are when only the case of the name changes
			if err := root.Remove(to.relative); err != nil {
				return err
			}
		}
	}
	return root.Rename(from.relative, to.relative)
}

// Link gives a file a second name.
func Link(t *Thread, source, target Path, follow bool) error {
	err := source.writeResolved(t, follow, func(from place) error {
		if _, err := from.stat(false); err != nil {
			return err
		}
		return target.writeNew(t, false, func(to place) error {
			if !from.grant.SharesRoot(to.grant.Folder) {
				return syscall.EXDEV
			}
			return from.grant.Link(from.relative, to.relative)
		})
	})
	return Raise(t, err, source.Name, target.Name)
}

// Symlink makes a symbolic link at p.
//
// The host may follow it later with all its own rights. So unless everything is granted, a link may only
// lead downwards, and then stays inside its grant wherever it is moved.
func Symlink(t *Thread, target, p Path) error {
	err := p.writeNew(t, false, func(at place) error {
		if c := t.Host.Command; (c == nil || !c.AllowAll) && !leadsDown(target.text) {
			return errRiskyLink
		}
		return at.grant.Symlink(target.text, at.relative)
	})
	return Raise(t, err, target.Name, p.Name)
}

func leadsDown(target string) bool {
	return filepath.IsLocal(target) && !slices.Contains(namesOf(target), "..")
}

// Space returns the bytes on the volume that holds a path: in all, free, and free for this user.
func Space(t *Thread, p Path) (space [3]int64, err error) {
	err = p.read(t, true, func(at place) (err error) {
		if _, err := at.stat(true); err != nil {
			return err
		}
		if at.checkFolder() != nil {
			at.relative = path.Dir(at.relative)
		}
		space, err = at.grant.Space(at.relative)
		return err
	})
	return space, p.fail(t, err)
}

// SetTemporary says whether a file or tree is to be removed if this run is stopped, since no Python
// code can then do it.
func SetTemporary(t *Thread, p Path, temporary bool) {
	s, rooted := stateOf(t), p.rooted(t)
	if !temporary {
		delete(s.temporary, rooted)
		return
	}
	if s.temporary == nil {
		s.temporary = map[string]bool{}
	}
	t.Charge(len(rooted) + mapEntrySize)
	s.temporary[rooted] = true
	s.watch(t)
}

func (s *state) removeTemporary(t *Thread) {
	for rooted := range s.temporary {
		if at, err := s.resolve(t, meter.None{}, rooted, walk{}); err == nil {
			s.removeTree(at)
		}
	}
}

// removeTree removes what it can. The run has failed already, so nothing is reported.
func (s *state) removeTree(at place) {
	if !at.writable() || at.relative == "." || len(at.absolute) > maxPathBytes {
		return
	}
	if info, err := at.stat(false); err == nil && info.IsDir() {
		_ = at.grant.Chmod(at.relative, info.Mode().Perm()|0o700)
		entries, _ := at.grant.List(at.relative)
		for _, entry := range entries {
			if inner, _, err := s.enter(at, entry.Name(), place.lstat); err == nil {
				s.removeTree(inner)
			}
		}
	}
	_ = at.grant.Remove(at.relative)
}
