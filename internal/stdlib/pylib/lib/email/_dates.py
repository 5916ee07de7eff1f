"""Dates as RFC 5322 writes them, and as mail really has them."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MONTHS = "january february march april may june july august september october november december".split()
_DAYS = "mon tue wed thu fri sat sun".split()
_ZONES = {"UT": 0, "UTC": 0, "GMT": 0, "Z": 0} | {
    f"{initial}{season}T": -100 * (hours - (season == "D"))
    for hours, initial in enumerate("AECMP", 4)
    for season in "SD"
}


def _month(word: str) -> int:
    return next((number for number, name in enumerate(_MONTHS, 1) if word.lower() in (name, name[:3])), 0)


def _fields(text: str) -> list[str]:
    """Return the day, month, year, time and zone, in whichever order they were written."""
    words = text.split()
    if words[0].endswith(",") or words[0].lower() in _DAYS:
        del words[0]
    else:
        words[0] = words[0].rpartition(",")[2]
    if len(words) == 3 and words[0].count("-") == 2:  # RFC 850
        words[:1] = words[0].split("-")
    if len(words) == 4:
        clock = words.pop()
        sign = clock.find("+" if "+" in clock else "-")
        words += [clock[:sign], clock[sign:]] if sign > 0 else [clock, ""]
    return words[:5]


def _parse(text: str) -> list[Any] | None:
    """Return a time tuple and an offset in seconds, which is None if the zone is unknown."""
    try:
        day, month, year, clock, zone = _fields(text)
        if not _month(month):
            day, month = month, day
        if year.find(":") > 0:
            year, clock = clock, year
        year = year.removesuffix(",")
        if not year[0].isdigit():
            year, zone = zone, year
        clock = clock.removesuffix(",")
        parts = [*map(int, clock.split(":" if ":" in clock else "."))]
        date = [int(year), _month(month), int(day.removesuffix(","))]
    except ValueError, IndexError, AttributeError:
        return None
    if not date[1] or len(parts) not in (2, 3):
        return None
    if date[0] < 100:
        date[0] += 1900 if date[0] > 68 else 2000
    try:
        offset = _ZONES[zone.upper()] if zone.upper() in _ZONES else int(zone)
    except ValueError:
        offset, zone = 0, "-0000"
    seconds = (abs(offset) // 100 * 3600 + abs(offset) % 100 * 60) * (-1 if offset < 0 else 1)
    return [*date, *(*parts, 0)[:3], 0, 1, -1, None if not offset and zone.startswith("-") else seconds]


def parsedate_tz(data: str) -> tuple[Any, ...] | None:
    fields = _parse(data)
    return (*fields[:9], fields[9] or 0) if fields else None


def parsedate(data: str) -> tuple[Any, ...] | None:
    fields = _parse(data)
    return (*fields[:9],) if fields else None


def mktime_tz(data: Any) -> float:
    if data[9] is None:
        return time.mktime((*data[:8], -1))
    import calendar

    return calendar.timegm(data) - data[9]


def parsedate_to_datetime(data: str) -> Any:
    from datetime import datetime, timedelta, timezone

    fields = _parse(data)
    if fields is None:
        raise ValueError(f'Invalid date value or format "{data}"')
    try:
        zone = None if fields[9] is None else timezone(timedelta(seconds=fields[9]))
        return datetime(*fields[:6]).replace(tzinfo=zone)
    except OverflowError as error:
        raise ValueError(f'Invalid date value or format "{data}"') from error


def format_datetime(dt: Any, usegmt: bool = False) -> str:
    from datetime import UTC

    if usegmt and dt.tzinfo != UTC:
        raise ValueError("usegmt option requires a UTC datetime")
    zone = "GMT" if usegmt else "-0000" if dt.tzinfo is None else dt.strftime("%z")
    day, month = _DAYS[dt.weekday()].title(), _MONTHS[dt.month - 1][:3].title()
    return f"{day}, {dt.day:02} {month} {dt.year:04} {dt.hour:02}:{dt.minute:02}:{dt.second:02} {zone}"


def formatdate(timeval: float | None = None, localtime: bool = False, usegmt: bool = False) -> str:
    from datetime import UTC, datetime

    moment = datetime.fromtimestamp(time.time() if timeval is None else timeval, UTC)
    if localtime:
        return format_datetime(moment.astimezone())
    return format_datetime(moment if usegmt else moment.replace(tzinfo=None), usegmt)


def localtime(dt: Any = None) -> Any:
    from datetime import datetime

    return (datetime.now() if dt is None else dt).astimezone()
