//go:build !(darwin || dragonfly || freebsd || linux || netbsd || openbsd || windows)

package coil

import (
	"errors"
	"io/fs"
	"os"
)

func openLocked(path string) (*os.File, error) {
	return nil, &fs.PathError{Op: "lock", Path: path, Err: errors.ErrUnsupported}
}

func secure(*os.File, fs.FileInfo) error { return nil }
