package files

import (
	"io/fs"
	"path"
	"strings"

	"github.com/coil/coil/internal/host"
)

// A foothold is a folder that a walk keeps open, to look at what lies below it. os.Root opens every folder
// of each name that it is given, so a walk without one takes time quadratic in its depth.
// The zero value holds nothing.
type foothold struct {
	grant    *grant
	relative string // to the grant
	folder   *host.Folder
	release  func()
}

// footholdReach is how many folders down a name may be before the foothold moves.
const footholdReach = 4

// lstat is at.stat(false), for a place whose parent is known to be a folder and no link.
func (f *foothold) lstat(at place) (fs.FileInfo, error) {
	from, name := at.grant.Folder, at.relative
	if rest, ok := below(f.relative, name); ok && f.grant == at.grant && rest != "." {
		from, name = f.folder, rest
	}
	if strings.Count(name, "/") >= footholdReach {
		if inner, release, err := from.Descend(path.Dir(name)); err == nil {
			f.leave()
			*f = foothold{at.grant, path.Dir(at.relative), inner, release}
			from, name = inner, path.Base(name)
		}
	}
	return from.Stat(name, false)
}

func (f *foothold) leave() {
	if f.release != nil {
		f.release()
	}
}
