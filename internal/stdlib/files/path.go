package files

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/coil/coil/internal/algo/codec"
	"github.com/coil/coil/internal/algo/meter"
	"github.com/coil/coil/internal/object"
	"github.com/coil/coil/internal/types/transcode"
)

// A Path is a name that a script gave for a file.
type Path struct {
	Name Value  // str or bytes
	text string // the bytes of Name, with forward slashes
}

const (
	maxPathBytes = 4096
	maxLinks     = 40
)

// Parse makes a Path of a str, bytes or os.PathLike.
func Parse(t *Thread, name Value) (p Path, err error) {
	if p.Name, err = FSPath(t, name); err != nil {
		return p, err
	}
	text, isBytes := p.Name.PeekBytes()
	if !isBytes {
		if text, err = codec.UTF8().Encode(t, p.Name.Str().String(), nameErrors); err != nil {
			return p, transcode.Raise(t, err)
		}
	}
	switch {
	case strings.Contains(text, "\x00"):
		return p, t.ValueError("embedded null byte")
	case text == "":
		return p, p.fail(t, fs.ErrNotExist)
	case len(text) >= maxPathBytes:
		return p, p.fail(t, syscall.ENAMETOOLONG)
	}
	p.text = filepath.ToSlash(text) // where os.Root would split at a backslash, so must we
	return p, nil
}

// Decode makes a name from the file system into a value of the type that p was given in.
func (p Path) Decode(t *Thread, name string) (Value, error) {
	if p.Name.IsA(object.BytesType) {
		return t.Bytes(name), nil
	}
	return DecodeName(t, name)
}

// rooted returns the path from the root, not cleaned.
func (p Path) rooted(t *Thread) string {
	if c := t.Host.Command; c != nil && c.Drives {
		return withDrive(p.text, Cwd(t))
	}
	if path.IsAbs(p.text) {
		return p.text
	}
	return Cwd(t) + "/" + p.text
}

// withDrive roots a path in a tree whose top folders are drives, as in /C:/data. No other name can
// end in a colon there, so a drive starts the path afresh wherever it stands.
func withDrive(text, cwd string) string {
	if colon := strings.LastIndex(text+"/", ":/"); colon >= 0 {
		return "/" + strings.ToUpper(text[strings.LastIndex(text[:colon], "/")+1:colon]) + text[colon:]
	}
	switch drive, _, _ := strings.Cut(cwd[1:], "/"); {
	case strings.HasPrefix(text, "//"):
		return "/UNC:" + text[1:]
	case path.IsAbs(text):
		return "/" + drive + text
	}
	return cwd + "/" + text
}

// endsInDots reports whether the last name is "." or "..", which cannot be removed or renamed.
func (p Path) endsInDots() bool { return path.Base(p.text) == "." || path.Base(p.text) == ".." }

func (p Path) namesFolder() bool { return strings.HasSuffix(p.text, "/") || p.endsInDots() }

// A place is where a path leads.
type place struct {
	absolute string
	grant    *grant // nil outside all of them
	relative string // to the grant
}

func (at place) stat(follow bool) (fs.FileInfo, error) { return at.grant.Stat(at.relative, follow) }

func (at place) lstat() (fs.FileInfo, error) { return at.stat(false) }

func (at place) writable() bool { return at.grant != nil && at.grant.writable }

// enter returns the place of a name in a folder, and what is there without following a link. Outside
// the grants nothing is looked at, and info is nil.
func (s *state) enter(folder place, name string, lstat func(place) (fs.FileInfo, error)) (at place, info fs.FileInfo, err error) {
	if at = s.deepest(path.Join(folder.absolute, name)); at.grant == nil || at.relative == "." {
		return at, nil, nil
	}
	at.grant, at.relative = folder.grant, path.Join(folder.relative, name)
	if info, err = lstat(at); err != nil && s.holdsGrant(at.absolute) {
		return at, nil, nil // only the way to a mount
	}
	if err == nil && info.IsDir() && at.writable() {
		if inner := s.readOnlyGrantOf(info); inner != nil {
			at.grant, at.relative = inner, "."
		}
	}
	return at, info, err
}

// A walk says how resolve goes about its work.
type walk struct {
	follow  bool // a link that is the last name
	lenient bool // take what cannot be looked at to be a folder
}

