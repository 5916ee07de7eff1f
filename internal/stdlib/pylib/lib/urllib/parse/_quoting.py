"""Percent-encoding and query strings."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_UNRESERVED = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~"
_HEX_DIGITS = b"0123456789abcdefABCDEF"
_ESCAPES = [f"%{byte:02X}" for byte in range(256)]


def quote_from_bytes(bs: bytes | bytearray, safe: Any = "/") -> str:
    if not isinstance(bs, (bytes, bytearray)):
        raise TypeError("quote_from_bytes() expected bytes")
    kept = _UNRESERVED + (safe.encode("ascii", "ignore") if isinstance(safe, str) else bytes(safe))
    if bs.isascii() and not bs.strip(kept):
        return bs.decode()
    return "".join([chr(byte) if byte < 128 and byte in kept else _ESCAPES[byte] for byte in bs])


def quote(string: Any, safe: Any = "/", encoding: str | None = None, errors: str | None = None) -> str:
    if isinstance(string, str):
        return quote_from_bytes(string.encode(encoding or "utf-8", errors or "strict"), safe)
    for name, option in (("encoding", encoding), ("errors", errors)):
        if option is not None:
            raise TypeError(f"quote() doesn't support '{name}' for bytes")
    return quote_from_bytes(string, safe)


def quote_plus(string: Any, safe: Any = "", encoding: str | None = None, errors: str | None = None) -> str:
    return quote(string, safe + (" " if isinstance(safe, str) else b" "), encoding, errors).replace(" ", "+")


def unquote_to_bytes(string: Any) -> bytes:
    plain, *escaped = (string.encode() if isinstance(string, str) else string).split(b"%")
    raw = bytearray(plain)
    for piece in escaped:
        if len(piece) > 1 and piece[0] in _HEX_DIGITS and piece[1] in _HEX_DIGITS:
            raw.append(int(piece[:2], 16))
            raw += piece[2:]
        else:
            raw += b"%" + piece
    return bytes(raw)


def unquote(string: Any, encoding: str | None = "utf-8", errors: str | None = "replace") -> str:
    encoding, errors = encoding or "utf-8", errors or "replace"
    if isinstance(string, bytes):
        return unquote_to_bytes(string).decode(encoding, errors)
    if "%" not in string:
        return string
    if string.isascii():
        return unquote_to_bytes(string).decode(encoding, errors)
    from itertools import groupby

    # Characters beyond ASCII are already decoded, and pass through.
    runs = [(is_ascii, "".join(run)) for is_ascii, run in groupby(string, str.isascii)]
    return "".join([unquote_to_bytes(run).decode(encoding, errors) if is_ascii else run for is_ascii, run in runs])


def unquote_plus(string: str, encoding: str | None = "utf-8", errors: str | None = "replace") -> str:
    return unquote(string.replace("+", " "), encoding, errors)


def parse_qsl(
    qs: Any, keep_blank_values: bool = False, strict_parsing: bool = False, encoding: str = "utf-8",
    errors: str = "replace", max_num_fields: int | None = None, separator: Any = "&",
) -> list[tuple[Any, Any]]:
    if not separator or not isinstance(separator, (str, bytes)):
        raise ValueError("Separator must be of type string or bytes.")
    if not qs:
        warn_of_empty_non_text(qs, "parse_qsl")
        return []
    is_text = isinstance(qs, str)
    if not is_text:
        qs = bytes(memoryview(qs))
    if isinstance(separator, bytes):
        separator = separator.decode("ascii") if is_text else separator
    elif not is_text:
        separator = separator.encode("ascii")
    if max_num_fields is not None and qs.count(separator) >= max_num_fields:
        raise ValueError("Max number of fields exceeded")

    def decode(part: Any) -> Any:
        return unquote_plus(part, encoding, errors) if is_text else unquote_to_bytes(part.replace(b"+", b" "))

    pairs = []
    for field in qs.split(separator):
        name, equals, value = field.partition("=" if is_text else b"=")
        if strict_parsing and not equals:
            raise ValueError(f"bad query field: {field!r}")
        if value or field and keep_blank_values:
            pairs.append((decode(name), decode(value)))
    return pairs


def warn_of_empty_non_text(value: object, function: str) -> None:
    if value is not None and not isinstance(value, (str, bytes, bytearray, memoryview)):
        import warnings

        message = f"Accepting {type(value).__name__} objects with false value in urllib.parse.{function}()"
        warnings.warn(f"{message} is deprecated as of 3.14", DeprecationWarning, 3)


def parse_qs(
    qs: Any, keep_blank_values: bool = False, strict_parsing: bool = False, encoding: str = "utf-8",
    errors: str = "replace", max_num_fields: int | None = None, separator: Any = "&",
) -> dict[Any, list[Any]]:
    grouped: dict[Any, list[Any]] = {}
    for name, value in parse_qsl(qs, keep_blank_values, strict_parsing, encoding, errors, max_num_fields, separator):
        grouped.setdefault(name, []).append(value)
    return grouped


def urlencode(
    query: Any, doseq: bool = False, safe: Any = "", encoding: str | None = None, errors: str | None = None,
    quote_via: Callable[..., str] = quote_plus,
) -> str:
    if hasattr(query, "items"):
        query = query.items()
    elif not hasattr(query, "__len__") or len(query) and not (
        hasattr(query, "__getitem__") and isinstance(query[0], tuple)
    ):
        raise TypeError("not a valid non-string sequence or mapping object")

    def encode(part: object) -> str:
        return quote_via(part, safe) if isinstance(part, bytes) else quote_via(str(part), safe, encoding, errors)

    fields = []
    for name, value in query:
        several = doseq and hasattr(value, "__len__") and not isinstance(value, (str, bytes))
        fields += [f"{encode(name)}={encode(item)}" for item in (value if several else (value,))]
    return "&".join(fields)
