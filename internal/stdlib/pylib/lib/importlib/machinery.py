"""The finders and loaders that import uses."""

from ._finders import FileFinder, FrozenImporter, PathFinder
from ._loaders import ExtensionFileLoader, NamespaceLoader, SourcelessFileLoader
from ._specs import ModuleSpec, _imp

__all__ = [
    "BYTECODE_SUFFIXES", "BuiltinImporter", "EXTENSION_SUFFIXES", "ExtensionFileLoader", "FileFinder",
    "FrozenImporter", "ModuleSpec", "NamespaceLoader", "PathFinder", "SOURCE_SUFFIXES", "SourceFileLoader",
    "SourcelessFileLoader", "AppleFrameworkLoader", "WindowsRegistryFinder", "all_suffixes",
]

BuiltinImporter = _imp.BuiltinImporter
SourceFileLoader = _imp.SourceFileLoader

SOURCE_SUFFIXES = [".py"]
BYTECODE_SUFFIXES = DEBUG_BYTECODE_SUFFIXES = OPTIMIZED_BYTECODE_SUFFIXES = [".pyc"]
EXTENSION_SUFFIXES: list[str] = []


class WindowsRegistryFinder(FrozenImporter):
    """Finds nothing: coil does not read the registry."""


class AppleFrameworkLoader(ExtensionFileLoader):
    """Stands for the loader of C extensions on iOS."""


def all_suffixes() -> list[str]:
    """Return the suffixes of the files that may hold a module."""
    return SOURCE_SUFFIXES + BYTECODE_SUFFIXES + EXTENSION_SUFFIXES
