"""Handlers that move on to another file."""

import os
import time

from ._handlers import FileHandler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DAY = 24 * 3600
_PERIODS = {
    "S": (1, "%Y-%m-%d_%H-%M-%S"), "M": (60, "%Y-%m-%d_%H-%M"), "H": (3600, "%Y-%m-%d_%H"), "D": (_DAY, "%Y-%m-%d"),
    "MIDNIGHT": (_DAY, "%Y-%m-%d"), **{f"W{day}": (7 * _DAY, "%Y-%m-%d") for day in range(7)},
}


class BaseRotatingHandler(FileHandler):
    """Calls a subclass's doRollover before each record for which its shouldRollover is true."""

    __module__ = "logging.handlers"
    namer: Any = None
    rotator: Any = None
    shouldRollover: Any
    doRollover: Any

    def rotation_filename(self, default_name: str) -> str:
        return self.namer(default_name) if self.namer else default_name

    def rotate(self, source: str, dest: str) -> None:
        if os.path.exists(source):
            (self.rotator or os.replace)(source, dest)

    def emit(self, record: Any) -> None:
        try:
            if self.shouldRollover(record):
                self.doRollover()
            super().emit(record)
        except Exception:
            self.handleError(record)


class RotatingFileHandler(BaseRotatingHandler):
    """Starts a new file at a size, and numbers the old ones."""

    __module__ = "logging.handlers"

    def __init__(
        self, filename: Any, mode: str = "a", maxBytes: int = 0, backupCount: int = 0, encoding: str | None = None,
        delay: bool = False, errors: str | None = None,
    ) -> None:
        super().__init__(filename, "a" if maxBytes > 0 else mode, encoding, delay, errors)
        self.maxBytes, self.backupCount = maxBytes, backupCount

    def shouldRollover(self, record: Any) -> bool:
        if self.stream is None:
            self.stream = self._open()
        size = self.stream.tell()
        return size > 0 and 0 < self.maxBytes <= size + len(self.format(record)) + 1

    def doRollover(self) -> None:
        if self.stream is not None:
            self.stream.close()
        backups = [self.rotation_filename(f"{self.baseFilename}.{n}") for n in range(self.backupCount, 0, -1)]
        for older, newer in zip(backups, backups[1:]):
            if os.path.exists(newer):
                os.replace(newer, older)
        if backups:
            self.rotate(self.baseFilename, backups[-1])
        self.stream = None if self.delay else self._open()


class TimedRotatingFileHandler(BaseRotatingHandler):
    """Starts a new file at intervals, and names the old one by when its interval began."""

    __module__ = "logging.handlers"

    def __init__(
        self, filename: Any, when: str = "h", interval: int = 1, backupCount: int = 0, encoding: str | None = None,
        delay: bool = False, utc: bool = False, atTime: Any = None, errors: str | None = None,
    ) -> None:
        super().__init__(filename, "a", encoding, delay, errors)
        self.when, self.backupCount, self.utc, self.atTime = when.upper(), backupCount, utc, atTime
        if self.when not in _PERIODS:
            raise ValueError(f"Invalid rollover interval specified: {self.when}")
        unit, self.suffix = _PERIODS[self.when]
        self.interval = unit * interval
        begun = os.stat(self.baseFilename).st_mtime if os.path.exists(self.baseFilename) else time.time()
        self.rolloverAt = self.computeRollover(int(begun))

    def _moment(self, seconds: int) -> Any:
        from datetime import UTC, datetime

        return datetime.fromtimestamp(seconds, UTC if self.utc else None)

    def _follows_calendar(self) -> bool:
        return self.when == "MIDNIGHT" or self.when[0] == "W"

    def computeRollover(self, currentTime: int) -> int:
        if not self._follows_calendar():
            return currentTime + self.interval
        import datetime as dt

        now = self._moment(currentTime)
        due = dt.datetime.combine(now, self.atTime or dt.time(), now.tzinfo)
        period, ends_day = 7 if self.when[0] == "W" else 1, self.atTime is None  # midnight belongs to the day before
        while due <= now or period == 7 and (due.weekday() - ends_day) % 7 != int(self.when[1]):
            due += dt.timedelta(1)
        return int((due + dt.timedelta(self.interval // _DAY - period)).timestamp())

    def shouldRollover(self, record: Any) -> bool:
        is_device = os.path.exists(self.baseFilename) and not os.path.isfile(self.baseFilename)
        return time.time() >= self.rolloverAt and not is_device

    def _backup_name(self, stamp: str) -> str:
        return self.rotation_filename(f"{self.baseFilename}.{stamp}")

    def getFilesToDelete(self) -> list[str]:
        import re

        folder = os.path.dirname(self.baseFilename)
        stamp = re.sub("%[a-zA-Z]", lambda _: r"\d+", re.escape(self.suffix))
        backups = [
            os.path.join(folder, name) for name in sorted(os.listdir(folder))
            if any(
                os.path.basename(self._backup_name(found)) == name for found in re.findall(f"(?=({stamp}))", name)
            )
        ]
        return backups[: max(len(backups) - self.backupCount, 0)]

    def doRollover(self) -> None:
        from datetime import timedelta

        if self._follows_calendar():
            begun = self._moment(self.rolloverAt) - timedelta(seconds=self.interval)
        else:
            begun = self._moment(self.rolloverAt - self.interval)
        backup = self._backup_name(begun.strftime(self.suffix))
        if os.path.exists(backup):  # another handler has rotated this file
            return
        if self.stream is not None:
            self.stream.close()
        self.rotate(self.baseFilename, backup)
        for path in self.getFilesToDelete() if self.backupCount > 0 else ():
            os.remove(path)
        self.stream = None if self.delay else self._open()
        self.rolloverAt = self.computeRollover(int(time.time()))


class WatchedFileHandler(FileHandler):
    """Opens its path again if something has moved or removed the file."""

    __module__ = "logging.handlers"

    def reopenIfNeeded(self) -> None:
        if self.stream is None:
            return
        path = self.baseFilename
        if not os.path.exists(path) or not os.path.samestat(os.stat(path), os.fstat(self.stream.fileno())):
            stream, self.stream = self.stream, None
            stream.close()
            self.stream = self._open()

    def emit(self, record: Any) -> None:
        self.reopenIfNeeded()
        super().emit(record)
