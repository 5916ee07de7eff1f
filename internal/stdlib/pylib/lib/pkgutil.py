"""Listing the modules of a package, and reading its data."""

import os
import sys
from collections import namedtuple
from functools import singledispatch
from importlib import import_module
from importlib._finders import FileFinder, finder_for, setting
from importlib._specs import _imp
from importlib.util import find_spec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__all__ = [
    "ModuleInfo", "extend_path", "get_data", "get_importer", "iter_importers", "iter_modules", "resolve_name",
    "walk_packages",
]

ModuleInfo = namedtuple("ModuleInfo", "module_finder name ispkg")


def get_importer(path_item: Any) -> Any:
    """Return the finder for one entry of a search path, or None."""
    return finder_for(os.fsdecode(path_item))


def iter_importers(fullname: str = "") -> Iterator[Any]:
    """Yield the finders that would be asked for a module."""
    if fullname.startswith("."):
        raise ImportError(f"Relative module name {fullname!r} not supported")
    if package := fullname.rpartition(".")[0]:
        yield from map(get_importer, getattr(import_module(package), "__path__", ()))
    else:
        yield from setting("meta_path")
        yield from map(get_importer, sys.path)


@singledispatch
def iter_importer_modules(importer: Any, prefix: str = "") -> Iterable[tuple[str, bool]]:
    """List the modules of one finder, each with whether it is a package."""
    return importer.iter_modules(prefix) if hasattr(importer, "iter_modules") else []


@iter_importer_modules.register(FileFinder)
def _modules_in_folder(importer: Any, prefix: str = "") -> Iterable[tuple[str, bool]]:
    for name in dict.fromkeys(file.removesuffix(".py") for file in _imp.list_folder(importer.path)):
        try:
            file, folder = _imp.find_in(importer.path, name)
        except ImportError:  # a link that leads out of the granted folder
            continue
        if file and name != "__init__":
            yield prefix + name, bool(folder)


def iter_modules(path: Iterable[Any] | None = None, prefix: str = "") -> Iterator[ModuleInfo]:
    """Yield the modules in a list of folders, or all that are at the top level."""
    if isinstance(path, str):
        raise ValueError("path must be None or list of paths to look for modules in")
    seen = set()
    for finder in iter_importers() if path is None else map(get_importer, path):
        for name, is_package in iter_importer_modules(finder, prefix):
            if name not in seen:
                seen.add(name)
                yield ModuleInfo(finder, name, is_package)


def walk_packages(
    path: Iterable[Any] | None = None, prefix: str = "", onerror: Callable[[str], object] | None = None
) -> Iterator[ModuleInfo]:
    """Yield the modules in a list of folders and in all the packages there, which are imported."""
    visited = set()
    for module in iter_modules(path, prefix):
        yield module
        if not module.ispkg:
            continue
        try:
            package = import_module(module.name)
        except Exception as error:
            if onerror is not None:
                onerror(module.name)
            elif not isinstance(error, ImportError):
                raise
        else:
            folders = [folder for folder in getattr(package, "__path__", None) or () if folder not in visited]
            visited.update(folders)
            yield from walk_packages(folders, module.name + ".", onerror)


def extend_path(path: Any, name: str) -> Any:
    """Return a package's __path__ with the other folders of its name, and those that NAME.pkg files list."""
    parent = name.rpartition(".")[0]
    outer = getattr(sys.modules.get(parent), "__path__", None) if parent else sys.path
    if not isinstance(path, list) or outer is None:
        return path
    path = path.copy()
    for entry in outer:
        if not isinstance(entry, str):
            continue
        finder = get_importer(entry)
        spec = finder.find_spec(name) if hasattr(finder, "find_spec") else None
        path += [folder for folder in spec and spec.submodule_search_locations or () if folder not in path]
        if _imp.is_file(listing := os.path.join(entry, name + ".pkg")):
            with open(listing) as file:
                path += [line for line in file.read().splitlines() if line and not line.startswith("#")]
    return path


def get_data(package: str, resource: str) -> bytes | None:
    """Return the bytes of a file in a package, or None if its loader cannot read files."""
    spec: Any = find_spec(package)
    if spec is None or not hasattr(spec.loader, "get_data"):
        return None
    file = getattr(import_module(package), "__file__", None)
    return file and spec.loader.get_data(os.path.join(os.path.dirname(file), *resource.split("/")))


def resolve_name(name: str) -> Any:
    """Return the object named as "package.module:object.attribute", or with dots alone."""
    module, colon, rest = name.partition(":")
    modules, attributes = module.split("."), rest.split(".") if rest else []
    if not all(part.isidentifier() for part in modules + attributes):
        raise ValueError(f"invalid format: {name!r}")
    if colon:
        found = import_module(module)
    else:
        found = import_module(modules[0])
        for count in range(2, len(modules) + 1):
            try:
                found = import_module(".".join(modules[:count]))
            except ImportError:
                attributes = modules[count - 1 :]
                break
    for attribute in attributes:
        found = getattr(found, attribute)
    return found
