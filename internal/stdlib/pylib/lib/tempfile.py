"""Temporary files and folders, inside a folder that the host granted for writing."""

import _os
import atexit
import io
import os

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

__all__ = [
    "NamedTemporaryFile", "SpooledTemporaryFile", "TMP_MAX", "TemporaryDirectory", "TemporaryFile", "gettempdir",
    "gettempdirb", "gettempprefix", "gettempprefixb", "mkdtemp", "mkstemp", "mktemp", "tempdir",
]  # fmt: skip

TMP_MAX = 10000
template = "tmp"
tempdir: Any = None

# What has not been removed yet, by path, and how to remove it. It must not keep the owners alive.
_leftovers: dict[Any, Callable[[Any], None]] = {}


def _keep_track(path: Any, remove: Callable[[Any], None]) -> None:
    """Have path removed at exit, or if this run is stopped by a limit."""
    _leftovers[path] = remove
    _os.set_temporary(path, True)


def _discard(path: Any) -> None:
    if remove := _leftovers.pop(path, None):
        remove(path)
        _os.set_temporary(path, False)


@atexit.register
def _discard_all() -> None:
    for path in list(_leftovers):
        _discard(path)


def gettempprefix() -> str:
    return os.fsdecode(template)


def gettempprefixb() -> bytes:
    return os.fsencode(template)


def gettempdir() -> str:
    """Return tempdir, which is at first the first of $TMPDIR, $TEMP, $TMP, /tmp and . that may be written to."""
    global tempdir
    if tempdir is None:
        for folder in *map(os.getenv, ("TMPDIR", "TEMP", "TMP")), "/tmp", ".":
            if folder and os.access(folder, os.W_OK) and os.path.isdir(folder):
                tempdir = os.path.abspath(folder)
                break
        else:
            _os.refuse_temporary()
    return os.fsdecode(tempdir)


def gettempdirb() -> bytes:
    return os.fsencode(gettempdir())


def _get_candidate_names() -> Iterator[str]:
    letters = "abcdefghijklmnopqrstuvwxyz012345"
    while True:
        yield "".join([letters[byte % 32] for byte in os.urandom(8)])


def _create(make: Callable[[Any], Any], suffix: Any, prefix: Any, folder: Any) -> tuple[Any, Any]:
    """Call make with new paths until one is free. Return its result and that path."""
    kinds = {isinstance(os.fspath(part), bytes) for part in (suffix, prefix, folder) if part is not None}
    if len(kinds) > 1:
        raise TypeError("Can't mix bytes and non-bytes in path components.")
    as_bytes = True in kinds if kinds else isinstance(tempdir, bytes)
    folder = os.path.abspath(gettempdir() if folder is None else os.fsdecode(folder))
    stem = os.path.join(folder, os.fsdecode(template if prefix is None else prefix))
    for name, _ in zip(_get_candidate_names(), range(TMP_MAX)):
        text = stem + name + os.fsdecode(suffix or "")
        path = os.fsencode(text) if as_bytes else text
        try:
            return make(path), path
        except FileExistsError:
            continue
    raise FileExistsError(17, "No usable temporary file name found")


def mkdtemp(suffix: Any = None, prefix: Any = None, dir: Any = None) -> Any:
    """Make a folder that only its owner can use, and return its path."""
    return _create(lambda path: os.mkdir(path, 0o700), suffix, prefix, dir)[1]


def mkstemp(suffix: Any = None, prefix: Any = None, dir: Any = None, text: bool = False) -> tuple[int, Any]:
    """Make a file that only its owner can use, and return its descriptor and path."""
    return _create(lambda path: os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600), suffix, prefix, dir)


def mktemp(suffix: str = "", prefix: str = template, dir: Any = None) -> str:
    """Return a path at which there is no file just now."""

    def check(path: str) -> None:
        if os.path.lexists(path):
            raise FileExistsError

    return _create(check, suffix, prefix, dir)[1]


def _remove_file(path: Any) -> None:
    try:
        os.remove(path)
    except FileNotFoundError:
        pass


def _remove_tree(path: Any, ignore_errors: bool = False) -> None:
    from shutil import rmtree

    if not os.path.lexists(path):
        return
    rmtree(path, ignore_errors=True)
    if os.path.lexists(path):  # open up the folders that were made read-only, and let this attempt complain
        try:
            if not os.path.islink(path):
                _open_up(path)
        except OSError:
            pass
        rmtree(path, ignore_errors)


def _open_up(folder: Any) -> None:
    os.chmod(folder, 0o700)
    for entry in os.scandir(folder):
        if entry.is_dir(follow_symlinks=False):
            _open_up(entry.path)


class _Owner:
    """Removes a path, at the latest when it dies."""

    _owned: Any = None

    def _own(self, path: Any, remove: Callable[[Any], None]) -> None:
        self._owned = path
        _keep_track(path, remove)

    def __enter__(self) -> Any:
        if self._owned in _leftovers:  # it may have been made in an earlier run
            _os.set_temporary(self._owned, True)

    def __del__(self) -> None:
        _discard(self._owned)


class TemporaryDirectory(_Owner):
    """A new folder, removed with its contents at the end of a with statement."""

    __class_getitem__ = class_getitem

    def __init__(
        self, suffix: Any = None, prefix: Any = None, dir: Any = None, ignore_cleanup_errors: bool = False, *,
        delete: bool = True,
    ) -> None:  # fmt: skip
        self.name, self._ignore_cleanup_errors = mkdtemp(suffix, prefix, dir), ignore_cleanup_errors
        if delete:
            self._own(self.name, lambda path: _remove_tree(path, ignore_cleanup_errors))

    def cleanup(self) -> None:
        _discard(self._owned)
        _remove_tree(self.name, self._ignore_cleanup_errors)

    def __enter__(self) -> Any:
        super().__enter__()
        return self.name

    def __exit__(self, *exception: object) -> None:
        if self._owned is not None:
            self.cleanup()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"


