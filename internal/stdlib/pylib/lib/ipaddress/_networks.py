"""Networks, and interfaces: addresses that know their network."""

from ._addresses import IPv4Address, IPv6Address, _BaseAddress, _IPAddressBase, within
from ._text import AddressValueError, NetmaskValueError, parse_ipv4

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def _split(address: Any, bits: int) -> tuple[Any, Any]:
    """Return the address and the mask that a network or an interface is made from."""
    if isinstance(address, (int, bytes)):
        return address, bits
    parts = address if isinstance(address, tuple) else str(address).split("/")
    if len(parts) > 2:
        raise AddressValueError(f"Only one '/' permitted in {address!r}")
    return parts[0], parts[1] if len(parts) > 1 else bits


def _prefix_length(mask: Any, bits: int) -> int:
    """A mask is a number of bits or, for IPv4, a dotted netmask or hostmask."""
    if isinstance(mask, int) or mask.isascii() and mask.isdigit():
        if 0 <= int(mask) <= bits:
            return int(mask)
    elif bits == 32:
        try:
            number = parse_ipv4(mask)
            for host_bits in number ^ 0xFFFFFFFF, number:
                if not host_bits & host_bits + 1:
                    return 32 - host_bits.bit_length()
        except AddressValueError:
            pass
    raise NetmaskValueError(f"{mask!r} is not a valid netmask")


def _at_both_ends(name: str) -> property:
    return property(lambda self: getattr(self.network_address, name) and getattr(self.broadcast_address, name))


class _BaseNetwork(_IPAddressBase):
    _address_class: Any

    def __init__(self, address: Any, strict: bool = True) -> None:
        start, mask = _split(address, self.max_prefixlen)
        self.network_address = self._address_class(start)
        self._prefixlen = _prefix_length(mask, self.max_prefixlen)
        self._size = 1 << self.max_prefixlen - self._prefixlen
        self._first = self.network_address._ip & -self._size
        self._last = self._first + self._size - 1
        if self._first != self.network_address._ip:
            if strict:
                raise ValueError(f"{self} has host bits set")
            self.network_address = self._address_class(self._first)

    prefixlen = property(lambda self: self._prefixlen)
    num_addresses = property(lambda self: self._size)
    broadcast_address = property(lambda self: self._address_class(self._last))
    netmask = property(lambda self: self._address_class((1 << self.max_prefixlen) - self._size))
    hostmask = property(lambda self: self._address_class(self._size - 1))
    with_prefixlen = property(str)
    with_netmask = property(lambda self: f"{self.network_address}/{self.netmask}")
    with_hostmask = property(lambda self: f"{self.network_address}/{self.hostmask}")
    exploded = property(lambda self: f"{self.network_address.exploded}/{self._prefixlen}")
    is_multicast, is_reserved, is_loopback = map(_at_both_ends, ("is_multicast", "is_reserved", "is_loopback"))
    is_link_local, is_unspecified = map(_at_both_ends, ("is_link_local", "is_unspecified"))

    @property
    def is_private(self) -> bool:
        reachable = any(within(self.version, "reachable", end, end) for end in (self._first, self._last))
        return within(self.version, "private", self._first, self._last) and not reachable

    @property
    def is_global(self) -> bool:
        return not within(self.version, "shared", self._first, self._last) and not self.is_private

    def __str__(self) -> str:
        return f"{self.network_address}/{self._prefixlen}"

    def _key(self) -> tuple[int, int]:
        return self._first, self._prefixlen

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _BaseNetwork):
            return NotImplemented
        return self.network_address == other.network_address and self._prefixlen == other._prefixlen

    def __hash__(self) -> int:
        return hash(self._key())

    def __contains__(self, other: Any) -> bool:
        return self.version == other.version and not isinstance(other, _BaseNetwork) and (
            self._first <= other._ip <= self._last
        )

    def __iter__(self) -> Iterator[Any]:
        return map(self._address_class, range(self._first, self._last + 1))

    def __getitem__(self, n: int) -> Any:
        if not -self._size <= n < self._size:
            raise IndexError("address out of range")
        return self._address_class(self._first + n % self._size)

    def hosts(self) -> Iterator[Any]:
        """Yield the addresses but for the network's own and IPv4's broadcast, which the two smallest sizes lack."""
        if self._size <= 2:
            yield from self if self._size == 2 else (self.network_address,)
        else:
            yield from map(self._address_class, range(self._first + 1, self._last + (self.version == 6)))

    def overlaps(self, other: _BaseNetwork) -> bool:
        return self.version == other.version and self._first <= other._last and other._first <= self._last

    def _check_version(self, other: Any) -> None:
        if self.version != other.version:
            raise TypeError(f"{self} and {other} are not of the same version")

    def subnet_of(self, other: Any) -> bool:
        if not isinstance(other, _BaseNetwork):
            raise TypeError(f"Unable to test subnet containment between {self} and {other}")
        self._check_version(other)
        return other._first <= self._first and self._last <= other._last

    def supernet_of(self, other: Any) -> bool:
        if not isinstance(other, _BaseNetwork):
            raise TypeError(f"Unable to test subnet containment between {other} and {self}")
        return other.subnet_of(self)

    def compare_networks(self, other: _BaseNetwork) -> int:
        self._check_version(other)
        return (self._key() > other._key()) - (self._key() < other._key())

    def address_exclude(self, other: Any) -> Iterator[Any]:
        """Yield what is left without other, largest first: at each size, the half that does not hold it."""
        self._check_version(other)
        if not isinstance(other, _BaseNetwork):
            raise TypeError(f"{other} is not a network object")
        if not other.subnet_of(self):
            raise ValueError(f"{other} not contained in {self}")
        for prefix in range(self._prefixlen + 1, other._prefixlen + 1):
            size = 1 << self.max_prefixlen - prefix
            yield type(self)((other._first & -size ^ size, prefix))

    def subnets(self, prefixlen_diff: int = 1, new_prefix: int | None = None) -> Iterator[Any]:
        if self._size == 1:
            yield self
            return
        if new_prefix is None:
            new_prefix = self._prefixlen + prefixlen_diff
        elif new_prefix < self._prefixlen:
            raise ValueError("new prefix must be longer")
        elif prefixlen_diff != 1:
            raise ValueError("cannot set prefixlen_diff and new_prefix")
        if prefixlen_diff < 0:
            raise ValueError("prefix length diff must be > 0")
        if new_prefix > self.max_prefixlen:
            raise ValueError(f"prefix length diff {new_prefix} is invalid for netblock {self}")
        for start in range(self._first, self._last + 1, 1 << self.max_prefixlen - new_prefix):
            yield type(self)((start, new_prefix))

    def supernet(self, prefixlen_diff: int = 1, new_prefix: int | None = None) -> Any:
        if self._prefixlen == 0:
            return self
        if new_prefix is None:
            new_prefix = self._prefixlen - prefixlen_diff
        elif new_prefix > self._prefixlen:
            raise ValueError("new prefix must be shorter")
        elif prefixlen_diff != 1:
            raise ValueError("cannot set prefixlen_diff and new_prefix")
        if new_prefix < 0:
            diff = self._prefixlen - new_prefix
            raise ValueError(f"current prefixlen is {self._prefixlen}, cannot have a prefixlen_diff of {diff}")
        return type(self)((self._first & -1 << self.max_prefixlen - new_prefix, new_prefix))


