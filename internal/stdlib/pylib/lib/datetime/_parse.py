"""Text to constructor arguments, by ISO 8601 or by a strptime format."""

from time import _parse  # type: ignore[attr-defined]

from ._base import SECOND
from ._date import date
from ._delta import span
from ._zones import UTC, timezone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def by_format(text: str, format: str) -> tuple[Any, ...]:
    year, month, day, hour, minute, second, microsecond, offset, name = _parse(text, format)
    zone = None
    if offset is not None:
        zone = timezone(span(offset), name) if name else timezone(span(offset))
    return year, month, day, hour, minute, second, microsecond, zone


def _require_text(text: object) -> None:
    if not isinstance(text, str):
        raise TypeError("fromisoformat: argument must be str")


def _invalid(text: str) -> ValueError:
    return ValueError(f"Invalid isoformat string: {text!r}")


def _number(text: str, width: int, whole: str) -> int:
    if len(text) != width or not text.isdigit() or not text.isascii():
        raise _invalid(whole)
    return int(text)


def _leading_date(text: str) -> tuple[tuple[int, int, int], int]:
    """Read the date that text starts with, and also return its length."""
    year = _number(text[:4], 4, text)
    dash = text[4:5] == "-"
    if text[4 + dash : 5 + dash] != "W":
        if dash and text[7:8] != "-":
            raise _invalid(text)
        end = 10 if dash else 8
        return (year, _number(text[4 + dash : 6 + dash], 2, text), _number(text[end - 2 : end], 2, text)), end
    end = 7 + dash
    week, weekday = _number(text[end - 2 : end], 2, text), 1
    # What follows the week may be a weekday or a separator and the hour. Hours come in pairs of digits.
    digits = len(text[end + dash :]) - len(text[end + dash :].lstrip("0123456789"))
    if (text[end : end + 1] == "-" and digits <= 1) if dash else (digits == 1 or digits and digits % 2 == 0):
        end += 1 + dash
        weekday = _number(text[end - 1 : end], 1, text)
    try:
        day = date.fromisocalendar(year, week, weekday)
    except ValueError:
        raise _invalid(text) from None
    return (day.year, day.month, day.day), end


def _clock(text: str, whole: str) -> list[int]:
    """Read HH[:MM[:SS[.fraction]]], with or without the colons."""
    text, point, fraction = text.replace(",", ".").partition(".")
    parts = text.split(":") if ":" in text else [text[:2], text[2:4], text[4:]][: (len(text) + 1) // 2]
    if not 1 <= len(parts) <= 3 or point and (len(parts) < 3 or not fraction.isdigit()):
        raise _invalid(whole)
    fields = [_number(part, 2, whole) for part in parts] + [0] * (3 - len(parts))
    fields.append(_number(fraction[:6].ljust(6, "0"), 6, whole) if point else 0)
    return fields


def _zoned_clock(text: str, whole: str) -> tuple[list[Any], bool]:
    """Read a time and its offset, and report whether it is the 24:00 that ends a day."""
    zone = None
    if text.endswith("Z"):
        text, zone = text[:-1], UTC
    elif (cut := max(text.find("+"), text.find("-"))) >= 0:
        hours, minutes, seconds, micros = _clock(text[cut + 1 :], whole)
        size = (hours * 3600 + minutes * 60 + seconds) * SECOND + micros
        text, zone = text[:cut], timezone(span(-size if text[cut] == "-" else size))
    fields = _clock(text, whole)
    if fields[0] != 24:
        return [*fields, zone], False
    if any(fields[1:]):
        raise ValueError("minute, second, and microsecond must be 0 when hour is 24")
    return [0, 0, 0, 0, zone], True


def iso_date(text: str) -> tuple[int, int, int]:
    _require_text(text)
    fields, end = _leading_date(text)
    if end != len(text):
        raise _invalid(text)
    return fields


def iso_time(text: str) -> list[Any]:
    _require_text(text)
    return _zoned_clock(text.removeprefix("T"), text)[0]


def iso_datetime(text: str) -> tuple[Any, ...]:
    _require_text(text)
    if text[4:17:3] in ("--T::", "-- ::") and text[19:] in ("", "Z"):  # the usual shape, read as one number
        digits = f"{text[:4]}{text[5:7]}{text[8:10]}{text[11:13]}{text[14:16]}{text[17:19]}"
        ymd, hms = divmod(_number(digits, 14, text), 1_000_000)
        if hms < 240_000:
            zone = UTC if len(text) > 19 else None
            return ymd // 10000, ymd // 100 % 100, ymd % 100, hms // 10000, hms // 100 % 100, hms % 100, 0, zone
    fields, end = _leading_date(text)
    if end == len(text):
        return fields
    clock, next_day = _zoned_clock(text[end + 1 :], text)
    if next_day:
        day = date.fromordinal(date(*fields).toordinal() + 1)
        fields = day.year, day.month, day.day
    return (*fields, *clock)
