"""Times of day, alone or as part of a datetime."""

from time import _format  # type: ignore[attr-defined]

from ._base import (
    HOUR,
    MINUTE,
    SECOND,
    UNCHANGED,
    Ordered,
    class_name,
    integer,
    new,
    offset_text,
    packed,
    parsers,
    within,
)
from ._delta import timedelta
from ._zones import checked_offset, timezone, tzinfo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TEXT_LENGTHS = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}
_ORDINAL_OF_1900 = 693_596


def checked_zone(zone: Any) -> Any:
    if zone is not None and not isinstance(zone, tzinfo):
        raise TypeError(f"tzinfo argument must be None or of a tzinfo subclass, not type '{class_name(zone)}'")
    return zone


class Clock:
    """The members that time and datetime share. Both have the slots _clock (since midnight), _zone and _fold."""

    __slots__ = ()
    _has_clock = False

    def _set_clock(self: Any, hour: int, minute: int, second: int, microsecond: int, zone: Any, fold: int) -> Any:
        self._clock = (
            within("hour", hour, 0, 23) * HOUR
            + within("minute", minute, 0, 59) * MINUTE
            + within("second", second, 0, 59) * SECOND
            + within("microsecond", microsecond, 0, 999999)
        )
        self._fold = fold if type(fold) is int else integer(fold)
        if self._fold not in (0, 1):
            raise ValueError(f"fold must be either 0 or 1, not {fold}")
        self._zone = None if zone is None else checked_zone(zone)
        return self

    def _changed_clock(self: Any, hour: int, minute: int, second: int, microsecond: int, zone: Any) -> tuple[Any, ...]:
        clock = self._clock
        return (
            clock // HOUR if hour is UNCHANGED else hour,
            clock // MINUTE % 60 if minute is UNCHANGED else minute,
            clock // SECOND % 60 if second is UNCHANGED else second,
            clock % SECOND if microsecond is UNCHANGED else microsecond,
            self._zone if zone is UNCHANGED else zone,
        )

    @property
    def hour(self: Any) -> int:
        return self._clock // HOUR

    @property
    def minute(self: Any) -> int:
        return self._clock // MINUTE % 60

    @property
    def second(self: Any) -> int:
        return self._clock // SECOND % 60

    @property
    def microsecond(self: Any) -> int:
        return self._clock % SECOND

    @property
    def tzinfo(self: Any) -> Any:
        return self._zone

    @property
    def fold(self: Any) -> int:
        return self._fold

    def utcoffset(self: Any) -> timedelta | None:
        zone = self._zone
        if zone is None:
            return None
        if type(zone) is timezone:
            return zone._offset
        return checked_offset(zone.utcoffset(self if self._has_clock else None), "utcoffset")

    def dst(self: Any) -> timedelta | None:
        return None if self._zone is None else checked_offset(self._zone.dst(self if self._has_clock else None), "dst")

    def tzname(self: Any) -> str | None:
        name = None if self._zone is None else self._zone.tzname(self if self._has_clock else None)
        if name is not None and not isinstance(name, str):
            raise TypeError(f"tzinfo.tzname() must return None or a string, not '{type(name).__name__}'")
        return name

    def _offset(self) -> int | None:
        offset = self.utcoffset()
        return None if offset is None else offset._micros

    def _clock_text(self: Any, timespec: str) -> str:
        clock = self._clock
        if timespec == "auto":
            timespec = "microseconds" if clock % SECOND else "seconds"
        if timespec not in _TEXT_LENGTHS:
            raise ValueError("Unknown timespec value")
        text = f"{clock // HOUR:02}:{clock // MINUTE % 60:02}:{clock // SECOND % 60:02}.{clock % SECOND:06}"
        offset = self._offset()
        return text[: _TEXT_LENGTHS[timespec]] + ("" if offset is None else offset_text(offset))

    def _clock_arguments(self: Any) -> str:
        fields = [self.hour, self.minute, self.second, self.microsecond]
        return ", ".join(map(str, fields[: 4 if fields[3] else 3 if fields[2] else 2]))

    def strftime(self: Any, format: str) -> str:
        text = format if isinstance(format, str) else ""
        ordinal = self._ordinal if self._has_clock else _ORDINAL_OF_1900
        offset = self._offset() if "z" in text else None
        return _format(format, ordinal, self._clock, offset, "Z" in text and self.tzname() or "")

    def __format__(self, spec: str) -> str:
        return self.strftime(spec) if spec != "" else str(self)


def rebuild(cls: Any, fields: tuple[Any, ...], fold: int) -> Any:
    return cls(*fields, fold=1) if fold else cls(*fields)


class time(Clock, Ordered):
    __slots__ = ("_clock", "_zone", "_fold")
    __module__ = "datetime"
    _clock: int
    _zone: Any
    _fold: int
    min: time
    max: time
    resolution = timedelta.resolution

    def __new__(
        cls, hour: int = 0, minute: int = 0, second: int = 0, microsecond: int = 0, tzinfo: Any = None, *, fold: int = 0
    ) -> Any:
        if type(hour) is not int and (state := packed(hour, 6)):
            zone = None if type(minute) is int else minute
            hour, minute, second, tzinfo, fold = state[0] & 127, state[1], state[2], zone, state[0] >> 7
            microsecond = int.from_bytes(state[3:])
        return new(cls)._set_clock(hour, minute, second, microsecond, tzinfo, fold)

    @classmethod
    def fromisoformat(cls, time_string: str, /) -> Any:
        return cls(*parsers.iso_time(time_string))

    @classmethod
    def strptime(cls, time_string: str, format: str, /) -> Any:
        return cls(*parsers.by_format(time_string, format)[3:])

    def replace(
        self, hour: int = UNCHANGED, minute: int = UNCHANGED, second: int = UNCHANGED, microsecond: int = UNCHANGED,
        tzinfo: Any = UNCHANGED, *, fold: int = UNCHANGED,
    ) -> Any:
        fields = self._changed_clock(hour, minute, second, microsecond, tzinfo)
        return type(self)(*fields, fold=self._fold if fold is UNCHANGED else fold)

    __replace__ = replace

    def isoformat(self, timespec: str = "auto") -> str:
        return self._clock_text(timespec)

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        zone = "" if self._zone is None else f", tzinfo={self._zone!r}"
        return f"{class_name(self)}({self._clock_arguments()}{zone}{', fold=1' if self._fold else ''})"

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        hour = self.hour | (self._fold if protocol > 3 else 0) << 7
        state = bytes((hour, self.minute, self.second)) + self.microsecond.to_bytes(3)
        return type(self), (state,) if self._zone is None else (state, self._zone)

    def __reduce__(self) -> tuple[Any, ...]:
        return time.__reduce_ex__(self, 2)

    def _gap(self, other: Any, equality: bool) -> Any:
        if not isinstance(other, time):
            return NotImplemented
        mine, theirs = (0, 0) if self._zone is other._zone else (self._offset(), other._offset())
        if (mine is None) == (theirs is None):
            return self._clock - (mine or 0) - other._clock + (theirs or 0)
        if not equality:
            raise TypeError("can't compare offset-naive and offset-aware times")
        return None

    def __hash__(self) -> int:
        return hash(self._clock - (self._offset() or 0))


time.min = time()
time.max = time(23, 59, 59, 999999)
