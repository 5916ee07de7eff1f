"""Loggers, which pass records through filters to handlers, which format and write them."""

import atexit
import sys

from . import _formatting, _loggers, _records
from ._formatting import _STYLES, BASIC_FORMAT, BufferingFormatter, Formatter
from ._formatting import PercentStyle as PercentStyle
from ._formatting import StrFormatStyle as StrFormatStyle
from ._formatting import StringTemplateStyle as StringTemplateStyle
from ._handlers import (
    FallbackHandler,
    FileHandler,
    Filter,
    Filterer,
    Handler,
    NullHandler,
    StreamHandler,
    getHandlerByName,
    getHandlerNames,
)
from ._loggers import Logger, LoggerAdapter, RootLogger, disable, getLogger, getLoggerClass, root, setLoggerClass
from ._records import (
    CRITICAL,
    DEBUG,
    ERROR,
    FATAL,
    INFO,
    NOTSET,
    WARN,
    WARNING,
    LogRecord,
    addLevelName,
    getLevelName,
    getLevelNamesMapping,
    getLogRecordFactory,
    makeLogRecord,
    setLogRecordFactory,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "BASIC_FORMAT", "CRITICAL", "DEBUG", "ERROR", "FATAL", "INFO", "NOTSET", "WARN", "WARNING", "BufferingFormatter",
    "FileHandler", "Filter", "Filterer", "Formatter", "Handler", "LogRecord", "Logger", "LoggerAdapter", "NullHandler",
    "RootLogger", "StreamHandler", "addLevelName", "basicConfig", "captureWarnings", "critical", "debug", "disable",
    "error", "exception", "fatal", "getHandlerByName", "getHandlerNames", "getLevelName", "getLevelNamesMapping",
    "getLogRecordFactory", "getLogger", "getLoggerClass", "info", "lastResort", "log", "makeLogRecord",
    "raiseExceptions", "setLogRecordFactory", "setLoggerClass", "shutdown", "warn", "warning",
]

# Scripts assign to these two, so the parts read them from this module each time.
raiseExceptions = True
lastResort: Handler | None = FallbackHandler(WARNING)

# What packages use of CPython's module beyond its documented interface.
_nameToLevel, _levelToName, _checkLevel = _records._levels, _records._names, _records.level_number
_defaultFormatter, _srcfile, Manager = _formatting.plain, _loggers.__file__, _loggers._Registry
_lock = _loggers.lock
logThreads = logProcesses = logMultiprocessing = logAsyncioTasks = True


class PlaceHolder:
    """What packages skip in manager.loggerDict, which here holds only loggers."""


def currentframe() -> Any:
    return sys._getframe(1)


_plain_showwarning: Any = None


def basicConfig(
    *, filename: Any = None, filemode: str = "a", format: str | None = None, datefmt: str | None = None,
    style: str = "%", level: int | str | None = None, stream: Any = None, handlers: Any = None, force: bool = False,
    encoding: str | None = None, errors: str | None = "backslashreplace", **unknown: object,
) -> None:
    while force and root.handlers:
        root.handlers.pop(0).close()
    if root.handlers:
        return
    if handlers is not None and (stream is not None or filename is not None):
        raise ValueError("'stream' or 'filename' should not be specified together with 'handlers'")
    if stream is not None and filename is not None:
        raise ValueError("'stream' and 'filename' should not be specified together")
    if unknown:
        raise ValueError(f"Unrecognised argument(s): {', '.join(unknown)}")
    formatter = Formatter(_STYLES[style][1] if format is None and style in _STYLES else format, datefmt, style)
    if handlers is None:
        handlers = [FileHandler(filename, filemode, encoding, errors=errors) if filename else StreamHandler(stream)]
    for handler in handlers:
        if handler.formatter is None:
            handler.setFormatter(formatter)
        root.addHandler(handler)
    if level is not None:
        root.setLevel(level)


def _on_root(method: str) -> Any:
    def call(*args: Any, **options: Any) -> None:
        with _lock:
            if not root.handlers:
                basicConfig()
        getattr(root, method)(*args, **options)

    call.__name__ = call.__qualname__ = method
    return call


debug, info, warning, warn, error, exception, critical, fatal, log = map(
    _on_root, "debug info warning warn error exception critical fatal log".split()
)


@atexit.register
def shutdown() -> None:
    for logger in (root, *root.manager.loggerDict.values()):
        for handler in reversed(logger.handlers):
            try:
                if getattr(handler, "flushOnClose", True):
                    handler.flush()
                handler.close()
            except (OSError, ValueError):  # the stream was closed first
                pass
    atexit._unflushed.clear()  # type: ignore[attr-defined]


def _log_warning(message: Any, category: Any, filename: str, lineno: int, file: Any = None, line: Any = None) -> None:
    if file is not None:
        _plain_showwarning(message, category, filename, lineno, file, line)
        return
    logger = getLogger("py.warnings")
    if not logger.handlers:
        logger.addHandler(NullHandler())
    logger.warning(sys.modules["warnings"].formatwarning(message, category, filename, lineno, line))


def captureWarnings(capture: bool) -> None:
    global _plain_showwarning
    import warnings

    if capture and _plain_showwarning is None:
        _plain_showwarning, warnings.showwarning = warnings.showwarning, _log_warning
    elif not capture and _plain_showwarning is not None:
        warnings.showwarning, _plain_showwarning = _plain_showwarning, None
