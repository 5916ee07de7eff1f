"""Quoted-printable for bodies and for the encoded words of headers. Text here stands for bytes, as in Latin-1."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "body_decode", "body_encode", "body_length", "decode", "decodestring", "header_decode", "header_encode",
    "header_length", "quote", "unquote",
]


def quote(c: str) -> str:
    return f"={ord(c):02X}"


def unquote(s: str) -> str:
    return chr(int(s[1:3], 16))


_IN_HEADER = [c if c.isascii() and c.isalnum() or c in "-!*+/" else quote(c) for c in map(chr, range(256))]
_IN_HEADER[ord(" ")] = "_"
_IN_BODY = [c if " " <= c <= "~" and c != "=" or c == "\t" else quote(c) for c in map(chr, range(256))]
_ESCAPE = re.compile("=[0-9A-Fa-f]{2}")


def header_check(octet: int) -> bool:
    return _IN_HEADER[octet] != chr(octet)


def body_check(octet: int) -> bool:
    return _IN_BODY[octet] != chr(octet)


def header_length(bytearray: Any) -> int:
    return sum([len(_IN_HEADER[octet]) for octet in bytearray])


def body_length(bytearray: Any) -> int:
    return sum([len(_IN_BODY[octet]) for octet in bytearray])


def header_encode(header_bytes: bytes, charset: str = "iso-8859-1") -> str:
    return f"=?{charset}?q?{''.join([_IN_HEADER[octet] for octet in header_bytes])}?=" if header_bytes else ""


def header_decode(s: str) -> str:
    return _unescape(s.replace("_", " "))


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda found: unquote(found[0]), text)


def _soft_wrap(line: str, width: int) -> list[str]:
    """Break an encoded line, never within an escape, and protect a blank at its end."""
    rows, at = [], 0
    while len(line) - at > width:
        end = at + width - 1
        if (escape := line.find("=", end - 2, end)) >= 0:
            end = escape
        rows.append(line[at:end] + "=")
        at = end
    last = line[at:]
    if not last.endswith((" ", "\t")):
        return [*rows, last]
    room = width - len(last)
    if room >= 2:
        return [*rows, last[:-1] + quote(last[-1])]
    return [*rows, last + "=", ""] if room else [*rows, last[:-1] + "=", quote(last[-1])]


def body_encode(body: str, maxlinelen: int = 76, eol: str = "\n") -> str:
    if maxlinelen < 4:
        raise ValueError("maxlinelen must be at least 4")
    if not body:
        return body
    lines = re.split("\r\n|\r|\n", body)
    return eol.join([row for line in lines for row in _soft_wrap(line.translate(_IN_BODY), maxlinelen)])


def decode(encoded: str, eol: str = "\n") -> str:
    if not encoded:
        return encoded
    lines = [line.rstrip() for line in encoded.splitlines()]
    text = "".join([_unescape(line[:-1]) if line.endswith("=") else _unescape(line) + eol for line in lines])
    return text if encoded[-1] in "\r\n" else text.removesuffix(eol)


body_decode = decodestring = decode
