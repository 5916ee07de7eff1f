"""Operations on Windows path names."""

from _os import fspath, getcwd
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
    "isdevdrive", "isdir", "isfile", "isjunction", "islink", "ismount", "isreserved", "join", "lexists", "normcase",
    "normpath", "pardir", "pathsep", "realpath", "relpath", "samefile", "sameopenfile", "samestat", "sep", "split",
    "splitdrive", "splitext", "splitroot", "supports_unicode_filenames",
]  # fmt: skip

sep, altsep, extsep, pathsep, curdir, pardir = "\\", "/", ".", ";", ".", ".."
defpath, devnull = ".;C:\\bin", "nul"
supports_unicode_filenames = True

_SLASHES = "\\/"
_DEVICES = {"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"} | {
    port + digit for port in ("COM", "LPT") for digit in "123456789¹²³"
}


def _names(text: str) -> list[str]:
    return [name for name in text.replace("/", sep).split(sep) if name and name != "."]


def normcase(s: Any) -> Any:
    """Return the path in lower case, with backslashes."""
    return s.replace("/", sep).lower() if isinstance(s, str) else _on_text(normcase, s)


def splitroot(p: Any) -> tuple[Any, Any, Any]:
    """Return the drive (a letter, a share or a device), the root and the rest."""
    if not isinstance(p, str):
        return _on_text(splitroot, p)
    plain = p.replace("/", sep)
    if plain.startswith(sep * 2):
        pieces = 6 if plain[:8].upper() == "\\\\?\\UNC\\" else 4  # counting the two empty ones in front
        size = len(sep.join(plain.split(sep, pieces)[:pieces]))
    else:
        size = 2 if plain[1:2] == ":" and plain[0] != sep else 0
    end = size + (plain[size : size + 1] == sep)
    return p[:size], p[size:end], p[end:]


def splitdrive(p: Any) -> tuple[Any, Any]:
    drive, root, rest = splitroot(p)
    return drive, root + rest


def isabs(s: Any) -> bool:
    start = normcase(fspath(s)[:3])
    return start[1:] in (":\\", b":\\") or start[:2] in ("\\\\", b"\\\\")


def join(path: Any, *paths: Any) -> Any:
    """Join path names. One with a root, or on another drive, discards the names before it."""
    if not all(isinstance(part, str) for part in (path, *paths)):
        return _on_text(join, path, *paths)
    drive, root, rest = splitroot(path)
    for part in paths:
        new_drive, new_root, new_rest = splitroot(part)
        if new_root or (new_drive and new_drive.lower() != drive.lower()):
            root, rest = new_root, new_rest
        else:
            rest += new_rest if rest[-1:] in _SLASHES else sep + new_rest
        drive = new_drive or drive
    if rest and not root and drive[-1:] not in ":\\/":  # a share cannot be followed by a name directly
        root = sep
    return drive + root + rest


def split(p: Any) -> tuple[Any, Any]:
    """Return the folder and the last name."""
    if not isinstance(p, str):
        return _on_text(split, p)
    drive, root, rest = splitroot(p)
    start = max(rest.rfind("/"), rest.rfind(sep)) + 1
    return drive + root + rest[:start].rstrip(_SLASHES), rest[start:]


def basename(p: Any) -> Any:
    return split(p)[1]


def dirname(p: Any) -> Any:
    return split(p)[0]


def splitext(p: Any) -> tuple[Any, Any]:
    """Return the path without its extension, and the extension with its dot."""
    if not isinstance(p, str):
        return _on_text(splitext, p)
    return _split_extension(p, p.replace("/", sep).rpartition(sep)[2])


def normpath(path: Any) -> Any:
    """Use backslashes, and remove doubled ones, "." and the names that ".." undoes."""
    if not isinstance(path, str):
        return _on_text(normpath, path)
    drive, root, rest = splitroot(path.replace("/", sep))
    return drive + root + sep.join(_without_dots(_names(rest), bool(root))) or "."


