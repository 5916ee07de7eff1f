"""The context manager behind assertLogs and assertNoLogs."""

import logging
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True

_LoggingWatcher = namedtuple("_LoggingWatcher", "records output")


class _AssertLogsContext(logging.Handler):
    """Stands as a logger's only handler for the length of a block."""

    def __init__(self, test_case: Any, logger: Any, level: Any, no_logs: bool) -> None:
        super().__init__(level or logging.INFO)
        self.setFormatter(logging.Formatter("%(levelname)s:%(name)s:%(message)s"))
        self.test_case, self.no_logs = test_case, no_logs
        self.logger = logger if isinstance(logger, logging.Logger) else logging.getLogger(logger)
        self.watcher = _LoggingWatcher([], [])

    def emit(self, record: logging.LogRecord) -> None:
        self.watcher.records.append(record)
        self.watcher.output.append(self.format(record))

    def _configure(self, handlers: list[logging.Handler], level: int, propagate: bool) -> None:
        logger = self.logger
        self._previous = logger.handlers, logger.level, logger.propagate
        logger.handlers, logger.propagate = handlers, propagate
        logger.setLevel(level)

    def __enter__(self) -> _LoggingWatcher | None:
        self._configure([self], self.level, False)
        return None if self.no_logs else self.watcher

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._configure(*self._previous)
        if kind is None and self.no_logs and self.watcher.records:
            self.test_case.fail(f"Unexpected logs found: {self.watcher.output!r}")
        if kind is None and not self.no_logs and not self.watcher.records:
            level = logging.getLevelName(self.level)
            self.test_case.fail(f"no logs of level {level} or higher triggered on {self.logger.name}")
