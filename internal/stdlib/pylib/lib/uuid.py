"""Universally unique identifiers, as RFC 9562 defines them."""

from enum import Enum
from os import urandom
from time import time_ns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RESERVED_NCS = "reserved for NCS compatibility"
RFC_4122 = "specified in RFC 4122"
RESERVED_MICROSOFT = "reserved for Microsoft compatibility"
RESERVED_FUTURE = "reserved for future definition"

_FIELD_WIDTHS = (32, 16, 16, 8, 8, 48)
_TICKS_BEFORE_1970 = 122_192_928_000_000_000  # of 100 ns, since the Gregorian reform
_Int = int  # UUID has attributes and parameters with these two names
_Bytes = bytes


class SafeUUID(Enum):
    safe = 0
    unsafe = -1
    unknown = None


def _swap_fields(raw: bytes) -> bytes:
    return raw[3::-1] + raw[5:3:-1] + raw[7:5:-1] + raw[8:]


def _from_hex(text: str) -> int:
    digits = text.replace("urn:", "").replace("uuid:", "").strip("{}").replace("-", "")
    if len(digits) != 32:
        raise ValueError("badly formed hexadecimal UUID string")
    return int(digits, 16)


def _sixteen(raw: bytes, name: str) -> bytes:
    if len(raw) != 16:
        raise ValueError(f"{name} is not a 16-char string")
    return raw


def _from_fields(fields: tuple[int, ...]) -> int:
    if len(fields) != 6:
        raise ValueError("fields is not a 6-tuple")
    number = 0
    for position, (field, width) in enumerate(zip(fields, _FIELD_WIDTHS), 1):
        if not 0 <= field < 1 << width:
            raise ValueError(f"field {position} out of range (need {'an' if width == 8 else 'a'} {width}-bit value)")
        number = number << width | field
    return number


def _bits(shift: int, width: int) -> Any:
    return property(lambda self: self.int >> shift & (1 << width) - 1)


class UUID:
    __slots__ = ("int", "is_safe")
    int: _Int
    is_safe: SafeUUID

    def __init__(
        self, hex: str | None = None, bytes: _Bytes | None = None, bytes_le: _Bytes | None = None,
        fields: tuple[_Int, ...] | None = None, int: Any = None, version: _Int | None = None,
        *, is_safe: SafeUUID = SafeUUID.unknown,
    ) -> None:
        if sum([source is not None for source in (hex, bytes, bytes_le, fields, int)]) != 1:
            raise TypeError("one of the hex, bytes, bytes_le, fields, or int arguments must be given")
        if hex is not None:
            int = _from_hex(hex)
        elif bytes is not None:
            int = _Int.from_bytes(_sixteen(bytes, "bytes"))
        elif bytes_le is not None:
            int = _Int.from_bytes(_swap_fields(_sixteen(bytes_le, "bytes_le")))
        elif fields is not None:
            int = _from_fields(fields)
        if int >> 128:
            raise ValueError("int is out of range (need a 128-bit value)")
        if version is not None:
            if not 1 <= version <= 8:
                raise ValueError("illegal version number")
            int = int & ~(15 << 76 | 3 << 62) | version << 76 | 2 << 62
        object.__setattr__(self, "int", int)
        object.__setattr__(self, "is_safe", is_safe)

    def __setattr__(self, name: str, value: object) -> None:
        raise TypeError("UUID objects are immutable")

    def __getstate__(self) -> dict[str, Any]:
        return {"int": self.int} | ({} if self.is_safe is SafeUUID.unknown else {"is_safe": self.is_safe.value})

    def __setstate__(self, state: dict[str, Any]) -> None:
        object.__setattr__(self, "int", state["int"])
        object.__setattr__(self, "is_safe", SafeUUID(state.get("is_safe")))

    def __eq__(self, other: object) -> bool:
        return self.int == other.int if isinstance(other, UUID) else NotImplemented

    def __lt__(self, other: object) -> bool:
        return self.int < other.int if isinstance(other, UUID) else NotImplemented

    def __le__(self, other: object) -> bool:
        return self.int <= other.int if isinstance(other, UUID) else NotImplemented

    def __hash__(self) -> _Int:
        return hash(self.int)

    def __int__(self) -> _Int:
        return self.int

    def __str__(self) -> str:
        digits = self.hex
        return f"{digits[:8]}-{digits[8:12]}-{digits[12:16]}-{digits[16:20]}-{digits[20:]}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}('{self}')"

    time_low = _bits(96, 32)
    time_mid = _bits(80, 16)
    time_hi_version = _bits(64, 16)
    clock_seq_hi_variant = _bits(56, 8)
    clock_seq_low = _bits(48, 8)
    clock_seq = _bits(48, 14)
    node = _bits(0, 48)

    @property
    def fields(self) -> tuple[_Int, ...]:
        timing = self.time_low, self.time_mid, self.time_hi_version
        return *timing, self.clock_seq_hi_variant, self.clock_seq_low, self.node

    @property
    def hex(self) -> str:
        return f"{self.int:032x}"

    @property
    def bytes(self) -> _Bytes:
        return self.int.to_bytes(16)

    @property
    def bytes_le(self) -> _Bytes:
        return _swap_fields(self.bytes)

    @property
    def urn(self) -> str:
        return f"urn:uuid:{self}"

    @property
    def time(self) -> _Int:
        if self.version == 7:
            return self.int >> 80
        if self.version == 6:
            return self.int >> 80 << 12 | self.time_hi_version & 0xFFF
        return (self.time_hi_version & 0xFFF) << 48 | self.time_mid << 32 | self.time_low

    @property
    def variant(self) -> str:
        top = self.int >> 61 & 7
        return RESERVED_NCS if top < 4 else RFC_4122 if top < 6 else RESERVED_MICROSOFT if top < 7 else RESERVED_FUTURE

    @property
    def version(self) -> _Int | None:
        return self.int >> 76 & 15 if self.variant == RFC_4122 else None


