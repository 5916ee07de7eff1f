"""Reading the data files that ship inside a package."""

import sys
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType

from .abc import ResourceReader, Traversable
from .readers import OldReaderFiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = [
    "Anchor", "Package", "ResourceReader", "as_file", "contents", "files", "is_resource", "open_binary", "open_text",
    "path", "read_binary", "read_text",
]

Anchor = Package = ModuleType | str
_UNSET: Any = object()


def files(anchor: Any = None, *, package: Any = None) -> Any:
    """Return the folder of a package or module, which by default is the caller's."""
    anchor = anchor or package or sys._getframe(1).f_globals["__name__"]
    module = import_module(anchor) if isinstance(anchor, str) else anchor
    spec: Any = module.__spec__
    if spec is None:
        raise TypeError(f"Cannot access resources for '{module.__name__}' as it does not appear to be importable")
    reader: Any = spec.loader.get_resource_reader(spec.name) if hasattr(spec.loader, "get_resource_reader") else None
    if hasattr(reader, "files"):
        return reader.files()
    if reader is None and spec.has_location:
        return Path(spec.origin).parent
    return OldReaderFiles(reader, spec.name)


def _copy(source: Traversable, target: Path) -> None:
    if source.is_dir():
        target.mkdir()
        for child in source.iterdir():
            _copy(child, target / child.name)
    else:
        target.write_bytes(source.read_bytes())


@contextmanager
def as_file(path: Traversable) -> Iterator[Path]:
    """Give a real path for a file or folder. One in an archive is copied out for the time being."""
    if isinstance(path, Path):
        yield path
        return
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        _copy(path, target := Path(folder, path.name))
        yield target


def _resource(anchor: Any, names: tuple[Any, ...]) -> Any:
    if anchor is None:
        raise TypeError("anchor must be module or string, got None")
    return files(anchor).joinpath(*names)


def _encoding(names: tuple[Any, ...], encoding: Any) -> Any:
    if encoding is _UNSET and len(names) > 1:
        raise TypeError("'encoding' argument required with multiple path names")
    return "utf-8" if encoding is _UNSET else encoding


def open_binary(anchor: Any, *path_names: Any) -> Any:
    """Open a resource as bytes."""
    return _resource(anchor, path_names).open("rb")


def open_text(anchor: Any, *path_names: Any, encoding: str | None = _UNSET, errors: str = "strict") -> Any:
    """Open a resource as text."""
    encoding = _encoding(path_names, encoding)
    return _resource(anchor, path_names).open("r", encoding=encoding, errors=errors)


def read_binary(anchor: Any, *path_names: Any) -> bytes:
    """Return the bytes of a resource."""
    return _resource(anchor, path_names).read_bytes()


def read_text(anchor: Any, *path_names: Any, encoding: str | None = _UNSET, errors: str = "strict") -> str:
    """Return the text of a resource."""
    with open_text(anchor, *path_names, encoding=encoding, errors=errors) as file:
        return file.read()


def path(anchor: Any, *path_names: Any) -> Any:
    """Return a context manager that gives a real path for a resource."""
    return as_file(_resource(anchor, path_names))


def is_resource(anchor: Any, *path_names: Any) -> bool:
    """Tell whether there is such a file."""
    return _resource(anchor, path_names).is_file()


def contents(anchor: Any, *path_names: Any) -> Iterator[str]:
    """Iterate over the names in a package's folder."""
    import warnings

    message = "importlib.resources.contents is deprecated. Use files(anchor).iterdir() instead."
    warnings.warn(message, DeprecationWarning, 2)
    return (child.name for child in _resource(anchor, path_names).iterdir())
