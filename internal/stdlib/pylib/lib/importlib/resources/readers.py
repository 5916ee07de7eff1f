"""The resource readers of the standard loaders."""

from io import TextIOWrapper
from pathlib import Path
from typing import Any

from .._specs import _imp
from .abc import Traversable, TraversableResources, TraversalError


def traversable(location: str) -> Any:
    """Return a folder, which may lie in a zip file."""
    if archive := _imp.archive_of(location):
        from zipfile import Path as ZipPath

        inner = _imp.absolute(location)[len(archive) + 1 :]
        return ZipPath(archive, inner and inner + "/")
    return Path(location)


class FileReader(TraversableResources):
    """Reads the files beside a loader's module."""

    def __init__(self, loader: Any) -> None:
        self.path = Path(loader.path).parent

    def files(self) -> Any:
        return self.path

    def resource_path(self, resource: str) -> str:
        return str(self.path / resource)


class ZipReader(TraversableResources):
    """Reads the files of a package in a zip file."""

    def __init__(self, loader: Any, module: str) -> None:
        self._folder = loader.get_filename(module).rpartition("/")[0]

    def files(self) -> Any:
        return traversable(self._folder)


class MultiplexedPath(Traversable):
    """Several folders seen as one. Of two files with one name, the first is seen."""

    def __init__(self, *paths: Any) -> None:
        self._paths = [Path(path) if isinstance(path, str) else path for path in dict.fromkeys(paths)]
        if not self._paths:
            raise FileNotFoundError("MultiplexedPath must contain at least one path")
        if not all(path.is_dir() for path in self._paths):
            raise NotADirectoryError("MultiplexedPath only supports directories")

    def __repr__(self) -> str:
        return f"MultiplexedPath({', '.join(repr(str(path)) for path in self._paths)})"

    @property
    def name(self) -> str:
        return self._paths[0].name

    def iterdir(self) -> Any:
        named: dict[str, list[Any]] = {}
        for path in self._paths:
            for child in path.iterdir():
                named.setdefault(child.name, []).append(child)
        for _, same in sorted(named.items()):
            yield MultiplexedPath(*same) if len(same) > 1 and all(child.is_dir() for child in same) else same[0]

    def is_dir(self) -> bool:
        return True

    def is_file(self) -> bool:
        return False

    def open(self, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        raise FileNotFoundError(f"{self} is not a file")

    def joinpath(self, *descendants: Any) -> Any:
        try:
            return super().joinpath(*descendants)
        except TraversalError:
            return self._paths[0].joinpath(*descendants)


class NamespaceReader(TraversableResources):
    """Reads the files in all the folders of a namespace package."""

    def __init__(self, namespace_path: Any) -> None:
        self.path = MultiplexedPath(*[folder for folder in map(traversable, namespace_path) if folder.is_dir()])

    def files(self) -> Any:
        return self.path

    def resource_path(self, resource: str) -> str:
        return str(self.path / resource)


class OldReaderFiles(Traversable):
    """A package's folder, or one file in it, as a plain ResourceReader shows it. With no reader it is empty."""

    def __init__(self, reader: Any, package: str, file: str = "") -> None:
        self._reader, self._package, self._file = reader, package, file

    @property
    def name(self) -> str:
        return self._file or self._package

    def iterdir(self) -> Any:
        return map(self.joinpath, self._reader.contents() if self._reader and not self._file else ())

    def is_dir(self) -> bool:
        try:
            return not self.is_file()
        except FileNotFoundError:
            return False

    def is_file(self) -> bool:
        return bool(self._file and self._reader and self._reader.is_resource(self._file))

    def joinpath(self, *descendants: Any) -> Any:
        return OldReaderFiles(self._reader, self._package, "/".join(filter(None, [self._file, *map(str, descendants)])))

    def open(self, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        if not (self._reader and self._file):
            raise FileNotFoundError(self.name)
        stream = self._reader.open_resource(self._file)
        return stream if mode == "rb" else TextIOWrapper(stream, *args, **kwargs)
