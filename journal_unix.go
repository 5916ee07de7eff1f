//go:build darwin || dragonfly || freebsd || linux || netbsd || openbsd

package coil

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// openLocked takes a lock that ends with the file or the process.
func openLocked(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
		return file, nil
	} else if err == syscall.EWOULDBLOCK {
		err = errLocked
	}
	return nil, errors.Join(&fs.PathError{Op: "lock", Path: path, Err: err}, file.Close())
}

// secure makes a file private, and its name durable.
func secure(file *os.File, info fs.FileInfo) error {
	if info.Mode().Perm()&0o077 != 0 {
		if err := file.Chmod(0o600); err != nil {
			return err
		}
	}
	folder, err := os.Open(filepath.Dir(file.Name()))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
