"""What a loader provides so that its packages' data files can be read."""

from abc import ABC, abstractmethod
from os import fspath
from typing import Any, Protocol, runtime_checkable

__all__ = ["ResourceReader", "Traversable", "TraversableResources"]


class TraversalError(Exception):
    """A path leads to nothing."""


@runtime_checkable
class Traversable(Protocol):
    """The part of pathlib.Path that a file or folder of resources has."""

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def iterdir(self) -> Any: ...

    @abstractmethod
    def is_dir(self) -> bool: ...

    @abstractmethod
    def is_file(self) -> bool: ...

    @abstractmethod
    def open(self, mode: str = "r", *args: Any, **kwargs: Any) -> Any: ...

    def read_bytes(self) -> bytes:
        with self.open("rb") as file:
            return file.read()

    def read_text(self, encoding: str | None = None, errors: str | None = None) -> str:
        with self.open(encoding=encoding, errors=errors) as file:
            return file.read()

    def joinpath(self, *descendants: Any) -> Any:
        names = [name for path in descendants for name in fspath(path).split("/") if name not in ("", ".")]
        if not names:
            return self
        for child in self.iterdir():
            if child.name == names[0]:
                return child.joinpath(*names[1:])
        raise TraversalError("Target not found during traversal.", names[0], names[1:])

    def __truediv__(self, child: Any) -> Any:
        return self.joinpath(child)


class ResourceReader(ABC):
    """Reads the files that lie directly in a package."""

    @abstractmethod
    def open_resource(self, resource: str) -> Any:
        raise FileNotFoundError

    @abstractmethod
    def resource_path(self, resource: str) -> str:
        raise FileNotFoundError

    @abstractmethod
    def is_resource(self, path: str) -> bool:
        raise FileNotFoundError

    @abstractmethod
    def contents(self) -> Any:
        raise FileNotFoundError


class TraversableResources(ResourceReader):
    """A reader that needs only to give the package's folder."""

    @abstractmethod
    def files(self) -> Traversable: ...

    def open_resource(self, resource: str) -> Any:
        return self.files().joinpath(resource).open("rb")

    def resource_path(self, resource: str) -> str:
        raise FileNotFoundError(resource)

    def is_resource(self, path: str) -> bool:
        return self.files().joinpath(path).is_file()

    def contents(self) -> Any:
        return (child.name for child in self.files().iterdir())
