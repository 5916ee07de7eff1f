"""Paths as objects. They follow POSIX rules on every host."""

import _os
import os

import _lazy

from ._pure import PurePath, PurePosixPath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self

__all__ = ["Path", "PosixPath", "PurePath", "PurePosixPath", "PureWindowsPath", "UnsupportedOperation", "WindowsPath"]
__getattr__, __dir__ = _lazy.parts(globals(), {"pathlib._windows": "PureWindowsPath WindowsPath"})


class UnsupportedOperation(NotImplementedError):
    """The path does not offer what was asked."""


class _PathInfo:
    """What kind of file is at a path, as it was when first asked."""

    __slots__ = ("_kinds", "_path")

    def __init__(self, path: str) -> None:
        self._path = path
        self._kinds: dict[bool, int] = {}

    def _kind(self, follow_symlinks: bool) -> int:
        if follow_symlinks not in self._kinds:
            self._kinds[follow_symlinks] = _os.probe(self._path, follow_symlinks) >> 12
        return self._kinds[follow_symlinks]

    def exists(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) > 0

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) == 0o4

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) == 0o10

    def is_symlink(self) -> bool:
        return self._kind(False) == 0o12


class Path(PurePath):
    """A path that can reach the files in the granted folders."""

    __slots__ = ("_info",)
    _info: _PathInfo

    def __new__(cls, *segments: Any, **options: Any) -> Any:
        return object.__new__(PosixPath if cls is Path else cls)

    @classmethod
    def cwd(cls) -> Self:
        return cls(os.getcwd())

    @classmethod
    def home(cls) -> Self:
        return cls("~").expanduser()

    @classmethod
    def from_uri(cls, uri: str) -> Self:
        from urllib.parse import unquote, urlsplit

        parts = urlsplit(uri)
        if parts.scheme != "file" or parts.netloc not in ("", "localhost") or not parts.path.startswith("/"):
            raise ValueError(f"URI is not an absolute local file: {uri!r}")
        return cls(unquote(parts.path, errors="surrogateescape"))

    def as_uri(self) -> str:
        return self._uri()

    @property
    def info(self) -> _PathInfo:
        if not hasattr(self, "_info"):
            self._info = _PathInfo(str(self))
        return self._info

    def expanduser(self) -> Self:
        expanded = os.path.expanduser(self)
        if expanded.startswith("~"):
            raise RuntimeError("Could not determine home directory.")
        return self.with_segments(expanded)

    def absolute(self) -> Self:
        return self if self.is_absolute() else self.with_segments(os.getcwd(), self)

    def resolve(self, strict: bool = False) -> Self:
        return self.with_segments(os.path.realpath(self, strict=strict))

    def readlink(self) -> Self:
        return self.with_segments(os.readlink(self))

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self, follow_symlinks=follow_symlinks)

    def lstat(self) -> os.stat_result:
        return os.lstat(self)

    def exists(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.exists(self) if follow_symlinks else os.path.lexists(self)

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return _os.probe(self, follow_symlinks) >> 12 == 0o4

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return _os.probe(self, follow_symlinks) >> 12 == 0o10

    def is_symlink(self) -> bool:
        return os.path.islink(self)

    def is_fifo(self) -> bool:
        return _os.probe(self, True) >> 12 == 0o1

    def is_char_device(self) -> bool:
        return _os.probe(self, True) >> 12 == 0o2

    def is_block_device(self) -> bool:
        return _os.probe(self, True) >> 12 == 0o6

    def is_socket(self) -> bool:
        return _os.probe(self, True) >> 12 == 0o14

    def is_junction(self) -> bool:
        return False

    def is_mount(self) -> bool:
        return os.path.ismount(self)

    def owner(self, *, follow_symlinks: bool = True) -> str:
        raise UnsupportedOperation(f"{type(self).__name__}.owner() is unsupported on this system")

    def group(self, *, follow_symlinks: bool = True) -> str:
        raise UnsupportedOperation(f"{type(self).__name__}.group() is unsupported on this system")

    def symlink_to(self, target: Any, target_is_directory: bool = False) -> None:
        os.symlink(target, self)

    def hardlink_to(self, target: Any) -> None:
        os.link(target, self)

    def samefile(self, other_path: Any) -> bool:
        return os.path.samefile(self, other_path)

    def open(
        self,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
    ) -> Any:
        return open(self, mode, buffering, encoding, errors, newline)

    def read_bytes(self) -> bytes:
        with self.open("rb") as file:
            return file.read()

    def read_text(self, encoding: str | None = None, errors: str | None = None, newline: str | None = None) -> str:
        with self.open("r", -1, encoding, errors, newline) as file:
            return file.read()

    def write_bytes(self, data: bytes) -> int:
        view = memoryview(data)  # a wrong type must fail before the file is emptied
        with self.open("wb") as file:
            return file.write(view)

    def write_text(
        self, data: str, encoding: str | None = None, errors: str | None = None, newline: str | None = None
    ) -> int:
        if not isinstance(data, str):
            raise TypeError(f"data must be str, not {type(data).__name__}")
        with self.open("w", -1, encoding, errors, newline) as file:
            return file.write(data)

    def iterdir(self) -> Iterator[Self]:
        return (self / name for name in os.listdir(self))

    def glob(
        self, pattern: Any, *, case_sensitive: bool | None = None, recurse_symlinks: bool = False
    ) -> Iterator[Self]:
        """Yield the paths below this one that match; ** stands for any number of folders."""
        from glob import _Search  # type: ignore[attr-defined]

        parsed = PurePath(pattern)
        if parsed.root:
            raise NotImplementedError("Non-relative patterns are unsupported")
        if not parsed.parts:
            raise ValueError(f"Unacceptable pattern: {pattern!r}")
        parts = [*parsed.parts, ""] if os.fspath(pattern).endswith("/") else list(parsed.parts)
        fold_case = case_sensitive is False
        search = _Search(str(self), recursive=True, hidden=True, follow_links=recurse_symlinks, fold_case=fold_case)
        return (self / found for found in search.expand("", parts))

    def rglob(
        self, pattern: Any, *, case_sensitive: bool | None = None, recurse_symlinks: bool = False
    ) -> Iterator[Self]:
        return self.glob(os.path.join("**", pattern), case_sensitive=case_sensitive, recurse_symlinks=recurse_symlinks)

    def walk(
        self, top_down: bool = True, on_error: Callable[[OSError], object] | None = None, follow_symlinks: bool = False
    ) -> Iterator[tuple[Self, list[str], list[str]]]:
        tree = os._walk(str(self), top_down, on_error, follow_symlinks, not follow_symlinks)  # type: ignore[attr-defined]
        return ((self.with_segments(folder), folders, files) for folder, folders, files in tree)

    def touch(self, mode: int = 0o666, exist_ok: bool = True) -> None:
        if exist_ok:
            try:
                return os.utime(self)
            except FileNotFoundError:
                pass
        os.close(os.open(self, os.O_CREAT | os.O_WRONLY | (0 if exist_ok else os.O_EXCL), mode))

    def chmod(self, mode: int, *, follow_symlinks: bool = True) -> None:
        os.chmod(self, mode, follow_symlinks=follow_symlinks)

    def lchmod(self, mode: int) -> None:
        self.chmod(mode, follow_symlinks=False)

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        if parents:
            return os.makedirs(self, mode, exist_ok)
        try:
            os.mkdir(self, mode)
        except OSError:
            if not (exist_ok and os.access(self, os.R_OK) and self.is_dir()):
                raise

    def unlink(self, missing_ok: bool = False) -> None:
        try:
            os.remove(self)
        except FileNotFoundError:
            if not missing_ok:
                raise

    def rmdir(self) -> None:
        os.rmdir(self)

    def rename(self, target: Any) -> Self:
        os.rename(self, target)
        return self.with_segments(target)

    replace = rename

    def copy(self, target: Any, *, follow_symlinks: bool = True, preserve_metadata: bool = False) -> Self:
        """Copy this file or tree to target."""
        import shutil

        copy = self.with_segments(target)
        if copy.is_relative_to(self):
            reason = "Source and target are the same path" if copy == self else "Source path is a parent of target path"
            raise OSError(22, reason, str(self), None, str(copy))
        if self.is_dir(follow_symlinks=follow_symlinks):
            children = list(self.iterdir())
            copy.mkdir()
            for child in children:
                child.copy_into(copy, follow_symlinks=follow_symlinks, preserve_metadata=preserve_metadata)
        else:
            shutil.copyfile(self, copy, follow_symlinks=follow_symlinks)
        if preserve_metadata:
            shutil.copystat(self, copy, follow_symlinks=follow_symlinks)
        return copy

    def _inside(self, folder: Any) -> Self:
        if not self.name:
            raise ValueError(f"{self!r} has an empty name")
        return self.with_segments(folder, self.name)

    def copy_into(self, target_dir: Any, **options: bool) -> Self:
        return self.copy(self._inside(target_dir), **options)

    def move(self, target: Any) -> Self:
        """Move this file or tree to target, also from one granted folder to another."""
        if os.path.lexists(target) and os.path.samestat(self.lstat(), os.lstat(target)):
            raise OSError(22, "Source and target are the same file", str(self), None, os.fspath(target))
        try:
            return self.replace(target)
        except OSError as failure:
            if failure.errno != 18:  # EXDEV
                raise
        import shutil

        moved = self.copy(target, follow_symlinks=False, preserve_metadata=True)
        (shutil.rmtree if self.is_dir(follow_symlinks=False) else os.remove)(self)
        return moved

    def move_into(self, target_dir: Any) -> Self:
        return self.move(self._inside(target_dir))


class PosixPath(Path, PurePosixPath):
    __slots__ = ()
