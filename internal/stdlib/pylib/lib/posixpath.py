"""Operations on POSIX path names."""

import _os
from _os import fspath
from genericpath import (  # type: ignore[attr-defined]
    ALLOW_MISSING, _on_text, _split_extension, _without_dots, commonprefix, exists, getatime, getctime, getmtime,
    getsize, isdevdrive, isdir, isfile, isjunction, islink, lexists, samefile, sameopenfile, samestat,
)  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = [
    "ALLOW_MISSING", "abspath", "altsep", "basename", "commonpath", "commonprefix", "curdir", "defpath", "devnull",
    "dirname", "exists", "expanduser", "expandvars", "extsep", "getatime", "getctime", "getmtime", "getsize", "isabs",
    "isdevdrive", "isdir", "isfile", "isjunction", "islink", "ismount", "join", "lexists", "normcase", "normpath",
    "pardir", "pathsep", "realpath", "relpath", "samefile", "sameopenfile", "samestat", "sep", "split", "splitdrive",
    "splitext", "splitroot", "supports_unicode_filenames",
]  # fmt: skip

sep, altsep, extsep, pathsep, curdir, pardir = "/", None, ".", ":", ".", ".."
defpath, devnull = "/bin:/usr/bin", "/dev/null"
supports_unicode_filenames = False


def isabs(s: Any) -> bool:
    return fspath(s)[:1] in ("/", b"/")


def normcase(s: Any) -> Any:
    return fspath(s)


def join(a: Any, *p: Any) -> Any:
    """Join path names; an absolute one discards those before it."""
    path = a
    for part in p:
        if not isinstance(path, str) or not isinstance(part, str):
            return _on_text(join, a, *p)
        if part.startswith("/") or not path:
            path = part
        else:
            path += part if path.endswith("/") else "/" + part
    return fspath(path)


def split(p: Any) -> tuple[Any, Any]:
    """Return the folder and the last name."""
    if not isinstance(p, str):
        return _on_text(split, p)
    folder, slash, name = p.rpartition("/")
    return folder.rstrip("/") or folder + slash, name


def basename(p: Any) -> Any:
    return split(p)[1]


def dirname(p: Any) -> Any:
    return split(p)[0]


def splitext(p: Any) -> tuple[Any, Any]:
    """Return the path without its extension, and the extension with its dot."""
    if not isinstance(p, str):
        return _on_text(splitext, p)
    return _split_extension(p, p.rpartition("/")[2])


def splitdrive(p: Any) -> tuple[Any, Any]:
    path = fspath(p)
    return path[:0], path


def splitroot(p: Any) -> tuple[Any, Any, Any]:
    """Return the drive (always empty), the root and the rest. POSIX keeps exactly two leading slashes."""
    if not isinstance(p, str):
        return _on_text(splitroot, p)
    slashes = len(p) - len(p.lstrip("/"))
    size = 1 if slashes > 2 else slashes
    return "", p[:size], p[size:]


def normpath(path: Any) -> Any:
    """Remove doubled slashes, "." and the names that ".." undoes."""
    if not isinstance(path, str):
        return _on_text(normpath, path)
    _, root, rest = splitroot(path)
    return root + "/".join(_without_dots(_names(rest), bool(root))) or "."


def _names(path: str) -> list[str]:
    return [name for name in path.split("/") if name and name != "."]


def abspath(path: Any) -> Any:
    if not isinstance(path, str):
        return _on_text(abspath, path)
    if path.startswith("/"):
        return normpath(path)
    from os import getcwd  # which tests replace

    return normpath(join(getcwd(), path))


def realpath(filename: Any, *, strict: object = False) -> Any:
    """Return the absolute path with the links in granted folders resolved."""
    if not isinstance(filename, str):
        return _on_text(lambda text: realpath(text, strict=strict), filename)
    try:
        return _os.realpath(filename or ".", strict)
    except OSError as failure:
        if strict is ALLOW_MISSING and isinstance(failure, FileNotFoundError):
            return _os.realpath(filename, False)
        if strict:
            raise
        return abspath(filename)


def relpath(path: Any, start: Any = None) -> Any:
    """Return the way from start, by default the current folder, to path."""
    if not isinstance(path, str) or not isinstance(start, (str, type(None))):
        return _on_text(relpath, *([path] if start is None else [path, start]))
    if not path:
        raise ValueError("no path specified")
    goal, origin = _names(abspath(path)), _names(abspath(start or "."))
    shared = len(commonprefix([goal, origin]))
    return "/".join([".."] * (len(origin) - shared) + goal[shared:]) or "."


def commonpath(paths: Iterable[Any]) -> Any:
    """Return the longest path that all the paths lie in."""

    def common(*texts: str) -> str:
        if not texts:
            raise ValueError("commonpath() arg is an empty sequence")
        if len({isabs(text) for text in texts}) > 1:
            raise ValueError("Can't mix absolute and relative paths")
        return "/" * isabs(texts[0]) + "/".join(commonprefix([_names(text) for text in texts]))

    return _on_text(common, *paths)


def expanduser(path: Any) -> Any:
    """Replace a leading ~ with $HOME, if the host passed one."""
    from os import environ

    if not isinstance(path, str):
        return _on_text(expanduser, path)
    if path.partition("/")[0] != "~" or "HOME" not in environ:
        return path
    return environ["HOME"].rstrip("/") + path[1:] or "/"


def expandvars(path: Any) -> Any:
    """Replace $name and ${name} with the variables that are set."""
    import re
    from os import environ

    if not isinstance(path, str):
        return _on_text(expandvars, path)
    return re.sub(r"(?a)\$(?:(\w+)|\{([^}]*)\})", lambda match: environ.get(match[1] or match[2] or "", match[0]), path)


def ismount(path: Any) -> bool:
    """Report whether path is the top of a file system, or of a granted folder."""
    if not isdir(path) or islink(path):
        return False
    resolved = realpath(path)
    try:
        return resolved == dirname(resolved) or _os.stat(resolved, True)[2] != _os.stat(dirname(resolved), True)[2]
    except PermissionError:
        return True
