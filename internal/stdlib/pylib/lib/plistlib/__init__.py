"""Reads and writes Apple's property lists, as XML or binary."""

import enum

from . import _binary, _xml
from ._values import UID, InvalidFileException, Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["FMT_BINARY", "FMT_XML", "UID", "InvalidFileException", "dump", "dumps", "load", "loads"]


class PlistFormat(enum.Enum):
    FMT_XML = 1
    FMT_BINARY = 2


FMT_XML, FMT_BINARY = PlistFormat
_FORMATS: dict[PlistFormat, Any] = {FMT_XML: _xml, FMT_BINARY: _binary}


def loads(value: Any, *, fmt: PlistFormat | None = None, dict_type: Any = dict, aware_datetime: bool = False) -> Any:
    """Return the value in a document, whose format is detected unless it is given."""
    if isinstance(value, str) and fmt == FMT_BINARY:
        raise TypeError("value must be bytes-like object when fmt is FMT_BINARY")
    data = value.encode() if isinstance(value, str) else bytes(memoryview(value))
    for form in _FORMATS.values() if fmt is None else [_FORMATS[fmt]]:
        if fmt is not None or form.recognises(data):
            return form.read(data, Rules(aware_datetime, dict_type=dict_type))
    raise InvalidFileException


def load(fp: Any, *, fmt: PlistFormat | None = None, dict_type: Any = dict, aware_datetime: bool = False) -> Any:
    return loads(fp.read(), fmt=fmt, dict_type=dict_type, aware_datetime=aware_datetime)


def dumps(
    value: Any, *, fmt: PlistFormat = FMT_XML, skipkeys: bool = False, sort_keys: bool = True,
    aware_datetime: bool = False,
) -> bytes:
    """Return the document for a value."""
    if fmt not in _FORMATS:
        raise ValueError(f"Unsupported format: {fmt!r}")
    return _FORMATS[fmt].write(value, Rules(aware_datetime, skipkeys=skipkeys, sort_keys=sort_keys))


def dump(
    value: Any, fp: Any, *, fmt: PlistFormat = FMT_XML, sort_keys: bool = True, skipkeys: bool = False,
    aware_datetime: bool = False,
) -> None:
    fp.write(dumps(value, fmt=fmt, skipkeys=skipkeys, sort_keys=sort_keys, aware_datetime=aware_datetime))
