"""The named tuples that hold a URL's parts, and the joining of parts."""

from collections import namedtuple

from _lazy import class_getitem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_HIERARCHICAL = " file ftp gopher http https imap mms nntp prospero rtsp rtsps rtspu sftp shttp svn svn+ssh wais ws wss"
uses_relative = _HIERARCHICAL.split(" ")
uses_netloc = f"{_HIERARCHICAL} git git+ssh itms-services nfs rsync snews telnet".split(" ")
uses_params = " ftp hdl http https imap mms prospero rtsp rtsps rtspu sftp shttp sip sips tel".split(" ")


def as_text(parts: Sequence[Any]) -> tuple[Sequence[Any], bool]:
    """Decode parts that are bytes, and report whether they were."""
    is_text = isinstance(parts[0], str)
    if any(part and isinstance(part, str) != is_text for part in parts):
        raise TypeError("Cannot mix str and non-str arguments")
    return (parts, False) if is_text else ([part.decode("ascii") if part else "" for part in parts], True)


def compose(scheme: str | None, netloc: str | None, path: str, query: str | None, fragment: str | None) -> str:
    """Join parts, of which an empty one keeps its delimiter and None does not."""
    if netloc is not None:
        path = f"//{netloc}{'/' if path and path[0] != '/' else ''}{path}"
    elif path.startswith("//"):
        path = "//" + path
    url = f"{scheme}:{path}" if scheme else path
    return url + ("" if query is None else "?" + query) + ("" if fragment is None else "#" + fragment)


def urlunsplit(components: Any) -> Any:
    (scheme, netloc, path, query, fragment), was_bytes = as_text(tuple(components))
    path = path or ""
    if not netloc:
        netloc = "" if scheme and scheme in uses_netloc and path[:1] in ("", "/") else None
    url = compose(scheme, netloc, path, query or None, fragment or None)
    return url.encode("ascii") if was_bytes else url


def urlunparse(components: Any) -> Any:
    (scheme, netloc, path, params, query, fragment), was_bytes = as_text(tuple(components))
    if params:
        rooted = not path and not netloc and scheme and scheme in uses_netloc
        path = f"{'/' if rooted else path};{params}"
    url = urlunsplit((scheme, netloc, path, query, fragment))
    return url.encode("ascii") if was_bytes else url


class _Authority:
    """Reads the parts of netloc. Bytes are read as Latin-1 and handed back as bytes."""

    __slots__ = ()
    __class_getitem__ = class_getitem

    def _pieces(self: Any) -> Sequence[Any]:
        is_text = isinstance(self.netloc, str)
        credentials, at, address = (self.netloc if is_text else self.netloc.decode("latin-1")).rpartition("@")
        user, colon, password = credentials.partition(":")
        if "[" in address:
            host, _, after = address.partition("[")[2].partition("]")
            port = after.partition(":")[2]
        else:
            host, _, port = address.partition(":")
        host, percent, zone = host.partition("%")  # an IPv6 zone keeps its case
        pieces = user if at else None, password if colon else None, host.lower() + percent + zone or None, port or None
        return pieces if is_text else [None if piece is None else piece.encode("latin-1") for piece in pieces]

    username = property(lambda self: self._pieces()[0])
    password = property(lambda self: self._pieces()[1])
    hostname = property(lambda self: self._pieces()[2])

    @property
    def port(self) -> int | None:
        digits = self._pieces()[3]
        if digits is None:
            return None
        if not (digits.isascii() and digits.isdigit()):
            raise ValueError(f"Port could not be cast to integer value as {digits!r}")
        if int(digits) > 65535:
            raise ValueError("Port out of range 0-65535")
        return int(digits)


def _rejoin_fragment(result: Any) -> Any:
    mark = "#" if isinstance(result.url, str) else b"#"
    return result.url + mark + result.fragment if result.fragment else result.url


def _twins(name: str, fields: str, geturl: Any, *mixins: type) -> tuple[Any, Any]:
    """Make the class of results that hold text, and its twin for bytes."""

    def encode(self: Any, encoding: str = "ascii", errors: str = "strict") -> Any:
        return for_bytes(*[part.encode(encoding, errors) for part in self])

    def decode(self: Any, encoding: str = "ascii", errors: str = "strict") -> Any:
        return for_text(*[part.decode(encoding, errors) for part in self])

    bases = (*mixins, namedtuple(name, fields))
    shared = {"__slots__": (), "__module__": "urllib.parse", "geturl": geturl}
    for_text = type(name, bases, {**shared, "encode": encode})
    for_bytes = type(f"{name}Bytes", bases, {**shared, "decode": decode})
    return for_text, for_bytes


DefragResult, DefragResultBytes = _twins("DefragResult", "url fragment", _rejoin_fragment)
SplitResult, SplitResultBytes = _twins("SplitResult", "scheme netloc path query fragment", urlunsplit, _Authority)
ParseResult, ParseResultBytes = _twins(
    "ParseResult", "scheme netloc path params query fragment", urlunparse, _Authority
)
