"""The folders and environment variables that the host granted."""

import _os
import posixpath as path
import sys
from _os import (
    chdir, close, dup, dup2, fchmod, fspath, ftruncate, getcwd, isatty, lseek, read, strerror, umask, urandom, write,
)  # fmt: skip
from builtins import open as _open_stream
from genericpath import _seconds  # type: ignore[attr-defined]
from posixpath import altsep, curdir, defpath, devnull, extsep, pardir, pathsep, sep

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

sys.modules["os.path"] = path

_PARTS = {
    "os._abstract": "PathLike _Environ environ environb",
    "os._folders": "DirEntry _walk makedirs removedirs renames scandir walk",
    "os._process": (
        "abort closerange device_encoding get_blocking get_exec_path get_inheritable get_terminal_size getegid "
        "getenvb geteuid getgid getlogin getppid getuid kill popen putenv set_inheritable system terminal_size unsetenv"
    ),
}
__getattr__, __dir__ = _lazy.parts(globals(), _PARTS)

__all__ = [
    "F_OK", "R_OK", "SEEK_CUR", "SEEK_END", "SEEK_SET", "W_OK", "X_OK", "access", "altsep", "chdir", "chmod", "close",
    "cpu_count", "curdir", "defpath", "devnull", "dup", "dup2", "error", "extsep", "fchmod", "fdatasync", "fdopen",
    "fsdecode", "fsencode", "fspath", "fstat", "fsync", "ftruncate", "getcwd", "getcwdb", "getenv", "getpid", "isatty",
    "linesep", "link", "listdir", "lseek", "lstat", "mkdir", "name", "open", "pardir", "path", "pathsep",
    "process_cpu_count", "read", "readlink", "remove", "rename", "replace", "rmdir", "sep", "stat", "stat_result",
    "strerror", "supports_bytes_environ", "symlink", "truncate", "umask", "unlink", "urandom", "utime", "write",
]  # fmt: skip

name = "posix"
linesep = "\n"
error = OSError
SEEK_SET, SEEK_CUR, SEEK_END = range(3)
F_OK, X_OK, W_OK, R_OK = 0, 1, 2, 4
O_RDONLY, O_WRONLY, O_RDWR, O_ACCMODE = range(4)
O_CREAT, O_EXCL, O_NOCTTY, O_TRUNC, O_APPEND, O_NONBLOCK = 0o100, 0o200, 0o400, 0o1000, 0o2000, 0o4000
O_DSYNC, O_DIRECTORY, O_NOFOLLOW, O_CLOEXEC, O_SYNC = 0o10000, 0o200000, 0o400000, 0o2000000, 0o4010000
EX_OK = 0
EX_USAGE, EX_DATAERR, EX_NOINPUT, EX_NOUSER, EX_NOHOST, EX_UNAVAILABLE, EX_SOFTWARE, EX_OSERR = range(64, 72)
EX_OSFILE, EX_CANTCREAT, EX_IOERR, EX_TEMPFAIL, EX_PROTOCOL, EX_NOPERM, EX_CONFIG = range(72, 79)
__all__ += [word for word in [*globals()] if word.startswith(("O_", "EX_"))]
__all__ += [word for word in " ".join(_PARTS.values()).split() if word[0] != "_"]


def getenv(key: str, default: Any = None) -> Any:
    return sys.modules[__name__].environ.get(key, default)


def getpid() -> int:
    """Return 1: a script sees no other process."""
    return 1


def cpu_count() -> int:
    """Return 1: threads take turns."""
    return 1


process_cpu_count = cpu_count


def fsencode(filename: Any) -> bytes:
    plain = fspath(filename)
    return plain.encode("utf-8", "surrogateescape") if isinstance(plain, str) else plain


def fsdecode(filename: Any) -> str:
    plain = fspath(filename)
    return plain if isinstance(plain, str) else plain.decode("utf-8", "surrogateescape")


def getcwdb() -> bytes:
    return fsencode(getcwd())