class _TemporaryFileWrapper(_Owner):
    """Stands for an open file, and removes it afterwards."""

    __class_getitem__ = class_getitem

    def __init__(self, file: Any, name: Any, delete: bool = True, delete_on_close: bool = True) -> None:
        self.file, self.name, self.delete, self._delete_on_close = file, name, delete, delete_on_close
        if delete:
            self._own(name, _remove_file)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "file"), name)

    def __iter__(self) -> Iterator[Any]:
        for line in self.file:  # not yield from: closing this generator must not close the file
            yield line

    def __enter__(self) -> Self:
        super().__enter__()
        self.file.__enter__()
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            self.file.close()
        finally:
            _discard(self._owned)

    def close(self) -> None:
        if self._delete_on_close:
            self.__exit__()
        else:
            self.file.close()


def _open_new(place: tuple[Any, Any, Any], mode: str, *options: Any) -> tuple[Any, Any, Any]:
    """Return a stream on a new file, its FileIO and its path."""
    fd, path = mkstemp(*place)
    try:
        stream = open(path, mode, *options, opener=lambda *_: os.dup(fd))  # type: ignore[call-overload]
    except BaseException:
        os.remove(path)
        raise
    finally:
        os.close(fd)
    buffer = getattr(stream, "buffer", stream)
    return stream, getattr(buffer, "raw", buffer), path


def NamedTemporaryFile(
    mode: str = "w+b", buffering: int = -1, encoding: str | None = None, newline: str | None = None,
    suffix: Any = None, prefix: Any = None, dir: Any = None, delete: bool = True, *,
    errors: str | None = None, delete_on_close: bool = True,
) -> Any:  # fmt: skip
    """Open a new file, whose path is the result's name."""
    stream, _, path = _open_new((suffix, prefix, dir), mode, buffering, encoding, errors, newline)
    return _TemporaryFileWrapper(stream, path, delete, delete_on_close)


def TemporaryFile(
    mode: str = "w+b", buffering: int = -1, encoding: str | None = None, newline: str | None = None,
    suffix: Any = None, prefix: Any = None, dir: Any = None, *, errors: str | None = None,
) -> Any:  # fmt: skip
    """Open a new file that has no name, and so is gone once it is closed."""
    stream, raw, path = _open_new((suffix, prefix, dir), mode, buffering, encoding, errors, newline)
    os.remove(path)
    raw.name = raw.fileno()
    return stream


def _passed_on(name: str) -> Any:
    def method(self: SpooledTemporaryFile, *args: Any) -> Any:
        return getattr(self._file, name)(*args)

    method.__name__ = name
    return method


class SpooledTemporaryFile(io.IOBase):
    """A temporary file that stays in memory until it is longer than max_size, or is asked for its descriptor."""

    __class_getitem__ = class_getitem

    def __init__(
        self, max_size: int = 0, mode: str = "w+b", buffering: int = -1, encoding: str | None = None,
        newline: str | None = None, suffix: Any = None, prefix: Any = None, dir: Any = None, *,
        errors: str | None = None,
    ) -> None:  # fmt: skip
        self._memory = io.BytesIO()
        self._file: Any = self._memory if "b" in mode else io.TextIOWrapper(self._memory, encoding, errors, newline)
        self._max_size, self._mode, self._rolled = max_size, mode, False
        self._open = lambda: TemporaryFile(mode, buffering, encoding, newline, suffix, prefix, dir, errors=errors)

    def rollover(self) -> None:
        """Move the contents to a real file."""
        if self._rolled:
            return
        position, file = self._file.tell(), self._open()
        getattr(file, "buffer", file).write(self._memory.getvalue())
        file.seek(position)
        self._memory.close()
        self._file, self._rolled = file, True

    def write(self, s: Any) -> int:
        written = self._file.write(s)
        if not self._rolled and 0 < self._max_size < self._file.tell():
            self.rollover()
        return written

    def writelines(self, iterable: Iterable[Any]) -> None:
        for line in iterable:
            self.write(line)

    def truncate(self, size: int | None = None) -> int:
        if size is not None and size > self._max_size:
            self.rollover()
        return self._file.truncate(size)

    def fileno(self) -> int:
        self.rollover()
        return self._file.fileno()

    close, detach, flush, isatty, seek, tell = map(_passed_on, ("close", "detach", "flush", "isatty", "seek", "tell"))
    read, read1, readinto, readinto1 = map(_passed_on, ("read", "read1", "readinto", "readinto1"))
    readline, readlines, __iter__ = map(_passed_on, ("readline", "readlines", "__iter__"))
    readable, writable, seekable = map(_passed_on, ("readable", "writable", "seekable"))
    encoding = property(lambda self: self._file.encoding)
    errors = property(lambda self: self._file.errors)
    newlines = property(lambda self: self._file.newlines)
    mode = property(lambda self: getattr(self._file, "mode", self._mode))
    name = property(lambda self: getattr(self._file, "name", None))

    @property
    def closed(self) -> bool:
        return self._file.closed

    def __del__(self) -> None:
        """Leave the file open: an iterator may still hold it."""
