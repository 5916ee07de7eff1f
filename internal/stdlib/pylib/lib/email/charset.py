"""How mail treats each character set: its codec, and its encodings in headers and bodies."""

from . import _raw, base64mime, errors, quoprimime
from .encoders import encode_7or8bit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["Charset", "add_alias", "add_charset", "add_codec"]

QP, BASE64, SHORTEST = 1, 2, 3
RFC2047_CHROME_LEN = len("=??q??=")
DEFAULT_CHARSET = "us-ascii"
UNKNOWN8BIT = "unknown-8bit"

# A character set's header encoding, its body encoding, and the set in which it is sent.
CHARSETS: dict[str, tuple[Any, Any, Any]] = {
    **{f"iso-8859-{part}": (QP, QP, None) for part in (1, 2, 3, 4, 9, 10, 13, 14, 15, 16)},
    **dict.fromkeys(("windows-1252", "viscii"), (QP, QP, None)),
    **dict.fromkeys(("big5", "gb2312", "koi8-r"), (BASE64, BASE64, None)),
    **dict.fromkeys(("euc-jp", "shift_jis"), (BASE64, None, "iso-2022-jp")),
    "iso-2022-jp": (BASE64, None, None),
    "us-ascii": (None, None, None),
    "utf-8": (SHORTEST, BASE64, "utf-8"),
}
ALIASES = {
    f"latin{dash}{number}": f"iso-8859-{part}"
    for number, part in enumerate((1, 2, 3, 4, 9, 10, 13, 14, 15, 16), 1)
    for dash in "_-"
} | {"cp949": "ks_c_5601-1987", "euc_jp": "euc-jp", "euc_kr": "euc-kr", "ascii": "us-ascii"}
CODEC_MAP: dict[str, Any] = {"us-ascii": None}


def add_charset(charset: str, header_enc: Any = None, body_enc: Any = None, output_charset: Any = None) -> None:
    if body_enc == SHORTEST:
        raise ValueError("SHORTEST not allowed for body_enc")
    CHARSETS[charset] = header_enc, body_enc, output_charset


def add_alias(alias: str, canonical: str) -> None:
    ALIASES[alias] = canonical


def add_codec(charset: str, codecname: str) -> None:
    CODEC_MAP[charset] = codecname


class Charset:
    """A character set, with the way that mail encodes it."""

    def __init__(self, input_charset: Any = DEFAULT_CHARSET) -> None:
        if not input_charset.isascii():
            raise errors.CharsetError(input_charset)
        name = (input_charset if isinstance(input_charset, str) else input_charset.decode()).lower()
        self.input_charset = name = ALIASES.get(name, name)
        self.header_encoding, self.body_encoding, sent_as = CHARSETS.get(name, (SHORTEST, BASE64, None))
        self.output_charset = ALIASES.get(sent_as or name, sent_as or name)
        self.input_codec = CODEC_MAP.get(name, name)
        self.output_codec = CODEC_MAP.get(self.output_charset, self.output_charset)

    def __repr__(self) -> str:
        return self.input_charset.lower()

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other).lower()

    def get_body_encoding(self) -> Any:
        return {QP: "quoted-printable", BASE64: "base64"}.get(self.body_encoding, encode_7or8bit)

    def get_output_charset(self) -> str:
        return self.output_charset or self.input_charset

    def _bytes(self, text: str) -> bytes:
        return _raw.to_bytes(text) if self.output_codec == UNKNOWN8BIT else text.encode(self.output_codec or "ascii")

    def _scheme(self, data: bytes) -> Any:
        if self.header_encoding == SHORTEST:
            return min(quoprimime, base64mime, key=lambda scheme: scheme.header_length(data))
        return {QP: quoprimime, BASE64: base64mime}.get(self.header_encoding)

    def header_encode(self, string: str) -> str:
        scheme = self._scheme(data := self._bytes(string))
        return scheme.header_encode(data, self.output_codec or "us-ascii") if scheme else string

    def header_encode_lines(self, string: str, maxlengths: Iterator[int]) -> list[Any]:
        """Return encoded words, one for each length. The first is None if not even a character fits there."""
        scheme, label = self._scheme(self._bytes(string)), self.output_codec or "us-ascii"
        overhead = len(self.get_output_charset()) + RFC2047_CHROME_LEN
        words, start, room = [], 0, next(maxlengths) - overhead
        for at in range(len(string)):
            if scheme.header_length(self._bytes(string[start : at + 1])) > room:
                words.append(scheme.header_encode(self._bytes(string[start:at]), label) if at else None)
                start, room = at, next(maxlengths) - overhead
        return [*words, scheme.header_encode(self._bytes(string[start:]), label)]

    def body_encode(self, string: Any) -> Any:
        if not string:
            return string
        data = string.encode(self.output_charset) if isinstance(string, str) else string
        if self.body_encoding == BASE64:
            return base64mime.body_encode(data)
        if self.body_encoding == QP:
            return quoprimime.body_encode(data.decode("latin-1"))
        return data.decode("ascii") if isinstance(string, str) else string
