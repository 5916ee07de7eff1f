"""Paths as objects. They follow POSIX rules on every host."""

import os

from ._pure import PurePath, PurePosixPath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self

__all__ = ["Path", "PosixPath", "PurePath", "PurePosixPath", "UnsupportedOperation"]


class UnsupportedOperation(NotImplementedError):
    """The path does not offer what was asked."""


class Path(PurePath):
    """A path that can reach the files in the granted folders."""

    __slots__ = ()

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

    def expanduser(self) -> Self:
        expanded = os.path.expanduser(self)
        if expanded.startswith("~"):
            raise RuntimeError("Could not determine home directory.")
        return self.with_segments(expanded)

    def absolute(self) -> Self:
        return self.with_segments(os.getcwd(), self)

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
        return os.path.isdir(self) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isfile(self) and (follow_symlinks or not self.is_symlink())

    def is_symlink(self) -> bool:
        return os.path.islink(self)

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
        if exist_ok and self.exists():
            os.utime(self)
        else:
            self.open("xb").close()
            if mode != 0o666:
                self.chmod(self.stat().st_mode & mode)

    def chmod(self, mode: int) -> None:
        os.chmod(self, mode)

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        if parents:
            os.makedirs(self, mode, exist_ok)
        elif not (exist_ok and self.is_dir()):
            os.mkdir(self, mode)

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

    def copy(self, target: Any) -> Self:
        """Copy this file or tree to target."""
        import shutil

        (shutil.copytree if self.is_dir() else shutil.copyfile)(self, target)
        return self.with_segments(target)

    def copy_into(self, target_dir: Any) -> Self:
        return self.copy(self.with_segments(target_dir, self.name))

    def move(self, target: Any) -> Self:
        return self.rename(target)

    def move_into(self, target_dir: Any) -> Self:
        return self.move(self.with_segments(target_dir, self.name))


class PosixPath(Path, PurePosixPath):
    __slots__ = ()
