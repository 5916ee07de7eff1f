"""Copy, move and remove files and trees."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

_CHUNK_SIZE = 256 * 1024


class Error(OSError):
    """A copy or move that cannot be done."""


class SameFileError(Error):
    """The source and the destination are one file."""


def copyfileobj(fsrc: Any, fdst: Any, length: int = 0) -> None:
    while chunk := fsrc.read(length or _CHUNK_SIZE):
        fdst.write(chunk)


def copyfile(src: Any, dst: Any) -> Any:
    if os.path.exists(dst) and os.path.samefile(src, dst):
        raise SameFileError(f"{src!r} and {dst!r} are the same file")
    with open(src, "rb") as source, open(dst, "wb") as target:
        copyfileobj(source, target)
    return dst


def copymode(src: Any, dst: Any) -> None:
    os.chmod(dst, os.stat(src).st_mode)


def copystat(src: Any, dst: Any) -> None:
    os.utime(dst, ns=(os.stat(src).st_mtime_ns,) * 2)
    copymode(src, dst)


def _destination(src: Any, dst: Any) -> Any:
    return os.path.join(dst, os.path.basename(os.path.normpath(src))) if os.path.isdir(dst) else dst


def copy(src: Any, dst: Any) -> Any:
    """Copy a file and its mode to a path or into a folder."""
    target = copyfile(src, _destination(src, dst))
    copymode(src, target)
    return target


def copy2(src: Any, dst: Any) -> Any:
    """Copy a file, its mode and its time to a path or into a folder."""
    target = copy(src, dst)
    copystat(src, target)
    return target


def ignore_patterns(*patterns: str) -> Callable[[str, list[str]], set[str]]:
    from fnmatch import fnmatch

    return lambda folder, names: {name for name in names if any(fnmatch(name, pattern) for pattern in patterns)}


def copytree(
    src: Any,
    dst: Any,
    *,
    ignore: Callable[[str, list[str]], Iterable[str]] | None = None,
    copy_function: Callable[[str, str], object] = copy2,
    dirs_exist_ok: bool = False,
) -> Any:
    names = os.listdir(src)
    skipped = set(ignore(os.fspath(src), names)) if ignore else set()
    os.makedirs(dst, exist_ok=dirs_exist_ok)
    for name in names:
        source, target = os.path.join(src, name), os.path.join(dst, name)
        if name in skipped:
            continue
        if os.path.isdir(source):
            copytree(source, target, ignore=ignore, copy_function=copy_function, dirs_exist_ok=dirs_exist_ok)
        else:
            copy_function(source, target)
    return dst


def rmtree(
    path: Any, ignore_errors: bool = False, *, onexc: Callable[[Any, Any, OSError], object] | None = None
) -> None:
    """Remove a tree. Links in it are removed, never followed."""

    def attempt(action: Callable[[Any], Any], target: Any) -> Any:
        try:
            return action(target)
        except OSError as failure:
            if ignore_errors:
                return None
            if onexc is None:
                raise
            onexc(action, target, failure)
            return None

    def list_real_folder(folder: Any) -> list[Any]:
        if os.path.islink(folder):
            raise OSError("Cannot call rmtree on a symbolic link")
        return list(os.scandir(folder))

    for entry in attempt(list_real_folder, path) or ():
        if entry.is_dir(follow_symlinks=False):
            rmtree(entry.path, ignore_errors, onexc=onexc)
        else:
            attempt(os.remove, entry.path)
    attempt(os.rmdir, path)


def move(src: Any, dst: Any) -> Any:
    """Move a file or tree to a path or into a folder, also from one granted folder to another."""
    target = _destination(src, dst)
    if target is not dst and os.path.exists(target):
        raise Error(f"Destination path '{target}' already exists")
    try:
        os.rename(src, target)
    except OSError as failure:
        if failure.errno != 18:  # EXDEV
            raise
        if os.path.isdir(src):
            copytree(src, target)
            rmtree(src)
        else:
            copy2(src, target)
            os.remove(src)
    return target


class _TerminalSize(tuple):
    columns = property(lambda self: self[0])
    lines = property(lambda self: self[1])


def get_terminal_size(fallback: tuple[int, int] = (80, 24)) -> _TerminalSize:
    """Return $COLUMNS and $LINES where the host passed them, else fallback."""
    settings = os.getenv("COLUMNS", ""), os.getenv("LINES", "")
    pairs = zip(settings, fallback, strict=True)
    return _TerminalSize([(text.isdecimal() and int(text)) or default for text, default in pairs])
