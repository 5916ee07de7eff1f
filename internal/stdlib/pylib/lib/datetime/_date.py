"""Days of the proleptic Gregorian calendar."""

from time import _format, localtime, struct_time  # type: ignore[attr-defined]
from time import time as _now

from ._base import DAY, UNCHANGED, Ordered, class_name, integer, new, packed, parsers, within
from ._delta import span, timedelta

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MINYEAR = 1
MAXYEAR = 9999
LAST_ORDINAL = 3_652_059
_MONTH_LENGTHS = (0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


# Both conversions count years from March, which puts the leap day last and the months in a 153-day rhythm.
def ordinal_of(year: int, month: int, day: int) -> int:
    if month < 3:
        year -= 1
        month += 12
    return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month - 457) // 5 + day - 306


def on_day(cls: Any, ordinal: int) -> Any:
    """Return a bare instance of cls with its date filled in."""
    if not 0 < ordinal <= LAST_ORDINAL:
        raise OverflowError("date value out of range")
    quarter_days = 4 * ordinal + 1223
    in_century = quarter_days % 146097 | 3
    in_year = in_century % 1461 // 4 * 5 + 2
    year = quarter_days // 146097 * 100 + in_century // 1461
    month = in_year // 153 + 3
    self = new(cls)
    self._ordinal = ordinal
    self._year = year + 1 if month > 12 else year
    self._month = month - 12 if month > 12 else month
    self._day = in_year % 153 // 5 + 1
    return self


def on_date(cls: Any, year: Any, month: Any, day: Any) -> Any:
    """Return a bare instance of cls with its date checked and filled in."""
    self = new(cls)
    self._year = year = within("year", year, MINYEAR, MAXYEAR)
    self._month = month = within("month", month, 1, 12)
    self._day = day = day if type(day) is int else integer(day)
    if not 0 < day < 29:
        length = _MONTH_LENGTHS[month] + (month == 2 and year % 4 == 0 and (year % 100 != 0 or year % 400 == 0))
        if not 0 < day <= length:
            raise ValueError(f"day {day} must be in range 1..{length} for month {month} in year {year}")
    self._ordinal = ordinal_of(year, month, day)
    return self


def _first_iso_monday(year: int) -> int:
    fourth = ordinal_of(year, 1, 4)
    return fourth - (fourth - 1) % 7


def missing_field(month: object) -> TypeError:
    which = "'month' (pos 2)" if month is UNCHANGED else "'day' (pos 3)"
    return TypeError(f"function missing required argument {which}")


class IsoCalendarDate(tuple):
    __slots__ = ()
    __module__ = "datetime"
    year = property(lambda self: self[0])
    week = property(lambda self: self[1])
    weekday = property(lambda self: self[2])

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return f"datetime.IsoCalendarDate(year={self[0]}, week={self[1]}, weekday={self[2]})"


class date(Ordered):
    __slots__ = ("_year", "_month", "_day", "_ordinal")
    __module__ = "datetime"
    _year: int
    _month: int
    _day: int
    _ordinal: int
    _has_clock = False  # a datetime is a date, but the two neither compare nor subtract
    min: date
    max: date
    resolution = timedelta(1)

    def __new__(cls, year: int, month: int = UNCHANGED, day: int = UNCHANGED) -> Any:
        if day is UNCHANGED or month is UNCHANGED:
            if month is not day or not (state := packed(year, 4)):
                raise missing_field(month)
            return on_date(cls, state[0] << 8 | state[1], state[2], state[3])
        return on_date(cls, year, month, day)

    @classmethod
    def today(cls) -> Any:
        return cls.fromtimestamp(_now())

    @classmethod
    def fromtimestamp(cls, timestamp: float, /) -> Any:
        return cls(*localtime(timestamp + 0)[:3])

    @classmethod
    def fromordinal(cls, ordinal: int, /) -> Any:
        ordinal = integer(ordinal)
        if ordinal < 1:
            raise ValueError("ordinal must be >= 1")
        if ordinal > LAST_ORDINAL:
            within("year", MAXYEAR + 1 + (ordinal - LAST_ORDINAL) * 400 // 146097, MINYEAR, MAXYEAR)
        day = on_day(date, ordinal)
        return day if cls is date else cls(day._year, day._month, day._day)

    @classmethod
    def fromisocalendar(cls, year: int, week: int, day: int) -> Any:
        monday = _first_iso_monday(within("year", year, MINYEAR, MAXYEAR)) + 7 * (integer(week) - 1)
        if week < 1 or monday >= _first_iso_monday(year + 1):
            raise ValueError(f"Invalid week: {week}")
        if not 1 <= integer(day) <= 7:
            raise ValueError(f"Invalid weekday: {day} (range is [1, 7])")
        return cls.fromordinal(monday + day - 1)

    @classmethod
    def fromisoformat(cls, date_string: str, /) -> Any:
        return cls(*parsers.iso_date(date_string))

    @classmethod
    def strptime(cls, date_string: str, format: str, /) -> Any:
        return cls(*parsers.by_format(date_string, format)[:3])

    @property
    def year(self) -> int:
        return self._year

    @property
    def month(self) -> int:
        return self._month

    @property
    def day(self) -> int:
        return self._day

    def replace(self, year: int = UNCHANGED, month: int = UNCHANGED, day: int = UNCHANGED) -> Any:
        return type(self)(
            self._year if year is UNCHANGED else year,
            self._month if month is UNCHANGED else month,
            self._day if day is UNCHANGED else day,
        )

    __replace__ = replace

    def toordinal(self) -> int:
        return self._ordinal

    def weekday(self) -> int:
        return (self._ordinal - 1) % 7

    def isoweekday(self) -> int:
        return (self._ordinal - 1) % 7 + 1

    def isocalendar(self) -> IsoCalendarDate:
        year = self._year + 1
        while (elapsed := self._ordinal - _first_iso_monday(year)) < 0:
            year -= 1
        return IsoCalendarDate((year, elapsed // 7 + 1, elapsed % 7 + 1))

    def _time_tuple(self, hour: int, minute: int, second: int, dst: int) -> struct_time:
        day_of_year = self._ordinal - ordinal_of(self._year, 1, 0)
        return struct_time((self._year, self._month, self._day, hour, minute, second, self.weekday(), day_of_year, dst))

    def timetuple(self) -> struct_time:
        return self._time_tuple(0, 0, 0, -1)

    def isoformat(self) -> str:
        return f"{self._year:04}-{self._month:02}-{self._day:02}"

    def ctime(self) -> str:
        return self.strftime("%a %b %e %H:%M:%S %Y")

    def strftime(self, format: str) -> str:
        return _format(format, self._ordinal, 0, None, "")

    def __format__(self, spec: str) -> str:
        return self.strftime(spec) if spec != "" else str(self)

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        return f"{class_name(self)}({self._year}, {self._month}, {self._day})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (bytes((*divmod(self._year, 256), self._month, self._day)),)

    def _gap(self, other: Any, equality: bool) -> Any:
        return self._ordinal - other._ordinal if isinstance(other, date) and not other._has_clock else NotImplemented

    def __hash__(self) -> int:
        return self._ordinal

    def _later(self, days: int) -> Any:
        day = on_day(date, self._ordinal + days)
        return day if type(self) is date else type(self)(day._year, day._month, day._day)

    def __add__(self, other: Any) -> Any:
        return self._later(other._micros // DAY) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self._later(-(other._micros // DAY))
        days = self._gap(other, False)
        return days if days is NotImplemented else span(days * DAY)


date.min = on_day(date, 1)
date.max = on_day(date, LAST_ORDINAL)
