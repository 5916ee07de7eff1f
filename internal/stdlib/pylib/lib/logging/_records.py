"""Levels, and the records of events."""

import sys
from time import time_ns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
WARN, FATAL = WARNING, CRITICAL

_levels = dict(CRITICAL=50, FATAL=50, ERROR=40, WARN=30, WARNING=30, INFO=20, DEBUG=10, NOTSET=0)
_names = {level: name for name, level in _levels.items() if name not in ("FATAL", "WARN")}
_started = time_ns()
_PLAIN = frozenset((str, int, float))


def _is_mapping(value: object) -> bool:
    return hasattr(value, "keys") and hasattr(value, "__getitem__")


def addLevelName(level: int, levelName: str) -> None:
    _levels[levelName] = level
    _names[level] = levelName


def getLevelName(level: Any) -> Any:
    return _names[level] if level in _names else _levels.get(level, f"Level {level}")


def getLevelNamesMapping() -> dict[str, int]:
    return dict(_levels)


def level_number(level: int | str) -> int:
    if isinstance(level, int):
        return level
    if not isinstance(level, str):
        raise TypeError(f"Level not an integer or a valid string: {level!r}")
    if level not in _levels:
        raise ValueError(f"Unknown level: {level!r}")
    return _levels[level]


_recent: tuple[object, tuple[str, str]] = "", ("", "")  # the last path, and its _file_names


def _file_names(path: object) -> tuple[str, str]:
    """Return the file's name, with and without its extension."""
    global _recent
    name = str(path).rpartition("/")[2]
    names = name, name.rpartition(".")[0] or name
    if type(path) is str:
        _recent = path, names
    return names


class LogRecord:
    __module__ = "logging"

    def __init__(
        self, name: Any, level: Any, pathname: str, lineno: int, msg: object, args: Any, exc_info: Any,
        func: str | None = None, sinfo: str | None = None,
    ) -> None:
        if args and len(args) == 1 and type(args[0]) not in _PLAIN and _is_mapping(args[0]) and args[0]:
            args = args[0]  # a mapping, for %(name)s
        self.name, self.msg, self.args = name, msg, args
        self.levelname, self.levelno = _names[level] if level in _names else getLevelName(level), level
        self.pathname = pathname
        self.filename, self.module = recent[1] if pathname is (recent := _recent)[0] else _file_names(pathname)
        self.exc_info = exc_info
        self.exc_text: str | None = None
        self.stack_info, self.lineno, self.funcName = sinfo, lineno, func
        now = time_ns()
        self.created = now / 1e9
        self.msecs = float(now // 1_000_000 % 1000)
        self.relativeCreated = (now - _started) / 1e6
        self.thread, self.threadName, self.processName, self.process = 1, "MainThread", "MainProcess", 1
        if (threading := sys.modules.get("threading")) is not None:
            self.thread, self.threadName = threading.get_ident(), threading.current_thread().name
        running = sys.modules.get("asyncio._running")
        self.taskName = running.now.task.get_name() if running and running.now.task is not None else None

    def __repr__(self) -> str:
        return f'<LogRecord: {self.name}, {self.levelno}, {self.pathname}, {self.lineno}, "{self.msg}">'

    def getMessage(self) -> str:
        return str(self.msg) % self.args if self.args else str(self.msg)


_factory: Callable[..., LogRecord] = LogRecord


def getLogRecordFactory() -> Callable[..., LogRecord]:
    return _factory


def setLogRecordFactory(factory: Callable[..., LogRecord]) -> None:
    global _factory
    _factory = factory


def makeLogRecord(dict: Mapping[str, Any]) -> LogRecord:
    record = _factory(None, None, "", 0, "", (), None, None)
    vars(record).update(dict)
    return record
