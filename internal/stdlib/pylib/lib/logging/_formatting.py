"""Records as text."""

import time
from operator import attrgetter

from ._records import LogRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

_localtime, _strftime = time.localtime, time.strftime

BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"


def _positional(fmt: str) -> tuple[str, Any]:
    """Return fmt without the names of its fields, and what reads those from a record; or None, unless it is plain."""
    text, *fields = fmt.split("%(")
    if not fields or fmt.count("%") != len(fields) or "*" in fmt:
        return fmt, None
    names = []
    for field in fields:
        name, closed, rest = field.partition(")")
        if not closed or not name.isidentifier() or hasattr(LogRecord, name):
            return fmt, None
        names.append(name)
        text += "%" + rest
    read = attrgetter(*names)
    return text, read if len(names) > 1 else lambda record: (read(record),)


class PercentStyle:
    """A format with fields such as %(name)s. Packages replace a Formatter's _style, and change its _fmt."""

    __module__ = "logging"
    default_format, asctime_format, asctime_search = "%(message)s", "%(asctime)s", "%(asctime)"
    _planned: tuple[object, str, Any] = None, "", None  # a format, and its _positional

    def __init__(self, fmt: str | None, *, defaults: Mapping[str, Any] | None = None) -> None:
        self._fmt, self._defaults = fmt or self.default_format, defaults

    def usesTime(self) -> bool:
        return self.asctime_search in self._fmt

    def validate(self) -> None:
        if "%(" not in self._fmt:
            raise ValueError(f"Invalid format '{self._fmt}' for '%' style")

    def _fill(self, fields: Mapping[str, Any]) -> str:
        return self._fmt % fields

    def format(self, record: Any) -> str:
        # Asking for the record's __dict__ would cost more than all the rest.
        if type(record) is LogRecord and type(self) is PercentStyle:
            fmt, text, read = self._planned
            if fmt is not self._fmt:
                fmt, text, read = self._planned = self._fmt, *_positional(self._fmt)
            if read is not None:
                try:
                    fields = read(record)
                except AttributeError:
                    pass
                else:
                    return text % fields
        try:
            return self._fill({**self._defaults, **record.__dict__} if self._defaults else record.__dict__)
        except KeyError as missing:
            raise ValueError(f"Formatting field not found in record: {missing}")  # noqa: B904


class StrFormatStyle(PercentStyle):
    __module__ = "logging"
    default_format, asctime_format, asctime_search = "{message}", "{asctime}", "{asctime"

    def validate(self) -> None:
        if self.default_format[0] not in self._fmt:
            raise ValueError("invalid format: no fields")

    def _fill(self, fields: Mapping[str, Any]) -> str:
        return self._fmt.format_map(fields)


class StringTemplateStyle(StrFormatStyle):
    __module__ = "logging"
    default_format, asctime_format, asctime_search = "${message}", "${asctime}", "${asctime}"

    def usesTime(self) -> bool:
        return "$asctime" in self._fmt or super().usesTime()

    def _fill(self, fields: Mapping[str, Any]) -> str:
        from string import Template

        return Template(self._fmt).substitute(fields)


# For each symbol, its class and the format that basicConfig uses.
_STYLES = {
    "%": (PercentStyle, BASIC_FORMAT),
    "{": (StrFormatStyle, "{levelname}:{name}:{message}"),
    "$": (StringTemplateStyle, "${levelname}:${name}:${message}"),
}


class Formatter:
    __module__ = "logging"
    converter: Any = staticmethod(time.localtime)
    default_time_format = "%Y-%m-%d %H:%M:%S"
    default_msec_format: str | None = "%s,%03d"
    _last_time: tuple[Any, ...] = 0.0, None, None, ""  # a whole second, a format, the zone's names, and the text

    def __init__(
        self, fmt: str | None = None, datefmt: str | None = None, style: str = "%", validate: bool = True,
        *, defaults: Mapping[str, Any] | None = None,
    ) -> None:
        if style not in _STYLES:
            raise ValueError("Style must be one of: %,{,$")
        self._style = _STYLES[style][0](fmt, defaults=defaults)
        self._fmt, self.datefmt = self._style._fmt, datefmt
        if validate:
            self._style.validate()

    def usesTime(self) -> bool:
        return self._style.usesTime()

    def formatTime(self, record: Any, datefmt: str | None = None) -> str:
        layout, convert = datefmt or self.default_time_format, self.converter
        if convert is _localtime and time.strftime is _strftime:
            second, known_layout, zone, text = self._last_time
            if not second <= record.created < second + 1 or layout is not known_layout or zone is not time.tzname:
                text = _strftime(layout, convert(record.created))
                self._last_time = record.created // 1, layout, time.tzname, text
        else:
            text = time.strftime(layout, convert(record.created))
        return text if datefmt or not self.default_msec_format else self.default_msec_format % (text, record.msecs)

    def formatException(self, ei: Any) -> str:
        import traceback

        return "".join(traceback.format_exception(*ei)).removesuffix("\n")

    def formatStack(self, stack_info: str) -> str:
        return stack_info

    def formatMessage(self, record: Any) -> str:
        return self._style.format(record)

    def format(self, record: Any) -> str:
        record.message = record.getMessage()
        if self.usesTime():
            record.asctime = self.formatTime(record, self.datefmt)
        text = self.formatMessage(record)
        if record.exc_info and not record.exc_text:
            record.exc_text = self.formatException(record.exc_info)
        if not record.exc_text and not record.stack_info:
            return text
        for appendix in (record.exc_text, record.stack_info and self.formatStack(record.stack_info)):
            if appendix:
                text = text.removesuffix("\n") + "\n" + appendix
        return text


plain = Formatter()


class BufferingFormatter:
    __module__ = "logging"

    def __init__(self, linefmt: Formatter | None = None) -> None:
        self.linefmt = linefmt or plain

    def formatHeader(self, records: Sequence[Any]) -> str:
        return ""

    def formatFooter(self, records: Sequence[Any]) -> str:
        return ""

    def format(self, records: Sequence[Any]) -> str:
        if not records:
            return ""
        return self.formatHeader(records) + "".join(map(self.linefmt.format, records)) + self.formatFooter(records)
