"""The general way to find a module: the finders of sys.meta_path, and the hooks of sys.path_hooks."""

import sys

from ._loaders import _NamespacePath
from ._specs import ModuleSpec, _imp, fspath, spec_from_file_location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

LIBRARY = __file__.partition("/")[0]
_SOURCE_ONLY = [(".py", _imp.SourceFileLoader)]


def setting(name: str) -> Any:
    """Return sys.meta_path or one of its kin, without the use of it that ends the quick way of importing."""
    return vars(sys).get(name, globals()[name])


def find_spec(name: str, path: Any, target: Any = None) -> Any:
    """Return the spec from the first finder that has one."""
    finders = setting("meta_path")
    if finders is None:
        raise ImportError("sys.meta_path is None, Python is likely shutting down")
    reloading = name in sys.modules
    for finder in list(finders):
        if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)) is not None:
            # A finder may have imported the module as it looked.
            return spec if reloading else getattr(sys.modules.get(name), "__spec__", None) or spec
    return None


class FrozenImporter:
    """The finder of modules that are frozen into CPython. coil has none."""

    __module__ = "importlib.machinery"

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> None:
        return None


class FileFinder:
    """Finds the modules in one folder. Each of loader_details is a loader class and its suffixes."""

    __module__ = "importlib.machinery"

    def __init__(self, path: str, *loader_details: tuple[Any, list[str]]) -> None:
        self.path = _imp.absolute(fspath(path))
        self._loaders = [(suffix, loader) for loader, suffixes in loader_details for suffix in suffixes]

    def __repr__(self) -> str:
        return f"FileFinder({self.path!r})"

    def invalidate_caches(self) -> None:
        """Do nothing: it looks in the folder each time."""

    def _search(self, name: str) -> tuple[Any, str, str]:
        """Return the loader class, the file, and the package's folder. The last two may be empty."""
        if self._loaders == _SOURCE_ONLY:
            return _imp.SourceFileLoader, *_imp.find_in(self.path, name)
        base = f"{self.path.rstrip('/')}/{name}"
        for stem, folder in (f"{base}/__init__", base), (base, ""):
            for suffix, loader in self._loaders:
                if _imp.is_file(stem + suffix):
                    return loader, stem + suffix, folder
        return None, "", base if _imp.is_folder(base) else ""

    def find_spec(self, fullname: str, target: Any = None) -> Any:
        loader, file, folder = self._search(fullname.rpartition(".")[2])
        locations = [folder] if folder else None
        if file:
            loader = loader(fullname, file)
            return spec_from_file_location(fullname, file, loader=loader, submodule_search_locations=locations)
        return _portions(fullname, locations) if locations else None

    @classmethod
    def path_hook(cls, *loader_details: tuple[Any, list[str]]) -> Callable[[str], FileFinder]:
        """Return a hook that makes a finder of this class for any folder."""

        def path_hook_for_FileFinder(path: str) -> FileFinder:
            if not _imp.is_folder(fspath(path)):
                raise ImportError("only directories are supported", path=path)
            return cls(path, *loader_details)

        return path_hook_for_FileFinder


def _portions(name: str, folders: Any) -> Any:
    spec = ModuleSpec(name, None)
    spec.submodule_search_locations = folders
    return spec


def _path_hook_for_zipimporter(path: str) -> Any:
    if not _imp.archive_of(fspath(path)):  # so zipfile is loaded only where there is an archive
        raise ImportError("not a Zip file", path=path)
    from zipimport import zipimporter

    return zipimporter(path)


def finder_for(entry: str) -> Any:
    """Return the finder for one entry of a search path, or None."""
    cache = setting("path_importer_cache")
    if entry == "":
        entry = _imp.absolute("")
    if entry not in cache:
        for hook in setting("path_hooks"):
            try:
                cache[entry] = hook(entry)
                break
            except ImportError:
                pass
        else:
            cache[entry] = None
    return cache[entry]


def _search_path(name: str, path: Iterable[Any], target: Any = None) -> Any:
    """Return the first real spec along a path, or else one that lists the parts of a namespace package."""
    folders = []
    for entry in path:
        if isinstance(entry, str) and (finder := finder_for(entry)) is not None:
            spec = finder.find_spec(name, target)
            if spec is None:
                continue
            if spec.loader is not None:
                return spec
            if spec.submodule_search_locations is None:
                raise ImportError("spec missing loader")
            folders += spec.submodule_search_locations
    return _portions(name, folders)


class PathFinder:
    """Finds modules along sys.path, or along a package's __path__."""

    __module__ = "importlib.machinery"

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> Any:
        if path is None:
            path = sys.path if LIBRARY in sys.path else [*sys.path, LIBRARY]
        spec = _search_path(fullname, path, target)
        if spec.loader is not None:
            return spec
        folders = spec.submodule_search_locations
        return _portions(fullname, _NamespacePath(fullname, folders, _search_path)) if folders else None

    @staticmethod
    def invalidate_caches() -> None:
        cache = setting("path_importer_cache")
        for entry, finder in list(cache.items()):
            if finder is None or entry != LIBRARY and entry != _imp.absolute(entry):
                del cache[entry]
            elif hasattr(finder, "invalidate_caches"):
                finder.invalidate_caches()
        _NamespacePath._generation += 1

    @staticmethod
    def find_distributions(*args: Any, **kwargs: Any) -> Any:
        """Find the installed distributions, for importlib.metadata."""
        from .metadata import MetadataPathFinder

        return MetadataPathFinder.find_distributions(*args, **kwargs)


meta_path = [_imp.BuiltinImporter, FrozenImporter, PathFinder]
path_hooks = [_path_hook_for_zipimporter, FileFinder.path_hook((_imp.SourceFileLoader, [".py"]))]
path_importer_cache: dict[str, Any] = {}
