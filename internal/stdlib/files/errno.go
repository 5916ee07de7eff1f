package files

import (
	"errors"
	"io/fs"
	"strings"
	"sync"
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

var errnos = sync.OnceValue(Errnos)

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
		{25, "ENOTTY", "Inappropriate ioctl for device", syscall.ENOTTY},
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
		{15, "ENOTBLK", "Block device required", nil},
		{26, "ETXTBSY", "Text file busy", syscall.ETXTBSY},
		{31, "EMLINK", "Too many links", syscall.EMLINK},
		{35, "EDEADLOCK", "Resource deadlock avoided", nil},
		{37, "ENOLCK", "No locks available", nil},
		{42, "ENOMSG", "No message of desired type", nil},
		{43, "EIDRM", "Identifier removed", nil},
		{44, "ECHRNG", "Channel number out of range", nil},
		{45, "EL2NSYNC", "Level 2 not synchronized", nil},
		{46, "EL3HLT", "Level 3 halted", nil},
		{47, "EL3RST", "Level 3 reset", nil},
		{48, "ELNRNG", "Link number out of range", nil},
		{49, "EUNATCH", "Protocol driver not attached", nil},
		{50, "ENOCSI", "No CSI structure available", nil},
		{51, "EL2HLT", "Level 2 halted", nil},
		{52, "EBADE", "Invalid exchange", nil},
		{53, "EBADR", "Invalid request descriptor", nil},
		{54, "EXFULL", "Exchange full", nil},
		{55, "ENOANO", "No anode", nil},
		{56, "EBADRQC", "Invalid request code", nil},
		{57, "EBADSLT", "Invalid slot", nil},
		{59, "EBFONT", "Bad font file format", nil},
		{60, "ENOSTR", "Device not a stream", nil},
		{61, "ENODATA", "No data available", nil},
		{62, "ETIME", "Timer expired", nil},
		{63, "ENOSR", "Out of streams resources", nil},
		{64, "ENONET", "Machine is not on the network", nil},
		{65, "ENOPKG", "Package not installed", nil},
		{66, "EREMOTE", "Object is remote", nil},
		{67, "ENOLINK", "Link has been severed", nil},
		{68, "EADV", "Advertise error", nil},
		{69, "ESRMNT", "Srmount error", nil},
		{70, "ECOMM", "Communication error on send", nil},
		{71, "EPROTO", "Protocol error", nil},
		{72, "EMULTIHOP", "Multihop attempted", nil},
		{73, "EDOTDOT", "RFS specific error", nil},
		{74, "EBADMSG", "Bad message", nil},
		{75, "EOVERFLOW", "Value too large for defined data type", syscall.EOVERFLOW},
		{76, "ENOTUNIQ", "Name not unique on network", nil},
		{77, "EBADFD", "File descriptor in bad state", nil},
		{78, "EREMCHG", "Remote address changed", nil},
		{79, "ELIBACC", "Can not access a needed shared library", nil},
		{80, "ELIBBAD", "Accessing a corrupted shared library", nil},
		{81, "ELIBSCN", ".lib section in a.out corrupted", nil},
		{82, "ELIBMAX", "Attempting to link in too many shared libraries", nil},
		{83, "ELIBEXEC", "Cannot exec a shared library directly", nil},
		{84, "EILSEQ", "Invalid or incomplete multibyte or wide character", syscall.EILSEQ},
		{85, "ERESTART", "Interrupted system call should be restarted", nil},
		{86, "ESTRPIPE", "Streams pipe error", nil},
		{87, "EUSERS", "Too many users", nil},
		{88, "ENOTSOCK", "Socket operation on non-socket", nil},
		{89, "EDESTADDRREQ", "Destination address required", nil},
		{90, "EMSGSIZE", "Message too long", nil},
		{91, "EPROTOTYPE", "Protocol wrong type for socket", nil},
		{92, "ENOPROTOOPT", "Protocol not available", nil},
		{93, "EPROTONOSUPPORT", "Protocol not supported", nil},
		{94, "ESOCKTNOSUPPORT", "Socket type not supported", nil},
		{95, "EOPNOTSUPP", "Operation not supported", nil},
		{96, "EPFNOSUPPORT", "Protocol family not supported", nil},
		{97, "EAFNOSUPPORT", "Address family not supported by protocol", nil},
		{99, "EADDRNOTAVAIL", "Cannot assign requested address", nil},
		{100, "ENETDOWN", "Network is down", nil},
		{102, "ENETRESET", "Network dropped connection on reset", nil},
		{105, "ENOBUFS", "No buffer space available", nil},
		{106, "EISCONN", "Transport endpoint is already connected", nil},
		{107, "ENOTCONN", "Transport endpoint is not connected", nil},
		{109, "ETOOMANYREFS", "Too many references: cannot splice", nil},
		{112, "EHOSTDOWN", "Host is down", nil},
		{117, "EUCLEAN", "Structure needs cleaning", nil},
		{118, "ENOTNAM", "Not a XENIX named type file", nil},
		{119, "ENAVAIL", "No XENIX semaphores available", nil},
		{120, "EISNAM", "Is a named type file", nil},
		{121, "EREMOTEIO", "Remote I/O error", nil},
		{122, "EDQUOT", "Disk quota exceeded", syscall.EDQUOT},
		{123, "ENOMEDIUM", "No medium found", nil},
		{124, "EMEDIUMTYPE", "Wrong medium type", nil},
		{125, "ECANCELED", "Operation canceled", nil},
		{126, "ENOKEY", "Required key not available", nil},
		{127, "EKEYEXPIRED", "Key has expired", nil},
		{128, "EKEYREVOKED", "Key has been revoked", nil},
		{129, "EKEYREJECTED", "Key was rejected by service", nil},
		{130, "EOWNERDEAD", "Owner died", nil},
		{131, "ENOTRECOVERABLE", "State not recoverable", nil},
		{132, "ERFKILL", "Operation not possible due to RF-kill", nil},
		{133, "EHWPOISON", "Memory page has hardware error", nil},
	}
}

// Raise makes the OSError for an error of Go, about the files with those names. It returns nil for nil.
func Raise(t *Thread, err error, names ...Value) error {
	if err == nil {
		return nil
	}
	if limit, ok := err.(stopped); ok {
		return limit.error
	}
	// An error's own text may hold the host's name for the file, so only its innermost cause is shown.
	inner := err
	for errors.Unwrap(inner) != nil {
		inner = errors.Unwrap(inner)
	}
	found := Errno{Number: inputOutput, Message: strings.ToValidUTF8(inner.Error(), "?")}
	for _, e := range errnos() {
		if e.cause != nil && errors.Is(err, e.cause) {
			found = e
			break
		}
	}
	if r := refusalIn(err); r != nil {
		found = Errno{Number: accessDenied, Message: r.describe(t)}
	}
	if len(names) == 2 {
		names = []Value{names[0], object.None, names[1]}
	}
	e, err := t.Call(object.OSError.Value(), append([]Value{object.Int(found.Number), t.Str(found.Message)}, names...)...)
	if err != nil {
		return err
	}
	return e.Exception()
}
