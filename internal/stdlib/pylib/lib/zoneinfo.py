"""The time zones of the IANA database."""

import _zoneinfo
from _datetime import _RuledZone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = ["InvalidTZPathWarning", "TZPATH", "ZoneInfo", "ZoneInfoNotFoundError", "available_timezones", "reset_tzpath"]

TZPATH = ()


class ZoneInfoNotFoundError(KeyError):
    """No zone has the key."""


class InvalidTZPathWarning(RuntimeWarning):
    """Never issued, since there is no search path."""


class ZoneInfo(_RuledZone):
    _cache: dict[str, ZoneInfo] = {}
    _key: str | None
    _cached = _from_file = False

    def __init_subclass__(cls) -> None:
        cls._cache = {}

    def __new__(cls, key: str) -> ZoneInfo:
        if key not in cls._cache:
            cls._cache[key] = cls.no_cache(key)
            cls._cache[key]._cached = True
        return cls._cache[key]

    @classmethod
    def _build(cls, key: str | None, rules: object) -> ZoneInfo:
        zone = _RuledZone.__new__(cls, rules)
        zone._key = key
        return zone

    @classmethod
    def no_cache(cls, key: str) -> ZoneInfo:
        rules = _zoneinfo.named(key)
        if rules is not None:
            return cls._build(key, rules)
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
