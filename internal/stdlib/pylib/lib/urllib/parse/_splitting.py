"""Splitting URLs and resolving references, after RFC 3986."""

from ._results import DefragResult, ParseResult, SplitResult, as_text, compose, uses_netloc, uses_params, uses_relative

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

scheme_chars = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-."
_HEX_DIGITS = "0123456789abcdefABCDEF"
_BLANKS = "".join(map(chr, range(33)))


def _without_line_breaks(text: str) -> str:
    return text.replace("\t", "").replace("\r", "").replace("\n", "")


def _cut(text: str, mark: str) -> tuple[str, str | None]:
    before, found, after = text.partition(mark)
    return before, after if found else None


def _split(url: str, allow_fragments: bool = True) -> tuple[Any, Any, str, Any, Any]:
    """Return the five parts of url, with None for each whose delimiter is absent."""
    url = _without_line_breaks(url.lstrip(_BLANKS))
    scheme = netloc = fragment = None
    head, rest = _cut(url, ":")
    if rest is not None and head[:1].isalpha() and not head.strip(scheme_chars):
        scheme, url = head.lower(), rest
    if url.startswith("//"):
        netloc = url[2:].partition("/")[0].partition("?")[0].partition("#")[0]
        url = url[2 + len(netloc) :]
        _check_netloc(netloc)
    if allow_fragments:
        url, fragment = _cut(url, "#")
    path, query = _cut(url, "?")
    return scheme, netloc, path, query, fragment


def _check_netloc(netloc: str) -> None:
    if ("[" in netloc) != ("]" in netloc):
        raise ValueError("Invalid IPv6 URL")
    if "[" in netloc:
        before, inside = _cut(netloc.rpartition("@")[2], "[")
        host, after = _cut(before, ":") if inside is None else _cut(inside, "]")
        if inside is not None and (before or after and after[0] != ":"):
            raise ValueError("Invalid IPv6 URL")
        _check_ip_literal(host)
    if not netloc.isascii():
        from unicodedata import normalize

        if any(mark in normalize("NFKC", char) for char in netloc if not char.isascii() for mark in "/?#@:"):
            raise ValueError(f"netloc '{netloc}' contains invalid characters under NFKC normalization")


def _check_ip_literal(host: str) -> None:
    if host.startswith(("v", "V")):
        version, address = _cut(host[1:], ".")
        if not version or version.strip(_HEX_DIGITS) or not address:
            raise ValueError("IPvFuture address is invalid")
    elif _is_ipv4(host):
        raise ValueError("An IPv4 address cannot be in brackets")
    elif not _is_ipv6(host):
        raise ValueError(f"{host!r} does not appear to be an IPv4 or IPv6 address")


def _is_ipv4(text: str) -> bool:
    octets = text.split(".")
    return len(octets) == 4 and all(o.isdecimal() and len(o) < 4 and str(int(o)) == o and int(o) < 256 for o in octets)


def _is_ipv6(text: str) -> bool:
    address, zone = _cut(text, "%")
    if zone is not None and (not zone or "%" in zone):
        return False
    head, _, last = address.rpartition(":")
    halves = (f"{head}:0:0" if _is_ipv4(last) else address).split("::")
    groups = [group for half in halves if half for group in half.split(":")]
    complete = len(groups) == 8 if len(halves) == 1 else len(halves) == 2 and len(groups) < 8
    return complete and all(0 < len(group) <= 4 and not group.strip(_HEX_DIGITS) for group in groups)


def urlsplit(url: Any, scheme: Any = "", allow_fragments: bool = True) -> Any:
    (url, default), was_bytes = as_text((url, scheme))
    scheme, netloc, path, query, fragment = _split(url, allow_fragments)
    scheme = scheme or _without_line_breaks((default or "").strip(_BLANKS))
    result = SplitResult(scheme, netloc or "", path, query or "", fragment or "")
    return result.encode() if was_bytes else result


def urlparse(url: Any, scheme: Any = "", allow_fragments: bool = True) -> Any:
    (url, scheme), was_bytes = as_text((url, scheme))
    scheme, netloc, path, query, fragment = urlsplit(url, scheme, allow_fragments)
    cut = path.find(";", path.rfind("/") + 1) if scheme in uses_params else -1
    path, params = (path, "") if cut < 0 else (path[:cut], path[cut + 1 :])
    result = ParseResult(scheme, netloc, path, params, query, fragment)
    return result.encode() if was_bytes else result


def urldefrag(url: Any) -> Any:
    (url,), was_bytes = as_text((url,))
    fragment = None
    if "#" in url:
        scheme, netloc, path, query, fragment = _split(url)
        url = compose(scheme, netloc, path, query, None)
    result = DefragResult(url, fragment or "")
    return result.encode() if was_bytes else result


def _resolve_path(base: str, path: str) -> str:
    segments = path.split("/")
    if segments[0]:
        segments[:0] = base.split("/")[:-1] if base else [""]
        segments = [part for index, part in enumerate(segments) if part or index in (0, len(segments) - 1)]
    kept: list[str] = []
    for segment in segments:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    if segments[-1] in (".", ".."):
        kept.append("")
    return "/".join(kept) or "/"


def _join(base: str, reference: str, allow_fragments: bool) -> str:
    base_scheme, base_netloc, base_path, base_query, base_fragment = _split(base, allow_fragments)
    scheme, netloc, path, query, fragment = _split(reference, allow_fragments)
    scheme = scheme or base_scheme
    if scheme != base_scheme or (scheme or "") not in uses_relative:
        return reference
    if (scheme or "") in uses_netloc:
        if netloc:
            return compose(scheme, netloc, path, query, fragment)
        netloc = base_netloc
    if path:
        return compose(scheme, netloc, _resolve_path(base_path, path), query, fragment)
    if query is None:
        query, fragment = base_query, base_fragment if fragment is None else fragment
    return compose(scheme, netloc, base_path, query, fragment)


def urljoin(base: Any, url: Any, allow_fragments: bool = True) -> Any:
    if not base or not url:
        return base or url
    (base, url), was_bytes = as_text((base, url))
    joined = _join(base, url, allow_fragments)
    return joined.encode("ascii") if was_bytes else joined
