"""Filters, and the handlers that write to streams and files."""

import sys
from _thread import RLock
from atexit import _unflushed  # type: ignore[attr-defined]

from _lazy import class_getitem

from ._formatting import plain
from ._records import NOTSET, getLevelName, level_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._records import LogRecord

_named: dict[str, Handler] = {}


def getHandlerByName(name: str) -> Handler | None:
    return _named.get(name)


def getHandlerNames() -> frozenset[str]:
    return frozenset(_named)


class Filter:
    __module__ = "logging"

    def __init__(self, name: str = "") -> None:
        self.name = name

    def filter(self, record: LogRecord) -> Any:
        return not self.name or f"{record.name}.".startswith(f"{self.name}.")


class Filterer:
    __module__ = "logging"

    def __init__(self) -> None:
        self.filters: list[Any] = []

    def addFilter(self, filter: Any) -> None:
        if filter not in self.filters:
            self.filters.append(filter)

    def removeFilter(self, filter: Any) -> None:
        self.filters[:] = [kept for kept in self.filters if kept != filter]

    def filter(self, record: LogRecord) -> Any:
        """Return False, or the record, which a filter may have replaced."""
        for test in self.filters:
            verdict = test.filter(record) if hasattr(test, "filter") else test(record)
            if not verdict:
                return False
            if verdict is not True:
                record = revised(record, verdict)
        return record


def revised(record: LogRecord, verdict: Any) -> LogRecord:
    return verdict if hasattr(verdict, "levelno") else record


class Handler(Filterer):
    __module__ = "logging"
    lock: Any = None

    def __init__(self, level: int | str = NOTSET) -> None:
        super().__init__()
        self._name: str | None = None
        self.level = level_number(level)
        self.formatter: Any = None
        self.createLock()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._destination()}({getLevelName(self.level)})>"

    def _destination(self) -> str:
        return ""

    def get_name(self) -> str | None:
        return self._name

    def set_name(self, name: str | None) -> None:
        _named.pop(self._name or "", None)
        self._name = name
        if name:
            _named[name] = self

    name = property(get_name, set_name)

    def createLock(self) -> None:
        self.lock = RLock()

    def acquire(self) -> None:
        if self.lock is not None:
            self.lock.acquire()

    def release(self) -> None:
        if self.lock is not None:
            self.lock.release()

    def setLevel(self, level: int | str) -> None:
        self.level = level_number(level)

    def setFormatter(self, fmt: Any) -> None:
        self.formatter = fmt

    def format(self, record: LogRecord) -> str:
        return (self.formatter or plain).format(record)

    def emit(self, record: LogRecord) -> None:
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def handle(self, record: LogRecord) -> Any:
        verdict = self.filter(record)
        if verdict:
            _unflushed[id(self)] = self
            if verdict is not record:
                record = revised(record, verdict)
            if self.lock is None:
                self.emit(record)
            else:
                with self.lock:
                    self.emit(record)
        return verdict

    def flush(self) -> None:
        pass

    def _flush_for_exit(self) -> None:
        """Write what shutdown would, and stay open for the next run."""
        try:
            if getattr(self, "flushOnClose", True):
                self.flush()
        except (OSError, ValueError):  # the stream was closed first
            pass

    def close(self) -> None:
        _named.pop(self._name or "", None)

    def handleError(self, record: LogRecord) -> None:
        if not sys.modules["logging"].raiseExceptions or not sys.stderr:
            return
        import traceback

        sys.stderr.write(
            f"--- Logging error ---\n{traceback.format_exc()}Logged from file {record.filename}, line {record.lineno}\n"
        )
        try:
            sys.stderr.write(f"Message: {record.msg!r}\nArguments: {record.args}\n")
        except Exception:
            sys.stderr.write("Unable to print the message and arguments - possible formatting error.\n")


class NullHandler(Handler):
    __module__ = "logging"

    def handle(self, record: LogRecord) -> None:
        pass

    emit = handle

    def createLock(self) -> None:
        self.lock = None


class StreamHandler(Handler):
    __module__ = "logging"
    __class_getitem__ = class_getitem
    terminator = "\n"

    def __init__(self, stream: Any = None) -> None:
        super().__init__()
        self.stream = sys.stderr if stream is None else stream

    def _destination(self) -> str:
        name = str(getattr(self.stream, "name", ""))
        return name and name + " "

    def setStream(self, stream: Any) -> Any:
        if stream is self.stream:
            return None
        self.flush()
        previous, self.stream = self.stream, stream
        return previous

    def flush(self) -> None:
        if hasattr(self.stream, "flush"):
            self.stream.flush()

    def emit(self, record: LogRecord) -> None:
        try:
            self.stream.write(self.format(record) + self.terminator)
            self.flush()
        except RecursionError:
            raise
        except Exception:
            self.handleError(record)


class FallbackHandler(StreamHandler):
    """Writes to whatever sys.stderr is at the time."""

    def __init__(self, level: int) -> None:
        super().__init__()
        self.level = level

    def emit(self, record: LogRecord) -> None:
        self.stream = sys.stderr
        super().emit(record)


class FileHandler(StreamHandler):
    __module__ = "logging"

    def __init__(
        self, filename: Any, mode: str = "a", encoding: str | None = None, delay: bool = False,
        errors: str | None = None,
    ) -> None:
        import os.path

        super().__init__()
        self.baseFilename = os.path.abspath(filename)
        self.mode, self.encoding, self.delay, self.errors = mode, encoding, delay, errors
        self._was_closed = False
        self.stream = None if delay else self._open()

    def _destination(self) -> str:
        return f"{self.baseFilename} "

    def _open(self) -> Any:
        return open(self.baseFilename, self.mode, encoding=self.encoding, errors=self.errors)

    def emit(self, record: LogRecord) -> None:
        if self.stream is None:
            if self._was_closed and self.mode == "w":  # opening it again would erase the log
                return
            self.stream = self._open()
        super().emit(record)

    def close(self) -> None:
        self.acquire()
        stream, self.stream = self.stream, None
        self._was_closed = True
        self.release()
        super().close()
        if stream is not None:
            stream.close()