def _random(bits: int) -> int:
    return int.from_bytes(urandom((bits + 7) // 8)) & (1 << bits) - 1


_generate_time_safe = _UuidCreate = None  # the system libraries that CPython may use, which freezegun replaces
_node: int | None = None
_latest = {"ticks": 0, "sequence": 0}


def _increasing(series: str, candidate: int) -> int:
    """Return candidate, or the next number if the series has passed it: the clock may stand still."""
    _latest[series] = max(candidate, _latest[series] + 1)
    return _latest[series]


def getnode() -> int:
    """Return a random number, marked as such by its multicast bit: the host's address is not a script's business."""
    global _node
    if _node is None:
        _node = _random(48) | 1 << 40
    return _node


def _ticks() -> int:
    return _increasing("ticks", time_ns() // 100 + _TICKS_BEFORE_1970)


def _timed(high: int, node: int | None, clock_seq: int | None, version: int) -> UUID:
    sequence = _random(14) if clock_seq is None else clock_seq & 0x3FFF
    low = _from_fields((0, 0, 0, sequence >> 8, sequence & 255, getnode() if node is None else node))
    return UUID(int=high << 64 | low, version=version)


def uuid1(node: int | None = None, clock_seq: int | None = None) -> UUID:
    ticks = _ticks()
    return _timed((ticks & 0xFFFFFFFF) << 32 | (ticks >> 32 & 0xFFFF) << 16 | ticks >> 48, node, clock_seq, 1)


def uuid6(node: int | None = None, clock_seq: int | None = None) -> UUID:
    ticks = _ticks()
    return _timed(ticks >> 12 << 16 | ticks & 0xFFF, node, clock_seq, 6)


def _named(algorithm: str, namespace: UUID, name: str | bytes, version: int) -> UUID:
    import hashlib

    digest = hashlib.new(algorithm, namespace.bytes + (name.encode() if isinstance(name, str) else name)).digest()
    return UUID(bytes=digest[:16], version=version)


def uuid3(namespace: UUID, name: str | bytes) -> UUID:
    return _named("md5", namespace, name, 3)


def uuid5(namespace: UUID, name: str | bytes) -> UUID:
    return _named("sha1", namespace, name, 5)


def uuid4() -> UUID:
    return UUID(bytes=urandom(16), version=4)


def uuid7() -> UUID:
    """Join 48 bits of milliseconds, a 42-bit counter that starts at random, and 32 random bits."""
    milliseconds = time_ns() // 1_000_000
    is_new = milliseconds > _latest["sequence"] >> 42
    sequence = _increasing("sequence", milliseconds << 42 | _random(41) if is_new else 0)
    low = (sequence & (1 << 30) - 1) << 32 | _random(32)
    return UUID(int=sequence >> 42 << 80 | (sequence >> 30 & 0xFFF) << 64 | low, version=7)


def uuid8(a: int | None = None, b: int | None = None, c: int | None = None) -> UUID:
    number = 0
    for block, shift, width in ((a, 80, 48), (b, 64, 12), (c, 0, 62)):
        number |= (_random(width) if block is None else block & (1 << width) - 1) << shift
    return UUID(int=number, version=8)


NAMESPACE_DNS, NAMESPACE_URL, NAMESPACE_OID, NAMESPACE_X500 = [
    UUID(f"6ba7b81{digit}-9dad-11d1-80b4-00c04fd430c8") for digit in "0124"
]
NIL = UUID(int=0)
MAX = UUID(int=(1 << 128) - 1)
