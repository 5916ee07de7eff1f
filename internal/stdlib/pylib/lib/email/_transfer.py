"""Undoes transfer encodings, as far as damaged input allows."""

import binascii
import re

from . import errors

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def from_base64(data: bytes) -> tuple[bytes, list[Any]]:
    """Return the decoded bytes, or the input if there are none to be had, and the defects."""
    missing = -len(data) % 4
    try:
        decoded = binascii.a2b_base64(data + b"=" * missing, strict_mode=True)
        return decoded, [errors.InvalidBase64PaddingDefect()] if missing else []
    except binascii.Error:
        defects: list[Any] = [errors.InvalidBase64CharactersDefect()]
    for padding in (b"", b"=="):
        try:
            return binascii.a2b_base64(data + padding), defects
        except binascii.Error:
            defects.append(errors.InvalidBase64PaddingDefect())
    return data, [errors.InvalidBase64LengthDefect()]


def from_uuencode(data: bytes) -> bytes:
    """Return the decoded bytes, or the input if it is not uuencoded."""
    begin = re.search(rb"(?m)^begin [0-7]+(?: .*)?\r?\n", data)
    if not begin:
        return data
    pieces = []
    for line in data[begin.end() :].splitlines():
        if line.strip() == b"end":
            break
        try:  # the first character gives the length; some encoders add to the line
            pieces.append(binascii.a2b_uu(line[: ((line[0] - 32 & 63) * 4 + 5) // 3]))
        except binascii.Error, IndexError:
            return data
    return b"".join(pieces)
