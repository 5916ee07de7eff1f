"""The operations on paths that do not depend on how a path is spelt."""

import _os
from _os import fspath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

__all__ = [
    "ALLOW_MISSING", "commonprefix", "exists", "getatime", "getctime", "getmtime", "getsize", "isdevdrive", "isdir",
    "isfile", "isjunction", "islink", "lexists", "samefile", "sameopenfile", "samestat",
]  # fmt: skip


class _AllowMissing:
    def __repr__(self) -> str:
        return "os.path.ALLOW_MISSING"

    def __reduce__(self) -> str:
        return "ALLOW_MISSING"


ALLOW_MISSING = _AllowMissing()


def _on_text(operation: Callable[..., Any], *paths: Any) -> Any:
    """Apply an operation on str paths to paths of any one kind, and return a result of that kind."""
    plain = [fspath(path) for path in paths]
    if all(isinstance(path, str) for path in plain):
        return operation(*plain)
    if not all(isinstance(path, bytes) for path in plain):
        raise TypeError("Can't mix strings and bytes in path components")
    result = operation(*[path.decode("utf-8", "surrogateescape") for path in plain])
    if isinstance(result, tuple):
        return tuple([part.encode("utf-8", "surrogateescape") for part in result])
    return result.encode("utf-8", "surrogateescape")


def _split_extension(path: str, name: str) -> tuple[str, str]:
    """Split a path, whose last name is given, at the dot of its extension."""
    if "." not in name.lstrip("."):
        return path, ""
    dot = path.rindex(".")
    return path[:dot], path[dot:]


def _without_dots(names: list[str], rooted: bool) -> list[str]:
    """Remove each ".." with the name that it undoes."""
    kept: list[str] = []
    for name in names:
        if name == ".." and kept and kept[-1] != "..":
            kept.pop()
        elif name != ".." or not rooted:
            kept.append(name)
    return kept


def _fields(path: Any) -> tuple[int, ...]:
    return _os.fstat(path) if isinstance(path, int) else _os.stat(path, True)


def _kind(path: Any, follow_links: bool) -> int:
    """Return the number of the file's type, or 0 if there is no such file."""
    if not isinstance(path, int):
        return _os.probe(path, follow_links) >> 12
    try:
        return _fields(path)[0] >> 12
    except OSError:
        return 0


def exists(path: Any) -> bool:
    return _kind(path, True) > 0


def lexists(path: Any) -> bool:
    return _kind(path, False) > 0


def isdir(s: Any) -> bool:
    return _kind(s, True) == 0o4


def isfile(path: Any) -> bool:
    return _kind(path, True) == 0o10


def islink(path: Any) -> bool:
    return _kind(path, False) == 0o12


def isjunction(path: Any) -> bool:
    fspath(path)
    return False


def isdevdrive(path: Any) -> bool:
    fspath(path)
    return False


def getsize(filename: Any) -> int:
    return _fields(filename)[6]


def _seconds(nanoseconds: int) -> float:
    whole, rest = divmod(nanoseconds, 10**9)
    return whole + rest * 1e-9


def getatime(filename: Any) -> float:
    return _seconds(_fields(filename)[7])


def getmtime(filename: Any) -> float:
    return _seconds(_fields(filename)[8])


def getctime(filename: Any) -> float:
    return _seconds(_fields(filename)[9])


def samestat(s1: Any, s2: Any) -> bool:
    return (s1.st_ino, s1.st_dev) == (s2.st_ino, s2.st_dev)


def samefile(f1: Any, f2: Any) -> bool:
    return _fields(f1)[1:3] == _fields(f2)[1:3]


def sameopenfile(fp1: int, fp2: int) -> bool:
    return _os.fstat(fp1)[1:3] == _os.fstat(fp2)[1:3]


def commonprefix(m: Sequence[Any]) -> Any:
    """Return the longest run of characters that all the paths start with."""
    if not m:
        return ""
    items = [item if isinstance(item, (list, tuple)) else fspath(item) for item in m]
    size = 0
    for column in zip(*items, strict=False):
        if column.count(column[0]) < len(column):
            break
        size += 1
    return items[0][:size]
