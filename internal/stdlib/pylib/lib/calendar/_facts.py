"""Names and lengths of months and days."""

from datetime import date
from enum import IntEnum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class IllegalMonthError(ValueError, IndexError):
    __module__ = "calendar"

    def __init__(self, month: int) -> None:
        self.month = month

    def __str__(self) -> str:
        return f"bad month number {self.month!r}; must be 1-12"


class IllegalWeekdayError(ValueError):
    __module__ = "calendar"

    def __init__(self, weekday: int) -> None:
        self.weekday = weekday

    def __str__(self) -> str:
        return f"bad weekday number {self.weekday!r}; must be 0 (Monday) to 6 (Sunday)"


class _Constant(IntEnum):
    def __repr__(self) -> str:
        return f"calendar.{self.name}"


class Day(_Constant):
    __module__ = "calendar"
    MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = range(7)


class Month(_Constant):
    __module__ = "calendar"
    JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER = range(1, 13)


day_name = [day.name.title() for day in Day]
day_abbr = [name[:3] for name in day_name]
month_name = ["", *[month.name.title() for month in Month]]
month_abbr = [name[:3] for name in month_name]
mdays = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]


def isleap(year: int) -> bool:
    return year % (4 if year % 100 else 400) == 0


def leapdays(y1: int, y2: int) -> int:
    def before(year: int) -> int:
        return (year - 1) // 4 - (year - 1) // 100 + (year - 1) // 400

    return before(y2) - before(y1)


def weekday(year: int, month: int, day: int) -> Day:
    in_range = year if 1 <= year <= 9999 else year % 400 + 400  # the calendar repeats every 400 years
    return Day(date(in_range, month, day).weekday())


def check_month(month: int) -> int:
    if not 1 <= month <= 12:
        raise IllegalMonthError(month)
    return month


def monthrange(year: int, month: int) -> tuple[Day, int]:
    return weekday(year, check_month(month), 1), mdays[month] + (month == 2 and isleap(year))


def timegm(tuple: Sequence[int]) -> int:
    year, month, day, hour, minute, second = tuple[:6]
    days = (date(year, month, 1) - date(1970, 1, 1)).days + day - 1
    return days * 86400 + hour * 3600 + minute * 60 + second
