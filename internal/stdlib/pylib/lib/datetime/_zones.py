"""The interface of time zones, and zones with a fixed offset."""

from ._base import DAY, UNCHANGED, class_name, new, offset_text
from ._delta import timedelta

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def checked_offset(offset: Any, method: str) -> Any:
    if offset is not None:
        if not isinstance(offset, timedelta):
            raise TypeError(f"tzinfo.{method}() must return None or timedelta, not '{type(offset).__name__}'")
        if not -DAY < offset._micros < DAY:
            bounds = "-timedelta(hours=24) and timedelta(hours=24)"
            raise ValueError(f"offset must be a timedelta strictly between {bounds}, not {offset!r}")
    return offset


class tzinfo:
    __slots__ = ()
    __module__ = "datetime"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), getattr(self, "__getinitargs__", tuple)(), self.__getstate__()

    def utcoffset(self, dt: Any, /) -> timedelta | None:
        raise NotImplementedError("a tzinfo subclass must implement utcoffset()")

    def dst(self, dt: Any, /) -> timedelta | None:
        raise NotImplementedError("a tzinfo subclass must implement dst()")

    def tzname(self, dt: Any, /) -> str | None:
        raise NotImplementedError("a tzinfo subclass must implement tzname()")

    def _require_own(self, dt: Any) -> None:
        if not getattr(dt, "_has_clock", False):
            raise TypeError("fromutc: argument must be a datetime")
        if dt.tzinfo is not self:
            raise ValueError("fromutc: dt.tzinfo is not self")

    def fromutc(self, dt: Any, /) -> Any:
        self._require_own(dt)
        offset = dt.utcoffset()
        if offset is None:
            raise ValueError("fromutc: non-None utcoffset() result required")
        saving = dt.dst()
        if saving is None:
            raise ValueError("fromutc: non-None dst() result required")
        standard = dt + (offset - saving)
        saving = standard.dst()
        if saving is None:
            raise ValueError("fromutc: tz.dst() gave inconsistent results; cannot convert")
        return standard + saving


def _require_datetime(dt: Any, method: str) -> None:
    if dt is not None and not getattr(dt, "_has_clock", False):
        raise TypeError(f"{method}(dt) argument must be a datetime instance or None, not {class_name(dt)}")


class timezone(tzinfo):
    __slots__ = ("_offset", "_name")
    __module__ = "datetime"
    _offset: timedelta
    _name: str | None
    utc: timezone
    min: timezone
    max: timezone

    def __new__(cls, offset: timedelta, name: str = UNCHANGED) -> timezone:
        if not isinstance(offset, timedelta):
            raise TypeError(f"timezone() argument 1 must be datetime.timedelta, not {class_name(offset)}")
        if name is UNCHANGED:
            return _fixed(checked_offset(offset, ""), None) if offset else UTC
        if not isinstance(name, str):
            raise TypeError(f"timezone() argument 2 must be str, not {class_name(name)}")
        return _fixed(checked_offset(offset, ""), name)

    def __init_subclass__(cls) -> None:
        raise TypeError("type 'datetime.timezone' is not an acceptable base type")

    def utcoffset(self, dt: Any, /) -> timedelta:
        _require_datetime(dt, "utcoffset")
        return self._offset

    def dst(self, dt: Any, /) -> None:
        _require_datetime(dt, "dst")

    def tzname(self, dt: Any, /) -> str:
        _require_datetime(dt, "tzname")
        return str(self)

    def fromutc(self, dt: Any, /) -> Any:
        self._require_own(dt)
        return dt + self._offset

    def __eq__(self, other: object) -> bool:
        return self._offset == other._offset if isinstance(other, timezone) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._offset)

    def __str__(self) -> str:
        if self._name is not None:
            return self._name
        return f"UTC{offset_text(self._offset._micros)}" if self._offset else "UTC"

    def __repr__(self) -> str:
        if self is UTC:
            return "datetime.timezone.utc"
        return f"datetime.timezone({', '.join(map(repr, self.__getinitargs__()))})"

    def __getinitargs__(self) -> tuple[Any, ...]:
        return (self._offset,) if self._name is None else (self._offset, self._name)

    def __getstate__(self) -> None:
        return None


def _fixed(offset: timedelta, name: str | None) -> timezone:
    zone = new(timezone)
    zone._offset = offset
    zone._name = name
    return zone


UTC = timezone.utc = _fixed(timedelta(0), None)
timezone.max = _fixed(timedelta(hours=23, minutes=59), None)
timezone.min = _fixed(-timezone.max._offset, None)
