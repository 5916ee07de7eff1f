"""Python source as a stream of tokens, with its comments and layout."""

import re
import token
from codecs import BOM_UTF8, lookup
from io import TextIOWrapper
from io import open as _open_file
from token import *  # noqa: F403
from token import ENCODING

import _lazy

from ._scanner import Scanner, TokenError, TokenInfo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__all__ = [
    *token.__all__, "TokenError", "TokenInfo", "detect_encoding", "generate_tokens", "open", "tokenize",
    "untokenize",  # noqa: F405
]

tabsize = 8
cookie_re = re.compile(r"^[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)", re.ASCII)
blank_re = re.compile(rb"^[ \t\f]*(?:[#\r\n]|$)")


def _reader(readline: Callable[[], Any], empty: Any) -> Callable[[], Any]:
    """Let a readline end by raising StopIteration."""

    def read() -> Any:
        try:
            return readline()
        except StopIteration:
            return empty

    return read


def _declared(line: bytes) -> str | None:
    """Return the encoding that a line's comment names."""
    if not (found := cookie_re.match(line.decode("latin-1"))):
        return None
    name = found[1].lower().replace("_", "-") + "-"
    if name.startswith("utf-8-"):
        return "utf-8"
    return "iso-8859-1" if name.startswith(("latin-1-", "iso-8859-1-", "iso-latin-1-")) else found[1]


def detect_encoding(readline: Callable[[], bytes]) -> tuple[str, list[bytes]]:
    """Return the encoding of a source, and the one or two lines that were read to find it."""
    file = getattr(getattr(readline, "__self__", None), "name", None)
    where = "" if file is None else f" for {file!r}"
    read = _reader(readline, b"")
    marked = (first := read()).startswith(BOM_UTF8)
    lines = [first[3:] if marked else first]
    if lines[0] and not _declared(lines[0]) and blank_re.match(lines[0]):
        lines.append(read())
    encoding = _declared(lines[-1]) or "utf-8"
    try:
        lookup(encoding)
    except LookupError:
        raise SyntaxError(f"unknown encoding{where}: {encoding}") from None
    if marked and encoding != "utf-8":
        raise SyntaxError(f"encoding problem{where}: utf-8")
    for line in lines:
        if b"\0" in line:
            raise SyntaxError("source code cannot contain null bytes")
        try:
            line.decode(encoding)
        except UnicodeDecodeError:
            raise SyntaxError(f"invalid or missing encoding declaration{where}") from None
    return "utf-8-sig" if marked else encoding, [line for line in lines if line]


def open(filename: Any) -> Any:
    """Open a source file as text, in the encoding that it declares."""
    file = _open_file(filename, "rb")
    try:
        encoding = detect_encoding(file.readline)[0]
        file.seek(0)
        text: Any = TextIOWrapper(file, encoding, line_buffering=True)
    except BaseException:
        file.close()
        raise
    text.mode = "r"
    return text


def generate_tokens(readline: Callable[[], str]) -> Iterator[TokenInfo]:
    """Yield the tokens of the lines that readline gives, reading no further than is needed."""
    return Scanner(_reader(readline, "")).tokens()


def tokenize(readline: Callable[[], bytes]) -> Iterator[TokenInfo]:
    """Yield the encoding and then the tokens of lines of bytes."""
    encoding, ahead = detect_encoding(readline)
    encoding, read = encoding.removesuffix("-sig"), _reader(readline, b"")
    yield TokenInfo(ENCODING, encoding, (0, 0), (0, 0), "")
    yield from generate_tokens(lambda: (ahead.pop(0) if ahead else read()).decode(encoding, "replace"))


__getattr__, __dir__ = _lazy.parts(globals(), {
    "tokenize._joiner": "untokenize",
    "tokenize._patterns": "Binnumber Comment Decnumber Exponent Expfloat Floatnumber Funny Hexnumber Ignore Imagnumber "
    "Intnumber Name Number Octnumber Pointfloat Special String StringPrefix Whitespace group maybe "
    "_all_string_prefixes",
})
