"""Text that carries undecoded bytes, as the surrogates that the error handler surrogateescape makes."""


def has_raw(text: str) -> bool:
    if text.isascii():
        return False
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def from_bytes(data: bytes) -> str:
    return data.decode("ascii", "surrogateescape")


def to_bytes(text: str) -> bytes:
    return text.encode("ascii", "surrogateescape")


def readable(text: str) -> str:
    """Read the undecoded bytes as UTF-8, as far as they are that."""
    return text if text.isascii() else text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def lines_of(text: str) -> list[str]:
    """Split at CR, LF and CRLF alone, which str.splitlines does not."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
