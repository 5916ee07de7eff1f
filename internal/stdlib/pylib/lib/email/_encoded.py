"""The encoded words of RFC 2047, for the newer interface."""

import re

from . import _raw, _transfer, base64mime, errors, quoprimime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WORD = re.compile(r"=\?([^?\s]*)\?([qQbB])\?([^?]*)\?=")


def decode(word: re.Match[str], defects: list[Any]) -> str:
    charset, data = word[1].partition("*")[0], word[3].encode("utf-8", "surrogateescape")
    if " " in word[3] or "\t" in word[3]:
        defects.append(errors.InvalidHeaderDefect("whitespace inside encoded word"))
    if word[2] in "qQ":
        data = quoprimime.header_decode(data.decode("latin-1")).encode("latin-1")
    else:
        data, found = _transfer.from_base64(data)
        defects += found
    try:
        return data.decode(charset)
    except UnicodeDecodeError:
        defects.append(
            errors.UndecodableBytesDefect(f"Encoded word contains bytes not decodable using {charset!r} charset")
        )
        return data.decode(charset, "surrogateescape" if "16" not in charset and "32" not in charset else "replace")
    except LookupError, ValueError:
        if charset.lower() != "unknown-8bit":
            defects.append(
                errors.CharsetError(f"Unknown charset {charset!r} in encoded word; decoded as unknown bytes")
            )
        return _raw.from_bytes(data)


def decode_all(text: str, defects: list[Any]) -> str:
    """Decode the words in free text. Blanks between two of them are no part of it."""
    pieces, at = [], 0
    for word in WORD.finditer(text):
        between = text[at : word.start()]
        if not at or between.strip(" \t"):
            pieces.append(between)
        if word.start() and text[word.start() - 1] not in " \t":
            defects.append(errors.InvalidHeaderDefect("missing whitespace before encoded word"))
        pieces.append(decode(word, defects))
        at = word.end()
        if text[at : at + 1] not in " \t":
            defects.append(errors.InvalidHeaderDefect("missing trailing whitespace after encoded-word"))
    return "".join(pieces) + text[at:]


def encode(text: str, charset: str) -> str:
    """Return one word: quoted-printable, which can be read, unless base64 is much shorter."""
    data = text.encode("utf-8", "surrogateescape")
    scheme = quoprimime if quoprimime.header_length(data) < base64mime.header_length(data) + 5 else base64mime
    return scheme.header_encode(data, charset)
