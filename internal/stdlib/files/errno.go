package files

import (
	"errors"
	"io/fs"
	"strings"
	"syscall"

	"github.com/coil/coil/internal/object"
)

// An Errno is an error of the operating system. Scripts see Linux's numbers and words on every host.
type Errno struct {
	Number        int
	Name, Message string
	cause         error // what it is for Go on this host
}

const (
	inputOutput  = 5
	accessDenied = 13
)

// Errnos lists the errors. Of two that match one Go error, the more exact comes first.
func Errnos() []Errno {
	return []Errno{
		{39, "ENOTEMPTY", "Directory not empty", syscall.ENOTEMPTY},
		{1, "EPERM", "Operation not permitted", syscall.EPERM},
		{2, "ENOENT", "No such file or directory", fs.ErrNotExist},
		{3, "ESRCH", "No such process", nil},
		{4, "EINTR", "Interrupted system call", nil},
		{inputOutput, "EIO", "Input/output error", syscall.EIO},
		{6, "ENXIO", "No such device or address", nil},
		{7, "E2BIG", "Argument list too long", nil},
		{8, "ENOEXEC", "Exec format error", nil},
		{9, "EBADF", "Bad file descriptor", syscall.EBADF},
		{10, "ECHILD", "No child processes", nil},
		{11, "EAGAIN", "Resource temporarily unavailable", syscall.EAGAIN},
		{11, "EWOULDBLOCK", "Resource temporarily unavailable", nil},
		{12, "ENOMEM", "Cannot allocate memory", nil},
		{accessDenied, "EACCES", "Permission denied", fs.ErrPermission},
		{14, "EFAULT", "Bad address", nil},
		{16, "EBUSY", "Device or resource busy", syscall.EBUSY},
		{17, "EEXIST", "File exists", fs.ErrExist},
		{18, "EXDEV", "Invalid cross-device link", syscall.EXDEV},
		{19, "ENODEV", "No such device", nil},
		{20, "ENOTDIR", "Not a directory", syscall.ENOTDIR},
		{21, "EISDIR", "Is a directory", syscall.EISDIR},
		{22, "EINVAL", "Invalid argument", syscall.EINVAL},
		{23, "ENFILE", "Too many open files in system", syscall.ENFILE},
		{24, "EMFILE", "Too many open files", syscall.EMFILE},
		{25, "ENOTTY", "Inappropriate ioctl for device", nil},
		{27, "EFBIG", "File too large", syscall.EFBIG},
		{28, "ENOSPC", "No space left on device", syscall.ENOSPC},
		{29, "ESPIPE", "Illegal seek", syscall.ESPIPE},
		{30, "EROFS", "Read-only file system", syscall.EROFS},
		{32, "EPIPE", "Broken pipe", syscall.EPIPE},
		{33, "EDOM", "Numerical argument out of domain", nil},
		{34, "ERANGE", "Numerical result out of range", nil},
		{35, "EDEADLK", "Resource deadlock avoided", nil},
		{36, "ENAMETOOLONG", "File name too long", syscall.ENAMETOOLONG},
		{38, "ENOSYS", "Function not implemented", nil},
		{40, "ELOOP", "Too many levels of symbolic links", syscall.ELOOP},
		{95, "ENOTSUP", "Operation not supported", errors.ErrUnsupported},
		{98, "EADDRINUSE", "Address already in use", nil},
		{101, "ENETUNREACH", "Network is unreachable", nil},
		{103, "ECONNABORTED", "Software caused connection abort", nil},
		{104, "ECONNRESET", "Connection reset by peer", nil},
		{108, "ESHUTDOWN", "Cannot send after transport endpoint shutdown", nil},
		{110, "ETIMEDOUT", "Connection timed out", nil},
		{111, "ECONNREFUSED", "Connection refused", nil},
		{113, "EHOSTUNREACH", "No route to host", nil},
		{114, "EALREADY", "Operation already in progress", nil},
		{115, "EINPROGRESS", "Operation now in progress", nil},
		{116, "ESTALE", "Stale file handle", syscall.ESTALE},
	}
}

// Raise makes the OSError for an error of Go, about the files with those names. It returns nil for nil.
func Raise(t *Thread, err error, names ...Value) error {
	if err == nil {
		return nil
	}
	// An error's own text may hold the host's name for the file, so only its innermost cause is shown.
	inner := err
	for errors.Unwrap(inner) != nil {
		inner = errors.Unwrap(inner)
	}
	found := Errno{Number: inputOutput, Message: strings.ToValidUTF8(inner.Error(), "?")}
	for _, e := range Errnos() {
		if e.cause != nil && errors.Is(err, e.cause) {
			found = e
			break
		}
	}
	if len(names) == 2 {
		names = []Value{names[0], object.None, names[1]}
	}
	return newError(t, object.OSError, append([]Value{object.Int(found.Number), t.Str(found.Message)}, names...)...)
}

func newError(t *Thread, cls *object.Type, args ...Value) error {
	e, err := t.Call(cls.Value(), args...)
	if err != nil {
		return err
	}
	return e.Exception()
}
