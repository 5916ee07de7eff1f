"""The Base32 functions of base64."""

import binascii
from base64 import _encoded, _plain  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STANDARD = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_HEX = b"0123456789ABCDEFGHIJKLMNOPQRSTUV"  # the digits that int reads in base 32


def _encode(data: bytes, alphabet: bytes) -> bytes:
    text = bytearray()
    for start in range(0, len(data), 5):
        group = data[start : start + 5]
        bits = int.from_bytes(group.ljust(5, b"\0"))
        text += bytes([alphabet[bits >> shift & 31] for shift in range(35, 35 - 8 * len(group), -5)]).ljust(8, b"=")
    return bytes(text)


def _decode(text: bytes, alphabet: bytes, casefold: bool) -> bytes:
    if len(text) % 8:
        raise binascii.Error("Incorrect padding")
    digits = (text.upper() if casefold else text).rstrip(b"=")
    if digits.strip(alphabet):
        raise binascii.Error("Non-base32 digit found")
    if len(text) - len(digits) not in (0, 1, 3, 4, 6):
        raise binascii.Error("Incorrect padding")
    size, spare = divmod(5 * len(digits), 8)
    return (int(b"0" + digits.translate(bytes.maketrans(alphabet, _HEX)), 32) >> spare).to_bytes(size)


def b32encode(s: Any) -> bytes:
    """Encode in Base32."""
    return _encode(_plain(s), _STANDARD)


def b32decode(s: Any, casefold: bool = False, map01: Any = None) -> bytes:
    """Decode Base32. If map01 is given, 1 stands for that letter and 0 for O."""
    text = _encoded(s)
    if map01 is not None:
        text = text.translate(bytes.maketrans(b"01", b"O" + _encoded(map01)))
    return _decode(text, _STANDARD, casefold)


def b32hexencode(s: Any) -> bytes:
    """Encode in Base32 with the extended hexadecimal alphabet."""
    return _encode(_plain(s), _HEX)


def b32hexdecode(s: Any, casefold: bool = False) -> bytes:
    """Decode Base32 with the extended hexadecimal alphabet."""
    return _decode(_encoded(s), _HEX, casefold)
