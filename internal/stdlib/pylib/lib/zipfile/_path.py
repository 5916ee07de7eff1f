"""A view of an archive's members as paths."""

import io
import os
from fnmatch import fnmatchcase
from os import path as posixpath

from . import ZipFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def _pure(path: str) -> Any:
    from pathlib import PurePosixPath

    return PurePosixPath(path)


def _parent(name: str) -> str:
    folder = posixpath.dirname(name.rstrip("/")).rstrip("/")
    return folder and folder + "/"


class _Index:
    """The names in an archive, with the folders that it only implies. It keeps up with an archive that grows."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._count = -1
        self._names: dict[str, None] = {}
        self._children: dict[str, list[str]] = {}

    def names(self) -> dict[str, None]:
        if self._count != len(self._archive.filelist):
            self._count = len(self._archive.filelist)
            self._names, self._children = dict.fromkeys(self._archive.namelist()), {}
            for name in list(self._names):
                while (name := _parent(name)) and name not in self._names:
                    self._names[name] = None
            for name in self._names:
                self._children.setdefault(_parent(name), []).append(name)
        return self._names

    def children(self, folder: str) -> list[str]:
        self.names()
        return self._children.get(folder, [])


def _matches(pattern: list[str], parts: list[str]) -> bool:
    """Match the parts of a path, following every place in the pattern that they could have reached."""

    def widened(places: set[int]) -> set[int]:
        for i, wanted in enumerate(pattern[:-1]):
            if wanted == "**" and i in places:
                places.add(i + 1)
        return places

    places = widened({0})
    for part in parts:
        matched = [i for i in places if i < len(pattern) and fnmatchcase(part, pattern[i])]
        places = widened({i + 1 for i in matched} | {i for i in matched if pattern[i] == "**"})
    return len(pattern) in places


class Path:
    """A file or folder in an archive, with the methods of pathlib that read."""

    __module__ = "zipfile"

    def __init__(self, root: Any, at: str = "") -> None:
        self.root: Any = root if isinstance(root, ZipFile) else ZipFile(root)
        self.at = at
        self._index = _Index(self.root)

    def _at(self, name: str) -> Path:
        path = type(self)(self.root, name)
        path._index = self._index
        return path

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.root.filename or self.root.fp, self.at)

    def __eq__(self, other: Any) -> bool:
        return (self.root, self.at) == (other.root, other.at) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.root, self.at))

    def __str__(self) -> str:
        return posixpath.join(self.root.filename, self.at)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.root.filename!r}, {self.at!r})"

    def _last(self) -> Any:
        return _pure(self.at) if self.at else self.filename

    name = property(lambda self: self._last().name)
    stem = property(lambda self: self._last().stem)
    suffix = property(lambda self: self._last().suffix)
    suffixes = property(lambda self: self._last().suffixes)

    @property
    def filename(self) -> Any:
        import pathlib

        return pathlib.Path(self.root.filename, self.at)

    @property
    def parent(self) -> Any:
        return self._at(_parent(self.at)) if self.at else self.filename.parent

    def joinpath(self, *other: Any) -> Path:
        name, names = posixpath.join(self.at, *map(os.fspath, other)), self._index.names()
        return self._at(name + "/" if name not in names and name + "/" in names else name)

    __truediv__ = joinpath

    def exists(self) -> bool:
        return self.at in self._index.names()

    def is_dir(self) -> bool:
        return not self.at or self.at.endswith("/")

    def is_file(self) -> bool:
        return self.exists() and not self.is_dir()

    def is_symlink(self) -> bool:
        info = self.root.NameToInfo.get(self.at)
        return info is not None and info.external_attr >> 16 & 0o170000 == 0o120000

    def iterdir(self) -> Iterator[Path]:
        if not self.is_dir():
            raise ValueError("Can't listdir a file")
        return map(self._at, self._index.children(self.at))

    def match(self, path_pattern: str) -> bool:
        return _pure(self.at).match(path_pattern)

    def glob(self, pattern: str) -> Iterator[Path]:
        if not pattern:
            raise ValueError(f"Unacceptable pattern: {pattern!r}")
        wanted = pattern.rstrip("/").split("/")
        if any("**" in part and part != "**" for part in wanted):
            raise ValueError("** must appear alone in a path segment")
        return (
            self._at(name)
            for name in list(self._index.names())
            if name.startswith(self.at) and name != self.at and (name.endswith("/") or not pattern.endswith("/"))
            and _matches(wanted, name[len(self.at) :].rstrip("/").split("/"))
        )

    def rglob(self, pattern: str) -> Iterator[Path]:
        return self.glob(f"**/{pattern}")

    def relative_to(self, other: Path, *extra: str) -> str:
        return posixpath.relpath("/" + self.at, "/" + other.joinpath(*extra).at)

    def open(self, mode: str = "r", *args: Any, pwd: bytes | None = None, **kwargs: Any) -> Any:
        """Open the member as text, with TextIOWrapper's arguments, or as bytes."""
        if self.is_dir():
            raise IsADirectoryError(self)
        if mode[0] == "r" and not self.exists():
            raise FileNotFoundError(self)
        if "b" in mode and (args or kwargs):
            raise ValueError("encoding args invalid for binary operation")
        member = self.root.open(self.at, mode[0], pwd=pwd)
        return member if "b" in mode else io.TextIOWrapper(member, *args, **kwargs)

    def read_text(self, *args: Any, **kwargs: Any) -> str:
        with self.open("r", *args, **kwargs) as file:
            return file.read()

    def read_bytes(self) -> bytes:
        with self.open("rb") as file:
            return file.read()
