"""Error handlers, for the codecs that are written in Python. The native ones have their own."""

from . import lookup_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def standard_repair(name: str, error: Any) -> tuple[Any, int]:
    kinds: Any = (UnicodeEncodeError, UnicodeDecodeError, UnicodeTranslateError)
    if not isinstance(
        error, kinds[: {"xmlcharrefreplace": 1, "namereplace": 1}.get(name, 2 if "surrogate" in name else 3)]
    ):
        raise TypeError(f"don't know how to handle {type(error).__name__} in error callback")
    bad, end = error.object[error.start : error.end], error.end
    if name == "ignore":
        return "", end
    if name == "replace":
        mark = "?" if isinstance(error, UnicodeEncodeError) else "\ufffd"
        return mark * (len(bad) if isinstance(bad, str) else 1), end
    if name == "backslashreplace":
        codes = map(ord, bad) if isinstance(bad, str) else bad
        return "".join(
            [f"\\x{c:02x}" if c < 256 else f"\\u{c:04x}" if c < 65536 else f"\\U{c:08x}" for c in codes]
        ), end
    if name == "xmlcharrefreplace":
        return "".join([f"&#{ord(c)};" for c in bad]), end
    if name == "namereplace":
        import unicodedata

        names = [unicodedata.name(c, None) for c in bad]
        return "".join([f"\\N{{{n}}}" if n else c.encode("unicode-escape").decode() for c, n in zip(bad, names)]), end
    encoding = "ascii" if name == "surrogateescape" else error.encoding
    try:
        if isinstance(bad, str):
            return bad.encode(encoding, name), end
        if name == "surrogatepass":
            bad = error.object[error.start :][: len("\ud800".encode(encoding, name))]
        if bad[0] >= 128 or name == "surrogatepass":
            return bad.decode(encoding, name), error.start + len(bad)
    except UnicodeError, LookupError:
        pass
    raise error


def repair(errors: str | None, error: Any) -> tuple[Any, int]:
    """Ask the named handler what to put in place of bad input, and where to go on."""
    answer = lookup_error(errors or "strict")(error)
    decoding = isinstance(error, UnicodeDecodeError)
    if not (
        isinstance(answer, tuple) and len(answer) == 2 and isinstance(answer[0], str if decoding else (str, bytes))
    ):
        raise TypeError(
            "decoding error handler must return (str, int) tuple"
            if decoding
            else "encoding error handler must return (str/bytes, int) tuple"
        )
    resume = answer[1] + len(error.object) if answer[1] < 0 else answer[1]
    if not 0 <= resume <= len(error.object):
        raise IndexError(f"position {resume} from error handler out of bounds")
    return answer[0], resume
