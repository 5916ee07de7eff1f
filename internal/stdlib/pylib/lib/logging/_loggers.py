"""The tree of loggers."""

import sys
from _thread import RLock

from _lazy import class_getitem

from ._handlers import Filterer, revised
from ._records import (
    CRITICAL,
    DEBUG,
    ERROR,
    INFO,
    NOTSET,
    WARNING,
    LogRecord,
    getLevelName,
    getLogRecordFactory,
    level_number,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from ._handlers import Handler


class _Registry:
    """The named loggers. Each one's parent is its nearest ancestor that exists."""

    def __init__(self) -> None:
        self.loggerDict: dict[str, Logger] = {}
        self.disable = NOTSET
        self.logger_class: Any = None
        self.has_complained = False
        self._descendants: dict[str, list[Logger]] = {}  # by the name of an ancestor that does not exist yet

    def create(self, name: str) -> Logger:
        logger = (self.logger_class or Logger)(name)
        ancestor = name
        while (ancestor := ancestor.rpartition(".")[0]) and ancestor not in self.loggerDict:
            self._descendants.setdefault(ancestor, []).append(logger)
        logger.parent = self.loggerDict.get(ancestor, root)
        for descendant in self._descendants.pop(name, ()):
            if descendant.parent is logger.parent:
                descendant.parent = logger
        self.loggerDict[name] = logger  # last, since getLogger looks here without the lock
        return logger


_registry = _Registry()
lock = RLock()  # for changes to the tree


def _at_level(level: int, name: str) -> Any:
    def method(self: Logger, msg: object, *args: object, **options: Any) -> None:
        if not self.isEnabledFor(level):
            return
        if options:
            self._log(level, msg, args, **options)
        else:
            self._log(level, msg, args)

    method.__name__ = name
    return method


def _caller(frame: Any, stack_info: bool, stacklevel: int) -> tuple[str, int, str, str | None]:
    """Describe a caller of frame, which is logging's own. Others of those do not count as levels."""
    while stacklevel > 0 and (outer := frame.f_back) is not None:
        frame = outer
        stacklevel -= frame.f_globals.get("__package__") != "logging"
    stack = None
    if stack_info:
        import traceback

        stack = "Stack (most recent call last):\n" + "".join(traceback.format_stack(frame)).removesuffix("\n")
    code = frame.f_code
    return code.co_filename, frame.f_lineno, code.co_name, stack


class Logger(Filterer):
    __module__ = "logging"
    manager = _registry
    root: Logger

    def __init__(self, name: str, level: int | str = NOTSET) -> None:
        super().__init__()
        self.name = name
        self.level = level_number(level)
        self.parent: Logger | None = None
        self.propagate = True
        self.handlers: list[Handler] = []
        self.disabled = False

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"

    def __reduce__(self) -> tuple[Any, ...]:
        return getLogger, (self.name,)

    def setLevel(self, level: int | str) -> None:
        self.level = level_number(level)

    def getEffectiveLevel(self) -> int:
        while not self.level and self.parent is not None:
            self = self.parent
        return self.level

    def isEnabledFor(self, level: int) -> bool:
        return level >= self.getEffectiveLevel() and level > _registry.disable and not self.disabled

    def getChild(self, suffix: str) -> Logger:
        return getLogger(suffix if self is root else f"{self.name}.{suffix}")

    def getChildren(self) -> set[Logger]:
        own = "" if self is root else self.name
        return {logger for name, logger in _registry.loggerDict.items() if name.rpartition(".")[0] == own}

    def addHandler(self, hdlr: Handler) -> None:
        if hdlr not in self.handlers:
            self.handlers.append(hdlr)

    def removeHandler(self, hdlr: Handler) -> None:
        self.handlers = [kept for kept in self.handlers if kept != hdlr]  # a new list: the old may be under a loop

    def _reachable_handlers(self) -> list[Handler]:
        found: list[Handler] = []
        logger: Logger | None = self
        while logger is not None:
            if logger.handlers:
                found = [*found, *logger.handlers]
            logger = logger.parent if logger.propagate else None
        return found

    def hasHandlers(self) -> bool:
        return bool(self._reachable_handlers())

    debug = _at_level(DEBUG, "debug")
    info = _at_level(INFO, "info")
    warning = warn = _at_level(WARNING, "warning")
    error = _at_level(ERROR, "error")
    critical = fatal = _at_level(CRITICAL, "critical")

    def exception(self, msg: object, *args: object, exc_info: Any = True, **options: Any) -> None:
        self.error(msg, *args, exc_info=exc_info, **options)

    def log(self, level: int, msg: object, *args: object, **options: Any) -> None:
        if not isinstance(level, int):
            if sys.modules["logging"].raiseExceptions:
                raise TypeError("level must be an integer")
        elif self.isEnabledFor(level):
            self._log(level, msg, args, **options)

    def findCaller(self, stack_info: bool = False, stacklevel: int = 1) -> tuple[str, int, str, str | None]:
        if stacklevel == 1 and not stack_info:  # which needs only one frame object
            depth = 1
            while (module := sys._getframemodulename(depth)) == __name__:
                depth += 1
            if type(module) is str and not module.startswith("logging"):
                frame = sys._getframe(depth)
                code = frame.f_code
                return code.co_filename, frame.f_lineno, code.co_name, None
        return _caller(sys._getframe(), stack_info, stacklevel)

    def makeRecord(
        self, name: str, level: int, fn: str, lno: int, msg: object, args: Any, exc_info: Any, func: str | None = None,
        extra: Mapping[str, object] | None = None, sinfo: str | None = None,
    ) -> LogRecord:
        record = getLogRecordFactory()(name, level, fn, lno, msg, args, exc_info, func, sinfo)
        if extra is not None:
            for key in extra:
                if key in ("message", "asctime"):
                    raise KeyError(f"Attempt to overwrite {key!r} in LogRecord")
                if type(record) is LogRecord and type(key) is str and not hasattr(record, key):
                    setattr(record, key, extra[key])  # which is quicker than asking for its __dict__
                elif key in record.__dict__:
                    raise KeyError(f"Attempt to overwrite {key!r} in LogRecord")
                else:
                    record.__dict__[key] = extra[key]
        return record

    def _log(
        self, level: int, msg: object, args: Any, exc_info: Any = None, extra: Mapping[str, object] | None = None,
        stack_info: bool = False, stacklevel: int = 1,
    ) -> None:
        if exc_info is None:
            pass
        elif isinstance(exc_info, BaseException):
            exc_info = type(exc_info), exc_info, exc_info.__traceback__
        elif exc_info and not isinstance(exc_info, tuple):
            exc_info = sys.exc_info()
        path, line, function, stack = self.findCaller(stack_info, stacklevel)
        self.handle(self.makeRecord(self.name, level, path, line, msg, args, exc_info, function, extra, stack))

    def handle(self, record: LogRecord) -> None:
        if not self.disabled and (verdict := self.filter(record)):
            self.callHandlers(record if verdict is record else revised(record, verdict))

    def callHandlers(self, record: LogRecord) -> None:
        for handler in self._reachable_handlers() or self._last_resort():
            if record.levelno >= handler.level:
                handler.handle(record)

    def _last_resort(self) -> list[Handler]:
        settings = sys.modules["logging"]
        if settings.lastResort:
            return [settings.lastResort]
        if settings.raiseExceptions and not _registry.has_complained:
            _registry.has_complained = True
            sys.stderr.write(f'No handlers could be found for logger "{self.name}"\n')
        return []


class RootLogger(Logger):
    __module__ = "logging"

    def __init__(self, level: int) -> None:
        super().__init__("root", level)


root = Logger.root = RootLogger(WARNING)


def getLogger(name: str | None = None) -> Logger:
    if not name or name == "root":
        return root
    if not isinstance(name, str):
        raise TypeError("A logger name must be a string")
    if (logger := _registry.loggerDict.get(name)) is not None:
        return logger
    with lock:
        return _registry.loggerDict.get(name) or _registry.create(name)


def getLoggerClass() -> type[Logger]:
    return _registry.logger_class or Logger


def setLoggerClass(klass: type) -> None:
    if not issubclass(klass, Logger):
        raise TypeError(f"logger not derived from logging.Logger: {klass.__name__}")
    _registry.logger_class = klass


def disable(level: int | str = CRITICAL) -> None:
    _registry.disable = level_number(level)


def _through_log(level: int) -> Any:
    return lambda self, msg, *args, **options: self.log(level, msg, *args, **options)


def _delegated(name: str) -> property:
    return property(lambda self: getattr(self.logger, name))


class LoggerAdapter:
    __module__ = "logging"
    __class_getitem__ = class_getitem

    def __init__(self, logger: Any, extra: Any = None, merge_extra: bool = False) -> None:
        self.logger, self.extra, self.merge_extra = logger, extra, merge_extra

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"

    def process(self, msg: Any, kwargs: Any) -> tuple[Any, Any]:
        given = kwargs.get("extra") if self.merge_extra else None
        kwargs["extra"] = self.extra if given is None else {**(self.extra or {}), **given}
        return msg, kwargs

    def isEnabledFor(self, level: int) -> bool:
        return self.logger.isEnabledFor(level)

    def log(self, level: int, msg: object, *args: object, **options: Any) -> None:
        if self.isEnabledFor(level):
            msg, options = self.process(msg, options)
            self.logger.log(level, msg, *args, **options)

    def exception(self, msg: object, *args: object, exc_info: Any = True, **options: Any) -> None:
        self.log(ERROR, msg, *args, exc_info=exc_info, **options)

    debug, info, warning, error, critical = map(_through_log, (DEBUG, INFO, WARNING, ERROR, CRITICAL))
    warn = warning
    name, manager, setLevel, hasHandlers, _log = map(_delegated, ("name", "manager", "setLevel", "hasHandlers", "_log"))
    getEffectiveLevel: Any = _delegated("getEffectiveLevel")
