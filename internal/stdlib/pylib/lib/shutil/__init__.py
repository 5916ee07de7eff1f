"""Copy, move and remove files and trees."""

import os
import sys

import _lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

_PARTS = {
    "shutil._archives": (
        "get_archive_formats get_unpack_formats make_archive register_archive_format register_unpack_format "
        "unpack_archive unregister_archive_format unregister_unpack_format"
    ),
    "shutil._usage": "disk_usage",
}
__getattr__, __dir__ = _lazy.parts(globals(), _PARTS)

__all__ = [
    "Error", "SameFileError", "SpecialFileError", "copy", "copy2", "copyfile", "copyfileobj", "copymode", "copystat",
    "copytree", "get_terminal_size", "ignore_patterns", "move", "rmtree", "which",
]  # fmt: skip
__all__ += " ".join(_PARTS.values()).split()

COPY_BUFSIZE = 256 * 1024
_CROSS_DEVICE = 18


class Error(OSError):
    """A copy or move that cannot be done."""


class SameFileError(Error):
    """The source and the destination are one file."""


class SpecialFileError(OSError):
    """The file is of a kind that cannot be copied."""


class ReadError(OSError):
    """An archive cannot be read."""


class RegistryError(Exception):
    """An archive format cannot be registered."""


def copyfileobj(fsrc: Any, fdst: Any, length: int = 0) -> None:
    while chunk := fsrc.read(length or COPY_BUFSIZE):
        fdst.write(chunk)


def _status(path: Any) -> os.stat_result | None:
    try:
        return os.stat(path)
    except OSError:
        return None


def _is_folder(path: Any) -> bool:
    """Be isdir, but leave a refusal to the operation that follows, which knows what it needs."""
    status = _status(path)
    return status is not None and status.st_mode >> 12 == 0o4


def _same_file(a: Any, b: Any) -> bool:
    first, second = _status(a), _status(b)
    return first is not None and second is not None and os.path.samestat(first, second)


