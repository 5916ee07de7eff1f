"""Addresses as text. A parser's ValueError says which part is wrong, and its caller adds the whole."""

_HEX_DIGITS = frozenset("0123456789abcdefABCDEF")
_LONGEST_IPV6 = 45


class AddressValueError(ValueError):
    __module__ = "ipaddress"


class NetmaskValueError(ValueError):
    __module__ = "ipaddress"


def _octet_fault(octet: str) -> str:
    if not octet:
        return "Empty octet not permitted"
    if not (octet.isascii() and octet.isdigit()):
        return f"Only decimal digits permitted in {octet!r}"
    if len(octet) > 3:
        return f"At most 3 characters permitted in {octet!r}"
    if octet[0] == "0" != octet:
        return f"Leading zeros are not permitted in {octet!r}"
    return f"Octet {octet} (> 255) not permitted" if int(octet) > 255 else ""


def parse_ipv4(text: str) -> int:
    if not text:
        raise AddressValueError("Address cannot be empty")
    if len(octets := text.split(".")) != 4:
        raise AddressValueError(f"Expected 4 octets in {text!r}")
    for octet in octets:
        if fault := _octet_fault(octet):
            raise AddressValueError(f"{fault} in {text!r}")
    return int.from_bytes(map(int, octets))


def _filled_groups(parts: list[str]) -> list[str]:
    """Return the eight groups that the parts between colons stand for."""
    if len(parts) > 9:
        raise ValueError("At most 8 colons permitted")
    gaps = [i for i in range(1, len(parts) - 1) if not parts[i]]
    if len(gaps) > 1:
        raise ValueError("At most one '::' permitted")
    if not gaps and len(parts) != 8:
        raise ValueError("Exactly 8 parts expected without '::'")
    before, after = (parts[: gaps[0]], parts[gaps[0] + 1 :]) if gaps else (parts[:4], parts[4:])
    for side, groups, edge in ("Leading", before, 0), ("Trailing", after, -1):
        if not groups[edge] and len(groups) > 1:
            raise ValueError(f"{side} ':' only permitted as part of '::'")
        if not groups[edge]:
            groups.clear()
    if gaps and len(before) + len(after) > 7:
        raise ValueError("Expected at most 7 other parts with '::'")
    return before + ["0"] * (8 - len(before) - len(after)) + after


def parse_ipv6(text: str) -> int:
    if not text:
        raise AddressValueError("Address cannot be empty")
    if len(text) > _LONGEST_IPV6:
        shown = text if len(text) <= 100 else f"{text[:45]}({len(text) - 90} chars elided){text[-45:]}"
        raise AddressValueError(f"At most {_LONGEST_IPV6} characters expected in {shown!r}")
    parts, number = text.split(":", 9), 0
    try:
        if len(parts) < 3:
            raise ValueError("At least 3 parts expected")
        if "." in parts[-1]:
            parts[-1:] = [f"{half:x}" for half in divmod(parse_ipv4(parts[-1]), 1 << 16)]
        for group in _filled_groups(parts):
            if not _HEX_DIGITS.issuperset(group):
                raise ValueError(f"Only hex digits permitted in {group!r}")
            if len(group) > 4:
                raise ValueError(f"At most 4 characters permitted in {group!r}")
            number = number << 16 | int(group, 16)
    except ValueError as fault:
        raise AddressValueError(f"{fault} in {text!r}") from None
    return number


def ipv4_text(number: int) -> str:
    return "{}.{}.{}.{}".format(*number.to_bytes(4))


def ipv6_text(number: int) -> str:
    """The first longest run of two or more zero groups becomes '::'."""
    if number >> 32 == 0xFFFF:
        return "::ffff:" + ipv4_text(number & 0xFFFFFFFF)
    text = "".join([f":{number >> shift & 0xFFFF:x}" for shift in range(112, -1, -16)]) + ":"
    for count in range(8, 1, -1):
        before, run, after = text.partition(":0" * count + ":")
        if run:
            return f"{before[1:]}::{after[:-1]}"
    return text[1:-1]


def full_ipv6_text(number: int) -> str:
    text = number.to_bytes(16).hex(":", 2)
    return text[:30] + ipv4_text(number & 0xFFFFFFFF) if number >> 32 == 0xFFFF else text
