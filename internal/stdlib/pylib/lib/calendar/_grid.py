"""Months and years as whole weeks."""

from datetime import date

from ._facts import monthrange

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any


def rows(items: Iterable[Any], width: int) -> list[list[Any]]:
    flat = list(items)
    return [flat[start : start + width] for start in range(0, len(flat), width)]


class Calendar:
    __module__ = "calendar"

    def __init__(self, firstweekday: int = 0) -> None:
        self.setfirstweekday(firstweekday)

    def getfirstweekday(self) -> int:
        return self._week_start

    def setfirstweekday(self, firstweekday: int) -> None:
        self._week_start = firstweekday % 7

    firstweekday = property(getfirstweekday, setfirstweekday)

    def iterweekdays(self) -> Iterator[int]:
        return ((self._week_start + column) % 7 for column in range(7))

    def itermonthdays4(self, year: int, month: int) -> Iterator[tuple[int, int, int, int]]:
        first, length = monthrange(year, month)
        lead = (first - self._week_start) % 7
        before = (year, month - 1) if month > 1 else (year - 1, 12)
        after = (year, month + 1) if month < 12 else (year + 1, 1)
        for cell in range((lead + length + 6) // 7 * 7):
            day = cell - lead + 1
            weekday = (self._week_start + cell) % 7
            if day < 1:
                yield *before, day + monthrange(*before)[1], weekday
            elif day > length:
                yield *after, day - length, weekday
            else:
                yield year, month, day, weekday

    def itermonthdays3(self, year: int, month: int) -> Iterator[tuple[int, int, int]]:
        return (cell[:3] for cell in self.itermonthdays4(year, month))

    def itermonthdays2(self, year: int, month: int) -> Iterator[tuple[int, int]]:
        return ((day if m == month else 0, weekday) for _, m, day, weekday in self.itermonthdays4(year, month))

    def itermonthdays(self, year: int, month: int) -> Iterator[int]:
        return (day for day, _ in self.itermonthdays2(year, month))

    def itermonthdates(self, year: int, month: int) -> Iterator[date]:
        return (date(*cell) for cell in self.itermonthdays3(year, month))

    def monthdatescalendar(self, year: int, month: int) -> list[list[date]]:
        return rows(self.itermonthdates(year, month), 7)

    def monthdays2calendar(self, year: int, month: int) -> list[list[tuple[int, int]]]:
        return rows(self.itermonthdays2(year, month), 7)

    def monthdayscalendar(self, year: int, month: int) -> list[list[int]]:
        return rows(self.itermonthdays(year, month), 7)

    def yeardatescalendar(self, year: int, width: int = 3) -> list[list[Any]]:
        return rows((self.monthdatescalendar(year, month) for month in range(1, 13)), width)

    def yeardays2calendar(self, year: int, width: int = 3) -> list[list[Any]]:
        return rows((self.monthdays2calendar(year, month) for month in range(1, 13)), width)

    def yeardayscalendar(self, year: int, width: int = 3) -> list[list[Any]]:
        return rows((self.monthdayscalendar(year, month) for month in range(1, 13)), width)


class CLocaleCalendar(Calendar):
    def __init__(self, firstweekday: int = 0, locale: str | None = None) -> None:
        if locale not in (None, "", "C", "POSIX") and not str(locale).startswith(("C.", "en_")):
            raise ValueError(f"coil has English names only, not those of locale {locale!r}")
        super().__init__(firstweekday)
        self.locale = locale or "C"
