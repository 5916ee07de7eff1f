"""IPv4 and IPv6 addresses and networks."""

from ._addresses import IPv4Address, IPv6Address, _BaseAddress
from ._networks import IPv4Interface, IPv4Network, IPv6Interface, IPv6Network, _BaseNetwork
from ._text import AddressValueError, NetmaskValueError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

IPV4LENGTH, IPV6LENGTH = 32, 128
_NETWORKS = {4: IPv4Network, 6: IPv6Network}


def _either(noun: str, classes: tuple[Any, Any], address: Any, *args: Any) -> Any:
    for cls in classes:
        try:
            return cls(address, *args)
        except (AddressValueError, NetmaskValueError):
            pass
    raise ValueError(f"{address!r} does not appear to be an IPv4 or IPv6 {noun}")


def ip_address(address: Any) -> Any:
    return _either("address", (IPv4Address, IPv6Address), address)


def ip_network(address: Any, strict: bool = True) -> Any:
    return _either("network", (IPv4Network, IPv6Network), address, strict)


def ip_interface(address: Any) -> Any:
    return _either("interface", (IPv4Interface, IPv6Interface), address)


def _packed(address: int, version: int, size: int) -> bytes:
    try:
        return address.to_bytes(size)
    except OverflowError:
        raise ValueError(f"Address negative or too large for IPv{version}") from None


def v4_int_to_packed(address: int) -> bytes:
    return _packed(address, 4, 4)


def v6_int_to_packed(address: int) -> bytes:
    return _packed(address, 6, 16)


def _covering(version: int, first: int, last: int) -> Iterator[Any]:
    """Yield the fewest networks that hold exactly those addresses."""
    cls = _NETWORKS[version]
    while first <= last:
        host_bits = min(first & -first or last + 1, last + 1 - first).bit_length() - 1
        yield cls((first, cls.max_prefixlen - host_bits))
        first += 1 << host_bits


def summarize_address_range(first: Any, last: Any) -> Iterator[Any]:
    if not isinstance(first, _BaseAddress) or not isinstance(last, _BaseAddress):
        raise TypeError("first and last must be IP addresses, not networks")
    if first > last:
        raise ValueError("last IP address must be greater than first")
    if first.version not in _NETWORKS:
        raise ValueError("unknown IP version")
    yield from _covering(first.version, int(first), int(last))


def collapse_addresses(addresses: Iterable[Any]) -> Iterator[Any]:
    """Return the fewest networks that hold the given addresses and networks, in order."""
    items, spans = list(addresses), []
    for item in items:
        if item.version != items[0].version:
            raise TypeError(f"{item} and {items[0]} are not of the same version")
        spans.append((item._first, item._last) if isinstance(item, _BaseNetwork) else (item._ip, item._ip))
    merged: list[list[int]] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1] + 1:
            merged[-1][1] = max(merged[-1][1], last)
        else:
            merged.append([first, last])
    given = {item._key(): item for item in items if isinstance(item, _BaseNetwork)}  # one that is whole keeps its scope
    return (given.get(net._key(), net) for span in merged for net in _covering(items[0].version, *span))


def get_mixed_type_key(obj: Any) -> Any:
    """A sort key for addresses and networks together."""
    if isinstance(obj, _BaseNetwork):
        return obj.version, obj.network_address, obj.netmask
    return (obj.version, obj) if isinstance(obj, _BaseAddress) else NotImplemented
