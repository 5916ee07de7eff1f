"""The parts of os that list, walk and make trees of folders."""

import _os
import os
from posixpath import dirname, isdir, islink, join, split

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_FOLDER, _FILE, _LINK = 0o040000, 0o100000, 0o120000


def _parent(path: Any) -> Any:
    folder, name = split(path)
    return folder if name else dirname(folder)


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    """Make a folder and any missing ones above it."""
    try:
        os.mkdir(name, mode)
    except FileNotFoundError:
        if not _parent(name):
            raise
    except OSError as failure:
        if not (exist_ok and _is_folder(name)):
            raise failure from None
        return
    else:
        return
    try:
        makedirs(_parent(name), exist_ok=True)
    except FileExistsError:  # a broken link, as the next step will say
        pass
    if not isdir(name):
        os.mkdir(name, mode)


def _is_folder(path: Any) -> bool:
    try:
        return isdir(path)
    except PermissionError:
        return False


def removedirs(name: Any) -> None:
    """Remove a folder, then each one above it that is left empty."""
    os.rmdir(name)
    while name := _parent(name):
        try:
            os.rmdir(name)
        except OSError:
            return


def renames(old: Any, new: Any) -> None:
    """Rename, making the folders that new needs and removing those that old leaves empty."""
    if dirname(new):
        makedirs(dirname(new), exist_ok=True)
    os.rename(old, new)
    try:
        removedirs(dirname(old))
    except OSError:
        pass


class DirEntry:
    """A name in a folder. It remembers what it has learnt about the file."""

    __module__ = "os"
    __slots__ = ("_kind", "_statuses", "name", "path")
    __class_getitem__ = class_getitem

    def __init__(self, folder: Any, name: Any, kind: int) -> None:
        self.name, self.path, self._kind = name, join(folder, name), kind
        self._statuses: dict[bool, os.stat_result] = {}

    def _is(self, kind: int, follow_symlinks: bool) -> bool:
        if self._kind != _LINK or not follow_symlinks:
            return self._kind == kind
        try:
            return self.stat().st_mode & 0o170000 == kind
        except OSError:
            return False

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(_FOLDER, follow_symlinks)

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._is(_FILE, follow_symlinks)

    def is_symlink(self) -> bool:
        return self._kind == _LINK

    def is_junction(self) -> bool:
        return False

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        follow = bool(follow_symlinks) and self._kind == _LINK
        if follow not in self._statuses:
            self._statuses[follow] = os.stat(self.path, follow_symlinks=follow)
        return self._statuses[follow]

    def inode(self) -> int:
        return self.stat(follow_symlinks=False).st_ino

    def __fspath__(self) -> Any:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"


class _Scan:
    def __init__(self, folder: Any) -> None:
        self._entries = (DirEntry(folder, name, kind) for name, kind in _os.listdir(folder, True))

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
    return _Scan("." if path is None else os.fspath(path))


def walk(
    top: Any, topdown: bool = True, onerror: Callable[[OSError], object] | None = None, followlinks: bool = False
) -> Iterator[tuple[Any, list[Any], list[Any]]]:
    """Yield (folder, subfolders, files) for each folder of a tree."""
    return _walk(os.fspath(top), topdown, onerror, followlinks, links_are_files=False)


def _walk(
    top: Any, topdown: bool, onerror: Callable[[OSError], object] | None, enter_links: bool, links_are_files: bool
) -> Iterator[tuple[Any, list[Any], list[Any]]]:
    folders: list[Any] = []
    files: list[Any] = []
    try:
        for entry in os.scandir(top):
            (folders if entry.is_dir(follow_symlinks=not links_are_files) else files).append(entry.name)
    except OSError as failure:
        if onerror is not None:
            onerror(failure)
        elif top and isinstance(failure, PermissionError):
            _require(top)
        return
    if topdown:
        yield top, folders, files
    for folder in folders:
        inner = join(top, folder)
        if enter_links or not islink(inner):
            yield from _walk(inner, topdown, onerror, enter_links, links_are_files)
    if not topdown:
        yield top, folders, files


def _require(folder: Any) -> None:
    """Raise if a folder was not granted, since it must not pass for an empty one."""
    try:
        _os.require(folder)
    except PermissionError as refusal:
        raise refusal from None