// resolve walks a rooted path name by name, following links. The last name need not exist.
func (s *state) resolve(t *Thread, m meter.Meter, rooted string, how walk) (place, error) {
	trail, links := []place{s.deepest("/")}, 0
	var near foothold
	defer near.leave()
	lstat := near.lstat
	if how.lenient { // it goes on through what is no folder, and opening a pipe would block
		lstat = place.lstat
	}
	following := map[string]int{} // the links whose targets are being walked, and how many names come after each
	for pending := namesOf(rooted); len(pending) > 0; {
		name, here := pending[0], trail[len(trail)-1]
		pending = pending[1:]
		maps.DeleteFunc(following, func(_ string, after int) bool { return after > len(pending) })
		if err := m.Spend(systemCallSteps * (1 + len(trail)/8)); err != nil {
			return here, stopped{err}
		}
		if name == ".." {
			if here.grant == nil && !how.lenient && !s.isKnownFolder(t, here.absolute) {
				return here, errNotGranted // it may be a link
			}
			trail = trail[:max(len(trail)-1, 1)]
			continue
		}
		at, info, err := s.enter(here, name, lstat)
		last, target := len(pending) == 0, ""
		if c := t.Host.Command; c != nil && (how.follow || !last) {
			target = c.Links[at.absolute]
		}
		switch {
		case target != "" || info == nil:
		case info.Mode().Type() == fs.ModeSymlink && (how.follow || !last):
			target, err = at.grant.ReadLink(at.relative)
		case !last && !info.IsDir():
			err = syscall.ENOTDIR
		}
		if target != "" {
			_, isCircular := following[at.absolute]
			if links++; isCircular || links > maxLinks {
				target, err = "", syscall.ELOOP
			} else {
				following[at.absolute] = len(pending)
			}
		}
		if err != nil && !how.lenient && (!last || !errors.Is(err, fs.ErrNotExist)) {
			return at, err
		}
		if target == "" {
			trail = append(trail, at)
			continue
		}
		if filepath.IsAbs(target) || path.IsAbs(target) {
			target, trail = Path{text: filepath.ToSlash(target)}.rooted(t), trail[:1]
		}
		pending = append(namesOf(filepath.ToSlash(target)), pending...)
	}
	return trail[len(trail)-1], nil
}

func namesOf(text string) []string {
	return slices.DeleteFunc(strings.Split(text, "/"), func(name string) bool { return name == "" || name == "." })
}

// isKnownFolder reports whether the script's own settings show that a path is a folder.
func (s *state) isKnownFolder(t *Thread, absolute string) bool {
	_, holdsCwd := below(absolute, Cwd(t))
	return holdsCwd || s.holdsGrant(absolute)
}

// locate resolves a path in full, and checks that it is granted.
func (p Path) locate(t *Thread, follow bool) (place, error) {
	s := stateOf(t)
	s.saveAll()
	at, err := s.resolve(t, t, p.rooted(t), walk{follow: follow || path.Base(p.text) == "."})
	if err == nil && at.grant == nil {
		err = errNotGranted
	}
	if err == nil && path.Base(p.text) == "." {
		err = at.checkFolder()
	} else if err == nil && p.namesFolder() && at.isNoFolder() {
		err = syscall.ENOTDIR
	}
	return at, err
}

// isNoFolder reports whether something other than a folder is there.
func (at place) isNoFolder() bool {
	info, err := at.stat(false)
	return err == nil && !info.IsDir()
}

// asItStands is the quick path of read and write: os.Root follows the links that stay inside it, at less
// cost than resolve. So do is first tried for a path that has no "..", taken as text. A failure that a link
// or another grant could explain is not final.
func (p Path) asItStands(t *Thread, do func(place) error) (final bool, err error) {
	s, rooted := stateOf(t), p.rooted(t)
	at := s.deepest(path.Clean(rooted))
	if at.grant == nil || strings.Contains(rooted, "..") || p.namesFolder() {
		return false, nil
	}
	s.saveAll()
	if err := t.Spend(systemCallSteps); err != nil {
		return true, stopped{err}
	}
	err = do(at)
	return err == nil || len(s.grants) == 1 && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrExist)), err
}

// read calls look, which changes nothing, for the place of a path.
func (p Path) read(t *Thread, follow bool, look func(place) error) error {
	if final, err := p.asItStands(t, look); final {
		return err
	}
	at, err := p.locate(t, follow || p.namesFolder())
	if err != nil {
		return err
	}
	return look(at)
}

// write calls change for the place of a path, if that may be written to. The place may have links in
// it, and a change that fails may be tried again.
func (p Path) write(t *Thread, follow bool, change func(place) error) error {
	if grants := stateOf(t).grants; len(grants) == 1 && grants[0].writable { // so no link leads to a read-only one
		if final, err := p.asItStands(t, change); final {
			return err
		}
	}
	return p.writeResolved(t, follow, change)
}

// writeResolved is write for a change that needs to know where it really is.
func (p Path) writeResolved(t *Thread, follow bool, change func(place) error) error {
	at, err := p.locate(t, follow)
	if err == errNotGranted || err == nil && !at.writable() {
		return errNotWritable
	} else if err != nil {
		return err
	}
	return change(at)
}

// writeNew is write for a name that must not be taken. Only that of a folder may end in a slash.
func (p Path) writeNew(t *Thread, isFolder bool, create func(place) error) error {
	return p.trimmed().write(t, false, func(at place) error {
		if p.namesFolder() && !isFolder {
			_, err := at.stat(false)
			return cmp.Or(err, fs.ErrExist)
		}
		return create(at)
	})
}

func (p Path) trimmed() Path { return Path{p.Name, cmp.Or(strings.TrimRight(p.text, "/"), "/")} }
