"""Finding the folders of metadata that installers leave, and reading them."""

import os
import sys
from abc import ABC, abstractmethod
from pathlib import Path, PurePosixPath

from .._finders import setting
from .._specs import _imp
from ..abc import MetaPathFinder
from ._entry_points import EntryPoints, parse_entry_points, sections

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def _normalize(name: str) -> str:
    return "_".join(filter(None, name.lower().replace("-", "_").replace(".", "_").split("_")))


def _project(folder_name: str) -> str:
    """Return the normalised name in one such as "Some.Name-1.0.dist-info"."""
    return _normalize(folder_name.rpartition(".")[0].partition("-")[0])


class PackageNotFoundError(ModuleNotFoundError):
    """No distribution has that name."""

    __module__ = "importlib.metadata"

    def __str__(self) -> str:
        return f"No package metadata was found for {self.name}"

    @property
    def name(self) -> str:  # type: ignore[override]
        return self.args[0]


class FileHash:
    """The hash of an installed file."""

    def __init__(self, spec: str) -> None:
        self.mode, _, self.value = spec.partition("=")

    def __repr__(self) -> str:
        return f"<FileHash mode: {self.mode} value: {self.value}>"


class PackagePath(PurePosixPath):
    """An installed file, relative to the folder that its distribution is in."""

    hash: FileHash | None
    size: int | None
    dist: Distribution

    def locate(self) -> Any:
        return self.dist.locate_file(self)

    def read_text(self, encoding: str = "utf-8") -> str:
        return self.locate().read_text(encoding=encoding)

    def read_binary(self) -> bytes:
        return self.locate().read_bytes()


class Distribution(ABC):
    """An installed project. A subclass defines read_text and locate_file."""

    __module__ = "importlib.metadata"

    @abstractmethod
    def read_text(self, filename: str) -> str | None:
        """Return the text of a metadata file, or None if there is none."""

    @abstractmethod
    def locate_file(self, path: Any) -> Any:
        """Return where an installed file is."""

    @classmethod
    def from_name(cls, name: str) -> Distribution:
        if not name:
            raise ValueError("A distribution name is required.")
        found = list(cls.discover(name=name))
        if not found:
            raise PackageNotFoundError(name)
        return next((one for one in found if one._description()), found[0])

    @classmethod
    def discover(cls, *, context: Any = None, **kwargs: Any) -> Iterator[Distribution]:
        if context and kwargs:
            raise ValueError("cannot accept context and kwargs")
        context = context or DistributionFinder.Context(**kwargs)
        finders = [finder for finder in setting("meta_path") if hasattr(finder, "find_distributions")]
        return (found for finder in finders for found in finder.find_distributions(context))

    @staticmethod
    def at(path: Any) -> Distribution:
        return PathDistribution(Path(path))

    def _description(self) -> str:
        # An old egg-info is one file, and not a folder.
        return self.read_text("METADATA") or self.read_text("PKG-INFO") or self.read_text("") or ""

    @property
    def metadata(self) -> Any:
        from ._fields import Fields

        return Fields(self._description())

    def _field(self, name: str) -> Any:
        """Return a field of one line. Many packages ask for their version as they load, so this spares them email."""
        if type(self).metadata is Distribution.metadata:
            for line in self._description().partition("\n\n")[0].splitlines():
                if line.startswith(name + ": "):
                    return line[len(name) + 2 :].strip()
        return self.metadata.get(name)

    @property
    def name(self) -> str:
        return self._field("Name")

    @property
    def _normalized_name(self) -> str:
        return _normalize(self.name or "")

    @property
    def version(self) -> str:
        return self._field("Version")

    @property
    def entry_points(self) -> EntryPoints:
        return parse_entry_points(self.read_text("entry_points.txt") or "", self)

    @property
    def files(self) -> list[PackagePath] | None:
        """The installed files that still exist, or None if they were not recorded."""
        from csv import reader

        if text := self.read_text("RECORD"):
            rows = list(reader(text.splitlines()))
        elif text := self.read_text("SOURCES.txt"):
            rows = [[line] for line in text.splitlines()]
        else:
            return None
        found = []
        for row in filter(None, rows):
            name, digest, size, *_ = *row, "", ""
            file = PackagePath(name)
            file.hash, file.size, file.dist = FileHash(digest) if digest else None, int(size) if size else None, self
            try:
                if file.locate().exists():
                    found.append(file)
            except PermissionError:  # such as a script that was installed outside the granted folder
                pass
        return found

    @property
    def requires(self) -> list[str] | None:
        if declared := self.metadata.get_all("Requires-Dist"):
            return declared
        if (text := self.read_text("requires.txt")) is None:
            return None
        return [line + _condition(heading, line) for heading, line in sections(text)]

    @property
    def origin(self) -> Any:
        """Where it was installed from, if that was a URL or a folder."""
        import json
        from types import SimpleNamespace

        text = self.read_text("direct_url.json")
        return text and json.loads(text, object_hook=lambda fields: SimpleNamespace(**fields))


def _condition(heading: str, requirement: str) -> str:
    """Return the marker that a heading of requires.txt, "extra:marker", stands for."""
    extra, _, marker = heading.partition(":")
    if extra:
        marker = f'({marker}) and extra == "{extra}"' if marker else f'extra == "{extra}"'
    return marker and (" ; " if "@" in requirement else "; ") + marker


class PathDistribution(Distribution):
    """A distribution whose metadata is in a folder."""

    __module__ = "importlib.metadata"

    def __init__(self, path: Any) -> None:
        self._path = path

    def read_text(self, filename: str) -> str | None:
        try:
            return self._path.joinpath(filename).read_text(encoding="utf-8")
        except (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError, KeyError):
            return None

    def locate_file(self, path: Any) -> Any:
        return self._path.parent / str(path)

    @property
    def _normalized_name(self) -> str:
        name = os.path.basename(str(self._path).rstrip("/"))
        return name.endswith((".dist-info", ".egg-info")) and _project(name) or super()._normalized_name


class DistributionFinder(MetaPathFinder):
    """A finder on sys.meta_path that can also find distributions."""

    __module__ = "importlib.metadata"

    class Context:
        """What is looked for: a name, or None for all, and a path."""

        name: str | None = None

        def __init__(self, **kwargs: Any) -> None:
            vars(self).update(kwargs)

        @property
        def path(self) -> list[str]:
            return vars(self).get("path", sys.path)

    @abstractmethod
    def find_distributions(self, context: Any = None) -> Any:
        """Iterate over the distributions that match a context."""


class MetadataPathFinder(DistributionFinder):
    """Finds the distributions in the folders and zip files of a path."""

    @classmethod
    def find_distributions(cls, context: Any = None) -> Iterator[PathDistribution]:
        context = context or DistributionFinder.Context()
        wanted = context.name and _normalize(context.name)
        for entry in map(os.fspath, context.path):
            for child in _children(entry):
                name = child.name.lower()
                if name == "egg-info" and entry.endswith(".egg"):
                    name = os.path.basename(entry)
                elif not name.endswith((".dist-info", ".egg-info")):
                    continue
                if not wanted or _project(name) == wanted:
                    yield PathDistribution(child)


def _children(entry: str) -> list[Any]:
    try:
        if _imp.archive_of(entry):
            from ..resources.readers import traversable

            return list(traversable(entry).iterdir())
        return [Path(entry, name) for name in os.listdir(entry or ".") if name.lower().endswith("-info")]
    except Exception:  # an entry may be anything, such as a folder that is not granted or a file that is no archive
        return []
