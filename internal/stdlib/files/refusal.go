package files

import (
	"errors"
	"strings"

	"github.com/coil/coil/internal/object"
)

// A refusal is something that the file system might allow and the grants do not.
type refusal struct {
	embedded string // the reason
	command  string // the same, with the flag that would allow it
}

func (r *refusal) Error() string { return r.embedded }

var (
	errNotGranted  = &refusal{"not in a granted folder", "not in a folder granted with --dir DIR"}
	errNotWritable = &refusal{"not in a folder granted for writing", "not in a folder granted with --dir DIR:rw"}
	errHoldsGrant  = &refusal{"a granted folder is there", "a folder granted with --dir is there"}
	errRiskyLink   = &refusal{"a new link must be relative, with no '..'", "without --allow-all, a new link must be relative, with no '..'"}
	errNoTemporary = &refusal{
		"none of $TMPDIR, /tmp and . is granted for writing",
		"no folder for temporary files: grant $TMPDIR, /tmp or . with --dir DIR:rw",
	}
)

func (r *refusal) describe(t *Thread) string {
	if t.Host.Command != nil {
		return "Permission denied (" + r.command + ")"
	}
	return "Permission denied (" + r.embedded + ")"
}

// refusalIn returns the refusal that err is, or nil.
func refusalIn(err error) *refusal {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r
	}
	if err != nil && strings.HasSuffix(err.Error(), "path escapes from parent") { // os.Root exports no error for it
		return errNotGranted
	}
	return nil
}

// stopped carries an error of the interpreter, such as a limit, through code that returns those of the file system.
type stopped struct{ error }

// fail turns an error of the file system at p into its exception. It returns nil for nil.
func (p Path) fail(t *Thread, err error) error { return Raise(t, err, p.Name) }

// NoTemporaryFolder returns the exception for a script that has nowhere to put temporary files.
func NoTemporaryFolder(t *Thread) error { return Raise(t, errNoTemporary) }

// Require raises PermissionError if a path was not granted, and ignores any other trouble with it.
func Require(t *Thread, p Path) error {
	err := p.read(t, true, func(at place) error {
		_, err := at.stat(true)
		return err
	})
	if _, isLimit := err.(stopped); isLimit || refusalIn(err) != nil {
		return p.fail(t, err)
	}
	return nil
}

// Writable reports whether a path lies in a folder that was granted for writing.
func Writable(t *Thread, p Path) (bool, error) {
	err := p.writeResolved(t, true, func(place) error { return nil })
	if limit, ok := err.(stopped); ok {
		return false, limit.error
	}
	return err == nil, nil
}

// Probe returns the type bits of the file at a path, or 0 if there is none that the script can see.
//
// Under the command, a path that is relative or in the script's folder very likely names one of the
// user's files, for which "none" would be a wrong answer. If such a path was not granted, Probe raises.
func Probe(t *Thread, name Value, follow bool) (kind int, err error) {
	if name, err = FSPath(t, name); err != nil {
		return 0, err
	}
	p, err := Parse(t, name)
	if object.Raised(err, object.OSError) || object.Raised(err, object.ValueError) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	if p.text == nullDevicePath {
		return characterDevice, nil
	}
	err = p.read(t, follow, func(at place) error {
		info, err := at.stat(follow)
		if err == nil {
			kind = TypeBits(info.Mode())
		}
		return err
	})
	if limit, ok := err.(stopped); ok {
		return 0, limit.error
	}
	if refusalIn(err) == nil {
		return kind, nil
	}
	s := stateOf(t)
	at, _ := s.resolve(t, t, p.rooted(t), walk{follow: follow, lenient: true}) // a limit stays in force
	if s.isKnownFolder(t, at.absolute) {
		return folder, nil
	}
	if c := t.Host.Command; c != nil {
		if _, besideScript := below(c.ScriptDir, at.absolute); c.ScriptDir != "" && besideScript || p.text[0] != '/' {
			return 0, p.fail(t, err)
		}
	}
	return 0, nil
}
