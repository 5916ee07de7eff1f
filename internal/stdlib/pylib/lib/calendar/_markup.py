"""Calendars as HTML tables."""

from ._facts import check_month, day_abbr, month_name
from ._grid import Calendar, CLocaleCalendar, rows


def _table(css_class: str) -> str:
    return f'<table border="0" cellpadding="0" cellspacing="0" class="{css_class}">\n'


def _title(span: int, css_class: str, text: object) -> str:
    return f'<tr><th colspan="{span}" class="{css_class}">{text}</th></tr>'


class HTMLCalendar(Calendar):
    __module__ = "calendar"
    cssclasses = cssclasses_weekday_head = [name.lower() for name in day_abbr]
    cssclass_noday = "noday"
    cssclass_month = cssclass_month_head = "month"
    cssclass_year = cssclass_year_head = "year"

    def formatday(self, day: int, weekday: int) -> str:
        return f'<td class="{self.cssclasses[weekday] if day else self.cssclass_noday}">{day or "&nbsp;"}</td>'

    def formatweek(self, theweek: list[tuple[int, int]]) -> str:
        return f"<tr>{''.join([self.formatday(day, weekday) for day, weekday in theweek])}</tr>"

    def formatweekday(self, day: int) -> str:
        return f'<th class="{self.cssclasses_weekday_head[day]}">{day_abbr[day]}</th>'

    def formatweekheader(self) -> str:
        return f"<tr>{''.join(map(self.formatweekday, self.iterweekdays()))}</tr>"

    def formatmonthname(self, theyear: int, themonth: int, withyear: bool = True) -> str:
        name = month_name[check_month(themonth)]
        return _title(7, self.cssclass_month_head, f"{name} {theyear}" if withyear else name)

    def formatmonth(self, theyear: int, themonth: int, withyear: bool = True) -> str:
        lines = [self.formatmonthname(theyear, themonth, withyear=withyear), self.formatweekheader()]
        lines += map(self.formatweek, self.monthdays2calendar(theyear, themonth))
        return _table(self.cssclass_month) + "\n".join(lines) + "\n</table>\n"

    def formatyear(self, theyear: int, width: int = 3) -> str:
        width = max(width, 1)
        cells = [f"<td>{self.formatmonth(theyear, month, withyear=False)}</td>" for month in range(1, 13)]
        body = "".join([f"<tr>{''.join(row)}</tr>" for row in rows(cells, width)])
        return f"{_table(self.cssclass_year)}{_title(width, self.cssclass_year_head, theyear)}{body}</table>"

    def formatyearpage(
        self, theyear: int, width: int = 3, css: str | None = "calendar.css", encoding: str | None = None
    ) -> bytes:
        encoding = encoding or "utf-8"
        link = "" if css is None else f'<link rel="stylesheet" type="text/css" href="{css}" />\n'
        return (
            f'<?xml version="1.0" encoding="{encoding}"?>\n'
            '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" '
            '"http://www.w3.org/TR/xhtml1/DTD/xhtml1-strict.dtd">\n<html>\n<head>\n'
            f'<meta http-equiv="Content-Type" content="text/html; charset={encoding}" />\n{link}'
            f"<title>Calendar for {theyear}</title>\n</head>\n"
            f"<body>\n{self.formatyear(theyear, width)}</body>\n</html>\n"
        ).encode(encoding, "xmlcharrefreplace")


class LocaleHTMLCalendar(CLocaleCalendar, HTMLCalendar):
    __module__ = "calendar"
