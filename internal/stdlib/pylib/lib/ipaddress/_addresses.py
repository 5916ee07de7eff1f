"""Single addresses, and the ranges that IANA has set aside."""

from ._text import AddressValueError, full_ipv6_text, ipv4_text, ipv6_text, parse_ipv4, parse_ipv6

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RANGES = {
    (4, "private"): "0.0.0.0/8 10.0.0.0/8 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 "
    "192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4",
    (4, "reachable"): "192.0.0.9/32 192.0.0.10/32",  # exceptions within the private ranges
    (4, "shared"): "100.64.0.0/10",  # neither private nor global
    (4, "multicast"): "224.0.0.0/4",
    (4, "reserved"): "240.0.0.0/4",
    (4, "loopback"): "127.0.0.0/8",
    (4, "link_local"): "169.254.0.0/16",
    (4, "unspecified"): "0.0.0.0/32",
    (6, "private"): "::1/128 ::/128 ::ffff:0:0/96 64:ff9b:1::/48 100::/64 2001::/23 2001:db8::/32 2002::/16 "
    "3fff::/20 fc00::/7 fe80::/10",
    (6, "reachable"): "2001:1::1/128 2001:1::2/128 2001:3::/32 2001:4:112::/48 2001:20::/28 2001:30::/28",
    (6, "shared"): "",
    (6, "multicast"): "ff00::/8",
    (6, "reserved"): "::/3 4000::/2 8000::/2 c000::/3 e000::/4 f000::/5 f800::/6 fe00::/9",
    (6, "loopback"): "::1/128",
    (6, "link_local"): "fe80::/10",
    (6, "site_local"): "fec0::/10",
    (6, "unspecified"): "::/128",
}
_parsed: dict[tuple[int, str], list[tuple[int, int]]] = {}


def within(version: int, kind: str, first: int, last: int) -> bool:
    """Report whether one range of that kind holds both addresses."""
    if (key := (version, kind)) not in _parsed:
        parse, bits = (parse_ipv4, 32) if version == 4 else (parse_ipv6, 128)
        pairs = [text.split("/") for text in _RANGES[key].split()]
        _parsed[key] = [(parse(start), 1 << bits - int(prefix)) for start, prefix in pairs]
    return any(start <= first and last < start + size for start, size in _parsed[key])


class _IPAddressBase:
    """What addresses and networks share. They are ordered by _key, and only within a version."""

    __slots__ = ()
    version: int
    max_prefixlen: int
    _family: type
    _key: Any

    compressed = property(str)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self),)

    def __lt__(self, other: Any) -> bool:
        if not isinstance(other, self._family):
            return NotImplemented
        if self.version != other.version:  # type: ignore[attr-defined]
            raise TypeError(f"{self} and {other} are not of the same version")
        return self._key() < other._key()  # type: ignore[attr-defined]

    def __le__(self, other: Any) -> bool:
        less = self.__lt__(other)
        return less if less is NotImplemented else less or self == other

    def __gt__(self, other: Any) -> bool:
        less = self.__lt__(other)
        return less if less is NotImplemented else not less and self != other

    def __ge__(self, other: Any) -> bool:
        less = self.__lt__(other)
        return less if less is NotImplemented else not less


def _in_range(kind: str) -> property:
    return property(lambda self: self._is(kind))


