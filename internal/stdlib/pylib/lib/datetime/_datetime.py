"""Instants. A "moment" is a reading of some wall clock, in microseconds since it showed 1970."""

from time import gmtime, localtime, struct_time, time_ns

from ._base import DAY, SECOND, UNCHANGED, class_name, packed, parsers, within
from ._date import LAST_ORDINAL, MAXYEAR, MINYEAR, missing_field, on_date, on_day
from ._date import date as Date
from ._delta import span, timedelta
from ._time import Clock, checked_zone, rebuild
from ._time import time as Time
from ._zones import timezone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_EPOCH_ORDINAL = 719_163


def at_moment(cls: Any, moment: int, zone: Any, fold: int = 0) -> Any:
    self = on_day(datetime, moment // DAY + _EPOCH_ORDINAL)
    self._clock = moment % DAY
    self._zone = zone
    self._fold = fold
    return self if cls is datetime else rebuild(cls, self._fields(), fold)


def _local_offset(utc: int) -> int:
    return localtime(utc // SECOND).tm_gmtoff * SECOND


def _local_to_utc(moment: int, fold: int) -> int:
    """Near a change of offset, fold 0 prefers the offset before it and fold 1 the one after."""
    preferred, other = _local_offset(moment - DAY), _local_offset(moment + DAY)
    if fold:
        preferred, other = other, preferred
    if _local_offset(moment - preferred) != preferred and _local_offset(moment - other) == other:
        return moment - other
    return moment - preferred


def _micros_of(timestamp: float) -> int:
    if not isinstance(timestamp, (int, float)):
        raise TypeError(f"argument must be int or float, not {type(timestamp).__name__}")
    if not 0 < timestamp // 86400 + _EPOCH_ORDINAL <= LAST_ORDINAL:
        within("year", gmtime(timestamp).tm_year, MINYEAR, MAXYEAR)
    whole = int(timestamp)
    return whole * SECOND + round((timestamp - whole) * SECOND)


def _warn_deprecated(method: str, instead: str) -> None:
    import warnings

    warnings.warn(
        f"datetime.datetime.{method}() is deprecated and scheduled for removal in a future version. "
        f"Use timezone-aware objects to represent datetimes in UTC: datetime.datetime.{instead}.",
        DeprecationWarning,
        3,
    )


class datetime(Clock, Date):
    __slots__ = ("_clock", "_zone", "_fold")
    __module__ = "datetime"
    _clock: int
    _zone: Any
    _fold: int
    _has_clock = True
    resolution = timedelta.resolution

    def __new__(
        cls, year: int, month: Any = UNCHANGED, day: int = UNCHANGED, hour: int = 0, minute: int = 0, second: int = 0,
        microsecond: int = 0, tzinfo: Any = None, *, fold: int = 0,
    ) -> Any:
        if day is UNCHANGED or month is UNCHANGED:
            if day is not UNCHANGED or not (state := packed(year, 10)):
                raise missing_field(month)
            tzinfo = None if month is UNCHANGED else month
            high, low, month, day, hour, minute, second = state[:7]
            year, month, fold, microsecond = high << 8 | low, month & 127, month >> 7, int.from_bytes(state[7:])
        return on_date(cls, year, month, day)._set_clock(hour, minute, second, microsecond, tzinfo, fold)

    @classmethod
    def _from_utc(cls, utc: int, zone: Any) -> Any:
        if zone is not None:
            return checked_zone(zone).fromutc(at_moment(cls, utc, zone))
        moment = utc + _local_offset(utc)
        return at_moment(cls, moment, None, int(_local_to_utc(moment, 0) != utc))

    @classmethod
    def now(cls, tz: Any = None) -> Any:
        return cls._from_utc(time_ns() // 1000, tz)

    @classmethod
    def fromtimestamp(cls, timestamp: float, tz: Any = None) -> Any:
        return cls._from_utc(_micros_of(timestamp), tz)

    @classmethod
    def utcnow(cls) -> Any:
        _warn_deprecated("utcnow", "now(datetime.UTC)")
        return at_moment(cls, time_ns() // 1000, None)

    @classmethod
    def utcfromtimestamp(cls, timestamp: float, /) -> Any:
        _warn_deprecated("utcfromtimestamp", "fromtimestamp(timestamp, datetime.UTC)")
        return at_moment(cls, _micros_of(timestamp), None)

    @classmethod
    def combine(cls, date: Date, time: Time, tzinfo: Any = UNCHANGED) -> Any:
        if not isinstance(date, Date):
            raise TypeError(f"combine() argument 1 must be datetime.date, not {class_name(date)}")
        if not isinstance(time, Time):
            raise TypeError(f"combine() argument 2 must be datetime.time, not {class_name(time)}")
        zone = time._zone if tzinfo is UNCHANGED else checked_zone(tzinfo)
        return at_moment(cls, (date._ordinal - _EPOCH_ORDINAL) * DAY + time._clock, zone, time._fold)

    @classmethod
    def fromisoformat(cls, date_string: str, /) -> Any:
        return cls(*parsers.iso_datetime(date_string))

    @classmethod
    def strptime(cls, date_string: str, format: str, /) -> Any:
        return cls(*parsers.by_format(date_string, format))

    def _moment(self) -> int:
        return (self._ordinal - _EPOCH_ORDINAL) * DAY + self._clock

    def _utc(self) -> int:
        offset = self._offset()
        return _local_to_utc(self._moment(), self._fold) if offset is None else self._moment() - offset

    def _fields(self) -> tuple[Any, ...]:
        return self._year, self._month, self._day, self.hour, self.minute, self.second, self.microsecond, self._zone

    def date(self) -> Date:
        return on_day(Date, self._ordinal)

    def time(self) -> Time:
        return Time(self.hour, self.minute, self.second, self.microsecond, fold=self._fold)

    def timetz(self) -> Time:
        return Time(self.hour, self.minute, self.second, self.microsecond, self._zone, fold=self._fold)

    def replace(
        self, year: int = UNCHANGED, month: int = UNCHANGED, day: int = UNCHANGED, hour: int = UNCHANGED,
        minute: int = UNCHANGED, second: int = UNCHANGED, microsecond: int = UNCHANGED, tzinfo: Any = UNCHANGED,
        *, fold: int = UNCHANGED,
    ) -> Any:
        return type(self)(
            self._year if year is UNCHANGED else year,
            self._month if month is UNCHANGED else month,
            self._day if day is UNCHANGED else day,
            *self._changed_clock(hour, minute, second, microsecond, tzinfo),
            fold=self._fold if fold is UNCHANGED else fold,
        )

    __replace__ = replace

    def astimezone(self, tz: Any = None) -> Any:
        if tz is not None and tz is self._zone:
            return self
        utc = self._utc()
        if tz is None:
            local = localtime(utc // SECOND)
            tz = timezone(span(local.tm_gmtoff * SECOND), local.tm_zone)
        return self._from_utc(utc, tz)

    def timestamp(self) -> float:
        return self._utc() / SECOND

    def timetuple(self) -> struct_time:
        saving = self.dst()
        return self._time_tuple(self.hour, self.minute, self.second, -1 if saving is None else int(bool(saving)))

    def utctimetuple(self) -> struct_time:
        utc = at_moment(datetime, self._moment() - (self._offset() or 0), None)
        return utc._time_tuple(utc.hour, utc.minute, utc.second, 0)

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        if not isinstance(sep, str) or len(sep) != 1:
            raise TypeError(f"isoformat() argument 1 must be a unicode character, not {type(sep).__name__}")
        return f"{self._year:04}-{self._month:02}-{self._day:02}{sep}{self._clock_text(timespec)}"

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        extras = (", fold=1" if self._fold else "") + ("" if self._zone is None else f", tzinfo={self._zone!r}")
        return f"{class_name(self)}({self._year}, {self._month}, {self._day}, {self._clock_arguments()}{extras})"

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        year, month, day, hour, minute, second, microsecond, zone = self._fields()
        month |= (self._fold if protocol > 3 else 0) << 7
        state = bytes((year >> 8, year & 255, month, day, hour, minute, second)) + microsecond.to_bytes(3)
        return type(self), (state,) if zone is None else (state, zone)

    def __reduce__(self) -> tuple[Any, ...]:
        return datetime.__reduce_ex__(self, 2)

    def _offset_in_fold(self, fold: int) -> int | None:
        return (self if fold == self._fold else at_moment(datetime, self._moment(), self._zone, fold))._offset()

    def _depends_on_fold(self) -> bool:
        return type(self._zone) is not timezone and self._offset_in_fold(0) != self._offset_in_fold(1)

    def _gap(self, other: Any, equality: bool, verb: str = "compare") -> Any:
        if type(other) is not datetime and not isinstance(other, datetime):
            return NotImplemented
        gap = (self._ordinal - other._ordinal) * DAY + self._clock - other._clock
        if self._zone is other._zone:
            return gap
        mine, theirs = self._offset(), other._offset()
        if (mine is None) != (theirs is None):
            if equality:
                return None
            raise TypeError(f"can't {verb} offset-naive and offset-aware datetimes")
        gap += (theirs or 0) - (mine or 0)
        # Hashes ignore fold, so a repeated or skipped time equals nothing in another zone.
        if equality and not gap and (self._depends_on_fold() or other._depends_on_fold()):
            return None
        return gap

    def __hash__(self) -> int:
        return self._moment() if self._zone is None else self._moment() - (self._offset_in_fold(0) or 0)

    def __add__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return at_moment(type(self), self._moment() + other._micros, self._zone)
        return NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return at_moment(type(self), self._moment() - other._micros, self._zone)
        gap = self._gap(other, False, "subtract")
        return gap if gap is NotImplemented else span(gap)


datetime.min = datetime(MINYEAR, 1, 1)
datetime.max = datetime(MAXYEAR, 12, 31, 23, 59, 59, 999999)