_BaseNetwork._family = _BaseNetwork


class IPv4Network(_BaseNetwork):
    __module__ = "ipaddress"
    version, max_prefixlen, _address_class = 4, 32, IPv4Address


class IPv6Network(_BaseNetwork):
    __module__ = "ipaddress"
    version, max_prefixlen, _address_class = 6, 128, IPv6Address
    is_site_local = _at_both_ends("is_site_local")


class _Interface(_BaseAddress):
    __slots__ = ()
    _network_class: Any

    def __init__(self, address: Any) -> None:
        parts = _split(address, self.max_prefixlen)
        super().__init__(parts[0])
        network = self._network_class(parts, strict=False)
        vars(self).update(network=network, netmask=network.netmask, hostmask=network.hostmask)

    network: Any
    ip = property(lambda self: self.network._address_class(self._ip))
    with_prefixlen = property(lambda self: f"{self.ip}/{self.network.prefixlen}")
    with_netmask = property(lambda self: f"{self.ip}/{self.network.netmask}")
    with_hostmask = property(lambda self: f"{self.ip}/{self.network.hostmask}")
    exploded = property(lambda self: f"{self.ip.exploded}/{self.network.prefixlen}")

    def __str__(self) -> str:
        return f"{super().__str__()}/{self.network.prefixlen}"

    def _key(self) -> tuple[Any, ...]:
        """An interface sorts by its network first, and after every plain address."""
        return 1 << 128, self.network._key(), self._ip


class IPv4Interface(_Interface, IPv4Address):
    __module__ = "ipaddress"
    _network_class = IPv4Network


class IPv6Interface(_Interface, IPv6Address):
    __module__ = "ipaddress"
    _network_class = IPv6Network
    is_unspecified = property(lambda self: self._ip == 0 and self.network.is_unspecified)
    is_loopback = property(lambda self: self.ip.is_loopback and self.network.is_loopback)
