"""Lines of source files, read once."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["checkcache", "clearcache", "getline", "lazycache"]

_imp: Any = __import__("_imp")

# For each file name: (size, time of change or None, lines, full name), or (function that gives the text,).
# Packages put the source that they generate here.
cache: dict[str, Any] = {}


def getline(filename: str, lineno: int, module_globals: dict[str, Any] | None = None) -> str:
    """Return one line of a file with its line end, or "" if there is none."""
    lines = getlines(filename, module_globals)
    return lines[lineno - 1] if 1 <= lineno <= len(lines) else ""


def getlines(filename: str, module_globals: dict[str, Any] | None = None) -> list[str]:
    """Return all the lines of a file."""
    entry = cache.get(filename, ())
    return entry[2] if len(entry) > 1 else updatecache(filename, module_globals)


def clearcache() -> None:
    """Forget every file."""
    cache.clear()


def _stamp(path: str) -> tuple[int, float] | None:
    import os

    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime


def checkcache(filename: str | None = None) -> None:
    """Forget a file, or every file, that has changed."""
    for name in list(cache) if filename is None else [filename]:
        entry = cache.get(name, ())
        if len(entry) > 1 and entry[1] is not None and _stamp(entry[3]) != entry[:2]:
            del cache[name]


def _is_no_file(filename: str) -> bool:
    return not filename or filename.startswith("<") and filename.endswith(">")


def lazycache(filename: str, module_globals: dict[str, Any] | None) -> bool:
    """Arrange to ask a module's loader for its source when that is first needed. Tell whether that will be."""
    if filename in cache:
        return len(cache[filename]) == 1
    if _is_no_file(filename) or not module_globals:
        return False
    spec = module_globals.get("__spec__")
    name = getattr(spec, "name", None) or module_globals.get("__name__")
    get_source = getattr(getattr(spec, "loader", None) or module_globals.get("__loader__"), "get_source", None)
    if not (name and get_source):
        return False
    cache[filename] = (lambda: get_source(name),)
    return True


def _read(path: str) -> str | None:
    """Return the text of a file, or None if there is no such file. What is not text has no lines."""
    if not _imp.is_file(path):
        return None
    from importlib._loaders import decode_source

    try:
        return decode_source(_imp.SourceFileLoader("", path).get_data(path))
    except (OSError, ImportError, UnicodeError, SyntaxError):
        return None


def _from_loader(filename: str, module_globals: dict[str, Any] | None) -> str | None:
    try:
        return cache.pop(filename)[0]() if lazycache(filename, module_globals) else None
    except (ImportError, OSError):
        return None


def _keep(filename: str, text: str, path: str, stamp: tuple[int, float] | None) -> list[str]:
    lines = [line + "\n" for line in text.removesuffix("\n").split("\n")]
    cache[filename] = *(stamp or (len(text), None)), lines, path
    return lines


def updatecache(filename: Any, module_globals: dict[str, Any] | None = None) -> list[str]:
    """Read a file afresh: from disk, from its module's loader, from the code that is running, or along sys.path."""
    if len(cache.get(filename, ())) != 1:
        cache.pop(filename, None)
    path = filename if isinstance(filename, str) else __import__("os").fsdecode(filename)
    if _is_no_file(path):
        return []
    if (text := _read(path)) is not None:
        return _keep(filename, text, path, _stamp(path))
    if text := _from_loader(filename, module_globals) or _imp.running_source(path):
        return _keep(filename, text, path, None)
    for folder in [] if path.startswith("/") else sys.path:
        if isinstance(folder, str) and (text := _read(found := f"{folder or '.'}/{path}")) is not None:
            return _keep(filename, text, found, _stamp(found))
    return []
