"""Operations on POSIX path names."""

import _os
from _os import fspath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

sep, altsep, extsep, pathsep, curdir, pardir = "/", None, ".", ":", ".", ".."
devnull = "/dev/null"
supports_unicode_filenames = False
_MAX_LINKS = 40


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
    if "." not in basename(p).lstrip("."):
        return p, ""
    dot = p.rindex(".")
    return p[:dot], p[dot:]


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
    names: list[str] = []
    for name in _names(rest):
        if name == ".." and names and names[-1] != "..":
            names.pop()
        elif name != ".." or not root:
            names.append(name)
    return root + "/".join(names) or "."


def _names(path: str) -> list[str]:
    return [name for name in path.split("/") if name and name != "."]


def abspath(path: Any) -> Any:
    if not isinstance(path, str):
        return _on_text(abspath, path)
    return normpath(join(_os.getcwd(), path))


def realpath(filename: Any, *, strict: bool = False) -> Any:
    """Return the absolute path with the links in granted folders resolved."""
    if not isinstance(filename, str):
        return _on_text(lambda text: realpath(text, strict=strict), filename)
    if strict:
        _os.stat(filename, True)
    resolved = "/"
    pending = _names(join(_os.getcwd(), filename))[::-1]
    links = 0
    while pending:
        path = normpath(join(resolved, pending.pop()))
        if links < _MAX_LINKS and islink(path):
            links += 1
            target = _os.readlink(path)
            pending += _names(target)[::-1]
            path = "/" if isabs(target) else resolved
        resolved = path
    return resolved


def relpath(path: Any, start: Any = None) -> Any:
    """Return the way from start, by default the current folder, to path."""
    if not isinstance(path, str) or not isinstance(start, (str, type(None))):
        return _on_text(relpath, *([path] if start is None else [path, start]))
    if not path:
        raise ValueError("no path specified")
    goal, origin = _names(abspath(path)), _names(abspath(start or "."))
    shared = len(commonprefix([goal, origin]))
    return "/".join([".."] * (len(origin) - shared) + goal[shared:]) or "."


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


def _kind(path: Any, follow_links: bool) -> int:
    """Return the file type bits of path's mode, or -1 if the script cannot see it."""
    try:
        return _os.stat(path, follow_links)[0] >> 12
    except OSError, ValueError:
        return -1


def exists(path: Any) -> bool:
    return _kind(path, True) >= 0


def lexists(path: Any) -> bool:
    return _kind(path, False) >= 0


def isdir(s: Any) -> bool:
    return _kind(s, True) == 0o4


def isfile(path: Any) -> bool:
    return _kind(path, True) == 0o10


def islink(path: Any) -> bool:
    return _kind(path, False) == 0o12


def isjunction(path: Any) -> bool:
    fspath(path)
    return False


def getsize(filename: Any) -> int:
    return _os.stat(filename, True)[1]


def getmtime(filename: Any) -> float:
    return _os.stat(filename, True)[2] / 1e9


getatime = getctime = getmtime


def samefile(f1: Any, f2: Any) -> bool:
    return realpath(f1, strict=True) == realpath(f2, strict=True)
