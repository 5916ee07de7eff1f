"""The Base16, Base32, Base64 and Base85 encodings."""

import binascii

from _lazy import parts as _parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

_RARE = {
    "_base32": "b32encode b32decode b32hexencode b32hexdecode",
    "_base85": "a85encode a85decode b85encode b85decode z85encode z85decode",
}

__all__ = [
    "b16decode", "b16encode", "b64decode", "b64encode", "decode", "decodebytes", "encode", "encodebytes",
    "standard_b64decode", "standard_b64encode", "urlsafe_b64decode", "urlsafe_b64encode",
    *" ".join(_RARE.values()).split(),
]  # fmt: skip

__getattr__, __dir__ = _parts(globals(), _RARE)

MAXLINESIZE, MAXBINSIZE = 76, 57  # a line of MIME, and the data that it holds


def _encoded(s: Any) -> bytes:
    """Return the bytes of something to decode, which may be ASCII text."""
    if isinstance(s, str):
        if not s.isascii():
            raise ValueError("string argument should contain only ASCII characters")
        return s.encode()
    try:
        return _plain(s)
    except TypeError:
        raise TypeError(f"argument should be a bytes-like object or ASCII string, not {type(s).__name__!r}") from None


def _plain(s: Any) -> bytes:
    """Return the bytes of a bytes-like object."""
    return bytes(s if isinstance(s, (bytes, bytearray)) else memoryview(s))


def _pair(altchars: bytes) -> bytes:
    if len(altchars) != 2:
        raise AssertionError(repr(altchars))
    return altchars


def b64encode(s: Any, altchars: bytes | None = None) -> bytes:
    """Encode in Base64, with the two altchars in place of + and /."""
    text = binascii.b2a_base64(s, newline=False)
    return text if altchars is None else text.translate(bytes.maketrans(b"+/", _pair(altchars)))


def b64decode(s: Any, altchars: Any = None, validate: bool = False) -> bytes:
    """Decode Base64. Characters outside the alphabet are skipped, unless validate is true."""
    text = _encoded(s)
    if altchars is not None:
        text = text.translate(bytes.maketrans(_pair(_encoded(altchars)), b"+/"))
    return binascii.a2b_base64(text, strict_mode=validate)


def standard_b64encode(s: Any) -> bytes:
    """Encode in Base64 with + and /."""
    return b64encode(s)


def standard_b64decode(s: Any) -> bytes:
    """Decode Base64 with + and /."""
    return b64decode(s)


def urlsafe_b64encode(s: Any) -> bytes:
    """Encode in Base64 with - and _."""
    return b64encode(s, b"-_")


def urlsafe_b64decode(s: Any) -> bytes:
    """Decode Base64 with - and _."""
    return b64decode(s, b"-_")


def b16encode(s: Any) -> bytes:
    """Encode in upper-case hexadecimal."""
    return binascii.hexlify(s).upper()


def b16decode(s: Any, casefold: bool = False) -> bytes:
    """Decode hexadecimal, which must be upper-case unless casefold is true."""
    text = _encoded(s).upper() if casefold else _encoded(s)
    if text.strip(b"0123456789ABCDEF"):
        raise binascii.Error("Non-base16 digit found")
    return binascii.unhexlify(text)


def _binary(s: Any) -> bytes:
    try:
        return _plain(s)
    except TypeError as fault:
        raise TypeError(f"expected bytes-like object, not {type(s).__name__}") from fault


def encodebytes(s: Any) -> bytes:
    """Encode in Base64, in the lines of MIME."""
    data = _binary(s)
    return b"".join(binascii.b2a_base64(data[i : i + MAXBINSIZE]) for i in range(0, len(data), MAXBINSIZE))


def decodebytes(s: Any) -> bytes:
    """Decode lines of Base64."""
    return binascii.a2b_base64(_binary(s))


def encode(input: IO[bytes], output: IO[bytes]) -> None:
    """Encode one binary file into another, in the lines of MIME."""
    pending = b""
    while more := input.read(MAXBINSIZE * 1024):
        pending += more
        whole = len(pending) - len(pending) % MAXBINSIZE
        output.write(encodebytes(pending[:whole]))
        pending = pending[whole:]
    output.write(encodebytes(pending))


def decode(input: IO[bytes], output: IO[bytes]) -> None:
    """Decode the lines of one file into another."""
    while line := input.readline():
        output.write(binascii.a2b_base64(line))
