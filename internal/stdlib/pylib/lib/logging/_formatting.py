"""Records as text."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"

# How each style spells a field: the full form, and the starts by which one is recognised.
_FIELDS = {"%": ("%(NAME)s", "%(NAME"), "{": ("{NAME}", "{NAME"), "$": ("${NAME}", "${NAME", "$NAME")}


class Formatter:
    __module__ = "logging"
    converter: Any = staticmethod(time.localtime)
    default_time_format = "%Y-%m-%d %H:%M:%S"
    default_msec_format: str | None = "%s,%03d"

    def __init__(
        self, fmt: str | None = None, datefmt: str | None = None, style: str = "%", validate: bool = True,
        *, defaults: Mapping[str, Any] | None = None,
    ) -> None:
        if style not in _FIELDS:
            raise ValueError("Style must be one of: %,{,$")
        self._fmt = fmt or _FIELDS[style][0].replace("NAME", "message")
        self._symbol = style
        self._defaults = defaults
        self.datefmt = datefmt
        if validate and not self._mentions(""):
            percent = f"Invalid format '{self._fmt}' for '%' style"
            raise ValueError(percent if style == "%" else "invalid format: no fields")

    def _mentions(self, field: str) -> bool:
        return any(start.replace("NAME", field) in self._fmt for start in _FIELDS[self._symbol][1:])

    def usesTime(self) -> bool:
        return "asctime" in self._fmt and self._mentions("asctime")

    def formatTime(self, record: Any, datefmt: str | None = None) -> str:
        text = time.strftime(datefmt or self.default_time_format, self.converter(record.created))
        return text if datefmt or not self.default_msec_format else self.default_msec_format % (text, record.msecs)

    def formatException(self, ei: Any) -> str:
        import traceback

        return "".join(traceback.format_exception(*ei)).removesuffix("\n")

    def formatStack(self, stack_info: str) -> str:
        return stack_info

    def formatMessage(self, record: Any) -> str:
        fields = {**self._defaults, **record.__dict__} if self._defaults else record.__dict__
        try:
            if self._symbol == "%":
                return self._fmt % fields
            if self._symbol == "{":
                return self._fmt.format_map(fields)
            from string import Template

            return Template(self._fmt).substitute(fields)
        except KeyError as missing:
            raise ValueError(f"Formatting field not found in record: {missing}")  # noqa: B904

    def format(self, record: Any) -> str:
        record.message = record.getMessage()
        if self.usesTime():
            record.asctime = self.formatTime(record, self.datefmt)
        text = self.formatMessage(record)
        if record.exc_info and not record.exc_text:
            record.exc_text = self.formatException(record.exc_info)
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
