"""ISO-2022-JP (RFC 1468), the encoding of Japanese mail. Escapes choose a character set, which is the codec's state."""

from codecs._repair import repair
from codecs._standard import describe

from . import _members

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NAME = "iso2022_jp"
_ASCII, _KANJI, _ROMAN = range(3)
_ESCAPES = (b"\x1b(B", b"\x1b$B", b"\x1b(J")
_CHOSEN = {escape: chosen for chosen, escape in enumerate(_ESCAPES)} | {b"\x1b$@": _KANJI}
_ROMAN_ONLY = {0x5C: "¥", 0x7E: "‾"}


def _code(character: str) -> tuple[int, bytes]:
    if character.isascii():
        return _ASCII, character.encode()
    if character in _ROMAN_ONLY.values():
        return _ROMAN, character.encode("euc_jp")
    code = character.encode("euc_jp", "ignore")  # which has the same kanji, with the high bits set
    return _KANJI, bytes([byte - 128 for byte in code]) if len(code) == 2 and code[0] > 0xA0 else b""


def _encode(text: str, errors: str, final: bool, state: int) -> tuple[bytes, int, int]:
    out, at = bytearray(), 0
    while at < len(text):
        (wanted, code), at = _code(text[at]), at + 1
        if code:
            out += code if wanted == state else _ESCAPES[wanted] + code
            state = wanted
            continue
        replacement, at = repair(errors, UnicodeEncodeError(_NAME, text, at - 1, at, "illegal multibyte sequence"))
        if isinstance(replacement, str):
            replacement, _, state = _encode(replacement, "strict", False, state)
        out += replacement
    if final and state != _ASCII:
        out += _ESCAPES[state := _ASCII]
    return bytes(out), len(text), state


def _decode(data: Any, errors: str, final: bool, state: int) -> tuple[str, int, int]:
    data, pieces, at = bytes(memoryview(data)), [], 0
    while at < len(data):
        first = data[at]
        size = (
            3
            if first == 0x1B and data[at + 1 : at + 2] in b"()$.&"
            else 2
            if state == _KANJI and 32 <= first < 128
            else 1
        )
        code, text = data[at : at + size], ""
        if len(code) < size and not final:
            break
        if code in _CHOSEN:
            state, at = _CHOSEN[code], at + size
            continue
        if len(code) == size == 2 and min(code) > 32 and code.isascii():
            text = bytes([byte + 128 for byte in code]).decode("euc_jp", "ignore")
        elif size == 1 and first < 128:
            text = _ROMAN_ONLY.get(first, chr(first)) if state == _ROMAN else chr(first)
        start, at = at, at + len(code)
        if not text:
            why = f"{'incomplete' if len(code) < size else 'illegal'} multibyte sequence"
            text, at = repair(errors, UnicodeDecodeError(_NAME, data, start, at, why))
        pieces.append(text)
    return "".join(pieces), at, state


globals().update(_members(describe(_NAME, _encode, _decode)))
