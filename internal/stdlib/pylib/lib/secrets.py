"""Random values that are fit to be passwords and tokens, unless the host has given the run a seed."""

from os import urandom
from random import SystemRandom

from hmac import compare_digest

__all__ = [
    "SystemRandom",
    "choice",
    "compare_digest",
    "randbelow",
    "randbits",
    "token_bytes",
    "token_hex",
    "token_urlsafe",
]

DEFAULT_ENTROPY = 32

_source = SystemRandom()
choice = _source.choice
randbits = _source.getrandbits


def randbelow(exclusive_upper_bound: int) -> int:
    """Pick an int from 0 up to the bound, which is left out."""
    if exclusive_upper_bound <= 0:
        raise ValueError("Upper bound must be positive.")
    return _source.randrange(exclusive_upper_bound)


def token_bytes(nbytes: int | None = None) -> bytes:
    """Make that many random bytes, or DEFAULT_ENTROPY of them."""
    return urandom(DEFAULT_ENTROPY if nbytes is None else nbytes)


def token_hex(nbytes: int | None = None) -> str:
    """Write token_bytes(nbytes) with two hexadecimal digits a byte."""
    return token_bytes(nbytes).hex()


def token_urlsafe(nbytes: int | None = None) -> str:
    """Write token_bytes(nbytes) in the Base64 of URLs, without padding."""
    from base64 import urlsafe_b64encode

    return urlsafe_b64encode(token_bytes(nbytes)).decode().replace("=", "")
