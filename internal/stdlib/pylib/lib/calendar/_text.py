"""Calendars as plain text."""

from ._facts import IllegalWeekdayError, check_month, day_abbr, day_name, month_name
from ._grid import Calendar, CLocaleCalendar, rows


class TextCalendar(Calendar):
    __module__ = "calendar"

    def formatday(self, day: int, weekday: int, width: int) -> str:
        return (f"{day:2}" if day else "").center(width)

    def formatweek(self, theweek: list[tuple[int, int]], width: int) -> str:
        return " ".join([self.formatday(day, weekday, width) for day, weekday in theweek])

    def formatweekday(self, day: int, width: int) -> str:
        return (day_abbr if width < 9 else day_name)[day][:width].center(width)

    def formatweekheader(self, width: int) -> str:
        return " ".join([self.formatweekday(day, width) for day in self.iterweekdays()])

    def formatmonthname(self, theyear: int, themonth: int, width: int, withyear: bool = True) -> str:
        return (month_name[check_month(themonth)] + (f" {theyear!r}" if withyear else "")).center(width)

    def _month_lines(self, year: int, month: int, day_width: int, withyear: bool) -> list[str]:
        weeks = [self.formatweek(week, day_width) for week in self.monthdays2calendar(year, month)]
        title = self.formatmonthname(year, month, 7 * day_width + 6, withyear)
        return [title, self.formatweekheader(day_width), *weeks]

    def formatmonth(self, theyear: int, themonth: int, w: int = 0, l: int = 0) -> str:  # noqa: E741
        return _spaced(self._month_lines(theyear, themonth, max(w, 2), True), l)

    def formatyear(self, theyear: int, w: int = 2, l: int = 1, c: int = 6, m: int = 3) -> str:  # noqa: E741
        w, gutter = max(w, 2), " " * max(c, 2)
        width = 7 * w + 6
        lines = [repr(theyear).center((width + len(gutter)) * m - len(gutter))]
        for band in rows((self._month_lines(theyear, month, w, False) for month in range(1, 13)), m):
            lines.append("")
            for row in range(max(map(len, band))):
                lines.append(gutter.join([(block[row] if row < len(block) else "").center(width) for block in band]))
        return _spaced(lines, l)

    def prweek(self, theweek: list[tuple[int, int]], width: int) -> None:
        print(self.formatweek(theweek, width), end="")

    def prmonth(self, theyear: int, themonth: int, w: int = 0, l: int = 0) -> None:  # noqa: E741
        print(self.formatmonth(theyear, themonth, w, l), end="")

    def pryear(self, theyear: int, w: int = 0, l: int = 0, c: int = 6, m: int = 3) -> None:  # noqa: E741
        print(self.formatyear(theyear, w, l, c, m), end="")


class LocaleTextCalendar(CLocaleCalendar, TextCalendar):
    __module__ = "calendar"


def _spaced(lines: list[str], height: int) -> str:
    return "".join([line.rstrip() + "\n" * max(height, 1) for line in lines])


_shared = TextCalendar()
firstweekday = _shared.getfirstweekday
monthcalendar = _shared.monthdayscalendar
week, prweek, weekheader = _shared.formatweek, _shared.prweek, _shared.formatweekheader
month, prmonth = _shared.formatmonth, _shared.prmonth
calendar, prcal = _shared.formatyear, _shared.pryear


def setfirstweekday(firstweekday: int) -> None:
    if not 0 <= firstweekday <= 6:
        raise IllegalWeekdayError(firstweekday)
    _shared.setfirstweekday(firstweekday)
