"""Reads TOML 1.0. The parser is in Go."""

from _tomllib import parse as _parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

__all__ = ["TOMLDecodeError", "load", "loads"]


class TOMLDecodeError(ValueError):
    """A fault at index pos of the document doc."""

    def __init__(self, msg: str, doc: str | None = None, pos: int | None = None) -> None:
        if doc is not None and pos is not None:
            self.msg, self.doc, self.pos = msg, doc, pos
            self.lineno = 1 + doc.count("\n", 0, pos)
            self.colno = pos - doc.rfind("\n", 0, pos)
            msg += f" (at line {self.lineno}, column {self.colno})" if pos < len(doc) else " (at end of document)"
        super().__init__(msg)


def load(fp: IO[bytes], /, *, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    """Read a document from a binary file."""
    data = fp.read()
    if not hasattr(data, "decode"):
        raise TypeError("File must be opened in binary mode, e.g. use `open('foo.toml', 'rb')`")
    return loads(data.decode(), parse_float=parse_float)


def loads(s: str, /, *, parse_float: Callable[[str], Any] = float) -> dict[str, Any]:
    """Read a document from a string."""
    if not isinstance(s, str):
        raise TypeError(f"Expected str object, not {type(s).__qualname__!r}")
    return _parse(s.replace("\r\n", "\n"), parse_float, _moment)


def _moment(day: Any, clock: Any, offset: int | None) -> Any:
    """Build a value from the fields of a date, the fields of a time, and minutes east of UTC."""
    import datetime

    if clock is None:
        return datetime.date(*day)
    if day is None:
        return datetime.time(*clock)
    zone = None if offset is None else datetime.timezone(datetime.timedelta(minutes=offset)) if offset else datetime.UTC
    return datetime.datetime(*day, *clock).replace(tzinfo=zone)
