"""The folders and environment variables that the host granted."""

import _os
import sys
from _os import chdir, chmod, fspath, getcwd, listdir, mkdir, readlink, remove, rename, rmdir, strerror, urandom

from . import path
from .path import altsep, curdir, devnull, extsep, pardir, pathsep, sep

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__all__ = [
    "DirEntry", "F_OK", "PathLike", "R_OK", "SEEK_CUR", "SEEK_END", "SEEK_SET", "W_OK", "X_OK", "access", "altsep",
    "chdir", "chmod", "cpu_count", "curdir", "devnull", "environ", "error", "extsep", "fsdecode", "fsencode", "fspath",
    "get_terminal_size", "getcwd", "getenv", "getpid", "linesep", "listdir", "lstat", "makedirs", "mkdir", "name",
    "pardir", "path", "pathsep", "readlink", "remove", "removedirs", "rename", "replace", "rmdir", "scandir", "sep",
    "stat", "stat_result", "strerror", "unlink", "urandom", "utime", "walk",
]  # fmt: skip

name = "posix"
linesep = "\n"
error = OSError
SEEK_SET, SEEK_CUR, SEEK_END = range(3)
F_OK, X_OK, W_OK, R_OK = 0, 1, 2, 4
EX_OK = 0
EX_USAGE, EX_DATAERR, EX_NOINPUT, EX_NOUSER, EX_NOHOST, EX_UNAVAILABLE, EX_SOFTWARE, EX_OSERR = range(64, 72)
EX_OSFILE, EX_CANTCREAT, EX_IOERR, EX_TEMPFAIL, EX_PROTOCOL, EX_NOPERM, EX_CONFIG = range(72, 79)
unlink = remove
replace = rename


def __getattr__(attribute: str) -> Any:
    # These two need abc, which most users of os never do.
    if attribute in ("environ", "PathLike"):
        from . import _abstract

        return globals().setdefault(attribute, getattr(_abstract, attribute))
    raise AttributeError(f"module 'os' has no attribute '{attribute}'", name=attribute, obj=sys.modules[__name__])


def getenv(key: str, default: Any = None) -> Any:
    return sys.modules[__name__].environ.get(key, default)


def getpid() -> int:
    """Return 1: a script sees no other process."""
    return 1


def cpu_count() -> int:
    """Return 1: a script runs on one thread."""
    return 1


def get_terminal_size(fd: int = 1, /) -> Any:
    """Fail as for a pipe: a script's output is a stream."""
    raise OSError(25, strerror(25))


def fsencode(filename: Any) -> bytes:
    plain = fspath(filename)
    return plain.encode("utf-8", "surrogateescape") if isinstance(plain, str) else plain


def fsdecode(filename: Any) -> str:
    plain = fspath(filename)
    return plain if isinstance(plain, str) else plain.decode("utf-8", "surrogateescape")


class stat_result(tuple):
    """A file's mode, size and time of last change, which stands for all three times. Owners and inodes read as 0."""

    st_ino = st_dev = st_uid = st_gid = 0
    st_nlink = 1
    st_mode: int
    st_size: int
    st_atime: float
    st_mtime: float
    st_ctime: float
    st_atime_ns: int
    st_mtime_ns: int
    st_ctime_ns: int

    def __repr__(self) -> str:
        names = "mode", "ino", "dev", "nlink", "uid", "gid", "size", "atime", "mtime", "ctime"
        return f"os.stat_result({', '.join([f'st_{key}={value}' for key, value in zip(names, self, strict=True)])})"


def stat(path: Any, *, follow_symlinks: bool = True) -> stat_result:
    mode, size, changed = _os.stat(path, follow_symlinks)
    result = stat_result((mode, 0, 0, 1, 0, 0, size) + (changed // 10**9,) * 3)
    result.st_mode, result.st_size = mode, size
    result.st_atime = result.st_mtime = result.st_ctime = changed / 1e9
    result.st_atime_ns = result.st_mtime_ns = result.st_ctime_ns = changed
    return result


def lstat(path: Any) -> stat_result:
    return stat(path, follow_symlinks=False)


def access(path: Any, mode: int) -> bool:
    """Report whether path exists and both its grant and its owner's bits allow mode."""
    try:
        return stat(path).st_mode >> 6 & mode == mode and (not mode & W_OK or _os.writable(path))
    except OSError:
        return False


def utime(path: Any, times: tuple[float, float] | None = None, *, ns: tuple[int, int] | None = None) -> None:
    """Set a file's times of access and change, by default to now."""
    import time

    if times is not None and ns is not None:
        raise ValueError("utime: you may specify either 'times' or 'ns' but not both")
    _os.utime(path, *(ns or [int(seconds * 1e9) for seconds in times or (time.time(),) * 2]))


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    """Make a folder and any missing ones above it."""
    try:
        mkdir(name, mode)
    except FileNotFoundError:
        parent = path.dirname(fsdecode(name).rstrip("/"))
        if not parent:
            raise
        makedirs(parent, exist_ok=True)
        if not path.isdir(name):
            mkdir(name, mode)
    except OSError:
        if not (exist_ok and path.isdir(name)):
            raise


def removedirs(name: Any) -> None:
    """Remove a folder, then each one above it that is left empty."""
    rmdir(name)
    folder = fsdecode(name).rstrip("/")
    while folder := path.dirname(folder):
        try:
            rmdir(folder)
        except OSError:
            return


class DirEntry:
    """A name in a folder."""

    __slots__ = ("name", "path")

    def __init__(self, folder: Any, name: Any) -> None:
        self.name, self.path = name, path.join(folder, name)

    __class_getitem__ = class_getitem

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return path.isdir(self.path) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return path.isfile(self.path) and (follow_symlinks or not self.is_symlink())

    def is_symlink(self) -> bool:
        return path.islink(self.path)

    def stat(self, *, follow_symlinks: bool = True) -> stat_result:
        return stat(self.path, follow_symlinks=follow_symlinks)

    def __fspath__(self) -> Any:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"


class _Scan:
    def __init__(self, folder: Any) -> None:
        self._entries = (DirEntry(folder, name) for name in listdir(folder))

    def __iter__(self) -> _Scan:
        return self

    def __next__(self) -> DirEntry:
        return next(self._entries)

    def __enter__(self) -> _Scan:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._entries.close()


def scandir(path: Any = None) -> _Scan:
    """Iterate over a folder's entries, in order of name."""
    return _Scan("." if path is None else fspath(path))


def walk(
    top: Any, topdown: bool = True, onerror: Callable[[OSError], object] | None = None, followlinks: bool = False
) -> Iterator[tuple[Any, list[Any], list[Any]]]:
    """Yield (folder, subfolders, files) for each folder of a tree."""
    return _walk(fspath(top), topdown, onerror, followlinks, links_are_files=False)


def _walk(
    top: Any, topdown: bool, onerror: Callable[[OSError], object] | None, enter_links: bool, links_are_files: bool
) -> Iterator[tuple[Any, list[Any], list[Any]]]:
    if top and onerror is None:
        _os.require(top)  # a folder that was not granted must not pass for an empty one
    folders: list[Any] = []
    files: list[Any] = []
    try:
        for entry in scandir(top):
            (folders if entry.is_dir(follow_symlinks=not links_are_files) else files).append(entry.name)
    except OSError as failure:
        if onerror is not None:
            onerror(failure)
        return
    if topdown:
        yield top, folders, files
    for folder in folders:
        inner = path.join(top, folder)
        if enter_links or not path.islink(inner):
            yield from _walk(inner, topdown, onerror, enter_links, links_are_files)
    if not topdown:
        yield top, folders, files
