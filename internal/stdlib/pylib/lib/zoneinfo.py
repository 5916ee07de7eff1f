"""The time zones of the IANA database."""

from datetime import datetime, timedelta, tzinfo

import _zoneinfo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__all__ = ["InvalidTZPathWarning", "TZPATH", "ZoneInfo", "ZoneInfoNotFoundError", "available_timezones", "reset_tzpath"]

TZPATH = ()
_DAY = 86400
_FAR = 1 << 60  # the bound of a period that has none


class ZoneInfoNotFoundError(KeyError):
    """No zone has the key."""


class InvalidTZPathWarning(RuntimeWarning):
    """Never issued, since there is no search path."""


class _Period:
    """A stretch of UTC seconds, from start up to end, during which a zone's clocks are left alone."""

    __slots__ = ("start", "end", "shift", "offset", "saving", "name")

    def __init__(self, start: int | None, end: int | None, shift: int, saving: int, name: str) -> None:
        self.start = -_FAR if start is None else start
        self.end = _FAR if end is None else end
        self.shift = shift
        self.offset = timedelta(0, shift)
        self.saving = timedelta(0, saving)
        self.name = name


class ZoneInfo(tzinfo):
    _cache: dict[str, ZoneInfo] = {}
    _key: str | None
    _lookup: Callable[[int], tuple[Any, ...]]
    _recent: _Period
    _cached = _from_file = False

    def __init_subclass__(cls) -> None:
        cls._cache = {}

    def __new__(cls, key: str) -> ZoneInfo:
        if key not in cls._cache:
            cls._cache[key] = cls.no_cache(key)
            cls._cache[key]._cached = True
        return cls._cache[key]

    @classmethod
    def _build(cls, key: str | None, lookup: Callable[[int], tuple[Any, ...]]) -> ZoneInfo:
        zone = object.__new__(cls)
        zone._key = key
        zone._lookup = lookup
        zone._recent = _Period(*lookup(0))
        return zone

    @classmethod
    def no_cache(cls, key: str) -> ZoneInfo:
        lookup = _zoneinfo.named(key)
        if lookup is not None:
            return cls._build(key, lookup)
        if key.startswith("/"):
            raise ValueError(f"ZoneInfo keys may not be absolute paths, got: {key}")
        if key.startswith("../"):
            raise ValueError(f"ZoneInfo keys must refer to subdirectories of TZPATH, got: {key}")
        if {"", ".", ".."} & set(key.split("/")):
            raise ValueError(f"ZoneInfo keys must be normalized relative paths, got: {key}")
        raise ZoneInfoNotFoundError(f"No time zone found with key {key}")

    @classmethod
    def from_file(cls, file_obj: Any, /, key: str | None = None) -> ZoneInfo:
        zone = cls._build(key, _zoneinfo.decoded(file_obj.read()))
        zone._from_file = True
        return zone

    @classmethod
    def _unpickle(cls, key: str, from_cache: bool, /) -> ZoneInfo:
        return cls(key) if from_cache else cls.no_cache(key)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._from_file:
            from pickle import PicklingError

            raise PicklingError("Cannot pickle a ZoneInfo file from a file stream.")
        return self._unpickle, (self._key, int(self._cached))

    @classmethod
    def clear_cache(cls, *, only_keys: Iterable[str] | None = None) -> None:
        for key in list(cls._cache if only_keys is None else only_keys):
            cls._cache.pop(key, None)

    @property
    def key(self) -> str | None:
        return self._key

    def _at_utc(self, seconds: int) -> _Period:
        if not self._recent.start <= seconds < self._recent.end:
            self._recent = _Period(*self._lookup(seconds))
        return self._recent

    def _at_wall(self, dt: Any) -> _Period | None:
        if dt is None:
            return self._recent if self._recent.end - self._recent.start == 2 * _FAR else None
        wall = dt._moment() // 1_000_000
        period = self._at_utc(wall - _DAY)
        while period.end <= wall + _DAY:
            following = self._at_utc(period.end)
            # A repeated or skipped time belongs to the earlier period unless fold is set.
            if wall < period.end + (min if dt.fold else max)(period.shift, following.shift):
                break
            period = following
        return period

    def utcoffset(self, dt: datetime | None, /) -> timedelta | None:
        period = self._at_wall(dt)
        return None if period is None else period.offset

    def dst(self, dt: datetime | None, /) -> timedelta | None:
        period = self._at_wall(dt)
        return None if period is None else period.saving

    def tzname(self, dt: datetime | None, /) -> str | None:
        period = self._at_wall(dt)
        return None if period is None else period.name

    def fromutc(self, dt: Any, /) -> Any:
        self._require_own(dt)  # type: ignore[attr-defined]
        utc = dt._moment() // 1_000_000
        period = self._at_utc(utc)
        local = dt + period.offset
        elapsed = utc - period.start
        repeated = elapsed < _DAY and elapsed < self._at_utc(period.start - 1).shift - period.shift
        return local.replace(fold=1) if repeated else local

    def __str__(self) -> str:
        return repr(self) if self._key is None else self._key

    def __repr__(self) -> str:
        name = "zoneinfo.ZoneInfo" if type(self) is ZoneInfo else type(self).__name__
        return f"{name}.from_file(...)" if self._key is None else f"{name}(key={self._key!r})"

    def __copy__(self) -> ZoneInfo:
        return self

    def __deepcopy__(self, memo: object) -> ZoneInfo:
        return self


def available_timezones() -> set[str]:
    return set(_zoneinfo.keys().split())


def reset_tzpath(to: Iterable[str] | None = None) -> None:
    if to:
        raise NotImplementedError("coil has no search path for time zones; use ZoneInfo.from_file")
