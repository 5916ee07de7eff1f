"""Keyed message authentication, as in RFC 2104."""

import hashlib
from hashlib import _compare_digest as compare_digest  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__all__ = ["HMAC", "compare_digest", "digest", "new"]

_INNER_PAD = bytes([byte ^ 0x36 for byte in range(256)])
_OUTER_PAD = bytes([byte ^ 0x5C for byte in range(256)])


def _start(digestmod: Any, data: bytes | bytearray) -> Any:
    """Begin a hash, given its name, its constructor or its module."""
    state = hashlib.new(digestmod) if isinstance(digestmod, str) else getattr(digestmod, "new", digestmod)()
    state.update(data)
    return state


class HMAC:
    """The code of a message that may arrive in pieces."""

    def __init__(self, key: bytes | bytearray, msg: Any = None, digestmod: Any = "") -> None:
        if not isinstance(key, (bytes, bytearray)):
            raise TypeError(f"key: expected bytes or bytearray, but got {type(key).__name__!r}")
        if not digestmod:
            raise TypeError("Missing required argument 'digestmod'.")
        hashed_key = _start(digestmod, key)
        self.block_size, self.digest_size = hashed_key.block_size, hashed_key.digest_size
        block = (key if len(key) <= self.block_size else hashed_key.digest()).ljust(self.block_size, b"\0")
        self._inner = _start(digestmod, block.translate(_INNER_PAD))
        self._outer = _start(digestmod, block.translate(_OUTER_PAD))  # never updated, so copies share it
        if msg is not None:
            self.update(msg)

    @property
    def name(self) -> str:
        """The name of the code, such as hmac-sha256."""
        return "hmac-" + self._inner.name

    def update(self, msg: Any) -> None:
        """Add to the message."""
        self._inner.update(msg)

    def copy(self) -> Self:
        """Return an independent copy."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _inner=self._inner.copy())
        return twin

    def digest(self) -> bytes:
        """Return the code of the message so far."""
        outer = self._outer.copy()
        outer.update(self._inner.digest())
        return outer.digest()

    def hexdigest(self) -> str:
        """Return the code in hexadecimal."""
        return self.digest().hex()


def new(key: bytes | bytearray, msg: Any = None, digestmod: Any = "") -> HMAC:
    """Begin a code."""
    return HMAC(key, msg, digestmod)


def digest(key: bytes | bytearray, msg: Any, digest: Any) -> bytes:
    """Return the code of a whole message."""
    return HMAC(key, msg, digest).digest()