def abspath(path: Any) -> Any:
    if not isinstance(path, str):
        return _on_text(abspath, path)
    return normpath(path if isabs(path) else join(getcwd(), path))


def realpath(path: Any, *, strict: object = False) -> Any:
    """Return abspath(path): a script's files are never reached by Windows names."""
    return abspath(path)


def relpath(path: Any, start: Any = None) -> Any:
    """Return the way from start, by default the current folder, to path."""
    if not isinstance(path, str) or not isinstance(start, (str, type(None))):
        return _on_text(relpath, *([path] if start is None else [path, start]))
    if not path:
        raise ValueError("no path specified")
    (drive, goal), (start_drive, origin) = splitdrive(abspath(path)), splitdrive(abspath(start or "."))
    if normcase(drive) != normcase(start_drive):
        raise ValueError(f"path is on mount {drive!r}, start on mount {start_drive!r}")
    shared = len(commonprefix([_names(goal.lower()), _names(origin.lower())]))
    return sep.join([".."] * (len(_names(origin)) - shared) + _names(goal)[shared:]) or "."


def commonpath(paths: Iterable[Any]) -> Any:
    """Return the longest path that all the paths lie in, spelt as in the first."""

    def common(*texts: str) -> str:
        if not texts:
            raise ValueError("commonpath() arg is an empty iterable")
        drives, roots, rests = zip(*[splitroot(normcase(text)) for text in texts])
        if len(set(drives)) > 1:
            raise ValueError("Paths don't have the same drive")
        if len(set(roots)) > 1:
            kinds = "absolute and relative" if drives[0] else "rooted and not-rooted"
            raise ValueError(f"Can't mix {kinds} paths")
        drive, root, rest = splitroot(texts[0].replace("/", sep))
        return drive + root + sep.join(_names(rest)[: len(commonprefix([_names(rest) for rest in rests]))])

    return _on_text(common, *paths)


def ismount(path: Any) -> bool:
    """Report whether path is the root of a drive or a share."""
    drive, root, rest = splitroot(abspath(path))
    return not rest and (bool(root) or len(drive) > 2)


def isreserved(path: Any) -> bool:
    """Report whether Windows would refuse one of the names in path, or take it for a device."""
    from os import fsdecode

    return any(
        (name[-1] in ". " and name != "..")
        or any(c < " " or c in '"*:<>?|' for c in name)
        or name.partition(".")[0].rstrip(" ").upper() in _DEVICES
        for name in _names(splitroot(fsdecode(path))[2])
    )


def expanduser(path: Any) -> Any:
    """Replace a leading ~ or ~user with that user's folder, if the environment tells where it is."""
    from os import environ

    if not isinstance(path, str):
        return _on_text(expanduser, path)
    first = path.replace("/", sep).partition(sep)[0]
    home = environ.get("USERPROFILE")
    if home is None and "HOMEPATH" in environ:
        home = join(environ.get("HOMEDRIVE", ""), environ["HOMEPATH"])
    if home is None or not first.startswith("~"):
        return path
    user, me = first[1:], environ.get("USERNAME")
    if user and user != me:
        if basename(home) != me:  # homes are not named after their users here
            return path
        home = join(dirname(home), user)
    return home + path[len(first) :]


def expandvars(path: Any) -> Any:
    """Replace $name, ${name} and %name% with the variables that are set, except between single quotes."""
    import re
    from os import environ

    if not isinstance(path, str):
        return _on_text(expandvars, path)

    def value(match: re.Match[str]) -> str:
        if match[0] in ("%%", "$$"):
            return match[0][0]
        name = match[1] or match[2] or match[3]
        return environ.get(name, match[0]) if name else match[0]

    return re.sub(r"(?a)'[^']*'?|%([^%]*)%|%[^%]*|\$\$|\$\{([^}]*)\}|\$\{[^}]*|\$([-\w]+)", value, path)
