"""Punycode (RFC 3492): any text as ASCII letters, digits and hyphens."""

from codecs._standard import describe, stateless

from . import _members

_DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789"
_FIRST_BIAS = 72


def _threshold(place: int, bias: int) -> int:
    """Return the digit below which a number ends, at that place in it."""
    return min(max(36 * (place + 1) - bias, 1), 26)


def _next_bias(delta: int, length: int, is_first: bool) -> int:
    delta //= 700 if is_first else 2
    delta += delta // length
    bias = 0
    while delta > 455:
        delta, bias = delta // 35, bias + 36
    return bias + 36 * delta // (delta + 38)


def punycode_encode(text: str) -> bytes:
    from bisect import bisect

    placed = [at for at, character in enumerate(text) if character.isascii()]
    out = [text[at] for at in placed] + ["-"] * bool(placed)
    point, index, bias, basic = 128, 0, _FIRST_BIAS, len(placed)
    for wanted, at in sorted([(ord(character), at) for at, character in enumerate(text) if not character.isascii()]):
        placed.insert(position := bisect(placed, at), at)
        delta = rest = (wanted - point) * len(placed) + position - index
        place = 0
        while rest >= (least := _threshold(place, bias)):
            rest, digit = divmod(rest - least, 36 - least)
            out.append(_DIGITS[least + digit])
            place += 1
        out.append(_DIGITS[rest])
        point, index, bias = wanted, position + 1, _next_bias(delta, len(placed), len(placed) == basic + 1)
    return "".join(out).encode()


def punycode_decode(text: bytes | str, errors: str) -> str:
    if errors not in ("strict", "replace", "ignore"):
        raise UnicodeError(f"Unsupported error handling: {errors}")
    data = text.encode("ascii") if isinstance(text, str) else bytes(text)
    at = data.rfind(b"-") + 1
    try:
        out = [*data[: max(at - 1, 0)].decode("ascii", errors)]
    except UnicodeDecodeError as error:
        raise UnicodeDecodeError("ascii", data, error.start, error.end, error.reason) from None
    point, index, bias, basic = 128, 0, _FIRST_BIAS, len(out)
    while at < len(data):
        delta, weight, place, start = 0, 1, 0, at
        while True:
            digit = _DIGITS.find(chr(data[at]).lower()) if at < len(data) else -1
            if digit < 0:
                if errors != "strict":
                    return "".join(out)
                why = (
                    f"Invalid extended code point '{data[at : at + 1].upper()[0]}'"
                    if at < len(data)
                    else "incomplete punycode string"
                )
                raise UnicodeDecodeError("punycode", data, at, at + 1, why)
            at, delta, least = at + 1, delta + digit * weight, _threshold(place, bias)
            if digit < least:
                break
            weight, place = weight * (36 - least), place + 1
        step, index = divmod(index + delta, len(out) + 1)
        if (point := point + step) > 0x10FFFF:
            if errors == "strict":
                raise UnicodeDecodeError("punycode", data, start, at, f"Invalid character U+{point:x}")
            point = ord("?")
        out.insert(index, chr(point))
        index, bias = index + 1, _next_bias(delta, len(out), len(out) == basic + 1)
    return "".join(out)


globals().update(
    _members(describe("punycode", stateless(lambda text, errors: punycode_encode(text)), stateless(punycode_decode)))
)
