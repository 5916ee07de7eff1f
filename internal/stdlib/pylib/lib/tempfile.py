"""Temporary files and folders, inside a folder that the host granted for writing."""

import atexit
import os

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["NamedTemporaryFile", "TemporaryDirectory", "TemporaryFile", "gettempdir", "gettempprefix", "mkdtemp"]

tempdir: str | None = None

# What was never closed, by path, and how to remove it at exit.
_leftovers: dict[str, Callable[[], None]] = {}


@atexit.register
def _remove_leftovers() -> None:
    for remove in list(_leftovers.values()):
        remove()


def gettempprefix() -> str:
    return "tmp"


def gettempdir() -> str:
    """Return tempdir, or else the first of $TMPDIR, /tmp and the current folder that may be written to."""
    if tempdir is not None:
        return os.fsdecode(tempdir)
    for folder in os.getenv("TMPDIR"), "/tmp", ".":
        if folder and os.access(folder, os.W_OK):
            return os.path.abspath(folder)
    raise PermissionError(13, "No folder for temporary files: grant $TMPDIR, /tmp or . with --dir DIR:rw")


def _create(make: Callable[[str], Any], suffix: str | None, prefix: str | None, folder: Any) -> tuple[str, Any]:
    """Call make with new names until one is free."""
    stem = os.path.join(os.path.abspath(gettempdir() if folder is None else folder), "")
    stem += gettempprefix() if prefix is None else prefix
    while True:
        path = stem + os.urandom(4).hex() + (suffix or "")
        try:
            return path, make(path)
        except FileExistsError:
            continue


def mkdtemp(suffix: str | None = None, prefix: str | None = None, dir: Any = None) -> str:
    """Make a folder that only its owner can use, and return its path."""
    return _create(lambda path: os.mkdir(path, 0o700), suffix, prefix, dir)[0]


class TemporaryDirectory:
    """A new folder, removed with its contents at the end of a with statement."""

    __class_getitem__ = class_getitem

    def __init__(
        self, suffix: str | None = None, prefix: str | None = None, dir: Any = None,
        ignore_cleanup_errors: bool = False, *, delete: bool = True,
    ) -> None:
        self.name, self._lenient = mkdtemp(suffix, prefix, dir), ignore_cleanup_errors
        if delete:
            _leftovers[self.name] = self.cleanup

    def cleanup(self) -> None:
        from shutil import rmtree

        _leftovers.pop(self.name, None)
        if os.path.exists(self.name):
            rmtree(self.name, ignore_errors=self._lenient)

    def __enter__(self) -> str:
        return self.name

    def __exit__(self, *exception: object) -> None:
        if self.name in _leftovers:
            self.cleanup()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"


class _OpenFile:
    """Stands for an open file, and removes it afterwards."""

    def __init__(self, file: Any, name: str, delete: bool, delete_on_close: bool) -> None:
        self.file, self.name, self._delete_on_close = file, name, delete_on_close
        if delete:
            _leftovers[name] = self.__exit__

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)

    def __iter__(self) -> Any:
        return iter(self.file)

    def __next__(self) -> Any:
        return next(self.file)

    def __enter__(self) -> _OpenFile:
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            self.file.close()
        finally:
            if _leftovers.pop(self.name, None) and os.path.lexists(self.name):
                os.remove(self.name)

    def close(self) -> None:
        if self._delete_on_close:
            self.__exit__()
        else:
            self.file.close()


def NamedTemporaryFile(
    mode: str = "w+b", buffering: int = -1, encoding: str | None = None, newline: str | None = None,
    suffix: str | None = None, prefix: str | None = None, dir: Any = None, delete: bool = True, *,
    errors: str | None = None, delete_on_close: bool = True,
) -> Any:
    """Open a new file, whose path is the result's name."""
    path, _ = _create(lambda path: open(path, "xb").close(), suffix, prefix, dir)
    try:
        os.chmod(path, 0o600)
        file = open(path, mode.replace("x", "w"), buffering, encoding, errors, newline)
    except BaseException:
        os.remove(path)
        raise
    return _OpenFile(file, path, delete, delete_on_close)


TemporaryFile = NamedTemporaryFile