def _field(index: int) -> Any:
    return property(lambda self: self[index])


def _time(index: int) -> tuple[Any, Any]:
    def seconds(self: stat_result) -> float:
        return _seconds(self._exact[index]) if self._exact else self[index]

    return property(seconds), _exact_field(index)


def _exact_field(index: int) -> Any:
    return property(lambda self: self._exact[index] if self._exact else None)


_EXACT_FIELDS = "st_atime_ns", "st_mtime_ns", "st_ctime_ns", "st_blksize", "st_blocks"


class stat_result(tuple):
    """What stat tells of a file. As a tuple, it has the times in whole seconds."""

    n_sequence_fields = 10
    _exact: tuple[int, ...] = ()  # as _os gives it

    st_mode, st_ino, st_dev, st_nlink, st_uid, st_gid, st_size = map(_field, range(7))
    (st_atime, st_atime_ns), (st_mtime, st_mtime_ns), (st_ctime, st_ctime_ns) = map(_time, range(7, 10))
    st_blksize, st_blocks = map(_exact_field, (10, 11))

    def __new__(cls, sequence: Any, dict: Any = None) -> stat_result:
        self = super().__new__(cls, sequence)
        if dict and dict.get("st_mtime_ns") is not None:
            self._exact = self[:7] + tuple([dict.get(name) for name in _EXACT_FIELDS])
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        named = "st_atime", "st_mtime", "st_ctime", *_EXACT_FIELDS
        return type(self), (tuple(self), {name: getattr(self, name) for name in named})

    def __repr__(self) -> str:
        names = "mode", "ino", "dev", "nlink", "uid", "gid", "size", "atime", "mtime", "ctime"
        return f"os.stat_result({', '.join([f'st_{key}={value}' for key, value in zip(names, self)])})"


