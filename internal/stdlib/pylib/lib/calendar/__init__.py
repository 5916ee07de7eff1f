"""Facts about months and weeks, and calendars laid out as lists, text or HTML."""

import _lazy

from ._facts import (
    Day,
    IllegalMonthError,
    IllegalWeekdayError,
    Month,
    day_abbr,
    day_name,
    isleap,
    leapdays,
    mdays,
    month_abbr,
    month_name,
    monthrange,
    timegm,
    weekday,
)

MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = Day
JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER = Month

__getattr__, __dir__ = _lazy.parts(globals(), {
    "calendar._grid": "Calendar",
    "calendar._text": "LocaleTextCalendar TextCalendar calendar firstweekday month monthcalendar prcal prmonth "
    "prweek setfirstweekday week weekheader",
    "calendar._markup": "HTMLCalendar LocaleHTMLCalendar",
})
__all__ = [
    "Day", "IllegalMonthError", "IllegalWeekdayError", "Month", "day_abbr", "day_name", "isleap", "leapdays", "mdays",
    "month_abbr", "month_name", "monthrange", "timegm", "weekday",
]
__all__ += [name for name in __dir__() if name[0] != "_" and name not in __all__]
