"""The Base85 functions of base64."""

from base64 import _encoded, _plain  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DIGITS, _UPPER, _LOWER = b"0123456789", bytes(range(65, 91)), bytes(range(97, 123))
_ASCII85 = bytes(range(33, 118))
_BASE85 = _DIGITS + _UPPER + _LOWER + b"!#$%&()*+-;<=>?@^_`{|}~"
_Z85 = _DIGITS + _LOWER + _UPPER + b".-:+=^!/*?&<>()[]{}@%$#"
_PLACES = (85**4, 85**3, 85**2, 85, 1)


def _encode(data: bytes, alphabet: bytes, pad: bool, abbreviations: dict[bytes, bytes]) -> bytes:
    if pad:
        data += bytes(-len(data) % 4)
    text = bytearray()
    for start in range(0, len(data), 4):
        group = data[start : start + 4]
        word = int.from_bytes(group.ljust(4, b"\0"))
        text += abbreviations.get(group) or bytes([alphabet[word // p % 85] for p in _PLACES[: len(group) + 1]])
    return bytes(text)


def _decode(text: bytes, alphabet: bytes, name: str) -> bytes:
    data = bytearray()
    for start in range(0, len(text), 5):
        digits = [alphabet.find(c) for c in text[start : start + 5]]
        if -1 in digits:
            raise ValueError(f"bad {name} character at position {start + digits.index(-1)}")
        word = sum(digit * place for digit, place in zip(digits + [84] * 4, _PLACES))
        if word >> 32:
            raise ValueError(f"{name} overflow in hunk starting at byte {start}")
        data += word.to_bytes(4)[: len(digits) - 1]
    return bytes(data)


def a85encode(b: Any, *, foldspaces: bool = False, wrapcol: int = 0, pad: bool = False, adobe: bool = False) -> bytes:
    """Encode in Ascii85, in lines of wrapcol characters, and between <~ and ~> if adobe is true."""
    abbreviations = {bytes(4): b"z", b"    ": b"y"} if foldspaces else {bytes(4): b"z"}
    opening, closing = (b"<~", b"~>") if adobe else (b"", b"")
    text = opening + _encode(_plain(b), _ASCII85, pad, abbreviations)
    if not wrapcol:
        return text + closing
    width = max(wrapcol, len(closing), 1)
    lines = [text[start : start + width] for start in range(0, len(text), width)]
    if adobe and len(lines[-1] + closing) > width:
        lines.append(b"")
    return b"\n".join(lines) + closing


def a85decode(b: Any, *, foldspaces: bool = False, adobe: bool = False, ignorechars: bytes = b" \t\n\r\v") -> bytes:
    """Decode Ascii85, skipping ignorechars."""
    text = _encoded(b)
    if adobe:
        if not text.endswith(b"~>"):
            raise ValueError("Ascii85 encoded byte sequences must end with b'~>'")
        text = text[2 if text.startswith(b"<~") else 0 : -2]
    expansions = {"z": b"!!!!!", "y": b"+<VdL"} if foldspaces else {"z": b"!!!!!"}
    digits = bytearray()
    for c in text:
        if c in _ASCII85:
            digits.append(c)
        elif chr(c) in expansions:
            if len(digits) % 5:
                raise ValueError(f"{c:c} inside Ascii85 5-tuple")
            digits += expansions[chr(c)]
        elif c not in ignorechars:
            raise ValueError(f"Non-Ascii85 digit found: {c:c}")
    try:
        return _decode(bytes(digits), _ASCII85, "Ascii85")
    except ValueError:
        raise ValueError("Ascii85 overflow") from None


def b85encode(b: Any, pad: bool = False) -> bytes:
    """Encode in the Base85 of Git."""
    return _encode(_plain(b), _BASE85, pad, {})


def b85decode(b: Any) -> bytes:
    """Decode the Base85 of Git."""
    return _decode(_encoded(b), _BASE85, "base85")


def z85encode(s: Any) -> bytes:
    """Encode in the Base85 of ZeroMQ."""
    return _encode(_plain(s), _Z85, False, {})


def z85decode(s: Any) -> bytes:
    """Decode the Base85 of ZeroMQ."""
    return _decode(_encoded(s), _Z85, "z85")
