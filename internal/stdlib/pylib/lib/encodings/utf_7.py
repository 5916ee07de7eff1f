"""UTF-7 (RFC 2152): ASCII as it is, and the rest as UTF-16 in base64 after a plus sign."""

import re
from binascii import a2b_base64, b2a_base64
from codecs._repair import repair
from codecs._standard import describe

from . import _members

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DIRECT = r"\t\n\r -*,-\[\]-}"
_SHIFTED = re.compile(rf"\+|([^{_DIRECT}]+)(?=([{_DIRECT}]?))")
_PIECE = re.compile(rb"[^+\x80-\xff]+|\+([A-Za-z0-9+/]*)(-?)|(?s:.)")


def _shift(found: re.Match[str]) -> str:
    if not found[1]:
        return "+-"
    digits = b2a_base64(found[1].encode("utf-16-be", "surrogatepass"), newline=False).decode().rstrip("=")
    return f"+{digits}{'-' if found[2].isalnum() or found[2] in '/-' else ''}"


def utf_7_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _SHIFTED.sub(_shift, text).encode(), len(text)


def _unshift(digits: bytes, at_end: bool) -> tuple[str, str]:
    """Return the text, and what is wrong with the bits after it."""
    data = a2b_base64(digits + b"A" * (-len(digits) % 4))
    whole, spare = divmod(6 * len(digits), 16)
    text = data[: 2 * whole].decode("utf-16-be", "surrogatepass")
    if at_end and (spare >= 6 or any(data[2 * whole :]) or "\ud800" <= text[-1:] <= "\udbff"):
        return text, "unterminated shift sequence"
    if spare >= 6:
        return text, "partial character in shift sequence"
    return text, "non-zero padding bits in shift sequence" if any(data[2 * whole :]) else ""


def utf_7_decode(data: Any, errors: str | None = None, final: bool = False, /) -> tuple[str, int]:
    data, at = bytes(memoryview(data)), 0
    pieces: list[str] = []
    while found := _PIECE.match(data, at):
        digits, closed, start, at = found[1], found[2], at, found.end()
        is_open = digits is not None and not closed
        if is_open and at == len(data) and not final:
            return "".join(pieces), start
        if digits is None:
            text, fault = (found[0].decode(), "") if found[0].isascii() else ("", "unexpected special character")
        elif digits:
            text, fault = _unshift(digits, is_open and at == len(data))
        else:
            text, fault = "+" * bool(closed), "ill-formed sequence" * (is_open and at < len(data))
        if (fault or is_open and data[at : at + 1] > b"\x7f") and "\ud800" <= text[-1:] <= "\udbff":
            text = text[:-1]  # half a pair is lost with what should have completed it
        pieces.append(text)
        if fault:
            text, at = repair(errors, UnicodeDecodeError("utf7", data, start, min(at + is_open, len(data)), fault))
            pieces.append(text)
    return "".join(pieces), len(data)


globals().update(_members(describe(
    "utf-7",
    lambda text, errors, final, state: (*utf_7_encode(text), 0),
    lambda data, errors, final, state: (*utf_7_decode(data, errors, final), 0),
)))