class _BaseAddress(_IPAddressBase):
    __slots__ = ("_ip", "__weakref__")
    _parse: Any
    scope_id: Any

    def __init__(self, address: Any) -> None:
        bits, wrong = self.max_prefixlen, ""
        if isinstance(address, int):
            self._ip = address
            wrong = f"{address} (< 0)" if address < 0 else f"{address} (>= 2**{bits})" if address >> bits else ""
        elif isinstance(address, bytes):
            self._ip = int.from_bytes(address)
            wrong = f"{address!r} (len {len(address)} != {bits // 8})" if len(address) != bits // 8 else ""
        elif "/" in (text := str(address)):
            raise AddressValueError(f"Unexpected '/' in {address!r}")
        else:
            self._ip = self._parse(text)
        if wrong:
            raise AddressValueError(f"{wrong} is not permitted as an IPv{self.version} address")

    def _key(self) -> tuple[Any, ...]:
        return (self._ip,)

    def __int__(self) -> int:
        return self._ip

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, _BaseAddress):
            return NotImplemented
        same_scope = self.version == other.version and (self.version == 4 or self.scope_id == other.scope_id)
        return same_scope and self._key() == other._key()

    def __hash__(self) -> int:
        return hash((self.version, self._ip))

    def __add__(self, other: int) -> Any:
        return type(self)(self._ip + other) if isinstance(other, int) else NotImplemented

    def __sub__(self, other: int) -> Any:
        return type(self)(self._ip - other) if isinstance(other, int) else NotImplemented

    def __format__(self, spec: str) -> str:
        if not spec or spec.endswith("s"):
            return format(str(self), spec)
        if (base := spec.removeprefix("#").removeprefix("_")) not in ("b", "x", "X", "n"):
            return super().__format__(spec)
        base = base.replace("n", "b" if self.version == 4 else "x")
        digits = format(self._ip, f"0{self.max_prefixlen // (1 if base == 'b' else 4)}{base}")
        if "_" in spec:
            digits = "_".join(digits[i : i + 4] for i in range(0, len(digits), 4))
        return f"0{base}{digits}" if "#" in spec else digits

    @property
    def packed(self) -> bytes:
        return self._ip.to_bytes(self.max_prefixlen // 8)

    def _is(self, kind: str) -> bool:
        if self.version == 6 and self._ip >> 32 == 0xFFFF:  # it stands for an IPv4 address
            return within(4, kind, self._ip & 0xFFFFFFFF, self._ip & 0xFFFFFFFF)
        return within(self.version, kind, self._ip, self._ip)

    is_multicast, is_reserved, is_loopback = map(_in_range, ("multicast", "reserved", "loopback"))
    is_link_local, is_unspecified = map(_in_range, ("link_local", "unspecified"))
    is_private = property(lambda self: self._is("private") and not self._is("reachable"))
    is_global = property(lambda self: not self._is("shared") and not self.is_private)


_BaseAddress._family = _BaseAddress


class IPv4Address(_BaseAddress):
    """An address, from dotted text, an int or four bytes."""

    __module__ = "ipaddress"
    __slots__ = ()
    version, max_prefixlen = 4, 32
    _parse = staticmethod(parse_ipv4)
    exploded = property(str)

    def __str__(self) -> str:
        return ipv4_text(self._ip)

    @property
    def reverse_pointer(self) -> str:
        return ".".join(map(str, self.packed[::-1])) + ".in-addr.arpa"

    @property
    def ipv6_mapped(self) -> IPv6Address:
        return IPv6Address(0xFFFF << 32 | self._ip)


class IPv6Address(_BaseAddress):
    """An address, from text that may end with %scope, an int or sixteen bytes."""

    __module__ = "ipaddress"
    __slots__ = ("_scope_id",)
    version, max_prefixlen = 6, 128
    scope_id = property(lambda self: self._scope_id)

    def __init__(self, address: Any) -> None:
        self._scope_id: str | None = None
        super().__init__(address)

    def _parse(self, text: str) -> int:
        address, percent, scope = text.partition("%")
        if percent and (not scope or "%" in scope):
            raise AddressValueError(f'Invalid IPv6 address: "{text!r}"')
        self._scope_id = scope or None
        return parse_ipv6(address)

    def __str__(self) -> str:
        return ipv6_text(self._ip) + (f"%{self._scope_id}" if self._scope_id else "")

    @property
    def exploded(self) -> str:
        return full_ipv6_text(self._ip)

    @property
    def reverse_pointer(self) -> str:
        return ".".join(self.packed.hex()[::-1]) + ".ip6.arpa"

    @property
    def is_site_local(self) -> bool:
        return within(6, "site_local", self._ip, self._ip)

    @property
    def ipv4_mapped(self) -> IPv4Address | None:
        return IPv4Address(self._ip & 0xFFFFFFFF) if self._ip >> 32 == 0xFFFF else None

    @property
    def sixtofour(self) -> IPv4Address | None:
        return IPv4Address(self._ip >> 80 & 0xFFFFFFFF) if self._ip >> 112 == 0x2002 else None

    @property
    def teredo(self) -> tuple[IPv4Address, IPv4Address] | None:
        """The server and the client."""
        if self._ip >> 96 != 0x20010000:
            return None
        return IPv4Address(self._ip >> 64 & 0xFFFFFFFF), IPv4Address(~self._ip & 0xFFFFFFFF)