def copyfile(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    """Copy the contents of a file."""
    if _same_file(src, dst):
        raise SameFileError(f"{src!r} and {dst!r} are the same file")
    for path in src, dst:
        if (status := _status(path)) and status.st_mode >> 12 == 0o1:
            raise SpecialFileError(f"`{os.fspath(path)}` is a named pipe")
    if not follow_symlinks and os.path.islink(src):
        os.symlink(os.readlink(src), dst)
        return dst
    with open(src, "rb") as source, open(dst, "wb") as target:
        copyfileobj(source, target)
    return dst


def _links_stay(src: Any, dst: Any, follow_symlinks: bool) -> bool:
    """Report whether it is the links themselves that are meant. They have no mode or times that can be set."""
    return not follow_symlinks and os.path.islink(src) and os.path.islink(dst)


def copymode(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    if not _links_stay(src, dst, follow_symlinks):
        os.chmod(dst, os.stat(src).st_mode & 0o7777)


def copystat(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    if not _links_stay(src, dst, follow_symlinks):
        status = os.stat(src)
        os.utime(dst, ns=(status.st_atime_ns, status.st_mtime_ns))
        os.chmod(dst, status.st_mode & 0o7777)


def _destination(src: Any, dst: Any) -> Any:
    return os.path.join(dst, os.path.basename(os.path.normpath(src))) if _is_folder(dst) else dst


def copy(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    """Copy a file and its mode to a path or into a folder."""
    target = copyfile(src, _destination(src, dst), follow_symlinks=follow_symlinks)
    copymode(src, target, follow_symlinks=follow_symlinks)
    return target


def copy2(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    """Copy a file, its mode and its times to a path or into a folder."""
    target = copyfile(src, _destination(src, dst), follow_symlinks=follow_symlinks)
    copystat(src, target, follow_symlinks=follow_symlinks)
    return target


def ignore_patterns(*patterns: str) -> Callable[[str, list[str]], set[str]]:
    from fnmatch import fnmatch

    return lambda folder, names: {name for name in names if any(fnmatch(name, pattern) for pattern in patterns)}


def copytree(
    src: Any, dst: Any, symlinks: bool = False, ignore: Callable[[str, list[str]], Iterable[str]] | None = None,
    copy_function: Callable[[str, str], object] = copy2, ignore_dangling_symlinks: bool = False,
    dirs_exist_ok: bool = False,
) -> Any:  # fmt: skip
    """Copy a tree. Whatever cannot be copied is listed in one Error at the end."""
    failures = []

    def attempt(action: Callable[[Any, Any], object], source: Any, target: Any) -> None:
        try:
            action(source, target)
        except OSError as failure:
            failures.append((source, target, str(failure)))

    def copy_folder(source: Any, target: Any) -> None:
        entries = list(os.scandir(source))
        skipped = set(ignore(os.fspath(source), [entry.name for entry in entries])) if ignore else set()
        os.makedirs(target, exist_ok=dirs_exist_ok)
        for entry in entries:
            if entry.name in skipped:
                continue
            inner = os.path.join(target, entry.name)
            if entry.is_symlink() and symlinks:
                attempt(lambda link, new: os.symlink(os.readlink(link), new), entry.path, inner)
            elif not (ignore_dangling_symlinks and _status(entry) is None):
                attempt(copy_folder if entry.is_dir() else copy_function, entry.path, inner)
        attempt(copystat, source, target)

    copy_folder(src, dst)
    if failures:
        raise Error(failures)
    return dst


def rmtree(
    path: Any, ignore_errors: bool = False, onerror: Callable[[Any, Any, Any], object] | None = None, *,
    onexc: Callable[[Any, Any, OSError], object] | None = None, dir_fd: int | None = None,
) -> None:  # fmt: skip
    """Remove a tree. Links in it are removed, never followed."""
    if dir_fd is not None:
        raise NotImplementedError("dir_fd unavailable on this platform")

    def attempt(action: Callable[[Any], Any], target: Any, blame: Any = None) -> Any:
        """Return what action does, or False if it fails and that is to be passed over."""
        try:
            return action(target)
        except OSError as failure:
            if ignore_errors:
                pass
            elif onexc is not None:
                onexc(blame or action, target, failure)
            elif onerror is not None:
                onerror(blame or action, target, sys.exc_info())
            else:
                raise
            return False

    def refuse_link(top: Any) -> None:
        if os.path.islink(top):
            raise OSError("Cannot call rmtree on a symbolic link")

    if attempt(os.lstat, path) is False or attempt(refuse_link, path, os.path.islink) is False:
        return
    stack = [(path, attempt(os.scandir, path) or ())]
    while stack:
        folder, entries = stack[-1]
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                stack.append((entry.path, attempt(os.scandir, entry.path) or ()))
                break
            attempt(os.unlink, entry.path)
        else:
            stack.pop()
            attempt(os.rmdir, folder)


rmtree.avoids_symlink_attacks = False  # type: ignore[attr-defined]


def move(src: Any, dst: Any, copy_function: Callable[[str, str], object] = copy2) -> Any:
    """Move a file or tree to a path or into a folder, also from one granted folder to another."""
    target = dst if _same_file(src, dst) and not os.path.islink(src) else _destination(src, dst)
    if target is not dst and _status(target):
        raise Error(f"Destination path '{target}' already exists")
    try:
        os.rename(src, target)
        return target
    except OSError as failure:
        inside = os.fsdecode(os.path.realpath(target)).startswith(os.fsdecode(os.path.realpath(src)) + "/")
        if inside and _is_folder(src) and not os.path.islink(src):
            raise Error(f"Cannot move a directory '{src}' into itself '{dst}'.") from None
        if failure.errno != _CROSS_DEVICE:
            raise
    if os.path.islink(src):
        os.symlink(os.readlink(src), target)
    elif os.path.isdir(src):
        copytree(src, target, symlinks=True, copy_function=copy_function)
        rmtree(src)
        return target
    else:
        copy_function(src, target)
    os.remove(src)
    return target


def which(cmd: Any, mode: int = os.F_OK | os.X_OK, path: Any = None) -> Any:
    """Return the path of a program in the granted folders of path, by default $PATH, or None."""
    cmd = os.fspath(cmd)
    if os.path.dirname(cmd):
        candidates = [cmd]
    else:
        search = os.fsdecode(os.environ.get("PATH", os.defpath) if path is None else path)
        spell = os.fsencode if isinstance(cmd, bytes) else os.fsdecode
        candidates = [os.path.join(spell(folder), cmd) for folder in search.split(os.pathsep) if search]
    return next((file for file in candidates if os.access(file, mode) and not _is_folder(file)), None)


def get_terminal_size(fallback: tuple[int, int] = (80, 24)) -> os.terminal_size:
    """Return $COLUMNS and $LINES where they are set, else the size of the terminal, else fallback."""
    try:
        measured: tuple[int, int] = os.get_terminal_size()
    except OSError:
        measured = 0, 0
    choices = zip((os.getenv("COLUMNS", ""), os.getenv("LINES", "")), measured, fallback)
    return os.terminal_size([(text.isdecimal() and int(text)) or size or default for text, size, default in choices])
