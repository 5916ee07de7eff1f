"""Addresses, dates, message ids and parameters."""

import re
import time

from . import _pairs
from ._dates import (
    format_datetime,
    formatdate,
    localtime,
    mktime_tz,
    parsedate,
    parsedate_to_datetime,
    parsedate_tz,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = [
    "collapse_rfc2231_value", "decode_params", "decode_rfc2231", "encode_rfc2231", "format_datetime", "formataddr",
    "formatdate", "getaddresses", "localtime", "make_msgid", "mktime_tz", "parseaddr", "parsedate",
    "parsedate_to_datetime", "parsedate_tz", "unquote",
]

COMMASPACE = ", "
CRLF = "\r\n"
supports_strict_parsing = True


def quote(str: str) -> str:
    return _pairs.escape(str)


def unquote(str: str) -> str:
    if len(str) > 1 and str[0] + str[-1] == '""':
        return str[1:-1].replace("\\\\", "\\").replace('\\"', '"')
    return str[1:-1] if str[:1] + str[-1:] == "<>" else str


def formataddr(pair: tuple[Any, str], charset: Any = "utf-8") -> str:
    name, address = pair
    address.encode("ascii")
    if not name:
        return address
    if not name.isascii():
        from .charset import Charset

        name = (Charset(charset) if isinstance(charset, str) else charset).header_encode(name)
    elif re.search(r'[][\\()<>@,:;".]', name):
        name = f'"{quote(name)}"'
    return f"{name} <{address}>"


def getaddresses(fieldvalues: Iterable[Any], *, strict: bool = True) -> list[tuple[str, str]]:
    fields = [str(field) for field in fieldvalues]
    if not strict:
        return _pairs.read(COMMASPACE.join(fields))
    pairs, expected = _pairs.read_strictly(fields)
    return pairs if len(pairs) == expected else [("", "")]


def parseaddr(addr: Any, *, strict: bool = True) -> tuple[str, str]:
    if isinstance(addr, list):
        addr = addr[0]
    if not isinstance(addr, str):
        return "", ""
    pairs = _pairs.read_strictly([addr])[0] if strict else _pairs.read(addr)[:1]
    return pairs[0] if len(pairs) == 1 else ("", "")


def make_msgid(idstring: str | None = None, domain: str | None = None) -> str:
    """Return a unique id. A script knows neither its host nor its process, so those are localhost and 1."""
    import random

    tail = "" if idstring is None else f".{idstring}"
    return f"<{int(time.time() * 100)}.1.{random.getrandbits(64)}{tail}@{'localhost' if domain is None else domain}>"


def decode_rfc2231(s: str) -> Any:
    parts = s.split("'", 2)
    return parts if len(parts) == 3 else (None, None, s)


def encode_rfc2231(s: str, charset: str | None = None, language: str | None = None) -> str:
    import urllib.parse

    s = urllib.parse.quote(s, safe="", encoding=charset or "ascii")
    return s if charset is None and language is None else f"{charset}'{language or ''}'{s}"


def decode_params(params: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """Join the sections of each RFC 2231 parameter. An encoded value becomes (charset, language, text)."""
    result = params[:1]
    sections: dict[str, list[tuple[int, str, bool]]] = {}
    for name, value in params[1:]:
        if found := re.fullmatch(r"(?a)(\w+)\*(?:([0-9]+)\*?)?", name):
            sections.setdefault(found[1], []).append((int(found[2] or -1), unquote(value), name.endswith("*")))
        else:
            result.append((name, f'"{quote(unquote(value))}"'))
    for name, parts in sections.items():
        import urllib.parse

        if any(number == 0 for number, _, _ in parts):
            parts = [part for part in parts if part[0] >= 0]
        texts = [urllib.parse.unquote(text, "latin-1") if encoded else text for _, text, encoded in sorted(parts)]
        text = quote("".join(texts))
        if any(encoded for _, _, encoded in parts):
            charset, language, text = decode_rfc2231(text)
            result.append((name, (charset, language, f'"{text}"')))
        else:
            result.append((name, f'"{text}"'))
    return result


def collapse_rfc2231_value(value: Any, errors: str = "replace", fallback_charset: str = "us-ascii") -> str:
    if not isinstance(value, tuple) or len(value) != 3:
        return unquote(value)  # type: ignore[arg-type]
    charset, _, text = value
    try:
        return text.encode("raw-unicode-escape").decode(fallback_charset if charset is None else charset, errors)
    except LookupError:
        return unquote(text)
