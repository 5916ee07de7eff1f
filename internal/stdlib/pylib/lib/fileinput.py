"""Read the lines of several files as one stream, and perhaps rewrite the files in passing."""

import io
import os
import sys
from collections import deque
from contextlib import ExitStack, redirect_stdout

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

__all__ = [
    "FileInput", "close", "filelineno", "filename", "fileno", "hook_compressed", "hook_encoded", "input",
    "isfirstline", "isstdin", "lineno", "nextfile",
]  # fmt: skip


class FileInput:
    """The lines of some files, by default those that sys.argv names. "-" is standard input."""

    __class_getitem__ = class_getitem

    def __init__(
        self, files: Any = None, inplace: bool = False, backup: str = "", *, mode: str = "r",
        openhook: Callable[..., Any] | None = None, encoding: str | None = None, errors: str | None = None,
    ) -> None:  # fmt: skip
        if mode not in ("r", "rb"):
            raise ValueError("FileInput opening mode must be 'r' or 'rb'")
        if openhook and inplace:
            raise ValueError("FileInput cannot use an opening hook in inplace mode")
        if openhook and not callable(openhook):
            raise ValueError("FileInput openhook must be callable")
        if isinstance(files, (str, os.PathLike)):
            files = [os.fspath(files)]
        self._waiting = deque((sys.argv[1:] if files is None else files) or ["-"])
        self._inplace, self._backup, self._mode, self._hook = inplace, backup, mode, openhook
        self._coding: dict[str, Any] = {"encoding": encoding, "errors": errors} if mode == "r" else {}
        self._file: Any = None
        self._filename: Any = None
        self._undo = ExitStack()  # what leaving the current file takes
        self._isstdin = False
        self._lineno = self._filelineno = 0

    def _open(self, name: Any) -> Any:
        self._filename, self._filelineno, self._isstdin = "<stdin>" if name == "-" else name, 0, name == "-"
        if self._isstdin:
            return sys.stdin if self._mode == "r" else getattr(sys.stdin, "buffer", sys.stdin)
        if self._inplace:
            return self._open_for_rewriting(name)
        if not self._hook:
            return self._undo.enter_context(open(name, self._mode, **self._coding))
        file = self._hook(name, self._mode, **(self._coding if self._coding.get("encoding") else {}))
        self._undo.callback(file.close)
        return file

    def _open_for_rewriting(self, name: Any) -> Any:
        """Move a file aside, and send standard output to a new one in its place."""
        original = os.fspath(name) + (self._backup or ".bak")
        os.rename(name, original)
        if not self._backup:
            self._undo.callback(os.remove, original)
        file = self._undo.enter_context(open(original, self._mode, **self._coding))
        bits = os.stat(original).st_mode & 0o777
        fd = os.open(name, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, bits)
        output = self._undo.enter_context(open(fd, self._mode.replace("r", "w"), **self._coding))
        os.chmod(name, bits)
        self._undo.enter_context(redirect_stdout(output))
        return file

    def readline(self) -> Any:
        while self._file is not None or self._waiting:
            if self._file is None:
                self._file = self._open(self._waiting.popleft())
            if line := self._file.readline():
                self._lineno += 1
                self._filelineno += 1
                return line
            self.nextfile()
        return "" if self._mode == "r" else b""

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration

    def nextfile(self) -> None:
        """Leave the current file. Its unread lines are not counted."""
        self._file = None
        self._undo.close()

    def close(self) -> None:
        self._waiting.clear()
        self.nextfile()

    def __del__(self) -> None:
        if hasattr(self, "_undo"):
            self.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def filename(self) -> Any:
        return self._filename

    def lineno(self) -> int:
        return self._lineno

    def filelineno(self) -> int:
        return self._filelineno

    def fileno(self) -> int:
        try:
            return -1 if self._file is None else self._file.fileno()
        except ValueError:
            return -1

    def isfirstline(self) -> bool:
        return self._filelineno == 1

    def isstdin(self) -> bool:
        return self._isstdin


_state: FileInput | None = None


def input(
    files: Any = None, inplace: bool = False, backup: str = "", *, mode: str = "r",
    openhook: Callable[..., Any] | None = None, encoding: str | None = None, errors: str | None = None,
) -> FileInput:  # fmt: skip
    """Return a FileInput, which the module's other functions are then about."""
    global _state
    if _state is not None and _state._file is not None:
        raise RuntimeError("input() already active")
    _state = FileInput(files, inplace, backup, mode=mode, openhook=openhook, encoding=encoding, errors=errors)
    return _state


def close() -> None:
    global _state
    current, _state = _state, None
    if current is not None:
        current.close()


def _of_current(name: str) -> Callable[[], Any]:
    def ask() -> Any:
        if _state is None:
            raise RuntimeError("no active input()")
        return getattr(_state, name)()

    ask.__name__ = ask.__qualname__ = name
    return ask


nextfile, filename, fileno = map(_of_current, ("nextfile", "filename", "fileno"))
lineno, filelineno, isfirstline, isstdin = map(_of_current, ("lineno", "filelineno", "isfirstline", "isstdin"))


def hook_compressed(filename: Any, mode: str, *, encoding: str | None = None, errors: str | None = None) -> Any:
    """Open a file, through gzip or bz2 if its extension says so."""
    module = {".gz": "gzip", ".bz2": "bz2"}.get(os.path.splitext(filename)[1])
    if module is None:
        return open(filename, mode, encoding=encoding, errors=errors)
    stream = __import__(module).open(filename, "rb")
    return stream if "b" in mode else io.TextIOWrapper(stream, encoding, errors)


def hook_encoded(encoding: str, errors: str | None = None) -> Callable[[Any, str], Any]:
    return lambda filename, mode: open(filename, mode, encoding=encoding, errors=errors)
