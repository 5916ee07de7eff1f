"""The base classes of finders and loaders."""

from abc import ABC, abstractmethod

from . import _loaders, machinery
from ._specs import _imp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "ExecutionLoader", "FileLoader", "InspectLoader", "Loader", "MetaPathFinder", "PathEntryFinder", "ResourceLoader",
    "SourceLoader",
]


class MetaPathFinder(ABC):
    """A finder on sys.meta_path. A subclass defines find_spec(fullname, path, target=None)."""

    def invalidate_caches(self) -> None:  # noqa: B027
        """Forget what is cached, if anything is."""


class PathEntryFinder(ABC):
    """A finder for one entry of a path. A subclass defines find_spec(fullname, target=None)."""

    def invalidate_caches(self) -> None:  # noqa: B027
        """Forget what is cached, if anything is."""


class Loader(ABC):
    """A loader. A subclass defines exec_module(module)."""

    def create_module(self, spec: Any) -> Any:  # noqa: B027
        """Return the module to run, or None for an ordinary one."""

    def load_module(self, fullname: str) -> Any:
        if not hasattr(self, "exec_module"):
            raise ImportError
        return _loaders.load_module(self, fullname)


class ResourceLoader(Loader):
    """A loader that can read files."""

    @abstractmethod
    def get_data(self, path: str) -> bytes:
        raise OSError


class InspectLoader(Loader):
    """A loader that can give a module's source and code."""

    @abstractmethod
    def get_source(self, fullname: str) -> str | None:
        raise ImportError

    def is_package(self, fullname: str) -> bool:
        raise ImportError

    def get_code(self, fullname: str) -> Any:
        source = self.get_source(fullname)
        return None if source is None else self.source_to_code(source)

    @staticmethod
    def source_to_code(data: Any, path: Any = "<string>") -> Any:
        return compile(data, path, "exec", dont_inherit=True)

    def exec_module(self, module: Any) -> None:
        _imp.run(self, module)


class ExecutionLoader(InspectLoader):
    """A loader that also knows a module's file, so that it can be run as a script."""

    @abstractmethod
    def get_filename(self, fullname: str) -> str:
        raise ImportError

    def get_code(self, fullname: str) -> Any:
        if (source := self.get_source(fullname)) is None:
            return None
        try:
            path = self.get_filename(fullname)
        except ImportError:
            return self.source_to_code(source)
        return self.source_to_code(source, path)


class FileLoader(_loaders.FileLoader, ResourceLoader, ExecutionLoader):
    """A loader of one module from one file."""


class SourceLoader(_loaders.SourceLoader, ResourceLoader, ExecutionLoader):  # type: ignore[misc]
    """A loader of source. A subclass defines get_filename and get_data."""

    def path_mtime(self, path: str) -> int:
        return int(self.path_stats(path)["mtime"])


for _base, _names in {
    MetaPathFinder: "BuiltinImporter FrozenImporter PathFinder WindowsRegistryFinder",
    PathEntryFinder: "FileFinder",
    InspectLoader: "BuiltinImporter FrozenImporter NamespaceLoader",
    ExecutionLoader: "ExtensionFileLoader",
    FileLoader: "SourceFileLoader SourcelessFileLoader",
    SourceLoader: "SourceFileLoader",
}.items():
    for _name in _names.split():
        _base.register(getattr(machinery, _name))
