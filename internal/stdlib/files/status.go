package files

import (
	"hash/fnv"
	"io/fs"
	"math"
	"time"

	"github.com/coil/coil/internal/host"
)

// The type bits of a POSIX mode.
const (
	pipe            = 0o010000
	characterDevice = 0o020000
	folder          = 0o040000
	blockDevice     = 0o060000
	regular         = 0o100000
	symbolicLink    = 0o120000
	socket          = 0o140000
)

// Status is what POSIX's stat tells.
type Status = host.Status

// TypeBits returns POSIX's bits for a kind of file.
func TypeBits(mode fs.FileMode) int {
	switch mode.Type() {
	case fs.ModeNamedPipe:
		return pipe
	case fs.ModeDevice | fs.ModeCharDevice:
		return characterDevice
	case fs.ModeDir:
		return folder
	case fs.ModeDevice:
		return blockDevice
	case fs.ModeSymlink:
		return symbolicLink
	case fs.ModeSocket:
		return socket
	}
	return regular
}

// statusByName describes a file of which the system knows nothing. Its name stands for its identity, on
// a device that no real file is on.
func statusByName(name string, mode int) Status {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name)) // never fails
	epoch := time.Unix(0, 0)
	return Status{
		Mode: mode, Inode: hash.Sum64()>>1 | 1, Device: math.MaxInt64, Links: 1, BlockSize: 4096,
		Accessed: epoch, Modified: epoch, Changed: epoch,
	}
}

// statusOf describes a file as far as any fs.FS does.
func statusOf(absolute string, info fs.FileInfo) Status {
	mode := TypeBits(info.Mode()) | int(info.Mode().Perm())
	for i, special := range [...]fs.FileMode{fs.ModeSticky, fs.ModeSetgid, fs.ModeSetuid} {
		if info.Mode()&special != 0 {
			mode |= 0o1000 << i
		}
	}
	status := statusByName(absolute, mode)
	status.Size, status.Blocks = info.Size(), (info.Size()+511)/512
	if when := info.ModTime(); !when.IsZero() {
		status.Accessed, status.Modified, status.Changed = when, when, when
	}
	return status
}

// Stat describes the file at a path or, unless follow is set, the link there.
func Stat(t *Thread, p Path, follow bool) (status Status, err error) {
	if p.text == nullDevicePath {
		return statusByName(nullDevicePath, characterDevice|0o666), nil
	}
	err = p.read(t, follow, func(at place) error {
		info, err := at.stat(follow)
		if err != nil {
			return err
		}
		status = statusOf(at.absolute, info)
		at.grant.Describe(&status, at.relative, info)
		return nil
	})
	return status, p.fail(t, err)
}

// Owner returns the user and group that the script's new files belong to.
func Owner(t *Thread) (user, group int) {
	for _, g := range stateOf(t).grants {
		if g.writable {
			return g.Owner()
		}
	}
	return host.Nobody, host.Nobody
}
