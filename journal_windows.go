package coil

import (
	"io/fs"
	"os"
	"syscall"
)

// openLocked shares the file with nobody.
func openLocked(path string) (*os.File, error) {
	const sharingViolation = syscall.Errno(32)
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, err := syscall.CreateFile(name, syscall.GENERIC_READ|syscall.GENERIC_WRITE, 0, nil, syscall.OPEN_ALWAYS, syscall.FILE_ATTRIBUTE_NORMAL, 0)
	if err == nil {
		return os.NewFile(uintptr(handle), path), nil
	} else if err == sharingViolation {
		err = errLocked
	}
	return nil, &fs.PathError{Op: "open", Path: path, Err: err}
}

// secure has nothing to do: a file has the access list of its folder, and its name is as durable as itself.
func secure(*os.File, fs.FileInfo) error { return nil }
