"""Single-byte encodings whose tables a program supplies."""

from ._repair import repair

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_UNDEFINED = "character maps to <undefined>"


def make_identity_dict(rng: Iterable[Any]) -> dict[Any, Any]:
    return {code: code for code in rng}


def make_encoding_map(decoding_map: dict[Any, Any]) -> dict[Any, Any]:
    """Invert a map. A character that several bytes give has no encoding."""
    inverse: dict[Any, Any] = {}
    for byte, point in decoding_map.items():
        inverse[point] = None if point in inverse else byte
    return inverse


def charmap_build(map: str, /) -> dict[int, int]:
    return {ord(character): byte for byte, character in enumerate(map[:256]) if character != "\ufffe"}


def _look_up(mapping: Any, key: int) -> Any:
    try:
        return mapping[key]
    except LookupError:
        return None


def _character(mapping: Any, byte: int) -> str | None:
    found = _look_up(mapping, byte)
    if isinstance(found, int):
        if found not in range(0x110000):
            raise TypeError("character mapping must be in range(0x110000)")
        found = chr(found)
    if not (found is None or isinstance(found, str)):
        raise TypeError("character mapping must return integer, None or str")
    return None if found == "\ufffe" else found


def charmap_decode(data: Any, errors: str | None = None, mapping: Any = None, /) -> tuple[str, int]:
    data = bytes(memoryview(data))
    text = data.decode("latin-1")
    if mapping is None:
        return text, len(data)
    table = {byte: _character(mapping, byte) for byte in set(data)}
    if None not in table.values():
        return text.translate(table), len(data)
    pieces, at = [], 0
    while at < len(data):
        piece, at = table[data[at]], at + 1
        if piece is None:
            piece, at = repair(errors, UnicodeDecodeError("charmap", data, at - 1, at, _UNDEFINED))
        pieces.append(piece)
    return "".join(pieces), len(data)


def _code(mapping: Any, character: str) -> bytes | None:
    found = _look_up(mapping, ord(character))
    if isinstance(found, int):
        if found not in range(256):
            raise TypeError("character mapping must be in range(256)")
        return bytes([found])
    if not (found is None or isinstance(found, bytes)):
        raise TypeError(f"character mapping must return integer, bytes or None, not {type(found).__name__}")
    return found


def charmap_encode(text: str, errors: str | None = None, mapping: Any = None, /) -> tuple[bytes, int]:
    if mapping is None:
        return str.encode(text, "latin-1", errors or "strict"), len(text)
    table = {character: _code(mapping, character) for character in set(text)}
    pieces: list[Any] = []
    at = 0
    while at < len(text):
        start = at
        while at < len(text) and table[text[at]] is None:
            at += 1
        if at == start:
            pieces.append(table[text[at]])
            at += 1
            continue
        replacement, at = repair(errors, error := UnicodeEncodeError("charmap", text, start, at, _UNDEFINED))
        codes = [replacement] if isinstance(replacement, bytes) else [_code(mapping, c) for c in replacement]
        if None in codes:
            raise error
        pieces += codes
    return b"".join(pieces), len(text)