def _status(exact: tuple[int, ...]) -> stat_result:
    result = stat_result(exact[:7] + (exact[7] // 10**9, exact[8] // 10**9, exact[9] // 10**9))
    result._exact = exact
    return result


def _refuse(*dir_fds: int | None) -> None:
    if any(dir_fd is not None for dir_fd in dir_fds):
        raise NotImplementedError("dir_fd unavailable on this platform")


def _refuse_link(function: str, path: Any, follow_symlinks: bool) -> None:
    if not follow_symlinks and _os.probe(path, False) == 0o120000:
        raise NotImplementedError(f"{function}: follow_symlinks unavailable on this platform")


def stat(path: Any, *, dir_fd: int | None = None, follow_symlinks: bool = True) -> stat_result:
    if dir_fd is not None:
        _refuse(dir_fd)
    return _status(_os.fstat(path) if isinstance(path, int) else _os.stat(path, follow_symlinks))


def lstat(path: Any, *, dir_fd: int | None = None) -> stat_result:
    return stat(fspath(path), dir_fd=dir_fd, follow_symlinks=False)


def fstat(fd: int) -> stat_result:
    return _status(_os.fstat(fd))


def access(
    path: Any, mode: int, *, dir_fd: int | None = None, effective_ids: bool = False, follow_symlinks: bool = True
) -> bool:
    """Report whether path exists, and both its grant and its permission bits allow mode."""
    _refuse(dir_fd)
    if mode == F_OK:
        return _os.probe(path, follow_symlinks) > 0
    try:
        bits, _, _, _, owner, group, *_ = _os.stat(path, follow_symlinks)
    except OSError:
        return False
    me, my_group = _os.owner()
    if me == 0:
        allowed = R_OK | W_OK | (X_OK if bits & 0o40111 else 0)
    elif me == 65534:  # a script that owns nothing reads with the rights of the host, which it is not told
        allowed = bits >> 6
    else:
        allowed = bits >> (6 if owner == me else 3 if group == my_group else 0)
    return allowed & mode == mode and (not mode & W_OK or path == devnull or _os.writable(path))


def listdir(path: Any = None) -> list[Any]:
    """Return the names in a folder, in order."""
    return _os.listdir("." if path is None else path, False)


def mkdir(path: Any, mode: int = 0o777, *, dir_fd: int | None = None) -> None:
    _refuse(dir_fd)
    _os.mkdir(path, mode)


def rmdir(path: Any, *, dir_fd: int | None = None) -> None:
    _refuse(dir_fd)
    _os.rmdir(path)


def remove(path: Any, *, dir_fd: int | None = None) -> None:
    _refuse(dir_fd)
    _os.remove(path)


def unlink(path: Any, *, dir_fd: int | None = None) -> None:
    _refuse(dir_fd)
    _os.remove(path)


def rename(src: Any, dst: Any, *, src_dir_fd: int | None = None, dst_dir_fd: int | None = None) -> None:
    _refuse(src_dir_fd, dst_dir_fd)
    _os.rename(src, dst)


replace = rename


def link(
    src: Any, dst: Any, *, src_dir_fd: int | None = None, dst_dir_fd: int | None = None, follow_symlinks: bool = True
) -> None:
    _refuse(src_dir_fd, dst_dir_fd)
    _os.link(src, dst, follow_symlinks)


def symlink(src: Any, dst: Any, target_is_directory: bool = False, *, dir_fd: int | None = None) -> None:
    _refuse(dir_fd)
    _os.symlink(src, dst)


def readlink(path: Any, *, dir_fd: int | None = None) -> Any:
    _refuse(dir_fd)
    return _os.readlink(path)


def chmod(path: Any, mode: int, *, dir_fd: int | None = None, follow_symlinks: bool = True) -> None:
    _refuse(dir_fd)
    _refuse_link("chmod", path, follow_symlinks)
    (fchmod if isinstance(path, int) else _os.chmod)(path, mode)


def utime(
    path: Any, times: tuple[float, float] | None = None, *, ns: tuple[int, int] | None = None,
    dir_fd: int | None = None, follow_symlinks: bool = True,
) -> None:  # fmt: skip
    """Set a file's times of access and change, by default to now."""
    import time

    _refuse(dir_fd)
    _refuse_link("utime", path, follow_symlinks)
    if times is not None and ns is not None:
        raise ValueError("utime: you may specify either 'times' or 'ns' but not both")
    if times is not None:
        if not isinstance(times, tuple) or len(times) != 2:
            raise TypeError("utime: 'times' must be either a tuple of two ints or None")
        accessed, modified = [int(seconds // 1) * 10**9 + int(seconds % 1 * 1e9) for seconds in times]
    else:
        accessed, modified = (time.time_ns(),) * 2 if ns is None else ns
    _os.utime(path, accessed, modified)


def open(path: Any, flags: int, mode: int = 0o777, *, dir_fd: int | None = None) -> int:
    """Open a file, and return a descriptor that means something only to this script."""
    _refuse(dir_fd)
    return _os.open(path, flags, mode)


def fdopen(fd: int, mode: str = "r", buffering: int = -1, encoding: str | None = None, *args: Any, **kw: Any) -> Any:
    if not isinstance(fd, int):
        raise TypeError(f"invalid fd type ({type(fd)}, expected integer)")
    return _open_stream(fd, mode, buffering, encoding, *args, **kw)


def fsync(fd: Any) -> None:
    _os.fsync(fd if isinstance(fd, int) else fd.fileno())


fdatasync = fsync


def truncate(path: Any, length: int) -> None:
    fd = dup(path) if isinstance(path, int) else open(path, O_WRONLY)
    try:
        ftruncate(fd, length)
    finally:
        close(fd)


supports_bytes_environ = True
supports_dir_fd: set[Callable[..., Any]] = set()
supports_effective_ids: set[Callable[..., Any]] = {access}
supports_fd: set[Callable[..., Any]] = {chmod, stat, truncate}
supports_follow_symlinks: set[Callable[..., Any]] = {access, link, stat}
