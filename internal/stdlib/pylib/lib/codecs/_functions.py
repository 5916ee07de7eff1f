"""A function for each direction of each Unicode encoding, from which programs build codecs of their own."""

import _transcode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _encoder(name: str) -> Any:
    def encode(text: str, errors: str | None = None, byteorder: int = 0, /) -> tuple[bytes, int]:
        suffix = "-be" if byteorder > 0 else "-le" if byteorder else ""
        return str.encode(text, name + suffix, errors or "strict"), len(text)

    return encode


def _decoder(name: str, whole: bool = False) -> Any:
    def decode(data: Any, errors: str | None = None, final: bool = whole, /) -> tuple[str, int]:
        data = data.encode() if isinstance(data, str) and "escape" in name else data
        return _transcode.decode_piece(name, data, errors or "strict", final, 0)[:2]

    return decode


def _marked_decoders(name: str) -> tuple[Any, Any]:
    def decode(
        data: Any, errors: str | None = None, byteorder: int = 0, final: bool = False, /
    ) -> tuple[str, int, int]:
        marks = {"\ufeff".encode(f"{name}-le"): -1, "\ufeff".encode(f"{name}-be"): 1}
        found = 0 if byteorder else next((order for mark, order in marks.items() if data[: len(mark)] == mark), 0)
        state = 0 if found else 2 if byteorder > 0 else 1
        return *_transcode.decode_piece(name, data, errors or "strict", final, state)[:2], byteorder or found

    return decode, lambda data, errors=None, final=False, /: decode(data, errors, 0, final)[:2]


ascii_encode, ascii_decode = _encoder("ascii"), _decoder("ascii")
latin_1_encode, latin_1_decode = _encoder("latin-1"), _decoder("latin-1")
utf_8_encode, utf_8_decode = _encoder("utf-8"), _decoder("utf-8")
utf_16_encode, (utf_16_ex_decode, utf_16_decode) = _encoder("utf-16"), _marked_decoders("utf-16")
utf_32_encode, (utf_32_ex_decode, utf_32_decode) = _encoder("utf-32"), _marked_decoders("utf-32")
utf_16_le_encode, utf_16_le_decode = _encoder("utf-16-le"), _decoder("utf-16-le")
utf_16_be_encode, utf_16_be_decode = _encoder("utf-16-be"), _decoder("utf-16-be")
utf_32_le_encode, utf_32_le_decode = _encoder("utf-32-le"), _decoder("utf-32-le")
utf_32_be_encode, utf_32_be_decode = _encoder("utf-32-be"), _decoder("utf-32-be")
unicode_escape_encode, unicode_escape_decode = _encoder("unicode-escape"), _decoder("unicode-escape", True)
raw_unicode_escape_encode = _encoder("raw-unicode-escape")
raw_unicode_escape_decode = _decoder("raw-unicode-escape", True)


def readbuffer_encode(data: Any, errors: str | None = None, /) -> tuple[bytes, int]:
    data = data.encode() if isinstance(data, str) else bytes(memoryview(data))
    return data, len(data)


def escape_encode(data: bytes, errors: str | None = None, /) -> tuple[bytes, int]:
    """Write bytes as between the quotes of a literal."""
    if not isinstance(data, bytes):
        raise TypeError(f"escape_encode() argument 1 must be bytes, not {type(data).__name__}")
    return repr(b'"' + data)[3:-1].encode(), len(data)


def escape_decode(data: Any, errors: str | None = None, /) -> tuple[bytes, int]:
    import re

    simple = dict(zip(b"\\'\"abfnrtv", b"\\'\"\a\b\f\n\r\t\v"))

    def unescape(found: re.Match[bytes]) -> bytes:
        octal, hexadecimal, broken, other = found.groups()
        if octal or hexadecimal:
            return bytes([int(octal, 8) & 255 if octal else int(hexadecimal, 16)])
        if broken and errors in ("ignore", "replace"):
            return b"?" * (errors == "replace")
        if not other:
            raise ValueError(f"invalid \\x escape at position {found.start()}" if broken else "Trailing \\ in string")
        return b"" if other == b"\n" else bytes([simple[other[0]]]) if other[0] in simple else found[0]

    data, size = readbuffer_encode(data)
    return re.sub(rb"(?s)\\(?:([0-7]{1,3})|x([0-9a-fA-F]{2})|(x[0-9a-fA-F]?)|(.?))", unescape, data), size
